"""Checking a ledger from end to end, and rebuilding its summaries."""

from collections.abc import Callable
from typing import NamedTuple

from cheat_ref.ledger.backups import integrity_faults
from cheat_ref.ledger.database import Damaged, Ledger
from cheat_ref.ledger.log import load
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import summarise
from cheat_ref.support.errors import Refusal

_GAMES_PER_WRITE = 100  # so that a game in play never waits long for the lock


class Checkup(NamedTuple):
    games: int
    damage: list[str]  # if there is any, nothing was rebuilt
    disagreements: list[str]  # where today's engine would rule otherwise than was stored


def check_up(ledger: Ledger, progress: Callable[[int, int], None]) -> Checkup:
    """Read and replay every game, and rebuild the summaries if all is sound."""
    damage = integrity_faults(ledger)
    numbers = [] if damage else [row[0] for row in ledger.rows("SELECT number FROM game_records")]
    disagreements = []
    for done, number in enumerate(numbers):
        progress(done, 2 * len(numbers))
        try:
            if fault := disagreement(load(ledger, number)):
                disagreements.append(f"Game {number}: {fault}")
        except Damaged:
            damage.append(f"game {number} can't be read")
    for start in range(0, 0 if damage else len(numbers), _GAMES_PER_WRITE):
        progress(len(numbers) + start, 2 * len(numbers))
        with ledger.writing():
            for number in numbers[start : start + _GAMES_PER_WRITE]:
                summarise(ledger, load(ledger, number))
    return Checkup(len(numbers), damage, disagreements)


def disagreement(record: Record) -> str | None:
    """Where today's engine would first rule otherwise than was stored."""
    if record.opening.setup is None:
        return None
    try:
        steps = record.replay().steps
    except Refusal as refusal:
        return f"today's rules refuse a statement that was accepted ({refusal.rule})."
    for number, (step, move) in enumerate(zip(steps, record.moves, strict=True), 1):
        if step.outcomes != move.outcomes:
            return f"statement {number} would be ruled differently today."
    return None
