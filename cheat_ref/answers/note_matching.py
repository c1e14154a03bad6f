"""Matching a question to text that the scorer never saw: a table's notes, and new options."""

from collections.abc import Sequence

from cheat_ref.answers.features import MOST_WORDS, Lexicon
from cheat_ref.answers.question import split

_EMPTY = {
    *("to", "of", "in", "on", "at", "for", "with", "if", "and", "or", "but", "when", "how", "by"),
    *("there", "have", "has", "got", "get", "go", "goe", "about", "from", "as", "use", "happen"),
    *("dure", "while", "here", "where", "whi", "RULES", "GAME", "note", "up", "out", "than"),
}
_COMMON = {"CARD", "PLAY", "CLAIM", "CALL", "PILE", "TURN", "HAND", "PEOPLE", "LIE", "tabl"}
# These lump unlike things together, so their words must match for themselves.
_BROAD = {
    *("ELSEWHERE", "OTHERGAME", "SMALLTALK", "NUMBER", "RANKNAME", "SUIT", "DRINK", "TALK"),
    *("JARGON", "HIDE", "APP"),
}


def overlap(words: Sequence[str], text: str, lexicon: Lexicon) -> float:
    """The share of the question's meaning, from 0 to 1, that the text has too."""
    asked = _terms(words[:MOST_WORDS], lexicon)
    shared = asked.keys() & _terms(split(text), lexicon).keys()
    return sum(asked[term] for term in shared) / sum(asked.values()) if shared else 0


def _terms(words: Sequence[str], lexicon: Lexicon) -> dict[str, float]:
    """Each term's weight. A word that the game has no use for says most about a text."""
    terms: dict[str, float] = {}
    for word in words:
        stem = lexicon.stem(word)
        concept = lexicon.concepts.get(stem, ("",))[0]
        term = stem if concept in _BROAD else concept or stem
        if not (concept.islower() or _EMPTY & {stem, term}):
            rare = word not in lexicon.stems or concept == "ELSEWHERE"
            terms[term] = 0.4 if term in _COMMON else 1.5 if rare else 1
    return terms
