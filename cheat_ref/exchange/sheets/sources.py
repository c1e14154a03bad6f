"""Rows out of a CSV or TSV file with any usual separator, or out of a workbook."""

import csv
import warnings
import zipfile
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from itertools import islice
from typing import Any, BinaryIO, TextIO

from cheat_ref.exchange.incoming import ImportOptions, Incoming, Reading
from cheat_ref.exchange.sheets.cells import Row, tidy
from cheat_ref.exchange.sheets.date_column import with_whole_dates
from cheat_ref.exchange.sheets.layout import SAMPLE_ROWS, Layout, find_layout
from cheat_ref.exchange.sheets.reading import read_sheet
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.files import LARGEST_FILE, bounded_lines
from cheat_ref.support.text import quoted

_SEPARATORS = ",;\t|"
_MOST_COLUMNS = 200
_LONGEST_ROW = 1 << 16
_LAST_EXCEL_ROW = 1 << 20
_MOST_SHEETS = 100
_OUR_SHEETS = {"results", "moves", "games", "standings"}
_NO_LAYOUT = (
    "Can't find the results in this file.",
    "A sheet needs a header row, like: Date, Players, Winner. Or: Date, 1st, 2nd, 3rd. "
    "Or: Game, Player, Place. Or a column for each player.",
)

_Rows = Callable[[], Iterator[Row]]


def _rows(read: Callable[..., Iterator[Row]], *source: object) -> Iterator[Row]:
    return with_whole_dates(read(*source))


def _layout(rows: _Rows, choices: ImportOptions) -> Layout | None:
    return find_layout(list(islice(rows(), SAMPLE_ROWS)), choices)


def _sense(layout: Layout) -> tuple[bool, bool, int]:
    return not layout.is_guess, layout.date is not None, len(layout.columns)


def read_text(file: TextIO, start: str, choices: ImportOptions) -> Incoming:
    """The separator is the one under which the most of the header makes sense."""
    found: list[tuple[Layout, _Rows]] = []
    trouble = None
    for separator in (each for each in _SEPARATORS if each in start):
        rows = partial(_rows, _csv_rows, file, separator)
        try:
            if layout := _layout(rows, choices):
                found.append((layout, rows))
        except Refusal as refusal:
            trouble = trouble or refusal
    if not found:
        raise trouble or BadInput(*_NO_LAYOUT)
    layout, best = max(found, key=lambda each: _sense(each[0]))
    yield from read_sheet(layout, best, choices)


def _csv_rows(file: TextIO, separator: str) -> Iterator[Row]:
    file.seek(0)
    lines = (line + "\n" for line in bounded_lines(file, _LONGEST_ROW))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if sum(cell.count("\n") for cell in cells) > 1 and _swallows_rows(cells, separator):
                raise csv.Error("a quotation mark is never closed")
            if any(tidied := [tidy(cell) for cell in cells[:_MOST_COLUMNS]]):
                yield Row(line, tidied)
            line = reader.line_num + 1
    except csv.Error as error:
        raise at_line(
            line, BadInput(f"This row can't be read: {error}.", "Check its quotes.")
        ) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether the last cell runs to the end of the file, with what look like rows inside it."""
    return cells[-1].endswith("\n") and separator in cells[-1].partition("\n")[2]


def read_workbook(file: BinaryIO, choices: ImportOptions) -> Incoming:
    book = _open_workbook(file)
    sheets = book.worksheets[:_MOST_SHEETS]
    if {sheet.title for sheet in sheets} >= _OUR_SHEETS:
        sheets = [book["results"]]
    rows = {sheet.title: partial(_rows, _sheet_rows, sheet) for sheet in sheets}
    layouts = {title: layout for title in rows if (layout := _layout(rows[title], choices))}
    layouts = {title: each for title, each in layouts.items() if not each.is_guess} or layouts
    if not layouts:
        raise BadInput(*_NO_LAYOUT)
    for title in rows:
        if title not in layouts:
            yield Reading(f"having no results in sheet {quoted(title)}")
            continue
        for item in read_sheet(layouts[title], rows[title], choices, f"sheet {quoted(title)}"):
            if isinstance(item, Refusal) and len(layouts) > 1:
                item.message = f"(sheet {quoted(title)}) {item.message}"
            yield item


def _open_workbook(file: BinaryIO) -> Any:
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which are not read
    try:
        with zipfile.ZipFile(file) as archive:
            unpacked = {each.filename: each.file_size for each in archive.infolist()}
        # Sheets are streamed, but the rest is held in memory at several times its size.
        held = sum(
            size
            for name, size in unpacked.items()
            if "/worksheets/" not in name and name.endswith((".xml", ".rels"))
        )
        if held > LARGEST_FILE // 10 or sum(unpacked.values()) > 5 * LARGEST_FILE:
            raise BadInput("This workbook is too big once unpacked.", "Save the sheet as CSV.")
        return load_workbook(file, read_only=True, data_only=True, keep_links=False)
    except Refusal:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise _unreadable() from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    try:
        sheet.reset_dimensions()  # some programs write them wrongly
        rows = islice(sheet.iter_rows(values_only=True), _LAST_EXCEL_ROW)
        for line, cells in enumerate(rows, 1):
            if any(tidied := [_text(cell) for cell in cells[:_MOST_COLUMNS]]):
                yield Row(line, tidied)
    except Exception:  # as above
        raise _unreadable() from None


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return cell.isoformat()
    return "" if cell is None else str(cell).strip()


def _unreadable() -> Refusal:
    return BadInput("This is not an Excel workbook, or it is damaged.", "Save it as .xlsx or .csv.")
