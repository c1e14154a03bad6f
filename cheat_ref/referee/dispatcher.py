"""The one way in. The prompt, the pad, seat phones and `say` all hand their lines to this."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import HOUSE_RULE
from cheat_ref.game.statements import (
    Claim,
    Fix,
    Flips,
    Redo,
    Statement,
    Undo,
)
from cheat_ref.language.reader import Unreadable
from cheat_ref.language.suggestions import KEYWORDS
from cheat_ref.language.writer import write
from cheat_ref.referee import commands, dealer, table_commands, undoing
from cheat_ref.referee.commands import Invocation
from cheat_ref.referee.people_only import for_people
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.requests import (
    QUESTION,
    Accepted,
    Blank,
    Happening,
    Request,
    Tapped,
    Typed,
    Unread,
    answer_in,
    read,
)
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput, Refusal, WayOn
from cheat_ref.support.text import quoted
from cheat_ref.wording.blocks import Notice

if TYPE_CHECKING:  # a written statement loads no grammar
    from cheat_ref.language.speech.parser import Clause

_NEAREST = "Is this what you meant?"
_WORDS_OF_CHAT = 5
_WORDS_OF_A_WISH = 2
_WORDS_OF_A_VERDICT = 4
_WORDS_OF_A_QUESTION = 5

# A front end's own reason to refuse a statement. It runs once the game is up to date and locked.
Check: TypeAlias = Callable[[Statement], None]


def take(sitting: Sitting, line: str, check: Check = lambda _: None) -> Iterator[Reply]:
    yield from act(sitting, read(sitting, line), check)


def act(sitting: Sitting, request: Request, check: Check = lambda _: None) -> Iterator[Reply]:
    """Replies come one at a time, so that those before a refusal are not lost with it."""
    handler = commands.HANDLERS[request.command] if isinstance(request, Invocation) else None
    if handler is not table_commands.quit_table:  # which must work in any state of the ledger
        yield from sitting.catch_up(before_a_line=handler is None)
    sitting.offer(())
    match request:
        case Accepted(lines):
            for line in lines:
                yield from take(sitting, line, check)
            return
        case Happening(clause, line):
            yield from _attend_to(sitting, clause, line)
        case Invocation(command, arguments, word) if not command.is_open_to(sitting):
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
    if sitting.offered and sitting.reach is Reach.LAPTOP:
        yield Notice("  Enter or `yes` takes that, and anything else leaves it.", tone="faint")


def _attend_to(sitting: Sitting, clause: "Clause", line: str) -> Iterator[Reply]:
    from cheat_ref.referee.evening import HANDLERS
    from cheat_ref.referee.nearest import nearest_line

    sitting.referee.check_is_as_seen()
    sitting.forget_refusal()
    try:
        if clause.kind == "house rule":
            yield _house_rule(sitting, clause.get("rule") or line)
        else:
            yield from HANDLERS[clause.kind](sitting, clause)
    except Refusal as refusal:
        if clause.kind == "next game" and (likely := nearest_line(sitting, line)):
            refusal.way_on = WayOn(_NEAREST, likely)
        sitting.refuse(refusal)
        raise


def _house_rule(sitting: Sitting, words: str) -> Reply:
    from cheat_ref.answers.composing import is_a_wish

    reply = table_commands.answer(sitting, words)
    for first in reply.response.answers[:1]:
        is_left_to_the_table = first.changes == {"first_player": "any"}
        if (is_a_wish(first) or first.verdict is not None) and not is_left_to_the_table:
            return reply
    sitting.remember(None)
    sitting.offer([f"note {HOUSE_RULE}{words}"])
    return Notice("The referee can't enforce that, but can keep it as a note in your rules.")


def _answered_or_refused(sitting: Sitting, refusal: Refusal, line: str) -> Reply:
    """A line that is no statement may be a question, a house rule, or near to a plain line."""
    sitting.referee.check_is_as_seen()
    words, may_ask = len(line.split()), sitting.reach > Reach.STATEMENTS
    if isinstance(refusal, Unreadable) and words >= _WORDS_OF_A_WISH:
        from cheat_ref.answers.composing import is_a_wish

        reply = table_commands.answer(sitting, line)
        for first in reply.response.answers[:1]:
            is_a_verdict = first.verdict is not None and words >= _WORDS_OF_A_VERDICT
            if (first.offered and is_a_wish(first)) or (
                may_ask and (is_a_wish(first) or is_a_verdict)
            ):
                return reply
    is_a_puzzle = isinstance(refusal, Unreadable) and not refusal.respelt
    if is_a_puzzle:
        refusal.advice = sitting.what_to_type() or refusal.advice
    elif isinstance(refusal, BadInput) and words >= _WORDS_OF_CHAT and not refusal.way_on:
        from cheat_ref.referee.nearest import nearest_line

        if (likely := nearest_line(sitting, line)) and line not in likely:
            refusal.way_on = WayOn(_NEAREST, likely)
    if is_a_puzzle and words:
        from cheat_ref.language.likely_lines import A_RULE
        from cheat_ref.referee.nearest import nearest_form, nearest_line

        if (likely := nearest_line(sitting, line)) == A_RULE + line:
            return _house_rule(sitting, line)
        if likely:
            refusal.way_on, refusal.advice = WayOn(_NEAREST, likely), ""
        elif may_ask and words > 1 and QUESTION.search(line):
            return table_commands.answer(sitting, line)
        elif words > 1 and (form := nearest_form(sitting, line)):
            refusal.advice = f"Type it like this: {form}"
        elif may_ask and words >= _WORDS_OF_A_QUESTION:
            refusal.advice += " To ask a question, start with ?"
    sitting.offer(())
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
        and sitting.reach > Reach.STATEMENTS
        and (words := undoing.reverse_at_table(sitting, statement))
    ):
        sitting.forget_refusal()
        referee.outside_change = referee.harmless_change = ""  # the change was its own
        yield Notice(f"    {words}", tone="warning")
        return

    def decide() -> Statement:
        meant = statement
        if referee.table is not typed.table:  # another writer got in first
            meant = answer_in(sitting, typed.line) or referee.read(typed.line)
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
    if first == "?" or QUESTION.match(before):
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
