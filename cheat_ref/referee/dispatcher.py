"""The one way in. The prompt, the pad, seat phones and `say` all hand their lines to this."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from cheat_ref.game.engine import may
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.recovery import with_name
from cheat_ref.game.statements import Claim, Fix, Flips, Redo, Statement, Undo
from cheat_ref.game.table import Table
from cheat_ref.language.reader import Unreadable, check_length, is_blank
from cheat_ref.language.suggestions import KEYWORDS
from cheat_ref.language.writer import write
from cheat_ref.referee import commands, dealer, table_commands, undoing
from cheat_ref.referee.commands import Invocation
from cheat_ref.referee.people_only import for_people
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput, CheatRefError, NeedsName, Refusal
from cheat_ref.support.text import joined, quoted, safe
from cheat_ref.wording.blocks import Notice

_WORDS_OF_A_WISH = 4
_WORDS_OF_A_QUESTION = 5
_QUESTION = re.compile(
    r"\?$|(?:^|, *)(?:whos?|whose|whats?|how|when|which|can|could|may|must|should|would|is|are|am"
    r"|do|does|did|has)\b",
    re.IGNORECASE,
)

# A front end's own reason to refuse a statement. It runs once the game is up to date and locked.
Check: TypeAlias = Callable[[Statement], None]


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


Request: TypeAlias = Typed | Tapped | Invocation | Unread | Blank


def take(sitting: Sitting, line: str, check: Check = lambda _: None) -> Iterator[Reply]:
    yield from act(sitting, read(sitting, line), check)


def read(sitting: Sitting, line: str) -> Request:
    """What a line asks for. It changes nothing."""
    check_length(line)
    with suppress(CheatRefError):  # acting on the line will meet it, and say so
        sitting.referee.refresh()
    line = safe(line).strip()
    if sitting.reach is Reach.LAPTOP and is_blank(line):
        return Blank(is_comment=bool(line))
    if table_commands.suggestion_picked(sitting, line) and not (
        sitting.wants_final or _is_a_move(sitting, line)
    ):
        line = f"? {line}"
    if answer := _answer_in(sitting, line):
        return Typed(answer, line, sitting.referee.table)
    given = commands.invocation_in(line) if sitting.reach > Reach.STATEMENTS else None
    roster = sitting.referee.reader.roster
    if given and not roster.candidates(given.word):
        return given
    try:
        statement = sitting.referee.read(line)
    except Refusal as refusal:
        is_a_question = len(line.split()) > 1 and _QUESTION.search(line)
        if is_a_question and sitting.reach > Reach.STATEMENTS:
            given = given or commands.invocation_in(f"? {line}")
        return given or Unread(refusal, line)
    if given is None or roster.exact(given.word) is not None:
        return Typed(statement, line, sitting.referee.table)
    if not given.arguments.text:
        return given
    whose = joined((roster.names[seat] for seat in roster.candidates(given.word)), "or")
    message = f"{quoted(given.word)} is a command, but could be short for {whose}."
    return Unread(BadInput(message, "For the player, type more of the name."), line)


def _is_a_move(sitting: Sitting, line: str) -> bool:
    """Where only one rank is allowed, a lone number is a claim."""
    with suppress(Refusal):
        claim = sitting.referee.read(line)
        return not isinstance(claim, Claim) or may(sitting.referee.table, claim)
    return False


def _answer_in(sitting: Sitting, line: str) -> Statement | None:
    """The whole statement, if the line is just the counts or the name that were asked for."""
    referee, refused = sitting.referee, sitting.refused
    if sitting.wants_final:
        return referee.reader.cards_left(line)
    if refused and refused.statement and isinstance(refused.refusal, NeedsName):
        seats = referee.reader.roster.candidates(line)
        if len(seats) == 1 and not (referee.reader.reads(line) or commands.invocation_in(line)):
            return with_name(referee.game, refused.statement, refused.refusal.field, seats[0])
    return None


def act(sitting: Sitting, request: Request, check: Check = lambda _: None) -> Iterator[Reply]:
    """Replies come one at a time, so that those before a refusal are not lost with it."""
    handler = commands.HANDLERS[request.command] if isinstance(request, Invocation) else None
    if handler is not table_commands.quit_table:  # which must work in any state of the ledger
        yield from sitting.catch_up(before_a_line=handler is None)
    match request:
        case Invocation(command, arguments, word) if not command.is_open_to(sitting, arguments):
            raise BadInput(f"{quoted(f'{word} {arguments.text}'.strip())} is for the laptop.")
        case Invocation(command, arguments):
            yield from commands.HANDLERS[command](sitting, arguments)
        case Blank(is_comment=False):
            yield from sitting.go_on()
        case Unread(refusal, line):
            yield _answered_or_refused(sitting, refusal, line)
        case Tapped(statement):
            yield from _rule_on_tap(sitting, statement, check)
        case Typed(statement):
            try:
                yield from _rule_on_line(sitting, request, check)
            except Refusal as refusal:
                sitting.refuse(refusal, statement)
                raise


def _answered_or_refused(sitting: Sitting, refusal: Refusal, line: str) -> Reply:
    """A line that is no statement may be a question, or a house rule in words."""
    sitting.referee.check_is_as_seen()
    words = len(line.split())
    if isinstance(refusal, Unreadable) and sitting.reach > Reach.STATEMENTS:
        if words >= _WORDS_OF_A_WISH:
            reply = table_commands.answer(sitting, line)
            if any(each.changes or each.verdict is not None for each in reply.response.answers[:1]):
                return reply
        refusal.advice = sitting.what_to_type() or refusal.advice
        if words >= _WORDS_OF_A_QUESTION:
            refusal.advice += " To ask a question, start with ?"
    sitting.refuse(refusal)
    raise refusal


def _rule_on_tap(sitting: Sitting, tapped: Statement, check: Check) -> Iterator[Reply]:
    referee = sitting.referee

    def decide() -> Statement:
        check(tapped)
        is_chance = isinstance(tapped, Flips) and referee.table.virtual and referee.table.challenge
        return dealer.drawn_card(referee.table) if is_chance else tapped

    return sitting.announce(referee.rule(decide))


def _rule_on_line(sitting: Sitting, typed: Typed, check: Check) -> Iterator[Reply]:
    referee, statement = sitting.referee, typed.statement
    _check_is_no_retry(sitting, typed)
    if (
        isinstance(statement, Undo | Redo)
        and sitting.reach is Reach.LAPTOP
        and (words := undoing.reverse_at_table(referee, statement))
    ):
        sitting.forget_refusal()
        yield Notice(f"    {words}", tone="warning")
        return

    def decide() -> Statement:
        meant = statement
        if referee.table is not typed.table:  # another writer got in first
            meant = _answer_in(sitting, typed.line) or referee.read(typed.line)
        if referee.record.computers:
            meant = for_people(referee.record, referee.table, meant)
        check(meant)
        return meant

    yield from sitting.announce(referee.rule(decide, typed.line))


def _check_is_no_retry(sitting: Sitting, typed: Typed) -> None:
    """Just after a refusal, "no, 2 8" means the refused line, and not the one before it."""
    fix, is_spelt_out = typed.statement, typed.line.lower().startswith("fix")
    if (
        sitting.refused
        and not is_spelt_out
        and isinstance(fix, Fix)
        and isinstance(fix.play, Claim)
    ):
        meant = write(replace(fix.play, seat=None), sitting.referee.table.names)
        raise BadInput(
            "Your last line was not taken, so it needs no correcting.",
            f"To play it, type just: {meant}. "
            f"To change line {fix.number}: fix {fix.number} {meant}",
        )


def completions(sitting: Sitting, before: str, word: str) -> Iterable[str]:
    """What `word` might become, after the words that come `before` it."""
    first = before.partition(" ")[0].lower()
    if first == "?" or _QUESTION.match(before):
        from cheat_ref.answers.suggesting import question_forms

        asked, names = before.removeprefix("?").lstrip().lower(), sitting.referee.table.names
        forms = [each for each in question_forms(names) if each.lower().startswith(asked)]
        return [each[len(asked) :] for each in forms] or names
    if first == "rule" and "=" in word and (option := OPTIONS.get(word.partition("=")[0])):
        return (f"{option.key}={str(choice).lower()}" for choice in option.choices)
    if first == "rule":
        return (f"{key}=" for key, each in OPTIONS.items() if not each.fixed)
    if (command := commands.command_named(first)) and command.completions:
        return command.completions()
    starts = [] if first else commands.open_commands(sitting)
    command_words = (word for each in starts for word in each.words.split())
    return (*sitting.referee.table.names, *KEYWORDS, *command_words)
