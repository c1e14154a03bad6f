"""A season in words: how it ends, how it stands, and who won it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cheat_ref.league.seasons import Season, champions, seasons_of
from cheat_ref.league.standings import tidy
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import Terms
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.support.text import counted, joined

# By league and season.
Honours = Mapping[tuple[str, int], list[str]]


def ending_words(terms: Terms) -> str:
    if terms.points:
        return f"first to {counted(terms.points, 'point')}"
    if terms.games:
        return f"{counted(terms.games, 'game')} a season"
    return f"a season every {terms.every}" if terms.every else "a season lasts until it is closed"


def points_needed(season: Season) -> float | None:
    target = season.league.terms.points
    return tidy(target - season.best) if target and not season.is_over else None


def games_left(season: Season) -> int | None:
    length = season.league.terms.games
    return length - season.scored if length and not season.is_over else None


def league_json(seasons: Sequence[Season]) -> dict[str, object]:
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


def _crowned(names: list[str]) -> str:
    return f"{joined(names)} {'is the champion' if len(names) == 1 else 'are joint champions'}"


def race_words(season: Season) -> str:
    """Who leads and what is left, or who won."""
    leaders, best, terms = season.leaders, counted(season.best, "point"), season.league.terms
    who, is_one = joined(leaders), len(leaders) == 1
    if season.is_over:
        return f"{_crowned(leaders)} of {season.title}, with {best}!"
    if not leaders:
        return f"No scored games yet: {ending_words(terms)}."
    lead = f"{who} {'leads' if is_one else 'lead'} with {best}"
    if needed := points_needed(season):
        return f"{lead}, and {'needs' if is_one else 'need'} {needed} more to reach {terms.points}."
    if left := games_left(season):
        return f"{lead}, with {counted(left, 'game')} to go."
    return f"{lead}. The season ends with the {terms.every}." if terms.every else f"{lead}."


def honours(ledger: Ledger, league_ids: Iterable[str | None] | None = None) -> Honours:
    """The champions of these leagues, or of all."""
    known = Leagues(ledger)
    leagues = known.all() if league_ids is None else filter(None, map(known.by_id, league_ids))
    return {
        (league.name, number): players
        for league in leagues
        for number, players in champions(seasons_of(ledger, league)).items()
    }


def changes_of_champion(before: Honours, after: Honours) -> Iterator[str]:
    for name, number in sorted(before.keys() | after.keys()):
        was, now = (each.get((name, number), []) for each in (before, after))
        season = f"{name}, season {number}"
        if not now:
            yield f"{season} has no champion now. It was {joined(was)}."
        elif not was:
            yield f"{_crowned(now)} of {season}!"
        elif was != now:
            yield f"{_crowned(now)} of {season} now, in place of {joined(was)}."
