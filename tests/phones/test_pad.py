"""The referee's pad, in Chromium and by its routes."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.phones.taps import button, double_tap, lines, middle_of, off_screen, press, sees
from tests.phones.test_server import DEAL, phone

FOUR = ("Ann", "Bo", "Cy", "Di", "--pad")


def test_a_whole_game_with_a_gap_and_a_rematch(host, join, run):
    table = host(*FOUR)
    (pad,) = join(table)
    press(pad, "two cards", "7s", "three 8s", "Di calls", "Lie")
    sees(pad, "Bo was lying. Bo takes 5 cards")
    press(pad, "Discard a set", "8s", "one 9", re.compile("^Undo: Cy claims one 9"))
    sees(pad, "Took back: Cy claims one 9.")
    press(pad, re.compile("^Ann, 11 cards"), "two cards", "10s", "More…", "Recount", "Cy")
    pad.get_by_label("Cy", exact=True).fill("11")
    press(pad, "Save")
    pad.get_by_label("Type a line, or a question").fill("can Di call Ann")
    press(pad, "Send")
    sees(pad, "Yes.")
    press(pad, "Close", "More…", "Winner", "Ann", "Cards left…")
    for name, cards in zip(FOUR, "0427", strict=False):
        pad.get_by_label(name, exact=True).fill(cards)
    press(pad, "Save")
    sees(pad, "2nd")
    assert lines(run)[:5] == ["Ann: 2 7", "Bo: 3 8", "Di: calls lie", "Bo: discards 8s", "now Ann"]
    assert run.table() == {"Ann": 3, "Cy": 2, "Bo": 1, "Di": 0}
    press(pad, "Rematch")
    sees(pad, "Bo claims:")
    assert "Game 2" in table.type("2 7")
    sees(pad, "Bo claims two 7s")


def test_a_game_kept_by_its_calls(host, join, run):
    (pad,) = join(host(*FOUR, "--calls-only"))
    press(pad, "Di calls", "On Bo", "Honest", "Discard a set", "kings", "Winner…", "Cy")
    sees(pad, "Cy won!")
    assert lines(run) == ["Di: calls on Bo: honest", "Di: discards kings", "Cy: wins"]


def test_no_menu_opens_under_a_tap_that_is_on_its_way(host, join, run):
    (pad,) = join(host(*FOUR, "--calls-only"))
    press(pad, "Di calls", "On Bo", "Honest", "Discard a set")
    held = []
    pad.route("**/play/*", lambda route: held.append(route), times=1)
    press(pad, "kings")
    expect(button(pad, "Winner…")).to_be_disabled()
    held[0].continue_()
    press(pad, "Winner…", "Cy")
    sees(pad, "Cy won!")


def test_a_suggested_question_is_asked_with_a_tap(host, join):
    (pad,) = join(host(*FOUR))
    pad.locator("#line").fill("can Ann wibble two eights")
    pad.locator("#line").press("Enter")
    sees(pad, "No verdict")
    press(pad, "can Ann play two 8s?")
    sees(pad, "Yes. Ann may claim two 8s.")


def test_passes_and_bets(host, join, run):
    (pad,) = join(
        host(*FOUR, "--rules=russian-believe", "--set=passing=yes", "--set=call_window=next-claim")
    )
    press(pad, "9s", "three cards", "Pass", "two 9s", "Believes", "Honest")
    sees(pad, "The pile of 5 is burned")


@pytest.mark.parametrize("interval", [30, 250, 500])
def test_a_double_tap_on_any_control_makes_one_move(host, join, run, interval):
    (pad,) = join(host(*FOUR, "--set=passing=yes", "--counts=6,9,9,9"))
    for name in (
        *("two cards", "7s", "one 8", "Pass", "one 8", "Bo calls", "Lie", "Discard a set", "5s"),
        *(re.compile("^Undo"), "four 8s", "It stands"),
    ):
        double_tap(pad, name, interval)
    sees(pad, "Ann won!")
    assert lines(run) == [
        "Ann: 2 7",
        "Bo: 1 8",
        "Cy: pass",
        "Di: 1 8",
        "Bo: calls lie",
        "Ann: 4 8",
        "stands",
    ]
    assert len(run.json("games")["games"]) == 1


@pytest.mark.parametrize("delay", [0, 400])
def test_two_real_claims_in_quick_succession_both_count(host, join, run, delay):
    table = host(*FOUR)
    (pad,) = join(table)
    table.type("1 7")
    spots = [middle_of(pad, name) for name in ("one 7", "three 8s")]
    slow = (
        "(ms) => { const ask = fetch; fetch = (...a) => new Promise((go) => setTimeout(go, "
        "ms)).then(() => ask(...a)); }"
    )
    pad.evaluate(slow, delay)
    for spot in spots:
        pad.touchscreen.tap(*spot)
        pad.wait_for_timeout(100)
    sees(pad, "Cy claims three 8s")
    assert lines(run) == ["Ann: 1 7", "Bo: 1 7", "Cy: 3 8"]


@pytest.mark.parametrize("players", [2, 12])
@pytest.mark.parametrize("screen", [(360, 640), (640, 360)])
def test_every_button_is_in_reach_and_has_a_name(host, join, players, screen):
    names = [f"Christopher Wolfeschlegelstein {letter}" for letter in "ABCDEFGHIJKL"[:players]]
    (pad,) = join(host(*names, "--pad", "--set=passing=yes"), *screen)
    assert off_screen(pad) == []
    assert 'button ""' not in pad.locator("body").aria_snapshot()
    press(pad, "one card", "7s")
    expect(button(pad, "two 8s")).to_be_in_viewport(ratio=1)


def test_two_phones_tapping_at_once_make_one_move(host, run):
    table = host(*FOUR, "--phones")
    pad, ann = phone(table, "Pad"), phone(table, "Ann")
    start, claim = pad.look()["moment"], {"count": 1, "rank": "7"}
    with ThreadPoolExecutor() as taps:
        on_pad = taps.submit(pad.tap, "say", start, said={"kind": "claim", "seat": None, **claim})
        on_seat = taps.submit(ann.tap, "claim", start, **claim)
    assert on_pad.result()["ok"] != on_seat.result()["ok"]
    assert lines(run) == ["Ann: 1 7"] and pad.look()["recent"] == ann.look()["recent"]


def test_it_shows_and_plays_no_hidden_card(host):
    table = host(*DEAL, "--pad", "--set=discards=any-time")
    pad = phone(table, "Pad")
    for line in (
        "1 7 with 7h",
        "1 7 with 2c",
        "insert 1 1 7 with 7h",
        "Ann discards 7s",
        "later 1 7",
    ):
        assert pad.type(line)["message"] == "In a virtual game, players play their own cards."
    table.type("1 7 with Kd")
    assert not re.search(r'"(7H|7S|KD|8H)"', json.dumps(pad.look()))
    assert pad.tap("say", said={"kind": "call", "seats": [1]})["ok"]
    assert "Ann was lying" in pad.look()["recent"][-1]["text"]


def test_it_can_referee_and_nothing_more(host, run):
    table = host(*FOUR, "--phones")
    pad, ann = phone(table, "Pad"), phone(table, "Ann")
    Path("secret.toml").write_text('title = "hidden"')
    for line in (
        "rules secret.toml",
        "again secret.toml",
        "play by secret.toml",
        "rules save x",
        "save x",
        "use russian",
        "hand Ann",
        "quit",
        "phone Ann",
    ):
        assert not pad.type(line)["ok"]
    for kind, fields in (
        *(("say", {"said": {"kind": "void"}}), ("typed_line", {"line": 3}), ("say", {"said": []})),
        *(("look", {"at": "hands"}), ("set_up", {"deal": {"rules": "secret.toml"}})),
        ("levy", {"name": "Bo", "forfeit": "", "deed": "starts over"}),
    ):
        assert not pad.tap(kind, **fields)["ok"]
    assert not ann.type("end")["ok"]
    assert lines(run) == [] and not Path("rules").exists()
    table.type("save ours")
    assert "laptop's files" in pad.type("undo")["message"]
    table.type("pad")
    assert pad.look() is None


def test_it_answers_what_the_prompt_does_and_keeps_a_seats_refusal_from_it(host):
    table = host(*DEAL, "--phones", "--pad")
    pad, ann = phone(table, "Pad"), phone(table, "Ann")
    before = pad.type("why")["lines"]
    assert not ann.tap("claim", count=1, rank="2", cards=["2C"])["ok"]
    assert pad.type("why")["lines"] == before
    table.type("1 7 with Kd")
    for line, words in {"log": "Ann claims one 7", "help": "? QUESTION", "rules": "•"}.items():
        answer = " ".join(pad.type(line)["lines"])
        assert words in answer and "Kd" not in answer and "K♦" not in answer


def test_pad_at_the_prompt_starts_the_server(terminal):
    table = terminal("play", "Ann", "Bo", "--host", "127.0.0.1", "--port", "0", rows=40)
    table.wait_for("any ›")
    assert "http://127.0.0.1:" in table.type("pad", "Pad: scan this")
    table.child.send("\x1b")
    table.wait_for("Each code works once")
    table.type("quit", "cheat-ref play --pad")


def test_it_follows_the_rest_of_the_evening(host, run):
    pad = phone(host(*FOUR), "Pad")
    evening = ("Cy starts", "handicap Di 4", "2 A", "Bo owes 50p", "we allow passing", "yes")
    for line in (*evening, "pass", "Ed joins", "end", "again without Ann", "2 K"):
        assert pad.type(line)["ok"], line
    assert run.json("status")["state"]["hands"] == {"Bo": 14, "Cy": 13, "Di": 9, "Ed": 14}
    assert run.json("forfeits")["owed"] == [{"player": "Bo", "forfeit": "50p", "game": 1}]
