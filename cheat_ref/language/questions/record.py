"""Reading a question about past games. It is understood only if every word has a part in it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from cheat_ref.language.questions.record_kinds import RecordQuestion, question_from
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech import matching
from cheat_ref.language.speech.inflection import listed
from cheat_ref.language.speech.matching import Language, Match, Matcher, Slots, Token, tokens
from cheat_ref.support import dates
from cheat_ref.support.errors import Refusal

_MOST_TOKENS = 40
_MOST_READINGS = 200
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in dates.MONTHS)
_DAY, _WEEKDAY = r"\d\d?(?:st|nd|rd|th)?", "|".join(dates.WEEKDAYS)
_DATE = re.compile(
    rf"(?i)(?:(?:{_WEEKDAY}),? (?:the )?)?"
    rf"(?P<written>(?:{_DAY} (?:of )?(?:{_MONTH})|(?:{_MONTH}) (?:the )?{_DAY})\b(?:,? \d{{4}})?"
    rf"|\d+[-/.]\d+[-/.]\d+)|(?:last )?(?:{_WEEKDAY})(?: night)?\b|\w+ (?:day|night)s? ago"
)
_ASKS_YES_OR_NO = re.compile(r"(?i)\W*(?:(?:ok|so|hey|wait)\W+)*(did|has|have|was|were|is|does)\b")
_SEEKS_AGREEMENT = re.compile(r"(?i)(?:, ?right|,? (?:is|has|did)n'?t (?:it|he|she))\W*$")
_REMARK = re.compile(r"(?i)[,.:?!] |\blol\b")
# A remark with one of these may limit the question, and can't be passed over.
_LIMITS = re.compile(
    r"(?i)\d|^\W*(?:in|on|at|for|from|with|when|while|if|of|among|out)\b|n't|\b(?:not|no|except|"
    r"without|apart|only|counting|excluding|ignoring|forget|since|before|after|during|besides|"
    r"week|month|year|season|night|time|per|average|percent|or\b)"
)
_PRONOUN = re.compile(r"(?i)\b(?:he|she|his|her|them|that|then)\b")

# The classes of words in `record.grammar`
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

# These say nothing that the other words of such a question don't.
_IDLE = frozenset(
    listed(
        "the, a, an, has, have, had, having, is, are, was, were, be, did, does, do, done, been, "
        "got, get, gets, getting, gotten, 's, 've, ', so, far, now, still, actually, really, "
        "exactly, currently, ok, okay, hey, well, then, please, yet, already, even, again, here, "
        "anyway, remind, tell, me, right, and, just, lol, what, whats, in, on, at, of, for, from, "
        "with, to, during, over, across, through, back, up, we, us, our, it, its, that, one, "
        "he, she, his, her, their, made, make, makes, making, earned, racked, managed, manage, "
        "ended, end, moment, current, come, group, lot, all, record, btw, quick, question, "
        "show, ?, !, ., :, -"
    )
) | {","}
_WORDS: Mapping[str, Mapping[str, object]] = {
    "THIS": {"this": 0, "last": 1, "previous": 1},
    "UNIT": {unit: unit for unit in ("week", "month", "year")},
    "UNITS": {f"{unit}s": unit for unit in ("day", "week", "month", "year")},
    "MONTH": {"sept": 9}
    | {form: n for n, name in enumerate(dates.MONTHS, 1) for form in (name, name[:3])},
    "ORDINAL": {word: n for n, word in enumerate(_ORDINALS, 1)}
    | {f"{n} {ending}": n for n in range(1, 13) for ending in ("st", "nd", "rd", "th")}
    | {"very first": 1},
    "EXTREME": {"most": "most", "fewest": "fewest", "least": "fewest"},
    "MORE": {"more": "most", "fewer": "fewest", "less": "fewest"},
    "FINISH": listed(
        "came, come, comes, coming, finished, finish, finishes, finishing, placed, ended up, end up"
    ),
    "PLAYS": listed(
        "played, play, plays, playing, turned up, turn up, turns up, showed up, show up, shows up, "
        "shown up, attended, attend, took part, take part, taken part, joined us, join us, "
        "sat in, try, tried, recorded, logged, came along, come along"
    ),
    "PASSIVE": listed("been, was, is, got, get, gets, gotten, getting, being"),
    "CAUGHT": listed("caught, busted, found out, rumbled, caught out, nabbed"),
    "IN_THE_ACT": listed("lying, bluffing, cheating, out, in a lie, fibbing, red handed"),
    "CALLS": listed(
        "call, calls, called, calling, caller, challenge, challenges, challenged, accuse, accuses, "
        "accused, accusing, accusation, accusations, cheat calls, cheat call, shouted, shout"
    ),
    "RIGHT": listed("right, correct, good, successful"),
    "RIGHTLY": listed("right, rightly, correctly, successfully"),
    "WRONG": listed("wrong, bad, false, incorrect, failed, duff, unsuccessful, mistaken, dud"),
    "WRONGLY": listed("wrong, wrongly, incorrectly, falsely"),
    "AND_BEEN": listed("and, but"),
}


@cache
def _rules() -> dict[str, tuple[str, ...]]:
    return matching.rules_in(Path(__file__).with_name("record.grammar"))


class _RecordParser(Matcher[int]):
    def __init__(self, language: Language, line: str, roster: Roster) -> None:
        super().__init__(language, line, roster)
        self._words = tokens(line)
        self.start_on(token.word for token in self._words)

    def steps(self, at: int) -> list[tuple[Token, int]]:
        last = at
        while last < len(self._words) and self._is_idle(self._words[last]):
            last += 1
        return [(word, after) for after, word in enumerate(self._words[at : last + 1], at + 1)]

    def _is_idle(self, token: Token) -> bool:
        return token.word in _IDLE and self.roster.exact(token.word) is None

    def special(self, symbol: str, at: int) -> Iterator[Match[int]]:
        if symbol == "NUMBER":
            yield from self.numbers(at)
        elif symbol == "TIGHT":
            if not any(self._is_idle(w) and w.word != "one" for w in self._words[at : at + 1]):
                yield Match(at)
        elif symbol == "YEAR":
            yield from (each for each in self.numbers(at) if 1900 <= each.value < 2200)
        for token, after in self.steps(at):
            if symbol == "NAME":
                yield from self._name(token, after)
            elif symbol == "DATE" and (found := _DATE.match(self.line, token.start)):
                text = re.sub(r"(?i) (?:night$|the\b)", "", found["written"] or found[0])
                with suppress(Refusal):
                    night = dates.night_of(dates.read_date(text))
                    yield Match(sum(word.start < found.end() for word in self._words), night)

    def _name(self, token: Token, after: int) -> Iterator[Match[int]]:
        for end, seat, _ in self.names(token, after, may_shorten=False):
            yield Match(end, self.roster.names[seat])
        owner = self.roster.exact(token.word.removesuffix("s"))  # anns wins
        if owner is not None and self.roster.exact(token.word) is None:
            yield Match(after, self.roster.names[owner])

    def question(self) -> RecordQuestion | None:
        """Of the readings with the fewest parts that make one, if they all make the same."""
        reached: list[tuple[int, Slots]] = [(0, ())] if len(self._words) <= _MOST_TOKENS else []
        while 0 < len(reached) <= _MOST_READINGS:
            whole = (slots for at, slots in reached if all(map(self._is_idle, self._words[at:])))
            if found := [each for each in map(self._meaning, whole) if each]:
                return found[0] if all(each == found[0] for each in found) else None
            further = []
            for at, slots in reached:
                further += [(end, slots + more) for end, _, more in self.match("part", at)]
            reached = list(dict.fromkeys(further))
        return None

    def _meaning(self, slots: Slots) -> RecordQuestion | None:
        try:
            said = {slot: matching.one_of(slots, slot) for slot, _ in slots if slot != "name"}
        except Refusal:
            return None
        opening = _ASKS_YES_OR_NO.match(self.line)
        if "ask" not in said or (said["ask"] == "who" and opening):  # was it Cy who won?
            is_closed = opening or _SEEKS_AGREEMENT.search(self.line)
            said["ask"] = "whether" if is_closed else ""
            if opening and opening[1].lower() not in ("is", "does"):
                said["past"] = "yes"
        return question_from(said, list(dict.fromkeys(matching.all_of(slots, "name"))))


def read_record_question(
    line: str, players: Sequence[str], leagues: Sequence[str], rule_sets: Sequence[str]
) -> RecordQuestion | None:
    """A remark before or after the question is passed over, if it can't bear on it."""
    line = line.replace("’", "'")
    named = {"LEAGUE": _phrases(leagues), "RULES": _phrases(rule_sets)}
    language, roster = Language(_rules(), {**_WORDS, **named}), Roster(players)
    splits = [(line, "")]
    for pause in _REMARK.finditer(line):
        before, after = line[: pause.start()], line[pause.end() :]
        splits += [(after, before), (before, after)]
    for words, remark in splits:
        if remark and (_PRONOUN.search(words) or _LIMITS.search(remark)):
            continue
        parser = _RecordParser(language, remark, roster)
        if any(parser.match("scope", at) for at in range(len(remark))):
            continue
        if question := _RecordParser(language, words, roster).question():
            return question
    return None


def _phrases(names: Sequence[str]) -> dict[str, object]:
    """Without a leading "the", which is idle. A class can't be empty."""
    forms = {" ".join(token.word for token in tokens(name)): name for name in names}
    return {"\0": "", **{form.removeprefix("the "): name for form, name in forms.items() if form}}
