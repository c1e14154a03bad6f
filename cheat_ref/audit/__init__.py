"""The audit: which claims that nobody caught can be proved, after the game, to have been lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cheat_ref.audit.bounds import Bounds, as_seen, room_for, worked_out
from cheat_ref.audit.claim_facts import Told, claims_told
from cheat_ref.audit.flow import Flow, Shortage
from cheat_ref.audit.history import History
from cheat_ref.audit.network import NoDealFits
from cheat_ref.audit.reasons import Explainer, more_than_the_pack, really_played
from cheat_ref.game.cards import Rank
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.stored import Seat

__all__ = ["Lie", "audit", "record_fits"]


@dataclass(frozen=True)
class Lie:
    claim: int  # its number among the game's standing claims, from 1
    seat: Seat
    count: int
    rank: Rank
    reason: str

    def as_json(self, names: Sequence[str]) -> dict[str, object]:
        claim = {"claim": self.claim, "player": names[self.seat], "count": self.count}
        return {**claim, "rank": self.rank, "reason": self.reason}


def audit(game: LiveGame) -> list[Lie]:
    """The lies that got away, in order. This names hidden cards, so is only for a finished game."""
    told = claims_told(game)
    reasons: dict[int, str | None] = {}
    doubtful = []
    for claim in told.values():
        if claim.cards is not None:
            if not claim.verdict or claim.verdict.honest:
                reasons[claim.number] = really_played(claim)
        elif not claim.verdict:
            reasons[claim.number] = more_than_the_pack(claim)
            if not reasons[claim.number]:
                doubtful.append(claim)
    if doubtful:
        reasons.update(_traced(History(game, told), doubtful) or {})
    return [
        Lie(claim.number, claim.seat, claim.count, claim.rank, reason)
        for claim in told.values()
        if (reason := reasons.get(claim.number))
    ]


def record_fits(game: LiveGame) -> bool:
    """False if no deal could have led to this record. `audit` then traces no cards through it."""
    return game.table.cards is not None or _traced(History(game, claims_told(game)), []) is not None


def _traced(history: History, claims: list[Told]) -> dict[int, str] | None:
    """Reasons by claim number, or None if the record has a slip, which could be anywhere in it."""
    reasons: dict[int, str] = {}
    if history.pack.by_suit and history.pack.wild_ranks:  # suits alone can't follow wild ranks
        return reasons
    try:
        seen = as_seen(history)
        # Other ranks can crowd this one out of a batch only if the batch's size is known.
        bounds = worked_out(history) if history.exact else seen
        for rank in history.kinds:  # even those never claimed, to find any slip
            for claim, shortage in _shortages(history, seen, bounds, rank, claims):
                reasons[claim.number] = Explainer(history, bounds, claim).reason(shortage)
    except NoDealFits:
        return None
    return reasons


def _shortages(
    history: History, seen: Bounds, bounds: Bounds, rank: Rank, claims: list[Told]
) -> Iterator[tuple[Told, Shortage]]:
    room = room_for(history, seen, rank)
    plain = Flow(history, *room)
    close = plain if bounds is seen else Flow(history, *room_for(history, bounds, rank))
    for claim in claims:
        play = history.plays.get(claim.number) if claim.rank == rank else None
        if play is not None and (shortage := close.shortage(play, claim.count)):
            # What was seen of this rank alone makes for the plainer reason, where it is enough.
            simple = plain.shortage(play, claim.count)
            yield claim, simple or close.plainest(shortage, play, claim.count, room)
