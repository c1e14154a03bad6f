"""The registry of what a table can type besides statements. Help and completion read it."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Reach, Sitting

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]+)?"


class Arguments(NamedTuple):
    """What follows a command's word: `10 games`, `Ann qr`, `show russian`."""

    text: str = ""

    def first_word(self) -> tuple[str, "Arguments"]:
        word, _, rest = self.text.partition(" ")
        return word.lower(), Arguments(rest.strip())

    def has(self, *words: str) -> bool:
        return any(word in words for word in self.text.lower().split())

    def without_flag(self, flag: str) -> tuple[str, bool]:
        """The rest, and whether the last of several words was `flag` or `--flag`."""
        rest, _, last = self.text.rpartition(" ")
        is_given = bool(rest) and last.lower().removeprefix("--") == flag
        return rest.strip() if is_given else self.text, is_given

    def number(self, *beside: str) -> float | None:
        """The number, if there is just one, and every other word is among `beside`."""
        rest = [word for word in self.text.lower().split() if word not in beside]
        return float(rest[0]) if len(rest) == 1 and re.fullmatch(_NUMBER, rest[0]) else None


Handler: TypeAlias = Callable[[Sitting, Arguments], Iterable[Reply]]


class HelpRow(IntEnum):
    HANDS, QUESTIONS, RULES, NEXT_GAME, RECORD = range(5)


class Command(Struct, frozen=True):
    """As a decorator, it registers the function that carries it out."""

    words: str  # any of these starts it
    reach: Reach  # what it may touch, and so who may give it
    row: HelpRow = HelpRow.RECORD
    usage: str = ""  # as `help` shows it
    meaning: str = ""  # with none, `help` leaves it out
    phrase: str = ""  # a pattern for lines that mean it without the word
    completions: Callable[[], Iterable[str]] | None = None  # else players and keywords
    is_useful: Callable[[Sitting], bool] = lambda sitting: True

    def __call__(self, handler: Handler) -> Handler:
        HANDLERS[self] = handler
        return handler

    def is_open_to(self, sitting: Sitting) -> bool:
        return sitting.reach >= self.reach


HANDLERS: dict[Command, Handler] = {}


class Invocation(NamedTuple):
    """A line that gives a command."""

    command: Command
    arguments: Arguments
    word: str  # as it was typed


def command_named(word: str) -> Command | None:
    return next((each for each in HANDLERS if word in each.words.split()), None)


def invocation_in(text: str) -> Invocation | None:
    word, _, rest = (f"? {text[1:]}" if text.startswith("?") else text).partition(" ")
    if command := command_named(word.lower().rstrip("?!.") or word):
        return Invocation(command, Arguments(rest.strip()), word)
    for each in HANDLERS:
        if each.phrase and re.match(each.phrase, text, re.IGNORECASE):
            return Invocation(each, Arguments(text), each.words.split()[0])
    return None


def open_commands(sitting: Sitting) -> list[Command]:
    return [each for each in HANDLERS if each.is_open_to(sitting)]


def help_rows(sitting: Sitting) -> Iterator[tuple[str, str]]:
    shown = [each for each in open_commands(sitting) if each.meaning and each.is_useful(sitting)]
    for _, group in groupby(sorted(shown, key=lambda each: each.row), lambda each: each.row):
        row = list(group)
        usages = ", ".join(each.usage for each in row if each.usage)
        yield usages, "; ".join(each.meaning for each in row)
