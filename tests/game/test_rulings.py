"""The finer points, where the sources are silent."""

import pytest

from cheat_ref.game import timeline
from cheat_ref.game.view import view
from tests.helpers import has, play, refusal, state

THREE = "players: Ann, Bo, Cy"
HANDS = f"{THREE}; hand Ann: 7h 7s Kd; hand Bo: 8 8 8 8 2; hand Cy: 9c 3c"
VIRTUAL = f"{HANDS}; deal: virtual"
KINGS = "set: discards=any-time; {}; Di discards Ks"

# A game, and the rule that refuses its last line.
REFUSED = [
    ("players: Ann", "players"),
    ("players: " + ", ".join("ABCDEFGHIJKLM"), "players"),
    ("players: Ann, ann", "players"),
    ("players: Ann, 7", "players"),
    ("players: Ann, Pile", "players"),
    ("players: Ann, " + "x" * 41, "players"),
    ("dealer: Zed", "players"),
    ("dealer: A", "players"),
    ("counts: 14, 13, 13, 13", "deal"),
    ("counts: 0, 13, 13, 13", "deal"),
    ("counts: 13, 13", "deal"),
    ("deal: virtual", "deal"),
    ("hand Ann: 7 7", "deal"),
    ("players: Ann, Bo; hand Ann: 7 7 7; hand Bo: 7 7", "deal"),
    ("players: Ann, Bo; hand Ann: 7h; hand Bo: 7h", "deal"),
    ("players: Ann, Bo; hand Ann: joker; hand Bo: 7h", "cards"),
    ("players: Ann, Bo; rules: same-suit; hand Ann: 7; hand Bo: 7h", "cards"),
    ("set: min_cards=0", "min_cards"),
    ("set: min_cards=5; set: max_cards=possible", "min_cards"),
    ("set: play_until=0", "play_until"),
    ("rules: canadian; set: first_rank=2", "first_rank"),
    ("set: ranks=['K']; set: unclaimable=['K']", "unclaimable"),
    ("set: claim_by=suit", "sequence"),
    ("rules: ascending; 1 2", "first_rank"),
    ("rules: egyptian; 1 2", "turn"),
    ("1 heart", "claim_by"),
    ("1 joker", "cards"),
    ("set: jokers=2; allow 1 joker", "joker_role"),
    ("14 7", "hand_size"),
    ("allow 0 7", "min_cards"),
    ("set: min_cards=2; 1 7", "min_cards"),
    ("set: wrap=false; 1 K; 1 A", "sequence"),
    ("set: rank_after_lie=repeat; 1 7; Bo+; 1 8", "rank_after_lie"),
    (KINGS.format("1 Q") + "; 1 K", "dead_ranks"),
    (KINGS.format("1 Q") + "; Cy discards Ks", "cards"),
    (KINGS.format("1 Q") + "; Bo calls shows K", "cards"),
    ("1 7 with 7", "cards"),
    ("1 7; Bo calls flips 1", "cards"),
    ("1 7; pass", "passing"),
    ("set: passing=yes; pass", "passing"),
    ("set: passing=yes; 1 7; Cy pass", "turn"),
    ("set: passing=yes; 1 7; pass; Di calls", "no_claim"),
    ("Bo calls", "no_claim"),
    ("stands", "no_claim"),
    ("1 7; Ann calls", "self_call"),
    ("1 7; calls", "notation"),
    ("1 7; Bo peeks", "peeking"),
    ("1 7; Bo believes; Bo calls", "callers"),
    ("1 7; Bo believes lie", "believe_bet"),
    ("1 7; lie", "verdict"),
    ("1 7; Bo calls; Cy lied", "verdict"),
    ("1 7; Bo calls; end", "verdict"),
    ("1 7; Bo calls shows 7 7 7 7 7", "cards"),
    ("set: reveal=one-chosen; 2 7; Bo calls shows 7 7", "reveal"),
    ("rules: same-suit; 1 heart; Bo calls shows 7", "cards"),
    ("rules: classic; 1 7; Bo+; Ann discards 7s", "discards"),
    ("1 7; Bo+; 1 7; Ann discards 7s", "discards"),
    ("1 7; Bo+; discards three 7s", "set_size"),
    ("set: discards=any-time; counts: 1, 4, 9, 9; 1 7; Bo discards 2s", "last_call"),
    ("rules: canadian; Ann: 1 K; 1; Bo hoarded K", "discards"),
    ("count Ann 53", "cards"),
    ("sync 20 20 20 20", "cards"),
    ("sync 1 2 3", "notation"),
    ("Ann gives 14 to Bo", "hand_size"),
    ("rule decks=2", "decks"),
    ("rule set_size=all", "set_size"),
    ("rule max_cards=2; rule min_cards=3", "min_cards"),
    ("end; 1 7", "game_over"),
    ("undo", "undo"),
    ("1 7; undo; 1 8; redo", "undo"),
    ("1 7; drop 2", "undo"),
    ("1 7; 1 8; fix 1 1 2", "sequence"),
    (f"{HANDS}; 1 7 with 9c", "cards"),
    (f"{HANDS}; 2 7 with 7 7; Bo calls lie", "verdict"),
    (f"{HANDS}; 2 7 with 7 7; Bo calls shows 7", "verdict"),
    (f"{HANDS}; 1 7; 1 8 with 8", "cards"),
    (f"{HANDS}; set: discards=any-time; Bo discards 7s", "cards"),
    (f"{VIRTUAL}; 1 7", "cards"),
    (f"{VIRTUAL}; count Ann 2", "cards"),
    (f"{VIRTUAL}; sync 1 1 1", "cards"),
    (f"{VIRTUAL}; 2 7 with 7 7; Bo calls honest", "verdict"),
]

# A game, and part of the table after it.
RULED = [
    (f"{THREE}; set: leftovers=pile", {"pile": 1, "aside": 0}),
    (f"{THREE}; set: leftovers=aside; set: removed_unseen=2", {"pile": 0, "aside": 4}),
    ("counts: 5, 5, 5, 5; pile: 7", {"pile": 7, "aside": 25}),
    (f"{HANDS}; pile: 7", {"pile": 1}),
    (f"{HANDS}; set: first_player=AH", {"turn": "Ann"}),
    ("rules: egyptian; first: Cy", {"turn": "Cy"}),
    ("set: sequence=[-2, 3]; 1 2", {"allowed": ["K", "5"]}),
    ("set: sequence=down; 1 A", {"allowed": ["K"]}),
    ("set: wrap=false; 1 K", {"allowed": ["Q", "K"]}),
    ("set: ranks=[2, 3]; set: wrap=false; set: sequence=up; 1 3", {"allowed": ["2", "3"]}),
    (KINGS.format("1 K"), {"allowed": ["Q", "A"]}),
    (KINGS.format("set: dead_ranks=claimable; 1 Q"), {"allowed": ["J", "Q", "K"]}),
    (KINGS.format("set: rank_after_lie=repeat; 1 K; Bo+"), {"allowed": ["Q", "A"]}),
    (KINGS.format("set: rank_after_lie=lower; 1 A; Bo+"), {"allowed": ["Q", "A"]}),
    (KINGS.format("set: decks=2; 1 Q"), {"allowed": ["J", "Q", "K"]}),
    ("rules: ascending; set: rank_after_honest=restart; 1; 1; Di-", {"allowed": ["A"]}),
    ("rules: ascending; set: passing=yes; set: pass_moves_rank=true; 1; p", {"allowed": ["3"]}),
    ("set: min_cards=3; counts: 2, 9, 9, 9; 2 7", {"phase": "last-call"}),
    ("rules: indian; set: passed_pile=keep; Ann: 2 7; p; p; p; p", {"pile": 2, "turn": "Ann"}),
    ("rules: indian; Ann: 1 7; p; allow Bo: 1 2; 1; 1; 1", {"turn": "Bo"}),
    ("rules: indian; counts: 1, 5, 5, 5; Ann: 1 7; p; p; p", {"phase": "over", "burned": 0}),
    (f"{THREE}; rules: indian; counts: 2, 5, 5; Ann: 1 7; p; 1; 1; p", {"phase": "over"}),
    (f"{THREE}; rules: indian; counts: 2, 5, 5; Ann: 1 7; p; allow Ann: 1", {"turn": "Cy"}),
    ("rules: russian; 1 7; allow Di calls lie", {"turn": "Di"}),
    ("1 7; 1 7; Ann and Di call honest", {"hands": {"Ann": 12, "Bo": 12, "Cy": 13, "Di": 15}}),
    ("1 7; Bo believes; Cy believes; Di believes", {"claim": None, "turn": "Bo"}),
    ("rules: russian-believe; 2 7; believes right", {"burned": 2, "turn": "Bo"}),
    ("rules: russian-believe; 2 7; believes; Bo-", {"pile": 0, "turn": "Cy"}),
    ("rules: russian-believe; counts: 1, 5, 5, 5; 1 7; believes lie", {"places": {"Ann": 1}}),
    ("counts: 4, 5, 5, 5; 4 7; Bo+; discards 2s", {"phase": "over"}),
    ("2 7; count Ann 9", {"unaccounted": 2}),
    ("2 7; penalty Di", {"claim": None, "turn": "Bo", "allowed": ["6", "7", "8"], "pile": 0}),
    ("2 7; Ann leaves", {"claim": None, "aside": 11, "places": {}}),
    ("Bo leaves; Di leaves; 1 7; end", {"places": {"Ann": 1, "Cy": 2, "Di": 3, "Bo": 4}}),
    ("set: play_until=2; count Ann 0; sync 3 9 9 9", {"places": {}, "pile": 22, "turn": "Ann"}),
    ("counts: 1, 5, 5, 5; 1 7; sync 1 5 5 5", {"phase": "play", "pile": 0}),
    ("sync 9 9 9 9 pile 10", {"unaccounted": 6}),
    ("set: play_until=3; count Bo 0; abandon", {"phase": "over", "places": {}}),
    (
        "rules: canadian; counts: 1, 1, 5, 6; Ann: 1 K; 1; stands; Ann hoarded K",
        {"places": {"Bo": 1, "Cy": 2, "Di": 3, "Ann": 4}},
    ),
    ("1 7; rule sequence=up", {"allowed": ["8"]}),
    ("end; note well played; undo; undo", {"phase": "play"}),
    ("1 7; 2 7; insert 2 3 7", {"hands": {"Ann": 12, "Bo": 10, "Cy": 11, "Di": 13}}),
    ("1 7; 2 7; 3 7; drop 2", {"hands": {"Ann": 12, "Bo": 10, "Cy": 13, "Di": 13}}),
    ("1 7; 2 7; fix 1 4 8; undo; redo", {"pile": 6}),
    (f"{HANDS}; 2 7 with 7 K; Cy calls", {"hands": {"Ann": 3, "Bo": 5, "Cy": 2}}),
    (f"{HANDS}; set: reveal=one-random; 1 7 with 7; Cy calls", {"phase": "verdict"}),
    (f"{HANDS}; 1 7 with 7; 1 8 with 8s; count Cy 2; Cy calls lie", {"pile": 0}),
]


@pytest.mark.parametrize(("game", "rule"), REFUSED)
def test_refused(game, rule):
    found = refusal(game)
    assert (found.rule, found.line) == (rule, game.count(";") + 1 + ("players" not in game))


@pytest.mark.parametrize(("game", "expected"), RULED)
def test_ruled(game, expected):
    has(game, **expected)


def test_a_correction_that_breaks_a_later_line_names_it_and_changes_nothing():
    game = play("1 7; 1 8; 1 9")
    assert "statement 3" in refusal("1 7; 1 8; 1 9; drop 2").message
    assert "statement 2" in refusal("1 7; 1 8; 1 9; insert 2 1 6").message
    assert view(game.table).as_json() == state("1 7; 1 8; 1 9")


def test_a_full_game_can_still_be_ended():
    full = "note x;" * timeline.MOST_STATEMENTS
    assert "20,000" in refusal(f"{full} 1 7").message
    has(f"{full} end", phase="over")


def test_corrections_cannot_take_unbounded_work():
    assert "100,000" in refusal("note x;" * 2000 + "fix 1 note y;" * 51).message


class TestMiscountsInAVirtualGame:
    GAME = f"{VIRTUAL}; set: count_lies=true; set: passing=yes; set: play_until=2"

    def seen(self, lines):
        table = view(play(f"{self.GAME}; {lines}").table)
        return tuple(hand.sure for hand in table.hands), table.pile.sure, table.burned.sure

    def test_the_table_sees_what_was_claimed(self):
        assert self.seen("1 7 with 7 7") == ((2, 5, 2), 1, 0)

    def test_until_the_pile_is_taken(self):
        assert self.seen("1 7 with 7 7; 1 8 with 8; Cy calls") == ((1, 4, 5), 0, 0)

    def test_or_the_hand_is_empty_or_should_be(self):
        assert self.seen("1 7 with 7 7 K") == ((0, 5, 2), 3, 0)
        assert self.seen("3 7 with 7") == ((2, 5, 2), 1, 0)

    def test_burning_the_pile_gives_nothing_away(self):
        assert self.seen("1 7 with 7 7; p; p; p") == ((2, 5, 2), 0, 1)
