"""Sheets in the shapes that groups really keep."""

import json

import pytest

from tests.helpers import ROOT

CASES = ROOT / "tests/cases/sheets"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
REFUSED = {
    "rank-contradicts-winner.csv": ('"rank"', '"winner"', "line 2"),
    "pipes-and-rank-lists.txt": ("layout", "--column"),
    "long-blank-game-number.csv": ('"game"', "empty", "line 2"),
    "future-date-typo.csv": ("line 3", "20 Jan 2062 is in the future"),
    "uuid-repeats.csv": ("0a1b2c3d-1111-4222-8333-444455556666", "line 3"),
}


@pytest.mark.parametrize(
    "name", [n for n, case in EXPECTED.items() if "dates" in case and n not in REFUSED]
)
def test_a_sheet_gives_its_results_once(run, name):
    case = EXPECTED[name]
    for added in (len(case["dates"]), 0):
        report = run.json(["import", CASES / name, *case["flags"]])
        assert report["added"] == added
        totals = {each["name"]: [each["games"], each["wins"]] for each in report["players"]}
        assert totals == case["games and wins"]
        assert "merge" not in str(report["warnings"])
    board = run.json("scoreboard")["players"]
    assert {each["name"]: [each["games"], each["wins"]] for each in board} == totals
    assert [game["date"] and game["date"][:10] for game in run.json("games")["games"]] == case[
        "dates"
    ]


@pytest.mark.parametrize("name", REFUSED)
def test_a_sheet_that_cannot_be_trusted_is_refused(run, name):
    said = run.text(["import", CASES / name, *EXPECTED[name]["flags"]], 1)
    assert all(words in said for words in REFUSED[name]), said
    assert run.json("games")["games"] == []
