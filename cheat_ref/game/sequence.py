"""Which ranks may be claimed next."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from cheat_ref.game.cards import JOKER, RANKS, SUITS, Rank
from cheat_ref.game.options import Options

STEPS = {
    "near": (-1, 0, 1),
    "up-or-down": (-1, 1),
    "up": (1,),
    "up-or-same": (0, 1),
    "down": (-1,),
    "same": (0,),
    "any": (),
}


class Demand(NamedTuple):
    """What the next claim must be, and the rule that says so."""

    kind: Literal["any", "after", "exactly", "other"]
    ranks: tuple[Rank, ...] = ()  # more than one where the last claim was not heard
    rule: str = "sequence"


ANY = Demand("any")
AFTER = {rank: Demand("after", (rank,)) for rank in (*RANKS, JOKER, *SUITS)}


class Ladder:
    """The sequence as it stands, with its unclaimable and dead ranks."""

    def __init__(
        self,
        order: tuple[Rank, ...],
        sequence: str | tuple[int, ...],
        wrap: bool,
        unclaimable: tuple[Rank, ...],
        skipped: frozenset[Rank],
    ) -> None:
        self._order = order
        self._steps = STEPS[sequence] if isinstance(sequence, str) else sequence
        self._wrap = wrap
        self._claimable = tuple(rank for rank in order if rank not in unclaimable)
        self._known: dict[Demand, tuple[Rank, ...]] = {}
        self.live = tuple(rank for rank in self._claimable if rank not in skipped)
        self._positions = list(map(order.index, self.live))

    def allowed(self, demand: Demand) -> tuple[Rank, ...]:
        ranks = self._known.get(demand)
        if ranks is None:
            ranks = self._known[demand] = self._allowed(demand)
        return ranks

    def below(self, rank: Rank) -> Rank:
        return (self._step(rank, -1, wrap=True) if self.live else None) or rank

    def _allowed(self, demand: Demand) -> tuple[Rank, ...]:
        if demand.kind == "any" or not self.live:
            return self.live or self._claimable
        if demand.kind == "other":
            return tuple(rank for rank in self.live if (rank,) != demand.ranks) or self.live
        met = (self._meeting(demand.kind, start) or self.live for start in demand.ranks)
        ranks = tuple(dict.fromkeys(chain.from_iterable(met)))
        return self.live if len(demand.ranks) > 1 and len(ranks) == len(self.live) else ranks

    def _meeting(self, kind: str, start: Rank) -> list[Rank]:
        if kind == "exactly" and start in self.live:
            return [start]
        reached = (self._step(start, step, self._wrap) for step in self._steps)
        return [rank for rank in reached if rank]

    def _step(self, start: Rank, step: int, wrap: bool) -> Rank | None:
        live = self.live
        if step == 0:
            return start if start in live else None
        here = self._order.index(start)
        below = bisect_left(self._positions, here)  # how many live ranks come before it
        reached = below + step
        if step > 0 and start not in live:  # the next live rank is already one step up
            reached -= 1
        return live[reached % len(live)] if wrap or 0 <= reached < len(live) else None


_shared = lru_cache(maxsize=4096)(Ladder)  # games under the same rules share what is worked out


def ladder(options: Options, order: tuple[Rank, ...], dead: Iterable[Rank]) -> Ladder:
    """The sequence under these options, when the `dead` ranks are all discarded."""
    skipped = frozenset(dead if options.dead_ranks == "skip" else ())
    return _shared(order, options.sequence, options.wrap, options.unclaimable, skipped)
