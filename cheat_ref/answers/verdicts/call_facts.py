"""Who called, how it came out, and who picks up."""

from cheat_ref.answers.verdicts.people import one_seat, seats_in
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, or_not
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import JOKER, SUITS, Rank
from cheat_ref.game.statements import Call, Finding, Says, Shows
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import Saying


def sides_of_a_call(saying: Saying) -> tuple[list[Seat], list[Seat]]:
    """The callers and the accused that a clause names, whether it is active or passive."""
    subjects, objects = seats_in(saying.who), seats_in((saying.whom,))
    return (objects, subjects) if saying.verb == "is_called" else (subjects, objects)


def called(saying: Saying, world: World) -> Judgment:
    calls, (callers, accused) = world.outcomes(did.Called), sides_of_a_call(saying)
    if not calls or (caller := calls[0].seat) is None or not saying.past:
        raise Unsettled
    is_so = callers in ([], [caller]) and accused in ([], [calls[0].claimant])
    if saying.sense:
        judged = [] if world.table.challenge else world.outcomes(did.Judged)[:1]
        is_so &= [each.honest for each in judged] == [saying.sense in ("honest", "wrong")]
    if not is_so and len(calls) > 1 and not world.just_now(did.Called):
        raise Unsettled  # it may be of an earlier call
    words = f"The call on {world.name(calls[0].claimant)} is {world.name(caller)}'s."
    return Judgment(is_so, words, "call_tie callers" if calls[0].beaten else "callers")


def finding_in(saying: Saying, size: int | None, rank: Rank | None) -> Finding:
    """What a call would show, by this clause, of a claim of this size and rank."""
    if saying.sense in ("lie", "honest"):
        return Says("lie" if saying.sense == "lie" else "honest")
    named = {rank, *saying.ranks, *(each for _, each in saying.cards)}
    if size is None or rank is None or saying.sense or saying.negated or named & {*SUITS}:
        raise Unsettled
    if saying.cards:
        return Shows(tuple(each for count, each in saying.cards for _ in range(count or 1)))
    if saying.what == "one":
        return Shows((*saying.ranks, *[rank] * (size - 1)))
    count = saying.count if isinstance(saying.count, int) else size
    return Shows((next(iter(saying.ranks), rank),) * count)


def finding(saying: Saying, world: World) -> Judgment:
    """Only of a claim that has been turned up: the referee never guesses at a bluff."""
    judged, is_of_call = world.just_now(did.Judged), saying.sense in ("right", "wrong")
    if judged is None:
        raise Unsettled
    if seats_in(saying.who) not in ([], [judged.caller if is_of_call else judged.claimant]):
        raise Unsettled
    if is_of_call:
        means_honest = (saying.sense == "right") == judged.bet
    elif saying.sense:
        means_honest = saying.sense == "honest"
    elif calls := world.outcomes(did.Called):
        earlier = world.before(calls[0])
        call = Call(tuple(earlier.table.callers[:1]), finding_in(saying, judged.count, judged.rank))
        means_honest = earlier.after(call).outcomes(did.Judged)[0].honest
    else:
        raise Unsettled
    return Judgment(judged.honest == means_honest, f"{_in_words(judged, world)}.", _rules(judged))


def _in_words(judged: did.Judged, world: World) -> str:
    return f"{world.name(judged.claimant)}'s claim is {'honest' if judged.honest else 'a lie'}"


def _rules(judged: did.Judged) -> str:
    if JOKER in judged.shown:
        return "joker_role lying"
    is_miscount = judged.shown and len(judged.shown) != judged.count
    return "count_lies lying" if is_miscount else "lying claim_by"


def pickup_meant(saying: Saying, world: World) -> did.PickedUp | None:
    earlier = next(iter(world.outcomes(did.PickedUp)), None)
    return earlier if saying.past else world.just_now(did.PickedUp)


def takes(saying: Saying, world: World) -> Judgment:
    seat, taken = one_seat(saying, world), pickup_meant(saying, world)
    judged = world.just_now(did.Judged)
    if judged and judged.bet and judged.honest:
        return Judgment(False, "Nobody takes the pile: it is burned.", "believe_bet")
    if taken is None or taken.seat is None:
        return _is_safe(saying, seat, world)
    cards = "part of the pile" if taken.part else "the pile"
    words = f"{world.name(taken.seat)} {'took' if saying.past else 'takes'} {cards}."
    is_so = None if taken.part and saying.what == "pile" else seat == taken.seat
    if judged is None or judged.bet:
        return Judgment(is_so, words, "believe_bet pickup" if judged else "pickup")
    reason = (
        f"{_in_words(judged, world)}, so the {'caller' if judged.honest else 'claimant'} loses."
    )
    return Judgment(is_so, words, f"pickup {_rules(judged)}", reason)


def _is_safe(saying: Saying, seat: Seat, world: World) -> Judgment:
    """Whether someone has to pick up, in a game that has had no call."""
    closed = [each.seat for each in world.outcomes(did.Claimed)[bool(world.table.claim) :]]
    is_open = world.table.claim and world.table.claim.seat == seat
    if saying.mood != "must" or world.outcomes(did.Called) or seat not in closed or is_open:
        raise Unsettled
    words = f"{world.name(seat)}'s claim closed with no call, so it is safe."
    return Judgment(False, words, "no_claim call_window")


def wins_call(saying: Saying, world: World) -> Judgment:
    judged = world.just_now(did.Judged)
    if judged is None or judged.bet or judged.caller is None:
        raise Unsettled
    winner = judged.claimant if judged.honest else judged.caller
    words = f"{world.name(winner)} wins the call."
    return Judgment(winner == one_seat(saying, world), words, "pickup")


def touch(saying: Saying, world: World) -> Judgment:
    """Whether it is a call or a foul, or else whether this player has just done it."""
    touching = world.table.options.touching
    latest = [each.seat for each in world.outcomes(did.Called)[:1]]
    latest += [each.seat for each in world.outcomes(did.Fouled)[:1]]
    if not saying.what and one_seat(saying, world) not in latest:
        raise Unsettled
    words = f"Touching the pile is a {touching}."
    return Judgment(saying.what in ("", touching), words, "touching")


def burned(saying: Saying, world: World) -> Judgment:
    if not world.supposed and not saying.past:
        raise Unsettled
    is_so = world.just_now(did.Burned) is not None
    return Judgment(is_so, f"The pile {or_not('is', is_so)} burned.", "believe_bet passed_pile")


def turned_up(_: Saying, world: World) -> Judgment:
    """By something that the question supposes."""
    if not world.supposed:
        raise Unsettled
    is_so = any(isinstance(each, did.Called) for each in world.supposed)
    return Judgment(is_so, f"The cards {or_not('are', is_so)} turned up.", "believe_bet reveal")
