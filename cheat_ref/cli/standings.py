"""`scoreboard`, `stats` and `games`."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Any

import click

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import filter_options, player_option, reports, standing_options
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import Data, Output
from cheat_ref.league import ratings
from cheat_ref.league.filters import Filters, Found, scoring_of
from cheat_ref.league.profile import profiles
from cheat_ref.league.race import method_words, race_words
from cheat_ref.league.standings import PLAIN, Standing, gaps_note, unfinished, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import has_games_outside, list_games
from cheat_ref.ledger.players import Players
from cheat_ref.support.text import counted, truthy
from cheat_ref.terminal.screen import width
from cheat_ref.views import scores
from cheat_ref.wording.blocks import Notice

_RECENT_GAMES = 20
_HOW_TO_START = (
    "Play one with `cheat-ref play`, or keep a result with `cheat-ref record Ann Bo Cy`."
)


def _standings_data(found: Found, players: Sequence[Standing]) -> Data:
    games, season = found.games, found.season
    fields = {
        "players": [player.as_json() for player in players],
        "games": sum(game.counts for game in games),
        "games_with_gaps": lambda: with_gaps(games),
        "unfinished": unfinished(games),
        "titles": lambda: [title._asdict() for title in titles(players)],
    }
    if season:
        fields |= {"league": season.league.name, "season": season.number}
    return Data(fields)


@click.command()
@filter_options
@standing_options
@click.option("--all", "everyone", is_flag=True, help="With the players who are hidden.")
@click.option("--share", is_flag=True, help="A few plain lines to paste into a group chat.")
@reports
def scoreboard(
    scoring: str | None,
    min_games: int,
    sort: str | None,
    everyone: bool,
    share: bool,
    **chosen: Any,
) -> Output:
    """Show the standings. Friendly, void, abandoned and unfinished games don't count."""
    ledger, filters = chosen_ledger(), Filters(**chosen)
    found, scale = filters.find(ledger, for_standings=True), scoring_of(scoring)
    hidden: Set[str] = set() if everyone else Players(ledger).hidden()
    players = found.table(hidden, scale, sort=sort, min_games=min_games)
    yield _standings_data(found, players)
    if found.season and not found.season.scored and found.seasons[1:] and not filters.season:
        yield Notice(f"{found.season.title} has no scored games yet. The last one:", aside=share)
        filters = replace(Filters(**chosen), season=str(found.season.number - 1))
        found = filters.find(ledger)
        players = found.table(hidden, scale, sort=sort, min_games=min_games)
    games, season = found.games, found.season
    scored, method = sum(game.counts for game in games), PLAIN if scale else found.method
    about = truthy((counted(scored, "game"), str(filters), scoring and f"scored as {scoring}"))
    heading = f"Cheat standings: {', '.join(about + method_words(method.terms))}"
    race = race_words(season) if season and method is not PLAIN else ""
    is_by_default = bool(found.seasons and not chosen["league"])
    others = _others(ledger, filters, found) if is_by_default else []
    if share:  # above the lines to be copied, and not among them
        yield from scores.unfinished_note(games, aside=True)
        yield Notice(*others if filters.tonight else (), tone="warning", aside=True)
    if players and share:
        yield scores.for_sharing(heading, players, race)
    elif players:
        yield from scores.scoreboard_page(heading, players, race, method.awards)
    elif scored and hidden and min_games <= 1:
        yield Notice("Everyone is hidden. --all shows them.")
    elif scored:
        yield Notice(f"Nobody has played {min_games} games yet.")
    elif str(filters):
        yield Notice(f"No scored games ({filters}).")
    else:
        yield Notice(f"No scored games yet. {_HOW_TO_START}")
    if share:
        return
    yield Notice(*others, tone="warning")
    yield from scores.unfinished_note(games)
    if not (others or unfinished(games)):
        yield from _footnote(found, players)


def _others(ledger: Ledger, filters: Filters, found: Found) -> list[str]:
    """A word on the games that the league in use keeps out of the table."""
    league = found.seasons[0].league.name
    if not filters.tonight:
        note = f"That is {league} alone. For every game: cheat-ref scoreboard --league none"
        return [note] if has_games_outside(ledger) else []
    inside = {game.number for season in found.seasons for game in season.games}
    games = list_games(ledger, filters.selection(ledger))
    outside = sum(game.counts and game.number not in inside for game in games)
    advice = "For every game: cheat-ref scoreboard --tonight --league none"
    return [f"Tonight had {counted(outside, 'game')} outside {league}. {advice}"] if outside else []


def _footnote(found: Found, players: Sequence[Standing]) -> Output:
    """Only the one that matters most."""
    note = gaps_note(with_gaps(found.games))
    if note or any(not each.rating.provisional for each in players):
        yield Notice("", note or ratings.EXPLANATION, tone="faint")


@click.command()
@click.argument("names", nargs=-1, required=True, shell_complete=completion.players)
@filter_options
@reports
def stats(names: tuple[str, ...], **chosen: Any) -> Output:
    """Show one player's figures, or several side by side, from the games that count."""
    ledger = chosen_ledger()
    listed = names if len(names) == 1 else typed_names(ledger, names).names
    players = dict.fromkeys(Players(ledger).named(name).shown for name in listed)
    found = Filters(**chosen).find(ledger)
    figures = list(map(profiles(found.games, found.method), players))
    if len(figures) == 1:
        yield Data(figures[0].as_json())
        yield from scores.profile_page(figures[0], width())
    else:
        yield Data({"players": [each.as_json() for each in figures]})
        yield from scores.side_by_side(figures)


@click.command()
@filter_options
@player_option(
    "--player", "names", multiple=True, help="Only their games. Repeat for games with all."
)
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help=f"Not just the last {_RECENT_GAMES}. JSON always has all.",
)
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the last N.")
@click.option("--date", metavar="DATE", help="Only that night's.")
@reports
def games(
    names: tuple[str, ...], everything: bool, last: int | None, date: str | None, **chosen: Any
) -> Output:
    """List games in the order played."""
    if date is not None:
        if chosen["since"] or chosen["until"]:
            raise click.UsageError("Give --date, or --since and --until.")
        chosen |= {"since": date, "until": date}
    ledger, filters = chosen_ledger(), Filters(**chosen)
    whose = {Players(ledger).named(name).counts_as for name in names}
    found = filters.find(ledger, players=tuple(whose)).games[-last if last else 0 :]
    yield Data({"games": lambda: [game.as_json() for game in found]})
    if not found:
        is_filtered = str(filters) or names
        yield Notice("No games match." if is_filtered else f"No games yet. {_HOW_TO_START}")
    elif everything or last or len(found) <= _RECENT_GAMES:
        yield scores.games_table(found)
    else:
        yield scores.games_table(found[-_RECENT_GAMES:])
        more = f"The last {_RECENT_GAMES} of {len(found):,}. --all lists every one."
        yield Notice(more, tone="faint")
