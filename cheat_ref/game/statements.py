"""What can be said to the referee, as it was meant: a seat or rank left out stays left out.

Class and field names are part of the stored format (see `ledger/codec.py`).
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.data import Data
from cheat_ref.game.deal import Seat
from cheat_ref.game.declaration import Value

Word: TypeAlias = Literal["lie", "honest", "right", "wrong"]


class Says(Data):
    """Lie and honest are said of the claimant; right and wrong of the caller or believer."""

    word: Word
    about: Seat | None = None


class Shows(Data):
    cards: Cards


class Flips(Data):
    position: int


Finding: TypeAlias = Says | Shows | Flips  # how a call came out


class Claim(Data):
    seat: Seat | None
    count: int
    rank: Rank | None = None
    cards: Cards | None = None
    allow: bool = False


class Pass(Data):
    seat: Seat | None = None


class Call(Data):
    seats: tuple[Seat, ...] = ()
    finding: Finding | None = None
    claimant: Seat | None = None
    allow: bool = False


class Touch(Data):
    seat: Seat
    finding: Finding | None = None
    allow: bool = False


class Believe(Data):
    seat: Seat | None = None
    finding: Finding | None = None


class Peek(Data):
    seat: Seat


class Stands(Data):
    out: Seat | None = None  # from "Di out", which means this only during her last call


class Objection(Data):
    pass


class Discard(Data):
    seat: Seat | None
    rank: Rank
    count: int | None = None
    allow: bool = False


class Hoard(Data):
    seat: Seat
    rank: Rank


class Count(Data):
    seat: Seat | None  # None: the pile
    count: int


class Sync(Data):
    hands: tuple[int, ...]
    pile: int | None = None
    turn: Seat | None = None
    on: Rank | None = None


class Give(Data):
    seat: Seat
    count: int
    to: Seat


class Penalty(Data):
    seat: Seat


class Foul(Data):
    seat: Seat
    text: str = ""


class Rule(Data):
    key: str
    value: Value


class Note(Data):
    text: str


class Leave(Data):
    seat: Seat


class End(Data):
    pass


class Abandon(Data):
    pass


Play: TypeAlias = (
    Claim | Pass | Call | Touch | Believe | Peek | Stands | Objection | Discard | Hoard | Finding
    | Count | Sync | Give | Penalty | Foul | Rule | Note | Leave | End | Abandon
)  # fmt: skip


class Undo(Data):
    pass


class Redo(Data):
    pass


class Fix(Data):
    number: int
    play: Play


class Drop(Data):
    number: int


class Insert(Data):
    number: int
    play: Play


Correction: TypeAlias = Undo | Redo | Fix | Drop | Insert
Statement: TypeAlias = Play | Correction
Overrulable: TypeAlias = Claim | Call | Touch | Discard  # what `allow` can stand before
