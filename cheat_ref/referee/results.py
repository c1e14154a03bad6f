"""Keeping a result without its moves, and correcting any game's result afterwards."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.game.rule_set import Rules
from cheat_ref.league.forfeits import Debt
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import (
    Amend,
    Amendment,
    Event,
    Paid,
    Places,
    Record,
    Unamend,
    Unvoid,
    Void,
)
from cheat_ref.notation.reader import check_length
from cheat_ref.notation.results import Result, read_result
from cheat_ref.referee.openings import newcomers, result_only
from cheat_ref.support.dates import Played, now, now_after
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, name_key, safe


class GivenResult(NamedTuple):
    """A finishing order; or, with winners or losers, just everyone who played."""

    names: Sequence[str]
    winners: Sequence[str]
    losers: Sequence[str]

    def read(self, ledger: Ledger) -> Result:
        known = {name_key(player.name) for player in Players(ledger).all()}
        return read_result(self.names, self.winners, self.losers, known)


def record(
    ledger: Ledger,
    given: GivenResult,
    rules: Rules,
    played: Played,
    friendly: bool,
    league: str | None,
    note: str,
) -> tuple[int, list[str]]:
    """Store a result. Gives its game's number, and a word on any new players."""
    result, at = given.read(ledger), now()
    remarks = newcomers(ledger, list(result))
    opening = result_only(result, rules, played or at, friendly)
    with ledger.writing():
        stored = log.new_game(ledger, replace(opening, league=league, note=_tidy(note)), at)
    return stored.number, remarks


def amend(ledger: Ledger, number: int, change: Amend, given: GivenResult | None = None) -> None:
    """Change whatever `change` gives, and the result if one is given."""

    def amendment(game: Record) -> Amendment:
        places = None
        if given and any(given):
            result = given._replace(names=given.names or game.names).read(ledger)
            places = _by_seat(ledger, game, result)
        note = change.note and _tidy(change.note)
        return replace(change, places=places, reason=_tidy(change.reason), note=note)

    _correct(ledger, number, amendment)


def set_paid(ledger: Ledger, debt: Debt, is_paid: bool) -> None:
    times = debt.nth if is_paid else debt.nth - 1
    _correct(ledger, debt.game, lambda _: Paid(debt.seat, debt.forfeit, times))


def unamend(ledger: Ledger, number: int, reason: str) -> None:
    """Take a game's last amendment back."""

    def amendment(game: Record) -> Amendment:
        if not game.amendments:
            raise BadInput(f"Game {number} has no amendment to take back.")
        return Unamend(_tidy(reason))

    _correct(ledger, number, amendment)


def set_void(ledger: Ledger, number: int, void: bool, reason: str) -> None:
    """Stop a game from counting, or let it count again."""

    def amendment(game: Record) -> Amendment:
        if void == (game.void is not None):
            raise BadInput(f"Game {number} is {'void already' if void else 'not void'}.")
        return Void(_tidy(reason)) if void else Unvoid(_tidy(reason))

    _correct(ledger, number, amendment)


def _correct(ledger: Ledger, number: int, make: Callable[[Record], Amendment]) -> None:
    """`make` sees the game as it stands, locked."""
    with ledger.writing():
        game = log.load(ledger, number)
        log.append(ledger, game, [Event(now_after(at for at, _ in game.corrections), make(game))])


def _tidy(text: str) -> str:
    check_length(text)
    return safe(text).strip()


def _by_seat(ledger: Ledger, record: Record, result: Result) -> Places:
    players = Players(ledger)
    places = {players.named(name).shown: place for name, place in result.items()}
    if len(places) != len(result) or set(places) != set(record.names):
        raise Refusal(
            "players",
            f"Game {record.number} was played by {joined(record.names)}: name each of them once.",
            f"If the players were wrong, `cheat-ref void {record.number}` and `record` it again.",
        )
    return tuple(places[name] for name in record.names)
