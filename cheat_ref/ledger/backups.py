"""Consistent copies of the ledger, and bringing one back."""

import os
import shutil
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import connect

from cheat_ref.errors import BadInput, LedgerError
from cheat_ref.files import replacing
from cheat_ref.ledger.database import SCHEMA_VERSION, Damaged, Ledger
from cheat_ref.ledger.log import load
from cheat_ref.text import safe

KEPT_AUTOMATIC = 5


def backup_folder(ledger_path: Path) -> Path:
    return ledger_path.with_name(f"{ledger_path.name}.backups")


def backup(ledger: Ledger, target: Path | None = None, label: str = "backup") -> Path:
    """Copy the ledger as it stands between two writes."""
    try:
        target = target or _dated(ledger.path, label)
        with replacing(target) as scratch:
            os.close(os.open(scratch, os.O_CREAT | os.O_WRONLY, 0o600))
            with ledger.reading(), closing(connect(scratch.absolute())) as copy:
                ledger.version()  # waits for the lock as long as any read, where a copy would spin
                ledger.connection.backup(copy)
        target.chmod(0o600)
    except (BadInput, LedgerError, OSError) as error:
        raise LedgerError(f"The backup was not made. {error}") from None
    return target


def automatic_backup(ledger: Ledger, before: str, keep: Path | None = None) -> Path:
    made = backup(ledger, label=f"auto-{before}")
    for old in sorted(made.parent.glob("*-auto-*.db"))[:-KEPT_AUTOMATIC]:
        with suppress(OSError):
            if not (keep and old.samefile(keep)):
                old.unlink()
    return made


def _dated(ledger_path: Path, label: str) -> Path:
    folder = backup_folder(ledger_path)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{label}.db"


def integrity_faults(ledger: Ledger) -> list[str]:
    faults = [safe(row[0]) for row in ledger.rows("PRAGMA integrity_check(5)") if row[0] != "ok"]
    orphans = {row[0] for row in ledger.rows("PRAGMA foreign_key_check")}
    return faults + [f"rows of {table} refer to rows that are missing" for table in orphans]


def restore(path: Path, source_path: Path) -> Path | None:
    """Replace the ledger with a sound backup. Gives the file that keeps what was there."""
    if not source_path.is_file():
        advice = f"Automatic backups are in {safe(str(backup_folder(path)))}."
        raise BadInput(f"There is no file {safe(str(source_path))}.", advice)
    if path.exists() and path.samefile(source_path):
        raise BadInput("That is the ledger itself.", "Name a backup of it.")
    with Ledger(source_path, upgrade=False) as source:
        _check_backup(source)
        kept, last_number = _keep_aside(path, source_path) if path.exists() else (None, 0)
        with Ledger(path) as ledger:
            with ledger.writing():
                pass  # a locked ledger is refused here, where the copy would wait for ever
            with ledger.guard():
                source.connection.backup(ledger.connection)
    with Ledger(path) as ledger, ledger.writing():  # game numbers are never used twice
        newest = max(last_number, _last_number(ledger))
        ledger.execute("DELETE FROM sqlite_sequence WHERE name = 'game_records'")
        ledger.execute("INSERT INTO sqlite_sequence VALUES ('game_records', ?)", [newest])
    return kept


def _check_backup(source: Ledger) -> None:
    version = source.version()
    if not version:
        raise source.error("is empty, and not a cheat-ref ledger.")
    if faults := integrity_faults(source):
        raise source.error(f"is damaged ({faults[0]}). Try another backup.")
    if version == SCHEMA_VERSION:
        for (number,) in source.rows("SELECT number FROM game_records"):
            load(source, number)


def _last_number(ledger: Ledger) -> int:
    return ledger.value("SELECT seq FROM sqlite_sequence WHERE name = 'game_records'") or 0


def _keep_aside(path: Path, source_path: Path) -> tuple[Path, int]:
    try:
        with Ledger(path) as ledger:
            if faults := integrity_faults(ledger):
                raise ledger.damaged(faults[0])
            return automatic_backup(ledger, "restore", keep=source_path), _last_number(ledger)
    except Damaged:
        try:  # SQLite can neither copy it nor write over it, so the file itself is moved
            return Path(shutil.move(path, _dated(path, "damaged"))), 0
        except OSError as error:
            message = f"The damaged ledger can't be moved aside: {error.strerror}."
            raise LedgerError(f"{message} Nothing was changed.") from None
