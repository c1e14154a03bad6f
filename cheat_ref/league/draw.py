"""Seating a big party at even tables, with as few repeat meetings as can be found."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations

from cheat_ref.game.deal import checked_name
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.players import Players
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import name_key, nearest

_TRIES = 12
_SWAPS_A_PLAYER = 400
_MOST_SWAPS = 30_000
_DARING = 0.01  # how often a slightly worse swap is kept, to get out of a dead end

Meetings = Counter[tuple[str, str]]


def draw_tables(
    players: Sequence[str], size: int, games: Sequence[GameSummary]
) -> tuple[list[list[str]], int]:
    """As few tables as hold them all with nobody alone, and how many pairs meet again.

    The smaller tables go to those who have had the fewest of them in these `games`.
    """
    count = min(-(-len(players) // size), len(players) // 2)
    small, larger = divmod(len(players), count)
    ends = [nth * small + min(nth, larger) for nth in range(count + 1)]
    earlier = [[seat.name for seat in game.seats] for game in games if not game.void]
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    turns = Counter(name for table in earlier if len(table) <= small for name in table)
    chance, tries = random.Random(), []
    for _ in range(_TRIES):
        order = sorted(chance.sample(players, len(players)), key=lambda name: -turns[name])
        tries.append(_improved([order[a:b] for a, b in pairwise(ends)], met, turns, chance))
        cost, tables = min(tries)
        if cost == 0:
            break
    return tables, sum(met[pair] > 0 for table in tables for pair in combinations(table, 2))


def _improved(
    tables: list[list[str]], met: Meetings, turns: Counter[str], chance: random.Random
) -> tuple[int, list[list[str]]]:
    """The best seating that swapping pairs of players comes across, and its past meetings."""

    def history(player: str, table: list[str], without: str) -> int:
        return sum(met[player, other] for other in table if other != without)

    cost = sum(met[pair] for table in tables for pair in combinations(table, 2))
    best = cost, [list(table) for table in tables]
    for _ in range(min(_SWAPS_A_PLAYER * sum(map(len, tables)), _MOST_SWAPS)):
        if cost == 0 or len(tables) < 2:
            break
        here, there = chance.sample(tables, 2)
        one, other = chance.choice(here), chance.choice(there)
        if len(here) != len(there) and turns[one] != turns[other]:
            continue
        change = history(one, there, other) + history(other, here, one)
        change -= history(one, here, one) + history(other, there, other)
        if change <= 0 or (change == 1 and chance.random() < _DARING):
            here[here.index(one)], there[there.index(other)] = other, one
            cost += change
            if cost < best[0]:
                best = cost, [list(table) for table in tables]
    return best


def party_of(ledger: Ledger, names: Sequence[str]) -> list[str]:
    party: dict[str, str] = {}
    for name in map(checked_name, names):
        player = Players(ledger).by_name(name)
        shown = player.shown if player else name
        if name_key(shown) in party:
            raise BadInput(f"{shown} is named twice.", "Name everyone once.")
        party[name_key(shown)] = shown
    if len(party) < 2:
        raise BadInput("A draw needs two players or more.", "Name the league, and then everyone.")
    return list(party.values())


def likely_slips(ledger: Ledger, party: Sequence[str]) -> Iterator[str]:
    """A draw makes no players, so a stranger is mentioned only if it may be someone mistyped."""
    players = Players(ledger)
    absent = [each.shown for each in players.people() if each.shown not in party]
    for name in party:
        if not players.by_name(name) and (likely := nearest(name, absent, cutoff=0.7)):
            yield f"{name} hasn't played yet (did you mean {likely}?)"
