"""Correcting who played, and several games at once."""

import pytest


def places(run, db=""):
    return [each["places"] for each in run.json(f"{db} games")["games"]]


@pytest.mark.parametrize(
    ("change", "result"),
    [
        ("Ann Ed Bo Cy", {"Ann": 1, "Ed": 2, "Bo": 3, "Cy": 4}),
        ("--add Ed", {"Ann": 1, "Bo": 2, "Cy": 3, "Ed": 4}),
        ("Cy Ann", {"Cy": 1, "Ann": 2}),
        ("--drop Ann", {"Bo": 1, "Cy": 2}),
        ("--seat Bo=Ed", {"Ann": 1, "Ed": 2, "Cy": 3}),
        ("Ed Ann Cy", {"Ed": 1, "Ann": 2, "Cy": 3}),
        ("Cy won", {"Cy": 1, "Ann": 2, "Bo": 3}),
    ],
)
@pytest.mark.parametrize("form", ["json", "cheat"])
def test_who_played_is_corrected_here_and_on_another_laptop(run, change, result, form):
    def send(name):
        run(f"export -o {name}.{form}")
        run(f"--db other import {name}.{form}")

    run("record Ann Bo Cy")
    send("first")
    run(f"amend 1 {change}")
    send("second")
    run(f"import first.{form}")
    assert places(run) == places(run, "--db other") == [result]
    run("amend 1 --undo")
    send("third")
    assert places(run) == places(run, "--db other") == [{"Ann": 1, "Bo": 2, "Cy": 3}]
    run("doctor")


def test_a_game_with_moves_can_say_who_really_had_a_seat(run):
    run("new Ann Bo Cy")
    run.say("2 A", "Bo+", "Bo wins")
    run("export -o first.json")
    run("--db other import first.json")
    run("amend 1 --seat Bo=Ed")
    run("export -o second.json")
    run("--db other import second.json")
    for db in ("", "--db other"):
        assert run.json(f"{db} stats Ed")["catches"] == 1
    run("amend 1 --add Flo", 1)
    run("undo")
    assert run.json("stats Bo")["wins"] == 1


@pytest.mark.parametrize("change", ["Di", "Di Cy", "Ed Flo Cy Di"])
def test_an_order_that_may_be_cut_short_drops_nobody(run, change):
    run("record Ann Bo Cy Di")
    assert "--winner" in run.text(f"amend 1 {change}", 1)


def test_a_fine_follows_its_player_and_is_never_dropped(run):
    run("record Ann Bo Cy")
    run("forfeits add Cy 50p")
    run("amend 1 --drop Cy", 1)
    run("amend 1 --drop Ann")
    assert [each["player"] for each in run.json("forfeits")["owed"]] == ["Cy"]


def test_a_game_can_be_scored_by_other_rules(run):
    run("record Ann Bo")
    run("amend 1 --rules russian --set scoring.places=[7]")
    assert run.table("--rules russian")["Ann"] == 7
    run("amend 1 --undo")
    assert run.table("--rules house")["Ann"] == 3


def test_several_games_are_one_deed(run):
    for _ in range(6):
        run("record Ann Bo")
    assert [each["game"] for each in run.json("void 2-4 6")["games"]] == [2, 3, 4, 6]
    run("unvoid 3,4")
    run("amend 1 5 --friendly")
    assert run.table(figure="games")["Ann"] == 2
    run("undo")
    run("league new pub")
    run("league add pub 1-3")
    assert run.table("--league pub", "games")["Ann"] == 2
    for refused in ("void 1-9", "void 2 6", "amend 1-2 Bo Ann", "void 1 x"):
        run(refused, 1)
    assert run.table(figure="games")["Ann"] == 4


def test_games_by_date_and_the_last_few(run):
    for date in ("2025-12-05", "three weeks ago", "today"):
        run(["record", "Ann", "Bo", "--date", date])
    assert [each["game"] for each in run.json("games --last 2")["games"]] == [2, 3]
    assert [each["game"] for each in run.json("games --date '5 dec 2025'")["games"]] == [1]


def test_a_winner_alone_takes_the_last_games_players(run):
    run("record --winner Bo", 1)
    run("record Ann Bo Cy")
    assert run.json("record --winner Bo")["players"] == ["Ann", "Bo", "Cy"]


def test_a_word_of_a_players_name_is_that_player_in_an_amendment(run):
    run(["record", "Ann", "Grandma Jo", "Bo"])
    run("amend 1 Grandma Ann Bo")
    assert run.table() == {"Grandma Jo": 3, "Ann": 2, "Bo": 1}


def test_adding_a_game_to_a_season_that_is_over_says_so(run):
    run("league new pub --games 1")
    run("record Ann Bo --date 2026-01-02 --league pub")
    run("record Ann Bo --date 2026-01-01")
    assert "That changes pub, season 1, which is over" in run.text("league add pub 2")


def test_a_month_in_which_the_league_did_not_play_is_asked_of_every_game(run):
    run("record Bo Ann --date 2025-11-03")
    run("league new pub --games 5")
    run("league use pub")
    run("record Ann Bo")
    assert run.json(["ask", "who won most in November 2025"])["answers"][0]["verdict"] == "Bo"
