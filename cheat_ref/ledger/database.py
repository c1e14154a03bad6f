"""Connecting to the ledger, locking it to write, and saying plainly what went wrong with it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from typing import Any, Self

from cheat_ref.support.errors import LedgerError
from cheat_ref.support.text import safe

APPLICATION_ID = 0x43485254  # "CHRT"
SCHEMA_VERSION = 2  # the number of migrations in schema.py
_LOCK_WAIT_SECONDS = 8

RESTORE_ADVICE = "`cheat-ref doctor` checks it, and `cheat-ref restore FILE` brings a backup back."
_FULL = "can't be written: the disk is full. Free some space and try again."
_LOCKED = "is locked by another program. Close that, or wait, and try again."
_TROUBLES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "can't be read or written: the disk is full or failing. Check it.",
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and its folder, or use --db FILE.",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check its folder's permissions, or use --db FILE.",
    sqlite3.SQLITE_NOTADB: (
        "is not a cheat-ref ledger, or is badly damaged. "
        "Use another with --db FILE, or `cheat-ref restore FILE` to bring a backup back."
    ),
}


class Damaged(LedgerError):
    """The file can't be made sense of. Only `restore` may replace it."""


def unusable(path: Path, error: OSError) -> LedgerError:
    """The error for a ledger that the operating system won't let us at."""
    trouble = f"can't be used: {error.strerror}. Use another with --db FILE."
    return LedgerError(f"{safe(str(path))} {trouble} Nothing was changed.")


def stamp(at: datetime) -> tuple[str, int]:
    """A moment as events store it: UTC, and the local offset in minutes."""
    utc = at.astimezone(UTC).isoformat(timespec="microseconds")
    return utc[:-6] + "Z", int((at.utcoffset() or timedelta()).total_seconds()) // 60


def from_stamp(utc: str, offset: int) -> datetime:
    return datetime.fromisoformat(utc).astimezone(timezone(timedelta(minutes=offset)))


class Ledger:
    """One connection to the ledger, for one thread. Any failure is a `LedgerError`."""

    def __init__(self, path: Path) -> None:
        """Connect to the file as it is. `access.open_ledger` also creates or migrates it."""
        self.path = path
        with self.guard():
            self.connection = sqlite3.connect(
                path.absolute(), timeout=_LOCK_WAIT_SECONDS, isolation_level=None
            )
        try:
            with self.reading():
                self.found_version = self.version()
            self.execute("PRAGMA foreign_keys = ON")
            self.execute("PRAGMA synchronous = FULL")
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def version(self) -> int:
        """The schema's version, 0 in an empty file. Refuses a file that we must not touch."""
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            if self.value("SELECT count(*) FROM sqlite_master") or self._is_a_stub():
                raise self.error("is not a cheat-ref ledger. Use another with --db FILE.")
            return 0
        applied = self.value("SELECT count(*) FROM _sqlite_migrations")
        version: int = max(applied, self.value("PRAGMA user_version"))
        if version > SCHEMA_VERSION:
            raise self.too_new()
        return version

    def data_version(self) -> int:
        """A number that changes whenever another connection writes."""
        version: int = self.value("PRAGMA data_version")
        return version

    def _is_a_stub(self) -> bool:
        return self.path.stat().st_size == 1  # SQLite takes a one-byte file for an empty one

    def error(self, trouble: str, kind: type[LedgerError] = LedgerError) -> LedgerError:
        return kind(f"{safe(str(self.path))} {trouble} Nothing was changed.")

    def damaged(self, detail: object) -> LedgerError:
        return self.error(f"is damaged ({safe(str(detail)[:200])}). {RESTORE_ADVICE}", Damaged)

    def too_new(self) -> LedgerError:
        return self.error("was written by a newer version of cheat-ref. Upgrade to open it.")

    def _explain(self, error: Exception) -> LedgerError:
        if isinstance(error, OSError):
            return unusable(self.path, error)
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in _TROUBLES:
            return self.damaged(error)
        return self.error(
            _TROUBLES[code], Damaged if code == sqlite3.SQLITE_NOTADB else LedgerError
        )

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise self._explain(error) from None

    def execute(self, sql: str, values: Sequence[Any] = ()) -> int:
        """Run a statement, and give the id of any row that it inserted."""
        with self.guard():
            return self.connection.execute(sql, values).lastrowid or 0

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.guard():
            self.connection.executemany(sql, rows)

    def rows(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        """Every row at once, since an open cursor would block another writer's commit."""
        try:
            return self.connection.execute(sql, values).fetchall()
        except _FAILURES as error:
            raise self._explain(error) from None

    def value(self, sql: str, values: Sequence[Any] = ()) -> Any:
        rows = self.rows(sql, values)
        return rows[0][0] if rows else None

    def writing(self) -> "_Transaction":
        """Take the write lock first, so that what is read inside still holds at the commit."""
        return _Transaction(self, "BEGIN IMMEDIATE", "COMMIT")

    def reading(self) -> "_Transaction":
        return _Transaction(self, "BEGIN", "ROLLBACK")

    def rehearsing(self) -> "_Transaction":
        """As `writing`, but nothing is kept."""
        return _Transaction(self, "BEGIN IMMEDIATE", "ROLLBACK")

    def setting(self, key: str) -> Any:
        stored = self.value("SELECT value FROM settings WHERE key = ?", [key])
        try:
            return stored and json.loads(stored)
        except (ValueError, TypeError) as error:
            raise self.damaged(error) from None

    def remember(self, key: str, value: object) -> None:
        self.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, json.dumps(value)])


_FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)  # the last, from a damaged schema


class _Transaction:
    """All or nothing. One inside another is a savepoint."""

    def __init__(self, ledger: Ledger, begin: str, end: str) -> None:
        self._ledger = ledger
        nested = ledger.connection.in_transaction
        self._begin = "SAVEPOINT step" if nested else begin
        self._end = "RELEASE step" if nested else end
        self._undo = ("ROLLBACK TO step", "RELEASE step") if nested else ("ROLLBACK",)

    def __enter__(self) -> None:
        self._ledger.execute(self._begin)

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error is None:
            try:
                self._ledger.execute(self._end)
                return
            except LedgerError:
                self._roll_back()
                raise
        self._roll_back()
        if isinstance(error, sqlite3.Error):  # raised past `execute`, as by a migration
            with self._ledger.guard():
                raise error

    def _roll_back(self) -> None:
        with suppress(sqlite3.Error):  # a failed write may have ended the transaction already
            for sql in self._undo:
                self._ledger.connection.execute(sql)
