"""The one way in. The prompt, the pad, seat phones and `say` all hand their lines to this."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.cards import claim_words
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.statements import Play, Statement, innermost, with_innermost
from cheat_ref.game.table import Table
from cheat_ref.language.suggestions import KEYWORDS
from cheat_ref.language.writer import write
from cheat_ref.ledger.records import Record
from cheat_ref.referee import commands, dealer, requests, table_commands, undoing
from cheat_ref.referee.commands import Invocation
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import quoted
from cheat_ref.wording.blocks import Notice

_FROM_A_SEAT = said.Claim | said.Pass | said.Draw | said.Discard | said.Believe | said.Peek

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
        is_chance = (
            isinstance(tapped, said.Flips) and referee.table.virtual and referee.table.challenge
        )
        return dealer.drawn_card(referee.table) if is_chance else tapped

    return sitting.announce(referee.rule(decide))


def _rule_on_line(sitting: Sitting, typed: requests.Typed, check: Check) -> Iterator[Reply]:
    referee, statement = sitting.referee, typed.statement
    _check_is_no_retry(sitting, typed)
    if (
        isinstance(statement, said.Undo | said.Redo)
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
            meant = _for_people(referee.record, referee.table, meant)
        check(meant)
        return meant

    yield from sitting.announce(referee.rule(decide, typed.line))


def _check_is_no_retry(sitting: Sitting, typed: requests.Typed) -> None:
    """Just after a refusal, "no, 2 8" means the refused line, and not the one before it."""
    fix = typed.statement
    is_in_words = sitting.last.refusal and not typed.line.lower().startswith("fix")
    if is_in_words and isinstance(fix, said.Fix) and isinstance(fix.play, said.Claim):
        meant = write(replace(fix.play, seat=None), sitting.referee.table.names)
        raise BadInput(
            "Your last line was not taken, so it needs no correcting.",
            f"To play it, type just: {meant}. "
            f"To change line {fix.number}: fix {fix.number} {meant}",
        )


def _for_people(record: Record, table: Table, statement: Statement) -> Statement:
    """A line is never a computer's. A lone person needs no name, nor a true claim its cards."""
    play = innermost(statement)
    if isinstance(play, said.Several):
        return said.Several(tuple(_own(record, table, each) for each in play.plays))
    if isinstance(play, Play):
        return with_innermost(statement, _own(record, table, play))
    return statement


def _own(record: Record, table: Table, play: Play) -> Play:
    solo = record.solo
    if isinstance(play, said.Call):
        if solo is not None and not play.seats:
            play = replace(play, seats=(solo,), unseen=False)
        seats = play.seats
    elif isinstance(play, _FROM_A_SEAT):
        seat = next((each for each in (play.seat, solo, table.turn) if each is not None), None)
        play, seats = replace(play, seat=seat), () if seat is None else (seat,)
    else:
        return play
    for seat in seats:
        if seat in record.computers:
            raise Refusal("turn", f"{table.names[seat]} makes its own moves.")
    if isinstance(play, said.Claim) and solo is not None and play.count and not play.cards:
        return _with_true_cards(table, play, solo, play.count)
    return play


def _with_true_cards(table: Table, claim: said.Claim, seat: int, count: int) -> said.Claim:
    assert table.cards is not None
    rank = claim.rank or (table.allowed[0] if len(table.allowed) == 1 else None)
    if rank is None or rank not in table.allowed or seat != table.turn:
        return claim  # the engine has a better reason to give
    true = (card for card in table.cards[seat] if table.pack.matches(card, rank))
    cards = tuple(sorted(true, key=table.pack.is_wild))[:count]
    if len(cards) < count:
        advice = f"To bluff, say what goes down: {count} {rank} with CARDS"
        raise Refusal("cards", f"You don't hold {claim_words(count, rank)}.", advice)
    return replace(claim, cards=cards)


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
