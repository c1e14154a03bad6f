"""The verdict on a question: the same under every reading, and however the unsaid turns out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from cheat_ref.answers.verdicts.judging import judged
from cheat_ref.answers.verdicts.people import cast
from cheat_ref.answers.verdicts.supposing import supposing
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.rule_set import Rules
from cheat_ref.language.questions.values import ASKED, Question, Saying
from cheat_ref.rule_files.library import load
from cheat_ref.support.errors import Refusal

__all__ = ["Decision", "World", "decided"]


class Decision(NamedTuple):
    judgment: Judgment
    rules: Rules  # that it was judged under
    supposed: Sequence[Outcome]


def decided(readings: Sequence[Question], world: World) -> Decision | None:
    """None unless some reading makes sense here, and all that do agree.

    Whether a house rule is in force is the loosest reading, so it waits until no other will do.
    """
    of_the_table = [each for each in readings if each.about.verb != "rule"]
    for some in (of_the_table, [each for each in readings if each.about.verb == "rule"]):
        found: list[Decision] = []
        for question in some:
            with suppress(Unsettled, Refusal):
                found += list(_decisions(question, world))
        if found:
            return _agreed(found)
    return None


def _agreed(found: Sequence[Decision]) -> Decision | None:
    first, judgments = found[0], [each.judgment for each in found]
    if any(each.verdict != first.judgment.verdict for each in judgments):
        return None
    judgment = first.judgment
    if any(each.reason != judgment.reason for each in judgments):
        judgment = judgment._replace(reason="")
    supposed = [
        outcome for outcome in first.supposed if all(outcome in each.supposed for each in found)
    ]
    return Decision(judgment, first.rules, supposed)


def _decisions(question: Question, world: World) -> Iterator[Decision]:
    about = question.about
    if question.variant not in ("", world.table.rules.name):
        world = world.under(load(question.variant))
        is_general = about.who == ("you",) and about.verb == "claim" and about.ranks != (ASKED,)
        if is_general and not question.is_about_now and not question.told:
            world = world.at_the_start()._replace(is_made_up=True)
    for supposed in supposing(question.told, about, world):
        for meant, heard in cast(about, supposed):
            if _is_its_own_supposition(meant, question, heard):
                raise Unsettled
            judgment = judged(meant, heard, question.is_about_now)
            yield Decision(judgment, heard.table.rules, heard.supposed)


def _is_its_own_supposition(about: Saying, question: Question, world: World) -> bool:
    """In "Di called, may she call?" the deed that was supposed may be the one in question."""
    is_told = any(each.verb == about.verb and not each.supposed for each in question.told)
    doers = {getattr(outcome, "seat", None) for outcome in world.supposed}
    return is_told and about.mood in ("may", "gets") and not doers.isdisjoint(about.who)
