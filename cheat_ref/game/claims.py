"""Making a claim, and objecting to a stolen lead."""

from typing import NoReturn

from msgspec.structs import replace

from cheat_ref.game.cards import Cards, Rank, claim_words, plural, read_rank, take
from cheat_ref.game.discards import lose_by_hoarding
from cheat_ref.game.movement import (
    begin_gap,
    check_holds,
    narrow,
    refill,
    set_hand,
    slip,
    stop_tracking,
)
from cheat_ref.game.outcomes import Claimed, Overruled, Stood, TakenBack
from cheat_ref.game.rounds import bring_back, close_claim, find_turn
from cheat_ref.game.rule_set import largest_true_claim
from cheat_ref.game.sequence import AFTER, Demand
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.statements import Claim
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import OpenClaim, Table, Unheard
from cheat_ref.game.turns import allow_for_unseen_passes, on_turn, refuse_turn
from cheat_ref.game.verdicts import turn_up_last_claim
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted, joined


def claim(table: Table, said: Claim, missed: bool = False) -> None:
    """Check a claim, put its cards on the pile, and move the turn on."""
    if said.count is None or said.rank_unheard:
        begin_gap(table)
    if table.away:
        bring_back(table, said.seat)
    if table.in_last_call:  # closing any other claim changes nothing
        _close_last_claim(table)
    seat = on_turn(table) if said.seat is None else said.seat
    if table.passes_unknown:
        allow_for_unseen_passes(table, seat, may_lead=True)
    ranks = _ranks_meant(table, said)
    stolen = seat != table.turn and _out_of_turn(table, seat, said.allow)
    face_up = table.last_claimant is None and table.opens_face_up and _could_be_true(table, seat)
    allowed = table.allowed if face_up else table.ladder.allowed(table.demand)
    if ranks[0] not in allowed:
        table.pack.check_claimable(ranks[0])
        if not said.allow:
            _refuse_rank(table, seat, ranks[0], allowed)
    if said.count is not None:
        _check_count(table, seat, said.count, said.allow)
    cards: Cards | None = None
    kept: Cards = ()
    if said.cards is not None or table.virtual:
        cards, kept = _cards_put_down(table, seat, said, ranks[0], face_up)
    if stolen:
        table.before_theft = table.successor()
    if table.last_claimant is None:
        if table.options.discards == "required" and table.holds_set(seat, ranks[0]):
            table.before_theft = None
            return lose_by_hoarding(table, seat, ranks[0])
        table.openings |= {(seat, rank) for rank in ranks}

    size = _unheard_size(table, seat) if said.count is None else exactly(said.count)
    count = size.sure
    rank = ranks[0] if len(ranks) == 1 else None
    table.outcomes.append(Claimed(seat, count, rank, stolen, missed, face_up))
    if said.allow:
        table.outcomes.append(Overruled())
    if count is None:
        table.claim = OpenClaim(seat, None, ranks, size, None, _put_down_unheard(table, seat, size))
    else:
        _put_down(table, seat, count, cards, kept)
        table.claim = OpenClaim(seat, count, ranks, exactly(len(cards)) if cards else size, cards)
    table.last_claimant, table.round_unknown, table.takers = seat, False, ()
    table.last_count, table.is_opened, table.was_face_up = count, True, face_up
    table.demand = AFTER[rank] if rank else Demand("after", ranks)
    if table.options.passing == "lockout":
        table.passed -= {seat}
    else:
        table.passed, table.passes_unknown = frozenset(), False
    table.pointer = seat + 1
    if table.options.drawing == "refill":
        refill(table, seat)
    find_turn(table)
    if table.has_gaps:
        _note_doubts(table, table.claim, missed)
    if face_up or not table.hands[seat]:
        _after_claim(table, seat, missed)
    return None


def _note_doubts(table: Table, claim: OpenClaim, missed: bool) -> None:
    """Who may be next, and who may be out: nobody whose turn has since been missed, or come."""
    earlier = frozenset() if missed else table.maybe_emptied - {table.turn}
    table.maybe_emptied = earlier | {claim.seat}
    if table.passes_unknown:
        table.claim = replace(claim, next_unknown=True)


def _after_claim(table: Table, seat: Seat, missed: bool) -> None:
    """Settle a claim that waits for no call. A missed one is settled by what came after it."""
    last_claim = "callable" if table.hands[seat] or missed else table.options.last_claim
    if table.was_face_up:
        close_claim(table)
    elif last_claim == "safe":
        table.outcomes.append(Stood(seat))
        close_claim(table)
    elif last_claim == "shown":
        turn_up_last_claim(table)


def _could_be_true(table: Table, seat: Seat) -> bool:
    """Whether any true claim is open to this player, as far as the referee knows."""
    if table.cards is None:
        return True
    hand, matches = table.cards[seat], table.pack.matches
    fewest = min(table.options.min_cards, len(hand))
    return any(sum(matches(card, rank) for card in hand) >= fewest for rank in table.allowed)


def objection(table: Table) -> Table:
    """The table as it was before a stolen lead. Unlike the other rulings, this goes back."""
    if table.before_theft is None or table.last_claimant is None:
        message = "An objection must come straight after a lead that was stolen."
        raise Refusal("steal_lead", message, "To take back any other line: undo")
    restored = table.before_theft.successor()
    if table.cards is None:
        restored.cards, restored.pile_cards, restored.stock_cards = None, (), ()
    restored.outcomes.append(TakenBack(table.last_claimant))
    return restored


def _close_last_claim(table: Table) -> None:
    assert table.claim is not None
    name = table.names[table.claim.seat]
    close_claim(table)
    if table.over:
        message = f"{name} has no cards left, and the game ends if that claim stands."
        raise Refusal("last_call", message, "Call it, or type: stands")


def _out_of_turn(table: Table, seat: Seat, allow: bool) -> bool:
    """Whether this claim out of turn is a stolen lead. Refuses one that the rules don't admit."""
    table.check_in(seat, "turn")
    if allow or table.pointer is None:
        return False
    if table.options.steal_lead and table.opens_round and table.is_able(seat):
        return True
    return refuse_turn(table, seat)


def _ranks_meant(table: Table, said: Claim) -> tuple[Rank, ...]:
    if said.rank:
        return (said.rank,)
    if said.rank_unheard or said.count is None:
        return (said.allow and table.ladder.live) or table.allowed
    return (_only_rank(table, said.count),)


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


def _refuse_rank(table: Table, seat: Seat, rank: Rank, allowed: tuple[Rank, ...]) -> NoReturn:
    cannot = f"{table.names[seat]} can't claim {plural(rank)}"
    ranks = joined(map(plural, allowed), "or")
    demand = table.demand
    if rank in table.options.unclaimable:
        raise Refusal("unclaimable", f"{cannot}: nobody ever may. It must be {ranks}.")
    if rank not in table.ladder.live:
        raise Refusal("dead_ranks", f"{cannot}: they are all discarded. It must be {ranks}.")
    if demand.kind == "other":
        raise Refusal(demand.rule, f"{cannot}: they were just called, so any but those.")
    if demand.kind != "after":
        raise Refusal(demand.rule, f"{cannot}: this lead must be {ranks}.")
    last, *others = demand.ranks
    if others:
        raise Refusal("sequence", f"{cannot}: whatever was played in the gap, it must be {ranks}.")
    ends = {table.ladder.live[0], table.ladder.live[-1]}
    no_wrap = ", as wrap is off" if not table.options.wrap and {rank, last} == ends else ""
    raise Refusal("sequence", f"{cannot}: after {plural(last)} come {ranks}{no_wrap}.")


def _check_count(table: Table, seat: Seat, count: int, allow: bool) -> None:
    least, most = table.options.min_cards, table.largest_claim
    if count < 1:
        raise Refusal("min_cards", "A claim needs at least one card.")
    if not (table.virtual and table.options.count_lies):  # there, it is as secret as the cards
        check_holds(table, seat, count)
    if allow:
        return
    if count < least and count < table.span(seat).least:
        raise Refusal("min_cards", f"A claim needs at least {least} cards, or a whole hand.")
    if most is not None and count > most:
        raise Refusal("max_cards", f"A claim can be {counted(most, 'card')} at most, not {count}.")
    step = None if table.options.count_step == "any" else _count_step(table)
    if step and step.beyond(count) and count < table.span(seat).least:
        most_said = "or more" if step.most >= table.pack.size else f"to {step.most}"
        wanted = step.sure or f"{step.least} {most_said}"
        message = f"After {counted(table.last_count or 0, 'card')}, a claim must be of {wanted}"
        raise Refusal("count_step", f"{message}, or a whole hand.")


def _count_step(table: Table) -> Span | None:
    """The counts that may follow the last, which is first brought within the usual limits."""
    step, fewest = table.options.count_step, table.options.min_cards
    if step == "any" or table.last_count is None:
        return None
    last = max(fewest, min(table.last_count, table.largest_claim or table.last_count))
    if step == "near":
        return Span(max(fewest, last - 1), last + 1)
    return Span(last, last if step == "same" else table.pack.size)


def check_cards_named(table: Table, said: Claim) -> None:
    """All that can be told of a claim's `with` without looking at the hand."""
    if said.cards is None:
        message = "In a virtual game a claim must say which cards go down."
        raise Refusal("cards", message, "Type it as: COUNT RANK with CARDS")
    if table.cards is None:
        message = "The referee is only counting cards in this game, so it can't follow `with`."
        raise Refusal("cards", message, "Give just the count and the rank.")
    if len(said.cards) != said.count and not table.options.count_lies:
        raise Refusal("count_lies", "You must put down exactly as many cards as you claim.")


def _cards_put_down(
    table: Table, seat: Seat, said: Claim, rank: Rank, face_up: bool
) -> tuple[Cards, Cards]:
    """The cards that `with` names, and the rest of the hand."""
    check_cards_named(table, said)
    assert said.cards is not None and table.cards is not None
    if face_up and not said.allow:
        is_true = all(table.pack.matches(card, rank) for card in said.cards)
        if len(said.cards) != said.count or not is_true:
            message = "This claim opens face up, so it must be true."
            raise Refusal("opening", message, "Claim just the cards that you put down.")
    check_holds(table, seat, said.count or 0)
    taken = take(said.cards, table.cards[seat])
    if taken is None:
        raise Refusal("cards", f"{table.names[seat]} doesn't hold all of those cards.")
    return taken


def _put_down(table: Table, seat: Seat, count: int, cards: Cards | None, kept: Cards) -> None:
    if cards is None:
        if table.cards is not None:
            stop_tracking(table)
        table.remove(seat, count)
        table.pile += count
        if table.doubt:
            narrow(table)
        return
    set_hand(table, seat, kept)
    table.pile += len(cards)
    table.pile_cards += cards
    if table.virtual:
        slip(table, seat, len(cards) - count)


def _unheard_size(table: Table, seat: Seat) -> Span:
    """A claim bigger than could be true may be legal, but is rare enough to assume away."""
    hand, fewest = table.span(seat), table.options.min_cards
    check_holds(table, seat, 1)
    likely = max(fewest, largest_true_claim(table.options, table.pack))
    if step := _count_step(table):
        likely = max(likely, step.least + 1)
    most = min(hand.most, table.largest_claim or hand.most, likely)
    return Span(min(fewest, max(hand.least, 1)), most)


def _put_down_unheard(table: Table, seat: Seat, size: Span) -> Unheard:
    hand, pile = table.span(seat), table.span("pile")
    fewest_from_most = min(table.options.min_cards, hand.most)
    table.set_span(seat, max(0, hand.least - size.most), hand.most - fewest_from_most)
    table.add("pile", size)
    narrow(table)
    return Unheard((hand, pile), (table.span(seat), table.span("pile")))
