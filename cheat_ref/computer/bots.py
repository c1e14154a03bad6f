"""Simple computer players, for trying rules out, the demo and the benchmarks."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from math import comb

from msgspec.structs import replace

from cheat_ref.game import outcomes
from cheat_ref.game import statements as said
from cheat_ref.game.cards import JOKER, RANK_OF, SUIT_OF, Card, Cards, Rank
from cheat_ref.game.deal import Setup
from cheat_ref.game.engine import apply, may
from cheat_ref.game.live_game import LiveGame, Step
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import largest_claim
from cheat_ref.game.sequence import STEPS
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.timeline import MOST_STATEMENTS
from cheat_ref.game.view import View, view

WILD = "*"  # stands for whatever is claimed


class Bot:
    """One seat. It is told its own hand, the public view and public outcomes, and nothing else."""

    def __init__(self, seat: Seat, pack: Pack, chance: random.Random) -> None:
        self.seat, self.pack, self.chance = seat, pack, chance
        names = SUIT_OF if pack.by_suit else RANK_OF
        self.counts_as = names | ({JOKER: WILD} if pack.wild_jokers else {})
        self.hand: Cards = ()
        self.held: list[Rank] = []
        self.in_pile: list[Rank] = []  # what it put down itself, so nobody else can hold
        self.burned: list[Rank] = []

    def look(self, hand: Cards) -> None:
        if hand is not self.hand:
            self.hand, self.held = hand, [self.counts_as[card] for card in hand]

    def hear(self, happened: Iterable[outcomes.Outcome]) -> None:
        for outcome in happened:
            if isinstance(outcome, outcomes.Burned):
                self.burned += self.in_pile
            if isinstance(outcome, outcomes.Burned | outcomes.PickedUp):
                self.in_pile = []

    def set_held(self) -> Rank | None:
        ranks = Counter(RANK_OF[card] for card in self.hand if card != JOKER)
        return next((rank for rank, held in ranks.items() if held >= self.pack.set_size), None)

    def take_turn(self, seen: View, may_pass: bool) -> said.Claim | said.Pass:
        options, chance, size = seen.rules.options, self.chance.random, len(self.hand)
        least = min(options.min_cards, size)
        most = min(largest_claim(options, self.pack) or size, size)
        rank = max(seen.allowed, key=self._appeal)
        true = [card for card in self.hand if self.counts_as[card] == rank]
        wild = [card for card in self.hand if self.counts_as[card] == WILD]
        # Jokers are kept for when they are needed, or end the game.
        true += wild if len(true) + len(wild) == size else wild[: max(0, least - len(true))]
        cards = true[:most]
        if len(cards) < least and may_pass and chance() < 0.6:
            return said.Pass(self.seat)
        count = max(least, len(cards))
        count += count < min(most, size - 1, 3) and chance() < 0.15
        # The safest lie names cards that you hold and keep: nobody else can have them all.
        stuck = any(self._is_junk(name, seen) for name in set(self.held))
        if len(true) + count <= size and chance() < (0.8 if stuck else 0.15):
            cards = []
        slipped = options.count_lies and count < size - 1 and chance() < 0.05
        if extra := count + slipped - len(cards):
            cards += self._least_useful(seen, rank, cards)[:extra]
        self.in_pile += [self.counts_as[card] for card in cards]
        return said.Claim(self.seat, count, rank, tuple(cards))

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
        stride = steps[0] * sum(map(bool, seen.hands)) if len(steps) == 1 else 0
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

    def answer(self, seen: View, is_next: bool) -> said.Call | said.Believe | None:
        """Call the open claim, bet on it, or let it go."""
        assert seen.claim is not None
        options, left = seen.rules.options, seen.hands[seen.claim.seat]
        doubt = self.doubt(seen)
        out = sum(not held for held in seen.hands) - len(seen.left)
        enough = options.play_until if isinstance(options.play_until, int) else len(seen.hands)
        wins = not left and (out == 1 or out >= min(enough, len(seen.hands) - len(seen.left) - 1))
        if doubt == 1 or wins:
            return said.Call((self.seat,))
        # A big pile makes a wrong call costly, and anyone else who may call can take the risk.
        nerve = (1 if left < 3 else 0.4) / (len(seen.callers) * (1 + seen.pile / 20))
        if self.chance.random() < doubt * nerve:
            return said.Call((self.seat,))
        if is_next and options.believe_bet and doubt < 0.5:
            can_follow = any(rank in self.held for rank in (WILD, *seen.allowed))
            return None if can_follow else said.Believe(self.seat)
        return None

    def doubt(self, seen: View) -> float:
        """How likely the open claim is to be a lie. Exactly 1 if it can't be true."""
        assert seen.claim is not None
        pack, (seat, size, rank) = self.pack, seen.claim
        mine = self.held + self.in_pile + self.burned
        if pack.by_suit:
            gone = len(seen.discards) if pack.set_size == 4 * pack.decks else 0
            copies = pack.claimable_copies - gone * pack.decks
        else:
            gone = sum(discarded == rank for _, discarded in seen.discards)
            copies = pack.copies(rank) - gone * pack.set_size
        copies += pack.jokers * pack.wild_jokers - mine.count(rank) - mine.count(WILD)
        if size > copies:
            return 1
        unseen = pack.size - len(mine) - len(seen.discards) * pack.set_size
        held = min(seen.hands[seat] + size, unseen)
        honest = 2 * _chance_of_holding(size, held, min(copies, unseen), unseen)
        bluff = 0.4 / size**2  # players seldom risk a big lie
        return min(0.95, bluff / (bluff + honest))


@lru_cache(maxsize=1 << 16)
def _chance_of_holding(wanted: int, held: int, copies: int, unseen: int) -> float:
    fewer = range(min(wanted, held + 1))
    ways = sum(comb(copies, got) * comb(unseen - copies, held - got) for got in fewer)
    return 1 - ways / comb(unseen, held)


def play_out(setup: Setup, chance: random.Random, most_claims: int = 1000) -> LiveGame:
    """Play a tracked deal to its end, or leave it unfinished after `most_claims` claims."""
    game = LiveGame(setup)
    bots = [Bot(seat, game.table.pack, chance) for seat in range(len(setup.players))]
    asked: set[Seat] = set()  # who has made up their mind about the open claim
    claims = 0
    while not game.table.over and len(game.steps) < MOST_STATEMENTS:
        play = _next_play(game.table, bots, asked, chance)
        if isinstance(play, said.Claim):
            if claims == most_claims:
                break
            claims += 1
            asked.clear()
        game.say(play)
        if not game.table.pile:
            for bot in bots:
                bot.hear(game.table.outcomes)
    return game


def _next_play(table: Table, bots: list[Bot], asked: set[Seat], chance: random.Random) -> Play:
    assert table.cards is not None, "computer players need every hand to be known"
    if table.challenge:
        assert table.claim is not None and table.claim.cards
        return said.Flips(chance.randint(1, len(table.claim.cards)))
    for bot, hand in zip(bots, table.cards, strict=True):
        bot.look(hand)
    seen, discards = view(table), table.options.discards
    if discards != "no" and table.last_claimant is None:  # hands grow only between rounds
        for seat in table.playing:
            entitled = discards != "after-pickup" or seat == table.last_taker
            if entitled and (rank := bots[seat].set_held()):
                return said.Discard(seat, rank)
    next_player = table.next_player
    for seat in seen.callers:
        if seat not in asked:
            asked.add(seat)
            if answer := bots[seat].answer(seen, seat == next_player):
                return answer
    if table.in_last_call:
        return said.Stands()
    seat = chance.choice(table.playing) if table.turn is None else table.turn
    may_pass = table.options.passing != "no" and may(table, said.Pass(seat))
    return bots[seat].take_turn(seen, may_pass)


def as_heard(
    game: LiveGame, logged: Collection[Seat] = (), *, shown: bool = False
) -> tuple[Setup, list[Play]]:
    """A tracked game as a typist with a real deck would have logged it, to the same places.

    Only the `logged` hands are given, and claims have no cards. A call has its verdict, or with
    `shown` the cards turned up. A miscount that no reveal puts right is recounted at once.
    """
    hands = tuple(hand if seat in logged else None for seat, hand in enumerate(game.setup.hands))
    pile_cards = () if None in hands else game.setup.pile_cards
    setup = replace(game.setup, hands=hands, pile_cards=pile_cards, virtual=False)
    table = Table(setup)
    plays: list[Play] = []
    recounted = False  # the open play; showing its cards as well would correct the counts twice

    def log(play: Play) -> None:
        nonlocal table
        table = apply(table, play)
        last = plays[-1] if plays else None
        if isinstance(play, said.Finding) and isinstance(last, said.Call | said.Believe):
            plays[-1] = replace(last, finding=play)
        else:
            plays.append(play)

    for step, following in zip(game.steps, [*game.steps[1:], None], strict=False):
        recounted &= not isinstance(step.play, said.Claim)
        log(_heard(step, shown and not recounted))
        for outcome in step.outcomes:
            if isinstance(outcome, outcomes.Hoarded) and not table.over:
                log(said.Hoard(outcome.seat, outcome.rank))
        truth, claim = step.table, step.table.claim
        if claim and table.pile != truth.pile and not _puts_right(following, shown):
            log(said.Count(claim.seat, truth.hands[claim.seat]))
            log(said.Count(None, truth.pile))
            recounted = True
    return setup, plays


def _heard(step: Step, shown: bool) -> Play:
    play = step.play
    for outcome in step.outcomes:
        if isinstance(outcome, outcomes.Judged):
            verdict = said.Says("honest" if outcome.honest else "lie")
            finding = said.Shows(outcome.shown) if shown and outcome.shown else verdict
            if isinstance(play, said.Call | said.Believe | said.Touch):
                return replace(play, finding=finding)
            return finding
        if isinstance(outcome, outcomes.Discarded) and isinstance(play, said.Discard):
            return replace(play, seat=outcome.seat)
    return replace(play, cards=None) if isinstance(play, said.Claim) else play


def _puts_right(step: Step | None, shown: bool) -> bool:
    """Whether this step mends the counts of a miscounted play just before it."""
    if step is None:
        return False
    whole_play = shown and not step.table.options.reveal.startswith("one-")
    judged = any(isinstance(outcome, outcomes.Judged) for outcome in step.outcomes)
    return isinstance(step.play, said.Objection) or (whole_play and judged)
