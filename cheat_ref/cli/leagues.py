"""`league`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click
from msgspec.structs import replace

from cheat_ref.cli import common_options, completion
from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import Data, Output, accepted
from cheat_ref.cli.results import Aftermath
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.league import race
from cheat_ref.league.draw import draw_tables, likely_slips, party_of
from cheat_ref.league.seasons import latest_played, seasons_of
from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Amend
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import MOST_OF_A_TARGET, League, Terms
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.stored_rules import encode_rules
from cheat_ref.referee import amending, league_changes
from cheat_ref.rule_files import library
from cheat_ref.support.text import as_argument, command_line, counted, joined
from cheat_ref.views import scores
from cheat_ref.wording.blocks import Grid, Notice, Verbatim

_TARGET = click.IntRange(1, MOST_OF_A_TARGET)
_LIMIT = click.IntRange(0, MOST_OF_A_TARGET)
_name_in_words = partial(  # which need no quotes
    click.argument,
    "name",
    nargs=-1,
    shell_complete=completion.leagues,
    callback=lambda ctx, param, words: " ".join(words) if words else None,
)
_named = _name_in_words(required=True, metavar="NAME")
_named_or_usual = _name_in_words(metavar="[NAME]")
_named_first = click.argument("name", shell_complete=completion.leagues)


@click.group(invoke_without_command=True)
@reports
@click.pass_context
def league(ctx: click.Context) -> Output:
    """Keep a group's games together, in seasons that someone wins."""
    if ctx.invoked_subcommand is None:
        yield from _listing()


def _as_it_stands(ledger: Ledger, changed: League) -> Data:
    now = Leagues(ledger).by_id(changed.id)
    return accepted(race.league_json(seasons_of(ledger, now)) if now else {"name": changed.name})


def _change(
    name: str | None, change: Callable[[Ledger, League], list[Notice]], may_crown: bool = True
) -> Output:
    ledger = chosen_ledger()
    with ledger.writing():
        found = Leagues(ledger).named_or_usual(name)
        watched = [found.id] if may_crown else []
        before = race.honours(ledger, watched)
        said = change(ledger, found)
    yield _as_it_stands(ledger, found)
    yield from said
    yield scores.champion_news(before, race.honours(ledger, watched))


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
    yield _as_it_stands(ledger, made)
    yield Notice(f"Made the league {made.name}: {race.terms_words(made.terms)}.")
    yield Notice(f"To put new games in it: {command_line('league use', made.name)}", tone="faint")


@league.command("set", epilog="Example: cheat-ref league set pub --best 8 --min-games 4")
@_named_or_usual
@_terms_options
@reports
def set_terms(name: str | None, rules: str | None, **flags: Any) -> Output:
    """Change how this season and later ones are scored, ranked or ended. 0 lifts a limit."""
    if not rules and all(value is None or value is False for value in flags.values()):
        raise click.UsageError("Say what to change, like --scoring RULES or --best 8.")

    def change(ledger: Ledger, found: League) -> list[Notice]:
        return league_changes.change_terms(ledger, found, _with_flags(found.terms, **flags), rules)

    return _change(name, change)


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
    give = partial(league_changes.give_bonus, name=player, points=points, reason=reason)
    return _change(name, give)


@league.command(epilog="Example: cheat-ref league add pub 2-4 6")
@_named_first
@click.argument("games", nargs=-1, required=True)
@reports
def add(name: str, games: tuple[str, ...]) -> Output:
    """Put games that are already recorded in a league."""
    ledger = chosen_ledger()
    numbers, found = log.game_numbers(ledger, games), Leagues(ledger).named(name)
    aftermath = Aftermath(ledger, {found.id, *amending.leagues_of(ledger, numbers)})
    amending.amend(ledger, numbers, Amend(league=found.id))
    reached = (
        f"That changes {season.title}, which is over. {race.race_words(season)}"
        for season in aftermath.honours.values()
        if season.league.id == found.id and season.has_any(numbers)
    )
    return aftermath.report(numbers, "Moved", Notice(*reached))


@league.command(epilog="Example: cheat-ref league use pub")
@_named
@reports
def use(name: str) -> Output:
    """Make a league the default for new games and the standings. `none` stops that."""
    ledger = chosen_ledger()
    if chosen := league_changes.use(ledger, name):
        yield _as_it_stands(ledger, chosen)
        yield Notice(f"New games go in {chosen.name}, and the scoreboard shows its season.")
        yield Notice("To stop: cheat-ref league use none", tone="faint")
    else:
        yield accepted({"name": None})
        yield Notice("New games go in no league, and the scoreboard shows every game.")


@league.command("list", epilog="Example: cheat-ref league list")
@reports
def list_leagues() -> Output:
    """List the leagues."""
    return _listing()


def _listing() -> Output:
    ledger = chosen_ledger()
    usual, listed, rows = Leagues(ledger).chosen(None), [], []
    for each in Leagues(ledger).all():
        seasons, is_in_use = seasons_of(ledger, each), usual is not None and each.id == usual.id
        now, name = seasons[-1], f"{each.name} (in use)" if is_in_use else each.name
        listed.append(race.league_json(seasons) | {"in_use": is_in_use})
        rows.append(
            (name, race.ending_words(now.terms), now.number, now.scored, joined(now.leaders))
        )
    yield Data({"leagues": listed})
    if rows:
        yield Grid(("League", "Season ends", ">Season", ">Games", "Leader"), rows)
    else:
        yield Notice("No leagues yet. To make one: cheat-ref league new pub --points 30")


@league.command("show", epilog="Example: cheat-ref league show pub")
@_named_or_usual
@click.option("--share", is_flag=True, help="A few plain lines to paste into a group chat.")
@reports
def show_league(name: str | None, share: bool) -> Output:
    """Show the race so far, and past champions."""
    ledger = chosen_ledger()
    found = Leagues(ledger).named_or_usual(name)
    seasons, hidden = seasons_of(ledger, found), Players(ledger).hidden()
    rows = {"players": lambda: [each.as_json() for each in seasons[-1].table(hidden)]}
    yield Data({**race.league_json(seasons), **rows})
    if share:
        last = latest_played(seasons)
        yield scores.for_sharing(f"Cheat: {last.title}", last.table(hidden), race.race_words(last))
    else:
        yield from scores.league_page(seasons, hidden)


@league.command(epilog="Example: cheat-ref league close pub")
@_named_or_usual
@reports
def close(name: str | None) -> Output:
    """End the season now, and crown its leader. The next game starts a new season."""
    return _change(name, league_changes.close_season)


@league.command(epilog="Example: cheat-ref league reopen pub")
@_named_or_usual
@reports
def reopen(name: str | None) -> Output:
    """Take back the closing of the last season. Any games since then join it."""
    return _change(name, league_changes.reopen_season)


@league.command(epilog='Example: cheat-ref league rename pub "The Crown"')
@_named_first
@click.argument("new")
@reports
def rename(name: str, new: str) -> Output:
    """Change a league's name."""
    return _change(name, partial(league_changes.rename, name=new), may_crown=False)


@league.command(epilog="Example: cheat-ref league remove pub")
@_named
@reports
def remove(name: str) -> Output:
    """Remove a league. Its games are kept, in no league."""
    return _change(name, league_changes.remove, may_crown=False)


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
    ledger = chosen_ledger()
    found = Leagues(ledger).named_or_usual(name)
    party = party_of(ledger, typed_names(ledger, names).names)
    tables, repeats = draw_tables(party, table_size, seasons_of(ledger, found)[-1].games)
    yield accepted({"tables": tables, "repeats": repeats})
    yield Notice(*likely_slips(ledger, party), tone="warning")
    flag = f"--league {as_argument(found.name)}"
    for number, table in enumerate(tables, 1):
        yield Notice(f"Table {number}: {joined(table)}", tone="strong")
        for verb in ("play", "record"):
            yield Verbatim(f"  {command_line(f'{verb} {flag}', *table)}")
    again = f"{counted(repeats, 'pair')} will meet again." if repeats else "Nobody meets again."
    yield Notice(f"{again} For `record`, put the names in finishing order.", tone="faint")


for _word, _command in (("start", new), ("end", close)):  # as people guess them
    league.add_command(
        click.Command(_word, params=_command.params, callback=_command.callback, hidden=True)
    )
