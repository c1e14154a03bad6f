"""Sheets in the shapes that groups really keep."""

import json
import shlex

import pytest

from tests.helpers import ROOT

CASES = ROOT / "tests/cases/sheets"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
NEED_FLAGS = {
    "hands-within-a-game.csv": ["--yes"],
    "heading-turned-into-date.xlsx": [],
    "uuid-repeats.csv": ["--column", "uuid=ignored"],
}
REFUSED = {
    "rank-contradicts-winner.csv": ('"rank"', '"winner"', "line 2"),
    "pipes-and-rank-lists.txt": ("WHO=players", "--values"),
    "long-blank-game-number.csv": ('"game"', "empty", "line 2"),
    "future-date-typo.csv": ("line 3", "20 Jan 2062 is in the future"),
    "uuid-repeats.csv": ("0a1b2c3d-1111-4222-8333-444455556666", "line 3"),
    "re-entry.csv": ("line 2: Bo is named twice", "line 3", "--skip-bad"),
    "sides-with-scores.csv": ("white_1=seat", "black_2=seat"),
}


def check(run, name):
    case, board = EXPECTED[name], run.json("scoreboard")["players"]
    assert {each["name"]: [each["games"], each["wins"]] for each in board} == case["games and wins"]
    dates = [game["date"] and game["date"][:10] for game in run.json("games")["games"]]
    assert dates == case["dates"]


@pytest.mark.parametrize("name", [n for n in EXPECTED if n not in (*REFUSED, *NEED_FLAGS)])
def test_a_sheet_is_right_outright_or_by_the_command_that_it_proposes(run, name):
    report = run.json(["import", CASES / name], None)
    for proposal in report["proposals"]:
        assert run.json("games")["games"] == []
        accepted = run.json(["import", CASES / name, "--yes", "--dry-run"])
        report = run.json(shlex.split(proposal["command"])[1:])
        assert report["players"] == accepted["players"] == proposal["players"]
    check(run, name)
    assert "merge" not in str(report["warnings"])
    assert run.json(["import", CASES / name])["added"] == 0


@pytest.mark.parametrize("name", NEED_FLAGS)
def test_a_sheet_whose_proposal_is_wrong_comes_in_with_flags(run, name):
    run(["import", CASES / name], 1)
    run(["import", CASES / name, *EXPECTED[name]["flags"], *NEED_FLAGS[name]])
    check(run, name)


@pytest.mark.parametrize("name", REFUSED)
def test_a_sheet_that_cannot_be_trusted_is_not_stored(run, name):
    said = run.text(["import", CASES / name, *EXPECTED[name]["flags"]], 1)
    assert all(words in said for words in REFUSED[name]), said
    assert run.json("games")["games"] == []
