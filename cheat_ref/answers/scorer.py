"""The trained scorer: which topics a question is about, or that it is about none."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from cheat_ref.answers.features import Lexicon
from cheat_ref.answers.response import MOST_ANSWERS
from cheat_ref.answers.topics import OFF_TOPIC, topic_named

MODEL_FILE = Path(__file__).with_name("model.json")
PRECISION = 10  # weights are stored as whole numbers of tenths
CUE_WEIGHT = 0.6
STRANGE_WEIGHT = 3.0
WARINESS = 2.0  # a head start for off-topic, whose phrasings cover the least of their ground
TEMPERATURE = 1.6  # the scores are surer than new questions bear out
SURE_ENOUGH = 0.15
WORTH_OFFERING = 0.004
KINSHIP = 0.8


class Ranking(NamedTuple):
    chances: Mapping[str, float]  # of every topic, best first
    answers: list[str]  # those worth giving; none if the question is off-topic or unclear
    confidence: float  # in the best


class Model(NamedTuple):
    """Weights and cues stay as text until they are used, which keeps loading quick."""

    lexicon: Lexicon
    topics: Sequence[str]
    weights: Mapping[str, str]  # by feature: `topic weight topic weight …`
    cues: Sequence[tuple[str, int, str]]  # topic, strength, terms

    def chances(self, words: Sequence[str]) -> dict[str, float]:
        stems = self.lexicon.read(words)
        scores = [0.0] * len(self.topics)
        for feature, value in self.lexicon.features(stems).items():
            numbers = map(int, self.weights.get(feature, "").split())
            for topic, weight in zip(numbers, numbers, strict=True):
                scores[topic] += value * weight / PRECISION
        for name, strength in self._cued(self.lexicon.signs(stems)).items():
            scores[self.topics.index(name)] += CUE_WEIGHT * strength
        strangeness = self.lexicon.strangeness(stems)
        scores[self.topics.index(OFF_TOPIC)] += WARINESS + STRANGE_WEIGHT * strangeness
        chances = softmax([score / TEMPERATURE for score in scores])
        return dict(zip(self.topics, chances, strict=True))

    def rank(self, words: Sequence[str]) -> Ranking:
        chances = dict(sorted(self.chances(words).items(), key=lambda each: -each[1]))
        off_topic = chances.pop(OFF_TOPIC)
        left = {name: chance for name, chance in chances.items() if chance >= WORTH_OFFERING}
        best = max((_support(name, left) for name in left), default=0)
        answers: list[str] = []
        # Each answer is for a reading of the question that the ones before it leave open.
        while left and len(answers) < MOST_ANSWERS and best >= max(SURE_ENOUGH, off_topic):
            answers.append(max(left, key=lambda name: _support(name, left)))
            left = {name: chance for name, chance in left.items() if not _covers(answers[-1], name)}
        return Ranking(chances, answers, best)

    def _cued(self, signs: set[str]) -> dict[str, int]:
        """The strength of each topic's best cue."""
        cued: dict[str, int] = {}
        for topic, strength, terms in self.cues:
            if all(
                signs.isdisjoint(term.removeprefix("-").split("|")) == term.startswith("-")
                for term in terms.split()
            ):
                cued[topic] = max(strength, cued.get(topic, 0))
        return cued


def _support(name: str, chances: Mapping[str, float]) -> float:
    """A topic's own chance, and some of that of each other topic whose rule it states."""
    kin = (chance for other, chance in chances.items() if other != name and _covers(name, other))
    return chances[name] + KINSHIP * sum(kin)


@cache
def _covers(name: str, other: str) -> bool:
    """Manners all rest on one rule, but the word on one is no answer about another."""
    rule = topic_named(other).rules[0]
    return name == other or (rule != "conduct" and rule in topic_named(name).rules)


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


@cache
def trained() -> Model:
    """The scorer that ships, as `tools.scorer.fit` made it."""
    stored = json.loads(MODEL_FILE.read_bytes())
    lexicon = Lexicon(stored["stems"], stored["concepts"], stored["foreign"])
    return Model(lexicon, stored["topics"], stored["weights"], stored["cues"])
