"""Opening the ledger for use: creating it, or bringing an older one up to date."""

import os
from contextlib import suppress
from pathlib import Path

from cheat_ref.ledger.database import APPLICATION_ID, SCHEMA_VERSION, SIDE_FILES, Ledger, unusable
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import safe


def open_ledger(path: Path) -> Ledger:
    """The ledger at `path`, in today's format."""
    try:
        if not path.exists():
            check_is_no_side_file(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise unusable(path, error) from None
    ledger = Ledger(path)
    try:
        if not ledger.found_version:
            migrate_ledger(ledger)
            with suppress(OSError):
                path.chmod(0o600)
        elif ledger.found_version < SCHEMA_VERSION:
            from cheat_ref.ledger.backups import backed_up

            with backed_up(ledger, "migration"):
                migrate_ledger(ledger)
    except BaseException:
        ledger.close()
        raise
    return ledger


def check_is_no_side_file(path: Path) -> None:
    """Refuse a name that SQLite would take for another file's journal, and delete."""
    real = Path(os.path.realpath(path))
    for ending in SIDE_FILES:
        if real.name.lower().endswith(ending) and os.path.lexists(str(real)[: -len(ending)]):
            message = f"{safe(str(path))} is the name of a working file of the one beside it."
            raise BadInput(f"{message} It would be deleted.", "Name another file.")


def migrate_ledger(ledger: Ledger) -> None:
    from cheat_ref.ledger.older_data import bring_up_to_date
    from cheat_ref.ledger.schema import migrate

    writing = ledger.writing()
    ledger.execute("PRAGMA foreign_keys = OFF")  # since tables are made anew
    with writing:
        if ledger.version() < SCHEMA_VERSION:  # another process may have got there first
            with ledger.decoding():
                migrate(ledger.connection)
                bring_up_to_date(ledger)
            ledger.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            ledger.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    ledger.execute("PRAGMA foreign_keys = ON")
    ledger.found_version, ledger.has_written = SCHEMA_VERSION, False
