import json
import os
import shlex
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from cheat_ref.cli import cli
from tests.terminals import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """No test can reach a real ledger, or real house rules."""
    monkeypatch.setenv("CHEAT_REF_DB", str(tmp_path / "ledger.db"))
    monkeypatch.setenv("CHEAT_REF_RULES", str(tmp_path / "rules"))
    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.chdir(tmp_path)


class Commands:
    """Runs a command line in this process, and checks its exit status."""

    def __call__(self, line, status=0, input=None):
        arguments = shlex.split(line) if isinstance(line, str) else list(map(str, line))
        result = CliRunner().invoke(cli, arguments, input=input, catch_exceptions=False)
        assert status in (None, result.exit_code), result.output
        return result

    def text(self, line, status=0):
        return self(line, status).output

    def json(self, line, status=0):
        asked = f"{line} --json" if isinstance(line, str) else [*line, "--json"]
        return json.loads(self(asked, status).stdout)

    def say(self, *lines, status=0):
        return self.json(["say", *lines], status)

    def table(self, options="", figure="points"):
        return {row["name"]: row[figure] for row in self.json(f"scoreboard {options}")["players"]}


@pytest.fixture
def run():
    return Commands()


@pytest.fixture
def terminal():
    if os.name == "nt":
        pytest.skip("Windows has no pseudo-terminals")
    opened = []

    def start(*arguments, **settings):
        opened.append(Terminal(*arguments, **settings))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        assert not os.environ.get("CHEAT_REF_FULL_TESTS"), "the full tests need Chromium"
        pytest.skip("no Chromium on the PATH, so the browser tests were not run")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
