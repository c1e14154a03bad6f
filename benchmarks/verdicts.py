"""`python -m benchmarks.verdicts FILE...`: how often `ask` gives the right verdict, or change.

A file is like `tests/cases/verdicts.jsonl` or `wishes.tsv`. `-v` lists the misses.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cheat_ref.answers import Response, ask
from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.language.reader import Reader
from cheat_ref.rule_files import library

_HOUSE = {"rules": "house", "set": [], "players": ["Ann", "Bo", "Cy"], "lines": []}
_ANY_WORDS = "*"  # in a label, for a forfeit


class Case(NamedTuple):
    question: str
    field: str  # of the first answer
    right: Any
    table: dict[str, Any]


def cases(path: Path) -> Iterator[Case]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("{"):
            case = json.loads(line)
            if "wish" in case:
                yield Case(case["wish"], "changes", case["changes"], _HOUSE | case)
            else:
                yield Case(case["question"], "verdict", case["verdict"], case)
        elif line and not line.startswith("#"):
            wish, _, changes = line.partition("\t")
            yield Case(wish, "changes", {} if changes == "-" else json.loads(changes), _HOUSE)


def response_to(case: Case) -> Response:
    rules = library.load(case.table["rules"], case.table["set"])
    game = LiveGame(deal(case.table["players"], rules))
    for line in case.table["lines"]:
        game.say(Reader(game).read(line))
    return ask(case.question, rules, game)


def _given(case: Case, response: Response) -> Any:
    first = next(iter(response.answers), None)
    return json.loads(json.dumps(getattr(first, case.field, None)))


def marked(case: Case, response: Response) -> str:
    """right, wrong, a pick away (one of the suggestions has the right verdict) or none."""
    given = _given(case, response)
    if case.field == "changes":
        said = {
            key: _ANY_WORDS if case.right.get(key) == _ANY_WORDS else value
            for key, value in (given or {}).items()
        }
        return "right" if said == case.right else "wrong" if given else "none"
    if isinstance(given, list) and isinstance(case.right, list):
        return "right" if sorted(given) == sorted(case.right) else "wrong"
    if given is not None or case.right is None:
        return "right" if given == case.right else "wrong"
    picks = (case._replace(question=line) for line in response.suggestions)
    return (
        "a pick away"
        if any(marked(each, response_to(each)) == "right" for each in picks)
        else "none"
    )


def main() -> None:
    marks: dict[str, Counter[str]] = {}
    for path in (Path(each) for each in sys.argv[1:] if each != "-v"):
        for case in cases(path):
            response = response_to(case)
            mark = marked(case, response)
            kind = f"{'awkward' if case.table.get('awkward') else 'ordinary'} {case.field}"
            marks.setdefault(kind, Counter())[mark] += 1
            if mark != "right" and "-v" in sys.argv:
                table = " ".join((case.table["rules"], *case.table["set"], *case.table["lines"]))
                print(mark, table, case.question, case.right, _given(case, response), sep=" | ")
    for kind, counts in marks.items():
        print(
            f"{kind}, of {counts.total()}:",
            ", ".join(f"{n} {mark}" for mark, n in counts.most_common()),
        )


if __name__ == "__main__":
    main()
