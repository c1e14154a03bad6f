"""A season in words: how it ends, how it stands, and who won it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cheat_ref.league.points import tidy
from cheat_ref.league.seasons import Season, champions, seasons_of
from cheat_ref.league.standings import Standing
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import Terms
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.support.text import as_argument, counted, joined, ordinal, truthy

Honours = Mapping[tuple[str, int], Season]  # those that are over, by league and number


def ending_words(terms: Terms) -> str:
    if terms.points:
        return f"first to {counted(terms.points, 'point')}"
    if terms.games:
        return f"{counted(terms.games, 'game')} a season"
    return f"a season every {terms.every}" if terms.every else "a season lasts until it is closed"


def method_words(terms: Terms) -> list[str]:
    """Where its table is not the usual one."""
    parts = (
        terms.scoring and f"scored as {terms.scoring.name}",
        terms.best and f"the best {counted(terms.best, 'game')} earn points",
        terms.rank_by == "average" and "ranked by average",
        terms.tie_break == "head-to-head" and "ties parted head to head",
        terms.min_games and f"the title takes {counted(terms.min_games, 'game')}",
    )
    return truthy(parts)


def terms_words(terms: Terms) -> str:
    return ", ".join((ending_words(terms), *method_words(terms)))


def other_scoring_words(season: Season, game: int) -> str:
    if game not in season.rescored:
        return ""
    change = f"cheat-ref league set {as_argument(season.league.name)} --scoring RULES"
    why = "by the league's scoring" if season.terms.scoring else "as its first game was"
    return (
        f"Game {game}'s rules have other scoring. In {season.title} it is scored {why} "
        f"({season.scored_as}). To score the season another way: {change}"
    )


def moves(before: Sequence[Standing], after: Sequence[Standing]) -> Iterator[str]:
    """Who has a new place in the table."""
    ranks = {each.name: each.rank for each in before}
    for each in after:
        if (was := ranks.get(each.name, each.rank)) != each.rank:
            way = "up" if each.rank < was else "down"
            yield f"{each.name} moves {way} from {ordinal(was)} to {ordinal(each.rank)}."


def points_needed(season: Season) -> float | None:
    target = season.terms.points
    return max(0, tidy(target - season.best)) if target and not season.is_over else None


def games_left(season: Season) -> int | None:
    length = season.terms.games
    return length - season.scored if length and not season.is_over else None


def league_json(seasons: Sequence[Season]) -> dict[str, object]:
    current = seasons[-1]
    terms = current.terms
    return {
        "name": current.league.name,
        "ends": {"points": terms.points, "games": terms.games, "every": terms.every},
        "rules": terms.rules and terms.rules.name,
        "scoring": terms.scoring and terms.scoring.name,
        "best": terms.best,
        "min_games": terms.min_games,
        "tie_break": terms.tie_break,
        "rank_by": terms.rank_by,
        "bonuses": [
            {"player": name, "points": points, "reason": reason}
            for name, points, reason, _ in current.awards
        ],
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
    top, terms = season.leading, season.terms
    if not top and season.is_over:
        return f"{season.title} has no champion: nobody played enough games."
    if not top:
        return f"No scored games yet: {ending_words(terms)}."
    leaders, is_one = [each.name for each in top], len(top) == 1
    best = counted(top[0].points, "point")
    if terms.rank_by == "average":
        best = f"{counted(tidy(round(top[0].per_game, 2)), 'point')} a game"
    if (terms.min_games or 1) > 1 and top[0].games >= (terms.min_games or 1):
        best += f" (of those with {terms.min_games} games)"
    if season.is_over:
        return f"{_crowned(leaders)} of {season.title}, with {best}!"
    lead = f"{joined(leaders)} {'leads' if is_one else 'lead'} with {best}"
    if needed := points_needed(season):
        return f"{lead}, and {'needs' if is_one else 'need'} {needed} more to reach {terms.points}."
    if left := games_left(season):
        return f"{lead}, with {counted(left, 'game')} to go."
    return f"{lead}. The season ends with the {terms.every}." if terms.every else f"{lead}."


def honours(ledger: Ledger, league_ids: Iterable[str | None] | None = None) -> Honours:
    """Of these leagues and any that they are matches in, or of all."""
    known = Leagues(ledger)
    if league_ids is None:
        leagues = known.all()
    else:
        leagues = list(filter(None, map(known.by_id, league_ids)))
        leagues += filter(None, [known.by_id(each.terms.within) for each in leagues])
    seasons = (season for league in leagues for season in seasons_of(ledger, league))
    return {(each.league.name, each.number): each for each in seasons if each.is_over}


def changes_of_champion(before: Honours, after: Honours) -> Iterator[str]:
    for key in sorted(before.keys() | after.keys()):
        was, now = (each[key].leaders if key in each else [] for each in (before, after))
        season = f"{key[0]}, season {key[1]}"
        if was and not now:
            yield f"{season} has no champion now. It was {joined(was)}."
        elif now and not was:
            yield f"{_crowned(now)} of {season}!"
        elif was != now:
            yield f"{_crowned(now)} of {season} now, in place of {joined(was)}."
