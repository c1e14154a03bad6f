"""A big JSON object, kept as text, so that only one game at a time becomes objects."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, TextIO

import msgspec
from msgspec import Raw, Struct

from cheat_ref.support.errors import BadInput, Refusal, at_line

_KEYS = (
    *("format", "version", "player_events", "league_events", "rule_files"),
    *("games", "players", "plays"),
)
_MOST_ITEMS = 250_000
_MOST_PARTS = 3_000_000  # a game at every limit has fewer
_Members = msgspec.defstruct("_Members", [(key, Raw, Raw()) for key in _KEYS])
_FAULTS = (msgspec.DecodeError, RecursionError, UnicodeDecodeError)


class JsonDocument:
    def __init__(self, file: TextIO) -> None:
        self._text = bytearray()
        while piece := file.read(1 << 20):
            self._text += piece.encode()
        self._members = self._decoded(self._text, _Members, start=0)

    def has(self, key: str) -> bool:
        return bool(getattr(self._members, key))

    def value(self, key: str) -> Any:
        """A small member, or None."""
        raw = bytes(memoryview(getattr(self._members, key))[:100])
        return self._decoded(raw, Any, self._text.find(raw)) if raw else None

    def items(self, key: str) -> Iterator[tuple[int, Any]]:
        """Each object in a member that is a list, with its line."""
        if not (whole := getattr(self._members, key)):
            return
        start, line, seen = self._text.find(whole), 1, 0
        self._decoded(whole, list[_counting()], start)  # type: ignore[misc]
        for raw in msgspec.json.decode(whole, type=list[Raw]):
            start = self._text.find(raw, start)
            line, seen = line + self._text.count(b"\n", seen, start), start
            end = start + len(raw)
            # Memory goes by the number of values, far more than by the length of their text.
            if sum(self._text.count(sign, start, end) for sign in b",[{") > _MOST_PARTS:
                raise self._broken("one game in it is too big", start)
            yield line, self._decoded(raw, Any, start)
            start = end

    def _decoded(self, text: bytes | bytearray | Raw, kind: Any, start: int) -> Any:
        try:
            return msgspec.json.decode(text, type=kind)
        except _FAULTS as error:
            offset = re.search(r" \(byte (\d+)\)", str(error))
            detail = str(error).removeprefix("JSON is malformed: ").partition(" (byte")[0]
            if isinstance(error, RecursionError):
                detail = "it is too deep"
            detail = detail.replace("trailing characters", "more follows its end")
            is_cut = "truncated" in detail
            at = len(self._text) if is_cut else start + int(offset[1] if offset else 0)
            raise self._broken("it stops short" if is_cut else detail[:200], at) from None

    def _broken(self, detail: str, offset: int) -> Refusal:
        refusal = BadInput(f"This JSON is broken: {detail}.", "Export or copy it again.")
        return at_line(1 + self._text.count(b"\n", 0, offset), refusal)


def _counting() -> type[Struct]:
    """A type for any object, which stops a list that has too many before it fills the memory."""
    counter = count(1)

    class Counted(Struct):
        def __post_init__(self) -> None:
            if next(counter) > _MOST_ITEMS:
                message = f"This is over the limit of {_MOST_ITEMS:,} games."
                raise BadInput(message, "Export a year at a time.")

    return Counted
