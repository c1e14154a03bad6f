"""Whom a clause means by "he", "she" or "the next player". Each way is a world of its own."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from cheat_ref.answers.verdicts.worlds import Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import Saying, Who
from cheat_ref.language.speech.scene import fits

_PRONOUNS = ("he", "she", "they")
_OF_AMOUNTS = ("holds", "takes", "compares", "dealt")  # said as often of an object as of a subject


def cast(saying: Saying, world: World) -> Iterator[tuple[Saying, World]]:
    """The clause with seats for its pronouns, and the world that has heard it."""
    if isinstance(holder := saying.opinion_of, int):
        world = world._replace(named=(*world.named, holder), subjects=(*world.subjects, holder))
    for who in product(*(_subjects(person, saying, world) for person in saying.who)):
        heard = _heard(world, saying.who, who)
        if saying.opinion_of is None:
            heard = heard._replace(subjects=(*heard.subjects, *seats_in(who)))
        for whom in _objects(saying.whom, who, heard):
            yield replace(saying, who=who, whom=whom), _heard(heard, (saying.whom,), (whom,))


def seats_in(people: tuple[Who | None, ...]) -> list[Seat]:
    return [person for person in people if isinstance(person, int)]


def one_seat(saying: Saying, world: World) -> Seat:
    seats = seats_in(saying.who)
    if len(saying.who) != 1 or not seats or world.is_made_up:
        raise Unsettled
    return seats[0]


def claimant(world: World) -> Seat | None:
    """Of the open claim, or of the one that has just been judged."""
    judged = world.just_now(did.Judged)
    if world.table.claim:
        return world.table.claim.seat
    return judged.claimant if judged else None


def _heard(world: World, said: tuple[Who | None, ...], meant: tuple[Who | None, ...]) -> World:
    pairs = zip(said, meant, strict=True)
    bound = {word: seat for word, seat in pairs if word in _PRONOUNS and isinstance(seat, int)}
    return world._replace(
        named=(*world.named, *seats_in(meant)), pronouns={**world.pronouns, **bound}
    )


def _subjects(person: Who, saying: Saying, world: World) -> list[Who]:
    if person == "next":
        return ["you" if world.table.turn is None else world.table.turn]
    is_claimants = saying.verb == "is_called" or (
        saying.verb == "finding" and saying.sense not in ("right", "wrong")
    )
    if person in _PRONOUNS and is_claimants:
        others = {*world.named} - {*world.subjects}
        if (seat := claimant(world)) is None or (others and seat not in world.named):
            raise Unsettled
        return [seat]
    if isinstance(person, str) and person in world.pronouns:
        return [world.pronouns[person]]
    if person not in _PRONOUNS:
        return [person]
    seats = _fitting(
        str(person),
        (world.named if saying.verb in _OF_AMOUNTS else world.subjects)
        or world.named
        or world.asked_of,
        world,
    )
    if saying.verb == "takes" and (taken := world.just_now(did.PickedUp)) and saying.count == "?":
        seats = [seat for seat in seats if seat == taken.seat] or seats
    if saying.verb in ("call", "finding", "peek", "believe"):
        seats = [seat for seat in seats if seat != claimant(world)] or seats
    if not seats and saying.verb != "claim":
        raise Unsettled
    return [*seats] or ["you"]


def _objects(person: Who | None, who: tuple[Who, ...], world: World) -> list[Who | None]:
    """With nobody else named, "call her" is "call it"."""
    if person == "next":
        return [world.table.turn]
    if person not in _PRONOUNS:
        return [person]
    seats = [seat for seat in _fitting(str(person), world.named, world) if seat not in who]
    return [*seats] or [None]


def _fitting(pronoun: str, seats: tuple[Seat, ...], world: World) -> list[Seat]:
    taken = {seat for other, seat in world.pronouns.items() if other not in (pronoun, "i")}
    names = world.table.names
    return [
        seat for seat in dict.fromkeys(seats) if seat not in taken and fits(pronoun, names[seat])
    ]
