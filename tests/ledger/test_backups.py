"""A backup holds everything, and nothing is overwritten without a copy."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cheat_ref.ledger import database
from tests.helpers import ROOT


@pytest.fixture
def family(run):
    run("rules new family --set scoring.places=[10,5,1]")
    run("rules use family")
    run("league new pub --rules family")
    run("league use pub")
    run("record Ann Bo")


def new_laptop():
    Path("ledger.db").unlink()
    shutil.rmtree("rules", ignore_errors=True)


def points_for_a_win(run, options=""):
    run(f"record Winner Ann {options}")
    points = run.table("--league none")["Winner"]
    run("undo")
    return points


def test_a_new_laptop_gets_the_rule_files_the_default_and_the_league_in_use(run, family):
    run("rules set family scoring.places=[12]")
    text = Path("rules/family.toml").read_text()
    run("backup copy.db")
    new_laptop()
    run("restore copy.db")
    assert Path("rules/family.toml").read_text() == text
    assert points_for_a_win(run) == points_for_a_win(run, "--league none") == 12
    assert run.json("record Cy Bo")["league"] == "pub"


def test_a_file_that_was_in_the_way_is_kept_and_named(run, family):
    run("backup copy.db")
    new_laptop()
    run("rules new family --set jokers=3")
    run("rules new mine")
    (written, _) = sorted(run.json("restore copy.db")["rule_files"], key=lambda f: not f["kept"])
    assert "jokers = 3" in Path(written["kept"]).read_text()
    assert points_for_a_win(run) == 10 and Path("rules/mine.toml").exists()


def test_rules_from_other_folders_are_taken_in(run):
    Path("base.toml").write_text("[scoring]\nplaces = [7]")
    Path("ours.toml").write_text('extends = "./base.toml"')
    run("rules use ours.toml")
    run("backup copy.db")
    new_laptop()
    for name in ("base.toml", "ours.toml"):
        Path(name).unlink()
    run("restore copy.db")
    assert points_for_a_win(run) == 7


@pytest.mark.parametrize("suffix", ["json", "cheat"])
def test_a_full_export_carries_the_rule_files(run, family, suffix):
    run("rules new unused --from family")
    run(f"export -o all.{suffix}")
    new_laptop()
    assert run.json(f"import all.{suffix}")["rule_files"] == ["family.toml", "unused.toml"]
    assert points_for_a_win(run, "--rules unused") == 10 and points_for_a_win(run) == 3
    run("rules set family scoring.places=[12]")
    assert points_for_a_win(run, "--league pub") == 12
    run("import --undo")
    assert [path.name for path in Path("rules").glob("*.toml")] == ["family.toml"]


def test_an_import_replaces_no_rule_file_and_its_league_keeps_its_own(run, family):
    run("export -o all.json")
    new_laptop()
    run("rules new family")
    (warning,) = run.json("import all.json")["warnings"]
    assert "[10, 5, 1]" in Path(warning.split()[-1]).read_text()
    assert points_for_a_win(run, "--rules family") == 3
    assert points_for_a_win(run, "--league pub") == 10


@pytest.mark.parametrize("name", ["../out.toml", "ledger.db", ".hidden.toml", "a\\b.toml"])
def test_an_export_can_write_nothing_but_a_rule_file(run, family, name):
    Path("all.json").write_text(run("export").stdout.replace("family.toml", name))
    run("--db other import all.json", 1)
    assert not Path("out.toml").exists()


def test_a_new_file_of_the_same_name_does_not_take_a_league_over(run, family):
    Path("rules/family.toml").unlink()
    assert "keeps its own" in run.text("rules new family")
    assert points_for_a_win(run) == 10


def test_nor_does_one_after_a_backup_of_format_2(run):
    run(["restore", ROOT / "tests/frozen/2/ledger.sqlite"])
    Path("rules").mkdir(exist_ok=True)
    Path("rules/friday.toml").write_text("[scoring]\nplaces = [99]")
    assert points_for_a_win(run, "--league Crown") == 3


def test_saving_over_a_rule_file_keeps_the_old_one_and_names_it(run, family):
    before = Path("rules/family.toml").read_text()
    run("new Ann Bo --rules russian")
    assert "earlier" in run.text("rules save family")
    assert [path.read_text() for path in Path("rules/earlier").iterdir()] == [before]


@pytest.mark.parametrize(
    "command", ["export --year 1999 -o", "--db new export -o", "--db new backup"]
)
def test_nothing_takes_the_place_of_a_good_file(run, family, command):
    run("export -o good.json")
    before = Path("good.json").read_bytes()
    assert "left as it is" in run.text(f"{command} good.json --force", 1)
    assert Path("good.json").read_bytes() == before


def test_restore_gives_up_on_a_ledger_that_is_being_read(run, family, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.1)
    run("backup copy.db")
    run("record Cy Di")
    with closing(sqlite3.connect("ledger.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchone()
        assert "locked" in run.text("restore copy.db", 3)
    assert len(run.json("games")["games"]) == 2
