"""What kind of thing a chatty line is about, by naive Bayes over `happenings.txt`."""

import re
from calendar import month_name
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import log
from pathlib import Path
from typing import NamedTuple

from cheat_ref.game.cards import NUMBER_WORDS
from cheat_ref.language.money import sums_in
from cheat_ref.language.name_lists import is_plain_word
from cheat_ref.language.speech.lexicon import NAMED_AS

_EXAMPLES = Path(__file__).with_name("happenings.txt")
_THEIR_PLAYERS = ("Kate", "Tom", "Mia", "Leo")
_THEIR_NEWCOMERS = re.compile(r"(?i)\b(?:grandma|grandad|ed|priya|raj|jen|miah|thomas)s?\b")
_THE_TYPIST = re.compile(
    r"(?i)\b(?:(?<!tell )(?<!show )me|my(?! mistake| bad| fault| mate)|mine)\b"
    r"|\bi(?:'?ve)?(?= (?:only )?(?:got|have|owe|paid) (?:only )?[£$]?\d)"
)
_SMOOTHING = 0.1
_CLOSE_ENOUGH = 4.0  # in log odds, behind the likeliest kind
_HEAD_START = 3.0
_ENDINGS = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")
_MARKS = ("PLAYER", "NEW", "NUMBER", "MONEY")


class Gist(NamedTuple):
    """A line with its names, numbers and sums taken out, and a mark in place of each."""

    words: list[str]
    players: list[str]
    strangers: list[str]
    numbers: list[int]
    sums: list[str]


def gist_of(line: str, names: Sequence[str]) -> Gist:
    gist = Gist([], [], [], [], [found[0] for found in sums_in(line)])
    if not {"me", "my", "mine"} & {*map(str.lower, names)}:
        line = _THE_TYPIST.sub(lambda _: names[0], line)  # people name themselves first
    for money in gist.sums:
        line = line.replace(money, " MONEY ", 1)
    by_key = {name.lower(): name for name in sorted(names, key=len, reverse=True)}
    anyone = re.compile(rf"(?i)\b({'|'.join(map(re.escape, by_key))})(?=s?\b)")
    gist.players.extend(
        dict.fromkeys(by_key.get(each.lower(), each) for each in anyone.findall(line))
    )
    marked = re.sub(r"'(?=(?:t|re|ve|ll|m)\b)", "", anyone.sub(" PLAYER ", line))
    for word in re.findall(r"[^\W\d_]+|[0-9]{1,4}", marked):
        if word.isdigit() or word.lower() in NUMBER_WORDS[2:]:
            gist.numbers.append(int(word) if word.isdigit() else NUMBER_WORDS.index(word.lower()))
            word = "NUMBER"
        gist.words.append(word)
    return gist


def _features(words: Sequence[str]) -> set[str]:
    stems = [word if word in _MARKS else _ENDINGS.sub("", word.lower()) for word in words]
    marks = [f"{mark}*{min(stems.count(mark), 3)}" for mark in _MARKS]
    return {*stems, *map(" ".join, pairwise(["^", *stems, "$"])), *marks, " ".join(marks)}


def examples() -> Iterator[tuple[str, str]]:
    kind = ""
    for line in _EXAMPLES.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif kind and line:
            yield kind, line


class Guesser:
    def __init__(self, lessons: Iterable[tuple[str, str]]) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        for kind, line in lessons:
            words = gist_of(_THEIR_NEWCOMERS.sub("NEW", line), _THEIR_PLAYERS).words
            self._counts[kind].update(_features(words))
        self._known = set[str]().union(*self._counts.values())

    def with_strangers(self, gist: Gist) -> Gist:
        """A word is a newcomer's name if it is kin, or means nothing and has a capital or leads."""
        words, strangers = list[str](), list[str]()
        leads = not any(word.istitle() and len(word) > 1 for word in gist.words[1:])
        for at, word in enumerate(gist.words):
            is_unknown = _ENDINGS.sub("", word.lower()) not in self._known
            is_name = (
                is_unknown
                and word.title() not in month_name[1:]
                and not is_plain_word(word.lower())
                and (word.istitle() or (leads and not at) or words[-1:] == ["NEW"])
            )
            if word in _MARKS or not (is_name or word.lower() in NAMED_AS):
                words.append(word)
            elif words[-1:] == ["NEW"]:
                strangers[-1] += f" {word.title()}"
            else:
                words.append("NEW")
                strangers.append(word.title())
        return gist._replace(words=words, strangers=strangers)

    def kinds(self, gist: Gist, expected: Collection[str] = ()) -> list[str]:
        """The likeliest first, and only those that come close to it."""
        features = _features(gist.words) & self._known
        scores = {
            kind: sum(log(counts[each] + _SMOOTHING) for each in features)
            - len(features) * log(counts.total() + _SMOOTHING * len(self._known))
            + (_HEAD_START if kind in expected else 0)
            for kind, counts in self._counts.items()
        }
        least = max(scores.values()) - _CLOSE_ENOUGH
        return sorted((kind for kind in scores if scores[kind] >= least), key=lambda k: -scores[k])


@cache
def guesser() -> Guesser:
    return Guesser(examples())
