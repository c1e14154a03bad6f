"""A whole game as JSON: in exports, and wherever the ledger keeps a version of one aside."""

import json
from collections.abc import Callable

from cheat_ref.ledger import codec
from cheat_ref.ledger.codec import Json
from cheat_ref.ledger.records import Event, Record
from cheat_ref.support.dates import read_moment


def encode_game(record: Record) -> Json:
    events = [
        {"at": event.at.isoformat(), "typed": event.typed, "said": event.said, "ruled": event.ruled}
        for event in record.events
    ]
    opening = codec.encode_opening(record.opening)
    return {"id": record.uuid, "at": record.at.isoformat(), **opening, "events": events}


def decode_game(data: Json, convert: Callable[[Record], Record] = lambda record: record) -> Record:
    """`convert` brings a game of an older format up to date."""
    opening = codec.decode_opening(data)
    record = Record(codec.checked_uuid(data["id"]), read_moment(data["at"]), opening)
    seats = len(opening.players)
    for event in data["events"]:
        said = codec.decode_said(event["said"], seats)
        ruled = codec.decode_ruled(event["ruled"], seats)
        record.add(Event(read_moment(event["at"]), said, ruled, codec.checked_text(event["typed"])))
    record = convert(record)
    # A finished game keeps its stored outcomes as they are. An unfinished one must be playable.
    if record.status == "unfinished":
        record.replay()
    return record


def dump_game(record: Record) -> str:
    return codec.dump_json(encode_game(record))


def parse_game(text: str, number: int = 0) -> Record:
    record = decode_game(json.loads(text))
    record.number = number
    return record
