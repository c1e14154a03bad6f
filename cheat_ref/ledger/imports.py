"""Remembering what each import added, and taking the last one back."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeAlias

from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Fined, Paid
from cheat_ref.ledger.codec import dump_json, encode_game, parse_game
from cheat_ref.ledger.database import Ledger, stamp
from cheat_ref.ledger.ids import is_from_text, is_parted, parted_id
from cheat_ref.ledger.league_events import Founded, Settled
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.players import Player, Players
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import summarise
from cheat_ref.rule_files import storing
from cheat_ref.rule_files.library import default_name
from cheat_ref.rule_files.storing import RuleTexts
from cheat_ref.support.dates import now
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, safe

# For each, a digest of its result, and which of the ledger's games with that result it is.
UndatedRows: TypeAlias = Sequence[tuple[str, int]]

CORRECTED_IN = "corrected in "  # starts the reason of an amendment that a sheet made


class UndoneImport(NamedTuple):
    files: list[str]
    removed: int
    shortened: int
    kept: list[str]  # what has changed since, and so was left alone
    rule_files: list[str]  # those that it brought and that are still as they came, to be removed


def begin(ledger: Ledger, files: list[str]) -> int:
    """Note a new import, and give its id."""
    values = [stamp(now())[0], json.dumps(files)]
    return ledger.execute("INSERT INTO imports (utc, files) VALUES (?, ?)", values)


def note_file(ledger: Ledger, import_id: int, file_name: str) -> None:
    """The games since the last such note came from a file of this name."""
    update = "UPDATE imported_games SET file = ? WHERE import_id = ? AND file IS NULL"
    ledger.execute(update, [file_name, import_id])


def note_rule_files(ledger: Ledger, import_id: int, texts: RuleTexts) -> None:
    ledger.execute("UPDATE imports SET rule_files = ? WHERE id = ?", [dump_json(texts), import_id])


def note_undated_rows(ledger: Ledger, import_id: int, sheets: Mapping[str, UndatedRows]) -> None:
    update = "UPDATE imports SET undated_rows = ? WHERE id = ?"
    ledger.execute(update, [dump_json(sheets), import_id])


def note_mappings(
    ledger: Ledger, import_id: int, by_sheet: Mapping[str, Sequence[tuple[str, str]]]
) -> None:
    """They are kept with their import, so that taking it back forgets them."""
    ledger.execute("UPDATE imports SET mappings = ? WHERE id = ?", [dump_json(by_sheet), import_id])


def mappings(ledger: Ledger) -> dict[str, list[tuple[str, str]]]:
    """The latest for each sheet."""
    noted = ledger.rows("SELECT key, value FROM imports, json_each(mappings) ORDER BY imports.id")
    return {key: [(one, other) for one, other in json.loads(pairs)] for key, pairs in noted}


def undated_rows(ledger: Ledger, file_name: str) -> UndatedRows | None:
    """As they were when a sheet of this name was last imported, if that was noted."""
    select = """
        SELECT value FROM imports, json_each(undated_rows) WHERE key = ?
        ORDER BY imports.id DESC LIMIT 1
    """
    noted = ledger.value(select, [file_name])
    return noted and [(content, nth) for content, nth in json.loads(noted)]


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
    log.remove_game(ledger, record.number)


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
        "INSERT INTO imported_games VALUES (?1, ?2, ?3, ?4, NULL) "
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
    return ledger.column(select, [likeness, start, start if is_whole else start + "g", up_to])


def last_number(ledger: Ledger) -> int:
    return ledger.value("SELECT max(number) FROM game_records") or 0


def replace_player_event(
    ledger: Ledger, import_id: int, old: PlayerEvent, new: PlayerEvent
) -> None:
    """Store it with other ids for its players, so that `take_back` can put the old ones back."""
    ledger.execute(
        "UPDATE imports SET replaced_events = json_insert(replaced_events, ?, ?) WHERE id = ?",
        [f'$."{old.id}"', dump_json(old.encode()), import_id],
    )
    Players(ledger).changes.replace(new)


def seated_in_every_game(ledger: Ledger) -> dict[int, list[int]]:
    """By game, the player in each seat."""
    rows = ledger.rows("SELECT game, player FROM seat_summaries ORDER BY game, seat")
    return {game: [row[1] for row in seats] for game, seats in groupby(rows, lambda row: row[0])}


def seats_of(ledger: Ledger, number: int) -> list[tuple[int, int | None]]:
    """Each player and their place, if the game is finished and stands."""
    select = """
        SELECT s.player, s.place FROM game_records g JOIN seat_summaries s ON s.game = g.number
        WHERE g.number = ? AND g.status = 'finished' AND NOT g.void
    """
    return ledger.rows(select, [number])


class StoredResult(NamedTuple):
    number: int
    uuid: str
    night: str | None
    places: dict[int, int | None]  # by the player that each name now counts as
    is_void: bool
    copy_id: str  # tells an undated row from another laptop's with the same result; else empty
    is_corrected: bool  # by a later row of its sheet
    is_row: bool  # of a sheet or an app: a result alone, with an id made from its content


def copy_id(uuid: str, entered: str) -> str:
    """Two sheets' undated rows can have one id, but were never entered at one moment."""
    return uuid if is_parted(uuid) else parted_id(f"{uuid} {entered}")


def results_up_to(ledger: Ledger, last: int) -> list[StoredResult]:
    """Of the finished games."""
    select = """
        SELECT g.number, g.uuid, g.night, g.void, g.deal, e.utc,
            CASE g.deal WHEN 'result' THEN json_extract(e.body, '$.date') IS NULL END,
            EXISTS (SELECT 1 FROM events WHERE game = g.number AND g.deal = 'result' AND seq > 0
                AND instr(json_extract(body, '$.reason'), ?) = 1),
            p.counts_as, s.place
        FROM game_records g JOIN events e ON e.game = g.number AND e.seq = 0
        JOIN seat_summaries s ON s.game = g.number JOIN players p ON p.id = s.player
        WHERE g.status = 'finished' AND g.number <= ? ORDER BY g.number
    """
    results = []
    for game, seats in groupby(ledger.rows(select, [CORRECTED_IN, last]), lambda row: row[:-2]):
        number, uuid, night, is_void, deal, entered, is_undated, is_corrected = game
        places, is_row = dict(seat[-2:] for seat in seats), deal == "result" and is_from_text(uuid)
        copy = copy_id(uuid, entered) if is_row and is_undated else ""
        results.append(
            StoredResult(number, uuid, night, places, is_void, copy, is_corrected, is_row)
        )
    return results


def came_with(ledger: Ledger, games: Iterable[int]) -> set[int]:
    """All the games of the files that brought any of these."""
    select = """
        SELECT game FROM imported_games WHERE (import_id, coalesce(file, '')) IN (
            SELECT import_id, coalesce(file, '') FROM imported_games
            WHERE game IN (SELECT value FROM json_each(?)))
    """
    return set(ledger.column(select, [json.dumps(list(games))]))


def games_from(ledger: Ledger, file_name: str) -> set[int]:
    """What imports brought from files of this name. Format 2 noted only each import's files."""
    ids = [
        import_id
        for import_id, files in ledger.rows("SELECT id, files FROM imports")
        if any(Path(file).name == file_name for file in json.loads(files))
    ]
    select = """
        SELECT game FROM imported_games
        WHERE file = ? OR (file IS NULL AND import_id IN (SELECT value FROM json_each(?)))
    """
    return set(ledger.column(select, [file_name, json.dumps(ids)]))


def by_earlier_releases(ledger: Ledger) -> set[int]:
    """The games of finished imports that have no note of their file."""
    return set(ledger.column("SELECT game FROM imported_games WHERE file IS NULL"))


def file_words(files: Sequence[str]) -> str:
    return joined(safe(Path(file).name) for file in files)


def last_import(ledger: Ledger) -> tuple[int, list[str]]:
    rows = ledger.rows("SELECT id, files FROM imports ORDER BY id DESC LIMIT 1")
    if not rows:
        raise BadInput("There is no import to take back.")
    return rows[0][0], json.loads(rows[0][1])


def take_back(ledger: Ledger) -> UndoneImport:
    """Inside `ledger.writing()`."""
    import_id, files = last_import(ledger)
    select = """
        SELECT game, events_before, events_after, (SELECT max(seq) FROM events WHERE game = i.game)
        FROM imported_games i WHERE import_id = ?
    """
    noted = ledger.rows(select, [import_id])
    as_left, kept = {}, []  # by game, how many events it had before
    for number, before, after, latest in noted:
        if after == latest or _is_as_after(log.load(ledger, number), after):
            as_left[number] = before
        else:
            kept.append(f"Game {number} has been added to since, so it stays as it is.")
    added = [(number,) for number, before in as_left.items() if before is None]
    ledger.execute_many("DELETE FROM game_records WHERE number = ?", added)
    Players(ledger, import_id).changes.remove_imported()
    for table in ("player_aliases", "rival_games"):
        ledger.execute(f"DELETE FROM {table} WHERE import_id = ?", [import_id])
    select = "SELECT game, body FROM replaced_games WHERE import_id = ?"
    replaced = dict(ledger.rows(select, [import_id]))
    for number, before in as_left.items():
        if before is not None:
            _cut_back(ledger, number, before, replaced.get(number))
    for number in replaced.keys() - {row[0] for row in noted}:
        removed = parse_game(replaced[number], number)
        if not log.number_of(ledger, removed.uuid):
            log.add_game(ledger, removed)
    _take_back_players(ledger, import_id)
    kept += _take_back_leagues(ledger, import_id)
    texts = json.loads(ledger.value("SELECT rule_files FROM imports WHERE id = ?", [import_id]))
    ledger.execute("DELETE FROM imports WHERE id = ?", [import_id])
    shortened = len(as_left) - len(added)
    return UndoneImport(files, len(added), shortened, kept, _unused_rule_files(ledger, texts))


def _is_as_after(record: Record, events: int) -> bool:
    """Whether all that was done to it after so many events has been taken back."""

    def gist(game: Record) -> object:
        book = game.tally(Paid), game.tally(Fined)
        return game.moves, game.amendments, game.void, book, game.sightings

    return gist(record) == gist(record.revised(record.opening, record.events[:events]))


def _take_back_players(ledger: Ledger, import_id: int) -> None:
    players = Players(ledger, import_id)
    select = "SELECT value FROM imports, json_each(replaced_events) WHERE imports.id = ?"
    for body in ledger.column(select, [import_id]):
        event = PlayerEvent.decode(json.loads(body))
        players.changes.replace(event)
        for person in event.people:
            players.enrol(person)
    players.clear_away()


def _take_back_leagues(ledger: Ledger, import_id: int) -> list[str]:
    """Except those that it founded and that have been used since. Gives a word on each of those."""
    changes, leagues = Leagues(ledger, import_id).changes, Leagues(ledger)
    imported = changes.imported()
    ids = {event.id for event in imported}
    used = {event.league for event in changes.all() if event.id not in ids}
    used |= set(ledger.column("SELECT DISTINCT league FROM game_records"))
    staying = used & {event.league for event in imported if isinstance(event.change, Founded)}
    for event in imported:
        joins = event.change.joins if isinstance(event.change, Settled) else ()
        if staying & {event.league, *joins}:
            changes.keep(event)
    changes.remove_imported()
    leagues.settle()
    names = (league.name for league in leagues.all() if staying & set(league.ids))
    return [f"The league {name} has been used since, so it stays." for name in names]


def _unused_rule_files(ledger: Ledger, texts: RuleTexts) -> list[str]:
    """Those that have not been edited since, and that no game, league or other file needs."""
    if not texts:
        return []
    here = storing.packed()
    needed = set(ledger.column("SELECT DISTINCT rules FROM game_records"))
    needed |= {each.terms.rules.name for each in Leagues(ledger).all() if each.terms.rules}
    needed |= {Path(name).stem for name, text in here.items() if texts.get(name) != text}
    return sorted((texts.keys() & here.keys()) - storing.packed({*needed, default_name()}).keys())


def _cut_back(ledger: Ledger, number: int, events: int, replaced: str | None) -> None:
    if replaced:
        log.replace_game(ledger, log.load(ledger, number), parse_game(replaced))
    else:
        ledger.execute("DELETE FROM events WHERE game = ? AND seq > ?", [number, events])
        summarise(ledger, log.load(ledger, number))
