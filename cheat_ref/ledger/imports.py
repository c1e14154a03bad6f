"""Remembering what each import added, and taking the last one back."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from cheat_ref.ledger import log
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.database import Ledger, stamp
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Player, Players
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import summarise
from cheat_ref.ledger.whole_games import decode_game, encode_game
from cheat_ref.support.dates import now
from cheat_ref.support.errors import BadInput


class UndoneImport(NamedTuple):
    files: list[str]
    removed: int
    shortened: int
    kept: list[str]  # what has changed since, and so was left alone


def begin(ledger: Ledger, files: list[str]) -> int:
    """Note a new import, and give its id."""
    values = [stamp(now())[0], json.dumps(files)]
    return ledger.execute("INSERT INTO imports (utc, files) VALUES (?, ?)", values)


def add_game(ledger: Ledger, import_id: int, record: Record, players: Sequence[Player]) -> None:
    """Store a game that is new here, so that `take_back` can remove it."""
    log.add_game(ledger, record, players)
    _note_game(ledger, import_id, record, None)


def replace_game(ledger: Ledger, import_id: int, old: Record, new: Record) -> None:
    """Store a fuller version of a game, so that `take_back` can put the old one back."""
    before = len(old.events)
    if not log.is_extension(old, new):
        _set_aside(ledger, import_id, old)
    log.replace_game(ledger, old, new)
    _note_game(ledger, import_id, new, before)


def remove_game(ledger: Ledger, import_id: int, record: Record, twin: Record) -> None:
    """Remove a game that has been made one with its twin."""
    _set_aside(ledger, import_id, record)
    ledger.execute("UPDATE rival_games SET game = ? WHERE game = ?", [twin.number, record.number])
    ledger.execute("DELETE FROM game_records WHERE number = ?", [record.number])


def _set_aside(ledger: Ledger, import_id: int, record: Record) -> None:
    """As it was before this import, which may have added to it already."""
    select = "SELECT events_before FROM imported_games WHERE import_id = ? AND game = ?"
    noted = ledger.rows(select, [import_id, record.number])
    if noted and noted[0][0] is None:
        return
    whole = encode_game(record)
    whole["events"] = whole["events"][: noted[0][0] if noted else None]
    insert = "INSERT OR IGNORE INTO replaced_games VALUES (?, ?, ?)"
    ledger.execute(insert, [import_id, record.number, dump_json(whole)])


def _note_game(ledger: Ledger, import_id: int, record: Record, events_before: int | None) -> None:
    ledger.execute(
        "INSERT INTO imported_games VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT (game, import_id) DO UPDATE SET events_after = ?4",
        [import_id, record.number, events_before, len(record.events)],
    )


def games_like(ledger: Ledger, likeness: str, is_whole: bool, up_to: int) -> list[int]:
    """The games that may be this one: as it is, less finished, or, unless it `is_whole`, more."""
    start = likeness[:16]
    select = """
        SELECT number FROM game_records WHERE (likeness = ?1 OR likeness BETWEEN ?2 AND ?3)
        AND number <= ?4
        ORDER BY length(likeness) DESC, number LIMIT 100
    """
    return [
        row[0]
        for row in ledger.rows(select, [likeness, start, start if is_whole else start + "g", up_to])
    ]


def fill_likenesses(ledger: Ledger) -> None:
    """For the games that format 1 stored."""
    select = "SELECT number FROM game_records WHERE likeness IS NULL AND deal != 'result'"
    for (number,) in ledger.rows(f"{select} AND substr(uuid, 15, 1) = '5'"):
        summarise(ledger, log.load(ledger, number))


def last_number(ledger: Ledger) -> int:
    return ledger.value("SELECT max(number) FROM game_records") or 0


def same_results(ledger: Ledger, up_to: int) -> list[tuple[int, int]]:
    """Each later game that ended as an earlier one did that night, with that earlier one."""
    select = """
        SELECT g.number, g.night, p.counts_as, s.place FROM game_records g
        JOIN seat_summaries s ON s.game = g.number JOIN players p ON p.id = s.player
        WHERE g.status = 'finished' AND NOT g.void AND g.night IN (
            SELECT night FROM game_records WHERE number > ?1
            INTERSECT SELECT night FROM game_records WHERE number <= ?1)
        ORDER BY g.number, p.counts_as
    """
    earlier: dict[object, list[int]] = defaultdict(list)
    pairs = []
    for number, seats in groupby(ledger.rows(select, [up_to]), key=lambda row: row[0]):
        alike = earlier[tuple(seat[1:] for seat in seats)]
        if number <= up_to:
            alike.append(number)
        elif alike:
            pairs.append((number, alike.pop(0)))
    return pairs


def seats_of(ledger: Ledger, number: int) -> list[tuple[int, int | None]]:
    """Each player and their place, if the game is finished and stands."""
    select = """
        SELECT s.player, s.place FROM game_records g JOIN seat_summaries s ON s.game = g.number
        WHERE g.number = ? AND g.status = 'finished' AND NOT g.void
    """
    return ledger.rows(select, [number])


def sheet_results(ledger: Ledger, up_to: int) -> list[tuple[int, str, str | None, int, int | None]]:
    """Each seat of the games from sheets and apps: game, id, night, player and place."""
    # A version 5 UUID was made from a game's content, as those of a sheet's rows are.
    return ledger.rows(
        """
        SELECT g.number, g.uuid, g.night, p.counts_as, s.place FROM game_records g
        JOIN seat_summaries s ON s.game = g.number JOIN players p ON p.id = s.player
        WHERE substr(g.uuid, 15, 1) = '5' AND g.deal = 'result' AND g.number <= ?
        """,
        [up_to],
    )


def games_from(ledger: Ledger, files: list[str]) -> set[int]:
    """What earlier imports brought from files with these names, in whatever folder."""
    names = {Path(file).name for file in files}
    ids = [
        import_id
        for import_id, theirs in ledger.rows("SELECT id, files FROM imports")
        if any(Path(file).name in names for file in json.loads(theirs))
    ]
    select = "SELECT game FROM imported_games WHERE import_id IN (SELECT value FROM json_each(?))"
    return {game for (game,) in ledger.rows(select, [json.dumps(ids)])}


def last_import(ledger: Ledger) -> tuple[int, list[str]]:
    rows = ledger.rows("SELECT id, files FROM imports ORDER BY id DESC LIMIT 1")
    if not rows:
        raise BadInput("There is no import to take back.")
    return rows[0][0], json.loads(rows[0][1])


def take_back(ledger: Ledger) -> UndoneImport:
    """Inside `ledger.writing()`."""
    import_id, files = last_import(ledger)
    select = """
        SELECT game, events_before, events_after = (SELECT max(seq) FROM events WHERE game = i.game)
        FROM imported_games i WHERE import_id = ?
    """
    games = ledger.rows(select, [import_id])
    changed = [number for number, _, is_as_left in games if not is_as_left]
    added = [(number,) for number, before, is_as_left in games if is_as_left and before is None]
    ledger.execute_many("DELETE FROM game_records WHERE number = ?", added)
    for table in ("player_events", "player_aliases", "rival_games", "league_events"):
        ledger.execute(f"DELETE FROM {table} WHERE import_id = ?", [import_id])
    select = "SELECT game, body FROM replaced_games WHERE import_id = ?"
    replaced = dict(ledger.rows(select, [import_id]))
    shortened = 0
    for number, before, is_as_left in games:
        if is_as_left and before is not None:
            _cut_back(ledger, number, before, replaced.get(number))
            shortened += 1
    for number in replaced.keys() - {number for number, _, _ in games}:
        removed = decode_game(json.loads(replaced[number]))
        removed.number = number
        if not log.number_of(ledger, removed.uuid):
            log.add_game(ledger, removed)
    players = Players(ledger)
    players.forget_unused()
    players.settle()
    Leagues(ledger).settle()
    ledger.execute("DELETE FROM imports WHERE id = ?", [import_id])
    kept = [f"Game {number} has been added to since, so it stays as it is." for number in changed]
    return UndoneImport(files, len(added), shortened, kept)


def _cut_back(ledger: Ledger, number: int, events: int, replaced: str | None) -> None:
    if replaced:
        log.replace_game(ledger, log.load(ledger, number), decode_game(json.loads(replaced)))
    else:
        ledger.execute("DELETE FROM events WHERE game = ? AND seq > ?", [number, events])
        summarise(ledger, log.load(ledger, number))
