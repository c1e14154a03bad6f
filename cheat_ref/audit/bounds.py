"""How many cards of each kind each batch can hold, given its size and its neighbours."""

from collections import deque
from typing import NamedTuple

from cheat_ref.audit.network import OUTSIDE, Batch, Kind, Network, NoDealFits
from cheat_ref.game.cards import Rank


class Bounds(NamedTuple):
    least: list[list[int]]  # by batch, then by kind
    most: list[list[int]]


def as_seen(network: Network) -> Bounds:
    """Only what was seen of each batch itself."""
    batches = network.batches
    return Bounds([batch.least for batch in batches], [batch.most for batch in batches])


def room_for(network: Network, bounds: Bounds, rank: Rank) -> tuple[list[int], list[int]]:
    """By batch, the least and most cards that fit `rank`: as seen, and as other kinds leave room.

    What `bounds` has worked out about `rank` itself is left out. The flow finds that again, and
    can say why.
    """
    fitting = network.fitting(rank)
    lows, highs = [], []
    for batch, least, most in zip(network.batches, *bounds, strict=True):
        low = high = own_least = own_most = 0
        for kind in fitting:
            low, high = low + batch.least[kind], high + batch.most[kind]
            own_least, own_most = own_least + least[kind], own_most + most[kind]
        if batch.size is not None:
            low = max(low, batch.size - sum(most) + own_most)
            high = min(high, batch.size - sum(least) + own_least)
        if batch.matching and batch.matching[0] == rank:
            low, high = max(low, batch.matching[1]), min(high, batch.matching[2])
        if low > high:
            raise NoDealFits
        lows.append(low)
        highs.append(high)
    return lows, highs


def worked_out(network: Network) -> Bounds:
    """Narrow every bound by its neighbours', forwards and backwards, until none will move."""
    batches = network.batches
    least = [list(batch.least) for batch in batches]
    most = [list(map(min, batch.most, network.copies)) for batch in batches]
    for index, batch in enumerate(batches):
        _apply_verdict(network, batch, least[index], most[index])
        _fit_size(batch, least[index], most[index])
    bounds = Bounds(least, most)
    sides = [
        [(index, batches[index].target == node) for index in touching]
        for node, touching in enumerate(network.touching)
    ]
    waiting = [set(range(len(network.kinds))) for _ in sides]
    queue = deque(range(len(sides)))
    while queue:
        node = queue.popleft()
        if node == OUTSIDE:  # it balances if all the others do, and stays waiting for good
            continue
        kinds, waiting[node] = waiting[node], set()
        for index, changed in _balance(sides[node], kinds, bounds).items():
            batch = batches[index]
            refitted = _fit_size(batch, least[index], most[index])
            for end in (batch.source, batch.target):
                if again := refitted if end == node else refitted + changed:
                    if not waiting[end]:
                        queue.append(end)
                    waiting[end].update(again)
    return bounds


def _apply_verdict(network: Network, batch: Batch, least: list[int], most: list[int]) -> None:
    if batch.matching:
        rank, low, high = batch.matching
        fitting = network.fitting(rank)
        for kind in fitting:
            most[kind] = min(most[kind], high)
            if len(fitting) == 1:
                least[kind] = max(least[kind], low)


def _fit_size(batch: Batch, least: list[int], most: list[int]) -> list[Kind]:
    """The kinds in a batch add up to its size. Returns those whose bounds that narrows."""
    if batch.size is None:
        return []
    spare, excess = batch.size - sum(least), sum(most) - batch.size
    if spare < 0 or excess < 0:
        raise NoDealFits
    widest, changed = min(spare, excess), []
    for kind, (low, high) in enumerate(zip(least, most, strict=True)):
        if high - low > widest:
            least[kind], most[kind] = max(low, high - excess), min(high, low + spare)
            changed.append(kind)
    return changed


def _balance(
    sides: list[tuple[int, bool]], kinds: set[Kind], bounds: Bounds
) -> dict[int, list[Kind]]:
    """What reaches a node leaves it. Returns the kinds that this narrows, by batch."""
    least, most = bounds
    changed: dict[int, list[Kind]] = {}
    for kind in kinds:
        room = stock = 0  # how far above its least can what comes in be; and what goes out
        for index, comes_in in sides:
            if comes_in:
                room, stock = room - least[index][kind], stock + most[index][kind]
            else:
                room, stock = room + most[index][kind], stock - least[index][kind]
        if room < 0 or stock < 0:
            raise NoDealFits
        for index, comes_in in sides:
            low, high = least[index][kind], most[index][kind]
            if high - low > room or high - low > stock:
                rise, fall = (room, stock) if comes_in else (stock, room)
                least[index][kind], most[index][kind] = max(low, high - fall), min(high, low + rise)
                changed.setdefault(index, []).append(kind)
    return changed
