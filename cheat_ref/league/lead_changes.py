"""How a season went, game by game."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cheat_ref.league.seasons import Season
from cheat_ref.ledger.listing import GameSummary

Running: TypeAlias = Sequence[tuple[GameSummary, Mapping[str, float]]]


class Lead(NamedTuple):
    names: list[str]
    game: GameSummary  # after which they had it
    is_by_the_rules: bool = False  # a tie-break or too few games decided it, and not the figures


def running_figures(season: Season) -> Running:
    """What the table is ordered by, after each scored game."""
    again = Season(season.league, season.number, is_as_played=True, first_night=season.first_night)
    running, scored = [], [game for game in season.games if game.counts]
    for game in scored:
        again.add(game)
        for award in season.awards:
            if max(1, award.after) == again.scored:
                again.award(award)
        running.append((game, again.figures))
    return running


def lead_changes(season: Season, running: Running, shown: Container[str]) -> list[Lead]:
    """The lead is kept until someone is clear of its holders."""
    leads: list[Lead] = []
    for game, figures in running:
        merit = {name: figure for name, figure in figures.items() if name in shown}
        best = max(merit.values(), default=None)
        top = [name for name in merit if merit[name] == best]
        if top and not (leads and {*leads[-1].names} <= {*top}):
            leads.append(Lead(top, game))
    if leads and (leaders := season.leaders) and {*leaders} != {*leads[-1].names}:
        is_level = {*leaders} == {*top}
        leads.append(Lead(leaders, running[-1][0], is_by_the_rules=not is_level))
    return leads
