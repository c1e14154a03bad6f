"""What one seat can be sure of, from the cards that it put down and those that were turned up."""

from collections import Counter
from collections.abc import Iterable, Mapping

from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import Card, Cards, Rank
from cheat_ref.game.stored import Seat


class Memory:
    def __init__(self, seat: Seat, counts_as: Mapping[Card, Rank]) -> None:
        self._seat, self._counts_as = seat, counts_as
        self._in_pile: Counter[Rank] = Counter()
        self._burned: Counter[Rank] = Counter()
        self._taken: dict[Seat, Counter[Rank]] = {}  # in that hand, or put on the pile since
        self._have_played: set[Seat] = set()  # on this pile

    def hear(self, happened: Iterable[did.Outcome], own_cards: Cards = ()) -> None:
        """`own_cards` are what this seat put down, if it has just claimed."""
        shown: Cards = ()
        for outcome in happened:
            if type(outcome) is did.Claimed:
                self._have_played.add(outcome.seat)
                if own_cards:
                    self._in_pile.update(map(self._counts_as.__getitem__, own_cards))
            elif type(outcome) is did.Judged:
                shown = outcome.shown + outcome.under
            elif type(outcome) is did.PickedUp:
                self._pick_up(outcome, shown)
            elif type(outcome) is did.Burned:
                self._burned += self._in_pile
                self._clear_pile()
            elif type(outcome) is did.TakenBack:
                self._in_pile = Counter()
            elif type(outcome) is did.Discarded:
                self._taken.pop(outcome.seat, None)

    def _pick_up(self, taken: did.PickedUp, shown: Cards) -> None:
        if taken.part:  # it can't be sure which cards went, and which stayed
            self._clear_pile()
            return
        seen = self._in_pile | Counter(map(self._counts_as.__getitem__, shown))
        before = self._taken.get(self._seat if taken.seat is None else taken.seat, Counter())
        self._clear_pile()
        if taken.seat is not None and taken.seat != self._seat:
            self._taken[taken.seat] = before | seen

    def _clear_pile(self) -> None:
        self._taken = {s: cards for s, cards in self._taken.items() if s not in self._have_played}
        self._in_pile, self._have_played = Counter(), set()

    def beyond_reach(self, claimant: Seat) -> Counter[Rank]:
        """The cards, besides its own hand, that this claimant can't have held."""
        others = (cards for seat, cards in self._taken.items() if seat != claimant)
        return sum(others, self._in_pile + self._burned)
