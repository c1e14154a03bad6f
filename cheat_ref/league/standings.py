"""The standings that games add up to."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence, Set
from dataclasses import dataclass, field
from itertools import groupby, permutations
from typing import Any, NamedTuple

from cheat_ref.game.options import Options
from cheat_ref.league.points import points, tidy
from cheat_ref.league.ratings import UNRATED, Rating, rating_histories
from cheat_ref.ledger.league_events import Terms
from cheat_ref.ledger.listing import GameSummary, SeatSummary
from cheat_ref.support.text import counted, name_key

_RECENT = 5


class Award(NamedTuple):
    """A bonus, or with points below 0 a penalty."""

    name: str
    points: float
    reason: str
    after: int = 0  # so many of its season's games

    def __str__(self) -> str:
        words = f"{self.name} {self.points:+} {'bonus' if self.points > 0 else 'penalty'}"
        return f"{words}: {self.reason}" if self.reason else words


class Method(NamedTuple):
    """A league's own way of making a table."""

    terms: Terms = Terms()
    awards: Sequence[Award] = ()
    dropped: Set[tuple[int, str]] = frozenset()  # by game and name: not among their best


PLAIN = Method()


@dataclass
class Standing:
    name: str
    ratings: list[Rating] = field(default_factory=list)
    seats: list[SeatSummary] = field(default_factory=list)  # one for each game, oldest first
    points: float = 0  # with any bonus
    bonus: float = 0
    dropped: int = 0  # games that earned no points, not being among their best
    wins: int = 0
    rank: int = 0
    is_shared: bool = False

    @property
    def position(self) -> str:
        return f"{self.rank}=" if self.is_shared else str(self.rank)

    @property
    def win_percent(self) -> float:
        return 100 * self.wins / (self.games or 1)

    @property
    def games(self) -> int:
        return len(self.seats)

    @property
    def per_game(self) -> float:
        return self.points / (self.games - self.dropped or 1)

    @property
    def rating(self) -> Rating:
        return self.ratings[-1] if self.ratings else UNRATED

    @property
    def form(self) -> str:
        """The last few places, latest last: W for a win, and - where the place isn't known."""
        recent = (seat.place for seat in self.seats[-_RECENT:])
        return " ".join("W" if place == 1 else str(place or "-") for place in recent)

    @property
    def longest_streak(self) -> int:
        runs = groupby(seat.place == 1 for seat in self.seats)
        return max((len(list(run)) for won, run in runs if won), default=0)

    @property
    def figures(self) -> tuple[object, ...]:
        """A row of the scoreboard, after the name."""
        rates = f"{self.win_percent:.0f}%", f"{self.per_game:.1f}"
        return self.games, self.wins, self.points, *rates, self.rating, self.form

    def total(self, figure: str) -> int:
        return sum(getattr(seat, figure) for seat in self.seats)

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "rank": self.rank,
            "games": self.games,
            "wins": self.wins,
            "points": self.points,
            "bonus": self.bonus,
            "points_per_game": round(self.per_game, 2),
            "win_percent": round(self.win_percent, 1),
            "rating": self.rating.value,
            "provisional": self.rating.provisional,
            "form": [seat.place for seat in self.seats[-_RECENT:]],
        }


_SORT_KEYS: dict[str, Callable[[Standing], float]] = {
    "points": lambda each: each.points,
    "wins": lambda each: each.wins,
    "games": lambda each: each.games,
    "average": lambda each: each.per_game,
    "win-percent": lambda each: each.win_percent,
    "rating": lambda each: each.rating.value,
}


def standings(
    games: Iterable[GameSummary],
    scoring: Options | None = None,
    method: Method = PLAIN,
    *,
    sort: str | None = None,
    min_games: int = 0,
    hidden: Container[str] = (),
    rated: bool = True,
) -> list[Standing]:
    """Of the games that count. Each is scored by its own rules, unless `scoring` is given."""
    scored = [game for game in games if game.counts]
    table: dict[str, Standing] = {}

    def row(name: str) -> Standing:
        return table.get(name) or table.setdefault(name, Standing(name))

    for game in scored:
        for seat in game.regulars:
            standing = row(seat.name)
            standing.seats.append(seat)
            standing.wins += seat.place == 1
            if (game.number, seat.name) in method.dropped:
                standing.dropped += 1
            else:
                standing.points += points(seat, game.seats, scoring or game.scoring)
    for award in method.awards:
        row(award.name).bonus += award.points
    for name, ratings in rating_histories(scored).items() if rated else ():
        table[name].ratings = ratings
    for standing in table.values():
        standing.points = tidy(standing.points + standing.bonus)
        standing.bonus = tidy(standing.bonus)
    rows = [each for each in table.values() if each.games >= min_games and each.name not in hidden]
    first = _SORT_KEYS.get(sort or "", _SORT_KEYS[method.terms.rank_by])
    _rank(rows, first, scored if method.terms.tie_break == "head-to-head" else ())
    return sorted(rows, key=lambda each: name_key(each.name)) if sort == "name" else rows


def times_ahead(games: Iterable[GameSummary]) -> Counter[tuple[str, str]]:
    """How often the first of each pair is known to have finished ahead of the second."""
    ahead: Counter[tuple[str, str]] = Counter()
    for game in games:
        seats = zip(game.seats, game.possible_places, strict=True)
        for (one, own), (other, theirs) in permutations(seats, 2):
            if own.most < theirs.least:
                ahead[one.name, other.name] += 1
    return ahead


def _rank(
    rows: list[Standing], first: Callable[[Standing], float], meetings: Sequence[GameSummary]
) -> None:
    """Those who are level on points are parted by how they did in any `meetings`, then by wins."""
    ahead = times_ahead(meetings)
    figures = {each.name: (-tidy(first(each)), -each.points) for each in rows}

    def merit(each: Standing) -> tuple[float, ...]:
        own = figures[each.name]
        level = (name for name in figures if figures[name] == own) if ahead else ()
        deficit = sum(ahead[name, each.name] - ahead[each.name, name] for name in level)
        return *own, deficit, -each.wins

    rows.sort(key=lambda each: (merit(each), each.games, name_key(each.name)))
    rank = 1
    for _, run in groupby(rows, merit):
        level = list(run)
        for each in level:
            each.rank, each.is_shared = rank, len(level) > 1
        rank += len(level)


def at_one_table(games: Sequence[GameSummary], names: Iterable[str]) -> list[GameSummary]:
    """The games of these players, of those who played with them, and so on."""
    people, size, theirs = set(names), 0, list[GameSummary]()
    while len(people) > size:
        size = len(people)
        theirs = [game for game in games if any(seat.name in people for seat in game.regulars)]
        people |= {seat.name for game in theirs for seat in game.regulars}
    return theirs


def unfinished(games: Sequence[GameSummary]) -> list[int]:
    """The games whose winner would go missing."""
    scored = (game for game in games if not (game.void or game.friendly))
    return [game.number for game in scored if game.status == "unfinished"]


def gaps_note(games_with_gaps: int) -> str:
    """What a report says of the games in which not everything was recorded."""
    if not games_with_gaps:
        return ""
    games = counted(games_with_gaps, "game")
    return f"{games} had gaps: claims, pickups and places count only where they are known."


def with_gaps(games: Sequence[GameSummary]) -> int:
    return sum(game.gaps for game in games if game.counts)
