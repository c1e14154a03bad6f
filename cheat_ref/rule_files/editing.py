"""Making and changing personal house-rule files. Comments in them are kept."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from cheat_ref.game.declaration import Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import Rules
from cheat_ref.rule_files import library
from cheat_ref.rule_files.rule_file import RuleFile, parse_rule_file, rule_text
from cheat_ref.rule_files.storing import Written, write
from cheat_ref.support import folders
from cheat_ref.support.errors import BadInput, Problems, Refusal
from cheat_ref.support.text import as_argument, command_line, quoted, safe

_NAME = re.compile(r"\w[\w '-]{0,39}(?<! )")
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows has no files by these names
_TEMPLATE = """\
# Our house rules. Change them here, or with: cheat-ref rules set {name} KEY=VALUE
# `cheat-ref rules show {name} --all` lists every key.
title = "Our house rules"

# Anything that the referee can't enforce, but `cheat-ref ask` should know. For example:
# notes = ["The winner picks the music.", "No phones at the table."]
"""


def taken_by_preset(name: str) -> bool:
    slug = library.name_slug(name)
    if slug in library.NEWER:
        return library.find(slug).is_preset
    return any(slug in (file.name, *file.aliases) for file in library.presets())


def _existing(name: str) -> RuleFile | None:
    """The personal file with this name, if there is one. Refuses a name that none could have."""
    if not _NAME.fullmatch(name) or _DEVICES.fullmatch(name.lower()):
        advice = "Use up to 40 letters, digits and hyphens, like friday-night."
        raise BadInput(f"{quoted(name)} can't be the name of a rule set.", advice)
    if taken_by_preset(name):
        raise BadInput(f"{name} is a preset's name.", f"Choose another, like our-{name}.")
    slug = library.name_slug(name)
    return next((f for f in library.personal_files() if library.name_slug(f.name) == slug), None)


def create(name: str, base: str, values: Mapping[str, Value], notes: Sequence[str] = ()) -> Written:
    """Make a personal rule file that extends `base`."""
    if existing := _existing(name):
        advice = f"Change them with: {command_line('rules set', name, 'KEY=VALUE')}"
        raise BadInput(f"You already have rules called {existing.name}.", advice)
    document = tomlkit.parse(_TEMPLATE.format(name=as_argument(name)))
    if notes:
        document["notes"] = list(notes)
    document["extends"] = _reference(library.find(base))
    path = folders.personal_rules() / f"{name}.toml"
    return _store(path, document, values, tolerated=())


def change(name: str, values: Mapping[str, Value], notes: Sequence[str] = ()) -> Written:
    """Set values and add notes in a personal rule file."""
    file = library.find(name)
    if file.is_preset:
        advice = f"Make your own copy: cheat-ref rules new our-{file.name} --from {file.name}"
        raise BadInput(f"{file.name} is a preset, and presets never change.", advice)
    try:
        document = tomlkit.parse(rule_text(file.path))
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError) as error:
        raise Problems(file.problems or [file.problem(BadInput(safe(str(error))))]) from None
    if new := [each for each in notes if each not in library.resolve(file).notes]:
        document["notes"] = [*document.get("notes", ()), *new]
    return _store(file.path, document, values, tolerated=problems_in(file))


def replaced_by(name: str, rules: Rules) -> dict[str, Value]:
    """The values that an existing file would lose, if these rules were saved in it."""
    existing = _existing(name)
    return library.resolve(existing).options.differences(rules.options) if existing else {}


def save(name: str, rules: Rules) -> Written:
    """Keep a game's rules, in a new file or an existing one."""
    if _existing(name):
        changes = {key: rules.options[key] for key in replaced_by(name, rules)}
        return change(name, changes, rules.notes)
    values = rules.options.differences(library.preset_rules(rules.preset).options)
    return create(name, rules.preset, values, rules.notes)


def use(name: str) -> Written:
    """Make these the rules of new games."""
    file = library.find(name)
    library.resolve(file)  # which refuses rules that can't be played
    return write(folders.personal_rules() / library.DEFAULT_MARKER, _reference(file) + "\n")


def problems_in(file: RuleFile) -> list[Refusal]:
    try:
        library.resolve(file)
    except Problems as found:
        return found.problems
    return []


def _reference(file: RuleFile) -> str:
    """What finds this file again from any folder."""
    return file.name if library.is_listed(file) else os.path.realpath(file.path)


def _store(
    path: Path, document: Any, values: Mapping[str, Value], tolerated: Sequence[Refusal]
) -> Written:
    """Write the values in, unless that would give the file a problem that it didn't have."""
    for key, value in values.items():
        table, _, inner = key.rpartition(".")
        if table and not isinstance(document.setdefault(table, {}), dict):
            raise BadInput(f"{safe(str(path))}: {table} must be a table.", f"Write [{table}].")
        place = document[table] if table else document
        inner = next((old for old in place if old.lower().replace("-", "_") == inner), inner)
        item = tomlkit.item(list(value) if isinstance(value, tuple) else value)
        place[inner] = item if inner in place else item.comment(OPTIONS[key].title)
    text = tomlkit.dumps(document)
    known = set(map(str, tolerated))
    if new := [each for each in problems_in(parse_rule_file(text, path)) if str(each) not in known]:
        raise Problems(new, "Nothing was saved.")
    return write(path, text)
