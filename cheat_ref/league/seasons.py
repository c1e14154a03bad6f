"""A league's seasons and champions. None is stored, so every correction reaches them."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence, Set
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property, partial
from heapq import heappop, heappush
from math import inf

from cheat_ref.game.options import Options
from cheat_ref.league.points import points, tidy
from cheat_ref.league.standings import Award, Method, Standing, standings
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import Bonus, League, Terms
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import GameSummary, Selection, list_games, scoring_in
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.stored_rules import decode_rules
from cheat_ref.ledger.summaries import sorting_key
from cheat_ref.support.dates import night_of, now, tonight

_DIGITS_OF_A_PERIOD = {"year": 4, "month": 7, None: 0}  # of an ISO date


@dataclass
class Season:
    league: League
    number: int
    is_as_played: bool = False  # it ended when each game still had its own scoring
    games: list[GameSummary] = field(default_factory=list)  # with any that don't count
    scored: int = 0
    scoring: Options | None = None  # once it has a scored game
    scored_as: str = ""  # the name of those rules
    rescored: set[int] = field(default_factory=set)  # the games whose own scoring is another
    awards: list[Award] = field(default_factory=list)
    first_night: str = ""
    closed_by: list[str] = field(default_factory=list)  # the ids of the closings that ended it
    is_over: bool = False
    hidden: Set[str] = frozenset()  # from its race too, where it is only a year of games
    dropped: set[tuple[int, str]] = field(default_factory=set)  # by game and name
    _played: Counter[str] = field(default_factory=Counter)
    _totals: dict[str, float] = field(default_factory=lambda: defaultdict(int))
    _best_games: dict[str, list[tuple[float, int]]] = field(default_factory=dict)

    @property
    def terms(self) -> Terms:
        """Those that it ended with, or has now."""
        for change in reversed(self.league.changes.values()):
            period = (self.first_night or tonight().isoformat())[: len(change.period)]
            if (period, self.number) >= (change.period, change.season):
                return change.terms
        return self.league.first_terms

    @property
    def period(self) -> str:
        """2026 or 2026-03, where seasons follow the calendar."""
        return _period(self.terms, self.first_night)

    def has_any(self, numbers: Container[int]) -> bool:
        return any(game.number in numbers for game in self.games)

    def add(self, game: GameSummary) -> None:
        if game.counts:
            self.scored += 1
            self.first_night = self.first_night or game.night or ""
            game = game if self.is_as_played else self._on_its_scale(game)
            for seat in game.regulars:
                self._earn(seat.name, game.number, points(seat, game.seats, game.scoring))
        self.games.append(game)

    def _on_its_scale(self, game: GameSummary) -> GameSummary:
        if self.scoring is None:
            given = self.terms.scoring
            self.scoring = scoring_in(decode_rules(given).options) if given else game.scoring
            self.scored_as = given.name if given else game.rules
        if game.scoring is self.scoring or game.scoring == self.scoring:
            return game
        self.rescored.add(game.number)
        return game._replace(scoring=self.scoring)

    def _earn(self, name: str, game: int, earned: float) -> None:
        self._played[name] += 1
        self._totals[name] += earned
        if best := self.terms.best:
            kept = self._best_games.setdefault(name, [])
            heappush(kept, (earned, game))
            if len(kept) > best:
                lost, worst = heappop(kept)
                self._totals[name] -= lost
                self.dropped.add((worst, name))

    def award(self, award: Award) -> None:
        self.awards.append(award)
        self._totals[award.name] += award.points

    @property
    def figures(self) -> dict[str, float]:
        """What each player is ranked by, so far."""
        terms, figures = self.terms, {}
        for name, total in self._totals.items():
            counting = min(self._played[name], terms.best or self.scored)
            figures[name] = tidy(total / (counting or 1) if terms.rank_by == "average" else total)
        return figures

    @property
    def method(self) -> Method:
        return Method(self.terms, self.awards, self.dropped)

    @cached_property
    def leading(self) -> list[Standing]:
        """Of those with enough games or, while it lasts and nobody has, of everyone.

        It is worked out once, and so is asked only after the last game has been added.
        """
        table = partial(standings, self.games, None, self.method, hidden=self.hidden, rated=False)
        rows = table(min_games=self.terms.min_games or 0, sort="name")
        if not rows and not self.is_over:
            rows = table(sort="name")
        return [each for each in rows if each.rank == 1]

    @property
    def leaders(self) -> list[str]:
        """Once it is over, they are the champions."""
        return [each.name for each in self.leading]

    @property
    def best(self) -> float:
        return max((each.points for each in self.leading), default=0)

    def left_out(self, hidden: Set[str]) -> Set[str]:
        """Of the hidden players. A table that left out its leader would contradict the race."""
        return set() if self.is_over or not hidden else hidden - set(self.leaders)

    def table(self, hidden: Set[str] = frozenset(), rated: bool = True) -> list[Standing]:
        left_out = self.hidden | self.left_out(hidden)
        return standings(self.games, method=self.method, hidden=left_out, rated=rated)

    @property
    def has_met_target(self) -> bool:
        terms = self.terms
        if terms.points is None:
            return self.scored == terms.games
        regulars = (name for name, games in self._played.items() if games >= (terms.min_games or 1))
        return any(tidy(self._totals[name]) >= terms.points for name in regulars)

    @property
    def title(self) -> str:
        period = self.period
        if self.terms.every == "month" and period:
            period = f"{date.fromisoformat(f'{period}-01'):%b %Y}"
        return f"{self.league.name}, season {self.number}" + (f" ({period})" if period else "")


def _period(terms: Terms, night: str | None) -> str:
    return (night or "")[: _DIGITS_OF_A_PERIOD[terms.every]]


class _Calendar:
    """Takes a league's games in order, with its closings and bonuses as their times come."""

    def __init__(self, ledger: Ledger, league: League, seasons_as_played: float) -> None:
        self._players, self._league, self._as_played = Players(ledger), league, seasons_as_played
        moments = {key: each.ends for key, each in league.closings.items()}
        moments |= {key: each.at for key, each in league.bonuses.items()}
        self._waiting = sorted((sorting_key(at, at), key) for key, at in moments.items())[::-1]
        self.current = Season(league, 1, is_as_played=seasons_as_played > 0)
        self.seasons = [self.current]

    def _next_season(self) -> None:
        self.current.is_over, number = True, self.current.number + 1
        self.current = Season(self._league, number, is_as_played=number <= self._as_played)
        self.seasons.append(self.current)

    def run(self, games: Sequence[GameSummary], until: datetime | None = None) -> list[Season]:
        end = sorting_key(until, until) if until else None
        for game in games:
            if game.night:  # undated games come first, whenever they were entered
                if end and game.instant > end:
                    break
                self._pass_time(game.instant, game.night)
            self.current.add(game)
            if game.counts and self.current.has_met_target:
                self._next_season()
        self._pass_time(end, night_of(until or now()).isoformat())
        self.current.first_night = self.current.first_night or tonight().isoformat()
        return self.seasons

    def _pass_time(self, instant: str | None, night: str) -> None:
        while self._waiting and (instant is None or self._waiting[-1][0] < instant):
            key = self._waiting.pop()[1]
            if key in self._league.bonuses:
                self._award(self._league.bonuses[key])
            else:
                self._close(key)
        self._reach(night)

    def _reach(self, night: str) -> None:
        if self.current.period and self.current.period < _period(self.current.terms, night):
            self._next_season()

    def _award(self, bonus: Bonus) -> None:
        self._reach(night_of(bonus.at).isoformat())
        player = self._players.by_uuid(bonus.player.id)
        name = player.shown if player else bonus.player.name
        self.current.award(Award(name, tidy(bonus.points), bonus.reason, self.current.scored))
        if self.current.has_met_target:
            self._next_season()

    def _close(self, key: str) -> None:
        closings, seasons = self._league.closings, self.seasons
        ends, since = closings[key]
        closed_in = _period(self.current.terms, night_of(ends).isoformat())
        last = next((each for each in reversed(seasons) if each.closed_by), None)
        if last and since and since < closings[last.closed_by[0]].ends:
            last.closed_by.append(key)  # by a laptop that hadn't heard that it was closed
        elif self.current.scored and closed_in <= (self.current.period or closed_in):
            self.current.closed_by.append(key)
            self._next_season()
        elif not self.current.scored and len(seasons) > 1 and seasons[-2].closed_by:
            seasons[-2].closed_by.append(key)  # closed on two laptops


def seasons_of(ledger: Ledger, league: League) -> list[Season]:
    """Oldest first. The last is the current one, which may have no games yet."""
    games, as_played = list_games(ledger, Selection(league_ids=tuple(league.ids))), 0
    if league.upgraded:
        as_played = len(_Calendar(ledger, league, inf).run(games, league.upgraded)) - 1
    return _Calendar(ledger, league, as_played).run(games)


def season_with(ledger: Ledger, league_id: str | None, number: int) -> Season | None:
    """The one that has this game."""
    league = Leagues(ledger).by_id(league_id)
    seasons = seasons_of(ledger, league) if league else ()
    return next((season for season in seasons if season.has_any({number})), None)


def latest_played(seasons: Sequence[Season]) -> Season:
    """The current season or, until it has a scored game, the one just won."""
    return next((each for each in reversed(seasons) if each.scored), seasons[-1])


def champions(seasons: Sequence[Season]) -> dict[int, list[str]]:
    return {each.number: won for each in seasons if each.is_over and (won := each.leaders)}
