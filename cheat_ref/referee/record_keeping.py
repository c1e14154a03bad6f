"""Keeping a result without its moves."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.game.rule_set import Rules
from cheat_ref.language.finishing_order import Result, read_result
from cheat_ref.language.name_lists import NameList
from cheat_ref.language.reader import check_length
from cheat_ref.ledger import deeds, log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import Deed, RemoveGame
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import (
    Record,
)
from cheat_ref.referee.new_games import newcomers, result_only
from cheat_ref.support.dates import Played, night_of, now
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, name_key, safe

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
        stored = log.new_game(ledger, replace(opening, league=league, note=tidy_remark(note)), at)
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


def tidy_remark(text: str) -> str:
    check_length(text)
    return safe(text).strip()
