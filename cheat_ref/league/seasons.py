"""A league's seasons and champions. None is stored, so every correction reaches them."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from datetime import date

from cheat_ref.league.standings import Standing, points, standings, tidy
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import Closed, League, Terms
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import GameSummary, Selection, list_games
from cheat_ref.ledger.records import TIMELESS, Record
from cheat_ref.ledger.summaries import sorting_key
from cheat_ref.support.dates import night_of, now, tonight
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import name_key

_DIGITS_OF_A_PERIOD = {"year": 4, "month": 7, None: 0}  # of an ISO date


@dataclass
class Season:
    league: League
    number: int
    games: list[GameSummary] = field(default_factory=list)  # with any that don't count
    scored: int = 0
    points: dict[str, float] = field(default_factory=lambda: defaultdict(int))
    wins: Counter[str] = field(default_factory=Counter)
    period: str = ""  # 2026 or 2026-03, where seasons follow the calendar
    closed_by: list[str] = field(default_factory=list)  # the ids of the closings that ended it
    is_over: bool = False

    def add(self, game: GameSummary) -> None:
        self.games.append(game)
        if game.counts:
            self.scored += 1
            self.period = self.period or _period(self.league.terms, game.night)
            for seat in game.regulars:
                self.points[seat.name] += points(seat, game.scoring)
                self.wins[seat.name] += seat.place == 1

    @property
    def best(self) -> float:
        return tidy(max(self.points.values(), default=0))

    @property
    def leaders(self) -> list[str]:
        """Most points, then most wins. Once it is over, they are the champions."""
        merit = {name: (tidy(total), self.wins[name]) for name, total in self.points.items()}
        best = max(merit.values(), default=None)
        return sorted((name for name in merit if merit[name] == best), key=name_key)

    def left_out(self, hidden: Set[str]) -> Set[str]:
        """Of the hidden players. A table that left out its leader would contradict the race."""
        return set() if self.is_over else hidden - set(self.leaders)

    def table(self, hidden: Set[str] = frozenset()) -> list[Standing]:
        return standings(self.games, hidden=self.left_out(hidden))

    @property
    def has_met_target(self) -> bool:
        terms = self.league.terms
        return self.scored == terms.games or bool(terms.points and self.best >= terms.points)

    @property
    def title(self) -> str:
        period = self.period
        if self.league.terms.every == "month" and period:
            period = f"{date.fromisoformat(f'{period}-01'):%b %Y}"
        return f"{self.league.name}, season {self.number}" + (f" ({period})" if period else "")


def _period(terms: Terms, night: str | None) -> str:
    return (night or "")[: _DIGITS_OF_A_PERIOD[terms.every]]


def seasons_of(ledger: Ledger, league: League) -> list[Season]:
    """Oldest first. The last is the current one, which may have no games yet."""
    closings = sorted((sorting_key(at, at), key) for key, (at, _) in league.closings.items())
    seasons = [Season(league, 1)]

    def end_season() -> None:
        seasons[-1].is_over = True
        seasons.append(Season(league, len(seasons) + 1))

    def pass_time(instant: str | None, night: str | None) -> None:
        """End the season if it was closed, or its time ran out, before this moment."""
        while closings and (instant is None or closings[0][0] < instant):
            key = closings.pop(0)[1]
            ends, since = league.closings[key]
            closed_in = _period(league.terms, night_of(ends).isoformat())
            last = next((each for each in reversed(seasons) if each.closed_by), None)
            if last and since and since < league.closings[last.closed_by[0]].ends:
                last.closed_by.append(key)  # by a laptop that hadn't heard that it was closed
            elif seasons[-1].scored and closed_in <= (seasons[-1].period or closed_in):
                seasons[-1].closed_by.append(key)
                end_season()
            elif not seasons[-1].scored and len(seasons) > 1 and seasons[-2].closed_by:
                seasons[-2].closed_by.append(key)  # closed on two laptops
        if seasons[-1].period and seasons[-1].period < _period(league.terms, night):
            end_season()

    for game in list_games(ledger, Selection(league_ids=tuple(league.ids))):
        if game.night:  # undated games come first, whenever they were entered
            pass_time(game.instant, game.night)
        seasons[-1].add(game)
        if game.counts and seasons[-1].has_met_target:
            end_season()
    pass_time(None, tonight().isoformat())
    seasons[-1].period = seasons[-1].period or _period(league.terms, tonight().isoformat())
    return seasons


def season_with(ledger: Ledger, record: Record) -> Season | None:
    league = Leagues(ledger).by_id(record.league)
    for season in seasons_of(ledger, league) if league else ():
        if any(game.number == record.number for game in season.games):
            return season
    return None


def closing_now(league: League) -> Closed:
    return Closed(now(), max((ends for ends, _ in league.closings.values()), default=TIMELESS))


def numbered_season(seasons: Sequence[Season], text: str) -> Season:
    for season in seasons:
        if text.strip() == str(season.number):
            return season
    known = "1" if len(seasons) == 1 else f"1 to {len(seasons)}"
    raise BadInput(
        f"{seasons[0].league.name} has no season {text[:20]}.", f"Give --season {known}, or all."
    )


def latest_played(seasons: Sequence[Season]) -> Season:
    """The current season or, until it has a scored game, the one just won."""
    return next((each for each in reversed(seasons) if each.scored), seasons[-1])


def champions(seasons: Sequence[Season]) -> dict[int, list[str]]:
    return {season.number: season.leaders for season in seasons if season.is_over}
