"""Getting phones to their seats, from the laptop's side."""

from collections.abc import Iterable
from functools import partial

from cheat_ref.game.stored import Seat
from cheat_ref.ledger import phone_seats
from cheat_ref.referee.joined_phones import PhoneServer
from cheat_ref.referee.referee import Referee
from cheat_ref.support.text import joined
from cheat_ref.terminal.screen import is_interactive, show, show_verbatim


def invite(server: PhoneServer, referee: Referee, seats: Iterable[Seat], reminder: str) -> None:
    """Issue a fresh link for each seat, and show it as a QR code until it is used."""
    from cheat_ref.terminal.qr import show_qr

    ledger, game = referee.ledger, referee.number
    names = {**dict(enumerate(referee.table.names)), phone_seats.PAD: "Pad"}
    links = {
        seat: server.link(phone_seats.invite(ledger, game, seat, server.origin)) for seat in seats
    }

    def has_joined(seat: Seat) -> bool:
        return seat in phone_seats.joined_seats(ledger, game)

    if is_interactive() and links:
        from cheat_ref.terminal.qr_screens import Slide, show_slides

        show_slides(
            [
                Slide(
                    f"{names[seat]}: scan this",
                    link,
                    f"{link} {reminder}".strip(),
                    partial(has_joined, seat),
                )
                for seat, link in links.items()
            ]
        )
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
