import pytest
from hypothesis import given
from hypothesis import strategies as st

from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.rule_set import Rules
from cheat_ref.language.reader import Reader
from cheat_ref.language.suggestions import KEYWORDS
from cheat_ref.language.writer import write
from cheat_ref.support.errors import Refusal

NAMES = ("Ann", "Bo", "Cy", "Jack", "Zoë", "Mary Ann", "Al", "Alan", "O’Neil", "Pat")
READER = Reader(LiveGame(deal(NAMES, Rules())))

# The standard form, and other ways to type it.
SPELLINGS = {
    "2 7": ["2x7", "2 x 7", "two sevens", "2 7s", "2 7’s", "  2   7!", "2 7 # hmm", "pair of 7s"],
    "2 K": ["2k", "2 kings", "2xK", "two Ks.", "a pair of kings"],
    "1 A": ["an ace", "1 1", "1a", "one ace"],
    "3 10": ["3t", "3 10s", "three tens"],
    "1 2": ["a 2"],
    "1 hearts": ["1 heart", "a heart", "1 ♥"],
    "2": ["two"],
    "Bo: 2 Q": ["Bo plays 2 queens", "bo 2q", "bo2q", "B: 2 q", "BO claims two queens"],
    "Ann: 2": ["an: 2"],
    "Jack: 1 J": ["Jack a jack", "j 1j"],
    "Zoë: 2 7": ["zoe 2 7", "Zoe\u0308: 2 7", "z 2 7"],
    "Mary Ann: 2 7": ["mary ann 2 7", "mary 2 7", "Mary  A: 2 7"],
    "Al: 2 7": ["al 2 7"],
    "O’Neil: pass": ["o'neil p"],
    "2 7 with 7S 10H JOKER": ["2 7s with 7s, 10♥, joker"],
    "allow Cy: 1 9": ["allow cy 1 9", "Cy: allow 1 9"],
    "pass": ["p", "skip", "Passes."],
    "Pat: calls right": ["p+", "Pat +", "pat calls right", "Pat cheat! +"],
    "Cy: calls": [
        "Cy cheat!",
        "cy bs",
        "Cy calls bullshit",
        "Cy doubts",
        "Cy doesn’t believe it",
        "Cy challenges",
    ],
    "Cy: calls lie": ["Cy calls: lie", "Cy: calls cheat, lied", "cy bluff lie"],
    "Cy: calls on Bo": ["Cy calls Bo", "cy calls cheat on b"],
    "Cy: calls on Bo: lie": ["Cy calls Bo lie"],
    "Cy: calls Bo lied": ["cy calls b lied"],
    "Cy: calls shows 9 4": ["Cy calls shows 9, 4"],
    "Ann, Cy: calls honest": ["Ann and Cy call honest", "ann, c call truth"],
    "Bo: lie": ["Bo lied", "Bo was lying"],
    "wrong": ["-"],
    "Bo: believes": ["Bo trusts"],
    "Bo: peeks": ["Bo checks"],
    "discards 8s": ["discards 8", "discards eights", "discard the 8's"],
    "Bo: discards 4 5s": ["Bo discards four 5s"],
    "count Ann 9": ["Ann has 9", "count ann nine"],
    "sync 1 2 pile 3 turn Mary Ann on Q": ["sync 1, 2 on queens turn mary pile 3"],
    "Ann: gives 2 to Mary Ann": ["ann gives two cards to m"],
    "Bo: fouls Hid #2!": ["Bo fouls Hid #2!"],
    "note At 10:30, #1 fan.": ["NOTE: At 10:30, #1 fan."],
    "rule passing=yes": ["rule passing = yes.", 'rule Passing="yes" # why not'],
    'rule call_word="No. #1!"': ["rule call_word='No. #1!'"],
    "undo": ["u", "Undo!"],
    "fix 3 Bo: 2 K": ["fix 3 bo 2k"],
}


@pytest.mark.parametrize(
    ("typed", "standard"), [(typed, line) for line, ways in SPELLINGS.items() for typed in ways]
)
def test_spelling(typed, standard):
    assert write(READER.read(typed), NAMES) == standard
    assert READER.read(standard) == READER.read(typed)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Bo takes pile", "penalty Bo"),
        ("Bo discards 4", "4s"),
        ("Cy calls true", "either side"),
        ("a 2 7", "Alan: 2 7"),
        ("Zed: 2 7", "Nobody called"),
        ("cy cals lie", "cy calls lie"),
        ("14 was wrong", "fix N"),
        ("Bo", "What did Bo do"),
        ("Bp 2 7", "Bo 2 7"),
        ("Xerxes calls", "The players are"),
        ("3 7h", "Type `3 7`"),
        ("kings", "How many?"),
        ("7s", "some 7s"),
        ("1 7 with 7x", "not a card"),
        ("rule pasing=yes", "passing"),
        ("allow pass", "only before"),
        ("fix 1 undo", "one at a time"),
        ("note " + "x" * 2000, "2,000"),
    ],
)
def test_what_cannot_be_read_gets_a_way_out(line, words):
    with pytest.raises(Refusal) as refused:
        READER.read(line)
    assert refused.value.rule == "notation"
    assert words in str(refused.value)


def test_a_comment_is_not_mistaken_for_an_earlier_notes_text():
    assert [READER.read(line).text for line in ("note a", "note a #b")] == ["a", "a #b"]


WORDS = st.sampled_from([*KEYWORDS, *NAMES, "2", "7", "k", ":", "+", "#", "and", "=", "\x1b"])


@given(st.text() | st.lists(WORDS, max_size=6).map(" ".join))
def test_any_line_is_refused_or_can_be_written_and_read_again(line):
    try:
        statement = READER.read(line)
    except Refusal as refusal:
        assert "\x1b" not in str(refusal)
    else:
        assert READER.read(write(statement, NAMES)) == statement
