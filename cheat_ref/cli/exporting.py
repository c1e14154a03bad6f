"""`export`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from cheat_ref.cli.common_options import filter_options, reports, standing_options
from cheat_ref.cli.context import check_is_not_emptied, check_target, chosen_ledger, user_path
from cheat_ref.cli.output import Output, accepted, wants_json
from cheat_ref.league.filters import Filters, scoring_of
from cheat_ref.ledger import log
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.support.files import LARGEST_FILE, replacing
from cheat_ref.support.text import counted, joined
from cheat_ref.terminal.screen import is_terminal
from cheat_ref.wording.blocks import Notice

FORMATS = ("json", "transcript", "csv", "xlsx", "html", "markdown", "bgstats")
_BY_EXTENSION = {f".{form}": form for form in FORMATS} | {
    ".cheat": "transcript",
    ".txt": "transcript",
    ".md": "markdown",
    ".htm": "html",
}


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
    sort: str | None,
    **chosen: Any,
) -> Output:
    """Write out all games, the named ones, or those that the filters choose.

    json and transcript lose nothing, and `import` reads them back.
    """
    from cheat_ref.exchange import exporter
    from cheat_ref.exchange.archive import Archive
    from cheat_ref.league.standings import PLAIN
    from cheat_ref.terminal.reports import progress_bar

    path = None if output in (None, "-") else user_path(output or "")
    form = _format_of(form, path, table)
    ledger = chosen_ledger()
    if path:
        check_target(path, ledger, force)
    found = (log.load(ledger, log.game_number(ledger, each), with_events=False) for each in named)
    numbers = tuple(game.number for game in found)
    filters = Filters(**chosen)
    games, _, season, method = filters.find(ledger, numbers=numbers)
    if secret := [str(game.number) for game in games if game.concealed]:
        left_out = f"{counted(len(secret), 'unfinished virtual game')} ({joined(secret[-6:])})"
        yield _warning(f"Left out {left_out}: the cards are still secret.")
    shown = [game for game in games if not game.concealed]
    is_everything = not (numbers or str(filters))
    if not shown:
        if path and not (is_everything and Leagues(ledger).changes.all()):
            check_is_not_emptied(path, "There are no games to export")
        yield _warning("There are no games to export.")
    league = season.league if season else Leagues(ledger).chosen(chosen["league"])
    scale, method = scoring_of(scoring), PLAIN if scoring else method
    archive = Archive(ledger, shown, scale, method, sort, min_games, is_everything, league)
    archive.year = None if filters.month else filters.year
    if path is None:
        exporter.export(archive, form, table, sys.stdout.buffer)
        sys.stdout.flush()
        return
    is_device = path.exists() and not path.is_file()  # or a pipe, and so can't be replaced
    target = nullcontext(path) if is_device else replacing(path)
    with progress_bar("Exporting") as archive.progress, target as file, file.open("wb") as out:
        exporter.export(archive, form, table, out)
    if form in ("json", "transcript") and path.stat().st_size > LARGEST_FILE:
        too_big = f"{path} is over the {LARGEST_FILE >> 20} MB that `import` takes."
        yield _warning(f"{too_big} To move it, export each --year apart.")
    yield accepted({"file": str(path), "format": form, "games": len(shown)})
    yield Notice(f"Wrote {counted(len(shown), 'game')} to {path}")


def _warning(text: str) -> Notice:
    return Notice(text, tone="warning", aside=True, vital=True)


def _format_of(form: str | None, path: Path | None, table: str | None) -> str:
    if form is None and path and path.suffix.lower() not in _BY_EXTENSION:
        raise click.UsageError(
            f"Can't tell the format from that name. Add --format {'|'.join(FORMATS)}"
        )
    form = form or (_BY_EXTENSION[path.suffix.lower()] if path else "csv" if table else "json")
    if table and form not in ("csv", "xlsx"):
        raise click.UsageError("--table goes with csv or xlsx.")
    is_unfit = (wants_json() and form != "json") or (form == "xlsx" and is_terminal(sys.stdout))
    if path is None and is_unfit:
        raise click.UsageError(f"Add --output FILE for {form}.")
    return form
