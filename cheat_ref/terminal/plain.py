"""The live table when input is not a terminal: plain lines in, sentences out."""

import sys
from collections.abc import Iterator

from cheat_ref.notation.reader import LONGEST_LINE
from cheat_ref.support.files import bounded_lines
from cheat_ref.terminal.announcements import show_board
from cheat_ref.terminal.laptop import Laptop


def typed_lines() -> Iterator[str]:
    if sys.stdin is not None:
        for line in bounded_lines(sys.stdin, LONGEST_LINE):
            yield line.strip("\r\ufeff")


def run_plain(laptop: Laptop, lines: Iterator[str]) -> bool:
    """Whether every line that was accepted could be saved."""
    saved = laptop.show_private()
    while not laptop.sitting.done and (line := next(lines, None)) is not None:
        saved &= laptop.take(line)
        saved &= laptop.show_private()
    laptop.show(laptop.sitting.catch_up())
    show_board(laptop.sitting.referee)
    return saved
