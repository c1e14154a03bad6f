"""Every way in which the grammar can account for every word of a line."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from cheat_ref.game.cards import SUITS, read_rank
from cheat_ref.game.statements import Play
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.grammar import CLAUSES, PARTS
from cheat_ref.language.speech.lexicon import FILLER, WORDS
from cheat_ref.support.errors import BadInput

_MOST_TOKENS = 150
_MOST_PARSES = 500
_LONGEST_NAME = 12  # in tokens, like the next
_LONGEST_WRITTEN = 24
_TOKEN = re.compile(
    r"[0-9]+(?:'?s\b)?|x(?=[ajqkt]s?\b)|[^\W\d_]+(?:'t\b)?|'(?:s|ve|re)\b|\S", re.IGNORECASE
)
_ELEMENT = re.compile(r"(?P<symbol>'.+'|\w+)(?::(?P<slot>\w+))?(?P<optional>\?)?")
_LEADS_IN = ("OPENER", "THEN", "AND", "LATER", "SORRY", "'allow'")

Slots: TypeAlias = tuple[tuple[str, Any], ...]


class Clause(NamedTuple):
    kind: str
    slots: Slots

    def get(self, slot: str) -> Any:
        return next(iter(self.all(slot)), None)

    def all(self, slot: str) -> list[Any]:
        return [value for name, value in self.slots if name == slot]


Parse: TypeAlias = tuple[Clause, ...]


class Token(NamedTuple):
    word: str
    start: int
    end: int


class _Match(NamedTuple):
    end: int
    value: Any = True
    slots: Slots = ()


def tokens(text: str) -> list[Token]:
    """Words, numbers and signs. "wasn't" is one, and "dad's" is two."""
    found = _TOKEN.finditer(text)
    return [Token(each[0].lower().replace("'t", "t"), *each.span()) for each in found]


@cache
def _phrases(word_class: str) -> dict[str, list[tuple[list[str], object]]]:
    """A class's phrases by their first word, each with its other words and its value."""
    index: dict[str, list[tuple[list[str], object]]] = {}
    for phrase, value in WORDS[word_class].items():
        first, *rest = (token.word for token in tokens(phrase))
        index.setdefault(first, []).append((rest, value))
    return index


@cache
def vocabulary() -> frozenset[str]:
    """Every word that the grammar knows, other than ranks."""
    rules = " ".join(rule for each in (*CLAUSES.values(), *PARTS.values()) for rule in each)
    phrases = " ".join(phrase for each in WORDS.values() for phrase in each)
    return frozenset((*FILLER, *re.findall(r"'(\w+)'", rules), *phrases.split()))


class Parser:
    """For one line. `written` reads a stretch of it in the written notation, if it can be."""

    def __init__(
        self, line: str, roster: Roster, by_suit: bool, written: Callable[[str], Play | None]
    ) -> None:
        self._line, self._roster, self._by_suit, self._written = line, roster, by_suit, written
        self._tokens: list[Token] = []
        self._initials = False

    def parses(self) -> list[Parse]:
        """A letter that is also a word or a rank is taken for a name only if nothing else fits."""
        plain = tokens(self._line.partition("#")[0])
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
            word.endswith("s") and self._roster.exact(word[:-1]) is not None
        ):
            return [Token(word[:-1], start, end - 1), Token("'s", end - 1, end)]
        return [token]

    def _parsed(self, line: list[Token]) -> list[Parse]:
        self._tokens = line
        self._known: dict[tuple[str, int], list[_Match]] = {}
        starts = range(len(line))
        leads = (match for at in starts for each in _LEADS_IN for match in self._match(each, at))
        self._openings = {0, *(match.end for match in leads)}
        self._rests: dict[int, list[Parse]] = {}
        firsts = (0, *(match.end for match in self._match("OPENER", 0)))
        return [
            parse
            for first in firsts
            for at, _ in self._joints(first)
            for parse in self._clauses_from(at)
        ]

    def _clauses_from(self, at: int) -> list[Parse]:
        if at not in self._rests:
            found: dict[Parse, None] = {}
            for kind, rules in CLAUSES.items():
                for end, _, slots in self._any_of(rules, at):
                    clause = Clause(kind, slots)
                    found |= dict.fromkeys((clause, *rest) for rest in self._after_clause(end))
            if len(found) > _MOST_PARSES:
                raise BadInput(
                    "That line could be read too many ways.", "Type it a turn at a time."
                )
            self._rests[at] = list(found)
        return self._rests[at]

    def _after_clause(self, end: int) -> Iterator[Parse]:
        for tail in (end, *(match.end for match in self._match("TAIL", end))):
            for at, joint in self._joints(tail):
                if self._is_end(at):
                    yield ()
                elif at > end or self._tokens[at - 1].end < self._tokens[at].start:
                    for first, *rest in self._clauses_from(at):
                        yield (Clause(first.kind, (*first.slots, *joint)), *rest)

    def _joints(self, at: int) -> Iterator[tuple[int, Slots]]:
        """Where the next clause may start: here, or after words like "then"."""
        yield at, ()
        for match in self._match("AND", at):
            yield match.end, (("after_and", True),)
        for match in self._match("THEN", at):
            yield from self._joints(match.end)

    def _any_of(self, rules: tuple[str, ...], at: int) -> list[_Match]:
        matches = (match for rule in rules for match in self._sequence(rule.split(), at))
        return list(dict.fromkeys(matches))

    def _sequence(self, elements: list[str], at: int) -> list[_Match]:
        matches = [_Match(at)]
        for element in elements:
            matches = [
                _Match(end, True, before.slots + slots)
                for before in matches
                for end, slots in self._element(element, before.end)
            ]
            if not matches:
                break
        return matches

    def _element(self, element: str, at: int) -> Iterator[tuple[int, Slots]]:
        parts = _ELEMENT.fullmatch(element)
        if parts is None:
            slot, _, value = element.partition("=")
            yield at, ((slot, int(value) if value.isdigit() else value),)
            return
        if parts["optional"]:
            yield at, ()
        for match in self._match(parts["symbol"], at):
            kept = ((parts["slot"], match.value),) if parts["slot"] else ()
            yield match.end, match.slots + kept

    def _match(self, symbol: str, at: int) -> list[_Match]:
        if (symbol, at) not in self._known:
            if symbol in PARTS:
                found = self._any_of(PARTS[symbol], at)
            elif symbol in ("START", "END", "OPEN", "CLOSE"):
                found = [_Match(at)] if self._is_edge(symbol, at) else []
            else:
                starts = (each for each in self._past_filler(at) if each < len(self._tokens))
                found = [match for start in starts for match in self._words(symbol, start)]
            self._known[symbol, at] = found
        return self._known[symbol, at]

    def _past_filler(self, at: int) -> range:
        """This position, and those after any filler that starts here."""
        last = at
        while (word := self._word(last)) in FILLER and self._roster.exact(word) is None:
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
        tails = (at, *(match.end for match in self._match("TAIL", at)))
        stops = [stop for tail in tails for stop, _ in self._joints(tail)]
        return any(map(self._is_end, stops)) or (edge == "CLOSE" and len(stops) > len(tails))

    def _words(self, symbol: str, at: int) -> Iterator[_Match]:
        word = self._word(at)
        if symbol.startswith("'"):
            if word == symbol[1:-1]:
                yield _Match(at + 1)
        elif symbol in WORDS:
            yield from self._phrase(symbol, at)
        elif symbol in ("NAME", "INITIAL"):
            yield from self._name(at, symbol == "INITIAL")
        elif symbol == "WRITTEN":
            yield from self._written_play(at)
        elif symbol == "NUMBER":
            is_digits = re.fullmatch("[0-9]{1,4}", word)
            yield from [_Match(at + 1, int(word))] if is_digits else self._phrase("NUMBER_WORD", at)
        elif symbol == "REPEATED":
            if re.fullmatch(r"([ajqkt])\1+", word) and self._roster.exact(word) is None:
                yield _Match(at + 1, slots=(("count", len(word)), ("rank", read_rank(word[0]))))
        else:
            yield from self._rank(symbol, at)

    def _phrase(self, word_class: str, at: int) -> Iterator[_Match]:
        if self._word(at) == "." and self._line[self._tokens[at].end :][:1].isdigit():
            return  # 2.7 is not two sentences
        for rest, value in _phrases(word_class).get(self._word(at), ()):
            ends = [at + 1]
            for word in rest:
                places = (each for end in ends for each in self._past_filler(end))
                ends = [place + 1 for place in places if self._word(place) == word]
            yield from (_Match(end, value) for end in ends)

    def _name(self, at: int, any_start: bool) -> Iterator[_Match]:
        """A whole name, or the start of one that is no other word."""
        roster, word = self._roster, self._word(at)
        is_word = word in vocabulary() or read_rank(word) is not None
        may_shorten = (
            any_start or not is_word or (self._initials and len(word) == 1 and word != "i")
        )
        for end in range(at + 1, min(at + _LONGEST_NAME, len(self._tokens)) + 1):
            text = self._line[self._tokens[at].start : self._tokens[end - 1].end]
            seats = roster.candidates(text)
            if not seats:
                return
            for seat in seats:
                if roster.is_whole(text, seat) or (may_shorten and text[-1].isalpha()):
                    yield _Match(end, seat)

    def _rank(self, kind: str, at: int) -> Iterator[_Match]:
        """RANK is any; RANKS a plural; FACE one that is no number; NUMERAL_RANK one that is."""
        word = self._word(at)
        rank = read_rank(word)
        if rank is None or word == "as" or (rank in SUITS) != self._by_suit:
            return
        is_plural = len(word) > 1 and word.endswith("s")
        is_number = word.isdigit() or word in WORDS["NUMBER_WORD"]
        is_face = not (is_plural or is_number or word == "a" or self._roster.candidates(word))
        if {"RANK": True, "RANKS": is_plural, "FACE": is_face, "NUMERAL_RANK": is_number}[kind]:
            yield _Match(at + 1, rank)
        if kind in ("RANK", "RANKS") and not is_plural and self._word(at + 1) == "'s":
            yield _Match(at + 2, rank)

    def _written_play(self, at: int) -> Iterator[_Match]:
        start, size = self._tokens[at].start, len(self._tokens)
        for end in range(at + 1, min(at + _LONGEST_WRITTEN, size)):
            may_end = self._word(end) == "took" or self._is_edge("CLOSE", end)
            if may_end and (play := self._written(self._line[start : self._tokens[end - 1].end])):
                yield _Match(end, play)
        if play := self._written(self._line[start:]):  # with any #, which free text may hold
            yield _Match(size, play)
