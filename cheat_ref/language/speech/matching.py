"""Matching a grammar's rules to a line's words. Statements, questions and wishes all use this.

A `.grammar` file gives each rule's name and a colon, then its forms, one to a line. A line that is
indented further goes on from the one above.

In a form, `UPPER` is a class of the lexicon or one that the matcher knows, `lower` is another
rule, and `'in turn|next'` is either of those phrases. `'~go up'` is that verb in any tense.
`A|B` is either, `X?` may be left out, and `X*` may come any number of times. `X:slot` keeps what
it matched, and `slot=value` matches nothing and keeps a value.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from cheat_ref.game.cards import NUMBER_WORDS
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.inflection import phrases_of
from cheat_ref.support.errors import BadInput

T = TypeVar("T")
P = TypeVar("P", bound=Hashable)  # a place in a line
Slots: TypeAlias = tuple[tuple[str, Any], ...]

_MOST_MATCHES = 2000
_TOKEN = re.compile(
    r"[0-9]+(?:'?s\b)?|x(?=[ajqkt]s?\b)|[^\W\d_]+(?:'t\b)?|'(?:s|ve|re|ll|d|m)\b|\S", re.IGNORECASE
)
_SYMBOL = r"(?:'[^']+'|\w+)(?::[\w.]+)?"
_ELEMENT = re.compile(
    rf"(?P<slot>[\w.]+)=(?P<value>\S+)|(?P<symbols>{_SYMBOL}(?:\|{_SYMBOL})*)(?P<times>[?*]?)"
)


class Token(NamedTuple):
    word: str
    start: int
    end: int


class Match(NamedTuple, Generic[P]):
    end: P
    value: Any = True
    slots: Slots = ()


class _Element(NamedTuple):
    symbols: list[tuple[str, str]]  # each with its slot, or ""
    times: str
    kept: Slots  # by an element that matches nothing


class _Form(NamedTuple):
    elements: list[_Element]
    needs: list[set[str]]  # one symbol from each
    musts: list[str]  # the symbols that have no alternative


def tokens(text: str) -> list[Token]:
    """Words, numbers and signs. "wasn't" is one, and "dad's" is two."""
    found = _TOKEN.finditer(text)
    return [Token(each[0].lower().replace("'t", "t"), *each.span()) for each in found]


def all_of(slots: Slots, slot: str) -> list[Any]:
    return [value for name, value in slots if name == slot]


def one_of(slots: Slots, slot: str) -> Any:
    """The slot's value, or None. Refuses a parse that gave it two."""
    values = all_of(slots, slot) or [None]
    if values.count(values[0]) < len(values):
        raise BadInput("One part of that line contradicts another.")
    return values[0]


def too_many_ways() -> BadInput:
    return BadInput("That line could be read too many ways.", "Type it a turn at a time.")


def _distinct(found: list[T]) -> list[T]:
    return list(dict.fromkeys(found)) if len(found) > 1 else found


def _elements(rule: str) -> list[_Element]:
    elements = []
    for found in _ELEMENT.finditer(rule):
        if value := found["value"]:
            kept = ((found["slot"], int(value) if value.isdigit() else value),)
            elements.append(_Element([], "", kept))
        else:
            symbols = re.findall(r"('[^']+'|\w+)(?::([\w.]+))?", found["symbols"])
            elements.append(_Element(symbols, found["times"], ()))
    return elements


@cache
def _forms_of(rule: tuple[str, ...]) -> list[_Form]:
    forms = []
    for elements in map(_elements, rule):
        needed = (each.symbols for each in elements if each.symbols and not each.times)
        needs = [{symbol for symbol, _ in each} for each in needed]
        musts = [symbol for need in needs if len(need) == 1 for symbol in need]
        forms.append(_Form(elements, needs, musts))
    return forms


def rules_in(path: Path) -> dict[str, tuple[str, ...]]:
    text = re.sub(r"(?m)^#.*$", "", path.read_text(encoding="utf-8"))
    blocks = re.split(r"\n(?=\w)", re.sub(r"\n {3,}", " ", text).strip())
    parts = (block.partition(":") for block in blocks)
    return {name: tuple(map(str.strip, forms.strip().splitlines())) for name, _, forms in parts}


class Language:
    """Rules, and the classes of words that they name."""

    def __init__(
        self, rules: Mapping[str, tuple[str, ...]], words: Mapping[str, Mapping[str, object]]
    ) -> None:
        self.rules, self.words = rules, words
        self._seconds: dict[str, dict[str, list[tuple[list[str], str]]]] = {}

    @cached_property
    def classes(self) -> dict[str, Mapping[str, object]]:
        """Those of the lexicon, and the phrases that the rules quote."""
        quoted = set(re.findall("'[^']+'", " ".join(map(" ".join, self.rules.values()))))
        return {**{each: phrases_of(each.strip("'").split("|")) for each in quoted}, **self.words}

    @cached_property
    def _by_first_word(self) -> dict[str, dict[str, list[tuple[list[str], object]]]]:
        index: dict[str, dict[str, list[tuple[list[str], object]]]] = {}
        for symbol, phrases in self.classes.items():
            for phrase, value in phrases.items():
                first, *rest = phrase.split()
                index.setdefault(first, {}).setdefault(symbol, []).append((rest, value))
        return index

    def phrases(self, symbol: str, first: str) -> list[tuple[list[str], object]]:
        """The phrases of a class that start with this word: their other words, and their values."""
        return self._by_first_word.get(first, {}).get(symbol, [])

    def _by_second_word(self, first: str) -> dict[str, list[tuple[list[str], str]]]:
        """The rest of each phrase that starts so, and its class. A lone word is its own second."""
        if first not in self._seconds:
            index: dict[str, list[tuple[list[str], str]]] = {}
            for symbol, phrases in self._by_first_word[first].items():
                for rest, _ in phrases:
                    index.setdefault(rest[0] if rest else first, []).append((rest, symbol))
            self._seconds[first] = index
        return self._seconds[first]

    def classes_spelt_by(self, words: set[str]) -> set[str]:
        indexes = map(self._by_second_word, words & self._by_first_word.keys())
        return {
            symbol
            for index in indexes
            for second in index.keys() & words
            for rest, symbol in index[second]
            if words.issuperset(rest)
        }

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word that it knows, other than ranks."""
        return frozenset(" ".join(map(" ".join, self.classes.values())).split())


class Matcher(Generic[P]):
    """For one line. A subclass says which words may come next, and adds symbols of its own."""

    def __init__(self, language: Language, line: str, roster: Roster) -> None:
        self.language, self.line, self.roster = language, line, roster

    def start_on(self, words: Iterable[str]) -> None:
        """Before any matching. `words` are all that `steps` will give from now on."""
        self._known: dict[tuple[str, P], list[Match[P]]] = {}
        self._forms: dict[str, list[_Form]] = {}
        self._present = set(words)
        self._absent = self.language.classes.keys() - self.language.classes_spelt_by(self._present)

    def _possible_forms(self, rule: str) -> list[_Form]:
        """Most of a grammar needs some word that the line lacks, and so is never tried."""
        if rule not in self._forms:
            forms = self._forms[rule] = _forms_of(self.language.rules[rule])  # if it names itself
            self._forms[rule] = [
                form
                for form in forms
                if self._absent.isdisjoint(form.musts) and all(map(self._has_any, form.needs))
            ]
            if not self._forms[rule]:
                self._absent.add(rule)
        return self._forms[rule]

    def _has_any(self, symbols: set[str]) -> bool:
        for symbol in symbols - self._absent:
            if symbol not in self.language.rules or self._possible_forms(symbol):
                return True
        return False

    def steps(self, at: P) -> list[tuple[Token, P]]:
        """Each word that could be read next, and the place after it."""
        raise NotImplementedError

    def special(self, symbol: str, at: P) -> Iterator[Match[P]]:
        """The matches of a symbol that is neither a rule nor a class of words."""
        raise NotImplementedError

    def match(self, symbol: str, at: P) -> list[Match[P]]:
        if symbol in self._absent:
            return []
        if (known := self._known.get((symbol, at))) is not None:
            return known
        if symbol in self.language.rules:
            found = []
            for form in self._possible_forms(symbol):
                for end, slots in self._sequence(form.elements, at):
                    found.append(Match(end, slots or True, slots))
        elif symbol in self.language.classes:
            found = self.phrase(symbol, at)
        else:
            found = list(self.special(symbol, at))
        known = self._known[symbol, at] = _distinct(found)
        return known

    def _sequence(self, form: list[_Element], at: P) -> list[tuple[P, Slots]]:
        reached: list[tuple[P, Slots]] = [(at, ())]
        for symbols, times, kept in form:
            if kept:
                reached = [(end, slots + kept) for end, slots in reached]
                continue
            further = self._after(symbols, reached)
            reached = reached + further if times else further
            while further and times == "*" and len(reached) <= _MOST_MATCHES:
                further = self._after(symbols, further)
                reached += further
            if not reached:
                break
            if len(reached) > _MOST_MATCHES:
                raise too_many_ways()
        return reached

    def _after(
        self, symbols: list[tuple[str, str]], reached: list[tuple[P, Slots]]
    ) -> list[tuple[P, Slots]]:
        further = []
        for at, slots in reached:
            for symbol, slot in symbols:
                if symbol not in self._absent:
                    for end, value, inner in self.match(symbol, at):
                        kept = ((slot, value),) if slot else inner
                        further.append((end, slots + kept))
        return _distinct(further)

    def phrase(self, symbol: str, at: P) -> list[Match[P]]:
        found = []
        for token, after in self.steps(at):
            if token.word == "." and self.line[token.end :][:1].isdigit():
                continue  # 2.7 is not two sentences
            for rest, value in self.language.phrases(symbol, token.word):
                if self._present.issuperset(rest):
                    found += [Match(end, value) for end in self._past(rest, after)]
        return found

    def _past(self, words: list[str], at: P) -> list[P]:
        ends = [at]
        for word in words:
            ends = [end for each in ends for by, end in self.steps(each) if by.word == word]
        return ends

    def numbers(self, at: P) -> Iterator[Match[P]]:
        for token, after in self.steps(at):
            if re.fullmatch("[0-9]{1,4}", token.word):
                yield Match(after, int(token.word))
            elif token.word in NUMBER_WORDS:
                yield Match(after, NUMBER_WORDS.index(token.word))

    def names(self, first: Token, after: P, may_shorten: bool) -> Iterator[Match[P]]:
        """A whole name that starts with this word, or else the start of one."""
        reached = [(first, after)]
        while reached:
            last, end = reached.pop()
            text = self.line[first.start : last.end]
            if seats := self.roster.candidates(text):
                reached += [step for step in self.steps(end) if step[0].start >= last.end][:1]
            for seat in seats:
                if self.roster.is_whole(text, seat) or (may_shorten and text[-1].isalpha()):
                    yield Match(end, seat)
