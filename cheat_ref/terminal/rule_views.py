"""The rulebook, answers to disputes, and word of a saved rule set."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import Rules
from cheat_ref.rule_files.library import SHELVES
from cheat_ref.rule_files.rule_file import RuleFile
from cheat_ref.support.text import joined, truthy
from cheat_ref.terminal.screen import show
from cheat_ref.wording.citation import cite
from cheat_ref.wording.narration import Phrase
from cheat_ref.wording.rule_words import rule_words
from cheat_ref.wording.rulebook import Page

if TYPE_CHECKING:
    from cheat_ref.answers import Response


def show_page(page: Page, keys_of: Rules | None = None) -> None:
    """With `keys_of`, each option is followed by its key, its origin and what else it takes."""
    show(page.title, tone="strong")
    for section in page.sections:
        show("", section.heading, tone="accent")
        for key, words in section.rules:
            show(f"  • {words}", indent=4)
            if keys_of and key in OPTIONS:
                detail = f"    {cite(key, keys_of)}. Takes {OPTIONS[key].accepted}."
                show(detail, tone="faint", indent=4)


def show_response(response: "Response") -> None:
    if not response.answers:
        show("I don't know: that isn't in the rules that I have.", tone="warning")
        if response.nearest:
            show(f"The nearest topics: {'; '.join(response.nearest)}.")
        return
    best, *others = response.answers
    show(best.ruling, tone="strong")
    show(*(f"  {detail}" for detail in best.details), indent=4)
    if others:
        related = joined((f'"{answer.title}"' for answer in others), "or")
        show([Phrase(f"  Not what you meant? Ask about {related}.", "faint")], indent=4)


def show_catalogue(files: Sequence[RuleFile], default: str) -> None:
    for heading, group in groupby(files, _shelf):
        show(heading, tone="accent")
        for file in group:
            marks = truthy(
                (file.name == default and "your default", file.problems and "has problems")
            )
            extra = "; ".join(
                (*marks, *truthy([file.aliases and f"also {', '.join(file.aliases)}"]))
            )
            name = Phrase(f"  {file.name:<16} ", "strong")
            show([name, Phrase(file.title), Phrase(extra and f" ({extra})", "faint")], indent=19)
    show("", "`cheat-ref rules show NAME` explains one.", tone="faint")


def _shelf(file: RuleFile) -> str:
    if not file.is_preset:
        return "Yours"
    return next((shelf for shelf, names in SHELVES.items() if file.name in names), "More twists")


def show_comparison(both: Sequence[Rules], keys: Sequence[str]) -> None:
    if not keys:
        show(f"{both[0].name} and {both[1].name} are the same game.")
    column = max(len(rules.name) for rules in both) + 2
    for key in keys:
        show([Phrase(OPTIONS[key].title, "accent"), Phrase(f" ({key})", "faint")])
        for rules in both:
            name = Phrase(f"  {rules.name:<{column}}", "strong")
            show([name, Phrase(rule_words(key, rules.options))], indent=min(column, 20) + 2)
