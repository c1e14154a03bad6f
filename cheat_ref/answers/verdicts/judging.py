"""One clause on one table: whether, who, which ranks, or how many."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cheat_ref.answers.verdicts import amounts, claims, facts
from cheat_ref.answers.verdicts.deed_words import DEEDS
from cheat_ref.answers.verdicts.people import seats_in
from cheat_ref.answers.verdicts.permissions import permitted
from cheat_ref.answers.verdicts.staging import actors, staged
from cheat_ref.answers.verdicts.turn_facts import last_claim
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, or_not
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.outcomes import Judged
from cheat_ref.game.statements import Claim
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import ASKED, Saying
from cheat_ref.support.text import joined


def judged(saying: Saying, world: World, is_about_now: bool) -> Judgment:
    if saying.mood == "wants":
        raise Unsettled
    if saying.who == (ASKED,):
        return _who(saying, world, is_about_now)
    if ASKED in (saying.count, *saying.ranks):
        if saying.verb != "claim":
            return amounts.how_many(saying, world)
        return _claimed(saying, world) if saying.past else _to_claim(saying, world, is_about_now)
    judgment = _whether(saying, world, is_about_now)
    is_sure = judgment.verdict is not None
    return judgment._replace(verdict=judgment.verdict != saying.negated if is_sure else None)


def _whether(saying: Saying, world: World, is_about_now: bool) -> Judgment:
    if saying.what == "players" and isinstance(saying.count, int):
        can = 2 <= saying.count <= MOST_PLAYERS
        return Judgment(can, f"{saying.count} people {or_not('may', can)} play.", "players")
    if _asks_leave(saying := _with_mood_meant(saying)):
        return permitted(saying, staged(saying, world, is_about_now), is_about_now)
    is_of_chance = saying.mood == "may" and saying.verb not in ("amount", "scores")
    if saying.and_then or saying.or_else or is_of_chance:
        raise Unsettled
    return facts.whether(saying, world)


def _with_mood_meant(saying: Saying) -> Saying:
    """Whether Bo gets to lead is a fact, and whether we start with aces is a rule."""
    is_a_fact = saying.mood == "gets" or (saying.mood == "must" and saying.when)
    if saying.verb == "turn" and (is_a_fact or saying.past):
        return replace(saying, mood="does")
    is_a_habit = saying.mood in ("does", "should") and not (saying.past or seats_in(saying.who))
    if (
        saying.verb == "claim"
        and (saying.when or (saying.ranks and saying.who == ("you",)))
        and is_a_habit
    ):
        return replace(saying, mood="must")
    return saying


def _asks_leave(saying: Saying) -> bool:
    return saying.verb in DEEDS and saying.mood in ("may", "gets", "must")


def _who(saying: Saying, world: World, is_about_now: bool) -> Judgment:
    """Each player is tried in turn."""
    is_vague = saying.verb == "turn" and saying.past and not (saying.when or saying.negated)
    if world.is_made_up or is_vague:
        raise Unsettled
    if saying.verb == "claim" and saying.mood != "may" and saying.ranks and not saying.past:
        return _due(saying, world)
    if saying.verb == "takes" or (saying.verb == "turn" and saying.mood == "must"):
        saying = replace(saying, mood="does", what="")
    seats = [seat for seat in _in_question(saying, world) if seat not in saying.apart_from]
    found = {seat: _whether(replace(saying, who=(seat,)), world, is_about_now) for seat in seats}
    if unsure := [each for each in found.values() if each.verdict is None]:
        return unsure[0]
    fitting = {
        world.name(seat): each for seat, each in found.items() if each.verdict != saying.negated
    }
    if not fitting:
        raise Unsettled
    (name, first), *others = fitting.items()
    if not others:
        return first._replace(verdict=name)
    if first.said.startswith(f"{name} may"):
        return Judgment(None, joined(fitting, "or") + first.said.removeprefix(name), first.rules)
    return Judgment(
        None, " ".join(dict.fromkeys(each.said for each in fitting.values())), first.rules
    )


def _in_question(saying: Saying, world: World) -> Sequence[Seat]:
    if saying.verb == "finding" and (call := world.just_now(Judged)):
        return seats_in((call.caller if saying.sense in ("right", "wrong") else call.claimant,))
    return world.table.playing if _asks_leave(saying) else range(len(world.table.names))


def _turns_to_come(world: World) -> Iterator[tuple[Seat, Rank]]:
    """Once round the ranks, so long as each turn has just one and nobody calls."""
    for _ in world.table.pack.sequence:
        table = world.table
        if len(table.allowed) != 1 or table.turn is None or table.options.passing != "no":
            return
        yield table.turn, table.allowed[0]
        world = world.after(Claim(table.turn, table.options.min_cards))


def _due(saying: Saying, world: World) -> Judgment:
    """Who will have a rank, or which rank a player will have."""
    asks_who = saying.who == (ASKED,)
    for seat, rank in _turns_to_come(world):
        if ((rank,) == saying.ranks if asks_who else (seat,) == saying.who) and not saying.negated:
            words = f"If nobody calls, {world.name(seat)} has the {plural(rank)}."
            return Judgment(world.name(seat) if asks_who else [rank], words, "sequence turn")
    raise Unsettled


def _claimed(saying: Saying, world: World) -> Judgment:
    """Which rank was claimed, or how many cards."""
    claim, words = last_claim(saying, world)
    is_plain = saying.mood == "does" and not (saying.negated or saying.when or saying.on)
    if not is_plain or {*saying.ranks} - {ASKED, claim.rank}:
        raise Unsettled
    ranks = None if claim.rank is None else [claim.rank]
    return Judgment(claim.count if saying.count == ASKED else ranks, words, "lying")


def _to_claim(saying: Saying, world: World, is_about_now: bool) -> Judgment:
    """Which ranks may be claimed, or how many cards."""
    is_of_a_turn_to_come = seats_in(saying.who) not in ([], [world.mover]) and not saying.on
    if is_of_a_turn_to_come and saying.ranks == (ASKED,) and saying.when in ("", "later"):
        return _due(saying, world)
    if (
        saying.when in ("later", "out of turn")
        or len(saying.who) > 1
        or saying.and_then
        or saying.or_else
    ):
        raise Unsettled
    world = staged(saying, world, is_about_now)
    finder = claims.how_many if saying.count == ASKED else claims.which_ranks
    return finder(saying, actors(saying, world)[0], world)
