"""Everything that goes wrong on purpose. Each message is written for a player to read."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class WayOn(NamedTuple):
    """A line to say in place of a refused one, which one key takes."""

    question: str
    line: str


class CheatRefError(Exception):
    """The base of every error that cheat-ref raises on purpose."""


class Refusal(CheatRefError):
    """Something was not accepted, and nothing changed.

    `rule` is the id of the rule that says no, `message` says why, and `advice` gives the way out.
    """

    def __init__(self, rule: str, message: str, advice: str = "") -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.advice = advice
        self.citation = ""  # the rule's value and origin, filled in once the rules are known
        self.line: int | None = None
        self.way_on: WayOn | None = None

    def offering(self, question: str, line: str) -> Self:
        self.way_on = WayOn(question, line)
        return self

    def __str__(self) -> str:
        return " ".join(part for part in (self.reason, self.way_on_words, self.advice) if part)

    @property
    def way_on_words(self) -> str:
        return f"{self.way_on.question} Type `{self.way_on.line}`." if self.way_on else ""

    @property
    def reason(self) -> str:
        if not self.citation:
            return self.message
        return f"{self.message.removesuffix('.')} ({self.citation})."


class BadInput(Refusal):
    """Input that could not be read or used, where no rule of play is at stake."""

    def __init__(self, message: str, advice: str = "") -> None:
        super().__init__("notation", message, advice)


class NeedsName(Refusal):
    """A line that would do, if it said whose it is. `field` is the statement's missing one."""

    def __init__(self, question: str, field: str = "seat", rule: str = "notation") -> None:
        super().__init__(rule, question, "Put the name in the line.")
        self.field = field


class Problems(Refusal):
    """Several refusals found at once, one to a line. The first gives the rule."""

    def __init__(self, problems: Iterable[Refusal], advice: str = "") -> None:
        self.problems = list(problems)
        super().__init__(self.problems[0].rule, "\n".join(map(str, self.problems)), advice)
        self.line = self.problems[0].line


class LedgerError(CheatRefError):
    """The ledger could not be read or written, and was left as it was."""


def at_line(line: int, refusal: Refusal) -> Refusal:
    """The refusal, placed at this line unless it already has one."""
    refusal.line = refusal.line or line
    return refusal
