"""Which topics a question is about, or that it is about none."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cheat_ref.answers.response import MOST_ANSWERS
from cheat_ref.answers.scorer import Model
from cheat_ref.answers.topics import OFF_TOPIC, VARIANTS, topic_named

SURE_ENOUGH = 0.15
WORTH_OFFERING = 0.004
KINSHIP = 0.8


class Ranking(NamedTuple):
    topics: list[str]  # every topic, best first
    answers: list[str]  # those worth giving; none if the question is off-topic or unclear
    chance: float  # of the best
    chances: Mapping[str, float]

    def support(self, rules: Sequence[str]) -> float:
        """How likely it is that the question is about any of these rules."""
        topics = (
            name for name in self.chances if name in rules or {*rules_of(name)[:2]} & {*rules}
        )
        return sum(self.chances[name] for name in topics)


def rank(words: Sequence[str], model: Model) -> Ranking:
    chances = model.chances(words)
    off_topic = chances.pop(OFF_TOPIC)
    topics = sorted(chances, key=lambda name: -chances[name])
    unanswered = {name: chances[name] for name in topics if chances[name] >= WORTH_OFFERING}
    best = max((_support(name, unanswered) for name in unanswered), default=0)
    answers: list[str] = []
    if best < max(SURE_ENOUGH, off_topic):
        return Ranking(topics, answers, best, chances)
    # Each answer is for a reading of the question that the ones before it leave open.
    while unanswered and len(answers) < MOST_ANSWERS:
        chosen = max(unanswered, key=lambda name: _support(name, unanswered))
        answers.append(chosen)
        unanswered = {
            name: chance for name, chance in unanswered.items() if not _covers(chosen, name)
        }
    return Ranking(topics, answers, best, chances)


def _support(name: str, chances: Mapping[str, float]) -> float:
    """A topic's own chance, and some of that of each other topic whose rule it states."""
    kin = (chance for other, chance in chances.items() if other != name and _covers(name, other))
    return chances[name] + KINSHIP * sum(kin)


def _covers(name: str, other: str) -> bool:
    """Manners all rest on one rule, but the word on one is no answer about another."""
    rule = rules_of(other)[0]
    return name == other or (rule != "conduct" and rule in rules_of(name))


def rules_of(name: str) -> tuple[str, ...]:
    return (name,) if name == VARIANTS else topic_named(name).rules
