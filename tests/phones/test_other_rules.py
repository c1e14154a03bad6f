"""Stocks, forcing and computer players, from a phone in Chromium."""

import re

from tests.phones.taps import off_screen, press, sees

STOCK = ("--rules", "two-player", "--set", "forcing=true")


def test_the_pad_records_a_draw_and_a_force(host, join, run):
    (pad,) = join(host("Ann", "Bo", "--pad", *STOCK))
    press(pad, "Draws")
    sees(pad, "Stock: 35")
    press(pad, "two cards", "7s", "More…", "Forces", "Ann", "Showed one")
    sees(pad, "Bo shows one of the 7s. Ann takes 2 cards")
    assert not off_screen(pad)


def test_a_seat_plays_against_the_computer(host, join):
    table = host("Sam", "--computers", "1", "--seed", "2", "--pause", "0.2", *STOCK)
    assert list(table.links) == ["Sam"]
    (phone,) = join(table)
    press(phone, "Hint")
    sees(phone, "it is true")
    press(phone, "Close", "Draw")
    phone.get_by_text(re.compile(r"Ada \(bot\) (claims|draws)")).first.wait_for()
    assert "Ada (bot)" in table.type("log").partition("Sam draws")[2]
    assert not off_screen(phone)
