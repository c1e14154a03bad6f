"""Who is who: finding and enrolling players, and keeping their names in step with the events."""

import json
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from cheat_ref.game.deal import checked_players
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.changes import ChangeStore
from cheat_ref.ledger.computers import level_of
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.guests import is_guest
from cheat_ref.ledger.identities import Identities
from cheat_ref.ledger.player_events import PlayerEvent, nth_to_be_called
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import did_you_mean, joined, name_key, quoted


class Player(NamedTuple):
    id: int
    uuid: str
    name: str
    merged_into: int | None
    counts_as: int
    shown: str  # the name of the player that this one counts as
    first_name: str  # before any rename

    @property
    def person(self) -> Person:
        return Person(self.uuid, self.name)


_SELECT = """
    SELECT p.id, p.uuid, p.name, p.merged_into, p.counts_as, shown.name, p.first_name
    FROM players p JOIN players shown ON shown.id = p.counts_as
"""


class Players:
    """Changes must be made inside `ledger.writing()`."""

    def __init__(self, ledger: Ledger, import_id: int | None = None) -> None:
        self._ledger = ledger
        self._import_id = import_id  # marks what is added, so that the import can be undone
        self.changes = ChangeStore(ledger, "player", PlayerEvent.decode, import_id)
        self.times_settled = 0  # any `Player` read before the last time may be out of date

    def _one(self, where: str, *values: object) -> Player | None:
        rows = self._ledger.rows(f"{_SELECT} WHERE {where}", values)
        return Player(*rows[0]) if rows else None

    def all(self) -> list[Player]:
        return [Player(*row) for row in self._ledger.rows(f"{_SELECT} ORDER BY p.name_key")]

    def people(self) -> list[Player]:
        """Everyone but the computer players and guests."""
        return [each for each in self.all() if not (level_of(each.uuid) or is_guest(each.name))]

    def names(self) -> list[str]:
        return self._ledger.column("SELECT name FROM players")

    def by_name(self, name: str) -> Player | None:
        return self._one("p.name_key = ?", name_key(name.encode(errors="replace").decode()))

    def by_uuid(self, uuid: str) -> Player | None:
        alias = "p.id = (SELECT player FROM player_aliases WHERE uuid = ?)"
        return self._one("p.uuid = ?", uuid) or self._one(alias, uuid)

    def named(self, name: str) -> Player:
        player = self.by_name(name)
        if player is None or level_of(player.uuid) or is_guest(player.name):
            known = [each.name for each in self.people()]
            advice = did_you_mean(name, known) or "`cheat-ref players list` shows everyone."
            message = f"Nobody called {quoted(name)} is in the ledger."
            raise Refusal("players", message, advice if known else "No games are recorded yet.")
        return player

    def enrol(self, person: Person) -> Player:
        """The player with this id or, given none, with this name. Else a new one."""
        if player := self.by_uuid(person.id) if person.id else self.by_name(person.name):
            return player
        ids = (nth_to_be_called(person.name, nth) for nth in count(1))
        uuid = person.id or next(each for each in ids if not self.by_uuid(each))
        is_taken = self.by_name(person.name) is not None
        row = self._ledger.execute(
            "INSERT INTO players (uuid, name, name_key, first_name) VALUES (?1, ?2, ?3, ?2)",
            [uuid, person.name, f"#{uuid}" if is_taken else name_key(person.name)],
        )
        self._ledger.execute("UPDATE players SET counts_as = id WHERE id = ?", [row])
        if is_taken:
            self.settle()
        return self.by_row(row)

    def by_row(self, row: int) -> Player:
        player = self._one("p.id = ?", row)
        assert player is not None
        return player

    def add_alias(self, uuid: str, player: Player) -> None:
        values = [uuid, player.id, self._import_id]
        self._ledger.execute("INSERT OR IGNORE INTO player_aliases VALUES (?, ?, ?)", values)

    def respell(self, player: Player, name: str) -> None:
        """Of "bo" on one laptop and "Bo" on another, both come to use the capital."""
        if name < player.first_name and name_key(name) == name_key(player.first_name):
            update = "UPDATE players SET first_name = ? WHERE id = ?"
            self._ledger.execute(update, [name, player.id])

    def seat(self, people: Sequence[Person]) -> list[Player]:
        """Enrol one game's players, who must all be different."""
        checked_players([person.name for person in people])
        players = [self.enrol(person) for person in people]
        check_all_different(people, players)
        return [self.by_row(each.id) for each in players]  # one's coming may have renamed another

    def events(self) -> list[PlayerEvent]:
        """Oldest first, with each player under the id that this ledger has for them."""
        select = "SELECT a.uuid, p.uuid FROM player_aliases a JOIN players p ON p.id = a.player"
        own_ids = dict(self._ledger.rows(select))

        def own(person: Person) -> Person:
            return person._replace(id=own_ids.get(person.id, person.id))

        events = self.changes.all()
        return [each._replace(player=own(each.player), other=own(each.other)) for each in events]

    def hidden(self) -> set[str]:
        """The names that the standings leave out."""
        kinds = ("hide", "unhide")
        latest = {each.player.id: each.kind for each in self.events() if each.kind in kinds}
        found = (self.by_uuid(uuid) for uuid, kind in latest.items() if kind == "hide")
        return {player.name for player in found if player and player.merged_into is None}

    def _first_shared(self, some: Iterable[int], others: Iterable[int]) -> int | None:
        games_of = (
            "SELECT game FROM seat_summaries WHERE player IN (SELECT value FROM json_each(?))"
        )
        groups = [json.dumps(list(some)), json.dumps(list(others))]
        game: int | None = self._ledger.value(f"{games_of} INTERSECT {games_of} LIMIT 1", groups)
        return game

    def shared_game(self, name: str, other: str) -> int | None:
        """One that both played in, under any of their names."""
        select = "SELECT p.id FROM players p JOIN players q USING (counts_as) WHERE q.name = ?"
        return self._first_shared(*(self._ledger.column(select, [each]) for each in (name, other)))

    def have_met(self, name: str, other: str) -> bool:
        return bool(self.shared_game(name, other))

    def identities(self) -> Identities:
        """What the stored events come to."""
        players = {each.id: Person(each.uuid, each.first_name) for each in self.all()}
        return Identities(players, self.events(), self._first_shared)

    def settle(self) -> Identities:
        """Bring names and merges into line with the events."""
        found = self.identities()
        self.times_settled += 1
        select = "SELECT name, name_key, merged_into, counts_as, id FROM players"
        rows = {
            (name, name_key(name), found.parents.get(row), found.root(row), row)
            for row, name in found.names.items()
        } - set(self._ledger.rows(select))
        free = "UPDATE players SET name_key = '#' || uuid WHERE id = ?"  # since names may swap
        self._ledger.execute_many(free, [row[-1:] for row in rows])
        update = "UPDATE players SET (name, name_key, merged_into, counts_as) = (?, ?, ?, ?)"
        self._ledger.execute_many(f"{update} WHERE id = ?", rows)
        return found

    def forget_unused(self) -> None:
        """Those whom no game and no event names any more."""
        named = [person.id for event in self.events() for person in event.people]
        unused = """
            SELECT id FROM players WHERE uuid NOT IN (SELECT value FROM json_each(?1))
            AND NOT EXISTS (SELECT 1 FROM seat_summaries WHERE player = id)
        """
        for sql in (
            "UPDATE players SET merged_into = NULL, counts_as = id WHERE merged_into IN ({0}) OR "
            "counts_as IN ({0})",
            "DELETE FROM player_aliases WHERE player IN ({0})",
            "DELETE FROM players WHERE id IN ({0})",
        ):
            self._ledger.execute(sql.format(unused), [json.dumps(named)])

    def clear_away(self) -> None:
        """After games or events have gone, which may also let a merge hold."""
        self.forget_unused()
        self.settle()


def check_all_different(people: Sequence[Person], players: Sequence[Player]) -> None:
    """Those known by id are different people, even if a merge made elsewhere says otherwise."""
    have_ids = all(person.id for person in people)
    keys = [player.id if have_ids else player.counts_as for player in players]
    if len(set(keys)) < len(keys):
        same = [each.name for each, key in zip(people, keys, strict=True) if keys.count(key) > 1]
        message = f"{joined(same)} are the same player in this ledger."
        raise Refusal("players", message, "If not: cheat-ref players unmerge NAME")
