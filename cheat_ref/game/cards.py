"""Cards, ranks and suits, and their names in English."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta

# "A", "2" … "K" or "JOKER"; where suits are claimed, "C", "D", "H" or "S".
Rank: TypeAlias = Annotated[str, Meta(pattern=r"\A(?:[A2-9JQKCDHS]|10|JOKER)\Z")]
# A rank, and its suit if that is known: "7H", "7", "JOKER".
Card: TypeAlias = Annotated[str, Meta(pattern=r"\A(?:(?:[A2-9JQK]|10)[CDHS]?|JOKER)\Z")]
Cards: TypeAlias = tuple[Card, ...]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE_HIGH = (*RANKS[1:], "A")
JOKER = "JOKER"
SUITS = ("C", "D", "H", "S")
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))

RANK_OF = {rank + suit: rank for rank in RANKS for suit in ("", *SUITS)} | {JOKER: JOKER}
SUIT_OF = {card: card[len(rank) :] for card, rank in RANK_OF.items()}

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen", "twenty"),
)
_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"} | dict(
    zip(SUITS, ("club", "diamond", "heart", "spade"), strict=True)
)
_SINGULARS = {
    **{rank.lower(): rank for rank in (*RANKS, *SUITS)},
    **{NUMBER_WORDS[int(rank)]: rank for rank in RANKS if rank.isdigit()},
    **{name: rank for rank, name in _NAMES.items()},
    "1": "A",
    "one": "A",
    "t": "10",
    "deuce": "2",
    "knave": "J",
}
_SIGNS = dict(zip("♣♦♥♠♧♢♡♤", SUITS * 2, strict=True))
_RANK_WORDS = {
    **{word + end: rank for word, rank in _SINGULARS.items() for end in ("s", "'s")},
    **_SINGULARS,
    **_SIGNS,
    "sixes": "6",
}
_CARD = re.compile(r"(10|[1-9atjqk])([cdhs♣♦♥♠♧♢♡♤])\ufe0f?")


def read_rank(word: str) -> Rank | None:
    """The rank or suit that a word names, singular or plural: `7s` is "sevens"."""
    return _RANK_WORDS.get(word.lower().rstrip("\ufe0f"))


def read_card(word: str) -> Card | None:
    """The card that a word names: `7s` is the seven of spades."""
    word = word.lower()
    if found := _CARD.fullmatch(word):
        return _SINGULARS[found[1]] + _SIGNS.get(found[2], found[2].upper())
    rank = _SINGULARS.get(word)
    return None if rank in SUITS else rank


def rank_name(rank: Rank) -> str:
    return _NAMES.get(rank, rank)


def plural(rank: Rank) -> str:
    """7s, kings, hearts."""
    return rank_name(rank) + "s"


def number_word(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)


def claim_words(count: int | None, rank: Rank | None) -> str:
    """Three 8s, one king. Where part was not heard: some 8s, three cards."""
    rank = rank or "card"
    if count is None:
        return f"some {plural(rank)}"
    return f"{number_word(count)} {rank_name(rank) if count == 1 else plural(rank)}"


def card_face(card: Card) -> str:
    """7♥, K, Joker."""
    return "Joker" if card == JOKER else RANK_OF[card] + SUIT_SIGNS.get(SUIT_OF[card], "")


def in_order(cards: Iterable[Card]) -> Cards:
    """A hand as a player would hold it."""
    order = (*RANKS, JOKER)
    return tuple(sorted(cards, key=lambda card: (order.index(RANK_OF[card]), SUIT_OF[card])))


def take(named: Sequence[Card], held: Sequence[Card]) -> tuple[Cards, Cards] | None:
    """The held cards that `named` stands for, in its order, and the rest. None if one is missing.

    Cards with a suit choose first, so that a bare `7` never takes the card that `7h` needs.
    """
    rest = list(held)
    taken = list(named)
    for position in sorted(range(len(named)), key=lambda each: not SUIT_OF[named[each]]):
        card = named[position]
        if not SUIT_OF[card]:
            card = next((each for each in rest if RANK_OF[each] == card), card)
        elif card not in rest:
            card = RANK_OF[card]
        if card not in rest:
            return None
        rest.remove(card)
        taken[position] = card
    return tuple(taken), tuple(rest)
