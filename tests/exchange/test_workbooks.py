"""Which tabs of a workbook are read, and what is refused."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HEADER = ("Date", "1st", "2nd")
JANUARY = (HEADER, ("2026-01-13", "Ann", "Bo"), ("2026-01-20", "Bo", "Ann"))
MARCH = (HEADER, ("2026-03-03", "Ann", "Bo"))


def workbook(tabs, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save("old.xlsx")
    return "import old.xlsx"


def rewritten(old, new):
    with zipfile.ZipFile("old.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile("old.xlsx", "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(old, new))


def test_every_tab_of_results_is_read_however_many(run):
    tabs = {f"Week {n}": (HEADER, (f"{1921 + n}-01-13", "Ann", "Bo")) for n in range(104)}
    assert run.json(workbook(tabs))["added"] == 104


def test_a_hidden_tab_is_left_out_unless_it_is_asked_for(run):
    def hide(book):
        book["Copy"].sheet_state = "hidden"

    command = workbook({"Games": JANUARY, "Copy": (*JANUARY, MARCH[1])}, hide)
    report = run.json(command)
    assert report["added"] == 2 and 'hidden: "Copy"' in report["warnings"][0]
    assert run.json(f"{command} --sheet copy")["added"] == 1


def test_two_tabs_with_the_same_games_are_refused_until_one_is_chosen(run):
    command = workbook({"Games": JANUARY, "Bo's copy": JANUARY})
    said = run.text(command, 1)
    assert "--sheet Games" in said and "Bo's copy" in said
    assert "no sheet" in run.text(f"{command} --sheet Gomes", 1)
    assert run.json(f"{command} --sheet Games")["added"] == 2


def test_tabs_of_other_games_are_left_out(run):
    report = run.json(workbook({"Rummy": JANUARY, "Cheat": MARCH}))
    assert report["added"] == 1 and '"Rummy"' in report["warnings"][0]


def test_a_merged_cell_stands_for_each_of_its_rows(run):
    rows = (("Game", "Player", "Winner"), (1, "Ann", "Bo"), (None, "Bo"))
    run(
        workbook(
            {"Games": rows}, lambda book: [book.active.merge_cells(f"{c}2:{c}3") for c in "AC"]
        )
    )
    assert run.table(figure="wins") == {"Bo": 1, "Ann": 0}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b">Ann<", b">Ann_x000D_<"),
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
    ],
)
def test_a_workbook_as_other_programs_save_it(run, old, new):
    command = workbook({"Games": JANUARY})
    rewritten(old, new)
    assert run.json(command)["new_players"] == ["Ann", "Bo"]


@pytest.mark.parametrize("cell", ["=B2", "=D2"])
def test_a_formula_that_was_never_worked_out_is_named_as_the_cause(run, cell):
    rows = (("Date", "Ann", "Bo", "Cy"), ("2026-01-13", 3, 4, 5), ("2026-01-20", 3, 2, cell))
    assert "formula" in run.text(f"{workbook({'Games': rows})} --values points", 1)


def test_cells_in_far_corners_are_refused_as_too_big(run):
    command = workbook({"Games": JANUARY}, lambda book: book.active.cell(1 << 20, 1 << 14, "x"))
    assert "too big" in run.text(command, 1)


def test_an_old_file_that_is_no_workbook_is_refused(run):
    Path("old.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(900))
    assert "damaged" in run.text("import old.xls", 1)


def test_a_tab_for_each_night_dates_its_games(run):
    rows = (("1st", "2nd"), ("Ann", "Bo"))
    run(workbook({"13 Jan 2026": rows, "20 Jan 2026": rows}))
    assert [game["date"] for game in run.json("games")["games"]] == ["2026-01-13", "2026-01-20"]


def test_a_day_number_in_a_1904_workbook_counts_from_then(run):
    def from_1904(book):
        book.epoch = CALENDAR_MAC_1904

    run(workbook({"Games": (HEADER, (46035 - 1462, "Ann", "Bo"))}, from_1904))
    assert run.json("games")["games"][0]["date"] == "2026-01-13"


def ods(*rows):
    """A cell is text, or XML of its own."""
    plain = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = (
        "".join(each if each[0] == "<" else plain.format(each) for each in row) for row in rows
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    with zipfile.ZipFile("old.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
            f"{table}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return "import old.ods"


def test_merged_cells_in_an_ods_file_stand_for_each_row(run):
    covered = "<table:covered-table-cell/>"
    run(ods(("Game", "Winner", "Player"), ("1", "Bo", "Ann"), (covered, covered, "Bo")))
    assert run.table(figure="wins") == {"Bo": 1, "Ann": 0}


def test_an_error_in_an_ods_file_drops_nobody(run):
    error = (
        '<table:table-cell office:value-type="string" office:string-value="" '
        'calcext:value-type="error"><text:p>#REF!</text:p></table:table-cell>'
    )
    command = ods((*HEADER, "3rd"), ("2026-01-13", "Ann", "Bo", error))
    assert "#REF!" in run.text(command, 1)
