"""Trying a rule set out: many seeded games between computer players, summed up."""

import random
import statistics
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, sqrt

from cheat_ref.computer.self_play import play_out
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import Call, Claim
from cheat_ref.game.table import Table
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.referee.offers import Offer
from cheat_ref.support.errors import BadInput, Refusal

MOST_CLAIMS = 1000  # a game that is still going by then counts as never ending
_ENOUGH_STALLS = 10  # each costs twenty games, and more of them would say nothing new
Z_95 = 1.96


@dataclass(frozen=True)
class Trial:
    """The dealer is always the last seat. Lengths and wins are those of the finished games."""

    games: int  # fewer than were asked for, if most stalled
    finished: int
    median_claims: float | None  # None, like the next two, if no game finished
    short_claims: int | None  # the 10th percentile
    long_claims: int | None  # the 90th
    wins_by_seat: list[int]  # a shared first place is a win for each who shares it
    win_intervals: list[tuple[float, float]]  # 95% (Wilson), for each seat's share from 0 to 1
    forced_lies: float  # the share of all claims made with no honest claim and no pass to hand
    why_games_stall: str | None


def try_rules(
    rules: Rules, players: int, games: int, seed: int, tick: Callable[[], None] = lambda: None
) -> Trial:
    """Play `games` games, calling `tick` after each. The same seed gives the same trial."""
    if games < 1:
        raise BadInput("A trial needs at least one game.", "A few hundred give a fair picture.")
    if not 2 <= players <= MOST_PLAYERS:
        raise Refusal("players", f"A game needs 2 to {MOST_PLAYERS} players, not {players}.")
    names = [f"Seat {seat + 1}" for seat in range(players)]
    lengths: list[int] = []
    wins = [0] * players
    everywhere, stalled = Counter[str](), Counter[str]()
    for number in range(games):
        # A seed for each game, so that two rule sets with one pack are tried on the same deals.
        chance = random.Random(f"{seed}/{number}")
        game = play_out(shuffled_deal(names, rules, chance), chance, MOST_CLAIMS)
        plays = enumerate(step.play for step in game.steps)
        turns = [(game.table_after(n), play) for n, play in plays if isinstance(play, Claim)]
        tally = Counter(
            games=1,
            claims=len(turns),
            forced=sum(_had_to_lie(table, claim) for table, claim in turns),
            calls=sum(isinstance(step.play, Call) for step in game.steps),
        )
        everywhere += tally
        if game.table.over:
            lengths.append(len(turns))
            for seat, place in game.table.places.items():
                wins[seat] += place == 1
        else:
            stalled += tally
        tick()
        if stalled["games"] >= max(_ENOUGH_STALLS, len(lengths)):
            break
    lengths.sort()
    return Trial(
        games=everywhere["games"],
        finished=len(lengths),
        median_claims=statistics.median(lengths) if lengths else None,
        short_claims=_percentile(lengths, 10),
        long_claims=_percentile(lengths, 90),
        wins_by_seat=wins,
        win_intervals=[wilson(won, len(lengths)) for won in wins],
        forced_lies=everywhere["forced"] / max(1, everywhere["claims"]),
        why_games_stall=_why(stalled) if stalled else None,
    )


def _why(stalled: Counter[str]) -> str:
    if stalled["claims"] < stalled["games"] * MOST_CLAIMS / 2:
        return "the players are left with no claim to make"
    forced, called = (stalled[each] / stalled["claims"] for each in ("forced", "calls"))
    return (
        f"{forced:.0%} of their claims have to be lies and {called:.0%} are called, "
        "so cards come back as fast as they are played"
    )


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval for a share. Unlike the usual ±, it stays sound near 0 and 1."""
    if not games:
        return 0.0, 1.0
    middle = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)


def _percentile(ordered: list[int], percent: int) -> int | None:
    return ordered[ceil(len(ordered) * percent / 100) - 1] if ordered else None


def _had_to_lie(table: Table, claim: Claim) -> bool:
    assert table.cards is not None and claim.seat is not None and claim.rank is not None
    hand, offer = table.cards[claim.seat], Offer(table, claim.seat)
    for rank in (claim.rank, *table.allowed):  # the rank claimed nearly always settles it
        held = sum(table.pack.matches(card, rank) for card in hand)
        if held and next(offer.counts(rank), held + 1) <= held:
            return False
    return not (offer.passes or offer.draws)
