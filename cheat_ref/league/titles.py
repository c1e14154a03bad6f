"""Titles, each with the figure behind it, and none from too small a sample."""

from collections.abc import Iterator, Sequence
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


_TITLES = ("Best lie detector", "Most often caught", "Biggest pickup", "Longest streak")
_DETECTOR, _CAUGHT, _PICKUP, _STREAK = _TITLES


def _entries(player: Standing) -> Iterator[tuple[str, tuple[float, ...], str]]:
    """Each title that they could hold, with how strong their claim is, and its figure."""
    catches, calls = player.total("catches"), player.total("calls")
    if catches and calls >= LEAST_CALLS:
        yield _DETECTOR, (catches / calls, calls), f"right in {catches} of {calls} calls"
    caught, calls = player.total("caught"), player.total("challenged")
    if caught and calls >= LEAST_CALLS:
        yield _CAUGHT, (caught / calls, calls), f"caught in {caught} of {calls} calls"
    pickups = ((seat.biggest_pickup, seat.pickup_is_unsure) for seat in player.seats)
    cards, is_unsure = max(pickups, default=(0, False))
    if cards >= LEAST_PICKUP:
        yield _PICKUP, (cards,), f"at least {cards} cards" if is_unsure else f"{cards} cards"
    if (wins := player.longest_streak) >= LEAST_STREAK:
        yield _STREAK, (wins,), f"{wins} wins in a row"


def titles(players: Sequence[Standing]) -> Iterator[Title]:
    contests: dict[str, dict[str, tuple[tuple[float, ...], str]]] = {each: {} for each in _TITLES}
    for player in players:
        for title, strength, figure in _entries(player):
            contests[title][player.name] = strength, figure
    for title, entries in contests.items():
        if entries:
            best, figure = max(entries.values())
            yield Title(title, [name for name in entries if entries[name][0] == best], figure)
