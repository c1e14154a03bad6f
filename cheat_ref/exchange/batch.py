"""What the files of one `import` command share."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from itertools import count
from pathlib import Path

from cheat_ref.exchange.import_report import Report
from cheat_ref.exchange.incoming import Flag, ImportOptions, Likeness
from cheat_ref.exchange.rule_sharing import RuleSharing
from cheat_ref.ledger import imports
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import League
from cheat_ref.ledger.players import Players
from cheat_ref.support.dates import now
from cheat_ref.support.text import name_key, safe


class ImportBatch:
    def __init__(self, ledger: Ledger, files: list[str], choices: ImportOptions) -> None:
        self.ledger = ledger
        self.report = Report()
        names = (safe(Path(file).name) for file in files)
        self.games_from = {name: imports.games_from(ledger, name) for name in names}  # last time
        self.id = imports.begin(ledger, files)
        self.players = Players(ledger, self.id)
        known = frozenset(name_key(each.name) for each in self.players.people())
        self.choices = choices._replace(people=known, remembered=imports.mappings(ledger))
        self.memory: dict[str, Sequence[Flag]] = {}
        self.rule_files = RuleSharing()
        self.new_leagues: list[League] = []
        self.undated_rows: dict[str, imports.UndatedRows] = {}  # by the file's name
        self.alike: Counter[str] = Counter()  # since two identical rows are two games
        start = now()  # the real clock may tick too slowly to keep one night's games in order
        self.clock = (start + timedelta(microseconds=tick) for tick in count(1))
        self._answers = {name_key(key): is_same for key, is_same in choices.answers}
        if choices.separate:
            self._answers.setdefault("games", False)

    def are_same(self, likeness: Likeness) -> bool:
        """With no answer, the import goes on as if they weren't, to find its other questions."""
        answer = self._answers.get(name_key(likeness.key), self._answers.get(likeness.subject))
        if answer is None:
            self.report.questions.setdefault(likeness.key, likeness)
        return bool(answer)
