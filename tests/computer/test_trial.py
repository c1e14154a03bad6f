import os
import subprocess
import sys
from pathlib import Path

import pytest

from cheat_ref.computer import trial
from cheat_ref.computer.trial import try_rules, wilson
from cheat_ref.rule_files.library import load
from cheat_ref.support.errors import Refusal


def test_a_trial_sums_up_its_games():
    ticks = []
    result = try_rules(load("house"), 4, 20, 1, lambda: ticks.append(1))
    assert result.games == result.finished == len(ticks) == sum(result.wins_by_seat) == 20
    assert result.short_claims < result.median_claims < result.long_claims
    for wins, (low, high) in zip(result.wins_by_seat, result.win_intervals, strict=True):
        assert low <= wins / 20 <= high
    assert 0 < result.forced_lies < 1


@pytest.mark.parametrize("rules", ["free-for-all", "hawaiian"])
def test_nobody_is_forced_to_lie_who_may_name_any_rank_or_pass(rules):
    assert try_rules(load(rules), 4, 5, 1).forced_lies == 0


def test_a_seed_gives_the_same_trial_in_any_process():
    code = (
        "from cheat_ref.computer.trial import try_rules;"
        "from cheat_ref.rule_files.library import load;"
        "print(try_rules(load('canadian'), 4, 5, 7))"
    )
    there = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert there.stdout.strip() == str(try_rules(load("canadian"), 4, 5, 7))
    assert there.stdout.strip() != str(try_rules(load("canadian"), 4, 5, 8))


def test_games_that_never_end_are_counted_and_given_up(monkeypatch):
    monkeypatch.setattr(trial, "MOST_CLAIMS", 3)
    result = try_rules(load("classic"), 3, 4, 1)
    assert (result.finished, result.median_claims, result.wins_by_seat) == (0, None, [0, 0, 0])
    assert result.win_intervals == [(0, 1)] * 3


def test_wilson_intervals():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(("players", "games"), [(1, 5), (13, 5), (4, 0)])
def test_a_trial_that_makes_no_sense_is_refused(players, games):
    with pytest.raises(Refusal):
        try_rules(load("classic"), players, games, 1)


def test_a_trial_of_rules_that_stall_stops_early_and_says_why(run, monkeypatch):
    monkeypatch.setattr("cheat_ref.computer.trial.MOST_CLAIMS", 40)
    trial = run.json("rules try classic --set min_cards=3")
    assert trial["games"] - trial["finished"] == 10
    assert "have to be lies" in trial["why_games_stall"]
