"""A house rule as someone states it, turned into changes by the options' own declarations."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cheat_ref.answers.plain.clauses import PlainClause, clauses
from cheat_ref.answers.plain.translating import PlainWord, plain_words
from cheat_ref.game import declaration
from cheat_ref.game.cards import ACE_HIGH, RANKS
from cheat_ref.game.declaration import Option, Value
from cheat_ref.game.options import OPTIONS
from cheat_ref.support.errors import Refusal

_ALIKE = 0.6  # the share of words that a wish and a declared sentence must have in common
_ROYALS = ["J", "Q", "K"]
_PLACES = ("win|first", "second", "third", "fourth")
_QUOTED = re.compile(r"""["“](.+?)["”]|(?<!\w)['‘](.+?)['’](?!\w)""")
_SHOUTED = re.compile(
    r"(?i)\b(?:shout|yell|cry|scream|say|call)s? (?:out )?(.+?)(?: instead| rather| when| to |,|$)"
)
_OWED = (
    re.compile(r"(?i)\b(?:has to|have to|must|got to|gotta) (.+)"),
    re.compile(
        r"(?i).*\b(?:loser|loses|last(?: place)?|caught(?: \w+ing| out| liars?)?)"
        r"(?:[,:]| and| means)*(?: you| they)? (.+)"
    ),
)
_SOUNDS_LIKE_A_RULE = (
    "^_you|everyone|nobody|whoever|anyone|rule|house|must|may|only|always|beyond|wild"
)
_TELLS_OF_SOMEONE = (
    "NAME|^_he|i|i_have|^_it_say -i>rule|house|family|nan|gran|school|friends|mates|come; "
    "^_why|^_how|^_at_what|^_not_must|^_you_end|^_not_you|right_$|what_$|or_not|or_nah|yes_or|in_or_out|be_it_may_$"
)


class _Heard(NamedTuple):
    key: str
    value: Value
    evidence: frozenset[int]  # which words speak for it


def is_general(whole: PlainClause) -> bool:
    """Whether it could be a rule, rather than something that has happened."""
    return not whole.says(_TELLS_OF_SOMEONE)


def sounds_like_a_rule(whole: PlainClause) -> bool:
    return whole.says(_SOUNDS_LIKE_A_RULE) and not whole.says(
        "^_you_be|^_everyone_shout|^_everyone_have"
    )


def wished(text: str, words: Sequence[PlainWord]) -> dict[str, Value]:
    """The values that are asked for, whether or not they are in force already."""
    whole = PlainClause(words)
    if whole.says("beyond|NAME") and not _QUOTED.search(text):
        return {}
    heard = (next(_heard(option, text, whole, words), None) for option in OPTIONS.values())
    kept: list[_Heard] = []
    for each in sorted(filter(None, heard), key=lambda each: -len(each.evidence)):
        # The same words may speak for several options, but only on one subject.
        others = (one for one in kept if OPTIONS[one.key].section != OPTIONS[each.key].section)
        taken = {word for one in others for word in one.evidence}
        if 2 * len(taken & each.evidence) < max(len(each.evidence), 3):
            kept.append(each)
    values = {each.key: each.value for each in kept}
    return {key: values[key] for key in OPTIONS if key in values}


def _heard(
    option: Option[Any], text: str, whole: PlainClause, words: Sequence[PlainWord]
) -> Iterator[_Heard]:
    found: list[tuple[object, Sequence[PlainWord]]] = []
    if not option.heard:
        found += [(value, whole.words) for value in _like_a_choice(option, whole)]
    for value, cue in option.heard.items():
        if value is ... and option.form is declaration.POINTS:
            found += [
                (_amount(each), each.words) for each in _scored(whole, words) if each.says(cue)
            ]
        elif (matched := whole.matched(cue)) is not None:
            found.append(
                (_given(option, text, whole, matched, words) if value is ... else value, matched)
            )
    for raw, evidence in found:
        with suppress(Refusal):
            if raw is not None:
                yield _Heard(option.key, option.read(raw), frozenset(map(id, evidence)))


def _like_a_choice(option: Option[Any], whole: PlainClause) -> Iterator[object]:
    said = {word.text for word in whole.words}

    def likeness(value: Value) -> float:
        declared = {word.text for word in plain_words(option.choices[value]) if word.text}
        return 2 * len(said & declared) / (len(said) + len(declared))

    best = max(option.choices, key=likeness, default=None)
    if best is not None and likeness(best) >= _ALIKE:
        yield best


def _given(
    option: Option[Any],
    text: str,
    whole: PlainClause,
    matched: Sequence[PlainWord],
    words: Sequence[PlainWord],
) -> object:
    """The value that the words give, in the option's form."""
    ranks = whole.ranks + _ROYALS * whole.says("royal")
    match option.form:
        case declaration.TEXT:
            return _text(text, is_a_shout=option.default != "")
        case declaration.CARD:
            card = whole.matched("N_of_SUIT|RANK_of_SUIT") or []
            return f"{card[0].rank or card[0].number}{card[-1].rank}" if card else None
        case declaration.RANK:
            return ranks[0] if len(set(ranks)) == 1 else None
        case declaration.RANK_LIST:
            return list(dict.fromkeys(ranks))
        case declaration.PACK_RANKS:
            return _pack_ranks(whole, ranks)
        case declaration.STEPS:
            by = whole.numbers[0]
            return [-by] * whole.says("lower|down") + [by] * whole.says("higher|up")
        case declaration.POINTS_LIST:
            return _place_points(whole, words)
    numbers = [word.number for word in matched if word.number is not None]
    return (numbers[-1] if option.key.startswith("max") else numbers[0]) if numbers else None


def _text(text: str, is_a_shout: bool) -> str | None:
    if found := _QUOTED.search(text):
        return found[1] or found[2]
    if is_a_shout:
        found = _SHOUTED.search(text)
        return found and f"{found[1][:1].upper()}{found[1][1:].rstrip('.! ')}!"
    return next((found[1].rstrip(".! ") for each in _OWED if (found := each.search(text))), None)


def _pack_ranks(whole: PlainClause, ranks: Sequence[str]) -> list[str] | None:
    if span := whole.matched("N|RANK>most|to|through>RANK"):
        low, high = (word.rank or str(word.number) for word in (span[0], span[-1]))
        order = RANKS if low == "A" else ACE_HIGH
        kept = order[order.index(low) : order.index(high) + 1] if {low, high} <= {*order} else ()
        is_removed = whole.says("strip|discard|take|not -lower|so|only")
        return [rank for rank in RANKS if rank not in kept] if is_removed else list(kept)
    if whole.says("lower|higher|under|over"):
        return None
    is_kept = whole.says("only")
    return [rank for rank in RANKS if (rank in ranks) == is_kept]


def _amount(clause: PlainClause) -> int | None:
    """The points in a clause, which are lost or won."""
    numbers = clause.numbers or ([1] if clause.says("point|minus -not|N") else [])
    numbers = numbers[:-1] if numbers[1:] and clause.says("wrong_1|right_1") else numbers
    is_lost = clause.says("minus|-|off|down|lose_N|lose_point|lose_you|away|against")
    return None if len(numbers) != 1 else -numbers[0] if is_lost else numbers[0]


def _scored(whole: PlainClause, words: Sequence[PlainWord]) -> list[PlainClause]:
    """A clause for each amount of points. One with no amount goes with the next."""
    if not whole.says("point|minus|lose_N|get_N|N_for|-_N"):
        return []
    parts: list[PlainClause] = []
    waiting: list[PlainWord] = []
    for clause in clauses(words):
        waiting += clause.words
        if _amount(clause) is not None:
            parts.append(PlainClause(waiting))
            waiting = []
    return [*parts[:-1], PlainClause([*parts[-1].words, *waiting])] if parts else []


def _place_points(whole: PlainClause, words: Sequence[PlainWord]) -> list[int] | None:
    if whole.says("N_,_N|N_and_N point -win|first|second"):
        return whole.numbers
    by_place: dict[int, int] = {}
    for clause in _scored(whole, words):
        places = [at for at, cue in enumerate(_PLACES) if clause.says(cue)]
        if len(places) == 1 and (amount := _amount(clause)) is not None:
            by_place[places[0]] = amount
    named = [cue for cue in _PLACES if whole.says(cue)]
    if len(by_place) < len(named):  # "5, 3 and 1 for first, second and third"
        is_listed = len(whole.numbers) == len(named) and list(_PLACES[: len(named)]) == named
        return whole.numbers if is_listed else None
    is_whole = by_place and sorted(by_place) == list(range(len(by_place)))
    return [by_place[at] for at in sorted(by_place)] if is_whole else None
