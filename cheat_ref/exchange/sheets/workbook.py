"""A workbook's cells as text.

calamine lays a sheet out as one block, and aborts its process when memory runs out. Two cells in
opposite corners are enough for that, so it runs in a process of its own, under a cap.
"""

import io
import multiprocessing
import os
import re
import zipfile
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from cheat_ref.support.errors import BadInput

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 500_000, 2_000, 4_000_000
TOO_BIG = (
    f"This is too big: the limits are {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and "
    f"{MOST_CELLS:,} cells, counting the blanks between them, and 1 GB once unpacked."
)
_UNREADABLE = "This is not a workbook, or it is damaged or has a password."
UNWORKED = "#FORMULA"
_UNWORKED = re.compile(
    rb'<c (r="\w+")(?:(?!t="str")[^<>])*><f\b(?:[^<]*</f>|[^<]*/>)(?:<v ?/>|<v></v>)?</c>'
)
_MARKED = rb'<c \1 t="str"><v>%b</v></c>' % UNWORKED.encode()
_OUR_TABS = re.compile(rb'name="results".{,200}name="moves"')  # big, and with no formulas
_ODS_ROW = re.compile(rb"<table:table-row\b.*?</table:table-row>", re.DOTALL)
_ODS_ERROR = re.compile(rb' office:string-value=""| calcext:value-type="error"')
_ODS_MERGED_ACROSS = re.compile(rb'number-columns-spanned="(?!1")')
_ODS_COVERED = re.compile(rb"<table:covered-table-cell\b([^<>]*)/>")
_ODS_DITTO = (
    rb'<table:table-cell\1 office:value-type="string"><text:p>"</text:p></table:table-cell>'
)
_MEMORY = 400 << 20
_LONGEST_CELL = 1 << 17


class Workbook(NamedTuple):
    tabs: dict[str, list[tuple[int, list[str]]]]  # each row that isn't blank, with its number
    hidden: list[str]
    is_1904: bool  # its day numbers count from then


def open_workbook(data: bytes) -> Workbook:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            book = pool.submit(_read_under_a_cap, data).result()
        except BrokenExecutor:
            book = TOO_BIG
    if isinstance(book, str):
        raise BadInput(book, "Save the results as CSV, and import that.")
    return book


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def _with_marks(data: bytes) -> bytes:
    """With text in the cells that calamine would take for empty: errors, and unworked formulas."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        if sum(each.file_size for each in old.infolist()) > 1 << 30:
            raise MemoryError
        if "xl/workbook.xml" in old.namelist() and _OUR_TABS.search(old.read("xl/workbook.xml")):
            return data
        for name in (each for each in old.namelist() if "/media/" not in each):
            part = old.read(name)
            part = _UNWORKED.sub(_MARKED, part) if b"<f" in part else part
            part = _ODS_ROW.sub(_ods_row, part) if name == "content.xml" else part
            new.writestr(name, part.replace(b' t="e"', b' t="str"'), zipfile.ZIP_DEFLATED, 1)
    return copy.getvalue()


def _ods_row(found: re.Match[bytes]) -> bytes:
    """With an error's text in its cell, and a ditto mark under each cell that is merged down."""
    row = _ODS_ERROR.sub(b"", found[0])
    return row if _ODS_MERGED_ACROSS.search(row) else _ODS_COVERED.sub(_ODS_DITTO, row)


def _is_1904(data: bytes) -> bool:
    with suppress(KeyError, zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as book:
        return bool(re.search(rb'date1904="(?:1|true)"', book.read("xl/workbook.xml")))
    return False


def _read(data: bytes) -> Workbook | str:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    marked = _with_marks(data) if data[:2] == b"PK" else data
    book = CalamineWorkbook.from_filelike(io.BytesIO(marked))
    found = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    is_ours = {"results", "moves", "games", "standings"} <= {*book.sheet_names}
    tabs: dict[str, list[tuple[int, list[str]]]] = {}
    cells = 0
    for name in ["results"] if is_ours else (each.name for each in found):
        sheet = book.get_sheet_by_name(name)
        height, width = (index + 1 for index in sheet.end or (0, 0))
        if (cells := cells + height * width) > MOST_CELLS or width > MOST_COLUMNS:
            raise MemoryError
        rows = sheet.to_python(skip_empty_area=False)
        for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
            for row in rows[top + 1 : bottom + 1] if column < width else ():
                row[column] = "" if rows[top][column] == "" else '"'  # a ditto mark
        tabs[name] = [(n, [*map(_text, row)]) for n, row in enumerate(rows, 1) if {*row} != {""}]
    if sum(map(len, tabs.values())) > MOST_ROWS:
        raise MemoryError
    if any(len(cell) > _LONGEST_CELL for tab in tabs.values() for _, row in tab for cell in row):
        return f"A cell is over {_LONGEST_CELL:,} characters long."
    hidden = [each.name for each in found if each.visible != SheetVisibleEnum.Visible]
    return Workbook(tabs, hidden, _is_1904(data))


def _read_under_a_cap(data: bytes) -> Workbook | str:
    """The workbook, or what is wrong with it."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # calamine prints its panics
    with suppress(ImportError, ValueError, OSError):  # only Linux obeys it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, resource.getrlimit(resource.RLIMIT_AS)[1]))
    try:
        return _read(data)
    except BaseException as error:  # a panic in calamine is no ordinary exception
        is_big = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        return TOO_BIG if is_big else _UNREADABLE
