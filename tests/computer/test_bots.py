import random

import pytest
from msgspec.structs import replace

from cheat_ref.computer.bots import Bot
from cheat_ref.computer.self_play import play_out
from cheat_ref.game import statements as said
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.view import view
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.referee.offers import Offer
from cheat_ref.rule_files.library import load, preset_names
from tests.computer.test_bots_support import NAMES, play_wildly, random_deal, replay
from tests.helpers import play
from tools.retelling import as_heard

DEAL = "players: Ann, Bo, Cy; hand Ann: 7 2 3; hand Bo: 7 7 7 9; hand Cy: 4 5 6"


def played(rules, seed, players=4, settings=()):
    chance = random.Random(seed)
    return play_out(shuffled_deal(NAMES[:players], load(rules, settings), chance), chance)


def answers(text, seat):
    table = play(text).table
    for seed in range(30):
        bot = Bot(seat, table.pack, random.Random(seed))
        bot.look(table.cards[seat])
        yield bot.answer(view(table), Offer(table, seat))


@pytest.mark.parametrize("rules", preset_names())
def test_every_preset_is_played_to_its_end(rules):
    assert all(played(rules, 1, players).table.over for players in (3, 4, 5, 6))


def test_no_move_is_refused_under_any_mix_of_options():
    chance = random.Random(2)
    for _ in range(150):
        play_out(random_deal(chance), chance, most_claims=60)


def test_a_game_is_left_unfinished_after_its_last_allowed_claim():
    chance = random.Random(3)
    game = play_out(shuffled_deal(NAMES[:4], load("classic"), chance), chance, most_claims=5)
    assert not game.table.over
    assert sum(isinstance(step.play, said.Claim) for step in game.steps) == 5


@pytest.mark.parametrize(
    ("rules", "settings", "statement"),
    [
        ("hawaiian", [], said.Pass),
        ("russian", [], said.Discard),
        ("russian-believe", [], said.Believe),
        ("classic", ["reveal=one-chosen"], said.Flips),
    ],
)
def test_they_use_what_the_rules_offer(rules, settings, statement):
    assert any(isinstance(step.play, statement) for step in played(rules, 4, 4, settings).steps)


def test_an_impossible_claim_is_always_called():
    assert set(answers(f"{DEAL}; Ann: 2 7 with 7 2", 1)) == {said.Call((1,))}
    assert None in answers(f"{DEAL}; Ann: 1 7 with 7", 2)


def test_a_winning_last_claim_is_always_called():
    text = "players: Ann, Bo, Cy; hand Ann: 7; hand Bo: 8 9; hand Cy: 4 5; Ann: 1 7 with 7"
    assert set(answers(text, 2)) == {said.Call((2,))}


def test_cards_that_a_seat_cannot_see_change_nothing_that_it_does(monkeypatch):
    """Ann is given the same hand and luck while the other hands are swapped round."""

    def watched(method):
        def record(bot, seen, flag):
            assert not seen.cards and not seen.peeked
            move = method(bot, seen, flag)
            moves.append((bot.seat, bot.hand, seen, move))
            return move

        return record

    monkeypatch.setattr(Bot, "take_turn", watched(Bot.take_turn))
    monkeypatch.setattr(Bot, "answer", watched(Bot.answer))
    for seed in range(20):
        setup = shuffled_deal(NAMES[:4], load("classic"), random.Random(seed))
        ann, bo, cy, di = setup.hands
        openings = []
        for hands in ((ann, bo, cy, di), (ann, bo, di, cy)):
            moves = []
            play_out(replace(setup, hands=hands), random.Random(seed), most_claims=1)
            assert [hand for _, hand, _, _ in moves[:2]] == [ann, bo]
            openings.append(moves[:2])  # Ann's claim, and Bo's answer to it
        assert openings[0] == openings[1]


@pytest.mark.parametrize("shown", [False, True])
def test_a_game_as_heard_hides_the_cards_and_ends_the_same(shown):
    chance = random.Random(5)
    for number in range(60):
        setup = random_deal(chance)
        game = play_out(setup, chance, 60) if number % 2 else play_wildly(setup, chance, 100)
        logged = range(chance.randint(0, len(setup.players)))
        heard = replay(*as_heard(game, logged, shown=shown))
        assert heard.table.places == game.table.places
        assert not heard.setup.virtual
        assert [seat for seat, hand in enumerate(heard.setup.hands) if hand] == list(logged)
        assert not any(step.play.cards for step in heard.steps if type(step.play) is said.Claim)


def test_a_miscount_is_heard_as_a_recount():
    game = play(f"{DEAL}; set: count_lies=true; Ann: 1 7 with 7 2")
    setup, plays = as_heard(game)
    assert plays == [said.Claim(0, 1, "7"), said.Count(0, 1), said.Count(None, 2)]
    assert LiveGame(setup).table.cards is None


def test_a_miscount_is_put_right_only_once():
    game = play(f"{DEAL}; set: count_lies=true; Ann: 1 7 with 7 2; Cy believes; Bo calls")
    assert replay(*as_heard(game, shown=True)).table.hands == game.table.hands
