"""The nearest thing that the table can do, to a line that could not be read."""

from cheat_ref.game.engine import first_refused
from cheat_ref.game.outcomes import Claimed, PickedUp
from cheat_ref.game.recovery import as_told_late
from cheat_ref.game.statements import Claim, Correction, Pass, Play, Says, Stands, plays_of
from cheat_ref.language.likely_lines import A_RULE, Circumstances, likely_form, likely_happenings
from cheat_ref.language.writer import write
from cheat_ref.referee.commands import Invocation, open_commands
from cheat_ref.referee.fines import unpaid
from cheat_ref.referee.requests import Happening, Typed, read
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.text import nearest


def _is_heard_in_chat(play: Play) -> bool:
    """Too easily, to be offered."""
    if isinstance(play, Claim):
        return None in (play.seat, play.count, play.rank)
    return isinstance(play, Says | Pass | Stands)


def nearest_line(sitting: Sitting, line: str) -> str | None:
    game, table = sitting.referee.game, sitting.referee.table
    if " " not in line:
        words = (word for command in open_commands(sitting) for word in command.words.split())
        return nearest(line, words, 0.8)
    for likely in likely_happenings(line, _circumstances(sitting)):
        match read(sitting, likely):
            case Typed() if table.virtual:  # whether it would be taken may turn on hidden cards
                continue
            case Typed(statement) if isinstance(statement, Correction):
                if likely.startswith(("undo", "redo", "fix", "insert", "sorry")) and game.steps:
                    return likely
            case Typed(statement) if not isinstance(statement, Correction):
                plays = plays_of(statement)
                if any(map(_is_heard_in_chat, plays)):
                    continue
                if first_refused(table, plays)[0] == len(plays):
                    return likely
                if earlier := as_told_late(game, statement):
                    return write(earlier, table.names)
            case Happening(clause) if clause.kind != "house rule" or likely == A_RULE + line:
                return likely
            case Invocation(command, _, word) if word not in ("?", "why", "help"):
                if command.is_open_to(sitting):
                    return likely
    return None


def nearest_form(sitting: Sitting, line: str) -> str | None:
    return likely_form(line, _circumstances(sitting))


def _held_before_pickup(sitting: Sitting) -> int | None:
    for outcome in (each for last in sitting.referee.history[-1:] for each in last):
        if isinstance(outcome, PickedUp) and outcome.holds and outcome.count:
            return outcome.holds - outcome.count
    return None


def _circumstances(sitting: Sitting) -> Circumstances:
    table = sitting.referee.table
    names = table.names
    claims = {
        names[each.seat]: (number, each.count, each.rank)
        for number, outcomes in enumerate(sitting.referee.history, 1)
        for each in outcomes
        if isinstance(each, Claimed)
    }
    saved = sorted(library.personal_files(), key=lambda file: -file.path.stat().st_mtime)
    return Circumstances(
        names,
        takers=[names[seat] for seat in table.takers],
        leavers=[names[seat] for seat in table.left],
        sitters=[names[seat] for seat in table.away],
        debts=[(debt.player, debt.forfeit) for debt in unpaid(sitting.ledger)],
        claims=claims,
        rule_sets=[*(file.name for file in saved), library.default_name()],
        is_over=table.over,
        lines=len(sitting.referee.history),
        held_before_pickup=_held_before_pickup(sitting),
    )
