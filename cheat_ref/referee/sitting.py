"""An evening at one table: the game in hand, and what is told as it goes on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from cheat_ref.game.outcomes import is_gap
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import End, Final, Return, Stands, Statement, Sync
from cheat_ref.ledger.listing import EVERY_GAME, Selection, list_games
from cheat_ref.referee import dealer
from cheat_ref.referee.joined_phones import JoinedPhones, PhoneServer
from cheat_ref.referee.offers import awaited
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.referee.replies import Dealt, Echo, Ending, Private, Race, Reply, Scores
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput, LedgerError, Refusal
from cheat_ref.support.text import joined, truthy
from cheat_ref.wording.blocks import Notice

if TYPE_CHECKING:
    from cheat_ref.answers import Response

NEXT_LEAGUE = "next_league"  # the key of a setting
_GAPS_IN_A_ROW = 3


class Reach(IntEnum):
    """How much a front end may do, and how much a command needs."""

    STATEMENTS = 0  # a script, or a seat's phone
    TABLE = 1  # the pad, which may also give commands
    LAPTOP = 2  # the prompt, which may also use files, hands and phones


@dataclass
class LastLine:
    """What came of a line that the game did not take, for the next line to refer to."""

    moment: tuple[str, int]  # the game's id, and how many events it had
    offered: Sequence[str] = ()  # what `yes` would say
    response: "Response | None" = None  # if it was a question
    refusal: Refusal | None = None
    statement: Statement | None = None  # that was refused, if it could be read


def _no_server() -> PhoneServer:
    raise BadInput("Phones can't be used here.")


class Sitting:
    """Each front end has its own."""

    def __init__(self, referee: Referee, reach: Reach, phones: JoinedPhones | None = None) -> None:
        self.referee, self.reach = referee, reach
        self.ledger = referee.ledger
        self.phones = phones or JoinedPhones(_no_server)
        self.done = False
        self.saved_as: str | None = None  # the name last given to `save`
        self.wants_final = False  # the cards left have been asked for
        self._last = LastLine(("", 0))
        self._knows_calls_only = False

    def check_reaches_files(self) -> None:
        if self.reach is Reach.TABLE:
            raise BadInput("That uses the laptop's files, so it is for the laptop.")

    def check_may_name(self, rules: str) -> None:
        from cheat_ref.rule_files.library import is_path

        if is_path(rules):
            self.check_reaches_files()

    @property
    def last(self) -> LastLine:
        """It is forgotten as soon as anything happens in the game."""
        moment = self.referee.record.uuid, len(self.referee.record.events)
        if self._last.moment != moment:
            self._last = LastLine(moment)
        return self._last

    def offer(self, lines: Sequence[str]) -> None:
        self.last.offered = lines

    @property
    def offered(self) -> Sequence[str]:
        return self.last.offered

    def refuse(self, refusal: Refusal, statement: Statement | None = None) -> None:
        self._last = LastLine(self.last.moment, refusal=refusal, statement=statement)

    @property
    def next_league(self) -> str | None:
        """The id of the next game's league, or "" for none, if it is not to be this game's."""
        game, league = self.ledger.setting(NEXT_LEAGUE) or (None, None)
        return league if game == self.referee.record.uuid else None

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
        referee = self.referee
        referee.refresh()
        is_changed = referee.news or referee.outside_change or referee.harmless_change
        return bool(is_changed) or self.phones.has_news(referee)

    def catch_up(self, before_a_line: bool = False) -> Iterator[Reply]:
        """Tell what other writers have done. A line typed without knowing it may be refused."""
        if self.reach < Reach.LAPTOP:  # a phone is sent the whole table, and a script wants none
            return
        referee = self.referee
        referee.refresh()
        yield from self._news()
        remark, referee.harmless_change = referee.harmless_change, ""
        if remark:
            yield Notice(remark, tone="warning")
        if referee.outside_change and not before_a_line:
            change, referee.outside_change = referee.outside_change, ""
            yield Notice(change, tone="warning")
        if self.phones.server and self.phones.is_elsewhere(referee):
            yield from self.skip_final()
            theirs = Referee(self.ledger, self.phones.server.game)
            with_rules = theirs.table.options != referee.table.options
            yield from self.move_to(Dealt(theirs, (), with_rules, None))
        yield from self.phones.catch_up(self.referee)

    def move_to(self, dealt: Dealt) -> Iterator[Reply]:
        """Sit down to the next game."""
        self.referee, self.wants_final = dealt.referee, False
        yield Notice("")
        yield dealt
        yield from self.phones.seat(self.referee, reminder=dealt.reminder)

    def _news(self) -> Iterator[Reply]:
        while self.referee.news:
            yield from self._tell(self.referee.news.pop(0))

    def announce(self, ruling: Ruling) -> Iterator[Reply]:
        """The prompt is also told what other writers got in first, and what to do next."""
        if self.reach is Reach.LAPTOP:
            yield from self._news()
            yield from self._tell(ruling)
            return
        yield Echo(self.referee, ruling)
        if ruling.ends_game:
            yield Ending(self.referee)

    def _tell(self, ruling: Ruling) -> Iterator[Reply]:
        table, statement = self.referee.table, ruling.statement
        self.wants_final = False
        yield Echo(self.referee, ruling)
        yield from self._remarks(statement)
        if not (ruling.ends_game and table.over):
            return
        is_counted = isinstance(statement, Final) or self._was_over_before(ruling)
        if None in table.final_places and table.doubt and not is_counted:
            self.wants_final = True
            asked = joined(table.names[seat] for seat in table.playing)
            yield Notice(
                f"Cards left for {asked}? Type the numbers, or Enter to skip.", tone="strong"
            )
        else:
            yield from self._close_game()

    def _was_over_before(self, ruling: Ruling) -> bool:
        game = self.referee.game
        return game.table_after(len(game.steps) - len(ruling.change.added)).over

    def _remarks(self, statement: Statement) -> Iterator[Reply]:
        """What the typist may have overlooked."""
        table, record = self.referee.table, self.referee.record
        if isinstance(statement, Sync) and statement.turn is None and table.turn is not None:
            yield Notice("    If the turn has moved too, add: turn NAME on RANK", tone="faint")
        if isinstance(statement, Return) and table.turn == statement.seat:
            name = table.names[statement.seat]
            yield Notice(f"    Nobody has played since, so it is {name}'s turn.", tone="faint")
        self._knows_calls_only |= table.calls_only
        gaps = sum(any(map(is_gap, move.outcomes)) for move in record.moves[-_GAPS_IN_A_ROW:])
        if gaps == _GAPS_IN_A_ROW and not (self._knows_calls_only or table.over):
            self._knows_calls_only = True
            advice = "Too fast to type? `calls only` keeps just calls, sets and the winner."
            yield Notice(f"    {advice}", tone="warning")
        solo = record.solo  # who is learning, and has nobody to hide their hand from
        if solo in table.takers and (sets := self.referee.offer(solo).discards):
            lines = joined(f"x{rank}" for rank in sets)
            yield Notice(f"    You hold a set. To discard, type {lines}", tone="warning")

    def _close_game(self) -> Iterator[Reply]:
        record, rules = self.referee.record, self.referee.table.rules
        self.wants_final = False
        yield Ending(self.referee)
        if record.places and not record.friendly:
            with suppress(LedgerError):  # the line itself was saved, and must not seem otherwise
                if scores := self.race() or self.scores(tonight=True):
                    yield scores
        if record.moves[-1].play == End():
            yield Notice("If it shouldn't count: undo, then abandon", tone="faint")
        if record.friendly and not record.computers:
            yield Notice(
                "This game was not scored. For one that counts: again scored", tone="faint"
            )
        if rules.unsaved and not self.saved_rules():
            changed = joined(rules.unsaved)
            yield Notice(f"You changed {changed}. To keep these rules: save NAME", tone="warning")
        yield Notice("Type `again` for a rematch (`again +Ed -Di` changes the players), or `quit`.")

    def scores(self, tonight: bool) -> Scores | None:
        """Tonight's standings, or all time's. None if no game counts."""
        from cheat_ref.league.standings import at_one_table, standings
        from cheat_ref.ledger.players import Players

        night = dates.tonight()
        chosen = Selection(since=night, until=night) if tonight else EVERY_GAME
        hidden = () if tonight else Players(self.ledger).hidden()
        games = list_games(self.ledger, chosen)
        ours = at_one_table(games, self.referee.record.names) if tonight else games
        players = standings(ours, hidden=hidden, rated=not tonight)
        heading = "Tonight's standings" if tonight else "All-time standings"
        return Scores(heading, players, rated=not tonight) if players else None

    def race(self) -> Race | None:
        """The season that this game is in, if it is in a league."""
        if self.referee.record.league is None:
            return None
        from cheat_ref.league.race import other_scoring_words, race_words
        from cheat_ref.league.seasons import season_with

        game = self.referee.number
        if not (season := season_with(self.ledger, self.referee.record.league, game)):
            return None
        outer = season_with(self.ledger, season.terms.within, game)
        notes = (
            other_scoring_words(outer or season, game),
            outer and f"In {outer.league.name}: {race_words(outer)}",
        )
        return Race(season, notes=truthy(notes))

    def saved_rules(self) -> Rules | None:
        """This game's rules under the name that `save` gave them, unless changed since."""
        from cheat_ref.rule_files import library

        rules = self.referee.table.rules
        with suppress(Refusal):  # the saving may have been taken back
            saved = library.load(self.saved_as) if self.saved_as else None
            if saved and saved.options == rules.options and {*rules.notes} <= {*saved.notes}:
                return saved
        return None

    def goodbye(self) -> Notice:
        if self.referee.record.status == "unfinished" and not self.referee.is_gone:
            number = self.referee.number
            return Notice(
                f"Game {number} is saved. `cheat-ref play{self.phones.flags}` picks it up again."
            )
        return Notice("Everything is saved. `cheat-ref scoreboard` has the standings.")
