"""What the live table and the private screens share of prompt_toolkit."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from prompt_toolkit import Application, prompt
from prompt_toolkit.formatted_text import AnyFormattedText, StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from cheat_ref.support.text import safe
from cheat_ref.terminal.screen import encodable
from cheat_ref.wording.narration import Line, Tone

# Nothing here needs the cursor's row, and asking for it costs a round trip on every line.
os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")

STYLES: dict[Tone, str] = {
    "plain": "",
    "strong": "bold",
    "good": "bold ansigreen",
    "bad": "bold ansired",
    "warning": "bold ansiyellow",
    "faint": "ansibrightblack",
    "accent": "bold ansicyan",
    "highlight": "bold reverse ansicyan",
    "alarm": "bold ansiwhite bg:ansired",
}


def fragments(lines: Iterable[Line]) -> StyleAndTextTuples:
    """Lines as prompt_toolkit draws them."""
    parts: StyleAndTextTuples = []
    for line in lines:
        parts += [(STYLES[tone], encodable(safe(text))) for text, tone in line]
        parts.append(("", "\n"))
    return parts[:-1]


def one_answer() -> str:
    return prompt(encodable("› "), reserve_space_for_menu=0)


def private_screen(
    draw: Callable[[], AnyFormattedText], keys: KeyBindings, **settings: Any
) -> Application[None]:
    """On the terminal's other screen, which has no scrollback, and is wiped on leaving."""
    app: Application[None] = Application(
        Layout(Window(FormattedTextControl(draw, show_cursor=False))),
        key_bindings=keys,
        full_screen=True,
        erase_when_done=True,
        **settings,
    )
    app.ttimeoutlen = 0.05  # so that Escape answers at once
    return app
