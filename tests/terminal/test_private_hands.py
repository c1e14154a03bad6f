import re

import pytest
import zxingcpp
from PIL import Image, ImageDraw

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

DEAL = ("Ann", "Bo", "--virtual", "--hand", "Ann=7h 7s Kd 2c", "--hand", "Bo=8h 9c 3d")
THEMES = {"dark": (230, 20), "light": (20, 250)}


def photograph(screen, theme):
    """The screen as a camera would see it, in a theme's own ink and paper."""
    ink, paper = THEMES[theme]
    picture = Image.new("L", (screen.columns * 6, screen.lines * 12), paper)
    draw = ImageDraw.Draw(picture)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            front, back = (
                usual if colour == "default" else {"000000": 0, "ffffff": 255}.get(colour, 128)
                for colour, usual in ((cell.fg, ink), (cell.bg, paper))
            )
            for half, signs in enumerate(("▀█", "▄█")):
                top = y * 12 + half * 6
                draw.rectangle(
                    (x * 6, top, x * 6 + 5, top + 5), front if cell.data in signs else back
                )
    return picture


def scan(table, theme):
    return [
        code.text
        for code in zxingcpp.read_barcodes(photograph(table.screen, theme), try_invert=False)
    ]


@pytest.mark.parametrize("theme", THEMES)
def test_a_hand_and_a_seat_link_scan_from_an_80_by_24_terminal(terminal, run, theme):
    run("new Ann Bo --virtual")
    table = terminal("hand", "Ann", "--qr")
    table.wait_for("█▀▀▀▀▀█")
    assert scan(table, theme) == [f"Ann - {' '.join(run.json('hand Ann')['cards'])}"]

    table = terminal("play", "Ann", "Bo", "--phones", "--host", "127.0.0.1", "--port", "0")
    assert (
        scan(table, theme)
        == []
        != re.findall("http\\S+", table.wait_for("█▀▀▀▀▀█"))
        == scan(table, theme)
    )


@pytest.mark.parametrize("kind", ["--phones", "--pad"])
def test_a_doubt_about_a_name_is_not_hidden_by_a_code(terminal, run, kind):
    run("record Zoë Bo")
    table = terminal("play", "Zoe", "Bo", kind, "--host", "127.0.0.1", "--port", "0")
    assert "did you mean Zoë?" in table.wait_for("█▀▀▀▀▀█")
    assert len(scan(table, "dark")) == 1


def test_the_deal_is_shown_seat_by_seat_and_has_a_large_form(terminal, run):
    run(["new", *DEAL])
    table = terminal("hand", "--qr", "--large", rows=40)
    table.wait_for("Turn the laptop to Ann")
    table.type("", "Ann's hand")
    assert scan(table, "dark") == ["Ann - 2C 7H 7S KD"]
    table.type("", "Turn the laptop to Bo")
    assert scan(table, "dark") == []


def test_a_double_enter_does_not_show_the_next_hand_and_c_calls(terminal):
    table = terminal("play", *DEAL)
    table.wait_for("Pass the laptop to Ann")
    table.type("", "eyes only")
    table.type("k\r", "Ann claims one king")
    table.type("note still here", "Note: still here")
    assert "9♣".encode() not in table.raw
    assert "C: call" in table.type("hand Bo", "eyes only")
    table.child.send("c")
    table.wait_for("Ann was honest")


def test_passing_the_laptop_leaves_no_card_on_the_screen(terminal, run):
    table = terminal("play", *DEAL, "--set", "count_lies=true")
    table.wait_for("Pass the laptop to Ann")
    assert "K♦" in table.type("", "eyes only")
    table.child.send("3 7\r")
    table.wait_for("Pick 3 cards first")
    table.child.send("k-")
    table.wait_for("Put down 7♥ 7♠ K♦ and claim two 7s")
    screen = table.type("", "Pass the laptop to Bo")
    assert "Ann 2" in screen and not re.search("[♣♦♥♠]", screen)

    table.child.send("1 8 with 9c")
    assert "9c" not in table.wait_for("with **")
    table.type("", "Bo claims one 8")
    table.type("1 8 wiht 2c", "Can't read")
    table.type("log", "Bo: 1 8")
    table.child.send("\x1b[A" * 5)
    assert not re.search("(?i)9c|2c|[♣♦♥♠]", table.wait_for("› log"))
    assert "9♣" in table.type("\x15a calls", "Bo was lying")
