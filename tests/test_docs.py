"""The docs' examples run, their links lead somewhere, and the generated pages are current."""

import doctest
import re
import shutil
from pathlib import Path

import pytest
import sqlite_utils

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
        text = (page.parent / name).read_text(encoding="utf-8")
        headings = re.findall("^#+ (.*)", text, re.MULTILINE)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings], link
