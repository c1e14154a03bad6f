"""Every front end offers what the engine would accept, and works no rule out for itself."""

from pathlib import Path

import pytest

from cheat_ref.game import claims, engine
from cheat_ref.game import statements as said
from cheat_ref.ledger.access import open_ledger
from cheat_ref.phones.seat_messages import own_view
from cheat_ref.phones.table_message import board
from cheat_ref.referee.offers import Offer, awaited
from cheat_ref.referee.referee import Referee
from cheat_ref.support.errors import Refusal
from cheat_ref.views.board import prompt_label
from tests.helpers import play


@pytest.fixture
def referee():
    with open_ledger(Path("ledger.db")) as ledger:
        yield lambda: Referee(ledger, 1)


@pytest.fixture
def strange_rule(monkeypatch):
    """One that only the engine knows: no 8s, and no claim of exactly two cards."""

    def claim(table, statement):
        if statement.count == 2 or statement.rank == "8":
            raise Refusal("lying", "Not here.")
        claims.claim(table, statement)

    monkeypatch.setitem(engine._RULINGS, said.Claim, claim)


def test_a_rule_that_only_the_engine_knows_reaches_every_front_end(run, referee, strange_rule):
    run("new Ann Bo Cy --counts 4,4,4")
    assert "Bo to play: 6s or 7s" in run.text("say '1 7'")
    assert prompt_label(referee().view(), awaited(referee().table)) == "Bo · 6 7"
    assert own_view(referee(), 1)["can"]["claims"] == [("6", [1, 3, 4]), ("7", [1, 3, 4])]
    assert "Bo may claim 6s or 7s." in run.text("ask what can be played now")
    assert run.json("rules try --games 10")["finished"] >= 8


def test_a_trial_of_rules_that_leave_no_move_is_unfinished_and_not_refused(run, strange_rule):
    trial = run.json("rules try ascending --games 3")
    assert (trial["games"], trial["finished"]) == (3, 0)


def test_a_phone_names_the_ranks_that_nobody_may_claim(run, referee):
    run("new Ann Bo --rules no-royals")
    assert board(referee())["next"] == "any rank but jacks, queens or kings"


@pytest.mark.parametrize(
    ("game", "seat", "offered"),
    [
        ("2 7", 1, "ranks call believe"),
        ("2 7", 0, ""),
        ("rules: russian-believe; 2 7", 1, "ranks call believe bet"),
        ("rules: russian-believe; 2 7", 2, ""),
        ("set: peeking=true; set: passing=yes; 2 7", 1, "ranks passes call believe peek"),
        ("rules: british; 2 7", 2, "call believe objection"),
        ("2 7; Cy calls", 2, "judge"),
        ("2 7; Cy calls", 1, ""),
        ("2 7; Cy calls lie", 0, "discards"),
        ("counts: 2, 5, 5, 5; 2 7", 1, "call believe stands"),
        ("counts: 2, 5, 5, 5; 2 7", 2, "call believe"),
    ],
)
def test_what_a_seat_is_offered(game, seat, offered):
    offer = Offer(play(game).table, seat)
    moves = "ranks passes call believe bet peek stands objection judge flip discards"
    assert [move for move in moves.split() if getattr(offer, move)] == offered.split()
