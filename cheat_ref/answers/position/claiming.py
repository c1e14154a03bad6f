"""May someone make this claim, or must they?"""

from collections.abc import Sequence
from itertools import product

from cheat_ref.answers.plain.clauses import CardsSaid, PlainClause
from cheat_ref.answers.position.query import Query
from cheat_ref.answers.position.which_ranks import on_the_rank_named, why_these_ranks
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank, claim_words
from cheat_ref.game.stored import Seat


def may_claim(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    mine, _ = deed.parted("on|after|onto|top|follow|follows|instead_of|rather|than>RANK|joker|SUIT")
    cards = deed.parted("to>RANK")[1].cards if deed.says("from>RANK>to>RANK") else mine.cards
    cards = deed.cards[-1:] if deed.says("follow>RANK_with") else cards
    count, rank = cards[0] if cards else CardsSaid(None, None)
    if query.asks.says(
        "must play -RANK|N|SUIT|same|higher|lower|change|different|whatever; must go_$"
    ):
        return [world.judgment(world.table.options.passing == "no", "", "passing")]
    if count == 0 or (count is None and rank is None and query.whole.ranks):
        raise Unsettled
    count = (count or 0) + 1 if deed.says("more_than_N") else count
    if deed.says("lead|first") and not world.table.opens_round and not query.told:
        world = world.at_the_start()
    if query.subject is None and deed.says("royal") and not query.whole.says("i|now"):
        return [world.judgment("K" not in world.table.options.unclaimable, "", "unclaimable")]
    worlds = on_the_rank_named(query, deed, world, calls=False)
    if (
        rank is None
        and deed.says("higher|lower|same|different|change")
        and not worlds[0].table.demand.ranks
    ):
        worlds = worlds[0].with_claim()
    judgments = []
    for each in worlds:
        seat = query.mover(each.table)
        if made := _already_made(each, seat, count, rank):
            judgments.append(made)
            continue
        size = (
            each.table.hands[seat] if deed.says("all_hand|all_card|all_$|all_i|all_he") else count
        )
        ranks = [rank] if rank else _ranks_meant(deed, each)
        if query.asks.says("must"):
            judgments.append(_must_claim(each, seat, size, ranks, deed))
        elif deed.says("whatever") and not rank:
            tries = (_any_of(each, seat, size, [one]) for one in each.table.ladder.live)
            judgments.append(min(tries, key=lambda one: one.verdict != "no"))
        elif deed.says("RANK_or_RANK|RANK_or_N_RANK"):
            judgments += [_any_of(each, seat, size, [one]) for one in mine.ranks]
        else:
            judgments.append(_any_of(each, seat, size, ranks))
    return judgments


def _already_made(
    world: World, seat: Seat, count: int | None, rank: Rank | None
) -> Judgment | None:
    """As in "Bo said three 8s, is that allowed?"."""
    last = world.claims[-1] if world.claims else None
    if last is None or seat == world.table.turn or (count is None and rank is None):
        return None
    if last.seat != seat or count not in (None, last.count) or rank not in (None, last.rank):
        return None
    if last.stolen or world.supposed or did.Overruled() in world.past[-1:]:
        raise Unsettled
    return world.judgment(True, f"{world.name(seat)}'s claim was within the rules.", "sequence")


def _ranks_meant(deed: PlainClause, world: World) -> Sequence[Rank]:
    """Any of these would be what is asked."""
    table = world.table
    live, last = table.ladder.live, next(iter(table.demand.ranks), None)
    if deed.says("royal"):
        return [rank for rank in table.pack.sequence if rank in "JQK"]
    steps = [by for cue, by in (("higher", 1), ("lower", -1), ("same", 0)) if deed.says(cue)]
    if last is None or last not in live or not (steps or deed.says("different|change")):
        return table.allowed
    if len(steps) > 1 or deed.says("2_rank|3_rank|higher_N|lower_N|N_higher|N_lower -1"):
        raise Unsettled
    if not steps:
        return [rank for rank in live if rank != last]
    return [live[(live.index(last) + steps[0]) % len(live)]]


def _any_of(world: World, seat: Seat, count: int | None, ranks: Sequence[Rank]) -> Judgment:
    table = world.table
    counts = [count] if count else [min(table.options.min_cards, table.hands[seat])]
    tries = [said.Claim(seat, *each) for each in product(counts, ranks)]
    if not tries:
        raise Unsettled
    claim = next((each for each in tries if not world.refusal(each)), tries[0])
    why, rules = why_these_ranks(table)
    if count and (count > table.pack.claimable_copies or ranks is table.allowed):
        why, rules = "", f"max_cards {rules}"
    rules = f"steal_lead {rules}" if table.turn not in (None, seat) else rules
    words = claim_words(count, claim.rank if len(ranks) == 1 else None).removeprefix("some ")
    judgment = world.tried(claim, f"{why} {world.name(seat)} may claim {words}.".strip(), rules)
    if world.is_made_up and judgment.rules[0] == rules.split()[0]:
        judgment = judgment._replace(reason=why)
    is_unsure = (
        len(table.demand.ranks) > 1 or table.round_unknown or (count or 1) > table.span(seat).least
    )
    return judgment._replace(verdict=None) if is_unsure and judgment.verdict == "yes" else judgment


def _must_claim(
    world: World, seat: Seat, count: int | None, ranks: Sequence[Rank], deed: PlainClause
) -> Judgment:
    """Whether there is nothing else that they may claim."""
    table = world.table
    if count and not deed.ranks:
        others = range(1, count) if deed.says("fewest") else (count - 1, count + 1)
        is_free = any(not world.refusal(said.Claim(seat, n, table.allowed[0])) for n in others)
        return world.judgment(not is_free, "", "min_cards max_cards")
    if deed.says("alike|as_many|same_N"):
        return world.judgment(table.largest_claim == table.options.min_cards, "", "max_cards")
    if ranks is table.allowed:
        return world.judgment(table.options.passing == "no", "", "passing")
    ranks = deed.ranks if deed.says("RANK_or") else ranks
    return world.judgment(set(table.allowed) <= set(ranks), *why_these_ranks(table))
