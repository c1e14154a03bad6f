"""An evening at the live table: taking each line, and telling what came of it."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import End, Stands, Sync
from cheat_ref.game.stored import Seat
from cheat_ref.ledger import phone_seats
from cheat_ref.notation.reader import Unreadable, check_length, is_blank
from cheat_ref.referee import dealer
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.support.errors import BadInput, CheatRefError, LedgerError, NeedsName, Refusal
from cheat_ref.support.text import joined
from cheat_ref.terminal import announcements, table_commands
from cheat_ref.terminal.invitations import PhoneServer, invite
from cheat_ref.terminal.screen import complain, is_interactive, show
from cheat_ref.wording.narration import Phrase

_DOUBLE_TAP_SECONDS = 0.7
_WORDS_OF_A_QUESTION = 5


class Sitting:
    def __init__(self, referee: Referee, phones: PhoneServer | None = None) -> None:
        self.referee = referee
        self.ledger = referee.ledger
        self.phones = phones
        self.joined: set[Seat] = set()
        self.done = False
        self.interlude: Callable[[], None] | None = None  # waiting to have the whole screen
        self.refusal: Refusal | None = None  # of the last statement, for `why`
        self.saved: Rules | None = None  # the rules last kept with `save`
        self._last_refused = ""
        self._hand_hidden_at = float("-inf")

    def take(self, line: str, shown_as: str = "") -> bool:
        """Act on a line. False means that it could not be saved, and may be tried again.

        An accepted statement is echoed as its sentence alone. Above any other reply goes
        `shown_as`, since the prompt has wiped what was typed.
        """
        return self.attempt(partial(self._take, line, [f"› {shown_as}"] if shown_as else []))

    def attempt(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except LedgerError as error:
            alarm = [Phrase(" NOT SAVED ", "alarm"), Phrase(" Try that line again.", "bad")]
            show(alarm, error=True)
            complain(error)
            return False
        except CheatRefError as error:
            complain(error)
        return True

    def _take(self, line: str, typed: list[str]) -> None:
        check_length(line)
        command = table_commands.find(line, self.referee.reader)
        if command is not None and command.func is table_commands.quit_table:
            command(self)  # whatever state the ledger is in
            return
        self.catch_up()
        if command is not None:
            show(*typed, tone="faint")
            command(self)
        elif not line.strip():
            self._enter()
        elif not is_blank(line):
            self._say(line, typed)

    def _say(self, line: str, typed: list[str]) -> None:
        roster = self.referee.reader.roster
        named = roster.candidates(line) if isinstance(self.refusal, NeedsName) else []
        if len(named) == 1 and not self.referee.reader.reads(line):  # the answer to "Who called?"
            line = f"{roster.names[named[0]]}: {self._last_refused}"
        try:
            self._announce(self.referee.say(line))
        except Refusal as refusal:
            if isinstance(refusal, Unreadable) and len(line.split()) >= _WORDS_OF_A_QUESTION:
                refusal.advice += " To ask a question, start with ?"
            self.refusal, self._last_refused = refusal, line
            show(*typed, tone="faint")
            raise

    def _enter(self) -> None:
        if time.monotonic() - self._hand_hidden_at < _DOUBLE_TAP_SECONDS:
            return  # it would show the next hand, or end a last call, before the laptop has moved
        table = self.referee.table
        if table.phase == "last-call":
            self._announce(self.referee.rule_on(Stands()))
        elif table.virtual and table.challenge and table.options.reveal == "one-random":
            self._announce(self.referee.rule_on(dealer.drawn_card(table)))
        elif table.virtual and table.phase == "play" and is_interactive():
            if table.turn is None:
                raise BadInput("Anyone may start.", "Whoever does, type: hand NAME")
            if table.turn in self.joined:
                name = table.names[table.turn]
                raise BadInput(f"{name} is playing by phone.", f"To play here: hand {name}")
            self.interlude = partial(self.pass_laptop, table.turn)

    def pass_laptop(self, seat: Seat) -> None:
        from cheat_ref.terminal.picker import Picker

        for ruling in Picker(self.referee, seat).run():
            self._announce(ruling)
        self._hand_hidden_at = time.monotonic()

    def has_news(self) -> bool:
        """Whether other writers, such as phones, have left something for `catch_up` to tell."""
        self.referee.refresh()
        return bool(self.referee.news) or self._joined_now() != self.joined

    def catch_up(self) -> None:
        self.referee.refresh()
        self._tell_news()
        before, self.joined = self.joined, self._joined_now()
        if arrived := [self.referee.table.names[seat] for seat in sorted(self.joined - before)]:
            show(f"    {joined(arrived)} joined by phone.", tone="good")

    def _joined_now(self) -> set[Seat]:
        return phone_seats.joined_seats(self.ledger, self.referee.number) if self.phones else set()

    def _tell_news(self) -> None:
        while self.referee.news:
            self._tell(self.referee.news.pop(0))

    def _announce(self, ruling: Ruling) -> None:
        self._tell_news()
        self._tell(ruling)

    def _tell(self, ruling: Ruling) -> None:
        self.refusal = None
        announcements.show_ruling(self.referee, ruling)
        if isinstance(ruling.statement, Sync) and ruling.statement.turn is None:
            show("    If the turn has moved too, add: turn NAME on RANK", tone="faint")
        if ruling.ends_game and self.referee.table.over:
            self._close_game()

    def _close_game(self) -> None:
        record = self.referee.record
        announcements.show_ending(record)
        if record.places and not record.friendly:
            with suppress(LedgerError):  # the line itself was saved, and must not seem otherwise
                table_commands.show_tonight(self.ledger)
        rules = self.referee.table.rules
        if record.moves[-1].play == End():
            show("If it shouldn't count: undo, then abandon", tone="faint")
        if record.friendly:
            show("This game was not scored. For one that counts: again scored", tone="faint")
        if rules.unsaved and not self.saved_rules():
            show(
                f"You changed {joined(rules.unsaved)}. To keep these rules: save NAME",
                tone="warning",
            )
        show("Type `again` for a rematch (`again +Ed -Di` changes the players), or `quit`.")

    def saved_rules(self) -> Rules | None:
        """This game's rules under the name that `save` gave them, unless changed since."""
        same = self.saved and self.saved.options == self.referee.table.options
        return self.saved if same else None

    def seat_phones(self) -> None:
        """Point the phones at this game, and invite whoever has no seat."""
        if self.phones:
            self.phones.follow(self.referee.number)
            self.joined = self._joined_now()
            seats = range(len(self.referee.table.names))
            absent = [seat for seat in seats if seat not in self.joined]
            self.interlude = partial(invite, self.phones, self.referee, absent)

    def say_goodbye(self) -> None:
        if self.referee.record.status == "unfinished":
            show(f"Game {self.referee.number} is saved. `cheat-ref play` picks it up again.")
        else:
            show("Everything is saved. `cheat-ref scoreboard` has the standings.")
