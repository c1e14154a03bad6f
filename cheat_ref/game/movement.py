"""Moving cards between hands, the pile and the rest, and keeping unsure counts true."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from cheat_ref.game.cards import Cards
from cheat_ref.game.outcomes import Burned, Deduced, Drew, GaveWay, LostTrack, PickedUp, Recounted
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.stored import Holder, Seat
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
        _give_to_one_of(table, among, taken)
        table.set_span("pile", 0, 0)
        narrow(table)
    else:
        move_all(table, "pile", seat)
        if table.cards is not None:
            set_hand(table, seat, table.cards[seat] + table.pile_cards)
    table.pile_cards = ()
    table.slipped = table.slipped_in_pile = (0,) * len(table.names)
    _tell_pickup(table, seat, among, taken, part=False)


def pick_up_top(table: Table, seat: Seat | None, among: tuple[Seat, ...], wanted: Span) -> None:
    """As `pick_up`, but only so many cards from the top."""
    pile = table.span("pile")
    if wanted.least >= pile.most > 0:
        pick_up(table, seat, among)
        return
    taken = take_from(table, "pile", wanted)
    _give_to_one_of(table, among if seat is None else (seat,), taken)
    if table.cards is not None and seat is not None:
        kept = len(table.pile_cards) - taken.most
        set_hand(table, seat, table.cards[seat] + table.pile_cards[kept:])
        table.pile_cards = table.pile_cards[:kept]
    if apparent_pile(table) <= 0:  # all can see that it isn't empty
        table.slipped = table.slipped_in_pile = (0,) * len(table.names)
    if table.doubt:
        narrow(table)
    _tell_pickup(table, seat, among, taken, part=True)


def take_from(table: Table, holder: Holder, wanted: Span) -> Span:
    """As many as are wanted, or all that there are."""
    had = table.span(holder)
    table.set_span(holder, max(0, had.least - wanted.most), max(0, had.most - wanted.least))
    return Span(min(wanted.least, had.least), min(wanted.most, had.most))


def _give_to_one_of(table: Table, seats: tuple[Seat, ...], cards: Span) -> None:
    gain = cards if len(seats) == 1 else Span(0, cards.most)
    for seat in seats:
        table.add(seat, gain)


def _tell_pickup(
    table: Table, seat: Seat | None, among: tuple[Seat, ...], taken: Span, part: bool
) -> None:
    table.takers = among if seat is None else (seat,)
    holds = None if seat is None or seat in table.doubt else table.hands[seat] + table.slipped[seat]
    between = (taken.least, taken.most) if taken.sure is None else None
    table.outcomes.append(PickedUp(seat, taken.sure, holds, between, part))


def draw_cards(table: Table, seats: tuple[Seat, ...], wanted: Span, rule: str) -> None:
    """From the stock while it lasts, for whichever of these seats it was."""
    if not (wanted.most and table.stock):
        return
    if table.cards is not None and not table.stock_cards:
        stop_tracking(table)
    drawn, seat = take_from(table, "stock", wanted), seats[0] if len(seats) == 1 else None
    _give_to_one_of(table, seats, drawn)
    if table.cards is not None and seat is not None:
        set_hand(table, seat, table.cards[seat] + table.stock_cards[: drawn.most])
        table.stock_cards = table.stock_cards[drawn.most :]
    if table.doubt:
        narrow(table)
    table.outcomes.append(Drew(seat, drawn.sure, rule))


def refill(table: Table, seat: Seat) -> None:
    """It goes by the hand as the table has it, or the draw would give a miscount away."""
    full = int(table.options.cards_each)
    hand, stock = table.span(seat).plus(exactly(table.slipped[seat])), table.span("stock")
    draw_cards(table, (seat,), Span(max(0, full - hand.most), max(0, full - hand.least)), "drawing")
    if seat in table.doubt:  # the fewer were held the more were drawn, which narrows the range
        least = max(hand.least, min(full, hand.least + stock.least))
        most = max(hand.most, min(full, hand.most + stock.most))
        now = table.span(seat)
        table.set_span(seat, max(least, now.least), min(most, now.most))
        narrow(table)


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
        table.cards, table.pile_cards, table.stock_cards = None, (), ()
        table.claim = table.claim and replace(table.claim, cards=None)
        table.outcomes.append(LostTrack())


def recount(table: Table, holder: Holder, cards: int) -> None:
    """Believe a count of one hand, the pile or the stock."""
    check_possible(table, cards)
    if holder == "stock" and table.options.leftovers != "stock":
        raise Refusal("leftovers", "This game has no stock.", "For the pile: count pile N")
    seat = holder if isinstance(holder, int) else None
    if seat is not None:
        table.check_in(seat, "cards")
    was = table.span(holder).sure
    table.outcomes.append(Recounted(seat, was, cards, stock=holder == "stock"))
    stop_tracking(table)
    believe_counts(table, {holder: cards})


def check_possible(table: Table, cards: int) -> None:
    if cards > table.pack.size:
        raise Refusal("cards", f"The whole deck has only {table.pack.size} cards.", "Count again.")


def move_all(table: Table, source: Holder, target: Holder) -> None:
    """Move every card that `source` has, however many that is."""
    table.add(target, table.span(source))
    table.set_span(source, 0, 0)
    if table.doubt:
        narrow(table)


def narrow(table: Table) -> None:
    """Bound each unsure count by all the others. What they can't account for is unaccounted."""
    most = sum(table.hands) + table.pile + table.burned + table.aside + table.stock
    least = most - sum(table.doubt.values())
    in_play = table.pack.size - table.discarded
    held = max(least, min(most, in_play - table.unaccounted))
    table.unaccounted = in_play - held
    # No one count can be further from either of its ends than they all are together.
    above_least, below_most = held - least, most - held
    for holder, doubt in tuple(table.doubt.items()):
        if doubt > above_least or doubt > below_most:
            low, high = table.span(holder)
            table.set_span(holder, max(low, high - below_most), min(high, low + above_least))


def believe_counts(table: Table, counts: Mapping[Holder, int]) -> None:
    """Take these counts as the truth, and work the others out again from them."""
    others = [holder for holder in table.doubt if holder not in counts]
    for holder, cards in counts.items():
        was = table.span(holder)
        if was.sure is not None:
            table.unaccounted += was.sure - cards
        elif beyond := was.beyond(cards):
            table.outcomes.append(GaveWay(holder, beyond, tuple(others)))
            for other in others:
                _widen(table, other, -beyond)
        table.set_span(holder, cards, cards)
    narrow(table)
    if not table.calls_only:  # there, the other counts may be many turns old
        now_sure = (holder for holder in others if holder not in table.doubt)
        table.outcomes.extend(Deduced(holder, table.span(holder).most) for holder in now_sure)


def _widen(table: Table, holder: Holder, by: int) -> None:
    least, most = table.span(holder)
    floor = min(least, 1) if holder in table.playing else 0  # a slip must not send anyone out
    table.set_span(holder, max(floor, least + min(by, 0)), most + max(by, 0))
