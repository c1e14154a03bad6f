"""What each format stored opens whole. The files in tests/frozen/ are never edited."""

import json
import shutil
from typing import get_args

import pytest

from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import Statement
from cheat_ref.ledger.amendments import Amendment
from tests.helpers import ROOT

FIRST, *LATER = FORMATS = sorted((ROOT / "tests/frozen").iterdir())
SOURCES = ("ledger.sqlite", "export.json", "export.cheat")


def stored(path):
    return json.loads(path.read_text(encoding="utf-8"))


def contains(new, old):
    """Later formats may add fields, and must keep the rest."""
    if isinstance(old, dict):
        return all(key in new and contains(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(contains, new, old))
    return new == old


def opened(run, source):
    if source.suffix == ".sqlite":
        shutil.copy(source, "ledger.db")
    else:
        run(["import", source])
    return json.loads(run("export").stdout)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_no_stored_kind_or_field_is_renamed_or_removed(folder):
    kinds = (*get_args(Statement), *get_args(Outcome), *get_args(Amendment))
    today = {kind.__struct_config__.tag: set(kind.__struct_fields__) for kind in kinds}
    for line in (folder / "kinds.txt").read_text().splitlines():
        kind, *names = line.split()
        assert today[kind] >= set(names)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_every_game_is_there_and_can_be_played_on(run, folder, source):
    assert contains(opened(run, folder / source)["games"], stored(folder / "export.json")["games"])
    assert run.json("doctor")["disagreements"] == []
    unfinished = next(g for g in run.json("games")["games"] if g["status"] == "unfinished")
    run(f"say --game {unfinished['game']} '1 7'")


@pytest.mark.parametrize("source", SOURCES)
def test_the_first_format_keeps_its_points(run, source):
    opened(run, FIRST / source)
    assert run.table() == stored(FIRST / "points.json")


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("folder", LATER, ids=lambda folder: folder.name)
def test_a_later_format_keeps_its_standings_leagues_forfeits_and_rules(run, folder, source):
    export, frozen = opened(run, folder / source), stored(folder / "export.json")
    for key in ("player_events", "league_events"):  # the upgrade may add one
        assert contains(export[key][: len(frozen[key])], frozen[key])
    shutil.copy(next(folder.glob("*.toml")), ".")
    for command, answer in stored(folder / "answers.json").items():
        today = run.json(command)
        for owed in answer.get("owed", ()) if source != "ledger.sqlite" else ():
            del owed["game"]  # a game's number is each laptop's own
        assert contains(today, answer), command


@pytest.mark.parametrize("source", SOURCES)
def test_what_format_2_ruled_or_joined_otherwise_stays_as_it_was(run, source):
    """Games whose gaps are ruled differently today, and leagues that became one by their name."""
    folder = ROOT / "tests/cases/format_2"
    opened(run, folder / source)
    run("export -o again.cheat")
    run("--db again import again.cheat")
    for laptop in ("ledger.db", "again"):
        for command, answer in stored(folder / "answers.json").items():
            assert contains(run.json(f"--db {laptop} {command}"), answer), command
        assert run.json(f"--db {laptop} doctor")["disagreements"] == []
        games = run.json(f"--db {laptop} games")["games"]
        (unfinished,) = (game["game"] for game in games if game["status"] == "unfinished")
        run(f"--db {laptop} say --game {unfinished} end")
