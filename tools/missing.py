"""A fully kept game, as a typist who missed some of it, or kept only the calls, would tell it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.live_game import LiveGame, Step
from cheat_ref.game.rule_set import largest_true_claim
from cheat_ref.game.statements import Play
from cheat_ref.game.table import Table
from cheat_ref.language.writer import spelt_out

_NEVER_MISSED = (did.Discarded, did.WentOut, did.Ended, did.Hoarded, did.TurnedUp)


class Retold(NamedTuple):
    plays: list[Play]
    truth: Table  # once they have been said


def with_gaps(
    game: LiveGame, retold: LiveGame, chance: random.Random, share: float
) -> Iterator[Retold]:
    """Misses about this share of the turns, and half hears as many, within the assumptions.

    The caller says each group of plays to `retold` before taking the next.
    """
    missed: list[Step] = []
    for number, step in enumerate(game.steps):
        before = game.table_after(number)
        is_plain = not any(isinstance(each, _NEVER_MISSED) for each in step.outcomes)
        if (
            is_plain
            and not (step.table.in_last_call or before.challenge)
            and chance.random() < share
        ):
            missed.append(step)
            continue
        play = spelt_out(step.play, step.outcomes)
        if chance.random() < share:
            play = _half_heard(play, before, chance)
        is_of_missed_claim = isinstance(play, said.Call) and not retold.table.claim
        is_after_gap = missed or is_of_missed_claim
        plays = _after(missed, retold.table, play, before) if is_after_gap else [play]
        wins = [said.Wins(each.seat) for each in step.outcomes if isinstance(each, did.WentOut)]
        if wins and isinstance(play, said.Stands):
            plays[-1:] = wins
        elif isinstance(play, said.Claim | said.Pass | said.Draw) and before.in_last_call:
            plays = [*wins, *plays]
        else:
            plays += wins
        yield Retold(plays, step.table)
        missed = []


def _could_be_true(claim: said.Claim, table: Table) -> bool:
    return (claim.count or 0) <= largest_true_claim(table.options, table.pack)


def _half_heard(play: Play, before: Table, chance: random.Random) -> Play:
    if isinstance(play, said.Claim) and _could_be_true(play, before):
        no_rank = replace(play, rank=None, rank_unheard=True)
        return chance.choice((no_rank, replace(play, count=None), replace(no_rank, count=None)))
    if isinstance(play, said.Call):
        return replace(play, seats=(), unseen=True)
    return play


def is_short_gap(start: Table, missed: list[Step]) -> bool:
    """Whether `now` covers these turns."""
    options, plays = start.options, [step.play for step in missed]
    only_claims = all(isinstance(p, said.Claim) and _could_be_true(p, start) for p in plays)
    is_usual = options.passing == "no" and options.last_claim == "callable"
    is_under_a_lap = 0 < len(missed) < len(start.playing) and start.turn is not None
    return only_claims and is_under_a_lap and is_usual and options.drawing != "instead"


def _after(missed: list[Step], start: Table, play: Play, before: Table) -> list[Play]:
    """The play, after the shortest gap that covers what was missed."""
    claim = before.claim
    # Just after a recount, `now` would say that the turns were missed before it.
    if is_short_gap(start, missed) and before.turn is not None and not start.recount:
        if isinstance(play, said.Claim):
            return [said.Now(before.turn, replace(play, seat=None))]
        return [said.Now(before.turn), play]
    if claim and isinstance(play, said.Call):
        return [said.Later(replace(play, claimant=claim.seat))]
    if claim and isinstance(play, said.Believe | said.Stands):
        return [said.Later(said.Claim(claim.seat, claim.size, claim.rank)), play]
    return [said.Later(play)]


def calls_alone(game: LiveGame) -> Iterator[Play]:
    """The calls, the sets, and who went out."""
    for step in game.steps:
        for outcome in step.outcomes:
            match outcome:
                case did.Judged(claimant, int(caller), honest=honest, bet=False):
                    yield said.Call((caller,), said.Says("honest" if honest else "lie"), claimant)
                case did.Discarded(seat, rank):
                    yield said.Discard(seat, rank)
                case did.WentOut(seat):
                    yield said.Wins(seat)
