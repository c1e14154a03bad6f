"""Bringing files in: skip what we have, extend what has grown, and never overwrite."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import islice
from pathlib import Path

from cheat_ref.dates import now
from cheat_ref.errors import Refusal
from cheat_ref.exchange.corrected_rows import EarlierRows
from cheat_ref.exchange.detection import read_any
from cheat_ref.exchange.incoming import Choices, IncomingGame, Reading, at_line, id_from
from cheat_ref.files import open_bytes
from cheat_ref.ledger import codec, imports, log
from cheat_ref.ledger.backups import automatic_backup
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.players import PlayerEvent, Players
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import summarise
from cheat_ref.text import name_key, nearest, safe, safe_lines

MOST_PROBLEMS = 200  # listed; without --skip-bad, reading stops there
_MOST_DOUBTS = 40  # of each kind


@dataclass
class Report:
    readings: list[str] = field(default_factory=list)
    added: int = 0
    undated: int = 0  # of those added
    extended: int = 0
    already_here: int = 0
    player_changes: int = 0
    new_players: list[str] = field(default_factory=list)
    old_players: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    bad: int = 0  # how many problems, listed or not
    unreadable: bool = False  # a whole file was refused, which --skip-bad doesn't excuse
    refused: bool = False  # so nothing was stored

    @property
    def lookalikes(self) -> list[str]:
        """New players who may be slips for others."""
        new = self.new_players[:_MOST_DOUBTS]
        return [
            f"{name} looks like {likely}. If so: cheat-ref players merge {name} {likely}"
            for position, name in enumerate(new)
            if (likely := nearest(name, (*self.old_players, *new[:position]), cutoff=0.78))
        ]

    def as_json(self) -> dict[str, object]:
        counts = ("added", "extended", "already_here", "player_changes")
        return {
            **{name: 0 if self.refused else getattr(self, name) for name in counts},
            "read_as": self.readings,
            "new_players": self.new_players,
            "conflicts": self.conflicts,
            "problems": [{"line": each.line, "message": str(each)} for each in self.problems],
        }


class _NothingToKeep(Exception):
    """Rolls the import back."""


def import_files(
    ledger: Ledger,
    paths: Sequence[Path],
    choices: Choices,
    *,
    dry_run: bool = False,
    skip_bad: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """All of the files or none of them, in one transaction."""
    report = Report(old_players=[player.shown for player in Players(ledger).all()])
    if not dry_run:
        automatic_backup(ledger, "import")
    try:
        with ledger.writing():
            importer = _Importer(ledger, imports.begin(ledger, list(map(str, paths))), report)
            for path in paths:
                importer.take_file(path, choices, skip_bad, progress)
            report.new_players = importer.new_players()
            report.refused = report.unreadable or (report.bad > 0 and not skip_bad)
            changed = report.added or report.extended or report.player_changes
            if dry_run or report.refused or not changed:
                raise _NothingToKeep
    except _NothingToKeep:
        pass
    return report


class _Importer:
    def __init__(self, ledger: Ledger, import_id: int, report: Report) -> None:
        self._ledger = ledger
        self._id = import_id
        self._report = report
        self._players = Players(ledger, import_id)
        self._known_before = {player.id for player in self._players.all()}
        self._clock = now()
        self._start_file()

    def _start_file(self) -> None:
        self._alike: Counter[str] = Counter()  # since two identical rows are two games
        self._matched: set[int] = set()
        self._earlier = EarlierRows(self._ledger, self._matched)
        self._doubtful: list[IncomingGame] = []  # corrected rows, unless their twins turn up too

    def new_players(self) -> list[str]:
        new = (each for each in self._players.all() if each.id not in self._known_before)
        return [player.name for player in new if player.merged_into is None]

    def take_file(
        self, path: Path, choices: Choices, skip_bad: bool, progress: Callable[[int, int], None]
    ) -> None:
        report, name = self._report, safe(str(path))
        self._start_file()
        try:
            with open_bytes(path) as file:
                size = path.stat().st_size if path.is_file() else 0
                for item in read_any(file, path, choices):
                    progress(min(file.tell(), size), size)
                    self._take(item, name)
                    if report.bad >= MOST_PROBLEMS and not skip_bad:
                        break
        except Refusal as refusal:  # of the whole file, so there is no rest to take
            self._problem(refusal, name)
            report.unreadable = True
        for game in self._doubtful:
            self._attempt(self._take_doubtful, game, name)
        report.conflicts += (
            f"Game {number} isn't in {name}, but a new row has its night and players. "
            f"If that row corrects it: cheat-ref void {number}"
            for number in islice(self._earlier.perhaps_replaced(), _MOST_DOUBTS)
        )

    def _take(self, item: IncomingGame | PlayerEvent | Reading | Refusal, name: str) -> None:
        if isinstance(item, Reading):
            self._report.readings.append(f"Read {name} as {item.text}.")
        elif isinstance(item, Refusal):
            self._problem(item, name)
        elif isinstance(item, PlayerEvent):
            self._take_player_event(item)
        else:
            self._attempt(self._take_game, item, name)

    def _attempt(self, take: Callable[[IncomingGame], None], game: IncomingGame, name: str) -> None:
        try:
            with self._ledger.writing():
                take(game)
        except Refusal as refusal:
            self._problem(at_line(game.line, refusal), name)

    def _problem(self, refusal: Refusal, name: str) -> None:
        self._report.bad += 1
        if len(self._report.problems) < MOST_PROBLEMS:
            where = f"{name}, line {refusal.line}: " if refusal.line else f"{name}: "
            named = refusal.message.startswith((name, f"Can't read {name}"))
            refusal.message = safe_lines(refusal.message if named else where + refusal.message)
            self._report.problems.append(refusal)

    def _take_player_event(self, event: PlayerEvent) -> None:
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
        record = game.record
        if game.content:
            content = id_from(game.content)
            self._alike[content] += 1
            record.uuid = id_from(f"{content} {self._alike[content]}")
        if game.content or not game.lossless:
            # The clock may tick too slowly to keep one night's games in the file's order.
            record.at = self._clock = self._clock + timedelta(microseconds=1)
        number = imports.number_of(self._ledger, record.uuid)
        if number and (game.content or not game.lossless):
            self._skip(number)
        elif number:
            self._merge(log.load(self._ledger, number), record)
        elif draft := self._draft_of(game):
            self._matched.add(draft.number)
            self._merge(draft, record)
        elif game.content and not game.lossless and self._earlier.twin_of(record):
            self._doubtful.append(game)
        else:
            self._add(game)

    def _take_doubtful(self, game: IncomingGame) -> None:
        if twin := self._earlier.twin_of(game.record):
            self._skip(twin)
        else:
            self._add(game)

    def _skip(self, number: int) -> None:
        self._matched.add(number)
        self._report.already_here += 1

    def _draft_of(self, game: IncomingGame) -> Record | None:
        """The same game, from an earlier import of a transcript that has since grown."""
        numbers = imports.drafts(self._ledger, id_from(game.opening)) if game.opening else []
        drafts = (log.load(self._ledger, each) for each in numbers if each not in self._matched)
        return next((draft for draft in drafts if _agree(draft, game.record)), None)

    def _add(self, game: IncomingGame) -> None:
        record = game.record
        log.add_game(self._ledger, record, self._players)
        imports.note_game(self._ledger, self._id, record, None)
        if game.opening and record.status == "unfinished":
            imports.mark_draft(self._ledger, record, id_from(game.opening))
            self._matched.add(record.number)
        self._report.added += 1
        self._report.undated += record.played is None

    def _merge(self, ours: Record, theirs: Record) -> None:
        had = len(ours.events)
        if not (_agree(ours, theirs) and self._same_players(ours, theirs)):
            self._report.conflicts.append(
                f"Game {ours.number} has a different history in the file. The one here was kept."
            )
        elif len(theirs.events) <= had:
            self._report.already_here += 1
        else:
            for event in theirs.events[had:]:
                ours.add(event)
            log.store_events(self._ledger, ours, had)
            summarise(self._ledger, ours)
            imports.note_game(self._ledger, self._id, ours, had)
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
