"""The story of one game, told from its stored outcomes, which hold no secrets."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import claim_words
from cheat_ref.ledger.amendments import TIMELESS, Amend, Recast, Unamend, Unvoid, Void
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import overruled_seats
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import joined, ordinal, truthy
from cheat_ref.wording.game_log import handicap_words
from cheat_ref.wording.narration import pickup_words, sentence, whoever

_MOST_TURNING_POINTS = 5
_NOTABLE_PILE = 3
_RULINGS = (did.RuleChanged, did.Overruled, did.Noted, did.Fouled, did.Penalised, did.Left)
_DEEDS = {Unamend: "Amendment taken back", Void: "Voided", Unvoid: "Unvoided"}


class Moment(NamedTuple):
    statement: int
    text: str


class Recap(NamedTuple):
    hands: dict[str, list[int | None]]  # from the deal, then after each statement; None: unsure
    turning_points: list[Moment]
    rulings: list[Moment]  # rule changes, overrulings, fouls and notes
    amendments: list[str]
    note: str

    @property
    def lines(self) -> list[str]:
        moments = sorted(self.turning_points + self.rulings)
        return truthy((self.note, *(moment.text for moment in moments), *self.amendments))

    def as_json(self) -> dict[str, Any]:
        return {
            "hands_over_time": self.hands,
            "turning_points": [moment._asdict() for moment in self.turning_points],
            "rulings": [moment._asdict() for moment in self.rulings],
            "amendments": self.amendments,
        }


def facts(record: Record, with_date: bool = True) -> str:
    """When, under which rules, and anything that sets the game apart."""
    marks = (
        record.status != "finished" and record.status,
        record.virtual and "virtual",
        handicap_words(record),
        record.friendly and "friendly",
        record.void and "void",
        record.opening.setup is None and "result only",
        record.has_gaps and "with gaps",
    )
    when = with_date and date_words(record.played)
    return ", ".join(truthy((when, f"{record.rules.name} rules", *marks)))


def recap(record: Record) -> Recap:
    setup = record.opening.setup
    counts = [setup.counts, *(move.hands for move in record.moves)] if setup else []
    call_word = record.opening.rules.options.call_word
    weighed = sorted(_weighed_moments(record), reverse=True)[:_MOST_TURNING_POINTS]
    weighed.sort(key=lambda each: (each[1].statement, each[0]))
    return Recap(
        hands={name: [each[seat] for each in counts] for seat, name in enumerate(record.names)},
        turning_points=[moment for _, moment in weighed],
        rulings=[
            Moment(number, sentence(move.outcomes, record.names, call_word))
            for number, move in enumerate(record.moves, 1)
            if any(isinstance(outcome, _RULINGS) for outcome in move.outcomes)
        ],
        amendments=[*_amendments(record), *_as_played(record)],
        note=record.note,
    )


def _weighed_moments(record: Record) -> Iterator[tuple[int, Moment]]:
    """Big pickups, last claims that were caught, and going out, each with how much it mattered."""
    names = record.names
    before: Sequence[int | None] = [None] * len(names)  # the hands
    for number, move in enumerate(record.moves, 1):
        pickup = next((each for each in move.outcomes if isinstance(each, did.PickedUp)), None)
        taken = _at_least(pickup) if pickup else 0
        for outcome in move.outcomes:
            match outcome:
                case did.Judged() if taken >= _NOTABLE_PILE or before[outcome.claimant] == 0:
                    foiled = not outcome.honest and before[outcome.claimant] == 0
                    text = _challenge_words(outcome, names, pickup, foiled)
                    yield taken + (50 if foiled else 0), Moment(number, text)
                case did.WentOut(seat, place) if record.places and record.places[seat] != place:
                    continue  # the result was amended
                case did.WentOut(seat, place):
                    text = f"{names[seat]} went out {ordinal(place)}."
                    yield (1000 if place == 1 else 10), Moment(number, text)
                case did.Hoarded(seat):
                    yield 1000, Moment(number, f"{names[seat]} lost by hoarding a set.")
        before = move.hands


def _at_least(pickup: did.PickedUp) -> int:
    """How many cards were taken. A pile of unknown size is worth a mention, but comes last."""
    if pickup.count is None:
        return max(_NOTABLE_PILE, min(pickup.between or [0]))
    return pickup.count


def _challenge_words(
    judged: did.Judged, names: tuple[str, ...], pickup: did.PickedUp | None, foiled: bool
) -> str:
    claimant, caller = names[judged.claimant], whoever(judged.caller, names)
    claim, cards = claim_words(judged.count, judged.rank), pickup_words(pickup) if pickup else ""
    theirs = f"{claimant}'s {claim.removeprefix('some ')}"
    if judged.bet:
        cost = "rightly" if judged.honest else f"and took {cards}"
        return f"{caller} believed {theirs}, {cost}."
    if judged.honest:
        called = theirs if judged.rank else claimant
        return f"{caller} wrongly called {called}, and took {cards}."
    about = f" about {claim}" if judged.rank else ""
    when = "trying to go out" if foiled else f"lying{about}"
    return f"{caller} caught {claimant} {when}. {claimant} took {cards}."


def _as_played(record: Record) -> Iterator[str]:
    ending = record.ending
    if isinstance(ending, did.Ended) and overruled_seats(record):
        seats = zip(ending.hands, record.names, strict=True)
        counted = sorted((cards, name) for cards, name in seats if cards is not None)
        yield f"Cards left as played: {joined(f'{name} {cards}' for cards, name in counted)}."


def _is_of_the_table(record: Record, at: datetime, said: Amend) -> bool:
    """`match`, `league` and "a friendly" only say what kind of game is being played."""
    is_during_play = bool(record.statements) and at < record.statements[-1].at
    return is_during_play and not (said.places or said.date or said.reason or said.before)


def is_amended(record: Record) -> bool:
    """In its result, players, date or scoring."""
    return any(
        (said.places or said.before or said.date or said.rules or said.friendly is not None)
        and not _is_of_the_table(record, at, said)
        for at, said in record.corrections
        if isinstance(said, Amend) and said in record.amendments
    )


def _amendments(record: Record) -> Iterator[str]:
    for position, (at, said) in enumerate(record.corrections):
        if isinstance(said, Amend) and not _is_of_the_table(record, at, said):
            # A later change of players leaves an amended result with only what it replaced.
            follows_recast = position and isinstance(record.corrections[position - 1][1], Recast)
            is_outdated = said.before and not (
                said.places or follows_recast or record.opening.setup
            )
            changed = (
                said.before and not is_outdated and "the players",
                (said.places or is_outdated) and "the result",
                said.rules and f"the rules to {said.rules.name}",
                said.date and f"the date to {date_words(said.date)}",
                said.friendly is not None and f"to {'friendly' if said.friendly else 'scored'}",
                said.league is not None and "the league",
                said.note is not None and "the note",
            )
            deed = f"Amended {joined(truthy(changed))}"
        elif isinstance(said, Unamend | Void | Unvoid):
            deed = _DEEDS[type(said)]
        else:
            continue
        when = "" if at == TIMELESS else f" on {date_words(at)}"
        yield f"{deed}{when}{f': {said.reason}' if said.reason else '.'}"
