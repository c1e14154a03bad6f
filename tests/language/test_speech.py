"""Lines as a table says them."""

from contextlib import suppress

import pytest
from msgspec.structs import replace

from benchmarks.lines import cases, marked
from cheat_ref.game import statements as said
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.reader import Reader
from cheat_ref.language.writer import write
from cheat_ref.support.errors import Refusal
from tests.helpers import ROOT, has, play, refusal, state
from tests.wild_play import random_setup, random_statement, seeded

FAMILY = "players: Mum, Dad, Sam, Jack"
WORDS_TOO = "players: Will, Jack, Sue, Noah"
USUAL = said.Claim | said.Pass | said.Call | said.Discard | said.Believe | said.Leave


@pytest.mark.parametrize(
    "case", list(cases(ROOT / "tests/cases/lines.tsv")), ids=lambda each: each.typed
)
def test_an_everyday_line(case):
    assert marked(case) == "right"


def test_no_line_of_the_blind_set_is_misread():
    marks = [marked(case) for case in cases(ROOT / "benchmarks/lines_blind.tsv")]
    assert "misread" not in marks and marks.count("right") > 0.9 * len(marks)


def test_several_turns_are_numbered_apart_and_undone_together(run):
    run("new Mum Dad Sam Jack")
    run(["say", "1 3"])
    echoed = run.text(["say", "dad 2 threes then sam 1 four; 2 5"])
    assert "2 Dad claims two 3s." in echoed and "4 Jack claims two 5s." in echoed
    assert run.say("undo")["state"]["pile"] == 1
    assert run.say("redo")["state"]["pile"] == 6
    assert run.say("undo 2")["state"]["pile"] == 0


def test_a_line_with_one_illegal_turn_is_not_taken_at_all(run):
    run("new Mum Dad Sam Jack")
    assert run.say("2 3, 1 4, 2 9", status=1)["refusal"]["rule"] == "sequence"
    assert run.json("status")["state"]["pile"] == 0


@pytest.mark.parametrize(
    "line",
    [
        *("dad nearly called", "sam didn't play 2 kings", "sam almost won", "mum wants to call"),
        *("sam not 2 kings", "mum never calls", "sam eats 2 kings", "jack might leave"),
    ],
)
def test_a_word_that_could_change_the_meaning_is_never_skipped(line):
    assert refusal(f"{FAMILY}; 2 Q; 1 K; {line}").rule == "notation"


def test_a_line_with_two_readings_is_refused_with_both():
    message = str(refusal(f"{FAMILY}; 2 2; sorry 3"))
    assert "fix 1 3 2" in message and "fix 1 2 3" in message


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("sam palys 2 kings", "sam plays 2 kings"),
        ("jack has to go", None),
        ("dad wasnt lieing at all", None),
        ("sam twp kings", None),
        ("mum uncalls", None),
    ],
)
def test_a_suggestion_keeps_names_numbers_and_negation(line, suggested):
    way_on = refusal(f"{FAMILY}; 2 Q; 1 K; {line}").way_on
    assert (way_on and way_on.line) == suggested


@pytest.mark.parametrize(
    ("lines", "means"),
    [
        ("will 1 jack; jack 2 jacks", "1 J; 2 J"),
        ("will plays a jack, jack a queen", "1 J; 1 Q"),
        ("1 J; sue calls will; he was not lying", "1 J; Sue: calls honest"),
        ("1 J; noah caught will", "1 J; Noah: calls lie"),
        ("1 J; 1 J; 1 J; no 2 jacks", "1 J; 1 J; 1 J; Noah: 2 J"),
    ],
)
def test_names_that_are_also_words(lines, means):
    assert state(f"{WORDS_TOO}; {lines}") == state(f"{WORDS_TOO}; {means}")


@pytest.mark.parametrize("chance", list(seeded(40)))
def test_a_line_of_the_written_notation_keeps_its_meaning(chance):
    """Whatever the grammar of speech would make of it, in any spelling that release 1 took."""
    setup = random_setup(chance, "counts")
    names = ("Will", "Jack", "Sue", "Noah", "Honor")[: len(setup.players)]
    game = LiveGame(replace(setup, players=names))
    for _ in range(60):
        statement = random_statement(chance, game)
        line = write(statement, names)
        assert Reader(game).read(line) == statement
        if isinstance(statement, USUAL):
            assert Reader(game).read(line.replace(":", "", 1).lower()) == statement
        with suppress(Refusal):
            game.say(statement)


def test_someone_sitting_out_is_passed_over_and_keeps_their_cards():
    game = "rules: bullshit; 1 A; Bo sits out"
    has(game, turn="Cy", allowed=["2"], hands={"Ann": 12, "Bo": 13, "Cy": 13, "Di": 13})
    has(f"{game}; 1 2; 1 3; 1 4", turn="Cy")
    has(f"{game}; 1 2; Bo is back; 1 3; 1 4", turn="Bo")


def test_their_open_claim_can_be_called_and_they_are_not_waited_for():
    has("2 7; Ann sits out; Cy calls lie", hands={"Ann": 13, "Bo": 13, "Cy": 13, "Di": 13})
    has("counts: 1, 5, 5, 5; Di sits out; 1 7; Bo believes; Cy believes", phase="over")


def test_a_claim_or_call_in_their_name_brings_them_back_where_it_would_be_legal():
    has("1 7; Bo sits out; Bo 1 7; 1 7; 1 7; 1 7", turn="Bo")
    has("1 7; Di sits out; Di calls lie; 1 7; 1 7", turn="Di")
    assert refusal("1 7; Di sits out; Di 1 7").rule == "turn"


def test_two_must_be_left_to_play():
    assert refusal("Bo sits out; Cy sits out; Di sits out").rule == "players"
    assert play("Bo sits out; Cy sits out; Di leaves").table.away == frozenset()


def test_someone_sitting_out_is_placed_by_their_cards():
    has(
        "counts: 1, 2, 5, 9; Bo sits out; 1 7; stands", places={"Ann": 1, "Bo": 2, "Cy": 3, "Di": 4}
    )


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("again Di Cy Bo Ann", ["Di", "Cy", "Bo", "Ann"]),
        ("again +Ed after Bo", ["Ann", "Bo", "Ed", "Cy", "Di"]),
        ("again kids cy, ann, bo +Ed before Ann", ["Cy", "Ed", "Ann", "Bo"]),
    ],
)
def test_the_next_game_is_seated_as_asked(run, line, players):
    run("play Ann Bo Cy Di", input=f"1 7\nend\n{line}\n")
    assert list(run.json("status")["state"]["hands"]) == players
