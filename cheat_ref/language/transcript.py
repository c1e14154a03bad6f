"""Transcript files: splitting them into games, and replaying each as far as it holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

from cheat_ref.game.deal import (
    EXPORT_WORDS,
    HEADER_WORDS,
    NEWER_EXPORT_WORDS,
    NEWER_HEADER_WORDS,
    Setup,
)
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.rule_set import AT_SET_UP, Rules
from cheat_ref.game.statements import Statement
from cheat_ref.game.timeline import MOST_STATEMENTS
from cheat_ref.language.header import Seating, read_handicaps, split_names
from cheat_ref.language.reader import (
    LONGEST_LINE,
    Reader,
    check_length,
    is_blank,
    without_comment,
)
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import did_you_mean, quoted

_HEADER = re.compile(r"\s*([A-Za-z-]++)(\s[^:#]*+)?:(.*)")
_SEPARATOR = re.compile(r"\s*-{3,}\s*(?:#.*)?")
_LONGEST_MARK = 8 * LONGEST_LINE
_EXTRAS = EXPORT_WORDS | NEWER_EXPORT_WORDS
_REPEATABLE = ("set", "hand")
_MOST_LINES = 3 * MOST_STATEMENTS  # of one game: enough to see that it is over the limit
LONGEST_EXPORT_LINE = 1 << 20
EXPORT_MARK = "#@"  # starts a comment that tells when the statement was typed, and how


class SourceLine(Struct, frozen=True, gc=False):
    number: int
    text: str


class Field(NamedTuple):
    """A header line: `key: value`, or `hand NAME: value`."""

    number: int
    key: str
    value: str
    name: str = ""


@dataclass
class Transcript:
    """One game's lines, sorted but not yet understood."""

    beside: Path | None = None  # the folder in which to look for its rule file
    header: list[Field] = field(default_factory=list)
    lines: list[SourceLine] = field(default_factory=list)
    extras: list[Field] = field(default_factory=list)  # export headers, which a replay ignores
    marks: dict[int, str] = field(default_factory=dict)  # by line number; see EXPORT_MARK

    @property
    def size(self) -> int:
        return len(self.header) + len(self.extras) + len(self.lines)

    @property
    def first_line(self) -> int:
        return (self.header or self.extras or self.lines)[0].number

    def value(self, key: str) -> str:
        for each in self.header:
            if each.key == key:
                return each.value
        return ""

    def rules(self) -> Rules:
        settings = [each.value for each in self.header if each.key == "set"]
        name = self.value("rules") or library.HOUSE
        if name in library.NEWER and any(each.key == "rules-name" for each in self.extras):
            return library.preset_rules(name).changed(read_settings(settings), AT_SET_UP)
        return library.load(name, settings, self.beside)

    def played(self, order: dates.Order | None) -> dates.Played:
        """The header's date. `order` settles one that could be read two ways."""
        found = next((each for each in self.header if each.key == "date" and each.value), None)
        if found is None:
            return None
        readings = dates.readings(found.value)
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        if readings and order:
            return readings[order]
        fault = "could be two dates" if readings else "is not a whole date"
        other_way = ", or add --day-first or --month-first" if readings else ""
        advice = f"Write it like 2026-01-13{other_way}."
        raise at_line(found.number, BadInput(f"{quoted(found.value)} {fault}.", advice))

    def check_date(self) -> None:
        """For a replay, which needs no date, so that either order will do."""
        if not self.value("date"):
            return
        played = min(map(self.played, get_args(dates.Order)), key=str)
        try:
            if not self.extras:  # an export is as it was stored
                dates.check_not_ahead(played)
        except Refusal as refusal:
            line = next(each.number for each in self.header if each.key == "date")
            raise at_line(line, refusal) from None

    def setup(self, rules: Rules | None = None) -> Setup:
        """The game as dealt, under the header's rules unless others are given."""
        try:
            self._check_header()
            setup = self._seating().set_up(rules or self.rules())
            return replace(setup, format_2_gaps=True) if self._has_format_2_gaps else setup
        except Refusal as refusal:
            refusal.line = refusal.line or self._line_at_fault(refusal)
            raise

    @property
    def _has_format_2_gaps(self) -> bool:
        keys = ("format-version", "gaps-format")
        return any(each.key in keys and each.value == "2" for each in self.extras)

    def _seating(self) -> Seating:
        return Seating(
            players=split_names(self.value("players")),
            dealer=self.value("dealer"),
            first=self.value("first"),
            counts=self.value("counts"),
            hands=[(each.name, each.value) for each in self.header if each.key == "hand"],
            pile=self.value("pile"),
            virtual=self.value("deal").lower() == "virtual",
            calls_only=self.value("record-only").lower() == "calls",
            stock=self.value("stock-cards"),
            handicaps=read_handicaps(self.value("handicap")),
        )

    def _check_header(self) -> None:
        seen = set()
        for number, key, value, _ in self.header:
            try:
                check_length(f"{key}: {value}")
                if key in seen and key not in _REPEATABLE:
                    raise BadInput(f"{key}: is given twice.", "Put a line of --- between games.")
                if key == "deal" and value.lower() not in ("real", "virtual"):
                    raise Refusal("deal", f"A deal is real or virtual, not {quoted(value)}.")
                if key == "record-only" and value.lower() != "calls":
                    raise BadInput("Only the calls can be kept alone.", "Type: record-only: calls")
            except Refusal as refusal:
                refusal.line = number
                raise
            seen.add(key)
        if "players" not in seen:
            slip = self.lines and did_you_mean(self.lines[0].text.partition(":")[0], HEADER_WORDS)
            advice = f"{slip or ''} Start with a line like: players: Ann, Bo, Cy".strip()
            raise Refusal("players", "This game doesn't say who is playing.", advice)

    def _line_at_fault(self, refusal: Refusal) -> int:
        """The first line that, with the players and the lines above it, is refused this way."""
        players = [each for each in self.header if each.key == "players"]
        others = [each for each in self.header if each.key != "players"]
        for length in range(min(len(others), 100) + 1 if players else 0):
            part = Transcript(self.beside, players + others[:length])
            try:
                part._seating().set_up(part.rules())
            except Refusal as earlier:
                if earlier.message == refusal.message:
                    return part.header[-1].number
        return self.first_line


def split_games(lines: Iterable[str], beside: Path | None = None) -> Iterator[Transcript]:
    """One game at a time, so that a file of any size can be read."""
    game = Transcript(beside)
    for number, text in enumerate(lines, 1):
        if text[:1].isalnum() and 0 < len(game.lines) < _MOST_LINES:  # nearly every line
            game.lines.append(SourceLine(number, text))
        elif is_blank(text):
            if text.startswith(EXPORT_MARK) and len(game.marks) < _MOST_LINES:
                game.marks[number] = text[:_LONGEST_MARK]
        elif "---" in text and _SEPARATOR.fullmatch(text):
            if game.size:
                yield game
            game = Transcript(beside)
        elif game.size < _MOST_LINES:
            if not game.lines and (found := _header_field(number, text)):
                (game.extras if found.key in _EXTRAS else game.header).append(found)
            else:
                game.lines.append(SourceLine(number, text))
    if game.size:
        yield game


def _header_field(number: int, text: str) -> Field | None:
    found = _HEADER.fullmatch(text)
    if found is None:
        return None
    key, name, value = found[1].lower(), (found[2] or "").strip(), found[3]
    if key in _EXTRAS and not name:
        return Field(number, key, value.strip())
    if key not in HEADER_WORDS | NEWER_HEADER_WORDS or (name and key != "hand"):
        return None
    value = without_comment(value) if key == "set" else value.partition("#")[0].strip()
    return Field(number, key, value, name)


def misplaced_header(line: SourceLine) -> Refusal | None:
    """A better reason than "can't read", where the line is a header that came too late."""
    if found := _header_field(line.number, line.text):
        advice = "Headers go above the statements, and a line of --- goes between games."
        return BadInput(f"{found.key}: comes after the first statement.", advice)
    return None


class Replay(NamedTuple):
    game: LiveGame | None  # as far as it held; None if the header was refused
    refusal: Refusal | None
    refused: Statement | None = None  # if the line could be read


def replay(transcript: Transcript) -> Replay:
    """Rule on each line, up to the first that is refused."""
    try:
        game = LiveGame(transcript.setup())
        transcript.check_date()
    except Refusal as refusal:
        return Replay(None, refusal)
    read, say = Reader(game).read, game.say
    for line in transcript.lines:
        statement = None
        try:
            statement = read(line.text)
            say(statement)
        except Refusal as error:
            reason = misplaced_header(line) or error
            reason.line = line.number
            return Replay(game, reason, statement)
    return Replay(game, None)
