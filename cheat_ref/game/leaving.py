"""Stopping early: one player going home, or the whole table."""

from cheat_ref.game import outcomes
from cheat_ref.game.movement import set_hand
from cheat_ref.game.rounds import finish, go_out, settle, stop
from cheat_ref.game.statements import Abandon, End, Leave
from cheat_ref.game.table import Table


def leave(table: Table, said: Leave) -> None:
    """Set a player's cards aside, and play on without them."""
    seat = said.seat
    table.check_in(seat, "players")
    table.outcomes.append(outcomes.Left(seat, table.hands[seat]))
    table.aside += table.hands[seat]
    table.hands[seat] = 0
    if table.cards is not None:
        set_hand(table, seat, ())
    table.playing = tuple(each for each in table.playing if each != seat)
    table.left += (seat,)
    if table.claim and table.claim.seat == seat:
        table.claim = None
    settle(table)


def end(table: Table, _: End) -> None:
    """Finish now, letting any open claim stand."""
    if table.claim and table.in_last_call:
        go_out(table, table.claim.seat)
    finish(table)


def abandon(table: Table, _: Abandon) -> None:
    stop(table)
    table.outcomes.append(outcomes.Abandoned())
