"""A column of dates: whether the day or the month comes first is settled for all of it at once."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from cheat_ref.exchange.sheets.cells import Row, as_number
from cheat_ref.support.dates import Order, Played, date_words, night_of, readings
from cheat_ref.support.errors import BadInput, at_line
from cheat_ref.support.text import quoted

_SERIAL_ZERO = datetime(1899, 12, 30)  # a spreadsheet's day numbers count from here
_SERIALS = range(20_000, 80_000)
_ADVICE = "Add --day-first or --month-first."

_PARTS = ("year", "month", "day")


def with_whole_dates(rows: Iterator[Row]) -> Iterator[Row]:
    """Under the headings Year, Month and Day, puts the whole date in the day's cell."""
    for row in rows:
        yield row
        headings = [cell.lower() for cell in row.cells]
        if all(part in headings for part in _PARTS):
            columns = [headings.index(part) for part in _PARTS]
            yield from (_joined(each, columns) for each in rows)


def _joined(row: Row, columns: list[int]) -> Row:
    year, month, day = map(row.at, columns)
    if not (year.isdigit() and month and day.isdigit()):  # "Day" may be the day of the week
        return row
    cells = list(row.cells)
    cells[columns[-1]] = f"{'20' if len(year) == 2 else ''}{year}/{month}/{day}"
    return Row(row.line, cells)


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[Order, datetime | date]:
    number = as_number(text)
    if number is not None and int(number) in _SERIALS:
        text = (_SERIAL_ZERO + timedelta(days=number)).isoformat(timespec="seconds")
    # A spreadsheet shows a plain date as midnight, which would fall in the night before.
    return {
        order: when.date() if isinstance(when, datetime) and when.time() == time() else when
        for order, when in readings(text).items()
    }


def settle_order(cells: Iterable[tuple[int, str]]) -> Order | None:
    """From each line's date. None if no date depends on it; refuses if nothing settles it."""
    proof: dict[Order, tuple[int, str]] = {}
    doubt = None
    for line, text in cells:
        found = _readings(text) if text else {}
        if len(found) == 1:
            proof.setdefault(next(iter(found)), (line, text))
        elif len(set(found.values())) > 1:
            doubt = doubt or (line, text)
    if len(proof) == 1:
        return next(iter(proof))
    if proof:
        (_, day_first), (line, month_first) = proof["day-first"], proof["month-first"]
        message = (
            f"{quoted(day_first)} starts with the day, but {quoted(month_first)} with the month."
        )
        advice = "Correct one, or add --day-first or --month-first to list those that don't fit."
        raise at_line(line, BadInput(message, advice))
    if doubt:
        line, text = doubt
        one, other = map(date_words, _readings(text).values())
        raise at_line(line, BadInput(f"{quoted(text)} could be {one} or {other}.", _ADVICE))
    return None


def day_of(text: str) -> object:
    """Equal for one night's dates, whatever their times, before the column's order is known."""
    found = _readings(text) if text else {}
    return night_of(next(iter(found.values()))) if found else text


def read_cell(text: str, order: Order | None) -> Played:
    if not text:
        return None
    found = _readings(text)
    if played := found.get(order or "day-first"):
        return played
    fault = f"is not a {order} date" if found else "is not a whole date"
    raise BadInput(f"{quoted(text)} {fault}.", "Write it like 2026-01-13, or leave it empty.")
