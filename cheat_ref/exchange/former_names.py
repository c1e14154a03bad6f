"""Finding players under the names that a file still has for them."""

from collections.abc import Container
from functools import cached_property

from msgspec.structs import replace

from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Person, Record
from cheat_ref.support.text import name_key


class FormerNames:
    """`in_file` holds the ids of the renames that the file knows, which come before its games."""

    def __init__(self, players: Players, in_file: Container[str]) -> None:
        self._players = players
        self._in_file = in_file

    @cached_property
    def _holders(self) -> dict[str, str]:
        """The id of the first player to give up each name."""
        return {
            name_key(event.player.name): event.player.id
            for event in reversed(self._players.events())
            if event.kind == "rename" and event.id not in self._in_file
        }

    def bring_up_to_date(self, record: Record) -> None:
        if not self._holders:
            return
        people = tuple(map(self._today, record.opening.players))
        names = tuple(person.name for person in people)
        if len(set(map(name_key, names))) == len(record.names):  # or the two names are two people
            record.opening, record.names = replace(record.opening, players=people), names

    def _today(self, person: Person) -> Person:
        """The other laptop will make our rename by name, so we must match its player likewise."""
        players, holder = self._players, self._holders.get(name_key(person.name))
        if holder is None:
            return person
        is_here = players.by_uuid(person.id) if person.id else players.by_name(person.name)
        player = None if is_here else players.by_uuid(holder)
        return player.person if player else person
