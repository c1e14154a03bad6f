"""What Windows, macOS and other shells do differently, simulated."""

import json
import os
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from cheat_ref.cli import COMMANDS
from cheat_ref.support.text import command_line
from tests.helpers import ROOT

NAMES = (
    *("Ann", "Mary Jo", "O'Brien", "O’Brien", "-rf", "=ls", "$HOME", "a`b`", "Hi!", "it's $5!"),
    *("’Tis $x", 'say "hi"', "“Al”", "a\\b", "@home", "(x)", "*", "a;b&c|d", "~", "李明", "007"),
)
SHELLS = {"bash": ("-c",), "zsh": ("-fc",), "pwsh": ("-NoProfile", "-Command")}


def process(*arguments, **env):
    command = [sys.executable, "-m", "cheat_ref", *arguments]
    return subprocess.run(command, env=os.environ | env, capture_output=True, check=True).stdout


def pasted(shell, lines):
    """The arguments that each line would give the command."""
    if not shutil.which(shell):
        pytest.skip(f"{shell} isn't installed")
    script = Path("cheat-ref")
    script.write_text(f"#!{sys.executable}\nimport json, sys\nprint(json.dumps(sys.argv[1:]))")
    script.chmod(0o755)
    env = os.environ | {"PATH": f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}", "PYTHONUTF8": "1"}
    done = subprocess.run([shell, *SHELLS[shell], "\n".join(lines)], env=env, capture_output=True)
    assert done.stderr == b""
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("shell", SHELLS)
def test_any_name_in_a_suggested_command_arrives_as_it_is(shell):
    lines = [command_line("stats", name) for name in NAMES]
    assert pasted(shell, lines) == [["stats", *["--"] * (n == "-rf"), n] for n in NAMES]


@pytest.mark.parametrize("shell", ["zsh", "pwsh"])
def test_the_examples_mean_the_same_in_every_shell(shell):
    lines = [f"cheat-ref {each[2]}" for group in COMMANDS.values() for each in group.values()]
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for line in page.read_text(encoding="utf-8").splitlines():
            line = line.strip().removeprefix("$ ").removeprefix("Example: ")
            lines += [line] if line.startswith("cheat-ref ") and ">" not in line else []
    assert len(lines) > 80 and pasted(shell, lines) == pasted("bash", lines)


def test_a_suggestion_for_a_name_like_a_flag_works(run):
    run("record -- Ann -rf")
    run(run.text("players rename -- -rf Bo").split("cheat-ref ")[1].strip())
    assert set(run.table()) == {"Ann", "-rf"}


def test_a_suggested_command_is_not_broken_across_lines(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    run("record Annabel Bartholomew")
    assert "cheat-ref players rename Bo Bartholomew" in run.text("players rename Bartholomew Bo")


def test_a_pipe_in_a_windows_code_page_gets_whole_names(run):
    run("record 李明 Zoë")
    assert "李明" in process("scoreboard", "--share", PYTHONIOENCODING="cp1252").decode()
    exported = process("export", PYTHONIOENCODING="cp1252")
    assert exported.isascii() and json.loads(exported)["games"][0]["players"][0]["name"] == "李明"


def test_file_patterns_are_expanded_but_questions_are_not(run):
    for name in ("a", "b"):
        Path(f"{name}.csv").write_text(f"Players,Winner\n{name}+Zed,Zed")
        Path(f"{name}.cheat").write_text("players: Ann, Bo")
    assert run.json("import *.csv")["added"] == 2
    assert run.text("check ?.cheat").count("✓") == 2
    assert "Can't read *.tsv" in run.text("import *.tsv", 1)
    assert run.json("ask can i pass ?.csv")["answers"]


def test_a_workbook_has_real_dates_and_one_that_is_open_is_named_as_the_cause(run, monkeypatch):
    run("record Ann Bo --date 2026-01-13")
    run("export -o all.xlsx")
    book = openpyxl.load_workbook("all.xlsx")
    assert book["results"]["B2"].value == book["games"]["B2"].value == datetime(2026, 1, 13)

    def locked(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", locked)
    assert "open in Excel" in run.text("export -o all.xlsx --force", 1)


def test_the_files_that_macos_leaves_beside_rules_are_not_rules(run):
    run("rules new friday")
    (Path(os.environ["CHEAT_REF_RULES"]) / "._friday.toml").write_bytes(b"\0\5\26\7Mac OS X")
    assert "._friday" not in run.text("rules list")


def test_a_file_with_an_accent_in_a_bare_locale(run):
    run("record Ann Bo")
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for name in ("é.html", "é.json", "é.xlsx"):
        process("export", "-o", name, **bare)
    process("import", "é.json", "é.xlsx", **bare)
    process("backup", "é.db", **bare)
    process("--db", "é.db", "restore", "ledger.db", **bare)
    process("rules", "new", "é", **bare)
    process("new", "Ann", "Bo", "--rules", "é", **bare)
    assert Path("é.html").exists()
