"""What the pad is sent, and acting on what it sends back."""

from typing import Any

import msgspec

from cheat_ref.game import statements as said
from cheat_ref.language.reader import check_length
from cheat_ref.ledger import codec
from cheat_ref.ledger.records import Amendment
from cheat_ref.phones.table_message import board
from cheat_ref.referee import pad
from cheat_ref.referee.commands import is_a_question
from cheat_ref.referee.offers import awaited, controls
from cheat_ref.referee.pad import MenuItem, TableOffer
from cheat_ref.referee.referee import Referee
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import safe


def snapshot(referee: Referee) -> dict[str, Any]:
    table, offer = referee.table, TableOffer(referee)
    return {
        **board(referee),
        "calls_only": table.calls_only,
        "controls": controls(table),
        "can": {
            "claims": offer.claims,
            "turns": offer.turns,
            "callers": offer.callers,
            "needs_claimant": offer.needs_claimant,
            "needs_verdict": not offer.is_judged_by_referee,
            "bettor": offer.bettor,
            "judge": awaited(table) == "verdict",
            "flip": awaited(table) in ("chosen card", "random card"),
            "passes": not (table.virtual or table.calls_only) and offer.allows(said.Pass()),
            "draws": not table.calls_only and offer.allows(said.Draw()),
            "stands": awaited(table) == "last call",
            "final": None in table.final_places and bool(table.doubt),
            "undo": offer.undo,
            "sets": _menu(offer.sets),
            "winner": _menu(offer.winner),
            "more": _menu(offer.more),
        },
    }


def _menu(item: MenuItem) -> dict[str, object]:
    items = list(map(_menu, item.items))
    return {**item._asdict(), "play": msgspec.to_builtins(item.play), "items": items}


def take(referee: Referee, request: Any) -> list[str]:
    """A tap is a statement as JSON, and typing is a `line`. Gives the answer to any question."""
    try:
        seen_at, line = request["moment"], request.get("line")
        statement = (
            None
            if line is not None
            else codec.decode_said(request["said"], len(referee.table.names))
        )
        if isinstance(statement, Amendment) or not isinstance(line, str | None):
            raise TypeError
    except codec.MALFORMED:
        raise BadInput("The referee couldn't read that.", "Reload the page.") from None
    if statement:
        pad.tap(referee, statement, seen_at)
        return []
    check_length(line or "")
    line = safe(line or "").strip()
    referee.refresh()
    if line.lower().rstrip("?") == "why":
        return _why(referee)
    if line.startswith("?") or is_a_question(line, referee.reader):
        return _answer(referee, line.removeprefix("?"))
    pad.say(referee, line, seen_at)
    return []


def _why(referee: Referee) -> list[str]:
    from cheat_ref.wording.why import explain

    return [f"{each.fact} {each.because}".strip() for each in explain(referee.game, None)]


def _answer(referee: Referee, question: str) -> list[str]:
    from cheat_ref.answers import ask

    answers = ask(question, referee.table.rules, referee.game).answers
    return answers[0].text.split("\n") if answers else ["I don't know: that isn't in my rules."]
