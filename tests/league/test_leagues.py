import sqlite3
from itertools import combinations
from pathlib import Path

import pytest

from cheat_ref.support import dates

OTHER = "--db other.db"


def record(run, *results, options="--league pub"):
    """Each as `Ann Bo Cy 2026-01-05`, which scores 3, 2 and 1."""
    said = ""
    for result in results:
        *names, date = result.split()
        said += run.text(f"record {' '.join(names)} --date {date} {options}")
    return said


def champions(run, options="pub"):
    return [each["players"] for each in run.json(f"league show {options}")["champions"]]


def test_a_season_to_points_ends_with_the_game_that_reaches_them(run):
    run("league new pub --points 6")
    assert "champion" not in record(run, "Ann Bo Cy 2026-01-01")
    assert "Ann leads with 3 points, and needs 3 more" in run.text("league show pub")
    assert "Ann is the champion of pub, season 1" in record(run, "Ann Cy Bo 2026-01-02")
    assert run.table("--league pub") == {}
    assert "Ann is the champion" in run.text("scoreboard --league pub")
    record(run, "Cy Bo Ann 2026-01-03")
    assert run.json("league show pub")["champions"] == [{"season": 1, "players": ["Ann"]}]
    assert run.table("--league pub")["Ann"] < run.table("--league pub --season 1")["Ann"] == 6
    assert run.table("--league pub --season all") == run.table()


def test_corrections_change_the_champion_and_say_so(run):
    run("league new pub --games 2")
    record(run, "Ann Bo Cy 2026-01-02", "Ann Bo Cy 2026-01-03")
    assert "Ann and Bo are joint champions" in run.text("amend 2 Bo Ann Cy")
    assert "no champion now. It was Ann and Bo" in run.text("void 1")
    assert "Bo is the champion" in record(run, "Bo Cy Ann 2026-01-01")
    assert "in place of Bo" not in run.text("amend 3 --note 'a late entry'")
    assert "no champion now" in run.text("amend 3 --league none")
    assert champions(run) == []


def test_level_points_go_to_more_wins(run):
    run("league new pub --games 2")
    for result in ("Ann Bo Cy", "Di Bo Ann Cy"):
        run(f"record {result} --league pub --set scoring.places=[3,2,1]")
    assert champions(run) == [["Ann"]]


@pytest.mark.parametrize(
    ("every", "won"), [("month", [["Ann"], ["Bo"], ["Cy"]]), ("year", [["Ann"], ["Cy"]])]
)
def test_seasons_follow_the_calendar(run, every, won):
    run(f"league new pub --every {every}")
    record(run, "Ann Bo 2020-01-31", "Ann Bo 2020-01-01", "Bo Ann 2020-03-01", "Cy Bo 2021-03-01")
    run("record Di Bo --league pub")
    assert champions(run) == won
    assert run.json("league show pub")["leaders"] == ["Di"]
    assert run.table("--month 2020-03") == run.table("--month March --year 2020") != {}


def test_closing_and_reopening(run):
    run("league new pub")
    assert "nothing to close" in run.text("league close pub", 1)
    record(run, "Ann Bo Cy 2026-01-02")
    assert "Ann is the champion" in run.text("league close pub")
    run("record Cy Bo Ann --league pub")
    assert run.json("league show pub")["season"] == 2
    record(run, "Bo Cy Ann 2026-01-03")  # entered late, and played before the closing
    assert champions(run) == [["Bo"]]
    assert "no champion now" in run.text("league reopen")
    assert run.json("league show pub")["games"] == 3
    assert "closed by hand" in run.text("league reopen pub", 1)


def test_the_league_in_use_takes_new_games_and_gives_its_rules(run):
    run("record Di Ed")
    run("league new pub --rules russian")
    run("league use PUB")
    assert run.json("record Ann Bo")["rules"] == "russian"
    assert run.json("record Cy Bo --league none")["league"] is None
    assert "league pub" in run.text("new Ann Bo Cy")
    assert set(run.table()) == {"Ann", "Bo"}
    assert len(run.table("--league none")) == 5
    assert [game["game"] for game in run.json("games --league pub")["games"]] == [2, 4]
    assert run.json("stats Bo --league pub")["games"] == 1
    assert [each["rules"] for each in run.json("stats Bo")["by_rules"]] == ["house", "russian"]
    run("league use none")
    assert len(run.table()) == 5


def test_house_rules_outlive_their_file(run):
    Path("ours.toml").write_text("passing = true\n[scoring]\nplaces = [9]\n")
    run("league new pub --rules ./ours.toml")
    Path("ours.toml").unlink()
    run("record Ann Bo --league pub")
    assert run.table()["Ann"] == 9


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("scoreboard --league pib", 1, "Did you mean pub"),
        ("record Ann Bo --league club", 1, "no league called"),
        ("scoreboard --league pub --season 2", 1, "has no season 2"),
        ("scoreboard --season 1", 1, "needs a league"),
        ("scoreboard --month soon", 1, "takes a month"),
        ("league new x --points 3 --every year", 2, "only one way"),
        ("league new Pub", 1, "already a league"),
        ("league new none", 1, "no league at all"),
        ("league draw pub Ann ann", 1, "named twice"),
    ],
)
def test_slips_get_a_reason(run, line, status, words):
    run("league new pub")
    assert words in run.text(line, status)


def test_renaming_and_removing_keep_the_games(run):
    run("league new pub --games 1")
    run("league use pub")
    record(run, "Ann Bo 2026-01-01")
    run("league rename pub 'The Crown'")
    with sqlite3.connect("ledger.db") as db:
        assert db.execute("SELECT DISTINCT league FROM results").fetchall() == [("The Crown",)]
    assert champions(run, "'the crown'") == [["Ann"]]
    run("league remove 'The Crown'")
    run("league new pub")
    assert run.json("games")["games"][0]["league"] is None
    assert set(run.table()) == {"Ann", "Bo"}


def swap(run, suffix):
    for source, target in (("", OTHER), (OTHER, "")):
        run(f"export -o all.{suffix} --force {source}")
        run(f"import all.{suffix} {target}")


@pytest.mark.parametrize("suffix", ["json", "cheat"])
def test_two_laptops_agree_on_leagues_notes_forfeits_and_who_is_hidden(run, suffix):
    run("league new pub")
    run(f"league new Pub {OTHER}")
    swap(run, suffix)
    record(run, "Ann Bo Cy 2026-01-01", options="--league pub --note 'No. #1: a rout'")
    record(run, "Bo Ann 2026-01-02", options=f"--league pub --set loser_forfeit=tea {OTHER}")
    record(run, "Di Ann 2026-01-03", options=f"--league pub --set loser_forfeit=tea {OTHER}")
    run("league close pub")
    run(f"league close pub {OTHER}")
    run("league rename pub club")
    run("players hide Cy")
    run(f"forfeits paid Ann {OTHER}")
    swap(run, suffix)
    for where in ("", OTHER):
        assert [each["name"] for each in run.json(f"league list {where}")["leagues"]] == ["club"]
        assert champions(run, f"club {where}") == [["Ann"]]
        assert run.json(f"games {where}")["games"][0]["note"] == "No. #1: a rout"
        assert len(run.json(f"forfeits {where}")["owed"]) == 1
        assert "Cy" not in run.table(where)
    run("league reopen club")
    swap(run, suffix)
    assert champions(run, f"club {OTHER}") == []
    assert run.json(f"import all.{suffix}")["league_changes"] == 0


def test_an_import_fills_a_league_and_can_be_taken_back(run):
    Path("old.csv").write_text("Date,1st,2nd\n2020-01-05,Ann,Bo\n")
    run("league new pub --games 1")
    run("import old.csv")
    assert "Ann is the champion" in run.text("import old.csv --league pub")
    assert "no champion now" in run.text("import --undo")
    run("import --undo")
    run("import old.csv --league pub")
    run("export -o all.json")
    run(f"import all.json {OTHER}")
    assert champions(run, f"pub {OTHER}") == [["Ann"]]
    run(f"import --undo {OTHER}")
    assert run.json(f"league list {OTHER}")["leagues"] == []


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (11, 4, 1), (3, 2, 1)]
)
def test_a_draw_has_even_tables_and_no_needless_repeats(run, players, size, rounds):
    run("league new pub")
    party, met = [f"P{chr(97 + n)}" for n in range(players)], []
    for _ in range(rounds):
        tables = run.json(f"league draw pub {' '.join(party)} --table-size {size}")["tables"]
        assert sorted(name for table in tables for name in table) == party
        assert 2 <= min(map(len, tables)) >= max(map(len, tables)) - 1
        for table in tables:
            run(f"record {' '.join(table)} --league pub")
            met += combinations(sorted(table), 2)
    assert len(met) == len(set(met))
    assert "cheat-ref play --league pub P" in run.text(f"league draw pub {' '.join(party)}")


def test_a_draw_announces_no_new_players_but_points_out_a_likely_slip(run):
    run("league new pub")
    run("record Ann Bo")
    assert run.text("league draw pub Ann Bo Cy Di").startswith("Table 1")
    assert "did you mean Ann?" in run.text("league draw pub Anne Bo Cy Di")
    assert len(run.json("players")["players"]) == 2


def test_forfeits_follow_corrections(run):
    def owed():
        return [(each["player"], each["forfeit"]) for each in run.json("forfeits")["owed"]]

    run("new Ann Bo Cy --set caught_forfeit=sing --set loser_forfeit=tea")
    run.say("2 7", "Bo calls lie")
    assert run.json("forfeits")["owed"] == [{"player": "Ann", "forfeit": "sing", "game": 1}]
    run("undo")
    assert owed() == []
    run.say("Cy calls lie", "end")
    assert owed() == [("Ann", "sing"), ("Ann", "tea")]
    run("amend 1 Ann Bo Cy")
    run("forfeits paid Ann")
    assert owed() == [("Cy", "tea")]
    assert "owes no forfeit" in run.text("forfeits paid Ann", 1)
    run("forfeits paid Ann --undo")
    run("forfeits paid Cy tea")
    assert owed() == [("Ann", "sing")]
    run("void 1")
    assert owed() == []


def test_ranks_are_shared_and_hidden_players_keep_their_games(run):
    run("record Ann=Bo Cy")
    rows = run.json("scoreboard")["players"]
    assert [(row["rank"], row["win_percent"]) for row in rows] == [(1, 100), (1, 100), (3, 0)]
    assert "1= Bo" in run.text("scoreboard --share")
    run("players hide Ann")
    assert list(run.table()) == ["Bo", "Cy"]
    assert "Ann" in run.table("--all")
    run("players unhide Ann")
    assert "Ann" in run.table()


def test_a_match_is_started_followed_and_won_at_the_prompt(run):
    lines = [
        "first to 6",
        "2 7",
        "end",
        "again",
        "Bo: 1 7",
        "league",
        "end",
        "again",
        "league none",
    ]
    said = run("play Ann Bo Cy", input="\n".join(lines)).output
    name = f"Match {dates.date_words(dates.tonight())}"
    assert f"you play in {name}: first to 6 points" in said
    assert "needs 3 more" in said
    assert [game["league"] for game in run.json("games")["games"]] == [name, name, None]


def test_the_last_line_of_a_season_crowns_its_champion(run):
    run("league new pub --games 1")
    said = run("play Ann Bo Cy --league pub", input="2 7\nend\n").output
    assert "Ann is the champion of pub, season 1" in said
    run("new Bo Ann Cy --league pub")
    assert "Bo is the champion of pub, season 2" in run.text(["say", "2 7", "end"])
