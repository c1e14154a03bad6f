"""The virtual deal: a shuffle, and the seal that proves nobody changed it."""

import hashlib
import os
import random
from collections.abc import Sequence

from cheat_ref.game.cards import RANK_OF, Cards, in_order
from cheat_ref.game.deal import Setup, clockwise, deal
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import Flips
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.support.errors import Refusal


def shuffled_deal(
    players: Sequence[str],
    rules: Rules,
    chance: random.Random | None = None,
    *,
    dealer: Seat | None = None,
    first: Seat | None = None,
    counts: Sequence[int] | None = None,
    virtual: bool = True,
    handicaps: Sequence[int] = (),
) -> Setup:
    """Shuffle, from the operating system's randomness unless `chance` is given, and deal."""
    chance = chance or random.SystemRandom()
    sizes = deal(players, rules, dealer=dealer, counts=counts, handicaps=handicaps)
    order = clockwise(sizes.dealer + 1, len(players))
    if first is None and rules.options.first_player == "first-jack":
        first = _first_dealt_a_jack(_shuffled(sizes.pack, chance), order)
    pack = iter(_shuffled(sizes.pack, chance))

    def draw(count: int) -> Cards:
        return in_order(next(pack) for _ in range(count))

    hands = {seat: draw(sizes.counts[seat]) for seat in order}
    pile = draw(sizes.pile)
    stock = tuple(next(pack) for _ in range(sizes.stock))
    return deal(
        players,
        rules,
        dealer=dealer,
        first=first,
        hands=hands,
        pile=pile,
        virtual=virtual,
        stock_cards=stock,
        handicaps=handicaps,
    )


def _shuffled(pack: Pack, chance: random.Random) -> list[str]:
    cards = list(pack.cards())
    chance.shuffle(cards)
    return cards


def _first_dealt_a_jack(cards: Sequence[str], order: Sequence[Seat]) -> Seat:
    ranks = [RANK_OF[card] for card in cards]
    wanted = "J" if "J" in ranks else min(ranks)  # any fixed rank makes the same kind of draw
    return order[ranks.index(wanted) % len(order)]


def drawn_card(table: Table) -> Flips:
    """Which card of the called play to turn up. The backs are shuffled, so any choice is chance."""
    assert table.claim is not None and table.claim.cards is not None
    return Flips(random.SystemRandom().randint(1, len(table.claim.cards)))


def new_secret() -> str:
    return os.urandom(32).hex()


def sealed_text(setup: Setup, secret: str) -> str:
    """What the seal is taken over. It has seat numbers, not names, so any shell can quote it."""
    hands = (f"seat{seat}={','.join(hand or ())}" for seat, hand in enumerate(setup.hands, 1))
    stock = [f"stock={','.join(setup.stock_cards)}"] if setup.stock_cards else []
    return " ".join((f"secret={secret}", *hands, f"pile={','.join(setup.pile_cards)}", *stock))


def seal(setup: Setup, secret: str) -> str:
    return hashlib.sha256(sealed_text(setup, secret).encode()).hexdigest()


def check_virtual(table: Table) -> None:
    """Refuse to show a hand that the referee didn't deal."""
    if not table.virtual:
        advice = "For the referee to deal: cheat-ref play --virtual"
        raise Refusal("cards", "The cards in this game are real: look at your own.", advice)
