"""A sheet that is not certain is shown, changed, accepted and remembered."""

import re
import shlex
from pathlib import Path

import pytest

SHEET = "Date,Ann,Bo,Wind,Zed\n01/02/2026,3,9,40,1\n02/02/2026,8,2,35,4\n"


def places(run):
    return [game["places"] for game in run.json("games")["games"]]


def saved(text, name="sheet.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_at_a_terminal_a_change_redraws_it_and_enter_accepts(run, terminal):
    table = terminal("import", saved(SHEET), rows=40)
    assert "1 Feb 2026: Wind won, then Bo, then Ann" in table.wait_for("q to stop")
    table.type("Wynd=ignored", "Did you mean Wind?")
    table.type("4=fruit", "not a role")
    table.type("4-5 ignored", "1 Feb 2026: Bo won, then Ann.")
    table.type("month first", "2 Jan 2026: Bo won, then Ann.")
    table.type("header 9", "Line 9 is empty")
    table.type("lowest wins", "2 Jan 2026: Ann won, then Bo.")
    assert places(run) == []
    table.type("", "Added 2 games")
    assert (table.finish(), places(run)) == (0, [{"Ann": 1, "Bo": 2}, {"Bo": 1, "Ann": 2}])


def test_stopping_at_the_proposal_imports_nothing(run, terminal):
    table = terminal("import", saved(SHEET), rows=40)
    table.wait_for("q to stop")
    table.type("q", "Nothing was imported")
    assert (table.finish(), places(run)) == (1, [])


def test_thirty_columns_fit_in_eighty(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    names = [f"Zoë 山田 {n}" for n in range(30)]
    said = run.text(["import", saved(f"{','.join(names)}\n{','.join(['long ' * 9] * 30)}")], 1)
    screen = said.partition("To check")[0]
    assert all(name in screen for name in names)
    assert max(len(line) + 2 * line.count("山") for line in screen.splitlines()) <= 80


def test_the_command_keeps_the_other_flags_and_quotes_the_headings(run):
    name = saved('Date,Ann $HOME,"Bo ""B"""\n2026-01-13,3,9', "my sheet.csv")
    said = run.text(["import", name, "--rules", "classic", "--db", "other.db"], 1)
    (command,) = (line for line in said.splitlines() if line.startswith("cheat-ref import"))
    run(shlex.split(command)[1:])
    (game,) = run.json("games --db other.db")["games"]
    assert (game["rules"], game["players"]) == ("classic", ["Ann $HOME", 'Bo "B"'])


def test_next_months_copy_needs_nothing_until_the_import_is_taken_back(run):
    run(f"import {saved(SHEET)} --column Wind=ignored --values cards-left --month-first --yes")
    later = saved(SHEET + "03/02/2026,7,0,50,9\n", "march.csv")
    assert run.json(f"import {later}")["added"] == 1
    assert run.json("games")["games"][-1]["date"] == "2026-03-02"
    assert places(run)[-1] == {"Bo": 1, "Ann": 2, "Zed": 3}
    run("import --undo")
    run("import --undo")
    run(f"import {later}", 1)


def test_what_scores_meant_is_not_applied_to_places_under_the_same_headings(run):
    run(["import", saved("Ann,Bo,Cy\n30,9,4"), "--yes"])
    (proposal,) = run.json(["import", saved("Ann,Bo,Cy\n1,2,3", "other.csv")], 1)["proposals"]
    assert "--values places" in proposal["command"]


def test_a_dry_run_remembers_nothing(run):
    run(f"import {saved(SHEET)} --yes --dry-run")
    run("import sheet.csv", 1)


@pytest.mark.parametrize("flag", ["--header x", "--rename Ann", "--day-first --year-first"])
def test_a_flag_that_makes_no_sense_is_a_usage_error(run, flag):
    run(f"import {saved(SHEET)} {flag}", 2)
    assert places(run) == []


def test_accented_names_in_a_file_with_no_stated_encoding_are_pointed_out(run):
    Path("s.csv").write_bytes("Date,1st,2nd\n2026-01-13,Renée,Bo".encode("mac-roman"))
    assert "--encoding" in run.text("import s.csv --dry-run")
    assert run.json("import s.csv --encoding mac-roman")["new_players"] == ["Bo", "Renée"]


@pytest.mark.parametrize("row", ["2026-01-20,Bo,Bo", "2062-01-20,Bo,Ann", "2026-01-20,Annie,Ann"])
@pytest.mark.parametrize("way", ["(?m)^cheat-ref (import .*)", "If that is right, add (.*?)[.]"])
def test_what_is_suggested_for_a_sheet_with_a_bad_row_works(run, row, way):
    run("record Annie Cy")
    run("record Ann Cy")
    run("players merge Annie Ann")
    name = saved(f"Date,1st,2nd\n2026-01-13,Ann,me\n{row}")
    said = run.text(["import", name], 1)
    assert "That makes 1 game" in said and "Line 3" in said
    words = re.search(way, said)[1]
    report = run.json(words if words.startswith("import") else f"import {name} {words}")
    assert report["added"] == 1 and [each["line"] for each in report["problems"]] == [3]


def test_enter_takes_the_games_that_were_shown_and_skips_the_bad_ones(run, terminal):
    table = terminal("import", saved(SHEET + "03/02/2062,1,2,3,4\n"), rows=40)
    table.wait_for("without the bad games")
    table.type("", "1 skipped")
    assert (table.finish(), len(places(run))) == (0, 2)


def test_yes_is_not_suggested_where_no_game_can_be_read(run):
    assert "--yes" not in run.text(["import", saved("Date,1st,2nd\n01/02/2026,Bo,Bo")], 1)


def test_yes_is_not_suggested_beside_a_flag_that_is_refused(run):
    (proposal,) = run.json(f"import {saved(SHEET)} --column Wynd=ignored", 1)["proposals"]
    assert not proposal["can_be_accepted"]


def test_the_command_leaves_out_a_table_that_was_shown_as_a_copy(run):
    rows = "\n2026-01-13,Ann,Bo\n2026-01-20,Bo,Ann\n"
    name = saved(f"Date,1st,2nd{rows}Date,Winner,Loser{rows}")
    (proposal,) = run.json(["import", name], 1)["proposals"]
    assert '"table 1"' in proposal["command"] and '"table 2"' not in proposal["command"]


def test_the_command_keeps_the_answers_that_were_given(run):
    run("record Wind Bo Ann Zed --date 2026-02-01")
    (proposal,) = run.json(f"import {saved(SHEET)} --same-games", 1)["proposals"]
    assert run.json(shlex.split(proposal["command"])[1:])["added"] == 1


@pytest.mark.parametrize("changes", [["rename Annie Ann"], ["rename Cy Ann", "merge Annie Ann"]])
def test_a_proposal_counts_a_players_other_name_as_that_player(run, changes):
    run("record Annie Bo")
    run("record Cy Bo")
    for change in changes:
        run(f"players {change}")
    name = saved("Date,1st,2nd\n01/02/2026,Annie,Bo\n02/02/2026,Ann,Bo")
    said = run.text(["import", name], 1)
    assert "Ann 2 of 2" in said and "Annie won" not in said
    (proposal,) = run.json(["import", name], 1)["proposals"]
    assert proposal["players"] == run.json(["import", name, "--yes"])["players"]


def test_a_name_and_the_numbers_are_put_right_in_plain_words(run, terminal):
    sheet = "Date,Players,Winner,Last,Wind\n2026-01-13,Granny+Bo+Cy+Di,Granny,Bo,3\n"
    table = terminal("import", saved(sheet), rows=40)
    assert "Granny won, ahead of Cy and Di, then Bo." in table.wait_for("q to stop")
    table.type("Granny is Grandma", "Grandma won")
    table.type("the numbers are places", "q to stop")
    table.type("", "Added 1 game")
    assert (table.finish(), places(run)) == (0, [{"Grandma": 1, "Bo": 4}])


def test_places_with_a_slip_are_still_places_and_may_be_words(run):
    rows = ("1,2,3", "2,1,3", "WON,2,last", "3,1,2", "1,2,7")
    dated = (f"2026-01-{day},{row}" for day, row in enumerate(rows, 13))
    run(["import", saved("\n".join(("Date,Ann,Bo,Cy", *dated))), "--yes", "--skip-bad"])
    assert sorted(game["Ann"] for game in places(run)) == [1, 1, 2, 3]
