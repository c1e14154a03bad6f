"""Moving cards between hands, the pile and the rest, by count and, where tracked, by card."""

from typing import TypeVar

from msgspec.structs import replace

from cheat_ref.game.cards import Cards
from cheat_ref.game.counting import move_all, narrow
from cheat_ref.game.outcomes import Burned, LostTrack, PickedUp
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import counted

T = TypeVar("T")


def _with(by_seat: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def check_holds(table: Table, seat: Seat, count: int) -> None:
    """Refuse to move more cards than a hand has."""
    if count <= table.hands[seat]:
        return
    name = table.names[seat]
    if table.virtual:  # the true count may be a secret
        raise Refusal("hand_size", f"{name} doesn't hold that many cards.")
    only = "at most" if seat in table.doubt else "only"
    message = f"{name} holds {only} {counted(table.hands[seat], 'card')}, not {count}."
    raise Refusal("hand_size", message, f"If that is wrong, put it right first: count {name} N")


def set_hand(table: Table, seat: Seat, cards: Cards) -> None:
    assert table.cards is not None
    table.cards = _with(table.cards, seat, cards)
    table.hands[seat] = len(cards)


def slip(table: Table, seat: Seat, extra: int) -> None:
    """Keep a miscount from the table, unless a hand that is, or should be, empty gives it away."""
    slipped, in_pile = table.slipped[seat] + extra, table.slipped_in_pile[seat] + extra
    if not table.hands[seat] or table.hands[seat] + slipped <= 0:
        slipped = in_pile = 0
    table.slipped = _with(table.slipped, seat, slipped)
    table.slipped_in_pile = _with(table.slipped_in_pile, seat, in_pile)


def apparent_pile(table: Table) -> int:
    """The pile as the table has it, going by what was claimed."""
    return table.pile - sum(table.slipped_in_pile)


def pick_up(table: Table, seat: Seat | None, among: tuple[Seat, ...] = ()) -> None:
    """Give the pile to `seat` or, if that isn't known, to one of those it is `among`."""
    taken = table.span("pile")
    if seat is None:
        for each in among:
            table.set_span(each, table.span(each).plus(Span(0, taken.most)))
        table.set_span("pile", exactly(0))
        narrow(table)
    else:
        move_all(table, "pile", seat)
        if table.cards is not None:
            set_hand(table, seat, table.cards[seat] + table.pile_cards)
    table.pile_cards = ()
    table.slipped = table.slipped_in_pile = (0,) * len(table.names)
    table.takers = among if seat is None else (seat,)
    holds = None if seat is None else table.span(seat).sure
    between = (taken.least, taken.most) if taken.sure is None else None
    table.outcomes.append(PickedUp(seat, taken.sure, holds, between))


def burn_pile(table: Table) -> None:
    if table.pile:
        table.outcomes.append(Burned(None if "pile" in table.doubt else apparent_pile(table)))
    move_all(table, "pile", "burned")
    table.pile_cards = ()
    table.slipped_in_pile = (0,) * len(table.names)


def check_real(table: Table) -> None:
    """Refuse what could only be said of cards that the referee doesn't hold."""
    if table.virtual:
        message = "The referee holds the cards in a virtual game: its counts are right."
        raise Refusal("cards", message)


def begin_gap(table: Table) -> None:
    stop_tracking(table)
    table.has_gaps = True


def stop_tracking(table: Table) -> None:
    """Fall back to counts for good."""
    check_real(table)
    if table.cards is not None:
        table.cards, table.pile_cards = None, ()
        table.claim = table.claim and replace(table.claim, cards=None)
        table.outcomes.append(LostTrack())
