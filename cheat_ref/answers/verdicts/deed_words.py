"""Saying back the deed that a question was taken to be about, and the rules that it rests on."""

from cheat_ref.answers.case import either
from cheat_ref.answers.verdicts.people import seats_in
from cheat_ref.answers.verdicts.worlds import World
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.game.table import Table
from cheat_ref.language.questions.values import Saying
from cheat_ref.support.text import counted

DEEDS = {
    "claim": ("play", "turn passing"),
    "turn": ("play", "turn passing"),
    "pass": ("pass", "passing"),
    "draw": ("draw a card instead of claiming", "drawing"),
    "call": ("call", "callers call_window"),
    "peek": ("peek at the last play", "peeking"),
    "believe": ("believe the claim", "believe_bet"),
    "force": ("force the claimant to show a card", "forcing"),
    "discard": ("discard a set", "discards set_size"),
    "leave": ("leave the game", "players"),
    "lie": ("lie", "lying"),
    "truth": ("tell the truth", "lying"),
    "mixed": ("name two ranks in one claim", "lying"),
    "miscount": ("put down more or fewer cards than they say", "count_lies lying"),
    "wait": ("wait for their turn to call", "callers"),
}
_STEPS = {"same": "the same", "other": "a different", "up": "a higher", "down": "a lower"}
_BOUNDS = {"over": "more than", "under": "fewer than"}
_LIKE_THE_LAST = {"over": "more cards than", "under": "fewer cards than", "": "as many cards as"}


def deed_words(saying: Saying, world: World) -> str:
    """Such as "claim two 9s on kings", or "call Bo's claim"."""
    claim, words = world.table.claim, DEEDS[saying.verb][0]
    accused = seats_in((saying.whom, claim.seat if claim else None))
    is_lead = saying.when in ("leading", "starting")
    if saying.verb == "claim" and (cards := cards_words(saying, world.table)):
        words = f"{'open with' if is_lead else 'claim'} {cards}"
        words += f" on {plural(saying.on)}" if saying.on else ""
    elif saying.verb in ("claim", "turn") and is_lead:
        words = "lead"
    elif saying.verb == "call" and saying.what == "own":
        words = "call their own claim"
    elif saying.verb == "call" and accused and not world.is_made_up:
        words = f"call {world.name(accused[0])}'s claim"
    elif saying.verb == "discard" and isinstance(saying.count, int):
        cards = claim_words(saying.count, next(iter(saying.ranks), None))
        words = f"discard {cards.replace('cards', 'of a kind')}"
    elif saying.verb == "discard" and saying.ranks:
        words = f"discard the {either(saying.ranks)}"
    return f"{words} out of turn" if saying.when == "out of turn" else words


def cards_words(saying: Saying, table: Table) -> str:
    """Empty if the clause says nothing of the cards."""
    unit = table.options.claim_by
    if saying.what == "hand":
        return f"their whole hand as {either(saying.ranks)}" if saying.ranks else "their whole hand"
    if isinstance(saying.count, int):
        cards = claim_words(saying.count, next(iter(saying.ranks), None))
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


def rules_of(saying: Saying, table: Table) -> str:
    """For a deed that the engine accepts, and so names no rule for."""
    if saying.verb not in ("claim", "turn"):
        return DEEDS[saying.verb][1]
    is_big = isinstance(saying.count, int) and saying.count > table.pack.claimable_copies
    if (saying.ranks or saying.step) and not is_big:
        return f"{table.demand.rule} sequence wrap max_cards"
    if cards_words(saying, table):
        return "min_cards max_cards" if saying.count == 1 else "max_cards min_cards"
    return "steal_lead turn" if saying.when == "out of turn" else "turn passing"


def why_these_ranks(table: Table) -> str:
    """Empty where the rule's own words say it best."""
    demand = table.demand
    if demand.kind != "after" or len(demand.ranks) > 1 or len(table.allowed) > 3:
        return ""
    return f"After {plural(demand.ranks[0])} come {either(table.allowed)}."
