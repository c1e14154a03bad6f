"""A sheet's dates: whether the day or the month comes first is settled for all of them at once."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from cheat_ref.exchange.incoming import Unsure
from cheat_ref.exchange.sheets.cells import Row, as_number
from cheat_ref.support.dates import Order, Played, date_words, night_of, readings
from cheat_ref.support.errors import BadInput, at_line
from cheat_ref.support.text import quoted

_SERIAL_ZERO = datetime(1899, 12, 30)  # a spreadsheet's day numbers count from here
_SERIALS = range(20_000, 80_000)
_WAYS = ("--day-first", ""), ("--month-first", "")


def with_whole_dates(rows: list[Row]) -> list[Row]:
    """Under the headings Year, Month and Day, puts the whole date in the day's cell."""
    for position, row in enumerate(rows[:30]):
        headings = [cell.lower() for cell in row.cells]
        if {"year", "month", "day"} <= {*headings}:
            columns = [headings.index(part) for part in ("year", "month", "day")]
            return rows[: position + 1] + [_joined(each, columns) for each in rows[position + 1 :]]
    return rows


def _joined(row: Row, columns: list[int]) -> Row:
    year, month, day = map(row.at, columns)
    if not (year.isdigit() and month and day.isdigit()):  # "Day" may be the day of the week
        return row
    return row.with_cell(columns[-1], f"{'20' if len(year) == 2 else ''}{year}/{month}/{day}")


@lru_cache(maxsize=1 << 16)
def _readings(text: str) -> dict[Order, datetime | date]:
    number = as_number(text)
    if number is not None and int(number) in _SERIALS:
        text = (_SERIAL_ZERO + timedelta(days=number)).isoformat(timespec="seconds")
    # A spreadsheet shows a plain date as midnight, which would fall in the night before.
    return {
        order: when.date() if isinstance(when, datetime) and when.time() == time() else when
        for order, when in (readings(text) if text else {}).items()
    }


def is_date(text: str) -> bool:
    """By its looks alone. A day number could as well be a score."""
    if len(text) <= 5 or not any(map(str.isdigit, text)):
        return False
    return int(as_number(text) or 0) not in _SERIALS and bool(_readings(text))


def has_date(text: str) -> bool:
    """Even with other cells run into it, as under the wrong separator."""
    return any(map(is_date, re.split(r"[;|\t,]", text[:200]))) or is_date(text)


def is_game_number(text: str) -> bool:
    """As some sheets have in the column of dates, below each night's date."""
    return bool(re.fullmatch(r"(?i)(?:game|round|hand|match|g|#) ?\d+", text))


def day_of(text: str) -> object:
    """Equal for one night's dates, whatever their times, before the column's order is known."""
    return next(map(night_of, _readings(text).values()), text)


def settle_order(cells: Iterable[tuple[int, str]]) -> Order | None:
    """From each line's date. None if no date depends on it; refuses if nothing settles it."""
    proof: dict[Order, tuple[int, str]] = {}
    doubt = None
    for line, text in cells:
        if len(found := _readings(text)) == 1:
            proof.setdefault(next(iter(found)), (line, text))
        elif len(set(found.values())) > 1:
            doubt = doubt or (line, text)
    if len(proof) > 1:
        (_, one), (line, other) = proof["day-first"], proof["month-first"]
        message = f"{quoted(one)} starts with the day, but {quoted(other)} with the month."
        raise at_line(line, Unsure(message, *_WAYS))
    if doubt and not proof:
        line, text = doubt
        one, other = map(date_words, _readings(text).values())
        raise at_line(line, Unsure(f"{quoted(text)} could be {one} or {other}.", *_WAYS))
    return next(iter(proof), None)


def read_cell(text: str, order: Order | None) -> Played:
    found = _readings(text)
    if not text or (order or "day-first") in found:
        return found.get(order or "day-first")
    fault = f"is not a {order} date" if found else "is not a whole date"
    raise BadInput(
        f"{quoted(text)} {fault}.", "Write it like 2026-01-13, or put ? if nobody knows."
    )
