"""The cards that a game is played with. None of this changes once they are dealt."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cheat_ref.game.cards import (
    ACE_HIGH,
    JOKER,
    RANK_OF,
    SUIT_OF,
    SUITS,
    Card,
    Cards,
    Rank,
    card_face,
    plural,
)
from cheat_ref.game.options import Options
from cheat_ref.support.errors import Refusal


class Pack(NamedTuple):
    decks: int
    ranks: tuple[Rank, ...]
    jokers: int
    wild_jokers: bool
    by_suit: bool
    sequence: tuple[Rank, ...]  # all that a claim can name, in order
    set_size: int
    wild_ranks: frozenset[Rank]

    @classmethod
    def of(cls, options: Options, players: int) -> "Pack":
        ranks = options.ranks
        if isinstance(ranks, str):
            ranks = ACE_HIGH[-(players + int(ranks.removeprefix("players+"))) :]
        by_suit = options.claim_by == "suit"
        sequence = SUITS if by_suit else ranks
        if options.jokers and options.joker_role == "rank" and not by_suit:
            after_king = ranks.index("K") + 1 if "K" in ranks else len(ranks)
            sequence = (*ranks[:after_king], JOKER, *ranks[after_king:])
        set_size = 4 * options.decks if options.set_size == "all" else 4
        wild = options.joker_role == "wild"
        wild_ranks = frozenset(options.wild_ranks)
        return cls(
            options.decks, ranks, options.jokers, wild, by_suit, sequence, set_size, wild_ranks
        )

    @property
    def size(self) -> int:
        return 4 * self.decks * len(self.ranks) + self.jokers

    @property
    def claimable_copies(self) -> int:
        """How many cards there are of one rank, or of one suit where suits are claimed."""
        return self.decks * (len(self.ranks) if self.by_suit else 4)

    def cards(self) -> Cards:
        one_deck = tuple(rank + suit for rank in self.ranks for suit in SUITS)
        return one_deck * self.decks + (JOKER,) * self.jokers

    def copies(self, rank: Rank) -> int:
        if rank == JOKER:
            return self.jokers
        return 4 * self.decks if rank in self.ranks else 0

    def matches(self, card: Card, claimed: Rank) -> bool:
        return self.is_wild(card) or (SUIT_OF if self.by_suit else RANK_OF)[card] == claimed

    def is_wild(self, card: Card) -> bool:
        return self.wild_jokers if card == JOKER else RANK_OF[card] in self.wild_ranks

    def wild_cards(self, claimed: Rank | None = None) -> int:
        """How many match a claim without being what it names. By default, the most there are."""
        each = self.decks * (3 if self.by_suit else 4)
        jokers = self.jokers if self.wild_jokers else 0
        return jokers + each * len(self.wild_ranks - {claimed})

    def check_rank(self, rank: Rank) -> None:
        if not self.copies(rank):
            missing = f"{plural(rank)} as a rank" if rank in SUITS else plural(rank)
            advice = f"Its ranks are {' '.join(self.ranks)}."
            raise Refusal("cards", f"This deck has no {missing}.", advice)

    def check_claimable(self, rank: Rank) -> None:
        """Refuse what no claim could ever name, even with `allow`."""
        if rank in self.sequence:
            return
        if self.by_suit:
            raise Refusal("claim_by", "Claims name a suit in this game.", "For example: 1 heart")
        if rank in SUITS:
            raise Refusal("claim_by", "Claims name a rank in this game.", "For example: 2 7")
        self.check_rank(rank)
        raise Refusal("joker_role", "Jokers are not a rank here.", "Claim them as another rank.")

    def check_copies(self, cards: Cards, rule: str, discarded: Iterable[Rank] = ()) -> None:
        """Refuse cards that the deck, less its `discarded` sets, could not supply all at once."""
        sets_gone = Counter(discarded)
        for rank, named in Counter(RANK_OF[card] for card in cards).items():
            self.check_rank(rank)
            left = self.copies(rank) - sets_gone[rank] * self.set_size
            if named > left:
                where = "left in the game" if sets_gone[rank] else "in the deck"
                raise Refusal(
                    rule, f"Too many {plural(rank)}: {named} named, {left} {where}.", _LOOK_AGAIN
                )
        for card, named in Counter(cards).items():
            if SUIT_OF[card] and named > self.decks:
                message = (
                    f"{card_face(card)} is named {named} times, and the deck has {self.decks}."
                )
                raise Refusal(rule, message, _LOOK_AGAIN)

    def check_suits_known(self, cards: Cards) -> None:
        if self.by_suit and any(
            card != JOKER and not (SUIT_OF[card] or self.is_wild(card)) for card in cards
        ):
            raise Refusal(
                "cards", "Suits are claimed in this game, so each card needs one.", "Like 7h or Qs."
            )


_LOOK_AGAIN = "Look at the cards again."
