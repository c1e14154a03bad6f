"""What happened, in sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple, TypeAlias

from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import RANK_OF, SUIT_OF, Cards, card_face, claim_words, plural
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.statements import Call, Drop, Fix, Insert, Redo, Statement, Undo
from cheat_ref.game.stored import Holder, Seat
from cheat_ref.game.timeline import Change, T
from cheat_ref.game.view import View
from cheat_ref.support.text import counted, joined, ordinal, truthy

Tone: TypeAlias = Literal[
    "plain", "strong", "good", "bad", "warning", "faint", "accent", "highlight", "alarm"
]

_MOST_MOVED = 2


class Phrase(NamedTuple):
    text: str
    tone: Tone = "plain"


Line: TypeAlias = Sequence[Phrase]

# The outcomes that are always told in the same words, but for the name of their seat.
_SET_PHRASES: dict[type, Phrase] = {
    did.TurnedUp: Phrase("Those are {name}'s last cards, so they are turned up.", "warning"),
    did.Passed: Phrase("{name} passes."),
    did.PassedOut: Phrase("The round is passed out."),
    did.Leads: Phrase("{name} leads."),
    did.Believed: Phrase("{name} believes it."),
    did.Peeked: Phrase("{name} peeks, and gives up the call."),
    did.Stood: Phrase("{name}'s claim stands."),
    did.TakenBack: Phrase("Objection! {name} stole the lead, and takes it back.", "warning"),
    did.Penalised: Phrase("Penalty against {name}.", "warning"),
    did.Overruled: Phrase("(Allowed by the table.)", "warning"),
    did.LostTrack: Phrase("From here on, only counts are followed.", "faint"),
    did.SatOut: Phrase("{name} sits out, and is passed over."),
    did.CameBack: Phrase("{name} is back in."),
    did.Abandoned: Phrase("The game is abandoned, and won't be scored.", "warning"),
    did.TurnSet: Phrase("It is {name}'s turn."),
    did.AlreadyOut: Phrase("{name} is out already.", "faint"),
    did.Lost: Phrase("{name} loses.", "bad"),
}


def narrate(outcomes: Sequence[Outcome], names: Sequence[str], call_word: str) -> list[Phrase]:
    phrases = []
    for missed, run in groupby(outcomes, _is_missed):
        if not missed:
            phrases += [_phrase(outcome, names, call_word) for outcome in run]
        elif not any(isinstance(each, did.Gap) for each in outcomes):  # which says it already
            who = joined(names[each.seat] for each in run if isinstance(each, did.Claimed))
            phrases.append(Phrase(f"{who} played in the gap.", "warning"))
    return [phrase for phrase in phrases if phrase.text]


def _is_missed(outcome: Outcome) -> bool:
    return isinstance(outcome, did.Claimed) and outcome.missed


def whoever(seat: Seat | None, names: Sequence[str]) -> str:
    return "Someone" if seat is None else names[seat]


def cards_words(cards: Span) -> str:
    """5 cards, 6 to 12 cards, an unknown number of cards."""
    if cards.sure is not None:
        return counted(cards.sure, "card")
    return "an unknown number of cards" if cards.is_wide else f"{cards.least} to {cards.most} cards"


def holder_words(holder: Holder, names: Sequence[str]) -> str:
    if isinstance(holder, int):
        return names[holder]
    return {"burned": "the burned pile", "aside": "the pile set aside"}.get(holder, f"the {holder}")


def sentence(outcomes: Sequence[Outcome], names: Sequence[str], call_word: str) -> str:
    return " ".join(phrase.text for phrase in narrate(outcomes, names, call_word))


def echo(
    statement: Statement, change: Change[T], names: Sequence[str], call_word: str
) -> list[Phrase]:
    """What a line did, so that a slip is seen at once."""

    def told(steps: Sequence[T]) -> list[Phrase]:
        return [phrase for step in steps for phrase in narrate(step.outcomes, names, call_word)]

    number, added, removed = change.start + 1, change.added, change.removed
    later = len(added) if isinstance(statement, Drop) else len(added) - 1
    again = [Phrase(f"({counted(later, 'later line')} ruled again.)", "faint")] if later > 0 else []
    again += islice(_moved(statement, change, later, names), _MOST_MOVED)
    match statement:
        case Fix():
            return [Phrase(f"Line {number} is now:", "warning"), *told(added[:1]), *again]
        case Insert():
            return [Phrase(f"New line {number}:", "warning"), *told(added[:1]), *again]
        case Drop():
            dropped = _faint(told(removed[:1]))
            return [Phrase(f"Dropped line {number}:", "warning"), *dropped, *again]
        case Undo() | Redo():
            verb = "Took back" if isinstance(statement, Undo) else "Restored"
            if added and removed:
                return [Phrase(f"{verb} the correction at line {number}.", "warning")]
            return [Phrase(f"{verb}:", "warning"), *told(added), *_faint(told(removed))]
    return told(added)


def _moved(
    statement: Statement, change: Change[T], later: int, names: Sequence[str]
) -> Iterator[Phrase]:
    """The table saw who really did each thing, so a correction that changes it may be a slip."""
    is_late_call = isinstance(statement, Insert) and isinstance(statement.play, Call)
    for back in range(-min(later, len(change.removed)), 0):
        line = change.start + len(change.added) + back + 1
        before, after = change.removed[back].outcomes, change.added[back].outcomes
        was, now = _doer(before, did.PickedUp, names), _doer(after, did.PickedUp, names)
        if was and now and was != now:
            yield Phrase(f"{now} now takes the pile at line {line}, not {was}.", "warning")
        was, now = _doer(before, did.Claimed, names), _doer(after, did.Claimed, names)
        if is_late_call and was and now and was != now:
            yield Phrase(f"The claim at line {line} is now {now}'s, not {was}'s.", "warning")


def _doer(
    outcomes: Sequence[Outcome], kind: type[did.PickedUp | did.Claimed], names: Sequence[str]
) -> str | None:
    seat = next((each.seat for each in outcomes if isinstance(each, kind)), None)
    return None if seat is None else names[seat]


def _faint(phrases: list[Phrase]) -> list[Phrase]:
    return [Phrase(phrase.text, "faint") for phrase in phrases]


def allowed_words(seen: View) -> str:
    """7s, 8s or 9s; any rank; any rank but jacks, queens or kings."""
    how = ", face up" if seen.face_up else ""
    if not seen.any_rank:
        return joined(map(plural, seen.allowed), "or") + how
    but = f" but {joined(map(plural, seen.barred), 'or')}" if seen.barred else ""
    return f"any {seen.rules.options.claim_by}{but}{how}"


def pickup_words(taken: did.PickedUp) -> str:
    cards = Span(*taken.between) if taken.between else exactly(taken.count or 0)
    whole = "part of the pile" if taken.part else "the pile"
    return whole if cards.is_wide else cards_words(cards)


def faces(cards: Cards) -> str:
    return " ".join(map(card_face, cards))


def full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def game_over(winners: Sequence[str]) -> Phrase:
    if not winners:
        return Phrase("Game over. Who won is not known yet.", "strong")
    result = "wins!" if len(winners) == 1 else "tie for first."
    return Phrase(f"Game over: {joined(winners)} {result}", "good")


def _miscount(judged: did.Judged) -> str:
    """One card of several may be all that the rules turn up, but then a right one is no lie."""
    shown, count = judged.shown, judged.count
    if judged.honest or not shown or count in (None, len(shown)):
        return ""
    if len(shown) == 1 and judged.rank not in (RANK_OF[shown[0]], SUIT_OF[shown[0]]):
        return ""
    return f", which is {counted(len(shown), 'card')} and not {count}"


def _phrase(outcome: Outcome, names: Sequence[str], call_word: str) -> Phrase:
    match outcome:
        case did.Claimed(seat, None, None):
            return Phrase(f"{names[seat]} plays something.", "strong")
        case did.Claimed(seat, count, rank, face_up=True):
            claim = claim_words(count, rank)
            return Phrase(f"{names[seat]} opens with {claim}, face up.", "strong")
        case did.Drew(seat, count):
            cards = "from the stock" if count is None else counted(count, "card")
            return Phrase(f"{'The caller' if seat is None else names[seat]} draws {cards}.")
        case did.Called(seat, claimant, force=True):
            return Phrase(f"{whoever(seat, names)} forces {names[claimant]}.", "strong")
        case did.Forced(claimant, rank, showed):
            card = f"one of the {plural(rank)}" if rank else "such a card"
            verb = "shows" if showed else "can't show"
            return Phrase(f"{names[claimant]} {verb} {card}.", "good" if showed else "bad")
        case did.Claimed(seat, count, rank):  # a stolen lead is for the table to notice
            return Phrase(f"{names[seat]} claims {claim_words(count, rank)}.", "strong")
        case did.Called(seat, claimant, bet=True):
            bettor = whoever(seat, names)
            return Phrase(f"{bettor} bets that {names[claimant]} is honest.", "strong")
        case did.Called(seat, _, _, beaten):
            tie = f" (ahead of {joined(names[each] for each in beaten)})" if beaten else ""
            call = f"{whoever(seat, names)}{tie} calls {call_word}"
            return Phrase(full_stop(call.strip()), "strong")
        case did.Judged(claimant=claimant, honest=honest, shown=shown, under=under):
            cards = f": {faces(shown)}" if shown else ""
            cards += _miscount(outcome)
            cards += f" (under that: {faces(under)})" if under else ""
            verdict = "was honest" if honest else "was lying"
            return Phrase(f"{names[claimant]} {verdict}{cards}.", "good" if honest else "bad")
        case did.PickedUp(seat, _, holds):
            taker = "The caller" if seat is None else names[seat]
            in_hand = "" if holds is None else f" ({holds} in hand)"
            return Phrase(f"{taker} takes {pickup_words(outcome)}{in_hand}.")
        case did.Burned(count):
            return Phrase(f"The pile{'' if count is None else f' of {count}'} is burned.")
        case did.Discarded(seat, rank, count, skipped):
            gone = " They leave the sequence." if skipped else ""
            return Phrase(f"{names[seat]} discards {claim_words(count, rank)}.{gone}", "strong")
        case did.Hoarded(seat, rank):
            deed = f"led {plural(rank)} while holding a set of them"
            return Phrase(f"{names[seat]} {deed}, and loses the game.", "bad")
        case did.Recounted(seat, was, now, stock):
            whose = f"The {'stock' if stock else 'pile'}" if seat is None else names[seat]
            instead = "" if was in (now, None) else f", not {was}"
            return Phrase(f"{whose} has {counted(now, 'card')}{instead}.")
        case did.Synced(hands, pile, turn, on):
            held = zip((*names, "pile"), (*hands, pile), strict=True)
            counts = [f"{name} {cards}" for name, cards in held if cards is not None]
            rest = (on and f"on {plural(on)}", turn is not None and f"{names[turn]}'s turn")
            return Phrase(f"Caught up: {', '.join((*counts, *truthy(rest))) or 'nothing is sure'}.")
        case did.Gave(seat, count, to):
            return Phrase(f"{names[seat]} gives {counted(count, 'card')} to {names[to]}.")
        case did.Fouled(seat, text):
            return Phrase(full_stop(f"Foul by {names[seat]}{text and ': '}{text}"), "warning")
        case did.RuleChanged(key, value):
            return Phrase(f"New rule: {full_stop(OPTIONS[key].sentence(value))}", "warning")
        case did.Noted(text):
            return Phrase(f"Note: {text}", "faint")
        case did.Forfeit(seat, text):
            return Phrase(full_stop(f"{names[seat]}'s forfeit: {text}"), "warning")
        case did.Left(seat, count):
            cards = "their cards" if count is None else counted(count, "card")
            return Phrase(f"{names[seat]} leaves, and sets {cards} aside.")
        case did.Shared(seat, _, pile) if pile != 0:
            return Phrase(f"{names[seat]}'s cards go on the pile.")
        case did.Shared(seat, gains):
            shares = zip(names, gains, strict=True)
            dealt = joined(f"{count or 'some'} to {name}" for name, count in shares if count != 0)
            return Phrase(f"{names[seat]}'s cards go round: {dealt}.")
        case did.Returned(seat, needed):
            name = names[seat]
            return Phrase(f"Play needs {name} back." if needed else f"{name} is back.")
        case did.WentOut(seat, place):
            return Phrase(f"{names[seat]} is out, in {ordinal(place)} place!", "good")
        case did.Ended(places):
            return game_over([names[seat] for seat, place in enumerate(places) if place == 1])
        case did.Gap(spoken):
            return Phrase("Some turns went by unrecorded." if spoken else "", "warning")
        case did.Deduced(holder, count):
            return Phrase(f"So {holder_words(holder, names)} has {count}.", "good")
        case did.GaveWay(_, beyond, widened):
            off = f"That is {abs(beyond)} {'more' if beyond > 0 else 'fewer'} than seemed possible"
            others = joined(holder_words(each, names) for each in widened)
            return Phrase(f"{off}{others and f', so {others} may be out by as many'}.", "warning")
        case did.RecordingOnly(calls):
            kept = "only calls, sets and the winner" if calls else "every claim"
            return Phrase(f"Recording {kept} from here.", "warning")
    text, tone = _SET_PHRASES[type(outcome)]
    return Phrase(text.format(name=whoever(getattr(outcome, "seat", None), names)), tone)
