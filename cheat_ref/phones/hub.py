"""The server's own referee, and waking the phones' streams when the game changes."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from cheat_ref.computer.opponents import Opponents
from cheat_ref.game.stored import Seat
from cheat_ref.language.next_deal import NextDeal
from cheat_ref.ledger import phone_seats
from cheat_ref.ledger.database import Ledger
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.rematch import again
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.tap_timing import check_aim
from cheat_ref.support.errors import CheatRefError, Refusal

_POLL_SECONDS = 0.015
_STREAMS_PER_PHONE = 3  # a sleeping phone leaves dead ones behind, so the oldest gives way


class Hub:
    """`game`, `pause` and `closing` are set from the prompt's thread; the rest is the server's."""

    def __init__(self, pause: float, origin: str) -> None:
        self.origin = origin
        self.own_moves: dict[tuple[int, Seat], int] = {}  # by game and seat, for `may_undo`
        self.game = 0
        self.pause = pause
        self.closing = False
        self.changed = asyncio.Event()
        self._ledger: Ledger | None = None
        self._pad: Sitting | None = None
        self._opened = 0
        self._opponents = Opponents()
        self._streams: dict[str, list[object]] = defaultdict(list)

    @property
    def pad(self) -> Sitting:
        assert self._ledger is not None
        if self._pad is None or self._opened != self.game:
            game = self.game
            self._pad, self._opened = Sitting(Referee(self._ledger, game), Reach.TABLE), game
            self.wake()
        return self._pad

    @property
    def referee(self) -> Referee:
        return self.pad.referee

    def use(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def rematch(self, seen_at: object) -> None:
        """Deal the next game, to which the prompt will follow."""
        referee = self.referee
        with referee.ledger.writing():
            referee.refresh()
            check_aim(referee, None, seen_at)
            if not referee.table.over:
                raise Refusal("game_over", "This game isn't over yet.")
            sitting = Sitting(referee, Reach.TABLE)
            list(again(sitting, NextDeal()))
            self.follow(sitting.referee)

    def follow(self, referee: Referee) -> None:
        """To the game that the pad has moved to, if it has."""
        if referee.number != self.game:
            phone_seats.carry_over(referee.ledger, referee.number, self.origin, with_pad=True)
            self.game = referee.number

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def watch(self) -> None:
        """The ledger is the only go-between, so the prompt and other processes are seen alike."""
        while not self.closing:
            with suppress(CheatRefError):  # the prompt reports trouble with the ledger
                if self.referee.refresh():
                    self.wake()
                elif self._opponents.is_due(self.referee, self.pause):
                    self._opponents.move(self.referee)
                    self.wake()
                self.referee.news.clear()
                self.referee.outside_change = ""  # a tap names the table that it was aimed at
            await asyncio.sleep(_POLL_SECONDS)
        self.wake()

    @contextmanager
    def stream(self, phone: str) -> Iterator[Callable[[], bool]]:
        """Gives a function that says whether the stream should stay open."""
        ticket, open_streams = object(), self._streams[phone]
        open_streams.append(ticket)
        if len(open_streams) > _STREAMS_PER_PHONE:
            del open_streams[0]
            self.wake()
        try:
            yield lambda: ticket in open_streams and not self.closing
        finally:
            with suppress(ValueError):
                open_streams.remove(ticket)
