"""From a question's words to the features that are scored: typos mended, stems and concepts."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import Any

from cheat_ref.support.text import loose_key

LONGEST_QUESTION = 2_000
LONGEST_PHRASE = 4
LONGEST_WORD = 24
MOST_WORDS = 60
UNKNOWN = "?"

_WORD = re.compile(r"[^\W_]+")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_KEYBOARD = {
    key: (row, column + row / 2)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}
_SKIPPED = {"filler", "the", "be"}  # so that "call a liar" and "call the liar" read alike
_STRANGE = {UNKNOWN, "ELSEWHERE", "OTHERGAME", "JARGON", "SMALLTALK"}
# Stemming would make these the same as another word that means something else.
_UNSTEMMED = {
    *("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens", "ones"),
    *("bullshitting", "evenly", "hes", "shes", "its", "his", "seconds", "windows", "spoons"),
    *("slots", "blinds", "sims", "lights", "stacked", "wrongly", "rightly", "correctly"),
    *("missing", "marks", "placed", "declined", "hers", "ours", "yours", "theirs", "using"),
}
# For `overlap`: terms that say nothing, and terms that say little.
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


def split(text: str) -> list[str]:
    """Its words, without case, accents or apostrophes."""
    return _WORD.findall(loose_key(text[:LONGEST_QUESTION]).replace("'", ""))


class Lexicon:
    def __init__(
        self,
        stems: Mapping[str, str],
        concepts: Mapping[str, Sequence[str]],
        foreign: Iterable[str],
    ) -> None:
        self.stems = stems  # by word, commonest first
        self.concepts = concepts  # by stemmed phrase
        self.foreign = set(foreign)  # stems of real words that are no part of the game
        self._known = set(stems.values())

    def read(self, words: Sequence[str]) -> list[str]:
        """The words' stems, with slips mended and UNKNOWN for the rest."""
        return [each for word in words[:MOST_WORDS] for each in self._read(word)]

    def _read(self, word: str) -> list[str]:
        if word in self.stems:
            return [self.stems[word]]
        if len(word) > LONGEST_WORD or not word.isascii():
            return [UNKNOWN]
        if stem(word) in self._known:
            return [stem(word)]
        if stem(word) in self.foreign:
            return [UNKNOWN]
        for guesses in _slips(word):
            if found := self.stems.keys() & guesses:
                return [self.stems[next(each for each in self.stems if each in found)]]
        for cut in range(2, len(word) - 2):  # a missed space
            halves = [self.stems.get(word[:cut], ""), self.stems.get(word[cut:], "")]
            if all(half in self.concepts for half in halves):
                return halves
        return [UNKNOWN]

    def meanings(self, stems: Sequence[str]) -> list[Sequence[str]]:
        """Each phrase's concepts, in order. A word that has none stands for itself."""
        meanings: list[Sequence[str]] = []
        start = 0
        while start < len(stems):
            for end in range(min(start + LONGEST_PHRASE, len(stems)), start, -1):
                if concepts := self.concepts.get(" ".join(stems[start:end])):
                    break
            meanings.append(concepts or stems[start:end])
            start = end
        return [meaning for meaning in meanings if meaning[0] not in _SKIPPED]

    def signs(self, stems: Sequence[str]) -> set[str]:
        """All that a cue can name."""
        meanings = self.meanings(stems)
        neighbours = pairwise([("^",), *meanings, ("$",)])
        return {
            *stems,
            *(f"{a}_{b}" for a, b in pairwise(stems)),
            *(each for meaning in meanings for each in meaning),
            *(f"{a}>{b}" for left, right in neighbours for a in left for b in right),
        }

    def features(self, stems: Sequence[str]) -> dict[str, float]:
        """Scaled to unit length, so that a long question is no surer than a short one."""
        meanings = self.meanings(stems)
        chain = ["^", *(meaning[0] for meaning in meanings), "$"]
        concepts = sorted({each for meaning in meanings for each in meaning})
        telling = [each for each in concepts if each.isupper() or each in ("who", "what", "not")]
        within = (each for stem in stems for each in self.concepts.get(stem, ()) if each.isupper())
        found = {
            **{f"{a} {b}": 0.35 for a, b in pairwise(stems)},
            **{f"{a}>>{b}": 0.3 for a, b in zip(chain, chain[2:], strict=False)},
            **{f"{a}>{b}": 0.5 for a, b in pairwise(chain)},
            **{f"{a}+{b}": 0.7 for a, b in combinations(telling, 2)},
            **dict.fromkeys(within, 0.5),
            **{f"'{each}": 0.3 if self._concept(each).islower() else 0.6 for each in stems},
            **{each: 1.0 if each.isupper() else 0.4 for each in concepts},
        }
        length = sum(value**2 for value in found.values()) ** 0.5
        return {feature: value / length for feature, value in found.items()}

    def strangeness(self, stems: Sequence[str]) -> float:
        """The share of what is said, from 0 to 1, that has nothing to do with the game."""
        meanings = [meaning[0] for meaning in self.meanings(stems)]
        strange = sum(meaning in _STRANGE for meaning in meanings)
        familiar = sum(meaning.isupper() and meaning not in _STRANGE for meaning in meanings)
        return strange / (strange + familiar) if strange else 0

    def is_ordinary(self, word: str) -> bool:
        """Whether a word has a use in questions, other than as a name."""
        return word in self.stems and self.concepts.get(self.stems[word]) != ["someone"]

    def is_a_name(self, word: str) -> bool:
        return word in self.stems and not self.is_ordinary(word)

    def overlap(self, words: Sequence[str], text: str) -> float:
        """For a text that the scorer never saw: the share of the words' meaning that it has too."""
        asked = self._terms(words[:MOST_WORDS])
        shared = asked.keys() & self._terms(split(text)).keys()
        return sum(asked[term] for term in shared) / sum(asked.values()) if shared else 0

    def _terms(self, words: Sequence[str]) -> dict[str, float]:
        """Each term's weight. A word that the game has no use for says most about a text."""
        terms: dict[str, float] = {}
        for word in words:
            root = self.stems.get(word) or stem(word)
            concept = self._concept(root)
            term = root if concept in _BROAD or not concept else concept
            if not (concept.islower() or _EMPTY & {root, term}):
                weight = 1.5 if word not in self.stems or concept == "ELSEWHERE" else 1
                terms[term] = 0.4 if term in _COMMON else weight
        return terms

    def _concept(self, stem: str) -> str:
        """Its first. Those of grammar are in lower case."""
        return self.concepts.get(stem, ("",))[0]


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    return word if word in _UNSTEMMED else str(_stemmer().stemWord(word[:LONGEST_WORD]))


@cache
def _stemmer() -> Any:
    import snowballstemmer  # loads every language, so it waits for a word that is new

    return snowballstemmer.stemmer("english")


def _slips(word: str) -> Iterator[set[str]]:
    """What a word may be a slip for, likeliest kind first. Short words get fewer guesses."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    yield {
        *(a + b[1] + b[0] + b[2:] for a, b in cuts if len(b) > 1),
        *(a + b[0] + b for a, b in cuts if b),
        *(re.sub(r"(.)\1+", kept, word) for kept in (r"\1", r"\1\1")),
        re.sub("in$", "ing", word),
        re.sub("z$", "s", word),
    }
    if len(word) > 2:
        yield {a + letter + b for a, b in cuts[1:] for letter in _LETTERS if len(word) > 3 or b}
    if len(word) > 3:
        yield {
            *(a + b[1:] for a, b in cuts[1:] if b and len(word) > 4),
            *(a + key + b[1:] for a, b in cuts[len(word) < 5 : -1] for key in _mistaken(b[0])),
        }


@cache
def _mistaken(letter: str) -> list[str]:
    """The letters that are near this one on the keyboard, or sound like it."""
    row, column = _KEYBOARD.get(letter, (9, 9))
    near = [key for key, at in _KEYBOARD.items() if abs(at[0] - row) <= 1 >= abs(at[1] - column)]
    return [*near, *"".join(alike for alike in ("aeiouy", "cks") if letter in alike)]
