"""What happened, as data. Narration, statistics and phones read this, and work no rule out again.

An outcome holds only what the whole table could see, so it is always safe to show.
"""

from typing import TypeAlias

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.stored import BySeat, Number, Seat, Stored, Text


class Claimed(Stored):
    seat: Seat
    count: Number
    rank: Rank
    stolen: bool = False


class Passed(Stored):
    seat: Seat


class PassedOut(Stored):
    pass


class Called(Stored):
    seat: Seat
    claimant: Seat
    bet: bool = False
    beaten: tuple[Seat, ...] = ()  # called at the same moment, and lost the tie


class Judged(Stored):
    claimant: Seat
    caller: Seat
    count: Number
    rank: Rank
    honest: bool
    bet: bool = False
    shown: Cards = ()  # the cards that were judged, where they are known
    under: Cards = ()  # the rest of the pile, where it is known and the rules turn it up


class PickedUp(Stored):
    seat: Seat
    count: Number
    holds: Number


class Burned(Stored):
    count: Number


class Leads(Stored):
    seat: Seat
    rule: Text
    pointed: Seat  # whom the rule points to; the lead moves on from a player who can't play


class Believed(Stored):
    seat: Seat


class Peeked(Stored):
    seat: Seat


class Stood(Stored):
    seat: Seat


class TakenBack(Stored):
    seat: Seat


class Discarded(Stored):
    seat: Seat
    rank: Rank
    count: Number
    skipped: bool = False  # the rank has now left the sequence


class Hoarded(Stored):
    seat: Seat
    rank: Rank


class Recounted(Stored):
    seat: Seat | None  # None: the pile
    was: Number
    now: Number


class Synced(Stored):
    hands: BySeat
    pile: Number
    turn: Seat | None = None
    on: Rank | None = None


class Gave(Stored):
    seat: Seat
    count: Number
    to: Seat


class Penalised(Stored):
    seat: Seat


class Fouled(Stored):
    seat: Seat
    text: Text = ""


class Overruled(Stored):
    pass


class LostTrack(Stored):
    pass


class RuleChanged(Stored):
    key: Text
    value: Value


class Noted(Stored):
    text: Text


class Forfeit(Stored):
    seat: Seat
    text: Text


class Left(Stored):
    seat: Seat
    count: Number


class WentOut(Stored):
    seat: Seat
    place: Number


class CameBack(Stored):
    seat: Seat


class Ended(Stored):
    places: BySeat
    hands: BySeat


class Abandoned(Stored):
    pass


Outcome: TypeAlias = (
    Claimed | Passed | PassedOut | Called | Judged | PickedUp | Burned | Leads | Believed | Peeked
    | Stood | TakenBack | Discarded | Hoarded | Recounted | Synced | Gave | Penalised | Fouled
    | Overruled | LostTrack | RuleChanged | Noted | Forfeit | Left | WentOut | CameBack | Ended
    | Abandoned
)  # fmt: skip
