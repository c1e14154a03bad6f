"""Reading a question, a house rule in words, or a beginner's request. Every word must be used."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from cheat_ref.game.cards import read_rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.language.questions.lexicon import AUXILIARIES
from cheat_ref.language.questions.meaning import question
from cheat_ref.language.questions.parsers import Setting, StrictParser
from cheat_ref.language.questions.values import Question
from cheat_ref.language.questions.word_order import Place, Reordering
from cheat_ref.language.speech.matching import Slots, all_of, one_of, tokens
from cheat_ref.support.errors import Refusal

__all__ = ["Setting", "Utterance"]

_TYPOGRAPHY = str.maketrans("‘’ʼ`´−–“”", "'''''--\"\"")
_BROAD_LESSONS = ("play", "start")
_ASKERS = ("who", "whose", "what", "which", "how", "why", "when", "where")


class Utterance:
    """Of one line. Each method gives every meaning of its kind that accounts for every word."""

    def __init__(self, line: str, setting: Setting) -> None:
        self.line = line.translate(_TYPOGRAPHY)
        self._parser = StrictParser(self.line, setting)
        self.words = self._parser.words

    @cached_property
    def questions(self) -> list[Question]:
        parses = _parses(self._parser, "line")
        # "She's right" is small talk only if it can be nothing else.
        fewest = min(map(_remarks, parses), default=0)
        found: list[Question] = []
        for slots in parses:
            with suppress(Refusal):
                if _remarks(slots) == fewest:
                    found.append(question(slots, set(self.words)))
        return [each for at, each in enumerate(found) if each not in found[:at]]

    def wish(self) -> Mapping[str, Value] | None:
        """The values that a house rule asks for, if every parse asks for the same.

        An option's own sentence is a wish for it, so a new option needs no rule of its own.
        """
        found = [dict(values) for _, values, _ in self._parser.loose.rules("wish", Place(0))]
        said = _plain_words(self.line)
        found += [
            {key: value}
            for key, option in OPTIONS.items()
            for value, sentence in option.choices.items()
            if _plain_words(sentence) == said
        ]
        return found[0] if found and found.count(found[0]) == len(found) else None

    def lesson(self) -> tuple[str, str] | None:
        """Its name, and the preset that it is about, or ""."""
        parses = _parses(self._parser.loose, "lesson")
        found = [(one_of(each, "lesson"), one_of(each, "variant") or "") for each in parses]
        exact = [(name, variant) for name, variant in found if name not in _BROAD_LESSONS]
        return max(exact or found, default=None)  # so one that names a variant

    @property
    def asks(self) -> bool:
        """Whether it is put as a question."""
        first, second = self._parser.word(0), self._parser.word(1)
        is_inverted = (first in AUXILIARIES or first in ("do", "are", "am")) and second != "not"
        return is_inverted or first in _ASKERS or self.line.rstrip().endswith("?")

    @property
    def strange_words(self) -> list[str]:
        """As they were typed."""
        return [
            self.line[start:end]
            for word, start, end in self._parser.tokens
            if word.isalpha() and not (word in self._parser.language.vocabulary or read_rank(word))
        ]

    def stretches(self, rule: str) -> list[str]:
        """The parts of the line that fit a rule of the grammar by themselves, longest first."""
        sizes = {}
        for start in range(len(self.words)):
            with suppress(Refusal):
                for end, _, _ in self._parser.match(rule, Place(start)):
                    if end.at > start and not end.held:
                        sizes[self._parser.text(start, end.at)] = end.at - start
        return sorted(sizes, key=lambda text: -sizes[text])

    def clauses(self, rule: str) -> list[str]:
        """The parts between its commas and stops that fit a rule of the grammar."""
        fitting = self.stretches(rule)
        return [part for part in map(str.strip, re.split("[,.;?!]", self.line)) if part in fitting]

    def mentions(self, symbol: str) -> list[Any]:
        """The value of each NAME, NUMBER or RANKS in the line, in order."""
        found = (self._parser.match(symbol, Place(at)) for at in range(len(self.words)))
        return list(dict.fromkeys(match.value for matches in found for match in matches))


@lru_cache(maxsize=512)
def _plain_words(text: str) -> list[str]:
    return [token.word for token in tokens(text) if token.word.isalnum()]


def _remarks(slots: Slots) -> int:
    sides = (*all_of(slots, "before"), *all_of(slots, "after"))
    return sum(bool(one_of(side, "remark")) for side in sides)


def _parses(matcher: Reordering, rule: str) -> list[Slots]:
    try:
        return [match.slots for match in matcher.match(rule, Place(0))] if matcher.words else []
    except Refusal:
        return []
