"""Finding the tables in a file's rows: where each starts, its header, and which way it runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets.cells import Row, as_number, is_figure, is_result
from cheat_ref.exchange.sheets.date_cells import has_date, is_date
from cheat_ref.exchange.sheets.headings import heading_of, is_title
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import loose_key, name_key

_MOST_TITLE_ROWS = 30
_MOST_TABLES = 50
_TOTALS = re.compile(r"(?:(?:\w+ |sub)?totals?(?: \w+){0,2}|sum|average|avg|mean|wins):?")


def known_headings(row: Row, choices: ImportOptions) -> int:
    chosen = {loose_key(heading) for heading, _ in choices.columns}
    cells = {cell for cell in row.cells if cell and not is_date(cell)}
    return sum(loose_key(cell) in chosen or heading_of(cell).is_documented for cell in cells)


def words_in(row: Row) -> Row:
    words = (cell for cell in row.cells if cell.lower() == "wins" or not is_figure(cell))
    return row._replace(cells=[*filter(None, words)])


def _is_data(row: Row, choices: ImportOptions) -> bool:
    numbers = [cell for cell in row.cells if as_number(cell) is not None]
    is_counting = numbers == [str(place + 1) for place in range(len(numbers))]
    has_figures = any(map(has_date, row.cells)) or (bool(numbers) and not is_counting)
    has_figures |= {"W", "L"} <= {*row.cells}
    words = words_in(row)
    return has_figures and _is_wide(row) and known_headings(words, choices) < 2


def _has_results(rows: Sequence[Row], above: Sequence[Row]) -> bool:
    """Whether the first has figures with no names below them, as headings like 1st would have."""
    first, *below = rows
    columns = [at for at, cell in enumerate(first.cells) if cell and is_figure(cell)]
    under = [cell for row in below for at in columns if (cell := row.at(at))]
    has_names = 2 * sum(map(is_figure, under)) < len(under)
    is_header = len(words_in(first).cells) > len(columns)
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


def header_of(rows: Sequence[Row], choices: ImportOptions) -> Row | None:
    """Of the rows above the first game, the one with most headings that we know."""
    if choices.header is not None:
        chosen = next((row for row in rows if row.line == choices.header), None)
        if choices.header and chosen is None:
            raise BadInput(f"Line {choices.header} is empty.", "Give the header's line, or none.")
        return chosen
    above: list[Row] = []
    for at, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        is_across = runs_across(row, rows[at + 1 : at + _MOST_TITLE_ROWS], choices)
        is_data = _is_data(row, choices) or _has_results(rows[at : at + 3], above)
        if is_data and not (is_across or _tops(rows[at : at + 3], above, choices)):
            break
        above.append(row)
        if is_across:
            return row

    def merit(row: Row) -> tuple[int, int]:
        return known_headings(row, choices), len(row.filled)

    best = max(above, key=merit, default=None)
    below = {cell for row in rows[:200] if row is not best for cell in row.cells if cell}
    is_names = best and not merit(best)[0] and len(below.intersection(best.cells)) > 1
    return None if is_names and len(above) == len(rows[:_MOST_TITLE_ROWS]) else best


def split(rows: list[Row], choices: ImportOptions) -> list[list[Row]]:
    """A new table starts at a row of words where the table so far has had figures or dates."""
    header = header_of(rows, choices) if choices.header is None else None
    starts = [0]
    for at, (before, row) in enumerate(pairwise(rows), 1):
        if header is None or before.line <= header.line or len(starts) > _MOST_TABLES:
            continue
        if _is_a_new_header(row, rows[at - 1 : at + 2], header, choices):
            is_titled = len(before.filled) == 1 and not is_date(before.at(0))
            starts.append(at - 1 if is_titled else at)
            header = row
    parts = (rows[start:end] for start, end in pairwise([*starts, len(rows)]))
    return [table for part in parts for table in _side_by_side(part, choices)]


def _side_by_side(rows: list[Row], choices: ImportOptions) -> Iterator[list[Row]]:
    """Another table starts where the dates are headed again, or the players after a gap."""
    header = header_of(rows, choices)
    cells = header.cells if header else ()
    first = next((cell for cell in cells if cell), "")
    is_key = heading_of(first).role in ("date", "game")
    starts = [at for at, cell in enumerate(cells) if is_key and cell == first][1:_MOST_TABLES]
    names = [at for at, cell in enumerate(cells) if heading_of(cell).role == "player"]
    starts = starts or [at for at in names[1:2] if not any(row.at(at - 1) for row in rows)]
    for start, end in zip([0, *starts], [*starts, None], strict=True):
        part = [row._replace(cells=row.cells[start:end]) for row in rows] if starts else rows
        yield [row for row in part if any(row.cells)]


def with_names_from_above(header: Row, rows: Sequence[Row]) -> Row:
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


def _is_a_new_header(row: Row, around: Sequence[Row], header: Row, choices: ImportOptions) -> bool:
    cells = row.filled
    if len(cells) < 2 or row.cells == header.cells or len(around) < 3 or not cells[0][0].isalpha():
        return False
    words = words_in(row)
    if (
        _is_data(row, choices)
        or is_aside(row)
        or (
            heading_of(cells[0]).role == "date" != heading_of(header.at(0)).role
            and is_date(cells[1])
        )
    ):
        return False
    repeats_a_heading = any(
        a == b and heading_of(a).is_documented
        for a, b in zip(row.cells, header.cells, strict=False)
    )
    over_figures = sum(
        bool(row.at(at)) and is_figure(around[2].at(at) or "?") for at in range(len(row.cells))
    )
    is_all_words = len(words.cells) == len(cells)
    return (
        repeats_a_heading
        or known_headings(words, choices) > 1
        or (is_all_words and over_figures > 1)
    )


def is_aside(row: Row) -> bool:
    """A row of totals, or a comment."""
    first, *rest = row.filled or [""]
    label = rest[0] if rest and is_date(first) else first
    is_totals = _TOTALS.fullmatch(label.lower()) and all(
        is_figure(each) for each in rest[-1:] if each != label
    )
    return bool(is_totals) or (first.startswith(("#", "//")) and not rest)


def runs_across(header: Row, body: Sequence[Row], choices: ImportOptions) -> bool:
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


def turned(header: Row, body: Sequence[Row]) -> Iterator[Row]:
    """A row for each game, all on the header's line. A column like Total is no game."""
    yield Row(header.line, ("Game", *(row.at(0) for row in body)))
    for index in range(1, max(len(row.cells) for row in (header, *body))):
        if not _is_a_summary(label := header.at(index)):
            yield Row(header.line, (label, *(row.at(index) for row in body)))


def _is_a_summary(heading: str) -> bool:
    return bool(heading) and not _is_label(heading) and heading_of(heading).role != "unknown"


def unlabelled(header: Row) -> list[str]:
    """In a table that runs across, the headings that may be no games."""
    return [
        each for each in header.cells[1:] if each and not (_is_label(each) or _is_a_summary(each))
    ]


def _is_label(text: str) -> bool:
    """A date, Game 3 or 3, but not 3rd or Player 3."""
    is_numbered = any(map(str.isdigit, text)) and not is_title(re.sub(r"\d+", " ", text))
    return is_date(text) or (is_numbered and not re.search(r"\d[snrt][tdh]$|^[pP] ?\d", text))
