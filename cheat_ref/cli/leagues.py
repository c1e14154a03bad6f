"""`league`."""

import random
from collections.abc import Callable
from typing import Literal

import click

from cheat_ref.cli import common_options, completion
from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import Data, Output, accepted
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.league import draw as seating
from cheat_ref.league.race import (
    ending_words,
    honours,
    league_json,
    race_words,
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
from cheat_ref.referee import league_changes
from cheat_ref.referee.new_games import newcomers
from cheat_ref.referee.replies import Race
from cheat_ref.support.text import as_argument, command_line, counted, joined
from cheat_ref.views.scores import champion_news, for_sharing, past_champions, unfinished_note
from cheat_ref.wording.blocks import Grid, Notice, Verbatim

_TARGET = click.IntRange(1, MOST_OF_A_TARGET)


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


@league.command(epilog="Example: cheat-ref league new pub --points 30")
@_named
@click.option("--points", type=_TARGET, metavar="N", help="A season ends when someone has N.")
@click.option("--games", type=_TARGET, metavar="N", help="A season ends after N games.")
@click.option("--every", type=click.Choice(["month", "year"]), help="A season ends with each.")
@common_options.rules_option
@reports
def new(
    name: str,
    points: int | None,
    games: int | None,
    every: Literal["month", "year"] | None,
    rules: str | None,
) -> Output:
    """Make a league. Unless an option says otherwise, a season lasts until it is closed."""
    endings = {"--points": points, "--games": games, "--every": every}
    if len(given := [flag for flag, value in endings.items() if value]) > 1:
        raise click.UsageError(f"A season can end in only one way. Give {joined(given, 'or')}.")
    ledger = chosen_ledger()
    made = league_changes.found(ledger, name, Terms(points, games, every), rules)
    hint = f"To put new games in it: {command_line('league use', made.name)}"
    yield from _report(
        ledger, made, f"Made the league {made.name}: {ending_words(made.terms)}.", hint
    )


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
                    *(ending_words(now.league.terms), now.number, now.scored, joined(now.leaders)),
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
    met = seating.meetings_in(seasons_of(ledger, found)[-1])
    tables = seating.draw(party, table_size, met, random.Random())
    repeats = seating.repeats(tables, met)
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
