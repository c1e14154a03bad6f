"""What format 3 adds to the tables of format 2."""

STATEMENTS = """
ALTER TABLE seat_summaries ADD COLUMN pickup_is_unsure INTEGER NOT NULL DEFAULT 0;
ALTER TABLE imports ADD COLUMN rule_files TEXT NOT NULL DEFAULT '{}';
ALTER TABLE imports ADD COLUMN undated_rows TEXT NOT NULL DEFAULT '{}';
ALTER TABLE imports ADD COLUMN replaced_events TEXT NOT NULL DEFAULT '{}';
ALTER TABLE imported_games ADD COLUMN file TEXT;
CREATE TABLE deeds (  -- what `undo` and `redo` go by, and never exported
    id INTEGER PRIMARY KEY,  -- rises with each deed, and each time that one is undone or redone
    is_undone INTEGER NOT NULL,
    at_table INTEGER,  -- the game at whose table it was done
    line_of INTEGER,  -- the game, if it is one line of the notation
    body TEXT  -- if it is anything else
);
CREATE INDEX deeds_undone ON deeds (id) WHERE is_undone
""".split(";")  # noqa: SIM905
