"""What "that", "them" or "is he right" stands for. It is taken out of the side statements."""

from msgspec.structs import replace

from cheat_ref.language.questions.values import DOINGS, Saying, Who
from cheat_ref.language.speech.scene import Senseless

_SET = 4


def with_referent(about: Saying, told: list[Saying]) -> Saying:
    opinions = [each for each in told if each.opinion_of is not None]
    is_of_a_view = about.verb == "finding" and about.sense in ("right", "wrong")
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
    deeds = [each for each in told if each.verb in DOINGS and not each.negated]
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
