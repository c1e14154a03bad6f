"""What happened, as data. Narration, statistics and phones read this, and work no rule out again.

An outcome holds only what the whole table could see, so it is always safe to show.
Class and field names are part of the stored format (see `ledger/codec.py`).
"""

from __future__ import annotations

from typing import TypeAlias

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.data import Data
from cheat_ref.game.deal import Seat
from cheat_ref.game.declaration import Value


class Claimed(Data):
    seat: Seat
    count: int
    rank: Rank
    stolen: bool = False


class Passed(Data):
    seat: Seat


class PassedOut(Data):
    pass


class Called(Data):
    seat: Seat
    claimant: Seat
    bet: bool = False
    beaten: tuple[Seat, ...] = ()  # called at the same moment, and lost the tie


class Judged(Data):
    claimant: Seat
    caller: Seat
    count: int
    rank: Rank
    honest: bool
    bet: bool = False
    shown: Cards = ()  # the cards that were judged, where they are known
    under: Cards = ()  # the rest of the pile, where it is known and the rules turn it up


class PickedUp(Data):
    seat: Seat
    count: int
    holds: int


class Burned(Data):
    count: int


class Leads(Data):
    seat: Seat
    rule: str
    pointed: Seat  # whom the rule points to; the lead moves on from a player who can't play


class Believed(Data):
    seat: Seat


class Peeked(Data):
    seat: Seat


class Stood(Data):
    seat: Seat


class TakenBack(Data):
    seat: Seat


class Discarded(Data):
    seat: Seat
    rank: Rank
    count: int
    skipped: bool = False  # the rank has now left the sequence


class Hoarded(Data):
    seat: Seat
    rank: Rank


class Recounted(Data):
    seat: Seat | None  # None: the pile
    was: int
    now: int


class Synced(Data):
    hands: tuple[int, ...]
    pile: int
    turn: Seat | None = None
    on: Rank | None = None


class Gave(Data):
    seat: Seat
    count: int
    to: Seat


class Penalised(Data):
    seat: Seat


class Fouled(Data):
    seat: Seat
    text: str = ""


class Overruled(Data):
    pass


class LostTrack(Data):
    pass


class RuleChanged(Data):
    key: str
    value: Value


class Noted(Data):
    text: str


class Forfeit(Data):
    seat: Seat
    text: str


class Left(Data):
    seat: Seat
    count: int


class WentOut(Data):
    seat: Seat
    place: int


class CameBack(Data):
    seat: Seat


class Ended(Data):
    places: tuple[int, ...]
    hands: tuple[int, ...]


class Abandoned(Data):
    pass


Outcome: TypeAlias = (
    Claimed | Passed | PassedOut | Called | Judged | PickedUp | Burned | Leads | Believed | Peeked
    | Stood | TakenBack | Discarded | Hoarded | Recounted | Synced | Gave | Penalised | Fouled
    | Overruled | LostTrack | RuleChanged | Noted | Forfeit | Left | WentOut | CameBack | Ended
    | Abandoned
)  # fmt: skip
