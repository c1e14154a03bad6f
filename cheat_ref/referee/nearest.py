"""What to make of a line that could not be read: an answer, or the nearest that the table can do.

A plain line that a chatty one may have meant is only ever offered, and never acted on.
"""

import re

from cheat_ref.game.engine import first_refused
from cheat_ref.game.recovery import as_told_late
from cheat_ref.game.statements import Claim, Correction, Pass, Play, Says, Stands, plays_of
from cheat_ref.language.reader import Unreadable
from cheat_ref.language.writer import write
from cheat_ref.referee.chat import A_RULE, Chat
from cheat_ref.referee.commands import Invocation, open_commands
from cheat_ref.referee.inquiries import of_the_record
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.requests import QUESTION, Happening, Typed, read
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.table_commands import answer, house_rule
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import nearest

IS_IT_THIS = "Is this what you meant?"
_WORDS_OF_CHAT = 5
_WORDS_OF_A_VERDICT = 4
_WORDS_OF_A_QUESTION = 5
_LONGEST = 160
_A_TABLE = re.compile(r"(?i)\b(?:table|standings|results|(?:score|leader)board)\b")
_ANOTHER_GAME = re.compile(
    r"(?i)\b(?:(?:previous|earlier|first) game|game (?P<number>\d+)|(?P<last>last game)|yesterday"
    r"|last (?:night|week|month)|\d\d?(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar(?:ch)?|apr|may|june?"
    r"|july?|aug|sept?|oct|nov|dec)(?:r?uary|il|ust|ober|ember)?)\b|^(?:cheat-ref )?(?:amend|void) "
)
_FOR_ANOTHER_GAME = (
    "An earlier result is corrected on the laptop, with `cheat-ref amend`. "
    "If that game has moves, go back to them with: resume game N"
)
# The happenings that an earlier game may be given as a reason for.
_AFTER_A_GAME = (
    "owes",
    "paid",
    "let off",
    "amended fine",
    "handicap",
    "starts",
    "deals",
    "rule set",
)


def answered_or_refused(sitting: Sitting, refusal: Refusal, line: str) -> Reply:
    """A line that is no statement may be a question, a house rule, or near to a plain line."""
    sitting.referee.check_is_as_seen()
    words, may_ask = len(line.split()), sitting.reach > Reach.STATEMENTS
    if may_ask and _A_TABLE.search(line) and of_the_record(sitting.ledger, line, None):
        return answer(sitting, line)
    if isinstance(refusal, Unreadable) and words > 1:
        from cheat_ref.answers.composing import is_a_wish

        reply = answer(sitting, line)
        for first in reply.response.answers[:1]:
            is_a_verdict = first.verdict is not None and words >= _WORDS_OF_A_VERDICT
            if (is_a_wish(first) and (may_ask or first.offered)) or (may_ask and is_a_verdict):
                return reply
    if isinstance(refusal, Unreadable) and not refusal.way_on:
        refusal.advice = _what_to_type(sitting) or refusal.advice
        if (likely := nearest_line(sitting, line)) == A_RULE + line:
            return house_rule(sitting, line)
        if likely:
            refusal.offering(IS_IT_THIS, likely)
            refusal.advice = ""
        elif may_ask and words > 1 and QUESTION.search(line):
            return answer(sitting, line)
        elif _is_of_another_game(sitting, line):
            refusal.advice = _FOR_ANOTHER_GAME
        elif words > 1 and (form := Chat(sitting, line[:_LONGEST]).form()):
            refusal.advice = f"Type it like this: {form}"
        elif may_ask and words >= _WORDS_OF_A_QUESTION:
            refusal.advice += " To ask a question, start with ?"
    elif isinstance(refusal, BadInput) and words >= _WORDS_OF_CHAT and not refusal.way_on:
        likely = nearest_line(sitting, line)
        if likely and line not in likely:
            refusal.offering(IS_IT_THIS, likely)
    sitting.refuse(refusal)
    raise refusal


def _is_of_another_game(sitting: Sitting, line: str) -> bool:
    """Once it is over, the last game is this one."""
    found, referee = _ANOTHER_GAME.search(line), sitting.referee
    if found is None or found["number"] == str(referee.number):
        return False
    return not (found["last"] and referee.table.over)


def _what_to_type(sitting: Sitting) -> str:
    """Where the usual examples would be no use."""
    table = sitting.referee.table
    if table.over and sitting.reach > Reach.STATEMENTS:
        return "This game is over: type again, undo or quit. `final 3 0 9` gives the cards left."
    if table.challenge or table.over:
        return ""
    if not table.virtual and table.turn is not None and not table.calls_only:
        name = table.names[table.turn]
        return f"It is {name}'s turn. A claim looks like 2 7, and a call like NAME+ or NAME-."
    if sitting.reach < Reach.LAPTOP or not table.virtual:
        return ""
    if sitting.referee.record.solo is not None:
        return "Type a claim like 2 7, or call, or hint. Enter lets you pick cards."
    return "Press Enter to play. A call looks like: NAME calls"


def nearest_line(sitting: Sitting, line: str) -> str | None:
    """The likeliest plain line that the table could take."""
    game, table = sitting.referee.game, sitting.referee.table
    if " " not in line:
        words = (word for command in open_commands(sitting) for word in command.words.split())
        return nearest(line, words, 0.8)
    if len(line) > _LONGEST:
        return None
    is_elsewhere = _is_of_another_game(sitting, line)
    for likely in Chat(sitting, line.replace("’", "'")).plain_lines():
        request = read(sitting, likely)
        kind = request.clause.kind if isinstance(request, Happening) else None
        if is_elsewhere and kind not in _AFTER_A_GAME:
            continue
        match request:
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


def _is_heard_in_chat(play: Play) -> bool:
    """Too easily, to be offered."""
    if isinstance(play, Claim):
        return None in (play.seat, play.count, play.rank)
    return isinstance(play, Says | Pass | Stands)
