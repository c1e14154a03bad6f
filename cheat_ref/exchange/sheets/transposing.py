"""Sheets with the players down the side, and the games across the top."""

import re
from collections.abc import Iterator, Sequence

from cheat_ref.exchange.sheets.cells import Row, is_figure, is_result
from cheat_ref.exchange.sheets.date_cells import is_date
from cheat_ref.exchange.sheets.headings import heading_of, is_title
from cheat_ref.support.text import name_key


def is_across(header: Row, body: Sequence[Row]) -> bool:
    """Whether its headings label games, and its first column names each player once."""
    headings = [cell for cell in header.cells[1:] if cell]
    if not 0 < len(headings) <= 2 * sum(map(_is_label, headings)) or is_date(header.at(0)):
        return False
    side = [name_key(row.at(0)) for row in body if row.at(0)]
    names = {name for name in side if not (is_figure(name) or _is_label(name))}
    is_headed = heading_of(header.at(0)).role in ("player", "ignored", "date", "game")
    is_headed |= not any(map(is_figure, headings))  # which could be a player's results
    return is_headed and len(names) == len(side) > 1 and any(is_result(r.at(1)) for r in body)


def turned(rows: Sequence[Row]) -> Iterator[Row]:
    """A row for each game, all on the header's line. Columns like Total are no games."""
    top, *body = rows
    yield Row(top.line, ("Game", *(row.at(0) for row in body)))
    for index in range(1, max(len(row.cells) for row in rows)):
        if _is_label(label := top.at(index)) or not label:
            yield Row(top.line, (label, *(row.at(index) for row in body)))


def _is_label(text: str) -> bool:
    """A date, Game 3 or 3, but not 3rd or Player 3."""
    is_numbered = any(map(str.isdigit, text)) and not is_title(re.sub(r"\d+", " ", text))
    return is_date(text) or (is_numbered and not re.search(r"\d[snrt][tdh]$|^[pP] ?\d", text))
