import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import ROOT

GAME = "players: Ann, Bo\n1 7\nend\n"


def send(run, source, target, form="json", flags=""):
    run(f"--db {source} export --format {form} --output sent --force")
    return run.json(f"--db {target} import sent {flags}")


@pytest.mark.parametrize("form", ["json", "transcript"])
def test_two_laptops_merge_by_importing_each_others_export(run, form):
    run("--db a record Ann Bo")
    run("--db b record bo Cy")
    send(run, "a", "b", form)
    run("--db a players rename Bo Bob")
    for source, target in ("ab", "ba", "ab"):
        last = send(run, source, target, form)
    assert (last["added"], last["already_here"]) == (0, 2)
    assert run.json("--db a scoreboard") == run.json("--db b scoreboard")
    assert run.table("--db a") == {"Bob": 5, "Ann": 3, "Cy": 2}


def test_a_longer_history_extends_and_a_different_one_is_reported(run):
    run("--db a new Ann Bo")
    send(run, "a", "b")
    run("--db a say '1 7' end")
    assert send(run, "a", "b")["extended"] == 1
    run("--db a say undo '1 8' end")
    run("--db b say --game 1 undo '5 6' end")
    for _ in range(2):
        (conflict,) = send(run, "a", "b")["conflicts"]
    assert 'They part at line 4: "5 6" here, and "1 8" there' in conflict
    assert run.table("--db b") == {"Bo": 3, "Ann": 2}
    run("--db b choose 1 theirs")
    assert run.table("--db b") == run.table("--db a") == {"Ann": 3, "Bo": 3}
    run("--db b choose 1 theirs")
    assert send(run, "a", "b")["conflicts"] == send(run, "b", "a")["conflicts"] == []
    assert run.table("--db b") == run.table("--db a") == {"Bo": 3, "Ann": 2}
    assert '"1 8" there' in run.text("--db a choose 1")


def test_undo_takes_back_games_extensions_renames_and_players(run):
    run("--db a new Ann Bo")
    send(run, "a", "b")
    before = run("--db b export").stdout, run.json("--db b players list")
    run("--db a say end")
    run("--db a record Cy Ann")
    run("--db a players rename Bo Bob")
    send(run, "a", "b")
    run("--db b import --undo")
    assert (run("--db b export").stdout, run.json("--db b players list")) == before
    assert send(run, "a", "b")["player_changes"] == 1


def test_transcripts_without_ids_are_known_by_their_content(run):
    def added(text):
        Path("games.cheat").write_text(text)
        report = run.json("import games.cheat")
        return report["added"], report["extended"]

    twice = f"{GAME}---\n{GAME}"
    assert added(twice) == (2, 0)
    assert added(twice.replace("1 7", "one seven  # respelt")) == (0, 0)
    assert added(f"{twice}---\nplayers: Ann, Bo\n2 9\n") == (1, 0)
    assert added(f"{twice}---\nplayers: Ann, Bo\n2 9\nend\n") == (0, 1)
    assert added(f"{twice}---\nplayers: Ann, Bo\n2 9\nend\n") == (0, 0)


def test_a_file_with_errors_imports_nothing_unless_asked(run):
    Path("games.cheat").write_text(f"{GAME}---\nplayers: Cy, Di\n99 7\n---\ndate: soon\n{GAME}")
    assert [each["line"] for each in run.json("import games.cheat", 1)["problems"]] == [6, 8]
    assert run.json("players list")["players"] == []
    assert run.json("import games.cheat --skip-bad --dry-run")["new_players"] == ["Ann", "Bo"]
    assert run.json("games")["games"] == []
    assert run.json("import games.cheat --skip-bad")["added"] == 1


def test_an_export_from_a_newer_version_is_refused(run):
    Path("new.json").write_text('{"format": "cheat-ref", "version": 99, "games": []}')
    Path("new.cheat").write_text(f"format-version: 99\n{GAME}")
    assert "newer version" in run.text("import new.json", 1)
    assert "newer version" in run.text("import new.cheat", 1)


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


@settings(max_examples=120)
@given(data=st.data())
def test_an_export_with_any_one_value_changed_is_refused_or_is_safe_to_use(run, data):
    export = json.loads((ROOT / "tests/frozen/1/export.json").read_text(encoding="utf-8"))
    export["games"] = [data.draw(st.sampled_from(export["games"]))]
    *route, last = data.draw(st.sampled_from(list(paths(export))[1:]))
    place = export
    for key in route:
        place = place[key]
    place[last] = data.draw(
        st.sampled_from([None, -1, 0, 3, 10**30, True, "", "\x1b", [], [[]], {}])
    )
    Path("changed.json").write_text(json.dumps(export))
    Path("ledger.db").unlink(missing_ok=True)
    if run("import changed.json", None).exit_code == 0 and run.json("games")["games"]:
        for command in ("show 1", "log --game 1", "scoreboard", "export --format html"):
            assert "\x1b" not in run.text(command)


def test_undo_keeps_a_game_that_was_played_on(run):
    Path("game.cheat").write_text("players: Ann, Bo\n2 7")
    run("import game.cheat")
    run("say --game 1 '1 7'")
    assert "stays" in run.text("import --undo")
    assert len(run.json("log --game 1")["statements"]) == 2


def test_an_id_used_twice_is_reported(run):
    Path("games.cheat").write_text(f"id: 1\n{GAME}---\nid: 1\n{GAME.replace('Bo', 'Cy')}")
    assert run.json("import games.cheat")["conflicts"]


def test_two_renames_of_one_player_end_in_the_later(run):
    run("--db a record Ann Bo")
    send(run, "a", "b")
    run("--db a players rename Ann Annie")
    run("--db b players rename Ann Anna")
    send(run, "a", "b")
    send(run, "b", "a")
    assert run.table("--db a") == run.table("--db b") == {"Anna": 3, "Bo": 2}


def test_the_ids_made_from_content_never_change(run):
    """Or a file that was imported under one release would be added again under the next."""
    Path("game.cheat").write_text(GAME)
    Path("sheet.csv").write_text("Date,Players,Winner\n2026-01-13,Ann+Bo+Cy,Bo")
    run("import game.cheat sheet.csv")
    assert [game["id"] for game in run.json("games")["games"]] == [
        "e12cbac4-dac7-5bb2-a267-0c3cb45ba1c2",
        "3da629b7-fadf-58f2-aca6-a6c3821eaa46",
    ]


def exchange_at_once(run):
    for laptop in "ab":
        run(f"--db {laptop} export --output {laptop}.json --force")
    return "".join(run.text(f"--db {a} import {b}.json --same-players") for a, b in ("ab", "ba"))


@pytest.mark.parametrize("later", ["", "record Sam Ann"])
def test_laptops_agree_after_one_renamed_a_player_that_both_knew(run, later):
    run("--db a record Ann Sam")
    run("--db a players rename Sam 'Sam K'")
    run(f"--db a {later or 'games'}")
    run("--db b record Sam Cy")
    assert "merge Sam Sam" not in exchange_at_once(run)
    for _ in range(2):
        assert run.table("--db a") == run.table("--db b")
        assert run.table("--db a")["Sam K"] == 5
        exchange_at_once(run)


def test_a_name_given_to_someone_new_stays_theirs(run):
    run("--db a record Ann Sam")
    run("--db a players rename Sam Samuel")
    send(run, "a", "b")
    run("--db a record Sam Ann")
    run("--db a export 2 --output one.json")
    run("--db b import one.json")
    assert run.table("--db b") == {"Ann": 5, "Sam": 3, "Samuel": 2}


def test_a_name_like_another_is_pointed_out(run):
    run("--db a record Ann Jonathan")
    run("--db b record Jonny Ann")
    assert "Jonny looks like Jonathan" in send(run, "b", "a")["warnings"][0]
    assert "--db b export -o" in run.text("--db a import b", 1)
