import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from cheat_ref.ledger import database

LEDGER = Path("ledger.db")


def sql(statement, path=LEDGER):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


def not_sqlite():
    LEDGER.write_text("my shopping list\n" * 99)


def someone_elses():
    LEDGER.unlink()
    sql("CREATE TABLE recipes (name)")


def cut_short():
    LEDGER.write_bytes(LEDGER.read_bytes()[:9000])


SPOILERS = [
    (not_sqlite, "not a cheat-ref ledger"),
    (someone_elses, "not a cheat-ref ledger"),
    (cut_short, "damaged"),
    (lambda: sql("UPDATE events SET body = '{\"kind\": 3}' WHERE seq = 1"), "damaged"),
    (lambda: sql("PRAGMA user_version = 99"), "newer version"),
    (
        lambda: sql(
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('cheat_ref', 'x')"
        ),
        "newer",
    ),
    (lambda: sql("UPDATE events SET format = 99"), "newer version"),
]


@pytest.fixture
def started(run):
    run("new Ann Bo")
    return run.say("2 7")


@pytest.mark.parametrize(("spoil", "words"), SPOILERS)
@pytest.mark.parametrize("command", ["status", "claim 1 7", "doctor", "export", "log --json"])
def test_a_bad_ledger_is_explained_and_left_as_it_was(run, started, spoil, words, command):
    spoil()
    before = LEDGER.read_bytes()
    assert words in run(command, 3).stderr
    assert LEDGER.read_bytes() == before


def test_a_locked_ledger(run, started, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.05)
    run("backup copy.db")
    with closing(sqlite3.connect(LEDGER)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for command in ("claim 1 7", "backup", "restore copy.db"):
            assert "locked" in run.text(command, 3)


def test_a_read_only_ledger_can_be_read_but_not_written(run, started, monkeypatch):
    connect = sqlite3.connect  # root ignores a file's mode, so ask SQLite for the same thing
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **kw: connect(f"file:{path}?mode=ro", uri=True, **kw)
    )
    assert "read-only" in run.text("claim 1 7", 3)
    assert run.json("status") == started


def test_a_full_disk_is_loud_and_the_line_can_be_tried_again(run, started, monkeypatch):
    execute_many, failures = database.Ledger.execute_many, [True]

    def fill_up_once(ledger, *arguments):
        if failures and failures.pop():
            with ledger.guard():
                ledger.connection.execute("PRAGMA max_page_count = 1")
                try:
                    ledger.connection.execute("INSERT INTO settings VALUES ('x', zeroblob(99999))")
                finally:
                    ledger.connection.execute("PRAGMA max_page_count = 99999")
        execute_many(ledger, *arguments)

    monkeypatch.setattr(database.Ledger, "execute_many", fill_up_once)
    said = run("play --game 1", 3, input="1 8\n1 8\n")
    assert "NOT SAVED" in said.stderr and "disk is full" in said.stderr
    assert [each["line"] for each in run.json("log")["statements"]] == ["Ann: 2 7", "Bo: 1 8"]


def test_a_backup_restores_and_what_was_there_is_kept(run, started):
    run("backup copy.db")
    run("backup copy.db", 1)
    later = run.say("1 8")
    kept = run.json("restore copy.db")["kept"]
    assert run.json("status") == started
    assert run.json(["--db", kept, "status"]) == later


@pytest.mark.parametrize(("spoil", "words"), SPOILERS)
def test_restore_checks_the_file_first(run, started, spoil, words):
    run("backup good.db")
    spoil()
    before = Path("good.db").read_bytes()
    assert words in run.text("--db good.db restore ledger.db", 3)
    assert Path("good.db").read_bytes() == before


@pytest.mark.parametrize("spoil", [not_sqlite, cut_short])
def test_restore_mends_a_damaged_ledger_and_keeps_the_wreck(run, started, spoil):
    run("backup good.db")
    spoil()
    wreck = LEDGER.read_bytes()
    assert Path(run.json("restore good.db")["kept"]).read_bytes() == wreck
    assert run.json("status") == started


def test_only_the_last_few_automatic_backups_are_kept(run):
    by_hand = Path(run.json("backup")["file"])
    for number in range(7):
        Path("old.csv").write_text(f"Players,Winner\nAnn+P{number},Ann\n")
        run("import old.csv")
    kept = list(by_hand.parent.iterdir())
    assert len(kept) == 6 and by_hand in kept
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o777 for path in (*kept, LEDGER)} == {0o600}
