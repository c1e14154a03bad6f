"""Changing a game in play: read, rule, store. The prompt, the commands and phones all use it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.outcomes import Abandoned, Claimed, Ended, Judged, Outcome
from cheat_ref.game.secrets import Leak, leak_in
from cheat_ref.game.statements import Correction, Edit, Note, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.timeline import Change
from cheat_ref.game.view import View, view
from cheat_ref.language.reader import Reader, Unreadable, may_name_cards
from cheat_ref.language.roster import Roster
from cheat_ref.ledger import deeds, log
from cheat_ref.ledger.amendments import Amendment, Looked
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import league_name
from cheat_ref.ledger.phone_seats import joined_seats
from cheat_ref.ledger.records import Event, Move, Opening, Record
from cheat_ref.referee.offers import Offer, awaited
from cheat_ref.support.dates import now, now_after
from cheat_ref.support.errors import BadInput, LedgerError, Refusal
from cheat_ref.support.text import counted, joined
from cheat_ref.wording.citation import cited
from cheat_ref.wording.game_log import sighting_words
from cheat_ref.wording.narration import echo, sentence

_LAST_REFUSAL = "last_refusal"
_HID_CARDS = "That had shown cards, so the game is marked."
_PRIED = "That answer turned on hidden cards, so the game is marked."
_GONE = (
    "Game {} is no longer in the ledger, which was restored, replaced or had an import taken back. "
    "Type `again` for a new game, or `quit`."
)


class Ruling(NamedTuple):
    """A statement that is on disk, and what it changed."""

    statement: Statement
    change: Change[Move]
    mark: str = ""  # why the game was marked, if it was

    @property
    def ends_game(self) -> bool:
        outcomes = (outcome for move in self.change.added for outcome in move.outcomes)
        return any(isinstance(outcome, Ended | Abandoned) for outcome in outcomes)


class Referee:
    """Bound to one game. Any number of referees, in any processes, may share it."""

    def __init__(self, ledger: Ledger, number: int) -> None:
        self.ledger = ledger
        self._league: tuple[str | None, str] = None, ""
        self.number = number
        self.news: list[Ruling] = []  # what other writers have said, until it is taken
        self.outside_change = ""  # how the game was changed, until the table has been told
        self.harmless_change = ""  # the same of a change that can't mislead anyone
        self.is_gone = False  # from the ledger
        self._data_version: object = None
        self._load()

    @classmethod
    def start(cls, ledger: Ledger, opening: Opening) -> "Referee":
        """Store a new deal, and make it the current game."""
        at = now()
        with ledger.writing():
            record = log.new_game(ledger, replace(opening, played=opening.played or at), at)
            log.make_current(ledger, record.number)
            deeds.note_deal(ledger, record.number)
        return cls(ledger, record.number)

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def reader(self) -> Reader:
        return Reader(self.game, self.record.solo)

    @property
    def has_begun(self) -> bool:
        outcomes = (each for move in self.record.moves for each in move.outcomes)
        has_claims = any(isinstance(each, Claimed) for each in outcomes)
        return self.is_gone or self.table.over or self.table.has_gaps or has_claims

    @property
    def is_under_way(self) -> bool:
        return self.has_begun and not self.table.over

    def view(self, seat: Seat | None = None) -> View:
        """The game as this seat sees it, or as the whole table does."""
        return view(self.table, seat)

    def offer(self, seat: Seat) -> Offer:
        """What this seat may do now."""
        return Offer(self.table, seat)

    def recent_sentences(self, count: int) -> list[str]:
        """What the last few statements did, for a small screen: a pile's cards are not listed."""
        names, call_word = self.table.names, self.table.options.call_word
        moves = self.record.moves[-count:]
        return [sentence([*map(_brief, move.outcomes)], names, call_word) for move in moves]

    def latest(self) -> str:
        """What the last line did, be it a statement or a correction."""
        return self.correction() or " ".join(self.recent_sentences(1))

    def correction(self) -> str:
        """What the last line undid or fixed, if it did."""
        last = self.record.events[-1].said if self.record.events else None
        if not isinstance(last, Correction):
            return ""
        phrases = echo(
            last, self.record.last_change, self.table.names, self.table.options.call_word
        )
        return " ".join(phrase.text for phrase in phrases)

    def read(self, line: str) -> Statement:
        """What a line means, with the game as it stands."""
        try:
            return self.reader.read(line)
        except Refusal as refusal:
            if self.record.concealed and may_name_cards(line):  # so it must not be quoted
                advice = "A claim looks like: 2 7 with CARDS"
                raise BadInput("Can't read that line.", advice) from None
            is_a_puzzle = isinstance(refusal, Unreadable) and not refusal.way_on
            if is_a_puzzle and awaited(self.table) == "verdict":
                refusal.advice = "The call is waiting. Type lie, honest, or shows CARDS."
            raise cited(refusal, self.game) from None

    def rule_on(self, statement: Statement, check: Callable[[], None] = lambda: None) -> Ruling:
        def checked() -> Statement:
            check()
            return statement

        return self.rule(checked)

    def rule(self, decide: Callable[[], Statement], typed: str = "") -> Ruling:
        """Rule and store, or refuse and change nothing.

        `decide` gives the statement once the game is up to date and locked, or refuses a stale one.
        """
        with self.ledger.writing():
            self._catch_up()
            self.check_is_as_seen()
            statement = decide()
            self._check_not_amended(statement)
            answer = self._store(statement, typed)
        self._unsaved = False
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def _store(self, statement: Statement, typed: str) -> Ruling | Refusal:
        """A refusal is returned, and not raised, if it leaves a mark to be committed."""
        leak: Leak = "never"
        try:
            leak = self._leak_in(statement, typed)
            self.game.say(statement)
        except Refusal as refusal:
            cited(refusal, self.game, statement)
            if leak == "never":
                raise
            self._mark(Looked())
            refusal.advice = f"{refusal.advice} {_PRIED}".strip()
            return refusal
        self._unsaved = True  # until the commit: memory is now ahead of the disk
        sightings = len(self.record.sightings)
        log.append(self.ledger, self.record, [Event.of(now(), statement, self.game, typed)])
        deeds.note_line(self.ledger, self.number, statement)
        mark = _HID_CARDS if len(self.record.sightings) > sightings else ""
        if leak == "always" and not mark:
            self._mark(Looked())
            mark = _PRIED
        return Ruling(statement, self.record.last_change, mark)

    def _leak_in(self, statement: Statement, typed: str) -> Leak:
        """A play that was not typed comes from its own seat's screen."""
        if not self.record.concealed or not (typed or isinstance(statement, Edit)):
            return "never"
        solo, table = self.record.solo, self.table
        holders = (table.turn, *table.takers) if solo is None else (solo,)
        own = {seat for seat in holders if seat is not None} - self._away_from_laptop()
        return leak_in(self.game, statement, own, is_alone=solo is not None)

    def _away_from_laptop(self) -> set[Seat]:
        """The seats whose hands the laptop has no business showing."""
        if self.record.solo is not None:
            return set(self.record.computers)
        return {*self.record.computers, *joined_seats(self.ledger, self.number)}

    def open_hands(self, seats: Iterable[Seat]) -> str:
        """Before the laptop shows them. Marks the game for any that is not its own, and says so."""
        others = sorted(self._away_from_laptop().intersection(seats))
        if not (others and self.record.concealed):
            return ""
        with self.ledger.writing():
            self._catch_up()
            for seat in others:
                self._mark(Looked(seat))
        self._unsaved = False
        whose = joined(f"{self.record.names[seat]}'s" for seat in others)
        return f"The laptop has shown {whose} hand, so the game is marked."

    def _mark(self, look: Looked) -> None:
        self._unsaved = True
        at = now_after(at for at, _ in self.record.corrections)
        log.append(self.ledger, self.record, [Event(at, look)])

    def _check_not_amended(self, statement: Statement) -> None:
        """More moves could only contradict a result that was given by hand."""
        if any(each.places for each in self.record.amendments) and not isinstance(statement, Note):
            advice = f"To play on, first: cheat-ref amend {self.number} --undo"
            raise Refusal("game_over", f"Game {self.number}'s result has been amended.", advice)

    def refresh(self) -> bool:
        """Catch up with other writers, and say whether the ledger had changed. Cheap to poll."""
        version = self.ledger.data_version()
        if version == self._data_version and not self._unsaved:
            return False
        with self.ledger.reading():
            self._catch_up()
        self._data_version = version
        return True

    def reload(self) -> None:
        """Take in an amendment that was stored through this same connection."""
        with self.ledger.reading():
            self._catch_up()

    @property
    def league_name(self) -> str:
        """Remembered, since the board is drawn at every key."""
        league = self.record.league
        if self._league[0] != league:
            self._league = league, league_name(self.ledger, league)
        return self._league[1]

    def _load(self) -> None:
        record = log.load(self.ledger, self.number)
        self.game = replayed(record)
        self.record = record
        self._unsaved = False

    def _catch_up(self) -> None:
        events = (
            None if self._unsaved or self.is_gone else log.newer_events(self.ledger, self.record)
        )
        if events is None:
            self._find_again()
            return
        self._unsaved = True
        for event in events:
            self.record.add(event)
            if not isinstance(event.said, Amendment):
                self.game.say(event.said)
                self.news.append(Ruling(event.said, self.record.last_change))
            elif isinstance(event.said, Looked):
                self.harmless_change = (
                    f"{sighting_words(event.said, self.record)}, so the game is marked."
                )
        self._unsaved = False
        if log.seated_names(self.ledger, self.number) != self.record.names:
            self._find_again()

    def _find_again(self) -> None:
        """By its id, since after a restore its number may be another game's."""
        before, was_unsaved = self.record, self._unsaved
        number = log.number_of(self.ledger, before.uuid)
        if number is None or log.load(self.ledger, number, with_events=False).opening.setup is None:
            self.outside_change = self.outside_change if self.is_gone else _GONE.format(self.number)
            self.is_gone = True
            return
        self.number, self.is_gone = number, False
        self._load()
        said = before.said, self.record.said
        is_same_game = said[0] == said[1] or (
            was_unsaved and said[0][:-1] == said[1][: len(said[0][:-1])]
        )
        if not is_same_game or number != before.number:
            self.news.clear()
            self.outside_change = (
                f"The ledger was changed from outside. This is game {number}, "
                f"with {counted(len(self.record.moves), 'line')}."
            )
        self._tell_renames(before.names, self.record.names)

    def _tell_renames(self, old: Sequence[str], new: Sequence[str]) -> None:
        pairs = enumerate(zip(old, new, strict=False))
        changed = {seat: was for seat, (was, name) in pairs if was != name}
        words = " ".join(f"{was} is now {new[seat]}." for seat, was in changed.items())
        roster = Roster(new)
        if any(set(roster.candidates(was)) - {seat} for seat, was in changed.items()):
            # An old name now means someone else.
            self.outside_change = f"{self.outside_change} {words}".strip()
        elif words:
            self.harmless_change = words

    def check_is_as_seen(self) -> None:
        """Refuse a line that was typed for a game which is no longer as it was."""
        change, self.outside_change = self.outside_change, ""
        if self.is_gone:
            raise BadInput(_GONE.format(self.number))
        if change:
            raise BadInput(change, "That line was not taken. Look at the table, and type it again.")

    def keep_refusal(self, refusal: Refusal) -> None:
        """Note a refusal for a later `why`. It is no part of the game's log."""
        advice = f"{refusal.way_on_words} {refusal.advice}".strip()
        kept = [self.number, len(self.record.events), refusal.rule, refusal.message, advice]
        with suppress(LedgerError), self.ledger.writing():
            self.ledger.remember(_LAST_REFUSAL, kept)

    def last_refusal(self) -> Refusal | None:
        """The last refusal, unless something has been accepted since."""
        kept = self.ledger.setting(_LAST_REFUSAL)
        is_latest = kept and kept[:2] == [self.number, len(self.record.events)]
        return Refusal(*kept[2:]) if is_latest else None


def _brief(outcome: Outcome) -> Outcome:
    return replace(outcome, under=()) if isinstance(outcome, Judged) else outcome


def replayed(record: Record) -> LiveGame:
    """A stored game by today's engine, or a refusal that says why there is none."""
    if record.opening.setup is None:
        advice = f"`cheat-ref show {record.number}` has it, and `amend` changes it."
        raise BadInput(f"Game {record.number} is a result with no moves.", advice)
    try:
        return record.replay()
    except Refusal as refusal:
        raise BadInput(
            f"Game {record.number} doesn't replay under today's rules ({refusal.rule}).",
            "Its stored result still counts, and `amend` or `void` corrects it.",
        ) from None
