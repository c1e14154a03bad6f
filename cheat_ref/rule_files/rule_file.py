"""One house-rule file, read with every problem in it noted."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cheat_ref.game.declaration import Value
from cheat_ref.game.options import OPTIONS, option_named
from cheat_ref.rule_files.settings import ABOUT_KEYS
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.files import open_text
from cheat_ref.support.text import did_you_mean, nearest, quoted, safe

LARGEST_RULE_FILE = 256 * 1024
_MOST_BAD_LINES = 20
_ONE_LINE = re.compile(r"""[^=\[]*+=(?!\s*(?:\[|\"{3}|'{3})).*+""")  # no list or long text starts


@dataclass
class RuleFile:
    path: Path
    is_preset: bool
    title: str = ""
    extends: str = ""
    aliases: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    values: dict[str, Value] = field(default_factory=dict)
    problems: list[Refusal] = field(default_factory=list)

    @property
    def name(self) -> str:
        return safe(self.path.stem)

    def problem(self, refusal: Refusal) -> Refusal:
        """The same refusal, saying which file it is about."""
        return Refusal(refusal.rule, f"{safe(str(self.path))}: {refusal.message}", refusal.advice)


def rule_text(path: Path, encoding: str | None = None) -> str:
    with open_text(path, LARGEST_RULE_FILE, encoding) as file:
        return file.read().replace("\xa0", " ")  # pasting leaves these, and TOML refuses them


def read_rule_file(path: Path, is_preset: bool = False) -> RuleFile:
    try:
        return parse_rule_file(rule_text(path, "utf-8" if is_preset else None), path, is_preset)
    except Refusal as refusal:
        return RuleFile(path, is_preset, problems=[refusal])


def parse_rule_file(text: str, path: Path, is_preset: bool = False) -> RuleFile:
    found = RuleFile(path, is_preset)
    for key, raw in _flattened(_document(text, found)):
        try:
            _take(found, key, raw)
        except Refusal as refusal:
            found.problems.append(found.problem(refusal))
    return found


def _document(text: str, found: RuleFile) -> dict[str, Any]:
    """TOML stops at its first fault, so a bad line that stands alone is noted and left out."""
    lines = text.split("\n")
    while len(found.problems) < _MOST_BAD_LINES:
        try:
            return tomllib.loads("\n".join(lines))
        except (ValueError, RecursionError) as error:
            where = str(error).rpartition("(at line ")[2].partition(",")[0]
            line = lines[int(where) - 1] if where.isdigit() and int(where) <= len(lines) else ""
            found.problems.append(found.problem(_not_toml(line, error)))
            if not _ONE_LINE.fullmatch(line):
                break
            lines[int(where) - 1] = ""
    return {}


def _flattened(document: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for key, raw in document.items():
        if isinstance(raw, dict):
            yield from ((f"{key}.{inner}", value) for inner, value in raw.items())
        else:
            yield key, raw


def _take(found: RuleFile, key: str, raw: object) -> None:
    match key.lower(), raw:
        case "title", str(title):
            found.title = safe(title)
        case "extends", str(base):
            found.extends = base.strip()
        case "title" | "extends", _:
            raise BadInput(f"{key} must be one piece of text.", f'For example: {key} = "house"')
        case "aliases", _:
            found.aliases = _texts(key, raw)
        case "notes", _:
            found.notes = _texts(key, raw)
        case _:
            _check_not_misplaced(key)
            option = option_named(key)
            found.values[option.key] = option.read(raw)


def _check_not_misplaced(key: str) -> None:
    if key.lower() in OPTIONS:
        return
    table, _, inner = key.rpartition(".")
    if table and inner in (*OPTIONS, *ABOUT_KEYS):
        advice = f"Move it above the [{safe(table)}] line."
        raise BadInput(f"{inner} doesn't belong under [{safe(table)}].", advice)
    if nearest(key, (*OPTIONS, *ABOUT_KEYS)) in ABOUT_KEYS:
        raise BadInput(f"There is no key called {quoted(key)}.", did_you_mean(key, ABOUT_KEYS))


def _texts(key: str, raw: object) -> tuple[str, ...]:
    """A list of texts, or one text in which blank lines and bullets part them."""
    items = raw.replace("\n- ", "\n\n").split("\n\n") if isinstance(raw, str) else raw
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise BadInput(f"{key} must be a list of texts.", f'For example: {key} = ["one", "two"]')
    tidied = (safe(" ".join(item.split())).removeprefix("- ") for item in items)
    return tuple(filter(None, tidied))


def _not_toml(line: str, error: Exception) -> Refusal:
    advice = 'Each line is key = value, and words need straight quotes: passing = "yes"'
    culprit = f" That line is {quoted(line.strip())}." if line else ""
    return BadInput(f"this isn't TOML. {safe(str(error)[:200])}.{culprit}", advice)
