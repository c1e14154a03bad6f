"""Following the copies of one rank through the whole game, by every route that they could take."""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from cheat_ref.audit.network import OUTSIDE, Network, Node, NoDealFits

MOST_SIMPLIFYING_STEPS = 40


class Shortage(NamedTuple):
    """Why a play can't have held enough: `limits` add up to too few, once `needs` are met.

    They are the batches that cross the edge of one part of the game. That part is where the cards
    could have come from or, if `downstream`, where they could have gone.
    """

    limits: list[tuple[int, int]]  # a batch's index, and the most it can hold
    needs: list[tuple[int, int]]  # and the least
    downstream: bool
    inferred: tuple[int, ...] = ()  # those whose figure was worked out from other ranks


class Flow:
    """One way for the copies to have moved that fits the record. `shortage` looks for others."""

    def __init__(self, network: Network, least: list[int], most: list[int]) -> None:
        self._touching = network.touching
        self._sources = [batch.source for batch in network.batches]
        self._targets = [batch.target for batch in network.batches]
        self._least, self._most = least, most
        self._held = list(least)
        surplus = [0] * len(self._touching)
        for source, target, held in zip(self._sources, self._targets, least, strict=True):
            surplus[source] -= held
            surplus[target] += held
        # Early shortfalls first, which keeps each search near where it starts.
        for node in (*range(1, len(surplus)), OUTSIDE):
            while surplus[node] < 0:
                found, routes = self._search(node, lambda each: surplus[each] > 0)
                if found is None:
                    raise NoDealFits
                self._move_one(found, routes)
                surplus[found] -= 1
                surplus[node] += 1

    def shortage(self, play: int, wanted: int) -> Shortage | None:
        """Why that batch can't hold `wanted` copies, or None if it can."""
        source, target = self._sources[play], self._targets[play]
        while self._held[play] < wanted:
            if self._held[play] == self._most[play]:
                return Shortage([(play, self._most[play])], [], downstream=False)
            found, routes = self._search(source, target.__eq__, avoid=play)
            if found is None:
                downstream = OUTSIDE in routes
                if downstream:
                    _, routes = self._search(target, source.__eq__, avoid=play, onwards=True)
                return self._edge_of(routes, play, downstream)
            self._move_one(found, routes)
            self._held[play] += 1
        return None

    def plainest(
        self, shortage: Shortage, play: int, wanted: int, seen: tuple[list[int], list[int]]
    ) -> Shortage:
        """A shortage that leans on worked-out bounds only where the `seen` ones would not do."""
        if self._most[play] < wanted:
            return Shortage([(play, self._most[play])], [], downstream=False)
        flow = self
        needed: set[int] = set()
        for _ in range(MOST_SIMPLIFYING_STEPS):
            untried = [index for index in _inferred(shortage, seen) if index not in needed]
            if not untried:
                break
            index, looser = untried[0], flow._copy()
            looser._least[index], looser._most[index] = seen[0][index], seen[1][index]
            if found := looser.shortage(play, wanted):
                flow, shortage = looser, found
            else:
                needed.add(index)
        return shortage._replace(inferred=_inferred(shortage, seen))

    def _copy(self) -> "Flow":
        flow = copy(self)
        flow._held, flow._least, flow._most = self._held[:], self._least[:], self._most[:]
        return flow

    def _search(
        self, start: Node, is_goal: Callable[[Node], bool], avoid: int = -1, onwards: bool = False
    ) -> tuple[Node | None, dict[Node, int]]:
        """The nearest goal that could send `start` one more copy (or take one, if `onwards`).

        Also gives every node reached, with the batch that it was reached by.
        """
        held, least, most = self._held, self._least, self._most
        near, far = (self._sources, self._targets) if onwards else (self._targets, self._sources)
        routes, queue = {start: -1}, [start]
        for node in queue:
            for index in self._touching[node]:
                if near[index] == node:
                    other, is_open = far[index], held[index] < most[index]
                else:
                    other, is_open = near[index], held[index] > least[index]
                if is_open and other not in routes and index != avoid:
                    routes[other] = index
                    if is_goal(other):
                        return other, routes
                    queue.append(other)
        return None, routes

    def _move_one(self, node: Node, routes: dict[Node, int]) -> None:
        while (index := routes[node]) >= 0:
            forwards = self._sources[index] == node
            self._held[index] += 1 if forwards else -1
            node = self._targets[index] if forwards else self._sources[index]

    def _edge_of(self, part: dict[Node, int], play: int, downstream: bool) -> Shortage:
        limits, needs = [], []
        for index in sorted({index for node in part for index in self._touching[node]} - {play}):
            enters, leaves = self._sources[index] not in part, self._targets[index] not in part
            if leaves if downstream else enters:
                limits.append((index, self._most[index]))
            elif enters or leaves:
                needs.append((index, self._least[index]))
        return Shortage(limits, needs, downstream)


def _inferred(shortage: Shortage, seen: tuple[list[int], list[int]]) -> tuple[int, ...]:
    limits = (index for index, most in shortage.limits if most < seen[1][index])
    return (*limits, *(index for index, least in shortage.needs if least > seen[0][index]))
