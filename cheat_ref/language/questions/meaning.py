"""From one parse of a question to its value."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from msgspec.structs import replace

from cheat_ref.language.questions.lexicon import ABOUT_NOW, ABOUT_THE_TRUTH
from cheat_ref.language.questions.values import ASKED, Question, Saying, Who
from cheat_ref.language.speech.matching import Slots, all_of, one_of
from cheat_ref.language.speech.scene import Senseless

_SINGLE = "verb whom mood opinion_of count bound step by on sense what play"
_OPPOSITES = {"lie": "honest", "honest": "lie", "right": "wrong", "wrong": "right"}
_NO_PLAIN_QUESTION = {"not", "never", "no", "who", "whose", "what", "which", "how"}
_EITHER_THING = '"Yes" could mean either thing.'
# Any clause may end in the same few ways, and not all of those bear on every verb.
_TIMES = {
    **dict.fromkeys(("claim", "turn"), ("leading", "starting", "out of turn", "later")),
    **dict.fromkeys(("pass", "discard", "peek", "draw"), ("out of turn", "starting")),
    **dict.fromkeys(("holds", "follows"), ("before",)),
    "amount": ("starting", "before"),
    "lie": ("starting",),
    "call": ("out of turn", "going out"),
}
_TURNS = ("claim", "turn", "mixed", "miscount", "lie", "pass", "draw")
_DOINGS = (*_TURNS, "discard", "call", "peek", "believe", "force")
_SET = 4
_HAVE_EXCEPTIONS = ("claim", "call", "discard", "peek")


def question(slots: Slots, words: Set[str]) -> Question:
    """Raises `Senseless` if it has none."""
    asked, before, after = one_of(slots, "about"), all_of(slots, "before"), all_of(slots, "after")
    if any(one_of(side, "continued") or one_of(side, "opens") for side in after[:1]):
        raise Senseless("That goes on with the question, and is no side statement.")
    has_no_seam = one_of(slots, "abuts") and one_of(slots, "unfronted")
    if has_no_seam or any(one_of(side, "first") for side in (*before[1:], *after)):
        raise Senseless("That is the end of the clause before.")
    told = [*_sides(before), *(Saying("none", (seat,)) for seat in all_of(slots, "asker"))]
    about = _with_referent(_asked(slots, words), told)
    told += _sides(after)
    told += [Saying("seats", count=one_of(each, "count")) for each in all_of(asked, "seats")]
    about = _in_the_light_of(told, _active(about))
    _check_all_is_used(about)
    variant = one_of(tuple(slot for side in (*before, *after, asked) for slot in side), "variant")
    sides = tuple(each for each in told if each.verb != "apart")
    return Question(replace(about, is_about_now=bool(words & ABOUT_NOW)), sides, variant or "")


def _asked(slots: Slots, words: Set[str]) -> Saying:
    about = _saying(asked := one_of(slots, "about"))
    unknowns = (*about.who, about.count, *about.ranks).count(ASKED)
    if unknowns > 1 or (one_of(slots, "has_asker") and not unknowns):
        raise Senseless("That asks two things, or none.")
    if not unknowns and one_of(slots, "inverted") and one_of(asked, "negated"):
        raise Senseless(_EITHER_THING)
    if about.verb == "rule" and words & _NO_PLAIN_QUESTION:
        raise Senseless(_EITHER_THING)
    if about.verb == "claim" and about.past and words & ABOUT_THE_TRUTH:
        raise Senseless("What a claim really held is a secret.")
    echoed = one_of(slots, "echoed")  # "he can't pass, can he?" asks whether he can
    if echoed not in (None, "any", about.mood):
        raise Senseless("That is a question of its own.")
    return replace(about, negated=False) if echoed else about


def _active(about: Saying) -> Saying:
    """Whether Bo may be called is whether someone may call Bo."""
    if about.verb != "is_called" or about.mood != "may" or about.who[1:] or ASKED in about.who:
        return about
    callers = () if about.whom is None else (about.whom,)
    return replace(about, verb="call", who=callers, whom=next(iter(about.who), None), past=False)


def _in_the_light_of(told: Sequence[Saying], about: Saying) -> Saying:
    """Some side statements narrow the question, and change nothing at the table."""
    for each in told:
        if each.verb == "turn" and each.negated and each.who in (("i",), ("you",)):
            about = replace(about, when="out of turn")
        elif each.verb == "has_cards" and about.verb == "lie" and (each.what or each.negated):
            about = replace(about, what="lacking")
        elif each.verb == "apart":
            about = replace(about, apart_from=(*about.apart_from, *each.apart_from))
    return about


def _check_all_is_used(about: Saying) -> None:
    is_of_another_time = about.when and about.when not in _TIMES.get(about.verb, ())
    has_idle_exception = about.apart_from and about.verb not in _HAVE_EXCEPTIONS
    has_idle_sequel = (about.and_then or about.or_else) and about.verb not in _DOINGS
    if is_of_another_time or has_idle_exception or has_idle_sequel:
        raise Senseless("Part of that has no bearing on the rest.")


def _sides(sides: Sequence[Slots]) -> Iterator[Saying]:
    """An "if" holds for the clauses that follow it."""
    supposed = False
    for side in sides:
        saying = _saying(side)
        if ASKED in (*saying.who, saying.count, *saying.ranks) or saying.verb == "that":
            raise Senseless("That asks two things.")
        is_two_in_one = saying.or_else or (saying.and_then and saying.mood == "does")
        if is_two_in_one or (saying.verb == "believe" and saying.opinion_of is not None):
            raise Senseless("Another parse has that as it is meant.")
        if saying.mood == "wants" and saying.negated and saying.verb == "claim":
            raise Senseless("That leaves some claims out.")
        supposed |= saying.supposed
        yield replace(saying, supposed=supposed)
        yield from (replace(_saying(each), who=saying.who) for each in all_of(side, "noticed"))


def _saying(slots: Slots) -> Saying:
    fields: dict[str, Any] = {slot: one_of(slots, slot) for slot in _SINGLE.split()}
    if len(all_of(slots, "negated")) > 1:
        raise Senseless("That has two negations.")
    if fields["verb"] == "lie" and not fields["mood"]:
        raise Senseless("That tells of a lie, and asks no leave for one.")
    negated = bool(one_of(slots, "negated")) != bool(one_of(slots, "barred"))
    if negated and fields["verb"] == "finding" and fields["sense"] and not fields["mood"]:
        fields["sense"], negated = _OPPOSITES[fields["sense"]], False
    for joined in ("and_then", "or_else", "than"):
        fields[joined] = (part := one_of(slots, joined)) and _saying(part)
    cards = ((one_of(each, "count"), one_of(each, "rank")) for each in all_of(slots, "cards"))
    return Saying(
        **{slot: value for slot, value in fields.items() if value is not None},
        who=tuple(all_of(slots, "who")),
        negated=negated,
        is_continued=bool(one_of(slots, "continued") or one_of(slots, "gerund")),
        past=bool(one_of(slots, "past")) and not one_of(slots, "would"),
        supposed=bool(one_of(slots, "supposed")),
        ranks=tuple(all_of(slots, "rank")),
        apart_from=tuple(all_of(slots, "apart_from")),
        when=(one_of(slots, "when") or "").replace("_", " "),
        cards=tuple(cards),
        rules=dict(one_of(slots, "rules") or ()),
    )


def _with_referent(about: Saying, told: list[Saying]) -> Saying:
    """What "that", "them" or "is he right" stands for. It is taken out of the side statements."""
    opinions = [each for each in told if each.opinion_of is not None]
    is_of_a_view = about.verb == "finding" and about.is_of_a_call
    if (is_of_a_view or about.verb == "opinion") and opinions and told[-1].verb != "none":
        told.remove(view := opinions[-1])
        return replace(view, opinion_of=None, negated=view.negated != (about.sense == "wrong"))
    if about.verb == "that":
        about = _deed(about, told)
    told_of = [each.who for each in told if each.verb == "finding" and each.sense == "lie"]
    if about.verb == "call" and about.whom is None and not about.what and told_of and told_of[-1]:
        return replace(about, whom=told_of[-1][0], what="perhaps")  # or else the open claim
    return _cards(about, told) if about.what == "held" else about


def _deed(about: Saying, told: list[Saying]) -> Saying:
    deeds = [each for each in told if each.verb in _DOINGS and not each.negated]
    deeds = [each for each in deeds if each.mood != "does"] or deeds
    deeds = [each for each in deeds if each.verb != "turn"] or deeds
    is_told_twice = deeds[1:] and deeds[-1].is_continued and deeds[-2].verb == deeds[-1].verb
    has_idle_wish = any(each.verb == "none" and each.mood == "wants" for each in told)
    if not deeds or is_told_twice or has_idle_wish or about.mood not in ("may", "gets", "must"):
        raise Senseless("What is that said of?")
    told.remove(deed := deeds[-1])
    is_done = deed.mood == "does" and not deed.supposed  # so it may be on the record already
    who = _doer(about, deed)
    meant = replace(deed, who=who, opinion_of=None, past=False, supposed=is_done)
    return replace(meant, mood=about.mood, negated=about.negated)


def _doer(about: Saying, deed: Saying) -> tuple[Who, ...]:
    if about.who and isinstance(about.who[0], int):
        return about.who
    if deed.opinion_of is not None and deed.who in (("he",), ("she",)):
        return (deed.opinion_of,)
    return deed.who or about.who


def _cards(about: Saying, told: list[Saying]) -> Saying:
    named = [each for each in told if each.verb in ("has_cards", "claim") and not each.what]
    fitting = [each for each in named if each.ranks or (each.count and about.verb == "discard")]
    if not fitting or any(each.negated for each in named):
        raise Senseless("Which cards are those?")
    cards = fitting[-1]
    if about.verb == "claim" and cards.verb == "has_cards" and cards.count == _SET:
        raise Senseless("Those may be a set to discard.")
    if about.verb == "claim" == cards.verb:
        told.remove(cards)
        about = replace(about, who=_doer(about, cards))
    return replace(about, what="", ranks=cards.ranks, count=cards.count)
