"""Two copies of one game, made into one. Either laptop gets the same from the same two."""

from collections.abc import Callable, Sequence
from datetime import datetime
from hashlib import sha256

from msgspec.structs import replace

from cheat_ref.game.outcomes import Noted
from cheat_ref.game.statements import Edit, Note, Play
from cheat_ref.ledger.amendments import (
    TIMELESS,
    Amend,
    Amendment,
    Chosen,
    Fined,
    Paid,
    Recast,
    SameGame,
)
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.ids import is_from_text
from cheat_ref.ledger.players import Player, Players
from cheat_ref.ledger.records import Event, Record, Ruled
from cheat_ref.support.text import name_key


def plays_in(record: Record) -> list[Play]:
    """Those that stand, less the notes, which anyone may add at any time."""
    return [move.play for move in record.moves if not isinstance(move.play, Note)]


def deal_of(record: Record) -> object:
    setup = record.opening.setup
    if setup is None:
        return None
    cards = (setup.counts, setup.hands, setup.pile, setup.virtual, *setup.stock_cards)
    return setup.dealer, setup.first, *cards


def last_recast(record: Record) -> datetime:
    marks = (at for at, said in record.corrections if isinstance(said, Recast))
    return max(marks, default=TIMELESS)


def digest(thing: object) -> str:
    return sha256(dump_json(thing).encode()).hexdigest()[:16]


def is_start_of(short: Sequence[object], long: Sequence[object]) -> bool:
    return short == long[: len(short)]


class Pair:
    """Two copies, whose players are all in the ledger. `ours` wins where nothing else decides."""

    def __init__(self, players: Players, ours: Record, theirs: Record) -> None:
        self.ours, self.theirs = ours, theirs
        self._seated = {
            id(record): [players.enrol(person) for person in record.opening.players]
            for record in (ours, theirs)
        }
        # The copy whose players were put right without the other knowing.
        self._recast: Record | None = None
        if last_recast(ours) != last_recast(theirs):
            self._recast = max(ours, theirs, key=last_recast)

    def _is_one_table(self) -> bool:
        ours, theirs = ([each.counts_as for each in seated] for seated in self._seated.values())
        is_one_game = self._recast is not None or not is_from_text(self.ours.uuid)
        return ours == theirs or (is_one_game and len(ours) == len(theirs))

    def fuller(self) -> Record | None:
        """The copy that has all the moves of both, or None if their moves truly differ."""
        copies = sorted((self.ours, self.theirs), key=lambda each: each.at)
        with_moves = [each for each in copies if each.opening.setup]
        if len(with_moves) < 2:
            return with_moves[0] if with_moves else self._recast or copies[0]
        if deal_of(self.ours) != deal_of(self.theirs) or not self._is_one_table():
            return None
        long, short = sorted(copies, key=lambda each: -len(each.statements))
        if is_start_of(short.said, long.said):
            return long
        short, long = sorted(
            copies, key=lambda each: (len(plays_in(each)), len(each.statements), digest(each.said))
        )
        is_edited = any(isinstance(said, Edit) for said in short.said)
        differs_in_notes = is_start_of(plays_in(short), plays_in(long)) and (
            len(plays_in(short)) == len(plays_in(long)) or not is_edited
        )
        return long if differs_in_notes else None

    def chosen(self) -> Record | None:
        """The copy that was last chosen by hand, if that tells the two apart."""
        corrections = self.ours.corrections + self.theirs.corrections
        choices = [(at, said) for at, said in corrections if isinstance(said, Chosen)]
        if not choices:
            return None
        _, latest = max(choices, key=lambda each: each[0])
        own = [(each, self.choice(each, latest.statements)) for each in (self.ours, self.theirs)]
        fitting = [each for each, choice in own if choice.digest == latest.digest]
        if len(fitting) > 1:
            fitting = [each for each, choice in own if choice == latest]
        return fitting[0] if len(fitting) == 1 else None

    def choice(self, record: Record, statements: int | None = None) -> Chosen:
        said = [each for each in record.said if not isinstance(each, Note)][:statements]
        players = [name_key(player.first_name) for player in self._seated[id(record)]]
        return Chosen(len(said), digest([deal_of(record), said]), digest(players))

    def combined(self, base: Record, with_notes: bool = True) -> Record:
        """`base` with the other's corrections and notes. Where it can be, it is ours, added to."""
        ours = self.ours
        other = self.theirs if base is ours else ours
        opening = base.opening
        if self._recast and deal_of(self._recast) == deal_of(base):
            opening = self._recast.opening
        record = Record(ours.uuid, min(base.at, other.at), opening, ours.number)
        events = base.events
        if base.opening == ours.opening and is_start_of(ours.said, base.said):
            events = [*ours.events, *base.statements[len(ours.statements) :]]
        for event in events:
            record.add(event)
        for source in (base, other):
            self._add_corrections(record, source, self._seats_in(base, source))
        if not self.theirs.ids <= record.ids:
            record.amend(SameGame.of(ours.uuid, self.theirs.uuid))
        if with_notes and base.opening.setup:
            _add_notes(record, other)
        return record

    def _add_corrections(self, record: Record, source: Record, seats: Sequence[int | None]) -> None:
        had = {_identity(*each) for each in record.corrections}
        for at, said in source.corrections:
            if _identity(at, said) in had:
                continue
            if isinstance(said, Amend) and said.places:
                places = tuple(None if seat is None else said.places[seat] for seat in seats)
                fits = any(places) and all((place or 0) <= len(places) for place in places)
                said = replace(said, places=places if fits else None)
            if isinstance(said, Paid | Fined):
                if said.seat not in seats:
                    continue
                said = replace(said, seat=seats.index(said.seat))
            record.add(Event(at, said))

    def _seats_in(self, base: Record, source: Record) -> list[int | None]:
        """For each seat of `base`, where that player sits in `source`."""
        wanted, free = self._seated[id(base)], dict(enumerate(self._seated[id(source)]))
        seats: list[int | None] = [None] * len(wanted)
        likenesses: Sequence[Callable[[Player, Player], bool]] = (
            lambda one, other: one.id == other.id,
            lambda one, other: one.counts_as == other.counts_as,
            lambda one, other: bool(_names(one) & _names(other)),
            lambda one, other: True,
        )
        for are_alike in likenesses:
            for seat, player in enumerate(wanted):
                if seats[seat] is None:
                    found = next((at for at in free if are_alike(player, free[at])), None)
                    seats[seat] = found
                    free.pop(-1 if found is None else found, None)
        return seats


def _names(player: Player) -> set[str]:
    return {name_key(name) for name in (player.name, player.first_name, player.shown)}


def _identity(at: object, said: Amendment) -> object:
    """Seats may be in another order elsewhere, so a correction is known by when it was made."""
    return said if isinstance(said, SameGame) else (at, type(said))


def _add_notes(record: Record, other: Record) -> None:
    said, standing = record.said, [move.play for move in other.moves]
    for event in other.statements:
        note = event.said
        if isinstance(note, Note) and note not in said and note in standing:
            last = record.moves[-1] if record.moves else other.moves[0]
            record.add(replace(event, ruled=(Ruled([Noted(note.text)], last.hands, last.pile),)))
            said.append(note)
