"""Tables and progress bars, drawn by rich, which is loaded only then."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cheat_ref.support.text import safe
from cheat_ref.terminal.screen import has_colour, is_terminal, width

if TYPE_CHECKING:
    from rich.console import Console


def _console(error: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if error else sys.stdout
    return Console(
        file=stream,
        width=width(),
        color_system="standard" if has_colour(stream) else None,
        markup=False,  # or a player called [red]Al would lose half a name
        emoji=False,
        highlight=False,
    )


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with `>` is aligned to the right."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        right = heading.startswith(">")
        title = Text(safe(heading.removeprefix(">")))
        table.add_column(title, justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(safe(str(cell))) for cell in row))
    console = _console()
    with console.capture() as drawn:
        console.print(table)
    print(re.sub(" +$", "", drawn.get(), flags=re.MULTILINE), end="", flush=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, of how much. Drawn only on a terminal."""
    if not is_terminal(sys.stderr):
        yield lambda done, total: None
        return
    from rich.progress import Progress

    with Progress(console=_console(error=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label)
        yield lambda done, total: progress.update(task, completed=done, total=total)
