import json
import re

import pytest

from cheat_ref.game.view import view
from cheat_ref.language.transcript import replay, split_games
from tests.helpers import ROOT

CASES = [
    case
    for name in ("games", "more-rules")
    for case in (ROOT / f"tests/cases/{name}.cheat").read_text(encoding="utf-8").split("\n---\n")
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.split("\n")[0][2:50])
def test_worked_case(case):
    (transcript,) = split_games(case.split("\n"))
    game, refusal, _ = replay(transcript)
    refused, expected = (re.search(f"# {key}: (.*)", case) for key in ("refused", "expect"))
    assert (refusal and refusal.rule) == (refused and refused[1])
    assert not refusal or refusal.line == transcript.lines[-1].number
    state = view(game.table, truth=True).as_json()
    assert state.items() >= (json.loads(expected[1]) if expected else {}).items()
