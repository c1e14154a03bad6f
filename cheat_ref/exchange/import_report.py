"""What an import found and did."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from cheat_ref.exchange.incoming import Likeness, Sample
from cheat_ref.exchange.proposal import PlayerTotal, Unconfirmed, ranked_totals
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import date_words
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import as_argument, did_you_mean, joined, loose_key, quoted, safe_lines

MOST_PROBLEMS = 200  # listed; without --skip-bad, reading stops there
MOST_DOUBTS = 40  # of each kind
_COUNTS = ("added", "extended", "already_here", "corrected", "player_changes", "league_changes")


def result_words(game: Record) -> str:
    """13 Jan 2026: 1 Ann, 2 Bo."""
    seats = sorted(zip(game.places or (), game.names, strict=False), key=lambda s: s[0] or 99)
    order = ", ".join(f"{place or '?'} {name}" for place, name in seats)
    return f"{date_words(game.played)}: {order}"


@dataclass
class Report:
    readings: list[str] = field(default_factory=list)
    sheets: list[Sample] = field(default_factory=list)
    is_remembered: bool = False  # a sheet's mapping, for next time
    taken: int = 0  # games that were read, whatever became of them
    added: int = 0
    undated: int = 0  # of those added
    nights: set[date] = field(default_factory=set)  # of the others
    extended: int = 0
    already_here: int = 0
    moved: int = 0  # of those, into the league that was named
    corrected: int = 0  # by a sheet's row
    player_changes: int = 0
    rule_files: list[str] = field(default_factory=list)  # the names of those that are new
    questions: dict[str, Likeness] = field(default_factory=dict)  # unanswered, by key
    league_changes: int = 0
    new_players: list[str] = field(default_factory=list)
    old_players: list[str] = field(default_factory=list)
    totals: list[PlayerTotal] = field(default_factory=list)  # over the games that were read
    conflicts: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    problems: list[Refusal] = field(default_factory=list)
    bad: int = 0  # how many problems, listed or not
    unreadable: bool = False  # a whole file was refused, which --skip-bad doesn't excuse
    refused: bool = False  # so nothing was stored
    is_changed: bool = False  # there is something to store
    _places: Counter[tuple[int, int | None]] = field(default_factory=Counter)  # by player

    def add_problem(self, refusal: Refusal, file: str) -> None:
        self.bad += 1
        if len(self.problems) < MOST_PROBLEMS:
            where = f"{file}, line {refusal.line}: " if refusal.line else f"{file}: "
            named = refusal.message.startswith((file, f"Can't read {file}"))
            refusal.message = safe_lines(refusal.message if named else where + refusal.message)
            self.problems.append(refusal)

    @property
    def proposals(self) -> list[Unconfirmed]:
        return [each for each in self.problems if isinstance(each, Unconfirmed)]

    def question_refusals(self) -> list[Refusal]:
        """For a script, which has to answer with flags."""
        refusals: list[Refusal] = []
        for each in islice(self.questions.values(), MOST_DOUBTS):
            same, separate = each.flags.values()
            advice = f"If so add {same}, and if not add {separate}."
            if sum(other.subject == each.subject for other in self.questions.values()) > 1:
                alone = (as_argument(f"{each.key}={answer}") for answer in each.flags)
                advice += " For this one alone: --answer {}, or --answer {}".format(*alone)
            refusals.append(BadInput(each.question, advice))
        return refusals

    def add_caution(self, text: str) -> None:
        if len(self.cautions) <= MOST_DOUBTS:
            is_last = len(self.cautions) == MOST_DOUBTS
            self.cautions.append("There are more warnings like these." if is_last else text)

    def check_headings(self, chosen: Iterable[str]) -> None:
        """Refuse one that no sheet has, since the role that it was given would go unused."""
        columns = [each for sheet in self.sheets for each in sheet.columns]
        headings = [each.name for each in columns]
        known = {loose_key(name) for each in columns for name in each.names}
        unknown = [heading for heading in chosen if loose_key(heading) not in known]
        if headings and unknown:
            advice = did_you_mean(unknown[0], headings) or f"There are {joined(headings[:20])}."
            message = f"No column is headed {quoted(unknown[0])}."
            self.add_problem(BadInput(message, advice), "--column")
            self.unreadable = True
            for proposal in self.proposals:
                proposal.can_be_accepted = False

    def count(self, seats: Sequence[tuple[int, int | None]]) -> None:
        self.taken += 1
        self._places.update(seats)

    def name_as(self, names: Mapping[int, str]) -> None:
        """Add up the totals, once it is settled who is who."""
        places = self._places.elements()
        self.totals = ranked_totals((names[who], place) for who, place in places if who in names)

    def as_json(self) -> dict[str, object]:
        return {
            **{name: 0 if self.refused else getattr(self, name) for name in _COUNTS},
            "read_as": self.readings,
            "new_players": self.new_players,
            "rule_files": [] if self.refused else self.rule_files,
            "questions": [
                {"about": each.key, "question": each.question, "flags": each.flags}
                for each in self.questions.values()
            ],
            "proposals": [each.as_json() for each in self.proposals],
            "conflicts": self.conflicts,
            "warnings": self.cautions,
            "problems": [{"line": each.line, "message": str(each)} for each in self.problems],
            "players": [] if self.refused else [each._asdict() for each in self.totals],
        }
