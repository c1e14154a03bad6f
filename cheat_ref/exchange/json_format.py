"""The lossless JSON export, and reading it back a game at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from cheat_ref.exchange import incoming
from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.incoming import Incoming, IncomingGame, Reading, malformed
from cheat_ref.exchange.json_stream import JsonStream
from cheat_ref.ledger import codec
from cheat_ref.ledger.codec import Json, dump_json
from cheat_ref.ledger.older_data import with_its_rulings
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.whole_games import decode_game, encode_game
from cheat_ref.support.dates import read_moment
from cheat_ref.support.errors import BadInput, at_line

_FORMAT = "cheat-ref"
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_HEAD = ("format", "version", "player_events", "league_events", "rule_files")
_HEAD_SIZES = {"1": 3, "2": 4}  # of the older versions


def write(archive: Archive) -> Iterator[str]:
    """The export in pieces, a game to a line."""
    events = [encode_player_event(event) for event in archive.player_events()]
    values = (
        _FORMAT,
        incoming.EXPORT_VERSION,
        events,
        archive.league_events(),
        archive.rule_files(),
    )
    yield _in_ascii(dict(zip(_HEAD, values, strict=True)))[:-1] + ',"games":['
    for count, (_, record) in enumerate(archive.records()):
        yield f"{',' if count else ''}\n{_in_ascii(encode_game(record))}"
    yield "\n]}\n"


def _in_ascii(data: object) -> str:
    """Some shells decode what they redirect, and only ASCII comes through them all."""
    text = dump_json(data)
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def encode_player_event(event: PlayerEvent) -> Json:
    return {"id": event.id, "at": event.at.isoformat(), **event.body()}


def decode_player_event(data: Json) -> PlayerEvent:
    return PlayerEvent.decode(data["id"], read_moment(data["at"]), data)


def read(file: TextIO, head: dict[str, Any]) -> Incoming:
    """Its changes to players and leagues, then each game, or a refusal where one is damaged."""
    if head.get("format") != _FORMAT:
        raise BadInput(
            "This JSON is not an export of cheat-ref or of BG Stats.",
            "Make one with: cheat-ref export",
        )
    incoming.check_version(head.get("version"))
    yield Reading(f"a JSON export, version {head['version']}", head["version"])
    try:
        players = map(decode_player_event, head["player_events"])
        leagues, rules = head.get("league_events", ()), head.get("rule_files", ())
        yield incoming.preamble(head["version"], players, leagues, rules)
    except codec.MALFORMED as error:
        raise malformed(error) from None
    stream, is_old = JsonStream(file), head["version"] == 2
    for key in stream.members():
        if key != "games":
            stream.value()
            continue
        for line, data in stream.items():
            try:
                record = decode_game(data, with_its_rulings) if is_old else decode_game(data)
                yield IncomingGame(line, record)
            except codec.MALFORMED as error:
                yield at_line(line, malformed(error))


def head(file: TextIO) -> dict[str, Any]:
    """The small members, wherever another tool may have put them. An app's `plays` is noted."""
    found: dict[str, Any] = {}
    stream = JsonStream(file)
    for key in stream.members():
        if key == "plays" and "format" not in found:
            return {key: None}
        if key == "games":
            for _ in stream.items():
                pass
        elif key in _HEAD:
            found[key] = stream.value()
        else:
            stream.value()
        if len(found) == _HEAD_SIZES.get(str(found.get("version")), len(_HEAD)):
            break
    return found
