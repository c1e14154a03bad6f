"""Draw the README's picture: the real live table, played in a pseudo-terminal, as SVG."""

import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from tests.terminals import Terminal

_LINES = ("2 7", "bo put three 8s down", "2 j", "d+", "discards 8s", "now Ann 1 9", "3 t")
_COLUMNS, _ROWS, _CELL, _LINE, _MARGIN = 80, 18, 9, 20, 14
_PAPER = "#10231b"
_INKS = {
    "default": "#e8ece6",
    "red": "#ff7b72",
    "green": "#7ee787",
    "brown": "#ffd45e",
    "cyan": "#6fdde8",
    "brightblack": "#8fa096",
}
_BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}  # drawn as shapes, so no font can gap them


def _row(cells: list[Any], row: int) -> Iterator[str]:
    column, top = 0, _MARGIN + row * _LINE
    for (ink, bold, reverse, block), run in groupby(
        cells, lambda cell: (cell.fg, cell.bold, cell.reverse, _BLOCKS.get(cell.data))
    ):
        text = "".join(cell.data for cell in run)
        left, width, colour = _MARGIN + column * _CELL, len(text) * _CELL, _INKS[ink]
        column += len(text)
        if block or reverse:
            start, height = (part * _LINE for part in block or (0, 1))
            box = f'x="{left}" y="{top + start}" width="{width}" height="{height}"'
            yield f'<rect {box} fill="{colour}" shape-rendering="crispEdges"/>'
        if text.strip() and not block:
            weight = ' font-weight="bold"' * bold
            yield (
                f'<text x="{left}" y="{top + 15}" textLength="{width}" xml:space="preserve" '
                f'fill="{_PAPER if reverse else colour}"{weight}>{escape(text)}</text>'
            )


def picture() -> str:
    with tempfile.TemporaryDirectory() as folder:
        env = {"CHEAT_REF_DB": f"{folder}/ledger.db", "CHEAT_REF_RULES": folder}
        table = Terminal("play", "Ann", "Bo", "Cy", "Di", columns=_COLUMNS, env=env)
        shown = table.wait_for("›")
        for line in _LINES:
            shown = table.type(line, lambda text, before=shown: text != before)
        table.wait_for("three 10s")
        rows = [[table.screen.buffer[y][x] for x in range(_COLUMNS)] for y in range(24)][-_ROWS:]
        table.child.close(force=True)
    width, height = _COLUMNS * _CELL + 2 * _MARGIN, _ROWS * _LINE + 2 * _MARGIN
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-size="15" '
            'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">',
            f'<rect width="100%" height="100%" rx="8" fill="{_PAPER}"/>',
            *(part for number, cells in enumerate(rows) for part in _row(cells, number)),
            "</svg>\n",
        )
    )


if __name__ == "__main__":
    (Path(__file__).parent.parent / "docs/table.svg").write_text(picture(), encoding="utf-8")
