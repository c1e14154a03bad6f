"""Taps on a network that is slow, loses things, and is listened to."""

import re
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cheat_ref.phones.sealing import as_bytes, opened
from tests.phones.network import Network
from tests.phones.taps import button, double_tap, lines, middle_of, press, put_down, sees

FOUR = ("Ann", "Bo", "Cy", "Di", "--pad")


@pytest.fixture
def behind(host):
    networks = []

    def start(*arguments):
        table = host(*arguments, "--advertise", Network.ADDRESS)
        networks.append(Network(table.port))
        return table, networks[-1]

    yield start
    for each in networks:
        each.close()


def test_a_tap_shows_at_once_and_the_next_is_plainly_the_next_players(behind, join, run):
    table, network = behind(*FOUR)
    (pad,) = join(table)
    table.type("1 7")
    spot = middle_of(pad, "two 7s")
    network.delay = 3
    pad.touchscreen.tap(*spot)
    assert "Sending: two 7s for Bo" in pad.inner_text("#news")
    assert pad.inner_text("#asked") == "Cy claims:"
    for _ in range(2):  # the second is Cy's, and the third is too far ahead
        pad.wait_for_timeout(800)
        pad.touchscreen.tap(*spot)
    assert pad.inner_text("#asked") == "Waiting for the laptop…"
    sees(pad, "Cy claims two 7s")
    assert lines(run) == ["Ann: 1 7", "Bo: 2 7", "Cy: 2 7"]


def test_a_call_can_follow_a_claim_that_is_still_on_its_way(behind, join, run):
    table, network = behind(*FOUR)
    (pad,) = join(table)
    network.delay = 1.5
    for name in ("two cards", "7s", "Cy calls", "Lie"):
        button(pad, name).tap()
    sees(pad, "Ann was lying")
    assert lines(run) == ["Ann: 2 7", "Cy: calls lie"]


def test_a_tap_that_was_aimed_past_a_refused_one_is_reported(behind, join, run):
    table, network = behind(*FOUR)
    (pad,) = join(table)
    table.type("1 7")
    spots = [middle_of(pad, name) for name in ("one 7", "three 8s")]
    network.delay = 2
    for spot in spots:
        pad.touchscreen.tap(*spot)
    table.type("2 6")
    sees(pad, "three 8s for Cy: that was not sent")
    assert lines(run) == ["Ann: 1 7", "Bo: 2 6"]


def test_a_tap_that_never_arrives_is_reported_until_it_is_dismissed(behind, join, run):
    table, network = behind(*FOUR)
    (pad,) = join(table)
    network.lost_requests = 99
    press(pad, "two cards", "7s")
    pad.wait_for_timeout(200)
    pad.reload()
    sees(pad, "two 7s for Ann: that may not have reached the laptop")
    table.type("1 9")
    pad.reload()
    sees(pad, "Ann claims one 9")
    press(pad, "OK")
    expect(pad.locator("#report")).to_be_hidden()
    assert lines(run) == ["Ann: 1 9"]


def test_a_tap_is_given_up_in_the_end(behind, join, run):
    table, network = behind(*FOUR)
    (pad,) = join(table)
    network.lost_requests = 99
    press(pad, "two cards", "7s")
    pad.evaluate("() => { const now = Date.now; Date.now = () => now() + 16000; }")
    sees(pad, "may not have reached the laptop")
    sees(pad, "Ann claims:")
    assert lines(run) == []


@pytest.mark.parametrize("delay", [0.2, 3])
def test_joining_survives_a_double_tap_and_a_lost_answer(behind, browser, delay):
    table, network = behind("Ann", "Bo")
    page = browser.new_context(has_touch=True).new_page()
    page.goto(table.links["Ann"])
    expect(button(page, "Take this seat")).to_be_visible()
    network.delay, network.lost_answers = delay, 1
    double_tap(page, "Take this seat", 100)
    page.wait_for_url(re.compile(r"\d/$"), wait_until="commit")
    network.delay = 0
    sees(page, "Ann · game 1")
    page.context.close()


CONDITIONS = [
    pytest.param(0.8, "", id="slow"),
    *(
        pytest.param(delay, loss, id=f"{delay} {loss}", marks=pytest.mark.slow)
        for delay in (0, 0.8, 3)
        for loss in ("lost_requests", "lost_answers")
    ),
]


def struggle(network, delay, loss):
    """Gives a way to press that makes the first try fail, and taps twice."""
    network.delay = delay

    def tap(page, *names):
        press(page, *names[:-1])
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
        if loss:
            setattr(network, loss, 1)
        double_tap(page, names[-1], 150)
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")

    return tap


@pytest.mark.parametrize(("delay", "loss"), CONDITIONS)
def test_every_control_of_the_pad_acts_once(behind, join, run, delay, loss):
    table, network = behind(*FOUR, "--set=passing=yes", "--counts=6,9,9,9")
    (pad,) = join(table)
    tap = struggle(network, delay, loss)
    for names in (
        *(("two cards", "7s"), ("Pass",), ("one 8",), ("Bo calls", "Lie")),
        *(("Discard a set", "5s"), (re.compile("^Undo"),), (re.compile("^Ann, "),)),
        *(("More…", "Fines", "Fine someone…", "Bo", "50p"), ("Close", "More…", "Winner", "Ann")),
        *(("Rematch",), ("More…", "Next game", "Without Di", "Deal")),
    ):
        tap(pad, *names)
    assert lines(run, 1) == [
        *("Ann: 2 7", "Bo: pass", "Cy: 1 8", "Bo: calls lie", "now Ann", "Ann: wins")
    ]
    assert [len(game["players"]) for game in run.json("games")["games"]] == [4, 3]
    assert len(run.json("forfeits")["owed"]) == 1
    expect(pad.locator("#report")).to_be_hidden()


@pytest.mark.parametrize(("delay", "loss"), CONDITIONS)
def test_every_control_of_a_seat_acts_once(behind, join, run, delay, loss):
    table, network = behind(
        "Ann", "Bo", "--set=passing=yes", "--set=believe_bet=true", "--counts=9,1"
    )
    ann, bo = join(table)
    tap = struggle(network, delay, loss)
    for page, *names in (
        *((ann, "Play one ace"), (bo, "Pass"), (ann, "Play one king"), (bo, "Cheat!")),
        *((ann, "It was a lie"), (ann, "Discard a set…", "5s"), (ann, "Undo my last move")),
        *((bo, "Play one queen"), (ann, "I believe"), (bo, "It was honest")),
    ):
        page.wait_for_timeout(500 * delay)  # until it has heard of the other's move
        tap(page, *names)
    assert lines(run) == [
        *("Ann: 1 A", "Bo: pass", "Ann: 1 K", "Bo: calls", "lie", "Bo: 1 Q", "Ann: believes"),
        "honest",
    ]


def test_a_lost_answer_with_no_stream_is_asked_for_again(behind, join, run):
    table, network = behind(*FOUR)
    (pad,) = join(table)
    network.streams_are_held, network.lost_answers = True, 1
    press(pad, "two cards", "7s")
    sees(pad, "Ann claims two 7s.")
    network.streams_are_held = False
    assert lines(run) == ["Ann: 2 7"]


def test_a_listener_learns_no_card_and_can_replay_nothing(behind, join, run):
    hands = ("--hand=Ann=10h 10s Kd", "--hand=Bo=Jh 9c 4d")
    table, network = behind("Ann", "Bo", "--virtual", *hands, "--pause=0", "--phones", "--pad")
    pad, ann, bo = join(table)
    put_down(ann, "10H 10S", "10")
    put_down(bo, "4D", "J")
    press(pad, "Ann calls")
    put_down(ann, "KD", "Q")
    press(bo, "It stands")
    sees(pad, "Ann won!")
    table.type("undo 5")
    heard = b"".join(bytes(up + down) for up, down in network.traffic).decode("latin-1")
    keys = [urlsplit(link).fragment for link in table.links.values()]
    assert not any(each in heard for each in (*keys, '"10H"', '"4D"', '"KD"', '"Ann"', "ookie:"))

    # Not even someone who photographed every code.
    views = re.findall(r"data: ([\w-]{40,})", heard)
    assert len(views) > 10
    assert not any(opened(as_bytes(key), "view", view) for key in keys for view in views)
    taps = re.findall(r"POST /play.*?\r\n\r\n([\w-]+?)(?=POST /|GET /|HTTP/|$)", heard, re.DOTALL)
    assert len(taps) == 5 and len(set(map(len, taps))) == 1

    for up, _ in list(network.traffic):
        for sent in re.split(rb"(?=(?:POST|GET) /)", bytes(up))[1:]:
            with socket.create_connection(("127.0.0.1", table.port), 20) as replay:
                replay.sendall(sent)
                status = replay.recv(12)[-3:]
            assert status == b"403" or not sent.startswith(b"GET /events")
    assert lines(run) == []
