"""A league scored the group's own way."""

import pytest

from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.older_data import keep_past_scoring

BIG = "--set scoring.places=[10,5,1]"


def league(run, flags="", *results):
    run(f"league new pub {flags}")
    run("league use pub")
    for result in results:
        run(f"record {result}")


def champions(run, db=""):
    return [each["players"] for each in run.json(f"{db} league show pub")["champions"]]


def test_a_season_takes_the_scoring_of_its_first_game_and_another_says_so(run):
    league(run, "", "Ann Bo Cy")
    assert "as its first game was" in " ".join(run.text(f"record Bo Ann Cy {BIG}").split())
    assert run.table() == {"Ann": 5, "Bo": 5, "Cy": 2}
    assert run.json("stats Bo --league pub")["points"] == 5


def test_new_scoring_reaches_this_season_and_later_ones_and_says_who_moves(run):
    run(f"rules new big {BIG}")
    league(run, "--games 4", *["Ann Bo Cy"] * 4, "Ann Bo Cy", "Cy Bo Di Ann", "Di Bo Cy Ann")
    assert "Bo moves" not in run.text("league set pub --scoring big")
    assert run.table() == {"Bo": 15, "Cy": 12, "Di": 11, "Ann": 10}
    assert run.table("--season 1") == {"Ann": 12, "Bo": 8, "Cy": 4}
    assert "Cy moves up from 2nd to 1st" not in run.text("league set pub --min-games 1")
    assert "Bo moves down from 1st to 4th" in run.text("league set pub --best 1")
    for _ in range(3):
        run("undo")
    assert run.table()["Bo"] == 6


def test_a_season_that_ended_before_the_upgrade_keeps_its_table(run, tmp_path):
    league(run, "--games 2", "Ann Bo", f"Bo Ann {BIG}", "Ann Bo")
    with open_ledger(tmp_path / "ledger.db") as ledger, ledger.writing():
        keep_past_scoring(ledger, Leagues(ledger))
    run(f"record Bo Ann {BIG}")
    assert champions(run) == [["Bo"], ["Ann", "Bo"]]
    assert run.table("--season 1") == {"Bo": 12, "Ann": 8}


@pytest.mark.parametrize(
    ("flags", "results", "won"),
    [
        ("--best 1", ("Ann Bo", "Cy Bo", "Di Bo", "Ann Di"), ["Ann"]),
        ("--rank-by average", ("Ann Bo Cy", "Bo Cy", "Cy Bo", "Bo Cy"), ["Ann"]),
        ("--rank-by average --min-games 2", ("Ann Bo Cy", "Bo Cy", "Cy Bo", "Bo Cy"), ["Bo"]),
        ("--tie-break wins", ("Cy Bo Ann", "Ann Di", "Ed Bo", "Fay Gus"), ["Ann"]),
        ("--tie-break head-to-head", ("Cy Bo Ann", "Ann Di", "Ed Bo", "Fay Gus"), ["Bo"]),
    ],
)
def test_the_table_and_the_title_follow_the_leagues_terms_on_every_laptop(run, flags, results, won):
    league(run, f"--games 4 {flags}", *(f"{each} --league pub" for each in results))
    run("export -o all.json")
    run("--db other import all.json")
    assert champions(run) == champions(run, "--db other") == [won]


def test_only_the_best_games_earn_points(run):
    league(run, "--best 2", "Ann Bo", "Bo Ann", "Ann Bo")
    assert run.table() == {"Ann": 6, "Bo": 5}
    assert run.table(figure="games") == {"Ann": 3, "Bo": 3}
    assert run.table(figure="points_per_game") == {"Ann": 3, "Bo": 2.5}
    run("record Bo Ann")
    assert run.table(figure="points_per_game") == {"Ann": 3, "Bo": 3}


def test_too_few_games_end_no_race(run):
    league(run, "--points 3 --min-games 2", "Ann Bo")
    assert champions(run) == []
    run("record Bo Cy")
    assert champions(run) == [["Bo"]]


def test_a_bonus_is_shown_travels_can_end_a_race_and_is_one_undo(run):
    league(run, "--points 6", "Ann Bo")
    run("league bonus pub Ann -2 --reason late")
    assert run.table() == {"Bo": 2, "Ann": 1} and "Ann -2 penalty: late" in run.text("scoreboard")
    assert "Bo is the champion" in run.text("league bonus pub Bo 4")
    run("export -o all.cheat")
    run("--db other import all.cheat")
    assert champions(run, "--db other") == [["Bo"]]
    run("undo")
    assert champions(run) == []
    run("redo")
    assert champions(run) == [["Bo"]]


@pytest.mark.parametrize("points", ["0", "nan", "inf", "lots"])
def test_a_bonus_must_be_a_number_of_points(run, points):
    league(run, "", "Ann Bo")
    assert run(f"league bonus pub Ann {points}", None).exit_code in (1, 2)
    assert run.table() == {"Ann": 3, "Bo": 2}


def test_each_player_beaten_can_score(run):
    rules = "--set scoring.places=[] --set scoring.per_beaten=2"
    run(f"record Ann Bo=Cy Di {rules}")
    run(f"record Ed Flo Gus --winner Ed {rules}")
    assert run.table() == {"Ann": 6, "Ed": 4, "Bo": 2, "Cy": 2, "Di": 0, "Flo": 0, "Gus": 0}


@pytest.mark.parametrize("flags", ["--points 10 --best 3", "--points 5 --rules nothing"])
def test_a_race_that_cannot_be_finished_is_refused(run, flags):
    run("rules new nothing --set scoring.places=[]")
    assert "Nobody could finish" in run.text(f"league new pub {flags}", 1)
    run("league new pub")
    run(f"league set pub {flags}", 1)


def test_small_tables_are_shared_out(run):
    league(run)
    small = []
    for _ in range(7):
        for table in run.json("league draw pub A1 B1 C1 D1 E1 F1 G1")["tables"]:
            run(["record", *table, "--league", "pub"])
            small += table if len(table) == 3 else []
    assert {small.count(name) for name in small} == {3}


def test_a_match_counts_for_its_league_too(run):
    league(run, "", "Ann Bo")
    run("play Ann Bo", input="match 3\nBo wins\n")
    assert run.table() == {"Ann": 5, "Bo": 5}
    assert [each["games"] for each in run.json("league list")["leagues"]] == [0, 2]
    run("export --league pub -o pub.json")
    run("--db other import pub.json")
    assert run.json("--db other league show pub")["games"] == 2


def test_a_match_is_no_reason_to_hear_of_leagues(run):
    run("play Ann Bo", input="match 3\nBo wins\n")
    assert "league" not in run.text("new Ann Bo") + run.text("scoreboard")


@pytest.mark.parametrize(
    ("command", "lines"),
    [("record Mia Leo", ""), ("new Mia Leo", ""), ("play Ann Bo", "new game Mia Leo")],
)
def test_strangers_stay_out_of_the_league_and_its_rules(run, command, lines):
    league(run, "--rules russian", "Ann Bo")
    assert "To put it in" in " ".join(run(command, input=lines).output.split())
    last = run.json("games --last 1")["games"][0]
    assert (last["players"], last["league"], last["rules"]) == (["Mia", "Leo"], None, "house")


def test_tonight_is_this_tables_night(run):
    run("record Mia Leo")
    said = run("play Ann Bo", input="Ann wins\n? who has won most tonight").output
    assert "Mia" not in said and "Ann has the most wins" in said


@pytest.mark.parametrize("other", ["none", "club"])
def test_tonights_table_of_the_league_in_use_mentions_the_other_games(run, other):
    league(run, "", "Ann Bo", "Di Ed --league none --date 2025-01-01")
    run("league new club")
    assert "outside pub" not in run.text("scoreboard --tonight")
    run(f"record Mia Leo --league {other}")
    run("new Ann Bo")
    assert set(run.table("--tonight")) == {"Ann", "Bo"}
    assert "1 game outside pub" in run.text("scoreboard --tonight")
    assert "1 game outside pub" in run("scoreboard --tonight --share").stderr
    assert "outside pub" not in run.text("scoreboard --tonight --league pub")
    assert set(run.table("--tonight --league none")) == {"Ann", "Bo", "Mia", "Leo"}


def test_the_scoreboard_has_one_footnote_and_no_early_rating(run):
    run("record Ann Bo Cy Di")
    assert "Rating" not in run.text("scoreboard")
    for _ in range(9):
        run("record Ann Bo Cy Di")
    assert run.text("scoreboard").split("\n\n")[-1].count("\n") == 1
    assert "Rating" in run.text("scoreboard")
