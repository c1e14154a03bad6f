"""`record`."""

from collections.abc import Sequence

import click

from cheat_ref.cli import common_options
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import Output, accepted
from cheat_ref.league.race import honours, other_scoring_words
from cheat_ref.league.seasons import season_with
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import Selection, list_games, newest_first
from cheat_ref.ledger.players import Players
from cheat_ref.referee import record_keeping
from cheat_ref.referee.new_games import left_out_of, rules_for, strangers_words
from cheat_ref.referee.record_keeping import GivenResult
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import as_argument, truthy
from cheat_ref.views.scores import champion_news
from cheat_ref.wording.blocks import Notice

end_options = common_options.combined(
    common_options.player_option(
        "--winner", "winners", multiple=True, help="Only the winner is known. Repeat for a tie."
    ),
    common_options.player_option(
        "--loser", "losers", multiple=True, help="Only the loser is known."
    ),
)
note_option = click.option("--note", metavar="TEXT", help="Something to remember the game by.")


def report(
    ledger: Ledger, numbers: Sequence[int], deed: str, *hints: str, **fields: object
) -> Output:
    games = list_games(ledger, Selection(numbers=tuple(numbers)))
    listed = [game.as_json() for game in games]
    yield accepted({"games": listed} if listed[1:] else {**listed[0], **fields})
    for game in games:
        about = truthy((dates.date_words(game.night), f"{game.rules} rules", game.league))
        yield Notice(f"{deed} game {game.number} ({', '.join(about)}): {game.result_words}")
        yield Notice(*truthy([game.note]), tone="faint")
    yield Notice(*hints, tone="faint")


def given_result(
    ledger: Ledger,
    names: Sequence[str],
    date: str | None,
    winners: Sequence[str],
    losers: Sequence[str],
) -> GivenResult:
    """`Kate won` is the same as --winner Kate."""
    words = " ".join(names).rsplit(" ", 1)
    if words[1:] in (["won"], ["wins"]) and Players(ledger).by_name(words[0]) and not winners:
        names, winners = (), words[:1]
    return GivenResult(typed_names(ledger, names, date), winners, losers)


def _last_players(ledger: Ledger) -> list[str]:
    for number in newest_first(ledger)[:1]:
        return list(log.seated_names(ledger, number))
    raise BadInput("Who else played?", "Name everyone, like: cheat-ref record Bo Ann Cy")


@click.command()
@common_options.names_argument(required=False)
@end_options
@common_options.date_option
@common_options.rules_option
@common_options.set_option
@common_options.friendly_option
@common_options.league_option
@note_option
@common_options.reports
def record(
    names: tuple[str, ...],
    winners: tuple[str, ...],
    losers: tuple[str, ...],
    date: str | None,
    rules: str | None,
    settings: tuple[str, ...],
    friendly: bool,
    league: str | None,
    note: str | None,
) -> Output:
    """Keep a result without its moves.

    NAMES are in finishing order, with Bo=Cy for a tie; or say it like: Ed beat Flo and Gus. With
    --winner or --loser, they are just everyone who played. Places that aren't known earn no points.
    With --winner alone, the last game's players are taken.
    """
    ledger = chosen_ledger()
    if not (names or winners or losers):
        raise click.UsageError("Give the NAMES in finishing order.")
    given = GivenResult(typed_names(ledger, names, date), winners, losers)
    if not names:
        given = given._replace(listed=given.listed._replace(names=_last_players(ledger)))
    played, players = dates.read_played(given.listed.date), list(given.read(ledger))
    chosen = Leagues(ledger).for_game(league, players)
    left_out = None if league or friendly else left_out_of(ledger, players)
    scoring = rules_for(chosen, rules, settings)
    league_id = chosen.id if chosen else None
    before = honours(ledger, [league_id])
    number, remarks, same_as = record_keeping.record(
        ledger, given, scoring, played, friendly, league_id, note or ""
    )
    yield Notice(*remarks, tone="warning")
    yield from report(ledger, [number], "Recorded", same_as=same_as)
    if left_out:
        move = f"cheat-ref league add {as_argument(left_out)} {number}"
        yield Notice(
            f"{strangers_words(left_out)} To put it in: {move}", tone="warning", vital=True
        )
    if season := season_with(ledger, league_id, number):
        yield Notice(*truthy([other_scoring_words(season, number)]), tone="warning", vital=True)
    if same_as:
        twice = f"It is the same as game {same_as}. If it was entered twice, `cheat-ref undo`"
        yield Notice(f"{twice} removes it.", tone="warning", vital=True)
    yield champion_news(before, honours(ledger, [league_id]))
