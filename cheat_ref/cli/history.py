"""`export` and `import`."""

import sys
from pathlib import Path
from typing import Any

import click

from cheat_ref.cli.filters import Filters, filter_options, scoring_of, standing_options
from cheat_ref.cli.output import REFUSED, print_json, refusal_json, wants_json
from cheat_ref.cli.shared import open_ledger, reports, rules_option, set_option, user_path
from cheat_ref.errors import BadInput, Problems
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import list_games
from cheat_ref.terminal.screen import is_terminal, show
from cheat_ref.text import counted, joined, truthy

FORMATS = ("json", "transcript", "csv", "xlsx", "html", "markdown", "bgstats")
_BY_EXTENSION = {f".{form}": form for form in FORMATS} | {
    ".cheat": "transcript",
    ".txt": "transcript",
    ".md": "markdown",
    ".htm": "html",
}


def check_target(path: Path, ledger: Ledger, force: bool) -> None:
    """Refuse to write over anything by accident, and over the ledger at all."""
    if path.is_dir():
        raise BadInput(f"{path} is a folder.", "Name a file.")
    if path.exists() and path.samefile(ledger.path):
        raise BadInput(f"{path} is the ledger itself.", "Name another file.")
    if path.exists() and not force:
        raise BadInput(f"{path} already exists.", "Add --force to replace it.")
    if not path.parent.is_dir():
        raise BadInput(f"There is no folder {path.parent}.", "Make it first, or name another.")


@click.command()
@click.argument("named", nargs=-1, metavar="[GAME]...")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default, from the file's extension; or json.",
)
@click.option("--output", "-o", type=click.Path(), metavar="FILE", help="Not standard output.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@click.option(
    "--table",
    type=click.Choice(["results", "moves", "games", "standings"]),
    help="For csv (results) or xlsx (all).",
)
@filter_options
@standing_options
@reports
def export(
    named: tuple[str, ...],
    form: str | None,
    output: str | None,
    force: bool,
    table: str | None,
    scoring: str | None,
    min_games: int,
    sort: str,
    **chosen: Any,
) -> None:
    """Write out all games, the named ones, or those that the filters choose.

    json and transcript lose nothing, and `import` reads them back.
    """
    from cheat_ref.exchange import exporter
    from cheat_ref.exchange.archive import Archive
    from cheat_ref.files import replacing
    from cheat_ref.terminal.tables import progress_bar

    path = None if output in (None, "-") else user_path(output or "")
    form = _format_of(form, path, table)
    ledger = open_ledger()
    if path:
        check_target(path, ledger, force)
    numbers = tuple(
        log.load(ledger, log.game_number(ledger, n), with_events=False).number for n in named
    )
    games = list_games(ledger, Filters(**chosen).selection(ledger)._replace(numbers=numbers))
    if secret := [str(game.number) for game in games if game.concealed]:
        left_out = f"{counted(len(secret), 'unfinished virtual game')} ({joined(secret[-6:])})"
        show(f"Left out {left_out}: the cards are still secret.", tone="warning", error=True)
    shown = [game for game in games if not game.concealed]
    if not shown:
        show("There are no games to export.", tone="warning", error=True)
    archive = Archive(ledger, shown, scoring_of(scoring), sort, min_games)
    if path is None:
        exporter.export(archive, form, table, sys.stdout.buffer)
        sys.stdout.flush()
        return
    with progress_bar("Exporting") as archive.progress:
        if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
            with path.open("wb") as out:
                exporter.export(archive, form, table, out)
        else:
            with replacing(path) as scratch, scratch.open("wb") as out:
                exporter.export(archive, form, table, out)
    if wants_json():
        print_json({**refusal_json(None), "file": str(path), "format": form, "games": len(shown)})
    else:
        show(f"Wrote {counted(len(shown), 'game')} to {path}")


def _format_of(form: str | None, path: Path | None, table: str | None) -> str:
    if form is None and path and path.suffix.lower() not in _BY_EXTENSION:
        raise click.UsageError(
            f"Can't tell the format from that name. Add --format {'|'.join(FORMATS)}"
        )
    form = form or (_BY_EXTENSION[path.suffix.lower()] if path else "csv" if table else "json")
    if table and form not in ("csv", "xlsx"):
        raise click.UsageError("--table goes with csv or xlsx.")
    if path is None and (
        (wants_json() and form != "json") or (form == "xlsx" and is_terminal(sys.stdout))
    ):
        raise click.UsageError(f"Add --output FILE for {form}.")
    return form


@click.command("import")
@click.argument("files", nargs=-1, type=click.Path(), metavar="FILE...")
@click.option("--day-first", is_flag=True, help="01/02/2026 is 1 February.")
@click.option("--month-first", is_flag=True, help="01/02/2026 is 2 January.")
@click.option(
    "--values",
    type=click.Choice(["places", "wins", "points", "cards-left"]),
    help="What a sheet's numbers mean.",
)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option("--skip-bad", is_flag=True, help="Take the rest of a file that has errors.")
@click.option("--undo", is_flag=True, help="Take the last import back.")
@rules_option
@set_option
@reports
def import_history(
    files: tuple[str, ...],
    day_first: bool,
    month_first: bool,
    values: str | None,
    dry_run: bool,
    skip_bad: bool,
    undo: bool,
    rules: str | None,
    settings: tuple[str, ...],
) -> None:
    """Bring in exports, transcripts, or a group's own sheet (CSV, TSV or xlsx).

    Games that are already here are skipped. --rules says how a sheet's games are scored.
    """
    from cheat_ref.exchange.importer import import_files
    from cheat_ref.exchange.incoming import Choices
    from cheat_ref.rules import library
    from cheat_ref.terminal.import_views import show_report
    from cheat_ref.terminal.tables import progress_bar

    if undo == bool(files):
        raise click.UsageError("Give the files to import, or --undo alone.")
    if day_first and month_first:
        raise click.UsageError("Give only one of --day-first and --month-first.")
    ledger = open_ledger()
    if undo:
        _undo_import(ledger, dry_run)
        return
    choices = Choices(
        library.load(rules, settings),
        "day-first" if day_first else "month-first" if month_first else None,
        values,
    )
    with progress_bar("Importing") as progress:
        paths = [user_path(name) for name in files]
        report = import_files(
            ledger, paths, choices, dry_run=dry_run, skip_bad=skip_bad, progress=progress
        )
    if wants_json():
        print_json(
            {
                **refusal_json(Problems(report.problems) if report.refused else None),
                **report.as_json(),
                "dry_run": dry_run,
            }
        )
    else:
        show_report(report, dry_run)
    if report.refused:
        raise click.exceptions.Exit(REFUSED)


def _undo_import(ledger: Ledger, dry_run: bool) -> None:
    from cheat_ref.ledger import imports
    from cheat_ref.ledger.backups import automatic_backup

    imports.last_import(ledger)  # refuses if there is none, before a backup is made for nothing
    if not dry_run:
        automatic_backup(ledger, "import-undo")
    with ledger.rehearsing() if dry_run else ledger.writing():
        taken = imports.take_back(ledger)
    if wants_json():
        print_json({**refusal_json(None), **taken._asdict(), "dry_run": dry_run})
        return
    changes = (
        f"{counted(taken.removed, 'game')} removed",
        taken.shortened and f"{taken.shortened} cut back",
    )
    verb = "Would take" if dry_run else "Took"
    show(f"{verb} back the import of {joined(taken.files)}: {joined(truthy(changes))}.")
    show(*taken.kept, tone="warning")
