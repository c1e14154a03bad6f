"""QR codes shown to one player at a time."""

import shutil
from collections.abc import Callable, Sequence
from typing import NamedTuple

from prompt_toolkit.formatted_text import ANSI, AnyFormattedText, merge_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth

from cheat_ref.terminal.qr import qr_lines
from cheat_ref.terminal.widgets import fragments, private_screen
from cheat_ref.views.wrapping import wrapped
from cheat_ref.wording.narration import Phrase

_KEYS, _LARGER = "Enter: next · Esc: close", " · L: larger code"


class Slide(NamedTuple):
    heading: str
    code: str = ""  # a slide without one is a cover, shown while the laptop changes hands
    caption: str = ""
    is_done: Callable[[], bool] = lambda: False


def show_slides(slides: Sequence[Slide], large: bool = False) -> None:
    waiting = list(slides)
    keys = KeyBindings()

    def draw() -> AnyFormattedText:
        while waiting and waiting[0].is_done():
            waiting.pop(0)
        if not waiting:
            if app.is_running and not app.is_done:
                app.exit()
            return ""
        slide, size = waiting[0], shutil.get_terminal_size()
        heading = [
            Phrase(slide.heading, "strong"),
            Phrase(f"   {_KEYS}{_LARGER if slide.code else ''}", "faint"),
        ]
        caption = wrapped([Phrase(slide.caption)], size.columns)
        words = [*wrapped(heading, size.columns), *caption]
        code = qr_lines(slide.code, large, size.lines - len(words)) if slide.code else []
        if len(words) + len(code) > size.lines:
            words[-1] = [Phrase("Make the window taller to see the whole code.", "warning")]
        return merge_formatted_text([fragments(words), "\n", ANSI("\n".join(code))])

    @keys.add("enter")
    def _next(_: KeyPressEvent) -> None:
        del waiting[:1]
        if not waiting:
            app.exit()

    @keys.add("l")
    @keys.add("L")
    def _resize(_: KeyPressEvent) -> None:
        nonlocal large
        large = not large

    @keys.add("escape", eager=True)
    @keys.add("c-c")
    @keys.add("c-d")
    def _close(_: KeyPressEvent) -> None:
        app.exit()

    # A code is a picture, and needs true black and white even where NO_COLOR is set.
    app = private_screen(draw, keys, refresh_interval=0.2, color_depth=ColorDepth.DEPTH_8_BIT)
    app.run()
