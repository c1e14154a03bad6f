"""Bringing a backup back."""

import shutil
from pathlib import Path

from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.backups import automatic_backup, backup_folder, dated_name, integrity_faults
from cheat_ref.ledger.database import Damaged, Ledger
from cheat_ref.ledger.log import load
from cheat_ref.support.errors import BadInput, LedgerError
from cheat_ref.support.text import safe


def restore(path: Path, source_path: Path) -> Path | None:
    """Replace the ledger with a sound backup. Gives the file that keeps what was there."""
    if not source_path.is_file():
        advice = f"Automatic backups are in {safe(str(backup_folder(path)))}."
        raise BadInput(f"There is no file {safe(str(source_path))}.", advice)
    if path.exists() and path.samefile(source_path):
        raise BadInput("That is the ledger itself.", "Name a backup of it.")
    with Ledger(source_path) as source:
        _check_backup(source)
        kept, last_number = _keep_aside(path, source_path) if path.exists() else (None, 0)
        with open_ledger(path) as ledger:
            with ledger.writing():
                pass  # a locked ledger is refused here, where the copy would wait for ever
            with ledger.guard():
                source.connection.backup(ledger.connection)
    with open_ledger(path) as ledger, ledger.writing():  # game numbers are never used twice
        newest = max(last_number, _last_number(ledger))
        ledger.execute("DELETE FROM sqlite_sequence WHERE name = 'game_records'")
        ledger.execute("INSERT INTO sqlite_sequence VALUES ('game_records', ?)", [newest])
    return kept


def _check_backup(source: Ledger) -> None:
    if not source.version():
        raise source.error("is empty, and not a cheat-ref ledger.")
    if faults := integrity_faults(source):
        raise source.error(f"is damaged ({faults[0]}). Try another backup.")
    for (number,) in source.rows("SELECT number FROM game_records"):
        load(source, number)


def _last_number(ledger: Ledger) -> int:
    return ledger.value("SELECT seq FROM sqlite_sequence WHERE name = 'game_records'") or 0


def _keep_aside(path: Path, source_path: Path) -> tuple[Path, int]:
    try:
        with open_ledger(path) as ledger:
            if faults := integrity_faults(ledger):
                raise ledger.damaged(faults[0])
            return automatic_backup(ledger, "restore", keep=source_path), _last_number(ledger)
    except Damaged:
        try:  # SQLite can neither copy it nor write over it, so the file itself is moved
            return Path(shutil.move(path, dated_name(path, "damaged"))), 0
        except OSError as error:
            message = f"The damaged ledger can't be moved aside: {error.strerror}."
            raise LedgerError(f"{message} Nothing was changed.") from None
