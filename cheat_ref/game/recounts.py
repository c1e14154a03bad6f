"""Putting the counts right from what is really on the table."""

from cheat_ref.game import outcomes
from cheat_ref.game.movement import check_holds, stop_tracking
from cheat_ref.game.rounds import close_claim, go_out, settle
from cheat_ref.game.sequence import AFTER
from cheat_ref.game.statements import Count, Give, Sync
from cheat_ref.game.table import Table
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted


def count(table: Table, said: Count) -> None:
    """Set one hand, or the pile, to what is really there."""
    if said.seat in table.out:
        message = f"{table.names[said.seat or 0]} is out."
        raise Refusal("cards", message, "To bring them back, give every count: sync N N …")
    _check_possible(table, said.count)
    if said.seat is None:
        was, table.pile = table.pile, said.count
    else:
        table.check_in(said.seat, "cards")
        was, table.hands[said.seat] = table.hands[said.seat], said.count
    table.unaccounted += was - said.count
    table.outcomes.append(outcomes.Recounted(said.seat, was, said.count))
    stop_tracking(table)
    settle(table)


def sync(table: Table, said: Sync) -> None:
    """Catch up with the whole table in one line."""
    stop_tracking(table)
    _check_sync(table, said)
    loose = table.pack.size - sum(said.hands) - table.discarded - table.burned - table.aside
    if said.pile is None and loose < 0:
        message = f"Those hands hold {counted(-loose, 'card')} more than there are in play."
        raise Refusal("cards", message, "Count again, or insist by adding: pile N")
    was_last_call = table.claim.seat if table.claim and table.in_last_call else None

    table.hands = list(said.hands)
    table.pile = loose if said.pile is None else said.pile
    table.unaccounted = loose - table.pile
    table.outcomes.insert(0, outcomes.Synced(said.hands, table.pile, said.turn, said.on))
    for seat in table.out:
        if table.hands[seat]:
            table.out = tuple(each for each in table.out if each != seat)
            table.playing = tuple(sorted((*table.playing, seat)))
            table.outcomes.append(outcomes.CameBack(seat))
    if said.turn is not None:
        table.pointer, table.passed = said.turn, frozenset()
    if said.on is not None:
        table.demand = AFTER[said.on]
    if was_last_call is not None and not table.hands[was_last_call]:
        go_out(table, was_last_call)  # ahead of anyone else who has emptied their hand since
    close_claim(table)


def give(table: Table, said: Give) -> None:
    stop_tracking(table)
    table.check_in(said.seat, "cards")
    table.check_in(said.to, "cards")
    if said.seat == said.to or said.count < 1:
        raise BadInput("That would move no cards.", "For example: Ann gives 2 to Bo")
    check_holds(table, said.seat, said.count)
    table.hands[said.seat] -= said.count
    table.hands[said.to] += said.count
    table.outcomes.insert(0, outcomes.Gave(said.seat, said.count, said.to))
    settle(table)


def _check_possible(table: Table, cards: int) -> None:
    if cards > table.pack.size:
        raise Refusal("cards", f"The whole pack has only {table.pack.size} cards.", "Count again.")


def _check_sync(table: Table, said: Sync) -> None:
    if len(said.hands) != len(table.names):
        advice = f"In seat order: {', '.join(table.names)}. Use 0 for anyone who is out."
        raise BadInput(f"sync needs {len(table.names)} counts, not {len(said.hands)}.", advice)
    _check_possible(table, max(*said.hands, said.pile or 0))
    for seat in table.left:
        if said.hands[seat]:
            table.check_in(seat, "cards")
    if said.on is not None:
        table.pack.check_claimable(said.on)
