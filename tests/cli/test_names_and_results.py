"""Names are names, dates are past, and no place or point rests on something never said."""

from datetime import date, timedelta
from pathlib import Path

import pytest

from cheat_ref.support.dates import tonight

ED_WON = {"Ed": 1, "Flo": None, "Gus": None, "Hal": None}


def last_game(run):
    game = run.json("games")["games"][-1]
    return {name: game["places"].get(name) for name in game["players"]}


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("Jo beat Tom", {"Jo": 1, "Tom": 2}),
        ("jo beat tom", {"jo": 1, "tom": 2}),
        ("Ed beat Flo, Gus and Hal", ED_WON),
        ("'Ed beat Flo, Gus and Hal'", ED_WON),
        ("Ed and Flo beat Gus", {"Ed": 1, "Flo": 1, "Gus": 3}),
        ("Mary Jo beat Tom", {"Mary Jo": 1, "Tom": 2}),
        ("Ed then Flo then Gus", {"Ed": 1, "Flo": 2, "Gus": 3}),
        ("Ed, then Mary Jo, and then Gus", {"Ed": 1, "Mary Jo": 2, "Gus": 3}),
        ("Ed then Flo=Gus then Hal", {"Ed": 1, "Flo": 2, "Gus": 2, "Hal": 4}),
        ("Mary Jo, Mary Ann, Cy", {"Mary Jo": 1, "Mary Ann": 2, "Cy": 3}),
        ("'Mary Jo' Jan de=Cy", {"Mary Jo": 1, "Jan": 2, "de": 3, "Cy": 3}),
        ("Jan van Dam, Bo = Cy", {"Jan van Dam": 1, "Bo": 2, "Cy": 2}),
        ("Kate Sam and Bo", {"Kate": 1, "Sam": 2, "Bo": 3}),
        ("Bo 2nd Ann 1st", {"Ann": 1, "Bo": 2}),
        ("1st Ann, 2nd Mary Jo", {"Ann": 1, "Mary Jo": 2}),
        ("Ann vs Bo --winner Bo", {"Ann": 2, "Bo": 1}),
        ("Mary Jo beat Mary Ann", {"Mary Jo": 1, "Mary Ann": 2}),
        ("1. Ed 2. Flo", {"Ed": 1, "Flo": 2}),
        ("ED BEAT FLO!", {"ED": 1, "FLO": 2}),
        ("'Ed;' 'Flo;' Gus", {"Ed": 1, "Flo": 2, "Gus": 3}),
        ("Ann Bo 2026-01-13", {"Ann": 1, "Bo": 2}),
        ("Ann beat Bo on 20th December", {"Ann": 1, "Bo": 2}),
        ("1st May 2nd Jan", {"May": 1, "Jan": 2}),
        ("Min Won", {"Min": 1, "Won": 2}),
        ("Beat Ann", {"Beat": 1, "Ann": 2}),
        ("Ann, Bo, Friday", {"Ann": 1, "Bo": 2, "Friday": 3}),
    ],
)
def test_a_result_is_read_as_a_person_would(run, typed, places):
    run(f"record {typed}")
    assert last_game(run) == places


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "Bo won",
            "Ann - Bo",
            "Ann beat Bo 3-1",
            "Ann Bo 20/12",
            "Ed Beat Flo",
            "Ann Bo 2199-01-05",
            "bo won",
            "Ann vs Bo",
            "Ann Bo tied",
            "Ann thrashed Bo",
            "ann thrashed bo",
        ),
        *("Ann Bo at home", "Ann Bo outright", "Ann, Bo won", "Ann lost to Bo", "Ann 1st Bo Cy"),
        *(
            "Ann then Bo and Cy",
            "Ann Bo Friday",
            "I beat Bo",
            "Ann beat",
            "Ann beat Bo --winner Bo",
        ),
    ],
)
def test_what_is_not_understood_makes_no_player(run, typed):
    run(f"record {typed}", 1)
    assert run.json("players list")["players"] == []


@pytest.mark.parametrize("typed", ["Ann Won Bo Lost", "Ann Won, Bo Lost", "BO LOSES ANN WINS"])
def test_won_and_lost_with_capitals_make_no_players(run, typed):
    assert "a player?" in run.text(f"record {typed}", 1)
    assert run.json("players list")["players"] == []
    run("record Ann Bo")
    assert "a player?" in run.text(f"amend 1 {typed}", 1)


def test_players_can_be_called_won_and_lost(run):
    for typed in ("Ann, Won, Bo, Lost", "Ann Won Bo Lost"):
        assert run.json(f"record {typed}")["players"] == ["Ann", "Won", "Bo", "Lost"]


def test_a_day_among_the_names_is_the_date(run):
    assert run.json("record Ann Bo yesterday")["date"] == str(tonight() - timedelta(days=1))
    assert last_game(run) == {"Ann": 1, "Bo": 2}


def test_known_names_are_kept_whole_and_a_known_word_is_still_a_word(run):
    run("record Mary Jo, Won")
    run("record Mary Jo Cy")
    assert last_game(run) == {"Mary Jo": 1, "Cy": 2}
    run("record Cy won", 1)


@pytest.mark.parametrize("command", ["new", "play"])
@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Mary Jo, Mary Ann, Cy", ["Mary Jo", "Mary Ann", "Cy"]),
        ("Ed then Flo then Gus", ["Ed", "Flo", "Gus"]),
        ("Ann vs Bo", ["Ann", "Bo"]),
        ("Ed beat Flo, Gus and Hal", list(ED_WON)),
    ],
)
def test_a_table_is_seated_as_a_person_would(run, command, typed, names):
    run(f"{command} {typed}")
    assert list(run.json("status")["state"]["hands"]) == names


def test_a_rematch_takes_no_word_for_a_player(run):
    assert "look like a name" in run("play Ann Bo", input="redeal Bo Ann tonight").stderr


def test_the_same_result_twice_is_pointed_out(run):
    assert "same as" not in run.text("record Jo Dave --date 2026-01-13")
    said = " ".join(run.text("record Jo Dave --date 2026-01-13").split())
    assert "same as game 1" in said and "`cheat-ref undo` removes it" in said
    assert run.json("record Dave Jo --date 2026-01-13")["same_as"] is None


def test_a_date_after_tomorrow_is_refused_everywhere(run):
    tomorrow, too_late = (date.today() + timedelta(days=days) for days in (1, 2))
    run(f"record Ann Bo --date {tomorrow}")
    exports = (run(f"export --format {form}").stdout for form in ("json", "transcript"))
    texts = (*exports, f"Date,Winner,Loser\n{tomorrow},Cy,Di", f"players: A, B\ndate: {tomorrow}")
    for number, text in enumerate(texts):
        Path(f"file{number}").write_text(text.replace(str(tomorrow), str(too_late)))
        assert "in the future" in run.text(f"--db other import file{number}", 1)
    for command in ("record Ann Bo", "amend 1", "new Ann Bo", "play Ann Bo"):
        assert "in the future" in run.text(f"{command} --date {too_late}", 1)
    assert "line 2" in run.text("check file3", 1)


@pytest.mark.parametrize(
    ("result", "amendment", "places"),
    [
        ("Ann Bo Cy Di", "--winner Cy", {"Ann": 2, "Bo": 3, "Cy": 1, "Di": 4}),
        ("Ann Bo=Cy Di", "--winner Di", {"Ann": 2, "Bo": 3, "Cy": 3, "Di": 1}),
        ("Ann Bo Cy Di", "--loser Ann", {"Ann": 4, "Bo": 1, "Cy": 2, "Di": 3}),
        ("Ann Bo Cy Di", "Di beat Ann, Bo and Cy", {"Ann": 2, "Bo": 3, "Cy": 4, "Di": 1}),
        ("Ann Bo Cy --winner Ann", "--winner Cy", {"Ann": None, "Bo": None, "Cy": 1}),
        ("Ann Bo Cy --winner Ann", "--loser Bo", {"Ann": 1, "Bo": 3, "Cy": 2}),
    ],
)
def test_a_new_winner_or_loser_leaves_the_others_in_their_order(run, result, amendment, places):
    run(f"record {result}")
    run(f"amend 1 {amendment}")
    assert last_game(run) == places


def test_cards_left_that_contradict_an_amended_order_do_not_score(run):
    run("new Ann Bo Cy Di --counts 2,20,9,21 --set scoring.per_card_left=-1")
    run.say("2 7", "stands")
    run("amend 1 Bo Cy Ann Di")
    assert run.table() == {"Bo": 3, "Cy": 2, "Ann": 1, "Di": -21}
    for told in (run.text("show 1"), run.text("export --format html")):
        assert "as played: Ann 0, Cy 9, Bo 20 and Di 21" in told
        assert "20 left" not in told and "20 cards left" not in told


def test_an_unsure_pickup_counts_for_the_least_that_it_was(run):
    run("new Ann Bo Cy Di --rules bullshit")
    run.say("4", "4", "4", "now Ann", "4", "b-", "2", "2", "2", "c+", "end")
    assert "Biggest pickup: Bo (at least 17 cards)" in run.text("scoreboard")


@pytest.fixture
def pub(run):
    run("league new pub --points 30")
    run("league use pub")
    run("record Cy Bo Ann")
    run("record Ann Bo")


def test_a_hidden_player_who_leads_stays_in_the_race(run, pub):
    run("record Cy Ann")
    for name in ("Cy", "Bo"):
        run(f"players hide {name}")
    run("record Cy Di")
    for report in ("scoreboard --share", "league show --share"):
        lines = run.text(report).splitlines()
        assert lines[1].startswith("1. Cy") and lines[-1].startswith("Cy leads")
        assert "Bo" not in run.text(report)


def test_other_scoring_gives_one_scale_and_names_it(run, pub):
    run("rules new big --set scoring.places=[100,50,10]")
    for report in ("scoreboard --share", "export --format html", "export --format markdown"):
        told = run.text(f"{report} --scoring big")
        assert "scored as big" in told and "110" in told and "with 4 points" not in told


def test_games_with_several_players_have_them_all(run, pub):
    assert [game["game"] for game in run.json("games --player Ann --player Cy")["games"]] == [1]


def test_ratings_with_ties_are_pinned(run):
    """A change in how the library treats ties would move every rating."""
    for winner in ("Ann", "Ann", "Bo", "Cy", "Ann", "Bo"):
        run(f"record Ann Bo Cy Di --winner {winner}")
    run("record Ann=Bo Cy=Di")
    assert run.table(figure="rating") == {"Ann": 1101, "Bo": 1106, "Cy": 920, "Di": 868}


def test_one_game_at_a_big_table_settles_no_rating(run):
    run(["record", *(f"P{nth}" for nth in range(12))])
    assert all(run.table(figure="provisional").values())
