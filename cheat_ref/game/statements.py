"""What can be said to the referee, as it was meant: a seat or rank left out stays left out."""

from typing import Literal, TypeAlias

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.stored import BySeat, Number, Seat, Stored, Text

Word: TypeAlias = Literal["lie", "honest", "right", "wrong"]


class Says(Stored):
    """Lie and honest are said of the claimant; right and wrong of the caller or believer."""

    word: Word
    about: Seat | None = None


class Shows(Stored):
    cards: Cards


class Flips(Stored):
    position: Number


Finding: TypeAlias = Says | Shows | Flips  # how a call came out


class Claim(Stored):
    seat: Seat | None
    count: Number
    rank: Rank | None = None
    cards: Cards | None = None
    allow: bool = False


class Pass(Stored):
    seat: Seat | None = None


class Call(Stored):
    seats: tuple[Seat, ...] = ()
    finding: Finding | None = None
    claimant: Seat | None = None
    allow: bool = False


class Touch(Stored):
    seat: Seat
    finding: Finding | None = None
    allow: bool = False


class Believe(Stored):
    seat: Seat | None = None
    finding: Finding | None = None


class Peek(Stored):
    seat: Seat


class Stands(Stored):
    out: Seat | None = None  # from "Di out", which means this only during her last call


class Objection(Stored):
    pass


class Discard(Stored):
    seat: Seat | None
    rank: Rank
    count: Number | None = None
    allow: bool = False


class Hoard(Stored):
    seat: Seat
    rank: Rank


class Count(Stored):
    seat: Seat | None  # None: the pile
    count: Number


class Sync(Stored):
    hands: BySeat
    pile: Number | None = None
    turn: Seat | None = None
    on: Rank | None = None


class Give(Stored):
    seat: Seat
    count: Number
    to: Seat


class Penalty(Stored):
    seat: Seat


class Foul(Stored):
    seat: Seat
    text: Text = ""


class Rule(Stored):
    key: Text
    value: Value


class Note(Stored):
    text: Text


class Leave(Stored):
    seat: Seat


class End(Stored):
    pass


class Abandon(Stored):
    pass


Play: TypeAlias = (
    Claim | Pass | Call | Touch | Believe | Peek | Stands | Objection | Discard | Hoard | Finding
    | Count | Sync | Give | Penalty | Foul | Rule | Note | Leave | End | Abandon
)  # fmt: skip


class Undo(Stored):
    pass


class Redo(Stored):
    pass


class Fix(Stored):
    number: Number
    play: Play


class Drop(Stored):
    number: Number


class Insert(Stored):
    number: Number
    play: Play


Correction: TypeAlias = Undo | Redo | Fix | Drop | Insert
Statement: TypeAlias = Play | Correction
Overrulable: TypeAlias = Claim | Call | Touch | Discard  # what `allow` can stand before
