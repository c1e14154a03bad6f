"""The race that a game is part of."""

from collections.abc import Sequence

from cheat_ref.league.race import race_words
from cheat_ref.league.seasons import Season, seasons_of
from cheat_ref.league.standings import Standing, standings
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Scores


def season_scores(season: Season, players: Sequence[Standing]) -> Scores:
    return Scores(season.title, players, False, race_words(season), season.is_over)


def race_of(referee: Referee) -> Scores | None:
    league = Leagues(referee.ledger).by_id(referee.record.league)
    for season in seasons_of(referee.ledger, league) if league else ():
        if any(game.number == referee.number for game in season.games):
            return season_scores(season, standings(season.games))
    return None
