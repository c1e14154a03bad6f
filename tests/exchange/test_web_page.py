"""The page that gets sent round, on a phone with scripts off."""

import random
from pathlib import Path

import pytest

from cheat_ref.computer.made_up import made_up_season
from cheat_ref.ledger import log
from cheat_ref.ledger.access import open_ledger

LONG = "Featherstonehaugh-Cholmondeley"


@pytest.fixture
def opened(run, browser):
    def open_page(options=""):
        run(f"export -o cheat.html --force {options}")
        size = {"width": 360, "height": 640}
        page = browser.new_context(
            viewport=size, offline=True, java_script_enabled=False
        ).new_page()
        page.requests = []
        page.on("request", lambda request: page.requests.append(request.url))
        page.goto(Path("cheat.html").absolute().as_uri())
        return page

    return open_page


@pytest.fixture
def league(run):
    """Two seasons that ended and one going, with every kind of correction."""
    run("league new pub --games 3")
    run("league use pub")
    orders = ("Ann Bo Cy", "Bo Ann Di", f"Ann {LONG} Bo", "Cy Bo Ann", "Cy Di Ann", "Di Cy Bo")
    for day, order in enumerate((*orders, "Bo Di Cy Ann"), 1):
        run(f"record {order} --date {2024 + day // 4}-03-{day:02}")
    run("amend 2 Ann Bo Di --reason miscounted")
    run("void 6")
    run("league bonus pub Bo 2 --reason hosting")
    run("new Ann Bo Cy")
    run.say("2 7", "later", "Bo 2 9", "Cy calls lie", "Ann wins")
    run("players hide Di")


def rows(page, table):
    return page.eval_on_selector_all(
        f"{table} tr:has(td)",
        "rows => rows.map(row => [...row.cells].map(c => c.textContent.trim()))",
    )


def tap(page, *words):
    for each in words:
        page.locator("a:visible, summary:visible", has_text=each).first.click()
    return page.inner_text("main")


def figures(players):
    return [
        [each["name"], *(f"{each[k]:g}" for k in ("games", "wins", "points"))] for each in players
    ]


@pytest.mark.usefixtures("league")
def test_every_figure_is_the_scoreboards(run, opened):
    page = opened()
    for season in (1, 2, 3):
        shown = [row[1:5] for row in rows(page, f"#s1-{season}")]
        assert shown == figures(run.json(f"scoreboard --season {season}")["players"])
    everyone = run.json("scoreboard --league none")["players"]
    assert [row[1:5] for row in rows(page, "#players")] == figures(everyone)
    assert "Di" not in page.text_content("#players")
    for name in (each["name"] for each in everyone):
        stats = run.json(f"stats {name} --league none")
        tap(page, "Players", name)
        own = "section:target"
        numbers = page.locator(f"{own} dd").all_inner_texts()
        assert numbers[:3] == figures([stats])[0][1:]
        assert numbers[5] == str(stats["longest_streak"])
        assert {row[0]: row[2:] for row in rows(page, f"{own} .rivals")} == {
            each["name"]: [str(each[k]) for k in ("ahead", "behind", "level")]
            for each in stats["head_to_head"]
        }


@pytest.mark.usefixtures("league")
def test_the_first_screen_has_the_race_the_champion_and_last_night(opened):
    page = opened()
    for words in ("pub, season 3", "Last champion", "Last night played"):
        box = page.get_by_text(words).first.bounding_box()
        assert box["y"] + box["height"] < 640
    assert "Seasons" not in page.inner_text("main")
    assert len(page.requests) == 1 and "<script" not in page.content()


@pytest.mark.usefixtures("league")
def test_everything_is_three_taps_from_the_top(opened):
    page = opened()
    assert "Ann is the champion of pub, season 1" in tap(page, "Seasons", "pub, season 1")
    assert "Nemesis: Ann" in tap(page, "Players", "Bo")
    night = tap(page, "Games", "Mar 3 nights", "2 Mar 2024")
    assert "Game 2: Ann won amended" in night and "Bo won" not in night
    assert "3 Mar 2024" in tap(page, "Records", "game 3")


@pytest.mark.usefixtures("league")
def test_every_link_leads_somewhere_and_nothing_leaves_a_phones_screen(opened):
    page = opened()
    for link in set(page.eval_on_selector_all("a", "all => all.map(a => a.href)")):
        page.goto(link)
        assert page.locator(":target").is_visible(), link
        assert page.evaluate("document.documentElement.scrollWidth") == 360, link


@pytest.mark.usefixtures("league")
def test_a_year_is_reviewed_alone(opened):
    page = opened("--year 2024")
    assert "2024 in review" in page.inner_text("main")
    assert page.locator("article").count() == 3


def test_with_no_league_the_seasons_are_years_and_a_match_is_only_a_match(run, opened):
    run("record Ann Bo --date 2024-05-01")
    run("record Bo Ann --date 2025-05-01")
    run("play Cy Di", input="match 1 game\nCy wins\n")
    page = opened()
    assert "match" not in page.inner_text("main").lower() + page.title().lower()
    assert "amended" not in page.text_content("main")
    assert "Ann" in tap(page, "Seasons", "2024").splitlines()[2]


def test_counts_that_are_not_known_are_not_drawn(run, opened):
    run("new Ann Bo Cy --calls-only")
    run.say("Bo calls Ann lie", "Cy wins")
    page = opened()
    assert page.locator("article svg").count() == 0
    assert "? is a place that was not recorded" in page.text_content("article")


def test_an_empty_ledger_makes_a_page(run, opened):
    run("new Ann Bo")
    assert "No scored games yet" in opened().inner_text("main")


def test_each_record_leads_to_a_game_of_its_holder(opened):
    with open_ledger(Path("ledger.db")) as ledger, ledger.writing():
        for record in made_up_season(["Ann", "Bo", "Cy", "Di"], 12, random.Random(1)):
            log.add_game(ledger, record)
    page = opened()
    for record in ("Longest streak", "Biggest pickup", "Best comeback", "Boldest lie"):
        tap(page, "Records")
        card = page.locator("#records .card", has_text=record)
        holder = card.locator("b").inner_text()
        card.locator("a", has_text="game").click()
        assert holder in page.inner_text("article:target table")
