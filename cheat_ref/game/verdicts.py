"""Judging a call, and what follows: who takes which cards, who leads, and on which rank."""

from msgspec.structs import replace

from cheat_ref.game.cards import Cards, take
from cheat_ref.game.movement import (
    believe_counts,
    burn_pile,
    draw_cards,
    narrow,
    pick_up,
    pick_up_top,
    recount,
    slip,
    stop_tracking,
)
from cheat_ref.game.outcomes import Forced, Forfeit, Judged, TurnedUp
from cheat_ref.game.rounds import close_claim, start_round
from cheat_ref.game.sequence import Demand
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.statements import Finding, Flips, Says, Shows
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, OpenClaim, Table
from cheat_ref.support.errors import Refusal


def challenge_claim(table: Table, challenge: Challenge, finding: Finding | None) -> None:
    """Stop play for a verdict, and give it if the outcome is told or known."""
    table.challenge = challenge
    if finding or (table.cards is not None and not _one_card(table)):
        judge(table, finding)


def turn_up_last_claim(table: Table) -> None:
    assert table.claim is not None
    table.outcomes.append(TurnedUp(table.claim.seat))
    challenge_claim(table, Challenge(None, "last claim", ()), None)


def judge(table: Table, finding: Finding | None) -> None:
    """Settle the waiting challenge. Only a tracked game can do without a `finding`."""
    if table.claim and not table.challenge and _may_be_a_shown_last_claim(table, table.claim):
        believe_counts(table, {table.claim.seat: 0})
        turn_up_last_claim(table)
    claim, challenge = table.claim, table.challenge
    if claim is None or challenge is None:
        advice = "Say who called, on the same line if you like: NAME calls lie"
        raise Refusal("verdict", "No call is waiting for its outcome.", advice)
    if table.virtual and isinstance(finding, Says | Shows):
        advice = f"Leave the outcome off{', and then type: flips N' if _one_card(table) else '.'}"
        raise Refusal("verdict", "The referee judges the cards in a virtual game.", advice)
    if challenge.kind == "force":
        honest = _meets_force(table, claim, challenge, finding)
        table.outcomes.append(Forced(claim.seat, claim.rank, honest))
    else:
        honest = _judge_cards(table, claim, challenge, finding)
    table.challenge = None
    took = finding.took if isinstance(finding, Says) else None
    if took is not None:
        if table.options.loser_takes != "pile":
            stop_tracking(table)
        elif took != table.span("pile").sure:
            recount(table, "pile", took)
    follow_verdict(table, table.claim or claim, challenge, honest, took)


def _may_be_a_shown_last_claim(table: Table, claim: OpenClaim) -> bool:
    """After a gap, a verdict with no call is how the referee learns that a hand was emptied."""
    is_unsure = claim.seat in table.doubt and not table.span(claim.seat).least
    return is_unsure and table.options.last_claim == "shown"


def _judge_cards(
    table: Table, claim: OpenClaim, challenge: Challenge, finding: Finding | None
) -> bool:
    if isinstance(finding, Says):
        honest = _says_honest(table, claim, challenge, finding)
        shown = _cards_that_bear_out(table, claim, honest)
    else:
        shown = _turned_up(table, claim, finding)
        honest = _is_honest(table, claim, shown)
    whole_pile = table.options.reveal == "pile" and claim.cards and challenge.among
    under = table.pile_cards[: -len(shown)] if whole_pile else ()
    table.outcomes.append(
        Judged(
            claim.seat, challenge.seat, claim.size, claim.rank, honest, challenge.bet, shown, under
        )
    )
    return honest


def _meets_force(
    table: Table, claim: OpenClaim, challenge: Challenge, finding: Finding | None
) -> bool:
    """Whether the claimant could show a card of the claimed rank."""

    def has_one(cards: Cards) -> bool:
        return any(table.pack.matches(card, rank) for card in cards for rank in claim.ranks)

    known = None if table.cards is None else has_one(table.cards[claim.seat])
    if isinstance(finding, Says):
        told = _says_honest(table, claim, challenge, finding)
    elif isinstance(finding, Shows):
        table.pack.check_suits_known(finding.cards)
        told = has_one(finding.cards)
    elif finding is None and known is not None:
        return known
    else:
        raise Refusal("forcing", "A force turns up no card of the play.", "Say right or wrong.")
    if known not in (None, told):
        truth = f"{table.names[claim.seat]} {'holds one' if known else 'holds none'}"
        raise Refusal("verdict", f"By the cards logged, {truth}.", _FIX_CLAIM)
    return told


def _one_card(table: Table) -> bool:
    is_by_rule = table.challenge and table.challenge.kind in ("force", "last claim")
    return table.options.reveal.startswith("one-") and not is_by_rule


def _is_honest(table: Table, claim: OpenClaim, shown: Cards) -> bool:
    if not _one_card(table) and claim.size not in (None, len(shown)):
        return False
    verdicts = {all(table.pack.matches(card, rank) for card in shown) for rank in claim.ranks}
    if len(verdicts) > 1:
        message = "The claim's rank is not known, so those cards don't settle it."
        raise Refusal("verdict", message, "Say lie or honest.")
    return verdicts.pop()


def _says_honest(table: Table, claim: OpenClaim, challenge: Challenge, said: Says) -> bool:
    of_claim = said.word in ("lie", "honest")
    if challenge.kind == "last claim" and not of_claim:
        raise Refusal(
            "verdict", "Nobody called, so nobody was right or wrong.", "Type lie or honest."
        )
    subject = claim.seat if of_claim else challenge.seat
    if subject is not None and said.about not in (None, subject):
        role = "The claim" if of_claim else f"The {challenge.kind}"
        raise Refusal("verdict", f"{role} is {table.names[subject]}'s.", "Type lie or honest.")
    if of_claim:
        return said.word == "honest"
    return said.word == ("right" if challenge.bet else "wrong")


def _cards_that_bear_out(table: Table, claim: OpenClaim, honest: bool) -> Cards:
    """The cards that a spoken verdict shows to have been seen. Refuses one they contradict."""
    if claim.cards is None:
        return ()
    reveals = {(card,) for card in claim.cards} if _one_card(table) else {claim.cards}
    fitting = [shown for shown in reveals if _is_honest(table, claim, shown) == honest]
    if not fitting:
        truth = "a lie" if honest else "honest"
        raise Refusal("verdict", f"By the cards logged, that claim was {truth}.", _FIX_CLAIM)
    return fitting[0] if len(fitting) == 1 else ()


def _turned_up(table: Table, claim: OpenClaim, finding: Shows | Flips | None) -> Cards:
    if isinstance(finding, Flips):
        return _flipped(table, claim, finding.position)
    if finding is None:
        assert claim.cards is not None
        return claim.cards
    if _one_card(table) and len(finding.cards) != 1:
        raise Refusal("reveal", "Only one card is turned up in this game.", "Name that card.")
    table.pack.check_copies(finding.cards, "cards", (rank for _, rank in table.discards))
    if claim.cards is not None:
        shown, rest = take(finding.cards, claim.cards) or ((), ())
        if not shown or (rest and not _one_card(table)):
            raise Refusal("verdict", "Those aren't the cards logged for that claim.", _FIX_CLAIM)
        return shown
    table.pack.check_suits_known(finding.cards)
    if not _one_card(table):
        _correct_size(table, claim, len(finding.cards))
    return finding.cards


def _correct_size(table: Table, claim: OpenClaim, size: int) -> None:
    """Make the claimant's hand and the pile agree with the number of cards turned up."""
    table.claim = replace(claim, put_down=exactly(size))
    if claim.size is not None:
        pile = table.span("pile")
        moved = max(-pile.most, min(size - claim.size, table.hands[claim.seat]))
        table.remove(claim.seat, moved)
        table.set_span("pile", max(0, pile.least + moved), pile.most + moved)
    elif claim.unheard and claim.unheard.after == (table.span(claim.seat), table.span("pile")):
        hand, pile = claim.unheard.before
        moved = min(size, hand.most)
        table.set_span(claim.seat, *hand.minus(moved))
        table.set_span("pile", pile.least + moved, pile.most + moved)
    if table.has_gaps:
        narrow(table)


def _flipped(table: Table, claim: OpenClaim, position: int) -> Cards:
    if claim.cards is None:
        advice = "Say what it was, like: shows 7"
        raise Refusal("cards", "The referee doesn't know the cards, so it can't flip one.", advice)
    if not _one_card(table):
        advice = "Just call, and the referee judges it."
        raise Refusal("reveal", "The whole play is turned up in this game, not one card.", advice)
    if not 1 <= position <= len(claim.cards):
        raise Refusal("cards", f"That play has no card number {position}.", "They count from 1.")
    return (claim.cards[position - 1],)


_FIX_CLAIM = "If the claim was logged wrongly, `undo` it or `fix` it."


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
    options = table.options
    if honest:
        lead, why = options.lead_after_honest, "lead_after_honest"
        restart, rule = options.rank_after_honest, "rank_after_honest"
    else:
        lead, why = options.lead_after_lie, "lead_after_lie"
        restart, rule = options.rank_after_lie, "rank_after_lie"
    if challenge.kind == "last claim":
        lead, why = "after-claimant", "last_claim"
    leader = claim.seat if lead in ("claimant", "after-claimant") else caller
    if leader is not None and lead in ("after-claimant", "after-caller"):
        leader += 1
    start_round(table, leader, _demand_after(table, claim, restart, rule), why)


def _demand_after(table: Table, claim: OpenClaim, restart: str, rule: str) -> Demand:
    match restart:
        case "continue":
            return Demand("after", claim.ranks, rule)
        case "repeat":
            return Demand("exactly", claim.ranks, rule)
        case "lower":
            return Demand("exactly", tuple(map(table.ladder.below, claim.ranks)), rule)
        case "other":
            return Demand("other", claim.ranks, rule)
        case "restart":
            return table.first_demand(rule)
    return Demand("any", (), rule)
