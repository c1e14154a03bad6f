"""The pad alone, with the laptop on the shelf."""

import re

import pytest
from playwright.sync_api import expect

from tests.phones.taps import button, hard_to_read, lines, off_screen, press, sees

FOUR = ("Ann", "Bo", "Cy", "Di", "--pad")
TWELVE = (
    *("Christopher", "Christophine", "Christopher Wolfeschlegel A", "Christopher Wolfeschlegel B"),
    *(
        "Alexander",
        "Alexandra",
        "Alexandria",
        "Maximilian",
        "Maximiliane",
        "Wolfgang-Maria",
        "Jo",
        "Joe",
    ),
)


def choose(page, label, words):
    page.get_by_label(label, exact=True).select_option(label=words)


def test_the_next_game_is_set_up_with_taps(host, join, run):
    run("league new pub")
    run("record Flo Gus")
    run("players hide Gus")
    table = host(*FOUR)
    (pad,) = join(table)
    press(
        pad, "two cards", "7s", "More…", "Winner", "Ann", "Next game…", "Without Bo", "Move Di up"
    )
    assert "Gus" not in pad.get_by_label("Add a player").inner_text()
    choose(pad, "Add a player", "Flo")
    pad.get_by_label("Someone new").fill("Mary Jo")
    press(pad, "Add")
    choose(pad, "Cy's handicap", "4 fewer")
    choose(pad, "Rules", "classic")
    choose(pad, "House rules about", "Calling")
    assert "jokers" not in pad.get_by_label("A house rule").inner_text().lower()
    choose(pad, "A house rule", "Only the next player may call a claim.")
    choose(pad, "League", "pub")
    choose(pad, "Match", "3 games")
    press(pad, "Deal")
    sees(pad, "New player Mary Jo")
    hands = run.json("status")["state"]["hands"]
    assert list(hands.items()) == [("Ann", 12), ("Di", 12), ("Cy", 6), ("Flo", 11), ("Mary Jo", 11)]
    table.type("1 7\n1 8")
    assert run.json("status")["state"]["callers"] == ["Cy"]
    (game,) = run.json("games --league pub")["games"]
    assert game["rules"] == "classic" and game["league"].startswith("Match")


def test_the_log_is_put_right_with_taps_even_after_the_rematch(host, join, run):
    table = host(*FOUR)
    (pad,) = join(table)
    table.type("2 7\n1 8\n1 9\nend")
    press(pad, "More…", "Log", re.compile("^2. Bo"), "Fix it…")
    choose(pad, "How many", "3")
    press(pad, "Save", re.compile("^3. Cy"), "Drop it", "Close", "Rematch")
    press(pad, "More…", "Log", "Game 1", re.compile("^3. "), "Insert a line before it…")
    choose(pad, "Who", "Di")
    choose(pad, "What", "called, and it was a lie")
    press(pad, "Save")
    sees(pad, "Bo was lying")
    assert lines(run, 1) == ["Ann: 2 7", "Bo: 3 8", "Di: calls lie", "end"]


def test_standings_and_fines_are_there_in_mid_game(host, join, run):
    run("league new pub")
    run("league use pub")
    run("record Di Ann")
    (pad,) = join(host(*FOUR))
    press(pad, "two cards", "7s", "More…", "Scores")
    sees(pad, "Di leads with 3 points")
    sees(pad, "Tonight")
    press(
        pad,
        "Close",
        "More…",
        "Fines",
        "Fine someone…",
        "Bo",
        "50p",
        "Fine someone…",
        "Cy",
        "a round",
    )
    press(pad, "Paid: Bo, 50p")
    sees(pad, "Paid into the kitty: £0.50")
    press(pad, "Let off: Cy, a round", "Close", re.compile("^Undo: The letting off"))
    sees(pad, "Took back the letting off")
    assert [each["player"] for each in run.json("forfeits")["owed"]] == ["Cy"]


def test_an_offer_is_taken_with_a_tap(host, join, run):
    (pad,) = join(host(*FOUR))
    for line, offer in (("we allow passing", "Yes, do that"), ("Di's taxi is here", "Di leaves")):
        pad.locator("#line").fill(line)
        press(pad, "Send", offer)
    sees(pad, "Di leaves, and sets")
    assert lines(run) == ["rule passing=yes", "Di: leaves"]


def test_counting_all_keeps_the_claim_and_refused_numbers_and_asks_the_turn(host, join, run):
    (pad,) = join(host(*FOUR))
    press(pad, "two cards", "7s", "More…", "Count all")
    for name, cards in zip(FOUR[:4], ("11", "99", "13", "14"), strict=True):
        pad.get_by_label(name, exact=True).fill(cards)
    press(pad, "Save")
    sees(pad, "only 52 cards")
    pad.get_by_label("Bo", exact=True).fill("12")
    press(pad, "Save", "Cy calls", "Lie", "More…", "Count all")
    sees(pad, "Whose turn")
    choose(pad, "Whose turn", "Di")
    pad.get_by_label("Cy", exact=True).fill("11")
    press(pad, "Save")
    sees(pad, "Di claims:")
    assert run.json("status")["state"]["hands"]["Cy"] == 11


def test_a_verdict_stays_and_the_last_is_shown(host, join):
    table = host("Ann", "Bo", "--counts=3,9")
    ann, _ = join(table)
    table.type("1 7\nBo calls honest\nBo discards 5s")
    sees(ann, "Then: Bo discards")
    assert "Ann was honest" in ann.inner_text("#ruling")
    table.type("2 8\nBo calls honest")
    expect(ann.locator("#ruling")).to_contain_text(re.compile("Ann was honest.*Game over"))
    press(ann, "Log")
    sees(ann, "1. Ann claims one 7")


def test_seats_work_when_only_calls_are_kept(host, join, run):
    ann, bo, _ = join(host("Ann", "Bo", "Cy", "--calls-only"))
    assert "Steal" not in bo.inner_text("body")
    press(bo, "Cheat!", "Ann")
    press(ann, "It was a lie", "I'm out!")
    sees(bo, "Ann won!")
    assert lines(run) == ["Bo: calls on Ann", "lie", "Ann: wins"]


@pytest.mark.parametrize("screen", [(360, 640), (640, 360)])
def test_twelve_long_names_can_be_told_apart_and_every_target_is_big(host, join, screen):
    table = host(*TWELVE, "--phones", "--pad", "--set=passing=lockout", "--set=forcing=true")
    table.links = {name: table.links[name] for name in ("Pad", "Jo")}
    pages = join(table, *screen)
    table.type("2 7\npass\n1 8\nChristophine calls lie")
    for page in pages:
        sees(page, "was lying")
        assert len(set(page.locator("#players .name").all_inner_texts())) == 12
        assert (off_screen(page), hard_to_read(page)) == ([], [])
    pad = pages[0]
    for names in (
        ("More…",),
        ("Count all",),
        ("Close", "More…", "Next game"),
        ("Close", "More…", "Log"),
    ):
        press(pad, *names)
        expect(pad.locator("body")).not_to_have_attribute("aria-busy", "true")
        assert hard_to_read(pad) == []
        for each in pad.locator("#sheet-actions button").all():
            expect(each).to_be_in_viewport(ratio=1)
    expect(button(pad, "Close")).to_be_visible()


def test_a_hidden_tab_holds_no_stream(host, join):
    (pad,) = join(host(*FOUR))
    hide = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    pad.evaluate(hide, True)
    pad.wait_for_timeout(1000)
    expect(pad.locator("#offline")).to_be_visible()
    pad.evaluate(hide, False)
    expect(pad.locator("#offline")).to_be_hidden()
