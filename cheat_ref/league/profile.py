"""One player's figures. With a real deck most lies are never seen, so none is a lie rate."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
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


class UnderRules(NamedTuple):
    rules: str
    games: int
    wins: int
    points: float


class Profile:
    def __init__(self, standing: Standing, games: Sequence[GameSummary]) -> None:
        self.standing, self._name = standing, standing.name
        self._games = [g for g in games if g.counts and any(s.name == self._name for s in g.seats)]
        self.games_with_moves = sum(game.deal != "result" for game in self._games)
        self.games_with_gaps = sum(game.gaps for game in self._games)

    @cached_property
    def rivalries(self) -> list[Rivalry]:
        met = Counter(seat.name for game in self._games for seat in game.regulars)
        ahead, found = times_ahead(self._games), []
        for other in met.keys() - {self._name}:
            won, lost = ahead[self._name, other], ahead[other, self._name]
            found.append(Rivalry(other, won, lost, met[other] - won - lost))
        return sorted(found, key=lambda rival: (-rival.games, name_key(rival.name)))

    @cached_property
    def by_rules(self) -> list[UnderRules]:
        found: dict[str, UnderRules] = {}
        for game in self._games:
            seat = next(each for each in game.seats if each.name == self._name)
            rules, games, wins, total = found.get(game.rules, (game.rules, 0, 0, 0))
            total = tidy(total + points(seat, game.seats, game.scoring))
            found[rules] = UnderRules(rules, games + 1, wins + (seat.place == 1), total)
        return sorted(found.values(), key=lambda each: (-each.games, each.rules))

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
            "by_rules": [each._asdict() for each in self.by_rules],
            "nemesis": self.nemesis and self.nemesis.name,
        }


def profiles(games: Sequence[GameSummary], method: Method = PLAIN) -> Callable[[str], Profile]:
    """`games` are everyone's, since a rating depends on how strong the others are."""
    table = {each.name: each for each in standings(games, method=method)}
    return lambda name: Profile(table.get(name) or Standing(name), games)
