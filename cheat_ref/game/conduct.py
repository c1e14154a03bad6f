"""What the table decides for itself: penalties, fouls, notes and changes of rule."""

from cheat_ref.game import outcomes
from cheat_ref.game.movement import pick_up
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rounds import close_claim, settle
from cheat_ref.game.rule_set import IN_GAME, check_playable
from cheat_ref.game.statements import Foul, Note, Penalty, Rule
from cheat_ref.game.table import Table
from cheat_ref.support.errors import Refusal


def penalty(table: Table, said: Penalty) -> None:
    table.check_in(said.seat, "conduct")
    table.outcomes.append(outcomes.Penalised(said.seat))
    pick_up(table, said.seat)
    close_claim(table)


def foul(table: Table, said: Foul) -> None:
    table.outcomes.append(outcomes.Fouled(said.seat, said.text))


def note(table: Table, said: Note) -> None:
    table.rules = table.rules.with_note(said.text)
    table.outcomes.append(outcomes.Noted(said.text))


def rule(table: Table, said: Rule) -> None:
    if OPTIONS[said.key].fixed:
        advice = f"Set it for a new deal: `redeal {said.key}=…` at the table, or --set {said.key}=…"
        raise Refusal(said.key, f"{said.key} can't change once the cards are dealt.", advice)
    rules = table.rules.changed({said.key: said.value}, IN_GAME)
    check_playable(rules.options, len(table.names))
    table.adopt(rules)
    table.outcomes.append(outcomes.RuleChanged(said.key, said.value))
    settle(table)
