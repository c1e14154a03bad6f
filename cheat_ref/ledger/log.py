"""Each game's events: appending them, and reading them back."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from cheat_ref.game.statements import Statement
from cheat_ref.ledger import codec
from cheat_ref.ledger.amendments import Amendment
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.database import Ledger, from_stamp, stamp
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.players import Player, Players
from cheat_ref.ledger.records import Event, Opening, Record
from cheat_ref.ledger.summaries import count_statements, summarise
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import quoted, safe

_INSERT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_SELECT = """
    SELECT seq, format, utc, utc_offset, body, ruled, typed FROM events
    WHERE game = ? AND seq >= ? ORDER BY seq
"""
_GAMES = re.compile(r"(?:(?:#?[0-9]+|last)[-–,]?)+")
_CURRENT = "current_game"
_NO_GAMES = "Start one with `cheat-ref play`."


class NoSuchGame(BadInput):
    def __init__(self, number: int) -> None:
        super().__init__(f"There is no game {number}.", "`cheat-ref games` lists them.")


def add_game(ledger: Ledger, record: Record, players: Sequence[Player] = ()) -> None:
    """Store a new game with any events that it has, and give it a number if it has none.

    `players` are those of its seats, if they have been found already.
    """
    take_names(record, players or Players(ledger).seat(record.opening.players))
    insert = "INSERT INTO game_records (number, uuid) VALUES (?, ?)"
    record.number = ledger.execute(insert, [record.number or None, record.uuid])
    _store_whole(ledger, record)
    summarise(ledger, record, is_new=True)


def _store_whole(ledger: Ledger, record: Record) -> None:
    opening = dump_json(codec.encode_opening(record.opening))
    ledger.execute(_INSERT, [record.number, 0, codec.FORMAT, *stamp(record.at), opening, "[]", ""])
    _store_events(ledger, record, 0)


def is_extension(old: Record, new: Record) -> bool:
    same_start = (old.at, old.opening) == (new.at, new.opening)
    return same_start and old.events == new.events[: len(old.events)]


def replace_game(ledger: Ledger, old: Record, new: Record) -> None:
    """Store another version of a game, by appending if that is enough."""
    if is_extension(old, new):
        append(ledger, old, new.events[len(old.events) :])
        return
    new.number = old.number
    take_names(new, Players(ledger).seat(new.opening.players))
    ledger.execute("DELETE FROM events WHERE game = ?", [new.number])
    _store_whole(ledger, new)
    summarise(ledger, new)


def remove_game(ledger: Ledger, number: int) -> None:
    ledger.execute("DELETE FROM game_records WHERE number = ?", [number])


def new_game(ledger: Ledger, opening: Opening, at: datetime) -> Record:
    record = Record(new_uuid(), at, opening)
    add_game(ledger, record)
    return record


def append(ledger: Ledger, record: Record, events: Sequence[Event]) -> None:
    """Add events to a stored game, and keep its summary in step. Inside `ledger.writing()`."""
    before, was_unfinished = len(record.events), record.status == "unfinished"
    for event in events:
        record.add(event)
    _store_events(ledger, record, before)
    amended = any(isinstance(event.said, Amendment) for event in events)
    if was_unfinished and record.status == "unfinished" and not amended:
        count_statements(ledger, record, events)
    else:
        summarise(ledger, record)


def _store_events(ledger: Ledger, record: Record, already_stored: int) -> None:
    rows = []
    for seq, event in enumerate(record.events[already_stored:], already_stored + 1):
        said, ruled = dump_json(event.said), dump_json(event.ruled)
        rows.append((record.number, seq, codec.FORMAT, *stamp(event.at), said, ruled, event.typed))
    ledger.execute_many(_INSERT, rows)


def load(ledger: Ledger, number: int, *, with_events: bool = True) -> Record:
    """A stored game, with its players under the names that they have today."""
    with ledger.reading():
        uuid = ledger.value("SELECT uuid FROM game_records WHERE number = ?", [number])
        if uuid is None:
            raise NoSuchGame(number)
        rows = ledger.rows(_SELECT + ("" if with_events else "LIMIT 1"), [number, 0])
        with ledger.decoding(number):
            seq, version, utc, offset, body, _, _ = rows[0]
            if version > codec.FORMAT:
                raise ledger.too_new()
            opening = codec.decode_opening(json.loads(body))
            record = Record(codec.checked_uuid(uuid), from_stamp(utc, offset), opening, number)
            for event in _events(ledger, record, rows[1:], seq + 1):
                record.add(event)
        found = [Players(ledger).by_uuid(person.id) for person in opening.players]
    if None in found:
        raise ledger.damaged(f"game {number} has a player who is missing")
    take_names(record, [player for player in found if player])
    return record


def take_names(record: Record, players: Sequence[Player]) -> None:
    setup = record.opening.setup
    record.names = tuple(player.shown for player in players)
    record.opening = replace(
        record.opening,
        players=tuple(player.person for player in players),
        setup=setup and replace(setup, players=tuple(player.name for player in players)),
    )


def newer_events(ledger: Ledger, record: Record) -> list[Event] | None:
    """What other writers have added. None if the history itself was replaced, as by `restore`."""
    known = len(record.events)
    rows = ledger.rows(_SELECT, [record.number, known])
    if not rows or rows[0][2] != stamp(record.events[-1].at if known else record.at)[0]:
        return None
    if number_of(ledger, record.uuid) != record.number or (
        known and _said(rows[0][4], len(record.names)) != record.events[-1].said
    ):
        return None
    with ledger.decoding(record.number):
        return list(_events(ledger, record, rows[1:], known + 1))


def number_of(ledger: Ledger, uuid: str) -> int | None:
    """The game that has this id, or had it elsewhere."""
    number: int | None = ledger.value(
        "SELECT number FROM game_records WHERE uuid = ?1 "
        "UNION ALL SELECT game FROM game_aliases WHERE uuid = ?1",
        [uuid],
    )
    return number


def seated_names(ledger: Ledger, number: int) -> tuple[str, ...]:
    """Who sits in each seat, by today's names."""
    select = """
        SELECT shown.name FROM seat_summaries s JOIN players p ON p.id = s.player
        JOIN players shown ON shown.id = p.counts_as WHERE s.game = ? ORDER BY s.seat
    """
    return tuple(ledger.column(select, [number]))


def _events(ledger: Ledger, record: Record, rows: Sequence[Any], first: int) -> Iterator[Event]:
    seats = len(record.names)
    for expected, (seq, version, utc, offset, body, ruled, typed) in enumerate(rows, first):
        if version > codec.FORMAT:
            raise ledger.too_new()
        if seq != expected:
            raise ValueError(f"event {expected} is missing")
        how = codec.decode_ruled(json.loads(ruled), seats)
        yield Event(from_stamp(utc, offset), _said(body, seats), how, safe(typed))


@lru_cache(maxsize=4096)  # most statements are said many times
def _said(body: str, seats: int) -> Statement | Amendment:
    return codec.decode_said(json.loads(body), seats)


def make_current(ledger: Ledger, number: int) -> None:
    ledger.remember(_CURRENT, number)


def current_game(ledger: Ledger) -> int | None:
    """The game last started or resumed."""
    exists = "SELECT number FROM game_records WHERE number = ?"
    number: int | None = ledger.value(exists, [ledger.setting(_CURRENT)])
    return number


def is_a_game_word(text: str) -> bool:
    return bool(_GAMES.fullmatch(text))


def game_numbers(ledger: Ledger, texts: Iterable[str]) -> list[int]:
    """Those of `2-4 6 last`. A range passes over games that were taken back."""
    numbers = []
    for text in (part for each in texts for part in each.strip(", ").split(",")):
        ends = [game_number(ledger, end) for end in re.split("[-–]", text, maxsplit=1)]
        between = "SELECT number FROM game_records WHERE number BETWEEN ? AND ? ORDER BY 1"
        found = ledger.column(between, [min(ends), max(ends)])
        if missing := [end for end in ends if end not in found]:
            raise NoSuchGame(missing[0])
        numbers += found
    return list(dict.fromkeys(numbers))


def game_number(ledger: Ledger, text: str | None) -> int:
    """The game that a player means: a number, `last`, or by default the current one."""
    if text is None:
        number = current_game(ledger)
        if number is None:
            raise BadInput("No game is in play.", _NO_GAMES)
        return number
    if text.strip().lower() == "last":
        latest: int | None = ledger.value("SELECT max(number) FROM game_records")
        if latest is None:
            raise BadInput("There are no games yet.", _NO_GAMES)
        return latest
    digits = text.strip().removeprefix("#")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 16):
        advice = "Give its number from `cheat-ref games`, or `last`."
        raise BadInput(f"{quoted(text)} is not a game.", advice)
    return int(digits)
