"""From a typed line to a statement: where the names end, and where free text begins."""

import re
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Edit, Overrulable, Play, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.language.as_written import AsWritten
from cheat_ref.language.roster import Roster
from cheat_ref.language.suggestions import is_unknown, likely_lines, likely_need
from cheat_ref.language.written import TYPOGRAPHY, Grammar, tidy
from cheat_ref.rule_files.settings import read_setting
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import quoted, safe

LONGEST_LINE = 2000
_MOST_NAME_WORDS = 3 * MOST_PLAYERS

_FREE_TEXT = re.compile(
    r"(?P<verb>note|rule|foul(?:s|ed)?|(?:fix|insert) +(?P<number>[0-9]+))(?:[: ]+|$|(?=#))"
    r"(?P<text>.*)",
    re.IGNORECASE | re.ASCII,
)
_ALLOW = re.compile(r"allow[: ]+(.+)", re.IGNORECASE | re.ASCII)
_NAME_ENDS = re.compile(r" +|(?=(?:[+-]|['’]s out)[ .!]*(?:#|$))")
_AND = re.compile(r" *, *(?:and )?| +(?:and|&) +", re.IGNORECASE)
_SETTING = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|[^#])*+""")
_CARDS = re.compile(r"\bwith\b|\b(?:10|[2-9atjqk])[cdh♣♦♥♠]|\d.* w\w* +\w", re.IGNORECASE)


class Unreadable(BadInput):
    """A line that is like nothing in the notation. Its `way_on` is what it may be a slip for."""


def check_length(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"That line is over {LONGEST_LINE:,} characters long.", "Shorten it.")


def without_comment(setting: str) -> str:
    """A `key=value` up to any `#` that is not inside quotes."""
    found = _SETTING.match(setting[: LONGEST_LINE + 1])
    return found[0].strip() if found else setting


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def may_name_cards(line: str) -> bool:
    """Whether even a misspelt line might say which cards went down."""
    return bool(_CARDS.search(line))


class Reader:
    """Reads lines for one game, as it stands."""

    def __init__(self, game: LiveGame, me: Seat | None = None) -> None:
        names, pack = game.setup.players, game.table.pack
        self._game = game
        self.roster = Roster(names, me)
        self._pack = pack
        self._as_written = AsWritten(self.roster, pack, self._written_play).read
        self._grammar = Grammar(self.roster, pack)

    def read(self, line: str) -> Statement:
        """What a line means. Refuses one that can't be read, or could mean two things."""
        check_length(line)
        if usual := self._as_written(line.partition("#")[0]):
            return usual
        text = safe(line).strip()
        statement = self._any(text)
        if statement is None:
            raise self._unreadable(text)
        return statement

    def cards_left(self, line: str) -> said.Final | None:
        """The answer to "Cards left?": by name, or in seat order with or without those gone."""
        table, final = self._game.table, None
        with suppress(Refusal):
            final = self.read(f"final {line}")
        if not isinstance(final, said.Final) or set(final.hands) == {None}:
            return None
        if len(final.hands) != len(table.playing):
            return final
        given = dict.fromkeys(table.out, 0) | dict(zip(table.playing, final.hands, strict=True))
        return said.Final(tuple(map(given.get, range(len(table.names)))))

    def play_in(self, text: str) -> Play | None:
        """The one play that some words of a question tell of, if they do."""
        with suppress(Refusal):
            statement = self._any(text)
            return statement if isinstance(statement, Play) else None
        return None

    def reads(self, line: str) -> bool:
        try:
            return len(line) <= LONGEST_LINE and self._any(safe(line).strip()) is not None
        except Refusal:
            return False

    def _any(self, text: str, before: int | None = None) -> Statement | None:
        """The written notation comes first, so that no line of it ever changes its meaning.

        `before` is the number of the statement that this one is to go before, in a correction.
        """
        try:
            statement = self._line(text, nested=before is not None)
        except Refusal:
            if statement := self._spoken(text, before):
                return statement
            raise
        return statement or self._spoken(text, before)

    def _spoken(self, text: str, before: int | None) -> Statement | None:
        from cheat_ref.language.speech import Parser, Scene, understood

        line, standing = text.translate(TYPOGRAPHY), len(self._game.steps)
        parses = Parser(line, self.roster, self._pack.by_suit, self._written_play).parses()
        statements = standing if before is None else max(0, min(standing, before - 1))
        return understood(text, parses, Scene(self._game, statements))

    def _written_play(self, text: str) -> Play | None:
        try:
            statement = self._line(text, nested=True)
        except Refusal:
            return None
        return statement if isinstance(statement, Play) else None

    def _line(self, text: str, nested: bool = False) -> Statement | None:
        """Try `Name:`, then the line with no name, then `allow`, then a name with no colon."""
        head, colon, rest = text.partition(":")
        if colon and "#" not in head:
            seat = self.roster.exact(head)
            if seat is not None:
                return self._body(rest.strip(), (seat,), nested)
            if not _FREE_TEXT.match(text) and (statement := self._after_names(head, rest, nested)):
                return statement
        if statement := self._body(text, (), nested):
            return statement
        if (found := _ALLOW.fullmatch(text)) and not _ALLOW.match(found[1].partition(":")[0]):
            return _overruling(self._line(found[1], nested))
        for head, rest in self._splits(text):
            if statement := self._after_names(head, rest, nested):
                return statement
        return None

    def _splits(self, text: str) -> list[tuple[str, str]]:
        """Each place where a name could end: after a whole name first, then longest first."""
        gaps = islice(_NAME_ENDS.finditer(text.partition("#")[0]), _MOST_NAME_WORDS)
        splits = [(text[: gap.start()], text[gap.end() :]) for gap in gaps][::-1]
        return sorted(splits, key=lambda split: self.roster.exact(split[0]) is None)

    def _after_names(self, head: str, rest: str, nested: bool) -> Statement | None:
        names = [head] if self.roster.candidates(head) else _AND.split(head.strip())
        options = [self.roster.candidates(name) for name in names]
        if not all(options):
            return None
        seats = tuple(dict.fromkeys(option[0] for option in options))
        statement = self._body(rest.strip(), seats, nested)
        if statement:  # only now is it worth refusing a prefix that fits two players
            for name in names:
                self.roster.find(name)
        return statement

    def _body(self, text: str, seats: tuple[Seat, ...], nested: bool) -> Statement | None:
        if found := _FREE_TEXT.fullmatch(text):
            return self._with_free_text(found, seats, nested)
        words = tidy(text.partition("#")[0])
        if seats and words.startswith("allow "):
            return _overruling(self._grammar.read(words.removeprefix("allow "), seats))
        return self._grammar.read(words, seats)

    def _with_free_text(
        self, found: re.Match[str], seats: tuple[Seat, ...], nested: bool
    ) -> Statement | None:
        verb, text = found["verb"].lower(), found["text"].strip()
        if verb.startswith("foul"):
            return said.Foul(seats[0], text) if len(seats) == 1 else None
        if seats or not text:
            return None
        if verb == "note":
            return said.Note(text)
        if verb == "rule":
            return said.Rule(*read_setting(without_comment(text)))
        play = None if nested else self._any(text, before=int(found["number"]))
        if nested or isinstance(play, Edit):
            raise BadInput(
                "A correction holds one statement, and no other correction.",
                "Give them one at a time.",
            )
        correction = said.Fix if verb.startswith("fix") else said.Insert
        return correction(int(found["number"]), play) if play else None

    def _unreadable(self, text: str) -> Refusal:
        if need := likely_need(text, self.roster):
            return BadInput(f"Can't read {quoted(text)}.", need)
        head = text.partition(":" if ":" in text else " ")[0]
        could_be_name = head[:1].isalpha() and (":" in text or is_unknown(head, self.roster))
        as_known = f"{self.roster.names[0]}: {text[len(head) :].lstrip(': ')}"
        is_stranger = could_be_name and not self.roster.candidates(head) and self.reads(as_known)
        examples = "A claim looks like 2 7, and a call like NAME+ (right) or NAME- (wrong)."
        refusal: Refusal = Unreadable(f"Can't read {quoted(text)}.", examples)
        if is_stranger:
            refusal = self.roster.stranger(head)
        if likely := next(filter(self.reads, likely_lines(text, self.roster)), ""):
            refusal.advice = ""
            refusal.offering("Did you mean this?", likely)
        return refusal


def _overruling(statement: Statement | None) -> Statement | None:
    if statement is None:
        return None
    if not isinstance(statement, Overrulable):
        raise BadInput("`allow` goes only before a claim, a call or a discard.", "Leave it off.")
    return replace(statement, allow=True)
