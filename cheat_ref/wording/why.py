"""The last ruling or refusal, step by step, each step with its rule. Public facts only."""

from collections.abc import Iterator
from typing import NamedTuple

from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words, plural
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import Note
from cheat_ref.game.table import Table
from cheat_ref.game.view import view
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import joined
from cheat_ref.wording.citation import cite, rule_sentence
from cheat_ref.wording.narration import allowed_words, full_stop, sentence

_RULE_BEHIND: dict[type, str] = {
    did.Passed: "passing",
    did.Forced: "forcing",
    did.TurnedUp: "last_claim",
    did.PassedOut: "round_ends",
    did.Believed: "believe_bet",
    did.Peeked: "peeking",
    did.Stood: "no_claim",
    did.TakenBack: "steal_lead",
    did.Discarded: "discards",
    did.Hoarded: "discards",
    did.Penalised: "conduct",
    did.Fouled: "conduct",
    did.WentOut: "last_call",
    did.Ended: "play_until",
}
_RANK_RULES = ("first_rank", "rank_after_lie", "rank_after_honest")


class Reason(NamedTuple):
    fact: str
    rule: str = ""
    because: str = ""  # the rule in words, and where it was set


def explain(game: LiveGame, refusal: Refusal | None) -> list[Reason]:
    """The reasons for `refusal`, or else for the last statement that was more than a note."""
    table = game.table
    if refusal:
        advice = [Reason(each) for each in (refusal.way_on_words, refusal.advice) if each]
        return [_reason(f"Refused: {refusal.message}", refusal.rule, table), *advice]
    rulings = (n for n, step in enumerate(game.steps, 1) if not isinstance(step.play, Note))
    number = max(rulings, default=0)
    if not number:
        turn = table.turn
        starter = "Anyone may start." if turn is None else f"{table.names[turn]} starts."
        return [_reason(starter, "first_player", table), *_why_these_ranks(table)]
    before, after = game.table_after(number - 1), game.table_after(number)
    return [*_steps(before, after), *_why_this_turn(after), *_why_these_ranks(table)]


def _reason(fact: str, rule: str, table: Table) -> Reason:
    if not rule:
        return Reason(fact)
    words = rule_sentence(rule, table.options)
    return Reason(fact, rule, f"{full_stop(words)} ({cite(rule, table.rules)})")


def _steps(before: Table, after: Table) -> Iterator[Reason]:
    names, claim = after.names, before.claim
    challenged = any(isinstance(each, did.Called | did.Judged) for each in after.outcomes)
    if claim and challenged and not any(isinstance(each, did.Gap) for each in after.outcomes):
        yield Reason(f"{names[claim.seat]} claimed {claim_words(claim.size, claim.rank)}.")
    for outcome in after.outcomes:
        fact = sentence([outcome], names, after.options.call_word)
        if isinstance(outcome, did.Leads) and outcome.pointed != outcome.seat:
            fact = f"{names[outcome.pointed]} would lead, but can't play, so {fact}"
        if because := _assumed(outcome, after):
            yield Reason(fact or "Some turns went by unrecorded.", because=because)
        else:
            yield _reason(fact, _rule_behind(outcome, before, after), after)


def _assumed(outcome: Outcome, after: Table) -> str:
    """What the referee took for granted, where that and no rule is the reason."""
    match outcome:
        case did.Gap():
            return "Anything may have happened, except that anyone went out or laid a set down."
        case did.Claimed(missed=True) if any(isinstance(each, did.Gap) for each in after.outcomes):
            return "A call needs a claim before it."
        case did.Claimed(missed=True):
            return "A turn in a gap is taken for one claim that could be true, which nobody called."
        case did.Deduced() | did.GaveWay():
            return "The counts always add up to the deck, and the table's count is believed."
    return ""


def _rule_behind(outcome: Outcome, before: Table, after: Table) -> str:
    judged = next((each for each in after.outcomes if isinstance(each, did.Judged)), None)
    match outcome:
        case did.Claimed(stolen=True):
            return "steal_lead"
        case did.Claimed(face_up=True):
            return "opening"
        case did.Called(force=True):
            return "forcing"
        case did.Drew(rule=rule):
            return rule
        case did.PickedUp(part=True):
            return "loser_takes"
        case did.Stood() if any(isinstance(each, did.Claimed) for each in after.outcomes):
            return "last_claim"
        case did.Claimed():
            return "" if did.Overruled() in after.outcomes else _rank_rule(before)
        case did.Called(bet=bet, beaten=beaten):
            return "believe_bet" if bet else "call_tie" if beaten else "callers"
        case did.Judged():
            return "reveal" if after.options.reveal.startswith("one-") else "lying"
        case did.PickedUp() | did.Burned() if judged:
            return "believe_bet" if judged.bet else "pickup"
        case did.Burned():
            return "passed_pile"
        case did.Leads(rule=rule):
            return "passed_pile" if rule == "round_ends" else rule
        case did.Forfeit(_, text):
            keys = ("caught_forfeit", "wrong_call_forfeit", "loser_forfeit")
            in_order = keys[::-1] if after.over or (judged and judged.honest) else keys
            return next((key for key in in_order if after.options[key] == text), keys[0])
        case did.RuleChanged(key):
            return key
    return _RULE_BEHIND.get(type(outcome), "")


def _rank_rule(table: Table) -> str:
    return table.demand.rule if table.demand.rule in _RANK_RULES else "sequence"


def _why_this_turn(table: Table) -> Iterator[Reason]:
    if table.challenge:
        yield _reason("Play waits for the outcome.", "verdict", table)
    elif table.claim and table.in_last_call:
        yield _reason(f"{table.names[table.claim.seat]} is not out yet.", "last_call", table)
    elif table.turn is not None and not any(isinstance(each, did.Leads) for each in table.outcomes):
        yield _reason(f"It is {table.names[table.turn]}'s turn.", "turn", table)


def _why_these_ranks(table: Table) -> Iterator[Reason]:
    seen = view(table)
    if not seen.allowed:
        return
    ranks = allowed_words(seen)
    if seen.face_up:
        yield _reason(f"The next claim may be {ranks}.", "opening", table)
        return
    if table.demand.rule == "round_ends":
        yield Reason(f"After a passed-out round, the next claim may be {ranks}.")
    else:
        yield _reason(f"The next claim may be {ranks}.", table.demand.rule, table)
    if table.demand.kind == "after" and table.demand.rule != "sequence":
        last = joined(map(plural, table.demand.ranks), "or")
        yield _reason(f"The last rank claimed was {last}.", "sequence", table)
    if table.options.unclaimable:
        yield _reason("Some ranks are stepped over.", "unclaimable", table)
    if table.dead_ranks:
        dead = joined(map(plural, table.dead_ranks))
        yield _reason(f"The {dead} are all discarded.", "dead_ranks", table)
