"""Telling which player a word means."""

from collections.abc import Sequence

from cheat_ref.game.stored import Seat
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, loose_key, name_key, quoted


class Roster:
    """`me` is whom "I" means, where only one person is playing."""

    def __init__(self, names: Sequence[str], me: Seat | None = None) -> None:
        self.names, self._me = names, me
        self._exact = {name_key(name): seat for seat, name in enumerate(names)}
        self._loose = [loose_key(name) for name in names]

    def exact(self, text: str) -> Seat | None:
        return self._exact.get(name_key(text))

    def candidates(self, text: str) -> list[Seat]:
        """Whom `text` could mean: an exact name, else one without accents, else a prefix."""
        if (seat := self.exact(text)) is not None:
            return [seat]
        key = loose_key(text)
        if key == "i" and self._me is not None:
            return [self._me]
        seats = [seat for seat, name in enumerate(self._loose) if key and name.startswith(key)]
        return [seat for seat in seats if self._loose[seat] == key] or seats

    def is_whole(self, text: str, seat: Seat) -> bool:
        """Whether `text` is more than the start of this player's name."""
        key = loose_key(text)
        return key == self._loose[seat] or (key == "i" and seat == self._me)

    def find(self, text: str) -> Seat | None:
        """The one player that `text` means, or None. Refuses a prefix that fits several."""
        seats = self.candidates(text)
        if len(seats) > 1:
            names = joined((self.names[seat] for seat in seats), "or")
            raise BadInput(f"{quoted(text)} could be {names}.", "Type more of the name.")
        return seats[0] if seats else None

    def seat(self, text: str) -> Seat:
        seat = self.find(text)
        if seat is None:
            raise self.stranger(text)
        return seat

    def stranger(self, text: str) -> BadInput:
        advice = f"The players are {joined(self.names)}."
        return BadInput(f"Nobody called {quoted(text.strip())} is in this game.", advice)
