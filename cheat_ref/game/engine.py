"""The engine: a table and a statement give the next table, or a refusal."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeGuard

from msgspec.structs import replace

from cheat_ref.game import (
    calls,
    claims,
    conduct,
    discards,
    gaps,
    leaving,
    recounts,
    turns,
    verdicts,
)
from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, Table
from cheat_ref.support.errors import Refusal

_MOST_WORTH_OFFERING = 12  # from a hand whose size is unsure, and may be the whole pack
_MOVES_NO_CARD = (
    said.Count | said.Sync | said.Note | said.Foul | said.Rule | said.SitOut | said.Return
    | said.RecordOnly
)  # fmt: skip


def _later(table: Table, later: said.Later, spoken: bool = True) -> None:
    gaps.later(table, spoken)
    if isinstance(later.play, said.Call):
        gaps.claim_before(table, later.play)
    if later.play is not None:
        _RULINGS[type(later.play)](table, later.play)


def _now(table: Table, now: said.Now) -> None:
    gaps.now(table, now)
    if now.play is not None:
        _RULINGS[type(now.play)](table, replace(now.play, seat=now.seat))


_RULINGS: dict[type, Callable[[Table, Any], object]] = {
    said.Claim: claims.claim,
    said.Pass: turns.pass_turn,
    said.Draw: turns.draw,
    said.Objection: lambda table, _: claims.objection(table),  # after a gap, where it is refused
    said.Call: calls.call,
    said.Touch: calls.touch,
    said.Believe: calls.believe,
    said.Peek: calls.peek,
    said.Stands: calls.stands,
    said.Says: verdicts.judge,
    said.Shows: verdicts.judge,
    said.Flips: verdicts.judge,
    said.Discard: discards.discard,
    said.Hoard: discards.hoard,
    said.Count: recounts.count,
    said.Sync: recounts.sync,
    said.Give: recounts.give,
    said.Penalty: conduct.penalty,
    said.Foul: conduct.foul,
    said.Rule: conduct.rule,
    said.Note: conduct.note,
    said.Leave: leaving.leave,
    said.Share: leaving.share,
    said.SitOut: leaving.sit_out,
    said.Return: leaving.come_back,
    said.End: leaving.end,
    said.Abandon: leaving.abandon,
    said.Wins: leaving.wins,
    said.Loses: leaving.loses,
    said.Final: recounts.final,
    said.Now: _now,
    said.Later: _later,
    said.RecordOnly: gaps.record_only,
}


def is_play(statement: object) -> TypeGuard[Play]:
    """Several times as fast as `isinstance`, which tries each member of a union in turn."""
    return type(statement) in _RULINGS


def apply(table: Table, play: Play) -> Table:
    """The table after `play`, with what happened in its `outcomes`. `table` is not changed."""
    if table.final_places and isinstance(play, said.Count) and play.seat is not None:
        seats = range(len(table.names))
        play = said.Final(tuple(play.count if seat == play.seat else None for seat in seats))
    if table.over and not _may_follow_the_end(table, play):
        raise Refusal("game_over", "The game is over.", "If it ended by mistake: undo")
    if table.challenge:
        play = _while_waiting(table, table.challenge, play)
    if type(play) is said.Objection:
        return claims.objection(table)
    after = table.successor()
    if table.calls_only and _is_a_move(play):
        _later(after, said.Later(play), spoken=False)
    else:
        _RULINGS[type(play)](after, play)
    if after.recount and not isinstance(play, _MOVES_NO_CARD):
        after.recount = None
    return after


def if_played(table: Table, play: Play) -> Table | None:
    """The table that `play` would lead to, or None if it would be refused."""
    try:
        return apply(table, play)
    except Refusal:
        return None


def may(table: Table, play: Play) -> bool:
    """Whether `apply` would accept it. There is no second copy of the rules to ask."""
    return if_played(table, play) is not None


def leads_to(table: Table, play: Play, kind: type[Outcome]) -> bool:
    """Whether `play` would be accepted, and have an outcome of this kind."""
    after = if_played(table, play)
    return after is not None and any(isinstance(each, kind) for each in after.outcomes)


def first_refused(table: Table, plays: Sequence[Play]) -> tuple[int, Table]:
    """How many of these plays would be accepted in a row, and the table after those."""
    for position, play in enumerate(plays):
        after = if_played(table, play)
        if after is None:
            return position, table
        table = after
    return len(plays), table


def plain_claim(table: Table, seat: Seat, count: int, rank: Rank) -> said.Claim:
    """A claim that, where cards must be named, puts down the first that would do."""
    if table.cards is None or table.calls_only:
        return said.Claim(seat, count, rank)
    hand = table.cards[seat]
    if table.opens_face_up:
        hand = tuple(sorted(hand, key=lambda card: not table.pack.matches(card, rank)))
    return said.Claim(seat, count, rank, hand[:count])


def claimable_counts(table: Table, seat: Seat, rank: Rank) -> Iterator[int]:
    """How many cards of `rank` would be accepted as a claim from `seat`, fewest first."""
    held = table.hands[seat]
    counts = range(1, (min(held, _MOST_WORTH_OFFERING) if seat in table.doubt else held) + 1)
    return (count for count in counts if may(table, plain_claim(table, seat, count, rank)))


def claimable_ranks(table: Table, seat: Seat) -> tuple[Rank, ...]:
    """The ranks of the sequence in which some claim would be accepted from `seat`."""
    return tuple(rank for rank in table.allowed if any(claimable_counts(table, seat, rank)))


def _is_a_move(play: Play) -> bool:
    move = play.play if isinstance(play, said.Now) else play
    return isinstance(move, said.Claim | said.Pass | said.Draw | said.Call)


def _may_follow_the_end(table: Table, play: Play) -> bool:
    if isinstance(play, said.Wins):
        return play.seat in table.out
    return isinstance(play, said.Note) or (
        isinstance(play, said.Final) and bool(table.final_places)
    )


def _while_waiting(table: Table, challenge: Challenge, play: Play) -> Play:
    match play:
        case (
            said.Says() | said.Shows() | said.Flips() | said.Note() | said.Hoard() | said.Abandon()
        ):
            return play
        case said.Call((challenge.seat,), said.Says("right" | "wrong") as finding):
            return finding  # `Cy+` after `Cy calls` can only be the outcome
        case said.Call((challenge.seat,), said.Says() as finding, int(claimant)) if (
            table.claim and claimant == table.claim.seat and challenge.kind == "call"
        ):
            return finding
    whose = "The" if challenge.seat is None else f"{table.names[challenge.seat]}'s"
    waiting = f"{whose} {challenge.kind}"
    ways = "flips N" if table.virtual else "lie, honest, or shows CARDS"
    if challenge.kind == "force":
        ways = "right (they had none to show), wrong"
    raise Refusal("verdict", f"{waiting} is waiting for its outcome.", f"Type {ways}, or undo.")
