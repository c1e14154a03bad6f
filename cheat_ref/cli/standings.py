"""`scoreboard`, `stats` and `games`."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

import click

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import player_option, reports
from cheat_ref.cli.context import chosen_ledger
from cheat_ref.cli.filters import Filters, filter_options, scoring_of, standing_options
from cheat_ref.cli.output import print_json, wants_json
from cheat_ref.league.profile import profile
from cheat_ref.league.race import race_words
from cheat_ref.league.standings import gaps_note, standings, unfinished, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import has_games_outside
from cheat_ref.ledger.players import Players
from cheat_ref.support.text import counted, truthy
from cheat_ref.terminal import league_views
from cheat_ref.terminal.screen import show

_RECENT_GAMES = 20
_HOW_TO_START = (
    "Play one with `cheat-ref play`, or keep a result with `cheat-ref record Ann Bo Cy`."
)


@click.command()
@filter_options
@standing_options
@click.option("--all", "everyone", is_flag=True, help="With the players who are hidden.")
@click.option("--share", is_flag=True, help="A few plain lines to paste into a group chat.")
@reports
def scoreboard(
    scoring: str | None, min_games: int, sort: str, everyone: bool, share: bool, **chosen: Any
) -> None:
    """Show the standings. Friendly, void, abandoned and unfinished games don't count."""
    ledger, filters = chosen_ledger(), Filters(**chosen)
    games, seasons, season = filters.find(ledger, for_standings=True)
    if season and not (season.scored or filters.season or wants_json()) and len(seasons) > 1:
        show(f"{season.title} has no scored games yet. The last one:", error=share)
        filters = replace(Filters(**chosen), season=str(season.number - 1))
        games, _, season = filters.find(ledger)
    hidden: Set[str] = set() if everyone else Players(ledger).hidden()
    hidden = season.left_out(hidden) if season else hidden
    scale = scoring_of(scoring)
    players = standings(
        games, scale.options if scale else None, sort=sort, min_games=min_games, hidden=hidden
    )
    scored = sum(game.counts for game in games)
    if wants_json():
        print_json(
            {
                "players": [player.as_json() for player in players],
                "games": scored,
                "games_with_gaps": with_gaps(games),
                "unfinished": unfinished(games),
                "titles": [title._asdict() for title in titles(players)],
                **({"league": season.league.name, "season": season.number} if season else {}),
            }
        )
        return
    about = truthy((counted(scored, "game"), str(filters), scoring and f"scored as {scoring}"))
    heading = f"Cheat standings: {', '.join(about)}"
    is_the_race = not (scoring or filters.rules or filters.is_by_date)  # or it has other points
    race = race_words(season) if season and is_the_race else ""
    if share:  # above the lines to be copied, and not among them
        league_views.mention_unfinished(games, error=True)
    if scored and not players:
        is_all_hidden = hidden and min_games <= 1
        show(
            "Everyone is hidden. --all shows them."
            if is_all_hidden
            else f"Nobody has played {min_games} games yet."
        )
    elif not players:
        show(
            f"No scored games ({filters})."
            if str(filters)
            else f"No scored games yet. {_HOW_TO_START}"
        )
    elif share:
        league_views.show_for_sharing(heading, players, race)
    else:
        league_views.show_scoreboard(heading, players, race)
        show(*truthy([gaps_note(with_gaps(games))]), tone="faint")
    if not share:
        league_views.mention_unfinished(games)
    if (
        not (share or chosen["league"])
        and Leagues(ledger).chosen(None)
        and has_games_outside(ledger)
    ):
        show(
            "That is the league alone. For every game: cheat-ref scoreboard --league none",
            tone="faint",
        )


@click.command()
@click.argument("name", shell_complete=completion.players)
@filter_options
@reports
def stats(name: str, **chosen: Any) -> None:
    """Show one player's figures, from the games that count."""
    ledger = chosen_ledger()
    player = Players(ledger).named(name)
    figures = profile(player.shown, Filters(**chosen).find(ledger).games)
    if wants_json():
        print_json(figures.as_json())
    else:
        league_views.show_profile(figures)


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
def games(names: tuple[str, ...], everything: bool, **chosen: Any) -> None:
    """List games in the order played."""
    ledger, filters = chosen_ledger(), Filters(**chosen)
    whose = {Players(ledger).named(name).counts_as for name in names}
    found = filters.find(ledger, players=tuple(whose)).games
    if wants_json():
        print_json({"games": [game.as_json() for game in found]})
    elif not found:
        show("No games match." if str(filters) or names else f"No games yet. {_HOW_TO_START}")
    else:
        league_views.show_games(found if everything else found[-_RECENT_GAMES:])
        if len(found) > _RECENT_GAMES and not everything:
            show(
                f"The last {_RECENT_GAMES} of {len(found):,}. --all lists every one.", tone="faint"
            )
