"""A simple computer player. It remembers what it has seen, and picks from the moves offered it."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from math import comb

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.cards import JOKER, RANK_OF, SUIT_OF, Card, Cards, Rank
from cheat_ref.game.live_game import Step
from cheat_ref.game.pack import Pack
from cheat_ref.game.sequence import STEPS
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import View
from cheat_ref.ledger.computers import Level
from cheat_ref.referee.offers import Offer

WILD = "*"  # stands for whatever is claimed


class Memory:
    """What one seat can be sure of, from the cards that it put down and those turned up."""

    def __init__(self, seat: Seat, counts_as: Mapping[Card, Rank]) -> None:
        self._seat, self._counts_as = seat, counts_as
        self._in_pile: Counter[Rank] = Counter()
        self._burned: Counter[Rank] = Counter()
        self._taken: dict[Seat, Counter[Rank]] = {}  # in that hand, or put on the pile since
        self._have_played: set[Seat] = set()  # on this pile

    def hear(self, step: Step) -> None:
        """Of the step, it takes in only the public outcomes, and its own cards."""
        shown: Cards = ()
        for outcome in step.outcomes:
            if type(outcome) is did.Claimed:
                self._have_played.add(outcome.seat)
                if outcome.seat == self._seat and isinstance(step.play, said.Claim):
                    self._in_pile.update(self._counts_as[card] for card in step.play.cards or ())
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


class Bot:
    """One seat. It is told its own hand, the public view and public outcomes, and nothing else."""

    def __init__(
        self, seat: Seat, pack: Pack, chance: random.Random, level: Level = "normal"
    ) -> None:
        self.seat, self.pack, self.chance = seat, pack, chance
        self.is_easy = level == "easy"
        names = SUIT_OF if pack.by_suit else RANK_OF
        self.counts_as = {
            card: WILD if pack.is_wild(card) else name for card, name in names.items()
        }
        self.hand: Cards = ()
        self.held: list[Rank] = []
        self.memory = Memory(seat, self.counts_as)

    def look(self, hand: Cards) -> None:
        if hand is not self.hand:
            self.hand, self.held = hand, [self.counts_as[card] for card in hand]

    def hear(self, step: Step) -> None:
        if not self.is_easy:
            self.memory.hear(step)

    def set_held(self) -> Rank | None:
        ranks = Counter(RANK_OF[card] for card in self.hand if card != JOKER)
        return next((rank for rank, held in ranks.items() if held >= self.pack.set_size), None)

    def take_turn(self, seen: View, offer: Offer) -> said.Claim | said.Pass | said.Draw | None:
        """None if the rules leave it no move."""
        if not offer.ranks:
            return said.Pass(self.seat) if offer.passes else None
        chance, size = self.chance.random, len(self.hand)
        rank = max(offer.ranks, key=self._appeal)
        true = [card for card in self.hand if self.counts_as[card] == rank]
        wild = [card for card in self.hand if self.counts_as[card] == WILD]
        counts = list(islice(offer.counts(rank), len(true) + len(wild) + 2))
        # Jokers are kept for when they are needed, or end the game.
        true += wild if len(true) + len(wild) == size else wild[: max(0, counts[0] - len(true))]
        if len(true) < counts[0] and offer.passes and chance() < 0.6:
            return said.Pass(self.seat)
        if len(true) < counts[0] and offer.draws and chance() < 0.4:
            return said.Draw(self.seat)
        if self.is_easy:
            del true[counts[0] + (chance() < 0.5) :]
        count = max((each for each in counts if each <= len(true)), default=counts[0])
        cards = true[:count]
        if count + 1 in counts and count < min(size - 1, 3) and chance() < 0.15:
            count += 1
        # The safest lie names cards that you hold and keep: nobody else can have them all.
        stuck = any(self._is_junk(name, seen) for name in set(self.held))
        if len(true) + count <= size and chance() < (0.8 if stuck else 0.15):
            cards = []
        slips = count < size - 1 and offer.miscounts and chance() < 0.05
        if extra := (count + 1 if slips else count) - len(cards):
            cards += self._least_useful(seen, rank, cards)[:extra]
        claim = said.Claim(self.seat, count, rank, tuple(cards))
        return claim if offer.allows(claim) else offer.least_claim(rank)

    def _appeal(self, rank: Rank) -> float:
        """The more of a rank it holds the better. Failing that, it steers towards its own cards."""
        if held := self.held.count(rank):
            return held + self.chance.random()
        order = self.pack.sequence
        at, size = order.index(rank), len(order)
        for steps in range(1, size // 2 + 1):
            if order[at - steps] in self.held or order[(at + steps) % size] in self.held:
                return self.chance.random() - steps
        return self.chance.random() - size

    def _least_useful(self, seen: View, rank: Rank, chosen: Sequence[Card]) -> list[Card]:
        options, order = seen.rules.options, self.pack.sequence
        steps = STEPS[options.sequence] if isinstance(options.sequence, str) else options.sequence
        # Where the sequence leaves no choice, a player can count ahead to their own turns.
        stride = steps[0] * sum(hand.most > 0 for hand in seen.hands) if len(steps) == 1 else 0
        coming = [order[(order.index(rank) + stride * turn) % len(order)] for turn in (1, 2, 3)]

        def worth(name: Rank) -> float:
            if name == WILD:
                return 99
            if self._is_junk(name, seen):
                return 0
            soon = 9 - 2 * coming.index(name) if name in coming else 0
            return self.held.count(name) + soon + self.chance.random()

        rest = list(self.hand)
        for card in chosen:
            rest.remove(card)
        worths = {name: worth(name) for name in dict.fromkeys(self.held)}
        return sorted(rest, key=lambda card: worths[self.counts_as[card]])

    def _is_junk(self, name: Rank, seen: View) -> bool:
        """Whether such cards can be got rid of only by lying."""
        claimable = name in self.pack.sequence and name not in seen.rules.options.unclaimable
        return not claimable and name != WILD

    def answer(self, seen: View, offer: Offer) -> said.Call | said.Believe | None:
        """Call the open claim, bet on it, or let it go."""
        assert seen.claim is not None
        options, left = seen.rules.options, seen.hands[seen.claim.seat].most
        doubt = self.doubt(seen)
        out = sum(not hand.most for hand in seen.hands) - len(seen.left)
        enough = options.play_until if isinstance(options.play_until, int) else len(seen.hands)
        wins = not left and (out == 1 or out >= min(enough, len(seen.hands) - len(seen.left) - 1))
        if self.is_easy:  # it calls on a whim, and often misses a lie that is plain
            keenness = 0.5 if doubt == 1 or wins else 0.3 / len(seen.callers)
            return said.Call((self.seat,)) if self.chance.random() < keenness else None
        if doubt == 1 or wins:
            return said.Call((self.seat,))
        if self.possible_copies(seen) == seen.claim.size and offer.force and doubt < 0.5:
            return said.Call((self.seat,), force=True)  # if that was true, none is left to show
        # A big pile makes a wrong call costly, and anyone else who may call can take the risk.
        nerve = (1 if left < 3 else 0.4) / (len(seen.callers) * (1 + seen.pile.most / 20))
        if self.chance.random() < doubt * nerve:
            return said.Call((self.seat,))
        if doubt < 0.5 and offer.bet:
            can_follow = any(rank in self.held for rank in (WILD, *seen.allowed))
            return None if can_follow else said.Believe(self.seat)
        return None

    def possible_copies(self, seen: View) -> int:
        """How many cards that fit the open claim its maker could have held."""
        assert seen.claim is not None and seen.claim.rank is not None, "a virtual game has no gaps"
        pack, rank = self.pack, seen.claim.rank
        gone = [each for _, each in seen.discards]
        if pack.by_suit:
            tame = sum(each not in pack.wild_ranks for each in gone)
            copies = pack.claimable_copies
            if pack.set_size == 4 * pack.decks:  # each set took cards of every suit
                copies -= tame * pack.decks
        else:
            copies = pack.copies(rank) - gone.count(rank) * pack.set_size
        wild_sets = sum(each in pack.wild_ranks and each != rank for each in gone)
        copies += pack.wild_cards(rank) - wild_sets * pack.set_size
        known = self.memory.beyond_reach(seen.claim.seat)
        return copies - sum(self.held.count(each) + known[each] for each in (rank, WILD))

    def doubt(self, seen: View) -> float:
        """How likely the open claim is to be a lie. Exactly 1 if it can't be true."""
        assert seen.claim is not None and seen.claim.size is not None
        seat, size, copies = seen.claim.seat, seen.claim.size, self.possible_copies(seen)
        if size > copies:
            return 1
        known = len(self.held) + self.memory.beyond_reach(seat).total()
        unseen = max(size, self.pack.size - known - len(seen.discards) * self.pack.set_size)
        held = min(seen.hands[seat].most + size, unseen)
        honest = 2 * _chance_of_holding(size, held, min(copies, unseen), unseen)
        bluff = 0.4 / size**2  # players seldom risk a big lie
        return min(0.95, bluff / (bluff + honest))


@lru_cache(maxsize=1 << 16)
def _chance_of_holding(wanted: int, held: int, copies: int, unseen: int) -> float:
    fewer = range(min(wanted, held + 1))
    ways = sum(comb(copies, got) * comb(unseen - copies, held - got) for got in fewer)
    return 1 - ways / comb(unseen, held)
