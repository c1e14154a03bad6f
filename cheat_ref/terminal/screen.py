"""Printing phrases. This loads no big library, so that a one-line command starts fast."""

import codecs
import os
import sys
import unicodedata
from collections.abc import Iterable
from io import TextIOWrapper
from typing import Any, NamedTuple

from cheat_ref.support.errors import CheatRefError, Refusal
from cheat_ref.support.text import safe, safe_lines, truthy
from cheat_ref.views.wrapping import SIGNS, wrapped
from cheat_ref.wording.narration import Line, Phrase, Tone


class Style(NamedTuple):
    code: str  # a terminal's
    rich: str
    toolkit: str  # prompt_toolkit's


STYLES: dict[Tone, Style] = {
    "plain": Style("", "", ""),
    "strong": Style("1", "bold", "bold"),
    "good": Style("1;32", "bold green", "bold ansigreen"),
    "bad": Style("1;31", "bold red", "bold ansired"),
    "warning": Style("1;33", "bold yellow", "bold ansiyellow"),
    "faint": Style("2", "dim", "ansibrightblack"),
    "accent": Style("1;36", "bold cyan", "bold ansicyan"),
    "highlight": Style("1;7;36", "bold reverse cyan", "bold reverse ansicyan"),
    "alarm": Style("1;97;41", "bold bright_white on red", "bold ansiwhite bg:ansired"),
}
_STAND_INS = dict(zip(SIGNS, ">>-xx+-.><^vCDHS#\"=*'._-=*#", strict=True))
_PIPED_WIDTH = 100


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    letter = unicodedata.normalize("NFKD", sign)[0]
    return _STAND_INS.get(sign, letter if letter.isascii() else "?"), error.start + 1


def prepare_streams() -> None:
    """Make any text printable, and any input readable, whatever the console's encoding."""
    codecs.register_error("cheat_ref", _stand_in)
    handlers = (sys.stdout, "cheat_ref"), (sys.stderr, "cheat_ref"), (sys.stdin, "replace")
    for stream, errors in handlers:
        if isinstance(stream, TextIOWrapper):
            # Windows leaves a pipe in an old code page, which has no room for most names.
            is_narrow = stream.encoding.startswith("cp") and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if is_narrow else None, errors=errors)
    if isinstance(sys.stdin, TextIOWrapper) and sys.stdin.encoding == "ascii":
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")  # the same, and more
    if sys.platform == "win32" and has_colour(sys.stdout):
        os.system("")  # the documented side effect: an older console starts to obey colour codes
    # No prompt needs the cursor's row, and asking for it costs a round trip on every line.
    os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")


def encodable(text: str) -> str:
    """For prompt_toolkit, which would put a ? for each sign that the console lacks."""
    if text.isascii() or has_blocks():
        return text
    return text.encode(sys.stdout.encoding, "cheat_ref").decode(sys.stdout.encoding)


def fragments(lines: Iterable[Line]) -> list[Any]:
    """Lines as prompt_toolkit draws them."""
    parts = []
    for line in lines:
        parts += [(STYLES[tone].toolkit, encodable(safe(text))) for text, tone in line]
        parts.append(("", "\n"))
    return parts[:-1]


def is_terminal(stream: object) -> bool:
    isatty = getattr(stream, "isatty", None)
    return bool(isatty and isatty()) and os.environ.get("TERM") != "dumb"


def is_interactive() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def has_colour(stream: object) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR")


def has_blocks() -> bool:
    return "utf" in (sys.stdout.encoding or "").lower()


def columns() -> int | None:
    """The width to wrap at, or None in a pipe, where lines stay whole."""
    if (given := os.environ.get("COLUMNS", "")).isdecimal():
        return max(20, int(given))
    try:
        return max(20, os.get_terminal_size(sys.stdout.fileno()).columns or 80)
    except (OSError, ValueError):
        return None


def width() -> int:
    return columns() or _PIPED_WIDTH


def show(*lines: Line | str, tone: Tone = "plain", indent: int = 0, error: bool = False) -> None:
    """Print lines. Plain strings take `tone`. No control character ever gets through."""
    stream = sys.stderr if error else sys.stdout
    colour, limit = has_colour(stream), columns()
    for line in lines:
        phrases = [Phrase(line, tone)] if isinstance(line, str) else line
        for part in wrapped([Phrase(safe(text), each) for text, each in phrases], limit, indent):
            painted = (
                f"\x1b[{STYLES[each].code}m{text}\x1b[0m" if colour and each != "plain" else text
                for text, each in part
            )
            stream.write("".join(painted).rstrip(" ") + "\n")
    stream.flush()


def show_verbatim(text: str) -> None:
    """Print what is meant to be copied, such as a link or a command, without wrapping it."""
    print(safe_lines(text), flush=True)


def show_document(text: str) -> None:
    """Print a whole file's worth, in UTF-8 whatever the console's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def complain(error: CheatRefError, is_offered: bool = False) -> None:
    """`is_offered` means that the line which gets past the refusal is waiting on the prompt."""
    reason, advice = Phrase(str(error), "bad"), []
    if isinstance(error, Refusal):
        way_on = error.way_on_words
        if error.way_on and is_offered:
            way_on = f"{error.way_on.question} Press Enter."
        reason, advice = Phrase(error.reason, "strong"), truthy((way_on, error.advice))
    lines = [[Phrase("✗ ", "bad"), Phrase(line, reason.tone)] for line in reason.text.split("\n")]
    show(*lines, *(f"  {line}" for line in advice), indent=2, error=True)
