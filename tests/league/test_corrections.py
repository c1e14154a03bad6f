import pytest


@pytest.fixture
def before(run):
    run("record Ann Bo Cy --date 2026-01-13")
    run("record Anne Bo")
    return run.json("scoreboard")


@pytest.mark.parametrize(
    ("change", "reverse", "points"),
    [
        (
            "players rename bo Bob",
            "players rename Bob Bo",
            {"Bob": 4, "Ann": 3, "Anne": 3, "Cy": 1},
        ),
        ("players merge Anne Ann", "players unmerge Anne", {"Ann": 6, "Bo": 4, "Cy": 1}),
        (
            "amend 1 Cy Ann=Bo --reason oops",
            "amend 1 --undo",
            {"Bo": 4, "Cy": 3, "Anne": 3, "Ann": 2},
        ),
        ("amend 1 --friendly", "amend 1 --scored", {"Anne": 3, "Bo": 2}),
        ("void last", "unvoid last", {"Ann": 3, "Bo": 2, "Cy": 1}),
    ],
)
def test_each_takes_effect_at_once_and_can_be_reversed(run, before, change, reverse, points):
    run(change)
    assert run.table() == points
    run("doctor")
    assert run.table() == points
    run(reverse)
    assert run.json("scoreboard") == before


@pytest.mark.parametrize(
    "command",
    [
        "players merge Ann Bo",
        "players merge Ann ann",
        "players rename Ann BO",
        "players rename Ann 7",
        "players unmerge Ann",
        "amend 1 Ann Zed",
        "amend 1 --undo",
        "amend 9 --friendly",
        "unvoid 1",
    ],
)
def test_refusals_change_nothing(run, before, command):
    run(command, 1)
    assert run.json("scoreboard") == before


def test_merged_names_are_one_player_through_any_chain(run, before):
    run("record Annie Di")
    run("players merge Anne Annie")
    run("players merge Annie Ann")
    assert run.json("stats Anne")["games"] == 3
    assert "same player" in run.text("new Anne Ann", 1)
    run("players merge Di Anne", 1)
    run("players unmerge Annie")
    assert run.table(figure="games")["Annie"] == 2


def test_amending_keeps_the_moves(run):
    run("new Ann Bo")
    run.say("2 7", "end")
    run("amend 1 Bo Ann --date 2026-01-13")
    (game,) = run.json("games")["games"]
    assert (game["places"], game["date"], game["statements"]) == (
        {"Bo": 1, "Ann": 2},
        "2026-01-13",
        2,
    )


def test_names_match_whatever_their_case_or_unicode_form(run):
    run("record Zoë Bo")
    run(["record", "ZOE\u0308", "bo"])
    assert run.table() == {"Zoë": 6, "Bo": 4}


def test_a_stranger_is_announced_and_never_taken_for_a_prefix(run):
    run("record Ann Bo")
    assert "New player Anne (did you mean Ann?)" in run.text("new Anne Bo")
    assert list(run.json("new An Bo")["state"]["hands"]) == ["An", "Bo"]


def test_a_game_goes_on_under_a_new_name(run):
    run("new Ann Bo")
    run("players rename Ann Zed")
    assert run.say("Zed: 1 7")["state"]["claim"]["player"] == "Zed"


def test_a_game_with_an_amended_result_takes_no_more_moves(run):
    run("new Ann Bo")
    run("amend 1 Bo Ann")
    assert run.say("note fine", "1 7", status=1)["refusal"]["rule"] == "game_over"
    run("amend 1 --undo")
    run.say("1 7")


def test_a_recap_tells_an_amended_result_from_a_later_change_of_players(run):
    run("record Ann Bo Cy")
    run("amend 1 Bo Ann Cy")
    run("amend 1 --seat Cy=Di")
    told = [line.split(" on ")[0].strip() for line in run.text("show 1").splitlines()]
    amendments = [line for line in told if line.startswith("Amended")]
    assert amendments == ["Amended the result", "Amended the players and the result"]
