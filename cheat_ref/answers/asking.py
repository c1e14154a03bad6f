"""From a question to its answers. The grammar gives any verdict, and the scorer only a topic."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from cheat_ref.answers import at_table, glossary, variants
from cheat_ref.answers.case import Case
from cheat_ref.answers.composing import answer, as_a_note, note_answer
from cheat_ref.answers.hearing import Hearing
from cheat_ref.answers.note_matching import overlap
from cheat_ref.answers.question import LONGEST_QUESTION, read_question, split
from cheat_ref.answers.ranking import Ranking, rank
from cheat_ref.answers.response import MOST_ANSWERS, MOST_RULES, Answer, Response
from cheat_ref.answers.scorer import Model, trained
from cheat_ref.answers.suggesting import suggestions
from cheat_ref.answers.topics import VARIANTS, topic_named, topic_names
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.view import view
from cheat_ref.rule_files.library import load

# How much of a question a note or a new option must share, to be offered and to come first.
SOME_OVERLAP = 0.4
MUCH_OVERLAP = 0.65
LIKELY = 0.6  # a topic this likely gives way only to much overlap

_STARTERS = ("how-to-play", "sequence", "callers")
_OPENS_A_RULE = ("you", "everyone", "everybody", "nobody", "no", "whoever", "anyone", "only", "we")


def ask(question: str, rules: Rules, game: LiveGame | None = None) -> Response:
    """In a game, its rules are the ones in force. Only what the whole table knows is used."""
    model = trained()
    question = question[:LONGEST_QUESTION]
    seen = view(game.table) if game else None
    history = [step.outcomes for step in game.steps] if game else []
    read = read_question(question, seen.names if seen else (), model.lexicon.is_ordinary)
    case = Case(read, seen.rules if seen else rules, seen, history)
    mention = variants.mentioned(read.words)
    ranking = rank(mention.words, model)
    nearest = ranking.topics[:MOST_ANSWERS] if read.words else _STARTERS
    titles = [variants.TITLE if name == VARIANTS else topic_named(name).title for name in nearest]

    named = [VARIANTS] if variants.is_a_name(read.words) else []
    named = _named_topics(question) or named
    ruled = (each for name in named or ranking.answers for each in _answers(name, case, mention))
    first = [each for each in [next(ruled, None)] if each]
    before, after = _matching_texts(case, ranking, model)
    if named:
        in_full = [each._replace(details=(*each.more, *each.details), more=()) for each in first]
        return Response(_distinct(chain(in_full, before, after, ruled)), titles)

    hearing = Hearing(case, game)
    reading = hearing.read(question)
    worked = glossary.definition(question, case) or hearing.answer(reading)
    if worked and (worked.changes or not before):  # a note may overrule any verdict
        answers = chain(_with_topic(worked, first), before, after, ruled)
        return Response(_distinct(answers), titles)
    first = first or [answer(topic_named(name), case) for name in hearing.topics(reading)]
    answers = chain(before, first, after, ruled)
    if first and not (before or reading.asks) and read.words[0] in _OPENS_A_RULE:
        return Response(
            _distinct(chain([as_a_note(question, first[0], case)], after, ruled)), titles
        )
    if before or ranking.answers[:1] == [VARIANTS]:
        return Response(_distinct(answers), titles)
    if first and case.seen and reading.mentions("RANKS"):
        due = at_table.due(case, case.seen)
        facts = () if due in first[0].ruling else (due,)
        answers = chain([first[0]._replace(details=(*facts, *first[0].details))], after, ruled)
    offered = suggestions(reading, hearing, ranking if first else None)
    return Response(_distinct(answers), titles, offered, is_understood=False)


def _with_topic(found: Answer, scored: list[Answer]) -> list[Answer]:
    """The scorer's topic comes second, unless it is the same one, and lends its rules."""
    theirs = [rule for each in scored for rule in each.rules]
    rules = tuple(dict.fromkeys((*found.rules[:2], *theirs[:2], *found.rules, *theirs)))
    others = [each for each in scored if each.title != found.title and not found.changes]
    return [found._replace(rules=rules[:MOST_RULES]), *others]


def _named_topics(question: str) -> list[str]:
    """A rule's id or a topic's title as the whole question, or an unmistakable id within it."""
    words = split(question)
    titles = {name: topic_named(name).title for name in topic_names()} | {VARIANTS: variants.TITLE}
    whole = [name for name in (*OPTIONS, *FIXED_RULES) if words == split(name)]
    whole += [name for name, title in titles.items() if words == split(title)]
    ids = re.findall(r"\b[a-z]+(?:[_.][a-z]+)+", question.lower())
    return whole[:1] or [each for each in ids if each in OPTIONS or each in FIXED_RULES]


def _answers(name: str, case: Case, mention: variants.Mention) -> Iterator[Answer]:
    if name == VARIANTS:
        yield from variants.differences(case)
        return
    topic = topic_named(name)
    if not mention.presets:
        yield answer(topic, case)
    for preset in chain.from_iterable(mention.presets):
        if preset == case.rules.name:
            yield answer(topic, case, preset, in_force=True)
        else:
            yield answer(topic, Case(case.question, load(preset)), preset)


def _matching_texts(
    case: Case, ranking: Ranking, model: Model
) -> tuple[list[Answer], list[Answer]]:
    """The notes and untrained options that go before the scorer's best answer, and after it."""
    words, lexicon = case.question.words, model.lexicon
    found = [
        (share, note_answer(note, case))
        for note in case.rules.notes
        if (share := overlap(words, note, lexicon)) >= SOME_OVERLAP
    ]
    found += [
        (share, answer(topic_named(rule), case))
        for rule in (*OPTIONS, *FIXED_RULES)
        if rule not in model.topics
        and (share := overlap(words, _declared(rule, case), lexicon)) >= SOME_OVERLAP
    ]
    found.sort(key=lambda each: -each[0])
    bar = MUCH_OVERLAP if ranking.answers and ranking.chance >= LIKELY else 0
    return (
        [each for share, each in found if share >= bar],
        [each for share, each in found if share < bar],
    )


def _declared(rule: str, case: Case) -> str:
    topic = topic_named(rule)
    choices = OPTIONS[rule].choices.values() if rule in OPTIONS else ()
    return " ".join((rule, topic.title, topic.ruling(case), *choices))


def _distinct(answers: Iterable[Answer]) -> list[Answer]:
    kept: dict[str, Answer] = {}
    for each in answers:
        kept.setdefault(each.ruling, each)
        if len(kept) == MOST_ANSWERS:
            break
    return list(kept.values())
