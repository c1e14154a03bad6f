"""The ledger's migrations. What a released one leaves never changes: add a new one instead."""

import json
import sqlite3
from collections.abc import Iterator

from sqlite_utils import Database, Migrations

from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.codec import Json, dump_json
from cheat_ref.ledger.database import from_stamp, stamp
from cheat_ref.ledger.player_events import FirstNames, PlayerEvent
from cheat_ref.ledger.schema.tables import FORMAT_2, FORMAT_2_TO_3
from cheat_ref.ledger.summaries import sorting_key
from cheat_ref.support.dates import from_iso, read_moment

migrations = Migrations("cheat_ref")

_FIRST_TABLES = (
    *("players", "player_aliases", "player_events", "game_records", "events", "seat_summaries"),
    *("claim_summaries", "settings", "imports", "imported_games", "phone_seats"),
)
_FIRST_VIEWS = ("games", "results", "claims", "challenges")
_FIRST_INDEXES = ("game_records_draft", "seat_summaries_player")


def migrate(connection: sqlite3.Connection) -> None:
    """Apply what is pending. The caller holds the write lock, with foreign keys off."""
    migrations.apply(Database(connection, execute_plugins=False))


@migrations(name="001_first_format")
def _first_format(db: Database) -> None:
    """A new ledger begins at the second format, which makes every table anew."""


@migrations(name="002_second_format")
def _second_format(db: Database) -> None:
    if not db.table("players").exists():
        _execute_each(db, FORMAT_2)
        return
    db.execute("ALTER TABLE players ADD COLUMN first_name TEXT")
    _find_first_names(db)
    _make_tables_anew(db)
    select = """
        SELECT number, played, utc, utc_offset FROM game_records
        JOIN events ON game = number AND seq = 0
    """
    for number, played, utc, offset in db.execute(select).fetchall():
        instant = sorting_key(from_iso(played), from_stamp(utc, offset))
        db.execute("UPDATE game_records SET instant = ? WHERE number = ?", [instant, number])


@migrations(name="003_third_format")
def _third_format(db: Database) -> None:
    _execute_each(db, FORMAT_2_TO_3)
    db.table("seat_summaries").add_column("pickup_is_unsure", int, not_null_default=0)
    db.table("imported_games").add_column("file", str)
    for column in ("rule_files", "undated_rows", "replaced_events", "mappings"):
        db.table("imports").add_column(column, str, not_null_default="{}")
    for event, import_id in _player_events(db):
        _store_change(db, "player", event["player"]["id"], event, import_id)
    for row in db.table("league_events").rows:
        event = json.loads(row["body"])
        _store_change(db, "league", event["league"], event, row["import_id"])
    for table in ("player_events", "league_events"):
        db.table(table).drop()


def _execute_each(db: Database, script: str) -> None:
    """Not by `executescript`, which would commit."""
    for statement in script.split(";"):
        db.execute(statement)


def _player_events(db: Database) -> Iterator[tuple[Json, int | None]]:
    """Each as it is exported, with the import that brought it."""
    for row in db.table("player_events").rows_where(order_by="seq"):
        at = from_stamp(row["utc"], row["utc_offset"]).isoformat()
        yield {"id": row["uuid"], "at": at, **json.loads(row["body"])}, row["import_id"]


def _store_change(db: Database, kind: str, about: str, event: Json, import_id: int | None) -> None:
    utc, _ = stamp(read_moment(event["at"]))
    values = [event["id"], kind, about, utc, dump_json(event), import_id]
    db.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)", values)


def _find_first_names(db: Database) -> None:
    """And give each player, as an alias, the id that a new player of that name would have."""
    players = db.execute("SELECT uuid, id, name FROM players").fetchall()
    rows = {uuid: row for uuid, row, _ in players}
    rows |= dict(db.execute("SELECT uuid, player FROM player_aliases").fetchall())
    first_names = FirstNames()
    for event, _ in _player_events(db):
        for person in PlayerEvent.decode(event).people:
            if person.id in rows:
                first_names.meet(Person(str(rows[person.id]), person.name))
    for _, row, name in players:
        first = first_names.meet(Person(str(row), name))
        db.execute("UPDATE players SET first_name = ? WHERE id = ?", [first.name, row])
        db.execute("INSERT OR IGNORE INTO player_aliases VALUES (?, ?, NULL)", [first.id, row])


def _make_tables_anew(db: Database) -> None:
    """By hand, since `transform` would lose ON DELETE CASCADE and WITHOUT ROWID."""
    select = "SELECT name, tbl_name, sql FROM sqlite_master WHERE type IN ('index', 'trigger')"
    users_own = [
        sql
        for name, on, sql in db.execute(select)
        if sql and on in _FIRST_TABLES + _FIRST_VIEWS and name not in _FIRST_INDEXES
    ]
    kept = (*_FIRST_TABLES, "sqlite_sequence")
    for table in kept:
        db.execute(f"CREATE TEMP TABLE old_{table} AS SELECT * FROM {table}")
    for table in _FIRST_TABLES:
        db.execute(f"DROP TABLE {table}")
    for view in _FIRST_VIEWS:
        db.execute(f"DROP VIEW IF EXISTS {view}")
    _execute_each(db, FORMAT_2)
    for table in kept:
        had = {row[1] for row in db.execute(f"PRAGMA table_info(old_{table})")}
        columns = ", ".join(had & db.table(table).columns_dict.keys())
        db.execute(f"DELETE FROM {table}")
        db.execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM old_{table}")
        db.execute(f"DROP TABLE old_{table}")
    for statement in users_own:
        db.execute(statement)
