"""Judging a challenge, and what follows: who takes the pile, who leads, and on which rank."""

from cheat_ref.game.cards import Cards, take
from cheat_ref.game.counting import narrow
from cheat_ref.game.movement import burn_pile, pick_up
from cheat_ref.game.outcomes import Forfeit, Judged
from cheat_ref.game.recounts import recount
from cheat_ref.game.rounds import start_round
from cheat_ref.game.sequence import Demand
from cheat_ref.game.spans import exactly
from cheat_ref.game.statements import Finding, Flips, Says, Shows
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, OpenClaim, Table
from cheat_ref.support.errors import Refusal


def judge(table: Table, finding: Finding | None) -> None:
    """Settle the waiting challenge. Only a tracked game can do without a `finding`."""
    claim, challenge = table.claim, table.challenge
    if claim is None or challenge is None:
        advice = "Say who called, on the same line if you like: NAME calls lie"
        raise Refusal("verdict", "No call is waiting for its outcome.", advice)
    if table.virtual and isinstance(finding, Says | Shows):
        advice = f"Leave the outcome off{', and then type: flips N' if _one_card(table) else '.'}"
        raise Refusal("verdict", "The referee judges the cards in a virtual game.", advice)

    if isinstance(finding, Says):
        honest = _says_honest(table, claim, challenge, finding)
        shown = _cards_that_bear_out(table, claim, honest)
    else:
        shown = _turned_up(table, claim, finding)
        honest = _is_honest(table, claim, shown)
    whole_pile = table.options.reveal == "pile" and claim.cards
    under = table.pile_cards[: -len(shown)] if whole_pile else ()
    table.outcomes.append(
        Judged(
            claim.seat, challenge.seat, claim.size, claim.rank, honest, challenge.bet, shown, under
        )
    )
    table.challenge = None
    took = finding.took if isinstance(finding, Says) else None
    if took is not None and took != table.span("pile").sure:
        recount(table, None, took)
    caller = challenge.among[0] if len(challenge.among) == 1 else None
    if challenge.bet and caller is not None:
        _after_bet(table, caller, honest)
    else:
        pick_up(table, caller if honest else claim.seat, challenge.among)
        _after_call(table, claim, caller, honest)


def _one_card(table: Table) -> bool:
    return table.options.reveal.startswith("one-")


def _is_honest(table: Table, claim: OpenClaim, shown: Cards) -> bool:
    if not _one_card(table) and claim.size not in (None, len(shown)):
        return False
    verdicts = {all(table.pack.matches(card, rank) for card in shown) for rank in claim.ranks}
    if len(verdicts) > 1:
        message = "The claim's rank was not heard, so those cards don't settle it."
        raise Refusal("verdict", message, "Say lie or honest.")
    return verdicts.pop()


def _says_honest(table: Table, claim: OpenClaim, challenge: Challenge, said: Says) -> bool:
    of_claim = said.word in ("lie", "honest")
    subject = claim.seat if of_claim else challenge.seat
    if subject is not None and said.about not in (None, subject):
        role = "The claim" if of_claim else "The bet" if challenge.bet else "The call"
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
    if claim.size is not None:
        moved = max(-table.pile, min(size - claim.size, table.hands[claim.seat]))
        table.hands[claim.seat] -= moved
        table.pile += moved
    elif claim.unheard and claim.unheard.after == (table.span(claim.seat), table.span("pile")):
        hand, pile = claim.unheard.before
        moved = min(size, hand.most)
        table.set_span(claim.seat, hand.minus(moved))
        table.set_span("pile", pile.plus(exactly(moved)))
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


def _after_call(table: Table, claim: OpenClaim, caller: Seat | None, honest: bool) -> None:
    options = table.options
    if not honest and options.caught_forfeit:
        table.outcomes.append(Forfeit(claim.seat, options.caught_forfeit))
    lead = options.lead_after_honest if honest else options.lead_after_lie
    leader = {
        "claimant": claim.seat,
        "after-claimant": claim.seat + 1,
        "caller": caller,
        "after-caller": None if caller is None else caller + 1,
    }[lead]
    rule = "rank_after_honest" if honest else "rank_after_lie"
    match options[rule]:
        case "continue":
            demand = Demand("after", claim.ranks, rule)
        case "repeat":
            demand = Demand("exactly", claim.ranks, rule)
        case "lower":
            demand = Demand("exactly", tuple(map(table.ladder.below, claim.ranks)), rule)
        case "restart":
            demand = table.first_demand(rule)
        case _:
            demand = Demand("any", (), rule)
    start_round(table, leader, demand, "lead_after_honest" if honest else "lead_after_lie")


def _after_bet(table: Table, believer: Seat, honest: bool) -> None:
    if honest:
        burn_pile(table)
    else:
        pick_up(table, believer)
    leader = believer if honest else believer + 1
    start_round(table, leader, Demand("any", (), "believe_bet"), "believe_bet")


_FIX_CLAIM = "If the claim was logged wrongly, `undo` it or `fix` it."
