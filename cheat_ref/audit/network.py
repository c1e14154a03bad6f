"""A game as a network: batches of cards, each going from one moment of play to a later one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cheat_ref.game.cards import JOKER, RANK_OF, SUIT_OF, SUITS, Card, Rank
from cheat_ref.game.pack import Pack
from cheat_ref.game.stored import Seat

Node: TypeAlias = int  # as many cards of each kind leave a node as reach it
Kind: TypeAlias = int  # an index into `Network.kinds`
BatchRole: TypeAlias = Literal[
    "pack", "dealt", "hand", "play", "pickup", "discard", "gift", "draw", "stray", "unseen"
]

OUTSIDE: Node = 0  # where the pack comes from, and where every card ends up
ANY_NUMBER = 10**6


class NoDealFits(Exception):
    """No deal could have led to this record, so something in it was mistyped."""


@dataclass(slots=True)
class Batch:
    """Cards that stayed together: a hand between two moves, a play, a pile that was picked up."""

    role: BatchRole
    source: Node
    target: Node
    seat: Seat | None
    claim: int  # the number of the latest claim when the batch was formed
    size: int | None  # None where miscounts leave it in doubt
    least: list[int]  # by kind, from what was seen of this very batch
    most: list[int]
    matching: tuple[Rank, int, int] | None = None  # a verdict: least and most that fit the claim


class Network:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.kinds = (*(SUITS if pack.by_suit else pack.ranks), *((JOKER,) if pack.jokers else ()))
        self.copies = [
            pack.jokers if kind == JOKER else pack.claimable_copies for kind in self.kinds
        ]
        self.batches: list[Batch] = []
        self.touching: list[list[int]] = [[]]  # by node: its batches, once `close` has run

    def node(self) -> Node:
        self.touching.append([])
        return len(self.touching) - 1

    def add(
        self,
        role: BatchRole,
        source: Node,
        target: Node,
        seat: Seat | None,
        claim: int,
        size: int | None,
    ) -> Batch:
        kinds = len(self.kinds)
        batch = Batch(role, source, target, seat, claim, size, [0] * kinds, [ANY_NUMBER] * kinds)
        self.batches.append(batch)
        return batch

    def close(self) -> None:
        for index, batch in enumerate(self.batches):
            self.touching[batch.source].append(index)
            self.touching[batch.target].append(index)

    def tally(self, cards: Iterable[Card]) -> list[int]:
        """How many there are of each kind. A card logged without a needed suit adds to none."""
        names = SUIT_OF if self.pack.by_suit else RANK_OF
        named = [JOKER if card == JOKER else names[card] for card in cards]
        return [named.count(kind) for kind in self.kinds]

    def fitting(self, rank: Rank) -> list[Kind]:
        """The kinds that make a claim of `rank` true."""
        wanted = {rank, *self.pack.wild_ranks, *([JOKER] if self.pack.wild_jokers else [])}
        return [kind for kind, name in enumerate(self.kinds) if name in wanted]
