"""What the pad sends: a look, to fill one of its sheets, or else a request for the dispatcher."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import msgspec

from cheat_ref.game.declaration import TEXT
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.statements import Note, Several, Statement, innermost
from cheat_ref.game.stored import Stored
from cheat_ref.language.money import money_words, total_of
from cheat_ref.language.next_deal import NextDeal
from cheat_ref.language.speech.parser import Clause
from cheat_ref.league.forfeits import debts
from cheat_ref.ledger import codec
from cheat_ref.ledger.amendments import Amendment
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import newest_first
from cheat_ref.ledger.players import Players
from cheat_ref.phones.pad_messages import PLAYS_CARDS
from cheat_ref.phones.table_message import score_tables
from cheat_ref.referee import dispatcher, new_games, rematch, requests
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Answered, Echo, Ending, Private, Reply
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.tap_timing import check_aim, moment
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import write_setting
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined
from cheat_ref.views.of_replies import blocks_of
from cheat_ref.wording.blocks import Block, Grid, Listing, Notice, Verbatim
from cheat_ref.wording.game_log import numbered

_USUAL_FINES = ("10p", "20p", "50p", "£1", "a round")
_MOST_FINES = 8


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
            return {"sight": _LOOKS[tap.at](pad)}
        request = _request(pad, tap)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _unreadable() from None
    if isinstance(tap, Press | SetUp):
        check_aim(pad.referee, None, seen_at)
    replies = list(dispatcher.act(pad, request, partial(_check, pad.referee, seen_at)))
    return _answer(replies) | {"is_offer": bool(pad.offered)}


def _check(referee: Referee, seen_at: object, statement: Statement) -> None:
    """The pad speaks for the whole table, unless that has moved on from the moment `seen_at`."""
    inner = innermost(statement)
    plays = inner.plays if isinstance(inner, Several) else (inner,)
    if referee.table.virtual and any(isinstance(innermost(each), PLAYS_CARDS) for each in plays):
        raise Refusal("cards", "In a virtual game, players play their own cards.")
    if not isinstance(statement, Note):
        check_aim(referee, statement, seen_at)


def _unreadable() -> BadInput:
    return BadInput("The referee couldn't read that.", "Reload the page.")


def _earlier(pad: Sitting, game: int | None) -> Sitting:
    if game is None or game != _game_before(pad):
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
    """What a command said, and any questions to offer as buttons. The board shows the rest."""
    lines: list[str] = []
    suggestions: list[str] = []
    for reply in replies:
        if isinstance(reply, Answered):
            suggestions += reply.response.suggestions
            reply = reply._replace(response=reply.response._replace(suggestions=(), nearest=[]))
        if not isinstance(reply, Echo | Ending | Private):
            lines += (line.strip() for block in blocks_of(reply) for line in _plain(block))
    # A phone's letters differ in width, so spaces can't make columns.
    lines = [re.sub("  +", " — ", line) for line in lines if line]
    return {"lines": lines, "suggestions": suggestions}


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


def _game_before(pad: Sitting) -> int | None:
    return next((n for n in newest_first(pad.ledger, "finished") if n < pad.referee.number), None)


def _log(pad: Sitting) -> dict[str, Any]:
    referee = pad.referee
    return {
        "game": referee.number,
        "before": _game_before(pad),
        "moment": moment(referee),
        "players": referee.table.names,
        "lines": [each._asdict() for each in numbered(referee.record)],
    }


def _fines(pad: Sitting) -> dict[str, Any]:
    everything = debts(pad.ledger)
    usual = dict.fromkeys((*(each.forfeit for each in everything[::-1]), *_USUAL_FINES))
    return {
        "owed": [(each.player, each.forfeit) for each in everything if not each.is_paid],
        "kitty": joined(money_words(total_of(each.forfeit for each in everything if each.is_paid))),
        "usual": list(usual)[:_MOST_FINES],
    }


def _next_game(pad: Sitting) -> dict[str, Any]:
    seating, record = rematch.expected(pad), pad.referee.record
    league = record.league if pad.next_league is None else pad.next_league
    leagues = [
        each for each in Leagues(pad.ledger).all() if not each.is_match or league in each.ids
    ]
    players = Players(pad.ledger)
    hidden = players.hidden()
    known = [each.name for each in players.people() if each.merged_into is None]
    return {
        "is_under_way": pad.referee.is_under_way,
        "players": seating.players,
        "handicaps": dict(seating.handicaps),
        "known": [name for name in known if name not in hidden or name in record.names],
        "rules": new_games.same_rules(record).name,
        "rule_sets": [file.name for file in library.catalogue() if not file.problems],
        "house_rules": _house_rules(),
        "league": next((each.name for each in leagues if league in each.ids), "none"),
        "leagues": [each.name for each in leagues],
    }


def _house_rules() -> dict[str, dict[str, list[tuple[str, str]]]]:
    """By section and option: the settings that it lists or a preset uses, with their words."""
    presets = [library.preset_rules(name).options for name in library.preset_names()]
    sections: dict[str, dict[str, list[tuple[str, str]]]] = {}
    for key, option in OPTIONS.items():
        values = dict.fromkeys((*option.choices, *(options[key] for options in presets)))
        if len(values) > 1 and option.form is not TEXT:
            settings = [(write_setting(key, each), option.sentence(each)) for each in values]
            sections.setdefault(option.section, {})[option.title] = settings
    return sections


_LOOKS: dict[str, Callable[[Sitting], object]] = {
    "log": _log,
    "scores": score_tables,
    "fines": _fines,
    "next game": _next_game,
}
