import csv
import io
import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import openpyxl
import pytest

pytestmark = pytest.mark.usefixtures("season")


def table(run, name):
    data = run(f"export --format csv --table {name}").stdout_bytes
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("name", ["all.json", "all.cheat"])
def test_a_lossless_export_rebuilds_the_history_without_the_rule_file(run, name):
    assert "Left out 1 unfinished virtual game" in run(f"export --output {name}").stderr
    run(f"--db other.db import {name}")
    assert run("--db other.db export").stdout == run("export").stdout
    assert run.json("--db other.db scoreboard")["players"] == run.json("scoreboard")["players"]
    assert run.json(f"--db other.db import {name}")["already_here"] == 7
    run("--db other.db players unmerge Anne")


def test_a_transcript_export_passes_check_and_json_survives_reformatting(run):
    run("export --output all.cheat")
    run("check all.cheat")
    exported = run("export").stdout
    Path("all.json").write_text(
        json.dumps(json.loads(exported), indent=2, sort_keys=True), "utf-16"
    )
    run("--db other.db import all.json")
    assert run("--db other.db export").stdout == exported


def test_games_can_be_named_or_filtered(run):
    assert len(json.loads(run("export 1 2").stdout)["games"]) == 2
    assert len(json.loads(run("export --rules russian").stdout)["games"]) == 1
    run("export 99", 1)


def test_a_file_is_replaced_only_with_force_and_never_the_ledger(run):
    Path("out.md").write_text("mine")
    run("export --output out.md", 1)
    assert Path("out.md").read_text() == "mine"
    run("export --output out.md --force")
    assert r"\[/b\]&lt;i&gt;" in Path("out.md").read_text(encoding="utf-8")
    run("export --output ledger.db --format json --force", 1)
    assert not list(Path().glob(".*.part"))


def test_csv_tables_are_tidy_and_formulas_stay_text(run):
    first = [(row["player"], row["place"], row["points"]) for row in table(run, "results")[:3]]
    assert first == [("Ann", "1", "5"), ("'=1+1", "1", "3"), ("Zoë", "3", "1")]
    assert [row["kind"] for row in table(run, "moves")[:3]] == ["claim", "claim", "call"]
    assert len(table(run, "games")) == 7
    assert {
        row["player"].lstrip("'"): float(row["points"]) for row in table(run, "standings")
    } == run.table()


def test_a_workbook_has_the_same_tables_and_no_formulas(run):
    run("export --output all.xlsx")
    book = openpyxl.load_workbook("all.xlsx")
    assert book.sheetnames == ["results", "moves", "games", "standings"]
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert "=1+1" in [cell.value for cell in cells]
    assert "f" not in {cell.data_type for cell in cells}


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
def test_our_own_tables_import_as_results(run, name):
    run(f"export --output {name}")
    assert run.json(f"import {name}")["added"] == 0
    run(f"--db other.db import {name}")
    for figure in ("games", "wins"):
        assert run.table("--db other.db", figure) == run.table(figure=figure)


def test_bg_stats_links_carry_every_field(run):
    links = run("export --format bgstats").stdout.splitlines()
    assert len(links) == 5 and not any("+" in link for link in links)
    play = json.loads(parse_qs(urlsplit(links[0]).query)["data"][0])
    assert set(play) == {
        *("sourceName", "sourcePlayId", "playDate", "durationMin", "location", "board"),
        *("comments", "game", "players"),
    }
    assert (play["playDate"], play["game"]["bggId"]) == ("2026-01-13 12:00:00", 15832)
    assert [(each["name"], each["startPlayer"], each["rank"]) for each in play["players"]] == [
        ("Ann", True, 1),
        ("Zoë", False, 3),
        ("=1+1", False, 1),
    ]


def test_the_page_keeps_text_as_text(run, browser):
    run("export --output all.html")
    page = browser.new_page()
    page.goto(Path("all.html").absolute().as_uri())
    assert "[/b]<i>" in page.text_content("#players")
    assert "<b>@here</b>" in page.text_content("main")


def test_an_export_too_big_to_import_says_so(run, monkeypatch):
    run("record Ann Bo")
    assert "`import` takes" not in run.text("export -o small.json")
    monkeypatch.setattr("cheat_ref.cli.exporting.LARGEST_FILE", 100)
    assert "`import` takes" in run.text("export -o big.json")
