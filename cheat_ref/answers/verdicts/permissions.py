"""Whether something may be done, or must be. The engine is asked, by trying it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from cheat_ref.answers.case import either
from cheat_ref.answers.verdicts import claims
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, yes_or_no
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.game.sequence import ANY
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.language.questions.values import ASKED, Saying, seats_in

# The words for each, and the rules that it rests on.
DEEDS = {
    "claim": ("play", "turn passing"),
    "turn": ("play", "turn passing"),
    "pass": ("pass", "passing"),
    "draw": ("draw a card instead of claiming", "drawing"),
    "call": ("call", "callers call_window"),
    "peek": ("peek at the last play", "peeking"),
    "believe": ("believe the claim", "believe_bet"),
    "force": ("force the claimant to show a card", "forcing"),
    "discard": ("discard a set", "discards set_size"),
    "leave": ("leave the game", "players"),
    "lie": ("lie", "lying"),
    "truth": ("tell the truth", "lying"),
    "mixed": ("name two ranks in one claim", "lying"),
    "miscount": ("put down more or fewer cards than they say", "count_lies lying"),
    "wait": ("wait for their turn to call", "callers"),
}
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
_ANSWERS_TO_A_CLAIM = ("call", "peek", "believe", "force")


def staged(saying: Saying, world: World) -> World:
    """The table that a question of leave is about: this one, its start, or that of any game."""
    table = world.table
    is_general = not seats_in(*saying.who, saying.whom) and saying.who != (ASKED,)
    if world.is_made_up and not is_general and not saying.on:
        raise Unsettled
    if saying.on and (table.demand.kind, table.demand.ranks) != ("after", (saying.on,)):
        if table.demand.ranks and not is_general and saying.who[0] != table.turn:
            raise Unsettled
        return world.after_a_claim(saying.on)
    is_first_lead = saying.when == "leading" and is_general and not table.opens_round
    if saying.when == "starting" or is_first_lead:
        return world.at_the_start()
    if not is_general or saying.when == "leading":
        return world
    is_particular = saying.who == ("i",) or saying.is_about_now or world.supposed or world.named
    if saying.verb in ("claim", "turn"):
        return _staged_for_a_claim(saying, world, is_of_the_rules=not is_particular)
    needs_a_claim = saying.verb in _ANSWERS_TO_A_CLAIM and not saying.is_about_now
    if is_particular and (table.is_opened or not (world.is_made_up or needs_a_claim)):
        return world
    return _after_a_call(world) if saying.verb == "discard" else world.after_a_claim()


def _after_a_call(world: World) -> World:
    claimed = world.after_a_claim()
    called = claimed.after(said.Call((claimed.table.callers[0],), said.Says("lie")))
    return called._replace(supposed=world.supposed)


def _staged_for_a_claim(saying: Saying, world: World, is_of_the_rules: bool) -> World:
    table = world.table
    if saying.what == "lead" and (table.turn is None or not table.opens_round):
        return _after_a_call(world)
    is_out_of_turn = saying.when == "out of turn" and saying.what != "lead"
    is_relative = saying.step not in ("", "any", "some") or saying.what == "as_many"
    asks_the_limit = saying.count == ASKED and is_of_the_rules and not table.last_count
    if table.over or asks_the_limit or ((is_relative or is_out_of_turn) and not table.is_opened):
        return world.after_a_claim()
    if not (world.is_made_up and (saying.ranks or saying.step)):
        return world
    if saying.ranks == (ASKED,) or saying.who == ("i",):
        raise Unsettled  # it depends on the last claim, and there is none
    if saying.step == "any" or saying.mood == "must":
        return world.after_a_claim()
    world = world.at_the_start()
    world.table.demand = ANY
    return world


def actors(saying: Saying, world: World) -> list[Seat]:
    """Who might do it. "I" is whoever is on turn, unless the clause says otherwise."""
    table = world.table
    if saying.seats and not world.is_made_up:
        return saying.seats
    claimant = table.claim.seat if table.claim else None
    if saying.what == "own":
        return [world.mover if claimant is None else claimant]
    others = [seat for seat in table.present if seat not in (claimant, *saying.apart_from)]
    if saying.when == "out of turn" or saying.verb == "wait":
        return [seat for seat in others if seat != world.mover] or table.others(world.mover)
    if saying.verb == "discard":
        return [seat for seat in (*table.takers, *table.present) if seat not in saying.apart_from]
    if saying.verb in _ANSWERS_TO_A_CLAIM and (saying.who != ("i",) or world.mover == claimant):
        return others
    return [world.mover]


def permitted(saying: Saying, world: World) -> Judgment:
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
    means_all = saying.who == ("anyone",) and not (saying.is_about_now or saying.apart_from)
    is_of_all = means_all or len(saying.who) > 1 or saying.who == ("everyone",)
    seat = next((seat for seat in found if found[seat].verdict != is_of_all), next(iter(found)))
    judgment = found[seat]
    if means_all and len({each.verdict for each in found.values()}) > 1:
        judgment = judgment._replace(said=f"Not everyone may {_deed_words(saying, world)}.")
    return _with_what_follows(saying, judgment, seat, world)


def _with_what_follows(saying: Saying, first: Judgment, seat: Seat, world: World) -> Judgment:
    """One deed and then another needs both. One or another has a verdict only if they agree."""
    other = saying.and_then or saying.or_else
    if other is None:
        return first
    is_alike = other.verb == saying.verb or {other.verb, saying.verb} == {"claim", "turn"}
    is_told_twice = saying.and_then and is_alike and not other.who
    has_a_pronoun = len(other.seats) < len(other.who)
    if is_told_twice or has_a_pronoun or saying.mood == "must" or other.verb not in DEEDS:
        raise Unsettled
    if saying.and_then:
        if not first.verdict:
            return first
        world = world.after_any(_plays(saying, seat, world))[0]
    second = permitted(replace(other, who=other.who or (seat,), mood="may"), world)
    verdict = second.verdict if saying.and_then or second.verdict == first.verdict else None
    rules = f"{first.rules} {second.rules}"
    return Judgment(verdict, f"{first.said} {second.said}", rules, second.reason)


def _is_the_open_claim(saying: Saying, world: World) -> bool:
    claim = world.table.claim
    if claim is None or saying.verb != "claim" or saying.when or saying.who != (claim.seat,):
        return False
    return saying.ranks == (claim.rank,) and saying.count in (None, claim.size)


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
    if saying.seats and not table.was_face_up:
        raise Unsettled
    if is_last:
        may = table.options.last_claim == "callable"
        return yes_or_no(may, "A last claim may", "be called", "last_claim last_call")
    may = table.options.opening == "hidden"
    return yes_or_no(may, "The opening claim may", "be called", "opening callers")


def _later(saying: Saying, world: World) -> Judgment:
    """Whether a player will have another turn in this round."""
    seats = saying.seats
    if saying.verb != "turn" or saying.mood == "must" or len(seats) != 1:
        raise Unsettled
    may = world.table.options.passing != "lockout" or seats[0] not in world.table.passed
    return yes_or_no(may, f"{world.name(seats[0])} may", "play again in this round", "passing")


def _may(saying: Saying, seat: Seat, world: World) -> Judgment:
    table, rules = world.table, _rules_of(saying, world.table)
    reason = claims.why_these_ranks(table) if saying.ranks and saying.verb == "claim" else ""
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
    is_by_anyone = saying.who in ((), ("you",)) and not (saying.when or saying.what)
    if saying.verb == "call" and is_by_anyone and not world.is_made_up:
        return yes_or_no(may, "The claim may", "be called", rules, reason)
    return yes_or_no(may, f"{world.name(seat)} may", _deed_words(saying, world), rules, reason)


def _must(saying: Saying, seat: Seat, world: World) -> Judgment:
    table, rules, reason = world.table, _rules_of(saying, world.table), ""
    if saying.verb == "claim" and claims.in_words(saying, table):
        accepted = claims.accepted(Saying("claim"), seat, world)
        if not accepted or saying.step == "any":
            raise Unsettled
        must = {*accepted} <= {*claims.described(saying, seat, world)}
        reason = claims.why_these_ranks(table) if saying.ranks or saying.step else ""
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
    elif saying.verb in (*_ANSWERS_TO_A_CLAIM, "pass"):
        must = False
    else:
        raise Unsettled
    has, words = "has" if must else "does not have", _deed_words(saying, world)
    return Judgment(must, f"{world.name(seat)} {has} to {words}.", rules, reason)


def _plays(saying: Saying, seat: Seat, world: World) -> Sequence[said.Play]:
    table = world.table
    if saying.verb in ("claim", "turn"):
        return claims.described(saying, seat, world)
    if saying.verb == "discard":
        ranks = saying.ranks or [rank for rank in table.pack.ranks if rank not in table.dead_ranks]
        return [said.Discard(seat, rank, saying.number) for rank in ranks]
    is_of_another = table.claim and seats_in(saying.whom) not in ([], [table.claim.seat])
    if saying.verb not in SIMPLE_PLAYS or is_of_another:
        raise Unsettled
    return [SIMPLE_PLAYS[saying.verb](seat)]


def _too_late(saying: Saying, world: World) -> str:
    """Why the claim that the clause picks out is not the open one, if it isn't."""
    accused, claim = seats_in(saying.whom), world.table.claim

    def fits(seat: Seat, rank: str | None) -> bool:
        return accused in ([], [seat]) and {*saying.ranks} <= {rank}

    if not (accused or saying.ranks) or (claim and fits(claim.seat, claim.rank)):
        return ""
    made = next((each for each in world.outcomes(did.Claimed) if fits(each.seat, each.rank)), None)
    if made is None or saying.what == "perhaps":
        raise Unsettled
    name, cards = world.name(made.seat), claim_words(made.count, made.rank)
    return "" if made.face_up else f"Too late: {name}'s claim of {cards} has closed."


def _deed_words(saying: Saying, world: World) -> str:
    """Such as "claim two 9s on kings", or "call Bo's claim"."""
    claim, words = world.table.claim, DEEDS[saying.verb][0]
    accused = seats_in(saying.whom, claim.seat if claim else None)
    is_lead = saying.when in ("leading", "starting")
    if saying.verb == "claim" and (cards := claims.in_words(saying, world.table)):
        words = f"open with {cards}" if is_lead else f"claim {cards}"
        words += f" on {plural(saying.on)}" if saying.on else ""
    elif saying.verb in ("claim", "turn") and is_lead:
        words = "lead"
    elif saying.verb == "call" and saying.what == "own":
        words = "call their own claim"
    elif saying.verb == "call" and accused and not world.is_made_up:
        words = f"call {world.name(accused[0])}'s claim"
    elif saying.verb == "discard" and saying.number is not None:
        words = f"discard {claim_words(saying.number, saying.rank).replace('cards', 'of a kind')}"
    elif saying.verb == "discard" and saying.ranks:
        words = f"discard the {either(saying.ranks)}"
    return f"{words} out of turn" if saying.when == "out of turn" else words


def _rules_of(saying: Saying, table: Table) -> str:
    """For a deed that the engine accepts, and so names no rule for."""
    if saying.verb not in ("claim", "turn"):
        return DEEDS[saying.verb][1]
    if (saying.ranks or saying.step) and (saying.number or 0) <= table.pack.claimable_copies:
        return f"{table.demand.rule} sequence wrap max_cards"
    if claims.in_words(saying, table):
        return "min_cards max_cards" if saying.count == 1 else "max_cards min_cards"
    return "steal_lead turn" if saying.when == "out of turn" else "turn passing"
