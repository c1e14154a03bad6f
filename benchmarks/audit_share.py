"""What share of unchallenged lies does the audit prove, beside plain per-rank upper bounds?

Plays classic four-player games with every card known, hides the plays, and audits what is left.
Run from the top of the checkout: python -m benchmarks.audit_share [--help]
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from cheat_ref.audit import audit
from cheat_ref.computer.self_play import play_out
from cheat_ref.game import outcomes
from cheat_ref.game.cards import RANK_OF, RANKS
from cheat_ref.game.deal import Setup
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Call, Claim, End, Stands
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files.library import load
from tools.retelling import as_heard

PLAYERS = ("Ann", "Bo", "Cy", "Di")
MOST_CLAIMS = 300


def play_at_random(
    setup: Setup, chance: random.Random, most_claims: int, call_rate: float
) -> LiveGame:
    """Any allowed rank, any one to four cards, and calls from anyone at `call_rate`."""
    game = LiveGame(setup)
    for _ in range(most_claims):
        table = game.table
        if table.over:
            break
        assert table.cards is not None and table.turn is not None
        hand = table.cards[table.turn]
        cards = tuple(chance.sample(hand, chance.randint(1, min(4, len(hand)))))
        game.say(Claim(table.turn, len(cards), chance.choice(table.allowed), cards))
        if chance.random() < call_rate:
            game.say(Call((chance.choice(game.table.callers),)))
        elif game.table.in_last_call:
            game.say(Stands())
    return game


def plain_bounds(game: LiveGame) -> set[int]:
    """The baseline: the most of each rank that each hand and the pile can hold, carried forwards.

    A play adds to the pile's bounds what its hand could supply, and a pickup adds the pile's bounds
    to the hand's. No bound passes four, or the size of the hand.
    """
    logged = [Counter(RANK_OF[card] for card in hand or ()) for hand in game.setup.hands]
    unlogged = {rank: 4 - sum(hand[rank] for hand in logged) for rank in RANKS}
    most = [{rank: (hand or unlogged)[rank] for rank in RANKS} for hand in logged]
    pile = dict.fromkeys(RANKS, 0)
    proved, number = set(), 0
    for step in game.steps:
        for outcome in step.outcomes:
            match outcome:
                case outcomes.Claimed(seat, count, claimed):
                    number += 1
                    if count > most[seat][claimed]:
                        proved.add(number)
                    for rank in RANKS:
                        pile[rank] += min(count, most[seat][rank])
                        most[seat][rank] = min(most[seat][rank], step.table.hands[seat])
                case outcomes.Judged():
                    proved.discard(number)
                case outcomes.PickedUp(seat, _, holds):
                    most[seat] = {r: min(4, holds, most[seat][r] + pile[r]) for r in RANKS}
                    pile = dict.fromkeys(RANKS, 0)
    return proved


def measure(games: list[LiveGame], logged: int, shown: bool) -> str:
    lies = plain = proved = 0
    slowest = 0.0
    for game in games:
        setup, plays = as_heard(game, range(logged), shown=shown)
        heard = LiveGame(setup)
        for play in plays:
            heard.say(play)
        started = time.process_time()
        found = {lie.claim for lie in audit(heard)}
        slowest = max(slowest, time.process_time() - started)
        truth, baseline = {lie.claim for lie in audit(game)}, plain_bounds(heard)
        if not found | baseline <= truth:
            raise SystemExit(f"An honest claim was accused: {sorted((found | baseline) - truth)}")
        lies, plain, proved = lies + len(truth), plain + len(baseline), proved + len(found)
    return f"{lies:,} | {plain / lies:.1%} | {proved / lies:.1%} | {slowest:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--call-rate", type=float, default=0.25, help="in random play")
    arguments = parser.parse_args()
    styles: dict[str, Callable[[Setup, random.Random, int], LiveGame]] = {
        "random": partial(play_at_random, call_rate=arguments.call_rate),
        "computer players": play_out,
    }
    print("| Play | Hands logged | Calls | Unchallenged lies | Plain bounds | Audit | Slowest |")
    print("|---|---|---|--:|--:|--:|--:|")
    for style, play in styles.items():
        chance = random.Random(arguments.seed)
        deals = [shuffled_deal(PLAYERS, load("classic"), chance) for _ in range(arguments.games)]
        games = [play(setup, chance, MOST_CLAIMS) for setup in deals]
        for game in games:
            if not game.table.over:
                game.say(End())
        for hands, logged in (("all", len(PLAYERS)), ("one", 1), ("none", 0)):
            for calls, shown in (("verdict only", False), ("cards shown", True)):
                print(f"| {style} | {hands} | {calls} | {measure(games, logged, shown)} |")


if __name__ == "__main__":
    main()
