"""The phones at a sitting, as the laptop sees them: who has joined, and who needs a code."""

from collections.abc import Callable, Iterator
from typing import Protocol

from cheat_ref.game.stored import Seat
from cheat_ref.ledger import phone_seats
from cheat_ref.ledger.phone_seats import PAD, Phone
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Private, Reply
from cheat_ref.support.text import joined, truthy
from cheat_ref.wording.blocks import Notice


class PhoneServer(Protocol):
    game: int  # the one that the phones show, which a rematch on the pad changes
    pause: float
    origin: str
    other_addresses: list[str]
    flags: str  # that chose its address

    def follow(self, game: int) -> None: ...
    def link(self, phone: Phone) -> str: ...
    def has_moved(self) -> bool: ...
    def move(self) -> None: ...


class JoinedPhones:
    """`open_server` starts listening, so it is called only once a code is wanted."""

    def __init__(
        self, open_server: Callable[[], PhoneServer], seats: bool = False, pad: bool = False
    ) -> None:
        self._open_server = open_server
        self.server = open_server() if seats or pad else None
        self.wants_seats, self.wants_pad = seats, pad
        self.joined: set[Seat] = set()  # with PAD for the pad
        self._invited: set[str] = set()

    @property
    def flags(self) -> str:
        """What brings the same phones back another time."""
        kinds = truthy((self.wants_seats and " --phones", self.wants_pad and " --pad"))
        return "".join(kinds) + (self.server.flags if self.server else "")

    def add_pad(self, referee: Referee) -> Iterator[Reply]:
        """A new code for the pad, whose old phone stops working."""
        self.server = self.server or self._open_server()
        self.wants_pad = True
        self._follow(referee)
        self.joined.discard(PAD)
        yield Private("invitations", [PAD])

    def seat(self, referee: Referee, everyone: bool = False, reminder: str = "") -> Iterator[Reply]:
        """Point the phones at this game, and invite whoever has no phone and has not been asked."""
        if self.server is None:
            return
        self._follow(referee)
        wanted = {PAD: ""} if self.wants_pad else {}
        if self.wants_seats or everyone:
            wanted |= {seat: referee.table.names[seat] for seat in referee.record.people}
        waiting = {seat: name for seat, name in wanted.items() if seat not in self.joined}
        if seats := [seat for seat in waiting if everyone or waiting[seat] not in self._invited]:
            yield Private("invitations", seats, reminder)
        self._invited = set(wanted.values())

    def _follow(self, referee: Referee) -> None:
        assert self.server is not None
        phone_seats.serve(referee.ledger, referee.number, self.server.origin, self.wants_pad)
        self.server.follow(referee.number)
        self.joined = self._joined_now(referee)

    def _joined_now(self, referee: Referee) -> set[Seat]:
        return phone_seats.joined_seats(referee.ledger, referee.number) if self.server else set()

    def has_news(self, referee: Referee) -> bool:
        if self.server and self.server.has_moved():
            return True
        return self.is_elsewhere(referee) or self._joined_now(referee) != self.joined

    def is_elsewhere(self, referee: Referee) -> bool:
        """Whether the pad has gone to another game."""
        return self.server is not None and self.server.game not in (0, referee.number)

    def catch_up(self, referee: Referee) -> Iterator[Reply]:
        names = referee.table.names
        people = {names[seat] for seat in referee.record.people}
        if self.server and self.server.has_moved():
            self.server.move()
            self._invited.clear()
            yield Notice(
                "This laptop's address has changed, so phones need new codes.", tone="warning"
            )
            yield from self.seat(referee)
        elif self.wants_seats and self._invited and not self._invited >= people:
            yield from self.seat(referee)  # the pad has changed the players
        before, self.joined = self.joined, self._joined_now(referee)
        if arrived := [names[seat] for seat in sorted(self.joined - before - {PAD})]:
            yield Notice(f"    {joined(arrived)} joined by phone.", tone="good")
        if PAD in self.joined - before:
            yield Notice("    A phone has taken the pad.", tone="good")
