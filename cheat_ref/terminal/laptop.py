"""The laptop at a sitting: it hands lines to the referee, and shows what comes back."""

import time
from collections.abc import Iterable, Iterator

from cheat_ref.computer.hints import hint
from cheat_ref.computer.opponents import Intent, Opponents
from cheat_ref.game.statements import Claim, Draw, Pass
from cheat_ref.referee import dispatcher, requests
from cheat_ref.referee.replies import Answered, Board, Echo, Private, Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.support.errors import BadInput, CheatRefError, LedgerError, Refusal
from cheat_ref.terminal import hands
from cheat_ref.terminal.drawing import draw
from cheat_ref.terminal.screen import complain, is_interactive, show
from cheat_ref.wording.blocks import Notice
from cheat_ref.wording.narration import Phrase

_DOUBLE_TAP_SECONDS = 0.7
_MOST_IN_A_ROW = 2000  # moves by computers
_A_TURN = Claim | Pass | Draw


class Laptop:
    """Computers go by the clock at the prompt. In a pipe, they stop at each chance to call."""

    def __init__(self, sitting: Sitting, pause: float = 0) -> None:
        self.sitting = sitting
        self._opponents, self._pause = Opponents(), pause
        self.private: Private | None = None  # waiting to have the whole screen
        self.offers: list[str] = []  # each gets past a refusal, grants a wish or asks a question
        self._hand_hidden_at = float("-inf")
        self._hand_shown_at: object = None

    def take(self, line: str, shown_as: str = "") -> bool:
        """Act on a line. False means that it could not be saved, and may be tried again.

        An accepted statement is echoed as its sentence alone. Above any other reply goes
        `shown_as`, since the prompt has wiped what was typed.
        """
        if not line.strip() and time.monotonic() - self._hand_hidden_at < _DOUBLE_TAP_SECONDS:
            return True  # it would show the next hand, or end a last call, before the laptop moves
        self.offers = []
        if is_interactive() and not line.strip():  # any offer was on the prompt, and was wiped
            self.sitting.offer(())
        replies = self._after_computers(line)
        return self.show(_under(f"› {shown_as}", replies) if shown_as else replies)

    def take_all(self, lines: Iterator[str]) -> bool:
        """Take piped lines, and then show the board. False if any could not be saved."""
        saved = self.show_private() & self.show(self._until_a_choice())
        while not self.sitting.done and (line := next(lines, None)) is not None:
            saved &= self.take(line)
            saved &= self.show_private() & self.show(self._until_a_choice())
        self.show(self.sitting.catch_up())
        draw(Board(self.sitting.referee))
        return saved

    @property
    def _intent(self) -> Intent | None:
        return self._opponents.intent(self.sitting.referee)

    @property
    def is_a_computer_due(self) -> bool:
        server = self.sitting.phones.server  # which moves for them, where there is one
        return not server and self._opponents.is_due(self.sitting.referee, self._pause)

    def computers_move(self) -> Iterator[Reply]:
        yield from self.sitting.announce(self._opponents.move(self.sitting.referee))

    def _until_a_choice(self) -> Iterator[Reply]:
        """Computers move until a person could do something."""
        referee, server = self.sitting.referee, self.sitting.phones.server
        for _ in range(0 if self.sitting.done or server else _MOST_IN_A_ROW):
            if not self._intent or self._intent.closes_a_chance:
                break
            yield from self.computers_move()
        solo = referee.record.solo
        if solo is not None and not referee.table.over and referee.table is not self._hand_shown_at:
            self._hand_shown_at = referee.table
            ask = " An empty line lets them go on." if self._intent and not server else ""
            yield Notice(f"    {hands.hand_words(referee, solo)}.{ask}", tone="faint")

    def _after_computers(self, line: str) -> Iterator[Reply]:
        """Take a line, after whatever the computers have the right to do first."""
        request = requests.read(self.sitting, line)
        if self._intent and request == requests.Blank(is_comment=False):
            yield from self.computers_move()
            return
        is_a_turn = isinstance(request, requests.Typed) and isinstance(request.statement, _A_TURN)
        if self._intent and is_a_turn:
            if self._intent.is_answer and is_interactive():
                yield from self.computers_move()
                raise Refusal("turn", "That call came first, so your line was not played.")
            for _ in range(0 if is_interactive() else _MOST_IN_A_ROW):
                if not self._intent:
                    break
                yield from self.computers_move()
        yield from dispatcher.act(self.sitting, request)

    def show(self, replies: Iterable[Reply]) -> bool:
        """Draw replies until they end or fail. False means that the ledger failed."""
        try:
            for reply in replies:
                if isinstance(reply, Private):
                    self.private = reply
                    continue
                draw(reply)
                if isinstance(reply, Answered):
                    self.offers = reply.response.offers
            if self.sitting.offered:
                self.offers = ["\n".join(self.sitting.offered)]
        except LedgerError as error:
            alarm = [Phrase(" NOT SAVED ", "alarm"), Phrase(" Try that line again.", "bad")]
            show(alarm, error=True)
            complain(error)
            return False
        except CheatRefError as error:
            complain(error, is_offered=is_interactive())
            self.offers = [error.way_on.line] if isinstance(error, Refusal) and error.way_on else []
        return True

    def show_private(self) -> bool:
        """Give the screen to whatever is waiting for it."""
        private, self.private = self.private, None
        return private is None or self.show(self._privately(private))

    def _privately(self, private: Private) -> Iterator[Reply]:
        sitting, referee = self.sitting, self.sitting.referee
        is_a_look = private.what in ("hand", "hand codes", "hint")
        if is_a_look and (mark := referee.open_hands(private.seats)):
            yield Notice(mark, tone="warning")
        match private:
            case Private("invitations", seats, reminder) if sitting.phones.server:
                hands.invite(sitting.phones.server, referee, seats, reminder)
            case Private("hand codes", seats):
                hands.show_hand_codes(referee, seats)
            case Private("hint", [seat]):
                hands.show_hint(referee, seat, hint(referee, seat))
            case Private("hand", [seat]) if not is_interactive():
                hands.show_hand(referee, seat)
            case Private("turn", [seat]) if seat in referee.record.computers:
                pass
            case Private("turn", []) if is_interactive() and referee.record.solo is not None:
                yield from self._privately(Private("turn", [referee.record.solo]))
            case _ if not is_interactive():
                pass
            case Private("turn", []):
                raise BadInput("Anyone may start.", "Whoever does, type: hand NAME")
            case Private("turn", [seat]) if seat in sitting.phones.joined:
                name = referee.table.names[seat]
                raise BadInput(f"{name} is playing by phone.", f"To play here: hand {name}")
            case Private(_, [seat]):
                from cheat_ref.terminal.private_screens import Picker

                picker = Picker(referee, seat)
                picker.run()
                for ruling in picker.rulings:
                    yield from sitting.announce(ruling)
                self._hand_hidden_at = time.monotonic()


def _under(typed: str, replies: Iterator[Reply]) -> Iterator[Reply]:
    """The replies, with what was typed above them unless the first is an echo."""
    try:
        first = next(replies, None)
    except CheatRefError:
        yield Notice(typed, tone="faint")
        raise
    if first is not None:
        if not isinstance(first, Echo):
            yield Notice(typed, tone="faint")
        yield first
        yield from replies
