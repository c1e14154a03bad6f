"""May someone answer the open claim: call it, peek at it, or believe it?"""

from collections.abc import Iterator

from cheat_ref.answers.plain.clauses import PlainClause
from cheat_ref.answers.position.query import Query
from cheat_ref.answers.position.supposing import supposing
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World
from cheat_ref.game import statements as said
from cheat_ref.game.stored import Seat


def _on_a_claim(query: Query, deed: PlainClause, world: World) -> Iterator[tuple[World, Seat]]:
    """Each table and player that a question about answering the open claim could mean."""
    worlds = supposing(query.told, world, calls=False)
    is_general = query.subject is None and (query.whole.says("you") or not worlds[0].claims)
    if is_general and not worlds[0].table.claim and not query.whole.says("nobody|not>play; still"):
        worlds = worlds[0].with_claim(next((s for s in deed.seats if s != query.subject), None))
    for each in worlds:
        table = each.table
        seats = [query.subject] if query.subject is not None else list(table.present)
        if query.subject is None and table.claim:
            seats = (
                [table.claim.seat] if deed.says("self|call_i") else table.others(table.claim.seat)
            )
            if query.whole.says("early|wait") and len(seats) > 1:
                seats = [seat for seat in seats if seat != table.next_player]
            elif query.whole.says("i_be_next|i_turn"):
                seats = seats[:1]
            elif not deed.says("anyone|everyone"):
                seats = [seat for seat in seats if seat in table.callers][:1] or seats
        yield from ((each, seat) for seat in seats)


def may_call(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    if query.asks.says("must -wait|turn|next"):
        return [world.judgment(False, "Nobody has to call.", "callers")]
    if query.asks.says("must|only"):
        return [world.judgment(world.table.options.callers == "next", "", "callers")]
    if query.subject is None and query.whole.says("peek"):
        return [world.judgment(False, "A look at the cards gives up the call.", "peeking")]
    if query.subject is None and deed.says("ago|earlier|older|last_round|last_turn"):
        return [world.judgment(False, "", "no_claim call_window")]
    is_vague = query.subject is None and not query.whole.seats
    if is_vague and query.whole.says(
        "already|out|end|last|ago|earlier|before|next|down|after -early|turn"
    ):
        raise Unsettled  # of some other moment than this one
    judgments = []
    for each, seat in _on_a_claim(query, deed, world):
        accused = next((other for other in deed.seats if other != seat), None)
        if accused is None and deed.says("call_him"):
            accused = next((other for other in query.whole.seats if other != seat), None)
        if accused is None and deed.ranks:
            accused = next(
                (one.seat for one in reversed(each.claims) if one.rank in deed.ranks), None
            )
        if deed.says("self"):
            judgments.append(each.judgment(False, "", "self_call"))
            continue
        rules = "last_call callers" if each.table.in_last_call else "callers call_window"
        call = said.Call((seat,), claimant=accused)
        judgments.append(each.tried(call, "", rules))
    return (
        [min(judgments, key=lambda one: one.verdict != "no")]
        if deed.says("anyone|everyone")
        else judgments
    )


def may_peek(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    options = world.table.options
    if not options.peeking or query.whole.says("peek>call -without"):
        return [world.judgment(False, "", "peeking")]
    return [
        each.tried(said.Peek(seat), "", "peeking") for each, seat in _on_a_claim(query, deed, world)
    ]


def may_believe(query: Query, deed: PlainClause, world: World) -> list[Judgment]:
    tries = _on_a_claim(query, deed, world)
    return [each.tried(said.Believe(seat), "", "believe_bet") for each, seat in tries]
