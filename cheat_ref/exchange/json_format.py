"""The lossless JSON export, and reading it back a game at a time."""

import json
import re
from collections.abc import Iterator

from cheat_ref.exchange import incoming
from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.incoming import Incoming, IncomingGame, Reading, malformed
from cheat_ref.exchange.json_document import JsonDocument
from cheat_ref.ledger import codec
from cheat_ref.ledger.codec import decode_game, dump_json, encode_game
from cheat_ref.ledger.older_data import with_its_rulings
from cheat_ref.support.errors import BadInput, at_line

_FORMAT = "cheat-ref"
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


def write(archive: Archive) -> Iterator[str]:
    """The export in pieces, a game to a line."""
    head = {"format": _FORMAT, "version": incoming.EXPORT_VERSION, **archive.preamble()}
    yield _in_ascii(head).removesuffix("}") + ',"games":['
    for count, (_, record) in enumerate(archive.records()):
        yield f"{',' if count else ''}\n{_in_ascii(encode_game(record))}"
    yield "\n]}\n"


def _in_ascii(data: object) -> str:
    """Some shells decode what they redirect, and only ASCII comes through them all."""
    text = dump_json(data)
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def read(document: JsonDocument) -> Incoming:
    """All but its games, and then each game, or a refusal where one is damaged."""
    if document.value("format") != _FORMAT:
        raise BadInput(
            "This JSON is not an export of cheat-ref or of BG Stats.",
            "Make one with: cheat-ref export",
        )
    incoming.check_version(version := document.value("version"))
    yield Reading(f"a JSON export, version {version}", version)
    try:
        yield incoming.preamble(version, lambda key: (data for _, data in document.items(key)))
    except codec.MALFORMED as error:
        raise malformed(error) from None
    for line, data in document.items("games"):
        try:
            record = decode_game(data, with_its_rulings) if version == 2 else decode_game(data)
            yield IncomingGame(line, record)
        except codec.MALFORMED as error:
            yield at_line(line, malformed(error))
