"""What happened, as data. Narration, statistics and phones read this, and work no rule out again.

An outcome holds only what the whole table could see, so it is always safe to show.
Class and field names are part of the stored format (see `ledger/codec.py`).
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.deal import Seat
from cheat_ref.game.declaration import Value


@dataclass
class Claimed:
    seat: Seat
    count: int
    rank: Rank
    stolen: bool = False


@dataclass
class Passed:
    seat: Seat


@dataclass
class PassedOut:
    pass


@dataclass
class Called:
    seat: Seat
    claimant: Seat
    bet: bool = False
    beaten: tuple[Seat, ...] = ()  # called at the same moment, and lost the tie


@dataclass
class Judged:
    claimant: Seat
    caller: Seat
    count: int
    rank: Rank
    honest: bool
    bet: bool = False
    shown: Cards = ()  # the cards that were judged, where they are known
    under: Cards = ()  # the rest of the pile, where it is known and the rules turn it up


@dataclass
class PickedUp:
    seat: Seat
    count: int
    holds: int


@dataclass
class Burned:
    count: int


@dataclass
class Leads:
    seat: Seat
    rule: str
    pointed: Seat  # whom the rule points to; the lead moves on from a player who can't play


@dataclass
class Believed:
    seat: Seat


@dataclass
class Peeked:
    seat: Seat


@dataclass
class Stood:
    seat: Seat


@dataclass
class TakenBack:
    seat: Seat


@dataclass
class Discarded:
    seat: Seat
    rank: Rank
    count: int
    skipped: bool = False  # the rank has now left the sequence


@dataclass
class Hoarded:
    seat: Seat
    rank: Rank


@dataclass
class Recounted:
    seat: Seat | None  # None: the pile
    was: int
    now: int


@dataclass
class Synced:
    hands: tuple[int, ...]
    pile: int
    turn: Seat | None = None
    on: Rank | None = None


@dataclass
class Gave:
    seat: Seat
    count: int
    to: Seat


@dataclass
class Penalised:
    seat: Seat


@dataclass
class Fouled:
    seat: Seat
    text: str = ""


@dataclass
class Overruled:
    pass


@dataclass
class LostTrack:
    pass


@dataclass
class RuleChanged:
    key: str
    value: Value


@dataclass
class Noted:
    text: str


@dataclass
class Forfeit:
    seat: Seat
    text: str


@dataclass
class Left:
    seat: Seat
    count: int


@dataclass
class WentOut:
    seat: Seat
    place: int


@dataclass
class CameBack:
    seat: Seat


@dataclass
class Ended:
    places: tuple[int, ...]
    hands: tuple[int, ...]


@dataclass
class Abandoned:
    pass


Outcome: TypeAlias = (
    Claimed | Passed | PassedOut | Called | Judged | PickedUp | Burned | Leads | Believed | Peeked
    | Stood | TakenBack | Discarded | Hoarded | Recounted | Synced | Gave | Penalised | Fouled
    | Overruled | LostTrack | RuleChanged | Noted | Forfeit | Left | WentOut | CameBack | Ended
    | Abandoned
)  # fmt: skip
