"""`scoreboard`, `stats` and `games`."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Any

import click

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import filter_options, player_option, reports, standing_options
from cheat_ref.cli.context import chosen_ledger
from cheat_ref.cli.output import Data, Output
from cheat_ref.league.filters import Filters, Found, scoring_of
from cheat_ref.league.profile import profile
from cheat_ref.league.race import race_words
from cheat_ref.league.standings import Standing, gaps_note, standings, unfinished, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import has_games_outside
from cheat_ref.ledger.players import Players
from cheat_ref.support.text import counted, truthy
from cheat_ref.terminal.screen import width
from cheat_ref.views.scores import (
    for_sharing,
    games_table,
    profile_page,
    scoreboard_page,
    unfinished_note,
)
from cheat_ref.wording.blocks import Notice

_RECENT_GAMES = 20
_HOW_TO_START = (
    "Play one with `cheat-ref play`, or keep a result with `cheat-ref record Ann Bo Cy`."
)


def _standings_data(found: Found, players: Sequence[Standing]) -> Data:
    games, _, season = found
    return Data(
        {
            "players": [player.as_json() for player in players],
            "games": sum(game.counts for game in games),
            "games_with_gaps": lambda: with_gaps(games),
            "unfinished": unfinished(games),
            "titles": lambda: [title._asdict() for title in titles(players)],
            **({"league": season.league.name, "season": season.number} if season else {}),
        }
    )


@click.command()
@filter_options
@standing_options
@click.option("--all", "everyone", is_flag=True, help="With the players who are hidden.")
@click.option("--share", is_flag=True, help="A few plain lines to paste into a group chat.")
@reports
def scoreboard(
    scoring: str | None, min_games: int, sort: str, everyone: bool, share: bool, **chosen: Any
) -> Output:
    """Show the standings. Friendly, void, abandoned and unfinished games don't count."""
    ledger, filters = chosen_ledger(), Filters(**chosen)
    found, scale = filters.find(ledger, for_standings=True), scoring_of(scoring)
    hidden: Set[str] = set() if everyone else Players(ledger).hidden()

    def ranked(found: Found) -> list[Standing]:
        left_out = found.season.left_out(hidden) if found.season else hidden
        options = scale.options if scale else None
        return standings(found.games, options, sort=sort, min_games=min_games, hidden=left_out)

    players = ranked(found)
    yield _standings_data(found, players)
    if found.season and found.is_between_seasons and not filters.season:
        yield Notice(f"{found.season.title} has no scored games yet. The last one:", aside=share)
        filters = replace(Filters(**chosen), season=str(found.season.number - 1))
        found = filters.find(ledger)
        players = ranked(found)
    games, season = found.games, found.season
    scored = sum(game.counts for game in games)
    about = truthy((counted(scored, "game"), str(filters), scoring and f"scored as {scoring}"))
    heading = f"Cheat standings: {', '.join(about)}"
    is_the_race = not (scoring or filters.rules or filters.is_by_date)  # or it has other points
    race = race_words(season) if season and is_the_race else ""
    if share:  # above the lines to be copied, and not among them
        yield from unfinished_note(games, aside=True)
    if scored and not players:
        is_all_hidden = hidden and min_games <= 1
        yield Notice(
            "Everyone is hidden. --all shows them."
            if is_all_hidden
            else f"Nobody has played {min_games} games yet."
        )
    elif not players:
        yield Notice(
            f"No scored games ({filters})."
            if str(filters)
            else f"No scored games yet. {_HOW_TO_START}"
        )
    elif share:
        yield from for_sharing(heading, players, race)
    else:
        yield from scoreboard_page(heading, players, race)
        yield Notice(*truthy([gaps_note(with_gaps(games))]), tone="faint")
    if not share:
        yield from unfinished_note(games)
    if (
        not (share or chosen["league"])
        and Leagues(ledger).chosen(None)
        and has_games_outside(ledger)
    ):
        yield Notice(
            "That is the league alone. For every game: cheat-ref scoreboard --league none",
            tone="faint",
        )


@click.command()
@click.argument("name", shell_complete=completion.players)
@filter_options
@reports
def stats(name: str, **chosen: Any) -> Output:
    """Show one player's figures, from the games that count."""
    ledger = chosen_ledger()
    player = Players(ledger).named(name)
    figures = profile(player.shown, Filters(**chosen).find(ledger).games)
    yield Data(figures.as_json())
    yield from profile_page(figures, width())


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
@reports
def games(names: tuple[str, ...], everything: bool, **chosen: Any) -> Output:
    """List games in the order played."""
    ledger, filters = chosen_ledger(), Filters(**chosen)
    whose = {Players(ledger).named(name).counts_as for name in names}
    found = filters.find(ledger, players=tuple(whose)).games
    yield Data({"games": lambda: [game.as_json() for game in found]})
    if not found:
        yield Notice(
            "No games match." if str(filters) or names else f"No games yet. {_HOW_TO_START}"
        )
    else:
        yield from games_table(found if everything else found[-_RECENT_GAMES:])
        if len(found) > _RECENT_GAMES and not everything:
            yield Notice(
                f"The last {_RECENT_GAMES} of {len(found):,}. --all lists every one.", tone="faint"
            )
