"""An evening at one table: the game in hand, and what each line brings about."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from cheat_ref.game.outcomes import is_gap
from cheat_ref.game.recovery import with_name
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import (
    Claim,
    End,
    Final,
    Fix,
    Redo,
    Return,
    Stands,
    Sync,
    Undo,
)
from cheat_ref.game.timeline import MOST_STATEMENTS
from cheat_ref.language.reader import Unreadable
from cheat_ref.language.writer import write
from cheat_ref.ledger import deeds
from cheat_ref.ledger.listing import EVERY_GAME, Selection, list_games
from cheat_ref.referee import dealer
from cheat_ref.referee.joined_phones import JoinedPhones, PhoneServer
from cheat_ref.referee.offers import awaited
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.referee.replies import Dealt, Echo, Ending, Notice, Private, Reply, Scores
from cheat_ref.referee.undoing import reverse_deed
from cheat_ref.rule_files import library
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput, LedgerError, NeedsName, Refusal
from cheat_ref.support.text import joined

NEXT_LEAGUE = "next_league"  # the key of a setting
_WORDS_OF_A_QUESTION = 5
_GAPS_IN_A_ROW = 3


def _no_server() -> PhoneServer:
    raise BadInput("Phones can't be used here.")


class Sitting:
    """Replies come one at a time, so that those before a refusal are not lost with it."""

    def __init__(self, referee: Referee, phones: JoinedPhones | None = None) -> None:
        self.referee = referee
        self.ledger = referee.ledger
        self.phones = phones or JoinedPhones(_no_server)
        self.done = False
        self.refusal: Refusal | None = None  # of the last statement, for `why`
        self.saved_as: str | None = None  # the name last given to `save`
        self.wants_final = False  # the cards left have been asked for
        self._knows_calls_only = False

    def say(self, line: str) -> Iterator[Reply]:
        """Rule on a line of the notation, or on the answer to a question of the referee's."""
        try:
            self._check_is_no_retry(line)
            if wish := self._reaches_a_command(line):
                yield from self._reverse(wish)
                return
            ruling = self.referee.say(self._answered(line) or line)
        except Refusal as refusal:
            if isinstance(refusal, Unreadable):
                refusal.advice = self._what_to_type() or refusal.advice
                is_long = len(line.split()) >= _WORDS_OF_A_QUESTION
                refusal.advice += " To ask a question, start with ?" if is_long else ""
            self.refusal = refusal
            raise
        yield from self.announce(ruling)

    def _reaches_a_command(self, line: str) -> Undo | Redo | None:
        """The line, if it is an `undo` or a `redo` of something other than lines."""
        reader = self.referee.reader
        wish = reader.read(line) if reader.reads(line) else None
        if not isinstance(wish, Undo | Redo):
            return None
        is_redo, steps = isinstance(wish, Redo), getattr(wish, "lines", 1)
        recent = deeds.recent(
            self.ledger, min(steps, MOST_STATEMENTS), is_redo, self.referee.number
        )
        if steps > 1 and any(each.deed for each in recent):
            words = next(each.deed.words for each in recent if each.deed)
            raise Refusal("undo", f"That would go back past {words}.", "Undo one at a time.")
        return wish if recent and recent[0].deed else None

    def _reverse(self, wish: Undo | Redo) -> Iterator[Reply]:
        number = self.referee.number
        self.referee.check_is_as_seen()
        if done := deeds.latest(self.ledger, isinstance(wish, Redo), number):
            words = reverse_deed(self.ledger, done, wish, number)
            self.referee.reload()
            self.refusal = None
            yield Notice(f"    {words}", "warning")

    @property
    def next_league(self) -> str | None:
        """The id of the next game's league, or "" for none, if it is not to be this game's."""
        game, league = self.ledger.setting(NEXT_LEAGUE) or (None, None)
        return league if game == self.referee.record.uuid else None

    def _check_is_no_retry(self, line: str) -> None:
        """Just after a refusal, "no, 2 8" means the refused line, and not the one before it."""
        reader, refusal = self.referee.reader, self.refusal
        if refusal is None or line.lower().lstrip().startswith("fix") or not reader.reads(line):
            return
        fix = reader.read(line)
        if isinstance(fix, Fix) and isinstance(fix.play, Claim):
            meant = write(replace(fix.play, seat=None), self.referee.table.names)
            advice = (
                f"To play it, type just: {meant}. To change line {fix.number}: fix {fix.number} "
                f"{meant}"
            )
            raise BadInput("Your last line was not taken, so it needs no correcting.", advice)

    def _what_to_type(self) -> str:
        """Where the usual examples would be no use."""
        table = self.referee.table
        if table.over:
            return (
                "This game is over: type again, undo or quit. `final 3 0 9` gives the cards left."
            )
        if self.referee.record.solo is not None:
            return "Type a claim like 2 7, or call, or hint. Enter lets you pick cards."
        if table.virtual:
            return "Press Enter to play. A call looks like: NAME calls"
        return ""

    def is_final(self, line: str) -> bool:
        """Whether the line gives the cards left, just after they were asked for."""
        return self.wants_final and bool(re.fullmatch(r"[?, ]*\d[\d?, ]*", line))

    def _answered(self, line: str) -> str | None:
        """The whole statement, if the line is just the name or the counts that were asked for."""
        referee, asked = self.referee, self.refusal
        if self.is_final(line):
            counts = re.findall(r"\d+|\?", line)
            if len(counts) == len(self._still_holding()):
                given = dict(zip(self._still_holding(), counts, strict=True))
                counts = [given.get(name, "0") for name in referee.table.names]
            return f"final {' '.join(counts)}"
        if self.wants_final and referee.reader.reads(f"final {line}"):  # by name
            return f"final {line}"
        solo = referee.record.solo
        if solo is not None and re.match(r"(?i)i \w", line):  # which could be the start of Ivy
            return f"{referee.table.names[solo]} {line[2:]}"
        if isinstance(asked, NeedsName) and referee.refused:
            seats = referee.reader.roster.candidates(line)
            if len(seats) == 1 and not referee.reader.reads(line):
                whole = with_name(referee.game, referee.refused, asked.field, seats[0])
                return None if whole is None else write(whole, referee.table.names)
        return None

    def _still_holding(self) -> list[str]:
        table = self.referee.table
        return [name for seat, name in enumerate(table.names) if seat not in table.out]

    def go_on(self) -> Iterator[Reply]:
        """Do the obvious thing, if there is one, as an empty line asks."""
        self.referee.check_is_as_seen()
        table = self.referee.table
        match awaited(table):
            case "nothing":
                yield from self.skip_final()
            case "last call":
                yield from self.announce(self.referee.rule_on(Stands()))
            case "random card":
                yield from self.announce(self.referee.rule_on(dealer.drawn_card(table)))
            case "turn" if table.virtual:
                yield Private("turn", [] if table.turn is None else [table.turn])

    def skip_final(self) -> Iterator[Reply]:
        """Give the result as it stands, if it was waiting for the cards left."""
        if self.wants_final:
            yield from self._close_game()

    def has_news(self) -> bool:
        """Whether other writers, such as phones, have left something for `catch_up` to tell."""
        self.referee.refresh()
        referee = self.referee
        return bool(
            referee.news or referee.outside_change or referee.harmless_change
        ) or self.phones.has_news(referee)

    def catch_up(self, before_a_line: bool = False) -> Iterator[Reply]:
        """Tell what other writers have done. A line typed without knowing it may be refused."""
        referee = self.referee
        referee.refresh()
        yield from self._news()
        remark, referee.harmless_change = referee.harmless_change, ""
        if remark:
            yield Notice(remark, "warning")
        if referee.outside_change and not before_a_line:
            change, referee.outside_change = referee.outside_change, ""
            yield Notice(change, "warning")
        if self.phones.server and self.phones.is_elsewhere(referee):
            yield from self.skip_final()
            yield from self.move_to(
                Dealt(Referee(self.ledger, self.phones.server.game), (), False, None)
            )
        yield from self.phones.catch_up(self.referee)

    def move_to(self, dealt: Dealt) -> Iterator[Reply]:
        """Sit down to the next game."""
        self.referee, self.refusal, self.wants_final = dealt.referee, None, False
        yield Notice("")
        yield dealt
        yield from self.phones.seat(self.referee, reminder=dealt.reminder)

    def _news(self) -> Iterator[Reply]:
        while self.referee.news:
            yield from self._tell(self.referee.news.pop(0))

    def announce(self, ruling: Ruling) -> Iterator[Reply]:
        """Tell a ruling, after any that other writers got in first."""
        yield from self._news()
        yield from self._tell(ruling)

    def _tell(self, ruling: Ruling) -> Iterator[Reply]:
        table, statement = self.referee.table, ruling.statement
        self.refusal, self.wants_final = None, False
        yield Echo(self.referee, ruling)
        if isinstance(statement, Sync) and statement.turn is None and table.turn is not None:
            yield Notice("    If the turn has moved too, add: turn NAME on RANK", "faint")
        if isinstance(statement, Return) and table.turn == statement.seat:
            yield Notice(
                f"    Nobody has played since, so it is {table.names[table.turn]}'s turn.", "faint"
            )
        yield from self._mention_calls_only()
        yield from self._mention_sets()
        if not (ruling.ends_game and table.over):
            return
        if None in table.final_places and table.doubt and not isinstance(statement, Final):
            self.wants_final = True
            asked = joined(self._still_holding())
            yield Notice(f"Cards left for {asked}? Type the numbers, or Enter to skip.", "strong")
        else:
            yield from self._close_game()

    def _mention_sets(self) -> Iterator[Reply]:
        """To someone who is learning, and has nobody to hide their hand from."""
        solo = self.referee.record.solo
        if (
            solo is not None
            and solo in self.referee.table.takers
            and (sets := self.referee.offer(solo).discards)
        ):
            lines = joined((f"x{rank}" for rank in sets), "and")
            yield Notice(f"    You hold a set. To discard, type {lines}", "warning")

    def _mention_calls_only(self) -> Iterator[Reply]:
        table, recent = self.referee.table, self.referee.record.moves[-_GAPS_IN_A_ROW:]
        self._knows_calls_only |= table.calls_only
        gaps = sum(any(map(is_gap, move.outcomes)) for move in recent)
        if gaps == _GAPS_IN_A_ROW and not (self._knows_calls_only or table.over):
            self._knows_calls_only = True
            yield Notice(
                "    Too fast to type? `calls only` keeps just calls, sets and the winner.",
                "warning",
            )

    def _close_game(self) -> Iterator[Reply]:
        record, rules = self.referee.record, self.referee.table.rules
        self.wants_final = False
        yield Ending(self.referee)
        if record.places and not record.friendly:
            with suppress(LedgerError):  # the line itself was saved, and must not seem otherwise
                if scores := self.race() or self.scores(tonight=True):
                    yield scores
        if record.moves[-1].play == End():
            yield Notice("If it shouldn't count: undo, then abandon", "faint")
        if record.friendly and not record.computers:
            yield Notice("This game was not scored. For one that counts: again scored", "faint")
        if rules.unsaved and not self.saved_rules():
            changed = joined(rules.unsaved)
            yield Notice(f"You changed {changed}. To keep these rules: save NAME", "warning")
        yield Notice("Type `again` for a rematch (`again +Ed -Di` changes the players), or `quit`.")

    def scores(self, tonight: bool) -> Scores | None:
        """Tonight's standings, or all time's. None if no game counts."""
        from cheat_ref.league.standings import standings
        from cheat_ref.ledger.players import Players

        night = dates.tonight()
        chosen = Selection(since=night, until=night) if tonight else EVERY_GAME
        hidden = () if tonight else Players(self.ledger).hidden()
        players = standings(list_games(self.ledger, chosen), hidden=hidden)
        heading = "Tonight's standings" if tonight else "All-time standings"
        return Scores(heading, players, rated=not tonight) if players else None

    def race(self) -> Scores | None:
        """The season that this game is in, if it is in a league."""
        from cheat_ref.referee.racing import race_of

        return race_of(self.referee)

    def saved_rules(self) -> Rules | None:
        """This game's rules under the name that `save` gave them, unless changed since."""
        with suppress(Refusal):  # the saving may have been taken back
            saved = library.load(self.saved_as) if self.saved_as else None
            if saved and saved.options == self.referee.table.options:
                return saved
        return None

    def goodbye(self) -> Notice:
        if self.referee.record.status == "unfinished" and not self.referee.is_gone:
            number = self.referee.number
            return Notice(
                f"Game {number} is saved. `cheat-ref play{self.phones.flags}` picks it up again."
            )
        return Notice("Everything is saved. `cheat-ref scoreboard` has the standings.")
