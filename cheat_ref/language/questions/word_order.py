"""Reading a question in the order of a statement.

"What can Bo play" is "Bo can play what": the words that a question brings to its front are held,
and may be read at any later place. So one rule serves a statement and every question about it.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cheat_ref.game.cards import SUITS, read_rank
from cheat_ref.language.questions.lexicon import ALSO_READ_AS, AUXILIARIES, SPELT_OUT
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.matching import Language, Match, Matcher, Token, tokens

_SHORTEST_PART_OF_A_NAME = 3


class Place(NamedTuple):
    at: int
    held: tuple[range, ...] = ()
    rest: range = range(0)  # of the held words that are being read


def spelt_out(line: str, roster: Roster, vocabulary: frozenset[str]) -> list[Token]:
    """Its tokens, with "cant" as two and "anns" as a name and its 's."""
    found: list[Token] = []
    for word, start, end in tokens(line):
        if found and found[-1].word == "each" and word in ("turn", "go", "play", "time", "claim"):
            found[-1] = found[-1]._replace(word="every")  # so that "two each" is only of the deal
        if [each.word for each in found[-2:]] == ["number", "of"] and word in ("card", "cards"):
            found[-2] = found[-2]._replace(word="amount")  # so that "number" is only a rank
        is_name = roster.exact(word) is not None
        is_word = word in vocabulary or (read_rank(word) and line[start].islower())
        if word in SPELT_OUT and not is_name:
            found += [Token(each, start, end) for each in SPELT_OUT[word].split()]
        elif word[-1] == "s" and roster.exact(word[:-1]) is not None and not (is_name or is_word):
            found += [Token(word[:-1], start, end - 1), Token("'s", end - 1, end)]
        else:
            found.append(Token(word, start, end))
    return found


def _spellings(word: str) -> tuple[str, ...]:
    return word, *ALSO_READ_AS.get(word, "").split()


class Reordering(Matcher[Place]):
    """`filler` is the class of the words that may be passed over."""

    def __init__(
        self, language: Language, line: str, words: list[Token], roster: Roster, filler: str
    ) -> None:
        super().__init__(language, line, roster)
        self.words, self._filler = words, filler
        self.start_on(each for token in words for each in _spellings(token.word))
        self._known_steps, self.past_filler = cache(self._steps), cache(self._past_filler)

    def steps(self, at: Place) -> list[tuple[Token, Place]]:
        return self._known_steps(at)

    def _steps(self, place: Place) -> list[tuple[Token, Place]]:
        at, held, rest = place
        if rest:
            steps = [(rest[0], Place(at, held, rest[1:]))]
        else:
            ahead = (each for each in self.past_filler(at) if each < len(self.words))
            steps = [(each, Place(each + 1, held)) for each in ahead]
            for words in held:
                others = tuple(each for each in held if each != words)
                steps.append((words[0], Place(at, others, words[1:])))
        return [
            (token._replace(word=word), after)
            for index, after in steps
            for token in [self.words[index]]
            for word in _spellings(token.word)
        ]

    def _past_filler(self, at: int) -> list[int]:
        """This position, and those after any filler that starts here."""
        found = [at]
        word, following, *_ = (*(each.word for each in self.words[at : at + 2]), "", "")
        is_must = word in ("has", "have", "got") and following == "to"
        if word and not is_must and self.roster.exact(word) is None:
            for spelling in _spellings(word):
                for rest, _ in self.language.phrases(self._filler, spelling):
                    end = at + 1 + len(rest)
                    if [each.word for each in self.words[at + 1 : end]] == rest:
                        found += self.past_filler(end)
        return list(dict.fromkeys(found))

    def is_settled(self, place: Place) -> bool:
        """Whether all that was held has been read, or may be passed over."""
        waiting = (each for words in (*place.held, place.rest) for each in words)
        return all(len(self.past_filler(each)) > 1 for each in waiting)

    def special(self, symbol: str, at: Place) -> Iterator[Match[Place]]:
        if symbol == "NUMBER":
            yield from self.numbers(at)
        elif symbol == "SETTLED":
            yield from [Match(Place(at.at))] if self.is_settled(at) else []
        elif symbol == "END":
            is_end = self.is_settled(at) and len(self.words) in self.past_filler(at.at)
            yield from [Match(Place(len(self.words)))] if is_end else []
        elif symbol == "HOLD_VERB":
            yield from self._holding_verb(at)
        elif symbol == "HOLD_ASKER":
            for start in self.past_filler(at.at):
                for end, _, _ in self.match("asker", Place(start)):
                    yield Match(Place(end.at, (range(start, end.at),)))
        else:
            for token, after in self.steps(at):
                if symbol == "NAME":
                    yield from self._name(token, after)
                else:
                    yield from self._rank(symbol, token, after)

    def _holding_verb(self, place: Place) -> Iterator[Match[Place]]:
        """In "can't Bo pass?" the "not" asks nothing, but in "what can't Bo play?" it does."""
        for at in self.past_filler(place.at):
            verb, after, *_ = (*(each.word for each in self.words[at : at + 2]), "", "")
            is_a_verb = not AUXILIARIES.isdisjoint(_spellings(verb))
            if is_a_verb and (place.held or verb.isalpha()):  # 's can't start a question
                is_denied = after == "not" and self.words[at].end == self.words[at + 1].end
                held = range(at, at + 1 + bool(is_denied and place.held))
                yield Match(Place(at + 1 + is_denied, (*place.held, held)))

    def _name(self, token: Token, after: Place) -> Iterator[Match[Place]]:
        is_word = token.word in self.language.vocabulary or read_rank(token.word)
        yield from self.names(
            token, after, not is_word and len(token.word) >= _SHORTEST_PART_OF_A_NAME
        )

    def _rank(self, kind: str, token: Token, after: Place) -> Iterator[Match[Place]]:
        """RANK is any, and RANKS one that can't be a count. SUIT is only a suit."""
        word, rank = token.word, read_rank(token.word)
        typed = self.line[token.start : token.end]
        is_name = typed in self.roster.names and typed != word
        if rank is None or is_name or word in ("a", "as", "one", "ones", "1", "t", *"cdhs"):
            return
        has_s = [end for each, end in self.steps(after) if each.word == "'s"]
        is_number = rank.isdigit() and not word.endswith("s")
        if {"RANK": True, "RANKS": not is_number, "SUIT": rank in SUITS}[kind]:
            yield from (Match(end, rank) for end in (after, *has_s))
