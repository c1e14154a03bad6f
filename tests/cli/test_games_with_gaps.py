"""A game with gaps, everywhere that games go."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import ROOT

LINES = ("2 7", "now Di 2 9", "a-", "2 ?", "someone calls lie", "later c+b 9", "set 8", "Cy wins")


@pytest.fixture(autouse=True)
def played(run):
    run("new Ann Bo Cy Di")
    run.say(*LINES)


def rows(query):
    with closing(sqlite3.connect("ledger.db")) as db:
        return db.execute(query).fetchall()


def test_unknown_places_earn_nothing_until_the_cards_left_are_given(run):
    assert run.table() == {"Cy": 3, "Ann": 0, "Bo": 0, "Di": 0}
    run.say("final 5 9 0 7")
    assert run.table() == {"Cy": 3, "Ann": 2, "Di": 1, "Bo": 0}


@pytest.mark.parametrize(
    "command",
    [
        "scoreboard",
        "stats Ann",
        "games",
        "show",
        "audit",
        "export --format html",
        "export --format markdown",
    ],
)
def test_every_report_says_that_there_are_gaps(run, command):
    text = run.text(command)
    assert "gaps" in text and "None" not in text


def test_only_what_is_known_is_counted(run):
    ann, di = run.json("stats Ann"), run.json("stats Di")
    assert (ann["calls"], ann["picked_up"], di["caught"], di["catches"]) == (1, 0, 1, 0)
    assert run.json("stats Bo")["picked_up"] == 9
    assert [rival["level"] for rival in ann["head_to_head"]] == [1, 0, 1]
    assert run.json("show")["hands_over_time"]["Bo"][:3] == [13, 13, None]


def test_the_views_hold_null_for_what_is_unknown():
    assert rows("SELECT player, count, rank FROM claims WHERE claim < 3") == [
        ("Ann", 2, "7"),
        ("Bo", None, None),
    ]
    assert rows("SELECT claimant, caller, picked_up FROM challenges ORDER BY claim") == [
        ("Di", "Ann", None),
        ("Di", None, 2),
        ("Bo", "Cy", 9),
    ]
    assert rows("SELECT DISTINCT gaps FROM results") == rows("SELECT gaps FROM games") == [(1,)]


def test_a_sheet_leaves_what_is_unknown_empty(run):
    moves = list(csv.DictReader(io.StringIO(run.text("export --format csv --table moves"))))
    assert [moves[1][key] for key in ("player", "count", "pile")] == ["Di", "2", ""]
    assert moves[3]["rank"] == ""


@pytest.mark.parametrize("form", ["json", "transcript"])
def test_it_survives_a_round_trip(run, form):
    run("new Ann Bo Cy --calls-only")
    run.say("a+b", "b-c 4", "every claim", "later Cy some 7s", "1 7, 1 8", "Bo loses")
    run(f"export --format {form} --output all")
    run("--db other.db import all")
    assert json.loads(run.text("--db other.db export")) == json.loads(run.text("export"))


def test_a_first_format_ledger_is_backed_up_and_then_takes_gaps(run):
    shutil.copy(ROOT / "tests/frozen/1/ledger.sqlite", "ledger.db")
    queries = [f"SELECT * FROM {view} ORDER BY game, claim" for view in ("challenges", "claims")]
    before = tuple(map(rows, queries))
    run("new Ann Bo")
    now = tuple(map(rows, queries))
    assert now == tuple([(*row, None) for row in view] for view in before)  # in no league
    (backup,) = Path("ledger.db.backups").glob("*migration*")
    run.say("played", "b+", "Bo wins")
    run("doctor")
    run(["restore", backup])
    assert rows(queries[1]) == now[1]


def test_an_unsure_count_is_answered_as_a_range(run):
    run("new Ann Bo Cy Di")
    run.say(*LINES[:2])
    assert "Bo has 9 to 12 cards" in run.text("ask how many cards does Bo have")
    assert "turn in a gap is taken for one claim" in run.text("why")
