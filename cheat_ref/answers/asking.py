"""From a question to its answers. The grammar gives any verdict, and the scorer only a topic."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from cheat_ref.answers import at_table, primer, variants
from cheat_ref.answers.case import Case, case_at
from cheat_ref.answers.composing import answer, as_a_note, note_answer, under
from cheat_ref.answers.features import LONGEST_QUESTION, split
from cheat_ref.answers.hearing import Hearing
from cheat_ref.answers.response import MOST_ANSWERS, MOST_RULES, Answer, Response
from cheat_ref.answers.scorer import Ranking, trained
from cheat_ref.answers.suggesting import suggestions
from cheat_ref.answers.topics import VARIANTS, ruling_on, topic_named, topic_names
from cheat_ref.answers.verdicts.permissions import DEEDS
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import Rules
from cheat_ref.rule_files.library import load

# How much of a question a note or a new option must share, to be offered and to come first.
SOME_OVERLAP = 0.4
MUCH_OVERLAP = 0.65
LIKELY = 0.6  # a topic this likely gives way only to much overlap

_STARTERS = ("how-to-play", "sequence", "callers")
_OPENS_A_RULE = ("you", "everyone", "everybody", "nobody", "no", "whoever", "anyone", "only", "we")


def ask(question: str, rules: Rules, game: LiveGame | None = None) -> Response:
    """In a game, its rules are the ones in force. Only what the whole table knows is used."""
    question, model = question[:LONGEST_QUESTION], trained()
    is_ordinary = model.lexicon.is_ordinary
    case = case_at(game, question, is_ordinary) if game else Case(rules, split(question))
    words, presets = variants.mentioned(case.words)
    ranking = model.rank(words)
    nearest = islice(ranking.chances, MOST_ANSWERS) if case.words else _STARTERS
    titles = [topic_named(name).title for name in nearest]

    named = _named_topics(question, case)
    ruled = (each for name in named or ranking.answers for each in _on(name, case, presets))
    first = list(islice(ruled, 1))
    before, after = _matching_texts(case, ranking)
    if named:
        in_full = [each._replace(details=(*each.more, *each.details), more=()) for each in first]
        return Response(_distinct(in_full, before, after, ruled), titles)

    hearing = Hearing(case, game)
    reading = hearing.read(question)
    worked = primer.definition(question, case) or hearing.answer(reading)
    if worked and (worked.changes or not before):  # a note may overrule any verdict
        return Response(_distinct(_with_topic(worked, first), before, after, ruled), titles)
    deeds = [DEEDS[each.about.verb] for each in reading.questions if each.about.verb in DEEDS]
    if deeds and not first:  # it was read whole, though it has no verdict here
        first = [answer(deeds[0][1].split()[0], case)]
    if first and not (before or reading.asks) and case.words[0] in _OPENS_A_RULE:
        return Response(_distinct([as_a_note(question, first[0], case)], after, ruled), titles)
    if before or ranking.answers[:1] == [VARIANTS]:
        return Response(_distinct(before, first, after, ruled), titles)
    if first and case.seen and reading.mentions("RANKS"):
        due = at_table.due(case, case.seen)
        if due not in first[0].ruling:
            first = [first[0]._replace(details=(due, *first[0].details))]
    offered = suggestions(reading, hearing, ranking.chances if first else {})
    return Response(_distinct(first, after, ruled), titles, offered, is_understood=False)


def _with_topic(found: Answer, scored: list[Answer]) -> list[Answer]:
    """The scorer's topic comes second, unless it is the same one, and lends its rules."""
    theirs = [rule for each in scored for rule in each.rules]
    rules = tuple(dict.fromkeys((*found.rules[:2], *theirs[:2], *found.rules, *theirs)))
    others = [each for each in scored if each.title != found.title and not found.changes]
    return [found._replace(rules=rules[:MOST_RULES]), *others]


def _named_topics(question: str, case: Case) -> list[str]:
    """An id, a title or a preset as the whole question, or an unmistakable id within it."""
    words, rules = split(question), (*OPTIONS, *FIXED_RULES)
    whole = [name for name in rules if words == split(name)]
    topics = (*topic_names(), VARIANTS)
    whole += [name for name in topics if words == split(topic_named(name).title)]
    within = re.findall(r"\b[a-z]+(?:[_.][a-z]+)+", question.lower())
    preset = [VARIANTS] if variants.is_a_name(case.words) else []
    return whole[:1] or [each for each in within if each in rules] or preset


def _on(name: str, case: Case, presets: Sequence[Sequence[str]]) -> Iterator[Answer]:
    """The answer on a topic, under each preset that the question names."""
    if name == VARIANTS:
        yield from variants.differences(case)
        return
    for preset in list(chain(*presets)) or [""]:
        is_in_force = preset in ("", case.rules.name)
        found = answer(name, case) if is_in_force else answer(name, Case(load(preset)), preset)
        yield found._replace(ruling=under(preset, found.ruling))


def _matching_texts(case: Case, ranking: Ranking) -> tuple[list[Answer], list[Answer]]:
    """The notes and untrained options that go before the scorer's best answer, and after it."""
    model, found = trained(), []
    for note in case.rules.notes:
        found.append((model.lexicon.overlap(case.words, note), note_answer(note, case)))
    for rule in (*OPTIONS, *FIXED_RULES):
        if rule not in model.topics:
            choices = OPTIONS[rule].choices.values() if rule in OPTIONS else ()
            declared = " ".join((rule, topic_named(rule).title, ruling_on(rule, case), *choices))
            if share := model.lexicon.overlap(case.words, declared):
                found.append((share, answer(rule, case)))
    found.sort(key=lambda each: -each[0])
    bar = MUCH_OVERLAP if ranking.answers and ranking.confidence >= LIKELY else SOME_OVERLAP
    before = [each for share, each in found if share >= bar]
    return before, [each for share, each in found if SOME_OVERLAP <= share < bar]


def _distinct(*answers: Iterable[Answer]) -> list[Answer]:
    kept: dict[str, Answer] = {}
    for each in chain(*answers):
        kept.setdefault(each.ruling, each)
        if len(kept) == MOST_ANSWERS:
            break
    return list(kept.values())
