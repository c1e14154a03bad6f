"""Naming the rule behind a ruling, and where that rule came from."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from cheat_ref.game import recovery
from cheat_ref.game.declaration import Value
from cheat_ref.game.engine import first_refused
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.live_game import LiveGame, NoLongerHolds
from cheat_ref.game.options import OPTIONS, Options
from cheat_ref.game.rule_set import AT_SET_UP, IN_GAME, Rules
from cheat_ref.game.statements import Claim, Several, Statement
from cheat_ref.game.view import face_down
from cheat_ref.language.writer import write
from cheat_ref.rule_files.settings import write_value
from cheat_ref.support.errors import NeedsName, Refusal

if TYPE_CHECKING:
    from cheat_ref.rule_files.storing import Written

IS_THERE_A_GAP = "Is there a gap in the record?"


def origin_words(key: str, rules: Rules) -> str:
    origin = rules.origin(key)
    if origin == IN_GAME:
        return "changed in this game"
    if origin == AT_SET_UP:
        return "set for this game"
    from cheat_ref.rule_files.library import preset_names

    return f"from {origin}" if origin in preset_names() else f"from your file {origin}"


def value_words(value: Value) -> str:
    return "none" if value in ("", ()) else write_value(value).replace('"', "")


def rule_sentence(rule: str, options: Options) -> str:
    """Any rule in plain English, whether it is an option or fixed."""
    if rule == "pickup" and options.loser_takes != "pile":
        return "The claimant loses a call if it was a lie, and the caller if it was honest."
    return options.sentence(rule) if rule in OPTIONS else FIXED_RULES[rule].sentence


def cite(rule: str, rules: Rules) -> str:
    """`sequence = near, from classic`, or `fixed rule: turn`."""
    if rule not in OPTIONS:
        return f"fixed rule: {rule}"
    return f"{rule} = {value_words(rules.options[rule])}, {origin_words(rule, rules)}"


def cited(refusal: Refusal, game: LiveGame, statement: Statement | None = None) -> Refusal:
    """The refusal, with its rule's origin, and the lines that would get past it."""
    table = game.table
    if isinstance(refusal, NoLongerHolds):
        line = write(face_down(refusal.play), table.names)
        refusal.message = f"Then statement {refusal.number} ({line}) fails: {refusal.cause.message}"
    if refusal.rule not in ("notation", "undo") and not isinstance(refusal, NeedsName):
        refusal.citation = cite(refusal.rule, table.rules)
    if statement is None:
        return refusal
    if overruling := recovery.overruled(game, statement):
        line = write(face_down(overruling) if table.virtual else overruling, table.names)
        cards = " with CARDS" if table.virtual and isinstance(statement, Claim) else ""
        refusal.advice = f"To let it stand anyway: {line}{cards}"
    if not isinstance(refusal, NeedsName) and (earlier := recovery.as_told_late(game, statement)):
        question = f"Did it come before line {earlier.number}?"
        refusal.offering(question, write(earlier, table.names))
    elif after_gap := recovery.with_gap(game, statement, refusal):
        refusal.offering(IS_THERE_A_GAP, write(after_gap, table.names))
    if isinstance(statement, Several) and not table.virtual:  # there, it would be looking ahead
        position, _ = first_refused(table, statement.plays)
        turn = f"Turn {position + 1} of {len(statement.plays)}"
        refusal.message = f"{turn} is refused, so none was taken. {refusal.message}"
    return refusal


def saved_words(
    written: "Written", before: Mapping[str, Value], rules: Rules, use_command: str
) -> list[str]:
    """Where a game's rules were saved, and what that changed in the file."""
    changes = (
        f"  {key}: was {value_words(value)}, now {value_words(rules.options[key])}"
        for key, value in before.items()
    )
    default = f"To make them the rules of every new game: {use_command}"
    path = written.path
    return [f"Saved as {path.stem}, in {path}", *changes, *copy_words(written), default]


def copy_words(written: "Written") -> list[str]:
    return [f"The old {written.path.stem} rules are kept in {written.copy}"] if written.copy else []
