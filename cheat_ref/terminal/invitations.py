"""Getting phones to their seats, from the laptop's side."""

from collections.abc import Iterable
from functools import partial

from cheat_ref.game.stored import Seat
from cheat_ref.ledger import phone_seats
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.sitting import PhoneServer
from cheat_ref.terminal.screen import is_interactive, show, show_verbatim


def invite(server: PhoneServer, referee: Referee, seats: Iterable[Seat]) -> None:
    """Issue a fresh link for each seat, and show it as a QR code until it is used."""
    from cheat_ref.terminal.qr import show_qr

    ledger, game, names = referee.ledger, referee.number, referee.table.names
    links = {seat: server.link(phone_seats.issue_link(ledger, game, seat)) for seat in seats}

    def has_joined(seat: Seat) -> bool:
        return seat in phone_seats.joined_seats(ledger, game)

    if is_interactive() and links:
        from cheat_ref.terminal.qr_screens import Slide, show_slides

        show_slides(
            [
                Slide(f"{names[seat]}: scan this", link, link, partial(has_joined, seat))
                for seat, link in links.items()
            ]
        )
    waiting = {seat: link for seat, link in links.items() if not has_joined(seat)}
    for seat, link in waiting.items():
        if not is_interactive():
            show_qr(link)
        show_verbatim(f"{names[seat]}: {link}")
    if waiting:
        show("Each link works once, on this network. `phone NAME` shows a new one.", tone="faint")
