"""What a release offered is still offered. The lists beside this file are never edited."""

import inspect
from pathlib import Path

import pytest

import cheat_ref
from tests.release.offered import offered

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_that_was_offered_has_gone(release):
    promised = set(release.read_text(encoding="utf-8").splitlines())
    assert len(promised) > 1000
    assert sorted(promised - offered()) == []


def test_no_new_argument_is_required():
    parameters = inspect.signature(cheat_ref.Game).parameters.values()
    assert [each.name for each in parameters if each.default is each.empty] == ["players"]


@pytest.mark.parametrize(
    "word",
    [
        "?",
        "ask",
        "why",
        "help",
        "rules",
        "log",
        "status",
        "score",
        "scoreboard",
        "again",
        "rematch",
        "redeal",
        "quit",
        "exit",
    ],
)
def test_the_table_commands_answer(run, word):
    assert run("play Ann Bo", input=word).stderr == ""


@pytest.mark.parametrize("word", ["save", "use", "hand", "phone", "pause"])
def test_the_table_commands_that_need_more_are_known(run, word):
    refusal = run("play Ann Bo", input=word).stderr
    assert refusal and "Can't read" not in refusal
