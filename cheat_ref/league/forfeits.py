"""Who owes which forfeit. It is worked out from each game as it stands, after corrections."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cheat_ref.game.outcomes import Ended, Forfeit
from cheat_ref.game.places import last_seats
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import games_with_forfeits
from cheat_ref.ledger.records import Record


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


def _of(record: Record) -> Iterator[Debt]:
    if record.void:
        return
    paid = record.payments
    for (seat, text), times in Counter(_incurred(record)).items():
        for nth in range(1, times + 1):
            is_paid = nth <= paid.get((seat, text), 0)
            yield Debt(record.number, seat, record.names[seat], text, nth, is_paid)


def _incurred(record: Record) -> Iterator[tuple[int, str]]:
    for move in record.moves:
        for outcome in move.outcomes:
            if isinstance(outcome, Ended):  # the loser's follows the result, which may be amended
                break
            if isinstance(outcome, Forfeit):
                yield outcome.seat, outcome.text
    if record.places and (text := record.rules.options.loser_forfeit):
        yield from ((seat, text) for seat in last_seats(record.places))
