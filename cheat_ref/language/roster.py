"""Telling which player a word means."""

from collections.abc import Sequence

from cheat_ref.game.stored import Seat
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, loose_key, name_key, quoted


class Roster:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._exact = {name_key(name): seat for seat, name in enumerate(names)}
        self._loose = [loose_key(name) for name in names]

    def exact(self, text: str) -> Seat | None:
        return self._exact.get(name_key(text))

    def candidates(self, text: str) -> list[Seat]:
        """Whom `text` could mean: an exact name, else one without accents, else a prefix."""
        if (seat := self.exact(text)) is not None:
            return [seat]
        key = loose_key(text)
        seats = [seat for seat, name in enumerate(self._loose) if key and name.startswith(key)]
        return [seat for seat in seats if self._loose[seat] == key] or seats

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
