"""Verdicts that the engine works out, house rules from words, and beginners' questions."""

import json
from contextlib import suppress

import pytest

from benchmarks.verdicts import cases, marked, response_to
from cheat_ref.answers import ask
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.questions.lexicon import WORDS
from cheat_ref.rule_files.library import load
from cheat_ref.support.errors import Refusal
from tests.answers.test_disputes_in_play import TWO_CLAIMS, asked
from tests.helpers import ROOT, play
from tests.wild_play import random_setup, random_statement, seeded

WORKED = [*cases(ROOT / "tests/cases/verdicts.jsonl"), *cases(ROOT / "tests/cases/wishes.tsv")]
TUNED = list(cases(ROOT / "benchmarks/tuned_verdicts.jsonl"))
TRAPS = [
    line.split("\t")
    for line in (ROOT / "tests/cases/traps.tsv").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]


def response(question, text=TWO_CLAIMS):
    game = play(text)
    return ask(question, game.table.rules, game)


def verdict(question, text=TWO_CLAIMS):
    return next((each.verdict for each in response(question, text).answers), None)


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case.question)
def test_a_worked_case(case):
    given = response_to(case)
    assert marked(case, given) == "right"
    if rules := case.table.get("rule"):
        assert set(given.answers[0].rules) & set(rules)


@pytest.mark.parametrize("part", range(4))
def test_the_questions_that_it_was_tuned_on_stay_answered(part):
    """A sample of them, which `python -m benchmarks.verdicts` runs in full."""
    marks = [marked(each, response_to(each)) for each in TUNED[part::100]]
    assert marks.count("right") >= 0.7 * len(marks) and "wrong" not in marks


def test_the_wishes_that_it_was_tuned_on_stay_answered():
    wishes = list(cases(ROOT / "benchmarks/tuned_wishes.jsonl"))[::20]
    marks = [marked(each, response_to(each)) for each in wishes]
    assert marks.count("right") >= 0.8 * len(marks) and "wrong" not in marks


@pytest.mark.parametrize(("question", "right"), TRAPS)
def test_a_trap_gets_the_right_verdict_or_none(question, right):
    assert verdict(question) in (None, None if right == "-" else json.loads(right))


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("how many more cards does Cy have than Bo", "Cy has 3 more cards than Bo."),
        ("who went before Bo", "Ann played before Bo."),
        ("can cy chuck a pair of nines on that", "Yes. Cy may claim two 9s."),
        ("is it against the rules for Cy to play kings", "Yes. Cy may not claim kings."),
        ("who can't call", "Bo may not call Bo's claim."),
        ("does Cy have to go up", "No. Cy does not have to claim a higher rank."),
    ],
)
def test_the_answer_says_what_it_answered_and_gives_one_reason(question, said):
    answer = asked(question, TWO_CLAIMS)
    assert (answer.ruling, len(answer.details)) == (said, 1)


@pytest.mark.parametrize("chance", list(seeded(3)))
def test_a_word_that_changes_the_question_changes_the_verdict_or_withholds_it(chance):
    """Put into the question itself, past any side statement."""
    for case in chance.sample([each for each in TUNED if "," not in each.question], 8):
        before = next((each.verdict for each in response_to(case).answers), None)
        for extra in ("not", "unless", "second", "last week"):
            words = case.question.split()
            words.insert(chance.randrange(len(words) + 1), extra)
            changed = response_to(case._replace(question=" ".join(words)))
            after = next((each.verdict for each in changed.answers), None)
            assert after is None or (extra == "not" and after != before), words


@pytest.mark.parametrize(
    ("question", "right"),
    [
        ("what can Cy not play", ["A", "2", "3", "4", "5", "6", "10", "J", "Q", "K"]),
        ("if Di calls and Bo was not lying, who picks up", "Di"),
        ("who played second", "Bo"),
        ("can Cy not pass", None),
        ("if nobody calls and Bo is lying, who picks up", None),
        ("did Bo really play 8s", None),
        ("Cy and Bo are arguing. Can he call?", None),
        ("are there not jokers", None),
        ("who called first", None),
        ("who won last week", None),
        ("Di yelled cheat, is she allowed to call", None),
        ("do Ann and Bo both have 21 cards", None),
    ],
)
def test_a_small_word_is_never_passed_over(question, right):
    assert verdict(question) == right


def test_what_was_not_understood_gets_questions_that_can_be_answered(run):
    run("new Ann Bo Cy Di")
    run.say("2 7", "3 8")
    reply = run.json(["ask", "would it be too cheeky for Cy to play two nines"])
    assert reply["answers"][0]["verdict"] is None
    assert "Cy may now claim 7s, 8s or 9s" in reply["answers"][0]["text"]
    assert 1 <= len(reply["suggestions"]) <= 3
    assert "can Cy play two 9s" in reply["suggestions"]
    for line in reply["suggestions"]:
        assert run.json(["ask", line])["answers"][0]["verdict"] is not None


def test_a_suggestion_keeps_a_side_statement_only_if_it_can_be_so():
    told = "if Di catches Bo, "
    assert f"{told}can Cy play 9s" in response(f"{told}can Cy wibble nines").suggestions
    assert "can Cy play 9s" in response("Cy passed, can Cy wibble nines").suggestions


def test_one_key_asks_a_suggestion_and_more_tells_the_rest(terminal):
    table = terminal("play", "Ann", "Bo", "Cy")
    table.wait_for("any ›")
    table.type("2 7", "two 7s")
    table.type("can Bo wibble two eights", "› ? can Bo play two 8s")
    table.type("", "Yes. Bo may claim two 8s.")
    table.type("more", "Rule: sequence = near")
    table.type("can Bo wibble two kings", "?1 can Bo play two kings")
    table.type("1", "No. Bo may not claim two kings.")


def test_a_lone_number_that_is_a_claim_picks_no_suggestion(run):
    run("play Ann Bo Cy --rules ascending", input="can Ann wibble two aces\n1\n")
    assert run.json("show 1")["statements"] == 1


def test_the_verdict_leads_and_what_was_supposed_is_said(run):
    run("new Ann Bo Cy Di")
    run.say("2 7", "3 8")
    first = run.json(["ask", "if Di catches Bo, how many cards will Bo be holding"])["answers"][0]
    assert (first["verdict"], first["changes"]) == (15, {})
    assert first["text"].startswith("Bo would have 15 cards.\nSupposing: Di calls")
    assert run.json("show 1")["statements"] == 2


@pytest.mark.parametrize(
    ("wish", "changes"),
    [
        ("we never play with two jokers", {}),
        ("a point for every liar you catch", {"scoring.catch": 1}),
        ("a wrong call costs 50p in the jar", {"wrong_call_forfeit": "50p in the jar"}),
        ("loser buys the next round", {"loser_forfeit": "buys the next round"}),
        ("jokers can be any card you like!", {"jokers": 2}),
        ("in our game you only ever discard one card on your go", {"max_cards": 1}),
        ("exactly two cards each turn", {"min_cards": 2, "max_cards": 2}),
        ("Bo never picks up more than 5 cards", {}),
        ("Nan is allowed to peek", {}),
        ("you don't have to go up", {}),
        ("you can pass if you have no aces", {}),
        ("winner scores one point for each player beaten", {}),
    ],
)
def test_a_wish_is_understood_whole_or_changes_nothing(wish, changes):
    assert next((each.changes for each in response(wish).answers), {}) == changes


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


@pytest.mark.parametrize("chance", list(seeded(6)))
def test_any_question_of_any_game_is_answered_without_a_fault(chance):
    game = LiveGame(random_setup(chance))
    words = [*WORDS["CHATTER"], *WORDS["IF"], *WORDS["PERSON"], *game.table.names]
    words += ["7s", "2", "joker", "hearts", ",", "and", "?"]
    for _ in range(25):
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
        ("can you play with two people", "Yes. 2 people may play"),
        ("how do I fix an old result", "cheat-ref amend"),
        ("how do I move to a new laptop", "cheat-ref restore"),
        ("can we play in teams", "no teams"),
        ("we found a card on the floor what do we do", "count pile"),
        ("how do you win at BS", "get rid of all your cards"),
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
