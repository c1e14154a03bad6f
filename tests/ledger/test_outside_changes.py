"""A ledger that is changed from outside, under a live table or by other tools."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from sqlite_utils import Database, Migrations

from cheat_ref.exchange.importer import import_files
from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.doctor import check_up
from cheat_ref.referee import dispatcher
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.errors import LedgerError, Refusal
from cheat_ref.wording.blocks import Notice
from tests.helpers import ROOT, say_to

SHEET = "Date,Players,Winner\n2026-01-13,Ann+Bo,Bo\n"


@pytest.fixture
def table(run):
    """Types a line at a live table on game 1, and gives any notices."""
    run("new Ann Bo Cy")
    run.say("2 7")
    with open_ledger(Path("ledger.db")) as ledger:
        sitting = Sitting(Referee(ledger, 1), Reach.LAPTOP)
        yield lambda line: [r.text for r in dispatcher.take(sitting, line) if isinstance(r, Notice)]


def hands(run, game="last"):
    return run.json(f"status --game {game}")["state"]["hands"]


def backups(kind="auto"):
    return sorted(path.name for path in Path("ledger.db.backups").glob(f"*{kind}*.db"))


def test_a_rematch_follows_a_rename(run, table):
    run("players rename Bo Bob")
    assert table("1 7") == ["Bo is now Bob."]
    table("again")
    assert [each["name"] for each in run.json("players list")["players"]] == ["Ann", "Bob", "Cy"]


def test_a_name_that_has_moved_to_another_seat_is_told_first(run, table):
    for old, new in (("Bo", "X"), ("Cy", "Bo"), ("X", "Cy")):
        run(f"players rename {old} {new}")
    with pytest.raises(Refusal, match="Bo is now Cy"):
        table("Bo calls lie")
    assert run.json("status")["state"]["pile"] == 2


def test_no_line_goes_to_the_game_that_a_restore_puts_in_its_place(run, table):
    run("--db other.db new Di Ed")
    run("restore other.db")
    for _ in range(2):
        with pytest.raises(Refusal, match="no longer in the ledger"):
            table("1 9")
    assert hands(run, 1) == {"Di": 26, "Ed": 26}
    table("again")
    assert set(hands(run)) == {"Ann", "Bo", "Cy"}


def test_no_line_goes_to_another_player_after_the_game_is_put_back(run, table):
    run("backup earlier.db")
    table("1 8")
    run("restore earlier.db")
    with pytest.raises(Refusal, match="changed from outside"):
        table("1 8")
    table("1 8")
    assert hands(run) == {"Ann": 16, "Bo": 16, "Cy": 17}


@pytest.mark.parametrize("swap", [os.replace, shutil.copyfile])
def test_play_goes_on_in_a_file_that_a_sync_tool_has_replaced(run, table, swap):
    if swap is os.replace and os.name == "nt":
        pytest.skip("Windows lets nobody replace a file that is open")
    shutil.copyfile("ledger.db", "synced.db")
    run("--db synced.db record Di Ed")
    swap("synced.db", "ledger.db")
    table("1 8")
    assert hands(run, 1)["Bo"] == 16 and run.json("doctor")["games"] == 2


@pytest.mark.parametrize(
    "meanwhile", ["say '1 7'", "new Ann Bo", "new Di Ed", "players rename Bo Bob"]
)
def test_play_goes_on_while_an_import_is_read(run, meanwhile):
    run("new Ann Bo")
    Path("sheet.csv").write_text(SHEET)
    waiting = [meanwhile]
    with open_ledger(Path("ledger.db")) as ledger:
        choices = ImportOptions(library.load("house"))
        report = import_files(
            ledger, [Path("sheet.csv")], choices, progress=lambda *_: waiting and run(waiting.pop())
        )
    assert report.added == 1 and len(backups()) == 1
    assert len(run.json("games")["games"]) == 2 + meanwhile.startswith("new")
    assert sorted(run.table().values()) == [2, 3] and run.json("doctor")["ok"]
    assert run.json("import --undo")["removed"] == 1


def test_refused_work_makes_no_backup_and_a_restore_outlives_imports(run):
    run("record Ann Bo")
    run("backup old.db")
    run("restore old.db")
    Path("typo.csv").write_text(SHEET.replace("Bo\n", "Zed\n"))
    run("import typo.csv", 1)
    run("restore typo.csv", 3)
    assert backups() == backups("restore") != []
    for day in range(10, 17):
        Path("sheet.csv").write_text(SHEET.replace("13", str(day)))
        run("import sheet.csv")
    assert (len(backups("restore")), len(backups("import"))) == (1, 5)


@pytest.mark.parametrize("command", ["backup {}", "export --format json -o {}", "--db {} games"])
@pytest.mark.parametrize("ending", ["-journal", "-wal", "-shm"])
def test_nothing_is_written_where_sqlite_would_delete_it(run, command, ending):
    run("record Ann Bo")
    assert "would be deleted" in run.text(command.format(f"ledger.db{ending}"), 1)


@pytest.mark.parametrize(
    "date", ["1900-01-01 02:00", "1900-01-01T00:00+14:00", f"{date.today()}T23:59-12:00"]
)
def test_any_date_that_is_accepted_can_be_reported_on(run, date):
    run(["record", "Ann", "Bo", "--date", date])
    for report in ("games", "scoreboard", "stats Ann", "show 1", "export --format html", "doctor"):
        assert run.text(report)
    run("export -o all.csv")
    assert run.json("--db other import all.csv")["added"] == 1


@pytest.mark.parametrize(("month", "offset"), [("01", "-08:00"), ("07", "-07:00")])
def test_games_sort_by_the_instant_played(month, offset):
    def cheat_ref(*arguments):
        command = [sys.executable, "-m", "cheat_ref", *arguments]
        zone = {**os.environ, "TZ": "PST8PDT,M3.2.0,M11.1.0"}
        return subprocess.run(command, env=zone, capture_output=True, text=True, check=True).stdout

    cheat_ref("record", "Late", "Bo", "--date", f"2026-{month}-13T22:30{offset}")
    cheat_ref("record", "Middle", "Bo", "--date", f"2026-{month}-13 22:00")
    cheat_ref("record", "Early", "Bo", "--date", f"2026-{month}-13T19:00{offset}")
    listed = cheat_ref("export", "--table", "games")
    assert listed.index("Early") < listed.index("Middle") < listed.index("Late")


def test_nothing_was_changed_is_said_only_when_true(run):
    run("new Ann Bo")
    with open_ledger(Path("ledger.db")) as ledger:
        assert "Nothing was changed" in str(ledger.damaged("x"))
        say_to(Referee(ledger, 1), "1 7")
        with pytest.raises(LedgerError, match="accepted before is saved"):
            ledger.rows("SELECT nothing")


@pytest.mark.parametrize(
    "damage",
    ["UPDATE changes SET body = '{}'", "UPDATE settings SET value = '{'", "DROP VIEW claims"],
)
def test_doctor_notices_what_would_make_a_report_fail(run, damage):
    run("new Ann Bo")
    run("players rename Bo Bob")
    with closing(sqlite3.connect("ledger.db", isolation_level=None)) as connection:
        connection.execute(damage)
    assert not run.json("doctor", 3)["ok"]


def test_doctor_is_not_upset_by_an_import_being_taken_back(run):
    Path("sheet.csv").write_text(SHEET)
    run("import sheet.csv")
    waiting = ["import --undo"]
    with open_ledger(Path("ledger.db")) as ledger:
        assert check_up(ledger, lambda *_: waiting and run(waiting.pop())).damage == []


def test_every_commit_is_synced_as_far_as_sqlite_can(run):
    with open_ledger(Path("ledger.db")) as ledger:
        assert (ledger.value("PRAGMA synchronous"), ledger.value("PRAGMA fullfsync")) == (3, 1)


@pytest.mark.parametrize(
    "steps",
    [
        ["say abandon", "undo"],
        ["say end", "say 'drop 2'"],
        ["say 'Bo calls'", "undo"],
        ["say '1 7 with 3h'", "say 'drop 2'", "say 'insert 2 Bo calls'", "undo"],
        ["amend 1 Bo Ann", "amend 1 --undo"],
    ],
)
def test_shown_cards_leave_a_trace(run, steps):
    run("new Ann Bo --virtual --hand 'Ann=7h 7s Kd' --hand 'Bo=3h 4s 9d'")
    run.say("1 7 with Kd", "note Hm", "undo")
    assert "shown" not in run.text("log") + run.text("status")
    for step in steps:
        run(step)
    assert "cards were shown" in run.text("status")
    assert "Cards were shown" in run.text("log")
    assert "Cards were shown" in run.text("say end")
    run("export -o sent.cheat")
    run("--db other import sent.cheat")
    assert "Cards were shown" in run.text("--db other show 1")


@pytest.mark.parametrize("is_from_release_1", [False, True])
def test_other_tools_can_share_the_file(run, is_from_release_1):
    if is_from_release_1:
        shutil.copy(ROOT / "tests/frozen/1/ledger.sqlite", "ledger.db")
    else:
        run("games")
    theirs = Migrations("theirs")
    for name in "abc":
        theirs(name=name)(lambda db, name=name: db[name].insert({"id": 1}))
    with closing(Database("ledger.db")) as db:
        theirs.apply(db)
        db.execute("CREATE INDEX mine ON events (utc)")
    run("backup copy.db")
    run("restore copy.db")
    with closing(Database("ledger.db")) as db:
        keys = [
            row
            for each in db.table_names()
            for row in db.execute(f"PRAGMA foreign_key_list({each})")
        ]
        assert len(keys) > 8 and all(key[4] for key in keys)  # Datasette needs each column named
        assert "mine" in [index.name for index in db["events"].indexes] and db["c"].count == 1


def test_what_we_export_we_import(run):
    Path("notes.cheat").write_text(
        "players: Ann, Bo\n" + f"note {'x, [' * 497}\n" * 600 + "insert 1 1 7"
    )
    run("import notes.cheat")
    run("export -o all.json")
    assert Path("all.json").stat().st_size > 4 << 20
    run("--db other import all.json")
    assert run("--db other export").stdout == run("export").stdout


def test_a_closed_output_is_no_fault():
    command = f"{sys.executable} -m cheat_ref games >&-"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it")
def test_an_export_that_is_terminated_leaves_no_part_file(run):
    Path("games.cheat").write_text("---\n".join(["players: Ann, Bo\n" + "1 7\n" * 20] * 300))
    run("import games.cheat")
    with subprocess.Popen([sys.executable, "-m", "cheat_ref", "export", "-o", "all.html"]) as child:
        while not list(Path().glob(".*.part")) and child.poll() is None:
            time.sleep(0.002)
        child.send_signal(signal.SIGTERM)
    assert list(Path().glob(".*.part")) == []


def test_a_line_said_meanwhile_in_the_game_that_an_import_extends_is_kept(run):
    run("new Ann Bo")
    run.say("1 7")
    run("export -o start.json")
    run("--db other.db import start.json")
    run("--db other.db say --game 1 '1 8'")
    run("--db other.db export -o more.json")
    waiting = ["say '2 6'"]
    with open_ledger(Path("ledger.db")) as ledger:
        choices = ImportOptions(library.load("house"))
        report = import_files(
            ledger, [Path("more.json")], choices, progress=lambda *_: waiting and run(waiting.pop())
        )
    assert not waiting and "They part at line 2" in " ".join(report.conflicts)
    assert [each["line"] for each in run.json("log")["statements"]] == ["Ann: 1 7", "Bo: 2 6"]
