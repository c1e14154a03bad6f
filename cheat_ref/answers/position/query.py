"""A question in parts: the clause that asks, and those that tell or suppose."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cheat_ref.answers.plain.clauses import PlainClause, clauses
from cheat_ref.answers.plain.translating import PlainWord
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table

_MOST_WORDS = 70
_AGREEING = "^_be|^_not_be>he|it|NAME|i right_$|honest_$|so_$; ^_honest_$"  # "…, is he right?"


class Query(NamedTuple):
    asks: PlainClause
    told: Sequence[PlainClause]  # the other clauses, in order
    whole: PlainClause
    subject: Seat | None  # whom it asks about, by name or by "he"

    @property
    def is_yes_or_no(self) -> bool:
        return not self.asks.says("^_who|^_what|^_how-many")

    @property
    def is_plain(self) -> bool:
        """Whether it is a question even with no question mark: not "look at what was played"."""
        opens = self.whole.words[:1] == self.asks.words[:1]
        return not self.whole.says("?") and (
            opens
            or self.asks.link != ""
            or (self.is_yes_or_no and self.asks.says("^_may|^_do|^_be_it|^_must"))
        )

    @property
    def is_denied(self) -> bool:
        """Whether it asks the opposite of its deed. "Can't I pass?" asks only whether I can."""
        asks = self.asks.words
        is_rhetorical = asks[0].text == "not" and asks[0].said.endswith(("nt", "not"))
        deed = len(self.asks.parted("play|say|call|pass|peek|discard|lie|lead|take")[0].words)
        denials = [
            at
            for at, (word, after) in enumerate(pairwise([*asks, PlainWord("")]))
            if word.text in ("not", "nobody") and (at < deed or after.text in ("may", "must"))
        ]
        is_denied = False
        for _ in denials:  # two cancel out
            is_denied = not is_denied
        return not is_denied if is_rhetorical else is_denied

    def mover(self, table: Table) -> Seat:
        """Whoever is named. "I" is the player on turn, or another one if it is out of turn."""
        if self.subject is not None:
            return self.subject
        seat = table.present[0] if table.turn is None else table.turn
        return table.others(seat)[0] if self.whole.says("early") else seat


def read_query(words: Sequence[PlainWord]) -> Query | None:
    """None if nothing is asked."""
    parts = clauses(words) if len(words) <= _MOST_WORDS else []
    asking = [each for each in parts if each.is_question and not each.is_supposed]
    if parts[1:] and parts[-1].says("^_be_you_$|^_be_it_$|^_be_he_$|^_not_be_it_$"):
        return _parted(parts[-2], parts[:-1], words)
    if any(word.text in ("?", "right?") for word in words) or (parts and parts[-1].says(_AGREEING)):
        asking = asking or [each for each in parts if not each.is_supposed][-1:]
    if not asking or PlainClause(words).says(
        "^_how|^_why|^_at_what|^_when_may|^_when_do|^_when_be|^_when_must"
    ):
        return None
    asks = max(reversed(asking), key=lambda each: each.says("^_who|^_what|^_how-many"))
    at = parts.index(asks)
    if at and asks.says(_AGREEING) and parts[at - 1].says("may|must|turn|take|lead -say_$|think_$"):
        claimed = (
            parts[at - 1].parted("say|think")[1].words[1:]
            if parts[at - 1].says("^_NAME_say|^_NAME_think")
            else parts[at - 1].words
        )
        asks = PlainClause(claimed)
        parts[at - 1 : at + 1] = [asks]
    if asks.says("NAME_or_NAME -^_who|may"):  # "is it Bo or Cy now?"
        rest = [word for word in asks.words if word.text not in ("NAME", "or", "be", "it", "do")]
        at = parts.index(asks)
        asks = parts[at] = PlainClause([PlainWord("who"), *rest])
    return _parted(asks, parts, words)


def _parted(asks: PlainClause, parts: list[PlainClause], words: Sequence[PlainWord]) -> Query:
    at = parts.index(asks)
    before, after = parts[:at], parts[at + 1 :]
    while after and after[0].link in ("and", "then") and not after[0].seats:  # "…and then call"
        asks = PlainClause([*asks.words, *after.pop(0).words])
    return Query(asks, [*before, *after], PlainClause(words), subject_of(asks, before))


def subject_of(clause: PlainClause, before: Sequence[PlainClause]) -> Seat | None:
    """Whom it names first, or whoever was last spoken of, if it says "he" or names nobody."""
    if clause.says("^_be|^_it_be|^_may|^_not there|it to_call|may_call -NAME>call -he>call"):
        return None  # "is there time to call Cy"
    if clause.link in ("and", "but", "then") and clause.says("^_call|^_catch") and before:
        return subject_of(before[-1], before[:-1])  # "Di wants to go back and call Bo"
    first = clause.matched("NAME|he|i|you|anyone|everyone") or clause.matched("him")
    if first and first[0].text not in ("he", "him"):
        return first[0].seat
    goes_on = first or (clause.link in ("and", "but", "then") and not clause.is_question)
    earlier = (at for at in reversed(range(len(before))) if _has_subject(before[at]))
    at = next(earlier, None) if goes_on else None
    return None if at is None else subject_of(before[at], before[:at])


def _has_subject(clause: PlainClause) -> bool:
    return clause.link != "before" and clause.says("NAME|he|him|i|you")
