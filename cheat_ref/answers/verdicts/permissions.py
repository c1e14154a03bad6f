"""Whether something may be done, or must be. The engine is asked, by trying it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from cheat_ref.answers.verdicts import claims
from cheat_ref.answers.verdicts.deed_words import (
    DEEDS,
    cards_words,
    deed_words,
    rules_of,
    why_these_ranks,
)
from cheat_ref.answers.verdicts.people import seats_in
from cheat_ref.answers.verdicts.staging import ANSWERS_TO_A_CLAIM, actors
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, or_not
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.cards import claim_words
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.language.questions.values import Saying

SIMPLE_PLAYS: dict[str, Callable[[Seat], said.Play]] = {
    "pass": said.Pass,
    "draw": said.Draw,
    "peek": said.Peek,
    "touch": said.Touch,
    "believe": said.Believe,
    "leave": said.Leave,
    "call": lambda seat: said.Call((seat,)),
    "force": lambda seat: said.Call((seat,), force=True),
}
# No statement tells of these, since the referee can't see them done.
_UNSEEN: dict[str, Callable[[Table], bool]] = {
    "lie": lambda table: not table.opens_face_up,
    "truth": lambda table: True,
    "mixed": lambda table: False,
    "miscount": lambda table: table.options.count_lies,
}


def permitted(saying: Saying, world: World, is_about_now: bool) -> Judgment:
    """For the moods may and must. The verdict leaves the clause's negation aside."""
    if saying.when == "going out" or saying.what == "opening":
        return _of_a_special_claim(saying, world)
    if saying.past or _is_the_open_claim(saying, world):
        return _as_it_was_made(saying, world)
    if saying.when == "later":
        return _later(saying, world)
    rule = _must if saying.mood == "must" else _may
    found = {seat: rule(saying, seat, world) for seat in actors(saying, world)}
    if saying.who == ("nobody",) or not found:
        raise Unsettled
    means_all = saying.who == ("anyone",) and not is_about_now and not saying.apart_from
    is_of_all = means_all or len(saying.who) > 1 or saying.who == ("everyone",)
    seat = next((seat for seat in found if found[seat].verdict != is_of_all), next(iter(found)))
    judgment = found[seat]
    if means_all and len({each.verdict for each in found.values()}) > 1:
        judgment = judgment._replace(said=f"Not everyone may {deed_words(saying, world)}.")
    return _with_what_follows(saying, judgment, seat, world)


def _with_what_follows(saying: Saying, first: Judgment, seat: Seat, world: World) -> Judgment:
    """One deed and then another needs both. One or another has a verdict only if they agree."""
    other = saying.and_then or saying.or_else
    if other is None:
        return first
    is_alike = other.verb == saying.verb or {other.verb, saying.verb} == {"claim", "turn"}
    is_told_twice = saying.and_then and is_alike and not other.who
    has_a_pronoun = len(seats_in(other.who)) < len(other.who)
    if is_told_twice or has_a_pronoun or saying.mood == "must" or other.verb not in DEEDS:
        raise Unsettled
    if saying.and_then and not first.verdict:
        return first
    if saying.and_then:
        world = world.after_any(_plays(saying, seat, world))[0]
    second = permitted(
        replace(other, who=other.who or (seat,), mood="may"), world, is_about_now=True
    )
    verdict = second.verdict if saying.and_then or second.verdict == first.verdict else None
    rules = f"{first.rules} {second.rules}"
    return Judgment(verdict, f"{first.said} {second.said}", rules, second.reason)


def _is_the_open_claim(saying: Saying, world: World) -> bool:
    claim = world.table.claim
    if claim is None or saying.verb != "claim" or saying.when:
        return False
    is_theirs = saying.who == (claim.seat,)
    return is_theirs and saying.ranks == (claim.rank,) and saying.count in (None, claim.size)


def _as_it_was_made(saying: Saying, world: World) -> Judgment:
    """Whether a claim would have been in order on a player's last turn."""
    made = (each for each in world.outcomes(did.Claimed) if saying.who == (each.seat,))
    claim, is_a_claim = next(made, None), saying.verb == "claim" and saying.ranks and not saying.on
    if not (claim and is_a_claim and (saying.past or saying.supposed)) or saying.mood == "must":
        raise Unsettled
    if claim.seat == world.table.turn and saying.ranks != (claim.rank,):
        raise Unsettled  # it may be of the turn that they are taking now
    judgment = _may(saying, claim.seat, world.before(claim))
    return judgment._replace(said=f"On their last turn: {judgment.said}")


def _of_a_special_claim(saying: Saying, world: World) -> Judgment:
    """Whether a last claim, or an opening one, may be called."""
    table, is_last = world.table, saying.when == "going out"
    if saying.mood == "must" or saying.past:
        raise Unsettled
    if is_last and table.in_last_call:
        return _may(saying, actors(saying, world)[0], world)
    if seats_in(saying.who) and not table.was_face_up:
        raise Unsettled
    may = table.options.last_claim == "callable" if is_last else table.options.opening == "hidden"
    words = f"{'A last' if is_last else 'The opening'} claim {or_not('may', may)} be called."
    return Judgment(may, words, "last_claim last_call" if is_last else "opening callers")


def _later(saying: Saying, world: World) -> Judgment:
    """Whether a player will have another turn in this round."""
    seats = seats_in(saying.who)
    if saying.verb != "turn" or saying.mood == "must" or len(seats) != 1:
        raise Unsettled
    may = world.table.options.passing != "lockout" or seats[0] not in world.table.passed
    words = f"{world.name(seats[0])} {or_not('may', may)} play again in this round."
    return Judgment(may, words, "passing")


def _may(saying: Saying, seat: Seat, world: World) -> Judgment:
    table = world.table
    rules = rules_of(saying, table)
    reason = why_these_ranks(table) if saying.ranks and saying.verb == "claim" else ""
    if saying.verb in _UNSEEN:
        may = _UNSEEN[saying.verb](table)
    elif saying.verb == "call" and (late := _too_late(saying, world)):
        may, rules, reason = False, "no_claim call_window", late
    else:
        refusals = [world.refusal(play) for play in _plays(saying, seat, world)]
        refusal = next(filter(None, refusals), None)
        may = refusal is None if saying.step == "any" else None in refusals
        is_unheard = saying.verb == "claim" and len(table.demand.ranks) > 1
        if (refusal and refusal.rule == "notation") or (may and is_unheard):
            raise Unsettled
        if refusal and not may:
            rules = rules if saying.what == "lead" else f"{refusal.rule} {rules}"
            if not (reason and refusal.rule == "sequence"):
                has_names = any(name in refusal.message for name in table.names)
                reason = "" if world.is_made_up and has_names else refusal.message
    words = f"{world.name(seat)} {or_not('may', may)} {deed_words(saying, world)}."
    is_by_anyone = saying.who in ((), ("you",)) and not (saying.when or saying.what)
    if saying.verb == "call" and is_by_anyone and not world.is_made_up:
        words = f"The claim {or_not('may', may)} be called."
    return Judgment(may, words, rules, reason)


def _must(saying: Saying, seat: Seat, world: World) -> Judgment:
    table, words = world.table, deed_words(saying, world)
    rules, reason = rules_of(saying, table), ""
    if saying.verb == "claim" and cards_words(saying, table):
        accepted = claims.accepted(Saying("claim"), seat, world)
        if not accepted or saying.step == "any":
            raise Unsettled
        must = {*accepted} <= {*claims.described(saying, seat, world)}
        reason = why_these_ranks(table) if saying.ranks or saying.step else ""
    elif saying.verb in ("claim", "turn", "lie"):
        must = bool(world.refusal(said.Pass(seat)) and world.refusal(said.Draw(seat)))
        turns_on_their_hand = must and saying.verb == "lie" and saying.what != "lacking"
        if seat != world.mover or table.challenge or turns_on_their_hand:
            raise Unsettled
        rules = "passing lying"
    elif saying.verb == "wait" and table.claim and seat not in (table.claim.seat, table.turn):
        must = seat not in table.callers
    elif saying.verb == "truth":
        must = table.opens_face_up
    elif saying.verb == "discard":
        must = table.options.discards == "required"
    elif saying.verb in (*ANSWERS_TO_A_CLAIM, "pass"):
        must = False
    else:
        raise Unsettled
    has = "has" if must else "does not have"
    return Judgment(must, f"{world.name(seat)} {has} to {words}.", rules, reason)


def _plays(saying: Saying, seat: Seat, world: World) -> Sequence[said.Play]:
    table = world.table
    if saying.verb in ("claim", "turn"):
        return claims.described(saying, seat, world)
    if saying.verb == "discard":
        size = saying.count if isinstance(saying.count, int) else None
        ranks = saying.ranks or [rank for rank in table.pack.ranks if rank not in table.dead_ranks]
        return [said.Discard(seat, rank, size) for rank in ranks]
    is_of_another = table.claim and seats_in((saying.whom,)) not in ([], [table.claim.seat])
    if saying.verb not in SIMPLE_PLAYS or is_of_another:
        raise Unsettled
    return [SIMPLE_PLAYS[saying.verb](seat)]


def _too_late(saying: Saying, world: World) -> str:
    """Why the claim that the clause picks out is not the open one, if it isn't."""
    accused, table = seats_in((saying.whom,)), world.table

    def fits(seat: Seat, rank: str | None) -> bool:
        return accused in ([], [seat]) and {*saying.ranks} <= {rank}

    if not (accused or saying.ranks) or (table.claim and fits(table.claim.seat, table.claim.rank)):
        return ""
    made = next((each for each in world.outcomes(did.Claimed) if fits(each.seat, each.rank)), None)
    if made is None or saying.what == "perhaps":
        raise Unsettled
    cards = claim_words(made.count, made.rank)
    return (
        "" if made.face_up else f"Too late: {world.name(made.seat)}'s claim of {cards} has closed."
    )
