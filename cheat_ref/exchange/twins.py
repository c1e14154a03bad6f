"""Knowing a game again when its id was made from its content, and that has since been changed."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cheat_ref.exchange.incoming import IncomingGame
from cheat_ref.ledger import imports, log
from cheat_ref.ledger.combining import Pair
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.ids import are_from_one_app
from cheat_ref.ledger.players import Player, Players
from cheat_ref.ledger.records import Places, Record
from cheat_ref.ledger.summaries import likeness
from cheat_ref.support.dates import Played, night_of


class _Row(NamedTuple):
    night: str | None
    places: frozenset[tuple[int, int | None]]  # each with the player that the name now counts as

    @classmethod
    def of(cls, played: Played, places: Places | None, players: Sequence[Player]) -> "_Row":
        ids = (player.counts_as for player in players)
        return cls(
            str(night_of(played)) if played else None,
            frozenset(zip(ids, places or (), strict=True)),
        )

    def told_in_part(self) -> Iterator["_Row"]:
        """As a source would have it that gave only the winners and losers, or only the winners."""
        last = max((place or 0 for _, place in self.places), default=0)
        for known in ((1, last), (1,)):
            places = ((player, place if place in known else None) for player, place in self.places)
            yield self._replace(places=frozenset(places))

    @property
    def table(self) -> tuple[str | None, frozenset[int]]:
        return self.night, frozenset(player for player, _ in self.places)


class Twins:
    """Looks among earlier games as they stand today: after merges, renames and amendments.

    `in_file` holds, and goes on gaining, the games that the file being read is known to have.
    """

    def __init__(self, ledger: Ledger, in_file: Container[int], last_number: int) -> None:
        self._ledger = ledger
        self._in_file = in_file
        self._ids: dict[int, str] = {}
        self._new_tables: set[object] = set()
        self._last_number = last_number  # the file's own games are no twins

    @cached_property
    def _rows(self) -> dict[_Row, list[int]]:
        seats = defaultdict(list)
        found = imports.sheet_results(self._ledger, self._last_number)
        for number, uuid, night, player, place in found:
            seats[number, night].append((player, place))
            self._ids[number] = uuid
        games = defaultdict(list)
        for (number, night), places in seats.items():
            games[_Row(night, frozenset(places))].append(number)
        return games

    def twin_of(self, game: IncomingGame, players: Sequence[Player]) -> int | None:
        """A game that this may be, and that the file has not had so far."""
        record = game.record
        if record.opening.setup is not None:
            return self._with_these_moves(record)
        if not self._rows:
            return None
        row = _Row.of(record.played, record.places, players)
        guises = [row, _Row.of(record.opening.played, record.opening.places, players)]
        guises += () if game.lossless else row.told_in_part()
        guises += [each._replace(night=None) for each in guises if game.is_date_carried]
        for each in guises:
            twins = self._rows.get(each, [])
            while twins and twins[-1] in self._in_file:
                twins.pop()
            if twins and not are_from_one_app(self._ids[twins[-1]], record.uuid):
                return twins[-1]
        if row.night and game.content:
            self._new_tables.add(row.table)
        return None

    def _with_these_moves(self, record: Record) -> int | None:
        ledger, is_whole = self._ledger, record.ending is not None
        for number in imports.games_like(
            ledger, likeness(record) or "", is_whole, self._last_number
        ):
            if number not in self._in_file:
                ours = log.load(ledger, number)
                has_begun = record.moves or not ours.ending
                if has_begun and Pair(Players(ledger), ours, record).fuller():
                    return number
        return None

    def perhaps_replaced(self) -> Iterator[int]:
        """The games that have no row in the file, where a new row has their night and players."""
        if not self._new_tables:  # then the earlier games need not be read at all
            return
        for row, numbers in self._rows.items():
            if row.table in self._new_tables:
                yield from (number for number in numbers if number not in self._in_file)
