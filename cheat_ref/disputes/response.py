"""What a question gets back."""

from typing import NamedTuple

MOST_ANSWERS = 3
MOST_RULES = 4


class Answer(NamedTuple):
    rules: tuple[str, ...]  # the rule ids that it rests on, most relevant first
    title: str
    ruling: str
    details: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join((self.ruling, *self.details))


class Response(NamedTuple):
    answers: list[Answer]  # best first; empty when the referee doesn't know
    nearest: list[str]  # titles of topics to try instead
