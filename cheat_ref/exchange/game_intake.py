"""Telling which of one file's games are new, which are here, and which correct one that is."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cheat_ref.exchange.batch import ImportBatch
from cheat_ref.exchange.earlier_games import EarlierGames, MissingRows, copy_id_of
from cheat_ref.exchange.game_storing import GameStoring
from cheat_ref.exchange.import_report import result_words
from cheat_ref.exchange.incoming import EXPORT_VERSION, IncomingGame, Likeness
from cheat_ref.exchange.player_enrolment import PlayerEnrolment
from cheat_ref.exchange.row_ids import RowIds
from cheat_ref.ledger import imports, log
from cheat_ref.ledger.amendments import Amend, Places, SameGame, Void
from cheat_ref.ledger.ids import is_from_text, is_parted
from cheat_ref.ledger.players import Player
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import check_not_ahead, is_ahead, night_of, to_iso
from cheat_ref.support.errors import Refusal, at_line
from cheat_ref.support.text import name_key, safe


class GameIntake:
    def __init__(self, batch: ImportBatch, path: Path, people: PlayerEnrolment) -> None:
        self.version = EXPORT_VERSION  # of the file, if it is an export
        self._batch, self._people = batch, people
        self._ledger, self._report = batch.ledger, batch.report
        self._name, self._file_name = safe(str(path)), safe(path.name)
        self._from_this_file = batch.games_from[self._file_name]
        self._store = GameStoring(batch)
        self._matched = self._store.matched
        self._earlier = EarlierGames(self._ledger, self._matched, imports.last_number(self._ledger))
        self._row_ids = RowIds(batch, self._file_name, self._earlier)
        self._undated: list[IncomingGame] = []
        self._strange_rows: list[IncomingGame] = []  # undated, from a sheet on another laptop
        self._doubtful: list[IncomingGame] = []  # like an earlier game, which may come further down
        self._new_rows: list[IncomingGame] = []  # like no game, but each may correct one
        self._is_earlier_sheet = True  # as far as its undated rows go

    def take(self, game: IncomingGame) -> None:
        if game.content or not game.lossless:
            game.record.at = next(self._batch.clock)
        if _is_undated_row(game):
            self._undated.append(game)
        elif _is_exported_undated_row(game):
            self._attempt(self._take_exported_row, [game])
        else:
            self._attempt(self._take, [game])

    def finish(self) -> None:
        if self._undated:
            self._row_ids.give_undated(self._undated, self._are_rows_the_same)
        self._attempt(self._take, self._undated)
        self._attempt(self._take_strange_row, self._strange_rows)
        self._attempt(self._take_doubtful, self._doubtful)
        if self._new_rows:
            missing, misread = self._missing_rows(), self._misread_rows()
            self._attempt(lambda game: self._take_new_row(game, missing, misread), self._new_rows)
        self._store.move_into_league()
        imports.note_file(self._ledger, self._batch.id, self._file_name)

    def _attempt(self, take: Callable[[IncomingGame], None], games: Sequence[IncomingGame]) -> None:
        """A game is refused before any of it is stored, bar players, who are cleared away."""
        for game in games:
            try:
                take(game)
            except Refusal as refusal:
                self._report.add_problem(at_line(game.line, refusal), self._name)

    def _numbers_of(self, record: Record) -> list[int]:
        """The games here that have any of its ids."""
        return sorted({n for each in record.ids if (n := log.number_of(self._ledger, each))})

    def _identify(self, game: IncomingGame) -> list[int]:
        """Give it an id if it has none, and find the games here that have any of its ids."""
        if game.content and not _is_undated_row(game):
            number = self._row_ids.give(game)
            return [number] if number else []
        if is_parted(game.record.uuid):  # as a CSV export may hold
            return self._earlier.copies_of(game.record)
        return self._numbers_of(game.record)

    def _take_exported_row(self, game: IncomingGame) -> None:
        record, earlier = game.record, self._earlier.results
        dated = [n for n in self._numbers_of(record) if n in earlier and not earlier[n].copy_id]
        if numbers := self._earlier.copies_of(record) or dated:  # a CSV export may have dated it
            self._seat(record)
            record.uuid = log.load(self._ledger, numbers[0], with_events=False).uuid
            self._store.combine(numbers, record)
        else:
            self._strange_rows.append(game)

    def _take_strange_row(self, game: IncomingGame) -> None:
        record = game.record
        players, namesake = self._seat(record), log.number_of(self._ledger, record.uuid)
        is_free = namesake in self._earlier.results and namesake not in self._matched
        twin = namesake if is_free else self._twin_of(game, players)
        if twin and self._are_rows_the_same():
            ours = self._earlier.results[twin]
            copies = SameGame((ours.copy_id or record.uuid, copy_id_of(record)))
            if namesake:
                record.uuid = ours.uuid
            self._store.combine([twin], record)
            self._store.amend(twin, copies)
            return
        if namesake:
            record.uuid = copy_id_of(record)
        self._store.add(record, players)

    def _are_rows_the_same(self) -> bool:
        question = (
            f"{self._name} has undated games with the same results as some that were imported "
            "before. Are they the same games?"
        )
        likeness = Likeness("games", f"file {self._file_name}", question)
        self._is_earlier_sheet = self._batch.are_same(likeness)
        return self._is_earlier_sheet

    def _take(self, game: IncomingGame) -> None:
        record, numbers = game.record, self._identify(game)
        if numbers and (game.content or not game.lossless):
            self._skip(numbers[0], game)
            return
        self._check_date(record, numbers)
        has_own_id = not game.content and not all(person.id for person in record.opening.players)
        game = game._replace(has_own_id=has_own_id and game.lossless)
        players = self._seat(record)
        if numbers:
            self._store.combine(numbers, record)
        elif (
            (not game.lossless and self._earlier.results)
            or self._twin_of(game, players)
            or self._earlier.same_result(record, players)
        ):
            self._doubtful.append(game)
        else:
            self._store.add(record, players)

    def _check_date(self, record: Record, numbers: Sequence[int]) -> None:
        """A date in the future is refused, unless an earlier release stored it."""
        if self.version < EXPORT_VERSION or record.void or not is_ahead(record.played):
            return
        if not (numbers and record.played == log.load(self._ledger, numbers[0]).played):
            check_not_ahead(record.played)

    def _seat(self, record: Record) -> list[Player]:
        players = self._people.seat(record.opening.players)
        log.take_names(record, players)
        return players

    def _twin_of(self, game: IncomingGame, players: Sequence[Player]) -> int | None:
        if self._batch.choices.separate or game.has_own_id or not is_from_text(game.record.uuid):
            return None
        return self._earlier.twin_of(game, players)

    def _take_doubtful(self, game: IncomingGame) -> None:
        record = game.record
        players = self._seat(record)
        twin = self._twin_of(game, players)
        if twin and _is_undated_row(game):
            is_own = twin in self._from_this_file and self._is_earlier_sheet
            twin = twin if is_own or self._are_rows_the_same() else None
        if twin and game.lossless:
            self._store.combine([twin], record)
        elif twin:
            self._skip(twin, game)
        elif number := self._earlier.same_result(record, players):
            self._take_lookalike(number, game, players)
        elif game.content and not game.lossless:
            self._new_rows.append(game)
        else:
            self._store.add(record, players)

    def _take_lookalike(self, number: int, game: IncomingGame, players: Sequence[Player]) -> None:
        record, ours = game.record, log.load(self._ledger, number)
        question = (
            f"Line {game.line} of {self._name} ({result_words(record)}) has the night, players and "
            f"result of game {number}. Is it the same game?"
        )
        if not self._batch.are_same(Likeness("games", f"game {number}", question)):
            self._earlier.set_aside(number)
            self._store.add(record, players)
            return
        if game.lossless:
            self._store.combine([number], record)
        else:
            self._store.amend(number, SameGame.of(ours.uuid, record.uuid))
            self._skip(number, game)
        joined = log.load(self._ledger, number)  # which loses nothing that either copy knew
        fullest = min((joined, ours, record), key=lambda each: (each.places or ()).count(None))
        places = None if fullest is joined else _places_by_name(fullest, joined)
        league = None if joined.league else ours.league or record.league
        if places or league:
            self._store.amend(number, Amend(places, league=league, reason="from the other copy"))

    def _missing_rows(self) -> MissingRows:
        companions = imports.came_with(self._ledger, self._matched)
        numbers = (companions | self._from_this_file) - self._matched
        results = (self._earlier.results.get(number) for number in sorted(numbers))
        missing = (each for each in results if each and (each.night or self._is_earlier_sheet))
        return MissingRows(missing, is_same_sheet=bool(companions))

    def _misread_rows(self) -> Iterator[int]:
        """In order, the games that an earlier release made of this sheet, if none is like ours."""
        numbers = sorted(imports.by_earlier_releases(self._ledger) & self._from_this_file)
        results = [each for each in map(self._earlier.results.get, numbers) if each]
        nights = {str(night_of(when)) for game in self._new_rows if (when := game.record.played)}
        is_same_sheet = len(results) == len(self._new_rows) or all(
            str(each.night) in nights for each in results
        )
        is_misread = is_same_sheet and self._matched.isdisjoint(self._from_this_file)
        return (each.number for each in results if is_misread and each.is_row and not each.is_void)

    def _take_new_row(
        self, game: IncomingGame, missing: MissingRows, misread: Iterator[int]
    ) -> None:
        record = game.record
        players = self._seat(record)
        number = next(misread, None) or missing.take_one_like(record, players)
        if number is None or not self._corrects(number, game):
            self._store.add(record, players)
            return
        ours, reason = log.load(self._ledger, number), imports.CORRECTED_IN + self._file_name
        if set(ours.names) == set(record.names) and (record.played or not ours.played):
            date = None if record.played == ours.played else to_iso(record.played)
            amendment = Amend(_places_by_name(record, ours), date, reason=reason)
            self._store.amend(number, SameGame.of(ours.uuid, record.uuid), amendment)
            self._store.match(number)
        else:
            self._store.amend(number, Void(reason))
            self._store.add(record, players)
        self._report.corrected += 1

    def _corrects(self, number: int, game: IncomingGame) -> bool:
        question = (
            f"Game {number} ({result_words(log.load(self._ledger, number))}) is no longer in "
            f"{self._name}, and line {game.line} ({result_words(game.record)}) is new. "
            "Is it the same game, corrected?"
        )
        return self._batch.are_same(Likeness("games", f"game {number}", question))

    def _skip(self, number: int, game: IncomingGame) -> None:
        self._store.match(number)
        self._report.already_here += 1
        if not (game.content or game.lossless) and self._is_changed(number, game.record):
            self._report.add_caution(
                f"Line {game.line} is game {number}, but now has another result. If that is right: "
                f"cheat-ref amend {number} --winner NAME"
            )

    def _is_changed(self, number: int, theirs: Record) -> bool:
        ours = log.load(self._ledger, number)
        if ours.uuid != theirs.uuid or ours.opening.setup or not theirs.places:
            return False
        known = (_winners(ours, places) for places in (ours.places, ours.opening.places))
        return _winners(theirs, theirs.places) not in known


def _is_undated_row(game: IncomingGame) -> bool:
    return bool(game.content) and not game.lossless and game.record.played is None


def _is_exported_undated_row(game: IncomingGame) -> bool:
    opening = game.record.opening
    is_row = opening.setup is None and is_from_text(game.record.uuid)
    return game.lossless and is_row and opening.played is None


def _places_by_name(source: Record, target: Record) -> Places:
    """`source`'s places, in the order of `target`'s seats."""
    places = dict(zip(source.names, source.places or (), strict=True))
    return tuple(map(places.get, target.names))


def _winners(record: Record, places: Places | None) -> set[str]:
    seats = zip(record.names, places or (), strict=False)
    return {name_key(name) for name, place in seats if place == 1}
