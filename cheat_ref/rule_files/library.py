"""Finding a rule set by name, alias or path, and resolving what it extends."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from cheat_ref.game.rule_set import AT_SET_UP, CLASSIC, Rules, faults
from cheat_ref.rule_files.rule_file import LARGEST_RULE_FILE, RuleFile, read_rule_file
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support import folders
from cheat_ref.support.errors import BadInput, Problems, Refusal
from cheat_ref.support.files import open_text
from cheat_ref.support.text import did_you_mean, joined, name_key, quoted

HOUSE = "house"
COMMON = (HOUSE, CLASSIC, "ascending", "bullshit", "higher-or-lower", "russian")
DEEPEST_EXTENDS = 16
SHELVES = {
    "Common": COMMON,
    "One rank a round": (
        *("canadian", "fourshit", "hawaiian", "indian", "mentiroso", "russian-believe", "spanish"),
    ),
    "One card at a time": ("menteur", "mogeln", "same-suit"),
}
# Added since release 1, so someone's own file may have had the name first.
NEWER = ("passing", "menteur", "mogeln", "mentiroso", "two-player")
USUAL_PLAYERS = 4  # stands in when rules are checked with no game in hand
_RULE_FILES = "[!.]*.toml"  # macOS leaves a ._ file beside each one that it copies
DEFAULT_MARKER = "default.txt"  # in the personal folder; holds what `rules use` chose


@cache
def _preset(name: str) -> RuleFile:
    return read_rule_file(folders.presets() / f"{name}.toml", is_preset=True)


@cache
def preset_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in folders.presets().glob(_RULE_FILES)))


def presets() -> list[RuleFile]:
    return [_preset(name) for name in preset_names()]


def personal_files() -> list[RuleFile]:
    return [read_rule_file(path) for path in sorted(folders.personal_rules().glob(_RULE_FILES))]


def catalogue() -> list[RuleFile]:
    """The common presets, then your own files, then the other presets by shelf."""
    shelved = (name for shelf in SHELVES.values() for name in shelf)
    rest = [*dict.fromkeys((*shelved, *preset_names()))][len(COMMON) :]
    return [*map(_preset, COMMON), *personal_files(), *map(_preset, rest)]


def name_slug(name: str) -> str:
    """Equal for `I Doubt It`, `i_doubt_it` and `i-doubt-it`."""
    return "-".join(name_key(name).replace("_", " ").replace("-", " ").split())


def is_listed(file: RuleFile) -> bool:
    """Whether its name alone finds it."""
    return file.is_preset or file.path.parent.resolve() == folders.personal_rules().resolve()


def is_path(name: str) -> bool:
    return name.lower().endswith(".toml") or "/" in name or os.sep in name


def find(name: str, beside: Path | None = None) -> RuleFile:
    """A preset, a personal file, an alias or a path. Relative paths try `beside` first."""
    slug = name_slug(name)
    if slug in preset_names() and slug not in NEWER:
        return _preset(slug)
    if is_path(name):
        return read_rule_file(_locate(name, beside))
    personal = personal_files()
    if beside and os.path.isfile(sibling := beside / f"{name}.toml"):  # noqa: PTH113
        personal.insert(0, read_rule_file(sibling))
    matches = (
        [file for file in presets() if slug in map(name_slug, file.aliases)]
        or [file for file in personal if slug == name_slug(file.name)][:1]
        or [file for file in personal if slug in map(name_slug, file.aliases)]
        or [_preset(each) for each in NEWER if each == slug]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        choices = joined((f"{file.name} ({file.title})" for file in matches), "or")
        raise BadInput(f"{quoted(name)} names more than one game.", f"Choose {choices}.")
    known = [each for file in (*presets(), *personal) for each in (file.name, *file.aliases)]
    advice = f"{did_you_mean(name, known)} `cheat-ref rules list` shows them all."
    raise BadInput(f"There are no rules called {quoted(name)}.", advice.strip())


def _locate(name: str, beside: Path | None) -> Path:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's raises on an unknown user
    bases = (beside or Path(), Path(), folders.personal_rules())
    return next((base / path for base in bases if os.path.exists(base / path)), path)  # noqa: PTH110


def lineage(file: RuleFile) -> tuple[list[RuleFile], list[Refusal]]:
    """This file and all that it extends, nearest first, and every problem found on the way."""
    chain = [file]
    problems = list(file.problems)
    while not (file.is_preset and file.name == CLASSIC):
        try:
            base = find(file.extends or CLASSIC, file.path.parent)
            _check_extends(chain, base)
        except Refusal as refusal:
            refusal.message = f"extends: {refusal.message}"
            problems.append(file.problem(refusal))
            break
        chain.append(file := base)
        problems += base.problems
    return chain, problems


def _check_extends(chain: list[RuleFile], base: RuleFile) -> None:
    if not base.is_preset:
        if os.path.realpath(base.path) in (os.path.realpath(each.path) for each in chain):
            loop = " → ".join(each.name for each in (*chain, base))
            raise BadInput(f"this is a loop ({loop}).", "Make one of them extend a preset.")
        if len(chain) >= DEEPEST_EXTENDS:
            message = f"this goes more than {DEEPEST_EXTENDS} files deep."
            raise BadInput(message, "Extend a preset directly.")


def resolve(file: RuleFile, *, check_mix: bool = True) -> Rules:
    """The rules that a file comes to. Refuses with all of its problems at once."""
    chain, problems = lineage(file)
    rules = Rules(
        name=file.name,
        preset=next((each.name for each in chain if each.is_preset), CLASSIC),
        notes=tuple(note for each in chain if not each.is_preset for note in each.notes),
    )
    for each in reversed(chain):
        if each.name != CLASSIC or not each.is_preset:
            rules = rules.changed(each.values, each.name)
    if check_mix and not file.is_preset:
        problems += map(file.problem, unplayable(rules))
    if problems:
        raise Problems(problems)
    return rules


def unplayable(rules: Rules) -> Iterator[Refusal]:
    """Faults that no number of players would cure. The rest are found when a game is set up."""
    curable = any(not any(faults(rules.options, players)) for players in range(2, 13))
    return iter(()) if curable else faults(rules.options, USUAL_PLAYERS)


def has_default() -> bool:
    return os.path.isfile(folders.personal_rules() / DEFAULT_MARKER)  # noqa: PTH113


def default_name() -> str:
    """What `rules use` chose for new games."""
    if not has_default():
        return HOUSE
    with open_text(folders.personal_rules() / DEFAULT_MARKER, LARGEST_RULE_FILE, "utf-8") as file:
        return file.read().strip() or HOUSE


@cache
def preset_rules(name: str) -> Rules:
    return resolve(_preset(name))


def load(
    name: str | None = None, settings: Iterable[str] = (), beside: Path | None = None
) -> Rules:
    """The rules called `name`, or the default for new games, with `KEY=VALUE` settings on top."""
    values = read_settings(settings)
    try:
        file = find(name or default_name(), beside)
    except Refusal as refusal:
        if not name:
            refusal.advice = "They are your default. Choose another: cheat-ref rules use house"
        raise
    rules = preset_rules(file.name) if file.is_preset else resolve(file, check_mix=not values)
    return rules.changed(values, AT_SET_UP)
