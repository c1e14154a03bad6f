"""A call and its verdict, put together from clauses that may tell them from either side."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from cheat_ref.game.statements import Call, Says, Word
from cheat_ref.game.stored import Seat
from cheat_ref.language.speech.parser import Clause
from cheat_ref.language.speech.scene import Scene, Senseless

T = TypeVar("T")

_OF_THE_CLAIM = ("lie", "honest")
_OPPOSITES = {"lie": "honest", "honest": "lie", "right": "wrong", "wrong": "right"}
_PLAINLY = "Name the caller, then lie or honest: NAME calls lie"


def told(clauses: Sequence[Clause], scene: Scene) -> Call | Says:
    """The call, or just the verdict of the one that is waiting."""
    table, waiting = scene.table, scene.table.challenge
    calls = [clause for clause in clauses if clause.kind == "call"]
    if not calls and not waiting:
        raise _no_call(clauses[0], scene)
    if not calls and any(each.get("after_call") and each.get("sense") == "won" for each in clauses):
        raise Senseless("Won the call, or the game?", "Type lie or honest first.")
    named = _agreed(seat for clause in calls for seat in _seats(clause, "caller"))
    caller = waiting.seat if named is None and waiting else named
    accused = _accused(clauses, caller, scene)
    claimant = table.claim.seat if accused is None and table.claim else accused
    if any(each.get("headline") for each in calls) and not (
        table.claim and table.claim.seat == claimant
    ):
        raise Senseless("Who caught whom?", "For example: NAME caught NAME")
    for clause in calls:
        _check_pronoun(clause.get("caller"), caller, scene)
        _check_pronoun(clause.get("accused"), claimant, scene)

    word = _verdict(clauses, caller, claimant, scene)
    took = _agreed(cards for clause in clauses for cards in clause.all("took"))
    finding = Says(word, took=took) if word else None
    is_waiting_call = (
        waiting and table.claim and (caller, claimant) == (waiting.seat, table.claim.seat)
    )
    if finding and is_waiting_call:
        return finding
    unseen = named is None and any(each.get("unseen") or each.get("passive") for each in calls)
    return Call(() if named is None else (named,), finding, accused, unseen=unseen)


def is_complete(clauses: Sequence[Clause]) -> bool:
    """Whether another call that follows these would be a new one."""
    return any(each.kind == "call" for each in clauses) and any(
        each.get("sense") for each in clauses
    )


def _no_call(clause: Clause, scene: Scene) -> Senseless:
    if clause.get("sense") == "lost" and not clause.get("after_call"):
        name = next((scene.table.names[seat] for seat in _seats(clause, "who")), "NAME")
        advice = f"Lost a call: NAME calls lie, or {name} calls honest. A ruling: penalty {name}"
        return Senseless(f"Why does {name} take the pile?", advice)
    return Senseless("No call is waiting for its outcome.", _PLAINLY)


def _seats(clause: Clause, slot: str) -> list[Seat]:
    return [who for who in clause.all(slot) if isinstance(who, int)]


def _agreed(values: Iterable[T]) -> T | None:
    distinct = set(values)
    if len(distinct) > 1:
        raise Senseless("One part of that line contradicts another.", _PLAINLY)
    return next(iter(distinct), None)


def _accused(clauses: Sequence[Clause], caller: Seat | None, scene: Scene) -> Seat | None:
    """Whoever is named, other than the caller, can only be the claimant."""
    seats = []
    for clause in clauses:
        seats += _seats(clause, "accused")
        for seat in _seats(clause, "who"):
            if clause.get("sense") in _OF_THE_CLAIM or seat != caller:
                seats.append(seat)
    accused = _agreed(seats)
    if accused is not None and accused == caller:
        name = scene.table.names[accused]
        raise Senseless(f"That has {name} as both the caller and the claimant.", _PLAINLY)
    return accused


def _check_pronoun(who: object, seat: Seat | None, scene: Scene) -> None:
    if isinstance(who, str) and not scene.fits(who, seat):
        raise Senseless(f'Who is "{who}"?', "Use the name.")


def _verdict(
    clauses: Sequence[Clause], caller: Seat | None, claimant: Seat | None, scene: Scene
) -> Word | None:
    words: list[Word] = []
    for clause in clauses:
        sense, who = clause.get("sense"), clause.get("who")
        only_counts = words and who is None and clause.get("took") is not None
        if sense and not only_counts:
            if who is None and clause.get("verb") and not clause.get("it"):
                who = scene.subject
            for each in clause.all("sense"):
                each = _OPPOSITES[each] if clause.get("not") else each
                words.append(_of_the_claim(each, who, caller, claimant, scene))
        passive = _seats(clause, "accused") if clause.get("passive") else []
        subjects = (*passive, *_seats(clause, "caller"), *_seats(clause, "who"))
        scene.subject = next(iter(subjects), scene.subject)
    return _agreed(words)


def _of_the_claim(
    sense: str, who: Seat | str | None, caller: Seat | None, claimant: Seat | None, scene: Scene
) -> Word:
    """Whether the claim was a lie or honest, if this is said of that player."""
    if sense in _OF_THE_CLAIM:
        _check_pronoun(who, claimant, scene)
        return "lie" if sense == "lie" else "honest"
    if sense in ("right", "wrong") and not isinstance(who, int):
        _check_pronoun(who, caller, scene)
        is_caller = True
    elif isinstance(who, int):
        is_caller = who == caller
    elif who and scene.fits(who, caller) != scene.fits(who, claimant):
        is_caller = scene.fits(who, caller)
    else:
        raise Senseless("That could be said of the caller or of the claimant.", "Use the name.")
    caller_won = is_caller == (sense in ("right", "won"))
    is_bet = scene.table.challenge is not None and scene.table.challenge.bet
    return "lie" if caller_won != is_bet else "honest"
