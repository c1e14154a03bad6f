"""Showing a virtual hand to its owner."""

from collections.abc import Sequence

from cheat_ref.game.stored import Seat
from cheat_ref.referee.referee import Referee
from cheat_ref.terminal.screen import is_interactive, show
from cheat_ref.wording.narration import faces


def show_hand(referee: Referee, seat: Seat) -> None:
    seen = referee.view(seat)
    lines = [f"{seen.names[seat]}: {faces(seen.cards) or 'no cards'}"]
    if seen.peeked:
        lines.append(f"Peeked at: {faces(seen.peeked)}")
    if not is_interactive():
        show(*lines)
        return
    from cheat_ref.terminal.qr_screens import Slide, show_slides

    show_slides([Slide("For your eyes only", caption=". ".join(lines))])


def hand_words(referee: Referee, seat: Seat) -> str:
    return f"Your hand: {faces(referee.view(seat).cards) or 'no cards'}"


def show_hint(referee: Referee, seat: Seat) -> None:
    from cheat_ref.computer.hints import hint

    words = hint(referee, seat)
    if referee.record.solo is not None or not is_interactive():
        show(words, tone="good")
        return
    from cheat_ref.terminal.qr_screens import Slide, show_slides

    name = referee.table.names[seat]
    show_slides([Slide(f"Turn the laptop to {name}."), Slide("For your eyes only", caption=words)])


def show_hand_codes(referee: Referee, seats: Sequence[Seat], large: bool = False) -> None:
    """Each hand as plain text in a QR code, which any phone's camera can read with no network."""
    from cheat_ref.terminal.qr import hand_text, show_qr

    names = referee.table.names
    codes = {names[seat]: hand_text(names[seat], referee.view(seat).cards) for seat in seats}
    if not is_interactive():
        for name, code in codes.items():
            show(f"{name}'s hand:")
            show_qr(code, large)
        return
    from cheat_ref.terminal.qr_screens import Slide, show_slides

    slides = []
    for name, code in codes.items():
        if len(codes) > 1:
            slides.append(Slide(f"Turn the laptop to {name}."))
        slides.append(Slide(f"{name}'s hand", code, "Point your camera at it."))
    show_slides(slides, large)
