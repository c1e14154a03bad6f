"""Falling behind at the live table."""

from tests.terminal.test_guidance import told


def test_enter_accepts_the_gap_and_any_other_line_replaces_it(terminal):
    table = terminal("play", "Ann", "Bo", "Cy", "Di")
    table.wait_for("Ann · any ›")
    table.type("2 7", "Bo · 6 7 8 ›")
    assert "It is Bo's turn" in table.type("di 2 9", "› now Di 2 9")
    table.type("1 8", "Bo claims one 8.")
    table.type("di 2 9", "› now Di 2 9")
    assert "Cy 9-12" in table.type("", "Cy played in the gap.")


def test_eight_players_with_ranges_fit_the_screen(terminal):
    names = ["Alexandra", "Benedict", "Cy", "Dimitri", "Ed", "Florence", "Gwendolyn", "Hal"]
    table = terminal("play", *names)
    table.wait_for("any ›")
    screen = table.type("now Hal 1 9", "Hal claims one 9.")
    board = screen[screen.rindex("── Game") :]
    assert all(name in board for name in names) and len(board.splitlines()) <= 10


def test_a_blank_line_in_a_pipe_states_no_gap(run):
    text = told(run, "2 7", "di 2 9", "")
    assert "Type `now Di 2 9`" in text and "unheard" not in text


def test_a_name_alone_answers_the_question(run):
    assert "Di claims two kings." in told(run, "2 7", "later 2 K", "d")
    assert "Cy was lying" in told(run, "2 7", "later d+", "cy")


def test_calls_only_is_mentioned_once_after_gaps_in_a_row(run):
    assert told(run, *["played"] * 6).count("Too fast to type?") == 1
    assert "Too fast" not in told(run, "played", "1 7", "played", "played")


def test_the_cards_left_are_asked_for_and_can_be_skipped(run):
    answered = told(run, "d+b", "Ann wins", "0 4 ? 9", "final 0 4 7 9", options="--calls-only")
    assert "Cards left for" in answered and "2nd Bo 4 cards left, 2 points" in answered
    assert "? Bo 0 points" in told(run, "Ann wins", "", options="--calls-only")
