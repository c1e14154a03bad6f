"""Whether something is so, at the table or in the rules."""

from collections.abc import Callable

from cheat_ref.answers.case import either
from cheat_ref.answers.verdicts import amounts, call_facts, claims, turn_facts
from cheat_ref.answers.verdicts.people import one_seat
from cheat_ref.answers.verdicts.worlds import Judgment, Unsettled, World, or_not
from cheat_ref.game.declaration import Value
from cheat_ref.game.options import Options
from cheat_ref.language.questions.values import Saying
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import ordinal
from cheat_ref.wording.rule_words import applies, rule_words

_OF_ANY_GAME = ("rule", "touch", "joker", "by_suit", "in_deck")
_EXCLUSIVE = ("reveal", "joker_role", "last_claim", "lead_after_lie", "lead_after_honest")


def whether(saying: Saying, world: World) -> Judgment:
    """The verdict leaves the clause's negation aside."""
    if saying.count is not None and saying.verb in amounts.FINDERS:
        found = amounts.how_many(saying, world)
        if not isinstance(number := found.verdict, int | float):
            return found
        return found._replace(verdict=claims.is_within(number, saying))
    if saying.verb not in _FACTS or (world.is_made_up and saying.verb not in _OF_ANY_GAME):
        raise Unsettled
    return _FACTS[saying.verb](saying, world)


def is_true(saying: Saying, world: World) -> bool:
    try:
        return whether(saying, world).verdict is (not saying.negated)
    except (Unsettled, Refusal):
        return False


def _end_rules(world: World) -> str:
    return "last_call play_until" if world.table.in_last_call else "play_until last_call"


def _placed(saying: Saying, world: World) -> Judgment:
    table, seat = world.table, one_seat(saying, world)
    if saying.verb == "out":
        is_so, deed = seat in table.out, "gone out"
    else:
        is_so = table.places.get(seat) == (saying.by or 1)
        deed = f"come {ordinal(saying.by)}" if saying.by else "won"
    is_out_otherwise = saying.verb == "out" and seat in (*table.left, *table.passed)
    if not is_so and (not table.is_opened or seat in table.doubt or is_out_otherwise):
        raise Unsettled
    return Judgment(is_so, f"{world.name(seat)} {or_not('has', is_so)} {deed}.", _end_rules(world))


def _over(_: Saying, world: World) -> Judgment:
    is_so = world.table.over
    return Judgment(is_so, f"The game {or_not('is', is_so)} over.", _end_rules(world))


def _dealer(saying: Saying, world: World) -> Judgment:
    dealer = world.setup.dealer
    return Judgment(dealer == one_seat(saying, world), f"{world.name(dealer)} dealt.", "deal")


def _extreme(saying: Saying, world: World) -> Judgment:
    table, seat = world.table, one_seat(saying, world)
    held = {each: cards for each, cards in enumerate(table.hands) if each not in table.left}
    if table.doubt or saying.past:
        raise Unsettled
    best = (max if saying.bound == "most" else min)(held.values())
    is_so = held.get(seat) == best
    words = f"{world.name(seat)} {'has' if is_so else 'does not have'} the {saying.bound} cards."
    return Judgment(is_so, words, "hand_size", f"The {saying.bound} that anyone has is {best}.")


def _compares(saying: Saying, world: World) -> Judgment:
    more = amounts.difference(saying, world)
    return more._replace(verdict=isinstance(more.verdict, int) and more.verdict > 0)


def _gone(saying: Saying, world: World) -> Judgment:
    is_so = {*saying.ranks} <= {*world.table.dead_ranks}
    words = f"The {either(saying.ranks)} {or_not('are', is_so)} all discarded."
    return Judgment(is_so, words, "dead_ranks")


def _new_round(_: Saying, world: World) -> Judgment:
    is_so = world.table.opens_round
    return Judgment(is_so, f"A new round {or_not('is', is_so)} about to start.", "pickup")


def _waiting(_: Saying, world: World) -> Judgment:
    is_so = world.table.challenge is not None
    return Judgment(is_so, f"A call {or_not('is', is_so)} waiting for its outcome.", "verdict")


def _locked_out(saying: Saying, world: World) -> Judgment:
    seat = one_seat(saying, world)
    is_so = world.table.options.passing == "lockout" and seat in world.table.passed
    return Judgment(
        is_so, f"{world.name(seat)} {or_not('is', is_so)} out of this round.", "passing"
    )


def _extra_card(saying: Saying, world: World) -> Judgment:
    counts, seat = world.setup.counts, one_seat(saying, world)
    words = f"{world.name(seat)} is dealt {counts[seat]}, and the fewest is {min(counts)}."
    return Judgment(counts[seat] > min(counts), words, "deal leftovers")


def _in_deck(saying: Saying, world: World) -> Judgment:
    copies = world.table.pack.copies(saying.ranks[0])
    if not world.knows_its_size and isinstance(world.table.options.ranks, str):
        raise Unsettled
    return Judgment(
        copies > 0, f"The deck has {copies or 'no'} {either(saying.ranks)}.", "ranks jokers"
    )


def _rule(saying: Saying, world: World) -> Judgment:
    options = world.table.options
    verdicts = {_is_in_force(key, value, options) for key, value in saying.rules.items()}
    if len(verdicts) != 1:
        raise Unsettled
    words = " ".join(rule_words(key, options) for key in saying.rules)
    return Judgment(verdicts.pop(), words, " ".join(saying.rules))


def _is_in_force(key: str, value: Value, options: Options) -> bool:
    """Two unusual values of one option may both fit the same words, so those get no verdict."""
    now = options[key]
    if not applies(key, options) or key.endswith(("forfeit", "word")):
        raise Unsettled
    if value == now or (key, value, now) == ("opening", "game", "round"):
        return True
    if key not in _EXCLUSIVE and Options()[key] not in (value, now):
        raise Unsettled
    return False


_FACTS: dict[str, Callable[[Saying, World], Judgment]] = {
    "turn": turn_facts.turn,
    "order": turn_facts.order,
    "follows": turn_facts.follows,
    "claim": turn_facts.claimed,
    "last_claimant": turn_facts.claimed_last,
    **dict.fromkeys(turn_facts.RECORDED, turn_facts.has_done),
    "call": call_facts.called,
    "is_called": call_facts.called,
    "finding": call_facts.finding,
    "takes": call_facts.takes,
    "wins_call": call_facts.wins_call,
    "touch": call_facts.touch,
    "burned": call_facts.burned,
    "won": _placed,
    "out": _placed,
    "over": _over,
    "dealer": _dealer,
    "extreme": _extreme,
    "compares": _compares,
    "gone": _gone,
    "new_round": _new_round,
    "waiting": _waiting,
    "locked_out": _locked_out,
    "extra_card": _extra_card,
    "in_deck": _in_deck,
    "joker": lambda _, world: _rule(Saying("rule", rules={"joker_role": "wild"}), world),
    "by_suit": lambda _, world: _rule(Saying("rule", rules={"claim_by": "suit"}), world),
    "turned_up": call_facts.turned_up,
    "rule": _rule,
}
