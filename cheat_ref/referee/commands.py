"""The one registry of what a table can type besides statements. Help and completion read it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from cheat_ref.game.options import OPTIONS
from cheat_ref.language.reader import Reader, Unreadable, check_length, is_blank
from cheat_ref.language.suggestions import KEYWORDS
from cheat_ref.referee import handlers, league_play, rematch
from cheat_ref.referee.replies import Help, Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.text import safe
from cheat_ref.wording.crib import statement_rows

_WORDS_OF_A_WISH = 4
_SINCE_RELEASE_1 = ("pad", "match", "league", "hint")
_QUESTION = re.compile(
    r"\?$|^(?:who|whose|what|whats|how|when|which|can|is|are|does)\b", re.IGNORECASE
)


class Command(NamedTuple):
    words: tuple[str, ...]  # any of these starts it
    run: Callable[[Sitting, str], Iterable[Reply]]  # given the rest of the line
    usage: str = ""  # as `help` shows it, if it does
    meaning: str = ""
    completions: Callable[[], Iterable[str]] | None = None  # else players and keywords
    is_useful: Callable[[Sitting], bool] = lambda sitting: True


def _help(sitting: Sitting, text: str) -> Iterator[Reply]:
    rows = list(statement_rows(sitting.referee.view(), sitting.referee.record.people))
    for group in _GROUPS:
        if shown := [each for each in group if each.meaning and each.is_useful(sitting)]:
            usages = ", ".join(each.usage for each in shown if each.usage)
            rows.append((usages, "; ".join(each.meaning for each in shown)))
    yield Help(rows)


def _ask(sitting: Sitting, text: str) -> Iterator[Reply]:
    return handlers.ask(sitting, text) if text else _help(sitting, text)


def _rule_sets() -> list[str]:
    return [file.name for file in library.catalogue()]


def _deal_words() -> list[str]:
    return [*_rule_sets(), *rematch.WORDS]


def _is_virtual(sitting: Sitting) -> bool:
    return sitting.referee.table.virtual


def _has_phones(sitting: Sitting) -> bool:
    return sitting.phones.wants_seats


# Each group is one row of `help`.
_GROUPS = (
    (
        Command(("hand",), handlers.hand, "hand NAME", "a private look", None, _is_virtual),
        Command(("hint",), handlers.hint, "hint", "a suggestion", None, _is_virtual),
        Command(("phone",), handlers.phone, "phone NAME", "a new code", None, _has_phones),
        Command(("pause",), handlers.pause),
    ),
    (
        Command(("?", "ask"), _ask, "? QUESTION", "settle an argument"),
        Command(("why",), handlers.why, "why", "explain a ruling"),
        Command(("help",), _help),
        Command(("pad",), handlers.pad, "", "`pad` uses a phone"),
    ),
    (
        Command(("rules",), handlers.rules, "rules", "read (change: rule passing=yes)", _rule_sets),
        Command(("save",), handlers.save, "save", "keep"),
        Command(("use",), handlers.use, "use", "make usual", _rule_sets),
    ),
    (
        Command(
            ("again", "rematch"),
            rematch.again,
            "again",
            "a rematch (+Ed -Di)",
            _deal_words,
        ),
        Command(("redeal",), rematch.redeal, "redeal", "deal afresh", _deal_words),
        Command(("match",), league_play.match, "", "`match 10` starts a race"),
        Command(("league",), league_play.league),
    ),
    (
        Command(("log",), handlers.log, "log", "the lines so far"),
        Command(("status",), handlers.status),
        Command(("score", "scoreboard", "scores"), handlers.score, "score", "standings"),
        Command(("quit", "exit"), handlers.quit_table, "quit", "leave (all is saved)"),
    ),
)
COMMANDS = {word: command for group in _GROUPS for command in group for word in command.words}


def is_a_question(text: str, reader: Reader) -> bool:
    """Even with no `?` before it."""
    return len(text.split()) > 2 and bool(_QUESTION.search(text)) and not reader.reads(text)


def find(sitting: Sitting, line: str) -> tuple[Command, str] | None:
    """The command that a line gives, and the rest of the line. A player's line comes first."""
    text, reader = safe(line).strip(), sitting.referee.reader
    if re.match(r"(?i)first to \d", text):
        text = f"match {text}"
    word, _, rest = (f"? {text[1:]}" if text.startswith("?") else text).partition(" ")
    command = COMMANDS.get(word.lower().rstrip("?!.") or word)
    if sitting.is_final(text):
        return None
    if command is None:
        return (COMMANDS["?"], text) if is_a_question(text, reader) else None
    is_a_name = reader.roster.exact(word) is not None or (word.lower() in _SINCE_RELEASE_1 and rest)
    if is_a_name and reader.reads(line):  # in release 1, `pad 2 7` could be Paddy's
        return None
    return command, rest.strip()


def take(sitting: Sitting, line: str) -> Iterator[Reply]:
    """Act on any line: a command, a statement, or none at all."""
    check_length(line)
    command, text = find(sitting, line) or (None, "")
    if command is not COMMANDS["quit"]:  # which must work whatever state the ledger is in
        yield from sitting.catch_up(before_a_line=command is None)
    if command is not None:
        yield from command.run(sitting, text)
    elif not line.strip():
        yield from sitting.go_on()
    elif not is_blank(line):
        try:
            yield from sitting.say(line)
        except Unreadable:
            if len(line.split()) < _WORDS_OF_A_WISH or not (wish := handlers.wish(sitting, line)):
                raise
            yield wish


def completions(sitting: Sitting, first: str, word: str) -> Iterable[str]:
    """What `word` might become, on a line that starts with `first`, or with `word` if none."""
    if first == "rule" and "=" in word and (option := OPTIONS.get(word.partition("=")[0])):
        return (f"{option.key}={str(choice).lower()}" for choice in option.choices)
    if first == "rule":
        return (f"{key}=" for key, each in OPTIONS.items() if not each.fixed)
    if first in COMMANDS and (listed := COMMANDS[first].completions):
        return listed()
    return (*sitting.referee.table.names, *KEYWORDS, *(() if first else COMMANDS))
