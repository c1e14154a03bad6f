"""From the tables of format 2 to those of format 3."""

import json

from sqlite_utils import Database

from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.database import from_stamp, stamp
from cheat_ref.support.dates import read_moment

_STATEMENTS = """
CREATE TABLE changes (  -- to players and leagues
    uuid TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    about TEXT NOT NULL,  -- the id of the player or league
    utc TEXT NOT NULL,
    body TEXT NOT NULL,
    import_id INTEGER
);
CREATE INDEX changes_about ON changes (kind, about);
CREATE INDEX changes_utc ON changes (kind, utc);
DROP TABLE league_names;
CREATE TABLE league_names (  -- from the changes, with a row for each id that a league has had
    uuid TEXT PRIMARY KEY,
    league TEXT NOT NULL,  -- the first of those ids
    name TEXT,  -- NULL once it is removed
    name_key TEXT,
    within TEXT  -- the league that a match's games count for too
);
CREATE INDEX league_names_within ON league_names (within) WHERE within IS NOT NULL;
CREATE INDEX league_names_league ON league_names (league);
CREATE INDEX league_names_key ON league_names (name_key);
CREATE INDEX game_records_league ON game_records (league) WHERE league IS NOT NULL;
CREATE TABLE deeds (  -- what `undo` and `redo` go by, and never exported
    id INTEGER PRIMARY KEY,  -- rises with each deed, and each time that one is undone or redone
    is_undone INTEGER NOT NULL,
    at_table INTEGER,  -- the game at whose table it was done
    line_of INTEGER,  -- the game, if it is one line of the notation
    body TEXT  -- if it is anything else
);
DROP TABLE phone_seats;
CREATE TABLE phones (  -- never exported
    id TEXT PRIMARY KEY,
    origin TEXT NOT NULL,  -- the address that it knows the laptop by
    player INTEGER REFERENCES players (id) ON DELETE CASCADE,  -- NULL for the pad
    link_key BLOB NOT NULL,
    own_public BLOB,  -- these three once it has joined
    laptop_public BLOB,
    key BLOB,
    last_tap INTEGER NOT NULL DEFAULT 0,
    seen TEXT NOT NULL
);
CREATE INDEX deeds_undone ON deeds (id) WHERE is_undone
"""


def migrate(db: Database) -> None:
    for statement in _STATEMENTS.split(";"):
        db.execute(statement)
    db.table("seat_summaries").add_column("pickup_is_unsure", int, not_null_default=0)
    db.table("imported_games").add_column("file", str)
    for column in ("rule_files", "undated_rows", "replaced_events", "mappings"):
        db.table("imports").add_column(column, str, not_null_default="{}")
    db.table("changes").insert_all([*_player_changes(db), *_league_changes(db)])
    for table in ("player_events", "league_events"):
        db.table(table).drop()


def _player_changes(db: Database) -> list[dict[str, object]]:
    changes = []
    for row in db.table("player_events").rows:
        at = from_stamp(row["utc"], row["utc_offset"]).isoformat()
        event = {"id": row["uuid"], "at": at, **json.loads(row["body"])}
        changes.append(_change("player", event["player"]["id"], event, row["import_id"]))
    return changes


def _league_changes(db: Database) -> list[dict[str, object]]:
    events = ((json.loads(row["body"]), row["import_id"]) for row in db.table("league_events").rows)
    return [_change("league", event["league"], event, import_id) for event, import_id in events]


def _change(kind: str, about: str, event: dict[str, str], import_id: int) -> dict[str, object]:
    utc, _ = stamp(read_moment(event["at"]))
    return {
        "uuid": event["id"],
        "kind": kind,
        "about": about,
        "utc": utc,
        "body": dump_json(event),
        "import_id": import_id,
    }
