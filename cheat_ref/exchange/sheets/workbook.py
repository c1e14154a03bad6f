"""A script that turns a workbook on standard input into JSON on standard output.

calamine lays a sheet out as one block, and aborts its process when memory runs out. Two cells in
opposite corners are enough for that, so it runs in a process of its own, under a cap.
"""

import io
import json
import sys
import zipfile
from contextlib import suppress
from datetime import date
from typing import Any

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 1 << 20, 2_000, 4_000_000
TOO_BIG = (
    f"This is too big: the limits are {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and "
    f"{MOST_CELLS:,} cells, counting the blanks between them, and 1 GB once unpacked."
)
_MEMORY = 400 << 20
_LONGEST_CELL = 1 << 17


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def _read(data: bytes) -> dict[str, Any]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > 1 << 30:
                raise MemoryError
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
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
                row[column] = rows[top][column]
        tabs[name] = [(n, [*map(_text, row)]) for n, row in enumerate(rows, 1) if {*row} != {""}]
    if any(len(cell) > _LONGEST_CELL for tab in tabs.values() for _, row in tab for cell in row):
        return {"fault": f"A cell is over {_LONGEST_CELL:,} characters long."}
    hidden = [each.name for each in found if each.visible != SheetVisibleEnum.Visible]
    return {"tabs": tabs, "hidden": hidden}


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # only Linux obeys it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, resource.getrlimit(resource.RLIMIT_AS)[1]))
    try:
        answer = _read(sys.stdin.buffer.read())
    except MemoryError:
        answer = {"fault": TOO_BIG}
    except BaseException:  # a panic in calamine is no ordinary exception
        answer = {"fault": "This is not a workbook, or it is damaged or has a password."}
    json.dump(answer, sys.stdout)
