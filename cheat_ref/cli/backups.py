"""`backup`, `restore` and `doctor`."""

import click

from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import (
    check_is_not_emptied,
    check_target,
    chosen_ledger,
    ledger_path,
    user_path,
)
from cheat_ref.cli.output import LEDGER_FAILED, Data, Output, accepted
from cheat_ref.ledger import backups, restoring
from cheat_ref.ledger.listing import list_games
from cheat_ref.rule_files import library
from cheat_ref.support import folders
from cheat_ref.support.text import counted
from cheat_ref.wording.blocks import Notice, Verbatim
from cheat_ref.wording.citation import copy_words


@click.command()
@click.argument("file", required=False, type=click.Path())
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@reports
def backup(file: str | None, force: bool) -> Output:
    """Copy the ledger and your house rules to one file, even while a game is running.

    With no FILE, it goes beside the ledger.
    """
    ledger, target = chosen_ledger(), user_path(file) if file else None
    if target:
        check_target(target, ledger, force)
        if not list_games(ledger):
            check_is_not_emptied(target, "This ledger has no games")
    if faults := backups.integrity_faults(ledger):
        raise ledger.damaged(faults[0])
    made = backups.backup(ledger, target)
    yield accepted({"file": str(made)})
    yield Verbatim(f"Backed up to {made}")


@click.command()
@click.argument("file", type=click.Path())
@reports
def restore(file: str) -> Output:
    """Bring a backup's ledger and house rules back.

    FILE is checked first, and what was there is kept.
    """
    kept, rule_files = restoring.restore(ledger_path(), user_path(file))
    written = [
        {"file": str(each.path), "kept": each.copy and str(each.copy)} for each in rule_files
    ]
    yield accepted({"kept": kept and str(kept), "rule_files": written})
    yield Notice(f"Restored from {file}")
    for each in rule_files:
        if each.path.suffix == ".toml":
            yield Notice(f"The {each.path.stem} rules are back.")
            yield from map(Verbatim, copy_words(each))
        else:
            yield Notice(f"New games will use the {library.default_name()} rules.")
    if kept:
        yield Verbatim(f"What was there before is kept in {kept}")


@click.command()
@reports
def doctor() -> Output:
    """Check the ledger, replay every game, rebuild the summaries, and say where things are."""
    from cheat_ref.ledger.doctor import check_up
    from cheat_ref.rule_files import editing
    from cheat_ref.terminal.reports import progress_bar

    places = {
        "ledger": ledger_path().absolute(),
        "backups": backups.backup_folder(ledger_path().absolute()),
        "house_rules": folders.personal_rules(),
        "presets": folders.presets(),
    }
    for name, path in places.items():
        yield Verbatim(f"{name.replace('_', ' ').capitalize() + ':':<13}{path}")
    with progress_bar("Checking") as progress:
        found = check_up(chosen_ledger(), progress)
    rule_faults = [str(p) for file in library.personal_files() for p in editing.problems_in(file)]
    paths = {name: str(path) for name, path in places.items()}
    yield Data({"ok": not found.damage, **paths, **found._asdict(), "rule_problems": rule_faults})
    if found.damage:
        faults = (f"  {each}" for each in found.damage[:20])
        advice = "No game was changed. `cheat-ref restore FILE` brings a backup back."
        yield Notice("The ledger is damaged:", *faults, advice, tone="bad", aside=True)
        raise click.exceptions.Exit(LEDGER_FAILED)
    replayed = counted(found.games, "game")
    yield Notice(f"✓ The ledger is sound: {replayed} replayed, summaries rebuilt.", tone="good")
    if found.disagreements:
        advice = "Their stored results stand. `amend` changes one."
        yield Notice(*found.disagreements, advice, tone="warning")
    yield Notice(*rule_faults, tone="warning")
