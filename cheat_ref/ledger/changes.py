"""The one store of what is done to players and leagues. Each event is kept as it is exported."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Generic, Literal, Protocol, TypeVar

from cheat_ref.ledger.codec import MALFORMED, Json, dump_json
from cheat_ref.ledger.database import Ledger, stamp
from cheat_ref.support.dates import now_after


class ChangeEvent(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def at(self) -> datetime: ...

    @property
    def about(self) -> str:
        """The id of its player or league."""

    def encode(self) -> Json: ...


E = TypeVar("E", bound=ChangeEvent)


class ChangeStore(Generic[E]):
    """For one kind of event. `import_id` marks what is added, so that the import can be undone."""

    def __init__(
        self,
        ledger: Ledger,
        kind: Literal["player", "league"],
        decode: Callable[[Json], E],
        import_id: int | None,
    ) -> None:
        self._ledger, self._kind, self._decode, self._import_id = ledger, kind, decode, import_id

    def all(self) -> list[E]:
        """By their times alone, so that laptops agree."""
        return self._where("TRUE")

    def about(self, ids: Iterable[str]) -> list[E]:
        return self._where("about IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))

    def imported(self) -> list[E]:
        return self._where("import_id = ?", self._import_id)

    def _where(self, condition: str, *values: object) -> list[E]:
        select = f"SELECT body FROM changes WHERE kind = ? AND {condition}"
        try:
            rows = self._ledger.rows(select, [self._kind, *values])
            events = [self._decode(json.loads(body)) for (body,) in rows]
        except MALFORMED as error:
            raise self._ledger.damaged(error) from None
        return sorted(events, key=lambda each: (each.at, each.id))

    def next_moment(self) -> datetime:
        """For an event that is to come after all the others."""
        latest = self._ledger.value("SELECT max(utc) FROM changes WHERE kind = ?", [self._kind])
        return now_after([datetime.fromisoformat(latest).astimezone()] if latest else [])

    def add(self, event: E) -> bool:
        """False if it was here already."""
        if self._ledger.value("SELECT 1 FROM changes WHERE uuid = ?", [event.id]):
            return False
        utc, _ = stamp(event.at)
        values = [
            event.id,
            self._kind,
            event.about,
            utc,
            dump_json(event.encode()),
            self._import_id,
        ]
        self._ledger.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", values)
        return True

    def replace(self, event: E) -> None:
        update = "UPDATE changes SET about = ?, body = ? WHERE uuid = ?"
        self._ledger.execute(update, [event.about, dump_json(event.encode()), event.id])

    def keep(self, event: E) -> None:
        """Whatever becomes of the import that brought it."""
        self._ledger.execute("UPDATE changes SET import_id = NULL WHERE uuid = ?", [event.id])

    def remove_imported(self) -> None:
        delete = "DELETE FROM changes WHERE kind = ? AND import_id = ?"
        self._ledger.execute(delete, [self._kind, self._import_id])
