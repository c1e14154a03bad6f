import json
import os
import subprocess
import sys
from pathlib import Path

import click
import click.shell_completion
import pytest

from cheat_ref.cli import COMMANDS, cli

NASTY = ("[/bob]", "[red]Al", "x'); DROP TABLE--", "{0}%s")


def real(*arguments, input="", **env):
    command = [sys.executable, "-m", "cheat_ref", *arguments]
    return subprocess.run(command, input=input.encode(), capture_output=True, env=os.environ | env)


def test_a_game_can_be_played_one_command_at_a_time(run):
    assert run.json("new Ann Bo Cy --set passing=yes --dealer ann --counts 6,6,6")["game"] == 1
    for command in (
        "claim 2 7",
        "pass",
        "claim 2 eights --by Ann",
        "challenge --by Cy --shows '8 4'",
    ):
        run(command)
    assert run.json("discard Ann 4")["state"]["hands"] == {"Ann": 4, "Bo": 4, "Cy": 6}
    assert run.json("undo")["state"]["discards"] == []
    assert run.json("redo") == run.json("status")
    assert [each["line"] for each in run.json("log")["statements"]][:2] == ["Bo: 2 7", "Cy: pass"]


def test_a_refusal_says_what_is_wrong_what_is_allowed_which_rule_and_how_to_overrule(run):
    run("new Ann Bo")
    result = run("say '2 7' '1 J' '1 7'", 1)
    for words in (
        "can't claim jacks",
        "6s, 7s or 8s",
        "sequence = near, from classic",
        "allow 1 J",
    ):
        assert words in result.stderr
    assert "Ann claims two 7s" in result.stdout
    answer = run.say("1 7", "1 J", status=1)
    assert (answer["ok"], answer["refusal"]["line"], answer["state"]["pile"]) == (False, 2, 3)


def test_commands_act_on_the_current_game_or_the_one_named(run):
    run("new Ann Bo")
    assert "Game 1 is unfinished, and kept" in run.text("new 'Cy, Di'")
    run("claim 1 7 --game 1")
    assert [
        run.json(f"status {game}")["state"]["pile"] for game in ("", "--game 1", "--game last")
    ] == [0, 1, 0]
    run("play --game 1", input="")
    assert run.json("status")["game"] == 1


@pytest.mark.parametrize(
    "command", ["new", "claim", "challenge --lie --honest", "bogus", "import", "amend 1"]
)
def test_wrong_usage_exits_2(run, command):
    assert "Usage" in run(command, 2).stderr


@pytest.mark.parametrize(
    "command",
    [
        "new Ann",
        "new A B --decks 9",
        "new A B --counts x",
        "new A B --hand 7h",
        "status",
        "stats Zed",
    ],
)
def test_bad_input_with_json_is_json_alone_and_stores_nothing(run, command):
    assert run.json(command, 1)["refusal"]["message"]
    assert run.json("players list")["players"] == run.json("games")["games"] == []


def test_piped_play_asks_resumes_and_goes_on_after_a_refusal(run):
    first = run("play", input="Ann\nAnn, Bo and Cy\n2 7\n1 K\n1 8\n")
    assert "2 to 12" in first.stderr and "can't claim kings" in first.stderr
    assert "Cy claims one 9" in run("play", input="\n1 9\n").stdout
    assert "Ann claims one 10" in run("play", input="1 t\n").stdout
    assert "Game 2" in run("play", input="no\n\n").stdout
    run("play", input="")


def test_again_moves_the_deal_left_and_changes_the_table(run):
    lines = "rule passing=yes\nend\nagain +Mary Ann -Bo\nredeal kids friendly\n1\nredeal\nquit\n1\n"
    said = run("play Ann Bo Cy", input=lines)
    assert "Tonight's standings" in said.stdout and "too late to redeal" in said.stderr
    games = run.json("games")["games"]
    assert [(game["status"], game["friendly"], game["rules"]) for game in games] == [
        ("finished", False, "house"),
        ("unfinished", True, "ascending"),
    ]
    assert run.json("status")["state"]["hands"] == {"Ann": 17, "Cy": 17, "Mary Ann": 17}


def test_a_player_may_share_a_name_with_a_command(run):
    assert "Log claims one 7" in run("play Log Why", input="log 1 7\nwhy\n").stdout


def test_names_and_notes_stay_text(run):
    run(["new", *NASTY])
    run.say("1 7", "note \x1b]0;owned\x07\x9b31m\u202e", "end")
    run(["record", *NASTY])
    for command in ("scoreboard", "games", "show 1", "players list", ["stats", NASTY[0]]):
        shown = run.text(command)
        assert all(name in shown for name in NASTY)
        assert not set(shown) & set("\x1b\x07\x9b\u202e")
    assert "\x1b" not in run.text(["new", "A\x1b[2J", "Bo"], 1)


@pytest.mark.parametrize(
    "env",
    [{"PYTHONIOENCODING": "ascii"}, {"PYTHONIOENCODING": "cp1252"},
     {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}],
)  # fmt: skip
def test_consoles_that_are_not_utf_8(run, env):
    played = real("play", "Zoë", "李明", input="2 7\n1 K\nend\n", **env)
    assert played.returncode == 0 and b"Traceback" not in played.stderr
    assert b"claims two 7s" in played.stdout
    assert json.loads(real("export", **env).stdout)["games"][0]["players"][1]["name"] == "李明"


def test_everything_fits_sixty_columns(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    for command in (
        "demo",
        "rules list",
        "rules show canadian --all",
        "new " + " ".join("ABCDEFGHIJKL"),
    ):
        assert max(map(len, run.text(command).splitlines())) <= 60


def test_the_demo_says_it_is_made_up_and_touches_nothing(run):
    assert "made up" in run.text("demo")
    assert list(Path().iterdir()) == []


def test_every_command_has_help_and_an_example_that_parses(run):
    overview = run.text("--help")
    for commands in COMMANDS.values():
        for name, (_, _, example) in commands.items():
            assert example in overview
            assert "Example: cheat-ref" in run.text(f"{name} --help")
            command = cli.get_command(click.Context(cli), name)
            command.make_context(name, click.shell_completion.split_arg_string(example)[1:])


@pytest.mark.parametrize(
    ("words", "offered"), [("stats A", "Ann"), ("play --rules rus", "russian-believe")]
)
def test_shell_completion_offers_players_and_rule_sets(run, words, offered):
    run("record Ann Bo")
    env = {"_CHEAT_REF_COMPLETE": "bash_complete", "COMP_WORDS": f"cheat-ref {words}"}
    answer = real(**env, COMP_CWORD=str(len(words.split())))
    assert f"plain,{offered}" in answer.stdout.decode()


@pytest.mark.parametrize("wishes", ["+Mary Ann kids 2 decks", "--decks 2 --rules kids +Mary Ann"])
def test_again_takes_its_extras_in_any_order(run, wishes):
    run("play Ann Bo", input=f"end\nagain {wishes}\n")
    state = run.json("status")["state"]
    assert (state["hands"], state["allowed"]) == ({"Ann": 34, "Bo": 35, "Mary Ann": 35}, ["A"])


def test_the_prompt_takes_the_answers_to_its_own_questions(run):
    said = run("play Ann Bo Cy", input="2 7\nbullshit\nCy\nhm\nshe was lying\nwhose turn is it\n")
    assert "Who called" in said.stderr and "Type lie, honest" in said.stderr
    assert "Cy calls" in said.stdout and "Ann was lying" in said.stdout
    assert "Bo leads." in said.stdout


def test_a_rank_discarded_twice_reads_in_an_ascii_terminal(run):
    run("new Ann Bo --decks 8 --set discards=any-time")
    run.say(*(f"Ann discards {rank}s" for rank in "5567892344"))
    assert b"5x2" in real("status", PYTHONIOENCODING="ascii").stdout
