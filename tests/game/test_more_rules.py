"""Stocks, face-up openings, other penalties, forcing and the last claim."""

import pytest

from cheat_ref.game.view import view
from tests.helpers import play, refusal, state

STOCK = "set: cards_each=7; set: leftovers=stock"
HANDS = "players: Ann, Bo, Cy; hand Ann: 7 7 K; hand Bo: 8 8 2; hand Cy: 9 3"
DRAWN = f"{HANDS}; set: leftovers=stock; set: drawing=instead"
LAST = "set: last_claim=shown; count Ann 2; 2 7"


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("set: cards_each=14", "cards_each"),
        ("set: drawing=instead", "drawing"),
        ("set: drawing=refill; set: leftovers=stock", "drawing"),
        ("rule penalty_draw=2", "penalty_draw"),
        ("set: ranks=[A,K,Q]; set: wild_ranks=[2]", "wild_ranks"),
        (f"{HANDS}; stock-cards: 4 5", "deal"),
        (f"{DRAWN}; deal: virtual", "deal"),
        (f"{STOCK}; draws", "drawing"),
        (f"{DRAWN}; stock-cards: 4; draws; draws", "drawing"),
        (f"{DRAWN}; Bo draws", "turn"),
        (f"{HANDS}; set: opening=game; 2 7 with 7 K", "opening"),
        ("set: opening=round; 2 7; 1 8; Cy+; 1 K; Ann+", "opening"),
        ("2 7; Bo forces wrong", "forcing"),
        ("set: forcing=true; count Ann 2; 2 7; Bo forces", "forcing"),
        (f"{HANDS}; set: forcing=true; 1 7 with 7; Bo forces right", "verdict"),
        ("set: count_step=near; 1 7; 3 7", "count_step"),
        ("set: count_step=same; 2 7; 3 7", "count_step"),
        ("set: rank_after_lie=other; 2 7; Bo+; 1 7", "rank_after_lie"),
        (f"{LAST}; right", "verdict"),
        ("set: wild_ranks=[2]; set: max_cards=possible; 9 7", "max_cards"),
    ],
)
def test_refusals(game, rule):
    assert refusal(game).rule == rule


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("set: cards_each=7", {"aside": 24, "stock": 0}),
        ("set: cards_each=7; set: leftovers=pile", {"pile": 24}),
        (f"{STOCK}; set: removed_unseen=2", {"aside": 2, "stock": 22}),
        (f"{STOCK}; set: drawing=refill; 3 7", {"hands": {"Ann": 7}, "stock": 21}),
        (f"{STOCK}; set: drawing=refill; count stock 1; 3 7", {"hands": {"Ann": 5}, "stock": 0}),
        (f"{STOCK}; set: drawing=refill; now Cy", {"hands": {"Ann": 7, "Bo": 7}}),
        (f"{DRAWN}; stock-cards: 4 5; draws; 1 8 with 8; Cy calls", {"stock": 1, "pile": 0}),
        ("set: opening=game; set: first_rank=A; 2 7; 1 8; Cy+", {"hands": {"Bo": 15}}),
        (f"{HANDS}; set: opening=game; set: unclaimable=[7,K]; 1 8 with K; Bo calls", {"pile": 0}),
        ("set: loser_takes=3; 2 7; 3 8; Cy-", {"hands": {"Cy": 16}, "pile": 2}),
        ("set: loser_takes=9; 2 7; Cy-", {"hands": {"Cy": 15}, "pile": 0}),
        ("set: loser_takes=0; count Ann 2; 2 7; Bo+", {"hands": {"Ann": 2}, "pile": 0}),
        ("set: loser_takes=play; 1 7; 2 7; Cy calls shows 7 7 7", {"hands": {"Bo": 13}, "pile": 1}),
        ("set: count_step=same; 3 7; count Bo 1; 1 7", {"phase": "last-call"}),
        ("set: count_step=same; 3 7; Cy+; 1 7; allow 2 7", {"pile": 3}),
        (f"{HANDS}; set: forcing=true; 2 7 with 7 7; Bo forces", {"hands": {"Ann": 3}}),
        ("set: forcing=true; 2 7; Cy forces; right", {"hands": {"Ann": 13}, "turn": "Bo"}),
        ("set: forcing=true; later Cy forces Ann wrong", {"turn": "Ann"}),
        (f"{LAST}; honest", {"phase": "over"}),
        (f"set: lead_after_lie=caller; {LAST}; shows 7 8", {"hands": {"Ann": 2}, "turn": "Bo"}),
        ("set: last_claim=safe; count Ann 2; 2 7", {"phase": "over"}),
    ],
)
def test_rulings(game, expected):
    found = state(game)
    for key, value in expected.items():
        assert value == (
            {name: found[key][name] for name in value} if key == "hands" else found[key]
        )


def test_a_missed_turn_may_have_been_a_draw():
    assert state(f"{STOCK}; set: drawing=instead; now Cy")["unsure"]["stock"] == [0, 24]


def test_a_draw_from_an_unlisted_stock_ends_tracking():
    assert play(f"{DRAWN}; draws").table.cards is None


def test_a_face_up_lead_does_not_tell_the_table_what_the_leader_holds():
    assert len(view(play(f"{HANDS}; deal: virtual; set: opening=game").table).allowed) == 13


def test_a_force_is_no_call_and_a_wrong_one_owes_the_forfeit(run):
    run("new Ann Bo --set forcing=true --set wrong_call_forfeit=sing")
    run.say("2 7", "Bo forces wrong", "end")
    assert run.json("stats Bo")["calls"] == 0
    assert [each["player"] for each in run.json("forfeits")["owed"]] == ["Bo"]


def test_your_own_rules_win_over_a_newer_preset(run, tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "menteur.toml").write_text("max_cards = 2\n")
    (tmp_path / "rules" / "ours.toml").write_text('aliases = ["passing"]\n')
    run("new Ann Bo --rules menteur")
    run.say("2 7")
    assert run.json("record Ann Bo --rules passing")["rules"] == "ours"
