"""Which way imports point, what start-up loads, and what is promised."""

import ast
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

import cheat_ref
from tests.helpers import ROOT

LAYERS = (
    *("support", "game", "rule_files", "language", "ledger", "wording", "audit", "answers"),
    *("league", "referee", "computer", "exchange", "views", "terminal", "phones", "cli"),
)
PACKAGE = ROOT / "cheat_ref"
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
HEAVY = {
    *("rich", "prompt_toolkit", "sqlite_utils", "openskill", "openpyxl", "starlette", "uvicorn"),
    *("qrcode", "tomlkit", "snowballstemmer", "dateutil", "ifaddr", "sqlite3", "asyncio"),
    *("jinja2", "wcwidth", "chardet", "python_calamine"),
}
BULK = "sqlite3 sqlite_utils dateutil"


@cache
def imports(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names += (f"{node.module}.{alias.name}" for alias in node.names)
    return names


def modules_used(path):
    """Ours, wherever the import stands: at the top, in a function, or only for types."""
    ours = (name for name in imports(path) if name.startswith("cheat_ref."))
    return {name if name in MODULES else name.rpartition(".")[0] for name in ours}


def test_every_module_is_in_a_folder():
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}


def test_imports_point_one_way():
    for depth, layer in enumerate(LAYERS):
        for path in (PACKAGE / layer).rglob("*.py"):
            used = {name.split(".")[1] for name in modules_used(path) - {"cheat_ref"}}
            assert used <= set(LAYERS[: depth + 1]), path
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


def test_no_files_import_each_other_however_indirectly():
    graph = {name: modules_used(path) for name, path in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_one_name_means_one_thing():
    sources = "".join(path.read_text(encoding="utf-8") for path in MODULES.values())
    types = re.findall(r"^(?:class )?([A-Z][a-z]\w*)(?:\(|:| =)", sources, re.MULTILINE)
    assert len(types) > 100
    assert [name for name, uses in Counter(types).items() if uses > 1] == []


def test_only_the_ledger_runs_sql_and_only_front_ends_print():
    for path in MODULES.values():
        layer, source = path.relative_to(PACKAGE).parts[0], path.read_text(encoding="utf-8")
        if layer != "ledger":
            assert not re.search(r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA) ", source), path
        if layer not in ("terminal", "cli") and '__name__ == "__main__"' not in source:
            assert not re.search(r"\bprint\(|sys\.stdout", source), path


def test_the_engine_has_no_input_clock_or_randomness():
    pure = {
        "cheat_ref",
        "__future__",
        "collections",
        "contextlib",
        "msgspec",
        "functools",
        "bisect",
        "itertools",
        "typing",
        "re",
        "unicodedata",
    }
    for path in (ROOT / "cheat_ref/game").rglob("*.py"):
        assert {name.split(".")[0] for name in imports(path)} <= pure, path
        outside = {name for name in modules_used(path) if not name.startswith("cheat_ref.game")}
        assert outside <= {"cheat_ref.support.errors", "cheat_ref.support.text"}, path


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("--help", ""),
        ("check game.cheat", "chardet"),
        ("rules list", "sqlite3 rich"),
        ("claim 1 7", "sqlite3"),
        ("say undo", "sqlite3"),
        ("status", "sqlite3"),
        ("new Ann Bo", "sqlite3"),
        ("record Ann Bo", BULK),
        ("ask can i pass", "sqlite3 snowballstemmer"),
        ("scoreboard --json", f"{BULK} openskill"),
        ("scoreboard", f"{BULK} openskill rich"),
        ("games", f"{BULK} rich"),
        ("export", f"{BULK} openskill"),
    ],
)
def test_a_command_imports_only_the_heavy_libraries_that_it_needs(run, tmp_path, command, allowed):
    run("record Ann Bo")
    run("new Ann Bo")
    run("claim 1 7")
    (tmp_path / "game.cheat").write_text("players: Ann, Bo")
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    arguments = [sys.executable, "-c", script + "import cheat_ref.__main__", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert HEAVY & set(done.stderr.split()) <= set(allowed.split())


def test_the_public_interface():
    assert cheat_ref.__all__ == ["Game", "Refusal", "State"]
    game = cheat_ref.Game(["Ann", "Bo"], options={"sequence": [2]}, first="Bo", counts=[3, 3])
    assert game.say("2 7") == "Bo claims two 7s."
    with pytest.raises(cheat_ref.Refusal) as refused:
        game.say("1 8")
    assert refused.value.rule == "sequence" and "allow 1 8" in str(refused.value)
    assert game.state["allowed"] == ["9"]
    assert set(game.state) == set(cheat_ref.State.__annotations__)


@pytest.mark.skipif(
    not os.environ.get("CHEAT_REF_FULL_TESTS"), reason="builds packages; .ci/run does"
)
@pytest.mark.parametrize("source", [str(ROOT), f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_an_installed_copy_has_its_presets_and_pages(tmp_path, source):
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", "site", source]
    subprocess.run([sys.executable, *install], check=True)
    script = "import cheat_ref as c\n"
    script += "print(c.__file__, c.Game(['A', 'B'], rules='kids').state['allowed'])"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd="site", capture_output=True, text=True
    )
    assert done.stdout == f"{tmp_path / 'site/cheat_ref/__init__.py'} ['A']\n"
    files = (each for each in (ROOT / "cheat_ref").rglob("*.*") if each.suffix != ".pyc")
    for shipped in (
        "cheat_ref/house_rules/house.toml",
        *(each.relative_to(ROOT) for each in files),
    ):
        assert (tmp_path / "site" / shipped).is_file()
