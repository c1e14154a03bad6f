"""One player's figures. With a real deck most lies are never seen, so none is a lie rate."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from cheat_ref.league.points import points, tidy
from cheat_ref.league.standings import PLAIN, Method, Standing, standings, times_ahead
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.support.text import name_key

_TOTALS = ("claims", "calls", "catches", "challenged", "caught", "picked_up", "sets", "fouls")
_LEAST_MEETINGS = 3  # before anyone is called a nemesis


class Rivalry(NamedTuple):
    name: str
    ahead: int
    behind: int
    level: int  # tied, or the order between them isn't known

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


@dataclass
class UnderRules:
    rules: str
    games: int = 0
    wins: int = 0
    points: float = 0


class Profile(NamedTuple):
    standing: Standing
    games_with_moves: int
    games_with_gaps: int
    rivalries: list[Rivalry]
    by_rules: list[UnderRules]

    @property
    def nemesis(self) -> Rivalry | None:
        """Whoever has finished ahead most often, net."""
        better = [r for r in self.rivalries if r.behind > r.ahead and r.games >= _LEAST_MEETINGS]
        return max(better, key=lambda rival: rival.behind - rival.ahead, default=None)

    def as_json(self) -> dict[str, Any]:
        player = self.standing
        unrated = {"name": player.name, "games": 0, "wins": 0, "points": 0, "rating": None}
        return {
            **(player.as_json() if player.games else unrated),
            "games_with_moves": self.games_with_moves,
            "games_with_gaps": self.games_with_gaps,
            **{figure: player.total(figure) for figure in _TOTALS},
            "wrong_calls": player.total("calls") - player.total("catches"),
            "longest_streak": player.longest_streak,
            "ratings": [{"game": each.game, "rating": each.value} for each in player.ratings],
            "head_to_head": [rival._asdict() for rival in self.rivalries],
            "by_rules": [asdict(each) for each in self.by_rules],
            "nemesis": self.nemesis and self.nemesis.name,
        }


def profiles(games: Sequence[GameSummary], method: Method = PLAIN) -> Callable[[str], Profile]:
    """`games` are everyone's, since a rating depends on how strong the others are."""
    table = {each.name: each for each in standings(games, method=method)}
    return lambda name: _profile(table.get(name) or Standing(name), games)


def _profile(standing: Standing, games: Sequence[GameSummary]) -> Profile:
    name = standing.name
    theirs = [game for game in games if game.counts and any(s.name == name for s in game.seats)]
    met = Counter(seat.name for game in theirs for seat in game.regulars if seat.name != name)
    ahead = times_ahead(theirs)
    rivalries = [
        Rivalry(other, won := ahead[name, other], lost := ahead[other, name], times - won - lost)
        for other, times in met.items()
    ]
    with_moves = sum(game.deal != "result" for game in theirs)
    with_gaps = sum(game.gaps for game in theirs)
    rivalries.sort(key=lambda rival: (-rival.games, name_key(rival.name)))
    return Profile(standing, with_moves, with_gaps, rivalries, _by_rules(name, theirs))


def _by_rules(name: str, games: Sequence[GameSummary]) -> list[UnderRules]:
    found: dict[str, UnderRules] = {}
    for game in games:
        for seat in game.seats:
            if game.counts and seat.name == name:
                under = found.setdefault(game.rules, UnderRules(game.rules))
                under.games += 1
                under.wins += seat.place == 1
                under.points = tidy(under.points + points(seat, game.seats, game.scoring))
    return sorted(found.values(), key=lambda each: (-each.games, each.rules))
