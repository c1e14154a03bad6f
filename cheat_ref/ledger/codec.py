"""Events and whole games as JSON, in the ledger and in exports. Reading checks every field.

msgspec holds each value to its declared type. What is checked here is that it fits the table.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cheat_ref.game.cards import Cards
from cheat_ref.game.deal import checked_players, deal
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.outcomes import RuleChanged
from cheat_ref.game.statements import Rule, Statement
from cheat_ref.game.stored import ONE_FOR_EACH_SEAT, BySeat, Number, Seat, Stored, Text
from cheat_ref.ledger.amendments import Amend, Amendment, Person, Places, Unamend, Uuid
from cheat_ref.ledger.records import Event, Opening, Record, Ruled
from cheat_ref.ledger.stored_rules import StoredRules, decode_rules, encode_rules
from cheat_ref.support.dates import from_iso, read_moment, to_iso
from cheat_ref.support.errors import Refusal

FORMAT = 3

Json: TypeAlias = dict[str, Any]
_Handicap: TypeAlias = Annotated[int, Meta(gt=-10_000)]
MALFORMED = (
    ValueError,
    TypeError,
    KeyError,
    AttributeError,
    OverflowError,
    RecursionError,
    Refusal,
)
_encode = msgspec.json.Encoder().encode
_S = TypeVar("_S", bound=Struct)


class _Player(Struct):
    id: Uuid
    name: str


class _Deal(Struct, omit_defaults=True):
    dealer: Seat
    first: Seat | None
    counts: BySeat
    hands: Annotated[tuple[Cards | None, ...], ONE_FOR_EACH_SEAT]
    pile: Cards | Number
    virtual: bool
    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")] | None
    seed: int | None
    calls_only: bool = False
    stock: Cards = ()
    format_2_gaps: bool = False
    handicaps: Annotated[tuple[_Handicap, ...], ONE_FOR_EACH_SEAT] | None = None


class _Opening(Struct, omit_defaults=True):
    players: list[_Player]
    date: str | None
    friendly: bool
    rules: StoredRules
    places: Places | None
    deal: _Deal | None
    league: Uuid | None = None
    note: Text = ""


def dump_json(thing: object) -> str:
    """Compact JSON, as the ledger and exports hold it."""
    return _encode(thing).decode()


def decode_said(data: object, seats: int) -> Statement | Amendment:
    """A statement or amendment from parsed JSON. Raises one of `MALFORMED` if it is neither."""
    said: Statement | Amendment = msgspec.convert(data, Statement | Amendment)
    return _fitted(said, seats)


def decode_ruled(data: object, seats: int) -> tuple[Ruled, ...]:
    """How an event's statements were ruled, from parsed JSON."""
    ruled = msgspec.convert(data, tuple[Ruled, ...])
    for each in ruled:
        for part in (each, *each.outcomes):
            _fitted(part, seats)
    return ruled


def checked_text(value: object) -> str:
    return msgspec.convert(value, Text)


def checked_uuid(value: object) -> str:
    return msgspec.convert(value, Uuid)


def _fitted(thing: _S, seats: int) -> _S:
    """`thing`, unless it names a seat, a place or a rule that this table can't have."""
    for name in _fields_of(type(thing), Seat):
        value = getattr(thing, name)
        named = value if isinstance(value, tuple) else [value]
        if any(isinstance(seat, int) and seat >= seats for seat in named):
            raise ValueError(f"{name} is no seat at this table")
    for name in _fields_of(type(thing), ONE_FOR_EACH_SEAT):
        if (value := getattr(thing, name)) is not None and len(value) != seats:
            raise ValueError(f"{name} must have a value for each seat")
    for value in msgspec.structs.astuple(thing):
        for part in value if isinstance(value, tuple) else [value]:
            if isinstance(part, Stored):
                _fitted(part, seats)
    if (
        isinstance(thing, Rule | RuleChanged)
        and OPTIONS[thing.key].read(thing.value) != thing.value
    ):
        raise ValueError(f"{thing.key} is not in its standard form")
    if isinstance(thing, Unamend) and thing.of is not None:
        read_moment(thing.of)
    if isinstance(thing, Amend) and thing.rules:
        decode_rules(thing.rules)
    if isinstance(thing, Amend | _Opening):
        from_iso(thing.date)
        if thing.places is not None:
            known = set(thing.places) - {None}
            if not known or not known <= set(range(1, seats + 1)):
                raise ValueError("those are not places at this table")
    return thing


@cache
def _fields_of(kind: type[Struct], sort: object) -> list[str]:
    """The fields whose declared type is, or is built from, `sort`."""

    def has_it(declared: object) -> bool:
        return declared == sort or any(map(has_it, get_args(declared)))

    return [field.name for field in msgspec.structs.fields(kind) if has_it(field.type)]


def encode_opening(opening: Opening) -> Json:
    """A game's first event, with every option spelt out so that no rule file is needed."""
    setup, dealt = opening.setup, None
    if setup is not None:
        dealt = _Deal(
            dealer=setup.dealer,
            first=setup.first,
            counts=setup.counts,
            hands=setup.hands,
            pile=setup.pile_cards or setup.pile,
            virtual=setup.virtual,
            secret=opening.secret,
            seed=opening.seed,
            calls_only=setup.calls_only,
            stock=setup.stock_cards,
            format_2_gaps=setup.format_2_gaps,
            handicaps=setup.handicaps or None,
        )
    stored = _Opening(
        players=[_Player(*player) for player in opening.players],
        date=to_iso(opening.played),
        friendly=opening.friendly,
        rules=encode_rules(opening.rules),
        places=opening.places,
        deal=dealt,
        league=opening.league,
        note=opening.note,
    )
    encoded: Json = msgspec.to_builtins(stored)
    return encoded


def decode_opening(data: object) -> Opening:
    """The reverse of `encode_opening`. The deal gets the same checks as a new one."""
    stored = msgspec.convert(data, _Opening)
    names = checked_players([player.name for player in stored.players])
    people = tuple(map(Person, (player.id for player in stored.players), names))
    rules, played = decode_rules(stored.rules), from_iso(_fitted(stored, len(names)).date)
    opening = Opening(
        people, rules, None, None, played, stored.friendly, league=stored.league, note=stored.note
    )
    if stored.deal is None:
        if stored.places is None:
            raise ValueError("a game needs a deal or a result")
        return replace(opening, places=stored.places)
    dealt = _fitted(stored.deal, len(names))
    setup = deal(
        names,
        rules,
        dealer=dealt.dealer,
        first=dealt.first,
        counts=dealt.counts,
        hands={seat: hand for seat, hand in enumerate(dealt.hands) if hand is not None},
        pile=dealt.pile,
        virtual=dealt.virtual,
        calls_only=dealt.calls_only,
        stock_cards=dealt.stock,
        handicaps=dealt.handicaps or (),
    )
    setup = replace(setup, format_2_gaps=dealt.format_2_gaps)
    return replace(opening, setup=setup, secret=dealt.secret, seed=dealt.seed)


def encode_game(record: Record) -> Json:
    events = [
        {"at": event.at.isoformat(), "typed": event.typed, "said": event.said, "ruled": event.ruled}
        for event in record.events
    ]
    opening = encode_opening(record.opening)
    return {"id": record.uuid, "at": record.at.isoformat(), **opening, "events": events}


def decode_game(data: Json, convert: Callable[[Record], Record] = lambda record: record) -> Record:
    """`convert` brings a game of an older format up to date."""
    opening = decode_opening(data)
    record = Record(checked_uuid(data["id"]), read_moment(data["at"]), opening)
    seats = len(opening.players)
    for event in data["events"]:
        said = decode_said(event["said"], seats)
        ruled = decode_ruled(event["ruled"], seats)
        record.add(Event(read_moment(event["at"]), said, ruled, checked_text(event["typed"])))
    record = convert(record)
    # A finished game keeps its stored outcomes as they are. An unfinished one must be playable.
    if record.status == "unfinished":
        record.replay()
    return record


def dump_game(record: Record) -> str:
    return dump_json(encode_game(record))


def parse_game(text: str, number: int = 0) -> Record:
    record = decode_game(json.loads(text))
    record.number = number
    return record
