"""Side statements. One that the record shows is passed over, and any other is played."""

from collections.abc import Sequence

from msgspec.structs import replace

from cheat_ref.answers.verdicts import claims, facts
from cheat_ref.answers.verdicts.call_facts import finding_in, sides_of_a_call
from cheat_ref.answers.verdicts.people import cast, claimant, one_seat, seats_in
from cheat_ref.answers.verdicts.permissions import SIMPLE_PLAYS
from cheat_ref.answers.verdicts.turn_facts import RECORDED
from cheat_ref.answers.verdicts.worlds import Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.rule_set import IN_GAME
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import Saying

_MOST_WORLDS = 200
_RECALLED = (*RECORDED, "claim", "call", "is_called", "touch")  # in any tense
_NEED_A_CALL = ("takes", "wins_call", "finding")


def supposing(told: Sequence[Saying], about: Saying, world: World) -> list[World]:
    """Every way in which the table could stand once all this is so."""
    worlds = [world._replace(asked_of=tuple(seats_in(about.who)))]
    for saying in sorted(told, key=lambda each: each.verb not in ("rule", "seats")):
        worlds = [
            after
            for each in worlds
            for meant, heard in cast(_with_subject(saying, each), each)
            for after in _after(meant, heard)
        ]
        if len(worlds) > _MOST_WORLDS:
            raise Unsettled
    return [settled for each in worlds for settled in _settled(about, each)]


def _with_subject(saying: Saying, world: World) -> Saying:
    """In "Di calls and is wrong", the second clause has the subject of the first."""
    return (
        replace(saying, who=world.subjects[-1:] or world.asked_of or ("i",))
        if saying.is_continued
        else saying
    )


def _after(saying: Saying, world: World) -> list[World]:
    if saying.verb == "rule":
        return [_with_rules(saying, world)]
    if saying.opinion_of is not None or saying.mood not in ("does", "gets"):
        if saying.supposed and saying.mood != "wants" and not facts.is_true(saying, world):
            raise Unsettled
        if saying.sense == "honest":  # so "if he is right" would be of no call
            raise Unsettled
        wants_to_call = (saying.verb == "call" or saying.sense == "lie") and not saying.negated
        who = seats_in((saying.opinion_of, *saying.who))
        return [world._replace(would_call=who[0]) if wants_to_call and who else world]
    if saying.verb == "has_cards":
        return [_holding(saying, world)]
    if saying.verb == "none" or saying.when == "earlier":
        return [world]
    if saying.who == ("nobody",) or saying.negated:
        return [_if_not(saying, world)]
    is_news = saying.supposed or (not saying.past and saying.verb != "turn")
    ways = (_played, _recalled) if is_news else (_recalled, _played)
    try:
        return ways[0](saying, world)
    except Unsettled:
        return ways[1](saying, world)


def _holding(saying: Saying, world: World) -> World:
    """What a hand holds bears on nothing but who starts. What a claim held is a finding."""
    table = world.table
    if saying.past and table.claim and saying.who == (table.claim.seat,) and saying.what != "none":
        raise Unsettled
    if (
        saying.what == "card"
        and "".join(saying.ranks) == table.options.first_player
        and not table.is_opened
    ):
        return _dealt_again(world, world.setup.dealer, one_seat(saying, world))
    return world


def _dealt_again(world: World, dealer: Seat, first: Seat | None = None) -> World:
    dealt = World.dealt(world.table.names, world.table.rules, dealer, first)
    return world._replace(setup=dealt.setup, table=dealt.table, history=dealt.history)


def _with_rules(saying: Saying, world: World) -> World:
    rules = world.table.rules
    if all(rules.options[key] == value for key, value in saying.rules.items()):
        return world
    if saying.opinion_of is not None:
        return world
    if not saying.supposed:
        raise Unsettled
    return world.under(rules.changed(saying.rules, IN_GAME))


def _if_not(saying: Saying, world: World) -> World:
    """Something that didn't happen, or won't. Only a last claim is changed by that."""
    is_of_a_call = saying.verb in ("call", "is_called")
    if saying.supposed and (saying.sense or not is_of_a_call):
        raise Unsettled
    if seats_in(saying.who) and facts.is_true(replace(saying, negated=False), world):
        raise Unsettled
    is_of_anyone = saying.who == ("nobody",) or saying.verb == "is_called"
    if is_of_a_call and is_of_anyone and world.table.in_last_call:
        return world.after(said.Stands())
    return world._replace(may_be_called=False) if is_of_a_call else world


def _recalled(saying: Saying, world: World) -> list[World]:
    if saying.verb == "seats" and saying.count == len(world.table.names):
        return [world._replace(knows_its_size=True)]
    if saying.supposed and not saying.past and saying.verb in _RECALLED:
        raise Unsettled
    people = (
        world.table.others(world.mover) if saying.who == ("everyone",) else saying.who or (None,)
    )
    recalled = (
        replace(
            saying,
            who=(each,) if isinstance(each, int) else (),
            past=saying.past or saying.verb in _RECALLED,
        )
        for each in people
    )
    holding = [facts.is_true(each, world) for each in recalled]
    if not (any(holding) if saying.verb == "call" else all(holding)):
        raise Unsettled
    return [world]


def _played(saying: Saying, world: World) -> list[World]:
    table = world.table
    match saying.verb:
        case "claim" | "turn" if saying.verb == "claim" or saying.past or saying.supposed:
            return world.after_any(claims.ways_to_make(saying, world))
        case "call" | "is_called":
            return _called(saying, world)
        case "finding":
            return _found(saying, world)
        case "pass" if len(saying.who) > 1 or saying.who == ("everyone",):
            return [_all_pass(saying, world)]
        case "discard" if saying.ranks:
            return world.after_any([said.Discard(one_seat(saying, world), saying.ranks[0])])
        case "holds" if saying.supposed and isinstance(saying.count, int) and not saying.bound:
            return world.after_any([said.Count(one_seat(saying, world), saying.count)])
        case "dealer" if not table.is_opened:
            return [_dealt_again(world, one_seat(saying, world))]
        case "seats" if isinstance(saying.count, int) and saying.count != len(table.names):
            return [World.made_up(saying.count, table.rules)]
        case "statement" if saying.play:
            return world.after_any([saying.play])
        case verb if verb in SIMPLE_PLAYS and verb != "force":
            seat = (
                world.mover if saying.who == ("i",) and verb != "leave" else one_seat(saying, world)
            )
            return world.after_any([SIMPLE_PLAYS[verb](seat)])
    raise Unsettled


def _all_pass(saying: Saying, world: World) -> World:
    for seat in seats_in(saying.who):
        world = world.after(said.Pass(seat))
    while saying.who == ("everyone",) and not world.table.opens_round:
        world = world.after(said.Pass())
    return world


def _called(saying: Saying, world: World) -> list[World]:
    claim, (callers, accused) = world.table.claim, sides_of_a_call(saying)
    if claim is None or {*accused} - {claim.seat} or {*saying.ranks} - {claim.rank}:
        raise Unsettled
    worlds = _with_call(callers, world, is_mine=saying.verb == "call" and saying.who == ("i",))
    if saying.sense:
        finding = Saying("finding", sense=saying.sense)
        return [after for each in worlds for after in _found(finding, each)]
    return [each.after(each.finding) if each.finding else each for each in worlds]


def _with_call(callers: Sequence[Seat], world: World, is_mine: bool = False) -> list[World]:
    """The call that is waiting, or a new one: by these together, or else by whoever might."""
    if challenge := world.table.challenge:
        if callers and challenge.seat not in callers:
            raise Unsettled
        worlds = [world]
    elif world.may_be_called or callers:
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
    claim, seats = world.table.claim, seats_in(saying.who)
    call = world.just_now(did.Called)
    had_it_gone_otherwise = claim is None and saying.supposed and saying.past and not world.supposed
    if had_it_gone_otherwise and call and call.seat is not None and not (call.bet or call.force):
        return _found(saying, world.before(call).after(said.Call((call.seat,))))
    if saying.sense in ("right", "wrong"):
        if not world.may_be_called:
            raise Unsettled
        finding: said.Finding = said.Says("right" if saying.sense == "right" else "wrong")
        return [each.after(finding) for each in _with_call(seats, world, saying.who == ("i",))]
    if seats and seats[0] != claimant(world) and saying.sense and not saying.supposed:
        return [world]  # an old lie, which nothing can touch
    if claim is None or seats not in ([], [claim.seat]):
        raise Unsettled
    finding = finding_in(saying, claim.size, claim.rank)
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
    is_intended = about.verb in ("holds", "turn") and world.would_call is not None
    if world.finding is None or not (needs_call or is_intended or about.verb == "holds"):
        return [world]
    called = [each.after(world.finding) for each in _with_call((), world)]
    return called if needs_call or is_intended else [world, *called]
