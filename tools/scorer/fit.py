"""Fits the scorer to the phrasings, ahead of time, so that asking stays quick.

After changing the data or how it is read: python -m tools.scorer.fit
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from math import log1p
from pathlib import Path
from random import Random
from typing import NamedTuple

from cheat_ref.answers.features import UNKNOWN, Lexicon, split, stem
from cheat_ref.answers.scorer import MODEL_FILE, PRECISION, Model, softmax
from cheat_ref.answers.topics import OFF_TOPIC, VARIANTS
from cheat_ref.answers.variants import mentioned

DATA = Path(__file__).with_name("data")
PASSES = 10
STEP = 2.0
NEGLIGIBLE = 0.01  # smaller errors move no weight, which keeps the model sparse
BAYES = 0.75  # how much naive Bayes counts beside the regression
BAYES_SMOOTHING = 2
SMALLEST_WEIGHT = 0.3
DROPPED = 0.15  # the share of words that each pass blanks out, so that no one word is relied on
STRANGE = 0.15  # the share of phrasings that gain an unknown word
FORGOTTEN = 0.5  # how often a word that only one phrasing has is read as unknown

_CUE_WORD = re.compile("[a-z0-9]+")


class Phrasing(NamedTuple):
    text: str
    topic: str


def phrasings() -> list[Phrasing]:
    found = []
    for path in sorted(DATA.glob("phrasings-*.txt")):
        topic = ""
        for line in _lines(path):
            if line.startswith("["):
                topic = line.strip("[]")
            else:
                found.append(Phrasing(line, topic))
    return found


def fingerprint() -> str:
    """Of all that a model is made from, so that a test can tell when it is stale.

    The features stand for whatever reads a phrasing: the stemmer, the presets' names and our code.
    """
    examples = phrasings()
    lexicon = _lexicon(examples)
    files = [list(_lines(path)) for path in (*sorted(DATA.glob("*.txt")), Path(__file__))]
    features = [
        {feature: round(value, 4) for feature, value in lexicon.features(stems).items()}
        for stems, _ in _lessons(examples, lexicon)
    ]
    inputs = [files, lexicon.stems, features, PRECISION]
    return sha256(json.dumps(inputs).encode()).hexdigest()[:16]


def _lines(path: Path) -> Iterator[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line for line in lines if line and not line.startswith("#"))


def _lexicon(examples: Sequence[Phrasing]) -> Lexicon:
    words = Counter(w for text, topic in examples if topic != OFF_TOPIC for w in split(text))
    concepts: dict[str, list[str]] = defaultdict(list)
    for line in _lines(DATA / "concepts.txt"):
        concept, _, entries = line.partition(":")
        for entry in map(split, entries.split(",")):
            words.update(entry)
            meanings = concepts[" ".join(map(stem, entry))]
            if concept not in meanings:
                meanings.append(concept)
    for line in _lines(DATA / "cues.txt"):
        words.update(_CUE_WORD.findall(line.partition(":")[2]))
    stems = {word: stem(word) for word, _ in words.most_common()}
    # Off-topic words count as unknown, as most of those that are really asked will be.
    others = [*_lines(DATA / "other-words.txt"), *(example.text for example in examples)]
    foreign = {stem(word) for line in others for word in line.split()} - set(stems.values())
    return Lexicon(stems, dict(concepts), sorted(foreign))


def _cues(lexicon: Lexicon) -> Iterator[tuple[str, int, str]]:
    grammar = {concept for concepts in lexicon.concepts.values() for concept in concepts}
    for line in _lines(DATA / "cues.txt"):
        head, _, terms = line.partition(": ")
        topic, strength = head.split()
        stemmed = _CUE_WORD.sub(
            lambda word: word[0] if word[0] in grammar else stem(word[0]), terms
        )
        yield topic, int(strength), stemmed


def _lessons(examples: Sequence[Phrasing], lexicon: Lexicon) -> list[tuple[list[str], str]]:
    return [(lexicon.read(mentioned(split(text)).words), topic) for text, topic in examples]


def train(examples: Sequence[Phrasing]) -> Model:
    """Multinomial logistic regression, by stochastic gradient descent, plus naive Bayes."""
    lexicon = _lexicon(examples)
    topics = sorted({example.topic for example in examples})
    lessons = _lessons(examples, lexicon)
    uses = Counter(each for stems, _ in lessons for each in stems)
    rare = {each for each, count in uses.items() if count == 1} - lexicon.concepts.keys()
    weights: dict[str, dict[int, float]] = defaultdict(dict)
    random = Random(0)
    for done in range(PASSES):
        random.shuffle(lessons)
        for stems, topic in lessons:
            features = lexicon.features(_blurred(stems, topic, rare, random))
            _learn(weights, features, topics, topic, STEP * (1 - done / PASSES))
    _add_naive_bayes(weights, [(lexicon.features(s), topics.index(t)) for s, t in lessons])
    return Model(lexicon, topics, _packed(weights), list(_cues(lexicon)))


def _blurred(words: Sequence[str], topic: str, rare: set[str], random: Random) -> list[str]:
    """A phrasing as a stranger might put it, with words that the lexicon lacks."""
    known = [UNKNOWN if word in rare and random.random() < FORGOTTEN else word for word in words]
    if len(known) < 4 or topic == VARIANTS:
        return known
    kept = [word for word in known if random.random() > DROPPED]
    if random.random() < STRANGE:
        kept.insert(random.randrange(len(kept) + 1), UNKNOWN)
    return kept


def _learn(
    weights: dict[str, dict[int, float]],
    features: dict[str, float],
    topics: Sequence[str],
    right: str,
    step: float,
) -> None:
    scores = [0.0] * len(topics)
    for feature, value in features.items():
        for topic, weight in weights[feature].items():
            scores[topic] += value * weight
    errors = [-chance for chance in softmax(scores)]
    errors[topics.index(right)] += 1
    moves = [(topic, step * error) for topic, error in enumerate(errors) if abs(error) > NEGLIGIBLE]
    for feature, value in features.items():
        row = weights[feature]
        for topic, move in moves:
            row[topic] = row.get(topic, 0) + value * move


def _add_naive_bayes(
    weights: dict[str, dict[int, float]], lessons: Sequence[tuple[dict[str, float], int]]
) -> None:
    """Regression learns only what it needs to; this credits every other feature of a topic too."""
    sizes = Counter(topic for _, topic in lessons)
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for features, topic in lessons:
        for feature in features:
            counts[feature][topic] += 1
    for feature, by_topic in counts.items():
        usual = (by_topic.total() + BAYES_SMOOTHING) / len(lessons)
        for topic, count in by_topic.items():
            lift = count / sizes[topic] / usual
            weights[feature][topic] = weights[feature].get(topic, 0) + BAYES * log1p(lift)


def _packed(weights: dict[str, dict[int, float]]) -> dict[str, str]:
    packed = {
        feature: " ".join(
            f"{topic} {round(weight * PRECISION)}"
            for topic, weight in sorted(row.items())
            if abs(weight) >= SMALLEST_WEIGHT
        )
        for feature, row in sorted(weights.items())
    }
    return {feature: row for feature, row in packed.items() if row}


def save(model: Model) -> None:
    stored = {
        "about": "Generated by tools.scorer.fit. Do not edit.",
        "fingerprint": fingerprint(),
        "topics": model.topics,
        "stems": model.lexicon.stems,
        "concepts": model.lexicon.concepts,
        "foreign": sorted(model.lexicon.foreign),
        "cues": model.cues,
        "weights": model.weights,
    }
    MODEL_FILE.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    save(train(phrasings()))
