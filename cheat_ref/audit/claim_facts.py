"""What a game's record says about each claim, and whether its counts can be trusted."""

from dataclasses import dataclass

from cheat_ref.game import outcomes
from cheat_ref.game.cards import Cards, Rank
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Claim, innermost
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table


@dataclass
class Told:
    """A claim whose cards reached the pile, with all that was ever learned of them."""

    number: int  # among the standing claims, from 1
    seat: Seat
    count: int
    rank: Rank
    cards: Cards | None  # what was really put down, while the game was tracked
    table: Table  # as the claim left it
    verdict: outcomes.Judged | None = None
    one_card: bool = False  # the verdict rests on one card, not on the whole play


def claims_told(game: LiveGame) -> dict[int, Told]:
    """By number, the claims that were heard in full and not taken back."""
    told: dict[int, Told] = {}
    number, is_last = 0, False
    for step in game.steps:
        table = step.table
        for outcome in step.outcomes:
            number += isinstance(outcome, outcomes.Claimed)
            if isinstance(outcome, outcomes.Claimed | outcomes.TurnedUp):
                is_last = isinstance(outcome, outcomes.TurnedUp)  # and so turned up whole
            match outcome:
                case outcomes.Claimed(seat, int(count), str(rank), missed=False):
                    play = innermost(step.play)
                    cards = play.cards if isinstance(play, Claim) else None
                    told[number] = Told(number, seat, count, rank, cards, table)
                    is_overruled = outcomes.Overruled() in step.outcomes
                    if outcome.face_up and cards is None and not is_overruled:
                        told[number].verdict = outcomes.Judged(seat, None, count, rank, honest=True)
                case outcomes.TakenBack():
                    told.pop(number, None)
                case outcomes.Judged() if number in told:
                    told[number].verdict = outcome
                    told[number].one_card = table.options.reveal.startswith("one-") and not is_last
    return told


def counts_hold(game: LiveGame, told: dict[int, Told]) -> bool:
    """Whether every play can be taken to have held as many cards as were claimed.

    One miscount that came to light is a sign of others that did not, so it spoils the whole game.
    """
    for claim in told.values():
        shown = claim.verdict.shown if claim.verdict and not claim.one_card else ()
        if claim.table.options.count_lies or len(shown) not in (0, claim.count):
            return False
    return not game.table.has_gaps and not was_corrected(game)


def was_corrected(game: LiveGame, start: int = 0) -> bool:
    """Whether the table had to put the counts right, from step `start` on."""
    return any(_is_a_correction(each) for step in game.steps[start:] for each in step.outcomes)


def _is_a_correction(outcome: outcomes.Outcome) -> bool:
    if isinstance(outcome, outcomes.Recounted):
        return outcome.stock or outcome.was not in (None, outcome.now)
    return isinstance(outcome, outcomes.Synced | outcomes.Gave | outcomes.GaveWay)
