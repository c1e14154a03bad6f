"""The page, in three phone-sized Chromium contexts."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.phones.taps import (
    button,
    double_tap,
    lines,
    middle_of,
    off_screen,
    press,
    put_down,
    sees,
)


def test_a_whole_virtual_game(host, join, run):
    hands = ("--hand=Ann=7h 7s Kd", "--hand=Bo=8h 9c 4d", "--hand=Cy=2c 3c 9d")
    table = host(
        "Ann",
        "Bo",
        "Cy",
        "--virtual",
        *hands,
        "--pause=0.3",
        "--set=peeking=true",
        "--set=passing=yes",
    )
    ann, bo, cy = join(table)
    put_down(ann, "7H 7S", "7")
    press(cy, "Peek")
    sees(cy, "You peeked: 7♥ 7♠")
    put_down(bo, "4D", "8")
    sees(ann, "Bo claims one 8")
    ann.reload()
    press(ann, "Cheat!")
    sees(cy, "Bo was lying")
    put_down(cy, "9D", "9")
    sees(ann, "Cy claims one 9")
    put_down(ann, "KD", "10")
    sees(bo, "Last call")
    press(bo, "It stands")
    for page in (ann, bo, cy):
        sees(page, "Ann won!")
        sees(page, "3 points")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(ann, "Rules")
    sees(ann, "You may pass")
    assert "Game over: Ann wins!" in table.type("")
    assert run.table() == {"Ann": 3, "Cy": 2, "Bo": 1}


def test_a_real_deck_game_is_shared_with_the_prompt(host, join):
    table = host("Ann", "Bo")
    ann, bo = join(table)
    press(ann, "Claim more cards")
    press(ann, "K")
    press(ann, "Play two kings")
    press(bo, "Cheat!")
    press(bo, "It was a lie")
    press(ann, "Discard a set…")
    press(ann, "5s")
    sees(bo, "Ann discards four 5s")
    table.type("note <img src=x>")
    sees(ann, "Note: <img src=x>")


def test_a_call_counts_however_soon_it_follows_a_reload(host, join):
    table = host("Ann", "Bo")
    _, bo = join(table)
    table.type("2 7")
    bo.add_init_script("performance.now = () => 1")
    bo.reload()
    press(bo, "Cheat!")
    sees(bo, "Bo turns it up")


def test_a_slow_answer_to_one_tap_does_not_swallow_the_next(host, join):
    table = host("Ann", "Bo")
    _, bo = join(table)
    table.type("2 7")
    bo.evaluate("() => { const ask = fetch; fetch = (...a) => new Promise(() => ask(...a)); }")
    press(bo, "Cheat!")
    press(bo, "It was a lie")
    sees(bo, "Ann was lying")


def test_it_warns_before_a_lead_that_loses_a_canadian_game(host, join):
    hands = ("--hand=Ann=Kc Kd Kh Ks Ac", "--hand=Bo=Qc Qd")
    ann, _ = join(host("Ann", "Bo", "--virtual", "--rules=fourshit", "--first=Ann", *hands))
    put_down(ann, "KC", "K")
    sees(ann, "leading them loses the game")
    press(ann, "Discard a set…", "kings")
    sees(ann, "Ann discards four kings")


@pytest.mark.parametrize("interval", [30, 250, 500])
def test_a_double_tap_on_any_control_makes_one_move(host, join, run, interval):
    ann, bo = join(host("Ann", "Bo", "--set=passing=yes", "--set=believe_bet=true", "--counts=9,1"))
    steps = [
        *((ann, "Play one ace"), (bo, "Pass"), (ann, "Play one king"), (bo, "Cheat!")),
        *((ann, "It was a lie"), (ann, "Discard a set…"), (ann, "5s"), (ann, "Undo my last move")),
        *((bo, "Play one queen"), (ann, "I believe"), (bo, "It was honest")),
    ]
    for page, name in steps:
        double_tap(page, name, interval)
    sees(ann, "Bo won!")
    assert lines(run) == [
        *("Ann: 1 A", "Bo: pass", "Ann: 1 K", "Bo: calls", "lie", "Bo: 1 Q", "Ann: believes"),
        "honest",
    ]


def test_the_later_of_two_taps_on_a_verdict_lands_on_nothing(host, join, run):
    table = host("Ann", "Bo")
    ann, bo = join(table)
    table.type("2 7")
    table.type("Bo calls")
    spot = middle_of(bo, "It was a lie")
    press(ann, "It was a lie")
    sees(bo, "Ann was lying")
    for _ in range(3):
        bo.touchscreen.tap(*spot)
        bo.wait_for_timeout(350)
    assert lines(run) == ["Ann: 2 7", "Bo: calls", "lie"]


def test_a_seat_undoes_only_its_own_last_move_and_every_phone_is_told(host, join):
    hands = ("--hand=Ann=7h 7s Kd", "--hand=Bo=8h 9c 4d")
    table = host("Ann", "Bo", "--virtual", *hands, "--pause=0", "--set=count_lies=true")
    ann, bo = join(table)
    put_down(ann, "KD", "7")
    expect(button(bo, "Undo my last move")).to_be_disabled()
    press(ann, "Undo my last move")
    sees(bo, "Took back: Ann claims one 7.")
    ann.locator("[data-card='7H']").tap()
    press(ann, "Claim more cards", "Play two 7s")
    press(bo, "Cheat!")
    sees(ann, "which is 1 card and not 2")
    for page in (ann, bo):
        expect(button(page, "Undo my last move")).to_be_disabled()


def test_a_draft_outlives_a_discard_and_a_chosen_rank_does_not_outlive_its_turn(host, join):
    hands = ("--hand=Ann=2h 3s Kd Qd", "--hand=Bo=8h 8c 8d 8s 5c 6c")
    table = host(
        "Ann",
        "Bo",
        "--virtual",
        *hands,
        "--pause=0",
        "--set=discards=any-time",
        "--set=sequence=any",
    )
    ann, _ = join(table)
    place = ann.locator("[data-card='3S']").bounding_box()
    ann.locator("[data-card='2H']").tap()
    press(ann, "K")
    table.type("Bo discards 8s")
    sees(ann, "Bo discards four 8s")
    assert ann.locator("[data-card='3S']").bounding_box() == place
    sees(ann, "Play one king")
    table.type("Ann 1 K with Kd")
    table.type("Bo 1 5 with 5c")
    sees(ann, "Bo claims one 5")
    ann.locator("[data-card='2H']").tap()
    sees(ann, "Play one 2")


@pytest.mark.parametrize("screen", [(360, 560), (640, 360)])
def test_a_big_hand_and_long_names_push_nothing_off_the_screen(host, join, screen):
    names = ("Christopher Wolfeschlegelsteinhausen Sr", "Bo")
    table = host(*names, "--virtual", "--decks=2", "--set=reveal=one-chosen", "--set=passing=yes")
    (bo,) = join(table, *screen)
    hand = json.loads(
        subprocess.check_output([sys.executable, "-m", "cheat_ref", "hand", "Chr", "--json"])
    )
    table.type(f"1 7 with {hand['cards'][0]}")
    press(bo, "Cheat!")
    sees(bo, "Tap a card")
    press(bo, "Turn up card 1")
    expect(bo.locator("#ruling")).to_contain_text("takes 1 card")
    expect(bo.locator("#ruling")).to_be_in_viewport()
    expect(bo.locator("#more-cards")).to_be_in_viewport()
    assert off_screen(bo) == []


def test_a_lost_connection_is_plain_and_leaves_no_live_button(host, join):
    table = host("Ann", "Bo")
    ann, _ = join(table)
    table.stop()
    sees(ann, "Not connected")
    assert ann.locator("button:enabled:visible").count() == 0
    host("--game", "1", port=table.port)
    press(ann, "Play one ace")
    sees(ann, "Ann claims one ace")
    expect(ann.locator("#offline")).to_be_hidden()


def test_the_page_needs_nothing_that_an_older_iphone_lacks():
    page = ROOT / "cheat_ref/phones/page"
    sources = "".join(path.read_text(encoding="utf-8") for path in page.iterdir())
    assert re.findall(r"hasOwn\(|\.at\(|dvh|<dialog|findLast|structuredClone", sources) == []


def test_a_phone_that_takes_a_second_seat_is_warned_and_gives_up_the_first(host, join):
    table = host("Ann", "Bo")
    link = table.links.pop("Bo")
    (page,) = join(table)
    page.goto(link)
    sees(page, "This phone has Ann's seat")
    press(page, "Take this seat")
    sees(page, "Bo · game 1")
    assert re.findall(r"^(\w+): http", table.type("phone"), re.MULTILINE) == ["Ann"]
