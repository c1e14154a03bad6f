"""`python -m benchmarks.lines FILE...`: how many everyday lines are understood, or misread.

A file is like `tests/cases/lines.tsv`. A line is right if it leaves the game as its meaning does.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.reader import Reader
from cheat_ref.rule_files import library
from cheat_ref.support.errors import Refusal

PLAYERS = ("Mum", "Dad", "Sam", "Jack")
REFUSE = "REFUSE"


class Case(NamedTuple):
    before: str
    typed: str
    means: str


def cases(path: Path) -> Iterator[Case]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield Case(*line.split("\t"))


def _happened(before: str, lines: list[str]) -> object:
    game = LiveGame(deal(PLAYERS, library.load(library.HOUSE)))
    for line in (*before.split(";"), *lines):
        if line.strip():
            game.say(Reader(game).read(line.strip()))
    return [outcome for step in game.steps for outcome in step.outcomes]


def marked(case: Case) -> str:
    """right, refused (though it has a meaning) or misread."""
    meant = None if case.means == REFUSE else _happened(case.before, case.means.split(";"))
    try:
        return "right" if _happened(case.before, [case.typed]) == meant else "misread"
    except Refusal:
        return "right" if meant is None else "refused"


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        marks: Counter[tuple[bool, str]] = Counter()
        for case in cases(path):
            marks[case.means == REFUSE, mark := marked(case)] += 1
            if mark != "right":
                print(mark, *case, sep="\t")
        understood, refused = marks[False, "right"], marks[False, "refused"]
        print(
            f"{path.name}: {understood} understood, {refused} refused, {marks[False, 'misread']} "
            f"misread; of those to refuse, {marks[True, 'right']} were and "
            f"{marks[True, 'misread']} were misread"
        )


if __name__ == "__main__":
    main()
