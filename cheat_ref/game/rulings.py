"""Keeping up with a real table: recounts, the table's own rulings, and early endings."""

from cheat_ref.errors import BadInput, Refusal
from cheat_ref.game import outcomes
from cheat_ref.game.movement import check_holds, pick_up, set_hand, stop_tracking
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rounds import close_claim, finish, go_out, settle, stop
from cheat_ref.game.rules import IN_GAME, check_playable
from cheat_ref.game.sequence import AFTER
from cheat_ref.game.statements import (
    Abandon,
    Count,
    End,
    Foul,
    Give,
    Leave,
    Note,
    Penalty,
    Rule,
    Sync,
)
from cheat_ref.game.table import Table
from cheat_ref.text import counted


def count(table: Table, said: Count) -> None:
    if said.seat in table.out:
        message = f"{table.names[said.seat or 0]} is out."
        raise Refusal("cards", message, "To bring them back, give every count: sync N N …")
    _check_possible(table, said.count)
    if said.seat is None:
        was, table.pile = table.pile, said.count
    else:
        table.check_in(said.seat, "cards")
        was, table.hands[said.seat] = table.hands[said.seat], said.count
    table.unaccounted += was - said.count
    table.outcomes.append(outcomes.Recounted(said.seat, was, said.count))
    stop_tracking(table)
    settle(table)


def sync(table: Table, said: Sync) -> None:
    stop_tracking(table)
    _check_sync(table, said)
    loose = table.pack.size - sum(said.hands) - table.discarded - table.burned - table.aside
    if said.pile is None and loose < 0:
        message = f"Those hands hold {counted(-loose, 'card')} more than there are in play."
        raise Refusal("cards", message, "Count again, or insist by adding: pile N")
    was_last_call = table.claim.seat if table.claim and table.in_last_call else None

    table.hands = list(said.hands)
    table.pile = loose if said.pile is None else said.pile
    table.unaccounted = loose - table.pile
    table.outcomes.insert(0, outcomes.Synced(said.hands, table.pile, said.turn, said.on))
    for seat in table.out:
        if table.hands[seat]:
            table.out = tuple(each for each in table.out if each != seat)
            table.playing = tuple(sorted((*table.playing, seat)))
            table.outcomes.append(outcomes.CameBack(seat))
    if said.turn is not None:
        table.pointer, table.passed = said.turn, frozenset()
    if said.on is not None:
        table.demand = AFTER[said.on]
    if was_last_call is not None and not table.hands[was_last_call]:
        go_out(table, was_last_call)  # ahead of anyone else who has emptied their hand since
    close_claim(table)


def give(table: Table, said: Give) -> None:
    stop_tracking(table)
    table.check_in(said.seat, "cards")
    table.check_in(said.to, "cards")
    if said.seat == said.to or said.count < 1:
        raise BadInput("That would move no cards.", "For example: Ann gives 2 to Bo")
    check_holds(table, said.seat, said.count)
    table.hands[said.seat] -= said.count
    table.hands[said.to] += said.count
    table.outcomes.insert(0, outcomes.Gave(said.seat, said.count, said.to))
    settle(table)


def penalty(table: Table, said: Penalty) -> None:
    table.check_in(said.seat, "conduct")
    table.outcomes.append(outcomes.Penalised(said.seat))
    pick_up(table, said.seat)
    close_claim(table)


def foul(table: Table, said: Foul) -> None:
    table.outcomes.append(outcomes.Fouled(said.seat, said.text))


def note(table: Table, said: Note) -> None:
    table.outcomes.append(outcomes.Noted(said.text))


def rule(table: Table, said: Rule) -> None:
    if OPTIONS[said.key].fixed:
        raise Refusal(
            said.key,
            f"{said.key} can't change once the cards are dealt.",
            f"Set it for a new deal: `redeal {said.key}=…` at the table, or --set {said.key}=…",
        )
    rules = table.rules.changed({said.key: said.value}, IN_GAME)
    check_playable(rules.options, len(table.names))
    table.adopt(rules)
    table.outcomes.append(outcomes.RuleChanged(said.key, said.value))
    settle(table)


def leave(table: Table, said: Leave) -> None:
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
    if table.claim and table.in_last_call:
        go_out(table, table.claim.seat)
    finish(table)


def abandon(table: Table, _: Abandon) -> None:
    stop(table)
    table.outcomes.append(outcomes.Abandoned())


def _check_possible(table: Table, cards: int) -> None:
    if cards > table.pack.size:
        raise Refusal("cards", f"The whole pack has only {table.pack.size} cards.", "Count again.")


def _check_sync(table: Table, said: Sync) -> None:
    if len(said.hands) != len(table.names):
        advice = f"In seat order: {', '.join(table.names)}. Use 0 for anyone who is out."
        raise BadInput(f"sync needs {len(table.names)} counts, not {len(said.hands)}.", advice)
    _check_possible(table, max(*said.hands, said.pile or 0))
    for seat in table.left:
        if said.hands[seat]:
            table.check_in(seat, "cards")
    if said.on is not None:
        table.pack.check_claimable(said.on)
