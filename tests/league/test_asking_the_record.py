"""Questions about past games."""

import pytest


@pytest.fixture
def ask(run):
    run("league new pub --games 2")
    run("league use pub")
    run("record Ann Bo Cy --date 2025-03-07")
    run("record Ann Cy Bo --date 2025-04-04 --rules russian")
    run("new Bo Cy Ann")
    run.say("2 A", "Cy+", "1 2", "Bo-", "Cy owes 50p", "end")
    run("amend 3 Bo Cy Ann")
    return lambda question: next(iter(run.json(["ask", question])["answers"]), {})


VERDICTS = {
    "who has won most": "Bo",
    "who has won the most ever?": "Ann",
    "who's come last most in 2025": ["Bo", "Cy"],
    "who has the fewest points in season 1": ["Bo", "Cy"],
    "how many points did Ann get last season": 6,
    "how many games has cy played altogether": 3,
    "how many times has Bo been caught": 1,
    "how many lies has Cy caught tonight": 1,
    "who made the most wrong calls tonight": "Bo",
    "how often has Ann finished ahead of Bo": 2,
    "how many times has Ann been beaten by Bo": 1,
    "has Cy ever won": "no",
    "has Ann won more games than Bo overall": "yes",
    "who won game 2": "Ann",
    "who came last in the last game": "Ann",
    "who lost on 7 March 2025": "Cy",
    "who wins most when we play russian in 2025": "Ann",
    "when did Ann last win": "2025-04-04",
    "when did Cy first play": "2025-03-07",
    "who is champion": "Ann",
    "did Bo win season 1": "no",
    "who owes what": "Cy",
    "how much does Cy owe": 0.5,
    "settle an argument, who has the most points in April 2025": "Ann",
    # Not wholly understood, or not on record
    "apart from Ann, who has won most": None,
    "in the summer, who won most": None,
    "who has never won": None,
    "how many times has Cy caught Bo": None,
    "who has the second most wins": None,
    "how many wins does Zed have": None,
    "who won game 9": None,
    "who won season 2": None,
    "when did Cy last win": None,
    "who won most in 2019": None,
}


def test_verdicts(ask):
    assert {question: ask(question).get("verdict") for question in VERDICTS} == VERDICTS


def test_an_answer_names_its_games_and_what_they_may_hide(ask):
    assert "pub, season 2 (game 3)" in ask("who has won most")["text"]
    assert "at least 1 catch" in ask("how many catches has Cy ever made")["text"]
    assert "at least" not in ask("how many catches has Cy made tonight")["text"]


def test_a_place_that_was_not_kept_gets_no_verdict(run):
    run("record Ann Bo Cy --winner Ann")
    for question in ("who came last in game 1", "has Bo ever come last", "has Bo ever beaten Cy"):
        assert run.json(["ask", question])["answers"][0]["verdict"] is None


def test_at_the_table_the_game_in_hand_comes_first(run):
    run("record Bo Ann")
    lines = "2 A\nBo+\nhow many times has Ann been caught this game?\nwho's winning?"
    said = run("play Ann Bo", input=lines).output
    assert "Ann has 1 time caught in this game" in said and "That covers" not in said


def test_two_players_side_by_side(run):
    run("record Ann Bo")
    assert [each["wins"] for each in run.json("stats Ann vs Bo")["players"]] == [1, 0]
    assert "Ann finished ahead in 1, and Bo in 0" in run.text("stats Ann Bo")


@pytest.mark.parametrize(
    "line",
    ["last seasons table", "show me the April 2025 table", "what were last season's results"],
)
def test_an_earlier_table_is_shown_at_the_prompt(run, ask, line):
    assert "1 Ann: " in run("play Ann Bo", input=line).output


def test_two_who_have_each_beaten_the_other_are_both_told_so(ask):
    assert "each has beaten the other" in ask("has Bo ever beaten Cy")["text"]
    assert "each has" not in ask("did Ann beat Bo in 2025")["text"]
