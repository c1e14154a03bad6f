"""The tables and views, as SQL. Each reference names its column, as Datasette needs.

SQLite keeps this text, even its white space, so it never changes.
"""

FORMAT_2 = """
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    merged_into INTEGER REFERENCES players (id),
    counts_as INTEGER REFERENCES players (id),  -- the end of the chain of merges, or this player
    first_name TEXT NOT NULL  -- the other names and the merges follow from player_events
);
CREATE TABLE player_aliases (  -- other ids of the players that format 1 stored
    uuid TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players (id),
    import_id INTEGER
);
CREATE TABLE player_events (
    seq INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    format INTEGER NOT NULL,
    utc TEXT NOT NULL,
    utc_offset INTEGER NOT NULL,  -- in minutes
    body TEXT NOT NULL,
    import_id INTEGER
);
CREATE TABLE league_events (uuid TEXT PRIMARY KEY, body TEXT NOT NULL, import_id INTEGER);
CREATE TABLE league_names (uuid TEXT PRIMARY KEY, name TEXT NOT NULL);  -- from the events
CREATE TABLE game_records (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    -- The rest is a summary, rebuilt from the events.
    status TEXT,
    played TEXT,
    night TEXT,
    instant TEXT,  -- orders the games
    rules TEXT,
    preset TEXT,
    scoring TEXT,
    deal TEXT,
    friendly INTEGER,
    void INTEGER,
    statements INTEGER,
    gaps INTEGER NOT NULL DEFAULT 0,
    league TEXT,
    note TEXT,
    likeness TEXT  -- of a game that came with no id, to know another copy of it
);
CREATE INDEX game_records_likeness ON game_records (likeness) WHERE likeness IS NOT NULL;
CREATE TABLE rival_games (  -- versions whose moves differ, kept but not counted
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES game_records (number) ON DELETE CASCADE,
    body TEXT NOT NULL,
    import_id INTEGER
);
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES game_records (number) ON DELETE CASCADE,
    seq INTEGER NOT NULL,  -- 0 is the opening: the players, the rules and the deal
    format INTEGER NOT NULL,
    utc TEXT NOT NULL,
    utc_offset INTEGER NOT NULL,
    body TEXT NOT NULL,
    ruled TEXT NOT NULL,
    typed TEXT NOT NULL,
    PRIMARY KEY (game, seq)
);

CREATE TABLE seat_summaries (
    game INTEGER NOT NULL REFERENCES game_records (number) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players (id),
    place INTEGER,
    last INTEGER NOT NULL,
    cards_left INTEGER,
    claims INTEGER NOT NULL,
    calls INTEGER NOT NULL,
    catches INTEGER NOT NULL,
    challenged INTEGER NOT NULL,
    caught INTEGER NOT NULL,
    picked_up INTEGER NOT NULL,
    biggest_pickup INTEGER NOT NULL,
    sets INTEGER NOT NULL,
    fouls INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seat_summaries_player ON seat_summaries (player);
CREATE TABLE game_aliases (  -- the ids under which a game arrived again
    uuid TEXT PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES game_records (number) ON DELETE CASCADE
);
CREATE INDEX game_aliases_game ON game_aliases (game);
CREATE TABLE claim_summaries (
    game INTEGER NOT NULL REFERENCES game_records (number) ON DELETE CASCADE,
    claim INTEGER NOT NULL,
    statement INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    count INTEGER,
    rank TEXT,
    caller INTEGER,
    bet INTEGER,
    honest INTEGER,
    picked_up INTEGER,
    PRIMARY KEY (game, claim)
) WITHOUT ROWID
;

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, utc TEXT NOT NULL, files TEXT NOT NULL);
CREATE TABLE imported_games (
    import_id INTEGER NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
    game INTEGER NOT NULL REFERENCES game_records (number) ON DELETE CASCADE,
    events_before INTEGER,  -- NULL if the import added the game
    events_after INTEGER NOT NULL,
    PRIMARY KEY (game, import_id)
) WITHOUT ROWID;
CREATE TABLE replaced_games (  -- as they were before an import rewrote or removed them
    import_id INTEGER NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
    game INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (import_id, game)
);
CREATE TABLE phone_seats (  -- hashes only, and never exported
    game INTEGER NOT NULL REFERENCES game_records (number) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    link TEXT,
    cookie TEXT,
    PRIMARY KEY (game, seat)
);

CREATE VIEW games AS
SELECT number AS game, g.uuid AS id, played AS date, night, rules, deal, status, friendly, void,
    status = 'finished' AND NOT friendly AND NOT void AS counted, statements, gaps,
    l.name AS league, note
FROM game_records g
LEFT JOIN league_names l ON l.uuid = g.league;

CREATE VIEW results AS
SELECT s.game, g.date, g.night, g.rules, g.counted, s.seat + 1 AS seat, shown.name AS player,
    s.place, s.place IS 1 AS won, s.cards_left, s.claims, s.calls, s.catches,
    s.calls - s.catches AS wrong_calls, s.challenged, s.caught, s.picked_up, s.sets, s.fouls,
    g.gaps, g.league
FROM seat_summaries s
JOIN games g USING (game)
JOIN players p ON p.id = s.player
JOIN players shown ON shown.id = p.counts_as
WHERE g.status = 'finished';

CREATE VIEW claims AS
SELECT c.game, r.night, r.counted, c.claim, c.statement, r.player, c.count, c.rank,
    c.honest IS NOT NULL AS challenged, c.honest, r.league
FROM claim_summaries c
JOIN results r ON r.game = c.game AND r.seat = c.seat + 1;

CREATE VIEW challenges AS
SELECT c.game, r.night, r.counted, c.claim, r.player AS claimant, called.player AS caller,
    c.count, c.rank, c.bet, c.honest, c.picked_up, r.league
FROM claim_summaries c
JOIN results r ON r.game = c.game AND r.seat = c.seat + 1
LEFT JOIN results called ON called.game = c.game AND called.seat = c.caller + 1
WHERE c.honest IS NOT NULL
"""

FORMAT_2_TO_3 = """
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
