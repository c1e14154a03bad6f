"""Questions that can be answered, to offer in the place of one that was not understood."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from cheat_ref.answers.hearing import Hearing
from cheat_ref.answers.topics import topic_named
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
_SURE = ("how many jokers are there", "can {name} pass")  # of a verdict, at any table

# The usual questions, whose blanks are filled from what was typed, and the rules they are about.
_TEMPLATES = {
    "can {name} play {cards}": "sequence max_cards wrap unclaimable",
    "can {name} play {rank}": "sequence wrap unclaimable rank_after_lie first_rank",
    "can {name} play {count}": "max_cards min_cards",
    "can {name} call {other}": "callers call_window no_claim",
    "can {name} call": "callers call_window no_claim last_call",
    "can {name} pass": "passing",
    "can {name} discard": "discards set_size",
    "can {name} play now": "turn steal_lead verdict",
    "can {name} peek": "peeking",
    "can {name} lie": "lying",
    "can {name} sneak in an extra card": "count_lies",
    "does touching the pile count as a call": "touching",
    "does the game end when the first player is out": "play_until",
    "has {name} won": "last_call",
    "what can {name} play": "sequence rank_after_lie rank_after_honest first_rank",
    "what can be played now": "sequence rank_after_lie rank_after_honest",
    "what comes after {rank}": "sequence wrap dead_ranks",
    "whose turn is it": "turn lead_after_lie lead_after_honest first_player passed_pile",
    "who picks up": "pickup",
    "who picks up if {caller} calls and it is a lie": "pickup",
    "who picks up if {caller} calls and it is honest": "pickup",
    "who leads if {caller} calls and it is a lie": "lead_after_lie",
    "who leads if {caller} calls and it is honest": "lead_after_honest",
    "who can call": "callers",
    "who goes after {name}": "turn",
    "how many cards does {name} have": "hand_size",
    "how many cards are in the pile": "pickup",
    "how many cards can {name} play": "max_cards",
    "how many cards is {name} dealt": "deal leftovers",
    "how many cards each": "deal leftovers cards_each",
    "how many cards are in the deck": "decks ranks jokers",
    "how many jokers are there": "jokers",
    "how many points for winning": "scoring.places",
    "how many points for second": "scoring.places",
}


def suggestions(reading: Utterance, hearing: Hearing, chances: Mapping[str, float]) -> list[str]:
    """First what was understood of the line itself, then the usual questions on its topic.

    Each has a verdict, and no two the same words for it. `chances` is empty if it has no topic.
    """
    sides = (each for each in reading.clauses("side") if each != reading.line.strip(" ?.!"))
    told = ", ".join(each for each in sides if not hearing.read(each).asks)
    presets = {preset for each in mentioned(hearing.case.words).presets for preset in each}
    lead = f"in {presets.pop()}, " if len(presets) == 1 else ""
    leads = [f"{lead}{told}, ", lead] if told else [lead]
    own = [each for each in reading.clauses("asked") if hearing.read(each).asks]
    tries = [(question, leads) for question in own]
    if chances:
        tries += [(question, leads) for question in islice(_openings(reading, hearing), 1)]
        typed = _typed(reading, hearing)
        if told and not any(_said(leads[0] + each.format(**typed), hearing) for each in _SURE):
            leads = [lead]  # what was told can't be so here, whatever is asked next
        tries += [(each.format(**typed), leads) for each in _likeliest(reading, typed, chances)]
    found: dict[str, str] = {}
    for question, leads in tries[:_MOST_TRIED]:
        for lead in leads:
            if said := _said(lead + question, hearing):
                found.setdefault(said, safe(lead + question))
                break
        if len(found) == MOST_SUGGESTIONS:
            break
    return list(found.values())


def _said(line: str, hearing: Hearing) -> str:
    """The words of its verdict, if it has one."""
    decision = hearing.decide(hearing.read(line))
    return decision.judgment.said if decision and decision.judgment.verdict is not None else ""


def _likeliest(
    reading: Utterance, typed: Mapping[str, str], chances: Mapping[str, float]
) -> list[str]:
    kind = _kind(reading.words[::-1])
    kind_weight = 0.6 if kind else 0.02  # so many questions ask yes or no that it says little
    about = [({name, *topic_named(name).rules[:2]}, chance) for name, chance in chances.items()]
    likeness = {}
    for template, ids in _TEMPLATES.items():
        blanks, rules = set(re.findall(r"{(\w+)}", template)), set(ids.split())
        if blanks <= typed.keys():
            support = sum(chance for topic, chance in about if not topic.isdisjoint(rules))
            bonus = kind_weight if _kind(template.split()) == kind else 0
            likeness[template] = support + bonus + 0.3 * len(blanks - {"name", "caller", "count"})
    likely = (template for template in likeness if likeness[template] > _WORTH_OFFERING)
    return sorted(likely, key=lambda template: -likeness[template])


def _kind(words: Sequence[str]) -> str:
    return next((_KINDS[word] for word in words if word in _KINDS), "")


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
    for template in _TEMPLATES:
        start = re.split(r"{(?!name})", template)[0]
        yield from dict.fromkeys(
            start.format(name=name) for name in (*names, "I") if name != "I" or "can" in start
        )


def _typed(reading: Utterance, hearing: Hearing) -> dict[str, str]:
    seen = hearing.case.seen
    parts = map(hearing.read, re.split("[,.;?!]", reading.line))
    asking = next((part for part in parts if part.asks), reading)
    seats = list(dict.fromkeys((*asking.mentions("NAME"), *reading.mentions("NAME"))))
    ranks = asking.mentions("RANKS") or reading.mentions("RANKS")
    numbers = asking.mentions("NUMBER") or reading.mentions("NUMBER")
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
        blank, rank = ("cards", ranks[-1]) if ranks else ("count", None)
        typed[blank] = claim_words(numbers[-1], rank)
    return typed
