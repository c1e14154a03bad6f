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
    strict, loose = (
        rules_in(Path(__file__).with_name(f"{name}.grammar")) for name in ("questions", "wishes")
    )
    return Language(strict, words), Language({**loose, "variant": strict["variant"]}, words)


def parsers(line: str, setting: Setting) -> tuple["StrictParser", "LooseParser"]:
    strict, loose = _languages(setting.variants)
    words = spelt_out(line, setting.roster, strict.vocabulary)
    words = words if len(words) <= _MOST_TOKENS else []
    of_rules = LooseParser(loose, line, words, setting)
    return StrictParser(strict, line, words, setting, of_rules), of_rules


class LooseParser(Reordering):
    def __init__(self, language: Language, line: str, words: list[Token], setting: Setting) -> None:
        super().__init__(language, line, words, setting.roster, "LOOSE")
        self._options = setting.options

    def rules(self, rule: str, at: Place) -> Iterator[Match[Place]]:
        """Its matches, each with the options' values as pairs."""
        with suppress(Refusal):
            for end, _, slots in self.match(rule, at):
                with suppress(Refusal):
                    yield Match(end, tuple(wished(slots, self._options).items()))

    def special(self, symbol: str, at: Place) -> Iterator[Match[Place]]:
        if symbol in ("TEXT", "DEED"):
            yield from self._forfeit(at.at, needs_verb=symbol == "DEED")
        elif symbol == "MONEY":
            starts = {word.start for word in map(self._word_at, self.past_filler(at.at)) if word}
            for found in sums_in(self.line):
                text = found[0] + "".join(_INTO_THE_KITTY.findall(self.line[found.end() :]))
                after = sum(word.start < found.start() + len(text) for word in self.words)
                yield from [Match(Place(after), text)] if found.start() in starts else []
        elif symbol == "SHOUTED":
            for start in self.past_filler(at.at):
                yield from self._shouted(start)
        else:
            yield from super().special(symbol, at)

    def _word_at(self, at: int) -> Token | None:
        return self.words[at] if at < len(self.words) else None

    def _forfeit(self, at: int, needs_verb: bool) -> Iterator[Match[Place]]:
        """From its verb to the end of its clause, if no word makes it a rule of play."""
        words = [token.word for token in self.words]
        starts = [
            start
            for start in self.past_filler(at)
            if start < len(words) and words[start] not in ",;:."
        ]
        if not starts:
            return
        end = next(
            (each for each in range(starts[0], len(words)) if words[each] in ",;!"), len(words)
        )
        end -= words[end - 1] == "."

        def says(kind: str, start: int) -> bool:
            return any(match.end.at == start + 1 for match in self.match(kind, Place(start)))

        deeds = [start for start in starts if says("FORFEITS", start)]
        is_owed = not needs_verb and any(says("OWED", each) for each in range(at, end))
        owed = [start for start in starts if is_owed and not says("LEADS_UP", start)]
        for start in (deeds or owed)[:1]:
            of_play = (
                says(kind, each) for kind in ("OF_PLAY", "NAME") for each in range(start, end)
            )
            if start < end and not any(of_play):
                text = self.line[self.words[start].start : self.words[end - 1].end]
                yield Match(Place(end), _AFTERTHOUGHT.sub("", text))

    def _shouted(self, start: int) -> Iterator[Match[Place]]:
        rest = self.line[self.words[start].start :] if start < len(self.words) else ""
        if found := _SHOUTED.match(rest):
            text, end = found[found.lastindex or 0], self.words[start].start + found.end()
            after = sum(token.start < end for token in self.words)
            if start == 0 or self.words[start - 1].word not in ('"', "'"):
                yield Match(
                    Place(after), text if text[-1] in "!?" else f"{text[0].upper()}{text[1:]}!"
                )


class StrictParser(Reordering):
    def __init__(
        self,
        language: Language,
        line: str,
        words: list[Token],
        setting: Setting,
        loose: LooseParser,
    ) -> None:
        super().__init__(language, line, words, setting.roster, "EMPTY")
        self._loose, self._statement = loose, setting.statement

    def phrase(self, symbol: str, at: Place) -> Iterator[Match[Place]]:
        for match in super().phrase(symbol, at):
            yield match._replace(slots=(("past", 1),)) if match.value == PAST else match

    def special(self, symbol: str, at: Place) -> Iterator[Match[Place]]:
        if symbol == "RULE":
            for end, values, _ in self._loose.rules("rules", at):
                if self._loose.is_settled(end):
                    yield from (
                        Match(Place(each), values) for each in self._loose.past_filler(end.at)
                    )
        elif symbol == "IDLE":
            yield from self._idle(at)
        elif symbol == "STATEMENT":
            yield from self._statements(at.at)
        else:
            yield from super().special(symbol, at)

    def _idle(self, at: Place) -> Iterator[Match[Place]]:
        if at.at < len(self.words) and not (self.match("BEARING", at) or self.match("VARIANT", at)):
            word, after = self.words[at.at].word, Place(at.at + 1)
            yield from (
                Match(end, slots=(("whom", seat),)) for end, seat, _ in self.match("NAME", at)
            )
            is_known = word in self.language.vocabulary or word.isdigit() or read_rank(word)
            if is_known and word[-1].isalnum():
                yield Match(after)

    def _statements(self, start: int) -> Iterator[Match[Place]]:
        """From a name to the end of its clause, if no rule of this grammar reads that."""
        ends = (
            at for at in range(start + 2, len(self.words)) if self.words[at].word in _CLAUSE_ENDS
        )
        end, place = next(ends, len(self.words)), Place(start)
        is_read = any(match.end.at == end for match in self.match("clause", place))
        if self.match("NAME", place) and not is_read:
            text = self.line[self.words[start].start : self.words[end - 1].end]
            if play := self._statement(text):
                yield Match(Place(end), play)
