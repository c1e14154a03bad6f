"""Showing one player what is theirs alone: a virtual hand, a hint, or the link to a seat."""

from collections.abc import Iterable, Sequence
from functools import partial

from cheat_ref.game.stored import Seat
from cheat_ref.ledger import phone_seats
from cheat_ref.referee.joined_phones import PhoneServer
from cheat_ref.referee.referee import Referee
from cheat_ref.support.text import joined
from cheat_ref.terminal.qr import Slide, show_qr
from cheat_ref.terminal.screen import is_interactive, show, show_verbatim
from cheat_ref.wording.narration import faces


def _show_slides(*slides: Slide, large: bool = False) -> None:
    from cheat_ref.terminal.private_screens import Slides

    Slides(slides, large).run()


def show_hand(referee: Referee, seat: Seat) -> None:
    seen = referee.view(seat)
    lines = [f"{seen.names[seat]}: {faces(seen.cards) or 'no cards'}"]
    if seen.peeked:
        lines.append(f"Peeked at: {faces(seen.peeked)}")
    if is_interactive():
        _show_slides(Slide("For your eyes only", caption=". ".join(lines)))
    else:
        show(*lines)


def hand_words(referee: Referee, seat: Seat) -> str:
    return f"Your hand: {faces(referee.view(seat).cards) or 'no cards'}"


def show_hint(referee: Referee, seat: Seat, hint: str) -> None:
    if is_interactive() and referee.record.solo is None:
        cover = Slide(f"Turn the laptop to {referee.table.names[seat]}.")
        _show_slides(cover, Slide("For your eyes only", caption=hint))
    else:
        show(hint, tone="good")


def show_hand_codes(referee: Referee, seats: Sequence[Seat], large: bool = False) -> None:
    """Each hand as plain text in a QR code, which any phone's camera can read with no network."""
    slides = []
    for seat in seats:
        name, cards = referee.table.names[seat], " ".join(referee.view(seat).cards)
        code = f"{name} - {cards or 'no cards'}"  # with no colon, it can't be taken for a link
        if len(seats) > 1:
            slides.append(Slide(f"Turn the laptop to {name}."))
        slides.append(Slide(f"{name}'s hand", code, "Point your camera at it."))
        if not is_interactive():
            show(f"{name}'s hand:")
            show_qr(code, large)
    if is_interactive():
        _show_slides(*slides, large=large)


def invite(server: PhoneServer, referee: Referee, seats: Iterable[Seat], reminder: str) -> None:
    """Issue a fresh link for each seat, and show it as a QR code until it is used."""
    ledger, game = referee.ledger, referee.number
    names = {**dict(enumerate(referee.table.names)), phone_seats.PAD: "Pad"}
    links = {
        seat: server.link(phone_seats.invite(ledger, game, seat, server.origin)) for seat in seats
    }

    def has_joined(seat: Seat) -> bool:
        return seat in phone_seats.joined_seats(ledger, game)

    if is_interactive() and links:
        slides = (
            Slide(f"{names[seat]}: scan this", link, link, partial(has_joined, seat), reminder)
            for seat, link in links.items()
        )
        _show_slides(*slides)
    waiting = {seat: link for seat, link in links.items() if not has_joined(seat)}
    for seat, link in waiting.items():
        if not is_interactive():
            show_qr(link)
        show_verbatim(f"{names[seat]}: {link}")
    if waiting:
        again = "pad" if list(waiting) == [phone_seats.PAD] else "phone NAME"
        show(f"Each code works once, on this network. `{again}` shows a new one.", tone="faint")
        if others := server.other_addresses:
            show(f"If phones can't connect, try --host {joined(others, 'or')}", tone="faint")
