"""What the pad sends. All but a look goes to the dispatcher, as the prompt's lines do."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import msgspec

from cheat_ref.game.stored import Stored
from cheat_ref.language.next_deal import NextDeal
from cheat_ref.language.speech.parser import Clause
from cheat_ref.ledger import codec
from cheat_ref.ledger.records import Amendment
from cheat_ref.phones import pad_looks
from cheat_ref.referee import dispatcher, requests
from cheat_ref.referee.pad import check_from_pad
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Answered, Echo, Ending, Private, Reply
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.tap_timing import check_aim
from cheat_ref.support.errors import BadInput
from cheat_ref.views.of_replies import blocks_of
from cheat_ref.wording.blocks import Block, Grid, Listing, Notice, Verbatim


class TypedLine(Stored):
    line: str
    game: int | None = None  # if it corrects the one before


class Press(Stored):
    """A button that stands for a line, and so is aimed at the table like any other."""

    line: str


class Say(Stored):
    said: dict[str, Any]


class Levy(Stored):
    name: str
    forfeit: str
    deed: str  # a kind of line in `evening.grammar`


class SetUp(Stored):
    deal: NextDeal
    match: str = ""  # as the `match` command takes it


class Look(Stored):
    at: str
    game: int | None = None


PadTap = TypedLine | Press | Say | Levy | SetUp | Look


def take(pad: Sitting, sent: dict[str, Any]) -> dict[str, Any]:
    """Gives the fields of the answer."""
    seen_at = sent.get("moment")
    try:
        tap = msgspec.convert(
            {k: v for k, v in sent.items() if k not in ("number", "moment")}, PadTap
        )
        if isinstance(tap, TypedLine | Look) and tap.game not in (None, pad.referee.number):
            pad = _earlier(pad, tap.game)
        if isinstance(tap, Look):
            return {"sight": pad_looks.LOOKS[tap.at](pad)}
        request = _request(pad, tap)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _unreadable() from None
    if isinstance(tap, Press | SetUp):
        check_aim(pad.referee, None, seen_at)
    replies = list(dispatcher.act(pad, request, partial(check_from_pad, pad.referee, seen_at)))
    return _answer(replies) | {"is_offer": bool(pad.offered)}


def _unreadable() -> BadInput:
    return BadInput("The referee couldn't read that.", "Reload the page.")


def _earlier(pad: Sitting, game: int | None) -> Sitting:
    if game is None or game != pad_looks.game_before(pad):
        raise _unreadable()
    return Sitting(Referee(pad.ledger, game), Reach.STATEMENTS)


def _request(pad: Sitting, tap: PadTap) -> requests.Request:
    match tap:
        case TypedLine(line) | Press(line):
            return requests.read(pad, line)
        case Levy(name, forfeit, "owes" | "paid" | "let off" as deed):
            seat = pad.referee.reader.roster.exact(name)
            who = ("name", name) if seat is None else ("who", seat)
            return requests.Happening(Clause(deed, (who, ("forfeit", forfeit))), "")
        case SetUp(deal, match):
            return requests.Happening(Clause("set up", (("deal", deal), ("match", match))), "")
        case Say(said):
            statement = codec.decode_said(said, len(pad.referee.table.names))
            if not isinstance(statement, Amendment):
                return requests.Tapped(statement)
    raise _unreadable()


def _answer(replies: Iterable[Reply]) -> dict[str, Any]:
    """What a command said, and any questions to offer as buttons."""
    shown: list[Reply] = []
    suggestions: list[str] = []
    for reply in replies:
        if isinstance(reply, Answered):
            suggestions += reply.response.suggestions
            reply = reply._replace(response=reply.response._replace(suggestions=(), nearest=[]))
        shown.append(reply)
    return {"lines": list(_lines(shown)), "suggestions": suggestions}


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
                named = 2 if headings[0] == "#" else 1
                rest = (f"{head.lstrip('>').lower()} {cell}" for head, cell in cells[named:])
                yield f"{' '.join(map(str, row[:named]))}: {', '.join(rest)}"
