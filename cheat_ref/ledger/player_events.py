"""Changes to players as they are stored and exported, and how players get their ids."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias, get_args

from cheat_ref.game.deal import checked_name
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.codec import Json, checked_uuid
from cheat_ref.ledger.ids import id_from, is_from_text
from cheat_ref.support.dates import read_moment
from cheat_ref.support.text import name_key

PlayerChange: TypeAlias = Literal["rename", "merge", "unmerge", "hide", "unhide"]


class PlayerEvent(NamedTuple):
    """`player` is as named before the event. `other` has the new name, or is merged into."""

    id: str
    at: datetime
    kind: PlayerChange
    player: Person
    other: Person

    def body(self) -> Json:
        return {"kind": self.kind, "player": self.player._asdict(), "other": self.other._asdict()}

    @property
    def about(self) -> str:
        return self.player.id

    def encode(self) -> Json:
        return {"id": self.id, "at": self.at.isoformat(), **self.body()}

    @classmethod
    def decode(cls, body: Json) -> "PlayerEvent":
        """Raises one of `codec.MALFORMED` if it is no such thing."""
        if body["kind"] not in get_args(PlayerChange):
            raise ValueError("unknown kind of change to a player")
        player, other = (
            Person(checked_uuid(body[part]["id"]), checked_name(body[part]["name"]))
            for part in ("player", "other")
        )
        other = other._replace(id=player.id) if body["kind"] == "rename" else other
        return cls(checked_uuid(body["id"]), read_moment(body["at"]), body["kind"], player, other)

    @property
    def people(self) -> Iterator[Person]:
        """Those whom it names, as they were called before it."""
        yield self.player
        if self.kind != "rename":
            yield self.other


def nth_to_be_called(name: str, nth: int) -> str:
    """A player's id. Any laptop gives its first Sam the same one, whatever he is called later."""
    return id_from(f"player {nth} {name_key(name)}")


class FirstNames:
    """Format 1 gave players random ids. This finds the ids that they would have had today.

    It must meet one ledger's players in that ledger's order: its events, and then the rest.
    """

    def __init__(self) -> None:
        self._holders: Counter[str] = Counter()
        self._met: dict[str, Person] = {}

    def meet(self, person: Person) -> Person:
        """Today's id for them, and the name that they first had."""
        if person.id not in self._met:
            name = _without_number(person)
            self._holders[key := name_key(name)] += 1
            self._met[person.id] = Person(nth_to_be_called(key, self._holders[key]), name)
        return self._met[person.id]


def _without_number(person: Person) -> str:
    """A ledger shows a second Sam as Sam (2), which is not a name that anyone gave him."""
    name = re.sub(r" \(\d+\)$", "", person.name)
    is_made_from_another = person.id != nth_to_be_called(person.name, 1)
    return name if is_from_text(person.id) and is_made_from_another else person.name
