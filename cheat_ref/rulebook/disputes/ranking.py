"""Which topics a question is about, or that it is about none."""

from collections.abc import Sequence
from typing import NamedTuple

from cheat_ref.rulebook.disputes.model import Model
from cheat_ref.rulebook.disputes.topics import OFF_TOPIC, VARIANTS, topic_named

SURE_ENOUGH = 0.27
WORTH_OFFERING = 0.005
KINSHIP = 0.9


class Ranking(NamedTuple):
    topics: list[str]  # every topic, best first
    answers: list[str]  # those worth giving; none if the question is off-topic or unclear
    chance: float  # of the best


def rank(words: Sequence[str], model: Model) -> Ranking:
    chances = model.chances(words)
    off_topic = chances.pop(OFF_TOPIC)
    likely = {name: _rules(name) for name, chance in chances.items() if chance >= WORTH_OFFERING}
    # Topics that share a rule split its vote, so each is credited with some of the others'.
    support = {
        name: chances[name]
        + KINSHIP * sum(chances[kin] for kin in likely if kin != name and likely[kin][0] in rules)
        for name, rules in likely.items()
    }
    topics = sorted(chances, key=lambda name: -support.get(name, chances[name]))
    best = support.get(topics[0], 0)
    if best < max(SURE_ENOUGH, off_topic):
        return Ranking(topics, [], best)
    return Ranking(topics, [name for name in topics if name in likely], best)


def _rules(name: str) -> tuple[str, ...]:
    return (name,) if name == VARIANTS else topic_named(name).rules
