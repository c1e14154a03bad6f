"""Finding one file's players in the ledger, and taking in its renames and merges."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.ids import is_from_text
from cheat_ref.ledger.player_events import FirstNames, PlayerEvent
from cheat_ref.ledger.players import Player, Players, check_all_different
from cheat_ref.support.text import name_key


class PlayerEnrolment:
    """A file's events come before its games."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self.is_format_1 = False
        self._first_names = FirstNames()
        self._called: dict[str, Player] = {}  # who has each name, so far in the file's events
        self._seated: dict[Person, Player] = {}
        self._ours = {event.id: event for event in players.events()}
        self._new: dict[str, PlayerEvent] = {}
        self._in_file: set[str] = set()
        self._is_settled = True
        self._times_settled = players.times_settled

    def take(self, event: PlayerEvent) -> bool:
        """Store an event. False if it was here already."""
        player, *others = (self._by_id(person) for person in event.people)
        if event.kind == "rename":
            self._called.pop(name_key(event.player.name), None)
            self._called[name_key(event.other.name)] = player
        self._in_file.add(event.id)
        if event.id in self._ours or event.id in self._new:
            return False
        self._players.changes.add(event)
        other = event.other._replace(id=(*others, player)[0].uuid)
        self._new[event.id] = event._replace(
            player=event.player._replace(id=player.uuid), other=other
        )
        self._is_settled = False
        return True

    def seat(self, people: Sequence[Person]) -> list[Player]:
        """A name with no id is its holder's, or else that of the first player to give it up."""
        if not self._is_settled:
            self._players.settle()
            self._is_settled = True
        players = [self._seated.get(person) or self._find(person, people) for person in people]
        if self._times_settled != self._players.times_settled:
            self._times_settled = self._players.times_settled
            self._seated.clear()
            players = [self._players.by_row(each.id) for each in players]
        check_all_different(people, players)
        return players

    def _find(self, person: Person, table: Sequence[Person]) -> Player:
        players = self._players
        player = self._by_id(person) if person.id else players.by_name(person.name)
        if player is None and (former := self._former.get(name_key(person.name))):
            player = players.by_uuid(former)
            others = filter(None, (players.by_name(each.name) for each in table))
            if player and any(each.counts_as == player.counts_as for each in others):
                player = None  # both names at one table are two people
        self._seated[person] = player or players.enrol(person)
        return self._seated[person]

    @cached_property
    def _former(self) -> dict[str, str]:
        renames = (each for each in reversed(self._players.events()) if each.kind == "rename")
        return {name_key(each.player.name): each.player.id for each in renames}

    def _by_id(self, person: Person) -> Player:
        players, key = self._players, name_key(person.name)
        # Format 1 kept another laptop's events under that laptop's ids, matched by name.
        namesake = self._called.get(key) if self.is_format_1 else None
        first = self._first_names.meet(person._replace(id=namesake.uuid) if namesake else person)
        player = players.by_uuid(person.id)
        if player is None and not is_from_text(person.id):
            player = namesake or players.by_uuid(first.id) or players.enrol(person)
            players.add_alias(first.id if player.uuid == person.id else person.id, player)
        player = player or players.enrol(person._replace(name=first.name))
        players.respell(player, first.name)
        self._called.setdefault(key, player)
        return player

    def conflicts(self) -> Iterator[str]:
        """Where both laptops changed one player, each without knowing of the other."""
        unseen = [event for event in self._ours.values() if event.id not in self._in_file]
        for theirs in self._new.values():
            for ours in unseen:
                if _clash(ours, theirs):
                    later = max(ours, theirs, key=lambda each: (each.at, each.id))
                    yield (
                        f"{_in_words(ours)} here, but {_in_words(theirs)} in the file. "
                        f"The later one stands: {_in_words(later)}."
                    )


def _clash(one: PlayerEvent, other: PlayerEvent) -> bool:
    if "rename" in (one.kind, other.kind):
        is_same_player = one.kind == other.kind and one.player.id == other.player.id
        return is_same_player and one.other.name != other.other.name
    pairs = [(each.player.id, each.other.id) for each in (one, other)]
    if one.kind != other.kind:
        return {*pairs[0]} == {*pairs[1]}
    is_elsewhere = pairs[0][0] == pairs[1][0] and pairs[0] != pairs[1]
    return one.kind == "merge" and (is_elsewhere or pairs[0] == pairs[1][::-1])


def _in_words(event: PlayerEvent) -> str:
    if event.kind in ("hide", "unhide"):
        return f"{event.player.name} was {'hidden' if event.kind == 'hide' else 'shown again'}"
    deed = {"rename": "renamed", "merge": "merged into", "unmerge": "split from"}[event.kind]
    return f"{event.player.name} was {deed} {event.other.name}"
