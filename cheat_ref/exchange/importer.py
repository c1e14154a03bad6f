"""Bringing files in: skip what we have, extend what has grown, and never overwrite."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import count, islice
from pathlib import Path

from msgspec.structs import replace

from cheat_ref.exchange.corrected_rows import EarlierRows
from cheat_ref.exchange.detection import read_any
from cheat_ref.exchange.former_names import FormerNames
from cheat_ref.exchange.import_report import MOST_DOUBTS, MOST_PROBLEMS, Report
from cheat_ref.exchange.incoming import ImportOptions, IncomingGame, Reading, id_from
from cheat_ref.ledger import codec, imports, log
from cheat_ref.ledger.backups import automatic_backup
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.players import PlayerEvent, Players
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import night_of, now
from cheat_ref.support.errors import Refusal, at_line
from cheat_ref.support.files import open_bytes
from cheat_ref.support.text import counted, name_key, safe


class _NothingToKeep(Exception):
    """Rolls the import back."""


def import_files(
    ledger: Ledger,
    paths: Sequence[Path],
    choices: ImportOptions,
    *,
    dry_run: bool = False,
    skip_bad: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """All of the files or none of them, in one transaction."""
    if not dry_run:
        automatic_backup(ledger, "import")
    with suppress(_NothingToKeep), ledger.writing():
        batch = _Import(ledger, list(map(str, paths)), choices)
        for path in paths:
            _File(batch, path).take_all(skip_bad, progress)
        batch.name_players()
        report = batch.report
        report.refused = report.unreadable or (report.bad > 0 and not skip_bad)
        changed = report.added or report.extended or report.player_changes
        if dry_run or report.refused or not changed:
            raise _NothingToKeep
    return report


class _Import:
    """What the files of one command share."""

    def __init__(self, ledger: Ledger, files: list[str], choices: ImportOptions) -> None:
        self.ledger = ledger
        self.choices = choices
        self.report = Report()
        self.from_these_files = imports.games_from(ledger, files)
        self.id = imports.begin(ledger, files)
        self.players = Players(ledger, self.id)
        self.alike: Counter[str] = Counter()  # since two identical rows are two games
        start = now()  # the real clock may tick too slowly to keep one night's games in order
        self.clock = (start + timedelta(microseconds=tick) for tick in count(1))
        self._known_before = {player.id for player in self.players.all()}

    def name_players(self) -> None:
        for player in self.players.all():
            if player.id in self._known_before:
                self.report.old_players.append(player.shown)
            elif player.merged_into is None:
                self.report.new_players.append(player.name)


class _File:
    def __init__(self, batch: _Import, path: Path) -> None:
        self._batch = batch
        self._ledger, self._players, self._report = batch.ledger, batch.players, batch.report
        self._path, self._name = path, safe(str(path))
        self._alike = batch.alike if batch.choices.separate else Counter()
        self._matched: set[int] = set()
        self._player_events: set[str] = set()
        self._former = FormerNames(self._players, self._player_events)
        self._earlier = EarlierRows(self._ledger, self._matched)
        self._corrected: list[IncomingGame] = []  # unless their twins turn up further down
        self._undated_from_elsewhere = 0

    def take_all(self, skip_bad: bool, progress: Callable[[int, int], None]) -> None:
        path, report = self._path, self._report
        try:
            with open_bytes(path) as file:
                size = path.stat().st_size if path.is_file() else 0
                for item in read_any(file, path, self._batch.choices):
                    progress(min(file.tell(), size), size)
                    self._take(item)
                    if report.bad >= MOST_PROBLEMS and not skip_bad:
                        break
        except Refusal as refusal:  # of the whole file, so there is no rest to take
            report.add_problem(refusal, self._name)
            report.unreadable = True
        for game in self._corrected:
            self._attempt(self._take_corrected, game)
        report.conflicts += self._doubts()

    def _doubts(self) -> Iterator[str]:
        for number in islice(self._earlier.perhaps_replaced(), MOST_DOUBTS):
            yield (
                f"Game {number} isn't in {self._name}, but a new row has its night and players. "
                f"If that row corrects it: cheat-ref void {number}"
            )
        if self._undated_from_elsewhere:
            yield (
                f"Skipped {counted(self._undated_from_elsewhere, 'undated game')} that another "
                "file had too. If they are different games, import this one with --separate"
            )

    def _take(self, item: IncomingGame | PlayerEvent | Reading | Refusal) -> None:
        if isinstance(item, Reading):
            self._report.readings.append(f"Read {self._name} as {item.text}.")
        elif isinstance(item, Refusal):
            self._report.add_problem(item, self._name)
        elif isinstance(item, PlayerEvent):
            self._take_player_event(item)
        else:
            self._attempt(self._take_game, item)

    def _attempt(self, take: Callable[[IncomingGame], None], game: IncomingGame) -> None:
        try:
            with self._ledger.writing():
                take(game)
        except Refusal as refusal:
            self._report.add_problem(at_line(game.line, refusal), self._name)

    def _take_player_event(self, event: PlayerEvent) -> None:
        self._player_events.add(event.id)
        if self._players.has_event(event.id):
            return
        try:
            with self._ledger.writing():
                self._players.store(event, self._players.apply(event))
            self._report.player_changes += 1
        except Refusal as refusal:
            conflict = f"The {event.kind} of {event.player.name} was not made here."
            self._report.conflicts.append(f"{conflict} {refusal}")

    def _take_game(self, game: IncomingGame) -> None:
        record, number = game.record, self._identify(game)
        if game.content or not game.lossless:
            record.at = next(self._batch.clock)
        if number and (game.content or not game.lossless):
            self._skip(number, game)
        elif number:
            self._merge(log.load(self._ledger, number), record)
        elif draft := self._draft_of(game):
            self._matched.add(draft.number)
            self._merge(draft, record)
        else:
            self._former.bring_up_to_date(record)
            is_row = game.content and not game.lossless and not self._batch.choices.separate
            if is_row and self._earlier.twin_of(record):
                self._corrected.append(game)
            else:
                self._add(game)

    def _identify(self, game: IncomingGame) -> int | None:
        """Give it an id if it has none, and find the game here that has that id."""
        if not game.content:
            return imports.number_of(self._ledger, game.record.uuid)
        content, batch = id_from(game.content), self._batch
        while True:
            self._alike[content] += 1
            game.record.uuid = id_from(f"{content} {self._alike[content]}")
            number = imports.number_of(self._ledger, game.record.uuid)
            if not number or not batch.choices.separate or number in batch.from_these_files:
                return number

    def _take_corrected(self, game: IncomingGame) -> None:
        if twin := self._earlier.twin_of(game.record):
            self._skip(twin, game)
        else:
            self._add(game)

    def _skip(self, number: int, game: IncomingGame) -> None:
        self._matched.add(number)
        self._report.already_here += 1
        if game.content and not game.record.played and number not in self._batch.from_these_files:
            self._undated_from_elsewhere += 1

    def _draft_of(self, game: IncomingGame) -> Record | None:
        """The same game, from an earlier import of a transcript that has since grown."""
        numbers = imports.drafts(self._ledger, id_from(game.opening)) if game.opening else []
        drafts = (log.load(self._ledger, each) for each in numbers if each not in self._matched)
        return next((draft for draft in drafts if _agree(draft, game.record)), None)

    def _add(self, game: IncomingGame) -> None:
        record = game.record
        imports.add_game(self._ledger, self._batch.id, record)
        if game.opening and record.status == "unfinished":
            imports.mark_draft(self._ledger, record, id_from(game.opening))
            self._matched.add(record.number)
        self._report.added += 1
        if played := record.played:
            self._report.nights.add(night_of(played))
        else:
            self._report.undated += 1

    def _merge(self, ours: Record, theirs: Record) -> None:
        had = len(ours.events)
        if not (_agree(ours, theirs) and self._same_players(ours, theirs)):
            self._report.conflicts.append(
                f"Game {ours.number} has a different history in the file. The one here was kept."
            )
        elif len(theirs.events) <= had:
            self._report.already_here += 1
        else:
            imports.extend_game(self._ledger, self._batch.id, ours, theirs.events[had:])
            self._report.extended += 1

    def _same_players(self, ours: Record, theirs: Record) -> bool:
        """Those without ids are known by name, present or former."""
        former = {
            (event.player.id, name_key(event.player.name)) for event in self._players.events()
        }
        return all(
            other.id
            or name_key(other.name) == name_key(one.name)
            or (one.id, name_key(other.name)) in former
            for one, other in zip(ours.opening.players, theirs.opening.players, strict=True)
        )


def _agree(ours: Record, theirs: Record) -> bool:
    """Whether one history is the start of the other. Names may differ, through renames."""

    def opening(record: Record) -> object:
        encoded = codec.encode_opening(replace(record.opening, players=()))
        return encoded | {"rules": record.opening.rules.options}

    events = zip(ours.events, theirs.events, strict=False)
    return opening(ours) == opening(theirs) and all(one.said == other.said for one, other in events)
