"""The one way in. The prompt, the pad, seat phones and `say` all hand their lines to this."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec.structs import replace

from cheat_ref.game.options import OPTIONS
from cheat_ref.game.statements import Claim, Fix, Flips, Redo, Statement, Undo
from cheat_ref.language.suggestions import KEYWORDS
from cheat_ref.language.writer import write
from cheat_ref.referee import commands, dealer, requests, table_commands, undoing
from cheat_ref.referee.commands import Invocation
from cheat_ref.referee.people_only import for_people
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import quoted
from cheat_ref.wording.blocks import Notice

# A front end's own reason to refuse a statement. It runs once the game is up to date and locked.
Check: TypeAlias = Callable[[Statement], None]


def take(sitting: Sitting, line: str, check: Check = lambda _: None) -> Iterator[Reply]:
    yield from act(sitting, requests.read(sitting, line), check)


def act(
    sitting: Sitting, request: requests.Request, check: Check = lambda _: None
) -> Iterator[Reply]:
    """Replies come one at a time, so that those before a refusal are not lost with it."""
    handler = commands.HANDLERS[request.command] if isinstance(request, Invocation) else None
    if handler is not table_commands.quit_table:  # which must work in any state of the ledger
        yield from sitting.catch_up(before_a_line=handler is None)
    sitting.offer(())
    match request:
        case requests.Accepted(lines):
            for line in lines:
                yield from take(sitting, line, check)
            return
        case requests.Happening(clause, line):
            from cheat_ref.referee.evening import attend_to

            yield from attend_to(sitting, clause, line)
        case Invocation(command, arguments, word) if not command.is_open_to(sitting):
            raise BadInput(f"{quoted(f'{word} {arguments.text}'.strip())} is for the laptop.")
        case Invocation(command, arguments):
            yield from commands.HANDLERS[command](sitting, arguments)
        case requests.Blank(is_comment=False):
            yield from sitting.go_on()
        case requests.Unread(refusal, line):
            from cheat_ref.referee.nearest import answered_or_refused

            yield answered_or_refused(sitting, refusal, line)
        case requests.Tapped(statement):
            yield from _rule_on_tap(sitting, statement, check)
        case requests.Typed(statement):
            try:
                yield from _rule_on_line(sitting, request, check)
            except Refusal as refusal:
                sitting.refuse(refusal, statement)
                raise
    if sitting.offered and sitting.reach is Reach.LAPTOP:
        yield Notice("  Enter or `yes` takes that, and anything else leaves it.", tone="faint")


def _rule_on_tap(sitting: Sitting, tapped: Statement, check: Check) -> Iterator[Reply]:
    referee = sitting.referee

    def decide() -> Statement:
        check(tapped)
        is_chance = isinstance(tapped, Flips) and referee.table.virtual and referee.table.challenge
        return dealer.drawn_card(referee.table) if is_chance else tapped

    return sitting.announce(referee.rule(decide))


def _rule_on_line(sitting: Sitting, typed: requests.Typed, check: Check) -> Iterator[Reply]:
    referee, statement = sitting.referee, typed.statement
    _check_is_no_retry(sitting, typed)
    if (
        isinstance(statement, Undo | Redo)
        and sitting.reach > Reach.STATEMENTS
        and (words := undoing.reverse_at_table(sitting, statement))
    ):
        sitting.last.refusal = None
        referee.outside_change = referee.harmless_change = ""  # the change was its own
        yield Notice(f"    {words}", tone="warning")
        return

    def decide() -> Statement:
        meant = statement
        if referee.table is not typed.table:  # another writer got in first
            meant = requests.answer_in(sitting, typed.line) or referee.read(typed.line)
        if referee.record.computers:
            meant = for_people(referee.record, referee.table, meant)
        check(meant)
        return meant

    yield from sitting.announce(referee.rule(decide, typed.line))


def _check_is_no_retry(sitting: Sitting, typed: requests.Typed) -> None:
    """Just after a refusal, "no, 2 8" means the refused line, and not the one before it."""
    fix = typed.statement
    is_in_words = sitting.last.refusal and not typed.line.lower().startswith("fix")
    if is_in_words and isinstance(fix, Fix) and isinstance(fix.play, Claim):
        meant = write(replace(fix.play, seat=None), sitting.referee.table.names)
        raise BadInput(
            "Your last line was not taken, so it needs no correcting.",
            f"To play it, type just: {meant}. "
            f"To change line {fix.number}: fix {fix.number} {meant}",
        )


def completions(sitting: Sitting, before: str, word: str) -> Iterable[str]:
    """What `word` might become, after the words that come `before` it."""
    first = before.partition(" ")[0].lower()
    if first == "?" or requests.QUESTION.match(before):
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
