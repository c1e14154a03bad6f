"""Answering a claim: calling it, believing it, peeking at it, or letting it stand."""

from typing import Literal

from msgspec.structs import replace

from cheat_ref.game.movement import begin_gap
from cheat_ref.game.outcomes import Believed, Called, Fouled, Overruled, Peeked, Stood
from cheat_ref.game.rounds import bring_back, close_claim
from cheat_ref.game.statements import Believe, Call, Peek, Stands, Touch
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, OpenClaim, Table
from cheat_ref.game.verdicts import challenge_claim
from cheat_ref.support.errors import BadInput, NeedsName, Refusal
from cheat_ref.support.text import joined

_IF_IN_TIME = (
    "If it came in time, `undo` back to the claim, or give the loser the pile: penalty NAME"
)


def call(table: Table, said: Call) -> None:
    """Challenge the open claim, and judge it if the outcome is given or known."""
    if said.force and not table.options.forcing:
        raise Refusal(
            "forcing", "There is no forcing in this game.", "To allow it: rule forcing=true"
        )
    kind: Literal["force", "call"] = "force" if said.force else "call"
    claim = _open_claim(table, kind)
    if said.force and not table.hands[claim.seat]:
        message = f"{table.names[claim.seat]} has no cards left to show."
        raise Refusal("forcing", message, "Call it, or type: stands")
    if said.claimant not in (None, claim.seat):
        message = f"The open claim is {table.names[claim.seat]}'s, and only that can be called."
        raise Refusal("no_claim", message)
    for seat in said.seats:
        bring_back(table, seat)
    entitled = table.callers
    if said.allow:
        entitled = [seat for seat in table.others(claim.seat) if not table.gave_up_call(seat)]
    if said.unseen and entitled:
        table.outcomes.append(Called(None, claim.seat, force=said.force))
        begin_gap(table)
        challenge_claim(table, Challenge(None, kind, tuple(entitled)), said.finding)
        return
    shouted = said.seats or (_only_caller(table, "called", "seats"),)
    callers = [seat for seat in entitled if seat in shouted]
    if not callers:
        raise _may_not_call(table, claim, shouted[0])
    table.outcomes.append(
        Called(callers[0], claim.seat, beaten=tuple(callers[1:]), force=said.force)
    )
    if said.allow:
        table.outcomes.append(Overruled())
    challenge_claim(table, Challenge(callers[0], kind, (callers[0],)), said.finding)


def touch(table: Table, said: Touch) -> None:
    if table.options.touching == "call":
        call(table, Call((said.seat,), said.finding, allow=said.allow))
    elif said.finding:
        message = "Touching the pile is a foul here, not a call, so it has no outcome."
        advice = f"If it was a call, type: {table.names[said.seat]} calls"
        raise Refusal("touching", message, advice)
    else:
        table.outcomes.append(Fouled(said.seat, "touched the pile"))


def believe(table: Table, said: Believe) -> None:
    """Give up the call or, where that is a bet, turn the claim up."""
    claim = _open_claim(table, "believe")
    bring_back(table, said.seat)
    seat = _only_caller(table, "believes") if said.seat is None else said.seat
    if seat not in table.callers:
        raise _may_not_call(table, claim, seat)
    if table.options.believe_bet and seat == table.next_player:
        table.outcomes.append(Called(seat, claim.seat, bet=True))
        challenge_claim(table, Challenge(seat, "bet", (seat,)), said.finding)
    elif said.finding:
        message = f"{table.names[seat]}'s believing turns nothing up, so it has no outcome."
        raise Refusal("believe_bet", message, "Leave the outcome off.")
    else:
        table.outcomes.append(Believed(seat))
        _give_up_call(table, replace(claim, believed=claim.believed | {seat}))


def peek(table: Table, said: Peek) -> None:
    if not table.options.peeking:
        advice = f"To record it: {table.names[said.seat]} fouls. To allow it: rule peeking=true"
        raise Refusal("peeking", "Nobody may look at a play without calling it.", advice)
    claim = _open_claim(table, "peek at")
    if said.seat == claim.seat:
        raise Refusal("self_call", f"That is {table.names[said.seat]}'s own claim.")
    table.check_in(said.seat, "peeking")
    table.outcomes.append(Peeked(said.seat))
    _give_up_call(table, replace(claim, peeked=claim.peeked | {said.seat}))


def stands(table: Table, said: Stands) -> None:
    if said.out is not None:
        name = table.names[said.out]
        if table.hands[said.out]:
            holds = "still holds" if table.span(said.out).least else "may still hold"
            won = "" if table.virtual else f" Got rid of them all: {name} wins"
            message = f"{name} {holds} cards, so that could mean two things."
            raise BadInput(message, f"Went home: {name} leaves.{won}")
        table.check_in(said.out, "no_claim")
    _let_stand(table, _open_claim(table, "let stand"))


def _open_claim(table: Table, verb: str) -> OpenClaim:
    if table.claim is None and table.was_face_up:
        raise Refusal("opening", f"That claim was made face up, so there is nothing to {verb}.")
    if table.claim is None:
        late = not table.opens_round
        message = f"There is no open claim to {verb}{': the last one has closed' if late else ''}."
        first = "Type the claim first." + (
            "" if table.virtual else " To keep just the calls: calls only"
        )
        raise Refusal("no_claim", message, _IF_IN_TIME if late else first)
    return table.claim


def _only_caller(table: Table, verb: str, field: str = "seat") -> Seat:
    callers = table.callers
    if not callers:
        raise Refusal("callers", "Nobody is left who may call this claim.", "Type: stands")
    if len(callers) > 1:
        names = joined((table.names[seat] for seat in callers), "or")
        raise NeedsName(f"Who {verb}: {names}?", field)
    return callers[0]


def _may_not_call(table: Table, claim: OpenClaim, seat: Seat) -> Refusal:
    name = table.names[seat]
    if seat == claim.seat:
        return Refusal("self_call", f"That is {name}'s own claim.", "Name whoever called it.")
    table.check_in(seat, "callers")
    if seat in claim.peeked:
        return Refusal("peeking", f"{name} peeked at this claim, and so gave up the call.")
    if seat in claim.believed:
        return Refusal("callers", f"{name} believed this claim, and so gave up the call.")
    assert table.next_player is not None
    return Refusal("callers", f"Only the next player, {table.names[table.next_player]}, may call.")


def _give_up_call(table: Table, claim: OpenClaim) -> None:
    table.claim = claim
    stand_if_uncallable(table)


def stand_if_uncallable(table: Table) -> None:
    if table.claim and not table.callers:
        _let_stand(table, table.claim)


def _let_stand(table: Table, claim: OpenClaim) -> None:
    table.outcomes.append(Stood(claim.seat))
    close_claim(table)
