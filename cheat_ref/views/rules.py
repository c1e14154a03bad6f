"""The rulebook, answers to disputes, and rule sets listed, compared and tried."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import Rules
from cheat_ref.rule_files.library import SHELVES
from cheat_ref.rule_files.rule_file import RuleFile
from cheat_ref.support.text import truthy
from cheat_ref.wording.blocks import Block, Grid, Listing, Notice
from cheat_ref.wording.citation import cite
from cheat_ref.wording.narration import Line, Phrase
from cheat_ref.wording.rule_words import rule_words
from cheat_ref.wording.rulebook import Page

if TYPE_CHECKING:
    from cheat_ref.answers import Response
    from cheat_ref.computer.trial import Trial


def rulebook_page(page: Page, keys_of: Rules | None = None) -> Iterator[Block]:
    """With `keys_of`, each option is followed by its key, its origin and what else it takes."""
    yield Notice(page.title, tone="strong")
    for section in page.sections:
        yield Notice("", section.heading, tone="accent")
        yield Listing(item for rule in section.rules for item in _rule(*rule, keys_of))


def _rule(key: str, words: str, keys_of: Rules | None) -> Iterator[tuple[Phrase, Line]]:
    yield Phrase("  • "), [Phrase(words)]
    if keys_of and key in OPTIONS:
        yield Phrase(""), [Phrase(f"{cite(key, keys_of)}. Takes {OPTIONS[key].accepted}.", "faint")]


def answer(response: "Response", in_full: bool, can_pick: bool) -> Iterator[Block]:
    best = next(iter(response.answers), None)
    if best is None:
        yield Notice("I don't know: that isn't in the rules that I have.", tone="warning")
    elif response.is_understood:
        yield Notice(best.ruling, tone="strong")
    else:
        yield Notice("No verdict, since I didn't follow every word.", tone="warning")
        yield Notice(f"  The nearest rule: {best.ruling}", indent=4)
    if best:
        details = (*best.details, *best.more) if in_full else best.details
        yield Notice(*(f"  {line}" for line in details), indent=4)
    if response.suggestions:
        yield Notice(f"  I can answer {'these' if response.suggestions[1:] else 'this'}:")
        for number, line in enumerate(response.suggestions, 1):
            label = f"?{number}" if can_pick else "-"
            yield Notice([Phrase(f"    {label} ", "accent"), Phrase(line)], indent=7)
    elif best is None and response.nearest:
        yield Notice(f"The nearest topics: {'; '.join(response.nearest)}.")


def catalogue(files: Sequence[RuleFile], default: str) -> Iterator[Block]:
    for heading, group in groupby(files, _shelf):
        yield Notice(heading, tone="accent")
        yield Listing(_entry(file, default) for file in group)
    yield Notice("", "`cheat-ref rules show NAME` explains one.", tone="faint")


def _entry(file: RuleFile, default: str) -> tuple[Phrase, Line]:
    marks = (
        file.name == default and "your default",
        file.problems and "has problems",
        file.aliases and f"also {', '.join(file.aliases)}",
    )
    extra = "; ".join(truthy(marks))
    title = [Phrase(file.title), Phrase(extra and f" ({extra})", "faint")]
    return Phrase(f"  {file.name:<16} ", "strong"), title


def _shelf(file: RuleFile) -> str:
    if not file.is_preset:
        return "Yours"
    return next((shelf for shelf, names in SHELVES.items() if file.name in names), "More twists")


def comparison(both: Sequence[Rules], keys: Sequence[str]) -> Iterator[Block]:
    if not keys:
        yield Notice(f"{both[0].name} and {both[1].name} are the same game.")
    for key in keys:
        yield Notice([Phrase(OPTIONS[key].title, "accent"), Phrase(f" ({key})", "faint")])
        yield Listing(
            (Phrase(f"  {rules.name}  ", "strong"), [Phrase(rule_words(key, rules.options))])
            for rules in both
        )


def trials_page(sets: Sequence[Rules], trials: Sequence["Trial"], players: int) -> Iterator[Block]:
    names = [f"{rules.name}, changed" if rules.unsaved else rules.name for rules in sets]
    columns = [dict(_figures(trial)) for trial in trials]
    rows = ([label, *(column[label] for column in columns)] for label in columns[0])
    yield Grid([f"{players} players", *(f">{name}" for name in names)], rows)
    for name, trial in zip(names, trials, strict=True):
        if trial.why_games_stall:
            yield Notice("", f"Why games stall ({name}): {trial.why_games_stall}.", tone="warning")
    yield Notice(
        "",
        "In brackets: where eight games in ten fell, and the 95% range for each seat. Where two "
        "ranges overlap a lot, the difference may be luck. The last seat deals. Computer players "
        "are simple, so trust the comparison more than the numbers.",
        tone="faint",
    )


def _figures(trial: "Trial") -> Iterator[tuple[str, str]]:
    length = f"{trial.median_claims or 0:g} ({trial.short_claims}-{trial.long_claims})"
    yield "Games played", str(trial.games)
    yield "Claims in a game", length if trial.finished else "-"
    yield "Games that never ended", str(trial.games - trial.finished)
    yield "Claims that had to be lies", f"{trial.forced_lies:.0%}"
    for seat, wins in enumerate(trial.wins_by_seat):
        low, high = trial.win_intervals[seat]
        share = f"{wins / max(1, trial.finished):.0%} ({100 * low:.0f}-{100 * high:.0f})"
        yield f"Wins from seat {seat + 1}", share if trial.finished else "-"
