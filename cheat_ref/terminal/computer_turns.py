"""Fitting the computer players' moves around what is typed."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from cheat_ref.game import statements as said
from cheat_ref.referee import dispatcher, requests
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.support.errors import Refusal
from cheat_ref.terminal.hands import hand_words
from cheat_ref.terminal.screen import is_interactive
from cheat_ref.wording.blocks import Notice

if TYPE_CHECKING:
    from cheat_ref.computer.opponents import Intent, Opponents

_MOST_IN_A_ROW = 2000
_A_TURN = said.Claim | said.Pass | said.Draw


class ComputerTurns:
    """At the prompt they go by the clock. With piped lines, they stop at each chance to call."""

    def __init__(self, sitting: Sitting, pause: float) -> None:
        self._sitting, self._pause = sitting, pause
        self._hand_shown_at: object = None

    @cached_property
    def _opponents(self) -> "Opponents":
        from cheat_ref.computer.opponents import Opponents

        return Opponents()

    @property
    def _intent(self) -> "Intent | None":
        referee = self._sitting.referee
        return self._opponents.intent(referee) if referee.record.computers else None

    @property
    def is_due(self) -> bool:
        server = self._sitting.phones.server  # which moves for them, where there is one
        return bool(
            not server
            and self._intent
            and self._opponents.is_due(self._sitting.referee, self._pause)
        )

    def move(self) -> Iterator[Reply]:
        yield from self._sitting.announce(self._opponents.move(self._sitting.referee))

    def until_a_choice(self) -> Iterator[Reply]:
        """Move until a person could do something."""
        referee = self._sitting.referee
        for _ in range(0 if self._sitting.done or self._sitting.phones.server else _MOST_IN_A_ROW):
            if not self._intent or self._intent.closes_a_chance:
                break
            yield from self.move()
        solo = referee.record.solo
        if solo is not None and not referee.table.over and referee.table is not self._hand_shown_at:
            self._hand_shown_at = referee.table
            is_waiting = self._intent and not self._sitting.phones.server
            ask = " An empty line lets them go on." if is_waiting else ""
            yield Notice(f"    {hand_words(referee, solo)}.{ask}", tone="faint")

    def around(self, line: str) -> Iterator[Reply]:
        """Take a line, after whatever the computers have the right to do first."""
        request = requests.read(self._sitting, line)
        if self._intent and request == requests.Blank(is_comment=False):
            yield from self.move()
            return
        is_a_turn = isinstance(request, requests.Typed) and isinstance(request.statement, _A_TURN)
        if self._intent and is_a_turn:
            if self._intent.is_answer and is_interactive():
                yield from self.move()
                raise Refusal("turn", "That call came first, so your line was not played.")
            for _ in range(0 if is_interactive() else _MOST_IN_A_ROW):
                if not self._intent:
                    break
                yield from self.move()
        yield from dispatcher.act(self._sitting, request)
