"""The ruling on a topic, where it depends on more than its rules' own sentences."""

from collections import defaultdict

from cheat_ref.answers.case import Case, either
from cheat_ref.game.cards import JOKER, plural
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import largest_claim
from cheat_ref.game.sequence import Demand, ladder
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.wording.rule_words import worked_words
from cheat_ref.wording.rulebook import in_short

_NO_PASSING = "There is no passing in this game, so that never comes up. If you allow it:"


def worked_out(name: str, rules: tuple[str, ...], case: Case) -> str:
    """For a topic that has no set words. Unless more needs saying, its first rule's sentence."""
    if rules[0].startswith(("lead_after", "rank_after")):
        return _after_a_call(rules, case)
    for subject in (_of_the_pack, _of_claims, _of_turns, _of_calls):
        if words := subject(name, case):
            return words
    return case.says(rules[0])


def _of_the_pack(name: str, case: Case) -> str:
    options, says = case.options, case.says
    match name:
        case "decks" if case.pack_is_known:
            return f"{says('decks')} That makes {case.pack.size} cards in all."
        case "ranks" if case.seen and isinstance(options.ranks, str):
            return f"This deck has {joined(map(plural, case.pack.ranks))}."
        case "jokers" | "joker_role" if options.jokers:
            return f"The deck has {counted(options.jokers, 'joker')}. {says('joker_role')}"
        case "jokers" | "joker_role":
            return f"{says('jokers')} If you add some: {says('joker_role')}"
        case "discards" | "set_size" if options.discards == "no":
            return says("discards")
        case "discards":
            return says("discards", "set_size", "dead_ranks")
        case "set_size":
            return says("set_size", "discards")
        case "dead_ranks" if options.discards == "no" and not (case.seen and case.seen.dead_ranks):
            return "Nothing is discarded in this game, so no rank drops out."
    return ""


def _of_claims(name: str, case: Case) -> str:
    options, says, pack = case.options, case.says, case.pack
    judges_one_card = options.reveal.startswith("one-")
    match name:
        case "sequence":
            return _sequence(case)
        case "wrap" if pack.by_suit or options.sequence in ("same", "any", (0,)):
            return f"There is no going up or down in this game. {_sequence(case)}"
        case "wrap" if case.pack_is_known:
            return " ".join((*_at_the_ends(case), says("wrap")))
        case "unclaimable" if pack.jokers and JOKER not in pack.sequence:
            return f"{says('unclaimable')} Jokers are not a rank."
        case "min_cards":
            return f"{says('min_cards')} {_largest(case)}"
        case "max_cards":
            held = "" if options.max_cards == "hand" else "Never claim more than you hold."
            return f"{_largest(case)} {says('min_cards')} {held}"
        case "count_lies" if judges_one_card:
            return f"{says('count_lies')} A call judges one card only, and not their number."
        case "count_lies":
            return f"{says('count_lies')} If it is called, a wrong number counts as a lie."
        case "lying" if judges_one_card:
            return f"Any claim may be a lie, and it names one rank. {says('reveal')}"
        case "lying" if pack.by_suit:
            return says("lying").replace("rank", "suit")
        case "lying" if pack.jokers and pack.wild_jokers:
            return f"{says('lying')} A joker is never a wrong card."
    return ""


def _sequence(case: Case) -> str:
    if case.pack.by_suit:
        free = case.options.sequence == "any"
        return "Claim any suit you like." if free else "Claim the same suit for the whole round."
    return case.says(*truthy(["sequence", case.options.unclaimable and "unclaimable"]))


def _at_the_ends(case: Case) -> list[str]:
    """What follows the top rank, and the bottom one."""
    steps = ladder(case.options, case.pack.sequence, case.seen.dead_ranks if case.seen else ())
    sentences = []
    for rank in (*steps.live[-1:], *steps.live[:1]):
        allowed = steps.allowed(Demand("after", (rank,)))
        if len(allowed) > 3 and set(allowed) >= set(steps.live):
            sentences.append(f"Any rank may follow {plural(rank)}.")
        else:
            sentences.append(f"After {plural(rank)} come {either(allowed)}.")
    return sentences


def _largest(case: Case) -> str:
    if case.options.max_cards != "possible" or (case.pack.by_suit and not case.pack_is_known):
        return case.says("max_cards")
    most = largest_claim(case.options, case.pack) or 0
    return f"Claim at most {counted(most, 'card')}: no more than that could be true."


def _of_turns(name: str, case: Case) -> str:
    says, may_pass = case.says, case.options.passing != "no"
    moot = "" if may_pass else _NO_PASSING
    match name:
        case "steal_lead" if case.options.steal_lead:
            return f"{says('steal_lead')} Once a round is open, everyone waits their turn."
        case "steal_lead":
            return "Nobody may play out of turn, even to open a round: the cards go back."
        case "passing" if may_pass:
            return f"{says('passing')} A leader who may claim anything can't pass."
        case "nothing-to-play" if may_pass:
            return f"Either lie or pass. {says('passing')}"
        case "nothing-to-play":
            return f"{says('passing')} Put down other cards, and claim what is allowed."
        case "pass_moves_rank":
            return f"{moot} {says('pass_moves_rank')}"
        case "round_ends":
            return f"{moot} {says('round_ends', 'passed_pile')}"
        case "passed_pile":
            return f"{moot} {says('passed_pile', 'round_ends')}"
        case "how-to-play":
            return " ".join(in_short(case.rules, case.players))
    return ""


def _of_calls(name: str, case: Case) -> str:
    options, takes_part = case.options, case.options.loser_takes != "pile"
    penalties = (takes_part and "loser_takes", options.penalty_draw and "penalty_draw")
    match name:
        case "callers":
            return f"{worked_words('callers', options, case.players)} {case.says('call_window')}"
        case "pickup":
            forfeit = options.caught_forfeit and "caught_forfeit"
            return case.says(*truthy(["pickup", *penalties, forfeit]))
        case "wrong-call":
            forfeit = options.wrong_call_forfeit and "wrong_call_forfeit"
            loses = "loses the call" if takes_part else "takes the whole pile"
            rest = case.says(*truthy([*penalties, forfeit, "lead_after_honest"]))
            return f"Whoever calls an honest claim {loses}. {rest}"
        case "caught_forfeit" if takes_part:
            return case.says("loser_takes", "caught_forfeit")
        case "caught_forfeit" if options.caught_forfeit:
            return f"A caught liar takes the whole pile. {case.says('caught_forfeit')}"
        case "scoring.places":
            extras = [key for key in OPTIONS if key.startswith("scoring.") and options[key]]
            return case.says(*dict.fromkeys(["scoring.places", *extras]))
    return ""


def _after_a_call(rules: tuple[str, ...], case: Case) -> str:
    """Sentences that open alike ("After a wrong call, …") are run into one."""
    clauses: dict[str, list[str]] = defaultdict(list)
    for key in rules:
        when, _, clause = case.says(key).removesuffix(".").partition(", ")
        clauses[when].append(clause)
    first, *others = clauses.values()
    if others and first[-1] == others[0][-1]:
        clauses = {when: each[:-1] for when, each in clauses.items()}
        clauses["Either way"] = first[-1:]
    return " ".join(f"{when}, {', and '.join(each)}." for when, each in clauses.items() if each)
