"""The figures that can be asked about, each as one seat's share of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cheat_ref.league.standings import Standing
from cheat_ref.ledger.listing import GameSummary, SeatSummary
from cheat_ref.ledger.summaries import Tally
from cheat_ref.support.text import counted


class Figure(NamedTuple):
    noun: str
    plural: str
    did: str  # once, to follow a name
    of: Callable[[Tally], int]
    may_hide: Callable[[GameSummary, SeatSummary], bool]  # whether the true share could be more

    def total(self, player: Standing) -> float:
        return player.points if self.noun == "point" else sum(map(self.of, player.seats))

    def words(self, count: float) -> str:
        return counted(count, self.noun, self.plural)

    def unsure_in(self, games: Sequence[GameSummary], names: Sequence[str]) -> list[GameSummary]:
        return [
            game
            for game in games
            if any(seat.name in names and self.may_hide(game, seat) for seat in game.seats)
        ]


def _may_have_won(game: GameSummary, seat: SeatSummary) -> bool:
    return seat.place is None and all(each.place != 1 for each in game.seats)


def _may_have_lost(game: GameSummary, seat: SeatSummary) -> bool:
    return seat.place is None and not any(each.last for each in game.seats)


def _may_lack_calls(game: GameSummary, _: SeatSummary) -> bool:
    return game.gaps or game.deal == "result"


FIGURES = {
    "games": Figure("game", "games", "played", lambda _: 1, lambda *_: False),
    "wins": Figure("win", "wins", "won", lambda seat: seat.place == 1, _may_have_won),
    "points": Figure("point", "points", "scored", lambda _: 0, lambda _, seat: seat.place is None),
    "lasts": Figure("last place", "last places", "came last", lambda s: s.last, _may_have_lost),
    "catches": Figure("catch", "catches", "caught a lie", lambda s: s.catches, _may_lack_calls),
    "caught": Figure(
        "time caught", "times caught", "was caught", lambda s: s.caught, _may_lack_calls
    ),
    "wrong": Figure(
        "wrong call",
        "wrong calls",
        "called wrongly",
        lambda s: s.calls - s.catches,
        _may_lack_calls,
    ),
}
