"""What the game in play adds to a ruling. Each gives a sentence or two, or nothing."""

from cheat_ref.answers.case import Case
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.game.view import View
from cheat_ref.support.text import joined, ordinal
from cheat_ref.wording.narration import allowed_words, cards_words, sentence, whoever

_CLOSE_A_CLAIM = (did.Claimed, did.Called, did.Stood, did.TakenBack, did.PassedOut, did.Penalised)


def _paused(seen: View) -> str:
    """Why nobody may play, if nobody may."""
    if seen.phase == "verdict" and seen.challenge:
        caller = whoever(seen.challenge.seat, seen.names)
        deed = "bet" if seen.challenge.bet else "call"
        return f"Play has stopped until {caller}'s {deed} is settled."
    return "The game is over." if seen.phase == "over" else ""


def turn(case: Case, seen: View) -> str:
    if seen.turn is None:
        return _paused(seen) or "Nobody is on turn just now."
    return f"It is {seen.names[seen.turn]}'s turn."


def due(case: Case, seen: View) -> str:
    who = "The next player" if seen.turn is None else seen.names[seen.turn]
    return _paused(seen) or f"{who} may now claim {allowed_words(seen)}."


def calling(case: Case, seen: View) -> str:
    claim = seen.claim
    if _paused(seen) or claim is None:
        return _paused(seen) or _too_late(case, seen) or "There is no claim to call just now."
    if case.accused not in (None, claim.seat) and (late := _too_late(case, seen)):
        return late
    who = joined((seen.names[seat] for seat in seen.callers), "or") or "nobody"
    words = claim_words(claim.size, claim.rank)
    return f"The open claim is {seen.names[claim.seat]}'s {words}, and {who} may call it."


def _too_late(case: Case, seen: View) -> str:
    """Why the last claim of the accused, or else of anyone, can't be called any more."""
    closer: did.Outcome | None = None
    for outcome in case.latest_first():
        if isinstance(outcome, did.Claimed) and case.accused in (None, outcome.seat):
            whose = f"{seen.names[outcome.seat]}'s claim"
            match closer:
                case did.Claimed(seat):
                    return f"Too late: {seen.names[seat]} has already played on {whose}."
                case did.Passed(seat):
                    return f"Too late: {whose} closed when {seen.names[seat]} passed."
                case did.Called(caller):
                    by = "" if caller is None else f" by {seen.names[caller]}"
                    return f"Too late: {whose} has already been turned up{by}."
                case did.TakenBack():
                    return f"{whose} was taken back."
            return f"Too late: {whose} has closed."
        ends_turn = isinstance(outcome, did.Passed) and case.options.call_window == "next-turn"
        if ends_turn or isinstance(outcome, (*_CLOSE_A_CLAIM, did.Synced, did.Gap)):
            closer = outcome
    return ""


def last_verdict(case: Case, seen: View) -> str:
    """The call that has just been settled, if nobody has claimed since."""
    if seen.phase == "verdict":
        return _paused(seen)
    for outcomes in reversed(case.history):
        for outcome in reversed(outcomes):
            if isinstance(outcome, did.Claimed | did.Synced | did.Gap):
                return ""
            if isinstance(outcome, did.Judged):
                moved = [each for each in outcomes if isinstance(each, did.PickedUp | did.Burned)]
                verdict = "was honest" if outcome.honest else "was lying"
                result = sentence(moved, seen.names, "")
                return f"Just now, {seen.names[outcome.claimant]} {verdict}. {result}"
    return ""


def discarding(case: Case, seen: View) -> str:
    if case.options.discards != "after-pickup" or _paused(seen):
        return ""
    if who := joined((seen.names[seat] for seat in seen.takers), "or"):
        return f"Only {who} may discard just now."
    return "Nobody may discard just now." if case.history else ""


def gone(case: Case, seen: View) -> str:
    if not seen.dead_ranks:
        return "No rank is all discarded so far." if case.options.discards != "no" else ""
    return f"The {joined(map(plural, seen.dead_ranks))} are all discarded. {due(case, seen)}"


def _going_by(seen: View) -> str:
    return ", going by the claims" if seen.virtual and seen.phase != "over" else ""


def hands(case: Case, seen: View) -> str:
    seats = case.named or range(len(seen.names))
    held = joined(f"{seen.names[seat]} has {cards_words(seen.hands[seat])}" for seat in seats)
    return f"{held}{_going_by(seen)}."


def named_hands(case: Case, seen: View) -> str:
    return hands(case, seen) if case.named else ""


def pile(case: Case, seen: View) -> str:
    return f"The pile has {cards_words(seen.pile)}{_going_by(seen)}."


def last_claim(case: Case, seen: View) -> str:
    for outcome in case.latest_first():
        if isinstance(outcome, did.TakenBack | did.Gap):
            break
        if isinstance(outcome, did.Claimed) and (not case.named or case.named[0] == outcome.seat):
            words = claim_words(outcome.count, outcome.rank)
            return f"{seen.names[outcome.seat]} last claimed {words}."
    return ""


def standings(case: Case, seen: View) -> str:
    if seen.phase == "last-call" and seen.claim:
        return f"{seen.names[seen.claim.seat]} is not out yet: that last claim can still be called."
    over = "The game is over." if seen.phase == "over" else ""
    places = joined(f"{seen.names[seat]} is {ordinal(at)}" for seat, at in seen.places.items())
    return f"{over} {places}." if places else over


def leader(case: Case, seen: View) -> str:
    if seen.places or seen.phase in ("last-call", "over"):
        return standings(case, seen)
    held = {name: seen.hands[seat] for seat, name in enumerate(seen.names) if seat not in seen.left}
    if any(hand.sure is None for hand in held.values()):
        return "Some counts are unsure, so who is ahead is too."
    fewest = min(held.values())
    ahead = [name for name, cards in held.items() if cards == fewest]
    return f"Fewest cards so far: {joined(ahead)}, with {fewest}." if len(ahead) < len(held) else ""


def sitting_out(case: Case, seen: View) -> str:
    if case.options.passing != "lockout" or not seen.passed or seen.phase == "over":
        return ""
    return f"Sitting out this round: {joined(seen.names[seat] for seat in sorted(seen.passed))}."
