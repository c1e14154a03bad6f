"""The live table: the board stays above the cursor, and the story scrolls up behind it."""

import asyncio
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import Application, layout
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Window, processors
from prompt_toolkit.layout.processors import Processor, Transformation
from prompt_toolkit.widgets import CompletionsToolbar

from cheat_ref.language.reader import may_name_cards
from cheat_ref.ledger.phone_seats import PAD
from cheat_ref.referee import dispatcher
from cheat_ref.referee.offers import awaited
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.support.errors import CheatRefError
from cheat_ref.support.text import joined, loose_key
from cheat_ref.terminal.hands import hand_words
from cheat_ref.terminal.laptop import Laptop
from cheat_ref.terminal.screen import fragments, has_blocks
from cheat_ref.views.board import board, prompt_label, title
from cheat_ref.views.wrapping import wrapped
from cheat_ref.wording.narration import Line, Phrase

_POLL_SECONDS = 0.05
_ROWS_FOR_BIG_DIGITS = 20


class Prompt:
    def __init__(self, laptop: Laptop) -> None:
        self._laptop = laptop
        self._sitting = sitting = laptop.sitting
        self._history = InMemoryHistory()
        self._buffer = Buffer(multiline=False, history=self._history, completer=_Words(sitting))
        self._offered = ""  # on the prompt, for Enter to accept or any other line to replace
        self._drawn: tuple[object, StyleAndTextTuples] = (None, [])
        entry = layout.BufferControl(
            self._buffer, [_HideCards(sitting), processors.BeforeInput(self._label)]
        )
        parts: list[layout.AnyContainer] = [
            Window(FormattedTextControl(self._board), dont_extend_height=True),
            Window(entry, dont_extend_height=True, wrap_lines=True),
            CompletionsToolbar(),
        ]
        self._app: Application[None] = Application(
            layout.Layout(layout.HSplit(parts), entry),
            key_bindings=self._keys(),
            erase_when_done=True,
            max_render_postpone_time=0,
        )

    def run(self) -> None:
        sitting = self._sitting
        with suppress(EOFError, KeyboardInterrupt):
            while not sitting.done:
                if self._laptop.private:
                    self._laptop.show_private()
                else:
                    self._app.run(pre_run=self._start_watching)

    def _start_watching(self) -> None:
        self._app.create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(CheatRefError):  # the next line typed will meet it, and say so
                if self._sitting.has_news():
                    if self._buffer.text == self._offered:  # it was for the table as it stood
                        self._buffer.reset()
                    self._show(self._sitting.catch_up())
                elif self._laptop.is_a_computer_due:
                    self._show(self._laptop.computers_move())

    def _show(self, replies: Iterator[Reply]) -> None:
        self._app.renderer.erase()
        self._app.invalidate()
        self._laptop.show(replies)
        if self._laptop.private:
            self._app.exit()

    def _board(self) -> StyleAndTextTuples:
        sitting, size = self._sitting, shutil.get_terminal_size()
        heading = title(sitting.referee.record, sitting.referee.league_name)
        state = (sitting.referee.table, heading, frozenset(sitting.phones.joined), size)
        if self._drawn[0] != state:  # it is asked for on every key, and seldom changes
            seen = sitting.referee.view()
            big = has_blocks() and size.lines >= _ROWS_FOR_BIG_DIGITS
            lines = board(seen, heading, size.columns - 1, big)
            hints = (part for hint in self._hints() for part in wrapped(hint, size.columns - 1, 1))
            self._drawn = (state, fragments([*lines, *hints]))
        return self._drawn[1]

    def _hints(self) -> Iterator[Line]:
        sitting, table = self._sitting, self._sitting.referee.table
        phones = sitting.phones
        if phones.wants_seats or phones.joined:
            names = ("the pad" if n == PAD else table.names[n] for n in sorted(phones.joined))
            here = joined(names) or "nobody yet"
            again = "phone NAME" if phones.wants_seats else "pad"
            yield [Phrase(f" On phones: {here}. `{again}` shows a new code.", "faint")]
        record = sitting.referee.record
        elsewhere = (None, *phones.joined, *record.computers)
        if record.solo is not None and not table.over:
            yield [Phrase(f" {hand_words(sitting.referee, record.solo)}", "strong")]
        elif table.virtual and table.phase == "play" and table.turn not in elsewhere:
            name = table.names[table.turn or 0]
            yield [Phrase(f" Pass the laptop to {name}, who presses Enter.", "faint")]

    def _label(self) -> StyleAndTextTuples:
        referee = self._sitting.referee
        label = prompt_label(referee.view(), awaited(referee.table))
        if self._sitting.wants_final:
            label = "cards left"
        return fragments([[Phrase(label, "strong"), Phrase(" › ")]])

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        @keys.add("c-j")
        def _enter(_: KeyPressEvent) -> None:
            # A Windows console gives an emoji as two halves.
            text = self._buffer.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self._submit(text.strip("\n").split("\n"))  # a paste may be many lines

        is_offered = Condition(
            lambda: "" != self._offered == self._buffer.document.text_before_cursor
        )

        @keys.add("<any>", filter=is_offered)
        @keys.add(Keys.BracketedPaste, filter=is_offered)
        def _replace(event: KeyPressEvent) -> None:
            self._offered = ""
            if event.data[:1].isprintable():
                self._buffer.reset(Document(event.data.replace("\r", "\n")))

        @keys.add("tab", filter=is_offered)
        @keys.add("down", filter=is_offered)
        def _next_offer(_: KeyPressEvent) -> None:
            offers = self._laptop.offers
            self._offered = offers[(offers.index(self._offered) + 1) % len(offers)]
            self._buffer.reset(Document(self._offered))

        @keys.add("c-c")
        def _cancel(_: KeyPressEvent) -> None:
            if self._buffer.text:
                self._buffer.reset()
            else:
                self._app.exit(exception=KeyboardInterrupt)

        @keys.add("c-d")
        def _end(_: KeyPressEvent) -> None:
            self._app.exit(exception=EOFError)

        return keys

    def _submit(self, lines: list[str]) -> None:
        sitting = self._sitting
        self._app.renderer.erase()
        while lines and not sitting.done and not self._laptop.private:
            line = lines[0]
            secret = sitting.referee.record.concealed and may_name_cards(line)
            if line.strip() and not secret:
                self._history.append_string(line)
            if not self._laptop.take(line, shown_as="" if secret else line):
                break
            lines.pop(0)
        left = "\n".join(lines)
        self._offered = "" if left else next(iter(self._laptop.offers), "")
        self._buffer.reset(Document(left or self._offered))
        if sitting.done or self._laptop.private:
            self._app.exit()


class _HideCards(Processor):
    """In a virtual game, what follows `with` is typed like a password."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def apply_transformation(
        self, transformation_input: processors.TransformationInput
    ) -> Transformation:
        parts = transformation_input.fragments
        record = self._sitting.referee.record
        if not record.concealed or record.solo is not None:
            return Transformation(parts)
        text = "".join(part[1] for part in parts)
        masked = re.sub(r"(?i)(?<=\swith\s).+", lambda cards: "*" * len(cards[0]), text)
        return Transformation(parts if text.startswith("?") else [("", masked)])


class _Words(Completer):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        before, space, word = document.text_before_cursor.rpartition(" ")
        for option in dispatcher.completions(self._sitting, before + space, word):
            if loose_key(option).startswith(loose_key(word)):
                yield Completion(option, -len(word))
