"""Keeping a result without its moves, and correcting any game's result afterwards."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cheat_ref.game.rule_set import Rules
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Amend, Amendment, Event, Places, Record, Unamend, Unvoid, Void
from cheat_ref.notation.reader import check_length
from cheat_ref.notation.results import Result, read_result
from cheat_ref.referee.openings import newcomers, result_only
from cheat_ref.support.dates import Played, now, now_after, to_iso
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
    ledger: Ledger, given: GivenResult, rules: Rules, played: Played, friendly: bool
) -> tuple[int, list[str]]:
    """Store a result. Gives its game's number, and a word on any new players."""
    result, at = given.read(ledger), now()
    remarks = newcomers(ledger, list(result))
    with ledger.writing():
        stored = log.new_game(ledger, result_only(result, rules, played or at, friendly), at)
    return stored.number, remarks


def amend(
    ledger: Ledger,
    number: int,
    given: GivenResult,
    played: Played,
    friendly: bool | None,
    reason: str,
) -> None:
    """Change whichever of a game's result, date and scoring are given."""

    def amendment(game: Record) -> Amendment:
        places = None
        if any(given):
            result = given._replace(names=given.names or game.names).read(ledger)
            places = _by_seat(ledger, game, result)
        return Amend(places, to_iso(played), friendly, _reason(reason))

    _correct(ledger, number, amendment)


def unamend(ledger: Ledger, number: int, reason: str) -> None:
    """Take a game's last amendment back."""

    def amendment(game: Record) -> Amendment:
        if not game.amendments:
            raise BadInput(f"Game {number} has no amendment to take back.")
        return Unamend(_reason(reason))

    _correct(ledger, number, amendment)


def set_void(ledger: Ledger, number: int, void: bool, reason: str) -> None:
    """Stop a game from counting, or let it count again."""

    def amendment(game: Record) -> Amendment:
        if void == (game.void is not None):
            raise BadInput(f"Game {number} is {'void already' if void else 'not void'}.")
        return Void(_reason(reason)) if void else Unvoid(_reason(reason))

    _correct(ledger, number, amendment)


def _correct(ledger: Ledger, number: int, make: Callable[[Record], Amendment]) -> None:
    """`make` sees the game as it stands, locked."""
    with ledger.writing():
        game = log.load(ledger, number)
        log.append(ledger, game, [Event(now_after(at for at, _ in game.corrections), make(game))])


def _reason(text: str) -> str:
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
