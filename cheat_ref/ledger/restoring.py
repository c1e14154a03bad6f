"""Bringing a backup back."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cheat_ref.ledger import backups, deeds, log
from cheat_ref.ledger.access import migrate_ledger, open_ledger
from cheat_ref.ledger.amendments import Looked
from cheat_ref.ledger.backups import backed_up, backup_folder, dated_name, integrity_faults
from cheat_ref.ledger.database import Damaged, Ledger
from cheat_ref.ledger.deeds import Deed, SwapLedger, unwriting
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import list_games
from cheat_ref.ledger.records import showings
from cheat_ref.ledger.staging import Copy
from cheat_ref.rule_files import library, storing
from cheat_ref.rule_files.storing import RuleTexts, Written
from cheat_ref.support.errors import BadInput, LedgerError
from cheat_ref.support.text import safe


class Restored(NamedTuple):
    kept: Path | None  # the file that keeps the ledger that was there
    rule_files: list[Written]


def restore(path: Path, source_path: Path) -> Restored:
    """Replace the ledger with a sound backup, and bring its house rules back."""
    if not source_path.is_file():
        advice = f"Automatic backups are in {safe(str(backup_folder(path)))}."
        raise BadInput(f"There is no file {safe(str(source_path))}.", advice)
    if path.exists() and path.samefile(source_path):
        raise BadInput("That is the ledger itself.", "Name a backup of it.")
    with _checked_copy(source_path) as copy:
        texts = _rule_files_to_write(backups.take_out_rule_files(copy))
        had_ledger = path.exists()
        damaged = _moved_if_damaged(path) if had_ledger else None
        with open_ledger(path) as ledger:
            kept = _replace(ledger, copy, source_path)
            with ledger.writing():
                written = [storing.write(each, text) for each, text in texts.items()]
                _detach_leagues_from_lost_files(ledger)
                remedies = list(map(unwriting, written))
                words = f"the restoring of {safe(source_path.name)}"
                deeds.note(ledger, Deed(words, [SwapLedger(kept.name), *remedies]))
    return Restored(damaged or (kept if had_ledger else None), written)


def swap(ledger: Ledger, backup: Path) -> Path:
    """Put an automatic backup in the ledger's place. Gives the one that keeps what was there."""
    with _checked_copy(backup) as copy:
        backups.take_out_rule_files(copy)
        return _replace(ledger, copy, backup)


@contextmanager
def _checked_copy(path: Path) -> Iterator[Ledger]:
    with Ledger(path) as source:
        if not source.version():
            raise source.error("is empty, and not a cheat-ref ledger.")
        if faults := integrity_faults(source):
            raise source.error(f"is damaged ({faults[0]}). Try another backup.")
        with Copy(source) as copy:
            migrate_ledger(copy)
            for number in copy.column("SELECT number FROM game_records"):
                log.load(copy, number)
            yield copy


def _replace(ledger: Ledger, copy: Ledger, source_path: Path) -> Path:
    with ledger.rehearsing(), copy.writing():  # which refuses a ledger that can't be written
        deeds.carry_over(ledger, copy)
        copy.execute("DELETE FROM phones")  # or keys that were withdrawn would work again
        _mark_games_seen_since(ledger, copy)
        newest = max(_last_number(ledger), _last_number(copy))  # no number is ever used twice
        copy.execute("DELETE FROM sqlite_sequence WHERE name = 'game_records'")
        copy.execute("INSERT INTO sqlite_sequence VALUES ('game_records', ?)", [newest])
    with backed_up(ledger, "restore", source_path) as kept:
        ledger.take_contents_of(copy)
    return kept


def _mark_games_seen_since(ledger: Ledger, copy: Ledger) -> None:
    """A virtual game that goes back to before cards were shown is marked, as by `undo`."""
    for game in list_games(copy):
        if game.concealed and (number := log.number_of(ledger, game.uuid)):
            then = log.load(copy, game.number)
            with suppress(Damaged):
                since = log.load(ledger, number)
                was_shown = showings(since.moves) - showings(then.moves) or not since.concealed
                if was_shown or len(since.sightings) > len(then.sightings):
                    log.append(copy, then, [then.next_event(Looked())])


def _rule_files_to_write(texts: RuleTexts | None) -> dict[Path, str | None]:
    """Those that differ from this laptop's. Its other files stay."""
    if texts is None:
        return {}
    here, wanted = storing.packed_with_default(), {library.DEFAULT_MARKER: None, **texts}
    return {
        storing.personal_path(name): text for name, text in wanted.items() if here.get(name) != text
    }


def _detach_leagues_from_lost_files(ledger: Ledger) -> None:
    leagues, names = Leagues(ledger), {file.name for file in library.catalogue()}
    leagues.keep_own_rules(
        each for each in leagues.all() if each.terms.rules and each.terms.rules.name not in names
    )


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
