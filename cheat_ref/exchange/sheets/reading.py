"""One sheet, from its rows to games with ids that are the same on every import."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from cheat_ref.exchange.incoming import ImportOptions, Incoming, IncomingGame, Reading
from cheat_ref.exchange.sheets import date_column
from cheat_ref.exchange.sheets.cells import Row, as_number, as_win
from cheat_ref.exchange.sheets.layout import Layout
from cheat_ref.exchange.sheets.shapes import VALUES_ADVICE, result_of, rows_by_game
from cheat_ref.game.rule_set import Rules
from cheat_ref.ledger.codec import checked_uuid, dump_json
from cheat_ref.ledger.records import TIMELESS, Event, Record, Void
from cheat_ref.referee import openings
from cheat_ref.rule_files import library
from cheat_ref.support.dates import Order, night_of, now
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import name_key, truthy

_TOTALS = re.compile(r"(?:(?:grand |sub ?)?totals?(?: \w+){0,2}|sum|average|avg|wins):?")
_HUNDREDTHS = 100  # sums are kept in these, so that fractions add up exactly


def read_sheet(
    layout: Layout, all_rows: Callable[[], Iterator[Row]], choices: ImportOptions, title: str = ""
) -> Incoming:
    """`all_rows` starts the sheet again: its dates are settled before any game is read."""

    def rows() -> Iterator[Row]:
        games = (row for row in all_rows() if _holds_a_game(layout, row))
        return _without_sums(layout, games) if layout.shape == "column per player" else games

    values = layout.values or choices.values
    if values is None:
        _check_no_bare_numbers(layout, rows())
    order = choices.order
    if order is None and layout.date is not None:
        order = date_column.settle_order((row.line, row.at(layout.date)) for row in rows())
    how = (
        title,
        values and layout.shape != "row per game" and f"numbers as {values}",
        "undated" if layout.date is None else order and f"dates {order}",
        "rules" not in layout.extras and f"scored by {choices.rules.name} rules",
    )
    yield Reading("; ".join((layout.described(), *truthy(how))))
    for game in rows_by_game(layout, rows()):
        try:
            yield _game(layout, game, choices.rules, order, values)
        except Refusal as refusal:
            if layout.shape == "column per player" and not refusal.advice:
                refusal.advice = "Correct it, or if that is no player, add --ignore-column NAME"
            yield at_line(game[0].line, refusal)


def _holds_a_game(layout: Layout, row: Row) -> bool:
    """Not the title, the header or a repeat of it, a total, or a date with nothing played yet."""
    first = next((cell for cell in row.cells if cell), "")
    return (
        row.line > layout.header.line
        and any(row.at(column) for column in layout.columns)
        and not _TOTALS.fullmatch(first.lower())
        and any(row.at(column) != layout.header.at(column) for column in layout.columns)
        and not (first.startswith(("#", "//")) and sum(map(bool, row.cells)) == 1)
    )


def _without_sums(layout: Layout, rows: Iterator[Row]) -> Iterator[Row]:
    """A row of totals need not say so: it has no date, and adds up the dated rows above it."""
    sums: Counter[int] = Counter()
    dated = 0
    for row in rows:
        numbers = {c: round(_HUNDREDTHS * (as_number(row.at(c)) or 0)) for c in layout.seats}
        could_be_a_tie = max(map(abs, numbers.values())) <= _HUNDREDTHS  # wins of 1 each
        if row.at(layout.date):
            dated += 1
        elif dated > 1 and not could_be_a_tie and numbers == sums:
            continue
        sums.update(numbers)
        yield row


def _check_no_bare_numbers(layout: Layout, rows: Iterator[Row]) -> None:
    row = None if layout.winners or layout.shape == "row per game" else next(rows, None)
    if row and any(as_number(row.at(column)) is not None for column in layout.columns):
        message = "The numbers could mean several things: a 0 marks the winner as often as a loser."
        raise at_line(row.line, BadInput(message, VALUES_ADVICE))


def _game(
    layout: Layout, game: Sequence[Row], rules: Rules, order: Order | None, values: str | None
) -> IncomingGame:
    row = game[0]
    extras = {role: row.at(column) for role, column in layout.extras.items()}
    played = date_column.read_cell(row.at(layout.date), order)
    result = result_of(layout, game, values)
    rules = _rules_named(extras.get("rules", "")) or rules
    record = Record(
        "", now(), openings.result_only(result, rules, played, _is_set(extras, "friendly"))
    )
    if _is_set(extras, "void"):
        record.add(Event(TIMELESS, Void()))
    with suppress(ValueError):
        record.uuid = checked_uuid(extras.get("id", "").lower())
    places = sorted((name_key(name), place) for name, place in result.items())
    content = "" if record.uuid else dump_json([played and str(night_of(played)), places])
    return IncomingGame(row.line, record, content, lossless=False)


def _is_set(extras: dict[str, str], flag: str) -> bool:
    return extras.get(flag) == "1" or bool(as_win(extras.get(flag, "")))


@cache
def _rules_named(name: str) -> Rules | None:
    """Only by name: a cell is never followed to a file."""
    if name.replace("-", "").replace(" ", "").isalnum():
        with suppress(Refusal):
            return library.load(name)
    return None
