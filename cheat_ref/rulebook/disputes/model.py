"""The trained scorer: how likely a question is to be about each topic."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path

from cheat_ref.rulebook.disputes.words import Lexicon

DATA = Path(__file__).parent / "data"
MODEL_FILE = DATA / "model.json"
PRECISION = 20  # weights are stored as whole numbers of twentieths


class Model:
    """A feature's weights stay as text, `topic weight topic weight …`, until it is met."""

    def __init__(self, lexicon: Lexicon, topics: Sequence[str], weights: Mapping[str, str]) -> None:
        self.lexicon = lexicon
        self.topics = topics
        self.weights = weights

    def chances(self, words: Sequence[str]) -> dict[str, float]:
        scores = [0.0] * len(self.topics)
        for feature, value in self.lexicon.features(words).items():
            numbers = map(int, self.weights.get(feature, "").split())
            for topic, weight in zip(numbers, numbers, strict=True):
                scores[topic] += value * weight / PRECISION
        return dict(zip(self.topics, softmax(scores), strict=True))


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


@cache
def trained() -> Model:
    stored = json.loads(MODEL_FILE.read_bytes())
    return Model(Lexicon(stored["stems"], stored["concepts"]), stored["topics"], stored["weights"])
