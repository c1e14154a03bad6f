"""From a question to its answers."""

from collections.abc import Sequence

from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.rules import Rules
from cheat_ref.game.view import View
from cheat_ref.rulebook.disputes.answers import answer
from cheat_ref.rulebook.disputes.case import Case
from cheat_ref.rulebook.disputes.question import read_question, split
from cheat_ref.rulebook.disputes.reply import MOST_ANSWERS, Reply
from cheat_ref.rulebook.disputes.topics import topic_named, topic_names


def ask(
    question: str,
    rules: Rules,
    seen: View | None = None,
    history: Sequence[Sequence[Outcome]] = (),
) -> Reply:
    case = Case(read_question(question, seen.names if seen else ()), rules, seen, history)
    words = {word[:4] for word in case.question.words if len(word) > 3}
    shared = {
        name: len(words & {word[:4] for word in split(f"{name} {topic_named(name).title}")})
        for name in topic_names()
    }
    best = sorted(shared, key=lambda name: -shared[name])[:MOST_ANSWERS]
    answers = [answer(topic_named(name), case) for name in best if shared[name]]
    return Reply(answers, [topic_named(name).title for name in best])
