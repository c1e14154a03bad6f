"""What the pad is sent, and reading what it sends back."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from cheat_ref.game import statements as said
from cheat_ref.ledger import codec
from cheat_ref.ledger.records import Amendment
from cheat_ref.phones.table_message import board
from cheat_ref.referee import requests
from cheat_ref.referee.offers import awaited, controls
from cheat_ref.referee.pad import MenuItem, TableOffer
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Answered, Echo, Ending, Private, Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.support.errors import BadInput
from cheat_ref.views.of_replies import blocks_of
from cheat_ref.wording.blocks import Block, Grid, Listing, Notice, Verbatim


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


def read_request(sitting: Sitting, sent: Any) -> requests.Request:
    """A tap is a statement as JSON, and typing is a `line`."""
    line = sent.get("line")
    if isinstance(line, str):
        return requests.read(sitting, line)
    with suppress(*codec.MALFORMED):
        statement = codec.decode_said(sent["said"], len(sitting.referee.table.names))
        if not isinstance(statement, Amendment):
            return requests.Tapped(statement)
    raise BadInput("The referee couldn't read that.", "Reload the page.")


def answer(replies: Iterable[Reply]) -> dict[str, list[str]]:
    """What a command said, and any questions to offer as buttons."""
    shown: list[Reply] = []
    suggestions: list[str] = []
    for reply in replies:
        if isinstance(reply, Answered):
            suggestions += reply.response.suggestions
            reply = reply._replace(response=reply.response._replace(suggestions=(), nearest=[]))
        shown.append(reply)
    return {"answer": list(_lines(shown)), "suggestions": suggestions}


def _lines(replies: Iterable[Reply]) -> Iterator[str]:
    """A statement's effect is seen on the pad's board."""
    for reply in replies:
        if not isinstance(reply, Echo | Ending | Private):
            lines = (line.strip() for block in blocks_of(reply) for line in _plain(block))
            # A phone's letters differ in width, so spaces can't make columns.
            yield from (re.sub("  +", " — ", line) for line in lines if line)


def _plain(block: Block) -> Iterator[str]:
    match block:
        case Notice() | Verbatim():
            yield from block.text.split("\n")
        case Listing(items):
            yield from (f"{label.text.strip()} {Notice(line).text}" for label, line in items)
        case Grid(headings, rows):
            for row in rows:
                cells = list(zip(headings, row, strict=True))
                names = (str(cell) for heading, cell in cells if not heading.startswith(">"))
                figures = (f"{head[1:].lower()} {cell}" for head, cell in cells if head[0] == ">")
                yield f"{' '.join(names)}: {', '.join(figures)}"
