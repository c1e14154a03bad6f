"""Turns that went by unrecorded."""

from msgspec.structs import replace

from cheat_ref.game import claims
from cheat_ref.game.deal import clockwise
from cheat_ref.game.movement import begin_gap, believe_counts, check_real, narrow
from cheat_ref.game.outcomes import Gap, RecordingOnly, TurnSet
from cheat_ref.game.rounds import bring_back, find_turn
from cheat_ref.game.rule_set import largest_true_claim
from cheat_ref.game.sequence import ANY
from cheat_ref.game.statements import Call, Claim, Now, RecordOnly
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Recount, Table
from cheat_ref.support.errors import NeedsName
from cheat_ref.support.text import joined


def later(table: Table, spoken: bool = True) -> None:
    """Forget all that any number of turns and calls could have changed."""
    table.outcomes.append(Gap(spoken))
    begin_gap(table)
    options, every_card = table.options, table.pack.size
    for seat in table.playing:
        table.set_span(seat, 0, every_card)
    table.set_span("pile", 0, every_card)
    if options.believe_bet or (options.passing != "no" and options.passed_pile == "burn"):
        table.set_span("burned", table.span("burned").least, every_card)
    forget_stock(table)
    table.unaccounted = 0  # those cards are in one of these places too
    narrow(table)
    table.claim = table.pointer = table.turn = table.last_claimant = None
    table.passed = frozenset()
    table.round_unknown = table.passes_unknown = table.is_opened = True
    table.last_count, table.was_face_up = None, False
    table.demand = ANY
    table.takers, table.maybe_emptied = table.playing, frozenset()


def keep_only_fresh_counts(table: Table) -> None:
    """Play has gone on unrecorded, so only what has just been counted still holds."""
    counts = table.recount.counts if table.recount else {}
    if not all(seat in counts for seat in table.playing):
        later(table, spoken=False)
        for holder, cards in counts.items():
            table.set_span(holder, cards, cards)
        narrow(table)


def forget_stock(table: Table) -> None:
    """Any of it may have been drawn."""
    if table.options.drawing != "no" or table.options.penalty_draw:
        table.set_span("stock", 0, table.stock)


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
    if table.turn is None:
        check_real(table)
    else:
        order = clockwise(table.turn, len(table.names))
        missed = list(filter(table.is_able, order[: order.index(said.seat)]))
        recount = None if table.format_2_gaps else table.recount
        if recount and any(seat in recount.counts for seat in missed):
            _miss_counted_turns(table, missed, recount, said)
        else:
            _miss_turns(table, missed)
        table.check_in(said.seat, "turn")
    table.pointer = said.seat
    find_turn(table)
    if said.play is None and table.turn is not None:
        table.outcomes.append(TurnSet(table.turn))


def _miss_turns(table: Table, seats: list[Seat]) -> None:
    if not all(_is_surely_a_claim(table, seat) for seat in seats):
        later(table)
        return
    for seat in seats:
        claims.claim(table, Claim(seat, None, rank_unheard=True), missed=True)


def _miss_counted_turns(table: Table, seats: list[Seat], recount: Recount, said: Now) -> None:
    """A hand that has just been counted has had its turn, so the counts are the last word."""
    if all(recount.counts.get(seat, -1) >= recount.before[seat].most for seat in seats):
        if said.play is not None:  # it follows claims that nobody heard
            table.demand, table.last_count = ANY, None
        return
    for holder, span in recount.before.items():
        table.set_span(holder, *span)
    table.unaccounted = recount.unaccounted_before
    _miss_turns(table, seats)
    believe_counts(table, recount.counts)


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
