"""Consistent copies of the ledger."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import connect

from sqlite_utils import Database

from cheat_ref.ledger.database import Ledger
from cheat_ref.rule_files import storing
from cheat_ref.rule_files.storing import RuleTexts
from cheat_ref.support.errors import BadInput, LedgerError
from cheat_ref.support.files import replacing
from cheat_ref.support.text import safe

# Each kind is pruned by itself.
KEPT_AUTOMATIC = {"import": 5, "restore": 20, "migration": 20}
_RULE_FILES = "rule_files"  # a table that only a backup has


def backup_folder(ledger_path: Path) -> Path:
    return ledger_path.with_name(f"{ledger_path.name}.backups")


def backup(ledger: Ledger, target: Path | None = None, label: str = "backup") -> Path:
    """Copy the ledger as it stands between two writes, with the house rules inside the copy."""
    try:
        rule_files = storing.packed_with_default()
        target = target or dated_name(ledger.path, label)
        with replacing(target) as scratch:
            os.close(os.open(scratch, os.O_CREAT | os.O_WRONLY, 0o600))
            with ledger.reading(), closing(connect(scratch.absolute())) as copy:
                ledger.version()  # waits for the lock as long as any read, where a copy would spin
                ledger.connection.backup(copy)
                table = Database(copy, execute_plugins=False).table(_RULE_FILES)
                table.create({"name": str, "text": str}, pk="name", replace=True)
                table.insert_all({"name": name, "text": text} for name, text in rule_files.items())
        target.chmod(0o600)
    except (BadInput, LedgerError, OSError) as error:
        raise LedgerError(f"The backup was not made. {error}") from None
    return target


def take_out_rule_files(copy: Ledger) -> RuleTexts | None:
    """From a copy of a backup. None if it is from before they were kept."""
    with copy.writing():
        table = copy.bulk.table(_RULE_FILES)
        if not table.exists():
            return None
        texts = {str(row["name"]): str(row["text"]) for row in table.rows}
        table.drop()
    return texts


@contextmanager
def backed_up(ledger: Ledger, before: str, keep: Path | None = None) -> Iterator[Path]:
    """Back up before risky work. If that is refused the copy goes, and if not older ones may."""
    made = backup(ledger, label=f"auto-{before}")
    try:
        yield made
    except Exception:
        made.unlink(missing_ok=True)
        raise
    kind = before.partition("-")[0]
    for old in sorted(made.parent.glob(f"*-auto-{kind}*.db"))[: -KEPT_AUTOMATIC[kind]]:
        with suppress(OSError):
            if not (keep and old.samefile(keep)):
                old.unlink()


def dated_name(ledger_path: Path, label: str) -> Path:
    """A new file's path in the backup folder, which this makes."""
    folder = backup_folder(ledger_path)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{label}.db"


def integrity_faults(ledger: Ledger) -> list[str]:
    """What SQLite itself finds wrong with the file."""
    faults = [safe(each) for each in ledger.column("PRAGMA integrity_check(5)") if each != "ok"]
    orphans = set(ledger.column("PRAGMA foreign_key_check"))
    return faults + [f"rows of {table} refer to rows that are missing" for table in orphans]
