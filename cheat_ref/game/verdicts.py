"""Judging a challenge."""

from msgspec.structs import replace

from cheat_ref.game.cards import Cards, take
from cheat_ref.game.counting import believe_counts, narrow
from cheat_ref.game.movement import recount, stop_tracking
from cheat_ref.game.outcomes import Forced, Judged, TurnedUp
from cheat_ref.game.penalties import follow_verdict
from cheat_ref.game.spans import exactly
from cheat_ref.game.statements import Finding, Flips, Says, Shows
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
    if took not in (None, table.span("pile").sure) and table.options.loser_takes == "pile":
        recount(table, "pile", took or 0)
    elif took is not None and table.options.loser_takes != "pile":
        stop_tracking(table)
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


_FIX_CLAIM = "If the claim was logged wrongly, `undo` it or `fix` it."
