"""A game's standing statements as `log` numbers them, with secret cards left out."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cheat_ref.game.outcomes import RuleChanged
from cheat_ref.game.view import face_down
from cheat_ref.language.header import handicaps_of
from cheat_ref.language.writer import spelt_out, write
from cheat_ref.ledger.amendments import Looked
from cheat_ref.ledger.records import Record
from cheat_ref.support.text import joined
from cheat_ref.wording.narration import sentence


class Numbered(NamedTuple):
    number: int
    line: str  # in the notation, with names and ranks filled in
    text: str  # what happened


def numbered(record: Record) -> Iterator[Numbered]:
    concealed, call_word = record.concealed, record.opening.rules.options.call_word
    for number, move in enumerate(record.moves, 1):
        play = spelt_out(move.play, move.outcomes)
        line = write(face_down(play) if concealed else play, record.names)
        yield Numbered(number, line, sentence(move.outcomes, record.names, call_word))
        for outcome in move.outcomes:
            if isinstance(outcome, RuleChanged) and outcome.key == "call_word":
                call_word = str(outcome.value)


def exposure_words(record: Record) -> str:
    """In a virtual game, how and where hidden cards were seen."""
    places: dict[Looked | None, dict[str, None]] = defaultdict(dict)
    for statements, how in record.sightings:
        places[how][f"after line {statements}" if statements else "at the start"] = None
    return " ".join(f"{sighting_words(how, record)} {joined(at)}." for how, at in places.items())


def handicap_words(record: Record) -> str:
    handicaps = handicaps_of(record.opening.setup, record.names) if record.opening.setup else []
    listed = ", ".join(
        f"{name} {fewer}" if fewer > 0 else f"{name} {-fewer} extra" for name, fewer in handicaps
    )
    return listed and f"handicap {listed}"


def sighting_words(how: Looked | None, record: Record) -> str:
    if how is None:
        return "Cards were shown and then hidden again"
    if how.seat is None:
        return "An answer, or a restored backup, gave hidden cards away"
    return f"{record.names[how.seat]}'s hand was shown on the laptop"
