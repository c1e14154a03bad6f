"""Questions whose answer is a number."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from cheat_ref.answers.verdicts.call_facts import pickup_meant
from cheat_ref.answers.verdicts.people import one_seat, seats_in
from cheat_ref.answers.verdicts.turn_facts import last_claim
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words
from cheat_ref.game.deal import MOST_PLAYERS
from cheat_ref.game.spans import Span, exactly
from cheat_ref.language.questions.values import ASKED, Saying
from cheat_ref.support.text import counted, joined, ordinal
from cheat_ref.wording.narration import cards_words
from cheat_ref.wording.rule_words import rule_words


def how_many(saying: Saying, world: World) -> Judgment:
    if saying.verb not in FINDERS or (saying.negated and saying.count == ASKED):
        raise Unsettled
    return FINDERS[saying.verb](saying, world)


def by_the_record(world: World) -> str:
    is_secret = world.setup.virtual and not world.table.over
    return f"That is going by the {'claims' if is_secret else 'deal and the play so far'}."


def _counted(world: World, words: str, cards: Span, rules: str) -> Judgment:
    if world.is_made_up:
        raise Unsettled
    return Judgment(cards.sure, f"{words} {cards_words(cards)}.", rules, by_the_record(world))


def _has(world: World) -> str:
    return "would have" if world.supposed else "has"


def _holds(saying: Saying, world: World) -> Judgment:
    seats = seats_in(saying.who)
    if not seats or len(seats) < len(saying.who) or saying.what == "each":
        raise Unsettled
    rules = "pickup hand_size" if world.just_now(did.PickedUp) else "hand_size"
    if saying.when == "before":
        return _held_before(saying, world)
    if saying.past and saying.count == ASKED and saying.mood == "does":
        raise Unsettled
    spans = [world.table.span(seat) for seat in seats]
    cards = Span(sum(each.least for each in spans), sum(each.most for each in spans))
    verb = _has(world) if len(seats) == 1 else "together have"
    return _counted(world, f"{joined(map(world.name, seats))} {verb}", cards, rules)


def _held_before(saying: Saying, world: World) -> Judgment:
    seat, is_pickup = one_seat(saying, world), saying.what == "pickup"
    deeds = world.outcomes(did.PickedUp) if is_pickup else world.outcomes(did.Claimed)
    deed = next((each for each in deeds if each.seat == seat), None)
    if deed is None:
        raise Unsettled
    words = f"Before {'picking up' if is_pickup else 'their last claim'}, {world.name(seat)} had"
    return _counted(world, words, world.before(deed).table.span(seat), "hand_size")


def difference(saying: Saying, world: World) -> Judgment:
    """How many more, or fewer. It is below zero if the clause has them the wrong way round."""
    seat, other = one_seat(saying, world), saying.whom
    if not isinstance(other, int) or {seat, other} & {*world.table.doubt} or saying.past:
        raise Unsettled
    more = world.table.hands[seat] - world.table.hands[other]
    than = counted(abs(more), f"{'more' if more > 0 else 'fewer'} card") + " than"
    amount = than if more else "as many cards as"
    words = f"{world.name(seat)} {_has(world)} {amount} {world.name(other)}."
    return Judgment(
        more if saying.bound == "over" else -more, words, "hand_size", by_the_record(world)
    )


def _more(saying: Saying, world: World) -> Judgment:
    found = difference(saying, world)
    return (
        found._replace(verdict=None)
        if isinstance(found.verdict, int) and found.verdict < 0
        else found
    )


def _takes(saying: Saying, world: World) -> Judgment:
    taken = pickup_meant(saying, world)
    if taken is None or taken.seat is None:
        raise Unsettled
    if seats_in(saying.who) not in ([], [taken.seat]):
        return Judgment(None, f"It is {world.name(taken.seat)} who picks up.", "pickup")
    if world.table.options.penalty_draw:
        raise Unsettled
    cards = Span(*taken.between) if taken.between else exactly(taken.count or 0)
    who = (
        world.name(taken.seat)
        if seats_in(saying.who) and "i" not in world.pronouns
        else "The loser"
    )
    return _counted(
        world, f"{who} {'took' if saying.past else 'takes'}", cards, "pickup loser_takes"
    )._replace(reason="")


def _dealt(saying: Saying, world: World) -> Judgment:
    counts, seats = world.setup.counts, seats_in(saying.who)
    may_mean_now = saying.what == "for" and world.table.is_opened
    if len(seats) > 1 or (world.is_made_up and seats) or may_mean_now:
        raise Unsettled
    if not world.knows_its_size and world.table.options.cards_each == "all":
        words = f"The whole deck is dealt: about {min(counts)} each for {len(counts)} players."
        return Judgment(None, words, "deal leftovers decks")
    if saying.what == "gets" and (world.supposed or world.just_now(did.PickedUp) is not None):
        return _takes(saying, world)
    if seats:
        words = f"{world.name(seats[0])} is dealt {counted(counts[seats[0]], 'card')}."
        return Judgment(counts[seats[0]], words, "deal leftovers decks")
    sizes = sorted({*counts})
    words = f"With {len(counts)} players, each is dealt {joined(map(str, sizes), 'or')} cards."
    return Judgment(sizes[0] if len(sizes) == 1 else None, words, "deal leftovers decks")


def _scores(saying: Saying, world: World) -> Judgment:
    options, key = world.table.options, saying.what
    if saying.than:
        return _scores_more(saying, saying.than, world)
    if saying.by:
        points = (*options.scoring_places, 0, 0, 0, 0)[saying.by - 1]
        words = f"Coming {ordinal(saying.by)} scores {counted(points, 'point')}."
        return Judgment(points, words, "scoring.places")
    points = cast(float, options[key])
    if key == "scoring.last" and len(options.scoring_places) >= len(world.table.names):
        raise Unsettled
    return Judgment(
        -points if saying.sense == "lost" else points,
        rule_words(key, options),
        f"{key} scoring.places",
    )


def _scores_more(saying: Saying, other: Saying, world: World) -> Judgment:
    mine, theirs = _scores(replace(saying, than=None), world), _scores(other, world)
    more = cast(float, mine.verdict) - cast(float, theirs.verdict)
    return Judgment(more, f"{mine.said} {theirs.said} The difference is {more:g}.", mine.rules)


def _copies(saying: Saying, world: World) -> Judgment:
    rank = saying.ranks[0]
    if rank not in world.table.pack.ranks or world.table.discards:
        raise Unsettled
    copies = world.table.pack.copies(rank)
    return Judgment(copies, f"The deck has {claim_words(copies, rank)}.", "decks ranks")


def _amount(saying: Saying, world: World) -> Judgment:
    table, pack = world.table, world.table.pack
    if saying.when == "before" and saying.what == "pile":
        claim, _ = last_claim(replace(saying, past=True), world)
        words = f"Before {world.name(claim.seat)}'s last claim, the pile had"
        return _counted(world, words, world.before(claim).table.span("pile"), "pickup")
    if saying.past and saying.count == ASKED and saying.what in ("pile", "stock"):
        raise Unsettled
    if (
        saying.what in ("deck", "ranks")
        and isinstance(table.options.ranks, str)
        and not world.knows_its_size
    ):
        raise Unsettled
    match saying.what:
        case "pile" | "stock" as holder if saying.when != "starting":
            return _counted(
                world,
                f"The {holder} {_has(world)}",
                table.span(holder),
                "pickup" if holder == "pile" else "leftovers",
            )
        case "pile" | "stock" as holder if world.knows_its_size:
            cards = getattr(world.setup, holder)
            return Judgment(
                cards, f"The {holder} starts with {counted(cards, 'card')}.", "leftovers deal"
            )
        case "decks":
            return Judgment(pack.decks, f"The game uses {counted(pack.decks, 'deck')}.", "decks")
        case "jokers":
            return Judgment(
                pack.jokers, f"The game uses {counted(pack.jokers, 'joker')}.", "jokers joker_role"
            )
        case "ranks":
            return Judgment(len(pack.ranks), f"The deck has {len(pack.ranks)} ranks.", "ranks")
        case "deck":
            return Judgment(pack.size, f"The game uses {pack.size} cards.", "decks ranks jokers")
        case "set" if table.options.discards != "no":
            return Judgment(
                pack.set_size, f"A set is {pack.set_size} cards of one rank.", "set_size discards"
            )
        case "players" if saying.bound in ("most", "fewest"):
            number = MOST_PLAYERS if saying.bound == "most" else 2
            return Judgment(number, f"The {saying.bound} who can play is {number}.", "players")
    raise Unsettled


FINDERS: dict[str, Callable[[Saying, World], Judgment]] = {
    "holds": _holds,
    "compares": _more,
    "takes": _takes,
    "dealt": _dealt,
    "scores": _scores,
    "copies": _copies,
    "amount": _amount,
}
