"""Keeping a result without its moves, and correcting any game's result afterwards."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from itertools import repeat
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.game.rule_set import Rules
from cheat_ref.language.finishing_order import Result, read_result, with_new_ends
from cheat_ref.language.name_lists import NameList
from cheat_ref.language.reader import check_length
from cheat_ref.league.forfeits import Debt
from cheat_ref.ledger import deeds, log, rival_versions
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import AddAmendment, Deed, RemoveGame
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import (
    Amend,
    Amendment,
    Paid,
    Places,
    Record,
    Unamend,
    Unvoid,
    Void,
)
from cheat_ref.ledger.reversal import do
from cheat_ref.referee.new_games import newcomers, result_only
from cheat_ref.support.dates import Played, night_of, now
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, name_key, quoted, safe

_SHORTEST_GAME = timedelta(minutes=5)


class GivenResult(NamedTuple):
    """A finishing order; or, with winners or losers, just everyone who played."""

    listed: NameList
    winners: Sequence[str]
    losers: Sequence[str]

    @property
    def is_empty(self) -> bool:
        return not (self.listed.names or self.winners or self.losers)

    @property
    def ends(self) -> tuple[Sequence[str], Sequence[str]]:
        """The winners and the losers, however they were given."""
        said, flagged = (set(map(name_key, each)) for each in (self.listed.winners, self.winners))
        if said and flagged and said != flagged:
            raise BadInput("That names two different winners.", "Leave out --winner.")
        return self.listed.winners or self.winners, self.losers

    def read(self, ledger: Ledger) -> Result:
        if not (self.listed.is_order or any(self.ends)):
            advice = "Add --winner NAME, or say it like: Ann beat Bo"
            raise BadInput("That says who played, but not who won.", advice)
        known = set(map(name_key, Players(ledger).names()))
        return read_result(self.listed.names, *self.ends, known)


class Recorded(NamedTuple):
    number: int
    remarks: list[str]  # on new players
    same_as: int | None  # the game that it may be over again


def record(
    ledger: Ledger,
    given: GivenResult,
    rules: Rules,
    played: Played,
    friendly: bool,
    league: str | None,
    note: str,
) -> Recorded:
    """Store a result."""
    result, at = given.read(ledger), now()
    remarks = newcomers(ledger, list(result))
    opening = result_only(result, rules, played or at, friendly)
    with ledger.writing():
        stored = log.new_game(ledger, replace(opening, league=league, note=_tidy(note)), at)
        words = f"the recording of game {stored.number} ({joined(stored.names)})"
        deeds.note(ledger, Deed(words, [RemoveGame(stored.number)]))
    return Recorded(stored.number, remarks, _same_as(ledger, stored))


def _same_as(ledger: Ledger, new: Record) -> int | None:
    """A game that night with the same result. Tonight, only one too recent to be a rematch."""
    assert new.played is not None and new.places is not None
    night, result = night_of(new.played), set(zip(new.names, new.places, strict=True))
    for game in reversed(list_games(ledger, Selection(since=night, until=night))):
        is_alike = {(seat.name, seat.place) for seat in game.seats} == result
        if is_alike and game.number != new.number and not game.void:
            old = log.load(ledger, game.number)
            entered = old.events[-1].at if old.events else old.at
            if night != night_of(new.at) or new.at - entered < _SHORTEST_GAME:
                return game.number
    return None


def amend(ledger: Ledger, number: int, change: Amend, given: GivenResult) -> None:
    """Change whatever `change` gives, and the result if one is given."""

    def amendment(game: Record) -> Amendment:
        places = None if given.is_empty else _amended_places(ledger, game, given)
        note = change.note and _tidy(change.note)
        return replace(change, places=places, reason=_tidy(change.reason), note=note)

    _correct(ledger, number, f"the amendment of game {number}", amendment)


def _amended_places(ledger: Ledger, game: Record, given: GivenResult) -> Places:
    if given.listed.names:
        places = _by_seat(ledger, game, given.read(ledger))  # which checks who is named
        if not any(given.ends):
            return places
    winners, losers = ([_shown(ledger, name) for name in names] for names in given.ends)
    old = dict(zip(game.names, game.places or repeat(None), strict=False))
    return _by_seat(ledger, game, with_new_ends(old, winners, losers))


def _shown(ledger: Ledger, name: str) -> str:
    player = Players(ledger).by_name(name)
    return player.shown if player else name


def set_paid(ledger: Ledger, debt: Debt, is_paid: bool) -> None:
    paid = Paid(debt.seat, debt.forfeit, debt.nth if is_paid else debt.nth - 1)
    words = f"the {'paying' if is_paid else 'reopening'} of {debt.player}'s forfeit"
    _correct(ledger, debt.game, f"{words} ({debt.forfeit})", lambda _: paid)


def unamend(ledger: Ledger, number: int, reason: str) -> None:
    """Take a game's last amendment back."""

    def amendment(game: Record) -> Amendment:
        if not game.amendments:
            raise BadInput(f"Game {number} has no amendment to take back.")
        return Unamend(_tidy(reason))

    _correct(ledger, number, f"the removal of game {number}'s amendment", amendment)


def set_void(ledger: Ledger, number: int, void: bool, reason: str) -> None:
    """Stop a game from counting, or let it count again."""

    def amendment(game: Record) -> Amendment:
        if void == (game.void is not None):
            raise BadInput(f"Game {number} is {'void already' if void else 'not void'}.")
        return Void(_tidy(reason)) if void else Unvoid(_tidy(reason))

    words = f"the {'voiding' if void else 'unvoiding'} of game {number}"
    _correct(ledger, number, words, amendment)


def _correct(ledger: Ledger, number: int, words: str, make: Callable[[Record], Amendment]) -> None:
    """`make` sees the game as it stands, locked."""
    with ledger.writing():
        do(ledger, words, AddAmendment(number, make(log.load(ledger, number))))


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


def other_versions(ledger: Ledger, number: int) -> Mapping[int, Record]:
    if others := rival_versions.rivals_of(ledger, number):
        return others
    raise BadInput(f"Game {number} has only one version.")


def choose_version(ledger: Ledger, number: int, which: str) -> None:
    """`which` is mine, theirs, or a version's number."""
    with ledger.writing():
        others = other_versions(ledger, number)
        rows = {"mine": None, "theirs": max(others)}
        rows |= {str(nth): row for nth, row in enumerate(others, 1)}
        if which.lower() not in rows:
            raise BadInput(f"There is no version {quoted(which)}.", f"Give {joined(rows, 'or')}.")
        rival_versions.choose(ledger, number, rows[which.lower()])
        other_way = f"To take the other version: cheat-ref choose {number} theirs"
        deeds.note(ledger, Deed(f"the choice for game {number}", other_way=other_way))
