"""What a single cell holds: names, a number, a place, or a mark for a win."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from cheat_ref.exchange.sheets.workbook import UNWORKED
from cheat_ref.exchange.tidy_tables import FORMULA_SIGNS
from cheat_ref.support.text import loose_key

ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth"),
)
_MEDALS = ("🥇", "🥈", "🥉")
_YES, _NO = {"y", "yes", "true", "✓", "✔", "✅"}, {"n", "no", "false", "x", "✗"}
_WON = {"w", "win", "wins", "won", "winner", "🏆", "★", "t", "tie", "tied", "d", "draw", *_YES}
_LOST = {"l", "loss", "lost", "lose", "loses", "loser", "p", "played", *_NO}
_ABSENT = {"dnp", "dnr", "dns", "absent", "away", "not playing"}
_ABSENT |= {"didn't play", "didn’t play", "did not play"}
_NOTHING = {"", "-", "--", "–", "—", "n/a", "#n/a", "null", "none", "?", "0000-00-00", *_ABSENT}
_NOTHING_BY_CASE = {"NA", "nan", "NaN", UNWORKED}  # Na and Nan are names
_PLACE = re.compile(r"(?:[t=#] ?)(\d\d?)(?:st|nd|rd|th)?|(\d\d?)(?:st|nd|rd|th|[o°=.])(?: place)?")
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,]\d{1,18})?(?:[eE][+-]?\d\d?)?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+", re.ASCII)
_CURRENCIES = str.maketrans("", "", "£$€")
_MARKDOWN = re.compile(r"^(?:\*\*(.+)\*\*|\[([^]]+)\]\([^)]*\))$")
_PLACED = re.compile(r"(?:(\d\d?)(?:st|nd|rd|th|[.):]) +)?(.+?)(?:[ :(]+(-?\d+)\)?)?")
_SEPARATORS = re.compile(r"[,;+/&|=>\n]|\s(?:(?i:and|vs\.?|v)|und|et|y|-)\s")
_BRACKETED = re.compile(r"(?<=\w) ?[(\[][^\W\d][^()\[\]]*[)\]]")
_SET_OFF = re.compile(r"^([A-Z]\w*)(?: - |\n|, (?=.*(?:!|again)))(?!guest)([a-z][a-z !]+)$")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    is_date_carried: bool = False

    def at(self, column: int) -> str:
        """A cell, or nothing where the row is short or holds a sign for nothing."""
        text = self.cells[column] if column < len(self.cells) else ""
        return "" if text.lower() in _NOTHING or text in _NOTHING_BY_CASE else text

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def says_absent(self, column: int) -> bool:
        return column < len(self.cells) and self.cells[column].lower() in _ABSENT

    def with_cell(self, column: int, text: str) -> "Row":
        before = (*self.cells, *[""] * column)[:column]
        return Row(self.line, (*before, text, *self.cells[column + 1 :]))


def tidy(text: str) -> str:
    """Without stray spaces, or the apostrophe that keeps an exported name from being a formula."""
    text = text.strip().strip("\ufeff\u200b").strip()
    text = _MARKDOWN.sub(lambda found: found[1] or found[2], text) if text[:1] in "*[" else text
    guarded = text.startswith("'") and text.lstrip("' ").startswith(FORMULA_SIGNS)
    return text[1:] if guarded else text


def names_in(text: str, spaces_separate: bool = False) -> list[str]:
    if text.startswith("[") and text.endswith("]"):  # a list written by a script
        text = re.sub(r"""['"]\s*(?=,|$)|(?:^|(?<=,))\s*['"]""", "", text[1:-1])
    if re.search(r"</\w+>", text):  # the signs of its markup part no names
        return [text]
    text = _with_whole_remarks(text)
    names = [name.strip() for name in _SEPARATORS.split(text) if name.strip()]
    if spaces_separate and len(names) == 1:
        return re.findall(rf"(?:{_BRACKETED.pattern}|\S)+", text)
    return names


def _with_whole_remarks(text: str) -> str:
    """So that Di (won, at last) and Di - again are not taken for two names."""
    text = _SET_OFF.sub(r"\1 (\2)", text)
    return _BRACKETED.sub(lambda found: _SEPARATORS.sub(" ", found[0]), text)


def figures_in(names: Sequence[str]) -> list[tuple[str, str, str]]:
    """The place, name and score of each, where all are like `1st Ann 9` or `Ann 9`."""
    parts = [found.groups("") for name in names if (found := _PLACED.fullmatch(name[:80]))]
    has_places, has_scores = (all(part[at] for part in parts) for at in (0, 2))
    are_numbered = len({part[1] for part in parts}) < len(parts)  # Sam 1 and Sam 2 are just names
    if len(parts) < 2 or are_numbered or not (has_places or has_scores):
        return []
    if has_scores:
        return [(place if has_places else "", name, score) for place, name, score in parts]
    return [(place, f"{name} {score}" if score else name, "") for place, name, score in parts]


def places_in(order: str, names: int) -> list[int]:
    """For each name in a finishing order. Ann = Bo, Cy is a tie; Ann, Bo & Cy is only a list."""
    joints = [joint.strip().lower() for joint in _SEPARATORS.findall(_with_whole_remarks(order))]
    if len(joints) != names - 1:
        return list(range(1, names + 1))
    pairing = {"&", "/", "+", "and"} if {">", ",", ";", ""} & {*joints} else set()
    ties = [each == "=" or each in pairing for each in joints]
    if joints[-1:] in (["&"], ["and"]) and ">" not in joints:
        ties[-1] = False
    return list(accumulate((not is_tie for is_tie in ties), initial=1))


@lru_cache(maxsize=4096)
def as_number(text: str) -> float | None:
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")
    text = text.translate(_CURRENCIES)
    if _THOUSANDS.fullmatch(text):
        return float(text.replace(",", ""))
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=4096)
def as_place(text: str) -> int | None:
    """A place that is written as one, like 2nd, T2 or second. A bare number could be anything."""
    key = loose_key(text)
    if found := _PLACE.fullmatch(key):
        return int(found[1] or found[2])
    return next((series.index(key) + 1 for series in (ORDINALS, _MEDALS) if key in series), None)


def as_rank(text: str) -> float | None:
    return as_place(text) or as_number(text)


def is_a_ranking(numbers: Sequence[float | None]) -> bool:
    """Places from 1, with no more of a gap than ties leave."""
    ordered = sorted(number or 0 for number in numbers)
    return ordered[0] == 1 and all(n % 1 == 0 and n <= at for at, n in enumerate(ordered, 1))


def as_win(text: str) -> bool | None:
    key = text.lower().rstrip("\ufe0f")
    return True if key in _WON else False if key in _LOST else None


def is_ticked(text: str) -> bool:
    return text == "1" or bool(as_win(text))


def is_flag(text: str) -> bool:
    """A mark that could answer any question, and not only who won."""
    return text.lower().rstrip("\ufe0f") in _YES | _NO


def is_result(text: str) -> bool:
    return any(read(text) is not None for read in (as_number, as_win, as_place))


def is_figure(text: str) -> bool:
    """Results, where names were possible. Most single letters could be initials."""
    is_initial = len(text) == 1 and text.isalpha() and text.upper() not in "WLYNX"
    return not is_initial and (is_result(text) or all(map(is_result, names_in(text) or [text])))
