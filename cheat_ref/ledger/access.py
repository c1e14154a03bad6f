"""Opening the ledger for use: creating it, or bringing an older one up to date."""

import os
from contextlib import suppress
from pathlib import Path

from cheat_ref.ledger.database import APPLICATION_ID, SCHEMA_VERSION, Ledger, unusable


def open_ledger(path: Path) -> Ledger:
    """The ledger at `path`, in today's format."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise unusable(path, error) from None
    ledger = Ledger(path)
    try:
        if ledger.found_version < SCHEMA_VERSION:
            _migrate(ledger)
    except BaseException:
        ledger.close()
        raise
    return ledger


def _migrate(ledger: Ledger) -> None:
    from cheat_ref.ledger.backups import automatic_backup
    from cheat_ref.ledger.schema import migrate

    if ledger.found_version:
        automatic_backup(ledger, "migration")
    with ledger.writing():
        if ledger.version() < SCHEMA_VERSION:  # another process may have got there first
            migrate(ledger.connection)
            ledger.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            ledger.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    if not ledger.found_version:
        with suppress(OSError):
            ledger.path.chmod(0o600)
