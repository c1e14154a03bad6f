"""What follows a challenge: who takes which cards, who leads, and on which rank."""

from cheat_ref.game.movement import burn_pile, draw_cards, pick_up, pick_up_top, slip
from cheat_ref.game.outcomes import Forfeit
from cheat_ref.game.rounds import close_claim, start_round
from cheat_ref.game.sequence import Demand
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, OpenClaim, Table


def follow_verdict(
    table: Table, claim: OpenClaim, challenge: Challenge, honest: bool, took: int | None
) -> None:
    """`took` is how many cards the loser was seen to take."""
    caller = challenge.among[0] if len(challenge.among) == 1 else None
    if challenge.kind == "last claim" and honest:
        close_claim(table)
    elif challenge.bet and caller is not None:
        if honest:
            burn_pile(table)
        else:
            _take_cards(table, claim, (caller,), took)
        leader = caller if honest else caller + 1
        start_round(table, leader, Demand("any", (), "believe_bet"), "believe_bet")
    else:
        _take_cards(table, claim, challenge.among if honest else (claim.seat,), took)
        options, loser = table.options, caller if honest else claim.seat
        forfeit = options.wrong_call_forfeit if honest else options.caught_forfeit
        if forfeit and loser is not None:
            table.outcomes.append(Forfeit(loser, forfeit))
        _lead_on(table, claim, challenge, caller, honest)


def _take_cards(table: Table, claim: OpenClaim, losers: tuple[Seat, ...], took: int | None) -> None:
    """`losers` is whoever lost, or else all who may have."""
    options, loser = table.options, losers[0] if len(losers) == 1 else None
    if options.loser_takes == "pile":
        pick_up(table, loser, losers)
    else:
        wanted = _cards_owed(table, claim, loser) if took is None else exactly(took)
        if options.loser_takes == "play" and claim.cards and table.slipped_in_pile[claim.seat]:
            slip(table, claim.seat, (claim.size or 0) - len(claim.cards))  # it is plain to see now
        pick_up_top(table, loser, losers, wanted)
    draw_cards(table, losers, exactly(options.penalty_draw), "penalty_draw")


def _cards_owed(table: Table, claim: OpenClaim, loser: Seat | None) -> Span:
    takes = table.options.loser_takes
    if isinstance(takes, str):
        return claim.put_down
    hand, stock = table.span(claim.seat), table.span("stock")
    drawn = stock if table.options.penalty_draw else exactly(0)
    if takes or loser != claim.seat or hand.least or drawn.least:
        return exactly(takes)
    # A liar is never left with no cards.
    return Span(0 if hand.most or drawn.most else claim.put_down.least, claim.put_down.most)


def _lead_on(
    table: Table, claim: OpenClaim, challenge: Challenge, caller: Seat | None, honest: bool
) -> None:
    options, why = table.options, "lead_after_honest" if honest else "lead_after_lie"
    leader = {
        "claimant": claim.seat,
        "after-claimant": claim.seat + 1,
        "caller": caller,
        "after-caller": None if caller is None else caller + 1,
    }[str(options[why])]
    if challenge.kind == "last claim":
        leader, why = claim.seat + 1, "last_claim"
    rule = "rank_after_honest" if honest else "rank_after_lie"
    match options[rule]:
        case "continue":
            demand = Demand("after", claim.ranks, rule)
        case "repeat":
            demand = Demand("exactly", claim.ranks, rule)
        case "lower":
            demand = Demand("exactly", tuple(map(table.ladder.below, claim.ranks)), rule)
        case "other":
            demand = Demand("other", claim.ranks, rule)
        case "restart":
            demand = table.first_demand(rule)
        case _:
            demand = Demand("any", (), rule)
    start_round(table, leader, demand, why)
