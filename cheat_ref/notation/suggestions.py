"""What an unreadable line might have been. These are only ever suggested, never acted on."""

import re
from collections.abc import Iterator, Sequence

from cheat_ref.game.cards import NUMBER_WORDS, read_rank
from cheat_ref.text import nearest

KEYWORDS = (
    *("calls", "lie", "honest", "shows", "flips", "right", "wrong", "pass", "stands"),
    *("discards", "believes", "peeks", "touches", "objection", "hoarded", "with", "allow"),
    *("count", "pile", "sync", "turn", "gives", "penalty", "fouls", "rule", "note", "leaves"),
    *("end", "abandon", "undo", "redo", "fix", "drop", "insert"),
)
_OTHER_WORDS = (
    *("cheat", "bullshit", "bluff", "challenges", "doubts", "lied", "plays", "claims", "passes"),
    *("aces", "jacks", "queens", "kings", "jokers", "clubs", "diamonds", "hearts", "spades"),
    *("pair", "sixes", *NUMBER_WORDS[1:11], *(word + "s" for word in NUMBER_WORDS[2:11])),
)
_LONGEST_WORTH_GUESSING = 80


def likely_lines(text: str, names: Sequence[str]) -> Iterator[str]:
    if len(text) > _LONGEST_WORTH_GUESSING:
        return
    vocabulary = (*names, *KEYWORDS, *_OTHER_WORDS)
    respelt = re.sub(r"[^\W\d]{2,}", lambda word: nearest(word[0], vocabulary) or word[0], text)
    words = respelt.split()
    yield respelt
    if words and read_rank(words[-1]):  # a rank with no count, or with the count after it
        yield " ".join((*words[:-1], "1", words[-1]))
        yield " ".join((*words[:-2], *words[:-3:-1]))
    yield re.sub(r"(?<=[^\W\d])(?=\d)", " ", text)  # bo2k
    yield re.sub(r"(?<=\d)[-,./*](?=\w)", " ", text)  # 2-7
    yield f"{names[0]} {respelt}"
    for dropped in reversed(range(len(words))):
        yield " ".join(words[:dropped] + words[dropped + 1 :])
