"""Questions whose answer is a number."""

from collections.abc import Callable, Sequence

from cheat_ref.answers.position.query import Query
from cheat_ref.answers.position.supposing import supposing
from cheat_ref.answers.position.worlds import Judgment, Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words
from cheat_ref.game.deal import MOST_PLAYERS, even_deal
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import largest_claim
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.stored import Seat
from cheat_ref.support.text import counted
from cheat_ref.wording.narration import cards_words

_ASKED = (
    "^_how-many; ^_most|^_fewest; ^_what most|fewest|count|down_to|size|point|all_card|all_$|"
    "hand|tally "
    "-happen|happens|rank_may|rank_do"
)
_POINTS = {
    "scoring.caught": "be|get>catch",
    "scoring.catch": "catch; right call",
    "scoring.wrong_call": "wrong",
    "scoring.foul": "foul",
    "scoring.per_card_left": "each card",
}
_PLACES = ("win|first", "second", "third", "fourth")


def asked(query: Query, world: World) -> list[Judgment]:
    if not query.asks.says(_ASKED):
        return []
    for cue, look_up in _OF_THE_RULES:
        if query.asks.says(cue):
            return [look_up(query, world)]
    find = next((find for cue, find in _OF_THE_TABLE if query.asks.says(cue)), None)
    if find is None:
        raise Unsettled
    return [find(query, each) for each in supposing(query.told, world)]


def _seats(query: Query, world: World) -> int:
    """How many play: as the question says, or else as many as are at the table."""
    said = query.whole.matched("N_player|N_of_you|N_you|you_be_N|there_be_N_$|with_N_$")
    if number := next((word.number for word in said or () if word.number), None):
        if not 2 <= number <= MOST_PLAYERS:
            raise Unsettled
        return number
    if world.is_made_up and (
        isinstance(world.table.options.ranks, str) or query.asks.says("each|get|deal")
    ):
        raise Unsettled
    return len(world.table.names)


def _pack(query: Query, world: World) -> Pack:
    pack = Pack.of(world.table.options, _seats(query, world))
    said = query.whole.matched("N_deck")
    return pack._replace(decks=said[0].number or 1) if said else pack


def _dealt(query: Query, world: World) -> Judgment:
    seats, decks = _seats(query, world), _pack(query, world).decks
    setup, rules = world.setup, world.table.rules
    counts: Sequence[int] = setup.counts
    if seats != len(counts) or decks != rules.options.decks:
        counts, _ = even_deal(rules.changed({"decks": decks}, ""), seats, seats - 1)
    elif query.subject is not None:
        counts = [counts[query.subject]]
    if min(counts) < max(counts):
        reason = f"With {seats} players, each is dealt {min(counts)} or {max(counts)} cards."
        return world.judgment(None, reason, "deal leftovers decks")
    return world.judgment(counts[0], "", "deal leftovers decks")


def _left_over(query: Query, world: World) -> Judgment:
    cards = _pack(query, world).size - world.table.options.removed_unseen
    return world.judgment(cards % _seats(query, world), "", "leftovers deal")


def _points(query: Query, world: World) -> Judgment:
    options, asks = world.table.options, query.whole
    for key, cue in _POINTS.items():
        if asks.says(cue):
            points = options[key]
            assert isinstance(points, int | float)
            return world.judgment(abs(points) if asks.says("lose|minus") else points, "", key)
    places = [at for at, cue in enumerate(_PLACES) if asks.says(cue)]
    if len(places) != 1:
        if not asks.says("last|lose") or options.scoring_places:
            raise Unsettled
        return world.judgment(options.scoring_last, "", "scoring.last scoring.places")
    return world.judgment((*options.scoring_places, 0, 0, 0, 0)[places[0]], "", "scoring.places")


def _most(query: Query, world: World) -> Judgment:
    table = world.table
    most = largest_claim(table.options, _pack(query, world))
    seat = table.turn if query.subject is None else query.subject
    is_personal = query.subject is not None or query.asks.says("i")
    if seat is None or world.is_made_up or not is_personal:
        if most is None:
            raise Unsettled
        return world.judgment(most, "", "max_cards")
    hand = table.span(seat)
    if most is not None and most <= hand.least:
        return world.judgment(most, "", "max_cards")
    reason = f"{world.name(seat)} has {cards_words(hand)}."
    return world.judgment(hand.sure, reason, "max_cards hand_size")


def _option(key: str) -> Callable[[Query, World], Judgment]:
    def find(query: Query, world: World) -> Judgment:
        value = world.table.options[key]
        if not isinstance(value, int):
            raise Unsettled
        return world.judgment(value, "", key)

    return find


def _set_size(query: Query, world: World) -> Judgment:
    if world.table.options.discards == "no":
        raise Unsettled
    return world.judgment(world.table.pack.set_size, "", "set_size discards")


def _copies(query: Query, world: World) -> Judgment:
    pack, ranks = _pack(query, world), query.asks.ranks
    copies = pack.copies(ranks[0]) if ranks and not pack.by_suit else pack.claimable_copies
    if ranks and query.asks.says("left|still|keep"):
        copies = world.table.undiscarded(ranks[0])
    return world.judgment(copies, "", "decks")


def _shown(query: Query, world: World) -> Judgment:
    if not world.table.options.reveal.startswith("one-"):
        raise Unsettled
    return world.judgment(1, "", "reveal")


def _counted(world: World, cards: Span, reason: str, rules: str) -> Judgment:
    if world.is_made_up:
        raise Unsettled
    going_by = ", going by the claims" if world.setup.virtual and not world.table.over else ""
    return world.judgment(cards.sure, f"{reason} {cards_words(cards)}{going_by}.", rules)


def _holder(query: Query, world: World) -> Seat:
    """In "if Di calls and Bo lied, how many will he have", either could be meant."""
    named = {seat for clause in query.told for seat in clause.seats}
    if query.asks.seats or (query.subject is not None and len(named) == 1):
        if query.subject is None:
            raise Unsettled
        return query.subject
    taken = world.latest(did.PickedUp)
    if query.subject is None or (taken and taken.seat not in named):
        raise Unsettled
    return taken.seat if taken and taken.seat is not None else query.subject


def hand(query: Query, world: World) -> Judgment:
    seat = _holder(query, world)
    rules = "pickup hand_size" if world.latest(did.PickedUp) else "hand_size"
    verb = "would have" if world.supposed else "has"
    return _counted(world, world.table.span(seat), f"{world.name(seat)} {verb}", rules)


def _taken(query: Query, world: World) -> Judgment:
    taken = world.latest(did.PickedUp)
    if taken is None or (not world.supposed and world.table.pile):
        return _pile(query, world)
    cards = Span(*taken.between) if taken.between else exactly(taken.count or 0)
    return _counted(world, cards, "The pile that is taken has", "pickup")


def _pile(query: Query, world: World) -> Judgment:
    verb = "would have" if world.supposed else "has"
    return _counted(world, world.table.span("pile"), f"The pile {verb}", "pickup")


def _burned(query: Query, world: World) -> Judgment:
    burned = world.latest(did.Burned)
    cards = exactly(burned.count) if burned and burned.count else world.table.span("burned")
    return _counted(world, cards, "The burned pile has", "passed_pile")


def _claimed(query: Query, world: World) -> Judgment:
    ranks = query.asks.ranks
    claims = [each for each in world.claims if query.subject in (None, each.seat)]
    if not claims or world.table.has_gaps or (ranks and query.subject is None):
        raise Unsettled
    last = claims[-1]
    reason = f"{world.name(last.seat)} claimed {claim_words(last.count, last.rank)}."
    return world.judgment(last.count, reason, "lying")


def _still_in(query: Query, world: World) -> Judgment:
    if world.is_made_up:
        raise Unsettled
    playing = len(world.table.playing)
    return world.judgment(playing, f"{counted(playing, 'player')} still in.", "play_until")


def _unsettled(query: Query, world: World) -> Judgment:
    raise Unsettled


_Finders = Sequence[tuple[str, Callable[[Query, World], Judgment]]]
_OF_THE_RULES: _Finders = (
    ("beyond; RANK|joker NAME|he|i have|really -must|may|set", _unsettled),
    ("point", _points),
    ("how-many_deck; rank_of_deck; how-many>card_deck", _option("decks")),
    ("how-many_joker", _option("jokers")),
    ("how-many_player out|end", _option("play_until")),
    (
        "player most|may -card|call|keep|still|left",
        lambda _, w: w.judgment(MOST_PLAYERS, "", "players"),
    ),
    ("player fewest -card", lambda _, w: w.judgment(2, "", "players")),
    (
        "how-many_rank|how-many_different_rank -may",
        lambda q, w: w.judgment(len(_pack(q, w).ranks), "", "ranks"),
    ),
    ("discard|out|aside unseen|before_deal|before_you_deal|start", _option("removed_unseen")),
    (
        "set -have_NAME|will_NAME|NAME_have|he_have|left; must discard; "
        "^_how-many_RANK discard|must",
        _set_size,
    ),
    ("extra deal|be|card -play|sneak", _left_over),
    ("show -take|have", _shown),
    ("fewest; must play|say -RANK|have|left", _option("min_cards")),
    ("most -hand|have|pile; may play|say|lead|go -have|left", _most),
    (
        "deal; each -RANK|rank|pile; lead_with; get -take|catch|call|pile|NAME_get_N|have|will",
        _dealt,
    ),
    ("^_how-many_RANK -NAME|say|pile|play|must; each_rank; copy", _copies),
    (
        "deck|all|use|using|play_with|in_game|in_play -pile|NAME|he|take|burn|discard",
        lambda q, w: w.judgment(_pack(q, w).size, "", "decks jokers ranks"),
    ),
)
_OF_THE_TABLE: _Finders = (
    ("^_how-many_player", _still_in),
    ("burn", _burned),
    (
        "have|hand|count|down_to|left|leave|be_on|on_$|all_$|tally NAME|he|him "
        "-have_NAME_play|have_NAME_take|have_NAME_say|pile_have|pile_be|have_take",
        hand,
    ),
    ("take|stake|risk; get pile|NAME|i|he", _taken),
    ("pile|table", _pile),
    ("play|say do|be|have -may|must|will|all", _claimed),
    ("NAME card|on|be", hand),
)
