"""The variants that a question names, and how they differ."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cheat_ref.answers.case import Case
from cheat_ref.answers.features import split
from cheat_ref.answers.response import MOST_RULES, Answer
from cheat_ref.answers.topics import VARIANTS, topic_named
from cheat_ref.game.rule_set import CLASSIC, Rules
from cheat_ref.rule_files.library import find, load, preset_names, presets
from cheat_ref.support.text import joined, safe

VARIANT = "variantname"  # stands for any of them, so that one phrasing serves for all

_OTHER_NAMES = {
    "ascending": ("childrens", "children 's", "kids 's", "kid 's"),
    "british": ("britain", "brits", "uk", "england"),
    "bullshit": ("american", "americans", "america", "usa"),
    "canadian": ("canada", "canadians"),
    "egyptian": ("egypt", "egyptians"),
    "hawaiian": ("hawaii", "hawaiians", "hawaian"),
    "indian": ("india", "indians"),
    "russian": ("russia", "russians", "verish ne verish", "china", "rusian", "russain"),
    "menteur": ("french", "france"),
    "mogeln": ("german", "germany", "schummeln"),
    "spanish": ("spain",),
}
# Said of any game of Cheat, so these name a preset only in a question about variants.
_GENERAL = {"cheat", "bs", "bullshit", "bluff", "house", "passing", "two player"}
_ALSO_A_PRESET = {"bs", "bullshit"}  # which "in bullshit" names
_UNDER = ("in ", "under ", "was ", "were ", "played ")
# Also said in the course of play, so these need a word like "game" beside them.
_EVERYDAY = {
    *("kids", "children", "classic", "ascending", "i doubt it", "higher or lower", "same suit"),
    *("no royals", "pass and burn", "free for all", "verish"),
}
_OF_CARDS = {"ascending", "same suit"}  # "in ascending order" names no game
_COMPARING = {"differ", "differs", "difference", "compare", "compared", "versus", "vs"}
_ORDER = ("sequence", "claim_by", "unclaimable", "passing", "callers", "believe_bet", "count_lies")


class Mention(NamedTuple):
    words: tuple[str, ...]  # with VARIANT for each name
    presets: tuple[tuple[str, ...], ...]  # for each name, the presets that go by it


@cache
def _names() -> dict[str, tuple[str, ...]]:
    names: dict[str, tuple[str, ...]] = {}
    for file in presets():
        for name in (file.name, *file.aliases, *_OTHER_NAMES.get(file.name, ())):
            spoken = name if "'" in name else " ".join(split(name))
            names[spoken] = (*names.get(spoken, ()), file.name)
    return names


@cache
def _pattern() -> re.Pattern[str]:
    names = "|".join(sorted(_names(), key=len, reverse=True))
    return re.compile(
        rf"\b(in |under |plays? |playing |played |was |were |doing |using )?({names})\b( "
        rf"(?:cheat|bluff)\b)?"
        r"(?=( (?:version|variant|variation|preset)\b)|( (?:game|rules|style)\b)|)"
    )


def mentioned(words: Sequence[str], *, loosely: bool = False) -> Mention:
    """The presets that these words name. `loosely` takes everyday words for names too."""
    found: list[tuple[str, ...]] = []
    compared = not _COMPARING.isdisjoint(words)

    def swap(match: re.Match[str]) -> str:
        within, name, of_cheat, version, game = match.groups()
        is_led_up_to = within and (name not in _OF_CARDS or match.start() == 0)
        is_set_off = of_cheat or game or compared or is_led_up_to
        is_the_preset = name in _ALSO_A_PRESET and (game or within in _UNDER)
        is_general = name in _GENERAL and not is_the_preset
        needs_more = is_general or (name in _EVERYDAY and not is_set_off)
        if needs_more and not (version or loosely):
            return match[0]
        found.append(_names()[name])
        return f"{within or ''}{VARIANT}"

    text = _pattern().sub(swap, " ".join(words))
    return Mention(tuple(text.split()), tuple(dict.fromkeys(found)))


@cache
def spoken_names(in_force: str) -> tuple[tuple[str, str], ...]:
    """For the grammar: each name that is of just one preset. "Cheat" is whatever is in force."""
    names = {name: presets[0] for name, presets in _names().items() if len(presets) == 1}
    names |= {name.replace(" ", " - "): preset for name, preset in names.items()}
    if in_force == "mentiroso":  # two games are called Spanish
        names["spanish"] = in_force
    return tuple((names | {"cheat": "", "bluff": ""}).items())


def is_a_name(words: Sequence[str]) -> bool:
    return " ".join(words) in _names()


def differences(case: Case) -> list[Answer]:
    """How the games that the question names differ from each other, or from the one in force."""
    named = mentioned(case.words, loosely=True).presets
    if len(named) > 1:  # in "the Russian game of Cheat", Cheat is not a second game
        named = tuple(each for each in named if each != (CLASSIC,) or CLASSIC in case.words)
    if not named:
        return [_overview(case.rules)]
    if len(named) > 1:
        return [_contrast(name, load(named[1][0])) for name in named[0]]
    both = f"That name is used for {joined(named[0])}. " if len(named[0]) > 1 else ""
    return [_contrast(name, case.rules, both) for name in named[0]]


def _contrast(name: str, base: Rules, lead: str = "") -> Answer:
    rules = load(name)
    if rules.options == base.options:
        base = load(CLASSIC)
    keys = sorted(rules.options.differences(base.options), key=_importance)
    there = Case(rules)
    ruling = f"{lead}The {name} game: {find(name).title}."
    if keys:
        ruling += f" The main difference from {base.name}: {there.says(keys[0])}"
    details = [f"{there.says(key)} ({key})" for key in keys[1:]]
    details.append(f"To play it: cheat-ref play --rules {name}")
    ids = tuple(keys[:MOST_RULES]) or ("sequence",)
    return Answer(ids, f"The {name} game", safe(ruling), tuple(details))


def _importance(key: str) -> int:
    return _ORDER.index(key) if key in _ORDER else len(_ORDER)


def _overview(rules: Rules) -> Answer:
    ruling = (
        f"These are the {rules.name} rules. Games differ most in which rank comes next, "
        "passing, who may call, and discards."
    )
    details = (
        f"Ask about any of: {', '.join(preset_names())}",
        "To change one rule: rule KEY=VALUE in a game, or cheat-ref play --set KEY=VALUE",
    )
    ids = ("sequence", "passing", "callers", "discards")
    return Answer(ids, topic_named(VARIANTS).title, safe(ruling), details)
