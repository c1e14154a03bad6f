"""Points, and the standings that they add up to."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from cheat_ref.game.options import Options
from cheat_ref.league.ratings import Rating, rating_histories
from cheat_ref.ledger.listing import GameSummary, SeatSummary
from cheat_ref.ledger.summaries import Tally
from cheat_ref.support.text import counted, name_key

TIE_BREAK = "Ties go to more points, then more wins; = marks a shared rank."
_RECENT = 5


def points(seat: Tally, scoring: Options) -> float:
    """What one seat earned in one game."""
    places = scoring.scoring_places
    return tidy(
        (places[seat.place - 1] if seat.place and seat.place <= len(places) else 0)
        + (scoring.scoring_last if seat.last else 0)
        + scoring.scoring_per_card_left * (seat.cards_left or 0)
        + scoring.scoring_catch * seat.catches
        + scoring.scoring_wrong_call * (seat.calls - seat.catches)
        + scoring.scoring_caught * seat.caught
        + scoring.scoring_foul * seat.fouls
    )


def tidy(number: float) -> float:
    """Without the dust of binary fractions, and whole where it can be."""
    number = round(number, 6)
    return int(number) if number == int(number) else number


@dataclass
class Standing:
    name: str
    ratings: list[Rating]
    seats: list[SeatSummary] = field(default_factory=list)  # one for each game, oldest first
    points: float = 0
    wins: int = 0
    rank: int = 0
    is_shared: bool = False

    @property
    def position(self) -> str:
        return f"{self.rank}=" if self.is_shared else str(self.rank)

    @property
    def win_percent(self) -> float:
        return 100 * self.wins / self.games

    @property
    def games(self) -> int:
        return len(self.seats)

    @property
    def per_game(self) -> float:
        return self.points / self.games

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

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
    *,
    sort: str = "points",
    min_games: int = 1,
    hidden: Container[str] = (),
) -> list[Standing]:
    """Of the games that count. Each is scored by its own rules, unless `scoring` is given."""
    scored = [game for game in games if game.counts]
    table = {name: Standing(name, ratings) for name, ratings in rating_histories(scored).items()}
    for game in scored:
        for seat in game.regulars:
            standing = table[seat.name]
            standing.seats.append(seat)
            standing.points += points(seat, scoring or game.scoring)
            standing.wins += seat.place == 1
    for standing in table.values():
        standing.points = tidy(standing.points)
    rows = [each for each in table.values() if each.games >= min_games and each.name not in hidden]
    _rank(rows, _SORT_KEYS["points" if sort == "name" else sort])
    return sorted(rows, key=lambda each: name_key(each.name)) if sort == "name" else rows


def _rank(rows: list[Standing], first: Callable[[Standing], float]) -> None:
    def merit(each: Standing) -> tuple[float, ...]:
        return -first(each), -each.points, -each.wins

    rows.sort(key=lambda each: (merit(each), each.games, name_key(each.name)))
    rank = 1
    for _, run in groupby(rows, merit):
        level = list(run)
        for each in level:
            each.rank, each.is_shared = rank, len(level) > 1
        rank += len(level)


def unfinished(games: Sequence[GameSummary]) -> list[int]:
    """The games whose winner would go missing."""
    return [
        game.number
        for game in games
        if game.status == "unfinished" and not game.void and not game.friendly
    ]


def gaps_note(games_with_gaps: int) -> str:
    """What a report says of the games in which not everything was recorded."""
    if not games_with_gaps:
        return ""
    games = counted(games_with_gaps, "game")
    return f"{games} had gaps: claims, pickups and places count only where they are known."


def with_gaps(games: Sequence[GameSummary]) -> int:
    return sum(game.gaps for game in games if game.counts)
