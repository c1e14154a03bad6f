"""Questions whose answer is a number."""

from typing import cast

from msgspec.structs import replace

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


def _by_the_record(world: World) -> str:
    is_secret = world.setup.virtual and not world.table.over
    return f"That is going by the {'claims' if is_secret else 'deal and the play so far'}."


def _counted(world: World, words: str, cards: Span, rules: str) -> Judgment:
    if world.is_made_up:
        raise Unsettled
    return Judgment(cards.sure, f"{words} {cards_words(cards)}.", rules, _by_the_record(world))


def _has(world: World) -> str:
    return "would have" if world.supposed else "has"


def _holds(saying: Saying, world: World) -> Judgment:
    seats = saying.seats
    if not seats or len(seats) < len(saying.who) or saying.what == "each":
        raise Unsettled
    if saying.when == "before":
        return _held_before(saying, world)
    if saying.past and saying.count == ASKED and saying.mood == "does":
        raise Unsettled
    spans = [world.table.span(seat) for seat in seats]
    cards = Span(sum(each.least for each in spans), sum(each.most for each in spans))
    verb = _has(world) if len(seats) == 1 else "together have"
    rules = "pickup hand_size" if world.just_now(did.PickedUp) else "hand_size"
    return _counted(world, f"{joined(map(world.name, seats))} {verb}", cards, rules)


def _held_before(saying: Saying, world: World) -> Judgment:
    seat, is_pickup = world.one_seat(saying), saying.what == "pickup"
    deeds = world.outcomes(did.PickedUp) if is_pickup else world.outcomes(did.Claimed)
    deed = next((each for each in deeds if each.seat == seat), None)
    if deed is None:
        raise Unsettled
    words = f"Before {'picking up' if is_pickup else 'their last claim'}, {world.name(seat)} had"
    return _counted(world, words, world.before(deed).table.span(seat), "hand_size")


def difference(saying: Saying, world: World) -> Judgment:
    """How many more, or fewer. There is no verdict if the clause has them the wrong way round."""
    seat, other = world.one_seat(saying), saying.whom
    if not isinstance(other, int) or {seat, other} & {*world.table.doubt} or saying.past:
        raise Unsettled
    more = world.table.hands[seat] - world.table.hands[other]
    than = counted(abs(more), "more card" if more > 0 else "fewer card") + " than"
    amount = than if more else "as many cards as"
    words = f"{world.name(seat)} {_has(world)} {amount} {world.name(other)}."
    margin = more if saying.bound == "over" else -more
    return Judgment(margin if margin >= 0 else None, words, "hand_size", _by_the_record(world))


def _takes(saying: Saying, world: World) -> Judgment:
    taken = world.pickup(saying)
    if taken is None or taken.seat is None:
        raise Unsettled
    if saying.seats not in ([], [taken.seat]):
        return Judgment(None, f"It is {world.name(taken.seat)} who picks up.", "pickup")
    if world.table.options.penalty_draw:
        raise Unsettled
    cards = Span(*taken.between) if taken.between else exactly(taken.count or 0)
    who = world.name(taken.seat) if saying.seats and "i" not in world.pronouns else "The loser"
    words = f"{who} took" if saying.past else f"{who} takes"
    return _counted(world, words, cards, "pickup loser_takes")._replace(reason="")


def _dealt(saying: Saying, world: World) -> Judgment:
    counts, seats, rules = world.setup.counts, saying.seats, "deal leftovers decks"
    may_mean_now = saying.what == "for" and world.table.is_opened
    if len(seats) > 1 or (world.is_made_up and seats) or may_mean_now:
        raise Unsettled
    if not world.knows_its_size and world.table.options.cards_each == "all":
        words = f"The whole deck is dealt: about {min(counts)} each for {len(counts)} players."
        return Judgment(None, words, rules)
    if saying.what == "gets" and (world.supposed or world.just_now(did.PickedUp) is not None):
        return _takes(saying, world)
    if seats:
        words = f"{world.name(seats[0])} is dealt {counted(counts[seats[0]], 'card')}."
        return Judgment(counts[seats[0]], words, rules)
    sizes = sorted({*counts})
    words = f"With {len(counts)} players, each is dealt {joined(map(str, sizes), 'or')} cards."
    return Judgment(sizes[0] if len(sizes) == 1 else None, words, rules)


def _scores(saying: Saying, world: World) -> Judgment:
    options, key = world.table.options, saying.what
    if saying.than:
        mine, theirs = _scores(replace(saying, than=None), world), _scores(saying.than, world)
        more = cast(float, mine.verdict) - cast(float, theirs.verdict)
        return Judgment(more, f"{mine.said} {theirs.said} The difference is {more:g}.", mine.rules)
    if saying.by:
        points = (*options.scoring_places, 0, 0, 0, 0)[saying.by - 1]
        words = f"Coming {ordinal(saying.by)} scores {counted(points, 'point')}."
        return Judgment(points, words, "scoring.places")
    if key == "scoring.last" and len(options.scoring_places) >= len(world.table.names):
        raise Unsettled
    points = cast(float, options[key])
    verdict = -points if saying.sense == "lost" else points
    return Judgment(verdict, rule_words(key, options), f"{key} scoring.places")


def _copies(saying: Saying, world: World) -> Judgment:
    rank = saying.ranks[0]
    if rank not in world.table.pack.ranks or world.table.discards:
        raise Unsettled
    copies = world.table.pack.copies(rank)
    return Judgment(copies, f"The deck has {claim_words(copies, rank)}.", "decks ranks")


def _amount(saying: Saying, world: World) -> Judgment:
    table, pack = world.table, world.table.pack
    match saying.what:
        case "pile" if saying.when == "before":
            claim, _ = world.last_claim(replace(saying, past=True))
            words = f"Before {world.name(claim.seat)}'s last claim, the pile had"
            return _counted(world, words, world.before(claim).table.span("pile"), "pickup")
        case "pile" | "stock" if saying.past and saying.count == ASKED:
            raise Unsettled
        case "pile" | "stock" as holder if saying.when != "starting":
            rule = "pickup" if holder == "pile" else "leftovers"
            return _counted(world, f"The {holder} {_has(world)}", table.span(holder), rule)
        case "pile" | "stock" as holder if world.knows_its_size:
            cards = getattr(world.setup, holder)
            words = f"The {holder} starts with {counted(cards, 'card')}."
            return Judgment(cards, words, "leftovers deal")
        case "decks":
            return Judgment(pack.decks, f"The game uses {counted(pack.decks, 'deck')}.", "decks")
        case "jokers":
            words = f"The game uses {counted(pack.jokers, 'joker')}."
            return Judgment(pack.jokers, words, "jokers joker_role")
        case "ranks" if world.knows_its_ranks:
            return Judgment(len(pack.ranks), f"The deck has {len(pack.ranks)} ranks.", "ranks")
        case "deck" if world.knows_its_ranks:
            return Judgment(pack.size, f"The game uses {pack.size} cards.", "decks ranks jokers")
        case "set" if table.options.discards != "no":
            words = f"A set is {pack.set_size} cards of one rank."
            return Judgment(pack.set_size, words, "set_size discards")
        case "players" if saying.bound in ("most", "fewest"):
            number = MOST_PLAYERS if saying.bound == "most" else 2
            return Judgment(number, f"The {saying.bound} who can play is {number}.", "players")
    raise Unsettled


FINDERS = {
    "holds": _holds,
    "compares": difference,
    "takes": _takes,
    "dealt": _dealt,
    "scores": _scores,
    "copies": _copies,
    "amount": _amount,
}
