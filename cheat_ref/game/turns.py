"""Whose turn it is, and the turns that make no claim: a pass and a draw."""

from typing import NoReturn

from cheat_ref.game.cards import Rank
from cheat_ref.game.movement import draw_cards
from cheat_ref.game.outcomes import Passed
from cheat_ref.game.rounds import bring_back, close_claim, find_turn, pass_out, settle
from cheat_ref.game.sequence import ANY, Demand
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.statements import Draw, Pass
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.support.errors import NeedsName, Refusal


def on_turn(table: Table) -> Seat:
    if table.turn is None:
        why = "Nobody is on turn" if table.has_gaps or table.claim else "Nobody is on turn yet"
        raise NeedsName(f"{why}, so whose play is that?", rule="turn")
    return table.turn


def refuse_turn(table: Table, seat: Seat) -> NoReturn:
    name = table.names[seat]
    if table.turn is None:
        raise Refusal("turn", "Nobody is on turn.", "Claim, call, or let the claim stand.")
    if seat in table.passed and table.options.passing == "lockout":
        raise Refusal("passing", f"{name} has passed, and sits out until the round ends.")
    raise Refusal("turn", f"It is {table.names[table.turn]}'s turn, not {name}'s.")


def allow_for_unseen_passes(table: Table, seat: Seat, may_lead: bool = False) -> None:
    """After a long gap, passes that nobody recorded may have skipped seats, or ended the round."""
    if table.options.passing == "no" or table.pointer is None or seat not in table.playing:
        return
    if table.format_2_gaps and seat == table.turn:
        return
    if may_lead and _may_have_passed_out(table, seat):
        table.passed, table.last_count, table.demand = frozenset(), None, ANY
        table.pointer = seat
    elif seat not in table.passed:
        table.pointer = seat
    find_turn(table)


def allow_for_unseen_burning(table: Table) -> None:
    """One fewer is left in the round. If the rest had passed unrecorded, that ended it."""
    options = table.options
    if table.passes_unknown and options.passing != "no" and options.passed_pile == "burn":
        table.add("burned", Span(0, table.pile))
        table.set_span("pile", 0, table.pile)


def _may_have_passed_out(table: Table, leader: Seat) -> bool:
    """Whether the last turn was a pass that may have ended the round, and left them to lead."""
    last, mover = table.last_claimant, ((table.pointer or 0) - 1) % len(table.names)
    if mover not in table.passed:
        return False
    if last is None or last not in table.present:
        return True
    return leader == last and (table.options.round_ends == "others-pass" or last in table.passed)


def pass_turn(table: Table, said: Pass) -> None:
    """Mark a pass, which may close the open claim or end the round."""
    options = table.options
    if options.passing == "no":
        message = "There is no passing in this game: without the rank, you have to lie."
        raise Refusal("passing", message, "To allow it in this game: rule passing=yes")
    bring_back(table, said.seat)
    seat = on_turn(table) if said.seat is None else said.seat
    if table.passes_unknown:
        allow_for_unseen_passes(table, seat)
    if seat != table.turn:
        table.check_in(seat, "turn")
        if table.pointer is not None or not table.has_gaps:
            refuse_turn(table, seat)
    allowed = table.allowed
    if table.opens_round and _any_rank_will_do(table):
        message = f"{table.names[seat]} leads and may claim anything, so can't pass."
        raise Refusal("passing", message, "Open the round with a claim.")

    table.outcomes.append(Passed(seat))
    table.passed |= {seat}
    table.pointer, table.was_face_up = seat + 1, False
    if options.pass_moves_rank and _one_rank_is_due(table):
        table.demand = Demand("after", allowed)
    if options.call_window == "next-turn":
        table.claim = None
    excused = table.last_claimant if options.round_ends == "others-pass" else None
    if any(table.is_able(each) for each in table.playing if each != excused):
        allow_for_unseen_burning(table)
        settle(table)
    else:
        pass_out(table)


def _choices(table: Table) -> list[tuple[Rank, ...]]:
    """The ranks that would be allowed, for each rank that an unheard claim may have named."""
    demand = table.demand
    cases = [demand._replace(ranks=(rank,)) for rank in demand.ranks] or [demand]
    return [table.ladder.allowed(case) for case in cases]


def _any_rank_will_do(table: Table) -> bool:
    live = set(table.ladder.live)
    return table.opens_face_up or all(live <= set(ranks) for ranks in _choices(table))


def _one_rank_is_due(table: Table) -> bool:
    return all(len(ranks) == 1 for ranks in _choices(table))


def draw(table: Table, said: Draw) -> None:
    """Take a card from the stock in place of a claim."""
    if table.options.drawing != "instead":
        how = {
            "no": "Nobody draws",
            "refill": "Hands are refilled with each claim, so nobody draws",
        }
        message = f"{how[table.options.drawing]} on their turn in this game."
        raise Refusal("drawing", message, "A recount takes any card drawn: count NAME N")
    bring_back(table, said.seat)
    seat = on_turn(table) if said.seat is None else said.seat
    table.check_in(seat, "turn")
    if table.passes_unknown:
        allow_for_unseen_passes(table, seat, may_lead=True)
    if seat != table.turn and table.pointer is not None:
        refuse_turn(table, seat)
    if not table.stock:
        raise Refusal("drawing", "The stock has run out.", "Make a claim.")
    table.set_span("stock", max(1, table.span("stock").least), table.stock)
    draw_cards(table, (seat,), exactly(1), "drawing")
    table.pointer, table.was_face_up = seat + 1, False
    close_claim(table)
