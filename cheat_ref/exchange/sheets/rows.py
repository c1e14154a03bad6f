"""Rows out of a CSV or TSV file with any usual separator, or out of a workbook."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import BinaryIO, TextIO

from cheat_ref.exchange.incoming import ImportOptions, Incoming
from cheat_ref.exchange.sheets import workbook
from cheat_ref.exchange.sheets.cells import Row, tidy
from cheat_ref.exchange.sheets.date_cells import is_date
from cheat_ref.exchange.sheets.reading import read_tabs
from cheat_ref.exchange.sheets.tables import known_headings, words_in
from cheat_ref.exchange.sheets.workbook import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, TOO_BIG
from cheat_ref.support.errors import BadInput, Refusal, at_line

_DITTO = ('"', "''", "”", "〃", "^", "ditto", "same")
_SAMPLE_ROWS = 100
_RULE = re.compile(r"[-:|+= ]*---[-:|+= ]*")  # under a Markdown table's header
_LONGEST_ROW = 1 << 17
_LAST_LINE = 1 << 20  # a spreadsheet may save every one of its rows, however blank


def read_text(file: TextIO, start: str, choices: ImportOptions) -> Incoming:
    """The separator is the one under which the header makes most sense."""

    def sense(separator: str) -> tuple[int, ...]:
        with suppress(Refusal):
            rows = _rows(islice(_cells(file, separator), _SAMPLE_ROWS))
            known = max((known_headings(words_in(row), choices) for row in rows[:30]), default=0)
            width = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0
            dates = sum(is_date(cell) and ";" not in cell for row in rows for cell in row.cells)
            return known, dates, width
        return (-1, start.count(separator))

    separator = max((each for each in ",;\t|" if each in start), key=sense, default=",")
    cells = 0
    for count, (_, row) in enumerate(_cells(file, separator)):  # counted before any is kept
        if (cells := cells + len(row)) > MOST_CELLS or count > MOST_ROWS:
            raise BadInput(TOO_BIG, "Split it.")
    return read_tabs({"": _rows(_cells(file, separator))}, (), choices)


def _rows(cells: Iterator[tuple[int, list[str]]]) -> list[Row]:
    rows = (Row(line, tuple(sys.intern(tidy(cell)) for cell in row)) for line, row in cells)
    return _with_whole_dates(_without_dittos([row for row in rows if any(row.cells)]))


def _without_dittos(rows: list[Row]) -> list[Row]:
    for position, row in enumerate(rows[1:], 1):
        for column in (n for n, cell in enumerate(row.cells) if cell.lower() in _DITTO):
            above, row = rows[position - 1].at(column), rows[position]
            is_date_carried = row.is_date_carried or is_date(above)
            rows[position] = row.with_cell(column, above)._replace(is_date_carried=is_date_carried)
    return rows


def _with_whole_dates(rows: list[Row]) -> list[Row]:
    """Under the headings Year, Month and Day, puts the whole date in the day's cell."""
    for start, header in enumerate(rows[:30], 1):
        headings = [cell.lower() for cell in header.cells]
        if {"year", "month", "day"} <= {*headings}:
            columns = [headings.index(part) for part in ("year", "month", "day")]
            for position, row in enumerate(rows[start:], start):
                year, month, day = map(row.at, columns)
                if year.isdigit() and month and day.isdigit():  # "Day" may be the day of the week
                    year = f"20{year}" if len(year) == 2 else year
                    rows[position] = row.with_cell(columns[-1], f"{year}/{month}/{day}")
            break
    return rows


def _cells(file: TextIO, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that isn't blank, with its line, and without the blanks at its end."""

    def lines() -> Iterator[str]:
        while text := file.readline(_LONGEST_ROW + 1):
            if len(text) > _LONGEST_ROW:
                raise csv.Error(f"it is over {_LONGEST_ROW:,} characters long")
            text = "" if separator == "|" and _RULE.fullmatch(text.strip()) else text.strip("\n")
            is_boxed = separator == "|" and text.startswith("|") and text.rstrip().endswith("|")
            yield (text[1:] if is_boxed else text).rstrip(separator) + "\n"

    file.seek(0)
    reader, line = csv.reader(lines(), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS or line > _LAST_LINE:
                raise at_line(line, BadInput(TOO_BIG, "Split it."))
            if cells and cells[-1].endswith("\n") and separator in cells[-1].partition("\n")[2]:
                raise csv.Error("a quotation mark is never closed")
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise at_line(line, BadInput(f"This row can't be read: {error}.")) from None


def read_workbook(file: BinaryIO, choices: ImportOptions) -> Incoming:
    book = workbook.open_workbook(file.read())
    tabs = {name: _rows(iter(rows)) for name, rows in book.tabs.items()}
    return read_tabs(tabs, book.hidden, choices._replace(is_1904=book.is_1904))
