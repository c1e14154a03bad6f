"""What one seat could do now, for screens with buttons. The engine is asked about each."""

from typing import NamedTuple

from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank
from cheat_ref.game.engine import may
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table


class Choices(NamedTuple):
    claim: bool
    passes: bool
    call: bool
    believe: bool
    peek: bool
    stands: bool
    objection: bool
    discards: list[Rank]
    losing_leads: list[Rank]  # opening the round with one of these would lose the game


def choices(table: Table, seat: Seat) -> Choices:
    """Rests on nothing but the public table and this seat's own hand."""
    count = min(table.options.min_cards, table.hands[seat])
    cards = table.cards[seat][:count] if table.cards else None
    must_shed = table.options.discards == "required" and table.last_claimant is None
    waiting = table.challenge is not None or table.over
    may_call = not waiting and seat in table.callers
    return Choices(
        claim=may(table, said.Claim(seat, count, table.allowed[0], cards)),
        passes=may(table, said.Pass(seat)),
        call=may_call,
        believe=may_call,
        peek=may_call and table.options.peeking,
        stands=not waiting and table.in_last_call and seat == table.next_player,
        objection=may_call
        and table.options.steal_lead,  # stolen or not: noticing is the players' part
        discards=[rank for rank in table.pack.ranks if may(table, said.Discard(seat, rank))],
        losing_leads=[rank for rank in table.allowed if must_shed and table.holds_set(seat, rank)],
    )
