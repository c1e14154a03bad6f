"""Who owes which forfeit. It is worked out from each game as it stands, after corrections."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cheat_ref.game.outcomes import Ended, Forfeit
from cheat_ref.game.rounds import last_seats
from cheat_ref.language.money import money_in, money_words, total_of
from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Fined, Paid
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import games_with_forfeits
from cheat_ref.ledger.records import Record
from cheat_ref.support.text import joined

# A drink for a lost call is downed there and then, unless it has to be bought.
_ON_THE_SPOT = re.compile(
    r"(?!.*\b(?:buy|owe|pay|get|fetch|make))(?=.*\b(?:drink|sip|shot|swig|gulp|chug|down)s?\b).*",
    re.IGNORECASE,
)
_A_THING = re.compile(r"(?i)(?:an?|another|the|some|one|two|three|everyone|us|\d+) |\S+$")


class Debt(NamedTuple):
    game: int
    seat: int
    player: str
    forfeit: str
    nth: int  # of the same forfeit in that game, from 1
    is_paid: bool

    def as_json(self) -> dict[str, object]:
        return {"player": self.player, "forfeit": self.forfeit, "game": self.game}


def debts(ledger: Ledger) -> list[Debt]:
    """Paid or not, oldest game first."""
    return [debt for game in games_with_forfeits(ledger) for debt in _of(log.load(ledger, game))]


def unpaid(ledger: Ledger, player: str | None = None) -> list[Debt]:
    return [each for each in debts(ledger) if not each.is_paid and player in (None, each.player)]


def by_player(owed: Iterable[Debt]) -> dict[str, list[Debt]]:
    theirs: dict[str, list[Debt]] = {}
    for debt in owed:
        theirs.setdefault(debt.player, []).append(debt)
    return theirs


def forfeit_words(forfeit: str) -> str:
    """To follow "owes", which a thing can do as it is, and a deed like "washes up" can't."""
    return forfeit if _A_THING.match(forfeit) or money_in(forfeit) else f'the forfeit "{forfeit}"'


def owed_words(owed: Sequence[Debt], wording: Callable[[str], str] = forfeit_words) -> str:
    """£1.50 and a round (×2)."""
    others = Counter(wording(each.forfeit) for each in owed if not money_in(each.forfeit))
    deeds = (text if times == 1 else f"{text} (×{times})" for text, times in others.items())
    return joined([*money_words(total_of(each.forfeit for each in owed)), *deeds])


def _of(record: Record) -> Iterator[Debt]:
    """A fine stands even if the game is void."""
    paid, incurred = record.tally(Paid), Counter(() if record.void else _incurred(record))
    for (seat, text), times in (incurred + Counter(record.tally(Fined))).items():
        for nth in range(1, times + 1):
            is_paid = nth <= paid.get((seat, text), 0)
            yield Debt(record.number, seat, record.names[seat], text, nth, is_paid)


def _incurred(record: Record) -> Iterator[tuple[int, str]]:
    for move in record.moves:
        for outcome in move.outcomes:
            if isinstance(outcome, Ended):  # the loser's follows the result, which may be amended
                break
            if isinstance(outcome, Forfeit) and not _ON_THE_SPOT.fullmatch(outcome.text):
                yield outcome.seat, outcome.text
    if record.places and (text := record.rules.options.loser_forfeit):
        yield from ((seat, text) for seat in last_seats(record.places))
