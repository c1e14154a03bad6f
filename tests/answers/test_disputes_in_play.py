"""Rulings agree with the engine, and use the table without giving a card away."""

import re

import pytest

from cheat_ref.answers import ask
from cheat_ref.answers.topics import topic_named, topic_names
from cheat_ref.rule_files.library import load, preset_names
from tests.helpers import play, replayed, state

every_preset = pytest.mark.parametrize("preset", preset_names())


def asked(question, text):
    game = play(text)
    return ask(question, game.table.rules, game).answers[0]


def ruling(question, preset):
    return ask(question, load(preset)).answers[0].ruling


def start(preset):
    return f"rules: {preset}; set: opening=hidden; first: Ann"


def by_suit(preset):
    return load(preset).options.claim_by == "suit"


def opened(preset, count=1):
    return f"{start(preset)}; Ann: {count} {'heart' if by_suit(preset) else 'ace'}"


def accepted(text):
    return replayed(text).refusal is None


@every_preset
def test_passing_agrees(preset):
    assert ("may pass" in ruling("can i pass", preset)) == accepted(f"{opened(preset)}; Bo: pass")


@every_preset
def test_who_may_call_agrees(preset):
    anyone = ruling("can i call when it isn't my turn", preset).startswith("Yes")
    assert anyone == accepted(f"{opened(preset)}; Di: calls lie")


@every_preset
def test_playing_out_of_turn_agrees(preset):
    anyone = ruling("can i steal the lead", preset).startswith("Yes")
    assert anyone == accepted(opened(preset).replace("Ann: ", "Cy: "))


@every_preset
def test_the_largest_claim_agrees(preset):
    limit = re.search(r"at most (\d+)", ruling("how many cards can i play at once", preset))
    most = int(limit[1]) if limit else state(start(preset))["hands"]["Ann"]
    assert accepted(opened(preset, most))
    assert not accepted(opened(preset, most + 1))


@every_preset
def test_discarding_agrees(preset):
    barred = ruling("can i discard a set", preset).startswith("No")
    assert barred != accepted(f"{opened(preset)}; Bo: calls lie; Ann: discards Ks")


@every_preset
@pytest.mark.parametrize(
    ("question", "outcome"),
    [("who leads after a lie", "lie"), ("who goes after a wrong call", "honest")],
)
def test_the_lead_after_a_call_agrees(preset, question, outcome):
    leaders = {"claimant's left": "Bo", "claimant plays": "Ann", "caller leads": "Bo"}
    leaders["caller's left"] = "Cy"
    (leader,) = (name for words, name in leaders.items() if words in ruling(question, preset))
    assert state(f"{opened(preset)}; Bo: calls {outcome}")["turn"] == leader


@every_preset
def test_the_next_ranks_agree(preset):
    allowed = state(opened(preset))["allowed"]
    assert asked("what comes next", opened(preset)).verdict == allowed
    if not by_suit(preset):
        assert asked("what comes after aces", start(preset)).verdict == allowed


TWO_CLAIMS = "Ann: 2 7; Bo: 3 8"
FIVES_GONE = "Ann: 1 5; Bo: calls honest; Bo: discards 5s"
LAST_CLAIM = "counts: 1, 5, 5, 5; Ann: 1 7"


@pytest.mark.parametrize(
    ("question", "text", "reason"),
    [
        ("whose go is it", TWO_CLAIMS, "It is Cy's turn."),
        ("whose go is it", f"{TWO_CLAIMS}; Di: calls", "Play has stopped"),
        ("whose go is it", f"{LAST_CLAIM}; stands", "The game is over."),
        ("who can call", TWO_CLAIMS, "Ann, Cy or Di may call Bo's claim."),
        ("can i still call bo", f"{TWO_CLAIMS}; Cy: 1 9", "Too late: Bo's claim of three 8s"),
        (
            "is it too late to call Ann's claim",
            TWO_CLAIMS,
            "may not be called.\nToo late: Ann's",
        ),
        ("can Ann still call", TWO_CLAIMS, "Yes. Ann may call Bo's claim."),
        ("can i still call", "set: passing=yes; Ann: 2 7; Bo: pass", "the last one has closed"),
        ("can i still call", f"{TWO_CLAIMS}; stands", "the last one has closed"),
        ("can i still call", "first: Ann", "There is no open claim to call"),
        (
            "who picks up",
            f"{TWO_CLAIMS}; Di: calls lie",
            "Bo takes the pile.\nBo's claim is a lie",
        ),
        ("what comes after 4", FIVES_GONE, "After 4s come 3s, 4s or 6s."),
        ("the 5s are gone so what comes after 4", FIVES_GONE, "After 4s come 3s, 4s or 6s."),
        ("can i discard", FIVES_GONE, "Yes."),
        ("can i discard", f"{FIVES_GONE}; Ann: 1 6", "only just after taking the pile"),
        ("how many cards does Bo have", TWO_CLAIMS, "Bo has 10 cards."),
        ("how big is the pile", TWO_CLAIMS, "The pile has 5 cards."),
        ("what did Ann just play", TWO_CLAIMS, "Ann last claimed two 7s."),
        ("has Ann won", LAST_CLAIM, "No. Ann has not won.\nYour last claim can"),
    ],
)
def test_the_table_is_used(question, text, reason):
    assert reason in asked(question, text).text


def test_a_name_may_be_a_rank_or_have_spaces():
    text = "players: Jack, Mary Jo, Zoë; Jack: 2 7"
    assert asked("how many cards does Jack have", text).verdict == 16
    assert asked("how many cards has mary jo got", text).verdict == 17
    assert asked("how many cards has zoe got", text).verdict == 17
    assert asked("what comes after jack", text).verdict == ["10", "J", "Q"]


def test_a_rule_changes_in_the_game_unless_it_is_fixed():
    assert asked("can i pass", TWO_CLAIMS).more[-1] == "To change it: rule passing=yes"
    assert asked("how many packs", TWO_CLAIMS).more[-1].endswith("play --set decks=2")
    changed = asked("can i pass", f"{TWO_CLAIMS}; rule passing=yes")
    assert changed.ruling.startswith("Yes. Cy may pass")
    assert changed.more[0] == "Rule: passing = yes, changed in this game"


def test_another_variant_rules_on_the_earlier_calls_again():
    assert asked("who can call in the russian game", TWO_CLAIMS).verdict == "Cy"
    caught = f"{TWO_CLAIMS}; Di: calls lie"
    assert asked("who leads", caught).verdict == "Cy"
    assert asked("under egyptian rules who leads", caught).verdict == "Di"
    assert asked("in egyptian can Di play kings", caught).verdict == "yes"


def test_no_answer_depends_on_a_hidden_card():
    deal = (
        "players: Ann, Bo; deal: virtual; set: count_lies=true;"
        "hand Ann: 7h 7s Kd Kc 2c; hand Bo: 3h 4s 9d; Ann: 2 7 with "
    )
    for question in [topic_named(name).title for name in topic_names()] + ["is Ann lying"]:
        assert asked(question, deal + "7h 7s") == asked(question, deal + "Kd Kc 2c")
