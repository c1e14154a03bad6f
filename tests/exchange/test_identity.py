"""A name is not an identity: an import changes nothing of ours on a likeness alone."""

import json
import re
from datetime import date
from pathlib import Path

import pytest

from cheat_ref.ledger.ids import id_from


def on(run, laptop, *commands):
    for command in commands:
        run(f"--db {laptop} {command}")


def bring(run, source, target, flags="", status=0, edit=str):
    Path("sent.json").write_text(edit(run(f"--db {source} export").stdout))
    return run.json(f"--db {target} import sent.json {flags}", status)


def leagues(run, laptop):
    listed = run.json(f"--db {laptop} league list")["leagues"]
    return {
        each["name"]: (each["ends"]["points"], [won["players"] for won in each["champions"]])
        for each in listed
    }


def asks(run, laptop, file, subject):
    """Nothing is stored, and the refusal names the flag for each answer."""
    before = run(f"--db {laptop} export").stdout
    message = run.json(f"--db {laptop} import {file} --skip-bad", 1)["refusal"]["message"]
    assert run(f"--db {laptop} export").stdout == before
    return f"--same-{subject}" in message and f"--separate-{subject}" in message


PUB = (6, [["Ann"], ["Bo"]])


@pytest.fixture
def pub(run):
    on(run, "a", "league new pub --points 6 --rules russian", "league use pub")
    for day, result in enumerate(("Ann Bo", "Ann Cy", "Bo Ann", "Bo Cy"), 1):
        on(run, "a", f"record {result} --date 2026-01-0{day}")


@pytest.mark.parametrize(
    ("flag", "after"),
    [("--same-leagues", {"pub": PUB}), ("--separate-leagues", {"pub": PUB, "pub (2)": (None, [])})],
)
def test_a_league_of_the_same_name_and_other_terms_is_asked_about(run, pub, flag, after):
    on(run, "b", "league new pub", "record Di Ed --league pub", "export -o b.json")
    assert asks(run, "a", "b.json", "leagues")
    bring(run, "b", "a", flag)
    for source, target in ("ba", "ab", "ba"):
        bring(run, source, target)
        assert leagues(run, target) == after


def test_so_is_one_whose_games_would_unseat_a_champion(run, pub):
    on(run, "b", "league new pub --points 6 --rules russian", "league use pub")
    on(run, "b", *["record Di Ed --date 2025-01-01"] * 2, "export -o b.json")
    assert asks(run, "a", "b.json", "leagues")


def test_friends_who_made_the_same_league_and_know_the_same_sam_merge_unasked(run):
    for laptop, other in (("a", "Ann"), ("b", "Bo")):
        on(run, laptop, "league new pub --points 30", f"record Sam {other} --league pub")
    for source, target in ("ba", "ab"):
        assert bring(run, source, target)["conflicts"] == []
        assert leagues(run, target) == {"pub": (30, [])}
        assert run.table(f"--db {target} --league pub")["Sam"] == 6


@pytest.mark.parametrize("has_merged", [False, True])
@pytest.mark.parametrize("command", ["league remove pub", "league rename pub inn"])
def test_a_laptop_that_never_saw_a_league_cannot_remove_or_rename_it(run, pub, command, has_merged):
    on(run, "b", "league new pub --points 6 --rules russian")
    if has_merged:
        bring(run, "b", "a")
    on(run, "b", command)
    bring(run, "b", "a")
    assert leagues(run, "a")["pub"] == PUB


def test_one_that_has_seen_it_can(run, pub):
    bring(run, "a", "b")
    on(run, "b", "league rename pub inn")
    bring(run, "b", "a")
    assert leagues(run, "a") == {"inn": PUB}


def test_leagues_that_format_2_gave_one_id_are_told_apart(run):
    def as_format_2(text):
        (league,) = {event["league"] for event in json.loads(text)["league_events"]}
        return text.replace(league, id_from("league 1 pub")).replace('"version":3', '"version":2')

    on(run, "old", "league new pub --points 3", "record Ann Bo --league pub")
    bring(run, "old", "a", edit=as_format_2)
    on(run, "b", "league new pub", "record Cy Di --league pub", "league rename pub inn")
    for _ in range(2):
        bring(run, "b", "a", edit=as_format_2)
        assert leagues(run, "a") == {"inn": (None, []), "pub": (3, [["Ann"]])}
        assert run.table("--db a --league inn") == {"Cy": 3, "Di": 2}


def test_two_tables_matches_stay_two(run):
    run("--db a play Ann Bo", input="match 6\nAnn wins")
    run("--db b play Cy Di", input="match 6\nCy wins")
    for _ in range(2):
        on(run, "a", "export -o a.json --force")
        bring(run, "b", "a")
        on(run, "b", "import a.json")
    by_laptop = [
        {g["id"]: g["league"] for g in run.json(f"--db {each} games")["games"]} for each in "ab"
    ]
    assert by_laptop[0] == by_laptop[1] and len(set(by_laptop[0].values())) == 2


def test_undoing_an_import_keeps_a_league_that_has_been_used_since(run, pub):
    bring(run, "a", "b")
    on(run, "b", "record Di Ed --league pub")
    assert "pub has been used since" in run.text("--db b import --undo")
    assert run.table("--db b --league pub") == {"Di": 3, "Ed": 2}


def test_a_season_that_both_laptops_closed_has_one_champion(run):
    on(run, "a", "league new pub", *["record Ann Bo --league pub"] * 3)
    bring(run, "a", "b")
    on(run, "a", "league close pub")
    on(run, "b", "record Bo Ann --league pub", "league close pub")
    for source, target in ("ba", "ab"):
        bring(run, source, target)
        assert leagues(run, target) == {"pub": (None, [["Ann"]])}
    on(run, "b", "league close pub")
    assert leagues(run, "b") == {"pub": (None, [["Ann"], ["Bo"]])}


@pytest.mark.parametrize("closer", "ab")
def test_a_clock_that_is_years_ahead_keeps_no_season_open(run, closer):
    def years_ahead(text):
        head, games = text.split('"games":')
        return re.sub(f'"{date.today().year}-', '"2131-', head) + '"games":' + games

    on(run, "b", "league new pub", "record Ann Bo --league pub --date 2026-01-01")
    on(run, "b", *["league close pub"] * (closer == "b"))
    bring(run, "b", "a", edit=years_ahead)
    on(run, "a", *["league close pub"] * (closer == "a"), *["record Bo Ann --league pub"] * 3)
    assert leagues(run, "a") == {"pub": (None, [["Ann"]])}
    assert run.table("--db a --league pub") == {"Bo": 9, "Ann": 6}


@pytest.fixture
def dads(run):
    on(run, "a", "record Dad Kid1", "players rename Dad Peter")
    on(run, "b", "record Dad Kid2", "players rename Dad Raj", "export -o b.json")


def wins(run, laptop):
    return {name: won for name, won in run.table(f"--db {laptop}", "wins").items() if won}


def test_two_dads_are_asked_about_once_and_stay_two(run, dads):
    assert asks(run, "a", "b.json", "players")
    bring(run, "b", "a", "--separate-players")
    on(run, "b", "record Raj Kid1")
    bring(run, "b", "a")
    before = run("--db b export").stdout
    assert bring(run, "a", "b")["new_players"] == ["Peter"]
    assert wins(run, "a") == wins(run, "b") == {"Raj": 2, "Peter": 1}
    on(run, "b", "undo")
    assert run("--db b export").stdout == before and run.json("--db b doctor")["ok"]


def test_or_become_one_if_that_is_the_answer(run, dads):
    bring(run, "b", "a", "--same-players")
    assert list(wins(run, "a").values()) == [2]


def test_two_who_were_renamed_alike_are_asked_about(run):
    on(run, "a", "record Bo Ann", "players rename Bo Bob")
    on(run, "b", "record Rob Cy", "players rename Rob Bob", "export -o b.json")
    assert asks(run, "a", "b.json", "players")
    for flag, expected in (("same", {"Bob": 2}), ("separate", {"Bob": 1, "Rob": 1})):
        bring(run, "b", "a", f"--{flag}-players")
        assert wins(run, "a") == expected
        on(run, "a", "undo")


@pytest.mark.parametrize(("flag", "games"), [("--same-games", 1), ("--separate-games", 2)])
def test_a_game_that_both_laptops_recorded_is_asked_about_once(run, flag, games):
    on(run, "a", "record Cy Bo Ann --winner Ann --date 2026-01-13")
    on(run, "b", "record Ann Bo Cy --date 2026-01-13", "export -o b.json")
    assert asks(run, "a", "b.json", "games")
    bring(run, "b", "a", flag)
    for source, target in ("ba", "ab"):
        bring(run, source, target)
        assert run.table(f"--db {target}") == {"Ann": 3 * games, "Bo": 2, "Cy": 1}


def test_each_question_can_have_its_own_answer(run):
    for laptop in "ab":
        on(run, laptop, "record Ann Bo", "record Cy Di")
    assert '--answer "game 2=same"' in bring(run, "b", "a", status=1)["refusal"]["message"]
    bring(run, "b", "a", "--answer 'game 2=same' --separate-games")
    assert wins(run, "a") == {"Ann": 2, "Cy": 1}


def test_a_terminal_asks(run, dads, terminal):
    screen = terminal("--db", "a", "import", "b.json")
    screen.wait_for("Are they the same person?")
    screen.type("n", then="Added 1 game")
    assert wins(run, "a") == {"Peter": 1, "Raj": 1}


def sheet(name, *rows, heading="Winner,Loser"):
    Path(name).write_text("\n".join((heading, *rows)))


@pytest.mark.parametrize("name", ["feb.csv", "jan.csv"])
@pytest.mark.parametrize(("flag", "games"), [("--same-games", 3), ("--separate-games", 5)])
def test_undated_rows_like_another_months_are_asked_about_once(run, name, flag, games):
    sheet("jan.csv", "Ann,Bo", "Bo,Ann")
    on(run, "a", "import jan.csv")
    sheet(name, "Ann,Bo", "Ann,Bo", "Bo,Ann")
    assert asks(run, "a", name, "games")
    on(run, "a", f"import {name} {flag}", f"import {name}")
    assert len(run.json("--db a games")["games"]) == games


def test_an_undated_sheet_that_has_grown_adds_its_new_rows(run):
    for rows in (["Ann,Bo"], ["Ann,Bo", "Ann,Bo", "Bo,Ann"]):
        sheet("all.csv", *rows)
        on(run, "a", "import all.csv")
    assert wins(run, "a") == {"Ann": 2, "Bo": 1}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("2026-01-13,Bo,Ann", {"Bo": 1, "Cy": 1}),
        ("2026-01-14,Ann,Bo", {"Ann": 1, "Cy": 1}),
        ("2026-01-13,Anna,Bo", {"Anna": 1, "Cy": 1}),
    ],
)
def test_a_corrected_row_is_asked_about_and_counts_once(run, row, expected):
    for first in ("2026-01-13,Ann,Bo", row):
        sheet("all.csv", first, "2026-01-20,Cy,Di", heading="Date,Winner,Loser")
        assert asks(run, "a", "all.csv", "games") if first == row else run("--db a import all.csv")
    assert run.json("--db a import all.csv --same-games")["corrected"] == 1
    assert run.json("--db a import all.csv")["added"] == 0
    assert wins(run, "a") == expected
    dates = {game["date"] for game in run.json("--db a games")["games"] if not game["void"]}
    assert dates == {row[:10], "2026-01-20"}
    on(run, "a", "undo")
    assert wins(run, "a") == {"Ann": 1, "Cy": 1}


def test_a_sheet_that_came_with_another_can_grow_unasked(run):
    heading = "Date,Winner,Loser"
    sheet("jan.csv", "2026-01-13,Ann,Bo", heading=heading)
    sheet("feb.csv", "2026-02-13,Bo,Ann", heading=heading)
    on(run, "a", "import jan.csv feb.csv")
    sheet("feb.csv", "2026-02-13,Bo,Ann", "2026-02-20,Ann,Bo", heading=heading)
    assert run.json("--db a import feb.csv")["added"] == 1


def test_a_row_can_be_changed_back_or_its_old_result_played_again(run):
    first, corrected, heading = "2026-01-13,Ann,Bo", "2026-01-13,Bo,Ann", "Date,Winner,Loser"
    for rows, expected in (
        ([first], {"Ann": 1}),
        ([corrected], {"Bo": 1}),
        ([first], {"Ann": 1}),
        ([corrected], {"Bo": 1}),
        ([corrected, first], {"Ann": 1, "Bo": 1}),
        ([corrected, "2026-01-13,Anne,Bo"], {"Anne": 1, "Bo": 1}),
        ([corrected, first], {"Ann": 1, "Bo": 1}),
    ):
        sheet("all.csv", *rows, heading=heading)
        on(run, "a", "import all.csv --same-games", "import all.csv")
        assert wins(run, "a") == expected


def test_dates_that_are_added_to_a_sheet_go_to_its_games(run):
    sheet("all.csv", "Ann,Bo", "Bo,Ann")
    on(run, "a", "import all.csv")
    sheet("all.csv", "2026-03-01,Ann,Bo", "2026-03-02,Bo,Ann", heading="Date,Winner,Loser")
    assert asks(run, "a", "all.csv", "games")
    on(run, "a", "import all.csv --same-games")
    assert [game["date"] for game in run.json("--db a games")["games"]] == [
        "2026-03-01",
        "2026-03-02",
    ]


@pytest.mark.parametrize(("flag", "games"), [("--same-games", 4), ("--separate-games", 6)])
def test_undated_rows_from_another_laptops_sheet_are_asked_about_once(run, flag, games):
    sheet("home.csv", "Ann,Bo", "Ann,Bo", "Bo,Ann")
    sheet("work.csv", "Ann,Bo", "Cy,Ann", "Ann,Bo")
    on(run, "a", "import home.csv")
    on(run, "b", "import work.csv", "export -o b.json")
    assert asks(run, "a", "b.json", "games")
    on(run, "a", f"import b.json {flag}", "import b.json")
    for source, target in ("ab", "ba", "ab"):
        bring(run, source, target)
        assert len(run.json(f"--db {target} games")["games"]) == games
