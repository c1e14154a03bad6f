import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

GAME = "players: Zoë, Bo\nset: passing=yes  # ours\n\nZoë: 2 7\nBo: pass\n"


def check(run, data, status=None):
    Path("game.cheat").write_bytes(data if isinstance(data, bytes) else data.encode())
    return [json.loads(line) for line in run("check game.cheat --json", status).stdout.splitlines()]


def test_check_goes_on_after_a_refusal_and_counts_lines_from_the_top(run):
    first, second, third = check(run, f"{GAME}---\nplayers: Al\n---\n{GAME}Bo: 1 7\n1 7\n", 1)
    assert first["ok"] and first["refusal"] is None
    assert (second["refusal"]["line"], second["state"]) == (7, None)
    assert (third["refusal"]["line"], third["refusal"]["rule"]) == (14, "turn")
    assert third["state"] == first["state"]
    assert not Path("ledger.db").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_files_saved_on_other_systems_read_the_same(run, encoding, ending):
    assert check(run, GAME.replace("\n", ending).encode(encoding), 0) == check(run, GAME)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no games"),
        ("hello there", "who is playing"),
        ("playrs: Ann, Bo", "Did you mean players"),
        ("players: Ann, Bo\n1 7\nrules: classic", "after the first statement"),
        ("players: Ann, Bo\nplayers: Cy, Di", "twice"),
        ("players: Ann, Bo\nrules: I Doubt It", "hawaiian"),
    ],
)
def test_junk_is_never_taken_for_a_game(run, text, words):
    assert words in check(run, text, 1)[0]["refusal"]["message"]


def test_a_rule_file_is_found_beside_its_transcript(run):
    Path("old").mkdir()
    Path("old/ours.toml").write_text('sequence = "up"')
    Path("old/game.cheat").write_text("players: Ann, Bo\nrules: ours.toml\n1 7")
    assert run.json("check old/game.cheat")["state"]["allowed"] == ["8"]


def test_a_file_over_the_limit_is_refused_unread(run):
    with Path("huge.cheat").open("wb") as file:
        file.truncate(200 * 1024 * 1024 + 1)
    assert "200 MB" in run.text("check huge.cheat", 1)
    assert "200 MB" in run.text("import huge.cheat", 1)


@settings(max_examples=60)
@given(data=st.binary(max_size=200), at=st.integers(0, len(GAME)))
def test_any_bytes_give_a_result_or_a_refusal(run, data, at):
    for answer in check(run, GAME.encode()[:at] + data):
        assert answer["ok"] or answer["refusal"]["message"]


def test_check_and_import_agree_on_what_is_a_date(run):
    Path("game.cheat").write_text("players: Ann, Bo\ndate: soon\n")
    assert run.json("check game.cheat", 1)["refusal"]["line"] == 2
    assert run.json("import game.cheat", 1)["problems"][0]["line"] == 2


def test_a_date_that_reads_two_ways_replays_and_is_settled_on_import(run):
    Path("game.cheat").write_text("players: Ann, Bo\ndate: 3/4/2026\n")
    assert run.json("check game.cheat")["ok"]
    assert "--day-first" in run.text("import game.cheat", 1)
    run("import game.cheat --month-first")
    assert run.json("games")["games"][0]["date"] == "2026-03-04"
