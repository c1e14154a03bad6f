"""What the game in play adds to a ruling. Each gives a sentence or two, or nothing."""

from collections.abc import Callable, Iterator

from cheat_ref.answers.case import Case
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View
from cheat_ref.support.text import joined, ordinal
from cheat_ref.wording.narration import allowed_words, cards_words, sentence, whoever

Remark = Callable[[Case, View], str]


def turn(case: Case, seen: View) -> str:
    if seen.phase in ("over", "verdict"):
        return _paused(seen)
    if seen.turn is None:
        return "Nobody is on turn just now."
    return f"It is {seen.names[seen.turn]}'s turn."


def due(case: Case, seen: View) -> str:
    if seen.phase in ("over", "verdict"):
        return _paused(seen)
    who = "The next player" if seen.turn is None else seen.names[seen.turn]
    return f"{who} may now claim {allowed_words(seen)}."


def calling(case: Case, seen: View) -> str:
    if seen.phase in ("over", "verdict"):
        return _paused(seen)
    claim, accused = seen.claim, case.question.accused
    if claim is None:
        return _too_late(case, seen, accused) or "There is no claim to call just now."
    if accused not in (None, claim.seat) and (late := _too_late(case, seen, accused)):
        return late
    who = joined((seen.names[seat] for seat in seen.callers), "or") or "nobody"
    words = claim_words(claim.size, claim.rank)
    return f"The open claim is {seen.names[claim.seat]}'s {words}, and {who} may call it."


def _too_late(case: Case, seen: View, accused: Seat | None) -> str:
    """Why this player's last claim, or else anyone's, can't be called any more."""
    closer: Outcome | None = None
    for outcome in _latest_first(case):
        if isinstance(outcome, did.Claimed) and accused in (None, outcome.seat):
            whose = f"{seen.names[outcome.seat]}'s claim"
            match closer:
                case did.Claimed(seat):
                    return f"Too late: {seen.names[seat]} has already played on {whose}."
                case did.Passed(seat):
                    return f"Too late: {whose} closed when {seen.names[seat]} passed."
                case did.Called(seat):
                    return f"Too late: {whose} has already been turned up{_by(seat, seen)}."
                case did.TakenBack():
                    return f"{whose} was taken back."
            return f"Too late: {whose} has closed."
        if isinstance(outcome, _CLOSERS) or (
            isinstance(outcome, did.Passed) and case.options.call_window == "next-turn"
        ):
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
                return f"Just now, {seen.names[outcome.claimant]} {verdict}. " + sentence(
                    moved, seen.names, ""
                )
    return ""


def discarding(case: Case, seen: View) -> str:
    if case.options.discards != "after-pickup" or seen.phase in ("over", "verdict"):
        return ""
    if seen.takers:
        who = joined((seen.names[seat] for seat in seen.takers), "or")
        return f"Only {who} may discard just now."
    return "Nobody may discard just now." if case.history else ""


def gone(case: Case, seen: View) -> str:
    dead = case.dead_ranks
    if not dead:
        return "No rank is all discarded so far." if case.options.discards != "no" else ""
    return f"The {joined(map(plural, dead))} are all discarded. {due(case, seen)}"


def hands(case: Case, seen: View) -> str:
    seats = case.question.players or range(len(seen.names))
    held = joined(f"{seen.names[seat]} has {cards_words(seen.hands[seat])}" for seat in seats)
    return f"{held}{_going_by(seen)}."


def named_hands(case: Case, seen: View) -> str:
    return hands(case, seen) if case.question.players else ""


def pile(case: Case, seen: View) -> str:
    return f"The pile has {cards_words(seen.pile)}{_going_by(seen)}."


def last_claim(case: Case, seen: View) -> str:
    for outcome in _latest_first(case):
        if isinstance(outcome, did.TakenBack | did.Gap):
            return ""
        if isinstance(outcome, did.Claimed) and case.question.players[:1] in ((), (outcome.seat,)):
            words = claim_words(outcome.count, outcome.rank)
            return f"{seen.names[outcome.seat]} last claimed {words}."
    return ""


def standings(case: Case, seen: View) -> str:
    if seen.phase == "last-call" and seen.claim:
        return f"{seen.names[seen.claim.seat]} is not out yet: that last claim can still be called."
    places = joined(f"{seen.names[seat]} is {ordinal(at)}" for seat, at in seen.places.items())
    return f"{_paused(seen) if seen.phase == 'over' else ''} {places and f'{places}.'}"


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


def _by(seat: Seat | None, seen: View) -> str:
    return "" if seat is None else f" by {seen.names[seat]}"


def _going_by(seen: View) -> str:
    return ", going by the claims" if seen.virtual and seen.phase != "over" else ""


def _paused(seen: View) -> str:
    if seen.phase == "over" or seen.challenge is None:
        return "The game is over."
    deed = "bet" if seen.challenge.bet else "call"
    return f"Play has stopped until {whoever(seen.challenge.seat, seen.names)}'s {deed} is settled."


def _latest_first(case: Case) -> Iterator[Outcome]:
    return (outcome for outcomes in reversed(case.history) for outcome in reversed(outcomes))


_CLOSERS = (
    did.Claimed | did.Called | did.Stood | did.TakenBack | did.PassedOut | did.Synced
    | did.Penalised | did.Gap
)  # fmt: skip
