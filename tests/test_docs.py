"""The docs' examples run, their links lead somewhere, and the generated pages are current."""

import doctest
import re
import shutil
from pathlib import Path

import pytest
import sqlite_utils

from cheat_ref.cli import COMMANDS
from tests.helpers import ROOT
from tools import reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(
        f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    assert found
    return found


def test_the_readme_examples_run_and_print_what_they_show(run):
    for block in blocks("README.md", "console"):
        for example in block.split("$ cheat-ref ")[1:]:
            command, *shown = example.splitlines()
            assert set(shown) <= set(run.text(command).splitlines())


def test_the_examples_of_files_and_commands(run):
    Path("example.cheat").write_text(blocks("docs/notation.md", "cheat")[0])
    Path("example.toml").write_text(blocks("docs/rules.md", "toml")[0])
    run("check example.cheat")
    run("rules check example.toml")
    for block in (*blocks("docs/rules.md", "sh"), *blocks("docs/scoreboard.md", "sh")):
        for line in block.splitlines():
            run(line.partition("#")[0].removeprefix("cheat-ref "))


def test_the_python_example():
    result = doctest.testfile(str(ROOT / "docs/data.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_sql_views_and_example_queries(run):
    run("new Ann Bo")
    run.say("2 7", "Bo+", "1 7", "end")
    shutil.copy("ledger.db", "copy.db")
    db = sqlite_utils.Database("copy.db")
    assert [list(db.query(query)) for query in blocks("docs/data.md", "sql")] == [
        [{"player": "Bo", "games": 1, "wins": 1}, {"player": "Ann", "games": 1, "wins": 0}],
        [{"caller": "Bo", "claimant": "Ann", "catches": 1}],
        [{"rank": "7", "claims": 2, "doubted": 1}],
    ]
    page = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    for view in db.views:
        assert f"| `{view.name}` | `{', '.join(view.columns_dict)}`" in page


def test_the_generated_pages_are_current():
    for path, text in reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        text = (page.parent / (name or page.name)).read_text(encoding="utf-8", errors="replace")
        headings = re.findall("^#+ (.*)", text, re.MULTILINE)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings], link


def shown_commands():
    """Every whole command line in the manual, in a block or in a sentence."""
    for page in PAGES:
        text = page.read_text(encoding="utf-8") if page.name != "commands.md" else ""
        in_blocks = "\n".join(text.split("```")[1::2])
        found = re.findall(r"^(?:\$ )?cheat-ref (.+)", in_blocks, re.MULTILINE)
        for line in (*found, *re.findall("`cheat-ref ([^`]+)`", text)):
            if not re.search(r"\b[A-Z]{3,}\b|\bN\b", line):  # a placeholder
                yield " ".join(re.split(" [#>|<]", line)[0].split())
    for group in COMMANDS.values():
        yield from (example for _, _, example in group.values())


@pytest.mark.parametrize("line", sorted(set(shown_commands())))
def test_every_command_that_is_shown_is_understood(run, line):
    """It may be refused, since its files and players are not here, but never as a usage error."""
    run("record Ann Bo Cy Di")
    run("new Ann Bo Cy Di")
    loopback = " --host 127.0.0.1 --port 0" if re.search("--phones|--pad", line) else ""
    assert run(line + loopback, status=None, input="").exit_code in (0, 1)


def test_every_table_command_that_is_shown_is_known(run):
    page = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    rows = page.partition("## Other commands at the prompt")[2].partition("\n## ")[0]
    shown = re.findall("`([^`]+)`", " ".join(re.findall(r"^\|([^|]+)", rows, re.MULTILINE)))
    assert len(shown) > 15
    for line in shown:
        line = line.replace("KEY=VALUE", "passing=yes").replace("NAME", "Ann")
        assert "Can't read" not in run("play Ann Bo --host 127.0.0.1 --port 0", input=line).stderr
