"""An evening at the live table: what each typed line does, however it was read."""

import re
from collections.abc import Callable
from functools import partial

from cheat_ref import dates, dealer, openings
from cheat_ref.errors import BadInput, CheatRefError, LedgerError, Refusal
from cheat_ref.game.deal import Seat
from cheat_ref.game.outcomes import Abandoned, Claimed, Ended
from cheat_ref.game.rules import AT_SET_UP, IN_GAME
from cheat_ref.game.statements import Abandon, Note, Stands
from cheat_ref.ledger import phone_seats
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.notation.reader import check_length, is_blank
from cheat_ref.referee import Referee, Ruling
from cheat_ref.rulebook.narration import Phrase
from cheat_ref.rules import library
from cheat_ref.rules.settings import read_settings
from cheat_ref.terminal import announcements, hands
from cheat_ref.terminal.crib import show_help
from cheat_ref.terminal.invitations import PhoneServer, invite
from cheat_ref.terminal.screen import complain, is_interactive, show
from cheat_ref.text import joined, safe

LONGEST_PAUSE = 60
_RECENT_LINES = 15


class Sitting:
    def __init__(self, referee: Referee, phones: PhoneServer | None = None) -> None:
        self.referee = referee
        self.ledger = referee.ledger
        self.phones = phones
        self.joined: set[Seat] = set()
        self.done = False
        self.interlude: Callable[[], None] | None = None  # waiting to have the whole screen
        self._refusal: Refusal | None = None
        self.commands: dict[str, Callable[[str], None]] = {
            "?": self._ask,
            "ask": self._ask,
            "why": self._why,
            "help": lambda _: show_help(self.referee.view()),
            "rules": self._rules,
            "save": self._save,
            "use": self._use,
            "log": self._log,
            "status": lambda _: announcements.show_board(self.referee),
            "score": self._score,
            "hand": self._hand,
            "phone": self._phone,
            "pause": self._pause,
            "again": self._again,
            "redeal": self._redeal,
            "quit": self._quit,
            "exit": self._quit,
        }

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
            show(
                [Phrase(" NOT SAVED ", "alarm"), Phrase(" Try that line again.", "bad")], error=True
            )
            complain(error)
            return False
        except CheatRefError as error:
            complain(error)
        return True

    def _take(self, line: str, typed: list[str]) -> None:
        check_length(line)
        self.catch_up()
        if command := self._command(line.strip()):
            show(*typed, tone="faint")
            command()
        elif not line.strip():
            self._enter()
        elif not is_blank(line):
            try:
                self._announce(self.referee.say(line))
            except Refusal as refusal:
                self._refusal = refusal
                show(*typed, tone="faint")
                raise

    def _command(self, text: str) -> Callable[[], None] | None:
        word, _, rest = text.replace("?", "? ", text.startswith("?")).partition(" ")
        action = self.commands.get(word.lower().rstrip("?!.") or word)
        if action is None and text.endswith("?") and " " in text and not self._reads(text):
            return partial(self._ask, text)
        if action is None or (
            self.referee.reader.roster.exact(word) is not None and self._reads(text)
        ):
            return None
        return partial(action, safe(rest).strip())

    def _reads(self, line: str) -> bool:
        try:
            self.referee.reader.read(line)
        except Refusal:
            return False
        return True

    def has_news(self) -> bool:
        """Whether other writers, such as phones, have left something for `catch_up` to tell."""
        self.referee.refresh()
        return bool(self.referee.news) or self._joined_now() != self.joined

    def _joined_now(self) -> set[Seat]:
        return phone_seats.joined_seats(self.ledger, self.referee.number) if self.phones else set()

    def catch_up(self) -> None:
        self.referee.refresh()
        self._tell_news()
        before, self.joined = self.joined, self._joined_now()
        if arrived := [self.referee.table.names[seat] for seat in sorted(self.joined - before)]:
            show(f"    {joined(arrived)} joined by phone.", tone="good")

    def _tell_news(self) -> None:
        while self.referee.news:
            self._tell(self.referee.news.pop(0))

    def _announce(self, ruling: Ruling) -> None:
        self._tell_news()
        self._tell(ruling)

    def _tell(self, ruling: Ruling) -> None:
        self._refusal = None
        announcements.show_ruling(self.referee, ruling)
        outcomes = (outcome for move in ruling.change.added for outcome in move.outcomes)
        if self.referee.table.over and any(isinstance(o, Ended | Abandoned) for o in outcomes):
            self._close_game()

    def _close_game(self) -> None:
        record, rules = self.referee.record, self.referee.table.rules
        announcements.show_result(record)
        announcements.show_seal(record)
        if record.places and not record.friendly:
            self._score("")
        changed = [key for key in rules.origins if rules.origin(key) in (AT_SET_UP, IN_GAME)]
        if changed:
            show(f"You changed {joined(changed)}. To keep these rules: save NAME", tone="warning")
        show("Type `again` for a rematch (`again +Ed -Di` changes the players), or `quit`.")

    def _enter(self) -> None:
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
                raise BadInput(f"{name} is playing by phone.", f"To play here instead: hand {name}")
            self.interlude = partial(self._pick, table.turn)

    def _pick(self, seat: Seat) -> None:
        from cheat_ref.terminal.picker import Picker

        for ruling in Picker(self.referee, seat).run():
            self._announce(ruling)

    def _hand(self, text: str) -> None:
        hands.check_virtual(self.referee)
        name = re.sub(r"\s*(--)?\bqr$", "", text, flags=re.IGNORECASE)
        roster, table = self.referee.reader.roster, self.referee.table
        if name.lower() == "all" and roster.exact(name) is None:
            self.interlude = partial(hands.show_hand_codes, self.referee, list(table.playing))
        elif not name:
            raise BadInput("Whose hand?", "Type: hand NAME, hand NAME qr, or hand all")
        elif name != text:
            self.interlude = partial(hands.show_hand_codes, self.referee, [roster.seat(name)])
        elif is_interactive():
            self.interlude = partial(self._pick, roster.seat(name))
        else:
            hands.show_hand(self.referee, roster.seat(name))

    def seat_phones(self) -> None:
        """Point the phones at this game, and invite whoever has no seat."""
        if self.phones:
            self.phones.follow(self.referee.number)
            self.joined = self._joined_now()
            absent = [
                seat for seat in range(len(self.referee.table.names)) if seat not in self.joined
            ]
            self.interlude = partial(invite, self.phones, self.referee, absent)

    def _phone_server(self) -> PhoneServer:
        if self.phones is None:
            raise BadInput("Phones are off.", "Quit, and resume with: cheat-ref play --phones")
        return self.phones

    def _phone(self, name: str) -> None:
        server = self._phone_server()
        if name:
            seat = self.referee.reader.roster.seat(name)
            self.joined.discard(seat)
            self.interlude = partial(invite, server, self.referee, [seat])
        else:
            self.seat_phones()

    def _pause(self, text: str) -> None:
        server = self._phone_server()
        if not re.fullmatch(r"\d+(\.\d+)?", text) or float(text) > LONGEST_PAUSE:
            message = f"The pause after each claim is {server.pause:g} seconds."
            raise BadInput(message, f"To change it: pause N, from 0 to {LONGEST_PAUSE}")
        server.pause = float(text)
        show(f"Phones now wait {server.pause:g} seconds after each claim.")

    def _ask(self, question: str) -> None:
        from cheat_ref.rulebook.disputes import ask
        from cheat_ref.terminal.rule_views import show_reply

        if not question:
            return show_help(self.referee.view())
        seen = self.referee.view()
        return show_reply(ask(question, seen.rules, seen, self.referee.history))

    def _why(self, rest: str) -> None:
        from cheat_ref.rulebook.why import explain
        from cheat_ref.terminal.game_views import show_reasons

        if rest.strip("?! ") not in ("", "not"):
            return self._ask(f"why {rest}")
        return show_reasons(explain(self.referee.game, self._refusal))

    def _rules(self, text: str) -> None:
        from cheat_ref.rulebook.page import rules_page
        from cheat_ref.terminal.rule_views import show_page

        verb, _, rest = text.partition(" ")
        if verb in ("save", "use"):
            return self.commands[verb](rest.strip())
        if verb == "list":
            return show(", ".join(file.name for file in library.catalogue()))
        everything = text == "all"
        rules = library.load(text) if text and not everything else self.referee.table.rules
        page = rules_page(rules, "", rules.notes, everything)
        return show_page(page, rules if everything else None)

    def _save(self, name: str) -> None:
        from cheat_ref.rules.editing import save
        from cheat_ref.terminal.rule_views import saved_words

        if not name:
            advice = "To keep these rules for another night, name them: save friday"
            raise BadInput("The game is always saved as you go.", advice)
        rules = self.referee.table.rules
        show(*saved_words(*save(name, rules), rules, "use"))

    def _use(self, name: str) -> None:
        from cheat_ref.rules.editing import use

        if not name:
            raise BadInput("Use which rules?", "For example: use russian. `rules list` has more.")
        show(f"From the next `cheat-ref play`, games use the {use(name).name} rules.", tone="good")

    def _log(self, text: str) -> None:
        from cheat_ref.rulebook.numbered import numbered
        from cheat_ref.terminal.game_views import show_log

        entries = list(numbered(self.referee.record))
        if is_interactive() and text != "all" and len(entries) > _RECENT_LINES:
            entries = entries[-_RECENT_LINES:]
            show("The latest lines. `log all` has every one.", tone="faint")
        show_log(entries)

    def _score(self, text: str) -> None:
        from cheat_ref.league.standings import standings
        from cheat_ref.terminal.league_views import show_standings

        night = None if text == "all" else dates.tonight()
        players = standings(list_games(self.ledger, Selection(since=night, until=night)))
        if players:
            show("", "Tonight's standings" if night else "All-time standings", tone="strong")
            show_standings(players, rated=night is None)
        elif text or not self.referee.table.over:
            show("No scored games yet." if text else "No scored games tonight. Try: score all")

    def _again(self, text: str) -> None:
        earlier = self.referee.number
        self._deal(text, rotate=True)
        announcements.mention_kept(self.ledger, earlier)

    def _redeal(self, text: str) -> None:
        earlier = self.referee
        if earlier.table.over or any(
            isinstance(o, Claimed) for each in earlier.history for o in each
        ):
            raise BadInput("It is too late to redeal.", "For a new game: again")
        self._deal(text, rotate=False)
        earlier.rule_on(Note(f"Redealt as game {self.referee.number}."))
        earlier.rule_on(Abandon())

    def _deal(self, text: str, rotate: bool) -> None:
        """`[RULES] [KEY=VALUE…] [friendly | scored] [+NAME…] [-NAME…]`"""
        record = self.referee.record
        first, *changes = re.split(r"(?:^|\s+)(?=[+-])", text)
        words = first.split()
        friendly = "friendly" in words or (record.friendly and "scored" not in words)
        name = " ".join(w for w in words if w not in ("friendly", "scored") and "=" not in w)
        try:
            rules = library.load(name) if name else openings.same_rules(record)
        except Refusal as refusal:
            refusal.advice = f"{refusal.advice} To add a player: +{name}".strip()
            raise
        rules = rules.changed(read_settings(word for word in words if "=" in word), AT_SET_UP)
        joining, leaving = ([c[1:].strip(" ,") for c in changes if c[0] == sign] for sign in "+-")
        seating = openings.next_seating(record, joining, leaving, rotate=rotate)
        remarks = announcements.newcomers(self.ledger, seating.players)
        self.referee = Referee.start(self.ledger, openings.dealt(seating, rules, friendly=friendly))
        self._refusal = None
        show("")
        announcements.show_deal(self.referee, remarks)
        if self.phones:
            phone_seats.carry_over(self.ledger, record.number, self.referee.number)
            self.seat_phones()

    def _quit(self, _: str) -> None:
        self.done = True

    def say_goodbye(self) -> None:
        if self.referee.record.status == "unfinished":
            show(f"Game {self.referee.number} is saved. `cheat-ref play` picks it up again.")
        else:
            show("Everything is saved. `cheat-ref scoreboard` has the standings.")
