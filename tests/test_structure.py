"""Which way imports point, what start-up loads, and what is promised."""

import ast
import os
import subprocess
import sys

import pytest

import cheat_ref
from tests.helpers import ROOT

LAYERS = (
    ("errors", "text", "dates", "files", "folders", "__init__"),
    ("game",),
    ("rules", "notation", "ledger", "dealer"),
    ("rulebook", "league"),
    ("referee", "openings", "season", "api"),
    ("exchange",),
    ("terminal", "phones"),
    ("cli", "__main__"),
)
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
HEAVY = {
    *("rich", "prompt_toolkit", "sqlite_utils", "openskill", "openpyxl", "starlette", "uvicorn"),
    *("qrcode", "tomlkit", "snowballstemmer", "dateutil", "ifaddr", "sqlite3", "asyncio"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_one_way():
    for path in (ROOT / "cheat_ref").rglob("*.py"):
        part = path.relative_to(ROOT / "cheat_ref").parts[0].removesuffix(".py")
        used = {name.split(".")[1] for name in imports(path) if name.startswith("cheat_ref.")}
        if part != "__init__":
            assert all(DEPTH.get(name, 0) <= DEPTH[part] for name in used), path


def test_the_engine_has_no_input_clock_or_randomness():
    pure = {
        "cheat_ref",
        "__future__",
        "collections",
        "dataclasses",
        "functools",
        "bisect",
        "typing",
        "re",
        "unicodedata",
    }
    for path in (ROOT / "cheat_ref/game").glob("*.py"):
        names = list(imports(path))
        assert {name.split(".")[0] for name in names} <= pure, path
        assert {name.split(".")[1] for name in names if name.startswith("cheat_ref")} <= {
            "game",
            "errors",
            "text",
        }


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("--help", ""),
        ("check game.cheat", ""),
        ("rules list", ""),
        ("claim 1 7", "sqlite3"),
        ("status", "sqlite3"),
        ("new Ann Bo", "sqlite3"),
        ("record Ann Bo", "sqlite3"),
        ("ask can i pass", "sqlite3 snowballstemmer"),
        ("scoreboard --json", "sqlite3 openskill"),
        ("scoreboard", "sqlite3 openskill rich"),
        ("games", "sqlite3 rich"),
        ("export", "sqlite3 openskill"),
    ],
)
def test_a_command_imports_only_the_heavy_libraries_that_it_needs(run, tmp_path, command, allowed):
    run("record Ann Bo")
    run("new Ann Bo")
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
    for shipped in (
        "house_rules/house.toml",
        "phones/page/app.js",
        "exchange/page.css",
        "py.typed",
    ):
        assert (tmp_path / "site/cheat_ref" / shipped).is_file()
