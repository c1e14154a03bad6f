"""A rule set as a page that a new player could learn from."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.rule_set import Rules
from cheat_ref.rule_files.library import preset_names
from cheat_ref.support.text import markdown_text
from cheat_ref.wording.narration import full_stop

_CLASSIC = Options()

# When an option has nothing to tell a learner. Any that is not listed is always told.
_MOOT: dict[str, Callable[[Options], bool]] = {
    "joker_role": lambda options: not options.jokers,
    "wrap": lambda options: options.sequence in ("same", "any"),
    **dict.fromkeys(
        ("pass_moves_rank", "round_ends", "passed_pile"), lambda options: options.passing == "no"
    ),
    **dict.fromkeys(("set_size", "dead_ranks"), lambda options: options.discards == "no"),
}
_TOLD_ONLY_IF_UNUSUAL = (
    *("ranks", "jokers", "removed_unseen", "unclaimable", "min_cards", "steal_lead"),
    *("pass_moves_rank", "peeking", "believe_bet", "caught_forfeit", "loser_forfeit"),
    *(key for key in OPTIONS if key.startswith("scoring.") and key != "scoring.places"),
)
_BRIEF = ("sequence", "passing", "callers", "discards")
_AIM = (
    "Get rid of all your cards. On your turn, put some face down on the pile and say what they "
    'are, like "two 7s". You may lie, and anyone who doubts you risks the pile to find out.'
)
_FIXED_BEFORE = {
    "Your turn": ("turn",),
    "After a call": ("lying", "pickup"),
    "The end": ("last_call",),
}


class Section(NamedTuple):
    heading: str
    rules: list[tuple[str, str]]  # the id, which notes lack, and the sentence


class Page(NamedTuple):
    title: str
    sections: list[Section]


def matters(key: str, options: Options) -> bool:
    """Whether a learner needs to be told this option."""
    if key in _MOOT and _MOOT[key](options):
        return False
    return key not in _TOLD_ONLY_IF_UNUSUAL or options[key] != _CLASSIC[key]


def rule_words(key: str, options: Options) -> str:
    words = full_stop(options.sentence(key))
    about_claims = key in ("sequence", "max_cards", "first_rank") or key.startswith("rank_after")
    return words.replace("rank", "suit") if about_claims and options.claim_by == "suit" else words


def rules_page(rules: Rules, title: str, notes: tuple[str, ...], everything: bool = False) -> Page:
    """The rules that matter, or `everything`, by section."""
    sections = {"The aim": [("", _AIM)]}
    for key, option in OPTIONS.items():
        if option.section not in sections:
            fixed = _FIXED_BEFORE.get(option.section, ())
            sections[option.section] = [(rule, FIXED_RULES[rule].sentence) for rule in fixed]
        if everything or matters(key, rules.options):
            sections[option.section].append((key, rule_words(key, rules.options)))
    sections["Notes"] = [("", note) for note in notes]
    heading = f"Cheat: {rules.name} rules{f' ({title})' if title else ''}"
    return Page(heading, [Section(name, lines) for name, lines in sections.items() if lines])


def in_brief(rules: Rules) -> list[str]:
    """The few rules that a table must agree on, and any that are this table's own."""
    presets = preset_names()
    own = (key for key, origin in rules.origins.items() if origin not in presets)
    cap = ["max_cards"] if isinstance(rules.options.max_cards, int) else []
    return [rule_words(key, rules.options) for key in dict.fromkeys((*_BRIEF, *cap, *own))]


def as_markdown(page: Page) -> str:
    parts = [f"# {markdown_text(page.title)}"]
    for section in page.sections:
        parts.append(f"## {section.heading}")
        parts.append("\n".join(f"- {markdown_text(words)}" for _, words in section.rules))
    return "\n\n".join(parts) + "\n"


def as_html(page: Page) -> str:
    """A page to print."""
    from cheat_ref.support.templates import template

    return template(Path(__file__).parent / "templates" / "rulebook.html").render(page=page)
