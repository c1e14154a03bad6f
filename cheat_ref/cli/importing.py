"""`import`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import click

from cheat_ref.cli.common_options import F, league_option, reports, rules_option, set_option
from cheat_ref.cli.context import chosen_ledger, user_paths
from cheat_ref.cli.output import REFUSED, Data, Output, accepted, refusal_json, wants_json
from cheat_ref.league.race import honours
from cheat_ref.ledger.database import Ledger
from cheat_ref.support.errors import Problems
from cheat_ref.support.files import is_an_encoding
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.terminal.screen import is_interactive, width
from cheat_ref.views.scores import champion_news
from cheat_ref.wording.blocks import Notice

_ORDERS = ("day-first", "month-first", "year-first")


def _known_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    if name and not is_an_encoding(name):
        raise click.BadParameter("no such encoding. Try utf-8, cp1252, cp1250 or cp1251.")
    return name


def _header_line(ctx: click.Context, param: click.Parameter, text: str | None) -> int | None:
    if text is not None and not re.fullmatch(r"[0-9]{1,7}|none", text):
        raise click.BadParameter("give the number of its line, or none.")
    return None if text is None else 0 if text == "none" else int(text)


def _read_renames(
    ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]
) -> tuple[tuple[str, str], ...]:
    pairs = tuple((old.strip(), new.strip()) for old, _, new in (t.rpartition("=") for t in texts))
    if not all(map(all, pairs)):
        raise click.BadParameter('write it like "Lee, Cy=Cy Lee".')
    return pairs


def _answer_flags(subject: str, words: str) -> Callable[[F], F]:
    flags = f"--same-{subject}/--separate-{subject}"
    return click.option(flags, default=None, help=f"If asked: {words} are one, or two.")


def _read_answers(
    ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]
) -> dict[str, bool]:
    pairs = [text.rpartition("=")[::2] for text in texts]
    if not all(key and answer in ("same", "separate") for key, answer in pairs):
        raise click.BadParameter('write it as the question did, like "game 3=same".')
    return {key: answer == "same" for key, answer in pairs}


@click.command("import")
@click.argument("files", nargs=-1, type=click.Path(), metavar="FILE...")
@click.option("--yes", is_flag=True, help="Accept the proposed reading of a sheet.")
@click.option("--day-first", is_flag=True, help="01/02/2026 is 1 February.")
@click.option("--month-first", is_flag=True, help="01/02/2026 is 2 January.")
@click.option("--year-first", is_flag=True, help="26/01/02 is 2 January 2026.")
@click.option(
    "--values",
    type=click.Choice(["places", "wins", "points", "cards-left"]),
    help="What a sheet's numbers mean.",
)
@click.option(
    "--column",
    "columns",
    metavar="HEADING=ROLE",
    multiple=True,
    help="Give a sheet's column its role: date, game, round, player, players, seat, score, place, "
    "winner, loser, 2nd, order, results (one player's) or ignored. Repeatable.",
)
@click.option("--header", metavar="LINE|none", callback=_header_line, help="The line of headings.")
@click.option("--across/--down", default=None, help="A game is a column, or a row.")
@click.option(
    "--rounds",
    type=click.Choice(["sum", "last", "games"]),
    help="A game's rounds add up, or the last decides it, or each is a game.",
)
@click.option("--listed-twice/--listed-once", default=None, help="Whether repeats count once.")
@click.option("--running-totals/--own-scores", default=None, help="Whether scores add up.")
@click.option(
    "--rename",
    "renames",
    metavar="OLD=NEW",
    multiple=True,
    callback=_read_renames,
    help="Store a name in a sheet or an app's log as another. Repeatable.",
)
@click.option(
    "--sheet", "sheets", metavar="NAME", multiple=True, help="Take only this tab. Repeatable."
)
@click.option("--game-name", metavar="TITLE", help="What a log of several games calls this one.")
@click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="Such as utf-8 or cp1250, if names come out garbled.",
)
@click.option(
    "--separate", is_flag=True, help="These are new games, even if another file had rows like them."
)
@_answer_flags("leagues", "leagues of one name")
@_answer_flags("players", "players who were first called alike")
@_answer_flags("games", "games that look alike")
@click.option(
    "--answer",
    "answers",
    metavar="WHAT=same|separate",
    multiple=True,
    callback=_read_answers,
    help='Answer one such question alone, like "game 3=same". Repeatable.',
)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option("--skip-bad", is_flag=True, help="Take the rest of a file that has errors.")
@click.option("--undo", is_flag=True, help="Take the last import back.")
@league_option
@rules_option
@set_option
@reports
def import_history(
    files: tuple[str, ...],
    dry_run: bool,
    skip_bad: bool,
    undo: bool,
    league: str | None,
    rules: str | None,
    settings: tuple[str, ...],
    columns: tuple[str, ...],
    answers: dict[str, bool],
    **of_sheets: Any,
) -> Output:
    """Bring in exports, transcripts, or your old results.

    It reads sheets (CSV, TSV, xlsx, xls, ods), and plays from BG Stats or BoardGameGeek.
    Games that are already here are skipped. --rules says how a sheet's games are scored, and
    --league takes in every game that has no league.
    """
    from cheat_ref.exchange.import_report import Report
    from cheat_ref.exchange.importer import import_files
    from cheat_ref.exchange.incoming import ImportOptions
    from cheat_ref.exchange.sheets.headings import chosen_column
    from cheat_ref.ledger.leagues import Leagues
    from cheat_ref.referee.new_games import rules_for
    from cheat_ref.terminal.importing import talked_over
    from cheat_ref.terminal.reports import progress_bar
    from cheat_ref.views.imports import import_report

    if undo == bool(files):
        raise click.UsageError("Give the files to import, or --undo alone.")
    orders = [(f"--{each}", "") for each in _ORDERS if of_sheets.pop(each.replace("-", "_"))]
    if len(orders) > 1:
        raise click.UsageError("Give only one of --day-first, --month-first and --year-first.")
    ledger = chosen_ledger()
    before = honours(ledger)
    if undo:
        yield from _undo_import(ledger, dry_run)
        yield champion_news(before, honours(ledger))
        return
    into = None if league is None else Leagues(ledger).chosen(league)
    for subject in ("leagues", "players", "games"):
        if (answer := of_sheets.pop(f"same_{subject}")) is not None:
            answers[subject] = answer
    choices = ImportOptions(
        rules_for(into, rules, settings),
        columns=tuple(map(chosen_column, columns)),
        league=into.id if into else None,
        answers=tuple(answers.items()),
        **of_sheets,
    ).with_flags(orders)
    paths = user_paths(files)

    def attempt(choices: ImportOptions, skip_bad: bool) -> Report:
        with progress_bar("Importing") as progress:
            return import_files(
                ledger, paths, choices, dry_run=dry_run, skip_bad=skip_bad, progress=progress
            )

    can_ask = is_interactive() and not wants_json()
    report = talked_over(attempt, choices, skip_bad) if can_ask else attempt(choices, skip_bad)
    for proposal in report.proposals:
        proposal.flags += _other_flags(answers)
    # An import that its owner stopped at a question is refused with no problem.
    refusal = Problems(report.problems) if report.refused and report.problems else None
    yield Data({**refusal_json(refusal), **report.as_json(), "dry_run": dry_run})
    yield from import_report(report, dry_run, width())
    yield champion_news(before, honours(ledger))
    if report.refused:
        raise click.exceptions.Exit(REFUSED)


def _other_flags(answers: dict[str, bool]) -> Iterator[tuple[str, str]]:
    """Those that were given, and are no part of a mapping."""
    ctx = click.get_current_context()
    given = {**ctx.params, "db": ctx.meta.get("db")}
    for name in ("db", "encoding", "league", "rules"):
        if given[name]:
            yield f"--{name}", str(given[name])
    yield from (("--set", each) for each in given["settings"])
    for key, is_same in answers.items():
        yield "--answer", f"{key}={'same' if is_same else 'separate'}"
    for name in ("separate", "skip_bad", "dry_run"):
        if given[name]:
            yield f"--{name.replace('_', '-')}", ""


def _undo_import(ledger: Ledger, dry_run: bool) -> Output:
    from cheat_ref.ledger import imports
    from cheat_ref.ledger.reversal import take_import_back

    if dry_run:
        with ledger.rehearsing():
            taken = imports.take_back(ledger)
    else:
        taken = take_import_back(ledger)
    yield accepted({**taken._asdict(), "dry_run": dry_run})
    changes = (
        f"{counted(taken.removed, 'game')} removed",
        taken.shortened and f"{taken.shortened} cut back",
        taken.rule_files and f"{counted(len(taken.rule_files), 'rule file')} removed",
    )
    verb = "Would take" if dry_run else "Took"
    yield Notice(f"{verb} back the import of {joined(taken.files)}: {joined(truthy(changes))}.")
    yield Notice(*taken.kept, tone="warning")
