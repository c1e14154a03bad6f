"""`undo` takes back the last thing done, whichever command did it, and `redo` restores it."""

import random
from pathlib import Path

import pytest

SHEET = "Date,Players,Winner\n2026-01-13,Ann+Zed,Zed\n"
DEEDS = {
    "record Cy Di": "the recording of game 5 (Cy and Di)",
    "void 2": "the voiding of game 2",
    "unvoid 3": "the unvoiding of game 3",
    "amend 2 Bo Ann --date 2026-01-02": "the amendment of game 2",
    "amend 1 --undo": "the removal of the last amendment of game 1",
    "players rename Bo Bob": "the renaming of Bo to Bob",
    "players merge Anne Ann": "the merging of Anne into Ann",
    "players hide Bo": "the hiding of Bo",
    "league new club --games 2": "the making of the league club",
    "league use pub": "the switch to the league pub",
    "league close pub": "the closing of pub, season 2",
    "league reopen pub": "the reopening of pub, season 1",
    "league rename pub inn": "the renaming of the league pub to inn",
    "league remove pub": "the removal of the league pub",
    "forfeits paid Bo": "the paying of Bo's forfeit (tea)",
    "import sheet.csv": "the import of sheet.csv",
    "restore early.db": "the restoring of early.db",
    "rules new monday": "the making of the monday rules",
    "rules set family jokers=2": "the change to the family rules",
    "rules use family": "the choice of default rules",
}


@pytest.fixture
def evening(run):
    Path("sheet.csv").write_text(SHEET)
    run("record Anne Bo")
    run("backup early.db")
    run("rules new family")
    run("league new pub")
    run("amend 1 --league pub")
    run("league close pub")
    run("record Ann Bo --league pub --set loser_forfeit=tea")
    run("record Bo Ann")
    run("void 3")
    run("new Ann Bo")
    run.say("Ann wins")


def everything(run):
    reports = ("games", "scoreboard", "players list", "league list", "forfeits", "rules list")
    files = {path.name: path.read_text() for path in Path("rules").glob("*.*")}
    return [run.json(report) for report in reports], files


@pytest.mark.parametrize("command", DEEDS)
def test_each_command_is_taken_back_and_restored(run, evening, command):
    before = everything(run)
    run(command)
    after = everything(run)
    assert after != before
    for _ in range(2):
        assert f"Took back {DEEDS[command]}." in run.text("undo")
        assert everything(run) == before
        assert f"Restored {DEEDS[command]}." in run.text("redo")
        assert everything(run) == after
    assert run.json("doctor")["ok"]


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_commands_unwinds_in_order_and_winds_up_again(run, evening, seed):
    states, commands = [everything(run)], [*DEEDS, "import --undo", "say --game 4 'note hi'"]
    for command in random.Random(seed).choices(commands, k=12):
        if run(command, None).exit_code == 0 and everything(run) != states[-1]:
            states.append(everything(run))
    for word, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            now = everything(run)
            while everything(run) == now:  # past any command that changed nothing
                run(word)
            assert everything(run) == state


def test_it_goes_back_through_commands_and_lines_and_stops_at_a_deal(run):
    run("record Ed Flo")
    run("new Ann Bo")
    run.say("Ann wins")
    run("record Cy Di")
    assert run.json("undo")["state"]["places"] == {"Ann": 1, "Bo": 2}
    assert [each["name"] for each in run.json("players list")["players"]] == [
        *("Ann", "Bo", "Ed", "Flo")
    ]
    assert run.json("undo")["state"]["places"] == {}
    for _ in range(2):
        refusal = run.json("undo", 1)["refusal"]
        assert refusal["rule"] == "undo" and "cheat-ref void 2" in refusal["message"]
    assert run.table() == {"Ed": 3, "Flo": 2}


def test_a_named_game_loses_its_last_line_whatever_was_done_since(run):
    run("new Ann Bo")
    run.say("1 7", "Ann wins")
    run("record Cy Di")
    assert "undo --game 1" in run.text("say undo", 1)
    assert run.json("undo --game 1")["state"]["phase"] == "play"
    assert run.table() == {"Cy": 3, "Di": 2}
    assert run.json("redo")["state"]["phase"] == "over"


def test_something_new_leaves_nothing_to_restore(run):
    run("record Ann Bo")
    run("undo")
    run("record Cy Di")
    assert "nothing to restore" in run.text("redo", 1)
    assert [game["game"] for game in run.json("games")["games"]] == [2]


def test_another_laptop_hears_of_an_undo(run):
    run("--db a record Ann Bo")
    run("--db a void 1")
    for command in ("export -o 1.json", "undo", "export -o 2.json"):
        run(f"--db a {command}")
    run("--db b import 1.json 2.json")
    assert run.table("--db b") == {"Ann": 3, "Bo": 2}


def leagues(run):
    return [each["name"] for each in run.json("league list")["leagues"]]


def test_at_the_table_it_takes_back_the_last_thing_done_there(run):
    said = run("play Ann Bo", input="2 7\nmatch 10\nundo").output
    assert "Took back the match." in said
    assert leagues(run) == [] and run.json("status")["state"]["pile"] == 2
    run("record Cy Di")
    run("play --game 1", input="match 5\nu\nredo\nsave friday\nu")
    assert len(leagues(run)) == 1 and not Path("rules/friday.toml").exists()
    run("play --game 1", input="u\nu")
    assert run.json("status")["state"]["pile"] == 0 and run.table() == {"Cy": 3, "Di": 2}


def test_a_match_for_the_next_game_is_taken_back_and_a_deal_is_not(run):
    run("league new pub")
    said = run("play Ann Bo --league pub", input="Ann wins\nmatch 10\nundo\nagain\nundo").output
    assert "the deal of game 2, which can't be taken back" in " ".join(said.split())
    games = run.json("games")["games"]
    assert [(game["league"], game["status"]) for game in games] == [
        *(("pub", "finished"), ("pub", "unfinished"))
    ]


def test_it_loses_no_edit_that_was_made_by_hand(run):
    run("rules new friday")
    Path("rules/friday.toml").write_text("jokers = 2")
    assert "edited since" in run.text("undo", 1)
    assert Path("rules/friday.toml").read_text() == "jokers = 2"


def test_an_amendment_that_was_made_again_later_is_taken_back_both_times(run):
    run("record Ann Bo Cy")
    for order in ("Bo Ann Cy", "Cy Ann Bo", "Bo Ann Cy"):
        run(f"amend 1 {order}")
    for _ in range(3):
        run("undo")
    assert run.table() == {"Ann": 3, "Bo": 2, "Cy": 1}
