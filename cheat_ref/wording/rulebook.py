"""A rule set as a page that a new player could learn from."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.rule_set import Rules
from cheat_ref.rule_files.library import USUAL_PLAYERS, preset_names
from cheat_ref.support.text import markdown_text
from cheat_ref.wording.citation import rule_sentence
from cheat_ref.wording.narration import full_stop
from cheat_ref.wording.rule_words import applies, example_turn, matters, rule_words, worked_words

_BRIEF = ("sequence", "passing", "callers", "discards")
_AIM = (
    "Get rid of all your cards. On your turn, put some face down on the pile and say what they "
    "are: that is your claim. You may lie, and anyone who calls you risks the pile to find out."
)
_ROUND = "A round starts with a claim by its leader, and ends when {}."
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


def rules_page(
    rules: Rules, title: str = "", players: int = USUAL_PLAYERS, everything: bool = False
) -> Page:
    """The rules that matter, by section. With `everything`, each option in its own sentence."""
    options = rules.options
    ending = "someone calls" if options.passing == "no" else "someone calls, or it is passed out"
    sections = {"The aim": [("", _AIM), ("", _ROUND.format(ending))]}
    for key, option in OPTIONS.items():
        if option.section not in sections:
            fixed = _FIXED_BEFORE.get(option.section, ())
            sections[option.section] = [(rule, _fixed_words(rule, options)) for rule in fixed]
        if everything:
            sections[option.section].append((key, rule_words(key, options)))
        elif matters(key, options):
            is_no_passing = key == "passing" and options.passing == "no"
            section = "Your turn" if is_no_passing else option.section
            sections[section].append((key, worked_words(key, options, players)))
    sections["The end"] += [("", words) for words in _other_endings(options)]
    sections["For example"] = [("", words) for words in example_turn(options, players)]
    sections["Notes"] = [("", note) for note in rules.notes]
    heading = f"Cheat: {rules.name} rules{f' ({title})' if title else ''}"
    return Page(heading, [Section(name, lines) for name, lines in sections.items() if lines])


def _other_endings(options: Options) -> Iterator[str]:
    if options.discards != "no":
        yield "Discarding your last cards puts you out at once."
    if options.play_until != 1:
        yield (
            "If your last claim is wrongly called, you are out, and any lead that would have been "
            "yours goes to your left."
        )
    yield (
        "Someone who leaves is placed below those who stay. The game also ends if only one is "
        "left, or if you agree to stop: then fewest cards wins."
    )


def _fixed_words(rule: str, options: Options) -> str:
    if rule == "lying" and options.reveal.startswith("one-"):
        return "The claim is a lie if the card that is turned up is not what was claimed."
    return rule_sentence(rule, options).replace("rank", options.claim_by)


def in_short(rules: Rules, players: int) -> list[str]:
    """The game in a few lines."""
    options = rules.options

    def told(*keys: str) -> str:
        wanted = (key for key in keys if matters(key, options))
        return " ".join(worked_words(key, options, players) for key in wanted)

    return [
        _AIM,
        told("sequence", "unclaimable", "max_cards", "passing"),
        f"{told('callers')} {rule_sentence('pickup', options)}",
        told("discards", "play_until"),
    ]


def in_brief(rules: Rules) -> str:
    """What differs from the classic game, the table's own first, in three lines of 80."""
    presets = preset_names()
    differing = rules.options.differences(Options())
    own = (key for key, origin in rules.origins.items() if origin not in presets)
    keys = [key for key in dict.fromkeys((*own, *_BRIEF, *differing)) if key in differing]
    keys = [key for key in keys if applies(key, rules.options)] or ["sequence"]
    sentences = [*(rule_words(key, rules.options) for key in keys), *map(full_stop, rules.notes)]
    for count in range(len(sentences), 0, -1):
        rest = ["`rules` has the rest."] if sentences[count:] else []
        if len(wrap(words := " ".join((*sentences[:count], *rest)), 80)) <= 3:
            return words
    return "`rules` has the rules."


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
