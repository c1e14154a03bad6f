"""Playing from one seat, on a screen that may be a moment behind the table."""

from typing import NamedTuple

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.statements import Play, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.language.writer import spelt_out
from cheat_ref.ledger.records import showings
from cheat_ref.referee.offers import Offer
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.tap_timing import check_aim
from cheat_ref.support.dates import now
from cheat_ref.support.errors import Refusal

_CLOSES_A_CLAIM = said.Claim | said.Pass | said.Draw | said.Stands
_OWN_MOVES = said.Claim | said.Pass | said.Draw | said.Discard | said.Believe | said.Wins
_PAUSES_FOR_A_SET = 2


def seconds_to_wait(referee: Referee, seat: Seat, pause: float) -> float:
    """How long this seat must leave for others to call or discard. A real table keeps its pace."""
    table = referee.table
    if not table.virtual or table.challenge:
        return 0
    if any(caller != seat for caller in table.callers):
        awaited: tuple[type, ...] = (did.Claimed, did.Discarded)
    elif table.options.discards == "after-pickup" and set(table.takers) - {seat}:
        # Whether or not they hold a set, which is their secret.
        awaited, pause = (did.PickedUp, did.Discarded), pause * _PAUSES_FOR_A_SET
    else:
        return 0
    for event in reversed(referee.record.events):
        if any(isinstance(each, awaited) for ruled in event.ruled for each in ruled.outcomes):
            return max(0, min(pause, pause - (now() - event.at).total_seconds()))
    return 0


def may_undo(referee: Referee, seat: Seat) -> bool:
    """Whether the last line is one move of this seat's, which showed no hidden card."""
    game, record, change = referee.game, referee.record, referee.game.undoable
    if (
        change is None
        or change.removed
        or len(change.added) != 1
        or change.start + 1 != len(game.steps)
    ):
        return False
    if record.virtual and (showings(record.moves[-1:]) or referee.table.over):
        return False
    match play := spelt_out(game.steps[-1].play, game.steps[-1].outcomes):
        case said.Call(seats):
            return seats == (seat,)
        case said.Says() | said.Stands():
            return Offer(game.table_after(change.start), seat).is_entitled(play)
    return isinstance(play, _OWN_MOVES) and play.seat == seat


class SeatsTap(NamedTuple):
    seat: Seat
    seen_at: object  # the moment that it was aimed at
    pause: float

    def check(self, referee: Referee, statement: Statement) -> None:
        """A seat makes only its own plays, and takes back only its own last."""
        check_aim(referee, statement, self.seen_at)
        if not isinstance(statement, Play):
            if not may_undo(referee, self.seat):
                message = "That isn't yours to take back. Use the pad or the laptop."
                raise Refusal("undo", message)
            return
        offer = referee.offer(self.seat)
        if not offer.is_entitled(statement):
            raise Refusal("turn", "That isn't yours to do just now.")
        is_bet = isinstance(statement, said.Believe) and offer.bet
        closes_claim = is_bet or isinstance(statement, _CLOSES_A_CLAIM)
        if closes_claim and seconds_to_wait(referee, self.seat, self.pause):
            raise Refusal("call_window", "Wait a moment: the others may still call, or discard.")
