"""Reading a question, a house rule in words, or a beginner's request. Every word must be used."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from cheat_ref.game.cards import read_rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.language.questions.lexicon import AUXILIARIES
from cheat_ref.language.questions.meaning import question
from cheat_ref.language.questions.parsers import Setting, parsers
from cheat_ref.language.questions.values import Question
from cheat_ref.language.questions.word_order import Place, Reordering
from cheat_ref.language.speech.matching import Slots, all_of, one_of, tokens
from cheat_ref.support.errors import Refusal

__all__ = ["Lesson", "Setting", "Utterance"]

_TYPOGRAPHY = str.maketrans("‘’ʼ`´−–“”", "'''''--\"\"")
_BROAD_LESSONS = ("play", "start")
_ASKERS = ("who", "whose", "what", "which", "how", "why", "when", "where")


class Lesson(NamedTuple):
    name: str
    variant: str


class Utterance:
    """Of one line. Each method gives every meaning of its kind that accounts for every word."""

    def __init__(self, line: str, setting: Setting) -> None:
        self.line = line = line.translate(_TYPOGRAPHY)
        self._strict, self._loose = parsers(line, setting)
        self.words = self._strict.words

    def questions(self) -> list[Question]:
        words = {token.word for token in self.words}
        found: list[Question] = []
        parses = _parses(self._strict, "line")
        fewest = min(
            map(_remarks, parses), default=0
        )  # "she's right" is small talk only if nothing else
        for slots in (each for each in parses if _remarks(each) == fewest):
            with suppress(Refusal):
                found.append(question(slots, words))
        return [each for at, each in enumerate(found) if each not in found[:at]]

    def wish(self) -> Mapping[str, Value] | None:
        """The values that a house rule asks for, if every parse asks for the same."""
        found = [dict(values) for _, values, _ in self._loose.rules("wish", Place(0))]
        found += self._declared()
        return found[0] if found and found.count(found[0]) == len(found) else None

    def _declared(self) -> list[dict[str, Value]]:
        """An option's own sentence is a wish for it, so a new option needs no rule of its own."""
        said = [token.word for token in tokens(self.line) if token.word.isalnum()]
        return [
            {key: value}
            for key, option in OPTIONS.items()
            for value, sentence in option.choices.items()
            if said == [token.word for token in tokens(sentence) if token.word.isalnum()]
        ]

    def lesson(self) -> Lesson | None:
        found = {
            Lesson(one_of(each, "lesson"), one_of(each, "variant") or "")
            for each in _parses(self._loose, "lesson")
        }
        exact = {each for each in found if each.name not in _BROAD_LESSONS} or found
        return max(exact, default=None)  # so one that names a variant

    @property
    def asks(self) -> bool:
        """Whether it is put as a question."""
        first, second, *_ = (*(token.word for token in self.words[:2]), "", "")
        is_inverted = (first in AUXILIARIES or first in ("do", "are", "am")) and second != "not"
        return is_inverted or first in _ASKERS or self.line.rstrip().endswith("?")

    @property
    def strange_words(self) -> list[str]:
        """As they were typed."""
        known = self._strict.language.vocabulary
        strange = (each for each in self.words if each.word.isalpha() and each.word not in known)
        return [self.line[each.start : each.end] for each in strange if not read_rank(each.word)]

    def stretches(self, rule: str) -> list[str]:
        """The parts of the line that fit a rule of the grammar by themselves, longest first."""
        found = {}
        for start in range(len(self.words)):
            with suppress(Refusal):
                for end, _, _ in self._strict.match(rule, Place(start)):
                    if end.at > start and not end.held:
                        found[self.line[self.words[start].start : self.words[end.at - 1].end]] = (
                            start - end.at
                        )
        return sorted(found, key=found.__getitem__)

    def clauses(self, rule: str) -> list[str]:
        """The parts between its commas and stops that fit a rule of the grammar."""
        parts = [part.strip() for part in re.split("[,.;?!]", self.line)]
        fitting = self.stretches(rule)
        return [part for part in parts if part in fitting]

    def mentions(self, symbol: str) -> list[Any]:
        """The value of each NAME, NUMBER or RANKS in the line, in order."""
        found = (self._strict.match(symbol, Place(at)) for at in range(len(self.words)))
        return list(dict.fromkeys(match.value for matches in found for match in matches))


def _remarks(slots: Slots) -> int:
    sides = (*all_of(slots, "before"), *all_of(slots, "after"))
    return sum(bool(one_of(side, "remark")) for side in sides)


def _parses(matcher: Reordering, rule: str) -> list[Slots]:
    try:
        return [match.slots for match in matcher.match(rule, Place(0))] if matcher.words else []
    except Refusal:
        return []
