"""QR codes in the terminal, black on white whatever its theme."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from cheat_ref.terminal.screen import has_blocks, is_terminal

_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m"
_BLACK, _WHITE, _RESET = "\x1b[48;5;16m", "\x1b[48;5;231m", "\x1b[0m"


class Slide(NamedTuple):
    """What one player is shown at a time. With no code, it may be a cover for the next."""

    heading: str
    code: str = ""
    caption: str = ""
    is_done: Callable[[], bool] = lambda: False
    reminder: str = ""  # of something that it covers


def qr_lines(text: str, large: bool = False, rows: int = 1000) -> list[str]:
    """The large form has no half blocks, which line spacing breaks and some consoles lack."""
    import qrcode

    code = qrcode.QRCode(error_correction=qrcode.constants.ERROR_CORRECT_L)
    code.add_data(text)
    code.make()
    large = large or not has_blocks()
    spare = (rows if large else 2 * rows) - code.modules_count
    code.border = max(2, min(4, spare // 2))
    grid = code.get_matrix()
    painted = is_terminal(sys.stdout)
    if large:
        dark = f"{_BLACK}  " if painted else "██"
        light = f"{_WHITE}  " if painted else "  "
        lines = ["".join(dark if module else light for module in row) for row in grid]
    else:
        grid.append([False] * len(grid))
        lines = [
            "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
            for upper, lower in zip(grid[::2], grid[1::2], strict=True)
        ]
    return [f"{_BLACK_ON_WHITE}{line}{_RESET}" for line in lines] if painted else lines


def show_qr(text: str, large: bool = False) -> None:
    print("\n".join(qr_lines(text, large)), flush=True)
