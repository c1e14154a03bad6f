"""When a game was played: a moment, a date alone, or unknown. A night ends at 5 a.m."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Literal, TypeAlias

from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import quoted

Played: TypeAlias = datetime | date | None
Order: TypeAlias = Literal["day-first", "month-first"]

_NIGHT_ENDS = timedelta(hours=5)
_YEARS = range(1900, 2200)
_FIRST_NIGHT = date(1899, 12, 31)  # which the small hours of the first day belong to
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
# How many nights ago
DAY_WORDS = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1, "tomorrow": -1}
_COUNTS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DAYS_IN = {"day": 1, "night": 1, "week": 7, "fortnight": 14}
_AGO = re.compile(rf"([0-9]{{1,3}}|{'|'.join(_COUNTS)}) ({'|'.join(_DAYS_IN)})s? ago")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?", re.ASCII)
_YEAR_FIRST = re.compile(r"\s*(?:[^\W\d]+,? +)?\d{4}", re.ASCII)
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b", re.IGNORECASE)


def now() -> datetime:
    return datetime.now().astimezone()


def now_after(moments: Iterable[datetime]) -> datetime:
    """Now or, if another laptop's clock was ahead, just after the last of these."""
    return max([now(), *(moment + timedelta(microseconds=1) for moment in moments)])


def instant_of(played: datetime | date | None, entered: datetime) -> datetime:
    """When a game began, as nearly as is known. A time with no zone is where it was entered."""
    if played is None or (not isinstance(played, datetime) and played == night_of(entered)):
        return entered
    if not isinstance(played, datetime):  # after any of that night's games that have a time
        played = datetime.combine(played, time()) + timedelta(days=1, seconds=-1) + _NIGHT_ENDS
    if played.tzinfo is not None:
        return played
    with suppress(OSError, OverflowError):  # Windows knows no zones before 1970
        if entered.astimezone().utcoffset() == entered.utcoffset():
            return played.astimezone()  # which knows about summer time
    return played.replace(tzinfo=entered.tzinfo)


def night_of(played: datetime | date) -> date:
    """The date on which its evening began."""
    return (played - _NIGHT_ENDS).date() if isinstance(played, datetime) else played


def tonight() -> date:
    return night_of(now())


def to_iso(played: Played) -> str | None:
    if isinstance(played, datetime):
        return played.isoformat(timespec="seconds")
    return played.isoformat() if played else None


def from_iso(text: str | None) -> Played:
    """The reverse of `to_iso`. Raises ValueError on anything else."""
    if text is None:
        return None
    played = date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
    if played.year not in _YEARS and played != _FIRST_NIGHT:
        raise ValueError(f"{text} is out of range")
    return played


def read_moment(text: str) -> datetime:
    """When something was entered. Raises ValueError unless it has its offset from UTC."""
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or moment.year not in _YEARS:
        raise ValueError(f"{text[:40]} is not a time with its offset from UTC")
    return moment


def date_words(played: datetime | date | str | None) -> str:
    """13 Jan 2026: the night on which it was played."""
    when = from_iso(played) if isinstance(played, str) else played
    if when is None:
        return "undated"
    night = night_of(when)
    return f"{night.day} {night:%b %Y}"


def readings(text: str, year: int | None = None) -> dict[Order, datetime | date]:
    """What a written date could be, in each order that makes sense of it.

    A date that names no year takes `year`, and without that has no reading.
    """
    text = text.strip()
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            if played := from_iso(text):
                return {"day-first": played, "month-first": played}
    if len(text) > 60:
        return {}
    if _YEAR_FIRST.match(text):
        played = _parse(text, day_first=False, year=year)
        in_order = played and _keeps_order(text, played.month, played.day)
        return {"day-first": played, "month-first": played} if played and in_order else {}
    found: dict[Order, datetime | date] = {}
    # dateutil swaps day and month to make a date fit, so check that it kept the order asked for.
    if (played := _parse(text, True, year)) and _keeps_order(text, played.day, played.month):
        found["day-first"] = played
    if (played := _parse(text, False, year)) and _keeps_order(text, played.month, played.day):
        found["month-first"] = played
    return found


def _keeps_order(text: str, first: int, second: int) -> bool:
    numbers = re.search(r"(?<![\d:])(\d\d?)\.? ?[-/. ] ?(\d\d?)(?![\d:])", text, re.ASCII)
    month_is_named = re.search("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text.lower())
    return bool(month_is_named) or not numbers or (first, second) == (*map(int, numbers.groups()),)


def _parse(text: str, day_first: bool, year: int | None) -> datetime | date | None:
    from dateutil import parser

    # Parsing against two defaults shows whether the text itself gave the day, month and year.
    defaults = (datetime(year or 2000, 1, 1), datetime(year or 2004, 3, 3))
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True)
            for default in defaults
        )
    except (ValueError, ArithmeticError, IndexError):
        return None
    if one != other or one.year not in _YEARS:
        return None
    return one if _CLOCK.search(text) else one.date()


def is_ahead(played: Played) -> bool:
    """After tomorrow, which itself may have begun where the game was played."""
    day = played.date() if isinstance(played, datetime) else played
    return day is not None and day > date.today() + timedelta(days=1)


def check_not_ahead(played: Played) -> None:
    if played and is_ahead(played):
        message = f"The date {played.day} {played:%b %Y} is in the future."
        raise BadInput(message, "Correct it, or check the clock of the laptop that gave it.")


def read_played(text: str | None) -> Played:
    """When a game was played, as it was typed, if it was."""
    played = None if text is None else read_date(text)
    check_not_ahead(played)
    return played


def read_date(text: str) -> datetime | date:
    """A typed date, like 2026-01-13, 13 Jan, yesterday or tuesday. One in doubt is refused."""
    today = tonight()
    word = " ".join(text.lower().split())
    if word in DAY_WORDS:
        return today - timedelta(days=DAY_WORDS[word])
    if ago := _AGO.fullmatch(word):
        times = int(ago[1]) if ago[1].isdigit() else _COUNTS.index(ago[1]) or 1
        return today - timedelta(days=times * _DAYS_IN[ago[2]])
    if (weekday := word.removeprefix("last ")) in WEEKDAYS:
        days = (today.weekday() - WEEKDAYS.index(weekday)) % 7
        if days == 0 and word != weekday:  # "last tuesday", said on a Tuesday
            days = 7
        return today - timedelta(days=days)
    found = set(readings(text).values()) or {
        played if night_of(played) <= date.today() else earlier
        for order, played in readings(text, today.year).items()
        if (earlier := readings(text, today.year - 1).get(order))
    }
    if len(found) == 1:
        return found.pop()
    if found:
        one, other = sorted(map(night_of, found))
        message = f"{quoted(text)} could be {date_words(one)} or {date_words(other)}."
        raise BadInput(message, f"Write it as {one} or {other}.")
    advice = "Write it like 2026-01-13, 13 Jan or yesterday."
    raise BadInput(f"{quoted(text)} is not a date.", advice)
