"""Turns that went by unrecorded."""

from msgspec.structs import replace

from cheat_ref.game import claims
from cheat_ref.game.counting import narrow
from cheat_ref.game.deal import clockwise
from cheat_ref.game.movement import begin_gap, check_real
from cheat_ref.game.outcomes import Gap, RecordingOnly, TurnSet
from cheat_ref.game.rounds import bring_back, find_turn
from cheat_ref.game.rule_set import largest_true_claim
from cheat_ref.game.sequence import Demand
from cheat_ref.game.spans import Span
from cheat_ref.game.statements import Call, Claim, Now, RecordOnly
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.support.errors import NeedsName
from cheat_ref.support.text import joined


def later(table: Table, spoken: bool = True) -> None:
    """Forget all that any number of turns and calls could have changed."""
    table.outcomes.append(Gap(spoken))
    begin_gap(table)
    options, anything = table.options, Span(0, table.pack.size)
    for seat in table.playing:
        table.set_span(seat, anything)
    table.set_span("pile", anything)
    if options.believe_bet or (options.passing != "no" and options.passed_pile == "burn"):
        table.set_span("burned", Span(table.span("burned").least, table.pack.size))
    forget_stock(table)
    table.unaccounted = 0  # those cards are in one of these places too
    narrow(table)
    table.claim = table.pointer = table.turn = table.last_claimant = None
    table.passed = frozenset()
    table.round_unknown = table.passes_unknown = table.is_opened = True
    table.last_count, table.was_face_up = None, False
    table.demand = Demand("any")
    table.takers = table.playing


def forget_stock(table: Table) -> None:
    """Any of it may have been drawn."""
    if table.options.drawing != "no" or table.options.penalty_draw:
        table.set_span("stock", Span(0, table.stock))


def _is_surely_a_claim(table: Table, seat: Seat) -> bool:
    """Whether a missed turn can be taken for one claim, and nothing more."""
    options = table.options
    may_draw = options.drawing == "instead" and table.stock
    may_be_last = table.span(seat).least <= largest_true_claim(options, table.pack)
    is_settled = may_be_last and options.last_claim != "callable"
    return options.passing == "no" and not may_draw and not is_settled


def now(table: Table, said: Now) -> None:
    """Bring the turn to a player, each of those before them having played once."""
    table.check_in(said.seat, "turn")
    bring_back(table, said.seat)
    if table.turn is not None and table.turn != said.seat:
        order = clockwise(table.turn, len(table.names))
        missed = order[: order.index(said.seat)]
        if not all(_is_surely_a_claim(table, seat) for seat in filter(table.is_able, missed)):
            later(table)
        else:
            for seat in filter(table.is_able, missed):
                claims.claim(table, Claim(seat, None, rank_unheard=True), missed=True)
            table.check_in(said.seat, "turn")
    elif table.turn is None:
        check_real(table)
    table.pointer = said.seat
    find_turn(table)
    if said.play is None and table.turn is not None:
        table.outcomes.append(TurnSet(table.turn))


def claim_before(table: Table, call: Call) -> None:
    """Make the unheard claim that a call after a long gap must have been aimed at."""
    possible = [seat for seat in table.present if seat not in call.seats]
    if call.claimant is None and len(possible) != 1:
        names = joined((table.names[seat] for seat in possible), "or")
        raise NeedsName(f"Whose claim was called: {names}?", "claimant", "no_claim")
    claimant = possible[0] if call.claimant is None else call.claimant
    claims.claim(table, Claim(claimant, None, rank_unheard=True), missed=True)
    if table.options.passing != "no":  # passes since the claim may have made anyone next
        table.claim = table.claim and replace(table.claim, next_unknown=True)


def record_only(table: Table, said: RecordOnly) -> None:
    if said.calls:
        check_real(table)
    table.calls_only = said.calls
    table.outcomes.append(RecordingOnly(said.calls))
