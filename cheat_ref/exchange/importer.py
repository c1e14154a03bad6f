"""Bringing files in: add what is new, and reconcile what is here already."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from datetime import timedelta
from itertools import count, islice
from pathlib import Path
from typing import BinaryIO

from cheat_ref.exchange.detection import read_any
from cheat_ref.exchange.import_report import MOST_DOUBTS, MOST_PROBLEMS, Report
from cheat_ref.exchange.incoming import Caution, ImportOptions, IncomingGame, Item, Reading
from cheat_ref.exchange.introductions import Introductions
from cheat_ref.exchange.reconciling import reconcile
from cheat_ref.exchange.twins import Twins
from cheat_ref.league.race import ending_words
from cheat_ref.ledger import imports, log
from cheat_ref.ledger.backups import backed_up
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.identities import Identities
from cheat_ref.ledger.ids import id_from, is_from_text
from cheat_ref.ledger.league_events import League, LeagueEvent
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import league_name
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.players import Player, Players
from cheat_ref.ledger.records import Amend, Event, Places, Record
from cheat_ref.ledger.staging import Overtaken, Stage
from cheat_ref.support.dates import night_of, now, now_after
from cheat_ref.support.errors import Refusal, at_line
from cheat_ref.support.files import open_bytes
from cheat_ref.support.text import (
    command_line,
    counted,
    loose_key,
    name_key,
    nearest,
    safe,
)

_MOST_TRIES = 4


def import_files(
    ledger: Ledger,
    paths: Sequence[Path],
    choices: ImportOptions,
    *,
    dry_run: bool = False,
    skip_bad: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """All of the files or none of them."""
    with ExitStack() as stack:
        files = [_opened(stack, path) for path in paths]
        for _ in range(_MOST_TRIES):
            with Stage(ledger) as stage, suppress(Overtaken):
                with stage.writing():
                    batch = _Import(stage, list(map(str, paths)), choices)
                    for path, file in zip(paths, files, strict=True):
                        _File(batch, path).take_all(file, skip_bad, progress)
                    report = batch.finish()
                is_rescued = skip_bad and report.taken > 0
                report.refused = report.unreadable or (report.bad > 0 and not is_rescued)
                if report.is_changed and not (dry_run or report.refused):
                    with backed_up(ledger, "import"):
                        stage.move_over(batch.id)
                return report
    raise ledger.error("kept being changed while the import was read. Try again in a moment.")


def _opened(stack: ExitStack, path: Path) -> BinaryIO | Refusal:
    try:
        return stack.enter_context(open_bytes(path))
    except Refusal as refusal:
        return refusal


class _Import:
    """What the files of one command share."""

    def __init__(self, ledger: Ledger, files: list[str], choices: ImportOptions) -> None:
        self.ledger = ledger
        self.report = Report()
        self.from_these_files = imports.games_from(ledger, files)
        self.id = imports.begin(ledger, files)
        self.players = Players(ledger, self.id)
        known = frozenset(name_key(each.name) for each in self.players.people())
        self.choices = choices._replace(people=known)
        self.leagues = Leagues(ledger)
        self._leagues_before = self.leagues.all()
        self.alike: Counter[str] = Counter()  # since two identical rows are two games
        start = now()  # the real clock may tick too slowly to keep one night's games in order
        self.clock = (start + timedelta(microseconds=tick) for tick in count(1))
        self._known_before = {each.uuid: each.first_name for each in self.players.all()}
        self._clashes = _clashes(self.players, self.players.identities())
        imports.fill_likenesses(ledger)

    def finish(self) -> Report:
        players, report = self.players, self.report
        players.forget_unused()
        after = _clashes(players, players.settle())
        report.conflicts += [words for key, words in after.items() if key not in self._clashes]
        people = players.people()
        for player in people:
            if player.uuid in self._known_before:
                report.old_players.append(player.shown)
                report.is_changed |= player.first_name != self._known_before[player.uuid]
            elif player.merged_into is None:
                report.new_players.append(player.name)
        report.cautions += _lookalikes(players, report)
        report.name_as({each.id: each.shown for each in people})
        self._check_headings()
        self.leagues.settle()
        report.conflicts += _changes_to_leagues(self._leagues_before, self.leagues.all())
        report.is_changed |= bool(report.added or report.player_changes or report.league_changes)
        return report

    def _check_headings(self) -> None:
        try:
            for heading, _ in self.choices.columns:
                self.report.check_heading(heading)
        except Refusal as refusal:
            self.report.add_problem(refusal, "--column")
            self.report.unreadable = True


def _lookalikes(players: Players, report: Report) -> Iterator[str]:
    """New players who may be slips for others. Two who shared a game are two people."""
    new = report.new_players[:MOST_DOUBTS]
    for position, name in enumerate(new):
        others = [*report.old_players, *new[:position]]
        while (likely := _like(name, others)) and players.have_met(name, likely):
            others.remove(likely)
        if likely:
            merge = command_line("players merge", name, likely)
            yield f"{name} looks like {likely}. If so: {merge}"


def _like(name: str, others: Sequence[str]) -> str | None:
    """One that it is a slip for, or that starts as it does: Jon or Jonny, and Jonathan."""
    stems = {each: re.sub(r"(.)\1?(?:y|ie)$", r"\1", loose_key(each)) for each in (name, *others)}
    pairs = {other: sorted((stems[name], stems[other]), key=len) for other in others}
    longer = (each for each, (short, long) in pairs.items() if short[2:] and long.startswith(short))
    return nearest(name, others, cutoff=0.78) or next(longer, None)


def _changes_to_leagues(before: Sequence[League], after: Sequence[League]) -> Iterator[str]:
    for old in before:
        new = next((each for each in after if old.id in each.ids), None)
        if new is None:
            yield f"The league {old.name} was removed on another laptop. Its games are kept."
            continue
        if new.name != old.name:
            yield f"The league {old.name} is now called {new.name}."
        if new.terms != old.terms:
            yield (
                f"The league {new.name} was made another way in the file, and the later way "
                f"stands: {ending_words(new.terms)}."
            )


def _clashes(players: Players, found: Identities) -> dict[object, str]:
    """Renames and merges that don't hold as they were made, since they disagree with others."""
    words: dict[object, str] = {}
    for row, wanted in found.wanted.items():
        name = found.names[row]
        if name_key(found.names[found.root(row)]) != name_key(wanted):
            merge = command_line("players merge", name, wanted)
            advice = "" if players.have_met(name, wanted) else f" If they are one person: {merge}"
            words[row, wanted] = (
                f"{name} was renamed {wanted}, but someone else has that name.{advice}"
            )
    for pair in found.barred:
        one, other = (found.names[row] for row in pair)
        words[pair] = f"{one} and {other} played in the same game, so they are not merged."
    return words


def _winners(record: Record, places: Places | None) -> set[str]:
    seats = zip(record.names, places or (), strict=False)
    return {name_key(name) for name, place in seats if place == 1}


class _File:
    def __init__(self, batch: _Import, path: Path) -> None:
        self._batch = batch
        self._ledger, self._report = batch.ledger, batch.report
        self._path, self._name = path, safe(str(path))
        self._alike = batch.alike if batch.choices.separate else Counter()
        self._matched: set[int] = set()
        self._people = Introductions(batch.players)
        self._last_number = imports.last_number(self._ledger)
        self._twins = Twins(self._ledger, self._matched, self._last_number)
        self._with_twins: list[IncomingGame] = []  # unless the twins themselves come further down
        self._undated_from_elsewhere = 0
        self._games = 0  # to come, if the reader knows

    def take_all(
        self, file: BinaryIO | Refusal, skip_bad: bool, progress: Callable[[int, int], None]
    ) -> None:
        report = self._report
        try:
            if isinstance(file, Refusal):
                raise file
            size = file.seek(0, os.SEEK_END)
            file.seek(0)
            for done, item in enumerate(read_any(file, self._path, self._batch.choices)):
                progress(*(done, self._games) if self._games else (min(file.tell(), size), size))
                self._take(item)
                if report.bad >= MOST_PROBLEMS and not skip_bad:
                    break
        except Refusal as refusal:  # of the whole file, so there is no rest to take
            report.add_problem(refusal, self._name)
            report.unreadable = True
        for game in self._with_twins:
            self._attempt(self._take_with_twin, game)
        for number in self._matched if self._batch.choices.league else ():
            self._move_to_league(number)
        report.conflicts += (*self._people.conflicts(), *self._doubts())

    def _doubts(self) -> Iterator[str]:
        pairs = imports.same_results(self._ledger, self._last_number)
        for new, old in islice(
            (pair for pair in pairs if pair[1] not in self._matched), MOST_DOUBTS
        ):
            yield (
                f"Game {new} has the night, players and places of game {old}. If it is the same "
                f"game: cheat-ref void {new}"
            )
        for number in islice(self._twins.perhaps_replaced(), MOST_DOUBTS):
            yield (
                f"Game {number} isn't in {self._name}, but a new row has its night and players. "
                f"If that row corrects it: cheat-ref void {number}"
            )
        if self._undated_from_elsewhere:
            yield (
                f"Skipped {counted(self._undated_from_elsewhere, 'undated game')} that another "
                "file had too. If they are different games, import this one with --separate"
            )

    def _take(self, item: Item) -> None:
        if isinstance(item, Reading):
            self._report.readings.append(f"Read {self._name} as {item.text}.")
            self._people.is_format_1 = item.version == 1
            self._report.sheets += [item.roles] if item.roles else []
            self._games += item.games
        elif isinstance(item, Caution):
            self._report.add_caution(item.text)
        elif isinstance(item, Refusal):
            self._report.add_problem(item, self._name)
        elif isinstance(item, PlayerEvent):
            self._report.player_changes += self._people.take(item)
        elif isinstance(item, LeagueEvent):
            self._report.league_changes += self._batch.leagues.store(item, self._batch.id)
        else:
            self._attempt(self._take_game, item)

    def _attempt(self, take: Callable[[IncomingGame], None], game: IncomingGame) -> None:
        """A game is refused before any of it is stored, bar players, whom `finish` clears away."""
        try:
            take(game)
        except Refusal as refusal:
            self._report.add_problem(at_line(game.line, refusal), self._name)

    def _take_game(self, game: IncomingGame) -> None:
        record, numbers = game.record, self._identify(game)
        is_only_content = bool(game.content) or not game.lossless
        if is_only_content:
            record.at = next(self._batch.clock)
        if numbers and is_only_content:
            self._skip(numbers[0], game)
            return
        has_own_id = not game.content and not all(person.id for person in record.opening.players)
        players = self._seat(record)
        may_have_twin = is_from_text(record.uuid) and not (has_own_id and game.lossless)
        if numbers:
            self._reconcile(numbers, record)
        elif (
            may_have_twin
            and not self._batch.choices.separate
            and self._twins.twin_of(game, players)
        ):
            self._with_twins.append(game)
        else:
            self._add(record, players)

    def _seat(self, record: Record) -> list[Player]:
        players = self._people.seat(record.opening.players)
        log.take_names(record, players)
        return players

    def _identify(self, game: IncomingGame) -> list[int]:
        """Give it an id if it has none, and find the games here that have any of its ids."""
        if not game.content:
            return sorted(
                {n for each in game.record.ids if (n := log.number_of(self._ledger, each))}
            )
        content, batch = id_from(game.content), self._batch
        while True:
            self._alike[content] += 1
            game.record.uuid = id_from(f"{content} {self._alike[content]}")
            number = log.number_of(self._ledger, game.record.uuid)
            if not number or not batch.choices.separate or number in batch.from_these_files:
                return [number] if number else []

    def _take_with_twin(self, game: IncomingGame) -> None:
        players = self._seat(game.record)
        twin = self._twins.twin_of(game, players)
        if twin is None:
            self._add(game.record, players)
        elif game.lossless:
            self._reconcile([twin], game.record)
        else:
            self._skip(twin, game)

    def _skip(self, number: int, game: IncomingGame) -> None:
        self._matched.add(number)
        self._report.already_here += 1
        self._report.count(game.record, imports.seats_of(self._ledger, number))
        if not (game.content or game.lossless) and self._is_changed(number, game.record):
            self._report.add_caution(
                f"Line {game.line} is game {number}, but now has another result. If that is right: "
                f"cheat-ref amend {number} --winner NAME"
            )
        if game.content and not game.record.played and number not in self._batch.from_these_files:
            self._undated_from_elsewhere += 1

    def _is_changed(self, number: int, theirs: Record) -> bool:
        ours = log.load(self._ledger, number)
        if ours.uuid != theirs.uuid or ours.opening.setup or not theirs.places:
            return False
        known = (_winners(ours, places) for places in (ours.places, ours.opening.places))
        return _winners(theirs, theirs.places) not in known

    def _join_league(self, record: Record) -> bool:
        """As an amendment, so that it reaches a laptop that has the game already."""
        league = self._batch.choices.league
        if league is None or league_name(self._ledger, record.league):
            return False
        record.add(Event(now_after(at for at, _ in record.corrections), Amend(league=league)))
        return True

    def _move_to_league(self, number: int) -> None:
        with suppress(log.NoSuchGame):  # it was found to be another game over again
            old, new = log.load(self._ledger, number), log.load(self._ledger, number)
            if self._join_league(new):
                imports.replace_game(self._ledger, self._batch.id, old, new)
                self._report.moved += 1
                self._report.is_changed = True

    def _add(self, record: Record, players: Sequence[Player]) -> None:
        self._join_league(record)
        imports.add_game(self._ledger, self._batch.id, record, players)
        self._report.added += 1
        self._report.count(record, imports.seats_of(self._ledger, record.number))
        if played := record.played:
            self._report.nights.add(night_of(played))
        else:
            self._report.undated += 1

    def _reconcile(self, numbers: Sequence[int], theirs: Record) -> None:
        """Several numbers are games that another laptop has found to be one."""
        ledger, import_id, (kept, *others) = self._ledger, self._batch.id, numbers
        self._matched.update(numbers)
        for number in others:
            ours, twin = log.load(ledger, kept), log.load(ledger, number)
            imports.remove_game(ledger, import_id, twin, ours)
            reconcile(ledger, import_id, ours, twin, Report())
            self._report.is_changed = True
            self._report.conflicts.append(
                f"Game {number} was game {kept} over again, and has gone."
            )
        reconcile(ledger, import_id, log.load(ledger, kept), theirs, self._report)
        self._report.count(theirs, imports.seats_of(ledger, kept))
