"""What a question gets back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cheat_ref.game.declaration import Value

Verdict: TypeAlias = str | float | list[str] | None  # yes, no, a name, a number or ranks

MOST_ANSWERS = 3
MOST_RULES = 4


class Answer(NamedTuple):
    rules: tuple[str, ...]  # the rule ids that it rests on, most relevant first
    title: str
    ruling: str
    details: tuple[str, ...]
    more: tuple[str, ...] = ()  # keys, other variants and how to change it, shown on request
    verdict: Verdict = None
    changes: Mapping[str, Value] = {}  # that a house rule in words asks for
    offered: Sequence[str] = ()  # lines of the prompt that would bring it about

    @property
    def text(self) -> str:
        return "\n".join((self.ruling, *self.details))


class Response(NamedTuple):
    answers: list[Answer]  # best first; empty when the referee doesn't know
    nearest: list[str]  # titles of topics to try instead
    suggestions: Sequence[str] = ()  # questions that it can answer, in the place of this one
    is_understood: bool = True  # or else the answers are only the nearest rules

    @property
    def offers(self) -> list[str]:
        """What may be typed next, for one key to accept."""
        granting = ["\n".join(each.offered) for each in self.answers[:1] if each.offered]
        return granting or [f"? {line}" for line in self.suggestions]
