"""Building the network from a game's record."""

from cheat_ref.audit.claim_facts import Told, counts_hold, was_corrected
from cheat_ref.audit.network import OUTSIDE, Batch, BatchRole, Network, Node
from cheat_ref.game import outcomes
from cheat_ref.game.cards import JOKER, Cards
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table

MOST_BATCHES = 3000  # about a thousand claims; what comes after them is not traced


class History(Network):
    def __init__(self, game: LiveGame, told: dict[int, Told]) -> None:
        super().__init__(game.table.pack)
        self.names = game.setup.players
        self.exact = counts_hold(game, told)
        self.plays: dict[int, int] = {}  # claim number: index of its batch
        self._claim = 0
        self._piles: list[Node] = []
        self._hands: list[Batch] = []
        self._deal(game)
        # By seat: where the hand and the piles stood when that hand was last counted.
        self._counted = [(hand.source, 0) for hand in self._hands]

        # Counts that had to be put right may mean that a short gap hid a call.
        self._trusts_short_gaps = not was_corrected(game)
        number = 0
        for index, step in enumerate(game.steps):
            if len(self.batches) > MOST_BATCHES:
                if was_corrected(game, index):  # it may cast doubt on all that came before
                    self.plays.clear()
                break
            for outcome in step.outcomes:
                number += isinstance(outcome, outcomes.Claimed)
                if isinstance(outcome, outcomes.Claimed) and number in told:
                    self._play(told[number])
                else:
                    self._follow(outcome, game, index)
        self._batch("unseen", self._piles[-1], OUTSIDE, None, self._pile_size)
        self.close()

    def _batch(
        self, role: BatchRole, source: Node, target: Node, seat: Seat | None, size: int
    ) -> Batch:
        return self.add(role, source, target, seat, self._claim, size if self.exact else None)

    def _deal(self, game: LiveGame) -> None:
        setup, pack = game.setup, self.node()
        whole = self.add("pack", OUTSIDE, pack, None, 0, self.pack.size)
        whole.least = whole.most = self.copies
        for seat, (count, cards) in enumerate(zip(setup.counts, setup.hands, strict=True)):
            node = self.node()
            dealt = self._batch("dealt", pack, node, seat, count)
            if cards is not None:
                self._see(dealt, cards)
            self._hands.append(self._batch("hand", node, OUTSIDE, seat, count))
        self._new_pile()
        self._pile_size = setup.pile
        pile = self._batch("dealt", pack, self._piles[-1], None, setup.pile)
        if len(setup.pile_cards) == setup.pile:
            self._see(pile, setup.pile_cards)
        self._batch("unseen", pack, OUTSIDE, None, game.table_after(0).aside)
        self._stock = self.node() if setup.stock else pack
        if setup.stock:
            self._batch("unseen", pack, self._stock, None, setup.stock)
            self.add("unseen", self._stock, OUTSIDE, None, 0, None)
        self._has_stock = setup.rules.options.leftovers == "stock"

    def _see(self, batch: Batch, cards: Cards) -> None:
        batch.size, batch.least = len(cards), self.tally(cards)

    def _new_pile(self) -> None:
        self._piles.append(self.node())
        self._pile_size = 0
        self._hands_at_new_pile = [hand.source for hand in self._hands]

    def _change_hand(self, seat: Seat, gained: int, node: Node | None = None) -> Node:
        """End a hand's batch at a node where cards come or go, and start its next."""
        hand, node = self._hands[seat], node or self.node()
        hand.target = node
        self._hands[seat] = self._batch("hand", node, OUTSIDE, seat, (hand.size or 0) + gained)
        return node

    def _play(self, told: Told) -> None:
        self._claim = told.number
        node = self._change_hand(told.seat, -told.count)
        self.plays[told.number] = len(self.batches)
        play = self._batch("play", node, self._piles[-1], told.seat, told.count)
        self._pile_size += told.count
        verdict = told.verdict
        if told.cards is not None:
            self._see(play, told.cards)
        elif verdict and told.one_card:
            play.least = self.tally(verdict.shown)
            if verdict.honest:
                play.matching = (told.rank, 1, self.pack.size)
            elif self.exact:
                play.matching = (told.rank, 0, told.count - 1)
        elif verdict and verdict.shown:
            self._see(play, verdict.shown)
        elif verdict and verdict.honest:
            fitting = self.fitting(told.rank)
            play.size = told.count
            play.most = [told.count if kind in fitting else 0 for kind in range(len(self.kinds))]
        elif verdict and self.exact:
            play.matching = (told.rank, 0, told.count - 1)

    def _follow(self, outcome: outcomes.Outcome, game: LiveGame, index: int) -> None:
        match outcome:
            case outcomes.Claimed(missed=True) if not self._trusts_short_gaps:
                self._mix(game.table_after(index))
            case outcomes.Claimed(seat) if outcomes.is_gap(outcome):
                self._batch("unseen", self._change_hand(seat, 0), self._piles[-1], None, 0)
            case outcomes.Gap() | outcomes.PickedUp(None) | outcomes.Drew(None):
                self._mix(game.table_after(index))
            case outcomes.Recounted(stock=True) | outcomes.GaveWay("stock"):
                self._mix(game.table_after(index))
            case outcomes.Drew(int(seat), count):
                hand = self._change_hand(seat, count or 0)
                self._batch("draw", self._stock, hand, seat, count or 0)
            case outcomes.PickedUp(int(seat), count, part=True):
                self._take_part(seat, count or 0)
            case outcomes.PickedUp(int(seat)):
                node = self._change_hand(seat, self._pile_size)
                self._batch("pickup", self._piles[-1], node, seat, self._pile_size)
                self._new_pile()
            case outcomes.Burned():
                self._batch("unseen", self._piles[-1], OUTSIDE, None, self._pile_size)
                self._new_pile()
            case outcomes.Discarded():
                self._discard(outcome)
            case outcomes.Gave(seat, count, to):
                giver, taker = self._change_hand(seat, -count), self._change_hand(to, count)
                self.add("gift", giver, taker, seat, self._claim, count)
            case outcomes.Shared():
                self._share(outcome)
            case outcomes.Recounted(seat, int(was), now) if not _is_miscounted_play(game, index):
                self._recount(seat, now - was)
            case outcomes.GaveWay(holder, beyond):
                self._recount(holder if isinstance(holder, int) else None, beyond)
            case outcomes.Synced():
                self._sync(game.table_after(index), outcome)

    def _share(self, shared: outcomes.Shared) -> None:
        leaver = self._change_hand(shared.seat, -(self._hands[shared.seat].size or 0))
        for seat, gain in enumerate(shared.gains):
            if gain != 0:
                hand = self._change_hand(seat, gain or 0)
                self._batch("gift", leaver, hand, shared.seat, gain or 0)
        if shared.pile != 0:
            self._batch("unseen", leaver, self._piles[-1], None, shared.pile or 0)
            self._pile_size += shared.pile or 0

    def _take_part(self, seat: Seat, count: int) -> None:
        """Which of the pile's cards were on top is not followed."""
        old, left = self._piles[-1], self._pile_size - count
        self._batch("pickup", old, self._change_hand(seat, count), seat, count)
        before = self._hands_at_new_pile
        self._new_pile()
        self._batch("unseen", old, self._piles[-1], None, left)
        self._pile_size, self._hands_at_new_pile = left, before

    def _discard(self, outcome: outcomes.Discarded) -> None:
        seat, size = outcome.seat, outcome.count
        hand = self._change_hand(seat, -size)
        batch = self.add("discard", hand, OUTSIDE, seat, self._claim, size)
        if self.pack.by_suit:
            batch.most = [0 if kind == JOKER else self.pack.decks for kind in self.kinds]
        else:
            self._see(batch, (outcome.rank,) * size)

    def _recount(self, seat: Seat | None, gained: int) -> None:
        """A wrong count means that cards moved unlogged, at any time since it was last right.

        Cards of any kind are let in wherever they may have gone. The ones they stand for need
        not be taken out: with sizes in doubt, those can sit in a hand for the rest of the game.
        """
        if seat is None:
            places = self._piles[-1:] if gained > 0 else self._hands_at_new_pile
        else:
            hand, first_pile = self._counted[seat]
            places = [hand] if gained > 0 else self._piles[first_pile:]
            self._counted[seat] = (self._hands[seat].source, len(self._piles) - 1)
        if gained:
            loose = self.node()
            strays = self.add("stray", OUTSIDE, loose, seat, self._claim, None)
            strays.most = [abs(gained)] * len(self.kinds)
            for place in places:
                self.add("unseen", loose, place, None, self._claim, None)

    def _sync(self, before: Table, synced: outcomes.Synced) -> None:
        if synced.pile is not None:
            self._recount(None, before.span("pile").beyond(synced.pile))
        for seat, cards in enumerate(synced.hands):
            if seat not in before.left and cards is not None:
                self._recount(seat, before.span(seat).beyond(cards))
        self._mix(before)

    def _mix(self, before: Table) -> None:
        """Any amount of play may have been missed, so any card in play may now be anywhere."""
        mixed = self.node()
        for seat in range(len(self.names)):
            if seat not in before.left:
                self._change_hand(seat, 0, mixed)
        self.add("unseen", self._piles[-1], mixed, None, self._claim, None)
        if self._has_stock:
            self.add("unseen", self._stock, mixed, None, self._claim, None)
        self._new_pile()
        self.add("unseen", mixed, self._piles[-1], None, self._claim, None)


def _is_miscounted_play(game: LiveGame, index: int) -> bool:
    """Whether this recount and one beside it just say how many cards the open play really had."""
    table = game.table_after(index)
    claim = table.claim
    if claim is None or claim.size is None or not table.options.count_lies:
        return False
    for start in (index - 1, index):
        gains = {
            outcome.seat: outcome.now - outcome.was
            for step in game.steps[start : start + 2]
            for outcome in step.outcomes
            if isinstance(outcome, outcomes.Recounted) and outcome.was is not None
        }
        if gains.keys() == {claim.seat, None} and -gains[None] == gains[claim.seat] < claim.size:
            return True
    return False
