"""`python -m benchmarks.verdicts FILE...`: how often `ask` gives the right verdict, or change.

A file is like `tests/cases/verdicts.jsonl` or `wishes.tsv`. `-v` lists the misses.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cheat_ref.answers import Answer, ask
from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.reader import Reader
from cheat_ref.rule_files import library


class Case(NamedTuple):
    question: str
    field: str  # of the first answer
    right: Any
    table: dict[str, Any]


def cases(path: Path) -> Iterator[Case]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("{"):
            case = json.loads(line)
            yield Case(case["question"], "verdict", case["verdict"], case)
        elif line and not line.startswith("#"):
            wish, _, changes = line.partition("\t")
            table = {"rules": "house", "set": [], "players": ["Ann", "Bo", "Cy"], "lines": []}
            yield Case(wish, "changes", {} if changes == "-" else json.loads(changes), table)


def answered(case: Case) -> Answer | None:
    rules = library.load(case.table["rules"], case.table["set"])
    game = LiveGame(deal(case.table["players"], rules))
    for line in case.table["lines"]:
        game.say(Reader(game).read(line))
    return next(iter(ask(case.question, rules, game).answers), None)


def marked(case: Case, answer: Answer | None) -> str:
    """right, none (though there is an answer) or wrong."""
    given = json.loads(json.dumps(getattr(answer, case.field, None)))
    if case.field == "changes":
        return "right" if (given or {}) == case.right else "wrong" if given else "none"
    if isinstance(given, list) and isinstance(case.right, list):
        return "right" if sorted(given) == sorted(case.right) else "wrong"
    return "right" if given == case.right else "none" if given is None else "wrong"


def main() -> None:
    for path in (Path(each) for each in sys.argv[1:] if each != "-v"):
        marks: Counter[str] = Counter()
        for case in cases(path):
            answer = answered(case)
            marks[mark := marked(case, answer)] += 1
            if mark != "right" and "-v" in sys.argv:
                table = " ".join((case.table["rules"], *case.table["set"], *case.table["lines"]))
                print(
                    mark,
                    table,
                    case.question,
                    case.right,
                    getattr(answer, case.field, None),
                    sep=" | ",
                )
        print(
            f"{path.name}: {marks['right']} right, {marks['wrong']} wrong, {marks['none']} "
            "with none"
        )


if __name__ == "__main__":
    main()
