"""Every way in which the grammar can account for every word of a line."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from cheat_ref.game.cards import NUMBER_WORDS, SUITS, read_rank
from cheat_ref.game.statements import Play
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.lexicon import FILLER, WORDS
from cheat_ref.language.speech.matching import (
    Language,
    Match,
    Matcher,
    Slots,
    Token,
    rules_in,
    tokens,
    too_many_ways,
)

_MOST_TOKENS = 150
_MOST_PARSES = 500
_LONGEST_WRITTEN = 24  # in tokens
_LEADS_IN = ("OPENER", "THEN", "AND", "LATER", "SORRY", "'allow'")

STATEMENTS = Language(rules_in(Path(__file__).with_name("statements.grammar")), WORDS)
_CLAUSES = [name[2:] for name in STATEMENTS.rules if name.startswith("a ")]


class Clause(NamedTuple):
    kind: str
    slots: Slots

    def get(self, slot: str) -> Any:
        return next(iter(self.all(slot)), None)

    def all(self, slot: str) -> list[Any]:
        return [value for name, value in self.slots if name == slot]


Parse: TypeAlias = tuple[Clause, ...]


class Parser(Matcher[int]):
    """For one line. `written` reads a stretch of it in the written notation, if it can be."""

    def __init__(
        self, line: str, roster: Roster, by_suit: bool, written: Callable[[str], Play | None]
    ) -> None:
        super().__init__(STATEMENTS, line, roster)
        self._by_suit, self._written = by_suit, written
        self._tokens: list[Token] = []
        self._initials = False

    def parses(self) -> list[Parse]:
        """A letter that is also a word or a rank is taken for a name only if nothing else fits."""
        plain = tokens(self.line.partition("#")[0])
        if len(plain) > _MOST_TOKENS:
            return []
        possessive = [part for token in plain for part in self._without_s(token)]
        readings = [plain] if possessive == plain else [plain, possessive]
        return self._all_of(readings, initials=False) or self._all_of(readings, initials=True)

    def _all_of(self, readings: list[list[Token]], initials: bool) -> list[Parse]:
        self._initials = initials
        return [parse for reading in readings for parse in self._parsed(reading)]

    def _without_s(self, token: Token) -> list[Token]:
        """`jacks` may be "Jack's", and `shes` is "she's"."""
        word, start, end = token
        if word in ("hes", "shes") or (
            word.endswith("s") and self.roster.exact(word[:-1]) is not None
        ):
            return [Token(word[:-1], start, end - 1), Token("'s", end - 1, end)]
        return [token]

    def _parsed(self, line: list[Token]) -> list[Parse]:
        self._tokens = line
        self.start_on(token.word for token in line)
        starts = range(len(line))
        leads = (match for at in starts for each in _LEADS_IN for match in self.match(each, at))
        self._openings = {0, *(match.end for match in leads)}
        self._rests: dict[int, list[Parse]] = {}
        firsts = (0, *(match.end for match in self.match("OPENER", 0)))
        return [
            parse
            for first in firsts
            for at, _ in self._joints(first)
            for parse in self._clauses_from(at)
        ]

    def _clauses_from(self, at: int) -> list[Parse]:
        if at not in self._rests:
            found: dict[Parse, None] = {}
            for kind in _CLAUSES:
                for end, _, slots in self.match(f"a {kind}", at):
                    clause = Clause(kind, slots)
                    found |= dict.fromkeys((clause, *rest) for rest in self._after_clause(end))
            if len(found) > _MOST_PARSES:
                raise too_many_ways()
            self._rests[at] = list(found)
        return self._rests[at]

    def _after_clause(self, end: int) -> Iterator[Parse]:
        for tail in (end, *(match.end for match in self.match("TAIL", end))):
            for at, joint in self._joints(tail):
                if self._is_end(at):
                    yield ()
                elif at > end or self._tokens[at - 1].end < self._tokens[at].start:
                    for first, *rest in self._clauses_from(at):
                        yield (Clause(first.kind, (*first.slots, *joint)), *rest)

    def _joints(self, at: int) -> Iterator[tuple[int, Slots]]:
        """Where the next clause may start: here, or after words like "then"."""
        yield at, ()
        for match in self.match("AND", at):
            yield match.end, (("after_and", True),)
        for match in self.match("THEN", at):
            yield from self._joints(match.end)

    def steps(self, at: int) -> list[tuple[Token, int]]:
        places = (each for each in self._past_filler(at) if each < len(self._tokens))
        return [(self._tokens[each], each + 1) for each in places]

    def _past_filler(self, at: int) -> range:
        """This position, and those after any filler that starts here."""
        last = at
        while (word := self._word(last)) in FILLER and self.roster.exact(word) is None:
            last += 1
        return range(at, last + 1)

    def _word(self, at: int) -> str:
        return self._tokens[at].word if at < len(self._tokens) else ""

    def _is_end(self, at: int) -> bool:
        return len(self._tokens) in self._past_filler(at)

    def _is_edge(self, edge: str, at: int) -> bool:
        if edge == "START":
            return all(token.word in (*FILLER, ",") for token in self._tokens[:at])
        if edge == "OPEN":
            return at in self._openings
        tails = (at, *(match.end for match in self.match("TAIL", at)))
        stops = [stop for tail in tails for stop, _ in self._joints(tail)]
        return any(map(self._is_end, stops)) or (edge == "CLOSE" and len(stops) > len(tails))

    def special(self, symbol: str, at: int) -> Iterator[Match[int]]:
        if symbol in ("START", "END", "OPEN", "CLOSE"):
            yield from [Match(at)] if self._is_edge(symbol, at) else []
        elif symbol == "NUMBER":
            yield from self.numbers(at)
        else:
            for token, after in self.steps(at):
                yield from self._starting_with(symbol, token, after)

    def _starting_with(self, symbol: str, token: Token, after: int) -> Iterator[Match[int]]:
        word = token.word
        if symbol in ("NAME", "INITIAL"):
            is_word = word in STATEMENTS.vocabulary or read_rank(word) is not None
            is_initial = self._initials and len(word) == 1 and word != "i"
            may_shorten = not (is_word or word in NUMBER_WORDS) or is_initial
            yield from self.names(token, after, may_shorten or symbol == "INITIAL")
        elif symbol == "WRITTEN":
            yield from self._written_play(after - 1)
        elif symbol == "REPEATED":
            if re.fullmatch(r"([ajqkt])\1+", word) and self.roster.exact(word) is None:
                yield Match(after, slots=(("count", len(word)), ("rank", read_rank(word[0]))))
        else:
            yield from self._rank(symbol, after - 1)

    def _rank(self, kind: str, at: int) -> Iterator[Match[int]]:
        """RANK is any; RANKS a plural; FACE one that is no number; NUMERAL_RANK one that is."""
        word = self._word(at)
        rank = read_rank(word)
        if rank is None or word == "as" or (rank in SUITS) != self._by_suit:
            return
        is_plural = len(word) > 1 and word.endswith("s")
        is_number = word.isdigit() or word in NUMBER_WORDS
        is_face = not (is_plural or is_number or word == "a" or self.roster.candidates(word))
        if {"RANK": True, "RANKS": is_plural, "FACE": is_face, "NUMERAL_RANK": is_number}[kind]:
            yield Match(at + 1, rank)
        if kind in ("RANK", "RANKS") and not is_plural and self._word(at + 1) == "'s":
            yield Match(at + 2, rank)

    def _written_play(self, at: int) -> Iterator[Match[int]]:
        start, size = self._tokens[at].start, len(self._tokens)
        for end in range(at + 1, min(at + _LONGEST_WRITTEN, size)):
            may_end = self._word(end) == "took" or self._is_edge("CLOSE", end)
            if may_end and (play := self._written(self.line[start : self._tokens[end - 1].end])):
                yield Match(end, play)
        if play := self._written(self.line[start:]):  # with any #, which free text may hold
            yield Match(size, play)
