"""The two parsers of a question's line: a strict one, and a looser one for house rules."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cheat_ref.game.cards import read_rank
from cheat_ref.game.options import Options
from cheat_ref.game.statements import Play
from cheat_ref.language.money import sums_in
from cheat_ref.language.questions.lexicon import WORDS
from cheat_ref.language.questions.wishes import wished
from cheat_ref.language.questions.word_order import Place, Reordering, spelt_out
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.inflection import PAST
from cheat_ref.language.speech.matching import Language, Match, Token, rules_in
from cheat_ref.support.errors import Refusal

_MOST_TOKENS = 70
_CLAUSE_ENDS = (",", ".", "?", "and", "who", "what", "how", "can")
# In quotation marks, or with a capital and a "!", or a single word before "instead".
_SHOUTED = re.compile(r""""([^"]+)"|'([^']+)'|([A-Z][\w ]*!)|(\w+)(?= instead\b)""")
_INTO_THE_KITTY = re.compile(r"(?i)^ (?:fine|(?:in|into|to) the (?:pot|kitty|jar))\b")
_AFTERTHOUGHT = re.compile(r"(?i) (?:from now on|as well|too)$")


class Setting(NamedTuple):
    """All that the reading of a line may depend on."""

    roster: Roster
    options: Options
    variants: tuple[tuple[str, str], ...]  # each name, and the preset that it is for
    statement: Callable[[str], Play | None]  # reads a stretch as a line said to the referee


@cache
def _languages(variants: tuple[tuple[str, str], ...]) -> tuple[Language, Language]:
    words = {**WORDS, "VARIANT": dict(variants)}
    strict = rules_in(Path(__file__).with_name("questions.grammar"))
    loose = rules_in(Path(__file__).with_name("wishes.grammar"))
    return Language(strict, words), Language({**loose, "variant": strict["variant"]}, words)


class LooseParser(Reordering):
    filler = "LOOSE"

    def __init__(self, language: Language, line: str, words: list[Token], setting: Setting) -> None:
        super().__init__(language, line, words, setting.roster)
        self._options = setting.options

    def rules(self, rule: str, at: Place) -> Iterator[Match[Place]]:
        """Its matches, each with the options' values as pairs."""
        with suppress(Refusal):
            for end, _, slots in self.match(rule, at):
                with suppress(Refusal):
                    yield Match(end, tuple(wished(slots, self._options).items()))

    def special(self, symbol: str, at: Place) -> Iterator[Match[Place]]:
        if symbol in ("TEXT", "DEED"):
            return self._forfeit(at.at, needs_verb=symbol == "DEED")
        if symbol == "MONEY":
            return self._money(at.at)
        if symbol == "SHOUTED":
            return self._shouted(at.at)
        return super().special(symbol, at)

    def _starts(self, at: int) -> list[int]:
        return [start for start in self.past_filler(at) if self.word(start)]

    def _place_after(self, character: int) -> Place:
        return Place(sum(token.start < character for token in self.tokens))

    def _money(self, at: int) -> Iterator[Match[Place]]:
        for found in sums_in(self.line):
            if any(self.tokens[start].start == found.start() for start in self._starts(at)):
                text = found[0] + "".join(_INTO_THE_KITTY.findall(self.line[found.end() :]))
                yield Match(self._place_after(found.start() + len(text)), text)

    def _forfeit(self, at: int, needs_verb: bool) -> Iterator[Match[Place]]:
        """From its verb to the end of its clause, if no word makes it a rule of play."""
        words = self.words
        starts = [start for start in self._starts(at) if words[start] not in ",;:."]
        if not starts:
            return
        stops = (each for each in range(starts[0], len(words)) if words[each] in ",;!")
        end = next(stops, len(words))
        if words[end - 1] == ".":
            end -= 1

        def says(kind: str, start: int) -> bool:
            return any(match.end.at == start + 1 for match in self.match(kind, Place(start)))

        deeds = [start for start in starts if says("FORFEITS", start)]
        is_owed = not needs_verb and any(says("OWED", each) for each in range(at, end))
        owed = [start for start in starts if is_owed and not says("LEADS_UP", start)]
        for start in (deeds or owed)[:1]:
            of_play = (says("OF_PLAY", each) or says("NAME", each) for each in range(start, end))
            if start < end and not any(of_play):
                yield Match(Place(end), _AFTERTHOUGHT.sub("", self.text(start, end)))

    def _shouted(self, at: int) -> Iterator[Match[Place]]:
        for start in self._starts(at):
            found = _SHOUTED.match(self.line, self.tokens[start].start)
            if found and (start == 0 or self.words[start - 1] not in ('"', "'")):
                text = found[found.lastindex or 0]
                shout = text if text[-1] in "!?" else f"{text[0].upper()}{text[1:]}!"
                yield Match(self._place_after(found.end()), shout)


class StrictParser(Reordering):
    filler = "EMPTY"

    def __init__(self, line: str, setting: Setting) -> None:
        strict, loose = _languages(setting.variants)
        words = spelt_out(line, setting.roster, strict.vocabulary)
        words = words if len(words) <= _MOST_TOKENS else []
        super().__init__(strict, line, words, setting.roster)
        self.loose, self._statement = LooseParser(loose, line, words, setting), setting.statement

    def phrase(self, symbol: str, at: Place) -> list[Match[Place]]:
        return [
            match._replace(slots=(("past", 1),)) if match.value == PAST else match
            for match in super().phrase(symbol, at)
        ]

    def special(self, symbol: str, at: Place) -> Iterator[Match[Place]]:
        if symbol == "RULE":
            return self._house_rules(at)
        if symbol == "IDLE":
            return self._idle(at)
        if symbol == "STATEMENT":
            return self._statements(at.at)
        return super().special(symbol, at)

    def _house_rules(self, at: Place) -> Iterator[Match[Place]]:
        for end, values, _ in self.loose.rules("rules", at):
            if self.loose.is_settled(end):
                yield from (Match(Place(each), values) for each in self.loose.past_filler(end.at))

    def _idle(self, at: Place) -> Iterator[Match[Place]]:
        word = self.word(at.at)
        if word and not (self.match("BEARING", at) or self.match("VARIANT", at)):
            for end, seat, _ in self.match("NAME", at):
                yield Match(end, slots=(("whom", seat),))
            is_known = word in self.language.vocabulary or word.isdigit() or read_rank(word)
            if is_known and word[-1].isalnum():
                yield Match(Place(at.at + 1))

    def _statements(self, start: int) -> Iterator[Match[Place]]:
        """From a name to the end of its clause, if no rule of this grammar reads that."""
        ends = (at for at in range(start + 2, len(self.words)) if self.words[at] in _CLAUSE_ENDS)
        end, place = next(ends, len(self.words)), Place(start)
        is_read = any(match.end.at == end for match in self.match("clause", place))
        if self.match("NAME", place) and not is_read:
            play = self._statement(self.text(start, end))
            if play:
                yield Match(Place(end), play)
