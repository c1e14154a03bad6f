"""What follows from any statement: going out, the turn, the end of a round, and who came where."""

from collections.abc import Sequence

from cheat_ref.game.movement import burn_pile, narrow, slip
from cheat_ref.game.outcomes import Ended, Forfeit, Leads, PassedOut, Returned, WentOut
from cheat_ref.game.sequence import Demand
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table


def settle(table: Table) -> None:
    """Bring who is out and whose turn it is up to date with the cards."""
    _send_out(table)
    if table.over:
        return
    if table.away and len(table.present) < 2:
        for seat in table.playing:
            bring_back(table, seat, needed=True)
    find_turn(table)
    if table.turn is None and table.pointer is not None and not table.in_last_call:
        pass_out(table)


def close_claim(table: Table) -> None:
    table.claim = None
    settle(table)


def find_turn(table: Table) -> None:
    """Give the turn to the first able player from the seat that is pointed to."""
    seat, table.turn = table.pointer, None
    if seat is not None:
        for _ in table.hands:
            seat %= len(table.hands)
            if table.is_able(seat):
                table.turn = seat
                return
            seat += 1


def bring_back(table: Table, seat: Seat | None, needed: bool = False) -> None:
    """If this player is sitting out, carry on as if they had never left."""
    if seat is not None and seat in table.away and seat in table.playing:
        table.away -= {seat}
        table.outcomes.append(Returned(seat, needed))
        find_turn(table)


def start_round(table: Table, leader: Seat | None, demand: Demand, rule: str) -> None:
    """`rule` is the one that chose the leader, who may not be known."""
    table.passed = frozenset()
    table.last_claimant, table.last_count, table.round_unknown = None, None, False
    table.was_face_up = table.passes_unknown = False
    table.pointer = None if leader is None else leader % len(table.names)
    table.demand = demand
    close_claim(table)
    if table.turn is not None and table.pointer is not None:
        table.outcomes.append(Leads(table.turn, rule, table.pointer))


def pass_out(table: Table) -> None:
    """End a round that nobody is left to play in."""
    table.claim = None
    _send_out(table)
    if table.over:
        return
    table.outcomes.append(PassedOut())
    if table.options.passed_pile == "burn":
        burn_pile(table)
    leader = table.pointer if table.last_claimant is None else table.last_claimant
    if table.round_unknown:
        leader = None
    start_round(table, leader, Demand("any", (), "round_ends"), "round_ends")


def go_out(table: Table, seat: Seat) -> None:
    table.playing = tuple(each for each in table.playing if each != seat)
    table.out += (seat,)
    table.outcomes.append(WentOut(seat, len(table.out)))


def _send_out(table: Table) -> None:
    if table.doubt:
        narrow(table)
    if table.virtual:
        for seat in range(len(table.names)):
            slip(table, seat, 0)
    if 0 in table.hands:
        for seat in table.playing:
            if not table.hands[seat] and not (table.claim and table.claim.seat == seat):
                go_out(table, seat)
    enough = table.options.play_until
    if len(table.playing) <= 1 or (isinstance(enough, int) and len(table.out) >= enough):
        finish(table)


def stop(table: Table) -> None:
    table.over = True
    table.claim = table.challenge = table.turn = None


def finish(table: Table) -> None:
    """End the game, or place its players again now that more is known."""
    before, places = table.final_places, final_places(table)
    stop(table)
    table.final_places = places
    table.outcomes.append(Ended(places, table.known_hands))
    if forfeit := table.options.loser_forfeit:
        losers = (seat for seat in last_seats(places) if seat not in last_seats(before))
        table.outcomes.extend(Forfeit(seat, forfeit) for seat in losers)


_Standing = tuple[int, int]  # a group, and a figure within it; lower is better


def final_places(table: Table) -> tuple[int | None, ...]:
    """Those out, those in by fewest cards, leavers, then any loser. None where it isn't sure."""
    bounds = [_best_and_worst(table, seat) for seat in range(len(table.names))]
    places = []
    for seat, (best, worst) in enumerate(bounds):
        others = bounds[:seat] + bounds[seat + 1 :]
        surely_ahead = sum(their_worst < best for _, their_worst in others)
        maybe_ahead = sum(their_best < worst for their_best, _ in others)
        places.append(surely_ahead + 1 if surely_ahead == maybe_ahead else None)
    return tuple(places)


def _best_and_worst(table: Table, seat: Seat) -> tuple[_Standing, _Standing]:
    if seat == table.loser:
        standing = (3, 0)
    elif seat in table.out:
        standing = (0, table.out.index(seat))
    elif seat in table.left:
        standing = (2, -table.left.index(seat))
    else:
        least, most = table.span(seat)
        # Two empty hands are no tie: one was emptied first, and nobody said which.
        return (1, least if most else -1), (1, most)
    return standing, standing


def last_seats(places: Sequence[int | None]) -> list[Seat]:
    """Those in a known place, other than first, that with its ties reaches the bottom."""
    return [
        seat
        for seat, place in enumerate(places)
        if place and place > 1 and place + places.count(place) > len(places)
    ]
