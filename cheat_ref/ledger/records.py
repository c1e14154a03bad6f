"""A stored game: its first event, its later ones, and what they come to without the engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import reduce
from typing import Literal, Self, TypeAlias, cast

from msgspec import Struct
from msgspec.structs import replace

from cheat_ref.game import outcomes as did
from cheat_ref.game.deal import Setup
from cheat_ref.game.engine import is_play
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.rule_set import IN_GAME, Rules
from cheat_ref.game.statements import Edit, Leave, Play, Redo, Statement, Undo
from cheat_ref.game.stored import KnownBySeat, Number, Seat
from cheat_ref.game.timeline import Change, Timeline
from cheat_ref.game.view import known_counts
from cheat_ref.ledger.amendments import (
    TIMELESS,
    Amend,
    Amendment,
    Fined,
    Looked,
    Paid,
    Person,
    Places,
    SameGame,
    Unamend,
    Unvoid,
    Void,
)
from cheat_ref.ledger.computers import Level, level_of
from cheat_ref.ledger.stored_rules import decode_rules
from cheat_ref.support.dates import Played, from_iso, now_after
from cheat_ref.support.errors import Refusal

_SHOWINGS = (did.Judged, did.Peeked, did.Discarded, did.Hoarded, did.Forced, did.Drew, did.PickedUp)
Status: TypeAlias = Literal["unfinished", "finished", "abandoned"]


class Opening(Struct, frozen=True):
    """A game's first event: a deal to be played, or else a result without its moves."""

    players: tuple[Person, ...]
    rules: Rules
    setup: Setup | None = None
    places: Places | None = None
    played: Played = None
    friendly: bool = False
    secret: str | None = None  # of a sealed virtual deal
    seed: int | None = None  # of an unsealed one
    league: str | None = None  # its id
    note: str = ""


class Ruled(Struct, frozen=True):
    """How one statement was ruled, and the counts that the table knew afterwards."""

    outcomes: list[did.Outcome]
    hands: KnownBySeat
    pile: Number | None


class Move(Struct, frozen=True):
    play: Play
    outcomes: Sequence[did.Outcome]
    hands: tuple[int | None, ...]
    pile: int | None


class Event(Struct, frozen=True):
    at: datetime
    said: Statement | Amendment
    ruled: tuple[Ruled, ...] = ()  # a correction rules every later statement again
    typed: str = ""

    @classmethod
    def of(cls, at: datetime, said: Statement, game: LiveGame, typed: str) -> Self:
        """For the statement that `game` has just accepted."""
        if is_play(said):
            return cls(at, said, (Ruled(game.table.outcomes, *known_counts(game.table)),), typed)
        steps = () if isinstance(said, Undo | Redo) else game.last_change.added
        ruled = tuple(Ruled(step.outcomes, *known_counts(step.table)) for step in steps)
        return cls(at, said, ruled, typed)


class Record:
    """Results and statistics read this, so mending the engine rewrites no history."""

    def __init__(self, uuid: str, at: datetime, opening: Opening, number: int = 0) -> None:
        self.uuid = uuid
        self.at = at
        self.opening = opening
        self.number = number  # local to one ledger; 0 until stored
        self.names = tuple(player.name for player in opening.players)  # as shown, after merges
        self.events: list[Event] = []
        self.corrections: list[tuple[datetime, Amendment]] = []  # all of them, oldest first
        self.amendments: list[Amend] = []  # those that stand
        self.amended_at: list[list[datetime]] = []  # for each; the same one made twice is one
        self.void: Void | None = None
        # After which statements hidden cards were seen, and how: None where it was taken back.
        self.sightings: list[tuple[int, Looked | None]] = []
        format_2_gaps = opening.setup is not None and opening.setup.format_2_gaps
        self._timeline: Timeline[Move] = Timeline(fix_keeps_gap=not format_2_gaps)
        self.moves = self._timeline.standing

    def add(self, event: Event) -> None:
        """Fold in the next event. Raises ValueError if it can't follow those before it."""
        said = event.said
        if self.opening.setup is None and not isinstance(said, Amendment):
            raise ValueError("a result-only game has no statements")
        try:
            if is_play(said):
                (how,) = event.ruled
                self._timeline.append(Move(said, how.outcomes, how.hands, how.pile))
            else:
                self._add_correction(event)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None
        self.events.append(event)

    def next_event(self, said: Amendment) -> Event:
        """For an amendment that is to count after all the others."""
        if isinstance(said, SameGame):
            return Event(TIMELESS, said)
        return Event(now_after(at for at, _ in self.corrections), said)

    def amend(self, *amendments: Amendment) -> None:
        for said in amendments:
            self.add(self.next_event(said))

    def _add_correction(self, event: Event) -> None:
        said, was_open = event.said, self.virtual and not self.concealed
        if isinstance(said, Amendment):
            self._correct(event.at, said)
        else:
            self._timeline.edit(cast(Edit, said), lambda _, plays: _moves(plays, event.ruled))
        if isinstance(said, Looked):
            self.sightings.append((len(self.moves), said))
        elif self.concealed and (was_open or (isinstance(said, Edit) and self._hides_cards())):
            self.sightings.append((len(self.moves), None))

    def _correct(self, at: datetime, said: Amendment) -> None:
        """Corrections count in the order that they were made, wherever they were made."""
        if isinstance(said, Unamend) and said.of is None:
            if not self.amendments:
                raise ValueError("there is no amendment to take back")
            said = replace(said, of=self.amended_at[-1][-1].isoformat())
        self.corrections.append((at, said))
        self.corrections.sort(key=lambda each: (each[0], type(each[1]).__name__))
        runs: list[list[tuple[datetime, Amend]]] = []
        self.void = None
        for when, each in self.corrections:
            if isinstance(each, Amend):
                if not runs or replace(runs[-1][-1][1], reason=each.reason) != each:
                    runs.append([])
                runs[-1].append((when, each))
            elif isinstance(each, Unamend):
                runs = [run for run in runs if from_iso(each.of) not in dict(run)]
            elif isinstance(each, Void | Unvoid):
                self.void = each if isinstance(each, Void) else None
        self.amendments = [run[-1][1] for run in runs]
        self.amended_at = [[when for when, _ in run] for run in runs]

    def _hides_cards(self) -> bool:
        """Whether a correction has just taken back something that showed cards."""
        _, removed, added = self.last_change
        if any(isinstance(move.play, Leave) for move in removed) and self._allowed_miscounts():
            return True  # the leaver's cards were counted
        return bool(showings(removed) - showings(added))

    def _allowed_miscounts(self) -> bool:
        if self.opening.rules.options.count_lies:
            return True
        rulings = (ruled for event in self.events for ruled in event.ruled)
        return any(did.RuleChanged("count_lies", True) in ruled.outcomes for ruled in rulings)

    @property
    def exposures(self) -> list[int]:
        """After which statements hidden cards were seen."""
        return [statements for statements, _ in self.sightings]

    @property
    def last_change(self) -> Change[Move]:
        return self._timeline.last_change

    @property
    def statements(self) -> list[Event]:
        return [event for event in self.events if not isinstance(event.said, Amendment)]

    @property
    def said(self) -> list[Statement]:
        """Every line that was accepted, whether or not it still stands."""
        return [event.said for event in self.events if not isinstance(event.said, Amendment)]

    @property
    def ids(self) -> set[str]:
        """Every id that it has had."""
        others = (each.ids for _, each in self.corrections if isinstance(each, SameGame))
        return {self.uuid}.union(*others)

    def replay(self) -> LiveGame:
        """The game by today's engine, which might refuse what an earlier one accepted."""
        assert self.opening.setup is not None
        game = LiveGame(replace(self.opening.setup, players=self.names))
        for said in self.said:
            game.say(said)
        return game

    def disagreement(self) -> str | None:
        """Where today's engine would first rule otherwise than was stored."""
        if self.opening.setup is None:
            return None
        try:
            steps = self.replay().steps
        except Refusal as refusal:
            return f"today's rules refuse a statement that was accepted ({refusal.rule})."
        for number, (step, move) in enumerate(zip(steps, self.moves, strict=True), 1):
            if step.outcomes != move.outcomes or known_counts(step.table) != (
                move.hands,
                move.pile,
            ):
                return f"statement {number} would be ruled differently today."
        return None

    def revised(self, opening: Opening, events: Iterable[Event] | None = None) -> "Record":
        """The same game, with another opening and perhaps other events."""
        record = Record(self.uuid, self.at, opening, self.number)
        for event in self.events if events is None else events:
            record.add(event)
        return record

    @property
    def ending(self) -> did.Ended | did.Abandoned | None:
        for move in reversed(self.moves):  # little else can follow the end
            for outcome in move.outcomes:
                if isinstance(outcome, did.Ended | did.Abandoned):
                    return outcome
            if not any(
                isinstance(outcome, did.Noted | did.AlreadyOut) for outcome in move.outcomes
            ):
                break
        return None

    @property
    def places(self) -> Places | None:
        ending = self.ending
        at_the_table = ending.places if isinstance(ending, did.Ended) else self.opening.places
        return next((each.places for each in self.amendments[::-1] if each.places), at_the_table)

    @property
    def status(self) -> Status:
        return "finished" if self.places else "abandoned" if self.ending else "unfinished"

    @property
    def played(self) -> Played:
        dates = (from_iso(each.date) for each in self.amendments[::-1] if each.date)
        return next(dates, self.opening.played)

    @property
    def computers(self) -> dict[Seat, Level]:
        seats = enumerate(self.opening.players)
        return {seat: level for seat, person in seats if (level := level_of(person.id))}

    @property
    def people(self) -> list[Seat]:
        """The seats that no computer has."""
        computers = self.computers
        return [seat for seat in range(len(self.names)) if seat not in computers]

    @property
    def solo(self) -> Seat | None:
        """The one person, where everyone else is a computer."""
        people = self.people
        return people[0] if len(people) == 1 else None

    @property
    def friendly(self) -> bool:
        if self.computers:
            return True
        rulings = (each.friendly for each in self.amendments[::-1] if each.friendly is not None)
        return next(rulings, self.opening.friendly)

    @property
    def league(self) -> str | None:
        moves = (each.league for each in self.amendments[::-1] if each.league is not None)
        league = next(moves, self.opening.league)
        return league if isinstance(league, str) else None

    @property
    def note(self) -> str:
        notes = (each.note for each in self.amendments[::-1] if each.note is not None)
        return next(notes, self.opening.note)

    def tally(self, kind: type[Paid | Fined]) -> dict[tuple[Seat, str], int]:
        """How many times each player has paid, or been fined, each forfeit."""
        said = (each for _, each in self.corrections if isinstance(each, kind))
        latest = {(each.seat, each.forfeit): each.times for each in said}
        return {debt: times for debt, times in latest.items() if times}

    @property
    def rules(self) -> Rules:
        """As they stand now, with any changes made in the game or since."""
        if amended := next((each.rules for each in self.amendments[::-1] if each.rules), None):
            return decode_rules(amended)
        outcomes = [outcome for move in self.moves for outcome in move.outcomes]
        changes = {each.key: each.value for each in outcomes if isinstance(each, did.RuleChanged)}
        notes = (each.text for each in outcomes if isinstance(each, did.Noted))
        return reduce(Rules.with_note, notes, self.opening.rules.changed(changes, IN_GAME))

    @property
    def has_gaps(self) -> bool:
        return any(did.is_gap(outcome) for move in self.moves for outcome in move.outcomes)

    @property
    def virtual(self) -> bool:
        return self.opening.setup is not None and self.opening.setup.virtual

    @property
    def concealed(self) -> bool:
        """Whether its cards are still secret."""
        return self.virtual and self.status == "unfinished"


def showings(moves: Sequence[Move]) -> Counter[object]:
    """Each turning up of cards, as the cards that were seen."""
    outcomes = (outcome for move in moves for outcome in move.outcomes)
    return Counter(
        (each.claimant, each.shown, each.under) if isinstance(each, did.Judged) else each
        for each in outcomes
        if _shows_cards(each)
    )


def _shows_cards(outcome: did.Outcome) -> bool:
    """To the table, or to one player who has seen them for good."""
    is_face_up = isinstance(outcome, did.Claimed) and outcome.face_up
    return is_face_up or isinstance(outcome, _SHOWINGS)


def _moves(plays: Sequence[Play], ruled: Sequence[Ruled]) -> list[Move]:
    pairs = zip(plays, ruled, strict=True)
    return [Move(play, how.outcomes, how.hands, how.pile) for play, how in pairs]
