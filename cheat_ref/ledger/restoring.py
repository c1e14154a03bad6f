"""Bringing a backup back."""

import shutil
from contextlib import nullcontext
from pathlib import Path

from cheat_ref.ledger.access import migrate_ledger, open_ledger
from cheat_ref.ledger.backups import backed_up, backup_folder, dated_name, integrity_faults
from cheat_ref.ledger.database import Damaged, Ledger
from cheat_ref.ledger.log import load
from cheat_ref.ledger.staging import Copy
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
        kept = _moved_if_damaged(path) if path.exists() else None
        is_worth_keeping = path.exists()
        with open_ledger(path) as ledger:
            with (
                ledger.rehearsing()
            ):  # refuses a locked ledger, for which the copy would wait for ever
                last_number = _last_number(ledger)
            keeping = (
                backed_up(ledger, "restore", source_path) if is_worth_keeping else nullcontext(kept)
            )
            with keeping as kept, ledger.guard():
                source.connection.backup(ledger.connection)
    with open_ledger(path) as ledger:
        ledger.has_written = True
        with ledger.writing():  # game numbers are never used twice
            newest = max(last_number, _last_number(ledger))
            ledger.execute("DELETE FROM sqlite_sequence WHERE name = 'game_records'")
            ledger.execute("INSERT INTO sqlite_sequence VALUES ('game_records', ?)", [newest])
    return kept


def _check_backup(source: Ledger) -> None:
    if not source.version():
        raise source.error("is empty, and not a cheat-ref ledger.")
    if faults := integrity_faults(source):
        raise source.error(f"is damaged ({faults[0]}). Try another backup.")
    with Copy(source) as copy:  # an older backup is read as it will be once it is migrated
        migrate_ledger(copy)
        for (number,) in copy.rows("SELECT number FROM game_records"):
            load(copy, number)


def _last_number(ledger: Ledger) -> int:
    return ledger.value("SELECT seq FROM sqlite_sequence WHERE name = 'game_records'") or 0


def _moved_if_damaged(path: Path) -> Path | None:
    """SQLite can neither copy a damaged file nor write over it."""
    try:
        with open_ledger(path) as ledger:
            if faults := integrity_faults(ledger):
                raise ledger.damaged(faults[0])
    except Damaged:
        try:
            return Path(shutil.move(path, dated_name(path, "damaged")))
        except OSError as error:
            message = f"The damaged ledger can't be moved aside: {error.strerror}."
            raise LedgerError(f"{message} Nothing was changed.") from None
    return None
