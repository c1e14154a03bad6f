"""Passing the laptop: screens that one player sees, to scan a code or to play from their hand."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import ANSI, AnyFormattedText, merge_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth

from cheat_ref.game import statements as said
from cheat_ref.game.cards import JOKER, RANK_OF, SUIT_OF, card_face, claim_words, plural, read_rank
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.support.errors import CheatRefError
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.terminal.qr import Slide, qr_lines
from cheat_ref.terminal.screen import fragments, width
from cheat_ref.views.board import board, title
from cheat_ref.views.wrapping import wrapped
from cheat_ref.wording.narration import Line, Phrase, Tone, faces

_ENTER, _TAB, _BACKSPACE = "c-m", "c-i", "c-h"
_ARROWS = ("left", "right", "up", "down")
_CARD_WIDTH = 6
_RANK_KEYS = {"0": "10", "*": JOKER}


class PrivateScreen(ABC):
    """On the terminal's other screen, which has no scrollback, and is wiped on leaving."""

    def __init__(self, **settings: Any) -> None:
        keys = KeyBindings()
        keys.add("escape", eager=True)(self._on_key)
        for name in ("<any>", *_ARROWS, _ENTER, _TAB, _BACKSPACE, "c-c", "c-d"):
            keys.add(name)(self._on_key)
        layout = Layout(Window(FormattedTextControl(self._draw, show_cursor=False)))
        self._app: Application[None] = Application(
            layout, key_bindings=keys, full_screen=True, erase_when_done=True, **settings
        )
        self._app.ttimeoutlen = 0.05  # so that Escape answers at once

    def run(self) -> None:
        self._app.run()

    def _close(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def _on_key(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        key = str(getattr(pressed, "value", pressed)).lower()
        if key in ("escape", "c-c", "c-d"):
            self._close()
        elif not self._app.is_done:
            self._press(key)

    @abstractmethod
    def _draw(self) -> AnyFormattedText: ...

    @abstractmethod
    def _press(self, key: str) -> None: ...


class Slides(PrivateScreen):
    def __init__(self, slides: Sequence[Slide], large: bool) -> None:
        # A code is a picture, and needs true black and white even where NO_COLOR is set.
        super().__init__(refresh_interval=0.2, color_depth=ColorDepth.DEPTH_8_BIT)
        self._waiting, self._large = list(slides), large

    def _draw(self) -> AnyFormattedText:
        while self._waiting and self._waiting[0].is_done():
            self._waiting.pop(0)
        if not self._waiting:
            self._close()
            return ""
        slide, (columns, rows) = self._waiting[0], shutil.get_terminal_size()
        keys = f"   Enter: next · Esc: close{' · L: larger code' if slide.code else ''}"
        heading = [Phrase(slide.heading, "strong"), Phrase(keys, "faint")]
        words = [*wrapped(heading, columns), *wrapped([Phrase(slide.caption)], columns)]
        if slide.reminder:
            words += wrapped([Phrase(slide.reminder, "warning")], columns)
        code = qr_lines(slide.code, self._large, rows - len(words)) if slide.code else []
        if len(words) + len(code) > rows:
            words[-1] = [Phrase("Make the window taller to see the whole code.", "warning")]
        return merge_formatted_text([fragments(words), "\n", ANSI("\n".join(code))])

    def _press(self, key: str) -> None:
        if key == _ENTER:
            del self._waiting[:1]
        elif key == "l":
            self._large = not self._large
        if not self._waiting:
            self._close()


class Picker(PrivateScreen):
    """Shows a hand until its owner has played or closed it. What they did is in `rulings`."""

    def __init__(self, referee: Referee, seat: Seat) -> None:
        super().__init__()
        self._referee, self._seat = referee, seat
        self.rulings: list[Ruling] = []
        self._look()

    def _look(self) -> None:
        self._seen = self._referee.view(self._seat)
        self._can = self._referee.offer(self._seat)
        self._events_seen = len(self._referee.record.events)
        self._cursor = 0
        self._picked: list[int] = []
        self._rank: str | None = None  # until chosen, it follows the cards picked
        self._miscount = 0
        self._last_key = ""
        self._wanted = 0  # from a count typed as at the prompt: `3 9`
        self._trouble = ""

    @property
    def _claim(self) -> said.Claim:
        cards = tuple(self._seen.cards[position] for position in self._picked)
        allowed, matches = self._can.ranks, self._referee.table.pack.matches
        likeliest = max(allowed, key=lambda rank: sum(matches(card, rank) for card in cards))
        count = max(1, len(cards) + self._miscount)
        return said.Claim(self._seat, count, self._rank or likeliest, cards)

    @property
    def _after_count(self) -> bool:
        return self._wanted > 0 and self._last_key == " "

    def _draw(self) -> AnyFormattedText:
        return fragments(self._lines())

    def _lines(self) -> Iterator[Line]:
        seen, room = self._seen, width()
        yield from board(seen, title(self._referee.record, self._referee.league_name), room)
        name = seen.names[self._seat]
        yield []
        yield [Phrase(f" For {name}'s eyes only: {counted(len(seen.cards), 'card')}", "strong")]
        per_row = (room - 1) // _CARD_WIDTH
        for start in range(0, len(seen.cards), per_row):
            positions = range(start, min(start + per_row, len(seen.cards)))
            yield [Phrase(" "), *map(self._card, positions)]
            if self._can.ranks and self._cursor in positions:
                yield [Phrase(" " * (3 + _CARD_WIDTH * (self._cursor - start)) + "↑", "accent")]
        yield []
        for line in self._advice():
            yield from wrapped([Phrase(" "), *line], room, 1)

    def _card(self, position: int) -> Phrase:
        card = self._seen.cards[position]
        face = "Jok" if card == JOKER else card_face(card)
        if position in self._picked:
            return Phrase(f"[{face:>3}] ", "highlight")
        tone: Tone = "bad" if SUIT_OF[card] in ("D", "H") else "strong"
        return Phrase(f" {face:>3}  ", tone)

    def _advice(self) -> Iterator[Line]:
        can = self._can
        if self._seen.peeked:
            yield [Phrase(f"You peeked at: {faces(self._seen.peeked)}", "warning")]
        if can.ranks and self._picked:
            claim = self._claim
            words = claim_words(claim.count, claim.rank or "")
            put_down = f"Put down {faces(claim.cards or ())} and claim "
            yield [Phrase(put_down), Phrase(words, "accent")]
        elif can.ranks:
            how = "Pick cards: type a key for each (99k; 0 is a ten), or use ← → and Space."
            yield [Phrase(how)]
        if can.ranks and can.losing_leads:
            sets = joined(map(plural, can.losing_leads), "or")
            yield [Phrase(f"Leading {sets} loses the game! Discard them first.", "alarm")]
        if self._trouble:
            yield [Phrase(self._trouble, "bad")]
        keys = (
            can.ranks and "Enter: play · Backspace: unpick",
            len(can.ranks) > 1 and "↑ ↓: rank claimed",
            can.miscounts and "+ -: number claimed",
            can.call and "C: call",
            can.passes and "P: pass",
            can.draws and "W: draw",
            can.force and "F: force",
            bool(can.discards) and f"D: discard the {plural(can.discards[0])}",
            "Esc: hide",
        )
        yield [Phrase(" · ".join(truthy(keys)), "faint")]

    def _press(self, key: str) -> None:
        self._trouble = ""
        if key == _ENTER and not self._can.ranks:
            self._close()
        elif key == "d" and self._can.discards:
            self._play(said.Discard(self._seat, self._can.discards[0]))
        elif key == "c" and self._can.call and not self._after_count:  # `1 c` is one club
            self._play(said.Call((self._seat,)))
        elif key == "w" and self._can.draws:
            self._play(said.Draw(self._seat))
        elif key == "f" and self._can.force:
            self._play(said.Call((self._seat,), force=True))
        elif key == "p" and self._can.passes:
            self._play(said.Pass(self._seat))
        elif key == _ENTER and len(self._picked) < max(1, self._wanted):
            self._trouble = f"Pick {counted(max(1, self._wanted), 'card')} first. Any will do."
        elif key == _ENTER:
            self._play(self._claim)
        elif self._can.ranks:
            self._choose(key)
        self._last_key = key

    def _choose(self, key: str) -> None:
        cards, allowed = self._seen.cards, self._can.ranks
        if key in ("left", "right"):
            self._cursor = (self._cursor + (1 if key == "right" else -1)) % len(cards)
        elif key in ("up", "down", _TAB):
            step = -1 if key == "down" else 1
            self._rank = allowed[(allowed.index(self._claim.rank) + step) % len(allowed)]
        elif key in ("+", "-") and self._can.miscounts:
            self._miscount = max(1 - len(self._picked), self._miscount + int(f"{key}1"))
        elif key == _BACKSPACE:
            del self._picked[-1:]
            self._wanted = 0
        elif key == " " and self._last_key.isdecimal() and len(self._picked) < 2:
            self._picked, self._wanted = [], int(self._last_key)
        elif key == " " and self._cursor in self._picked:
            self._picked.remove(self._cursor)
        elif key == " ":
            self._picked.append(self._cursor)
        elif rank := _RANK_KEYS.get(key) or read_rank(key):
            self._pick(rank)

    def _pick(self, rank: str) -> None:
        if self._after_count and rank in self._can.ranks:
            self._rank = rank
        cards = enumerate(self._seen.cards)
        held = [n for n, card in cards if rank in (RANK_OF[card], SUIT_OF[card])]
        free = [position for position in held if position not in self._picked]
        self._picked += free[: self._wanted if self._after_count else 1]
        if not free:
            self._trouble = f"No more {plural(rank)}. Pick other cards, and claim what you like."

    def _play(self, play: Play) -> None:
        try:
            self.rulings.append(self._referee.rule_on(play, check=self._check_unchanged))
        except CheatRefError as error:
            if len(self._referee.record.events) != self._events_seen:
                self._look()
            self._trouble = str(error)
            return
        if isinstance(play, said.Discard) and not self._referee.table.over:
            self._look()
        else:
            self._close()

    def _check_unchanged(self) -> None:
        if len(self._referee.record.events) != self._events_seen:
            raise CheatRefError("The table has changed while you were choosing. Look again.")
