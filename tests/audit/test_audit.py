import time

import pytest

from cheat_ref.audit import Lie, audit, record_fits
from cheat_ref.game.statements import Call, Claim, Says
from tests.helpers import play

TABLE = "players: Ann, Bo, Cy; rules: classic; set: sequence=any"
DEAL = f"{TABLE}; hand Ann: 7 7 2 3 4; hand Bo: 7 9 9 5 6; hand Cy: K K Q J 8"


def reasons(text):
    return {lie.claim: lie.reason for lie in audit(play(text))}


def test_a_claim_beyond_the_deal():
    reason = "Bo was dealt one 7 and had picked up nothing."
    assert audit(play(f"{DEAL}; 1 7; 2 7; end")) == [Lie(2, 1, 2, "7", reason)]


def test_a_caught_lie_is_not_listed():
    assert reasons(f"{DEAL}; 1 K; Bo calls lie") == {}
    assert reasons(f"{DEAL}; 1 K with 2; Bo calls") == {}


def test_a_pickup_may_have_brought_the_cards():
    assert reasons(f"{DEAL}; 1 7; 1 9; Cy calls honest; allow Cy 1 7") == {}


def test_a_pickup_brings_only_what_could_be_in_the_pile():
    assert reasons(f"{DEAL}; 1 7; 1 9; Cy calls honest; allow Cy 2 7; allow Cy 1 5") == {
        3: "At most one 7 can have come Cy's way (one in Ann's 1-card claim 1).",
        4: "Cy was dealt no 5s and can have picked up none.",
    }


def test_a_card_shown_later_was_not_played_earlier():
    assert reasons(f"{DEAL}; 2 7; 1 9; 1 K; 1 7; Bo calls honest") == {
        1: "Ann was dealt two 7s and had picked up nothing; one was seen in Ann's claim 4, "
        "which leaves one for this claim."
    }


def test_unless_it_came_back():
    assert reasons(f"{DEAL}; 2 7; 1 9; Ann calls honest; allow Ann 2 7; Bo calls honest") == {}


def test_a_card_that_turns_up_elsewhere_shows_what_was_played():
    text = f"{DEAL}; 1 7; 1 9; Cy calls honest; allow Cy 1 2; Ann calls honest"
    assert reasons(text) == {
        1: "Going by where the other cards were, this play must have been one 2. "
        "Cy showed one 2 at claim 3."
    }


def test_one_logged_hand_limits_the_others():
    text = f"{TABLE}; counts: 3, 9, 9; hand Ann: 7 7 7; 1 7; 2 7"
    assert reasons(text) == {
        2: "The deck has four 7s; three were dealt to Ann, which leaves one for this claim."
    }


def test_a_discard_tells_with_no_hand_logged():
    found = reasons(f"{TABLE}; set: discards=any-time; 1 7; Bo discards 7s; allow 1 7; 5 8")
    assert found == {
        1: "The deck has four 7s; four were discarded by Bo after claim 1, "
        "which leaves none for this claim.",
        2: "All the 7s had been discarded.",
        3: "The deck has only four 8s.",
    }


def test_burned_cards_never_come_back():
    text = f"{DEAL}; set: believe_bet=true; 2 7; Bo believes honest; allow Ann 1 7"
    assert list(reasons(text)) == [2]


@pytest.mark.parametrize(("role", "accused"), [("wild", []), ("null", [1]), ("rank", [1])])
def test_jokers(role, accused):
    deal = f"{TABLE}; set: jokers=1; counts: 3, 9, 9; hand Ann: 7 joker 2"
    assert list(reasons(f"{deal}; set: joker_role={role}; 2 7")) == accused


def test_suits():
    deal = "players: Ann, Bo; rules: same-suit; counts: 2, 9"
    assert reasons(f"{deal}; hand Ann: 7s 2c; 1 heart") == {
        1: "Ann was dealt no hearts and had picked up nothing."
    }
    assert reasons(f"{deal}; hand Ann: 7 2c; 1 heart") == {}


def test_one_card_vouches_only_for_itself():
    text = f"{DEAL}; set: reveal=one-random; 1 7; 1 9; 1 K; 2 7; Bo calls shows 7"
    assert reasons(text) == {}


def test_known_cards_give_every_lie():
    text = f"{DEAL}; set: count_lies=true; 1 7 with 2; 1 9 with 9 9; 1 K with K; 1 Q"
    assert reasons(text) == {
        1: "Ann really put down 2.",
        2: "Bo really put down 2 cards, not 1: 9 and 9.",
        4: "Ann was dealt no queens and had picked up nothing.",
    }


def test_a_lie_that_survived_its_one_card():
    found = reasons(f"{DEAL}; set: reveal=one-chosen; 2 7 with 7 2; Bo calls flips 1")
    assert "the card turned up happened to match" in found[1]


def test_a_claim_taken_back_keeps_its_number_and_moves_no_cards():
    assert list(reasons(f"{DEAL}; set: steal_lead=true; Cy 1 7; objection; Ann 1 K")) == [2]


def test_an_undone_claim_has_no_number():
    assert list(reasons(f"{DEAL}; 1 7; undo; 1 K")) == [1]


@pytest.mark.parametrize(
    "doubt",
    [
        "set: count_lies=true; {}",
        "rule count_lies=true; {}",
        "{}; Bo calls shows K K",
        "{}; count Ann 3",
    ],
)
def test_a_play_may_have_been_miscounted(doubt):
    plays = "1 7; 1 9; Cy calls honest; allow Cy 2 7; allow Cy 1 K"
    assert list(reasons(f"{DEAL}; {plays}")) == [3]
    assert reasons(f"{DEAL}; {doubt.format(plays)}") == {}


@pytest.mark.parametrize("move", ["Ann gives 1 to Cy", "sync 4 5 5", "penalty Cy", "count Cy 6"])
def test_cards_may_arrive_without_a_call(move):
    assert reasons(f"{DEAL}; 1 2; {move}; allow Cy 1 7") == {}


def test_a_recount_reaches_back_to_a_pickup_that_was_missed():
    assert reasons(f"{DEAL}; 1 2; 1 9; 1 7; count Cy 6") == {}


def test_a_leaver_takes_their_cards_away():
    assert list(reasons(f"{TABLE}; counts: 2, 9, 9; hand Ann: 7 7; Ann leaves; 3 7")) == [1]


def test_a_record_that_no_deal_fits_accuses_only_what_needs_no_history():
    text = f"{DEAL}; set: play_until=loser; 1 K; 5 9; 1 7; Ann calls honest"
    assert not record_fits(play(text))
    assert reasons(text) == {2: "The deck has only four 9s."}


def test_the_longest_game_is_audited_in_bounded_time():
    game = play(f"{DEAL}; 1 K; allow Ann 1 7; Bo calls lie")
    while len(game.steps) < 19_990:
        game.say(Claim(0, 1, "7", allow=True))
        game.say(Claim(0, 1, "K", allow=True))
        game.say(Call((1,), Says("lie")))
    started = time.process_time()
    assert [lie.claim for lie in audit(game)] == [1]
    assert time.process_time() - started < 10
