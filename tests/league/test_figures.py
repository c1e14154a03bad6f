"""The figures behind `stats` and the titles."""


def test_a_player_with_no_counted_game_has_nothing_to_their_name(run):
    run("record Ann Bo --friendly")
    ann = run.json("stats Ann")
    assert [ann[figure] for figure in ("games", "wins", "points", "rating")] == [0, 0, 0, None]


def test_head_to_head_counts_games_ahead_behind_and_level(run):
    for names in ("Ann Bo",) * 3 + ("Bo Ann",) * 2 + ("Ann=Bo Cy",):
        run(f"record {names}")
    assert run.json("stats Ann")["head_to_head"] == [
        {"name": "Bo", "ahead": 3, "behind": 2, "level": 1},
        {"name": "Cy", "ahead": 1, "behind": 0, "level": 0},
    ]


def test_stats_add_up_the_cards_picked_up_and_the_sets_discarded(run):
    run("new Ann Bo --set discards=any-time")
    run.say("2 7", "Bo+", "allow Ann: 3 7", "Bo+", "Ann discards Ks", "end")
    ann, bo = run.json("stats Ann"), run.json("stats Bo")
    assert (ann["picked_up"], ann["sets"], bo["picked_up"], bo["sets"]) == (5, 1, 0, 0)


def test_nobody_is_last_when_everyone_ties_for_first(run):
    run("new Ann Bo --set scoring.last=-10")
    run.say("end")
    assert run.table() == {"Ann": 3, "Bo": 3}


def test_two_wins_in_a_row_are_a_streak(run):
    run("record Ann Bo")
    assert "Longest streak" not in run.text("scoreboard --share")
    run("record Ann Bo")
    assert "Longest streak: Ann (2 wins in a row)" in run.text("scoreboard --share")


def test_games_in_different_time_zones_go_by_which_came_first(run):
    run("record Ann Bo --date 2026-01-13T18:00+00:00")
    run("record Bo Ann --date 2026-01-13T20:00+05:00")
    assert run.table(figure="form")["Ann"] == [2, 1]
