"""Taking a turn: claims, passes, and objecting to a stolen lead."""

from typing import NoReturn

from cheat_ref.game.cards import Cards, Rank, claim_words, plural, read_rank, take
from cheat_ref.game.discards import lose_by_hoarding
from cheat_ref.game.movement import check_holds, set_hand, slip, stop_tracking
from cheat_ref.game.outcomes import Claimed, Overruled, Passed, TakenBack
from cheat_ref.game.rounds import close_claim, find_turn, pass_out, settle
from cheat_ref.game.sequence import AFTER
from cheat_ref.game.statements import Claim, Pass
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import OpenClaim, Table
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted, joined


def claim(table: Table, said: Claim) -> None:
    """Check a claim, put its cards on the pile, and move the turn on."""
    if table.in_last_call:  # closing any other claim changes nothing
        _close_last_claim(table)
    seat = _on_turn(table) if said.seat is None else said.seat
    rank = said.rank or _only_rank(table, said.count)
    stolen = seat != table.turn and _out_of_turn(table, seat, said.allow)
    if rank not in table.allowed:
        table.pack.check_claimable(rank)
        if not said.allow:
            _refuse_rank(table, seat, rank)
    _check_count(table, seat, said)
    cards, kept = _cards_put_down(table, seat, said)

    if stolen:
        table.before_theft = table.successor()
    if table.last_claimant is None:
        if table.options.discards == "required" and table.holds_set(seat, rank):
            table.before_theft = None
            return lose_by_hoarding(table, seat, rank)
        table.openings |= {(seat, rank)}
    table.outcomes.append(Claimed(seat, said.count, rank, stolen))
    if said.allow:
        table.outcomes.append(Overruled())
    _put_down(table, seat, said.count, cards, kept)
    table.claim = OpenClaim(seat, said.count, rank, cards)
    table.last_claimant, table.last_taker = seat, None
    table.demand = AFTER[rank]
    if table.passed:
        locked_out = table.options.passing == "lockout"
        table.passed = table.passed - {seat} if locked_out else frozenset()
    table.pointer = seat + 1
    return find_turn(table)


def pass_turn(table: Table, said: Pass) -> None:
    """Mark a pass, which may close the open claim or end the round."""
    options = table.options
    if options.passing == "no":
        message = "There is no passing in this game: without the rank, you have to lie."
        raise Refusal("passing", message, "To allow it from now on: rule passing=yes")
    seat = _on_turn(table) if said.seat is None else said.seat
    if seat != table.turn:
        table.check_in(seat, "turn")
        _refuse_turn(table, seat)
    allowed = table.allowed
    if table.last_claimant is None and set(table.ladder.live) <= set(allowed):
        message = f"{table.names[seat]} leads and may claim anything, so can't pass."
        raise Refusal("passing", message, "Open the round with a claim.")

    table.outcomes.append(Passed(seat))
    table.passed |= {seat}
    table.pointer = seat + 1
    if options.pass_moves_rank and len(allowed) == 1:
        table.demand = AFTER[allowed[0]]
    if options.call_window == "next-turn":
        table.claim = None
    excused = table.last_claimant if options.round_ends == "others-pass" else None
    if any(table.is_able(each) for each in table.playing if each != excused):
        settle(table)
    else:
        pass_out(table)


def objection(table: Table) -> Table:
    """The table as it was before a stolen lead. Unlike the other rulings, this goes back."""
    if table.before_theft is None or table.claim is None:
        message = "An objection must come straight after a lead that was stolen."
        raise Refusal("steal_lead", message, "To take back any other line: undo")
    restored = table.before_theft.successor()
    if table.cards is None:
        restored.cards, restored.pile_cards = None, ()
    restored.outcomes.append(TakenBack(table.claim.seat))
    return restored


def _close_last_claim(table: Table) -> None:
    assert table.claim is not None
    name = table.names[table.claim.seat]
    close_claim(table)
    if table.over:
        message = f"{name} has no cards left, and the game ends if that claim stands."
        raise Refusal("last_call", message, "Call it, or type: stands")


def _on_turn(table: Table) -> Seat:
    if table.turn is None:
        why = "Nobody is on turn yet" if table.pointer is None else "Nobody is on turn"
        raise Refusal("turn", f"{why}.", f"Start the line with a name, like {table.names[0]}:")
    return table.turn


def _out_of_turn(table: Table, seat: Seat, allow: bool) -> bool:
    """Whether this claim out of turn is a stolen lead. Refuses one that the rules don't admit."""
    table.check_in(seat, "turn")
    if allow or table.pointer is None:
        return False
    if table.options.steal_lead and table.last_claimant is None and table.is_able(seat):
        return True
    return _refuse_turn(table, seat)


def _refuse_turn(table: Table, seat: Seat) -> NoReturn:
    name = table.names[seat]
    if table.turn is None:
        raise Refusal("turn", "Nobody is on turn.", "Claim, call, or let the claim stand.")
    if seat in table.passed and table.options.passing == "lockout":
        raise Refusal("passing", f"{name} has passed, and sits out until the round ends.")
    raise Refusal("turn", f"It is {table.names[table.turn]}'s turn, not {name}'s.")


def _only_rank(table: Table, count: int) -> Rank:
    """The rank that a lone number leaves unsaid."""
    allowed = table.allowed
    plausible = count <= table.pack.claimable_copies + table.pack.jokers
    if plausible and len(allowed) == 1:
        return allowed[0]
    digits = str(count)
    splits = [("1", digits), (digits[:1], digits[1:])]
    pairs = [(int(size), read_rank(rank)) for size, rank in splits]
    readings = [(size, rank) for size, rank in pairs if rank in table.pack.sequence and rank]
    if plausible or (len(allowed) == 1 and count <= table.pack.size // 2):
        readings += [(count, rank) for rank in allowed[:3]]
    unique = dict.fromkeys(readings)
    options = joined((f"{n} {rank} ({claim_words(n, rank)})" for n, rank in unique), "or")
    message = f"{digits[:20]} alone could mean more than one thing: give a count and a rank."
    advice = f"Did you mean {options}?" if readings else f"For example: 2 {allowed[0]}"
    raise BadInput(message, advice)


def _refuse_rank(table: Table, seat: Seat, rank: Rank) -> NoReturn:
    cannot = f"{table.names[seat]} can't claim {plural(rank)}"
    ranks = joined(map(plural, table.allowed), "or")
    demand = table.demand
    if rank in table.options.unclaimable:
        raise Refusal("unclaimable", f"{cannot}: nobody ever may. It must be {ranks}.")
    if rank not in table.ladder.live:
        raise Refusal("dead_ranks", f"{cannot}: they are all discarded. It must be {ranks}.")
    if demand.kind != "after":
        raise Refusal(demand.rule, f"{cannot}: this lead must be {ranks}.")
    ends = {table.ladder.live[0], table.ladder.live[-1]}
    no_wrap = ", as wrap is off" if not table.options.wrap and {rank, demand.rank} == ends else ""
    raise Refusal("sequence", f"{cannot}: after {plural(demand.rank)} come {ranks}{no_wrap}.")


def _check_count(table: Table, seat: Seat, said: Claim) -> None:
    count, least, most = said.count, table.options.min_cards, table.largest_claim
    if count < 1:
        raise Refusal("min_cards", "A claim needs at least one card.")
    check_holds(table, seat, count)
    if said.allow:
        return
    if count < least and count < table.hands[seat]:
        raise Refusal("min_cards", f"A claim needs at least {least} cards, or a whole hand.")
    if most is not None and count > most:
        raise Refusal("max_cards", f"A claim can be {counted(most, 'card')} at most, not {count}.")


def _cards_put_down(table: Table, seat: Seat, said: Claim) -> tuple[Cards | None, Cards]:
    """The cards that `with` names, and the rest of the hand."""
    if said.cards is None:
        if table.virtual:
            message = "In a virtual game a claim must say which cards go down."
            raise Refusal("cards", message, "Type it as: COUNT RANK with CARDS")
        return None, ()
    if table.cards is None:
        message = "The referee is only counting cards in this game, so it can't follow `with`."
        raise Refusal("cards", message, "Give just the count and the rank.")
    taken = take(said.cards, table.cards[seat])
    if taken is None:
        raise Refusal("cards", f"{table.names[seat]} doesn't hold all of those cards.")
    if len(said.cards) != said.count and not table.options.count_lies:
        raise Refusal("count_lies", "You must put down exactly as many cards as you claim.")
    return taken


def _put_down(table: Table, seat: Seat, count: int, cards: Cards | None, kept: Cards) -> None:
    if cards is None:
        stop_tracking(table)
        table.hands[seat] -= count
        table.pile += count
        return
    set_hand(table, seat, kept)
    table.pile += len(cards)
    table.pile_cards += cards
    if table.virtual:
        slip(table, seat, len(cards) - count)
