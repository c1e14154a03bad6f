"""`league`."""

import random
from collections.abc import Callable
from typing import Any

import click
from msgspec.structs import replace

from cheat_ref.cli import common_options, completion
from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.corrections import move_to_league
from cheat_ref.cli.output import Data, Output, accepted
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.league import draw as seating
from cheat_ref.league.race import (
    ending_words,
    honours,
    league_json,
    method_words,
    moves,
    race_words,
    terms_words,
)
from cheat_ref.league.seasons import latest_played, seasons_of
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import (
    MOST_OF_A_TARGET,
    League,
    Terms,
)
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.stored_rules import encode_rules
from cheat_ref.referee import league_changes
from cheat_ref.referee.new_games import newcomers
from cheat_ref.referee.replies import Race
from cheat_ref.rule_files import library
from cheat_ref.support.text import as_argument, command_line, counted, joined
from cheat_ref.views.scores import (
    award_lines,
    champion_news,
    for_sharing,
    past_champions,
    unfinished_note,
)
from cheat_ref.wording.blocks import Grid, Notice, Verbatim

_TARGET = click.IntRange(1, MOST_OF_A_TARGET)
_LIMIT = click.IntRange(0, MOST_OF_A_TARGET)


def _name_argument(required: bool) -> Callable[[common_options.F], common_options.F]:
    """Its words need no quotes."""
    return click.argument(
        "name",
        nargs=-1,
        required=required,
        metavar="NAME" if required else "[NAME]",
        shell_complete=completion.leagues,
        callback=lambda ctx, param, words: " ".join(words) if words else None,
    )


_named, _named_or_usual = _name_argument(required=True), _name_argument(required=False)
_named_first = click.argument("name", shell_complete=completion.leagues)


@click.group(invoke_without_command=True)
@reports
@click.pass_context
def league(ctx: click.Context) -> Output:
    """Keep a group's games together, in seasons that someone wins."""
    if ctx.invoked_subcommand is None:
        yield from _listing()


def _find(name: str | None) -> tuple[Ledger, League]:
    ledger = chosen_ledger()
    return ledger, Leagues(ledger).named_or_usual(name)


def _report(ledger: Ledger, changed: League | None, words: str, hint: str = "") -> Output:
    now = Leagues(ledger).by_id(changed.id) if changed else None
    about = league_json(seasons_of(ledger, now)) if now else {"name": changed and changed.name}
    yield accepted(about)
    yield Notice(words)
    yield Notice(*filter(None, [hint]), tone="faint")


_terms_options = common_options.combined(
    click.option("--points", type=_TARGET, metavar="N", help="A season ends when someone has N."),
    click.option("--games", type=_TARGET, metavar="N", help="A season ends after N games."),
    click.option("--every", type=click.Choice(["month", "year"]), help="A season ends with each."),
    click.option("--until-closed", is_flag=True, help="A season ends only at `league close`."),
    common_options.rules_option,
    common_options.rules_named("--scoring", help="Score each season by these rules."),
    click.option(
        "--best", type=_LIMIT, metavar="N", help="Only each player's N best games earn points."
    ),
    click.option("--min-games", type=_LIMIT, metavar="N", help="Fewer games win no title."),
    click.option(
        "--tie-break",
        type=click.Choice(["wins", "head-to-head"]),
        help="What parts players who are level on points (wins).",
    ),
    click.option(
        "--rank-by", type=click.Choice(["points", "average"]), help="The table's order (points)."
    ),
)


def _with_flags(terms: Terms, scoring: str | None, **flags: Any) -> Terms:
    """One way of ending takes the place of another, and a limit of 0 is none."""
    endings = {key: flags.pop(key) for key in ("points", "games", "every", "until_closed")}
    given = [f"--{key.replace('_', '-')}" for key, value in endings.items() if value]
    if len(given) > 1:
        raise click.UsageError(f"A season can end in only one way. Give {joined(given, 'or')}.")
    if given:
        terms = replace(terms, **{key: endings[key] for key in ("points", "games", "every")})
    if scoring:
        terms = replace(terms, scoring=encode_rules(library.load(scoring)))
    return replace(terms, **{key: new or None for key, new in flags.items() if new is not None})


@league.command(epilog="Example: cheat-ref league new pub --points 30")
@_named
@_terms_options
@reports
def new(name: str, rules: str | None, **flags: Any) -> Output:
    """Make a league. Unless an option says otherwise, a season lasts until it is closed."""
    terms, ledger = _with_flags(Terms(), **flags), chosen_ledger()
    made = league_changes.found(ledger, name, terms, rules)
    hint = f"To put new games in it: {command_line('league use', made.name)}"
    yield from _report(
        ledger, made, f"Made the league {made.name}: {terms_words(made.terms)}.", hint
    )


@league.command("set", epilog="Example: cheat-ref league set pub --best 8 --min-games 4")
@_named_or_usual
@_terms_options
@reports
def set_terms(name: str | None, rules: str | None, **flags: Any) -> Output:
    """Change how this season and later ones are scored, ranked or ended. 0 lifts a limit."""
    if not rules and all(value is None or value is False for value in flags.values()):
        raise click.UsageError("Say what to change, like --scoring RULES or --best 8.")
    ledger, found = _find(name)
    terms = _with_flags(found.terms, **flags)
    season, before = seasons_of(ledger, found)[-1], honours(ledger, [found.id])
    league_changes.change_terms(ledger, found, terms, rules)
    now = seasons_of(ledger, _find(found.name)[1])
    yield from _report(ledger, found, f"From {season.title} on: {terms_words(terms)}.")
    table = now[min(season.number, len(now)) - 1].table()
    if table:
        yield Notice(*list(moves(season.table(), table)) or ["Nobody moves."], vital=True)
    yield champion_news(before, honours(ledger, [found.id]))


@league.command(
    epilog='Example: cheat-ref league bonus pub Bo -2 --reason "late again"',
    context_settings={"ignore_unknown_options": True},  # so that -2 is a number
)
@_named_first
@click.argument("player", shell_complete=completion.players)
@click.argument("points", type=float)
@click.option("--reason", default="", metavar="TEXT", help="Shown under the table.")
@reports
def bonus(name: str, player: str, points: float, reason: str) -> Output:
    """Add points to a player's total for this season, or take them away."""
    ledger, found = _find(name)
    season, before = seasons_of(ledger, found)[-1], honours(ledger, [found.id])
    award = league_changes.give_bonus(ledger, found, player, points, reason)
    yield from _report(ledger, found, f"In {season.title}: {award_lines([award])[0]}")
    yield champion_news(before, honours(ledger, [found.id]))


@league.command(epilog="Example: cheat-ref league add pub 2-4 6")
@_named_first
@click.argument("games", nargs=-1, required=True)
@reports
def add(name: str, games: tuple[str, ...]) -> Output:
    """Put games that are already recorded in a league."""
    return move_to_league(games, name)


@league.command(epilog="Example: cheat-ref league use pub")
@_named
@reports
def use(name: str) -> Output:
    """Make a league the default for new games and the standings. `none` stops that."""
    ledger = chosen_ledger()
    chosen = league_changes.use(ledger, name)
    if chosen:
        words = f"New games go in {chosen.name}, and the scoreboard shows its season."
        yield from _report(ledger, chosen, words, "To stop: cheat-ref league use none")
    else:
        yield from _report(
            ledger, None, "New games go in no league, and the scoreboard shows every game."
        )


@league.command("list", epilog="Example: cheat-ref league list")
@reports
def list_leagues() -> Output:
    """List the leagues."""
    return _listing()


def _listing() -> Output:
    ledger = chosen_ledger()
    usual = Leagues(ledger).chosen(None)
    found = {each.name: seasons_of(ledger, each) for each in Leagues(ledger).all()}
    in_use = usual and usual.name
    rows = [league_json(seasons) | {"in_use": name == in_use} for name, seasons in found.items()]
    yield Data({"leagues": rows})
    if found:
        yield Grid(
            ("League", "Season ends", ">Season", ">Games", "Leader"),
            (
                (
                    f"{name} (in use)" if name == in_use else name,
                    *(ending_words(now.terms), now.number, now.scored, joined(now.leaders)),
                )
                for name, (*_, now) in found.items()
            ),
        )
    else:
        yield Notice("No leagues yet. To make one: cheat-ref league new pub --points 30")


@league.command("show", epilog="Example: cheat-ref league show pub")
@_named_or_usual
@click.option("--share", is_flag=True, help="A few plain lines to paste into a group chat.")
@reports
def show_league(name: str | None, share: bool) -> Output:
    """Show the race so far, and past champions."""
    ledger, found = _find(name)
    seasons, hidden = seasons_of(ledger, found), Players(ledger).hidden()
    rows = {"players": lambda: [each.as_json() for each in seasons[-1].table(hidden)]}
    yield Data({**league_json(seasons), **rows})
    if share:
        season = latest_played(seasons)
        yield from for_sharing(f"Cheat: {season.title}", season.table(hidden), race_words(season))
    else:
        yield Race(seasons[-1], hidden)
        if method := method_words(found.terms):
            yield Notice(f"In this league: {', '.join(method)}.", tone="faint")
        yield from past_champions(seasons)
        yield from unfinished_note(seasons[-1].games)


@league.command(epilog="Example: cheat-ref league close pub")
@_named_or_usual
@reports
def close(name: str | None) -> Output:
    """End the season now, and crown its leader. The next game starts a new season."""
    ledger, found = _find(name)
    before = honours(ledger, [found.id])
    season = league_changes.close_season(ledger, found)
    hint = f"To reverse it: {command_line('league reopen', found.name)}"
    yield from _report(ledger, found, f"Closed {season.title}.", hint)
    yield champion_news(before, honours(ledger, [found.id]))


@league.command(epilog="Example: cheat-ref league reopen pub")
@_named_or_usual
@reports
def reopen(name: str | None) -> Output:
    """Take back the closing of the last season. Any games since then join it."""
    ledger, found = _find(name)
    before = honours(ledger, [found.id])
    season = league_changes.reopen_season(ledger, found)
    yield from _report(ledger, found, f"Reopened {season.title}.")
    yield champion_news(before, honours(ledger, [found.id]))


@league.command(epilog='Example: cheat-ref league rename pub "The Crown"')
@_named_first
@click.argument("new")
@reports
def rename(name: str, new: str) -> Output:
    """Change a league's name."""
    ledger, found = _find(name)
    new = league_changes.rename(ledger, found, new)
    yield from _report(ledger, found, f"{found.name} is now {new}.")


@league.command(epilog="Example: cheat-ref league remove pub")
@_named
@reports
def remove(name: str) -> Output:
    """Remove a league. Its games are kept, in no league."""
    ledger, found = _find(name)
    league_changes.remove(ledger, found)
    hint = "`cheat-ref undo` brings it back."
    yield from _report(ledger, found, f"Removed the league {found.name}. Its games are kept.", hint)


@league.command(epilog="Example: cheat-ref league draw pub Ann Bo Cy Di Ed Flo --table-size 3")
@_named_first
@common_options.names_argument(required=True)
@click.option(
    "--table-size",
    type=click.IntRange(2, MOST_PLAYERS),
    default=4,
    metavar="N",
    help="The most at one table (4).",
)
@reports
def draw(name: str, names: tuple[str, ...], table_size: int) -> Output:
    """Seat a party at even tables, keeping apart those who have met this season."""
    ledger, found = _find(name)
    party = seating.party_of(ledger, typed_names(ledger, names).names)
    earlier = seating.tables_in(seasons_of(ledger, found)[-1])
    tables = seating.draw(party, table_size, earlier, random.Random())
    repeats = seating.repeats(tables, seating.meetings(earlier))
    yield accepted({"tables": tables, "repeats": repeats})
    yield Notice(*newcomers(ledger, party), tone="warning")
    for number, table in enumerate(tables, 1):
        yield Notice(f"Table {number}: {joined(table)}", tone="strong")
        for verb in ("play", "record"):
            yield Verbatim(
                f"  {command_line(f'{verb} --league {as_argument(found.name)}', *table)}"
            )
    again = f"{counted(repeats, 'pair')} will meet again." if repeats else "Nobody meets again."
    yield Notice(f"{again} For `record`, put the names in finishing order.", tone="faint")


for _word, _command in (("start", new), ("end", close)):  # as people guess them
    league.add_command(
        click.Command(_word, params=_command.params, callback=_command.callback, hidden=True)
    )
