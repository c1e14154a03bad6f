"""Rulings that one option's sentence would not settle, because other options bear on them."""

import re
from collections import defaultdict
from collections.abc import Callable

from cheat_ref.answers.case import Case, either
from cheat_ref.game.cards import JOKER, plural
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import largest_claim
from cheat_ref.game.sequence import Demand, ladder
from cheat_ref.support.text import counted, joined
from cheat_ref.wording.rule_words import worked_words
from cheat_ref.wording.rulebook import in_short

Wording = Callable[[Case], str]


def stated(*rules: str) -> Wording:
    """The rules' own sentences, and nothing more."""
    return lambda case: case.says(*rules)


def worded(template: str) -> Wording:
    """Text in which each `{rule}` stands for that rule's own sentence."""
    return lambda case: re.sub(r"\{([\w.]+)\}", lambda rule: case.says(rule[1]), template)


def if_passing(*keys: str) -> Wording:
    moot = "There is no passing in this game, so that never comes up. If you allow it: "
    return lambda case: (moot if case.options.passing == "no" else "") + case.says(*keys)


def after_call(*keys: str) -> Wording:
    """Sentences that open alike ("After a wrong call, …") are run into one."""

    def ruling(case: Case) -> str:
        clauses: dict[str, list[str]] = defaultdict(list)
        for key in keys:
            when, _, clause = case.says(key).removesuffix(".").partition(", ")
            clauses[when].append(clause)
        first, *others = clauses.values()
        if others and first[-1] == others[0][-1]:
            clauses = {when: each[:-1] for when, each in clauses.items()}
            clauses["Either way"] = first[-1:]
        return " ".join(f"{when}, {', and '.join(each)}." for when, each in clauses.items() if each)

    return ruling


def decks(case: Case) -> str:
    size = f" That makes {case.pack.size} cards in all." if case.pack_is_known else ""
    return case.says("decks") + size


def jokers(case: Case) -> str:
    if not case.options.jokers:
        return f"{case.says('jokers')} If you add some: {case.says('joker_role')}"
    return f"The deck has {counted(case.options.jokers, 'joker')}. {case.says('joker_role')}"


def sequence(case: Case) -> str:
    if case.pack.by_suit:
        free = case.options.sequence == "any"
        return "Claim any suit you like." if free else "Claim the same suit for the whole round."
    barred = ("unclaimable",) if case.options.unclaimable else ()
    return case.says("sequence", *barred)


def _after(case: Case, rank: str, dead: list[str]) -> str:
    steps = ladder(case.options, case.pack.sequence, dead)
    allowed = steps.allowed(Demand("after", (rank,)))
    if len(allowed) > 3 and set(allowed) >= set(steps.live):
        return f"Any rank may follow {plural(rank)}."
    return f"After {plural(rank)} come {either(allowed)}."


def wrap(case: Case) -> str:
    if case.pack.by_suit or case.options.sequence in ("same", "any", (0,)):
        return f"There is no going up or down in this game. {sequence(case)}"
    live = ladder(case.options, case.pack.sequence, case.dead_ranks).live
    if not live or not case.pack_is_known:
        return case.says("wrap")
    top = _after(case, live[-1], case.dead_ranks)
    bottom = _after(case, live[0], case.dead_ranks)
    return f"{top} {bottom} {case.says('wrap')}"


def dead_ranks(case: Case) -> str:
    if case.options.discards == "no" and not case.dead_ranks:
        return "Nothing is discarded in this game, so no rank drops out."
    return case.says("dead_ranks")


def min_cards(case: Case) -> str:
    return f"{case.says('min_cards')} {_largest(case)}"


def max_cards(case: Case) -> str:
    held = "" if case.options.max_cards == "hand" else " Never claim more than you hold."
    return f"{_largest(case)} {case.says('min_cards')}{held}"


def _largest(case: Case) -> str:
    most = largest_claim(case.options, case.pack)
    if case.options.max_cards != "possible" or (case.pack.by_suit and not case.pack_is_known):
        return case.says("max_cards")
    return f"Claim at most {counted(most or 0, 'card')}: no more than that could be true."


def count_lies(case: Case) -> str:
    if case.options.reveal.startswith("one-"):
        return f"{case.says('count_lies')} A call judges one card only, and not their number."
    return f"{case.says('count_lies')} If it is called, a wrong number counts as a lie."


def lying(case: Case) -> str:
    if case.options.reveal.startswith("one-"):
        return f"Any claim may be a lie, and it names one rank. {case.says('reveal')}"
    if case.pack.by_suit:
        return FIXED_RULES["lying"].sentence.replace("rank", "suit")
    wild = " A joker is never a wrong card." if case.pack.jokers and case.pack.wild_jokers else ""
    return FIXED_RULES["lying"].sentence + wild


def nothing_to_play(case: Case) -> str:
    if case.options.passing == "no":
        return f"{case.says('passing')} Put down other cards, and claim what is allowed."
    return f"Either lie or pass. {case.says('passing')}"


def passing(case: Case) -> str:
    if case.options.passing == "no":
        return case.says("passing")
    return f"{case.says('passing')} A leader who may claim anything can't pass."


def steal_lead(case: Case) -> str:
    if case.options.steal_lead:
        return f"{case.says('steal_lead')} Once a round is open, everyone waits their turn."
    return "Nobody may play out of turn, even to open a round: the cards go back."


def callers(case: Case) -> str:
    return f"{worked_words('callers', case.options, case.players)} {case.says('call_window')}"


def _penalties(case: Case) -> str:
    options = case.options
    keys = (
        options.loser_takes != "pile" and "loser_takes",
        options.penalty_draw and "penalty_draw",
    )
    return "".join(f" {case.says(key)}" for key in keys if key)


def wrong_call(case: Case) -> str:
    takes = "takes the whole pile" if case.options.loser_takes == "pile" else "loses the call"
    forfeit = f" {case.says('wrong_call_forfeit')}" if case.options.wrong_call_forfeit else ""
    penalty = f"Whoever calls an honest claim {takes}.{_penalties(case)}{forfeit}"
    return f"{penalty} {case.says('lead_after_honest')}"


def pickup(case: Case) -> str:
    forfeit = f" {case.says('caught_forfeit')}" if case.options.caught_forfeit else ""
    return case.says("pickup") + _penalties(case) + forfeit


def caught(case: Case) -> str:
    takes = "A caught liar takes the whole pile. " if case.options.caught_forfeit else ""
    if case.options.loser_takes != "pile":
        takes = f"{case.says('loser_takes')} "
    return takes + case.says("caught_forfeit")


def if_discarding(*keys: str) -> Wording:
    """What makes a set is moot where none may be laid down."""
    return lambda case: case.says("discards") if case.options.discards == "no" else case.says(*keys)


def unclaimable(case: Case) -> str:
    hidden = case.pack.jokers and JOKER not in case.pack.sequence
    return case.says("unclaimable") + (" Jokers are not a rank." if hidden else "")


def how_to_play(case: Case) -> str:
    return " ".join(in_short(case.rules, case.players))


def scoring(case: Case) -> str:
    extras = [key for key in OPTIONS if key.startswith("scoring.") and case.options[key]]
    return case.says(*dict.fromkeys(["scoring.places", *extras]))


def ranks(case: Case) -> str:
    if case.seen and isinstance(case.options.ranks, str):
        return f"This deck has {joined(map(plural, case.pack.ranks))}."
    return case.says("ranks")


BLUFFING = "You may lie on any turn, even holding the right cards, and you never have to be honest."
GAME_OVER = (
    "Once the game is over, nobody plays or calls: only notes and corrections are taken. "
    "If it ended by mistake, `undo` reopens it."
)
NOTATION = (
    "Type a claim as a count and a rank, like `2 7`, and a call like `Bo calls`, then `lie` or "
    "`honest`. A line that is unclear is never guessed at, and `help` lists the rest."
)
WINNING = (
    "Be first to get rid of all your cards, with a last claim that survives any call. {play_until}"
)
TIES = (
    "Players still in at the end are placed by fewest cards, and equal hands share a place. "
    "{scoring.places}"
)
