"""Plays from BG Stats and BoardGameGeek."""

import json
from pathlib import Path
from urllib.parse import unquote

import pytest

NAMES = ["Ann", "Bo", "Cy", "Anonymous player"]


def places(run):
    return [game["places"] for game in run.json("games")["games"]]


def play(uuid, seats, game=1, **more):
    """Each seat is a player's number, and anything else that the app notes."""
    scores = [{"playerRefId": n, "winner": False, "rank": 0, "score": None, **s} for n, s in seats]
    day = {"playDate": "2026-01-13 20:00:00", "ignored": False}
    return {"uuid": uuid, "gameRefId": game, "playerScores": scores, **day, **more}


def bg_stats(*plays, names=NAMES):
    players = [
        {"id": n, "uuid": f"p{n}", "name": name, "isAnonymous": n == 3}
        for n, name in enumerate(names)
    ]
    games = [{"id": 1, "name": "Mogelei", "bggId": 15832}, {"id": 2, "name": "Bluff", "bggId": 45}]
    export = {"tags": [], "plays": plays, "games": games, "players": players, "userInfo": {}}
    Path("export.json").write_text(json.dumps(export, indent=1))
    return "import export.json"


WON = {"winner": True}
ANN_WINS = [(0, WON), (1, {})]


def test_bg_stats_ties_ranks_and_anonymous_players(run):
    tie = play("a", [(0, WON), (1, WON), (2, {})])
    ranks = play("b", [(0, {"rank": 3}), (1, {"rank": 1, **WON}), (2, {"rank": 2})])
    strangers = play("c", [(3, {}), (3, WON), (0, {"score": "3+4"})])
    run(bg_stats(tie, ranks, strangers))
    assert places(run) == [
        {"Ann": 1, "Bo": 1, "Cy": 3},
        {"Bo": 1, "Cy": 2, "Ann": 3},
        {"(guest 2)": 1},
    ]
    assert run.table(figure="wins") == {"Bo": 2, "Ann": 1, "Cy": 0}


def test_bg_stats_plays_that_do_not_count_are_left_out_with_a_word(run):
    plays = (
        play("a", ANN_WINS),
        play("b", ANN_WINS, ignored=True),
        play("c", ANN_WINS, metaData='{"incomplete":1}'),
        play("d", [(0, {}), (1, {})]),
        play("e", []),
        play("f", ANN_WINS, game=2),
    )
    report = run.json(bg_stats(*plays))
    assert report["added"] == 1
    assert "Liar's Dice" in report["warnings"][0] and "4 plays" in report["warnings"][1]


def test_a_newer_export_adds_only_what_is_new_even_if_it_is_alike(run):
    run(bg_stats(play("a", ANN_WINS)))
    assert run.json(bg_stats(play("b", ANN_WINS)))["added"] == 1
    renamed = ["Annie", *NAMES[1:]]
    report = run.json(bg_stats(*(play(each, ANN_WINS) for each in "abc"), names=renamed))
    assert (report["added"], report["already_here"]) == (1, 2)


def test_a_play_that_was_corrected_in_the_app_is_pointed_out(run):
    run(bg_stats(play("a", ANN_WINS)))
    report = run.json(bg_stats(play("a", [(0, {}), (1, WON)])))
    assert report["added"] == 0 and "amend 1" in report["warnings"][0]


@pytest.mark.parametrize(
    ("scores", "more", "expected"),
    [
        (("9", "3+4", 1), {}, {"Ann": 1, "Bo": 2, "Cy": 3}),
        (("0", "9", "4"), {"scoringSetting": 2}, {"Ann": 1, "Cy": 2, "Bo": 3}),
        (("5", "9", "1"), {}, {"Ann": 1}),
        (("9", "5", "1"), {"manualWinner": True}, {"Ann": 1}),
    ],
)
def test_scores_give_places_if_they_bear_the_winner_out(run, scores, more, expected):
    seats = [(n, {"score": score, "winner": n == 0}) for n, score in enumerate(scores)]
    run(bg_stats(play("a", seats, **more)))
    assert places(run) == [expected]


def test_a_game_that_we_sent_to_the_app_comes_back_as_itself(run):
    run("record Ann Bo --date 2026-01-13")
    link = unquote(run.text("export 1 --format bgstats"))
    sent = json.loads(link[link.index("{") : link.rindex("}") + 1])
    report = run.json(bg_stats(play("a", ANN_WINS, comments=sent["comments"])))
    assert (report["added"], report["already_here"]) == (0, 1)


def test_people_are_known_by_the_apps_ids_from_one_export_to_the_next(run):
    run(bg_stats(play("a", ANN_WINS)))
    run(bg_stats(play("b", ANN_WINS), names=["Annie", *NAMES[1:]]))
    assert run.table(figure="wins") == {"Ann": 2, "Bo": 0}


def test_two_people_of_one_name_in_bg_stats_stay_two(run):
    run(bg_stats(play("a", ANN_WINS), names=["Sam", "Sam"]))
    assert places(run) == [{"Sam": 1, "Sam 2": 2}]


XML = """<?xml version="1.0" encoding="utf-8"?>
<plays username="ann" total="205" page="1">
<play id="7" date="2026-01-13" quantity="2" incomplete="0" nowinstats="0">
  <item name="I Doubt It" objectid="1"><subtypes><subtype value="boardgame"/></subtypes></item>
  <players><player username="zoe9" name="Zo&#235;" win="1"/><player username="bo" name="" win="0"/>
  <player name="Anonymous player" win="0"/></players></play>
<play id="8" date="0000-00-00"><item name="Cheat"/>
  <players><player name="Zoë" win="1"/><player name="bo" win="1"/></players></play>
<play id="9" date="2026-01-13" incomplete="1"><item name="Cheat"/>
  <players><player name="Zoë" win="1"/><player name="bo" win="0"/></players></play>
<play id="10" date="2026-01-13" nowinstats="1"><item name="Cheat"/>
  <players><player name="Zoë" win="1"/><player name="bo" win="0"/></players></play>
<play id="11" date="2026-01-13"><item name="Cheat"/></play>
</plays>"""
PARTS = ("username", "name", "startposition", "color", "score", "new", "rating", "win")
CSV = (
    "play ID,game ID,game name,date,location,length,comments,"
    + ",".join(f"player {n} {part}" for n in range(1, 5) for part in PARTS)
    + "\n7,1,I Doubt It,2026-01-13,Home,20,,zoe9,Zoë,1,,,,,1,bo,,2,,,,,0,,Anonymous player,3,,,,,0"
    + "\n8,1,Cheat,?,,,,,Zoë,,red,,1,,1,,bo,,,,,,1"
    + "\n13,45,Bluff,0000-00-00,,,,,Zoë,,,,,,1,,bo,,,,,,0"
    + "\n11,1,Cheat,2026-01-13\n12,2,Azul,2026-01-13,,,,,Zoë,,,40,,,1,,bo,,,30,,,0\n"
)


@pytest.mark.parametrize("order", [("plays.xml", "plays.csv"), ("plays.csv", "plays.xml")])
def test_boardgamegeek_gives_the_same_games_in_either_form(run, order):
    Path("plays.xml").write_text(XML, encoding="utf-8")
    Path("plays.csv").write_text(CSV, encoding="utf-8")
    assert [run.json(["import", name])["added"] for name in order] == [2, 0]
    assert places(run) == [{"bo": 1, "Zoë": 1}, {"Zoë": 1}]
    assert run.table(figure="games") == {"Zoë": 2, "bo": 2}


def test_what_the_xml_leaves_unsaid_is_said(run):
    Path("plays.xml").write_text(XML, encoding="utf-8")
    said = " ".join(run.json("import plays.xml")["warnings"])
    assert all(words in said for words in ("3 plays", "stands for 2 plays", "5 of 205"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<!DOCTYPE plays [<!ENTITY a "Ann">]><plays>&a;</plays>', "entities"),
        ("<plays><play>", "broken"),
        ("<plays>" + "<a>" * 99, "not a list of plays"),
        ("<?xml version='1.0'?><Workbook/>", "not a list of plays"),
        ('{"plays": [{"gameRefId": []}]}', "not as BG Stats writes them"),
        ('{"plays": [{"gameRefId": 1, "playerScores": [{"playerRefId": 9}]}]}', "list"),
    ],
)
def test_what_is_not_such_a_log_is_refused(run, text, words):
    Path("plays").write_text(text)
    assert words in run.text("import plays", 1)
