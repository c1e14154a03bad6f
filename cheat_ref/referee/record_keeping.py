"""Keeping a result without its moves."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from cheat_ref.language.finishing_order import Result, read_result
from cheat_ref.language.name_lists import NameList
from cheat_ref.language.reader import check_length
from cheat_ref.ledger import deeds, log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import Deed, RemoveGame
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Opening, Record
from cheat_ref.support.dates import night_of, now
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, name_key, safe

_SHORTEST_GAME = timedelta(minutes=5)
_WON = re.compile(r"(?i)[^,] (?:won|wins)\b")
_LOST = re.compile(r"(?i)[^,] (lost|loses)\b")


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


def check_verbs_are_not_names(ledger: Ledger, typed: str) -> None:
    """Won alone is a name, but in `Ann Won Bo Lost` it hardly is."""
    lost = _LOST.search(typed)
    if lost and _WON.search(typed):
        known = {word for name in Players(ledger).names() for word in name_key(name).split()}
        if name_key(lost[1]) not in known:
            advice = "Say who won like: Ann beat Bo. For a player, put commas between the names."
            raise Refusal("players", f'Is "{lost[1]}" a player?', advice)


def record(ledger: Ledger, opening: Opening) -> Record:
    """With no date, it was played as it is entered."""
    at = now()
    with ledger.writing():
        stored = log.new_game(ledger, replace(opening, played=opening.played or at), at)
        words = f"the recording of game {stored.number} ({joined(stored.names)})"
        deeds.note(ledger, Deed(words, [RemoveGame(stored.number)]))
    return stored


def same_as(ledger: Ledger, new: Record) -> int | None:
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
