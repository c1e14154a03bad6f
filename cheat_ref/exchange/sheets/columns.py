"""A column with its role, and the evidence on which one is taken for a player's own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import fmean, median

from cheat_ref.exchange.sheets.cells import Row, as_number, as_win, is_flag, is_result, names_in
from cheat_ref.exchange.sheets.headings import (
    FIGURES,
    Role,
    could_be_either,
    heading_of,
    is_given_name,
    is_thing,
)
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.ledger.guests import is_guest_word
from cheat_ref.support.text import name_key, quoted

_SAMPLE = 500  # of a column's different cells, or of the games
_SMALL = ("wins", "places")
_SUMMARIES: dict[str, Callable[[list[float]], float]] = {"max": max, "min": min}


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    cells: Counter[str]  # those that are filled
    role: Role
    number: int = 0
    owner: str = ""
    is_chosen: bool = False  # by the user, so never in doubt
    seat: "Column | None" = None  # where a figure's player is named, unless `owner` names them

    def __str__(self) -> str:
        return quoted(self.label, 30)

    @property
    def label(self) -> str:
        return self.heading or f"column {self.index + 1}"

    @property
    def whose(self) -> str:
        """The player that it would belong to, if it is one player's own."""
        return self.owner or self.heading

    def mostly(self, fits: Callable[[str], object]) -> bool:
        sample = list(islice(self.cells.items(), _SAMPLE))
        return 2 * sum(n for text, n in sample if fits(text)) > sum(n for _, n in sample)

    @cached_property
    def kind(self) -> str:
        """How it is filled in. A slip costs nobody their column: it is reported with its row."""
        sample = list(islice(self.cells, _SAMPLE))
        read = [text for cell in sample if is_result(text := cell.strip("?!*.() "))]
        only_slips = all(is_result(cell) or len(cell) <= 4 for cell in sample)
        if not read or not (only_slips or self.mostly(is_result)):
            return "words" if self.cells else ""
        if 2 * sum(as_number(text) is not None for text in read) >= len(read):
            return "numbers"
        return "flags" if all(map(is_flag, read)) else "marks"


def names_under(columns: Iterable[Column]) -> set[str]:
    """As keys."""
    texts = (text for column in columns for text in islice(column.cells, 10 * _SAMPLE))
    return {name_key(name) for text in texts for name in names_in(text)}


def player_columns(
    columns: Sequence[Column], rows: Sequence[Row], people: Container[str], values: str | None
) -> tuple[list[Column], list[Column]]:
    """Those that hold one player's results, and those that may have been put on the wrong side."""

    def is_known(column: Column) -> bool:
        return column.is_chosen or name_key(column.whose) in people

    def is_likely(column: Column) -> bool:
        name = column.whose
        return is_known(column) or is_given_name(name) or is_guest_word(name)

    def could_be(column: Column) -> bool:
        name = column.whose
        is_free = heading_of(name).role == "unknown" or (is_likely(column) and not is_thing(name))
        return is_known(column) or (is_free and as_number(name) is None)

    free = [c for c in columns if c.role in FIGURES or (c.role != "date" and not c.is_chosen)]
    free = [c for c in free if c.kind != "words" or c.role in ("unknown", "ignored")]
    able = [c for c in free if could_be(c)]
    owned = [c for c in able if c.owner]
    chosen = _alike(owned if len({c.owner for c in owned if not c.is_chosen}) > 1 else able, values)
    chosen += [c for c in able if c not in chosen and (c.is_chosen or (chosen and not c.cells))]
    names = {name_key(c.whose) for c in chosen}
    if len(names) < 2:
        return [], []
    left = [c for c in free if c.cells and c not in chosen and is_likely(c)]
    doubts = [c for c in left if names.isdisjoint(name_key(c.heading).replace("'", " ").split())]
    numbered = [c for c in chosen if c.kind == "numbers"]
    likely = sum(map(is_likely, numbered))
    for column, games in _beside_the_others(numbered, rows).items():
        if (summary := _SUMMARIES.get(name_key(column.heading))) and values not in _SMALL:
            is_odd = len(games) > 1 and all(own == summary(rest) for own, rest in games)
        else:
            is_odd = not is_likely(column) and _is_odd(column, games, values, likely)
        doubts += [column] if is_odd and not is_known(column) else []
    counts = [c for c in free if c.kind == "numbers" and c not in chosen]
    first, last = min(c.index for c in chosen), max(c.index for c in chosen)
    if numbered and not owned:  # one word, in among the players, may be a nickname
        doubts += [c for c in counts if first < c.index < last and c.heading.isalpha()]
    if numbered and not likely and len(counts) > max(2, len(chosen)):  # a table of other figures
        doubts.append(numbered[0])
    return chosen, doubts


def _alike(columns: Sequence[Column], values: str | None) -> list[Column]:
    """Players' columns are filled in alike, so one that is filled in another way is not one."""
    kinds = ("marks", "flags", "numbers")
    marks, flags, numbers = ([c for c in columns if c.kind == kind] for kind in kinds)
    if len(marks) > 1 and not all(as_win(text) for c in marks for text in c.cells):
        sure = marks + [c for c in numbers if c.owner]
    elif len(numbers) > 1 and (values or len(marks + flags) < 2):
        allowed = {"wins": range(2), "places": range(1, len(numbers) + 1)}.get(values or "")
        strays = [c for c in numbers if allowed and c.cells.total() > 1]
        strays = [
            c for c in strays if c.mostly(lambda text: as_number(text) not in (allowed or ()))
        ]
        strays = strays if 2 * len(strays) < len(numbers) else []  # or else --values is wrong
        sure = marks + [c for c in numbers if c not in strays]
    else:
        return marks + flags if len(marks + flags) > 1 else marks + flags + numbers
    words = {text.lower() for c in sure for text in c.cells}
    return sure + [c for c in flags if c.owner or words & {text.lower() for text in c.cells}]


_Beside = tuple[float, list[float]]  # in one game, a column's number and the others'


def _beside_the_others(
    columns: Sequence[Column], rows: Sequence[Row]
) -> dict[Column, list[_Beside]]:
    games: dict[Column, list[_Beside]] = defaultdict(list)
    for row in rows[:_SAMPLE]:
        numbers = {c: n for c in columns if (n := as_number(row.at(c.index))) is not None}
        for column, own in numbers.items() if len(numbers) < 2 * MOST_PLAYERS else ():
            rest = [n for c, n in numbers.items() if c is not column and c.role == column.role]
            games[column] += [(own, rest)] if len(rest) > 1 else []
    return {column: each for column, each in games.items() if each}


def _is_odd(column: Column, games: Sequence[_Beside], values: str | None, likely: int) -> bool:
    """Whether its numbers are unlike a player's. `likely` of the others are headed by names."""
    if values in _SMALL:  # it keeps sharing a win or a place, or is past the last
        counted = [(own, rest) for own, rest in games if own]
        shared = sum(own in rest or own > len(rest) + 1 for own, rest in counted)
        return 2 * shared > len(counted) and (likely > 0 or len(counted) > 3)
    sums = (sum, max, min, fmean, lambda rest: max(rest) - min(rest))
    is_worked_out = any(all(abs(own - f(rest)) < 0.06 for own, rest in games) for f in sums)
    if likely < 2:
        return is_worked_out and len(games) > 3
    theirs = [number for _, rest in games for number in rest]
    is_apart = not min(theirs) <= median(own for own, _ in games) <= max(theirs)
    is_apart |= any(own % 1 for own, _ in games) and not any(number % 1 for number in theirs)
    is_a_word = could_be_either(column.label)
    return is_worked_out or (not column.owner and (is_apart or is_a_word))
