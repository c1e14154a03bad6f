"""The page, in three phone-sized Chromium contexts."""

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


@pytest.fixture
def join(browser):
    errors = []

    def take_seats(table):
        pages = []
        for link in table.links.values():
            page = browser.new_context(
                viewport={"width": 360, "height": 640}, has_touch=True
            ).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(link)
            page.get_by_text("Take this seat").tap()
            expect(page.locator("#offline")).to_be_hidden()
            expect(page.locator("#players li").first).to_be_visible()
            pages.append(page)
        return pages

    yield take_seats
    for context in browser.contexts:
        context.close()
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def put_down(page, cards, rank):
    expect(page.locator("#claim")).to_be_visible()
    for card in cards.split():
        page.locator(f"[data-card='{card}']").tap()
    press(page, rank)
    page.locator("#play").tap()


def sees(page, words):
    expect(page.locator("body")).to_contain_text(words)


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
    press(cy, "I believe it")
    press(bo, "No calls: it stands")
    for page in (ann, bo, cy):
        sees(page, "Ann won!")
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
    press(ann, "Discard kings")
    sees(ann, "Ann discards four kings")
