"""Events as JSON, in the ledger and in exports. Reading checks every field.

A statement, outcome or amendment is an object with its `kind` (the class name in snake case) and
its fields, less those at their default. Renaming one changes the format: a test holds them.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields
from datetime import date
from typing import Any, TypeAlias, get_args

from cheat_ref.game.cards import JOKER, RANK_OF, RANKS, SUITS
from cheat_ref.game.deal import Setup, checked_players, deal
from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import Finding, Play, Statement, Word
from cheat_ref.ledger.records import Amendment, Opening, Person, Places, Ruled
from cheat_ref.support.dates import from_iso, to_iso
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import is_safe, quoted

FORMAT = 1
Json: TypeAlias = dict[str, Any]
MALFORMED = (
    ValueError,
    TypeError,
    KeyError,
    AttributeError,
    OverflowError,
    RecursionError,
    Refusal,
)

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SECRET = re.compile(r"[0-9a-f]{64}")
_KIND_OF: dict[type, str] = {
    kind: re.sub("(?<!^)(?=[A-Z])", "_", kind.__name__).lower()
    for kind in (*get_args(Statement), *get_args(Outcome), *get_args(Amendment))
}
_FIELDS = {kind: {field.name: field for field in fields(kind)} for kind in _KIND_OF}


def _kinds(*unions: Any) -> dict[str, type]:
    return {_KIND_OF[kind]: kind for union in unions for kind in get_args(union)}


_SAID, _PLAYS = _kinds(Statement, Amendment), _kinds(Play)
_FINDINGS, _OUTCOMES = _kinds(Finding), _kinds(Outcome)


def encode(thing: Statement | Amendment | Outcome) -> Json:
    encoded: Json = {"kind": _KIND_OF[type(thing)]}
    for name, field in _FIELDS[type(thing)].items():
        value = getattr(thing, name)
        if field.default is MISSING or value != field.default:
            if type(value) in _KIND_OF:
                value = encode(value)
            encoded[name] = to_iso(value) if isinstance(value, date) else value
    return encoded


def encode_ruled(ruled: Sequence[Ruled]) -> list[Json]:
    return [
        {"outcomes": [encode(each) for each in outcomes], "hands": hands, "pile": pile}
        for outcomes, hands, pile in ruled
    ]


def decode_said(data: Json, seats: int) -> Statement | Amendment:
    said: Statement | Amendment = _decode(data, seats, _SAID)
    return said


def decode_ruled(data: Sequence[Json], seats: int) -> tuple[Ruled, ...]:
    return tuple(
        Ruled(
            [_decode(outcome, seats, _OUTCOMES) for outcome in each["outcomes"]],
            _by_seat(each["hands"], seats),
            _number(each["pile"], seats),
        )
        for each in data
    )


def _decode(data: Json, seats: int, kinds: Mapping[str, type]) -> Any:
    kind = kinds[data["kind"]]
    declared = _FIELDS[kind]
    values = {
        name: _READERS[declared[name].type](value, seats)
        for name, value in data.items()
        if name != "kind"
    }
    if "key" in values:
        values["value"] = OPTIONS[values["key"]].read(values["value"])
    return kind(**values)


def _expect(fits: object, value: Any) -> Any:
    if not fits:
        raise ValueError(f"{quoted(str(value))} is out of place")
    return value


def _number(value: Any, _: int = 0) -> Any:
    return _expect(type(value) is int and 0 <= value < 1_000_000, value)


def _seat(value: Any, seats: int) -> Any:
    return _expect(type(value) is int and 0 <= value < seats, value)


def _flag(value: Any, _: int = 0) -> Any:
    return _expect(type(value) is bool, value)


def _rank(value: Any, _: int) -> Any:
    return _expect(value in RANKS or value in SUITS or value == JOKER, value)


def _cards(value: Any, _: int = 0) -> tuple[str, ...]:
    return tuple(_expect(card in RANK_OF, card) for card in _expect(type(value) is list, value))


def _by_seat(value: Any, seats: int) -> tuple[int, ...]:
    return tuple(map(_number, _expect(len(value) == seats, value)))


def _places(value: Any, seats: int) -> Places:
    fits = (place is None or (type(place) is int and 1 <= place <= seats) for place in value)
    return tuple(_expect(len(value) == seats and all(fits) and any(value), value))


def checked_text(value: Any, _: int = 0) -> Any:
    return _expect(type(value) is str and is_safe(value), value)


def checked_uuid(value: Any) -> Any:
    return _expect(_UUID.fullmatch(value), value)


_Reader: TypeAlias = Callable[[Any, int], Any]


def _optional(read: _Reader) -> _Reader:
    return lambda value, seats: None if value is None else read(value, seats)


_REQUIRED: dict[str, _Reader] = {
    "int": _number,
    "bool": _flag,
    "str": checked_text,
    "Seat": _seat,
    "Rank": _rank,
    "Cards": _cards,
    "Places": _places,
    "Word": lambda value, _: _expect(value in get_args(Word), value),
    "Value": lambda value, _: value,  # checked against its option
    "Played": lambda value, _: from_iso(value),
    "Play": lambda value, seats: _decode(value, seats, _PLAYS),
    "Finding": lambda value, seats: _decode(value, seats, _FINDINGS),
    "tuple[int, ...]": _by_seat,
    "tuple[Seat, ...]": lambda value, seats: tuple(_seat(each, seats) for each in value),
}
# By the text of each field's annotation.
_READERS: dict[Any, _Reader] = _REQUIRED | {
    f"{name} | None": _optional(read) for name, read in _REQUIRED.items()
}


def encode_rules(rules: Rules) -> Json:
    return {
        "name": rules.name,
        "preset": rules.preset,
        "options": rules.options.as_dict(),
        "origins": dict(sorted(rules.origins.items())),
        "notes": rules.notes,
    }


def decode_rules(data: Json) -> Rules:
    return Rules(
        name=checked_text(data["name"]),
        preset=checked_text(data["preset"]),
        options=Options({key: OPTIONS[key].read(raw) for key, raw in data["options"].items()}),
        origins={OPTIONS[key].key: checked_text(each) for key, each in data["origins"].items()},
        notes=tuple(map(checked_text, data["notes"])),
    )


def encode_opening(opening: Opening) -> Json:
    setup = opening.setup
    return {
        "players": [player._asdict() for player in opening.players],
        "date": to_iso(opening.played),
        "friendly": opening.friendly,
        "rules": encode_rules(opening.rules),
        "places": opening.places,
        "deal": setup
        and {
            "dealer": setup.dealer,
            "first": setup.first,
            "counts": setup.counts,
            "hands": setup.hands,
            "pile": setup.pile_cards or setup.pile,
            "virtual": setup.virtual,
            "secret": opening.secret,
            "seed": opening.seed,
        },
    }


def decode_opening(data: Json) -> Opening:
    names = checked_players([each["name"] for each in data["players"]])
    ids = [checked_uuid(each["id"]) for each in data["players"]]
    rules = decode_rules(data["rules"])
    dealt = data["deal"] or {}
    secret, seed = dealt.get("secret"), dealt.get("seed")
    return Opening(
        players=tuple(map(Person, ids, names)),
        rules=rules,
        setup=_decode_deal(dealt, names, rules) if dealt else None,
        places=None if dealt else _places(data["places"], len(names)),
        played=from_iso(data["date"]),
        friendly=_flag(data["friendly"]),
        secret=_expect(secret is None or _SECRET.fullmatch(secret), secret),
        seed=_expect(seed is None or type(seed) is int, seed),
    )


def _decode_deal(data: Json, names: tuple[str, ...], rules: Rules) -> Setup:
    seats, hands = len(names), data["hands"]
    _expect(len(hands) == seats, hands)
    return deal(
        names,
        rules,
        dealer=_seat(data["dealer"], seats),
        first=_optional(_seat)(data["first"], seats),
        counts=_by_seat(data["counts"], seats),
        hands={seat: _cards(hand) for seat, hand in enumerate(hands) if hand is not None},
        pile=_cards(data["pile"]) if type(data["pile"]) is list else _number(data["pile"]),
        virtual=_flag(data["virtual"]),
    )
