"""`league`."""

import random
from collections.abc import Callable, Sequence
from typing import Any, Literal

import click

from cheat_ref.cli import common_options, completion
from cheat_ref.cli.champions import telling_champions
from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import print_json, refusal_json, wants_json
from cheat_ref.game.deal import MOST_PLAYERS, checked_name
from cheat_ref.league import draw as seating
from cheat_ref.league.race import ending_words, games_left, points_needed, race_words
from cheat_ref.league.seasons import Season, champions, closing_now, latest_played, seasons_of
from cheat_ref.league.standings import standings
from cheat_ref.ledger.codec import encode_rules
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import ChangeLeague, ChangeSetting
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import (
    MOST_OF_A_TARGET,
    Founded,
    League,
    LeagueChange,
    Removed,
    Renamed,
    Reopened,
    Terms,
)
from cheat_ref.ledger.leagues import IN_USE, Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.reversal import do
from cheat_ref.referee.new_games import newcomers
from cheat_ref.referee.racing import season_scores
from cheat_ref.rule_files import library
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import as_argument, command_line, counted, joined, name_key
from cheat_ref.terminal import league_views
from cheat_ref.terminal.screen import show, show_verbatim
from cheat_ref.terminal.tables import show_table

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
def league(ctx: click.Context) -> None:
    """Keep a group's games together, in seasons that someone wins."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_leagues)


def _find(ledger: Ledger, name: str | None) -> League:
    """With no name, the league in use, or the only one."""
    leagues = Leagues(ledger)
    if name is not None:
        return leagues.named(name)
    known = leagues.all()
    if found := leagues.chosen(None) or (known[0] if len(known) == 1 else None):
        return found
    if not known:
        raise BadInput("There are no leagues yet.", "To make one: cheat-ref league new NAME")
    raise BadInput("Which league?", f"Name one: {joined((each.name for each in known), 'or')}.")


def _as_json(seasons: Sequence[Season]) -> dict[str, Any]:
    current = seasons[-1]
    terms = current.league.terms
    return {
        "name": current.league.name,
        "ends": {"points": terms.points, "games": terms.games, "every": terms.every},
        "rules": terms.rules and terms.rules.name,
        "season": current.number,
        "games": current.scored,
        "leaders": current.leaders,
        "points_needed": points_needed(current),
        "games_left": games_left(current),
        "champions": [{"season": n, "players": won} for n, won in champions(seasons).items()],
    }


def _change(ledger: Ledger, words: str, changed: League, change: LeagueChange) -> None:
    do(ledger, words, ChangeLeague(changed.id, change))


def _report(ledger: Ledger, changed: League | None, words: str, hint: str = "") -> None:
    if wants_json():
        now = Leagues(ledger).by_id(changed.id) if changed else None
        about = _as_json(seasons_of(ledger, now)) if now else {"name": changed and changed.name}
        print_json({**refusal_json(None), **about})
    else:
        show(words)
        show(*filter(None, [hint]), tone="faint")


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
) -> None:
    """Make a league. Unless an option says otherwise, a season lasts until it is closed."""
    endings = {"--points": points, "--games": games, "--every": every}
    if len(given := [flag for flag, value in endings.items() if value]) > 1:
        raise click.UsageError(f"A season can end in only one way. Give {joined(given, 'or')}.")
    ledger = chosen_ledger()
    terms = Terms(points, games, every, encode_rules(library.load(rules)) if rules else None)
    with ledger.writing():
        made = League([new_uuid()], Leagues(ledger).free_name(name), terms)
        _change(ledger, f"the making of the league {made.name}", made, Founded(made.name, terms))
        if rules and not library.is_listed(library.find(rules)):
            Leagues(ledger).keep_own_rules([made])
    hint = f"To put new games in it: {command_line('league use', made.name)}"
    _report(ledger, made, f"Made the league {made.name}: {ending_words(terms)}.", hint)


@league.command(epilog="Example: cheat-ref league use pub")
@_named
@reports
def use(name: str) -> None:
    """Make a league the default for new games and the standings. `none` stops that."""
    ledger = chosen_ledger()
    with ledger.writing():
        chosen = Leagues(ledger).chosen(name)
        words = f"the switch to {f'the league {chosen.name}' if chosen else 'no league'}"
        do(ledger, words, ChangeSetting(IN_USE, chosen and chosen.id))
    if chosen:
        words = f"New games go in {chosen.name}, and the scoreboard shows its season."
        _report(ledger, chosen, words, "To stop: cheat-ref league use none")
    else:
        _report(ledger, None, "New games go in no league, and the scoreboard shows every game.")


@league.command("list", epilog="Example: cheat-ref league list")
@reports
def list_leagues() -> None:
    """List the leagues."""
    ledger = chosen_ledger()
    usual = Leagues(ledger).chosen(None)
    found = {each.name: seasons_of(ledger, each) for each in Leagues(ledger).all()}
    in_use = usual and usual.name
    if wants_json():
        rows = [_as_json(seasons) | {"in_use": name == in_use} for name, seasons in found.items()]
        print_json({"leagues": rows})
    elif found:
        show_table(
            ("League", "Season ends", ">Season", ">Games", "Leader"),
            (
                (
                    name + " (in use)" * (name == in_use),
                    *(ending_words(now.league.terms), now.number, now.scored, joined(now.leaders)),
                )
                for name, (*_, now) in found.items()
            ),
        )
    else:
        show("No leagues yet. To make one: cheat-ref league new pub --points 30")


@league.command("show", epilog="Example: cheat-ref league show pub")
@_named_or_usual
@click.option("--share", is_flag=True, help="A few plain lines to paste into a group chat.")
@reports
def show_league(name: str | None, share: bool) -> None:
    """Show the race so far, and past champions."""
    ledger = chosen_ledger()
    seasons = seasons_of(ledger, _find(ledger, name))
    season = latest_played(seasons) if share and not wants_json() else seasons[-1]
    players = standings(season.games, hidden=season.left_out(Players(ledger).hidden()))
    if wants_json():
        print_json(_as_json(seasons) | {"players": [each.as_json() for each in players]})
    elif share:
        league_views.show_for_sharing(f"Cheat: {season.title}", players, race_words(season))
    else:
        league_views.show_scores(season_scores(season, players))
        league_views.show_champions(seasons)
        league_views.mention_unfinished(season.games)


@league.command(epilog="Example: cheat-ref league close pub")
@_named_or_usual
@reports
def close(name: str | None) -> None:
    """End the season now, and crown its leader. The next game starts a new season."""
    ledger = chosen_ledger()
    with telling_champions(ledger):
        with ledger.writing():
            found = _find(ledger, name)
            season = seasons_of(ledger, found)[-1]
            if not season.scored:
                move = f"cheat-ref amend last --league {as_argument(found.name)}"
                message = f"{season.title} has no scored games, so there is nothing to close."
                raise BadInput(message, f"To move a game into it: {move}")
            _change(ledger, f"the closing of {season.title}", found, closing_now(found))
        hint = f"To reverse it: {command_line('league reopen', found.name)}"
        _report(ledger, found, f"Closed {season.title}.", hint)


@league.command(epilog="Example: cheat-ref league reopen pub")
@_named_or_usual
@reports
def reopen(name: str | None) -> None:
    """Take back the closing of the last season. Any games since then join it."""
    ledger = chosen_ledger()
    with telling_champions(ledger):
        with ledger.writing():
            found = _find(ledger, name)
            closed = [each for each in seasons_of(ledger, found) if each.closed_by]
            if not closed:
                raise BadInput(
                    f"No season of {found.name} was closed by hand, so none can be reopened.",
                    "To change how one ended, amend or void its games.",
                )
            reopened = Reopened(tuple(closed[-1].closed_by))
            _change(ledger, f"the reopening of {closed[-1].title}", found, reopened)
        _report(ledger, found, f"Reopened {closed[-1].title}.")


@league.command(epilog='Example: cheat-ref league rename pub "The Crown"')
@_named_first
@click.argument("new")
@reports
def rename(name: str, new: str) -> None:
    """Change a league's name."""
    ledger = chosen_ledger()
    with ledger.writing():
        found = _find(ledger, name)
        new = Leagues(ledger).free_name(new, found)
        _change(ledger, f"the renaming of the league {found.name} to {new}", found, Renamed(new))
    _report(ledger, found, f"{found.name} is now {new}.")


@league.command(epilog="Example: cheat-ref league remove pub")
@_named
@reports
def remove(name: str) -> None:
    """Remove a league. Its games are kept, in no league."""
    ledger = chosen_ledger()
    with ledger.writing():
        found = _find(ledger, name)
        _change(ledger, f"the removal of the league {found.name}", found, Removed())
    hint = "`cheat-ref undo` brings it back."
    _report(ledger, found, f"Removed the league {found.name}. Its games are kept.", hint)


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
def draw(name: str, names: tuple[str, ...], table_size: int) -> None:
    """Seat a party at even tables, keeping apart those who have met this season."""
    ledger = chosen_ledger()
    found, party = _find(ledger, name), _party(ledger, typed_names(ledger, names).names)
    played = [game for game in seasons_of(ledger, found)[-1].games if not game.void]
    met = seating.meetings([seat.name for seat in game.seats] for game in played)
    tables = seating.draw(party, table_size, met, random.Random())
    repeats = seating.repeats(tables, met)
    if wants_json():
        print_json({**refusal_json(None), "tables": tables, "repeats": repeats})
        return
    show(*newcomers(ledger, party), tone="warning")
    for number, table in enumerate(tables, 1):
        show(f"Table {number}: {joined(table)}", tone="strong")
        for verb in ("play", "record"):
            show_verbatim(f"  {command_line(f'{verb} --league {as_argument(found.name)}', *table)}")
    again = f"{counted(repeats, 'pair')} will meet again." if repeats else "Nobody meets again."
    show(f"{again} For `record`, put the names in finishing order.", tone="faint")


def _party(ledger: Ledger, names: Sequence[str]) -> list[str]:
    party: dict[str, str] = {}
    for name in map(checked_name, names):
        player = Players(ledger).by_name(name)
        shown = player.shown if player else name
        if name_key(shown) in party:
            raise BadInput(f"{shown} is named twice.", "Name everyone once.")
        party[name_key(shown)] = shown
    if len(party) < 2:
        raise BadInput("A draw needs two players or more.", "Name the league, and then everyone.")
    return list(party.values())


for _word, _command in (("start", new), ("end", close)):  # as people guess them
    league.add_command(
        click.Command(_word, params=_command.params, callback=_command.callback, hidden=True)
    )
