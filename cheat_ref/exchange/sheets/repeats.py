"""Rows that aren't each a game of their own: those listed twice, and running totals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cheat_ref.exchange.logged_results import Entry, LoggedGame
from cheat_ref.exchange.sheets.cells import as_number
from cheat_ref.exchange.sheets.date_cells import day_of
from cheat_ref.support.text import name_key


def _score(entry: Entry) -> float | None:
    return as_number(entry.text) if entry.role in ("score", "points") else None


def mirrored(log: Sequence[LoggedGame]) -> set[int]:
    """Which of them repeat an earlier one, with the seats the other way round."""
    waiting: dict[object, list[str]] = defaultdict(list)
    found = set()
    for at, logged in enumerate(log):
        seats = [name_key(entry.player) for entry in logged.entries if entry.role == "seat"]
        scores = {(name_key(e.player), _score(e)) for e in logged.entries if _score(e) is not None}
        winners = frozenset(name_key(e.player) for e in logged.entries if e.role == "winner")
        firsts = waiting[logged.about.get("date"), frozenset(seats), frozenset(scores), winners]
        if other := next((first for first in firsts if [first] != seats[:1]), None):
            firsts.remove(other)
            found.add(at)
        else:
            firsts += seats[:1]
    return found


def entered_again(log: Sequence[LoggedGame]) -> set[int]:
    """Which of them have the night, number and result of an earlier one."""
    first: dict[object, int] = {}
    found = set()
    for at, (_, entries, about, _) in enumerate(log):
        if any(map(str.isdigit, number := about.get("game", ""))):
            result = frozenset((name_key(each.player), each.role, each.text) for each in entries)
            key = day_of(about.get("date", "")), number, about.get("round"), about.get("id"), result
            found |= {at} - {first.setdefault(key, at)}
    return found


def only_rise(log: Sequence[LoggedGame]) -> bool:
    """Allowing for a new season's start, or a slip."""
    scores: dict[object, list[float]] = defaultdict(list)
    for entry in (entry for logged in log for entry in logged.entries):
        if (number := _score(entry)) is not None:
            scores[entry.player, entry.group].append(number)
    steps = Counter(
        (after > before) - (after < before)
        for each in scores.values()
        for before, after in pairwise(each)
    )
    is_enough = len(log) > 2 and steps.total() > 5 and steps[1] > max(3, steps.total() / 8)
    return is_enough and 20 * steps[-1] <= steps[1]


def as_gains(log: Sequence[LoggedGame]) -> Iterator[LoggedGame]:
    """With each running total turned into what that game added."""
    totals: dict[object, float] = defaultdict(float)
    for logged in log:
        entries = []
        for entry in logged.entries:
            if (total := _score(entry)) is not None:
                key = name_key(entry.player), entry.group
                entry, totals[key] = entry._replace(text=f"{total - totals[key]:.6f}"), total
            entries.append(entry)
        yield logged._replace(entries=entries)
