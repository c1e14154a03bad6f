"""Knowing a game again when it has come under another id, or suspecting that it has."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cheat_ref.exchange.incoming import IncomingGame
from cheat_ref.language.finishing_order import possible_places
from cheat_ref.ledger import imports, log
from cheat_ref.ledger.amendments import Places
from cheat_ref.ledger.database import Ledger, stamp
from cheat_ref.ledger.game_copies import Pair
from cheat_ref.ledger.ids import are_from_one_app, is_parted
from cheat_ref.ledger.imports import StoredResult
from cheat_ref.ledger.players import Player, Players
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import likeness
from cheat_ref.support.dates import Played, night_of


class _Row(NamedTuple):
    night: str | None
    places: frozenset[tuple[int, int | None]]  # each with the player that the name now counts as

    @classmethod
    def of(cls, played: Played, places: Places | None, players: Sequence[Player]) -> "_Row":
        seats = zip((player.counts_as for player in players), places or (), strict=True)
        return cls(str(night_of(played)) if played else None, frozenset(seats))

    @classmethod
    def stored(cls, result: StoredResult) -> "_Row":
        return cls(result.night, frozenset(result.places.items()))

    def told_in_part(self) -> Iterator["_Row"]:
        """As a source would have it that gave only the winners and losers, or only the winners."""
        last = max((place or 0 for _, place in self.places), default=0)
        for known in ((1, last), (1,)):
            places = ((player, place if place in known else None) for player, place in self.places)
            yield self._replace(places=frozenset(places))

    @property
    def table(self) -> tuple[str | None, frozenset[int]]:
        return self.night, frozenset(player for player, _ in self.places)

    def less_one_detail(self, is_same_sheet: bool, may_gain_a_date: bool) -> Iterator[object]:
        """Equal for two rows that differ in their places alone; or else their date, or a name."""
        yield self.table
        if is_same_sheet or may_gain_a_date:
            yield self.places
        if is_same_sheet:
            night, players = self.table
            yield from ((night, players - {player}) for player in players if night)


class EarlierGames:
    """Looks among earlier games as they stand today: after merges, renames and amendments.

    `in_file` holds, and goes on gaining, the games that the file being read is known to have.
    """

    def __init__(self, ledger: Ledger, in_file: Container[int], last_number: int) -> None:
        self._ledger = ledger
        self._in_file = in_file
        self._set_aside: set[int] = set()
        self._last_number = last_number  # the file's own games are no twins

    @cached_property
    def results(self) -> dict[int, StoredResult]:
        found = imports.results_up_to(self._ledger, self._last_number)
        return {result.number: result for result in found}

    @cached_property
    def _rows(self) -> dict[_Row, list[int]]:
        games = defaultdict(list)
        for result in self.results.values():
            if result.is_row and not (result.is_void and result.is_corrected):
                games[_Row.stored(result)].append(result.number)
        return games

    @cached_property
    def _tables(self) -> dict[object, list[StoredResult]]:
        games: dict[object, list[StoredResult]] = defaultdict(list)
        for result in self.results.values():
            if result.night and not result.is_void:
                games[_Row.stored(result).table].append(result)
        return games

    @cached_property
    def _copies(self) -> dict[str, int]:
        return {each.copy_id: each.number for each in self.results.values() if each.copy_id}

    def copies_of(self, record: Record) -> list[int]:
        """The games here that are this very undated row, entered on the same laptop."""
        ids = {copy_id_of(record), *filter(is_parted, record.ids)}
        found = (self._copies.get(each) or log.number_of(self._ledger, each) for each in ids)
        return sorted(set(filter(None, found)))

    def has_moved_on(self, number: int, record: Record) -> bool:
        """Whether a game that once was this row of a sheet has since become another row."""
        result = self.results.get(number)
        if result is None or not result.is_corrected:
            return False
        players = [*filter(None, map(Players(self._ledger).by_name, record.names))]
        if result.is_void or number in self._in_file or len(players) < len(record.names):
            return True
        return _Row.of(record.played, record.places, players) != _Row.stored(result)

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
            if twins and not are_from_one_app(self.results[twins[-1]].uuid, record.uuid):
                return twins[-1]
        return None

    def _with_these_moves(self, record: Record) -> int | None:
        ledger, key, is_whole = self._ledger, likeness(record) or "", record.ending is not None
        for number in imports.games_like(ledger, key, is_whole, self._last_number):
            if number not in self._in_file:
                ours = log.load(ledger, number)
                has_begun = record.moves or not ours.ending
                if has_begun and Pair(Players(ledger), ours, record).fuller():
                    return number
        return None

    def same_result(self, record: Record, players: Sequence[Player]) -> int | None:
        """A game that the file lacks, with this one's night and players, and no other places."""
        if not (self._tables and record.places) or record.void:
            return None
        row = _Row.of(record.played, record.places, players)
        for result in self._tables.get(row.table, ()):
            is_spoken_for = result.number in self._in_file or result.number in self._set_aside
            if is_spoken_for or are_from_one_app(result.uuid, record.uuid):
                continue
            if _may_be_one_result(dict(row.places), result.places):
                return result.number
        return None

    def set_aside(self, number: int) -> None:
        """One question about a game is enough."""
        self._set_aside.add(number)


def copy_id_of(record: Record) -> str:
    return imports.copy_id(record.uuid, stamp(record.at)[0])


def _may_be_one_result(one: dict[int, int | None], other: dict[int, int | None]) -> bool:
    spans = (possible_places([each[player] for player in one]) for each in (one, other))
    return all(a.least <= b.most and b.least <= a.most for a, b in zip(*spans, strict=True))


class MissingRows:
    """Games that an earlier import of a sheet had, and that it has no row for now."""

    def __init__(self, results: Iterable[StoredResult], is_same_sheet: bool) -> None:
        """It `is_same_sheet` if more than its name says so."""
        self._is_same_sheet = is_same_sheet
        self._by_detail: dict[object, list[int]] = defaultdict(list)
        self._taken: set[int] = set()
        for result in results:
            if result.is_row and not result.is_void:
                for key in _Row.stored(result).less_one_detail(is_same_sheet, not result.night):
                    self._by_detail[key].append(result.number)

    def take_one_like(self, record: Record, players: Sequence[Player]) -> int | None:
        """The one that this new row may be a correction of."""
        row = _Row.of(record.played, record.places, players)
        for key in row.less_one_detail(self._is_same_sheet, bool(row.night)):
            for number in self._by_detail.get(key, ()):
                if number not in self._taken:
                    self._taken.add(number)
                    return number
        return None
