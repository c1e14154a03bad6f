"""The rulebook page is enough to play from."""

import re

import pytest

from cheat_ref.game.options import OPTIONS
from cheat_ref.rule_files.library import load, preset_names


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("canadian", "at most 11 cards"),
        ("canadian", "4 players keep 8s up to aces"),
        ("canadian", "start a round by claiming that rank, you lose"),
        ("house", "king and ace are neighbours"),
        ("no-royals", "10 and ace are neighbours"),
        ("house", "In a dead heat"),
        ("russian", "Show it"),
        ("ascending", 'says "two aces". If nobody calls, Bo is next, and claims 2s.'),
    ],
)
def test_it_gives_worked_numbers_and_ranks(run, preset, words):
    assert words in " ".join(run.text(f"rules show {preset}").split())


@pytest.mark.parametrize("preset", preset_names())
def test_it_leaves_out_what_does_not_apply(run, preset):
    page, options = run.text(f"rules show {preset}"), load(preset).options
    assert [key for key in OPTIONS if re.search("[_.]", key) and key in page] == []
    assert ("passes" in page or "passed" in page) == (options.passing != "no")
    assert options.sequence not in ("same", "any") or "sequence" not in page


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_preset_fits_one_sheet(run, browser, paper):
    page = browser.new_page()
    for preset in preset_names():
        page.set_content(run.text(f"rules show {preset} --format html"))
        assert len(re.findall(rb"/Type ?/Page\b", page.pdf(format=paper))) == 1, preset
