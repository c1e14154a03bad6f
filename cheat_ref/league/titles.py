"""Titles, each with the figure behind it, and none from too small a sample."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cheat_ref.league.standings import Standing
from cheat_ref.support.text import joined

LEAST_CALLS = 5
LEAST_PICKUP = 5
LEAST_STREAK = 2


class Title(NamedTuple):
    title: str
    players: list[str]
    figure: str

    def __str__(self) -> str:
        return f"{self.title}: {joined(self.players)} ({self.figure})"


_Entry = tuple[tuple[float, ...], str] | None  # how strong a player's claim is, and its figure


def _detector(player: Standing) -> _Entry:
    catches, calls = player.total("catches"), player.total("calls")
    if calls < LEAST_CALLS or not catches:
        return None
    return (catches / calls, calls), f"right in {catches} of {calls} calls"


def _caught(player: Standing) -> _Entry:
    caught, challenged = player.total("caught"), player.total("challenged")
    if challenged < LEAST_CALLS or not caught:
        return None
    return (caught / challenged, challenged), f"caught in {caught} of {challenged} calls"


def _pickup(player: Standing) -> _Entry:
    cards, is_unsure = max(
        ((s.biggest_pickup, s.pickup_is_unsure) for s in player.seats), default=(0, False)
    )
    figure = f"at least {cards} cards" if is_unsure else f"{cards} cards"
    return ((cards,), figure) if cards >= LEAST_PICKUP else None


def _streak(player: Standing) -> _Entry:
    wins = player.longest_streak
    return ((wins,), f"{wins} wins in a row") if wins >= LEAST_STREAK else None


_CONTESTS: dict[str, Callable[[Standing], _Entry]] = {
    "Best lie detector": _detector,
    "Most often caught": _caught,
    "Biggest pickup": _pickup,
    "Longest streak": _streak,
}


def titles(players: Sequence[Standing]) -> Iterator[Title]:
    for title, judge in _CONTESTS.items():
        entries = {player.name: entry for player in players if (entry := judge(player))}
        if entries:
            best = max(entries.values())
            holders = [name for name, entry in entries.items() if entry[0] == best[0]]
            yield Title(title, holders, best[1])
