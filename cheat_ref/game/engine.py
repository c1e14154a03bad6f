"""The engine: a table and a statement give the next table, or a refusal."""

from collections.abc import Callable, Iterator
from typing import Any

from cheat_ref.game import calls, claims, conduct, discards, leaving, recounts, verdicts
from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, Table
from cheat_ref.support.errors import Refusal

_RULINGS: dict[type, Callable[[Table, Any], None]] = {
    said.Claim: claims.claim,
    said.Pass: claims.pass_turn,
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
    said.End: leaving.end,
    said.Abandon: leaving.abandon,
}


def apply(table: Table, play: Play) -> Table:
    """The table after `play`, with what happened in its `outcomes`. `table` is not changed."""
    if table.over and not isinstance(play, said.Note):
        raise Refusal("game_over", "The game is over.", "If it ended by mistake: undo")
    if table.challenge:
        play = _while_waiting(table, table.challenge, play)
    if isinstance(play, said.Objection):
        return claims.objection(table)
    after = table.successor()
    _RULINGS[type(play)](after, play)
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


def possible_claims(table: Table, seat: Seat, rank: Rank) -> Iterator[said.Claim]:
    """A claim of `rank` for each count that would be accepted from `seat`, smallest first."""
    for count in range(1, table.hands[seat] + 1):
        claim = said.Claim(seat, count, rank, table.cards[seat][:count] if table.cards else None)
        if may(table, claim):
            yield claim


def claimable_ranks(table: Table, seat: Seat) -> tuple[Rank, ...]:
    """The ranks of the sequence in which some claim would be accepted from `seat`."""
    return tuple(rank for rank in table.allowed if any(possible_claims(table, seat, rank)))


def _while_waiting(table: Table, challenge: Challenge, play: Play) -> Play:
    match play:
        case (
            said.Says() | said.Shows() | said.Flips() | said.Note() | said.Hoard() | said.Abandon()
        ):
            return play
        case said.Call((challenge.seat,), said.Says("right" | "wrong") as finding):
            return finding  # `Cy+` after `Cy calls` can only be the outcome
    waiting = f"{table.names[challenge.seat]}'s {'bet' if challenge.bet else 'call'}"
    ways = "flips N" if table.virtual else "lie, honest, or shows CARDS"
    raise Refusal("verdict", f"{waiting} is waiting for its outcome.", f"Type {ways}, or undo.")
