"""How players stop playing: going home, sitting out, winning or losing, or ending the game."""

from cheat_ref.game import outcomes
from cheat_ref.game.calls import stand_if_uncallable
from cheat_ref.game.deal import clockwise
from cheat_ref.game.gaps import keep_only_fresh_counts, later
from cheat_ref.game.movement import (
    believe_counts,
    check_real,
    move_all,
    narrow,
    set_hand,
    stop_tracking,
    take_from,
)
from cheat_ref.game.rounds import bring_back, finish, go_out, settle, stop
from cheat_ref.game.spans import Span
from cheat_ref.game.statements import Abandon, End, Leave, Loses, Return, Share, SitOut, Wins
from cheat_ref.game.stored import Holder
from cheat_ref.game.table import Table
from cheat_ref.game.turns import allow_for_unseen_burning
from cheat_ref.support.errors import Refusal


def leave(table: Table, said: Leave) -> None:
    """Set a player's cards aside, and play on without them."""
    seat = said.seat
    table.check_in(seat, "players")
    table.outcomes.append(outcomes.Left(seat, table.span(seat).sure))
    table.left_with = {**table.left_with, seat: table.span(seat)}
    move_all(table, seat, "aside")
    if table.cards is not None:
        set_hand(table, seat, ())
    table.playing = tuple(each for each in table.playing if each != seat)
    table.left += (seat,)
    if table.claim and table.claim.seat == seat:
        table.claim = None
    settle(table)


def share(table: Table, said: Share) -> None:
    """One at a time, from the leaver's left, to those who still hold cards."""
    seat, seats = said.seat, len(table.names)
    stop_tracking(table)
    if seat in table.playing:
        leave(table, Leave(seat))
    holding = [
        each for each in clockwise(seat + 1, seats) if each in table.playing and table.hands[each]
    ]
    if seat not in table.left_with or table.over or not holding or not {*said.to} <= {*holding}:
        message = f"{table.names[seat]} has no cards to share, or nobody is left to take them."
        raise Refusal("players", message)
    chosen = [each for each in holding if each in said.to] or holding
    takers: list[Holder] = ["pile"] if said.pile else [*chosen]
    cards = take_from(table, "aside", table.left_with[seat])
    table.left_with = {each: span for each, span in table.left_with.items() if each != seat}
    gains: dict[Holder, int | None] = {}
    for turn, each in enumerate(takers):
        gain = Span(*(len(range(turn, count, len(takers))) for count in cards))
        table.add(each, gain)
        gains[each] = gain.sure
    if table.doubt:
        narrow(table)
    by_seat = tuple(gains.get(each, 0) for each in range(seats))
    table.outcomes.append(outcomes.Shared(seat, by_seat, gains.get("pile", 0)))
    settle(table)


def sit_out(table: Table, said: SitOut) -> None:
    """Play on without someone for a while. They keep their cards, and their claim stays open."""
    seat, name = said.seat, table.names[said.seat]
    table.check_in(seat, "players")
    if seat in table.away:
        raise Refusal("players", f"{name} is sitting out already.", f"Later, type: {name} is back")
    if len(table.present) <= 2:
        message = f"Without {name}, fewer than two would be left to play."
        raise Refusal("players", message, "Wait for them: everything is saved.")
    table.away |= {seat}
    table.outcomes.append(outcomes.SatOut(seat))
    settle(table)
    stand_if_uncallable(table)


def come_back(table: Table, said: Return) -> None:
    table.check_in(said.seat, "players")
    if said.seat not in table.away:
        raise Refusal("players", f"{table.names[said.seat]} is not sitting out.")
    bring_back(table, said.seat)


def wins(table: Table, said: Wins) -> None:
    """Take the table's word that a player has gone out, whatever the counts say."""
    seat = said.seat
    if seat in table.out:
        table.outcomes.append(outcomes.AlreadyOut(seat))
        return
    table.check_in(seat, "last_call")
    if table.calls_only or not table.could_be_out(seat):
        later(table, spoken=False)
    if table.hands[seat]:
        believe_counts(table, {seat: 0})
    if table.claim and table.claim.seat == seat:
        table.claim = None
    go_out(table, seat)
    if not table.format_2_gaps:
        allow_for_unseen_burning(table)
    settle(table)


def loses(table: Table, said: Loses) -> None:
    """End the game with this player last."""
    check_real(table)
    table.check_in(said.seat, "play_until")
    if table.calls_only and table.format_2_gaps and not table.has_gaps:
        later(table, spoken=False)
    table.loser = said.seat
    table.outcomes.append(outcomes.Lost(said.seat))
    if table.claim and table.in_last_call and table.claim.seat != said.seat:
        go_out(table, table.claim.seat)
    enough = table.options.play_until
    has_ended = len(table.playing) == 1 or (isinstance(enough, int) and len(table.out) >= enough)
    if (table.calls_only or not has_ended) and not table.format_2_gaps:
        keep_only_fresh_counts(table)  # whoever ended it did so unrecorded
    finish(table)


def end(table: Table, _: End) -> None:
    """Finish now, letting any open claim stand."""
    if table.claim and table.in_last_call:
        go_out(table, table.claim.seat)
    if table.calls_only and not table.format_2_gaps:
        keep_only_fresh_counts(table)  # or an old count would pass for the cards left
    finish(table)


def abandon(table: Table, _: Abandon) -> None:
    stop(table)
    table.outcomes.append(outcomes.Abandoned())
