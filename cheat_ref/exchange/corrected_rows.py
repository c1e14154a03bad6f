"""Knowing a sheet's row again after it was corrected, which changes the id made from it."""

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.imports import sheet_results
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import night_of


class _Row(NamedTuple):
    night: str | None
    places: frozenset[tuple[int, int | None]]  # each with the player that the name now counts as

    @property
    def table(self) -> tuple[str | None, frozenset[int]]:
        return self.night, frozenset(player for player, _ in self.places)


class EarlierRows:
    """The games from earlier sheets as they stand today: after merges, renames and amendments.

    `in_file` holds, and goes on gaining, the games that the file being read has a row for.
    """

    def __init__(self, ledger: Ledger, in_file: Container[int]) -> None:
        self._ledger = ledger
        self._in_file = in_file
        self._new_tables: set[object] = set()

    @cached_property
    def _games(self) -> dict[_Row, list[int]]:
        seats = defaultdict(list)
        for number, night, player, place in sheet_results(self._ledger):
            seats[number, night].append((player, place))
        games = defaultdict(list)
        for (number, night), places in seats.items():
            games[_Row(night, frozenset(places))].append(number)
        return games

    def twin_of(self, record: Record) -> int | None:
        """A game with this night and result, for which the file has had no row so far."""
        if not self._games:
            return None
        players = map(Players(self._ledger).by_name, record.names)
        ids = (player.counts_as if player else 0 for player in players)
        night = str(night_of(record.played)) if record.played else None
        row = _Row(night, frozenset(zip(ids, record.places or (), strict=True)))
        twins = self._games.get(row, [])
        while twins and twins[-1] in self._in_file:
            twins.pop()
        if night and not twins:
            self._new_tables.add(row.table)
        return twins[-1] if twins else None

    def perhaps_replaced(self) -> Iterator[int]:
        """The games that have no row in the file, where a new row has their night and players."""
        if not self._new_tables:  # then the earlier games need not be read at all
            return
        for row, numbers in self._games.items():
            if row.table in self._new_tables:
                yield from (number for number in numbers if number not in self._in_file)
