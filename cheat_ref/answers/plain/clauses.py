"""Clauses, and the cues that tell what one is about.

A cue is terms that must all be there, and `;` parts other cues that would do as well. In a term,
`a|b` is either, `a_b` is one word straight after the other, `a>b` is one anywhere after the
other, and `-a` must be absent. `^` and `$` are the ends. A number or a rank may be given as itself.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cheat_ref.answers.plain.translating import PlainWord
from cheat_ref.game.cards import Rank
from cheat_ref.game.stored import Seat

SUBJECTS = ("NAME", "i", "you", "he", "it", "there", "anyone", "everyone", "nobody")
_ASKING = ("who", "what", "how-many")
_AUXILIARIES = ("may", "do", "be", "have", "will", "must", "not")
_LINKS = (*",.;:?!", "and", "but", "so", "then", "if", "when", "because", "right?", "before")
_VERBS = ("play", "say", "call", "catch", "pass", "take", "discard", "lead", "have", "be", "get")


class CardsSaid(NamedTuple):
    size: int | None
    rank: Rank | None


class PlainClause:
    def __init__(
        self, words: Sequence[PlainWord], link: str = "", is_supposed: bool = False
    ) -> None:
        self.said = " ".join(word.said for word in words if word.said).replace(" '", "'")
        self.words = [word for word in words if word.text]
        self.link = link  # the word that joins it to the clause before
        self.is_supposed = is_supposed  # it stands under an "if"
        self._spellings = [
            {word.text, word.rank, None if word.number is None else str(word.number)}
            for word in (PlainWord("^"), *self.words, PlainWord("$"))
        ]

    def says(self, cue: str) -> bool:
        return self.matched(cue) is not None

    def matched(self, cue: str) -> list[PlainWord] | None:
        """The words that fit the cue, if it fits."""
        for each in cue.split(";"):
            found = [(term[0] == "-", self._term(term.removeprefix("-"))) for term in each.split()]
            if found and all(is_barred == (words is None) for is_barred, words in found):
                return [word for _, words in found for word in words or ()]
        return None

    def _term(self, term: str) -> list[PlainWord] | None:
        start, found = 0, []
        for step in term.split(">"):
            phrases = [phrase.split("_") for phrase in step.split("|")]
            places = (
                (at, at + len(phrase))
                for at in range(start, len(self._spellings))
                for phrase in phrases
                if phrase[0] in self._spellings[at] and self._has_at(phrase, at)
            )
            if (place := next(places, None)) is None:
                return None
            found += self.words[max(place[0] - 1, 0) : place[1] - 1]
            start = place[1]
        return found

    def _has_at(self, phrase: list[str], at: int) -> bool:
        there = self._spellings[at : at + len(phrase)]
        return len(there) == len(phrase) and all(map(set.__contains__, there, phrase))

    @property
    def seats(self) -> list[Seat]:
        return [word.seat for word in self.words if word.seat is not None]

    @property
    def numbers(self) -> list[int]:
        return [word.number for word in self.words if word.number is not None]

    @property
    def ranks(self) -> list[Rank]:
        return [word.rank for word in self.words if word.rank]

    @property
    def cards(self) -> list[CardsSaid]:
        """Each "two 7s", "kings" or "three" in turn."""
        found = []
        for before, word, after in _neighbours(self.words):
            if word.rank:
                found.append(CardsSaid(before.number, word.rank))
            elif word.number is not None and not after.rank:
                found.append(CardsSaid(word.number, None))
        return found

    def parted(self, cue: str) -> tuple["PlainClause", "PlainClause"]:
        """What comes before the words that fit a cue, and the rest."""
        first = next(iter(self.matched(cue) or ()), None)
        at = next((at for at, word in enumerate(self.words) if word is first), len(self.words))
        return PlainClause(self.words[:at], self.link), PlainClause(self.words[at:])

    @property
    def is_question(self) -> bool:
        """Whether it opens as one does: "who…", "can Bo…"."""
        opening = [word.text for word in self.words[:3]]
        if opening[:1] == ["not"] and opening[1:2] and opening[1] in _AUXILIARIES:
            del opening[0]
        first, second, *_ = (*opening, "", "")
        if self.words and self.words[0].said in ("where", "being") and second in ("i", "catch"):
            return False  # "where I come from", "being caught…"
        has_subject = second in SUBJECTS or self.link not in ("and", "but", "then", "if", "when")
        is_inverted = first in _AUXILIARIES and (second in SUBJECTS or first != "not")
        return first in _ASKING or (is_inverted and has_subject and bool(second))


def _neighbours(words: Sequence[PlainWord]) -> Iterator[tuple[PlainWord, PlainWord, PlainWord]]:
    return zip([PlainWord(""), *words], words, [*words[1:], PlainWord("")], strict=False)


def clauses(words: Sequence[PlainWord]) -> list[PlainClause]:
    found: list[PlainClause] = []
    run: list[PlainWord] = []
    link, is_supposed = "", False
    for at, word in enumerate([*words, PlainWord(".")]):
        ahead = [each.text for each in words[at + 1 :] if each.text]
        so_far = PlainClause(run, link, is_supposed)
        joint = _joint(so_far, word, ahead)
        if joint is None:
            run.append(word)
            continue
        if so_far.words:
            found.append(so_far)
            link = ""
        link = link if link == "if" else joint
        is_supposed = link in ("if", "after") or (is_supposed and link in ("and", "but", "then"))
        run = [] if joint else [word]
    return found


def _joint(so_far: PlainClause, word: PlainWord, ahead: Sequence[str]) -> str | None:
    """The link with which a new clause starts at this word, if one does. It may be empty."""
    text, (second, third) = word.text, (*ahead, "", "")[:2]
    last = so_far.words[-1].text if so_far.words else ""
    if (
        text in ("and", ",")
        and last in ("RANK", "joker")
        and second in ("N", "RANK", "joker")
        and (text == "and" or third in (",", "and", ""))
    ):
        return None
    if text in ("and", ",") and last == second == "N":
        return None
    if text in ("and", ",") and second == "NAME" and so_far.says("^_NAME_$; between_NAME_$"):
        return None
    if text == "before" and second not in SUBJECTS:
        return None
    if text == "then" and so_far.is_question and len(so_far.words) <= 2:
        return None
    if text in _LINKS:
        return text
    if text == "say" and not so_far.words and second in SUBJECTS and so_far.link != "and":
        return "if"
    if text == "after" and second in SUBJECTS and third in _VERBS and not _is_owner(ahead):
        return "after"
    if text == "after" and so_far.words and second in ("be", "get", "wrong", "catch", "take"):
        return "after"
    if (
        text in ("may", "do", "be")
        and second in SUBJECTS
        and third in ("", "?")
        and last not in (*_ASKING, "not")
    ):
        return "" if len(so_far.words) > 2 and not so_far.is_question else None  # "…can he?"
    opens_question = text in _ASKING or (text in _AUXILIARIES and second in SUBJECTS)
    opens_question |= text in ("do", "be") and second in ("card", "pile") and so_far.is_supposed
    is_relative = last in ("player", "N", "in") and text != "how-many"
    is_inside = so_far.is_question or is_relative or len(so_far.words) < 2
    if text == "not" and second == "be" and len(ahead) - ("?" in ahead) == 2:  # "…, aren't you"
        return "right?"
    if text in _AUXILIARIES and last in (*SUBJECTS, *_AUXILIARIES):
        return None
    return "" if opens_question and not is_inside else None


def _is_owner(ahead: Sequence[str]) -> bool:
    """As in "after Bo's three 8s"."""
    return ahead[1] == "be" and next(iter(ahead[2:]), "") in ("N", "RANK", "turn", "say")
