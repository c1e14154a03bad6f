"""What can be said to the referee, as it was meant: a seat or rank left out stays left out.

Class and field names are part of the stored format (see `ledger/codec.py`).
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.deal import Seat
from cheat_ref.game.declaration import Value

Word: TypeAlias = Literal["lie", "honest", "right", "wrong"]


@dataclass(frozen=True)
class Says:
    """Lie and honest are said of the claimant; right and wrong of the caller or believer."""

    word: Word
    about: Seat | None = None


@dataclass(frozen=True)
class Shows:
    cards: Cards


@dataclass(frozen=True)
class Flips:
    position: int


Finding: TypeAlias = Says | Shows | Flips  # how a call came out


@dataclass(frozen=True)
class Claim:
    seat: Seat | None
    count: int
    rank: Rank | None = None
    cards: Cards | None = None
    allow: bool = False


@dataclass(frozen=True)
class Pass:
    seat: Seat | None = None


@dataclass(frozen=True)
class Call:
    seats: tuple[Seat, ...] = ()
    finding: Finding | None = None
    claimant: Seat | None = None
    allow: bool = False


@dataclass(frozen=True)
class Touch:
    seat: Seat
    finding: Finding | None = None
    allow: bool = False


@dataclass(frozen=True)
class Believe:
    seat: Seat | None = None
    finding: Finding | None = None


@dataclass(frozen=True)
class Peek:
    seat: Seat


@dataclass(frozen=True)
class Stands:
    out: Seat | None = None  # from "Di out", which means this only during her last call


@dataclass(frozen=True)
class Objection:
    pass


@dataclass(frozen=True)
class Discard:
    seat: Seat | None
    rank: Rank
    count: int | None = None
    allow: bool = False


@dataclass(frozen=True)
class Hoard:
    seat: Seat
    rank: Rank


@dataclass(frozen=True)
class Count:
    seat: Seat | None  # None: the pile
    count: int


@dataclass(frozen=True)
class Sync:
    hands: tuple[int, ...]
    pile: int | None = None
    turn: Seat | None = None
    on: Rank | None = None


@dataclass(frozen=True)
class Give:
    seat: Seat
    count: int
    to: Seat


@dataclass(frozen=True)
class Penalty:
    seat: Seat


@dataclass(frozen=True)
class Foul:
    seat: Seat
    text: str = ""


@dataclass(frozen=True)
class Rule:
    key: str
    value: Value


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Leave:
    seat: Seat


@dataclass(frozen=True)
class End:
    pass


@dataclass(frozen=True)
class Abandon:
    pass


Play: TypeAlias = (
    Claim | Pass | Call | Touch | Believe | Peek | Stands | Objection | Discard | Hoard | Finding
    | Count | Sync | Give | Penalty | Foul | Rule | Note | Leave | End | Abandon
)  # fmt: skip


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Fix:
    number: int
    play: Play


@dataclass(frozen=True)
class Drop:
    number: int


@dataclass(frozen=True)
class Insert:
    number: int
    play: Play


Correction: TypeAlias = Undo | Redo | Fix | Drop | Insert
Statement: TypeAlias = Play | Correction
Overrulable: TypeAlias = Claim | Call | Touch | Discard  # what `allow` can stand before
