"""What a seat's phone is sent, and reading what it sends back."""

from typing import Any

from cheat_ref.computer.hints import hint
from cheat_ref.game.statements import Play, Statement, Undo
from cheat_ref.game.stored import Seat
from cheat_ref.ledger import codec
from cheat_ref.phones.table_message import board
from cheat_ref.referee.offers import Offer, controls
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.seats import may_undo
from cheat_ref.support.errors import BadInput

# The fields that a phone may give for each kind. Its seat always comes from its cookie.
_FIELDS = {
    "claim": ("count", "rank", "cards"),
    "discard": ("rank",),
    "call": ("force",),
    "says": ("word",),
    "flips": ("position",),
    **dict.fromkeys(("pass", "draw", "believe", "peek", "stands", "objection"), ()),
}


def snapshot(referee: Referee, seat: Seat, own_move: int | None = None) -> dict[str, Any]:
    """Built only from this seat's view, its own offer and public outcomes."""
    seen, offer = referee.view(seat), referee.offer(seat)
    options = seen.rules.options
    can = {"flip": offer.flip and options.reveal, "undo": may_undo(referee, own_move)}
    return {
        **board(referee),
        "you": seen.names[seat],
        "cards": seen.cards if seen.virtual else (),
        "peeked": seen.peeked if seen.virtual else (),
        "can": {**_buttons(offer), **can},
        "hint": hint(referee, seat).partition(" Type: ")[0] if referee.record.computers else None,
        "controls": controls(referee.table),
    }


def _buttons(offer: Offer) -> dict[str, object]:
    return {
        "claim": bool(offer.ranks),
        "claims": [(rank, list(offer.counts(rank))) for rank in offer.ranks],
        "miscount": offer.miscounts,
        "losing_leads": offer.losing_leads,
        "discards": offer.discards,
        "passes": offer.passes,
        "draws": offer.draws,
        "force": offer.force,
        "call": offer.call,
        "believe": offer.believe,
        "bet": offer.bet,
        "peek": offer.peek,
        "stands": offer.stands,
        "objection": offer.objection,
        "judge": offer.judge,
    }


def read_tap(request: Any, seat: Seat, seats: int) -> Statement:
    """The play that a phone asks for, as its own seat, or its `undo`."""
    try:
        kind = request["kind"]
        if kind == "undo":
            return Undo()
        fields = {name: request[name] for name in _FIELDS[kind] if name in request}
        if kind == "call":
            fields["seats"] = [seat]
        elif kind in ("claim", "discard", "pass", "draw", "believe", "peek"):
            fields["seat"] = seat
        play = codec.decode_said({"kind": kind, **fields}, seats)
        assert isinstance(play, Play)
        return play
    except codec.MALFORMED:
        raise BadInput("The referee couldn't read that.", "Reload the page.") from None
