"""From a typed line to a statement: where the names end, and where free text begins."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from cheat_ref.game import statements as said
from cheat_ref.game.deal import MOST_PLAYERS, Seat, Setup
from cheat_ref.game.pack import Pack
from cheat_ref.game.statements import Correction, Overrulable, Statement
from cheat_ref.notation.grammar import Grammar
from cheat_ref.notation.names import Roster
from cheat_ref.notation.suggestions import FIRST_WORDS, likely_lines, likely_need
from cheat_ref.rule_files.settings import read_setting
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import nearest, quoted, safe

LONGEST_LINE = 2000
_REMEMBERED_LINES = 8192
_Key = tuple[Seat | None, str]  # whose name starts a line, and the rest of it
_MOST_NAME_WORDS = 3 * MOST_PLAYERS

_FREE_TEXT = re.compile(
    r"(?P<verb>note|rule|foul(?:s|ed)?|(?:fix|insert) +(?P<number>[0-9]+))(?:[: ]+|$|(?=#))"
    r"(?P<text>.*)",
    re.IGNORECASE | re.ASCII,
)
_ALLOW = re.compile(r"allow[: ]+(.+)", re.IGNORECASE | re.ASCII)
_NAME_ENDS = re.compile(r" +|(?=[+-][ .!]*(?:#|$))")
_AND = re.compile(r" *, *(?:and )?| +(?:and|&) +", re.IGNORECASE)
_SETTING = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|[^#])*+""")
_CARDS = re.compile(r"\bwith\b|\b(?:10|[2-9atjqk])[cdh♣♦♥♠]|\d.* w\w* +\w", re.IGNORECASE)
_TYPOGRAPHY = str.maketrans("‘’ʼ`´−–", "'''''--")


def check_length(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"That line is over {LONGEST_LINE:,} characters long.", "Shorten it.")


def without_comment(setting: str) -> str:
    """A `key=value` up to any `#` that is not inside quotes."""
    found = _SETTING.match(setting[: LONGEST_LINE + 1])
    return found[0].strip() if found else setting


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def has_free_text(statement: Statement) -> bool:
    """Whether a `#` on its line could be part of what it says."""
    play = statement.play if isinstance(statement, said.Fix | said.Insert) else statement
    return isinstance(play, said.Note | said.Foul | said.Rule)


def may_name_cards(line: str) -> bool:
    """Whether even a misspelt line might say which cards went down."""
    return bool(_CARDS.search(line))


def _before_comment(text: str) -> str:
    return text.partition("#")[0].rstrip()


def _names_only(statement: Statement, seat: Seat | None) -> bool:
    """Whether it mentions no player but `seat`, and so reads the same at any table."""
    if isinstance(statement, said.Call):
        is_bare = statement.claimant is None and getattr(statement.finding, "about", None) is None
        return is_bare and statement.seats == (seat,)
    return isinstance(statement, said.Claim | said.Pass | said.Discard) and statement.seat == seat


def _remember(known: dict[Any, Statement], key: object, statement: Statement) -> None:
    if len(known) < _REMEMBERED_LINES:
        known[key] = statement


@lru_cache(maxsize=16)
def _known_with(pack: Pack) -> dict[_Key, Statement]:
    return {}


class Reader:
    """Reads lines for one table of players. What a line means never depends on the state."""

    def __init__(self, names: tuple[str, ...], pack: Pack) -> None:
        self.roster = Roster(names)
        self._grammar = Grammar(self.roster, pack)
        self._seats = {name: seat for seat, name in enumerate(names)}
        self._known: dict[str, Statement] = {}
        self._known_anywhere = _known_with(pack)

    def read(self, line: str) -> Statement:
        """The usual lines are said again and again, so each is worked out only once."""
        name, _, words = line.partition(": ")
        seat = self._seats.get(name)
        key = (None, line) if seat is None else (seat, words)
        return (
            self._known_anywhere.get(key) or self._known.get(line) or self._read_afresh(line, key)
        )

    def reads(self, line: str) -> bool:
        try:
            return len(line) <= LONGEST_LINE and self._line(safe(line).strip()) is not None
        except Refusal:
            return False

    def _read_afresh(self, line: str, key: _Key) -> Statement:
        check_length(line)
        bare, bare_key = _before_comment(line), (key[0], _before_comment(key[1]))
        if statement := self._known_anywhere.get(bare_key) or self._known.get(bare):
            return statement
        text = safe(line).strip()
        statement = self._line(text)
        if statement is None:
            raise self._unreadable(text)
        if _names_only(statement, key[0]) and ":" not in bare_key[1]:
            _remember(self._known_anywhere, bare_key, statement)
        elif not has_free_text(statement):
            _remember(self._known, bare, statement)
        return statement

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
        tidy = " ".join(text.partition("#")[0].lower().split()).rstrip("!. ")
        if not tidy.isascii() or "`" in tidy:
            tidy = tidy.translate(_TYPOGRAPHY)
        if seats and tidy.startswith("allow "):
            return _overruling(self._grammar.read(tidy.removeprefix("allow "), seats))
        return self._grammar.read(tidy, seats)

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
        play = None if nested else self._line(text, nested=True)
        if nested or isinstance(play, Correction):
            raise BadInput("A correction can't hold another.", "Give them one at a time.")
        correction = said.Fix if verb.startswith("fix") else said.Insert
        return correction(int(found["number"]), play) if play else None

    def _unreadable(self, text: str) -> Refusal:
        names = self.roster.names
        if need := likely_need(text, self.roster):
            return BadInput(f"Can't read {quoted(text)}.", need)
        head = text.partition(":" if ":" in text else " ")[0]
        could_be_name = head[:1].isalpha() and not (
            self.reads(head) or self.roster.candidates(head)
        )
        if could_be_name and self.reads(f"{names[0]}: {text[len(head) :].lstrip(': ')}"):
            refusal = self.roster.stranger(head)
            meant = nearest(head, (*names, *FIRST_WORDS), cutoff=0.5)
            guesses = iter([meant + text[len(head) :]] if meant else [])
        else:
            refusal = BadInput(f"Can't read {quoted(text)}.", EXAMPLES)
            guesses = likely_lines(text, names)
        if likely := next(filter(self.reads, guesses), None):
            refusal.advice = f"Did you mean: {likely}"
        return refusal


EXAMPLES = "A claim looks like 2 7, and a call like NAME+ (right) or NAME- (wrong)."


def _overruling(statement: Statement | None) -> Statement | None:
    if statement is None:
        return None
    if not isinstance(statement, Overrulable):
        raise BadInput("`allow` goes only before a claim, a call or a discard.", "Leave it off.")
    return replace(statement, allow=True)


_readers = lru_cache(maxsize=64)(Reader)  # the same friends play many games, and repeat many lines


def reader_for(setup: Setup) -> Reader:
    return _readers(setup.players, setup.pack)
