"""The ledger's migrations. Released ones never change: add a new one instead."""

import json
import re
import sqlite3
from collections.abc import Sequence

from sqlite_utils import Database, Migrations

from cheat_ref.ledger.database import from_stamp
from cheat_ref.ledger.player_events import FirstNames, PlayerEvent
from cheat_ref.ledger.records import Person
from cheat_ref.ledger.schema import format_1, format_2, format_3
from cheat_ref.ledger.summaries import sorting_key
from cheat_ref.support.dates import from_iso

migrations = Migrations("cheat_ref")


def migrate(connection: sqlite3.Connection) -> None:
    """Apply what is pending. The caller holds the write lock, with foreign keys off."""
    migrations.apply(Database(connection, execute_plugins=False))


@migrations(name="001_first_format")
def _first_format(db: Database) -> None:
    for statement in format_1.STATEMENTS:
        db.execute(statement)


@migrations(name="002_second_format")
def _second_format(db: Database) -> None:
    db.execute("ALTER TABLE players ADD COLUMN first_name TEXT")
    _find_first_names(db)
    _make_anew(db, format_1.STATEMENTS, format_2.STATEMENTS)
    openings = (
        "SELECT number, played, utc, utc_offset FROM game_records JOIN events ON game = number"
    )
    db.conn.executemany(
        "UPDATE game_records SET instant = ? WHERE number = ?",
        [
            (sorting_key(from_iso(played), from_stamp(utc, offset)), number)
            for number, played, utc, offset in db.execute(f"{openings} AND seq = 0").fetchall()
        ],
    )


@migrations(name="003_third_format")
def _third_format(db: Database) -> None:
    format_3.migrate(db)


def _find_first_names(db: Database) -> None:
    """And give each player, as an alias, the id that a new player of that name would have."""
    players = db.execute("SELECT uuid, id, name FROM players").fetchall()
    rows = {uuid: row for uuid, row, _ in players}
    rows |= dict(db.execute("SELECT uuid, player FROM player_aliases").fetchall())
    first_names = FirstNames()
    select = "SELECT uuid, utc, utc_offset, body FROM player_events ORDER BY seq"
    for uuid, utc, offset, body in db.execute(select).fetchall():
        event = {"id": uuid, "at": from_stamp(utc, offset).isoformat(), **json.loads(body)}
        for person in PlayerEvent.decode(event).people:
            if person.id in rows:
                first_names.meet(Person(str(rows[person.id]), person.name))
    for _, row, name in players:
        first = first_names.meet(Person(str(row), name))
        db.execute("UPDATE players SET first_name = ? WHERE id = ?", [first.name, row])
        db.execute("INSERT OR IGNORE INTO player_aliases VALUES (?, ?, NULL)", [first.id, row])


def _make_anew(db: Database, old: Sequence[str], new: Sequence[str]) -> None:
    """By hand, since `transform` would lose ON DELETE CASCADE and WITHOUT ROWID."""
    ours = {
        name: kind for kind, name in re.findall(r"CREATE (TABLE|VIEW|INDEX) (\w+)", "".join(old))
    }
    tables = [name for name, kind in ours.items() if kind == "TABLE"]
    select = "SELECT name, tbl_name, sql FROM sqlite_master WHERE type IN ('index', 'trigger')"
    theirs = [
        sql for name, on, sql in db.execute(select) if sql and on in ours and name not in ours
    ]
    for table in (*tables, "sqlite_sequence"):
        db.execute(f"CREATE TEMP TABLE old_{table} AS SELECT * FROM {table}")
    for name, kind in ours.items():
        db.execute(f"DROP {kind} IF EXISTS {name}")
    for statement in new:
        db.execute(statement)
    for table in (*tables, "sqlite_sequence"):
        had, has = (
            {row[1] for row in db.execute(f"PRAGMA table_info({each})")}
            for each in (f"old_{table}", table)
        )
        columns = ", ".join(had & has)
        db.execute(f"DELETE FROM {table}")
        db.execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM old_{table}")
        db.execute(f"DROP TABLE old_{table}")
    for statement in theirs:
        db.execute(statement)
