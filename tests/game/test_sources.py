"""A test for each rule in the game's two source texts: the article, and the how-to."""

import pytest

from cheat_ref.game.outcomes import Forfeit, Judged
from tests.helpers import has, play, refusal, state

THREE = "players: Ann, Bo, Cy"


def honest(text):
    return next(each for each in play(text).table.outcomes if isinstance(each, Judged)).honest


def tracked(ann, rest=""):
    return f"{THREE}; hand Ann: {ann}; hand Bo: 2c 3c 4c; hand Cy: 9c 10c Qc; {rest}"


class TestTheArticle:
    def test_every_card_is_dealt_and_the_first_dealt_to_starts(self):
        has(f"{THREE}; dealer: Ann", hands={"Ann": 17, "Bo": 18, "Cy": 17}, turn="Bo")

    def test_more_packs_and_jokers_may_be_used(self):
        assert sum(state("set: decks=2; set: jokers=4")["hands"].values()) == 108

    def test_the_holder_of_a_named_card_may_start(self):
        has(tracked("7h", "set: first_player=QC"), turn="Cy")

    def test_play_follows_the_order_of_the_deal(self):
        assert refusal("2 7; Cy: 1 7").rule == "turn"

    def test_the_same_rank_or_one_either_side_with_aces_high_and_low(self):
        has("1 7", allowed=["6", "7", "8"])
        has("1 K; 1 A", allowed=["K", "A", "2"])

    def test_everyone_else_may_call_until_the_next_turn(self):
        has("1 7", callers=["Bo", "Cy", "Di"])
        assert refusal("1 7; 1 8; Di calls Ann").rule == "no_claim"

    def test_a_call_stops_play(self):
        has("1 7; Cy calls", phase="verdict", turn=None, allowed=[], callers=[])
        assert refusal("1 7; Cy calls; Bo: 1 7").rule == "verdict"

    def test_the_whole_pile_is_shown_but_the_last_play_judged(self):
        (judged,) = play(tracked("5h 6h", "1 2 with 5h; 1 2 with 2c; Cy calls")).table.outcomes[1:2]
        assert (judged.honest, judged.shown, judged.under) == (True, ("2C",), ("5H",))

    def test_a_wrong_caller_takes_the_pile_and_the_claimant_goes_again(self):
        has("2 7; 1 8; Di-", hands={"Ann": 11, "Bo": 12, "Cy": 13, "Di": 16}, turn="Bo")

    def test_a_liar_takes_the_pile(self):
        has("2 7; 1 8; Di+", hands={"Ann": 11, "Bo": 15, "Cy": 13, "Di": 13}, turn="Cy")

    def test_the_winner_must_survive_a_challenge_on_the_last_play(self):
        has("counts: 1, 5, 5, 5; 1 7; Bo+", places={}, phase="play")
        assert state("counts: 1, 5, 5, 5; 1 7; Bo-")["places"]["Ann"] == 1

    def test_play_may_go_on_for_places_or_to_a_loser(self):
        game = "counts: 1, 1, 1, 5; set: play_until={}; 1 7; 1 7; 1 7"
        has(game.format("loser"), places={"Ann": 1, "Bo": 2}, phase="last-call")
        assert refusal(game.format(2)).rule == "last_call"

    def test_a_pass_need_not_be_true(self):
        has(tracked("2h 5h", "set: passing=yes; 1 2 with 2h; pass"), turn="Cy")

    def test_any_cards_may_go_down_and_one_wrong_card_is_a_lie(self):
        assert not honest(tracked("Kh Jh 5h", "2 K with Kh Jh; Bo calls"))

    def test_three_cards_may_be_called_two_in_some_games(self):
        game = tracked("Kh Ks Kd 5h", "{}; 2 K with K K K; Bo calls")
        assert refusal(game.format("")).rule == "count_lies"
        assert not honest(game.format("set: count_lies=true"))

    def test_the_challenger_may_turn_over_just_one_card(self):
        game = tracked("Kh Jh 5h", "set: reveal=one-chosen; 2 K with Kh Jh; Bo calls flips {}")
        assert honest(game.format(1))
        assert not honest(game.format(2))

    def test_aces_then_twos_and_on_through_kings_to_aces(self):
        has("rules: ascending", allowed=["A"])
        has("rules: ascending;" + "1;" * 13, allowed=["A"])

    def test_after_a_catch_the_next_player_claims_the_previous_rank(self):
        has("set: rank_after_lie=repeat; 1 7; Cy+", allowed=["7"], turn="Bo")
        has("set: rank_after_lie=lower; set: wrap=false; 1 A; Cy+", allowed=["K"])

    @pytest.mark.parametrize(
        ("role", "claim", "expected"),
        [("wild", "7", True), ("rank", "7", False), ("rank", "joker", True), ("null", "7", False)],
    )
    def test_jokers_are_wild_a_rank_or_nothing(self, role, claim, expected):
        rest = f"set: jokers=1; set: joker_role={role}; 1 {claim} with joker; Bo calls"
        assert honest(tracked("joker 5h", rest)) == expected

    def test_whoever_checks_the_cards_cannot_call(self):
        has("set: peeking=true; 1 7; Cy peeks", callers=["Bo", "Di"])
        assert refusal("set: peeking=true; 1 7; Cy peeks; Cy calls").rule == "peeking"

    def test_a_caught_liar_may_pay_a_forfeit(self):
        assert Forfeit(0, "a slap") in play("set: caught_forfeit=a slap; 1 7; Cy+").table.outcomes

    def test_one_card_of_the_same_suit(self):
        has("rules: same-suit; 1 heart", allowed=["H"])
        assert refusal("rules: same-suit; 2 hearts").rule == "max_cards"

    def test_any_number_and_rank(self):
        assert len(state("rules: free-for-all; 9 2; 1 J")["allowed"]) == 13

    def test_royals_are_never_valid_and_ten_loops_to_ace(self):
        assert refusal("rules: no-royals; 1 10; 1 J").rule == "unclaimable"
        has("rules: no-royals; 1 A", allowed=["10", "A", "2"])


class TestTheNationalGames:
    def test_british_misdeals_and_passed_cards(self):
        hands = {"Ann": 12, "Bo": 16, "Cy": 14, "Di": 10}
        has("rules: british; counts: 14, 14, 14, 10; Ann gives 2 to Bo", hands=hands)

    def test_british_touching_is_a_call(self):
        has("rules: british; 2 7; Cy touches", phase="verdict")

    def test_british_leads_can_be_stolen_at_no_cost(self):
        before = "rules: british; 2 7; Cy+"
        has(f"{before}; Di: 3 K", turn="Ann", pile=3)
        assert state(f"{before}; Di: 3 K; objection") == state(before)
        assert refusal(f"{before}; Di: 3 K; 1 K; objection").rule == "steal_lead"

    def test_canadian_uses_two_short_packs_and_four_jokers(self):
        has("rules: canadian", allowed=["8", "9", "10", "J", "Q", "K", "A"], turn=None)
        assert sum(state("rules: canadian")["hands"].values()) == 7 * 8 + 4

    def test_canadian_ranks_may_be_any_that_the_table_picks(self):
        has("rules: canadian; set: ranks=[6, 8, 'J']", allowed=["6", "8", "J"])

    def test_spanish_bidding_goes_to_most_of_the_highest_card(self):
        hands = "hand Ann: A Q Q; hand Bo: A K J; hand Cy: K K K"
        has(f"{THREE}; rules: spanish; {hands}", turn="Bo")

    def test_canadian_rank_never_changes_and_the_challenges_winner_leads_anything(self):
        has("rules: canadian; Bo: 2 K; 3", allowed=["K"])
        assert state("rules: canadian; Bo: 2 K; Di+")["turn"] == "Di"
        assert state("rules: canadian; Bo: 2 K; Di-")["turn"] == "Bo"
        assert len(state("rules: canadian; Bo: 2 K; Di-")["allowed"]) == 7

    def test_canadian_extra_cards_are_punished_when_challenged(self):
        assert not honest("rules: canadian; Bo: 2 K; Di calls shows K K K")

    def test_canadian_all_eight_are_shed_and_leading_them_loses(self):
        game = f"{THREE}; rules: canadian; hand Ann: {'K ' * 8} 9; hand Bo: 9; hand Cy: Q Q"
        has(f"{game}; Ann discards Ks", discards=[{"player": "Ann", "rank": "K"}])
        has(f"{game}; Ann: 1 K with 9", places={"Bo": 1, "Cy": 2, "Ann": 3}, pile=0)

    def test_canadian_claims_go_up_to_eleven(self):
        assert refusal("rules: canadian; Ann: 12 K").rule == "max_cards"

    def test_canadian_is_played_to_a_loser_who_pays(self):
        game = play("players: Ann, Bo; rules: canadian; set: loser_forfeit=tea; Ann: 1 K; end")
        assert game.table.outcomes[-1] == Forfeit(1, "tea")

    def test_egyptian_ace_of_hearts_starts_and_the_winner_of_a_challenge_restarts(self):
        has(f"{THREE}; rules: egyptian; hand Ann: As; hand Bo: 2h; hand Cy: Ah", turn="Cy")
        has("rules: egyptian; Ann: 1 7; Cy+", turn="Cy")
        has("rules: egyptian; Ann: 1 7; Cy-", turn="Ann")

    def test_hawaiian_anyone_starts_passes_or_calls_at_any_time(self):
        has("rules: hawaiian; Cy: 3 Q; pass", callers=["Di", "Ann", "Bo"], turn="Ann")

    def test_indian_a_pass_lasts_the_round(self):
        has("rules: indian; Ann: 1 Q; pass; 1; 1; 1", turn="Cy")
        assert refusal("rules: indian; Ann: 1 Q; pass; 1; 1; 1; Bo: 1").rule == "passing"

    def test_russian_one_to_three_cards_of_one_rank(self):
        assert refusal("rules: russian; 4 7").rule == "max_cards"
        assert refusal("rules: russian; 3 7; 1 8").rule == "sequence"

    def test_russian_the_next_player_doubts_trusts_or_just_plays(self):
        has("rules: russian; 1 7", callers=["Bo"])
        has("rules: russian; 1 7; trusts", claim=None, turn="Bo", pile=1)

    def test_russian_a_right_caller_leads_and_a_wrong_one_is_skipped(self):
        has("rules: russian; 1 7; Bo+", turn="Bo")
        has("rules: russian; 1 7; Bo-", turn="Cy")

    def test_russian_four_of_a_kind_may_go_after_a_pickup(self):
        assert state("rules: russian; 1 7; Bo-; discards 9s")["hands"]["Bo"] == 10
        assert refusal("rules: russian; 1 7; Bo-; Cy discards 9s").rule == "discards"

    def test_russian_if_all_pass_the_pile_goes_and_the_last_to_play_leads(self):
        has("rules: russian; set: passing=yes; 1 7; 2; p; p; p; p", burned=3, turn="Bo", pile=0)

    def test_russian_one_card_at_random_decides(self):
        assert honest("rules: russian; set: reveal=one-random; 3 7; Bo calls shows 7")


class TestTheHowTo:
    GAME = "rules: higher-or-lower"

    def test_one_to_four_cards_or_eight_with_two_decks(self):
        assert refusal(f"{self.GAME}; 5 4").rule == "max_cards"
        has(f"{self.GAME}; set: decks=2; 8 4", pile=8)

    def test_one_higher_or_lower_with_the_ace_at_both_ends(self):
        has(f"{self.GAME}; three 4's", allowed=["3", "5"])
        has(f"{self.GAME}; 1 K", allowed=["Q", "A"])

    def test_value_and_number_are_both_checked(self):
        assert not honest(f"{self.GAME}; 1 3; Cy calls shows A")
        assert not honest(f"{self.GAME}; 1 3; Cy calls shows 3 3")

    @pytest.mark.parametrize(("outcome", "leader"), [("lie", "Bo"), ("honest", "Di")])
    def test_play_restarts_left_of_whoever_picked_up_with_any_cards(self, outcome, leader):
        after = state(f"{self.GAME}; 1 3; Cy calls {outcome}")
        assert (after["turn"], len(after["allowed"])) == (leader, 13)

    def test_the_game_ends_with_a_winner(self):
        has(f"{self.GAME}; counts: 1, 2, 3, 4; 1 3; stands", phase="over")

    def test_touching_the_pile_is_no_call(self):
        has(f"{self.GAME}; 1 3; Cy touches", phase="play")
        assert refusal(f"{self.GAME}; 1 3; Cy touches lie").rule == "touching"

    def test_if_all_but_one_pass_they_burn_the_pile_and_start_again(self):
        has("rules: pass-and-burn; 2 3; p; 1 4; p; p", burned=3, turn="Cy")

    def test_in_sequence_with_the_same_value_allowed(self):
        has("rules: ascending; set: sequence=up-or-same; 1 A", allowed=["A", "2"])
