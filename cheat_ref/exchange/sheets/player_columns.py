"""Telling the players' columns from the others, when any heading might be a name."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from cheat_ref.exchange.sheets.cells import as_number, as_win, is_flag, is_result

_Kind: TypeAlias = Literal["result", "flag", "number"]  # W or 2nd; yes or x; 3
_Columns: TypeAlias = Mapping[int, Sequence[str]]  # the filled cells of each
_LONGEST_SLIP = 4


def player_columns(columns: _Columns, values: str | None) -> list[int]:
    """Players' columns are filled in alike, so one that is filled in another way is not one."""
    kinds = {column: _kind(cells) for column, cells in columns.items()}
    results, flags, numbers = (
        [column for column in columns if kinds[column] == kind]
        for kind in ("result", "flag", "number")
    )
    names_losses = not all(map(as_win, _words(columns, results)))  # or else x may stand for one
    if len(results) > 1 and names_losses:
        sure = results
    elif len(numbers) > 1 and (values or len(results + flags) < 2):
        misfits = [c for c in numbers if _misfits(columns[c], values, len(numbers))]
        strays = misfits if 2 * len(misfits) < len(numbers) else []  # or else --values is wrong
        sure = results + [column for column in numbers if column not in strays]
    else:
        return results + flags if len(results + flags) > 1 else results + flags + numbers
    words = _words(columns, sure)
    return sure + [column for column in flags if words & _words(columns, [column])]


def _words(columns: _Columns, chosen: Sequence[int]) -> set[str]:
    return {cell.lower() for column in chosen for cell in columns[column]}


def _kind(cells: Sequence[str]) -> _Kind | None:
    """A slip must not cost a player the whole column: it is reported when its row is read."""
    readings = (cell if is_result(cell) else cell.strip("?!*.() ") for cell in cells)
    read = list(filter(is_result, readings))
    only_slips = all(is_result(cell) or len(cell) <= _LONGEST_SLIP for cell in cells)
    if not read or not (only_slips or 2 * len(read) > len(cells)):
        return None
    if 2 * sum(as_number(cell) is not None for cell in read) >= len(read):
        return "number"
    return "flag" if all(map(is_flag, read)) else "result"


def _misfits(cells: Sequence[str], values: str | None, players: int) -> bool:
    """Whether too many of its numbers are out of range to be slips."""
    allowed = {"wins": range(2), "places": range(1, players + 1)}.get(values or "")
    wrong = sum(as_number(cell) not in allowed for cell in cells) if allowed else 0
    return wrong >= max(2, len(cells) / 2)
