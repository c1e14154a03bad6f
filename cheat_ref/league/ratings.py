"""Skill ratings, from openskill.

The Bradley-Terry full-pairing model is independent of seat order and, unlike Plackett-Luce, counts
a sole loser as strongly as a sole winner. The figure is the mean alone: `ordinal()` would rise with
attendance.
"""

from collections.abc import Iterable
from typing import NamedTuple

from cheat_ref.ledger.guests import is_guest
from cheat_ref.ledger.listing import GameSummary

START = 1000
EXPLANATION = f"Rating starts at {START}, and rises by beating strong players."
_PER_MU = 20
_SETTLED_SIGMA = 5.0  # reached after about seven games of four players
_LEAST_GAMES = 5  # the model takes one game at a big table for many


class Rating(NamedTuple):
    value: int
    provisional: bool
    game: int  # the game after which it stood so

    def __str__(self) -> str:
        return "" if self.provisional else str(self.value)


UNRATED = Rating(START, provisional=True, game=0)


def rating_histories(games: Iterable[GameSummary]) -> dict[str, list[Rating]]:
    """Each player's rating after each of their games, taken in the order given."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull()
    newcomer = model.rating()
    skills: dict[str, tuple[float, float]] = {}
    histories: dict[str, list[Rating]] = {}
    # One reusable object a seat: openskill gives each new one a UUID, which costs more than rating.
    slots = [model.rating() for _ in range(12)]
    for game in games:
        names = [seat.name for seat in game.seats]
        for name, slot in zip(names, slots, strict=False):
            slot.mu, slot.sigma = skills.get(name, (newcomer.mu, newcomer.sigma))
        teams = model.rate([[slot] for slot in slots[: len(names)]], ranks=[*game.ranks])
        for name, (skill,) in zip(names, teams, strict=True):
            if is_guest(name):  # always a newcomer
                continue
            skills[name] = skill.mu, skill.sigma
            value = round(START + (skill.mu - newcomer.mu) * _PER_MU)
            history = histories.setdefault(name, [])
            is_uncertain = skill.sigma > _SETTLED_SIGMA or len(history) + 1 < _LEAST_GAMES
            rating = Rating(value, is_uncertain, game.number)
            history.append(rating)
    return histories
