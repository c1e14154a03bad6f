"""What happened, as data. Narration, statistics and phones read this, and work no rule out again.

An outcome holds only what the whole table could see, so it is always safe to show. Where a
gap left something unknown, it is None.
"""

from typing import TypeAlias

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.stored import Holder, KnownBySeat, Number, Seat, Stored, Text


class Claimed(Stored):
    seat: Seat
    count: Number | None
    rank: Rank | None
    stolen: bool = False
    missed: bool = False  # known only from what came after it
    face_up: bool = False


class Drew(Stored):
    seat: Seat | None
    count: Number | None
    rule: Text


class TurnedUp(Stored):
    """A last claim, by rule and with no caller."""

    seat: Seat


class Forced(Stored):
    claimant: Seat
    rank: Rank | None
    showed: bool  # a card of that rank


class Passed(Stored):
    seat: Seat


class PassedOut(Stored):
    pass


class Called(Stored):
    seat: Seat | None
    claimant: Seat
    bet: bool = False
    beaten: tuple[Seat, ...] = ()  # called at the same moment, and lost the tie
    force: bool = False


class Judged(Stored):
    claimant: Seat
    caller: Seat | None
    count: Number | None
    rank: Rank | None
    honest: bool
    bet: bool = False
    shown: Cards = ()  # the cards that were judged, where they are known
    under: Cards = ()  # the rest of the pile, where it is known and the rules turn it up


class PickedUp(Stored):
    seat: Seat | None
    count: Number | None
    holds: Number | None
    between: tuple[Number, Number] | None = None  # the bounds of an unsure count
    part: bool = False  # of the pile, whose rest stays


class Burned(Stored):
    count: Number | None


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
    seat: Seat | None  # None: the pile, or else the `stock`
    was: Number | None
    now: Number
    stock: bool = False


class Synced(Stored):
    hands: KnownBySeat
    pile: Number | None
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


class Shared(Stored):
    seat: Seat
    gains: KnownBySeat
    pile: Number | None = 0  # how many went there


class Left(Stored):
    seat: Seat
    count: Number | None


class SatOut(Stored):
    seat: Seat


class Returned(Stored):
    seat: Seat
    needed: bool = False  # too few were left to play on without them


class WentOut(Stored):
    seat: Seat
    place: Number


class CameBack(Stored):
    seat: Seat


class Ended(Stored):
    places: KnownBySeat
    hands: KnownBySeat


class Abandoned(Stored):
    pass


class Gap(Stored):
    """Any number of turns and calls went by."""

    spoken: bool = True  # or it went without saying, as when only calls are kept


class TurnSet(Stored):
    seat: Seat


class Deduced(Stored):
    """An unsure count became sure, because another was counted."""

    holder: Holder
    count: Number


class GaveWay(Stored):
    """A count was `beyond` its range by so many cards, and other ranges were widened for it."""

    holder: Holder
    beyond: int
    widened: tuple[Holder, ...]


class AlreadyOut(Stored):
    seat: Seat


class Lost(Stored):
    seat: Seat


class RecordingOnly(Stored):
    calls: bool


Outcome: TypeAlias = (
    Claimed | Passed | PassedOut | Called | Judged | PickedUp | Burned | Leads | Believed | Peeked
    | Stood | TakenBack | Discarded | Hoarded | Recounted | Synced | Gave | Penalised | Fouled
    | Overruled | LostTrack | RuleChanged | Noted | Forfeit | Left | WentOut | CameBack | Ended
    | Abandoned | Gap | TurnSet | Deduced | GaveWay | AlreadyOut | Lost | RecordingOnly
    | SatOut | Returned | Drew | TurnedUp | Forced | Shared
)  # fmt: skip


def is_gap(outcome: Outcome) -> bool:
    """Whether it shows that something happened which the record lacks."""
    if type(outcome) is Claimed:
        return outcome.missed or outcome.count is None or outcome.rank is None
    return type(outcome) is Gap or (type(outcome) is Called and outcome.seat is None)
