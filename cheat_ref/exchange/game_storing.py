"""What can become of an incoming game: added, skipped, or combined with a copy that is here."""

from collections.abc import Sequence
from contextlib import suppress

from cheat_ref.exchange.batch import ImportBatch
from cheat_ref.exchange.import_report import Report
from cheat_ref.exchange.reconciling import reconcile
from cheat_ref.ledger import imports, log
from cheat_ref.ledger.amendments import Amend, Amendment
from cheat_ref.ledger.listing import league_name
from cheat_ref.ledger.players import Player
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import night_of


class GameStoring:
    """For one file. It keeps the report's counts."""

    def __init__(self, batch: ImportBatch) -> None:
        self._ledger, self._report, self._import_id = batch.ledger, batch.report, batch.id
        self._league = batch.choices.league
        self.matched: set[int] = set()  # the games here that the file has turned out to have

    def add(self, record: Record, players: Sequence[Player]) -> None:
        if self._lacks_league(record):
            record.amend(Amend(league=self._league))
        imports.add_game(self._ledger, self._import_id, record, players)
        self._report.added += 1
        self._report.count(imports.seats_of(self._ledger, record.number))
        if played := record.played:
            self._report.nights.add(night_of(played))
        else:
            self._report.undated += 1

    def match(self, number: int) -> None:
        self.matched.add(number)
        self._report.count(imports.seats_of(self._ledger, number))

    def amend(self, number: int, *amendments: Amendment) -> None:
        old, new = log.load(self._ledger, number), log.load(self._ledger, number)
        new.amend(*amendments)
        imports.replace_game(self._ledger, self._import_id, old, new)
        self._report.is_changed = True

    def combine(self, numbers: Sequence[int], theirs: Record) -> None:
        """Several numbers are games that another laptop has found to be one."""
        ledger, report, (kept, *others) = self._ledger, self._report, numbers
        self.matched.update(numbers)
        for number in others:
            ours, twin = log.load(ledger, kept), log.load(ledger, number)
            imports.remove_game(ledger, self._import_id, twin, ours)
            reconcile(ledger, self._import_id, ours, twin, Report())
            report.is_changed = True
            report.conflicts.append(f"Game {number} was game {kept} over again, and has gone.")
        reconcile(ledger, self._import_id, log.load(ledger, kept), theirs, report)
        self.match(kept)

    def _lacks_league(self, record: Record) -> bool:
        return self._league is not None and not league_name(self._ledger, record.league)

    def move_into_league(self) -> None:
        """As an amendment, so that it reaches a laptop that has the game already."""
        for number in self.matched if self._league else ():
            with suppress(log.NoSuchGame):  # it was found to be another game over again
                if self._lacks_league(log.load(self._ledger, number)):
                    self.amend(number, Amend(league=self._league))
                    self._report.moved += 1
