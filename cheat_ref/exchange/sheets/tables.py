"""Finding the tables in a file's rows: where each starts, its header, and which way it runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets.cells import Row, as_number, is_figure, is_result
from cheat_ref.exchange.sheets.date_cells import has_date, is_date
from cheat_ref.exchange.sheets.headings import heading_of, is_title
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import loose_key, name_key

_MOST_TITLE_ROWS = 30
_MOST_TABLES = 50
_TOTALS = re.compile(r"(?:(?:\w+ |sub)?totals?(?: \w+){0,2}|sum|average|avg|mean|wins):?")
_SURELY_TOTALS = re.compile(
    r"\W*(?:(?:grand|sub|season|running|final|overall)\W?)?(?:totals?|overall)"
    r"(?: (?:wins|games|points|scores?|played|so far|to date|for .*))*(?:\W*|\W+\d.*| ?[(:].*)"
)


class SheetTable(NamedTuple):
    rows: list[Row]  # all of them, with any titles
    header: Row | None

    @property
    def below_header(self) -> list[Row]:
        return [row for row in self.rows if not self.header or row.line > self.header.line]


def tables_in(rows: list[Row], choices: ImportOptions) -> list[SheetTable]:
    """One above another, or side by side. Only a part that is cut off needs its header found."""

    def cut(table: SheetTable, parts: list[list[Row]]) -> list[SheetTable]:
        return [SheetTable(p, _header_of(p, choices)) for p in parts] if parts[1:] else [table]

    whole = SheetTable(rows, _header_of(rows, choices))
    stacked = cut(whole, _one_above_another(whole, choices))
    return [each for table in stacked for each in cut(table, _side_by_side(table))]


def laid_out(table: SheetTable, choices: ImportOptions) -> tuple[Row, list[Row], bool]:
    """Its headings, its rows of games, and whether it had to be turned round to give those."""
    header, body = table.header, table.below_header
    is_across = header is not None and _runs_across(header, body, choices)
    top = _with_names_from_above(header, table.rows) if header else Row(0, ())
    if is_across:
        top, *body = _turned(top, body)
    body = [row for row in body if not (_is_aside(row) or _is_surely_totals(row, top))]
    return top, [row for row in body if row.cells != top.cells], is_across


def known_headings(cells: Sequence[str], choices: ImportOptions) -> int:
    chosen = {loose_key(heading) for heading, _ in choices.columns}
    texts = {cell for cell in cells if cell and not is_date(cell)}
    return sum(loose_key(text) in chosen or heading_of(text).is_documented for text in texts)


def words_in(row: Row) -> list[str]:
    return [cell for cell in row.filled if cell.lower() == "wins" or not is_figure(cell)]


def _is_data(row: Row, choices: ImportOptions) -> bool:
    numbers = [cell for cell in row.cells if as_number(cell) is not None]
    is_counting = numbers == [str(place + 1) for place in range(len(numbers))]
    has_figures = any(map(has_date, row.cells)) or (bool(numbers) and not is_counting)
    has_figures |= {"W", "L"} <= {*row.cells}
    return has_figures and _is_wide(row) and known_headings(words_in(row), choices) < 2


def _has_results(rows: Sequence[Row], above: Sequence[Row]) -> bool:
    """Whether the first has figures with no names below them, as headings like 1st would have."""
    first, *below = rows
    columns = [at for at, cell in enumerate(first.cells) if cell and is_figure(cell)]
    under = [cell for row in below for at in columns if (cell := row.at(at))]
    has_names = 2 * sum(map(is_figure, under)) < len(under)
    is_header = len(words_in(first)) > len(columns)
    return len(columns) > 1 and not (has_names or is_header) and any(map(_is_wide, above))


def _is_wide(row: Row) -> bool:
    return len(row.filled) > 1


def _tops(rows: Sequence[Row], above: Sequence[Row], choices: ImportOptions) -> bool:
    """Whether the first, for all its figures, is a title, or a header with one odd cell."""
    first, *below = rows
    if not below or any(map(_is_wide, above)):
        return False
    return any(known_headings(words_in(row), choices) > 1 for row in below) or any(
        cell.isalpha() and all(is_date(row.at(at)) for row in below)
        for at, cell in enumerate(first.cells)
    )


def _header_of(rows: Sequence[Row], choices: ImportOptions) -> Row | None:
    """Of the rows above the first game, the one with most headings that we know."""
    if choices.header is not None:
        chosen = next((row for row in rows if row.line == choices.header), None)
        if choices.header and chosen is None:
            raise BadInput(f"Line {choices.header} is empty.", "Give the header's line, or none.")
        return chosen
    above: list[Row] = []
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        is_across = _runs_across(row, rows[at + 1 : at + _MOST_TITLE_ROWS], choices)
        is_data = _is_data(row, choices) or _has_results(rows[at : at + 3], above)
        if is_data and not (is_across or _tops(rows[at : at + 3], above, choices)):
            break
        above.append(row)
        if is_across:
            return row

    def merit(row: Row) -> tuple[int, int]:
        return known_headings(row.cells, choices), len(row.filled)

    best = max(above, key=merit, default=None)
    below = {cell for row in rows[:200] if row is not best for cell in row.cells if cell}
    is_names = best and not merit(best)[0] and len(below.intersection(best.cells)) > 1
    return None if is_names and len(above) == len(rows[:_MOST_TITLE_ROWS]) else best


def _one_above_another(table: SheetTable, choices: ImportOptions) -> list[list[Row]]:
    """A new table starts at a row of words where the table so far has had figures or dates."""
    rows, header = table
    if header is None or choices.header is not None:
        return [rows]
    starts = [0]
    for at in range(1, len(rows) - 1):
        before, row, after = rows[at - 1 : at + 2]
        has_room = before.line > header.line and len(starts) <= _MOST_TABLES
        if has_room and _is_a_new_header(row, after, header, choices):
            is_titled = len(before.filled) == 1 and not is_date(before.at(0))
            starts.append(at - 1 if is_titled else at)
            header = row
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _side_by_side(table: SheetTable) -> list[list[Row]]:
    """Another table starts where the dates are headed again, or the players after a gap."""
    rows, cells = table.rows, table.header.cells if table.header else ()
    first = next(filter(None, cells), "")
    is_key = heading_of(first).role in ("date", "game")
    starts = [at for at, cell in enumerate(cells) if is_key and cell == first][1:_MOST_TABLES]
    names = [at for at, cell in enumerate(cells) if heading_of(cell).role == "player"]
    starts = starts or [at for at in names[1:2] if not any(row.at(at - 1) for row in rows)]
    if not starts:
        return [rows]
    return [
        [row._replace(cells=row.cells[start:end]) for row in rows if any(row.cells[start:end])]
        for start, end in pairwise([0, *starts, None])
    ]


def _with_names_from_above(header: Row, rows: Sequence[Row]) -> Row:
    """Where each player's name spans the same few headings: Ann over Bluffs and Score."""
    above = next((row for row in rows if row.line == header.line - 1), None)
    repeated = {cell for cell, count in Counter(header.cells).items() if cell and count > 1}
    if above is None or len({*above.cells} - {""}) < 2 or not repeated:
        return header
    headings, name = [], ""
    for at, cell in enumerate(header.cells):
        name = above.at(at) or name
        headings.append(f"{name} {cell}".strip() if cell in repeated else cell)
    return header._replace(cells=headings)


def _is_a_new_header(row: Row, below: Row, header: Row, choices: ImportOptions) -> bool:
    cells = row.filled
    if len(cells) < 2 or row.cells == header.cells or not cells[0][0].isalpha():
        return False
    if _is_data(row, choices) or _is_aside(row):
        return False
    if heading_of(cells[0]).role == "date" != heading_of(header.at(0)).role and is_date(cells[1]):
        return False  # the dates of games that run across
    pairs = zip(row.cells, header.cells, strict=False)
    if any(a == b and heading_of(a).is_documented for a, b in pairs):
        return True
    words = words_in(row)
    over_figures = sum(is_figure(below.at(at)) for at in range(len(row.cells)) if row.at(at))
    return known_headings(words, choices) > 1 or (len(words) == len(cells) and over_figures > 1)


def _is_aside(row: Row) -> bool:
    """A row of totals, or a comment."""
    first, *rest = row.filled or [""]
    label = rest[0] if rest and is_date(first) else first
    ends_well = not rest or rest[-1] == label or is_figure(rest[-1])
    is_comment = first.startswith(("#", "//")) and not rest
    return is_comment or (ends_well and bool(_TOTALS.fullmatch(label.lower())))


def _is_surely_totals(row: Row, top: Row) -> bool:
    """Whatever else it holds, so long as it has no date, and its label can't be a note."""
    at, label = next(((at, cell) for at, cell in enumerate(row.cells) if cell), (0, ""))
    if not _SURELY_TOTALS.fullmatch(label[:80].lower()) or any(map(is_date, row.cells)):
        return False
    role = heading_of(top.at(at)).role
    return role != "ignored" and (role != "unknown" or at == 0)


def _runs_across(header: Row, body: Sequence[Row], choices: ImportOptions) -> bool:
    """Whether its headings label games, and its first column names each player once."""
    headings = [cell for cell in header.cells[1:] if cell]
    if choices.across is not None:
        return choices.across and len(headings) > 0
    if not 0 < len(headings) <= 2 * sum(map(_is_label, headings)) or is_date(header.at(0)):
        return False
    side = [name_key(row.at(0)) for row in body if row.at(0)]
    names = {name for name in side if not (is_figure(name) or _is_label(name))}
    is_headed = heading_of(header.at(0)).role in ("player", "ignored", "date", "game")
    is_headed |= not any(map(is_figure, headings))  # which could be a player's results
    return is_headed and len(names) == len(side) > 1 and any(is_result(r.at(1)) for r in body)


def _turned(header: Row, body: Sequence[Row]) -> Iterator[Row]:
    """A row for each game, all on the header's line. A column like Total is no game."""
    yield Row(header.line, ("Game", *(row.at(0) for row in body)))
    for index in range(1, max(len(row.cells) for row in (header, *body))):
        if not _is_a_summary(label := header.at(index)):
            yield Row(header.line, (label, *(row.at(index) for row in body)))


def _is_a_summary(heading: str) -> bool:
    return bool(heading) and not _is_label(heading) and heading_of(heading).role != "unknown"


def unlabelled(header: Row) -> list[str]:
    """In a table that runs across, the headings that may be no games."""
    return [c for c in header.cells[1:] if c and not (_is_label(c) or _is_a_summary(c))]


def _is_label(text: str) -> bool:
    """A date, Game 3 or 3, but not 3rd or Player 3."""
    is_numbered = any(map(str.isdigit, text)) and not is_title(re.sub(r"\d+", " ", text))
    return is_date(text) or (is_numbered and not re.search(r"\d[snrt][tdh]$|^[pP] ?\d", text))
