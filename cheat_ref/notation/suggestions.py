"""What an unreadable line might have been. These are only ever suggested, never acted on."""

import re
from collections.abc import Iterator, Sequence

from cheat_ref.game.cards import NUMBER_WORDS, read_rank
from cheat_ref.notation.names import Roster
from cheat_ref.support.text import joined, nearest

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
FIRST_WORDS = ("allow", "drop", "calls", "plays", "claims", *NUMBER_WORDS[1:5])
_LONGEST_WORTH_GUESSING = 80

# What people type when they want something that is written another way.
_NEEDS = (
    (r"^oops|^back$|^mistake", "To take the last line back: undo"),
    (
        r"^(?:line )?[0-9]+ (?:was|is) wrong",
        "To correct line N: fix N LINE. To take it out: drop N",
    ),
    (r"\bjoin(?:s|ed|ing)?\b|^\+ ?[^\W\d]|^add ", "A newcomer joins the next deal: again +NAME"),
    (
        r"(?:'s turn| starts| leads| goes first)$",
        "Type their claim after their name. If it is out of turn, start with: allow",
    ),
    (
        r"^(?:[0-9]{1,2} ?(?:10|[2-9atjqk])[,; ]*+){2,6}$",
        "Type one claim to a line, or catch up at once with everyone's count: sync N N …",
    ),
    (r"\b(?:caught|catches)\b", "Name the caller, then + if they were right or - if wrong."),
)


def likely_need(text: str, roster: Roster) -> str | None:
    if len(text) > _LONGEST_WORTH_GUESSING:
        return None
    if text.lower().split()[:1] == ["sync"]:
        counts = " ".join("N" * len(roster.names))
        order = f"The counts are for {joined(roster.names)}, in that order."
        return f"Type: sync {counts} turn NAME on RANK. {order}"
    if len(seats := roster.candidates(text)) == 1:
        name = roster.names[seats[0]]
        return f"What did {name} do? For example: {name} 2 7, or {name} calls"
    return next((advice for pattern, advice in _NEEDS if re.search(pattern, text.lower())), None)


def _respelt(word: str, vocabulary: Sequence[str]) -> str:
    """A wrong guess at a word that ends the game would do harm, so it must be very close."""
    likely = nearest(word, vocabulary, cutoff=0.7) or word
    return word if likely in ("end", "abandon") and len(word) < len(likely) else likely


def likely_lines(text: str, names: Sequence[str]) -> Iterator[str]:
    if len(text) > _LONGEST_WORTH_GUESSING:
        return
    vocabulary = (*names, *KEYWORDS, *_OTHER_WORDS)
    respelt = re.sub(r"[^\W\d]{2,}", lambda word: _respelt(word[0], vocabulary), text)
    words = respelt.split()
    yield respelt
    if words and read_rank(words[-1]):  # a rank with no count, or with the count after it
        yield " ".join((*words[:-1], "1", words[-1]))
        yield " ".join((*words[:-2], *words[:-3:-1]))
    yield re.sub(r"(?<=[^\W\d])(?=\d)", " ", text)  # bo2k
    yield re.sub(r"(?<=\d)[-,./*](?=\w)", " ", text)  # 2-7
    yield re.sub(r"(?i)(?<= )(10|[2-9atjqk])[cdh♣♦♥♠]$", r"\1", text)  # 3 7h
    yield f"{names[0]} {respelt}"
    for dropped in reversed(range(len(words) if len(words) > 2 else 0)):
        yield " ".join(words[:dropped] + words[dropped + 1 :])
