"""Putting the counts right from what is really on the table."""

from collections.abc import Sequence

from cheat_ref.game import outcomes
from cheat_ref.game.gaps import forget_stock, keep_only_fresh_counts, later
from cheat_ref.game.movement import (
    believe_counts,
    check_holds,
    check_possible,
    narrow,
    recount,
    stop_tracking,
)
from cheat_ref.game.rounds import close_claim, finish, go_out, settle
from cheat_ref.game.sequence import AFTER
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.statements import Count, Final, Give, Sync
from cheat_ref.game.stored import Holder, Seat
from cheat_ref.game.table import Recount, Table
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted


def count(table: Table, said: Count) -> None:
    """Set one hand, the pile or the stock to what is really there."""
    if said.seat in table.out:
        message = f"{table.names[said.seat or 0]} is out."
        raise Refusal("cards", message, "To bring them back, give every count: sync N N …")
    elsewhere: Holder = "stock" if said.stock else "pile"
    holder = elsewhere if said.seat is None else said.seat
    is_unsure = said.seat in table.doubt or table.calls_only
    if said.seat is not None and is_unsure and not said.count:
        _find_last_cards(table, said.seat)
    earlier = table.recount or Recount({}, table.spans, table.unaccounted)
    recount(table, holder, said.count)
    table.recount = earlier._replace(counts={**earlier.counts, holder: said.count})
    settle(table)


def _find_last_cards(table: Table, seat: Seat) -> None:
    """Unless the record could have emptied this hand, its last cards went down unrecorded."""
    if (table.calls_only or not table.could_be_out(seat)) and not table.format_2_gaps:
        keep_only_fresh_counts(table)


def sync(table: Table, said: Sync) -> None:
    """Catch up with the whole table in one line. With any hand left out, it follows a long gap."""
    stop_tracking(table)
    _check_sync(table, said)
    was_last_call = table.claim.seat if table.claim and table.in_last_call else None
    if None in said.hands:
        later(table, spoken=False)
    forget_stock(table)
    table.last_count, table.is_opened, table.was_face_up = None, True, False
    for seat, cards in enumerate(said.hands):
        if cards is not None:
            table.set_span(seat, cards, cards)
    elsewhere: list[Holder] = [*range(len(table.names)), "burned", "aside", "stock"]
    loose = table.pack.size - table.discarded - sum(table.span(each).least for each in elsewhere)
    if said.pile is None and loose < 0:
        message = f"Those hands hold {counted(-loose, 'card')} more than there are in play."
        raise Refusal("cards", message, "Count again, or insist by adding: pile N")
    pile = Span(0, loose) if said.pile is None else exactly(said.pile)
    table.set_span("pile", *pile)
    table.unaccounted = 0
    narrow(table)
    given: list[tuple[Holder, int | None]] = [*enumerate(said.hands), ("pile", said.pile)]
    counts = {holder: cards for holder, cards in given if cards is not None}
    table.recount = Recount(counts, table.spans, table.unaccounted)
    synced = outcomes.Synced(table.known_hands, table.span("pile").sure, said.turn, said.on)
    table.outcomes.insert(0, synced)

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


def final(table: Table, said: Final) -> None:
    """Take the cards left, and place everyone by them."""
    stop_tracking(table)
    _check_hands(table, "final", said.hands, (*table.out, *table.left))
    given = ((seat, said.hands[seat]) for seat in table.playing)
    counts: dict[Holder, int] = {seat: cards for seat, cards in given if cards is not None}
    in_play = table.pack.size - table.discarded
    if sum(counts.values()) > in_play:
        message = f"That is {sum(counts.values())} cards, and only {in_play} are in play."
        raise Refusal("cards", message, "Count again.")
    was_last_call = table.claim.seat if table.claim and table.in_last_call else None
    moved_on = table.calls_only or any(
        table.span(seat).beyond(cards) if cards else not table.could_be_out(seat)
        for seat in table.playing
        if (cards := said.hands[seat]) is not None
    )
    if moved_on and not table.over:
        later(table, spoken=False)
    believe_counts(table, counts)
    empty = [seat for seat in table.playing if not table.hands[seat]]
    if not table.over and (was_last_call in empty or len(empty) == 1):
        go_out(table, was_last_call if was_last_call in empty else empty[0])
    finish(table)


def give(table: Table, said: Give) -> None:
    stop_tracking(table)
    table.check_in(said.seat, "cards")
    table.check_in(said.to, "cards")
    if said.seat == said.to or said.count < 1:
        raise BadInput("That would move no cards.", "For example: Ann gives 2 to Bo")
    check_holds(table, said.seat, said.count)
    table.remove(said.seat, said.count)
    table.hands[said.to] += said.count
    table.outcomes.insert(0, outcomes.Gave(said.seat, said.count, said.to))
    settle(table)


def _check_sync(table: Table, said: Sync) -> None:
    _check_hands(table, "sync", said.hands, table.left)
    check_possible(table, said.pile or 0)
    if said.on is not None:
        table.pack.check_claimable(said.on)


def _check_hands(
    table: Table, verb: str, hands: Sequence[int | None], without_cards: Sequence[Seat]
) -> None:
    if len(hands) != len(table.names):
        advice = f"In seat order: {', '.join(table.names)}. Use 0 for anyone who is out."
        message = f"{verb} needs {len(table.names)} counts, not {len(hands)}."
        raise BadInput(message, f"{advice} Use ? for one that you don't know.")
    check_possible(table, max(cards or 0 for cards in hands))
    for seat in without_cards:
        if hands[seat]:
            table.check_in(seat, "cards")
