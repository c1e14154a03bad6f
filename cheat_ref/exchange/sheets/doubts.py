"""Signs that a layout, though complete, may be the wrong one. Each asks the sheet's owner."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cheat_ref.exchange.incoming import Unsure
from cheat_ref.exchange.logged_results import LoggedGame
from cheat_ref.exchange.sheets.cells import as_number, names_in
from cheat_ref.exchange.sheets.columns import Column, names_under
from cheat_ref.exchange.sheets.headings import FIGURES, FINISHERS, SEATS, heading_of, is_given_name
from cheat_ref.exchange.sheets.layout import Layout
from cheat_ref.support.errors import Refusal, at_line
from cheat_ref.support.text import name_key

_NOT_AT_THE_TABLE = re.compile(
    r"(?i)scor|ref|record|report|submit|where|locat|note|comment|\bby|s[ai]t\w* out|absent|missing"
)
_VALUES = [("--values", each) for each in ("places", "wins", "points", "cards-left")]


def doubts_about(layout: Layout, log: Sequence[LoggedGame]) -> Iterator[Refusal]:
    for column in layout.maybe_players:
        question = f"Is {column} a player? Nothing in the sheet makes it sure."
        yield _about(column, question, "results", "ignored")
    for column in _left_out_people(layout, log):
        question = f"{column} names people who aren't among a game's players. Did they play?"
        yield _about(column, question, "seat", "ignored")
    for column in layout.with_role("ignored") if layout.with_role("seat") else ():
        if column.cells and not column.seat and heading_of(column.owner).number:
            yield _about(column, f"No column names the player that {column} is about.", "ignored")
    scores, values = layout.with_role("score", "points"), layout.choices.values
    if not scores or not log:
        return
    has_other_results = layout.with_role(*FIGURES, *FINISHERS) != scores
    has_numbers = any(column.kind == "numbers" for column in layout.with_role("score"))
    if has_numbers and not (values or has_other_results or layout.with_role("points")):
        message = "What do the numbers mean? Some groups give the winner 0, and others the most."
        yield at_line(log[0].line, Unsure(message, *_VALUES))
    for column in () if layout.is_long or layout.is_turned else layout.with_role("game"):
        if _repeats_within_a_night(layout, column, log):
            yield _about(
                column, f"Several rows have the same {column}. Is each a whole game?", "ignored"
            )
    is_vouched_for = any(column.is_chosen for column in scores) or layout.with_role("place")
    is_scored = values in ("points", "cards-left") or layout.with_role("points")
    if is_scored and not is_vouched_for and _only_rise(log):
        question = "The scores only ever rise, like running totals. Are they each game's own?"
        yield _about(scores[0], question, "score" if scores[0].seat else "results")


def _about(column: Column, question: str, *roles: str) -> Unsure:
    return Unsure(question, *(("--column", f"{column.label}={role}") for role in roles))


def _left_out_people(layout: Layout, log: Sequence[LoggedGame]) -> Iterator[Column]:
    """Ignored columns that hold names, mostly of people whom the game wouldn't otherwise have."""
    people = names_under(layout.with_role(*SEATS, *FINISHERS))

    def is_of_people(text: str) -> bool:
        names = names_in(text)
        return all(name_key(n) in people or (n.isalpha() and is_given_name(n)) for n in names)

    for column in layout.with_role("ignored") if people else ():
        if column.is_chosen or _NOT_AT_THE_TABLE.search(column.heading):
            continue
        cells = _cells(layout, column, log) if column.mostly(is_of_people) else []
        absent = [
            not {name_key(entry.player) for entry in logged.entries}
            >= {*map(name_key, names_in(text))}
            for logged, text in cells
        ]
        if 2 * sum(absent) > len(absent):
            yield column


def _cells(
    layout: Layout, column: Column, log: Sequence[LoggedGame]
) -> list[tuple[LoggedGame, str]]:
    """What it has on each game's first line."""
    cells = {row.line: row.at(column.index) for row in layout.rows}
    return [(logged, cells[logged.line]) for logged in log if cells[logged.line]]


def _repeats_within_a_night(layout: Layout, column: Column, log: Sequence[LoggedGame]) -> bool:
    numbers = [(logged.about.get("date"), text) for logged, text in _cells(layout, column, log)]
    return any(one == other for one, other in pairwise(numbers))


def _only_rise(log: Sequence[LoggedGame]) -> bool:
    """Allowing for a new season's start, or a slip."""
    scores: dict[object, list[float]] = defaultdict(list)
    for entry in (entry for logged in log for entry in logged.entries):
        if entry.role in ("score", "points") and (number := as_number(entry.text)) is not None:
            scores[entry.player, entry.group].append(number)
    steps = [after - before for each in scores.values() for before, after in pairwise(each)]
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    is_enough = len(log) > 2 and len(steps) > 5 and rises > max(3, len(steps) / 8)
    return is_enough and 20 * falls <= rises
