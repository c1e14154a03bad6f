"""Connecting to the ledger, locking it to write, and saying plainly what went wrong with it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import msgspec

from cheat_ref.ledger.codec import MALFORMED
from cheat_ref.support.errors import LedgerError
from cheat_ref.support.text import safe

if TYPE_CHECKING:
    from sqlite_utils import Database

_Values: TypeAlias = Sequence[Any] | dict[str, Any]

APPLICATION_ID = 0x43485254  # "CHRT"
SCHEMA_VERSION = 3  # the number of migrations in schema/
_LOCK_WAIT_SECONDS = 8
_MINUTE = timedelta(minutes=1)
# EXTRA also syncs the journal's deletion, which is the commit. fullfsync is for macOS's drives.
DURABLE = ("synchronous = EXTRA", "fullfsync = ON")
SIDE_FILES = ("-journal", "-wal", "-shm")  # SQLite writes or deletes these beside a database
_FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)  # the last, from a damaged schema

_ADVICE = "`cheat-ref doctor` checks it, and `cheat-ref restore FILE` brings a backup back."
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

    detail = "it can't be read"


def unusable(path: Path, error: OSError) -> LedgerError:
    """The error for a ledger that the operating system won't let us at."""
    return LedgerError(f"{safe(str(path))} {_unusable(error)} Nothing was changed.")


def _unusable(error: OSError) -> str:
    return f"can't be used: {error.strerror}. Use another with --db FILE."


def stamp(at: datetime) -> tuple[str, int]:
    """A moment as events store it: UTC, and the local offset in minutes."""
    utc = msgspec.json.encode(at.astimezone(UTC)).decode()[1:-1]  # far quicker than `isoformat`
    minutes = (at.utcoffset() or timedelta()) // _MINUTE
    return utc if at.microsecond else f"{utc[:-1]}.000000Z", minutes


def from_stamp(utc: str, offset: int) -> datetime:
    return datetime.fromisoformat(utc).astimezone(timezone(timedelta(minutes=offset)))


class Ledger:
    """One connection to the ledger, for one thread. Any failure is a `LedgerError`."""

    def __init__(self, path: Path) -> None:
        """Connect to the file as it is. `access.open_ledger` also creates or migrates it."""
        self.path = path
        self.has_written = False
        self._connections = 0
        self._file_seen: object = None
        self._connect()

    def _open(self, name: str | Path) -> None:
        with self.guard():
            self.connection = sqlite3.connect(
                name, timeout=_LOCK_WAIT_SECONDS, isolation_level=None
            )
        self._connections += 1

    def _connect(self) -> None:
        self._open(self.path.absolute())
        self._note_file()
        try:
            with self._transaction("BEGIN", "ROLLBACK"):
                self.found_version = self.version()
            for pragma in ("foreign_keys = ON", *DURABLE):
                self.execute(f"PRAGMA {pragma}")
        except BaseException:
            self.close()
            raise

    def _file(self) -> object:
        with self.guard():
            found = self.path.stat()
        return found.st_ino, found.st_mtime_ns, found.st_size

    def note_commit(self) -> None:
        self.has_written = True
        self._note_file()

    def _note_file(self) -> None:
        with suppress(LedgerError):
            self._file_seen = self._file()

    def follow_file(self) -> None:
        """Connect again if another has written the file, since a sync tool may have swapped it."""
        if self.connection.in_transaction or self._file() == self._file_seen:
            return
        was = self.found_version
        self.close()
        try:
            self._connect()
            if self.found_version < was:
                raise self.error("was replaced by an older one. Quit, and resume: cheat-ref play.")
        except LedgerError:
            self._open(":memory:")  # so that the next use tries again
            self.found_version, self._file_seen = was, None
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
            # SQLite takes a one-byte file for an empty one.
            if self.value("SELECT count(*) FROM sqlite_master") or self.path.stat().st_size == 1:
                raise self.error("is not a cheat-ref ledger. Use another with --db FILE.")
            return 0
        applied = self.value(
            "SELECT count(*) FROM _sqlite_migrations WHERE migration_set = 'cheat_ref'"
        )
        version: int = max(applied, self.value("PRAGMA user_version"))
        if version > SCHEMA_VERSION:
            raise self.too_new()
        return version

    def data_version(self) -> tuple[int, int]:
        """Something that changes whenever another connection writes."""
        self.follow_file()
        return self._connections, self.value("PRAGMA data_version")

    def error(self, trouble: str, kind: type[LedgerError] = LedgerError) -> LedgerError:
        outcome = (
            "What was accepted before is saved." if self.has_written else "Nothing was changed."
        )
        return kind(f"{safe(str(self.path))} {trouble} {outcome}")

    def damaged(self, detail: object) -> LedgerError:
        words = safe(str(detail)[:200])
        error = Damaged(str(self.error(f"is damaged ({words}). {_ADVICE}")))
        error.detail = words
        return error

    def too_new(self) -> LedgerError:
        return self.error("was written by a newer version of cheat-ref. Upgrade to open it.")

    def _explain(self, error: Exception) -> LedgerError:
        if isinstance(error, OSError):
            return self.error(_unusable(error))
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in _TROUBLES:
            return self.damaged(error)
        kind = Damaged if code == sqlite3.SQLITE_NOTADB else LedgerError
        return self.error(_TROUBLES[code], kind)

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise self._explain(error) from None

    @contextmanager
    def decoding(self, game: int | None = None) -> Iterator[None]:
        """What is stored and can't be decoded is damage."""
        try:
            yield
        except (*MALFORMED, IndexError) as error:
            raise self.damaged(error if game is None else f"game {game}: {error}") from None

    def execute(self, sql: str, values: _Values = ()) -> int:
        """Run a statement, and give the id of any row that it inserted."""
        try:
            return self.connection.execute(sql, values).lastrowid or 0
        except _FAILURES as error:
            raise self._explain(error) from None

    def execute_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.guard():
            self.connection.executemany(sql, rows)

    def rows(self, sql: str, values: _Values = ()) -> list[Any]:
        """Every row at once, since an open cursor would block another writer's commit."""
        try:
            return self.connection.execute(sql, values).fetchall()
        except _FAILURES as error:
            raise self._explain(error) from None

    @property
    def bulk(self) -> "Database":
        """For reading or writing many rows. Inside `reading`, `writing` or `guard`.

        It takes longer to load than a statement takes to store, so a statement never uses it.
        """
        from sqlite_utils import Database

        return Database(self.connection, execute_plugins=False, recursive_triggers=False)

    def column(self, sql: str, values: _Values = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, values)]

    def value(self, sql: str, values: _Values = ()) -> Any:
        rows = self.rows(sql, values)
        return rows[0][0] if rows else None

    def writing(self) -> AbstractContextManager[None]:
        """Take the write lock first, so that what is read inside still holds at the commit."""
        self.follow_file()
        return self._transaction("BEGIN IMMEDIATE", "COMMIT")

    def reading(self) -> AbstractContextManager[None]:
        self.follow_file()
        return self._transaction("BEGIN", "ROLLBACK")

    def rehearsing(self) -> AbstractContextManager[None]:
        """As `writing`, but nothing is kept."""
        return self._transaction("BEGIN IMMEDIATE", None)

    @contextmanager
    def _transaction(self, begin: str, end: str | None) -> Iterator[None]:
        """All or nothing; with no `end`, nothing. One inside another is a savepoint."""
        undo = ["ROLLBACK"]
        if self.connection.in_transaction:
            begin, end = "SAVEPOINT step", end and "RELEASE step"
            undo = ["ROLLBACK TO step", "RELEASE step"]
        self.execute(begin)
        try:
            yield
            if end:
                self.execute(end)
                undo = []
        except sqlite3.Error as error:  # raised past `execute`, as by a migration
            raise self._explain(error) from None
        finally:
            with suppress(sqlite3.Error):  # a failed write may have ended the transaction already
                for sql in undo:
                    self.connection.execute(sql)
        if end == "COMMIT":
            self.note_commit()

    def take_contents_of(self, other: "Ledger") -> None:
        """Replace the whole file, in one transaction."""

        def give_up_if_locked(status: int, *_: int) -> None:  # or the copy would retry for ever
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise self.error(_LOCKED)

        with self.guard():
            other.connection.backup(self.connection, progress=give_up_if_locked)
        self.has_written = True
        self._file_seen = None  # so that whoever holds this connection sees that it changed

    def setting(self, key: str) -> Any:
        stored = self.value("SELECT value FROM settings WHERE key = ?", [key])
        with self.decoding():
            return stored and json.loads(stored)

    def remember(self, key: str, value: object) -> None:
        self.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, json.dumps(value)])
