"""The server's own referee, and waking the phones' streams when the game changes."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from cheat_ref.ledger.database import Ledger
from cheat_ref.referee.referee import Referee
from cheat_ref.support.errors import CheatRefError

_POLL_SECONDS = 0.015
_STREAMS_PER_PHONE = 3  # a sleeping phone leaves dead ones behind, so the oldest gives way


class Hub:
    """`game`, `pause` and `closing` are set from the prompt's thread; the rest is the server's."""

    def __init__(self, pause: float) -> None:
        self.game = 0
        self.pause = pause
        self.closing = False
        self.changed = asyncio.Event()
        self._ledger: Ledger | None = None
        self._referee: Referee | None = None
        self._streams: dict[str, list[object]] = defaultdict(list)

    @property
    def referee(self) -> Referee:
        assert self._ledger is not None
        if self._referee is None or self._referee.number != self.game:
            self._referee = Referee(self._ledger, self.game)
            self.wake()
        return self._referee

    def use(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def watch(self) -> None:
        """The ledger is the only go-between, so the prompt and other processes are seen alike."""
        while not self.closing:
            with suppress(CheatRefError):  # the prompt reports trouble with the ledger
                if self.referee.refresh():
                    self.wake()
                self.referee.news.clear()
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
