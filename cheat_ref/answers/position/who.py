"""Questions whose answer is a player."""

from collections.abc import Callable, Sequence

from cheat_ref.answers.position.query import Query
from cheat_ref.answers.position.supposing import supposing
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World, possible
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.game.statements import Claim
from cheat_ref.game.stored import Seat
from cheat_ref.wording.narration import pickup_words


def asked(query: Query, world: World) -> list[Judgment]:
    if not query.asks.says("^_who"):
        return []
    find = next((find for cue, find in _FINDERS if query.asks.says(cue)), None)
    if find is None or (query.asks.says("not") and find is not _barred_caller):
        raise Unsettled
    calls = find not in (_caller, _barred_caller) or query.whole.says("together|NAME_and_NAME")
    return [find(query, each) for each in supposing(query.told, world, calls)]


def _named(world: World, seats: Sequence[Seat | None], reason: str, rules: str) -> Judgment:
    """`{}` in the reason stands for the name."""
    if len(seats) != 1 or seats[0] is None or world.is_made_up:
        raise Unsettled
    name = world.name(seats[0])
    return world.judgment(name, reason.replace("{}", name), rules)


def taker(query: Query, world: World) -> Judgment:
    taken, judged = world.latest(did.PickedUp), world.latest(did.Judged)
    if taken is None and not world.supposed and query.asks.says("last|earlier|have_take"):
        taken = next(
            (each for each in reversed(world.past) if isinstance(each, did.PickedUp)), None
        )
    if taken is None:
        raise Unsettled
    reason, rules = f"{{}} takes {pickup_words(taken)}.", "pickup"
    if judged:
        reason = (
            f"{world.name(judged.claimant)} was {'honest' if judged.honest else 'lying'}, so "
            f"{reason}"
        )
        rules = f"{'believe_bet' if judged.bet else 'pickup'} {lie_rules(judged)}"
    return _named(world, [taken.seat], reason, rules)


def lie_rules(judged: did.Judged) -> str:
    """What made the cards that were shown a lie, or not."""
    miscounted = judged.shown and len(judged.shown) != judged.count
    return f"{'joker_role ' * ('JOKER' in judged.shown)}{'count_lies ' * bool(miscounted)}lying"


def _victor(query: Query, world: World) -> Judgment:
    if (judged := world.latest(did.Judged)) is None or judged.bet:
        raise Unsettled
    seat = judged.claimant if judged.honest else judged.caller
    claim = "honest" if judged.honest else "a lie"
    return _named(world, [seat], f"The claim was {claim}.", f"pickup {lie_rules(judged)}")


def turn(query: Query, world: World) -> Judgment:
    table, leads = world.table, world.latest(did.Leads)
    if table.challenge or table.over:
        raise Unsettled
    if query.asks.says("lead") and not table.opens_round:
        if world.supposed or not world.claims or not query.asks.says("do|game; ^_who_lead_$"):
            raise Unsettled
        return _named(world, [world.claims[0].seat], "{} made the first claim.", "first_player")
    if leads and table.opens_round:
        rule = "passed_pile round_ends" if leads.rule == "round_ends" else leads.rule
        return _named(world, [table.turn], "{} leads.", f"{rule} turn")
    if not world.claims:
        for clause in query.told:  # "Cy has the ace of hearts"
            card = clause.matched("N_of_SUIT|RANK_of_SUIT")
            named = card and f"{card[0].rank or card[0].number}{card[-1].rank}"
            if named == table.options.first_player and clause.says("have -not"):
                return _named(world, clause.seats, "{} starts.", "first_player")
        dealers = [each.seats[0] for each in query.told if each.seats and each.says("deal")]
        if dealers and table.options.first_player == "left-of-dealer":
            return _named(world, table.others(dealers[0])[:1], "{} starts.", "first_player")
        return _named(world, [table.turn], "{} starts.", "first_player turn")
    rules = "turn passing" if table.passed else "turn"
    return _named(world, [table.turn], "It is {}'s turn.", rules)


def _neighbour(query: Query, world: World) -> Judgment:
    table, seat = world.table, query.asks.seats[-1]
    others = [each for each in table.others(seat) if table.is_able(each)]
    if query.asks.says("before"):
        return _named(world, others[-1:], f"{{}} plays before {world.name(seat)}.", "turn")
    return _named(world, others[:1], f"{{}} plays after {world.name(seat)}.", "turn")


def _caller(query: Query, world: World) -> Judgment:
    called, callers = world.latest(did.Called), world.table.callers
    if called and called.beaten:
        return _named(world, [called.seat], "{} sits nearest the claimant's left.", "call_tie")
    if called and not query.asks.says("may"):
        return _named(world, [called.seat], "{} called.", "callers")
    return _named(world, callers, "Only {} may call this claim.", "callers")


def _barred_caller(query: Query, world: World) -> Judgment:
    table = world.table
    barred = [seat for seat in table.present if seat not in table.callers]
    return _named(world, barred, "The claim is {}'s own.", "self_call callers")


def _claimant(query: Query, world: World) -> Judgment:
    ranks = query.asks.ranks
    claims = [each for each in world.claims if not ranks or each.rank == ranks[0]]
    if not claims or (world.table.has_gaps and not world.table.claim):
        raise Unsettled
    words = claim_words(claims[-1].count, claims[-1].rank)
    return _named(world, [claims[-1].seat], f"{{}} claimed {words}.", "turn")


def _due_to_play(query: Query, world: World) -> Judgment:
    """Go round, as long as each player has no choice of rank."""
    rank = query.asks.ranks[0]
    for _ in world.table.pack.sequence:
        allowed, seat = world.table.allowed, world.table.turn
        if len(allowed) != 1 or seat is None:
            break
        if allowed[0] == rank:
            reason = f"If nobody calls or passes, the {plural(rank)} fall to {{}}."
            return _named(world, [seat], reason, "sequence turn")
        (world,) = possible(world.after, [Claim(seat, 1, allowed[0], allow=True)])
    raise Unsettled


def _by_cards(query: Query, world: World) -> Judgment:
    table, most = world.table, query.asks.says("most; lose|behind")
    spans = {seat: table.span(seat) for seat in table.playing}
    seats = [
        seat
        for seat, own in spans.items()
        if all(
            (own.least > other.most if most else own.most < other.least)
            for each, other in spans.items()
            if each != seat
        )
    ]
    reason = f"{{}} has the {'most' if most else 'fewest'} cards."
    return _named(world, seats, reason, "play_until hand_size")


def _placed(query: Query, world: World) -> Judgment:
    places, asks = world.table.places, query.asks
    if not places and not world.supposed:
        return _by_cards(query, world) if asks.says("be_win|be_lose") else _victor(query, world)
    if not places:
        return (taker if asks.says("lose") else _victor)(query, world)
    if asks.says("lose|last") and not world.table.over:
        raise Unsettled
    wanted = 3 if asks.says("third") else 2 if asks.says("second") else 1
    wanted = max(places.values()) if asks.says("lose|last") else wanted
    return _named(world, [seat for seat, at in places.items() if at == wanted], "", "play_until")


def _dealt_most(query: Query, world: World) -> Judgment:
    counts = world.setup.counts
    seats = [seat for seat, count in enumerate(counts) if count > min(counts)]
    return _named(world, seats, "Cards go round from the dealer's left.", "deal leftovers")


def _discarder(query: Query, world: World) -> Judgment:
    if world.table.options.discards != "after-pickup":
        raise Unsettled
    return _named(world, world.table.takers, "{} has just taken the pile.", "discards")


_FINDERS: Sequence[tuple[str, Callable[[Query, World], Judgment]]] = (
    ("deal -lead|first|card|next", lambda _, w: _named(w, [w.setup.dealer], "{} dealt.", "deal")),
    ("extra card", _dealt_most),
    ("not>call", _barred_caller),
    ("^_who_be_card|^_who_be_say", _claimant),
    (
        "take; get|have|go>pile|it_all -lead; pile_go|card_play_$|pile_play_$|card_go; "
        "get_card|have_card_$|get_all; lose>call",
        taker,
    ),
    ("win|right>call; be_right", _victor),
    (
        "get_it_$|have_it_$|count_$|priority|precedence",
        lambda q, w: (_caller if q.whole.says("together") else taker)(q, w),
    ),
    ("call -lead|turn|after|next; may>call", _caller),
    ("fewest|most|closest|nearest|ahead|behind|in_lead -recently", _by_cards),
    ("win|lose|out -lead; come|came|end|be>last|second|third|first -lead|turn|play|up", _placed),
    ("discard", _discarder),
    ("must|will|land|get|on|have>RANK -after|lead|NAME", _due_to_play),
    ("last play|say|go|turn; ^_who_be_say; ^_who_say|^_who_play>RANK", _claimant),
    ("after|before|follow>NAME -call|catch|lie|take|pass|lead", _neighbour),
    (
        "turn|lead|next|play|go|up|on|wait|waiting|first|move|new|^_who_$|^_who_may_$|^_who_be_it_$",
        turn,
    ),
)
