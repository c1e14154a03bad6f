"""The parts of a line that name no player: counts, claims, cards and outcomes.

Each reader takes tidy text (lower case, single spaces), and gives None for what it can't read.
"""

import re

from cheat_ref.game.cards import NUMBER_WORDS, SUITS, Cards, Rank, plural, read_card, read_rank
from cheat_ref.game.pack import Pack
from cheat_ref.game.statements import Claim, Finding, Flips, Says, Shows, Word
from cheat_ref.game.stored import Seat
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import quoted

_NUMBERS = {word: number for number, word in enumerate(NUMBER_WORDS)}
_COUNTS = _NUMBERS | {"a": 1, "an": 1, "pair": 2, "pair of": 2, "a pair": 2, "a pair of": 2}
_VERB = r"(?:(?:plays?|played|claims?|claimed|lays?|puts? down) )?"
_SPELT_CLAIM = re.compile(
    rf"{_VERB}(?P<count>(?:a )?pair(?: of)?|[a-z]+|[0-9]+)(?: (?:[x×] ?)?(?P<rank>\S+))?"
)
_TIGHT_CLAIM = re.compile(rf"{_VERB}(?P<count>[0-9]+)(?:[x×] ?|(?=[^0-9 ]))(?P<rank>\S+)")
_WORDS: dict[str, Word] = {
    **dict.fromkeys(("lie", "a lie", "lied", "lies", "lying"), "lie"),
    **dict.fromkeys(("honest", "truth", "the truth", "told the truth", "truthful"), "honest"),
    **dict.fromkeys(("right", "+"), "right"),
    **dict.fromkeys(("wrong", "-"), "wrong"),
}


def read_number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() else _NUMBERS.get(word)


def read_cards(text: str) -> Cards:
    cards = []
    for word in text.replace(",", " ").replace(" and ", " ").split():
        card = read_card(word)
        if card is None:
            raise BadInput(
                f"{quoted(word)} is not a card.", "Write cards like 7h, 10S, Q or joker."
            )
        cards.append(card)
    return tuple(cards)


def read_claim(text: str, seat: Seat | None, by_suit: bool) -> Claim | None:
    said, has_cards, cards = text.partition(" with ")
    count_and_rank = _count_and_rank(said, by_suit)
    if count_and_rank is None:
        return None
    return Claim(seat, *count_and_rank, read_cards(cards) or None if has_cards else None)


def _count_and_rank(text: str, by_suit: bool) -> tuple[int, Rank | None] | None:
    if found := _TIGHT_CLAIM.fullmatch(text):
        rank = read_rank(found["rank"])
        # Where ranks are claimed, a lone `7s` is "sevens" with no count, not seven spades.
        return (int(found["count"]), rank) if rank and (by_suit or rank not in SUITS) else None
    if found := _SPELT_CLAIM.fullmatch(text):
        word = found["count"]
        count = int(word) if word.isdigit() else _COUNTS.get(word)
        if count is None:
            return None
        if found["rank"] is None:
            return None if word in ("a", "an") else (count, None)
        rank = read_rank(found["rank"])
        return (count, rank) if rank else None
    return None


def read_finding(text: str, about: Seat | None = None) -> Finding | None:
    plain = re.sub(
        "^(?:and )?(?:(?:it|he|she|they) (?=was|is|were|lied|told))?(?:(?:was|is|were) )?", "", text
    )
    if plain in _WORDS:
        return Says(_WORDS[plain], about)
    if plain in ("true", "false"):
        advice = "Say lie or honest of the claim, or right or wrong of the call."
        raise BadInput(f"{quoted(plain)} could be said of either side.", advice)
    verb, _, rest = text.partition(" ")
    if verb.rstrip(":") in ("shows", "show", "showed") and (cards := read_cards(rest)):
        return Shows(cards)
    if verb in ("flips", "flip") and (position := read_number(rest)) is not None:
        return Flips(position)
    return None


def read_partial_claim(text: str, seat: Seat, pack: Pack) -> Claim | None:
    """`played`, `some 7s` or `2 ?`, just as the writer gives them."""
    if text == "played":
        return Claim(seat, None, rank_unheard=True)
    if found := re.fullmatch(r"([1-9]) \?", text):
        return Claim(seat, int(found[1]), rank_unheard=True)
    ranks = (rank for rank in pack.sequence if text == f"some {plural(rank)}")
    return next((Claim(seat, None, rank) for rank in ranks), None)
