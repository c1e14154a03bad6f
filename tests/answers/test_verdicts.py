"""Verdicts that the engine works out, house rules from words, and beginners' questions."""

from contextlib import suppress

import pytest

from benchmarks.verdicts import answered, cases, marked
from cheat_ref.answers import ask
from cheat_ref.answers.plain.clauses import PlainClause
from cheat_ref.answers.plain.synonyms import SYNONYMS
from cheat_ref.answers.plain.translating import plain_words
from cheat_ref.game.live_game import LiveGame
from cheat_ref.rule_files.library import load
from cheat_ref.support.errors import Refusal
from tests.answers.test_disputes_in_play import TWO_CLAIMS, asked
from tests.helpers import ROOT, play
from tests.wild_play import random_setup, random_statement, seeded

WORKED = [*cases(ROOT / "tests/cases/verdicts.jsonl"), *cases(ROOT / "tests/cases/wishes.tsv")]


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case.question)
def test_a_worked_case(case):
    answer = answered(case)
    assert marked(case, answer) == "right"
    assert set(answer.rules) & set(case.table.get("rule", answer.rules))


@pytest.mark.parametrize(("name", "least"), [("verdicts.jsonl", 0.95), ("wishes.tsv", 0.93)])
def test_the_questions_that_it_was_tuned_on_stay_answered(name, least):
    marks = [marked(each, answered(each)) for each in cases(ROOT / f"benchmarks/tuned_{name}")]
    assert marks.count("right") >= least * len(marks)
    assert marks.count("wrong") <= 0.01 * len(marks)


def test_the_verdict_leads_and_what_was_supposed_is_said(run):
    run("new Ann Bo Cy Di")
    run.say("2 7", "3 8")
    first = run.json(["ask", "if Bo gets caught, how many cards will he be holding"])["answers"][0]
    assert (first["verdict"], first["changes"]) == (15, {})
    assert first["text"].startswith("15. Bo would have 15 cards.\nSupposing: Someone calls")
    assert run.json("show 1")["statements"] == 2


def test_a_supposition_may_be_any_line_of_the_notation():
    assert asked("if Cy gives 2 to Bo, how many cards has Bo got", TWO_CLAIMS).verdict == 12


@pytest.mark.parametrize(
    "question",
    [
        *("if Di calls, who picks up", "is Bo lying", "can i retract a call"),
        *("if Bo juggles the jokers who leads", "can i trust my landlord", "can Cy play 9s or 10s"),
        *(
            "when can i discard a set",
            "can i play zero cards",
            "what do i earn for going out first",
        ),
    ],
)
def test_what_is_unsure_gets_no_verdict(question):
    response = ask(question, load("house"), play(TWO_CLAIMS))
    assert [each.verdict for each in response.answers if each.verdict is not None] == []


def test_an_unsure_count_is_a_range_in_words():
    answer = asked("how many cards has Bo got", "2 7; now Cy")
    assert answer.verdict is None and "9 to 12 cards" in answer.ruling
    assert asked("what can Cy play", "2 7; now Cy").verdict is None


@pytest.mark.parametrize(
    "question",
    [
        *(
            "if Bo calls, who picks up",
            "if Bo calls and Ann was honest, how many cards has Ann got",
        ),
        *("how many cards has Ann got", "can Ann discard kings", "is it a lie", "can Bo play 3 7s"),
        "if Bo calls and catches her, can Ann discard kings",
    ],
)
def test_no_what_if_gives_a_card_away(question):
    deal = "players: Ann, Bo; deal: virtual; set: count_lies=true; hand Bo: 3h 4s 9d; hand Ann: "
    honest = asked(question, deal + "7h 7s 5d 5c 2c 3c; Ann: 2 7 with 7h 7s")
    assert honest == asked(question, deal + "Kh Ks Kd Kc 2c 3c; Ann: 2 7 with Kd Kc 2c")


@pytest.mark.parametrize("chance", list(seeded(12)))
def test_any_question_of_any_game_is_answered_without_a_fault(chance):
    game = LiveGame(random_setup(chance))
    words = [*SYNONYMS, *game.table.names, "7s", "2", "joker", "hearts", ",", "and", "?"]
    for _ in range(40):
        with suppress(Refusal):
            game.say(random_statement(chance, game))
        steps, parts = len(game.steps), chance.choice(WORKED).question.split()
        parts = [
            chance.choice(game.table.names) if each in ("Ann", "Bo", "Cy", "Di") else each
            for each in parts
        ]
        for _ in range(chance.randrange(3)):
            parts.insert(chance.randrange(len(parts)), chance.choice(words))
        assert ask(" ".join(parts), game.table.rules, game).nearest
        assert len(game.steps) == steps


@pytest.mark.parametrize(
    ("cue", "fits"),
    [
        ("may_NAME RANK", True),
        ("play>may", False),
        ("pass|play -not", True),
        ("x; ^_may 2_7", True),
    ],
)
def test_a_cue(cue, fits):
    assert PlainClause(plain_words("could Bo put two sevens down", ["Bo"])).says(cue) == fits


def test_a_wish_at_the_prompt_is_offered_and_enter_grants_it(terminal):
    table = terminal("play", "Ann", "Bo", "Cy")
    table.wait_for("any ›")
    table.type("winner gets 5 points and second gets 2", "› rule scoring.places=[5, 2]")
    table.type("", "New rule: Points are 5 for 1st and 2 for 2nd.")
    table.type("? we play with two jokers", "› redeal jokers=2")
    table.type("? everyone gets three calls a game", "› note House rule: everyone gets three")


def test_a_new_deal_takes_any_value_that_a_wish_gives(run):
    line = 'redeal unclaimable=["J", "Q"] loser_forfeit="make the tea" scoring.places=[5, 2]'
    run("play Ann Bo", input=line)
    options = run.json("rules show")["options"]
    assert (options["unclaimable"], options["loser_forfeit"]) == (["J", "Q"], "make the tea")


def test_a_wish_that_is_granted_already_or_cannot_be_played_changes_nothing():
    assert asked("you can't pass", TWO_CLAIMS).changes == {}
    answer = asked("you must play at least four cards", "rules: russian")
    assert answer.changes == {} and "can't be played" in answer.text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("how is Cheat played?", "Get rid of all your cards"),
        ("how do you play the russian game", "Claim at most 3 cards"),
        ("how do i play canadian", "11 cards"),
        ("teach me", "Get rid of all your cards"),
        ("what are the rules", "Get rid of all your cards"),
        ("how many people do you need", "From 2 to 12"),
        ("what do we need to play", "1 pack"),
        ("can you play with two people", "Yes. Two can play"),
        ("what is in a pack", "52 cards"),
        ("how many cards are in a deck", "52"),
        ("when should i call cheat", "Call when you think"),
        ("what is a rank", "whatever its suit"),
        ("what does shedding mean", "getting rid of your cards"),
        ("what's a western deal?", "clockwise"),
        ("what is a wild card", "whatever is claimed"),
        ("what does it mean to burn the cards", "out of the game"),
        ("what are royal cards", "jacks, queens and kings"),
    ],
)
def test_a_beginner_gets_a_real_answer(question, words):
    assert words in ask(question, load("house")).answers[0].text
