"""What a seat's phone is sent, and reading what it sends back."""

from functools import partial
from typing import Any

from cheat_ref.computer.hints import hint
from cheat_ref.game.statements import Play, Statement, Undo
from cheat_ref.game.stored import Seat
from cheat_ref.ledger import codec
from cheat_ref.referee import dispatcher
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.requests import Tapped
from cheat_ref.referee.seats import SeatsTap, may_undo
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput

_SENT_AS_OFFERED = (
    *("losing_leads", "discards", "passes", "draws", "force", "call", "accusable", "wins"),
    *("bet", "peek", "stands", "objection", "judge"),
)
# The fields that a phone may give for each kind. Its seat always comes from its key.
_FIELDS = {
    "claim": ("count", "rank", "cards"),
    "discard": ("rank",),
    "call": ("force", "claimant"),
    "says": ("word",),
    "flips": ("position",),
    **dict.fromkeys(("pass", "draw", "believe", "peek", "stands", "objection", "wins"), ()),
}


def own_view(referee: Referee, seat: Seat) -> dict[str, Any]:
    """Built only from this seat's view, its own offer and public outcomes."""
    seen, offer = referee.view(seat), referee.offer(seat)
    can = {name: getattr(offer, name) for name in _SENT_AS_OFFERED} | {
        "claim": bool(offer.ranks),
        "claims": [(rank, list(offer.counts(rank))) for rank in offer.ranks],
        "miscount": offer.miscounts,
        "flip": offer.flip and seen.rules.options.reveal,
        "undo": may_undo(referee, seat),
    }
    return {
        "you": seen.names[seat],
        "cards": seen.cards if seen.virtual else (),
        "peeked": seen.peeked if seen.virtual else (),
        "can": can,
        "hint": hint(referee, seat).partition(" Type: ")[0] if referee.record.computers else None,
    }


def take(referee: Referee, seat: Seat, tap: dict[str, Any], pause: float) -> None:
    request = Tapped(_read_tap(tap, seat, len(referee.table.names)))
    check = partial(SeatsTap(seat, tap.get("moment"), pause).check, referee)
    list(dispatcher.act(Sitting(referee, Reach.STATEMENTS), request, check))


def _read_tap(request: Any, seat: Seat, seats: int) -> Statement:
    """The play that a phone asks for, as its own seat, or its `undo`."""
    try:
        kind = request["kind"]
        if kind == "undo":
            return Undo()
        fields = {name: request[name] for name in _FIELDS[kind] if name in request}
        if kind == "call":
            fields["seats"] = [seat]
        elif kind in ("claim", "discard", "pass", "draw", "believe", "peek", "wins"):
            fields["seat"] = seat
        play = codec.decode_said({"kind": kind, **fields}, seats)
        assert isinstance(play, Play)
        return play
    except codec.MALFORMED:
        raise BadInput("The referee couldn't read that.", "Reload the page.") from None
