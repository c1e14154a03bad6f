"""The claims that a clause describes, and which of them the engine would accept."""

import operator
from collections.abc import Sequence

from cheat_ref.answers.case import either
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import Rank, claim_words, plural
from cheat_ref.game.engine import claimable_counts, claimable_ranks
from cheat_ref.game.statements import Claim
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.language.questions.values import ASKED, Saying
from cheat_ref.support.text import counted

_COMPARISONS = {
    "": operator.eq,
    "other": operator.ne,
    "over": operator.gt,
    "under": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}
_STEPS = {"same": "the same", "other": "a different", "up": "a higher", "down": "a lower"}
_BOUNDS = {"over": "more than", "under": "fewer than"}
_LIKE_THE_LAST = {"over": "more cards than", "under": "fewer cards than", "": "as many cards as"}


def is_within(number: float, saying: Saying) -> bool:
    """Whether a number fits the clause's count, with its "more than" or "at most"."""
    if saying.number is None or saying.bound not in _COMPARISONS:
        raise Unsettled
    return bool(_COMPARISONS[saying.bound](number, saying.number))


def _ranks(saying: Saying, world: World) -> Sequence[Rank]:
    order, last = world.table.pack.sequence, world.last(did.Claimed)
    if saying.ranks and saying.ranks != (ASKED,):
        return saying.ranks
    if saying.step in ("", "any", "some"):
        return [rank for rank in world.table.ladder.live if rank not in saying.apart_from]
    if last is None or last.rank is None or (world.table.dead_ranks and saying.by):
        raise Unsettled
    if saying.step in ("same", "other"):
        return [rank for rank in order if (rank == last.rank) == (saying.step == "same")]
    sizes = [saying.by] if saying.by else range(1, (len(order) + 1) // 2)
    sign = 1 if saying.step == "up" else -1
    return [order[(order.index(last.rank) + sign * size) % len(order)] for size in sizes]


def _counts(saying: Saying, seat: Seat, world: World) -> Sequence[int]:
    table, hand = world.table, world.table.span(seat)
    if saying.what == "hand":
        if hand.sure is None or saying.count not in (None, hand.sure):
            raise Unsettled
        return [hand.sure]
    if saying.number is not None:
        every = range(1, max(hand.most, saying.number + 1) + 1)
        return [count for count in every if is_within(count, saying)]
    every = range(1, hand.most + 1)
    if saying.what == "as_many" or saying.bound in _BOUNDS:
        if table.last_count is None or saying.whom not in (None, table.last_claimant):
            raise Unsettled
        like_last = Saying("claim", count=table.last_count, bound=saying.bound)
        return [count for count in every if is_within(count, like_last)]
    if saying.step == "any":  # every rank is in question, and no count
        return [next(claimable_counts(table, seat, table.allowed[0]), 1)]
    return every


def described(saying: Saying, seat: Seat, world: World) -> list[Claim]:
    """Those with an allowed rank come first, so that a refusal is of what the clause says."""
    table = world.table
    ranks = sorted(_ranks(saying, world), key=lambda rank: rank not in table.allowed)
    counts = sorted(_counts(saying, seat, world), key=lambda count: count < table.options.min_cards)
    if not ranks or not counts:
        raise Unsettled
    return [Claim(seat, count, rank) for rank in ranks for count in counts]


def accepted(saying: Saying, seat: Seat, world: World) -> list[Claim]:
    return [claim for claim in described(saying, seat, world) if world.refusal(claim) is None]


def in_words(saying: Saying, table: Table) -> str:
    """Empty if the clause says nothing of the cards."""
    unit = table.options.claim_by
    if saying.what == "hand":
        return f"their whole hand as {either(saying.ranks)}" if saying.ranks else "their whole hand"
    if saying.number is not None:
        cards = claim_words(saying.number, saying.rank)
        return f"{_BOUNDS.get(saying.bound, saying.bound)} {cards}".strip()
    if saying.ranks:
        return either(saying.ranks)
    if saying.step == "any":
        return f"just any {unit}"
    if saying.step == "some":
        return f"something other than {either(map(str, saying.apart_from))}"
    if saying.by:
        return f"{counted(saying.by, unit)} {saying.step}"
    if saying.step:
        return f"{_STEPS[saying.step]} {unit}"
    if saying.bound in _BOUNDS or saying.what == "as_many":
        return f"{_LIKE_THE_LAST[saying.bound]} the last claim"
    return ""


def why_these_ranks(table: Table) -> str:
    """Empty where the rule's own words say it best."""
    demand = table.demand
    if demand.kind != "after" or len(demand.ranks) > 1 or len(table.allowed) > 3:
        return ""
    return f"After {plural(demand.ranks[0])} come {either(table.allowed)}."


def which_ranks(saying: Saying, seat: Seat, world: World) -> Judgment:
    table, allowed = world.table, claimable_ranks(world.table, seat)
    if not allowed or saying.step or (saying.negated and saying.mood == "must"):
        raise Unsettled
    if saying.what == "due" and len(allowed) > 1 and not saying.seats:
        raise Unsettled  # "what are we on?" may be after the last rank
    barred = [rank for rank in table.pack.sequence if rank not in allowed]
    meant = barred if saying.negated else allowed
    ranks = [rank for rank in meant if rank not in saying.apart_from]
    is_all = len(ranks) == len(table.pack.sequence)
    words = f"any {table.options.claim_by}" if is_all else either(ranks)
    reason = why_these_ranks(table) if allowed == table.allowed else ""
    if saying.negated:
        said = f"{world.name(seat)} may not claim {words}."
    elif saying.on:
        said, reason = f"After {plural(saying.on)} come {words}.", ""
    elif world.is_made_up:
        said = f"The first claim may be {words}."
    else:
        said = f"{world.name(seat)} may claim {words}."
    if saying.apart_from:
        said = f"Apart from {either(map(str, saying.apart_from))}: {said}"
    bearing = {"unclaimable": table.options.unclaimable, "dead_ranks": table.dead_ranks}
    rules = " ".join((table.demand.rule, "sequence", *filter(bearing.get, bearing), "wrap"))
    is_sure = ranks and len(table.demand.ranks) < 2
    return Judgment(ranks if is_sure else None, said if ranks else "There is none.", rules, reason)


def how_many(saying: Saying, seat: Seat, world: World) -> Judgment:
    """The most that may be claimed, or the fewest."""
    table, name = world.table, world.name(seat)
    counts = list(claimable_counts(table, seat, saying.rank or table.allowed[0]))
    asks_no_limit = saying.mood == "does" and not saying.bound and len(counts) > 1
    if not counts or saying.negated or asks_no_limit:
        raise Unsettled
    if saying.bound == "fewest" or saying.mood == "must":
        said = f"{name} must claim at least {counted(counts[0], 'card')}."
        return Judgment(counts[0], said, "min_cards count_step")
    is_general = not saying.seats and saying.who != ("i",)
    is_of_any_hand = is_general or world.is_made_up or seat in table.doubt
    is_held_back_by_hand = counts[-1] >= table.span(seat).least
    most = table.largest_claim if is_of_any_hand and is_held_back_by_hand else counts[-1]
    limit = "as many cards as they hold" if most is None else f"at most {counted(most, 'card')}"
    return Judgment(most, f"{name} may claim {limit}.", "max_cards hand_size")
