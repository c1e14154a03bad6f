"""What an unreadable line might have been. These are only ever suggested, never acted on."""

import re
from collections.abc import Iterator

from cheat_ref.game.cards import NUMBER_WORDS, read_rank
from cheat_ref.language.roster import Roster
from cheat_ref.support.text import joined, nearest

KEYWORDS = (
    *("calls", "lie", "honest", "shows", "flips", "right", "wrong", "pass", "stands"),
    *("discards", "believes", "peeks", "touches", "objection", "hoarded", "with", "allow"),
    *("count", "pile", "sync", "turn", "gives", "penalty", "fouls", "rule", "note", "leaves"),
    *("end", "abandon", "undo", "redo", "fix", "drop", "insert"),
    *("now", "later", "caught", "someone", "wins", "loses", "final"),
)
# What a slip may be mended to. No count or negation is here, and nothing that ends a game.
_RESPELLINGS = (
    *(
        word
        for word in KEYWORDS
        if word not in ("end", "now", "wins", "loses", "leaves", "abandon")
    ),
    *("cheat", "bullshit", "bluff", "challenges", "doubts", "lied", "plays", "claims", "passes"),
    *("aces", "jacks", "queens", "kings", "jokers", "clubs", "diamonds", "hearts", "spades"),
    *("lying", "sixes", *(word + "s" for word in NUMBER_WORDS[2:11])),
)
_LONGEST_WORTH_GUESSING = 80
_WORD = re.compile(r"[^\W\d]+(?:'t)?")
_NEGATION = re.compile(r"^(?:un|dis|in|mis|non)|n'?t$|^(?:no|nor|none|neither|never|nearly)$")

# What people type when they want something that is written another way.
_NEEDS = (
    (
        r"^(?:line )?[0-9]+ (?:was|is) wrong",
        "To correct line N: fix N LINE. To take it out: drop N",
    ),
    (
        r"\b(?:has|have|got) to go$",
        "For good: NAME leaves. For a while: NAME sits out. To play: now NAME",
    ),
    (
        r"^(?:game over|that'?s it)\W*$",
        "Type NAME wins, or `end` to place everyone by their cards.",
    ),
    (r"^cheat-ref\b", "That is for outside the table. Type quit first: the game is saved."),
    (r"\bjust (?:the )?calls$", "To record only the calls, type: calls only"),
    (r"\bseason\b", "To end a season, quit, and run: cheat-ref league close"),
    (
        r"\b(?:came|is|was) (?:second|third|2nd|3rd)$",
        "Give the cards left (final 3 0 9), or afterwards, with the game's number: "
        "cheat-ref amend N NAME NAME NAME",
    ),
    (
        r" and .* (?:are|were) back$|(?:sit|sitting) out$",
        "Give each player a line: NAME is back, or NAME sits out",
    ),
    (r"^final\b", "Give the cards left in seat order, with ? for any not known: final N N …"),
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
    if read_rank(text):
        return f"How many? Put the count first, or type: some {text}"
    return next((advice for pattern, advice in _NEEDS if re.search(pattern, text.lower())), None)


def is_unknown(word: str, roster: Roster) -> bool:
    """Whether a word means nothing to the referee, and so may be a slip or a stranger's name."""
    from cheat_ref.language.speech.parser import STATEMENTS

    plain = word.lower().replace("'", "")
    is_known = plain in STATEMENTS.vocabulary or plain in KEYWORDS or read_rank(plain) is not None
    return not (is_known or roster.candidates(word) or _NEGATION.search(word.lower()))


def likely_lines(text: str, roster: Roster) -> Iterator[str]:
    """The line with its slips mended. No word is added or dropped, and no known one changes."""

    def respelt(found: re.Match[str]) -> str:
        word = found[0]
        if not is_unknown(word, roster):
            return word
        like = nearest(word, (*roster.names, *_RESPELLINGS), cutoff=0.75)
        is_first = found.start() == 0  # where a name goes, so a looser match will do
        return like or (is_first and nearest(word, roster.names, cutoff=0.5)) or word

    if len(text) <= _LONGEST_WORTH_GUESSING:
        yield _WORD.sub(respelt, text)
        yield re.sub(r"(?<=\d)[-,./*](?=\w+$)", " ", text)  # 2-7
        yield re.sub(r"(?i)(?<= )(10|[2-9atjqk])[cdh♣♦♥♠]$", r"\1", text)  # 3 7h
