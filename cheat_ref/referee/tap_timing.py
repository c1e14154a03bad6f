"""Naming the table as a screen saw it, so that a tap can't land on a table that has moved on."""

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.statements import Statement
from cheat_ref.ledger.amendments import Looked
from cheat_ref.ledger.records import Event, Record
from cheat_ref.referee.referee import Referee
from cheat_ref.support.errors import Refusal

_BYSTANDING = (did.Noted, did.Fouled, did.Believed, did.Peeked)
_ON_THE_CLAIM = said.Call | said.Believe | said.Peek


def _is_only(event: Event, kinds: tuple[type, ...]) -> bool:
    if isinstance(event.said, Looked):
        return True
    outcomes = [outcome for ruled in event.ruled for outcome in ruled.outcomes]
    is_plain = outcomes and not isinstance(event.said, said.Correction)
    return bool(is_plain) and all(isinstance(outcome, kinds) for outcome in outcomes)


def _names(record: Record, passing_over: tuple[type, ...]) -> list[str]:
    """The name of this moment, and of each earlier one since which only such things happened."""
    names = []
    for number in range(len(record.events), -1, -1):
        event = record.events[number - 1] if number else None
        if event is None or not _is_only(event, _BYSTANDING):
            names.append(f"{record.uuid[:8]}.{number}.{event.at.microsecond if event else 0}")
            if event is None or not _is_only(event, passing_over):
                break
    return names


def moment(referee: Referee) -> str:
    """Names the table as it stands. Another player believing or peeking doesn't change it."""
    return _names(referee.record, ())[0]


def claim_moment(referee: Referee) -> str:
    """Stays the same for as long as one claim is open."""
    return _names(referee.record, (did.Discarded, did.Passed))[-1]


def check_aim(referee: Referee, statement: Statement | None, seen_at: object) -> None:
    """Refuse a tap that was aimed at another table. A pass or a set changes no claim."""
    passing_over: tuple[type, ...] = ()
    if isinstance(statement, _ON_THE_CLAIM):
        passing_over = (did.Discarded, did.Passed)
    elif isinstance(statement, said.Claim | said.Discard):
        passing_over = (did.Discarded,)
    if seen_at not in _names(referee.record, passing_over):
        raise Refusal("no_claim", f"Too late: the table has moved on. {referee.latest()}".strip())
