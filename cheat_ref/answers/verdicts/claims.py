"""The claims that a clause describes, and which of them the engine would accept."""

from collections.abc import Iterable, Sequence

from cheat_ref.answers.case import either
from cheat_ref.answers.verdicts.deed_words import why_these_ranks
from cheat_ref.answers.verdicts.people import seats_in
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, or_not
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.engine import claimable_counts, claimable_ranks
from cheat_ref.game.statements import Claim
from cheat_ref.game.stored import Seat
from cheat_ref.language.questions.values import ASKED, Saying
from cheat_ref.support.text import counted


def is_within(number: float, saying: Saying) -> bool:
    """Whether a number fits the clause's count, with its "more than" or "at most"."""
    if not isinstance(count := saying.count, int):
        raise Unsettled
    fits = {
        "": number == count,
        "other": number != count,
        "over": number > count,
        "under": number < count,
        "at least": number >= count,
        "at most": number <= count,
    }
    if saying.bound not in fits:
        raise Unsettled
    return fits[saying.bound]


def ranks_described(saying: Saying, world: World) -> Sequence[Rank]:
    order = world.table.pack.sequence
    if saying.ranks and saying.ranks != (ASKED,):
        return saying.ranks
    if saying.step in ("", "any", "some"):
        return [rank for rank in world.table.ladder.live if rank not in saying.apart_from]
    last = next((claim.rank for claim in world.outcomes(did.Claimed)), None)
    if last is None or (world.table.dead_ranks and saying.by):
        raise Unsettled
    if saying.step in ("same", "other"):
        return [rank for rank in order if (rank == last) == (saying.step == "same")]
    sizes = [saying.by] if saying.by else range(1, (len(order) + 1) // 2)
    sign = 1 if saying.step == "up" else -1
    return [order[(order.index(last) + sign * size) % len(order)] for size in sizes]


def counts_described(saying: Saying, seat: Seat, world: World) -> Sequence[int]:
    hand, last = world.table.span(seat), world.table.last_count
    every = range(1, max(hand.most, saying.count + 1 if isinstance(saying.count, int) else 0) + 1)
    if saying.what == "hand":
        if hand.sure is None or saying.count not in (None, hand.sure):
            raise Unsettled
        return [hand.sure]
    if isinstance(saying.count, int):
        return [count for count in every if is_within(count, saying)]
    if saying.what == "as_many" or saying.bound in ("over", "under"):
        if last is None or saying.whom not in (None, world.table.last_claimant):
            raise Unsettled
        like_last = Saying("claim", count=last, bound=saying.bound)
        return [count for count in every if is_within(count, like_last)]
    if saying.step == "any":  # every rank is in question, and no count
        return list(claimable_counts(world.table, seat, world.table.allowed[0]))[:1] or [1]
    return range(1, hand.most + 1)


def described(saying: Saying, seat: Seat, world: World) -> list[Claim]:
    """Those with an allowed rank come first, so that a refusal is of what the clause says."""
    ranks = sorted(ranks_described(saying, world), key=lambda rank: rank not in world.table.allowed)
    counts = counts_described(saying, seat, world)
    counts = sorted(counts, key=lambda count: count < world.table.options.min_cards)
    if not ranks or not counts:
        raise Unsettled
    return [Claim(seat, count, rank) for rank in ranks for count in counts]


def accepted(saying: Saying, seat: Seat, world: World) -> list[Claim]:
    return [claim for claim in described(saying, seat, world) if world.refusal(claim) is None]


def ways_to_make(saying: Saying, world: World) -> Iterable[Claim]:
    """For a supposition: enough of the claims that fit it to show whether the choice matters."""
    seats = seats_in(saying.who)
    if len(seats) > 1 or saying.on not in (None, *world.table.demand.ranks):
        raise Unsettled
    ways = accepted(saying, seats[0] if seats else world.mover, world)
    ranks = {claim.rank: claim for claim in reversed(ways)}
    return dict.fromkeys((*ways[:2], *ranks.values()))


def which_ranks(saying: Saying, seat: Seat, world: World) -> Judgment:
    table = world.table
    allowed = claimable_ranks(table, seat)
    if not allowed or saying.step or (saying.negated and saying.mood == "must"):
        raise Unsettled
    if saying.what == "due" and len(allowed) > 1 and not seats_in(saying.who):
        raise Unsettled  # "what are we on?" may be after the last rank
    barred = [rank for rank in table.pack.sequence if rank not in allowed]
    ranks = [
        rank for rank in (barred if saying.negated else allowed) if rank not in saying.apart_from
    ]
    is_all = len(ranks) == len(table.pack.sequence)
    words = f"any {table.options.claim_by}" if is_all else either(ranks)
    said = f"{world.name(seat)} {or_not('may', not saying.negated)} claim {words}."
    if saying.on and not saying.negated:
        said = f"After {plural(saying.on)} come {words}."
    elif world.is_made_up and not saying.negated:
        said = f"The first claim may be {words}."
    if saying.apart_from:
        said = f"Apart from {either(map(str, saying.apart_from))}: {said}"
    bearing = {"unclaimable": table.options.unclaimable, "dead_ranks": table.dead_ranks}
    rules = " ".join((table.demand.rule, "sequence", *filter(bearing.get, bearing), "wrap"))
    is_sure = ranks and len(table.demand.ranks) < 2
    is_said = (saying.on and not saying.negated) or allowed != table.allowed
    reason = "" if is_said else why_these_ranks(table)
    return Judgment(ranks if is_sure else None, said if ranks else "There is none.", rules, reason)


def how_many(saying: Saying, seat: Seat, world: World) -> Judgment:
    """The most that may be claimed, or the fewest."""
    table, name = world.table, world.name(seat)
    counts = list(claimable_counts(table, seat, next(iter(saying.ranks or table.allowed))))
    asks_no_limit = saying.mood == "does" and not saying.bound and len(counts) > 1
    if not counts or saying.negated or asks_no_limit:
        raise Unsettled
    if saying.bound == "fewest" or saying.mood == "must":
        said = f"{name} must claim at least {counted(counts[0], 'card')}."
        return Judgment(counts[0], said, "min_cards count_step")
    is_of_any_hand = (
        world.is_made_up
        or seat in table.doubt
        or not (seats_in(saying.who) or saying.who == ("i",))
    )
    is_held_back_by_hand = counts[-1] >= table.span(seat).least
    most = table.largest_claim if is_of_any_hand and is_held_back_by_hand else counts[-1]
    limit = "as many cards as they hold" if most is None else f"at most {counted(most, 'card')}"
    return Judgment(most, f"{name} may claim {limit}.", "max_cards hand_size")
