"""Reading what a table says, where the written notation finds no meaning in a line.

Every reading that accounts for every word is tried on the table. A line is understood only if
all those that make sense come to the same thing.
"""

from collections.abc import Hashable, Iterable

from cheat_ref.game.engine import apply
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import Correction, Several, Statement, plays_of
from cheat_ref.game.view import face_down
from cheat_ref.language.speech.meaning import meaning
from cheat_ref.language.speech.parser import Parse, Parser
from cheat_ref.language.speech.scene import Scene, Senseless
from cheat_ref.language.writer import write
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import quoted

__all__ = ["Parser", "Scene", "understood"]

_MOST_READINGS_SHOWN = 3
# Other refusals are of things that do happen at a table, such as playing out of turn.
_MAKES_NO_SENSE = ("verdict", "self_call")


def understood(line: str, parses: Iterable[Parse], scene: Scene) -> Statement | None:
    """The line's one meaning, or None if it has no parse. Refuses one that has two."""
    readings: list[Statement] = []
    objections: list[Senseless] = []
    for parse in parses:
        try:
            readings.append(meaning(parse, scene.copy()))
        except Senseless as objection:
            objections.append(objection)
    if objections and not readings:
        raise objections[0]
    names, bare = scene.table.names, line.partition("#")[0].strip()
    readings.sort(key=lambda each: len(each.plays) if isinstance(each, Several) else 1)
    if exact := [each for each in readings if write(each, names) in (line, bare)]:
        return exact[0]  # so that what is written always reads back
    by_effect = {_effect(each, scene): each for each in reversed(readings)}
    sensible = [each for effect, each in reversed(by_effect.items()) if effect is not None]
    if len(sensible) > 1:
        shown = (write(face_down(each), names) for each in sensible[:_MOST_READINGS_SHOWN])
        advice = f"Type one of: {'  |  '.join(shown)}"
        raise BadInput(f"{quoted(bare)} could mean more than one thing.", advice)
    return next(iter(sensible or readings), None)


def _effect(statement: Statement, scene: Scene) -> Hashable | None:
    """Equal for statements that would do the same. None for one that makes no sense now."""
    if isinstance(statement, Correction):
        return statement
    table = scene.table
    outcomes: list[Outcome] = []
    for position, play in enumerate(plays := plays_of(statement)):
        try:
            table = apply(table, scene.heard(play))
        except Refusal as refusal:
            is_senseless = isinstance(refusal, BadInput) or refusal.rule in _MAKES_NO_SENSE
            return None if is_senseless else (*outcomes, *plays[position:])
        outcomes += table.outcomes
    return tuple(outcomes)
