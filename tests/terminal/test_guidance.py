"""What the live table says to keep a typist who is behind on the right track."""

import pytest

from cheat_ref.views.wrapping import cells


def told(run, *lines, options=""):
    output = run(f"play Ann Bo Cy Di {options}", input="\n".join(lines)).output
    return " ".join(output.split())


@pytest.mark.parametrize("line", ["sync", "sync 5 5 16 5 ann"])
def test_an_unreadable_sync_is_shown_its_form(run, line):
    assert "sync N N N N turn NAME on RANK" in told(run, line)


def test_a_sync_without_a_turn_is_reminded_of_it(run):
    assert "turn has moved" in told(run, "sync 9 9 9 9")
    assert "turn has moved" not in told(run, "sync 9 9 9 9 turn Cy")


def test_a_correction_names_a_pile_that_changed_hands(run):
    lines = ("2 7", "1 8", "d+", "insert 2 1 7")
    assert "Cy now takes the pile at line 4, not Bo." in told(run, *lines)
    assert "now takes" not in told(run, *lines[:3], "fix 1 1 7")


def test_a_long_unreadable_line_is_told_how_to_ask(run):
    assert "start with ?" in told(run, "oi surely the crisps are all gone")


def test_the_board_names_the_winner_and_an_unscored_game(run):
    board = told(run, "2 7", "end", options="--friendly").rpartition("── Game")[2]
    assert "not scored" in board and "Game over: Ann wins!" in board


def test_sets_from_two_packs_are_not_shown_as_dead_ranks(run):
    options = "--decks 2 --set discards=any-time"
    assert "sets of four: 5s (Ann)" in told(run, "Ann discards 5s", options=options)


def test_a_rematch_is_played_under_the_name_that_the_rules_were_saved_as(run):
    text = told(run, "rule passing=yes", "2 7", "save friday", "end", "again", "2 7", "end")
    assert "Game 2: friday rules" in text and "To keep these rules" not in text


def test_whoever_has_fewest_cards_is_winning(run):
    assert "Fewest cards so far: Ann" in told(run, "2 7", "? whos winning")


def test_widths_are_those_that_a_terminal_draws():
    assert [cells(text) for text in ("Zoë", "Zoe\u0308", "李明", "👍🏽", "▶ Bo")] == [3, 3, 4, 2, 4]


def at_the_table(run, *lines, deal="Ann Bo Cy"):
    done = run(f"play {deal}", input="\n".join(lines))
    return " ".join((done.stdout + done.stderr).split())


def test_no_just_after_a_refusal_does_not_change_the_line_before(run):
    said = at_the_table(run, "1 7", "22 8", "no 2 8")
    assert "type just: 2 8" in said and run.json("status")["state"]["pile"] == 1
    assert "Line 1 is now" in at_the_table(run, "1 7", "no 2 8")


def test_a_redeal_takes_the_whole_table_afresh(run):
    run("record Zoë Ann")
    at_the_table(run, "redeal Zoë, Big Dave, a", deal="ann zoe big dave")
    assert list(run.json("status")["state"]["hands"]) == ["Zoë", "Big Dave", "Ann"]


def test_the_cards_left_are_asked_only_of_those_who_have_any(run):
    assert "Cards left for Ann and Cy?" in at_the_table(run, "calls only", "Bo wins", "9 2")
    assert run.json("games")["games"][0]["places"] == {"Bo": 1, "Cy": 2, "Ann": 3}


def test_a_rematch_leaves_out_someone_who_had_left_and_says_so(run):
    assert "Cy joins" in at_the_table(run, "1 7", "Cy has to go home", "end", "again")


def test_a_game_outside_every_league_says_so(run):
    run("league new Friday Night")
    assert "`league Friday Night` moves it" in at_the_table(run, "1 7", "end")
    run("league use Friday Night")
    assert "no league" not in at_the_table(run, "1 7", "end")
    assert "--league none" in run.text("scoreboard")
    assert run.json("scoreboard --league all")["games"] == 2
    assert run.json("league end")["season"] == 2


def test_alone_against_the_computer_i_is_the_player_and_no_example_is_a_computer(run):
    said = at_the_table(run, "help", "", "I call", deal="Sam --computers 3 --seed 1")
    assert "makes its own moves" not in said and "(bot) calls, and" not in said
    assert "Jo calls, and" in at_the_table(run, deal="Sam Jo --computers 1")


def test_more_ways_of_saying_things(run):
    said = at_the_table(run, "1 7", "cy calls and shes wrong", "just the calls")
    assert "Ann was honest" in said and "Calls only:" in said


def test_a_fix_keeps_the_gap(run):
    run("play Ann Bo Cy", input="2 7\nnow Cy 2 8\nfix 2 2 7")
    assert run.json("log")["statements"][1]["line"] == "now Cy 2 7"


def test_the_cards_left_can_be_given_by_name(run):
    at_the_table(run, "calls only", "Bo wins", "cy 9 ann 2")
    assert run.json("games")["games"][0]["places"] == {"Bo": 1, "Ann": 2, "Cy": 3}


def test_a_mistyped_name_is_not_listed_after_a_redeal(run):
    at_the_table(run, "redeal Ann, Old Joe", deal="Ann Old Joe")
    assert run.text("players").split()[-4:] == ["1", "Old", "Joe", "1"]


def test_a_question_about_someone_who_stepped_out(run):
    assert "they are back in" in at_the_table(run, "can cy call while he is sitting out")
