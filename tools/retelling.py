"""A game whose cards were known, as a typist who couldn't see them would have kept it."""

from collections.abc import Collection

from msgspec.structs import replace

from cheat_ref.computer.made_up import heard
from cheat_ref.game import outcomes
from cheat_ref.game import statements as said
from cheat_ref.game.deal import Setup
from cheat_ref.game.engine import apply
from cheat_ref.game.live_game import LiveGame, Step
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table


def as_heard(
    game: LiveGame, logged: Collection[Seat] = (), *, shown: bool = False
) -> tuple[Setup, list[Play]]:
    """A tracked game as a typist with a real deck would have logged it, to the same places.

    Only the `logged` hands are given, and claims have no cards. A call has its verdict, or with
    `shown` the cards turned up. A miscount that no reveal puts right is recounted at once.
    """
    hands = tuple(hand if seat in logged else None for seat, hand in enumerate(game.setup.hands))
    pile_cards = () if None in hands else game.setup.pile_cards
    setup = replace(game.setup, hands=hands, pile_cards=pile_cards, virtual=False, stock_cards=())
    table = Table.dealt(setup)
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
        log(heard(step, shown and not recounted))
        for outcome in step.outcomes:
            if isinstance(outcome, outcomes.Judged) and table.challenge:  # of a last claim
                verdict = said.Says("honest" if outcome.honest else "lie")
                log(said.Shows(outcome.shown) if shown else verdict)
            if isinstance(outcome, outcomes.Hoarded) and not table.over:
                log(said.Hoard(outcome.seat, outcome.rank))
        truth, claim = step.table, step.table.claim
        if claim and table.pile != truth.pile and not _puts_right(following, shown):
            log(said.Count(claim.seat, truth.hands[claim.seat]))
            log(said.Count(None, truth.pile))
            recounted = True
    return setup, plays


def _puts_right(step: Step | None, shown: bool) -> bool:
    """Whether this step mends the counts of a miscounted play just before it."""
    if step is None:
        return False
    whole_play = shown and not step.table.options.reveal.startswith("one-")
    judged = any(isinstance(outcome, outcomes.Judged) for outcome in step.outcomes)
    return isinstance(step.play, said.Objection) or (whole_play and judged)
