"""What a line asks for: a statement, a command, a happening, or yes to an offer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from cheat_ref.game.engine import may
from cheat_ref.game.recovery import with_name
from cheat_ref.game.statements import Claim, Leave, Return, SitOut, Statement
from cheat_ref.game.table import Table
from cheat_ref.language.reader import Unreadable, check_length, is_blank
from cheat_ref.referee import commands, table_commands
from cheat_ref.referee.commands import Invocation
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput, CheatRefError, NeedsName, Refusal
from cheat_ref.support.text import joined, quoted, safe

if TYPE_CHECKING:  # a written statement loads no grammar
    from cheat_ref.language.speech.parser import Clause

_YES = re.compile(r"(?i)(?:(?:yes|yeah|yep|y|okay|ok|sure|please|do that|do it|agreed)\b\W*){1,4}")
_THIS_ONE = re.compile(r"(?i)\bthis (?:one|game|round)\b")
QUESTION = re.compile(
    r"\?$|(?:^|, *)(?:whos?|whose|whats?|how|when|which|can|could|may|must|should|would|is|are|am"
    r"|do|does|did|has)\b",
    re.IGNORECASE,
)
_AT_THE_TABLE = (
    (r"play --game[ =](\d+)", r"resume game \1"),
    (r"(?:play|new) ([^-].*)", r"new game \1"),
    (r"forfeits paid --all", "everyone paid"),
    (r"forfeits paid (.+) --all", r"\1 paid everything"),
    (r"forfeits paid (.+)", r"\1 paid"),
    (r"forfeits add (.+)", r"fine \1"),
    (r"say (.+)", r"\1"),
    (r"((?:ask|rules) .+|undo|redo|log|status|why|rules|forfeits|scoreboard|league)", r"\1"),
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
    line = _as_at_the_table(safe(line).strip())
    roster = sitting.referee.reader.roster
    is_yes = _YES.fullmatch(line) and roster.exact(line) is None
    if sitting.offered and (is_yes or not line):
        return Accepted(sitting.offered)
    if is_yes and (refused := sitting.last.refusal) and refused.way_on:
        return Accepted([refused.way_on.line])
    if sitting.reach is Reach.LAPTOP and is_blank(line):
        return Blank(is_comment=bool(line))
    if table_commands.suggestion_picked(sitting, line) and not (
        sitting.wants_final or _is_a_move(sitting, line)
    ):
        line = f"? {line}"
    if answer := answer_in(sitting, line):
        return Typed(answer, line, sitting.referee.table)
    given = commands.invocation_in(line) if sitting.reach > Reach.STATEMENTS else None
    if given and not roster.candidates(given.word):
        return _command_or_happening(sitting, given, line)
    try:
        statement = sitting.referee.read(line)
    except Refusal as refusal:
        if not given and (happening := _happening(sitting, line)):
            return happening
        is_asked = QUESTION.match(line) or line.endswith("?")
        may_be_asked = QUESTION.search(line) and not isinstance(refusal, Unreadable)
        if (is_asked or may_be_asked) and line.split()[1:] and sitting.reach > Reach.STATEMENTS:
            given = given or commands.invocation_in(f"? {line}")
        return given or Unread(refusal, line)
    if happening := _for_the_next_deal(sitting, statement, line):
        return happening
    if given is None or roster.exact(given.word) is not None:
        return Typed(statement, line, sitting.referee.table)
    if not given.arguments.text:
        return given
    whose = joined((roster.names[seat] for seat in roster.candidates(given.word)), "or")
    message = f"{quoted(given.word)} is a command, but could be short for {whose}."
    return Unread(BadInput(message, "For the player, type more of the name."), line)


def _as_at_the_table(line: str) -> str:
    """A command for the shell, as the line that means the same here."""
    command = line.removeprefix("cheat-ref ").replace('"', "").strip()
    if line.startswith(("cheat-ref ", "forfeits ")):
        for pattern, meaning in _AT_THE_TABLE:
            if found := re.fullmatch(pattern, command):
                return found.expand(meaning)
    return line


def _command_or_happening(sitting: Sitting, given: Invocation, line: str) -> Request:
    """A happening may start with a command's word, as "again, loser starts" does."""
    if given.arguments.text and not given.command.is_open_to(sitting):
        return _happening(sitting, line) or given
    happening = _happening(sitting, line) if given.word == "again" else None
    if isinstance(happening, Happening) and happening.clause.kind == "changed game":
        return happening
    return given


def _for_the_next_deal(sitting: Sitting, statement: Statement, line: str) -> Request | None:
    """Going between games, or coming back after going, changes who is dealt in."""
    table = sitting.referee.table
    is_before_play = not sitting.referee.is_under_way and _THIS_ONE.search(line)
    if isinstance(statement, Leave | SitOut) and (table.over or is_before_play):
        return _happening(sitting, f"{table.names[statement.seat]} is not playing")
    if isinstance(statement, Return) and statement.seat in table.left:
        return _happening(sitting, f"{table.names[statement.seat]} joins")
    return None


def _happening(sitting: Sitting, line: str) -> Request | None:
    from cheat_ref.language.speech.evening import happening_in

    referee = sitting.referee
    clause = happening_in(line, referee.reader.roster)
    if (
        clause is None
        or (clause.get("if_over") and not referee.table.over)
        or (clause.get("at_deal") and referee.is_under_way)
        or (clause.get("is_general") and any(name in line for name in referee.table.names))
    ):
        return None
    if clause.kind == "line":  # another way to say it
        return read(sitting, clause.get("line"))
    return Happening(clause, line)


def _is_a_move(sitting: Sitting, line: str) -> bool:
    """Where only one rank is allowed, a lone number is a claim."""
    with suppress(Refusal):
        claim = sitting.referee.read(line)
        return not isinstance(claim, Claim) or may(sitting.referee.table, claim)
    return False


def answer_in(sitting: Sitting, line: str) -> Statement | None:
    """The whole statement, if the line is just the counts or the name that were asked for."""
    referee, refusal, statement = sitting.referee, sitting.last.refusal, sitting.last.statement
    if sitting.wants_final or (None in referee.table.final_places and line[:1].isalpha()):
        return referee.reader.cards_left(line)
    if statement and isinstance(refusal, NeedsName):
        seats = referee.reader.roster.candidates(line)
        if len(seats) == 1 and not (referee.reader.reads(line) or commands.invocation_in(line)):
            return with_name(referee.game, statement, refusal.field, seats[0])
    return None
