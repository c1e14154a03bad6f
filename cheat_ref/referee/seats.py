"""Playing from one seat, on a screen that may be a moment behind the table."""

from typing import NamedTuple

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.statements import Play, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.ledger.records import showings
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.tap_timing import check_aim
from cheat_ref.support.dates import now
from cheat_ref.support.errors import Refusal

_CLOSES_A_CLAIM = said.Claim | said.Pass | said.Draw | said.Stands


def seconds_to_wait(referee: Referee, seat: Seat, pause: float) -> float:
    """How long this seat must leave for others to call or discard. A real table keeps its pace."""
    table = referee.table
    if not table.virtual or table.challenge:
        return 0
    if any(caller != seat for caller in table.callers):
        awaited: type = did.Claimed
    elif table.options.discards == "after-pickup" and set(table.takers) - {seat}:
        awaited = did.PickedUp  # whether or not they hold a set, which is their secret
    else:
        return 0
    for event in reversed(referee.record.events):
        if any(isinstance(each, awaited) for ruled in event.ruled for each in ruled.outcomes):
            return max(0, min(pause, pause - (now() - event.at).total_seconds()))
    return 0


def may_undo(referee: Referee, own_move: int | None) -> bool:
    """`own_move` is how many events the game had just after this seat's last tap."""
    record = referee.record
    if own_move != len(record.events) or not record.moves:
        return False
    return not (record.virtual and (showings(record.moves[-1:]) or referee.table.over))


class SeatsTap(NamedTuple):
    seat: Seat
    seen_at: object  # the moment that it was aimed at
    own_move: int | None
    pause: float

    def check(self, referee: Referee, statement: Statement) -> None:
        """A seat makes only its own plays, and takes back only its own last."""
        check_aim(referee, statement, self.seen_at)
        if not isinstance(statement, Play):
            if not may_undo(referee, self.own_move):
                message = "Only your own last move can be taken back, if it showed no cards."
                raise Refusal("undo", message)
            return
        offer = referee.offer(self.seat)
        if not offer.is_entitled(statement):
            raise Refusal("turn", "That isn't yours to do just now.")
        is_bet = isinstance(statement, said.Believe) and offer.bet
        closes_claim = is_bet or isinstance(statement, _CLOSES_A_CLAIM)
        if closes_claim and seconds_to_wait(referee, self.seat, self.pause):
            raise Refusal("call_window", "Wait a moment: the others may still call, or discard.")
