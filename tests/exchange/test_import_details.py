"""Where an import finds a sheet's games, and what it reports."""

import sqlite3
from contextlib import closing
from pathlib import Path


def imported(run, sheet, options="", status=0):
    Path("sheet.csv").write_text(sheet)
    return run.json(f"import sheet.csv {options}", status)


def places(run):
    return [game["places"] for game in run.json("games")["games"]]


def test_a_repeated_name_starts_another_game_on_the_same_night(run):
    rows = ("Ann,W", "Bo,L", "Ann,L", "Bo,W")
    imported(run, "Date,Player,Result\n" + "".join(f"2026-01-13,{row}\n" for row in rows))
    assert places(run) == [{"Ann": 1, "Bo": 2}, {"Bo": 1, "Ann": 2}]


def test_the_row_that_labels_the_dates_is_the_header_and_not_a_title_above_it(run):
    sheet = "Tuesdays,Reds,Blues\nDate,Ann,Bo\n2026-01-13,W,L\n2026-01-20,W,L\n2026-01-27,L,W\n"
    assert imported(run, sheet)["new_players"] == ["Ann", "Bo"]


def test_a_rename_that_cannot_be_made_here_is_reported(run):
    run("--db a record Ann Sam")
    run("--db a players rename Sam Bo")
    run("--db a export --output a.json")
    run("--db b record Sam Bo")
    (conflict,) = run.json("--db b import a.json --same-players")["conflicts"]
    assert "Sam was renamed Bo, but someone else has that name" in conflict


def test_a_game_column_that_only_names_the_game_does_not_join_a_nights_games(run):
    rows = ("Ann,W", "Bo,L", "Ann,L", "Bo,W")
    sheet = "Date,Game,Player,Result\n" + "".join(f"2026-01-13,Cheat,{row}\n" for row in rows)
    assert imported(run, sheet)["added"] == 2


def test_a_player_with_no_place_stays_in_the_game_above(run):
    imported(run, "Date,Player,Place\n2026-01-13,Ann,1\n,Bo,2\n,Cy,\n,Di,\n")
    (game,) = run.json("games")["games"]
    assert (game["players"], game["places"]) == (["Ann", "Bo", "Cy", "Di"], {"Ann": 1, "Bo": 2})


def test_the_shortest_dates_are_found_without_a_heading(run):
    imported(run, ",Players,Winner\n3/2/26,Ann+Bo,Ann\n", "--day-first")
    assert run.json("games")["games"][0]["date"] == "2026-02-03"


def test_first_second_and_third_player_are_seats(run):
    imported(run, "First player,Second player,Third player,Winner\nAnn,Bo,Cy,Bo\n")
    assert run.table(figure="wins") == {"Bo": 1, "Ann": 0, "Cy": 0}


def test_a_second_import_counts_the_games_that_are_already_here(run):
    sheet = "Date,Players,Winner\n2026-01-13,Ann+Bo,Ann\n2026-01-20,Ann+Bo,Bo\n"
    assert [imported(run, sheet)["already_here"] for _ in range(2)] == [0, 2]


def test_reading_stops_after_two_hundred_problems_unless_they_are_to_be_skipped(run):
    sheet = "Players,Winner\n" + "Ann+Bo,Zed\n" * 200 + "Cy+Di,Cy\n"
    assert imported(run, sheet, status=1)["new_players"] == []
    assert imported(run, sheet, "--yes --skip-bad")["new_players"] == ["Cy", "Di"]


def test_a_new_first_place_starts_another_table_on_the_same_night(run):
    rows = ("Ann,1", "Bo,2", "Cy,1", "Di,2")
    imported(run, "Date,Player,Place\n" + "".join(f"2026-01-13,{row}\n" for row in rows))
    assert places(run) == [{"Ann": 1, "Bo": 2}, {"Cy": 1, "Di": 2}]


def test_a_gap_in_the_columns_of_places_moves_nobody_up(run):
    imported(run, "Players,1st,2nd,4th\nAnn+Bo+Cy+Di,Ann,Bo,Di\n")
    (game,) = places(run)
    assert game.items() <= {"Ann": 1, "Bo": 2, "Cy": 3, "Di": 4}.items() and game["Ann"] == 1


def test_a_sheet_that_an_earlier_release_misread_is_not_added_beside_its_old_games(run):
    imported(run, "Date,1st,2nd\n2026-01-13,East,West\n2026-01-20,West,East")
    with closing(sqlite3.connect("ledger.db")) as ledger, ledger:
        ledger.execute("UPDATE imported_games SET file = NULL")  # as releases 1 and 2 left it
    sheet = "Date,1st,2nd,3rd\n2026-01-13,Ann,Bo,Cy\n2026-01-20,Bo,Ann,Cy"
    assert len(imported(run, sheet, status=1)["questions"]) == 2
    assert imported(run, sheet, "--same-games")["corrected"] == 2
    assert run.table(figure="wins") == {"Ann": 1, "Bo": 1, "Cy": 0}
    assert imported(run, sheet)["added"] == 0


def test_a_corrected_row_is_not_taken_for_an_earlier_releases_file_of_that_name(run):
    imported(run, "Date,1st,2nd\n2025-01-13,East,West")
    with closing(sqlite3.connect("ledger.db")) as ledger, ledger:
        ledger.execute("UPDATE imported_games SET file = NULL")
    sheet = "Date,1st,2nd\n2026-02-04,Sue,Kev\n2026-02-11,{}"
    imported(run, sheet.format("Sue,Kev"))
    assert imported(run, sheet.format("Kev,Sue"), "--same-games")["corrected"] == 1
    assert run.table(figure="wins") == {"East": 1, "West": 0, "Sue": 1, "Kev": 1}


def test_a_list_of_names_under_an_unknown_heading_is_proposed_as_the_players(run):
    sheet = "Date,Suspects,Winner\n2026-01-13,Ann & Bo & Cy,Bo\n2026-01-20,Ann & Cy,Cy"
    imported(run, sheet, "--yes")
    games = run.json("games")["games"]
    assert [game["players"] for game in games] == [["Ann", "Bo", "Cy"], ["Ann", "Cy"]]


def test_a_name_merged_into_two_people_on_two_laptops_is_reported(run):
    for names in ("Sam Di", "Samuel Di", "Samantha Di"):
        run(f"record {names}")
    run("export -o all.json")
    run("--db other.db import all.json")
    run("players merge Sam Samuel")
    run("--db other.db players merge Sam Samantha")
    run("--db other.db export -o theirs.json")
    said = " ".join(run.text("import theirs.json").split())
    assert "merged into Samuel here, but Sam was merged into Samantha in the file" in said
