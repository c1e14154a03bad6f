"""What the docs of each release showed still works."""

import inspect

import pytest

import cheat_ref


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
