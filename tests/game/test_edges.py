"""What the referee says at the edges of the rules: whom it blames, and what it advises."""

import pytest

from cheat_ref import Game, Refusal
from cheat_ref.game.recovery import overruled
from tests.helpers import refusal, replayed

FOUR = ["Ann", "Bo", "Cy", "Di"]


def told(*lines, **options):
    """The referee's answer to the last line."""
    game = Game(FOUR, options=options)
    return [game.say(line) for line in lines][-1]


def test_a_refused_correction_blames_the_line_at_fault():
    assert refusal("1 7; 1 8; fix 2 1 K").message.startswith("Bo can't claim kings")
    assert refusal("1 7; 1 8; fix 1 1 K").message.startswith("Then statement 2 fails")


@pytest.mark.parametrize(
    ("options", "leaves"),
    [({}, True), ({"dead_ranks": "claimable"}, False), ({"decks": 2, "set_size": 4}, False)],
)
def test_a_discarded_rank_is_said_to_leave_the_sequence_only_when_it_does(options, leaves):
    answer = told("Di discards Ks", discards="any-time", **options)
    assert answer == "Di discards four kings." + " They leave the sequence." * leaves


def test_a_discard_needs_no_name_when_only_one_player_has_enough_cards():
    game = Game(FOUR, options={"discards": "any-time"}, counts=[3, 3, 9, 3])
    assert game.say("discards Ks").startswith("Cy discards four kings.")
    assert refusal("set: discards=any-time; counts: 3, 9, 9, 3; discards Ks").message == (
        "Who discards the kings?"
    )


def test_a_lone_number_is_offered_as_a_count_and_a_rank():
    assert "2 7 (two 7s)" in refusal("27").advice
    assert "3 10 (three 10s)" in refusal("310").advice


def test_a_penalty_is_announced_before_the_pile_is_taken():
    assert told("2 7", "penalty Cy").startswith("Penalty against Cy. Cy takes 2 cards")


def test_an_overruled_call_says_that_the_table_allowed_it():
    assert "(Allowed by the table.)" in told("1 7", "allow Di calls lie", callers="next")
    assert "Allowed" not in told("1 7", "Bo calls lie", callers="next")


def test_a_late_call_and_an_early_one_get_different_advice():
    early, late = refusal("Bo calls"), refusal("1 7; stands; Bo calls")
    assert (early.message, early.advice) == (
        "There is no open claim to call.",
        "Type the claim first. To keep just the calls: calls only",
    )
    assert "the last one has closed" in late.message and "penalty NAME" in late.advice


def test_recounting_a_player_who_is_out_says_how_to_bring_them_back():
    refused = refusal("set: play_until=2; count Ann 0; count Ann 3")
    assert refused.message == "Ann is out." and "sync" in refused.advice


@pytest.mark.parametrize("card", ["7", "joker", "nobody"])
def test_the_card_that_goes_first_needs_a_rank_and_a_suit(card):
    with pytest.raises(Refusal, match="a card, like AH"):
        Game(FOUR, options={"first_player": card})


@pytest.mark.parametrize(
    ("line", "is_cured"),
    [("1 K with 2c", True), ("1 K with Ah", True), ("1 8 with Ah", False), ("9 K with 2c", False)],
)
def test_allow_is_advised_in_a_virtual_game_by_public_facts_alone(line, is_cured):
    deal = "players: Ann, Bo; deal: virtual; hand Ann: 7h 7d; hand Bo: 2c 3c"
    game, _, statement = replayed(f"{deal}; 1 7 with 7h; {line}")
    assert (overruled(game, statement) is not None) == is_cured
