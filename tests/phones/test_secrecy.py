"""Two games that differ only in hidden cards look the same to the table and other seats."""

import random
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from cheat_ref.answers import ask
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.engine import apply
from cheat_ref.league.recap import recap
from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.records import Opening
from cheat_ref.phones import pad_messages
from cheat_ref.phones.seat_messages import own_view
from cheat_ref.phones.table_message import board
from cheat_ref.referee.referee import Referee
from cheat_ref.support.errors import Refusal
from cheat_ref.wording.game_log import numbered
from cheat_ref.wording.why import explain
from tests.wild_play import random_play, random_setup, seeded

ITS_OWN = dict.fromkeys(("game", "moment", "claim_moment"))
REVEALING = (did.Judged, did.PickedUp, did.Discarded, did.Hoarded, did.Ended, did.Left, did.Peeked)


def as_seen_by_seat_0(referee):
    return (
        referee.view(),
        {**board(referee), **ITS_OWN},
        own_view(referee, 0),
        pad_messages.own_view(referee),
        list(numbered(referee.record)),
        recap(referee.record),
        explain(referee.game, None),
        ask("How many cards someone holds", referee.table.rules, referee.game),
    )


def with_others_cards_shuffled(setup, chance):
    hidden = [card for hand in setup.hands[1:] for card in hand]
    chance.shuffle(hidden)
    others = (tuple(hidden.pop() for _ in hand) for hand in setup.hands[1:])
    return replace(setup, hands=(setup.hands[0], *others))


def twin_of(play, table, chance):
    """The same words from the same seat, with other cards, and maybe another number of them."""
    seat = table.turn if getattr(play, "seat", 0) is None else getattr(play, "seat", 0)
    if not isinstance(play, said.Claim) or not play.cards or not seat:
        return play
    held = table.cards[seat]
    number = chance.randint(1, 3) if table.options.count_lies else play.count
    return replace(play, cards=tuple(chance.sample(held, min(number, len(held)))))


def gives_cards_away(table, play):
    """By the rules: cards are turned up, or a hand is, or should be, empty."""
    after = apply(table, play)
    if table.opens_face_up and isinstance(play, said.Claim):
        return True
    claimed = (each for each in after.outcomes if isinstance(each, did.Claimed))
    emptied = any(
        each.count >= table.hands[each.seat] + table.slipped[each.seat] for each in claimed
    )
    return (
        emptied or 0 in after.hands or any(isinstance(each, REVEALING) for each in after.outcomes)
    )


def test_hidden_cards_and_miscounts_make_no_visible_difference():
    compared = miscounts = 0
    with open_ledger(Path("ledger.db")) as ledger, ledger.writing():
        for chance in seeded(80):
            setup = replace(random_setup(chance, "virtual"), first=0)
            people = tuple(Person("", name) for name in setup.players)
            one, other = (
                Referee.start(ledger, Opening(people, setup.rules, each))
                for each in (setup, with_others_cards_shuffled(setup, random.Random(1)))
            )
            for _ in range(40):
                play = random_play(chance, one.table)
                twin = twin_of(play, other.table, chance)
                with suppress(Refusal):
                    if gives_cards_away(one.table, play) or gives_cards_away(other.table, twin):
                        continue
                    one.rule_on(play)
                    other.rule_on(twin)
                    assert as_seen_by_seat_0(one) == as_seen_by_seat_0(other)
                    compared += 1
                    miscounts += one.table.hands != other.table.hands
    assert compared > 400 and miscounts > 50


def test_no_command_shows_a_hidden_card(run):
    run("new Ann Bo --virtual --hand 'Ann=7h Qs 2d' --hand 'Bo=8c 9c' --set count_lies=true")
    shown = run.text("say '1 7 with Qs 2d' 'fix 1 1 6 with Qs 2d' undo")
    shown += (
        run.text("say 'Ann: 1 7 with 7h'", 1) + run.text("why") + run.text("say '1 7 wit 8c'", 1)
    )
    for command in (
        "status",
        "log",
        "why",
        "show 1",
        "show 1 --at 1",
        "games",
        "export",
        "ask did ann lie",
    ):
        shown += run.text(command) + run.text(f"{command} --json")
    shown += run.text("audit 1", 1)
    assert not any(
        card in shown.upper() for card in ("7H", "QS", "Q♠", "2♦", " 2D", " 8C", '"ANN": 1')
    )
