"""What can be said of a game besides its moves, as it is stored and exported."""

from datetime import UTC, datetime
from typing import Annotated, NamedTuple, Self, TypeAlias

from msgspec import Meta

from cheat_ref.game.stored import ONE_FOR_EACH_SEAT, Number, Seat, Stored, Text
from cheat_ref.ledger.stored_rules import StoredRules

# None where the place is not known.
Places: TypeAlias = Annotated[tuple[int | None, ...], ONE_FOR_EACH_SEAT]
Uuid: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\Z")]


class Person(NamedTuple):
    id: str
    name: str


class Amend(Stored):
    places: Places | None = None
    date: str | None = None  # in ISO 8601
    friendly: bool | None = None
    reason: Text = ""
    league: Uuid | bool | None = None  # False takes the game out of its league
    note: Text | None = None
    rules: StoredRules | None = None  # which it is scored by. Its moves stay as they were ruled
    before: tuple[tuple[Person, int | None], ...] | None = (
        None  # the seats and places that it replaced
    )


class Recast(Stored):
    """Its first event was given other players. The copy that was recast last has them right."""


class Unamend(Stored):
    reason: Text = ""
    of: str | None = None  # when the amendment was made, in ISO 8601. None: the latest one


class Void(Stored):
    reason: Text = ""


class Unvoid(Stored):
    reason: Text = ""


class SameGame(Stored):
    """It arrived twice, under these ids."""

    ids: tuple[Uuid, Uuid]

    @classmethod
    def of(cls, one: str, other: str) -> Self:
        return cls((min(one, other), max(one, other)))


class Chosen(Stored):
    """Of moves that differ between laptops, those that begin this way are the right ones."""

    statements: Number
    digest: Text
    players: Text


class Paid(Stored):
    """How many of one player's forfeits of one kind have now been paid, in all."""

    seat: Seat
    forfeit: Text
    times: Number


class Fined(Stored):
    """How many times one player has now been fined this, in all, less any times let off it."""

    seat: Seat
    forfeit: Text
    times: Annotated[int, Meta(gt=-1_000_000, lt=1_000_000)]


class Looked(Stored):
    """The laptop gave hidden cards away: a hand or, with no seat, something in an answer."""

    seat: Seat | None = None


Amendment: TypeAlias = (
    Amend | Unamend | Recast | Void | Unvoid | SameGame | Chosen | Paid | Fined | Looked
)
# The time of an amendment that has none of its own, so that every real one comes after it.
TIMELESS = datetime(1970, 1, 2, tzinfo=UTC)
