"""The game from one phone's seat: what it is shown, and what its taps may do."""

from typing import Any

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.ledger import codec
from cheat_ref.ledger.records import Event
from cheat_ref.referee import dealer
from cheat_ref.referee.offers import choices
from cheat_ref.referee.referee import Referee
from cheat_ref.support.dates import now
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.wording.narration import sentence
from cheat_ref.wording.rulebook import rules_page

_RECENT = 4
_BYSTANDING = (did.Noted, did.Fouled, did.Believed, did.Peeked)
# The fields that a phone may give for each kind. Its seat always comes from its cookie.
_FIELDS = {
    "claim": ("count", "rank", "cards"),
    "discard": ("rank",),
    "says": ("word",),
    "flips": ("position",),
    **dict.fromkeys(("pass", "call", "believe", "peek", "stands", "objection"), ()),
}


def _changes_the_table(event: Event) -> bool:
    outcomes = [outcome for ruled in event.ruled for outcome in ruled.outcomes]
    return not outcomes or not all(isinstance(outcome, _BYSTANDING) for outcome in outcomes)


def _last_change(referee: Referee) -> tuple[int, Event | None]:
    events = referee.record.events
    found = (n for n in range(len(events), 0, -1) if _changes_the_table(events[n - 1]))
    number = next(found, 0)
    return number, events[number - 1] if number else None


def moment(referee: Referee) -> str:
    """Names the table as it stands. Another player believing or peeking doesn't change it."""
    return f"{referee.number}.{_last_change(referee)[0]}"


def seconds_to_wait(referee: Referee, seat: Seat, pause: float) -> float:
    """How long this seat must leave for others to call. A real table keeps its own pace."""
    table, (_, event) = referee.table, _last_change(referee)
    others_may_call = any(caller != seat for caller in table.callers) and not table.challenge
    if not (table.virtual and others_may_call and event and isinstance(event.said, said.Claim)):
        return 0
    return max(0, min(pause, pause - (now() - event.at).total_seconds()))


def snapshot(referee: Referee, seat: Seat) -> dict[str, Any]:
    """Built only from this seat's view, its own choices and public outcomes."""
    table, seen = referee.table, referee.view(seat)
    options, challenge = table.options, table.challenge
    judging = challenge is not None and challenge.seat == seat
    accused = challenge is not None and table.claim is not None and table.claim.seat == seat
    return {
        "game": referee.number,
        "moment": moment(referee),
        "you": seen.names[seat],
        "players": seen.names,
        "virtual": seen.virtual,
        "state": seen.as_json(),
        "passed": [seen.names[each] for each in sorted(seen.passed)],
        "left": [seen.names[each] for each in seen.left],
        "challenger": challenge and seen.names[challenge.seat],
        "cards": seen.cards if seen.virtual else (),
        "peeked": seen.peeked if seen.virtual else (),
        "can": {
            **choices(table, seat)._asdict(),
            "bet": options.believe_bet and seat == table.next_player,
            "flip": judging and seen.virtual and options.reveal,
            "judge": (judging or accused) and not seen.virtual,
        },
        "least": options.min_cards,
        "most": table.largest_claim,
        "count_lies": options.count_lies,
        "call_word": options.call_word or "Cheat!",
        "recent": [
            sentence(move.outcomes, seen.names, options.call_word)
            for move in referee.record.moves[-_RECENT:]
        ],
        "rules": rules_page(seen.rules, "", seen.rules.notes),
    }


def tap(referee: Referee, seat: Seat, request: Any, pause: float) -> None:
    """Play what a phone asks for, as its own seat, unless the table has moved on."""
    play, seen_at = _read(request, seat, len(referee.table.names))

    def check() -> None:
        if seen_at != moment(referee):
            moves = referee.record.moves[-1:]
            latest = (
                sentence(m.outcomes, referee.table.names, referee.table.options.call_word)
                for m in moves
            )
            raise Refusal("no_claim", " ".join(("Too late: the table has moved on.", *latest)))
        _check_entitled(referee, seat, play, pause)

    referee.refresh()
    check()  # before a card is drawn, and again once the ledger is locked
    if isinstance(play, said.Flips):
        play = dealer.drawn_card(referee.table, play.position)
    referee.rule_on(play, check=check)


def _read(request: Any, seat: Seat, seats: int) -> tuple[Play, object]:
    try:
        kind = request["kind"]
        fields = {name: request[name] for name in _FIELDS[kind] if name in request}
        if kind == "call":
            fields["seats"] = [seat]
        elif kind in ("claim", "discard", "pass", "believe", "peek"):
            fields["seat"] = seat
        play = codec.decode_said({"kind": kind, **fields}, seats)
        assert isinstance(play, Play)
        return play, request["moment"]
    except codec.MALFORMED:
        raise BadInput("The referee couldn't read that.", "Reload the page.") from None


def _check_entitled(referee: Referee, seat: Seat, play: Play, pause: float) -> None:
    """The engine checks statements that name a seat. These name none, or must wait."""
    can = snapshot(referee, seat)["can"]
    entitled = {
        said.Stands: can["stands"],
        said.Objection: can["objection"],
        said.Says: can["judge"],
        said.Flips: can["flip"],
        said.Peek: can["peek"],
    }
    if not entitled.get(type(play), True):
        raise Refusal("turn", "That isn't yours to do just now.")
    closes_claim = isinstance(play, said.Claim | said.Pass | said.Stands) or (
        isinstance(play, said.Believe) and can["bet"]
    )
    if closes_claim and seconds_to_wait(referee, seat, pause):
        raise Refusal("call_window", "Wait a moment: the others may still call.")
