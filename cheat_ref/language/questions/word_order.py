"""Reading a question in the order of a statement.

"What can Bo play" is "Bo can play what": the words that a question brings to its front are held,
and may be read at any later place. So one rule serves a statement and every question about it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cheat_ref.game.cards import SUITS, read_rank
from cheat_ref.language.questions.lexicon import ALSO_READ_AS, AUXILIARIES, SPELT_OUT
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.matching import Language, Match, Matcher, Token, tokens

_SHORTEST_PART_OF_A_NAME = 3


class Place(NamedTuple):
    at: int
    held: tuple[tuple[int, ...], ...] = ()
    rest: tuple[int, ...] = ()  # of the held words that are being read


def spelt_out(line: str, roster: Roster, vocabulary: frozenset[str]) -> list[Token]:
    """Its tokens, with "cant" as two and "anns" as a name and its 's."""
    found: list[Token] = []
    for word, start, end in tokens(line):
        if found and found[-1].word == "each" and word in ("turn", "go", "play", "time", "claim"):
            found[-1] = found[-1]._replace(word="every")  # so that "two each" is only of the deal
        if word in ("card", "cards") and [each.word for each in found[-2:]] == ["number", "of"]:
            found[-2] = found[-2]._replace(word="amount")  # so that "number" is only a rank
        is_name = roster.exact(word) is not None
        is_word = word in vocabulary or (read_rank(word) and line[start].islower())
        if word in SPELT_OUT and not is_name:
            found += [Token(each, start, end) for each in SPELT_OUT[word].split()]
        elif word[-1] == "s" and not (is_name or is_word) and roster.exact(word[:-1]) is not None:
            found += [Token(word[:-1], start, end - 1), Token("'s", end - 1, end)]
        else:
            found.append(Token(word, start, end))
    return found


def _spellings(word: str) -> tuple[str, ...]:
    return word, *ALSO_READ_AS.get(word, "").split()


class Reordering(Matcher[Place]):
    filler: str  # the class of the words that may be passed over

    def __init__(self, language: Language, line: str, words: list[Token], roster: Roster) -> None:
        super().__init__(language, line, roster)
        self.tokens, self.words = words, [token.word for token in words]
        self._spelt = [
            [Token(each, start, end) for each in _spellings(word)] for word, start, end in words
        ]
        self._steps: dict[Place, list[tuple[Token, Place]]] = {}
        self._past_fillers: dict[int, list[int]] = {}
        self.start_on(token.word for spelt in self._spelt for token in spelt)

    def word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def text(self, start: int, end: int) -> str:
        """These words, as they were typed."""
        return self.line[self.tokens[start].start : self.tokens[end - 1].end]

    def steps(self, at: Place) -> list[tuple[Token, Place]]:
        if at not in self._steps:
            ways = self._ways_on(at)
            self._steps[at] = [(token, end) for index, end in ways for token in self._spelt[index]]
        return self._steps[at]

    def _ways_on(self, place: Place) -> list[tuple[int, Place]]:
        at, held, rest = place
        if rest:
            return [(rest[0], Place(at, held, rest[1:]))]
        ways = [(each, Place(each + 1, held)) for each in self.past_filler(at) if self.word(each)]
        for words in held:
            others = tuple(each for each in held if each != words)
            ways.append((words[0], Place(at, others, words[1:])))
        return ways

    def past_filler(self, at: int) -> list[int]:
        """This position, and those after any filler that starts here."""
        if at not in self._past_fillers:
            further = [each for end in self._filler_ends(at) for each in self.past_filler(end)]
            self._past_fillers[at] = list(dict.fromkeys((at, *further)))
        return self._past_fillers[at]

    def _filler_ends(self, at: int) -> Iterator[int]:
        word = self.word(at)
        is_must = word in ("has", "have", "got") and self.word(at + 1) == "to"
        if word and not is_must and self.roster.exact(word) is None:
            for token in self._spelt[at]:
                for rest, _ in self.language.phrases(self.filler, token.word):
                    if self.words[at + 1 : at + 1 + len(rest)] == rest:
                        yield at + 1 + len(rest)

    def is_settled(self, place: Place) -> bool:
        """Whether all that was held has been read, or may be passed over."""
        waiting = (each for words in (*place.held, place.rest) for each in words)
        return all(len(self.past_filler(each)) > 1 for each in waiting)

    def special(self, symbol: str, at: Place) -> Iterator[Match[Place]]:
        match symbol:
            case "NUMBER":
                yield from self.numbers(at)
            case "NAME":
                yield from self._names(at)
            case "RANK" | "RANKS" | "SUIT":
                yield from self._ranks(symbol, at)
            case "SETTLED" if self.is_settled(at):
                yield Match(Place(at.at))
            case "END" if len(self.words) in self.past_filler(at.at) and self.is_settled(at):
                yield Match(Place(len(self.words)))
            case "HOLD_VERB":
                yield from self._holding_verb(at)
            case "HOLD_ASKER":
                for start in self.past_filler(at.at):
                    for end, _, _ in self.match("asker", Place(start)):
                        yield Match(Place(end.at, (tuple(range(start, end.at)),)))

    def _holding_verb(self, place: Place) -> Iterator[Match[Place]]:
        """In "can't Bo pass?" the "not" asks nothing, but in "what can't Bo play?" it does."""
        for at in self.past_filler(place.at):
            verb = self.word(at)
            if AUXILIARIES.isdisjoint(_spellings(verb)) or not (place.held or verb.isalpha()):
                continue  # 's can't start a question
            if self.word(at + 1) == "not" and self.tokens[at].end == self.tokens[at + 1].end:
                held = (at, at + 1) if place.held else (at,)
                yield Match(Place(at + 2, (*place.held, held)))
            else:
                yield Match(Place(at + 1, (*place.held, (at,))))

    def _names(self, at: Place) -> Iterator[Match[Place]]:
        for token, after in self.steps(at):
            is_word = token.word in self.language.vocabulary or read_rank(token.word)
            may_shorten = not is_word and len(token.word) >= _SHORTEST_PART_OF_A_NAME
            yield from self.names(token, after, may_shorten)

    def _ranks(self, kind: str, at: Place) -> Iterator[Match[Place]]:
        """RANK is any, and RANKS one that can't be a count. SUIT is only a suit."""
        for (word, start, end), after in self.steps(at):
            rank, typed = read_rank(word), self.line[start:end]
            is_name = typed != word and typed in self.roster.names
            if rank is None or is_name or word in ("a", "as", "one", "ones", "1", "t", *"cdhs"):
                continue
            has_s = [place for each, place in self.steps(after) if each.word == "'s"]
            is_number = rank.isdigit() and not word.endswith("s")
            if {"RANK": True, "RANKS": not is_number, "SUIT": rank in SUITS}[kind]:
                yield from (Match(place, rank) for place in (after, *has_s))
