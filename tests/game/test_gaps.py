"""Missed turns, half-heard claims and calls-only games, as games in the notation."""

import pytest

from cheat_ref import Game, Refusal
from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.reader import Reader
from cheat_ref.rule_files import library
from tests.helpers import has, refusal, state

SURE = {"hands": {}, "pile": None}
TWO_MISSED = "2 7; now Di 2 9"
UNSEEN_END = "2 7; 3 8; later Di 2 K; Bo calls lie"
COUNTED = {"hands": {"Ann": 10, "Bo": 12, "Cy": 10, "Di": 8}, "pile": 12, "unsure": SURE}


def unsure(pile=None, **hands):
    return {"hands": hands, "pile": pile}


def claim(player, count, rank):
    return {"player": player, "count": count, "rank": rank}


RULED = [
    ("2 7; 2 ?", {"claim": claim("Bo", 2, None), "unsure": SURE, "allowed": list("56789")}),
    ("2 7; Bo 2 cards", {"claim": claim("Bo", 2, None), "pile": 4}),
    ("2 7; some 8s", {"claim": claim("Bo", None, "8"), "unsure": unsure([3, 6], Bo=[9, 12])}),
    ("rules: ascending; 2; played", {"claim": claim("Bo", None, "2"), "allowed": ["3"]}),
    ("set: max_cards=1; 1 7; played", {"claim": claim("Bo", 1, None), "unsure": SURE}),
    (TWO_MISSED, {"turn": "Ann", "unsure": unsure([6, 12], Bo=[9, 12], Cy=[9, 12])}),
    ("2 7; it's Di's go", {"turn": "Di", "claim": claim("Cy", None, None)}),
    ("2 7; now Bo 1 8", {"unsure": SURE, "pile": 3}),
    (f"{TWO_MISSED}; a-; Bo has 10; Cy has 12", {"unsure": SURE, "pile": 0}),
    (f"{TWO_MISSED}; a- took 6", {"hands": {"Ann": 17, "Bo": 12, "Cy": 12, "Di": 11}}),
    ("2 7; some 8s; Cy calls shows 8 8 K", {"unsure": SURE, "turn": "Cy"}),
    ("2 7; later", {"turn": None, "claim": None}),
    ("set: passing=yes; 2 7; now Di", {"turn": "Di", "claim": None}),
    ("2 7; later d+b 12", {"pile": 0, "turn": "Cy"}),
    ("2 7; Di caught Ann", {"unsure": SURE, "hands": dict.fromkeys(("Ann", "Bo", "Cy", "Di"), 13)}),
    ("2 7; someone calls lie", {"unsure": SURE, "turn": "Bo"}),
    ("2 7; someone calls honest", {"unsure": unsure(Bo=[13, 15], Cy=[13, 15], Di=[13, 15])}),
    ("2 7; Cy wins", {"phase": "over", "places": {"Cy": 1}}),
    ("2 7; Cy wins; Cy wins; final 3 9 0 ?", {"places": {"Cy": 1}}),
    ("2 7; Cy wins; final 3 9 0 9", {"places": {"Cy": 1, "Ann": 2, "Bo": 3, "Di": 3}}),
    ("2 7; final Ann 3, Bo 9, Cy 0, Di 4", {"places": {"Cy": 1, "Ann": 2, "Di": 3, "Bo": 4}}),
    ("counts: 2, 5, 6, 7; 2 7; Ann wins", {"places": {"Ann": 1, "Bo": 2, "Cy": 3, "Di": 4}}),
    ("later; Bo loses", {"phase": "over", "places": {"Bo": 4}}),
    ("sync 9 ? 10 9 pile 12", {"unsure": SURE, "hands": {"Ann": 9, "Bo": 12, "Cy": 10, "Di": 9}}),
    ("sync turn Di on Q", {"turn": "Di", "allowed": ["J", "Q", "K"]}),
    ("sync Bo 9 pile 12", {"pile": 12, "turn": None}),
    ("counts: 3, 9, 9, 9; played; 1 7", {"phase": "play", "places": {}}),
    (
        "record-only: calls; d+b; a-c; set 8; Di wins",
        {"discards": [{"player": "Ann", "rank": "8"}]},
    ),
    ("2 7; calls only; b+d; every claim; Ann 2 K", {"turn": "Bo"}),
    (f"{TWO_MISSED}; Bo has 5", {"unaccounted": 0}),
    (f"{TWO_MISSED}; fix 2 Bo 1 8; 1 9; 2 9", {"unsure": SURE, "pile": 6}),
    (f"{TWO_MISSED}; insert 2 1 8; insert 3 1 9", {"unsure": SURE, "pile": 6}),
    (f"{TWO_MISSED}; undo", {"unsure": SURE, "turn": "Bo"}),
    ("Ann: some As", {"claim": claim("Ann", None, "A")}),
    ("Ann dropped two 7s", {"claim": claim("Ann", 2, "7")}),
    ("Ann drops a king", {"claim": claim("Ann", 1, "K")}),
    ("players: Ann, Bo; set: passing=lockout; 2 ?; Bo calls lie; Bo pass", {"turn": "Ann"}),
    ("set: passing=lockout; later Ann 2 7; Di 1 7", {"claim": claim("Di", 1, "7")}),
    # An ending after unrecorded play
    (f"{UNSEEN_END}; Cy wins; final 12 ? 0 15", {"places": {"Cy": 1}}),
    (f"{UNSEEN_END}; final 12 ? 0 15", {"places": {"Cy": 1}}),
    (f"{UNSEEN_END}; Ann has 12; Di has 15; Cy has 0", {"places": {"Cy": 1}}),
    (
        "counts: 3, 5, 6, 7; some 7s; Ann wins",
        {"places": {"Ann": 1, "Bo": 2, "Cy": 3, "Di": 4}, "unsure": SURE},
    ),
    ("counts: 3, 5, 6, 7; some 7s; 1 7; 1 7; 1 7; Ann wins", {"places": {"Ann": 1}}),
    ("2 7; 3 8; Ann loses", {"places": {"Ann": 4}}),
    ("sync 4 3 2 1; Di loses", {"places": {"Cy": 1, "Bo": 2, "Ann": 3, "Di": 4}}),
    ("counts: 2, 5, 6, 7; 2 7; Bo loses", {"places": {"Ann": 1, "Cy": 2, "Di": 3, "Bo": 4}}),
    ("calls only; Bo has 0", {"places": {"Bo": 1}}),
    ("record-only: calls; end", {"places": {}}),
    ("2 7; calls only; Bo loses", {"places": {"Bo": 4}}),
    ("record-only: calls; sync 4 3 2 1; end", {"places": {"Di": 1, "Cy": 2, "Bo": 3, "Ann": 4}}),
    # `now` after a recount
    ("3 7; 1 8; sync 10 12 10 8; now Ann", {**COUNTED, "claim": None, "allowed": list("789")}),
    ("3 7; 1 8; Cy has 10; Di has 9; now Ann", {"unsure": SURE, "pile": 11, "unaccounted": 0}),
    ("3 7; 1 8; Cy has 10; now Ann", {"unsure": unsure([8, 11], Di=[9, 12])}),
    ("3 7; 1 8; sync 10 12 10 8; now Ann 2 J", {"unsure": SURE, "pile": 14}),
    ("3 7; sync 10 13 13 13; 1 8; now Di", {"unsure": unsure([5, 8], Cy=[9, 12])}),
    # `fix` on a line with a gap
    (f"{TWO_MISSED}; fix 2 1 8", {"claim": claim("Di", 1, "8"), "turn": "Ann"}),
    (f"{TWO_MISSED}; fix 2 Cy 1 8", {"claim": claim("Cy", 1, "8"), "turn": "Di"}),
    ("2 7; later Bo 2 K; fix 2 1 Q", {"claim": claim("Bo", 1, "Q"), "turn": "Cy"}),
    ("2 7; later Bo 2 8; fix 2 Bo 2 8", {"unsure": SURE, "pile": 4}),
    ("players: Noah, Bo; no two eights", {"claim": claim("Noah", 2, "8")}),
]


@pytest.mark.parametrize(("game", "expected"), RULED)
def test_ruled(game, expected):
    has(game, **expected)


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("2 7; Di 2 9", "turn"),
        ("2 7; 2 Q", "sequence"),
        ("2 7; 1 8; Di caught Ann", "no_claim"),
        ("2 7; now Di 2 Q", "sequence"),
        ("2 7; Di out", "notation"),
        ("later; 2 7", "turn"),
        ("Ann dropped a card", "notation"),
        ("Ann drops 2 cards", "notation"),
        ("Ann dropped one", "notation"),
        ("players: Ann, Bo; deal: virtual; hand Ann: 7 7; hand Bo: 8; later", "cards"),
        ("players: Ann, Bo; deal: virtual; hand Ann: 7 7; hand Bo: 8; Bo wins", "cards"),
        ("record-only: claims", "notation"),
    ],
)
def test_refused(game, rule):
    assert refusal(game).rule == rule


def test_the_json_counts_lie_in_their_ranges_and_add_up():
    seen = state(TWO_MISSED)
    assert sum(seen["hands"].values()) + seen["pile"] == 52
    assert 9 <= seen["hands"]["Bo"] <= 12 and 6 <= seen["pile"] <= 12


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("di 2 9", "now Di 2 9"),
        ("di 2 K", "later Di: 2 K"),
        ("2 K", "later 2 K"),
        ("d+c", "later Di: calls on Cy: lie"),
        ("1 8, di 2 9", "1 8; now Di 2 9"),
        ("fix 1 cy 2 7", "fix 1 now Cy 2 7"),
        ("14 8", ""),
    ],
)
def test_a_refusal_offers_the_line_that_states_the_gap(line, offered):
    game = Game(["Ann", "Bo", "Cy", "Di"])
    game.say("2 7")
    with pytest.raises(Refusal) as refused:
        game.say(line)
    _, line = refused.value.way_on or ("", "")
    assert line == offered and offered in str(refused.value)


def test_the_table_is_told_what_was_worked_out_and_what_had_to_give():
    game = Game(["Ann", "Bo", "Cy", "Di"])
    game.say("2 7")
    assert game.say("now Di 2 9") == "Bo and Cy played in the gap. Di claims two 9s."
    assert "Ann takes 6 to 12 cards." in game.say("a-")
    assert game.say("bo has 10, cy has 12").endswith("So Ann has 19.")
    game.say("undo")
    assert "2 more than seemed possible, so Cy and Ann may be out" in game.say("bo has 14")


@pytest.mark.parametrize(
    "line",
    [
        *("Ann: played", "Bo: some 7s", "Cy: some aces", "Ann: 2 ?", "later", "now Cy"),
        *("now Cy 2 9", "later Di: 1 K", "later Bo: played", "later Di: calls on Bo: lie"),
    ],
)
def test_a_gap_as_it_is_written_means_what_it_does_as_speech(line):
    reader = Reader(LiveGame(deal(("Ann", "Bo", "Cy", "Di"), library.load("house"))))
    assert reader.read(line) == reader.read(line.upper())


def test_after_a_long_gap_any_hand_and_the_pile_may_be_empty():
    unsure = state("later")["unsure"]
    assert [least for least, _ in (unsure["pile"], *unsure["hands"].values())] == [0] * 5


def test_a_pass_after_a_long_gap_leaves_the_rank_that_is_due():
    game = "set: passing=lockout; set: round_ends=others-pass; later Ann: 1 7; Bo: pass; Ann: pass"
    assert state(game)["allowed"] == ["6", "7", "8"]
