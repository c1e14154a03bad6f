"""Remembering what each import added, and taking the last one back."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger, stamp
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Event, Record
from cheat_ref.ledger.summaries import summarise
from cheat_ref.support.dates import now
from cheat_ref.support.errors import BadInput, Refusal


class UndoneImport(NamedTuple):
    files: list[str]
    removed: int
    shortened: int
    kept: list[str]  # what has changed since, and so was left alone


def begin(ledger: Ledger, files: list[str]) -> int:
    """Note a new import, and give its id."""
    values = [stamp(now())[0], json.dumps(files)]
    return ledger.execute("INSERT INTO imports (utc, files) VALUES (?, ?)", values)


def add_game(ledger: Ledger, import_id: int, record: Record) -> None:
    """Store a game that is new here, so that `take_back` can remove it."""
    log.add_game(ledger, record, Players(ledger, import_id))
    _note_game(ledger, import_id, record, None)


def extend_game(ledger: Ledger, import_id: int, record: Record, events: Sequence[Event]) -> None:
    """Add to a stored game, so that `take_back` can cut it back."""
    before = len(record.events)
    log.append(ledger, record, events)
    _note_game(ledger, import_id, record, before)


def _note_game(ledger: Ledger, import_id: int, record: Record, events_before: int | None) -> None:
    ledger.execute(
        "INSERT INTO imported_games VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT (game, import_id) DO UPDATE SET events_after = ?4",
        [import_id, record.number, events_before, len(record.events)],
    )


def number_of(ledger: Ledger, uuid: str) -> int | None:
    number: int | None = ledger.value("SELECT number FROM game_records WHERE uuid = ?", [uuid])
    return number


def drafts(ledger: Ledger, key: str) -> list[int]:
    """The games that began this way, and were imported unfinished and with no id."""
    select = "SELECT number FROM game_records WHERE draft = ? ORDER BY number LIMIT 50"
    return [number for (number,) in ledger.rows(select, [key])]


def mark_draft(ledger: Ledger, record: Record, key: str) -> None:
    ledger.execute("UPDATE game_records SET draft = ? WHERE number = ?", [key, record.number])


def sheet_results(ledger: Ledger) -> list[tuple[int, str | None, int, int | None]]:
    """Each seat of the games that came from sheets: game, night, whom it counts as, and place."""
    # A version 5 UUID was made from a game's content, as those of a sheet's rows are.
    return ledger.rows(
        """
        SELECT g.number, g.night, p.counts_as, s.place FROM game_records g
        JOIN seat_summaries s ON s.game = g.number JOIN players p ON p.id = s.player
        WHERE substr(g.uuid, 15, 1) = '5' AND g.deal = 'result'
        """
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
    removed, shortened, kept = 0, 0, []
    select = "SELECT game, events_before, events_after FROM imported_games WHERE import_id = ?"
    for number, before, after in ledger.rows(select, [import_id]):
        if ledger.value("SELECT max(seq) FROM events WHERE game = ?", [number]) != after:
            kept.append(f"Game {number} has been added to since, so it stays as it is.")
        elif before is None:
            ledger.execute("DELETE FROM game_records WHERE number = ?", [number])
            removed += 1
        else:
            ledger.execute("DELETE FROM events WHERE game = ? AND seq > ?", [number, before])
            summarise(ledger, log.load(ledger, number))
            shortened += 1
    players = Players(ledger, import_id)
    for reversal in players.reversals():
        try:
            Players(ledger).apply(reversal)
        except Refusal as refusal:
            kept.append(f"A change to {reversal.player.name} stays: {refusal.message}")
    ledger.execute("DELETE FROM player_events WHERE import_id = ?", [import_id])
    _forget_players(ledger, players, import_id)
    ledger.execute("DELETE FROM imports WHERE id = ?", [import_id])
    return UndoneImport(files, removed, shortened, kept)


def _forget_players(ledger: Ledger, players: Players, import_id: int) -> None:
    """Those whom the import brought, unless a game or a change made here still names them."""
    named = {person.id for event in players.events() for person in (event.player, event.other)}
    ledger.execute("DELETE FROM player_aliases WHERE import_id = ?", [import_id])
    ledger.execute(
        """
        DELETE FROM players WHERE import_id = ?
            AND uuid NOT IN (SELECT value FROM json_each(?))
            AND id NOT IN (SELECT player FROM seat_summaries)
            AND id NOT IN (SELECT player FROM player_aliases)
            AND id NOT IN (SELECT merged_into FROM players WHERE merged_into NOT NULL)
        """,
        [import_id, json.dumps(list(named))],
    )
