from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import ROOT

SAMPLES = sorted((ROOT / "tests/cases/results").glob("*.csv"))
CLEAN = "Date,Players,Winner\n2026-01-13,Ann+Zoë+Bo,Zoë\n2026-02-03,Ann+Bo+Cy,Ann\n"
WINNERS = [("2026-01-13", {"Zoë": 1}), ("2026-02-03", {"Ann": 1})]


def imported(run, data, options="", status=0):
    Path("sheet.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    report = run.json(f"import sheet.csv {options}", status)
    return report["problems"] if status else games(run)


def games(run):
    return [
        (game["date"] and game["date"][:10], game["places"]) for game in run.json("games")["games"]
    ]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_the_five_shapes_give_the_same_games_once(run, sample):
    for added in (4, 0):
        assert run.json(["import", sample, "--values", "wins"])["added"] == added
    assert run.table(figure="games") == {"Ann": 3, "Bo": 4, "Zoë": 4, "Di": 2}
    assert run.table(figure="wins") == {"Ann": 2, "Bo": 1, "Zoë": 1, "Di": 0}
    assert [day for day, _ in games(run)] == [
        "2026-01-13",
        "2026-01-13",
        "2026-01-20",
        "2026-02-03",
    ]


SAME_AS_CLEAN = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    **{f"separator {sign!r}": CLEAN.replace(",", sign) for sign in (";", "\t", "|", " , ")},
    "excel's hint": "sep=;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "title and gaps": "Results, 2026\nKept by Bo\n\n" + CLEAN.replace("\n", "\n,,\n"),
    "other words": CLEAN.replace("Date,Players,Winner", "PLAYED ON,Who played?,won_by"),
    "unlabelled dates": CLEAN.replace("Date", ""),
    "other columns": "#,Day,Venue,Winner,No. of players,Winning score,Players,Game Date\n"
    "1,Tue,Pub,Zoë,3,0,Ann & Zoë & Bo,13 Jan 2026\n"
    '2,Tue,Pub,ann,3,0,"Ann, Bo and Cy","February 3rd, 2026"',
    "header again, and totals": CLEAN + "Date,Players,Winner\nTotal,6,2\n2026-03-01,,\n",
    "midnights": CLEAN.replace("-13", "-13 00:00:00").replace("-03", "-03T00:00:00Z"),
    "day numbers": CLEAN.replace("2026-01-13", "46035").replace("2026-02-03", "46056"),
    "compact dates": CLEAN.replace("2026-01-13", "20260113").replace("2026-02-03", "2026/2/3"),
    "one date settles all": CLEAN.replace("2026-01-13", "13/1/26").replace("2026-02-03", "3/2/26"),
    "letters": "Date,Ann,Zoë,Bo,Cy,Beers,Notes\n2026-01-13,L,W,L,-,4,\n2026-02-03,w,,l,l,2,close",
    "marks and a winner": "Date,Ann,Zoë,Bo,Cy,Winner\n2026-01-13,x,x,x,,Zoë\n2026-02-03,x,,x,x,Ann",
    "long, by player": "Name,Date,Round,Won?\nAnn,2026-01-13,1,no\nAnn,2026-02-03,1,yes\n"
    "Bo,2026-01-13,1,no\nBo,2026-02-03,1,no\nCy,2026-02-03,1,no\nZoë,2026-01-13,1,yes",
    "long, unnumbered": "Date,Game,Player,Result\n2026-01-13,Cheat,Ann,L\n,,Zoë,W\n,,Bo,L\n"
    "2026-02-03,Cheat,Ann,W\n,,Bo,L\n,,Cy,L",
    "questions": "Date,Ann,Zoë,Bo,Cy,Takeaway,Settled\n2026-01-13,L,W,L,,yes,x\n"
    "2026-02-03,W,,L,L,no,",
    "ticks and a question": "Date,Ann,Zoë,Bo,Cy,Rain?\n2026-01-13,n,y,n,,y\n2026-02-03,y,,n,n,y",
    "a form": "Timestamp,Date,Players,Winner\n2026-06-01 10:00,2026-01-13,Ann+Zoë+Bo,Zoë\n"
    "2026-06-01 10:01,2026-02-03,Ann+Bo+Cy,Ann",
    "only a timestamp": CLEAN.replace("Date", "Timestamp"),
    "date in parts": "Day,Month,Year,Players,Winner\n13,Jan,2026,Ann+Zoë+Bo,Zoë\n"
    "3,2,26,Ann+Bo+Cy,Ann",
    **{
        f"winner as {word}": CLEAN.replace("Winner", word)
        for word in ("1st", "First out", "Result")
    },
    "a count below": CLEAN + "Total games,2",
    "x for the winner": "Date,Player,Won\n2026-01-13,Ann,\n2026-01-13,Zoë,x\n2026-01-13,Bo,\n"
    "2026-02-03,Ann,X\n2026-02-03,Bo,\n2026-02-03,Cy,",
    "winner and losers": "When,Winner,Losers\n2026-01-13,Zoë,Ann/Bo\n2026-02-03,Ann,Bo/Cy",
    "seats": "date,P1,P2,P3,First player,winner\n2026-01-13,Ann,Zoë,Bo,Bo,Zoë\n"
    "2026-02-03,Ann,Bo,Cy,Bo,Ann",
}
UNSURE = ("letters", "marks and a winner", "questions", "ticks and a question")


@pytest.mark.parametrize("case", SAME_AS_CLEAN)
def test_an_untidy_sheet_reads_as_the_clean_one(run, case):
    assert imported(run, SAME_AS_CLEAN[case], "--yes" if case in UNSURE else "") == WINNERS
    assert imported(run, CLEAN) == WINNERS


@pytest.mark.parametrize(
    ("sheet", "options", "places"),
    [
        ("Ann,Bo,Cy\n2,1,2", "--values places", {"Bo": 1, "Ann": 2, "Cy": 2}),
        ("Ann;Bo;Cy\n2,5;-1;7", "--values points", {"Cy": 1, "Ann": 2, "Bo": 3}),
        ("Ann,Bo,Cy\n4,0,9", "--values cards-left", {"Bo": 1, "Ann": 2, "Cy": 3}),
        ("Date,Ann,Bo,Cy\n,1,2,3\nTotal,3,3,6", "--values places", {"Ann": 1, "Bo": 2, "Cy": 3}),
        ("Game,Ann,Bo,Cy\n1,1,２,3.0E+00", "--values places", {"Ann": 1, "Bo": 2, "Cy": 3}),
        ("Ann,Min,Victor\n5,2,9", "--values points", {"Victor": 1, "Ann": 2, "Min": 3}),
        ("Ann,Min,Victor\nL,L,W", "", {"Victor": 1}),
        ("Ann,Bo,Wind\n5,2,9", "--values points --column wind=ignored", {"Ann": 1, "Bo": 2}),
        ("Game,Player,Position,Place\n1,Ann,1,2\n1,Bo,2,1", "", {"Bo": 1, "Ann": 2}),
        ("Ann,Bo,Cy\n2nd,1st,3rd", "", {"Bo": 1, "Ann": 2, "Cy": 3}),
        ("Winner,Runner-up,Third place\nAnn,Bo & Cy,Di", "", {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4}),
        ("Players,Winners\nAnn Bo Cy Di,Ann & Bo", "", {"Ann": 1, "Bo": 1}),
        ("Players,Loser\nAnn+Bo+Cy,Bo", "", {"Bo": 3}),
        ("Game,Finishing order\n1,Bo > Ann > Cy", "", {"Bo": 1, "Ann": 2, "Cy": 3}),
        ("game,player,place\n１,Ann,2\n1,Bo,1\n1,Cy,3", "", {"Bo": 1, "Ann": 2, "Cy": 3}),
        ("game,player,cards left\n1,Ann,3\n1,Bo,0", "", {"Bo": 1, "Ann": 2}),
    ],
)
def test_places_ties_and_undated_games(run, sheet, options, places):
    assert imported(run, sheet, f"{options} --yes") == [(None, places)]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Date,Ann,Bo\n2026-01-13,1,0", "--values"),
        ("game,player,score\n1,Ann,3\n1,Bo,0", "--values"),
        ("Date,Players,Winner\n01/02/2026,Ann+Bo,Ann", "If not: --month-first"),
        (
            "Date,Players,Winner\n13/02/2026,Ann+Bo,Ann\n02/13/2026,Ann+Bo,Ann",
            "start with the day",
        ),
        ("Fruit,Colour\napple,red", "A role was guessed"),
        ('Players,Winner\nAnn+Bo,"Ann\nAnn+Bo,Bo\nAnn+Bo,Bo\n', "never closed"),
    ],
)
def test_what_is_truly_ambiguous_is_refused_with_the_way_out(run, sheet, words):
    Path("sheet.csv").write_text(sheet)
    assert words in run.text("import sheet.csv --skip-bad", 1)


@pytest.mark.parametrize(
    ("sheet", "options", "words"),
    [
        ("Ann,Bo,Cy\nW,L,L\nL,W,Q", "", 'Cy has "Q"'),
        ("Ann,Bo,Cy\n1,2,3\n1,2,x3\n1,2,3", "--values places", 'Cy has "x3"'),
        ("Ann,Bo,Cy\n1,2,3\n1,2,33", "--values places", 'Cy has "33"'),
        ("Ann,Bo,Cy\n1,2,3\n2,3,3", "--values places", "no first place"),
    ],
)
def test_one_slip_is_reported_and_costs_nobody_their_column(run, sheet, options, words):
    (problem,) = imported(run, sheet, f"{options} --yes", status=1)
    assert problem["line"] == 3 and words in problem["message"]


@pytest.mark.parametrize(("values", "ann", "bo"), [("wins", 1, 0), ("places", 1, 2)])
def test_a_column_that_holds_no_results_is_left_out_and_named(run, values, ann, bo):
    rows = f"2026-01-13,{ann},{bo},17,yes\n2026-01-20,{ann},{bo},21,no\n"
    Path("sheet.csv").write_text("Date,Ann,Bo,Wind,Takeaway\n" + rows)
    report = run.json(f"import sheet.csv --values {values} --yes")
    assert report["new_players"] == ["Ann", "Bo"]
    assert 'leaving out "Wind" and "Takeaway"' in report["read_as"][0]


def test_totals_with_no_label_are_no_game(run):
    sheet = "Date,Ann,Bo\n2026-01-13,10,2\n2026-01-20,2,11\n,12,13"
    assert len(imported(run, sheet, "--yes")) == 2


def test_the_order_can_be_given(run):
    assert (
        imported(run, "Date,Players,Winner\n01/02/2026,Ann+Bo,Ann", "--month-first")[0][0]
        == "2026-01-02"
    )


def test_errors_are_listed_by_line(run):
    bad = CLEAN + "2026-02-30,Ann+Bo,Ann\n\n,Ann+Bo,Zed\n,Ann+ann,Ann\n,Ann+Bo,\n,Ann+B\x1bo,Ann\n"
    problems = imported(run, bad, status=1)
    assert [problem["line"] for problem in problems] == [4, 6, 7, 8, 9]
    assert games(run) == [] and "\x1b" not in run.text("import sheet.csv", 1)
    assert imported(run, bad, "--skip-bad") == WINNERS


def test_a_sheet_that_has_grown_adds_only_its_new_rows(run):
    imported(run, CLEAN)
    run("players rename Zoë Zed")
    assert len(imported(run, CLEAN + CLEAN.split("\n")[1])) == 3
    assert run.table(figure="wins") == {"Zed": 2, "Ann": 1, "Bo": 0, "Cy": 0}
    run("import --undo")
    assert len(games(run)) == 2


@pytest.mark.parametrize("files", ["2025.csv", "2024.csv 2025.csv"])
def test_undated_rows_that_another_file_had_too_can_be_kept_apart(run, files):
    Path("2024.csv").write_text("Players,Winner\nAnn+Bo,Ann")
    Path("2025.csv").write_text("Players,Winner\nAnn+Bo,Bo\nAnn+Bo,Ann")
    run("import 2024.csv")
    assert "--separate" not in run.text("import 2024.csv")
    assert "--separate" in run.text("import 2025.csv", 1)
    assert [run.json(f"import {files} --separate")["added"] for _ in range(2)] == [2, 0]
    assert run.table(figure="wins") == {"Ann": 2, "Bo": 1}


def test_the_dates_read_are_shown(run):
    Path("sheet.csv").write_text(CLEAN, encoding="utf-8")
    assert "2 games (13 Jan 2026 to 3 Feb 2026)" in run.text("import sheet.csv --dry-run")


def test_a_row_corrected_as_the_ledger_was_is_still_the_same_game(run):
    imported(run, CLEAN.replace("Ann+Zoë", "Anne+Zoë"))
    run("players merge Anne Ann")
    assert imported(run, CLEAN) == WINNERS
    run("amend 2 --winner Cy --date 2026-02-04")
    corrected = CLEAN.replace("03,Ann+Bo+Cy,Ann", "04,Ann+Bo+Cy,Cy")
    assert imported(run, corrected) == [WINNERS[0], ("2026-02-04", {"Cy": 1})]


def test_a_new_row_is_no_correction_while_its_twin_is_still_in_the_sheet(run):
    header, misspelt = "Date,Players,Winner\n", "2026-01-13,Anne+Bo,Bo\n"
    imported(run, header + misspelt)
    run("record Ann Bo")
    run("players merge Anne Ann")
    for _ in range(2):
        assert len(imported(run, header + "2026-01-13,Ann+Bo,Bo\n" + misspelt)) == 3


def test_a_workbook_with_real_dates_and_a_sheet_of_totals(run):
    book = openpyxl.Workbook()
    for row in (("Ann", "Bo"), (1, 0)):
        book.active.append(row)
    sheet = book.create_sheet("2026")
    for row in (
        ("Our games",),
        (),
        ("Date", "Ann", "Zoë", "Bo", "Cy"),
        (datetime(2026, 1, 13), 0, 1.0, 0),
        (datetime(2026, 2, 3), True, None, False, False),
    ):
        sheet.append(row)
    book.save("old.xlsx")
    run("import old.xlsx --values wins --yes")
    assert games(run) == WINNERS
    Path("cut.xlsx").write_bytes(Path("old.xlsx").read_bytes()[:900])
    assert "damaged" in run.text("import cut.xlsx", 1)


@settings(max_examples=150)
@given(
    sample=st.sampled_from(SAMPLES),
    at=st.integers(0, 200),
    junk=st.binary(max_size=12),
    cut=st.integers(0, 300),
)
def test_any_bytes_give_a_result_or_a_clear_refusal(run, sample, at, junk, cut):
    data = sample.read_bytes()
    Path("sheet").write_bytes(data[:at] + junk + data[at + cut :])
    result = run("import sheet --dry-run", None)
    assert ("Nothing was imported" if result.exit_code else "Would add") in result.output
