"""The one store of what is done to players and leagues. Each event is kept as it is exported."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, Literal, TypeVar

from cheat_ref.ledger.codec import Json, dump_json
from cheat_ref.ledger.database import Ledger, stamp
from cheat_ref.ledger.league_events import LeagueEvent
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.support.dates import now_after

E = TypeVar("E", PlayerEvent, LeagueEvent)


@dataclass
class ChangeStore(Generic[E]):
    """For one kind of event."""

    ledger: Ledger
    kind: Literal["player", "league"]
    decode: Callable[[Json], E]
    import_id: int | None  # marks what is added, so that the import can be undone

    def all(self) -> list[E]:
        """By their times alone, so that laptops agree."""
        return self._where("TRUE")

    def about(self, ids: Iterable[str]) -> list[E]:
        return self._where("about IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))

    def imported(self) -> list[E]:
        return self._where("import_id = ?", self.import_id)

    def _where(self, condition: str, *values: object) -> list[E]:
        select = f"SELECT body FROM changes WHERE kind = ? AND {condition}"
        bodies = self.ledger.column(select, [self.kind, *values])
        with self.ledger.decoding():
            events = [self.decode(json.loads(body)) for body in bodies]
        return sorted(events, key=lambda each: (each.at, each.id))

    def next_moment(self) -> datetime:
        """For an event that is to come after all the others."""
        latest = self.ledger.value("SELECT max(utc) FROM changes WHERE kind = ?", [self.kind])
        return now_after([datetime.fromisoformat(latest).astimezone()] if latest else [])

    def add(self, event: E) -> bool:
        """False if it was here already."""
        if self.ledger.value("SELECT 1 FROM changes WHERE uuid = ?", [event.id]):
            return False
        utc, _ = stamp(event.at)
        values = [event.id, self.kind, event.about, utc, dump_json(event.encode()), self.import_id]
        self.ledger.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", values)
        return True

    def replace(self, event: E) -> None:
        update = "UPDATE changes SET about = ?, body = ? WHERE uuid = ?"
        self.ledger.execute(update, [event.about, dump_json(event.encode()), event.id])

    def keep(self, event: E) -> None:
        """Whatever becomes of the import that brought it."""
        self.ledger.execute("UPDATE changes SET import_id = NULL WHERE uuid = ?", [event.id])

    def remove_imported(self) -> None:
        delete = "DELETE FROM changes WHERE kind = ? AND import_id = ?"
        self.ledger.execute(delete, [self.kind, self.import_id])
