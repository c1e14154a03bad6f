"""The verdict on a question: the same under every reading, and however the unsaid turns out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.answers.verdicts import amounts, claims, facts
from cheat_ref.answers.verdicts.permissions import DEEDS, actors, permitted, staged
from cheat_ref.answers.verdicts.supposing import supposing
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, yes_or_no
from cheat_ref.game.cards import plural
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.outcomes import Judged, Outcome
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import Claim
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import ASKED, Question, Saying, seats_in
from cheat_ref.rule_files.library import load
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import joined


class Decision(NamedTuple):
    judgment: Judgment
    rules: Rules  # that it was judged under
    supposed: Sequence[Outcome]


def decided(readings: Sequence[Question], world: World) -> Decision | None:
    """None unless some reading makes sense here, and all that do agree."""
    found: list[Decision] = []
    # Whether a house rule is in force is the loosest reading, so it waits until no other will do.
    for is_of_a_rule in (False, True):
        for question in readings:
            if (question.about.verb == "rule") == is_of_a_rule:
                with suppress(Unsettled, Refusal):
                    found += list(_decisions(question, world))
        if found:
            return _agreed(found)
    return None


def _agreed(found: Sequence[Decision]) -> Decision | None:
    judgment, rules, supposed = found[0]
    if any(each.judgment.verdict != judgment.verdict for each in found):
        return None
    if any(each.judgment.reason != judgment.reason for each in found):
        judgment = judgment._replace(reason="")
    shared = [outcome for outcome in supposed if all(outcome in each.supposed for each in found)]
    return Decision(judgment, rules, shared)


def _decisions(question: Question, world: World) -> Iterator[Decision]:
    about, told, variant = question
    if variant not in ("", world.table.rules.name):
        world = world.under(load(variant))
        is_general = about.who == ("you",) and about.verb == "claim" and about.ranks != (ASKED,)
        if is_general and not about.is_about_now and not told:
            world = world.at_the_start()._replace(is_made_up=True)
    is_told = any(each.verb == about.verb and not each.supposed for each in told)
    for meant, heard in supposing(told, about, world):
        doers = {getattr(outcome, "seat", None) for outcome in heard.supposed}
        if is_told and about.mood in ("may", "gets") and not doers.isdisjoint(meant.who):
            raise Unsettled  # in "Di called, may she call?" that call may be the one in question
        yield Decision(_judged(meant, heard), heard.table.rules, heard.supposed)


def _judged(saying: Saying, world: World) -> Judgment:
    """One clause on one table: whether, who, which ranks, or how many."""
    if saying.mood == "wants":
        raise Unsettled
    if saying.who == (ASKED,):
        return _who(saying, world)
    if ASKED in (saying.count, *saying.ranks):
        if saying.verb != "claim":
            return amounts.how_many(saying, world)
        return _claimed(saying, world) if saying.past else _to_claim(saying, world)
    judgment = _whether(saying, world)
    is_sure = judgment.verdict is not None
    return judgment._replace(verdict=judgment.verdict != saying.negated if is_sure else None)


def _whether(saying: Saying, world: World) -> Judgment:
    if saying.what == "players" and saying.number is not None:
        may = 2 <= saying.number <= MOST_PLAYERS
        return yes_or_no(may, f"{saying.number} people may", "play", "players")
    saying = _with_mood_meant(saying)
    if _asks_leave(saying):
        return permitted(saying, staged(saying, world))
    is_of_chance = saying.mood == "may" and saying.verb not in ("amount", "scores")
    if saying.and_then or saying.or_else or is_of_chance:
        raise Unsettled
    return facts.whether(saying, world)


def _with_mood_meant(saying: Saying) -> Saying:
    """Whether Bo gets to lead is a fact, and whether we start with aces is a rule."""
    is_a_fact = saying.past or saying.mood == "gets" or (saying.mood == "must" and saying.when)
    if saying.verb == "turn" and is_a_fact:
        return replace(saying, mood="does")
    is_a_habit = saying.mood in ("does", "should") and not (saying.past or saying.seats)
    is_a_rule = is_a_habit and (saying.when or (saying.ranks and saying.who == ("you",)))
    return replace(saying, mood="must") if saying.verb == "claim" and is_a_rule else saying


def _asks_leave(saying: Saying) -> bool:
    return saying.verb in DEEDS and saying.mood in ("may", "gets", "must")


def _who(saying: Saying, world: World) -> Judgment:
    """Each player is tried in turn."""
    is_vague = saying.verb == "turn" and saying.past and not (saying.when or saying.negated)
    if world.is_made_up or is_vague:
        raise Unsettled
    if saying.verb == "claim" and saying.mood != "may" and saying.ranks and not saying.past:
        return _due(saying, world)
    if saying.verb == "takes" or (saying.verb == "turn" and saying.mood == "must"):
        saying = replace(saying, mood="does", what="")
    seats = [seat for seat in _in_question(saying, world) if seat not in saying.apart_from]
    found = {world.name(seat): _whether(replace(saying, who=(seat,)), world) for seat in seats}
    if unsure := [each for each in found.values() if each.verdict is None]:
        return unsure[0]
    fitting = {name: each for name, each in found.items() if each.verdict != saying.negated}
    if not fitting:
        raise Unsettled
    (name, first), *others = fitting.items()
    if not others:
        return first._replace(verdict=name)
    if first.said.startswith(f"{name} may"):
        return Judgment(None, joined(fitting, "or") + first.said.removeprefix(name), first.rules)
    sentences = dict.fromkeys(each.said for each in fitting.values())
    return Judgment(None, " ".join(sentences), first.rules)


def _in_question(saying: Saying, world: World) -> Sequence[Seat]:
    if saying.verb == "finding" and (judged := world.just_now(Judged)):
        return seats_in(facts.found_of(saying, judged))
    return world.table.playing if _asks_leave(saying) else range(len(world.table.names))


def _due(saying: Saying, world: World) -> Judgment:
    """Who will have a rank, or which rank a player will have, while each turn has just one."""
    asks_who = saying.who == (ASKED,)
    for _ in world.table.pack.sequence:
        seat, ranks, options = world.table.turn, world.table.allowed, world.table.options
        if len(ranks) != 1 or seat is None or options.passing != "no" or saying.negated:
            break
        is_meant = ranks == saying.ranks if asks_who else (seat,) == saying.who
        if is_meant:
            words = f"If nobody calls, {world.name(seat)} has the {plural(ranks[0])}."
            return Judgment(world.name(seat) if asks_who else list(ranks), words, "sequence turn")
        world = world.after(Claim(seat, options.min_cards))
    raise Unsettled


def _claimed(saying: Saying, world: World) -> Judgment:
    """Which rank was claimed, or how many cards."""
    claim, words = world.last_claim(saying)
    is_plain = saying.mood == "does" and not (saying.negated or saying.when or saying.on)
    if not is_plain or {*saying.ranks} - {ASKED, claim.rank}:
        raise Unsettled
    ranks = None if claim.rank is None else [claim.rank]
    return Judgment(claim.count if saying.count == ASKED else ranks, words, "lying")


def _to_claim(saying: Saying, world: World) -> Judgment:
    """Which ranks may be claimed, or how many cards."""
    is_of_a_turn_to_come = saying.seats not in ([], [world.mover]) and not saying.on
    if is_of_a_turn_to_come and saying.ranks == (ASKED,) and saying.when in ("", "later"):
        return _due(saying, world)
    is_of_several = len(saying.who) > 1 or saying.and_then or saying.or_else
    if is_of_several or saying.when in ("later", "out of turn"):
        raise Unsettled
    world = staged(saying, world)
    finder = claims.how_many if saying.count == ASKED else claims.which_ranks
    return finder(saying, actors(saying, world)[0], world)
