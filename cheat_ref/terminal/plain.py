"""The live table when input is not a terminal: plain lines in, sentences out."""

import sys
from collections.abc import Iterator

from cheat_ref.notation.reader import LONGEST_LINE
from cheat_ref.support.files import bounded_lines
from cheat_ref.terminal.announcements import show_board
from cheat_ref.terminal.sitting import Sitting


def typed_lines() -> Iterator[str]:
    if sys.stdin is not None:
        for line in bounded_lines(sys.stdin, LONGEST_LINE):
            yield line.strip("\r\ufeff")


def run_plain(sitting: Sitting, lines: Iterator[str]) -> bool:
    """Whether every line that was accepted could be saved."""
    saved = True
    while not sitting.done:
        interlude, sitting.interlude = sitting.interlude, None
        if interlude:
            saved &= sitting.attempt(interlude)
        elif (line := next(lines, None)) is None:
            break
        else:
            saved &= sitting.take(line)
    sitting.attempt(sitting.catch_up)
    show_board(sitting.referee)
    return saved
