from datetime import date, datetime, timedelta

import pytest

from cheat_ref.support import dates
from cheat_ref.support.errors import Refusal

MOVES = ("2 7", "Bo+", "3 7", "Cy-", "Cy fouls", "count Ann 0")


def test_points_follow_places_and_ties_share(run):
    run("record Ann Bo=Cy Di")
    assert run.table() == {"Ann": 3, "Bo": 2, "Cy": 2, "Di": 0}


def test_every_scoring_key_counts_and_scoring_can_be_replaced(run):
    scoring = "last=-10 per_card_left=-0.1 catch=100 wrong_call=-200 caught=-400 foul=-1000"
    run(["new", "Ann", "Bo", "Cy", *(f"--set=scoring.{each}" for each in scoring.split())])
    run.say(*MOVES)
    assert run.table() == {"Bo": 2 - 1.4 + 100, "Ann": 3 - 400, "Cy": 1 - 10 - 2 - 200 - 1000}
    assert run.table("--scoring canadian") == {"Ann": 0, "Bo": 0, "Cy": -1}


def test_places_that_are_not_known_earn_nothing_and_rate_as_tied(run):
    run("record Ann Bo Cy --winner Bo")
    run("record Di Ed Flo --loser Ed --rules canadian")
    assert run.table() == {"Bo": 3, "Ann": 0, "Cy": 0, "Di": 0, "Flo": 0, "Ed": -1}
    rating = run.table(figure="rating")
    assert (
        rating["Bo"]
        > rating["Di"]
        == rating["Flo"]
        > 1000
        > rating["Ann"]
        == rating["Cy"]
        > rating["Ed"]
    )


def test_ratings_go_by_the_date_played_and_settle(run):
    results = [("Ann Bo", "2026-01-01"), ("Bo Ann", "2026-02-01")]
    for ledger, order in (("a.db", results), ("b.db", results[::-1])):
        for names, day in order:
            run(f"--db {ledger} record {names} --date {day}")
    assert run.table("--db a.db", "rating") == run.table("--db b.db", "rating")
    assert run.table("--db a.db", "provisional")["Ann"]
    for names in ("Ann Bo Cy Di", "Di Cy Bo Ann") * 5:
        run(f"record {names}")
    assert not run.table(figure="provisional")["Ann"]


def test_only_finished_scored_games_count_and_unfinished_ones_are_mentioned(run):
    run("record Ann Bo --friendly")
    run("record Ann Bo")
    run("void 2")
    run("new Ann Bo")
    run("say abandon")
    run("new Ann Bo")
    assert run.table() == {}
    assert "1 unfinished game not counted (4)" in run.text("scoreboard")
    run("amend 4 --winner Bo")
    assert run.table() == {"Bo": 3, "Ann": 2}


@pytest.mark.parametrize(
    ("options", "games"),
    [("", 4), ("--tonight", 1), ("--year 2021", 2), ("--since 2021-06-01 --until '31 Dec 2021'", 1),
     ("--rules verish", 1), ("--min-games 5", None)],
)  # fmt: skip
def test_filters(run, options, games):
    run("record Ann Bo --date 2021-01-13 --rules russian")
    run("record Ann Bo --date '2022-01-01 04:59'")
    run("record Ann Bo --date '2022-01-01 05:00'")
    run("record Ann Bo")
    assert run.table(options, "games").get("Ann") == games


def test_the_tie_break_and_other_orders(run):
    for names in ("Bo Ann Cy", "Di Ed Ann", "Ed Cy Al"):
        run(f"record {names}")
    assert list(run.table()) == ["Ed", "Bo", "Di", "Ann", "Cy", "Al"]
    assert list(run.table("--sort average"))[:3] == ["Bo", "Di", "Ed"]


def test_titles_need_a_sample_and_sharing_is_plain(run):
    run("new Ann Bo")
    run.say(*("allow Ann: 1 7", "Bo+") * 4, "end")
    assert run.json("scoreboard")["titles"] == []
    run.say("undo", "allow Ann: 6 7", "Bo+", "end")
    assert run.text("scoreboard --share").splitlines()[-3:] == [
        "Best lie detector: Bo (right in 5 of 5 calls)",
        "Most often caught: Ann (caught in 5 of 5 calls)",
        "Biggest pickup: Ann (6 cards)",
    ]


def test_stats_count_only_what_stands(run):
    run("new Ann Bo Cy")
    run.say("9 2", "Cy+", "u", "u", *MOVES)
    for _ in range(2):
        run("record Ann Bo Cy")
    bo = run.json("stats BO")
    figures = ("claims", "calls", "catches", "wrong_calls", "caught", "challenged", "nemesis")
    assert [bo[figure] for figure in figures] == [1, 1, 1, 0, 0, 1, "Ann"]
    assert "1 called, 1 caught" in run.text("stats Ann")


def test_a_recap_tells_the_story_and_the_table_at_any_statement(run):
    run("new Ann Bo Cy --counts 3,9,9")
    run.say("3 7", "Bo+", "allow 1 2", "rule passing=yes", "note pizza", "end")
    recap = run.text("show last")
    for words in ("trying to go out", "Allowed by the table", "New rule", "pizza", "9→8"):
        assert words in recap
    assert run.json("show 1 --at 1")["state"]["phase"] == "last-call"
    run("show 1 --at 7", 1)


def test_the_audit_waits_for_the_end(run):
    run("new Ann Bo --hand 'Ann=7 K Q' --hand 'Bo=2 3 4'")
    run.say("2 7", "1 8")
    run("audit 1", 1)
    run.say("end")
    assert [lie["claim"] for lie in run.json("audit 1")["lies"]] == [1, 2]


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [("scoreboard", 0, "cheat-ref play"), ("games", 0, "No games yet"), ("stats Ann", 1, "Nobody"),
     ("show last", 1, "no games"), ("show x", 1, "not a game"), ("status", 1, "No game"),
     ("scoreboard --since soon", 1, "2026-01-13"), ("record A B --date 1/2/2026", 1, "could be"),
     ("record A B --winner C", 1, "not one of"), ("scoreboard --rules rusian", 1, "russian")],
)  # fmt: skip
def test_an_empty_ledger_and_slips_get_help(run, command, status, words):
    assert words in run.text(command, status)


def test_typed_dates():
    assert dates.read_date("13/1/2026") == dates.read_date("Jan 13th, 2026") == date(2026, 1, 13)
    assert dates.read_date("yesterday") == dates.tonight() - timedelta(days=1)
    assert dates.read_date("tuesday").weekday() == 1
    assert timedelta() <= date.today() - dates.read_date("1 March") <= timedelta(days=366)
    assert dates.night_of(datetime(2026, 1, 1, 4, 59)) == date(2025, 12, 31)
    for slip in ("2026-13-01", "2026-02-30", "March", "7", "9999-01-01"):
        with pytest.raises(Refusal):
            dates.read_date(slip)


@pytest.mark.parametrize("tie", ["Ann=Bo", "Ann = Bo", "Ann= Bo"])
def test_a_tie_may_be_typed_with_spaces(run, tie):
    assert run.json(f"record {tie} Cy")["places"] == {"Ann": 1, "Bo": 1, "Cy": 3}


def test_a_known_name_that_ends_in_an_equals_sign_is_no_tie(run):
    run("new A= Bo Cy")
    assert run.json("amend 1 --winner Bo")["places"] == {"Bo": 1}
    assert run.json("record A= Bo Cy")["places"] == {"A=": 1, "Bo": 2, "Cy": 3}


def test_only_an_unfinished_game_that_would_count_is_mentioned(run):
    for options in ("", "--friendly", ""):
        run(f"new Ann Bo {options}")
        run.say("1 7")
    run("void 3")
    assert run.json("scoreboard")["unfinished"] == [1]


def test_someone_with_only_a_bonus_has_it_as_their_average(run):
    run("record Cy Di")
    run("league new pub")
    run("record Ann Bo --league pub")
    run("league bonus pub Cy 2")
    assert run.table("--league pub", "points_per_game")["Cy"] == 2
