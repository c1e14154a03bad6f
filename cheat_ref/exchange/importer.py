"""Bringing files in: add what is new, and reconcile what is here already."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from cheat_ref.exchange import incoming
from cheat_ref.exchange.batch import ImportBatch
from cheat_ref.exchange.format_detection import read_any
from cheat_ref.exchange.game_intake import GameIntake
from cheat_ref.exchange.import_report import MOST_DOUBTS, MOST_PROBLEMS, Report
from cheat_ref.exchange.incoming import ImportOptions, IncomingGame, Item, Preamble, Reading
from cheat_ref.exchange.league_matching import LeagueMatching, changes_to_leagues
from cheat_ref.exchange.player_enrolment import PlayerEnrolment
from cheat_ref.exchange.player_matching import PlayerMatching
from cheat_ref.exchange.proposal import Unconfirmed
from cheat_ref.ledger import imports
from cheat_ref.ledger.backups import backed_up
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import Deed, TakeImportBack
from cheat_ref.ledger.identities import Identities
from cheat_ref.ledger.ids import is_parted
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.older_data import keep_past_scoring
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.staging import Overtaken, Stage
from cheat_ref.support.errors import Refusal
from cheat_ref.support.files import open_bytes
from cheat_ref.support.text import command_line, loose_key, name_key, nearest, safe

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
    names = list(map(str, paths))
    with ExitStack() as stack:
        files = [_opened(stack, path) for path in paths]
        for _ in range(_MOST_TRIES):
            with Stage(ledger) as stage, suppress(Overtaken):
                with stage.writing():
                    batch = ImportBatch(stage, names, choices)
                    before = _Before(batch)
                    for path, file in zip(paths, files, strict=True):
                        _File(batch, path).take_all(file, skip_bad, progress)
                    report = _finish(batch, before, skip_bad)
                if report.refused:
                    return report
                if report.is_changed and not dry_run:
                    deed = Deed(f"the import of {imports.file_words(names)}", [TakeImportBack()])
                    with backed_up(ledger, "import"):
                        stage.move_over(batch.id, deed)
                _store_rules(ledger, batch, dry_run)
                return report
    raise ledger.error("kept being changed while the import was read. Try again in a moment.")


def _opened(stack: ExitStack, path: Path) -> BinaryIO | Refusal:
    try:
        return stack.enter_context(open_bytes(path))
    except Refusal as refusal:
        return refusal


class _Before:
    """The ledger as an import found it, so that its report can say what changed."""

    def __init__(self, batch: ImportBatch) -> None:
        self.leagues = Leagues(batch.ledger).all()
        self.first_names = {each.uuid: each.first_name for each in batch.players.all()}
        self.names = set(batch.players.names())
        self.clashes = _clashes(batch.players, batch.players.identities())


def _finish(batch: ImportBatch, before: _Before, skip_bad: bool) -> Report:
    ledger, report = batch.ledger, batch.report
    _report_players(batch.players, report, before)
    report.conflicts += changes_to_leagues(before.leagues, Leagues(ledger).all())
    report.check_headings(heading for heading, _ in batch.choices.columns)
    imports.note_undated_rows(ledger, batch.id, batch.undated_rows)
    known = batch.choices.remembered
    news = {key: flags for key, flags in batch.memory.items() if {*flags} != {*known.get(key, ())}}
    imports.note_mappings(ledger, batch.id, news)
    report.is_remembered = any(sample.key in news for sample in report.sheets)
    imports.note_rule_files(ledger, batch.id, batch.rule_files.new)
    report.rule_files = list(batch.rule_files.new)
    changes = (report.added, report.player_changes, report.league_changes, report.rule_files)
    report.is_changed |= any(changes) or report.is_remembered
    is_rescued = skip_bad and report.taken > 0
    if report.unreadable or (report.bad > 0 and not is_rescued):
        report.refused = True
        report.questions.clear()  # they may be others, once the file is right
    elif report.questions:
        report.refused = True
        report.problems += report.question_refusals()
    return report


def _store_rules(ledger: Ledger, batch: ImportBatch, dry_run: bool) -> None:
    batch.report.cautions += batch.rule_files.store(dry_run)
    if not dry_run and (apart := list(batch.rule_files.with_own_rules(batch.new_leagues))):
        with ledger.writing():
            Leagues(ledger).keep_own_rules(apart)


def _report_players(players: Players, report: Report, before: _Before) -> None:
    players.forget_unused()
    after = _clashes(players, players.settle())
    report.conflicts += [words for key, words in after.items() if key not in before.clashes]
    people = players.people()
    has_parted = any(is_parted(p.uuid) and p.uuid not in before.first_names for p in people)
    for player in people:
        first_name = before.first_names.get(player.uuid, player.first_name)
        report.is_changed |= player.first_name != first_name
        is_in_place = player.uuid in before.first_names and not has_parted
        if is_in_place or player.name in before.names:
            report.old_players.append(player.shown)
        elif player.merged_into is None:
            report.new_players.append(player.name)
    report.cautions += () if has_parted else _lookalikes(players, report)
    report.name_as({each.id: each.shown for each in people})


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


def _clashes(players: Players, found: Identities) -> dict[object, str]:
    """Renames and merges that don't hold as they were made, since they disagree with others."""
    words: dict[object, str] = {}
    for row, wanted in found.wanted.items():
        name = found.names[row]
        if name_key(found.names[found.root(row)]) != name_key(wanted):
            merge = command_line("players merge", name, wanted)
            advice = "" if players.have_met(name, wanted) else f" If they are one person: {merge}"
            clash = f"{name} was renamed {wanted}, but someone else has that name."
            words[row, wanted] = clash + advice
    for pair in found.barred:
        one, other = (found.names[row] for row in pair)
        words[pair] = f"{one} and {other} played in the same game, so they are not merged."
    return words


class _File:
    def __init__(self, batch: ImportBatch, path: Path) -> None:
        self._batch, self._report = batch, batch.report
        self._path, self._name = path, safe(str(path))
        self._people = PlayerEnrolment(batch.players)
        self._player_matching = PlayerMatching(batch)
        self._league_matching: LeagueMatching | None = None
        self._intake = GameIntake(batch, path, self._people)
        self._games = 0  # to come, if the reader knows

    def take_all(
        self, file: BinaryIO | Refusal, skip_bad: bool, progress: Callable[[int, int], None]
    ) -> None:
        report = self._report
        try:
            if isinstance(file, Refusal):
                raise file
            size = file.seek(0, os.SEEK_END)
            for done, item in enumerate(self._items(file)):
                progress(*(done, self._games) if self._games else (min(file.tell(), size), size))
                self._take(item)
                if report.bad >= MOST_PROBLEMS and not skip_bad:
                    break
        except Refusal as refusal:  # of the whole file, so there is no rest to take
            if isinstance(refusal, Unconfirmed):
                refusal.try_out(self._name, self._people)
            report.add_problem(refusal, self._name)
            report.unreadable = True
        self._intake.finish()
        self._finish_leagues()
        report.conflicts += self._player_matching.keep_names()
        report.conflicts += self._people.conflicts()

    def _items(self, file: BinaryIO) -> Iterator[Item]:
        """An export is read twice where its players can't be told by their ids alone."""
        items = self._read(file)
        for position, item in enumerate(items):
            if isinstance(item, Preamble) and self._player_matching.needs_survey(item):
                self._player_matching.survey(item, items)
                yield from islice(self._read(file), position, None)
                return
            yield item

    def _read(self, file: BinaryIO) -> Iterator[Item]:
        file.seek(0)
        return read_any(file, self._path, self._batch.choices)

    def _take(self, item: Item) -> None:
        if isinstance(item, Reading):
            self._report.readings.append(f"Read {self._name} as {item.text}.")
            self._people.is_format_1, self._intake.version = item.version == 1, item.version
            self._report.sheets += [item.sample] if item.sample else []
            self._batch.memory |= {**item.memory, **(item.sample.memory if item.sample else {})}
            self._games += item.games
        elif isinstance(item, incoming.Caution):
            self._report.add_caution(item.text)
        elif isinstance(item, Refusal):
            self._report.add_problem(item, self._name)
        elif isinstance(item, Preamble):
            self._take_preamble(item)
        elif isinstance(item, IncomingGame):
            record = self._player_matching.own_record(item.record)
            if self._league_matching:
                record = self._league_matching.own_record(record)
            self._intake.take(item._replace(record=record))

    def _take_preamble(self, preamble: Preamble) -> None:
        batch = self._batch
        for event in preamble.player_events:
            self._report.player_changes += self._people.take(self._player_matching.own_event(event))
        self._finish_leagues()  # of an earlier export in the same file
        if preamble.league_events:
            self._league_matching = LeagueMatching(batch.ledger, batch.id, preamble.league_events)
            self._report.league_changes += self._league_matching.changes
        batch.rule_files.take(preamble.rule_files)

    def _finish_leagues(self) -> None:
        matching, self._league_matching = self._league_matching, None
        if matching:
            batch, ledger = self._batch, self._batch.ledger
            if self._intake.version < 3:
                new_ids = {league.id for league in matching.newcomers()}
                keep_past_scoring(ledger, Leagues(ledger, batch.id), new_ids)
            self._report.conflicts += matching.finish(batch.are_same)
            batch.new_leagues += matching.newcomers()
