"""Where the ledger is made, what it remembers, and what becomes of a partly readable one."""

import sqlite3
from contextlib import closing
from pathlib import Path


def sql(statement):
    with closing(sqlite3.connect("ledger.db")) as connection:
        connection.executescript(statement)


def test_the_first_game_makes_the_ledgers_folder(run):
    run("--db club/2026/ledger.db record Ann Bo")
    assert run.table("--db club/2026/ledger.db") == {"Ann": 3, "Bo": 2}


def test_one_move_by_a_newer_version_is_enough_to_refuse_the_game(run):
    run("new Ann Bo")
    run.say("2 7", "1 8")
    sql("UPDATE events SET format = format + 1 WHERE seq = 2")
    assert "newer version" in run("status", 3).stderr


def test_restore_keeps_a_ledger_with_missing_rows_as_damaged_and_not_as_a_backup(run):
    run("record Ann Bo")
    run("backup good.db")
    sql("DELETE FROM players WHERE name = 'Bo'")
    wreck = Path("ledger.db").read_bytes()
    kept = Path(run.json("restore good.db")["kept"])
    assert kept.name.endswith("-damaged.db") and kept.read_bytes() == wreck
    assert run.table() == {"Ann": 3, "Bo": 2}


def test_an_amended_date_outlasts_a_later_amendment_of_something_else(run):
    run("record Ann Bo --date 2026-01-13")
    run("amend 1 --date 2026-01-20")
    run("amend 1 Bo Ann")
    assert run.json("games")["games"][0]["date"] == "2026-01-20"


def test_the_list_of_games_gives_the_known_places_and_marks_only_friendlies(run):
    run("record Ann Bo Cy --winner Bo")
    listed = run.text("games")
    assert "1 Bo, ? Ann, ? Cy" in listed and "friendly" not in listed
    run("amend 1 --friendly")
    assert "(friendly)" in run.text("games")


def test_a_rename_reaches_a_laptop_that_knows_only_the_new_name(run):
    run("--db a record Ann Sam")
    run("--db a players rename Sam Samuel")
    run("--db a export --output a.json")
    run("--db b record Samuel Cy")
    assert run.json("--db b import a.json")["conflicts"] == []
    assert run.table("--db b") == {"Samuel": 5, "Ann": 3, "Cy": 2}


def test_the_games_of_the_demos_season_count(run):
    assert "Best lie detector" in run.text("demo")


def test_games_count_from_one_after_an_empty_backup_replaces_a_wreck(run):
    run("backup empty.db")
    Path("ledger.db").write_text("my shopping list\n" * 99)
    run("restore empty.db")
    assert run.json("record Ann Bo")["game"] == 1
