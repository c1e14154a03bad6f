"""Each way that the unsaid could be: whom a pronoun means, and how a side statement came about.

A side statement that the record shows is passed over, and any other is played.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from cheat_ref.answers.verdicts import claims, facts
from cheat_ref.answers.verdicts.permissions import SIMPLE_PLAYS
from cheat_ref.answers.verdicts.worlds import Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.deal import deal
from cheat_ref.game.rule_set import IN_GAME
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import ASKED, Saying, Who, seats_in
from cheat_ref.language.speech.scene import fits
from cheat_ref.support.errors import Refusal

_MOST_WORLDS = 200
_PRONOUNS = ("he", "she", "they")
_OF_AMOUNTS = ("holds", "takes", "compares", "dealt")  # said as often of an object as of a subject
_RECALLED = (*facts.RECORDED, "claim", "call", "is_called", "touch")  # in any tense
_NEED_A_CALL = ("takes", "wins_call", "finding")


def supposing(told: Sequence[Saying], about: Saying, world: World) -> list[tuple[Saying, World]]:
    """Every way in which the table could stand once all this is so, and what is asked of it."""
    worlds = [world._replace(asked_of=tuple(about.seats))]
    for saying in sorted(told, key=lambda each: each.verb not in ("rule", "seats")):
        ways = (way for each in worlds for way in _cast(_with_subject(saying, each), each))
        worlds = [after for meant, heard in ways for after in _after(meant, heard)]
        if len(worlds) > _MOST_WORLDS:
            raise Unsettled
    worlds = [settled for each in worlds for settled in _settled(about, each)]
    return [way for each in worlds for way in _cast(about, each)]


def _with_subject(saying: Saying, world: World) -> Saying:
    """In "Di calls and is wrong", the second clause has the subject of the first."""
    who = world.subjects[-1:] or world.asked_of or ("i",)
    return replace(saying, who=who) if saying.is_continued else saying


def _cast(saying: Saying, world: World) -> Iterator[tuple[Saying, World]]:
    """The clause with seats for its pronouns, and the world that has heard it."""
    if isinstance(holder := saying.opinion_of, int):
        world = world._replace(named=(*world.named, holder), subjects=(*world.subjects, holder))
    for who in product(*(_subjects(person, saying, world) for person in saying.who)):
        heard = _heard(world, saying.who, who)
        if saying.opinion_of is None:
            heard = heard._replace(subjects=(*heard.subjects, *seats_in(*who)))
        for whom in _objects(saying.whom, who, heard):
            yield replace(saying, who=who, whom=whom), _heard(heard, [saying.whom], [whom])


def _heard(world: World, words: Sequence[Who | None], meant: Sequence[Who | None]) -> World:
    pairs = zip(words, meant, strict=True)
    bound = {word: seat for word, seat in pairs if word in _PRONOUNS and isinstance(seat, int)}
    named = (*world.named, *seats_in(*meant))
    return world._replace(named=named, pronouns={**world.pronouns, **bound})


def _subjects(person: Who, saying: Saying, world: World) -> Sequence[Who]:
    if isinstance(person, int):
        return [person]
    if person == "next":
        return ["you" if world.table.turn is None else world.table.turn]
    is_of_a_claim = saying.verb == "finding" and not saying.is_of_a_call
    if person in _PRONOUNS and (is_of_a_claim or saying.verb == "is_called"):
        seat, others = _claimant(world), {*world.named} - {*world.subjects}
        if seat is None or (others and seat not in world.named):
            raise Unsettled
        return [seat]
    if person in world.pronouns or person not in _PRONOUNS:
        return [world.pronouns.get(person, person)]
    likeliest = world.named if saying.verb in _OF_AMOUNTS else world.subjects
    seats = _fitting(person, likeliest or world.named or world.asked_of, world)
    if saying.verb == "takes" and saying.count == ASKED and (taken := world.just_now(did.PickedUp)):
        seats = [seat for seat in seats if seat == taken.seat] or seats
    if saying.verb in ("call", "finding", "peek", "believe"):
        seats = [seat for seat in seats if seat != _claimant(world)] or seats
    if not seats and saying.verb != "claim":
        raise Unsettled
    return seats or ["you"]


def _objects(person: Who | None, who: tuple[Who, ...], world: World) -> Sequence[Who | None]:
    """With nobody else named, "call her" is "call it"."""
    if person == "next":
        return [world.table.turn]
    if person not in _PRONOUNS:
        return [person]
    return [seat for seat in _fitting(str(person), world.named, world) if seat not in who] or [None]


def _fitting(pronoun: str, seats: tuple[Seat, ...], world: World) -> list[Seat]:
    taken = {seat for other, seat in world.pronouns.items() if other not in (pronoun, "i")}
    free = (seat for seat in dict.fromkeys(seats) if seat not in taken)
    return [seat for seat in free if fits(pronoun, world.table.names[seat])]


def _claimant(world: World) -> Seat | None:
    """Of the open claim, or of the one that has just been judged."""
    if world.table.claim:
        return world.table.claim.seat
    judged = world.just_now(did.Judged)
    return judged.claimant if judged else None


def _is_true(saying: Saying, world: World) -> bool:
    try:
        return facts.whether(saying, world).verdict is (not saying.negated)
    except (Unsettled, Refusal):
        return False


def _after(saying: Saying, world: World) -> list[World]:
    if saying.verb == "rule":
        return [_with_rules(saying, world)]
    if saying.opinion_of is not None or saying.mood not in ("does", "gets"):
        return [_with_opinion(saying, world)]
    if saying.verb == "has_cards":
        return [_holding(saying, world)]
    if saying.verb == "none" or saying.when == "earlier":
        return [world]
    if saying.who == ("nobody",) or saying.negated:
        return [_if_not(saying, world)]
    is_news = saying.supposed or (not saying.past and saying.verb != "turn")
    first, second = (_played, _recalled) if is_news else (_recalled, _played)
    try:
        return first(saying, world)
    except Unsettled:
        return second(saying, world)


def _with_rules(saying: Saying, world: World) -> World:
    rules = world.table.rules
    is_so = all(rules.options[key] == value for key, value in saying.rules.items())
    if is_so or saying.opinion_of is not None:
        return world
    if not saying.supposed:
        raise Unsettled
    return world.under(rules.changed(saying.rules, IN_GAME))


def _with_opinion(saying: Saying, world: World) -> World:
    if saying.supposed and saying.mood != "wants" and not _is_true(saying, world):
        raise Unsettled
    if saying.sense == "honest":  # so "if he is right" would be of no call
        raise Unsettled
    wants_to_call = (saying.verb == "call" or saying.sense == "lie") and not saying.negated
    who = seats_in(saying.opinion_of, *saying.who)
    return world._replace(would_call=who[0]) if wants_to_call and who else world


def _holding(saying: Saying, world: World) -> World:
    """What a hand holds bears on nothing but who starts. What a claim held is a finding."""
    table = world.table
    if saying.past and table.claim and saying.who == (table.claim.seat,) and saying.what != "none":
        raise Unsettled
    starts = saying.what == "card" and "".join(saying.ranks) == table.options.first_player
    if not starts or table.is_opened:
        return world
    dealer, first = world.setup.dealer, world.one_seat(saying)
    return world.dealt(deal(table.names, table.rules, dealer=dealer, first=first))


def _if_not(saying: Saying, world: World) -> World:
    """Something that didn't happen, or won't. Only a last claim is changed by that."""
    is_of_calling = saying.verb in ("call", "is_called")
    if saying.supposed and (saying.sense or not is_of_calling):
        raise Unsettled
    if saying.seats and _is_true(replace(saying, negated=False), world):
        raise Unsettled
    is_of_anyone = saying.who == ("nobody",) or saying.verb == "is_called"
    if is_of_calling and is_of_anyone and world.table.in_last_call:
        return world.after(said.Stands())
    return world._replace(may_be_called=False) if is_of_calling else world


def _recalled(saying: Saying, world: World) -> list[World]:
    if saying.verb == "seats" and saying.count == len(world.table.names):
        return [world._replace(knows_its_size=True)]
    if saying.verb in _RECALLED:
        if saying.supposed and not saying.past:
            raise Unsettled
        saying = replace(saying, past=True)
    people = world.table.others(world.mover) if saying.who == ("everyone",) else saying.who
    subjects = [tuple(seats_in(person)) for person in people] or [()]
    holding = [_is_true(replace(saying, who=who), world) for who in subjects]
    if not (any(holding) if saying.verb == "call" else all(holding)):
        raise Unsettled
    return [world]


def _played(saying: Saying, world: World) -> list[World]:
    table = world.table
    match saying.verb:
        case "claim" | "turn" if saying.verb == "claim" or saying.past or saying.supposed:
            return _claimed(saying, world)
        case "call" | "is_called":
            return _called(saying, world)
        case "finding":
            return _found(saying, world)
        case "pass" if len(saying.who) > 1 or saying.who == ("everyone",):
            for seat in saying.seats:
                world = world.after(said.Pass(seat))
            while saying.who == ("everyone",) and not world.table.opens_round:
                world = world.after(said.Pass())
            return [world]
        case "discard" if saying.rank:
            return world.after_any([said.Discard(world.one_seat(saying), saying.rank)])
        case "holds" if saying.supposed and saying.number is not None and not saying.bound:
            return world.after_any([said.Count(world.one_seat(saying), saying.number)])
        case "dealer" if not table.is_opened:
            return [world.dealt(deal(table.names, table.rules, dealer=world.one_seat(saying)))]
        case "seats" if saying.number is not None and saying.number != len(table.names):
            return [World.made_up(saying.number, table.rules)]
        case "statement" if saying.play:
            return world.after_any([saying.play])
        case verb if verb in SIMPLE_PLAYS and verb != "force":
            is_mover = saying.who == ("i",) and verb != "leave"
            seat = world.mover if is_mover else world.one_seat(saying)
            return world.after_any([SIMPLE_PLAYS[verb](seat)])
    raise Unsettled


def _claimed(saying: Saying, world: World) -> list[World]:
    """In enough of the ways that fit the clause to show whether the choice matters."""
    seat, *others = saying.seats or [world.mover]
    if others or saying.on not in (None, *world.table.demand.ranks):
        raise Unsettled
    ways = claims.accepted(saying, seat, world)
    ranks = {claim.rank: claim for claim in reversed(ways)}
    return world.after_any(dict.fromkeys((*ways[:2], *ranks.values())))


def _called(saying: Saying, world: World) -> list[World]:
    claim, (callers, accused) = world.table.claim, facts.sides_of_a_call(saying)
    if claim is None or {*accused} - {claim.seat} or {*saying.ranks} - {claim.rank}:
        raise Unsettled
    worlds = _with_call(callers, world, is_mine=saying.verb == "call" and saying.who == ("i",))
    if saying.sense:
        finding = Saying("finding", sense=saying.sense)
        return [after for each in worlds for after in _found(finding, each)]
    return [each.after(each.finding) if each.finding else each for each in worlds]


def _with_call(callers: Sequence[Seat], world: World, is_mine: bool = False) -> list[World]:
    """The call that is waiting, or a new one: by these together, or else by whoever might."""
    challenge = world.table.challenge
    if challenge and (not callers or challenge.seat in callers):
        worlds = [world]
    elif not challenge and (world.may_be_called or callers):
        likely = world.table.callers if world.would_call is None else [world.would_call]
        ways = [tuple(callers)] if callers else [(seat,) for seat in likely]
        worlds = world.after_any(map(said.Call, ways))
    else:
        raise Unsettled
    return list(map(_with_me_as_caller, worlds)) if is_mine else worlds


def _with_me_as_caller(world: World) -> World:
    seat = world.table.challenge.seat if world.table.challenge else None
    return world if seat is None else world._replace(pronouns={**world.pronouns, "i": seat})


def _found(saying: Saying, world: World) -> list[World]:
    """It settles a call that is waiting. Otherwise it waits for one."""
    claim, seats, call = world.table.claim, saying.seats, world.just_now(did.Called)
    had_it_gone_otherwise = claim is None and saying.supposed and saying.past and not world.supposed
    if had_it_gone_otherwise and call and call.seat is not None and not (call.bet or call.force):
        return _found(saying, world.before(call).after(said.Call((call.seat,))))
    if saying.is_of_a_call:
        if not world.may_be_called:
            raise Unsettled
        finding: said.Finding = said.Says("right" if saying.sense == "right" else "wrong")
        return [each.after(finding) for each in _with_call(seats, world, saying.who == ("i",))]
    if seats and seats[0] != _claimant(world) and saying.sense and not saying.supposed:
        return [world]  # an old lie, which nothing can touch
    if claim is None or seats not in ([], [claim.seat]):
        raise Unsettled
    finding = facts.finding_in(saying, claim.size, claim.rank)
    if world.finding not in (None, finding):
        raise Unsettled
    return [world.after(finding) if world.table.challenge else world._replace(finding=finding)]


def _settled(about: Saying, world: World) -> list[World]:
    """With any call that the question takes for granted, and each way that it could come out."""
    needs_call = about.verb in _NEED_A_CALL or (about.when == "leading" and about.mood != "may")
    if world.table.challenge:
        is_supposed = any(isinstance(each, did.Called) for each in world.supposed)
        ways = (said.Says("lie"), said.Says("honest"))
        return list(map(world.after, ways)) if is_supposed or needs_call else [world]
    if about.verb == "finding" and isinstance(world.finding, said.Says):
        raise Unsettled  # it would only give the question's own words back
    needs_call |= about.verb in ("holds", "turn") and world.would_call is not None
    if world.finding is None or not (needs_call or about.verb == "holds"):
        return [world]
    called = [each.after(world.finding) for each in _with_call((), world)]
    return called if needs_call else [world, *called]
