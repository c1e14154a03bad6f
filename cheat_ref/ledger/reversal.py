"""Making a remedy, which gives the remedies that would reverse it in turn.

Most add an event that cancels an earlier one, so that other laptops hear of an undo too.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from cheat_ref.ledger import deeds, imports, log, renaming, restoring
from cheat_ref.ledger import league_events as leagues
from cheat_ref.ledger.amendments import Amend, Amendment, Fined, Paid, Unamend, Unvoid, Void
from cheat_ref.ledger.backups import backed_up, backup_folder
from cheat_ref.ledger.codec import dump_game, parse_game
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import Deed, Done, Remedy
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.recasting import overruling
from cheat_ref.ledger.records import Record
from cheat_ref.rule_files import storing
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import safe


def do(ledger: Ledger, words: str, *changes: Remedy, at_table: int | None = None) -> None:
    """Make these changes as one deed, which `undo` can take back."""
    with ledger.writing():
        deeds.note(ledger, Deed(words, _make_all(ledger, changes)), at_table)


def take_import_back(ledger: Ledger) -> imports.UndoneImport:
    """The last import, whatever has been done since. That is a deed itself."""
    imports.last_import(ledger)  # refuses if there is none, before a backup is made for nothing
    with backed_up(ledger, "import-undo") as kept, ledger.writing():
        taken = imports.take_back(ledger)
        files = _make_all(ledger, (deeds.WriteRuleFile(name, None) for name in taken.rule_files))
        words = f"the removal of the import of {imports.file_words(taken.files)}"
        deeds.note(ledger, Deed(words, [deeds.SwapLedger(kept.name), *files]))
    return taken


def turn_over(ledger: Ledger, done: Done, is_undone: bool, at_table: int | None) -> None:
    """Take a deed back or, if it `is_undone`, restore it."""
    assert done.deed is not None
    remedies, swap_back = list(done.deed.remedies), []
    for remedy in remedies:
        if isinstance(remedy, deeds.WriteRuleFile):
            _check_not_edited(remedy)
    with ExitStack() as stack:
        match remedies[:1]:  # these two are reversed by going back to a copy
            case [deeds.SwapLedger(backup)]:
                kept = restoring.swap(ledger, _backup_named(ledger, backup, done.deed))
                remedies, swap_back = remedies[1:], [deeds.SwapLedger(kept.name)]
            case [deeds.TakeImportBack()]:
                kept = stack.enter_context(backed_up(ledger, "import-undo"))
                swap_back = [deeds.SwapLedger(kept.name)]
        with ledger.writing():
            if deeds.latest(ledger, is_undone, at_table) != done:
                raise Refusal("undo", "Something else was done just then.", "Look, and try again.")
            opposite = [*swap_back, *_make_all(ledger, remedies)]
            deeds.turn_over(ledger, done.id, replace(done.deed, remedies=opposite))


def _check_not_edited(remedy: deeds.WriteRuleFile) -> None:
    if storing.text_of(storing.personal_path(remedy.name)) not in (remedy.over, remedy.text):
        message = f"{safe(remedy.name)} has been edited since, and that would be lost."
        raise Refusal("undo", message, "Change it by hand, or with `cheat-ref rules set`.")


def _backup_named(ledger: Ledger, name: str, deed: Deed) -> Path:
    path = backup_folder(ledger.path) / Path(name).name
    if not path.is_file():
        message = f"The copy of the ledger that would reverse {deed.words} has gone."
        raise Refusal("undo", message, "Use `cheat-ref import FILE` or `cheat-ref restore FILE`.")
    return path


def _make_all(ledger: Ledger, remedies: Iterable[Remedy]) -> list[Remedy]:
    opposites = [_make(ledger, remedy) for remedy in remedies]
    return [remedy for each in reversed(opposites) for remedy in each]


def _make(ledger: Ledger, remedy: Remedy) -> Sequence[Remedy]:
    match remedy:
        case deeds.AddAmendment(game, amendment):
            return _amend(ledger, log.load(ledger, game), amendment)
        case deeds.DropAmendment(game, amendment):
            record = log.load(ledger, game)
            standing = {at for times in record.amended_at for at in times}
            made = [at for at, said in record.corrections if said == amendment and at in standing]
            if made:
                log.append(ledger, record, [record.next_event(Unamend(of=made[-1].isoformat()))])
            return [deeds.AddAmendment(game, amendment)]
        case deeds.RemoveGame(game):
            whole = dump_game(log.load(ledger, game))
            log.remove_game(ledger, game)
            Players(ledger).clear_away()
            return [deeds.PutGameBack(game, whole)]
        case deeds.PutGameBack(game, whole):
            log.add_game(ledger, parse_game(whole, game))
            return [deeds.RemoveGame(game)]
        case deeds.ReplaceGame(game, whole):
            old = log.load(ledger, game)
            was = dump_game(old)
            log.replace_game(ledger, old, overruling(Players(ledger), old, parse_game(whole)))
            Players(ledger).forget_unused()
            return [deeds.ReplaceGame(game, was)]
        case deeds.ChangePlayer(change, player, other):
            return [renaming.reverse_of(renaming.make(Players(ledger), change, player, other))]
        case deeds.ChangeLeague(league, change):
            return _change_league(Leagues(ledger), league, change)
        case deeds.ReopenSeason(league, ends):
            found = Leagues(ledger).by_id(league)
            closings = found.closings if found else {}
            keys = tuple(key for key, closing in closings.items() if closing.ends == ends)
            return _change_league(Leagues(ledger), league, leagues.Reopened(keys))
        case deeds.ChangeSetting(key, value):
            was = ledger.setting(key)
            ledger.remember(key, value)
            return [deeds.ChangeSetting(key, was)]
        case deeds.WriteRuleFile(name, text):
            return [deeds.unwriting(storing.write(storing.personal_path(name), text))]
        case deeds.TakeImportBack():
            unwanted = imports.take_back(ledger).rule_files
            return _make_all(ledger, (deeds.WriteRuleFile(name, None) for name in unwanted))
        case deeds.SwapLedger():
            raise ledger.damaged("a deed swaps the ledger half way through")


def _amend(ledger: Ledger, record: Record, amendment: Amendment) -> list[Remedy]:
    game, standing, void = record.number, record.amendments, record.void
    tallies = {kind: record.tally(kind) for kind in (Paid, Fined)}
    log.append(ledger, record, [record.next_event(amendment)])
    match amendment:
        case Amend() if len(record.amendments) > len(standing):  # not the last one over again
            return [deeds.DropAmendment(game, amendment)]
        case Unamend():
            return [deeds.AddAmendment(game, standing[-1])]
        case Void() | Unvoid():
            return [deeds.AddAmendment(game, void or Unvoid())]
        case Paid(seat, forfeit) | Fined(seat, forfeit):
            times = tallies[type(amendment)].get((seat, forfeit), 0)
            return [deeds.AddAmendment(game, replace(amendment, times=times))]
    return []


def _change_league(store: Leagues, uuid: str, change: leagues.LeagueChange) -> list[Remedy]:
    before = store.by_id(uuid)
    event = store.change(uuid, change)
    if before is None:
        return [deeds.ChangeLeague(uuid, leagues.Removed())]
    match change:
        case leagues.Renamed():
            return [deeds.ChangeLeague(uuid, leagues.Renamed(before.name))]
        case leagues.Closed(ends) if ends:
            return [deeds.ReopenSeason(uuid, ends)]
        case leagues.Reopened(of):
            entries: dict[str, leagues.LeagueChange] = {**before.changes, **before.bonuses}
            entries |= {key: leagues.Closed(*each) for key, each in before.closings.items()}
            return [deeds.ChangeLeague(uuid, entries[key]) for key in of if key in entries]
        case leagues.Changed() | leagues.Bonus():
            return [deeds.ChangeLeague(uuid, leagues.Reopened((event,)))]
    return [deeds.ChangeLeague(uuid, leagues.Settled(before.name, before.first_terms))]
