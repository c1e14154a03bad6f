"""Tables, lists and progress bars, drawn by rich, which is loaded only then."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cheat_ref.support.text import safe
from cheat_ref.terminal.screen import STYLES, columns, has_colour, is_terminal, width
from cheat_ref.wording.blocks import Grid, Listing
from cheat_ref.wording.narration import Line, Phrase

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

_ENDLESS = 100_000  # the width of a list in a pipe, where lines stay whole


def _console(width: int, error: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if error else sys.stdout
    return Console(
        file=stream,
        width=width,
        color_system="standard" if has_colour(stream) else None,
        markup=False,  # or a player called [red]Al would lose half a name
        emoji=False,
        highlight=False,
    )


def _text(line: Line) -> "Text":
    from rich.text import Text

    return Text.assemble(*((safe(text), STYLES[tone].rich) for text, tone in line))


def _show(table: "Table", width: int) -> None:
    console = _console(width)
    with console.capture() as drawn:
        console.print(table)
    print(re.sub(" +$", "", drawn.get(), flags=re.MULTILINE), end="", flush=True)


def show_grid(grid: Grid) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in grid.headings:
        title, is_right = _text([Phrase(heading.removeprefix(">"))]), heading.startswith(">")
        table.add_column(title, justify="right" if is_right else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*(_text([Phrase(str(cell))]) for cell in row))
    _show(table, width())


def show_listing(listing: Listing) -> None:
    from rich.table import Column, Table

    table = Table.grid(Column(overflow="fold"), Column(overflow="fold"))
    for label, line in listing.items:
        table.add_row(_text([label]), _text(line))
    if table.rows:
        _show(table, columns() or _ENDLESS)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, of how much. Drawn only on a terminal."""
    if not is_terminal(sys.stderr):
        yield lambda done, total: None
        return
    from rich.progress import Progress

    console = _console(width(), error=True)
    with Progress(console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label)
        yield lambda done, total: progress.update(task, completed=done, total=total)
