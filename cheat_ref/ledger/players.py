"""Who is who: finding players by name or id, and renaming, merging and unmerging them."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from cheat_ref.game.deal import checked_name, checked_players
from cheat_ref.ledger.codec import FORMAT, MALFORMED, Json, checked_uuid, dump_json
from cheat_ref.ledger.database import Ledger, from_stamp, stamp
from cheat_ref.ledger.records import Person
from cheat_ref.support.dates import now
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import as_argument, did_you_mean, joined, name_key, quoted


def new_uuid() -> str:
    from uuid import uuid4

    return str(uuid4())


class Player(NamedTuple):
    id: int
    uuid: str
    name: str
    merged_into: int | None
    counts_as: int
    shown: str  # the name of the player that this one counts as

    @property
    def person(self) -> Person:
        return Person(self.uuid, self.name)


class PlayerEvent(NamedTuple):
    """`player` is as named before the event. `other` has the new name, or is merged into."""

    id: str
    at: datetime
    kind: Literal["rename", "merge", "unmerge"]
    player: Person
    other: Person

    def body(self) -> Json:
        return {"kind": self.kind, "player": self.player._asdict(), "other": self.other._asdict()}

    @classmethod
    def decode(cls, uuid: str, at: datetime, body: Json) -> "PlayerEvent":
        if body["kind"] not in ("rename", "merge", "unmerge"):
            raise ValueError("unknown kind of change to a player")
        player, other = (
            Person(checked_uuid(body[part]["id"]), checked_name(body[part]["name"]))
            for part in ("player", "other")
        )
        return cls(checked_uuid(uuid), at, body["kind"], player, other)


_SELECT = """
    SELECT p.id, p.uuid, p.name, p.merged_into, p.counts_as, shown.name
    FROM players p JOIN players shown ON shown.id = p.counts_as
"""


class Players:
    """Changes must be made inside `ledger.writing()`."""

    def __init__(self, ledger: Ledger, import_id: int | None = None) -> None:
        self._ledger = ledger
        self._import_id = import_id  # marks what is added, so that the import can be undone

    def _one(self, where: str, *values: object) -> Player | None:
        rows = self._ledger.rows(f"{_SELECT} WHERE {where}", values)
        return Player(*rows[0]) if rows else None

    def all(self) -> list[Player]:
        return [Player(*row) for row in self._ledger.rows(f"{_SELECT} ORDER BY p.name_key")]

    def by_name(self, name: str) -> Player | None:
        return self._one("p.name_key = ?", name_key(name.encode(errors="replace").decode()))

    def by_uuid(self, uuid: str) -> Player | None:
        alias = "p.id = (SELECT player FROM player_aliases WHERE uuid = ?)"
        return self._one("p.uuid = ?", uuid) or self._one(alias, uuid)

    def named(self, name: str) -> Player:
        player = self.by_name(name)
        if player is None:
            known = [each.name for each in self.all()]
            advice = did_you_mean(name, known) or "`cheat-ref players list` shows everyone."
            message = f"Nobody called {quoted(name)} is in the ledger."
            raise Refusal("players", message, advice if known else "No games are recorded yet.")
        return player

    def enrol(self, person: Person) -> Player:
        """The player with this id, or else this name, or else a new one. The id may be empty."""
        if person.id and (player := self.by_uuid(person.id)):
            return player
        if player := self.by_name(person.name):
            if person.id:
                self._add_alias(person.id, player)
            return player
        uuid = person.id or new_uuid()
        row = self._ledger.execute(
            "INSERT INTO players (uuid, name, name_key, import_id) VALUES (?, ?, ?, ?)",
            [uuid, person.name, name_key(person.name), self._import_id],
        )
        self._ledger.execute("UPDATE players SET counts_as = id WHERE id = ?", [row])
        return Player(row, uuid, person.name, None, row, person.name)

    def seat(self, people: Sequence[Person]) -> list[Player]:
        """Enrol one game's players, who must all be different."""
        checked_players([person.name for person in people])
        players = [self.enrol(person) for person in people]
        for player in players:
            seats = zip(people, players, strict=True)
            same = [person.name for person, each in seats if each.counts_as == player.counts_as]
            if len(same) > 1:
                message = f"{joined(same)} are the same player in this ledger."
                raise Refusal("players", message, "If not: cheat-ref players unmerge NAME")
        return players

    def _add_alias(self, uuid: str, player: Player) -> None:
        values = [uuid, player.id, self._import_id]
        self._ledger.execute("INSERT INTO player_aliases VALUES (?, ?, ?)", values)

    def rename(self, old: str, new: str) -> PlayerEvent:
        player = self.named(old)
        return self._make("rename", player, Person(player.uuid, checked_name(new)))

    def merge(self, source: str, target: str) -> PlayerEvent:
        return self._make("merge", self.named(source), self.named(target).person)

    def unmerge(self, name: str) -> PlayerEvent:
        player = self.named(name)
        into = self._one("p.id = ?", player.merged_into)
        if into is None:
            merged = [each.name for each in self.all() if each.merged_into == player.id]
            advice = f"Name the one to split off: {joined(merged, 'or')}." if merged else ""
            raise BadInput(f"{player.name} hasn't been merged into anyone.", advice)
        return self._make("unmerge", player, into.person)

    def _make(
        self, kind: Literal["rename", "merge", "unmerge"], player: Player, other: Person
    ) -> PlayerEvent:
        event = PlayerEvent(new_uuid(), now(), kind, player.person, other)
        self.store(event, self.apply(event))
        return event

    def store(self, event: PlayerEvent, reversal: PlayerEvent | None) -> None:
        self._ledger.execute(
            "INSERT INTO player_events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            [
                *(event.id, FORMAT, *stamp(event.at), dump_json(event.body())),
                *(reversal and dump_json(reversal.body()), self._import_id),
            ],
        )

    def apply(self, event: PlayerEvent) -> PlayerEvent | None:
        """Make the change, and give the event that would reverse it: None if it was so already."""
        if event.kind == "rename":
            return self._rename(event)
        player, other = self.enrol(event.player), self.enrol(event.other)
        if event.kind == "merge":
            if self._import_id and player.counts_as == other.counts_as:
                return None
            self._check_merge(player, other)
        elif player.merged_into != other.id:
            return None
        self._link(player, other.id if event.kind == "merge" else None)
        return event._replace(kind="unmerge" if event.kind == "merge" else "merge")

    def _rename(self, event: PlayerEvent) -> PlayerEvent | None:
        new = event.other.name
        holder = self.by_name(new)
        if holder and not (self.by_uuid(event.player.id) or self.by_name(event.player.name)):
            self._add_alias(event.player.id, holder)  # known here only by the new name
        player = self.enrol(event.player)
        if self._import_id and self._renamed_since(player, event.at):
            return None  # the later rename wins on both laptops, so they come to agree
        if holder and holder.id != player.id:
            one, other = as_argument(player.name), as_argument(holder.name)
            advice = f"If they are one person: cheat-ref players merge {one} {other}"
            if holder.counts_as == player.id:
                advice = f"To merge the other way, first: cheat-ref players unmerge {other}"
            raise BadInput(f"There is already a player called {holder.name}.", advice)
        update = "UPDATE players SET name = ?, name_key = ? WHERE id = ?"
        self._ledger.execute(update, [new, name_key(new), player.id])
        return event._replace(player=Person(player.uuid, new), other=player.person)

    def _renamed_since(self, player: Player, at: datetime) -> bool:
        own = self._events("body", "WHERE import_id IS NOT ?", self._import_id)
        later = (each for each in own if each.kind == "rename" and each.at > at)
        return any(self.by_uuid(each.player.id) == player for each in later)

    def _check_merge(self, player: Player, other: Player) -> None:
        if player.counts_as == other.counts_as:
            raise BadInput(f"{player.name} and {other.name} are the same player already.")
        if player.merged_into is not None:
            advice = f"First: cheat-ref players unmerge {as_argument(player.name)}"
            raise BadInput(f"{player.name} is already merged into {player.shown}.", advice)
        games_of = """
            SELECT game FROM seat_summaries
            WHERE player IN (SELECT id FROM players WHERE counts_as = ?)
        """
        shared = self._ledger.value(
            f"{games_of} INTERSECT {games_of} LIMIT 1", [player.counts_as, other.counts_as]
        )
        if shared:
            raise BadInput(
                f"{player.name} and {other.name} both played in game {shared}, so they can't be "
                "the same person.",
                "To change a name instead: cheat-ref players rename OLD NEW",
            )

    def _link(self, player: Player, into: int | None) -> None:
        self._ledger.execute("UPDATE players SET merged_into = ? WHERE id = ?", [into, player.id])
        parents = dict(self._ledger.rows("SELECT id, merged_into FROM players"))

        def root(row: int) -> int:
            while parents[row] is not None:
                row = parents[row]
            return row

        update = "UPDATE players SET counts_as = ?1 WHERE id = ?2 AND counts_as != ?1"
        self._ledger.execute_many(update, [(root(row), row) for row in parents])

    def has_event(self, uuid: str) -> bool:
        return bool(self._ledger.value("SELECT 1 FROM player_events WHERE uuid = ?", [uuid]))

    def events(self) -> list[PlayerEvent]:
        return list(self._events("body", "ORDER BY seq"))

    def reversals(self) -> list[PlayerEvent]:
        """What would take back this import's changes, latest first."""
        where = "WHERE import_id = ? AND reversal IS NOT NULL ORDER BY seq DESC"
        return list(self._events("reversal", where, self._import_id))

    def _events(self, column: str, rest: str, *values: object) -> Iterator[PlayerEvent]:
        sql = f"SELECT uuid, utc, utc_offset, {column} FROM player_events {rest}"
        for uuid, utc, offset, body in self._ledger.rows(sql, values):
            try:
                yield PlayerEvent.decode(uuid, from_stamp(utc, offset), json.loads(body))
            except MALFORMED as error:
                raise self._ledger.damaged(error) from None
