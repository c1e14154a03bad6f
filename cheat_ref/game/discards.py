"""Laying down a set, and being found to have hoarded one."""

from cheat_ref.game.cards import JOKER, Rank, plural, take
from cheat_ref.game.movement import check_holds, set_hand
from cheat_ref.game.outcomes import Discarded, Hoarded, Overruled
from cheat_ref.game.rounds import finish, settle
from cheat_ref.game.statements import Discard, Hoard
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.support.errors import NeedsName, Refusal


def discard(table: Table, said: Discard) -> None:
    rank, size = said.rank, table.pack.set_size
    if table.options.discards == "no" and not said.allow:
        advice = "To allow it in this game: rule discards=after-pickup"
        raise Refusal("discards", "Sets can't be discarded in this game.", advice)
    seat = _only_discarder(table, rank) if said.seat is None else said.seat
    name = table.names[seat]
    table.check_in(seat, "discards")
    if table.options.discards == "after-pickup" and seat not in table.takers and not said.allow:
        raise Refusal("discards", f"{name} may discard only just after taking the pile.")
    _check_set(table, seat, said)
    if table.hands[seat] == size and table.in_last_call:
        message = f"{name} can't go out by discarding while another's last claim is open."
        raise Refusal("last_call", message, "Call it, or type: stands")

    if table.cards is None:
        table.remove(seat, size)
    else:
        taken = take((rank,) * size, table.cards[seat])
        assert taken is not None
        set_hand(table, seat, taken[1])
    table.discards += ((seat, rank),)
    if not table.undiscarded(rank):
        table.dead_ranks += (rank,)
        table.adopt(table.rules)
    skipped = table.options.dead_ranks == "skip" and rank in table.dead_ranks
    table.outcomes.append(Discarded(seat, rank, size, skipped and not table.pack.by_suit))
    if said.allow:
        table.outcomes.append(Overruled())
    settle(table)


def hoard(table: Table, said: Hoard) -> None:
    """Take the table's word that a round was opened with a set in hand."""
    name = table.names[said.seat]
    if table.options.discards != "required":
        raise Refusal("discards", "Keeping a set is no offence in this game.")
    if said.seat in table.left:
        table.check_in(said.seat, "discards")
    table.pack.check_rank(said.rank)
    if said.rank == JOKER:
        raise Refusal("discards", _NO_JOKER_SETS)
    if (said.seat, said.rank) not in table.openings and not table.has_gaps:
        raise Refusal("discards", f"{name} never opened a round with {plural(said.rank)}.")
    if table.cards is not None:
        raise Refusal("discards", "The referee knows the cards, and rules on hoarding by itself.")
    lose_by_hoarding(table, said.seat, said.rank)


def lose_by_hoarding(table: Table, seat: Seat, rank: Rank) -> None:
    table.outcomes.append(Hoarded(seat, rank))
    table.loser = seat
    finish(table)


def _only_discarder(table: Table, rank: Rank) -> Seat:
    if table.options.discards == "after-pickup":
        if not table.takers:
            message = "A set may be discarded only just after taking the pile."
            raise Refusal("discards", message, f"To overrule: allow NAME discards {rank}s")
        seats = list(table.takers)
    elif table.cards is None:
        seats = [seat for seat in table.playing if table.hands[seat] >= table.pack.set_size]
    else:
        seats = [seat for seat in table.playing if table.holds_set(seat, rank)]
    if len(seats) != 1:
        raise NeedsName(f"Who discards the {plural(rank)}?")
    return seats[0]


def _check_set(table: Table, seat: Seat, said: Discard) -> None:
    rank, size = said.rank, table.pack.set_size
    table.pack.check_rank(rank)
    if rank == JOKER:
        raise Refusal("discards", _NO_JOKER_SETS)
    if said.count not in (None, size):
        raise Refusal("set_size", f"A set is {size} cards in this game, not {said.count}.")
    if table.undiscarded(rank) < size:
        raise Refusal("cards", f"The {plural(rank)} have all been discarded already.")
    if not table.virtual:  # there, the size of a hand may be a secret
        check_holds(table, seat, size)
    if table.cards is not None and not table.holds_set(seat, rank):
        raise Refusal("cards", f"{table.names[seat]} doesn't hold a set of {plural(rank)}.")


_NO_JOKER_SETS = "Jokers never make a set."
