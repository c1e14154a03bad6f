"""How often `ask` finds the right rule, under the house rules. It prints only the totals.

python benchmarks/ask_accuracy.py                    the held-out questions
python benchmarks/ask_accuracy.py --blind            roundabout questions, never tuned on
python benchmarks/ask_accuracy.py --development      the questions that it was tuned on
python benchmarks/ask_accuracy.py --cross-validate   its own phrasings, a fifth held out at a time
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cheat_ref.answers import ask
from cheat_ref.answers.features import split
from cheat_ref.answers.topics import OFF_TOPIC, topic_named
from cheat_ref.answers.variants import mentioned
from cheat_ref.rule_files.library import load
from tools.scorer.fit import phrasings, train

HELD_OUT = Path(__file__).parents[1] / "tests" / "cases" / "questions.tsv"
BLIND = Path(__file__).with_name("ask_blind.tsv")
DEVELOPMENT = Path(__file__).with_name("ask_development.tsv")
FOLDS = 5


class Trial(NamedTuple):
    question: str
    right: set[str]  # empty for an off-topic question
    answers: Sequence[Sequence[str]]  # each answer's rule ids

    def is_right_within(self, answers: int) -> bool:
        return any(self.right.intersection(rules) for rules in self.answers[:answers])


def asked(path: Path) -> Iterator[Trial]:
    rules = load("house")
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            question, _, right = line.partition("\t")
            answers = [answer.rules for answer in ask(question, rules).answers]
            yield Trial(question, set(right.split()) - {"-"}, answers)


def cross_validated() -> Iterator[Trial]:
    """Only a topic's first rule is right here. The concepts are not held out."""
    examples = phrasings()
    for fold in range(FOLDS):
        model = train([each for at, each in enumerate(examples) if at % FOLDS != fold])
        for text, topic in examples[fold::FOLDS]:
            found = model.rank(mentioned(split(text)).words).answers
            right = set() if topic == OFF_TOPIC else {topic_named(topic).rules[0]}
            yield Trial(text, right, [topic_named(name).rules for name in found])


def report(trials: Sequence[Trial]) -> None:
    on_topic = [trial for trial in trials if trial.right]
    totals = {
        "right rule first": [trial.is_right_within(1) for trial in on_topic],
        "within three answers": [trial.is_right_within(3) for trial in on_topic],
        "off-topic declined": [not trial.answers for trial in trials if not trial.right],
    }
    for title, results in totals.items():
        share = sum(results) / max(len(results), 1)
        print(f"{title:22}{share:6.1%}  ({sum(results)} of {len(results)})")


def main() -> None:
    parser = argparse.ArgumentParser(description="How often ask finds the right rule.")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--blind", dest="path", action="store_const", const=BLIND)
    source.add_argument("--development", dest="path", action="store_const", const=DEVELOPMENT)
    source.add_argument("--cross-validate", action="store_true")
    chosen = parser.parse_args()
    path = chosen.path or HELD_OUT
    report(list(cross_validated() if chosen.cross_validate else asked(path)))


if __name__ == "__main__":
    main()
