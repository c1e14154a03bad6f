"""What an import found and did."""

from dataclasses import dataclass, field
from datetime import date

from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import as_argument, nearest, safe_lines

MOST_PROBLEMS = 200  # listed; without --skip-bad, reading stops there
MOST_DOUBTS = 40  # of each kind


@dataclass
class Report:
    readings: list[str] = field(default_factory=list)
    added: int = 0
    undated: int = 0  # of those added
    nights: set[date] = field(default_factory=set)  # of the others
    extended: int = 0
    already_here: int = 0
    moved: int = 0  # of those, into the league that was named
    player_changes: int = 0
    league_changes: int = 0
    new_players: list[str] = field(default_factory=list)
    old_players: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    bad: int = 0  # how many problems, listed or not
    unreadable: bool = False  # a whole file was refused, which --skip-bad doesn't excuse
    refused: bool = False  # so nothing was stored
    is_changed: bool = False  # there is something to store

    def add_problem(self, refusal: Refusal, file: str) -> None:
        self.bad += 1
        if len(self.problems) < MOST_PROBLEMS:
            where = f"{file}, line {refusal.line}: " if refusal.line else f"{file}: "
            named = refusal.message.startswith((file, f"Can't read {file}"))
            refusal.message = safe_lines(refusal.message if named else where + refusal.message)
            self.problems.append(refusal)

    @property
    def lookalikes(self) -> list[str]:
        """New players who may be slips for others."""
        new = self.new_players[:MOST_DOUBTS]
        return [
            f"{name} looks like {likely}. "
            f"If so: cheat-ref players merge {as_argument(name)} {as_argument(likely)}"
            for position, name in enumerate(new)
            if (likely := nearest(name, (*self.old_players, *new[:position]), cutoff=0.78))
        ]

    def as_json(self) -> dict[str, object]:
        counts = ("added", "extended", "already_here", "player_changes", "league_changes")
        return {
            **{name: 0 if self.refused else getattr(self, name) for name in counts},
            "read_as": self.readings,
            "new_players": self.new_players,
            "conflicts": self.conflicts,
            "problems": [{"line": each.line, "message": str(each)} for each in self.problems],
        }
