"""What can be said to the referee, as it was meant: a seat or rank left out stays left out."""

from typing import Annotated, Literal, TypeAlias, TypeVar, cast

from msgspec import Meta
from msgspec.structs import replace

from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.stored import KnownBySeat, Number, Seat, Stored, Text

Word: TypeAlias = Literal["lie", "honest", "right", "wrong"]


class Says(Stored):
    """Lie and honest are said of the claimant; right and wrong of the caller or believer."""

    word: Word
    about: Seat | None = None
    took: Number | None = None  # how many cards the loser picked up, if they were counted


class Shows(Stored):
    cards: Cards


class Flips(Stored):
    position: Number


Finding: TypeAlias = Says | Shows | Flips  # how a call came out


class Claim(Stored):
    seat: Seat | None
    count: Number | None  # None: not heard
    rank: Rank | None = None  # None: the only one allowed, unless it was not heard
    cards: Cards | None = None
    allow: bool = False
    rank_unheard: bool = False


class Pass(Stored):
    seat: Seat | None = None


class Draw(Stored):
    seat: Seat | None = None


class Call(Stored):
    seats: tuple[Seat, ...] = ()
    finding: Finding | None = None
    claimant: Seat | None = None
    allow: bool = False
    unseen: bool = False  # somebody called, and it isn't known who
    force: bool = False  # it asks for a card from the claimant's hand, and turns nothing up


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
    seat: Seat | None  # None: the pile, or else the `stock`
    count: Number
    stock: bool = False


class Sync(Stored):
    hands: KnownBySeat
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


class Share(Stored):
    """A leaver's cards go on the pile, or round these players, or round all who are still in."""

    seat: Seat
    to: tuple[Seat, ...] = ()
    pile: bool = False


class SitOut(Stored):
    seat: Seat


class Return(Stored):
    """From sitting out."""

    seat: Seat


class End(Stored):
    pass


class Abandon(Stored):
    pass


class Now(Stored):
    """A short gap, after which it is this seat's turn."""

    seat: Seat
    play: Claim | Pass | Draw | None = None  # theirs, so it names nobody


class Later(Stored):
    """A long gap."""

    play: "Play | None" = None


class Wins(Stored):
    seat: Seat


class Loses(Stored):
    seat: Seat


class Final(Stored):
    hands: KnownBySeat


class RecordOnly(Stored):
    calls: bool  # or else every claim


Play: TypeAlias = (
    Claim | Pass | Call | Touch | Believe | Peek | Stands | Objection | Discard | Hoard | Finding
    | Count | Sync | Give | Penalty | Foul | Rule | Note | Leave | End | Abandon
    | Now | Later | Wins | Loses | Final | RecordOnly | SitOut | Return | Draw | Share
)  # fmt: skip


class Several(Stored):
    """Plays on one line. Each is numbered, and they are taken, or taken back, together."""

    plays: Annotated[tuple[Play, ...], Meta(min_length=2)]


class Undo(Stored):
    lines: Annotated[int, Meta(ge=1)] = 1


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
Edit: TypeAlias = Correction | Several  # does more to a game than add one play
Statement: TypeAlias = Play | Edit
Overrulable: TypeAlias = Claim | Call | Touch | Discard  # what `allow` can stand before
Holding: TypeAlias = Now | Later | Fix | Insert  # these have a `play` inside
S = TypeVar("S", bound=Statement)


def innermost(statement: Statement) -> Statement:
    """The play inside any gap or correction."""
    inner: Statement | None = getattr(statement, "play", None)
    return statement if inner is None else innermost(inner)


def with_innermost(statement: S, play: Statement) -> S:
    """The same gap or correction, around another play."""
    if isinstance(statement, Holding) and statement.play:
        play = replace(statement, play=with_innermost(statement.play, play))
    return cast(S, play)


def after_same_gap(old: Play, new: Play) -> Play:
    """`new`, to take the place of a play that followed a gap. The gap is kept.

    The same play again with no gap says that there was none.
    """
    if not isinstance(old, Now | Later) or old.play is None or isinstance(new, Now | Later | Sync):
        return new
    if isinstance(old, Later) and new == old.play:
        return new
    if isinstance(new, Claim | Pass | Draw):
        if isinstance(old, Now):
            return Now(old.seat if new.seat is None else new.seat, replace(new, seat=None))
        if new.seat is None and isinstance(old.play, Claim | Pass | Draw):
            new = replace(new, seat=old.play.seat)
    if isinstance(new, Call) and isinstance(old.play, Call) and new.claimant is None:
        new = replace(new, claimant=old.play.claimant)
    return Later(new)


def plays_of(statement: Play | Several) -> tuple[Play, ...]:
    return statement.plays if isinstance(statement, Several) else (statement,)


def has_free_text(statement: Statement) -> bool:
    """Whether a `#` on its line could be part of what it says."""
    return type(innermost(statement)) in (Note, Foul, Rule)
