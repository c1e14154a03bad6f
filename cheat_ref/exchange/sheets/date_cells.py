"""A sheet's dates: one format is settled for all of them at once."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from cheat_ref.exchange.incoming import DateFormat, Guess, ImportOptions
from cheat_ref.exchange.sheets.cells import as_number
from cheat_ref.support.dates import Order, Played, date_words, is_ahead, night_of, readings
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import quoted

_SERIAL_ZERO = datetime(1899, 12, 30)  # a spreadsheet's day numbers count from here
_SERIALS = range(20_000, 80_000)
_EAST_ASIAN = str.maketrans("年月", "--", "日")
_DAYS_TO_1904 = 1462
_LONGEST_BREAK = timedelta(days=92)  # after a sheet's last whole date, or before its first
_OUT_OF_ORDER = timedelta(days=31)  # as far as a row may be
_SHORT = re.compile(r"\d\d[-/.]\d\d?[-/.]\d\d?(?!\d)")
_FORMATS: tuple[DateFormat, ...] = ("day-first", "month-first", "year-first")


@lru_cache(maxsize=1 << 16)
def _readings(text: str) -> dict[Order, datetime | date]:
    text = text.translate(_EAST_ASIAN)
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


def from_1904(text: str) -> str:
    number = as_number(text)
    return f"{number + _DAYS_TO_1904:.6f}" if number and int(number) in _SERIALS else text


def _in_format(text: str, order: DateFormat) -> datetime | date | None:
    if order == "year-first":
        return _readings(f"20{text}" if _SHORT.match(text) else text).get("day-first")
    return _readings(text).get(order)


def settle_format(
    texts: Iterable[str], choices: ImportOptions
) -> tuple[DateFormat | None, list[Guess]]:
    """The one that all the dates allow, or None if it makes no difference. Or else a guess."""
    if choices.order:
        return choices.order, []
    dates = [text for text in dict.fromkeys(texts) if _readings(text) or _SHORT.match(text)]
    read = {order: [_in_format(text, order) for text in dates] for order in _FORMATS}
    nights = {order: [night_of(each) for each in found if each] for order, found in read.items()}
    usual = [night for order in _FORMATS[:2] for night in nights[order]]
    is_short = any(map(_SHORT.match, dates)) and len(nights["year-first"]) == len(dates)
    # 26-01-13 is seldom 2013, but 13-01-26 is seldom that either.
    if (
        not is_short
        or is_ahead(max(nights["year-first"]))
        or (usual and min(nights["year-first"]) <= min(usual))
    ):
        del nights["year-first"]
    fitting = [order for order in nights if len(nights[order]) == len(dates)]
    if len({tuple(nights[order]) for order in fitting}) == 1:
        return None if fitting[1:] else fitting[0], []
    if choices.remembered_order in fitting:
        return choices.remembered_order, []

    def spread(order: DateFormat) -> tuple[int, bool, timedelta]:
        found = nights[order] or [date.min]
        return -len(nights[order]), is_ahead(max(found)), max(found) - min(found)

    best, other, *_ = sorted(fitting or nights, key=spread)
    text = next((text for text in dates if _in_format(text, best) != _in_format(text, other)), None)
    if text is None:  # some cell is a date in no order, which its row will say
        return None, []
    meanings = [date_words(when) for order in nights if (when := _in_format(text, order))]
    doubt = f"{quoted(text)} could be {' or '.join(dict.fromkeys(meanings))}"
    if not fitting:
        doubt = "Some dates start with the day, and others with the month"
    ways = [(f"--{order}", "") for order in nights]
    return best, [Guess(f"{doubt}. Taken as: {best}.", (f"--{best}", ""), ways)]


def with_years(texts: Sequence[str], choices: ImportOptions) -> dict[int, datetime | date]:
    """Those that name no year, by position, where only one year fits among the dates around."""
    yearless = {text for text in {*texts} if not _readings(text) and _in_year(text, 2000, None)}
    if not yearless:
        return {}
    order, _ = settle_format(texts, choices)
    read = (_in_format(text, order or "day-first") for text in texts)
    nights = {at: night_of(played) for at, played in enumerate(read) if played}
    whole, found = list(nights), {}
    if not whole:
        return {}
    onward = _LONGEST_BREAK if nights[whole[0]] <= nights[whole[-1]] else -_LONGEST_BREAK
    # Outwards from the first whole date, so that each is the neighbour of the next.
    down, up = range(whole[0], len(texts)), range(whole[0], -1, -1)
    for positions, step in ((down, onward), (up, -onward)):
        near: date | None = None
        for at in positions:
            if near and texts[at] in yearless:
                below = bisect(whole, at)
                far = nights[whole[below]] if 0 < below < len(whole) else near + step
                if played := _between(texts[at], near, far, order):
                    found[at] = played
                near = night_of(played) if played else None
            near = nights.get(at, near)
    return found


def _between(text: str, one: date, other: date, order: DateFormat | None) -> Played:
    first, last = min(one, other) - _OUT_OF_ORDER, max(one, other) + _OUT_OF_ORDER
    years = range(first.year, last.year + 1)
    dates = {played for year in years for played in _in_year(text, year, order)}
    fitting = [played for played in dates if first <= night_of(played) <= last]
    return fitting[0] if len(fitting) == 1 else None


@lru_cache(maxsize=4096)
def _in_year(text: str, year: int, order: DateFormat | None) -> list[datetime | date]:
    found = readings(text.translate(_EAST_ASIAN), year)
    return [played for each, played in found.items() if order in (each, None, "year-first")]


def read_cell(text: str, order: DateFormat | None) -> Played:
    """A time that ends in Z is a computer's, and is put into the time here."""
    played = _in_format(text, order or "day-first")
    if text and not played:
        fault = f"is not a {order} date" if _readings(text) else "is not a whole date"
        advice = "Write it like 2026-01-13, or put ? if nobody knows."
        raise BadInput(f"{quoted(text)} {fault}.", advice)
    return played.astimezone() if isinstance(played, datetime) and text.endswith("Z") else played
