"""What a line asks for: a statement, a command, a happening, or yes to an offer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from cheat_ref.game.engine import first_refused, may
from cheat_ref.game.recovery import with_name
from cheat_ref.game.statements import (
    Call,
    Claim,
    Correction,
    Later,
    Leave,
    Now,
    Pass,
    Return,
    Says,
    Stands,
    Statement,
    plays_of,
)
from cheat_ref.game.table import Table
from cheat_ref.language.pasted import as_at_the_table
from cheat_ref.language.reader import check_length, is_blank
from cheat_ref.referee import commands, table_commands
from cheat_ref.referee.commands import Invocation
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput, CheatRefError, NeedsName, Refusal, WayOn
from cheat_ref.support.text import joined, quoted, safe

if TYPE_CHECKING:  # a written statement loads no grammar
    from cheat_ref.language.speech.parser import Clause

_YES = re.compile(r"(?i)(?:(?:yes|yeah|yep|y|okay|ok|sure|please|do that|do it|agreed)\b\W*){1,4}")
_HEARD_IN_CHAT = Claim | Call | Says | Pass | Now | Later | Stands  # too easily, to be offered
_NEAREST = "Is this what you meant?"
QUESTION = re.compile(
    r"\?$|(?:^|, *)(?:whos?|whose|whats?|how|when|which|can|could|may|must|should|would|is|are|am"
    r"|do|does|did|has)\b",
    re.IGNORECASE,
)


class Typed(NamedTuple):
    statement: Statement
    line: str
    table: Table  # as it stood when the line was read


class Tapped(NamedTuple):
    statement: Statement


class Unread(NamedTuple):
    refusal: Refusal
    line: str


class Blank(NamedTuple):
    is_comment: bool


class Happening(NamedTuple):
    """Something about the evening, such as a newcomer or a fine."""

    clause: "Clause"
    line: str


class Accepted(NamedTuple):
    lines: Sequence[str]  # that were offered


Request: TypeAlias = Typed | Tapped | Invocation | Happening | Accepted | Unread | Blank


def read(sitting: Sitting, line: str) -> Request:
    """What a line asks for. It changes nothing."""
    check_length(line)
    with suppress(CheatRefError):  # acting on the line will meet it, and say so
        sitting.referee.refresh()
    line = as_at_the_table(safe(line).strip())
    is_yes = _YES.fullmatch(line) and sitting.referee.reader.roster.exact(line) is None
    if sitting.offered and (is_yes or not line):
        return Accepted(sitting.offered)
    if is_yes and sitting.refused and (way_on := sitting.refused.refusal.way_on):
        return Accepted([way_on.line])
    if sitting.reach is Reach.LAPTOP and is_blank(line):
        return Blank(is_comment=bool(line))
    if table_commands.suggestion_picked(sitting, line) and not (
        sitting.wants_final or _is_a_move(sitting, line)
    ):
        line = f"? {line}"
    if answer := answer_in(sitting, line):
        return Typed(answer, line, sitting.referee.table)
    given = commands.invocation_in(line) if sitting.reach > Reach.STATEMENTS else None
    roster = sitting.referee.reader.roster
    if given and not roster.candidates(given.word):
        is_open = given.command.is_open_to(sitting, given.arguments)
        return given if is_open or not given.arguments.text else _happening(sitting, line) or given
    try:
        statement = sitting.referee.read(line)
    except Refusal as refusal:
        if happening := not given and _happening(sitting, line):
            return happening
        is_a_question = len(line.split()) > 1 and QUESTION.search(line)
        if is_a_question and sitting.reach > Reach.STATEMENTS:
            given = given or commands.invocation_in(f"? {line}")
        return given or Unread(refusal, line)
    if happening := _for_the_next_deal(sitting, statement):
        return happening
    if given is None or roster.exact(given.word) is not None:
        return Typed(statement, line, sitting.referee.table)
    if not given.arguments.text:
        return given
    whose = joined((roster.names[seat] for seat in roster.candidates(given.word)), "or")
    message = f"{quoted(given.word)} is a command, but could be short for {whose}."
    return Unread(BadInput(message, "For the player, type more of the name."), line)


def _for_the_next_deal(sitting: Sitting, statement: Statement) -> Request | None:
    """Going once the game is over, or coming back after going, changes only the next one."""
    table = sitting.referee.table
    if isinstance(statement, Leave) and table.over:
        return _happening(sitting, f"{table.names[statement.seat]} is not playing")
    if isinstance(statement, Return) and statement.seat in table.left:
        return _happening(sitting, f"{table.names[statement.seat]} joins")
    return None


def _happening(sitting: Sitting, line: str) -> Request | None:
    from cheat_ref.language.speech.evening import happening_in

    clause = happening_in(line, sitting.referee.reader.roster)
    if clause and clause.get("if_over") and not sitting.referee.table.over:
        return None
    if clause and clause.kind == "line":  # another way to say it
        return read(sitting, clause.get("line"))
    return clause and Happening(clause, line)


def _is_a_move(sitting: Sitting, line: str) -> bool:
    """Where only one rank is allowed, a lone number is a claim."""
    with suppress(Refusal):
        claim = sitting.referee.read(line)
        return not isinstance(claim, Claim) or may(sitting.referee.table, claim)
    return False


def answer_in(sitting: Sitting, line: str) -> Statement | None:
    """The whole statement, if the line is just the counts or the name that were asked for."""
    referee, refused = sitting.referee, sitting.refused
    if sitting.wants_final or (None in referee.table.final_places and line[:1].isalpha()):
        return referee.reader.cards_left(line)
    if refused and refused.statement and isinstance(refused.refusal, NeedsName):
        seats = referee.reader.roster.candidates(line)
        if len(seats) == 1 and not (referee.reader.reads(line) or commands.invocation_in(line)):
            return with_name(referee.game, refused.statement, refused.refusal.field, seats[0])
    return None


def nearest_line(sitting: Sitting, line: str) -> WayOn | None:
    """Something that the table could do now, and that the line seems to be about."""
    from cheat_ref.language.likely_lines import likely_happenings

    table = sitting.referee.table
    taker, leaver = (table.names[each[-1]] if each else "" for each in (table.takers, table.left))
    for likely in likely_happenings(line, table.names, taker, leaver):
        match read(sitting, likely):
            case Typed(statement) if not isinstance(statement, Correction):
                plays = plays_of(statement)
                is_chat = any(isinstance(each, _HEARD_IN_CHAT) for each in plays)
                if not (is_chat or table.virtual) and first_refused(table, plays)[0] == len(plays):
                    return WayOn(_NEAREST, likely)
            case Happening(clause) if clause.kind != "house rule" or likely.endswith(line):
                return WayOn(_NEAREST, likely)
            case Invocation(command, arguments) if likely in ("again", "quit", "score"):
                if command.is_open_to(sitting, arguments):
                    return WayOn(_NEAREST, likely)
    return None
