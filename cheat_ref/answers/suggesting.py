"""Questions that can be answered, to offer in the place of one that was not understood."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from string import Formatter
from typing import NamedTuple

from cheat_ref.answers.hearing import Hearing
from cheat_ref.answers.ranking import Ranking
from cheat_ref.answers.variants import mentioned
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.language.questions import Utterance
from cheat_ref.support.text import safe

MOST_SUGGESTIONS = 3
_MOST_TRIED = 14
_KINDS = {"who": "person", "whose": "person", "many": "number", "what": "rank", "which": "rank"}
_FEWEST_WORDS = 3
_NO_WAY_TO_END = ("in", "on", "with", "play", "start", "put", "the", "a", "my", "his", "her")
_WORTH_OFFERING = 0.05


class Template(NamedTuple):
    words: str  # in which {name} and the like are filled from what was typed
    rules: str  # the topics that it is about


_TEMPLATES = [
    Template(*each)
    for each in (
        ("can {name} play {cards}", "sequence max_cards wrap unclaimable"),
        ("can {name} play {rank}", "sequence wrap unclaimable rank_after_lie first_rank"),
        ("can {name} play {count}", "max_cards min_cards"),
        ("can {name} call {other}", "callers call_window no_claim"),
        ("can {name} call", "callers call_window no_claim last_call"),
        ("can {name} pass", "passing"),
        ("can {name} discard", "discards set_size"),
        ("can {name} play now", "turn steal_lead verdict"),
        ("can {name} peek", "peeking"),
        ("can {name} lie", "lying"),
        ("can {name} sneak in an extra card", "count_lies"),
        ("does touching the pile count as a call", "touching"),
        ("does the game end when the first player is out", "play_until"),
        ("has {name} won", "last_call"),
        ("what can {name} play", "sequence rank_after_lie rank_after_honest first_rank"),
        ("what can be played now", "sequence rank_after_lie rank_after_honest"),
        ("what comes after {rank}", "sequence wrap dead_ranks"),
        ("whose turn is it", "turn lead_after_lie lead_after_honest first_player passed_pile"),
        ("who picks up", "pickup"),
        ("who picks up if {caller} calls and it is a lie", "pickup"),
        ("who picks up if {caller} calls and it is honest", "pickup"),
        ("who leads if {caller} calls and it is a lie", "lead_after_lie"),
        ("who leads if {caller} calls and it is honest", "lead_after_honest"),
        ("who can call", "callers"),
        ("who goes after {name}", "turn"),
        ("how many cards does {name} have", "hand_size"),
        ("how many cards are in the pile", "pickup"),
        ("how many cards can {name} play", "max_cards"),
        ("how many cards is {name} dealt", "deal leftovers"),
        ("how many cards each", "deal leftovers cards_each"),
        ("how many cards are in the deck", "decks ranks jokers"),
        ("how many jokers are there", "jokers"),
        ("how many points for winning", "scoring.places"),
        ("how many points for second", "scoring.places"),
    )
]


def suggestions(reading: Utterance, hearing: Hearing, ranking: Ranking | None) -> list[str]:
    """Each has a verdict, and no two the same words for it. `ranking` is None if off the topic."""
    sides = (each for each in reading.clauses("side") if each != reading.line.strip(" ?.!"))
    told = ", ".join(each for each in sides if not hearing.read(each).asks)
    presets = {preset for each in mentioned(hearing.case.question.words).presets for preset in each}
    lead = f"in {presets.pop()}, " if len(presets) == 1 else ""
    found: dict[str, str] = {}
    for question in islice(_likeliest(reading, hearing, ranking), _MOST_TRIED):
        for line in dict.fromkeys(
            (f"{lead}{told}, {question}" if told else lead + question, lead + question)
        ):
            decision = hearing.decide(hearing.read(line))
            if decision and decision.judgment.verdict is not None:
                found.setdefault(decision.judgment.said, safe(line))
                break
        if len(found) == MOST_SUGGESTIONS:
            break
    return list(found.values())


def _likeliest(reading: Utterance, hearing: Hearing, ranking: Ranking | None) -> Iterator[str]:
    """First what was understood of the line itself, then the usual questions on its topic."""
    yield from (each for each in reading.clauses("asked") if hearing.read(each).asks)
    if ranking is None:
        return
    yield from islice(_openings(reading, hearing), 1)
    typed, words = _typed(reading, hearing), [token.word for token in reading.words]
    kind = next((_KINDS[word] for word in reversed(words) if word in _KINDS), "")
    kind_weight = 0.6 if kind else 0.02  # so many questions ask yes or no that it says little

    def likeness(form: Template) -> float:
        is_of_its_kind = _KINDS.get(form.words.replace("how ", "").split()[0], "") == kind
        used = len(_blanks(form) - {"name", "caller", "count"})
        return (
            ranking.support(form.rules.split())
            + (kind_weight if is_of_its_kind else 0)
            + 0.3 * used
        )

    usable = [
        form
        for form in _TEMPLATES
        if _blanks(form) <= typed.keys() and likeness(form) > _WORTH_OFFERING
    ]
    yield from (form.words.format(**typed) for form in sorted(usable, key=likeness, reverse=True))


def _openings(reading: Utterance, hearing: Hearing) -> Iterator[str]:
    """Questions that the line's own words make, if some of them are left off."""
    clauses = [part.strip() for part in re.split(r"[,.;?!]|\b(?:and|but|so)\b", reading.line)]
    for stretch in reading.stretches("asked"):
        first, *rest = stretch.lower().split()
        is_whole = len(rest) >= _FEWEST_WORDS - 1 and rest[-1] not in _NO_WAY_TO_END
        is_a_start = first in (*_KINDS, "how") or any(each.startswith(stretch) for each in clauses)
        if is_whole and is_a_start and hearing.read(stretch).asks:
            yield stretch


def question_forms(names: Sequence[str]) -> Iterator[str]:
    """For completion. Each goes as far as the first thing that only the asker can give."""
    for form in _TEMPLATES:
        start = re.split(r"{(?!name})", form.words)[0]
        yield from dict.fromkeys(
            start.format(name=name) for name in (*names, "I") if name != "I" or "can" in start
        )


def _blanks(form: Template) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(form.words) if name}


def _typed(reading: Utterance, hearing: Hearing) -> dict[str, str]:
    seen = hearing.case.seen
    parts = map(hearing.read, re.split("[,.;?!]", reading.line))
    asking = next((part for part in parts if part.asks), reading)
    seats = list(dict.fromkeys((*asking.mentions("NAME"), *reading.mentions("NAME"))))
    ranks, numbers = (
        asking.mentions(kind) or reading.mentions(kind) for kind in ("RANKS", "NUMBER")
    )
    typed = {"name": "I", "caller": "someone"}
    if seen and seats:
        claimant = seen.claim.seat if seen.claim else None
        mover, *others = sorted(seats, key=lambda seat: seat == claimant)
        typed["name"] = seen.names[mover]
        if mover != claimant:
            typed["caller"] = seen.names[mover]
        if others:
            typed["other"] = seen.names[others[0]]
    if ranks:
        typed["rank"] = plural(ranks[-1])
    if numbers and numbers[-1]:
        typed["cards" if ranks else "count"] = claim_words(
            numbers[-1], ranks[-1] if ranks else None
        )
    return typed
