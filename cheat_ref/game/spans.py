"""A number of cards that may be known only to lie between two bounds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

_WIDEST_WORTH_TELLING = 10


class Span(NamedTuple):
    least: int
    most: int

    @property
    def sure(self) -> int | None:
        """The number, if it is known."""
        return self.most if self.least == self.most else None

    @property
    def is_wide(self) -> bool:
        """Whether the bounds are too far apart to tell a player anything."""
        return self.most - self.least > _WIDEST_WORTH_TELLING

    def plus(self, other: "Span") -> "Span":
        return Span(self.least + other.least, self.most + other.most)

    def minus(self, cards: int) -> "Span":
        return Span(max(0, self.least - cards), self.most - cards)

    def beyond(self, cards: int) -> int:
        """How far a number is above the span, or below it if negative. 0 if it is inside."""
        return cards - max(self.least, min(self.most, cards))

    def __str__(self) -> str:
        """13, 9-12 or ?."""
        if self.sure is not None:
            return str(self.sure)
        return "?" if self.is_wide else f"{self.least}-{self.most}"


@lru_cache(maxsize=1024)  # one is made for every claim
def exactly(cards: int) -> Span:
    return Span(cards, cards)


def fitted(spans: Sequence[Span], total: int) -> list[int]:
    """A whole number from each span, as evenly placed as can be, that together make `total`."""
    spare = total - sum(span.least for span in spans)
    room = sum(span.most - span.least for span in spans)
    numbers = []
    for least, most in spans:
        share = spare * (most - least) // room if room else 0
        numbers.append(least + share)
        spare, room = spare - share, room - (most - least)
    return numbers
