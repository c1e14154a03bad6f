"""Who came where."""

from collections.abc import Sequence

from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table

_Standing = tuple[int, int]  # a group, and a figure within it; lower is better


def final_places(table: Table) -> tuple[int | None, ...]:
    """Those out, those in by fewest cards, leavers, then any loser. None where it isn't sure."""
    bounds = [_best_and_worst(table, seat) for seat in range(len(table.names))]
    places = []
    for seat, (best, worst) in enumerate(bounds):
        others = bounds[:seat] + bounds[seat + 1 :]
        surely_ahead = sum(their_worst < best for _, their_worst in others)
        maybe_ahead = sum(their_best < worst for their_best, _ in others)
        places.append(surely_ahead + 1 if surely_ahead == maybe_ahead else None)
    return tuple(places)


def _best_and_worst(table: Table, seat: Seat) -> tuple[_Standing, _Standing]:
    if seat == table.loser:
        standing = (3, 0)
    elif seat in table.out:
        standing = (0, table.out.index(seat))
    elif seat in table.left:
        standing = (2, -table.left.index(seat))
    else:
        least, most = table.span(seat)
        # Two empty hands are no tie: one was emptied first, and nobody said which.
        return (1, least if most else -1), (1, most)
    return standing, standing


def last_seats(places: Sequence[int | None]) -> list[Seat]:
    """Those in a known place, other than first, that with its ties reaches the bottom."""
    return [
        seat
        for seat, place in enumerate(places)
        if place and place > 1 and place + places.count(place) > len(places)
    ]
