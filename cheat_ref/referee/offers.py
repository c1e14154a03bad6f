"""What may be done now, by one seat or by the whole table. Every answer comes from the engine."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank
from cheat_ref.game.engine import (
    claimable_counts,
    claimable_ranks,
    leads_to,
    may,
    plain_claim,
)
from cheat_ref.game.outcomes import Called, Hoarded
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table

Awaited: TypeAlias = Literal[
    "turn", "last call", "verdict", "chosen card", "random card", "nothing"
]


def awaited(table: Table) -> Awaited:
    """What the table as a whole must do next."""
    if table.over:
        return "nothing"
    if table.challenge is None:
        return "last call" if table.in_last_call else "turn"
    if not table.virtual:
        return "verdict"
    return "chosen card" if table.options.reveal == "one-chosen" else "random card"


def controls(table: Table) -> list[str]:
    """The other moves that this game has at all, so that each can keep a place on a screen."""
    options = table.options
    has = {
        "passes": options.passing != "no",
        "draws": options.drawing == "instead",
        "force": options.forcing,
        "discards": options.discards != "no",
        "bet": options.believe_bet,
        "peek": options.peeking,
        "objection": options.steal_lead,
        "miscount": options.count_lies and table.virtual,
    }
    return [control for control, is_there in has.items() if is_there]


class Offer:
    """One seat's moves. It tells no more than the public table and that seat's own hand do."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self._table = table
        self.seat = seat

    def allows(self, play: Play) -> bool:
        """Whether this seat may make that play."""
        return self.is_entitled(play) and may(self._table, play)

    def is_entitled(self, play: Play) -> bool:
        """Whether a play is this seat's to make, where the engine would take it from anyone."""
        table, challenge = self._table, self._table.challenge
        match play:
            case said.Stands():
                return awaited(table) == "last call" and self.seat == table.next_player
            case said.Flips():
                return challenge is not None and table.virtual and self.seat == challenge.seat
            case said.Says():
                parties = (challenge.seat, table.claim.seat) if challenge and table.claim else ()
                return self.seat in parties and not table.virtual
            case said.Objection():
                return self.objection
            case said.Claim():
                is_theirs = table.turn in (None, self.seat) or table.options.steal_lead
                return is_theirs and not table.calls_only and self.seat not in table.away
            case said.Call(claimant=int()) | said.Wins():
                return table.calls_only
            case said.Peek():
                return self.call
        return True

    @cached_property
    def ranks(self) -> tuple[Rank, ...]:
        """What it may claim. Empty if it may not."""
        is_entitled = self.is_entitled(said.Claim(self.seat, None))
        return claimable_ranks(self._table, self.seat) if is_entitled else ()

    def counts(self, rank: Rank) -> Iterator[int]:
        """How many it may claim of this rank, fewest first."""
        return claimable_counts(self._table, self.seat, rank)

    def least_claim(self, rank: Rank) -> said.Claim:
        """The smallest claim that it may make in one of its `ranks`."""
        return plain_claim(self._table, self.seat, next(self.counts(rank)), rank)

    @cached_property
    def miscounts(self) -> bool:
        """Whether it may put down another number of cards than it claims."""
        hand = self._table.cards[self.seat] if self._table.cards else ()
        claim = self.least_claim(self.ranks[0]) if hand and self.ranks else None
        if claim is None:
            return False
        other = hand[:1] if claim.count != 1 else hand[:2]
        return len(other) != claim.count and self.allows(replace(claim, cards=other))

    @cached_property
    def losing_leads(self) -> list[Rank]:
        """The ranks that would lose it the game on the spot."""
        table = self._table
        return [rank for rank in self.ranks if leads_to(table, self.least_claim(rank), Hoarded)]

    @cached_property
    def discards(self) -> list[Rank]:
        """The sets that it may lay down."""
        ranks = self._table.pack.ranks
        return [rank for rank in ranks if self.allows(said.Discard(self.seat, rank))]

    @property
    def passes(self) -> bool:
        return self.allows(said.Pass(self.seat))

    @property
    def draws(self) -> bool:
        return self.allows(said.Draw(self.seat))

    @property
    def force(self) -> bool:
        return self.allows(said.Call((self.seat,), force=True))

    @property
    def call(self) -> bool:
        return self.allows(said.Call((self.seat,)))

    @property
    def accusable(self) -> list[Seat]:
        """Whose claim it could call, where claims are not kept."""
        seats = range(len(self._table.names))
        return [each for each in seats if self.allows(said.Call((self.seat,), claimant=each))]

    @property
    def wins(self) -> bool:
        return self.allows(said.Wins(self.seat)) and self.seat not in self._table.out

    @property
    def believe(self) -> bool:
        return self.allows(said.Believe(self.seat))

    @property
    def bet(self) -> bool:
        """Whether believing would turn the claim up."""
        return leads_to(self._table, said.Believe(self.seat), Called)

    @property
    def peek(self) -> bool:
        return self.allows(said.Peek(self.seat))

    @property
    def stands(self) -> bool:
        return self.allows(said.Stands())

    @property
    def objection(self) -> bool:
        """Offered whether or not the lead was stolen, since noticing that is the players' part."""
        return self.call and self._table.options.steal_lead

    @property
    def judge(self) -> bool:
        """Whether it may say how the waiting call came out."""
        return self.allows(said.Says("lie")) or self.allows(said.Says("honest"))

    @property
    def flip(self) -> bool:
        """Whether it is to turn up one card of the called play."""
        return self.allows(said.Flips(1))
