import sqlite3
from contextlib import closing

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")


def test_a_newcomer_plays_a_whole_game_in_four_keys_a_line(terminal, run):
    table = terminal("play")
    table.wait_for("Who is playing?")
    table.type("Ann Bo Cy Di", "Which rules?")
    screen = table.type("", "Ann · any ›")
    assert "claims two 7s" in screen and "▶ Ann 13" in screen

    screen = table.type("4 7", "Bo · 6 7 8 ›")
    assert "Ann claims four 7s." in screen and "Bo, Cy or Di may call" in screen
    assert "allow 2 J" in table.type("2j", "can't claim jacks")
    table.type("1 8", "Cy ·")
    assert "Bo takes 5 cards" in table.type("d+", "Bo was lying")
    table.type("u", "Took back")
    table.type("d-", "Bo was honest")
    for line, then in (
        ("1 9", "Cy ·"),
        ("1t", "Di ·"),
        ("1j", "Ann ·"),
        ("6q", "Last cards: Ann has 3"),
    ):
        table.type(line, then)
    for line, then in (("1k", "Cy ·"), ("1a", "Di ·"), ("1 2", "Ann ·"), ("3 3", "LAST CALL")):
        table.type(line, then)
    screen = table.type("", "again or quit ›")
    assert "1st  Ann" in screen and "Tonight's standings" in screen
    assert screen.count("── Game 1") == 1  # the board is redrawn in place, never reprinted

    table.type("again", "Bo · any ›")
    table.child.sendeof()
    assert table.finish() == 0
    assert run.table() == {"Ann": 3, "Bo": 2, "Cy": 1, "Di": 0}


@pytest.mark.parametrize("ending", ["ctrl-c", "closed terminal"])
def test_a_game_resumes(terminal, ending):
    table = terminal("play", "Ann", "Bo")
    table.wait_for("›")
    table.type("2 7", "Bo ·")
    if ending == "ctrl-c":
        table.child.send("half a li\x03\x03")
        assert table.finish() == 0
    else:
        table.child.close(force=True)
    table = terminal("play")
    table.wait_for("Game 1 is unfinished")
    assert "Ann claims two 7s" in table.type("", "Bo · 6 7 8 ›")


def test_completion_history_pasting_and_other_writers(terminal, run):
    table = terminal("play", "Ann", "Bartholomew")
    table.wait_for("›")
    table.child.send("\x1b[200~1 7\n2 8\n\x1b[201~\r")
    table.wait_for("Bartholomew claims two 8s")
    table.type("\x1b[A", "Ann claims two 8s")
    table.child.send("bar\t")
    table.wait_for("› Bartholomew")
    run("say 'note from elsewhere'")
    table.wait_for("Note: from elsewhere")
    table.type(" calls", "lie or honest? ›")


def test_help_fits_on_the_screen_with_the_board(terminal):
    table = terminal("play", "Ann", "Bo", "Cy", "Di")
    table.wait_for("›")
    table.type("2 7", "Bo ·")
    assert "› help" in table.type("help", "score, quit")


def test_a_failed_save_is_loud_and_keeps_the_line(terminal):
    table = terminal("play", "Ann", "Bo")
    table.wait_for("›")
    with closing(sqlite3.connect("ledger.db", isolation_level=None)) as other:
        other.execute("ALTER TABLE events RENAME TO hidden")
        assert table.type("2 7", "NOT SAVED").endswith("› 2 7")
        other.execute("ALTER TABLE hidden RENAME TO events")
    table.type("", "Ann claims two 7s")


def test_a_narrow_plain_terminal(terminal):
    env = {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    table = terminal("play", *["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Guy"], columns=60, env=env)
    table.wait_for("Ann to play")
    screen = table.type("2 7", "Bo to play")
    assert (
        screen.isascii()
        and "> Bo 8" in screen
        and "Guy 7" in screen
        and "?" not in screen.split("Game 1")[-1]
    )
    assert {cell.fg for row in table.screen.buffer.values() for cell in row.values()} == {"default"}
