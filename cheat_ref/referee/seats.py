"""Playing from one seat, on a screen that may be a moment behind the table."""

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.ledger.records import showings
from cheat_ref.referee import dealer
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.referee.tap_timing import check_aim
from cheat_ref.support.dates import now
from cheat_ref.support.errors import Refusal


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


def undo_from(referee: Referee, own_move: int | None, seen_at: object) -> Ruling:
    """Take a seat's own last move back, unless anyone has acted since or it showed cards."""

    def check() -> None:
        check_aim(referee, said.Undo(), seen_at)
        if not may_undo(referee, own_move):
            raise Refusal(
                "undo", "Only your own last move can be taken back, if it showed no cards."
            )

    return referee.rule_on(said.Undo(), check=check)


def play_from(referee: Referee, seat: Seat, play: Play, seen_at: object, pause: float) -> Ruling:
    """Make a seat's play, unless the table has moved on from the `moment` that it was aimed at."""

    def check() -> None:
        check_aim(referee, play, seen_at)
        offer = referee.offer(seat)
        if not offer.is_entitled(play):
            raise Refusal("turn", "That isn't yours to do just now.")
        is_bet = isinstance(play, said.Believe) and offer.bet
        closes_claim = is_bet or isinstance(play, said.Claim | said.Pass | said.Draw | said.Stands)
        if closes_claim and seconds_to_wait(referee, seat, pause):
            raise Refusal("call_window", "Wait a moment: the others may still call, or discard.")

    referee.refresh()
    check()  # before a card is drawn, and again once the ledger is locked
    if isinstance(play, said.Flips):
        play = dealer.drawn_card(referee.table)
    return referee.rule_on(play, check=check)
