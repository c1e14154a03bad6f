"""Walking the top of a big JSON object, so that only one game is in memory at a time.

The standard library parses each value. This bounds a value's size, and knows the line that it
starts on. ijson does neither, and its memory grows with the square of the depth: 10 KB of `[` took
it 250 MB.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from cheat_ref.support.errors import BadInput, Refusal, at_line

_PIECE = 1 << 20  # characters
_DEEPEST = 6  # as a game's outcomes are
_MOST_PARTS = 3_000_000  # a game at every limit has fewer
_MOST_GAMES = 250_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_CHUNK = 1 << 18
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


class JsonStream:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._text = ""
        self._at = 0
        self._line = 1
        self._parts = 0

    def members(self) -> Iterator[str]:
        """Each key of the object. The caller reads its `value` or `items` before the next."""
        yield from self._keys()
        if self._peek():
            raise self._broken("more follows its end")

    def _keys(self) -> Iterator[str]:
        for _ in self._sequence("{", "}"):
            if self._peek() != '"':
                raise self._broken("a name was expected")
            key = self._value(depth=0)
            self._expect(":")
            yield key

    def items(self) -> Iterator[tuple[int, Any]]:
        """Each item of an array, with its line."""
        for count, _ in enumerate(self._sequence("[", "]")):
            if count >= _MOST_GAMES:
                raise BadInput(
                    f"This is over the limit of {_MOST_GAMES:,} games.", "Export a year at a time."
                )
            self._peek()
            yield self._line, self.value()

    def value(self) -> Any:
        self._parts = 0
        return self._value(depth=0)

    def _value(self, depth: int) -> Any:
        """One that is too big to parse at once is put together from its parts."""
        sign = self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if len(self._text) - self._at < _PIECE and self._fill():
                    continue
                if len(self._text) - self._at >= _PIECE and sign in "[{" and depth < _DEEPEST:
                    break
                self._advance(getattr(error, "pos", self._at))
                raise self._broken(getattr(error, "msg", "it is too deep or too big")) from None
            if end < len(self._text) or not self._fill():  # a number might have gone on
                if depth:
                    self._count(self._text[self._at : end])
                self._advance(end)
                return value
        if sign == "[":
            return [self._value(depth + 1) for _ in self._sequence("[", "]")]
        return {key: self._value(depth + 1) for key in self._keys()}

    def _count(self, piece: str) -> None:
        """Memory goes by the number of values, far more than by the length of their text."""
        bare = _STRING.sub("", piece)
        self._parts += 1 + sum(map(bare.count, ",[{"))
        if self._parts > _MOST_PARTS:
            raise self._broken("one game in it is too big")

    def _sequence(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while self._peek() != closing:
            yield None
            if self._peek() != closing:
                self._expect(",")
        self._expect(closing)

    def _expect(self, sign: str) -> None:
        if self._peek() != sign:
            raise self._broken(f"{sign} was expected" if self._peek() else "it stops short")
        self._at += 1

    def _peek(self) -> str:
        while True:
            space = _SPACE.match(self._text, self._at)
            self._advance(space.end() if space else self._at)
            if self._at < len(self._text) or not self._fill():
                return self._text[self._at : self._at + 1]

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        """Read on, doubling each time so that a big value is parsed only a few times."""
        more = self._file.read(max(_CHUNK, len(self._text) - self._at))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _broken(self, detail: str) -> Refusal:
        refusal = BadInput(f"This JSON is broken: {detail}.", "Export or copy it again.")
        return at_line(self._line, refusal)
