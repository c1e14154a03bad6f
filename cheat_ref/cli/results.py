"""`record`, and what the commands that correct a result share with it."""

from collections.abc import Collection, Sequence
from functools import cached_property

import click
from msgspec.structs import replace

from cheat_ref.cli import common_options
from cheat_ref.cli.context import chosen_ledger, typed_names
from cheat_ref.cli.output import Output, accepted
from cheat_ref.league.race import Honours, honours, other_scoring_words
from cheat_ref.league.seasons import season_with
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import Selection, list_games, newest_first
from cheat_ref.referee import new_games, record_keeping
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


class Aftermath:
    """Made before games in these leagues change, to say how they then stand and who is crowned."""

    def __init__(self, ledger: Ledger, league_ids: Collection[str | None] | None) -> None:
        self._ledger, self._league_ids = ledger, league_ids
        self._before = honours(ledger, league_ids)

    @cached_property
    def honours(self) -> Honours:
        return honours(self._ledger, self._league_ids)

    def report(
        self, numbers: Sequence[int], deed: str, *remarks: Notice, **fields: object
    ) -> Output:
        games = list_games(self._ledger, Selection(numbers=tuple(numbers)))
        listed = [game.as_json() for game in games]
        yield accepted({"games": listed} if listed[1:] else {**listed[0], **fields})
        for game in games:
            about = truthy((dates.date_words(game.night), f"{game.rules} rules", game.league))
            yield Notice(f"{deed} game {game.number} ({', '.join(about)}): {game.result_words}")
            yield Notice(*truthy([game.note]), tone="faint")
        yield from remarks
        yield champion_news(self._before, self.honours)


def given_result(
    ledger: Ledger,
    names: Sequence[str],
    date: str | None,
    winners: Sequence[str],
    losers: Sequence[str],
) -> GivenResult:
    listed = typed_names(ledger, names, date)
    record_keeping.check_verbs_are_not_names(ledger, " ".join(names))
    return GivenResult(listed, winners, losers)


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
    given = given_result(ledger, names, date, winners, losers)
    if not names:
        given = given._replace(listed=given.listed._replace(names=_last_players(ledger)))
    played, result = dates.read_played(given.listed.date), given.read(ledger)
    players = list(result)
    chosen = Leagues(ledger).for_game(league, players)
    left_out = None if league or friendly else new_games.left_out_of(ledger, players)
    scoring = new_games.rules_for(chosen, rules, settings)
    opening = replace(
        new_games.result_only(result, scoring, played, friendly),
        league=chosen.id if chosen else None,
        note=record_keeping.tidy_remark(note or ""),
    )
    aftermath, remarks = Aftermath(ledger, [opening.league]), new_games.newcomers(ledger, players)
    game = record_keeping.record(ledger, opening)
    warnings = []
    if left_out:
        move = f"cheat-ref league add {as_argument(left_out)} {game.number}"
        warnings.append(f"{new_games.strangers_words(left_out)} To put it in: {move}")
    if season := season_with(ledger, opening.league, game.number):
        warnings.append(other_scoring_words(season, game.number))
    if same_as := record_keeping.same_as(ledger, game):
        advice = "If it was entered twice, `cheat-ref undo` removes it."
        warnings.append(f"It is the same as game {same_as}. {advice}")
    yield Notice(*remarks, tone="warning")
    warning = Notice(*truthy(warnings), tone="warning", vital=True)
    yield from aftermath.report([game.number], "Recorded", warning, same_as=same_as)
