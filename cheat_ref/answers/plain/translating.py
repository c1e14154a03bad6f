"""From text to words of basic English. Names, numbers and ranks become NAME, N and RANK."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from cheat_ref.answers.plain.synonyms import SYNONYMS
from cheat_ref.answers.variants import VARIANT, mentioned
from cheat_ref.game.cards import JOKER, NUMBER_WORDS, SUITS, Rank, read_rank
from cheat_ref.game.stored import Seat
from cheat_ref.support.text import loose_key

_TOKEN = re.compile(
    r"\d+(?:'?s\b)?|[^\W\d_]+(?:'t\b)?|'(?:s|ve|re|ll|d|m)\b|[,.;:?!]|(?<!\w)-(?=\d)"
)
_IN_A_VARIANT = re.compile(
    r"\b(if (?:we|you|i|it|this|they) (?:were |was |are |'re )?)?(?:play(?:s|ed|ing)? )?"
    rf"(?:(?:in|under|with|by|for|of) )?(?:the |a |normal |plain )*{VARIANT}(?: game| rules?| "
    rf"version| variant| style)*"
)
_GRAMMAR = {
    *("NAME", "N", "RANK", "SUIT", "joker", "to", "of", "on", "in", "at", "for", "with", "from"),
    *("by", "as", "or", "up", "down", "out", "off", "over", "back", "still", "any", "next", "more"),
    *(
        "than",
        "left",
        "new",
        "top",
        "onto",
        "into",
        "instead",
        "without",
        "before",
        "self",
        "different",
        "another",
    ),
}
_NUMBERS = {
    **{word: number for number, word in enumerate(NUMBER_WORDS)},
    "single": 1,
    "lone": 1,
    "pair": 2,
    "couple": 2,
    "triple": 3,
    "trio": 3,
    "dozen": 12,
}
_NOT_RANKS = ("a", "as", "t", "ts", "one", "ones", "1", "c", "d", "h", "s", "ds", "hs")
_BEFORE_A_RANK = ("after", "on", "onto", "follow", "with", "from", "to", "before", "or")
_COUNTED = (
    "card",
    "player",
    "point",
    "deck",
    "joker",
    "rank",
    "RANK",
    "SUIT",
    "more",
    "of",
    "beyond",
)
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ies", "y"))


class PlainWord(NamedTuple):
    text: str
    said: str = ""
    seat: Seat | None = None
    number: int | None = None
    rank: Rank | None = None


def plain_words(text: str, names: Sequence[str] = ()) -> list[PlainWord]:
    """Words that name a variant are left out."""
    tokens = [token.replace("'t", "t") for token in _TOKEN.findall(loose_key(text))]
    words = _with_names(tokens, text, names)
    marked = " ".join(mentioned([word.text for word in words]).words)
    kept = _IN_A_VARIANT.sub(lambda found: "," if found.start() == 0 or found[1] else "", marked)
    named = (word for word in words if word.text == "NAME")
    words = [next(named) if each == "NAME" else PlainWord(each, each) for each in kept.split()]
    return list(_with_cards(list(_rewritten(words))))


def is_plain_word(text: str) -> bool:
    """Whether a word is one of basic English's own, and so has been understood."""
    return text in _GRAMMAR or any(text in plain.split() for plain in SYNONYMS)


def _with_names(tokens: list[str], text: str, names: Sequence[str]) -> list[PlainWord]:
    """A name that is also a word, like Jack, is a player's unless it is used as that word."""
    words = [PlainWord(token) for token in tokens]
    for seat, name in sorted(enumerate(names), key=lambda each: -len(each[1])):
        parts = _TOKEN.findall(loose_key(name))
        is_a_word = len(parts) == 1 and (parts[0] in _phrases() or read_rank(parts[0]))
        for at in range(len(words) if parts else 0, -1, -1):
            found = [word.text for word in words[at : at + len(parts)]]
            before = words[at - 1].text if 0 < at <= len(words) else ""
            is_card = before in ("a", "an", "the", *_NUMBERS, *_BEFORE_A_RANK) or before.isdigit()
            if is_a_word and name not in text and (is_card or parts[0] in _phrases()):
                continue
            if parts and found == parts and not (is_a_word and before in ("a", "an")):
                words[at : at + len(parts)] = [PlainWord("NAME", name, seat)]
            elif len(parts) == 1 and found == [parts[0] + "s"] and not is_a_word:
                words[at : at + 1] = [PlainWord("NAME", name, seat), PlainWord("'s")]
    return words


@cache
def _phrases() -> dict[str, list[tuple[list[str], str]]]:
    """By first word, longest first: each phrase, and what it is in basic English."""
    index: dict[str, list[tuple[list[str], str]]] = {}
    for plain, phrases in SYNONYMS.items():
        for phrase in phrases.split(", "):
            index.setdefault(phrase.split()[0], []).append((phrase.split(), plain))
    return index


def _forms(word: str) -> list[str]:
    stems = [word.removesuffix(end) + add for end, add in _ENDINGS if word.endswith(end)]
    undoubled = [stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]]
    return [word, *(form for form in (*stems, *undoubled) if len(form) > 2 or form in ("go", "do"))]


def _rewritten(words: Sequence[PlainWord]) -> Iterator[PlainWord]:
    forms, at = [_forms(word.text) for word in words], 0
    while at < len(words):
        fitting = [
            (len(phrase), plain)
            for first in forms[at]
            for phrase, plain in _phrases().get(first, ())
            if len(phrase) <= len(words) - at
            and all(part in each for part, each in zip(phrase, forms[at:], strict=False))
        ]
        if not fitting or _rank_of(words[at].text):
            yield words[at]
            at += 1
            continue
        length, plain = max(fitting, key=lambda each: each[0])
        said = " ".join(word.said for word in words[at : at + length])
        for part in plain.split() or [""]:
            yield PlainWord(part, said)
            said = ""
        at += length


def _rank_of(word: str) -> Rank | None:
    """The rank that a word names, if it can't be a count."""
    is_a_number = word.isdigit() or word in _NUMBERS
    return None if is_a_number or word in _NOT_RANKS else read_rank(word)


def _with_cards(words: list[PlainWord]) -> Iterator[PlainWord]:
    """A number is a rank in "a 9", "two 9" or "after 9", and "a" before a rank is one."""
    words = [_valued(word) for word in words]
    before = PlainWord("")
    for word, after in zip(words, [*words[1:], PlainWord("")], strict=False):
        is_one = before.said in ("a", "an")
        is_set_off = is_one or before.text in ("N", *_BEFORE_A_RANK) or before.said == "the"
        is_set_off |= before.said == "'s" and word.said.isdigit() and after.text != "for"
        is_counting = (
            after.text in _COUNTED or after.number or word.said in _NUMBERS.keys() - {*NUMBER_WORDS}
        )
        if word.number and 2 <= word.number <= 10 and is_set_off and not is_counting:
            word = PlainWord("RANK", word.said, rank=str(word.number))
        if word.rank and is_one:
            yield PlainWord("N", number=1)
        if not (
            word.text == "of" and before.text == "N" and after.rank and after.rank not in SUITS
        ):
            yield word
            before = word


def _valued(word: PlainWord) -> PlainWord:
    text = word.text
    if text in _NUMBERS or (text.isascii() and text.isdigit() and len(text) < 7):
        return PlainWord("N", word.said, number=_NUMBERS[text] if text in _NUMBERS else int(text))
    if rank := _rank_of(text):
        kind = "joker" if rank == JOKER else "SUIT" if rank in SUITS else "RANK"
        return PlainWord(kind, word.said, rank=rank)
    return word
