"""No honest claim is ever accused: games are played with every card known, and then hidden."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from cheat_ref.audit import audit, record_fits
from cheat_ref.computer.self_play import play_out
from cheat_ref.game import statements as said
from cheat_ref.game.live_game import LiveGame
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files.library import load, preset_names
from cheat_ref.support.errors import Refusal
from tests.computer.test_bots_support import NAMES, play_wildly, random_deal, replay
from tools.retelling import as_heard


def honest_claims(game):
    """By number, straight from the cards, so that the audit is not its own judge."""
    claims = [step.play for step in game.steps if isinstance(step.play, said.Claim)]
    return {
        number
        for number, claim in enumerate(claims, 1)
        if len(claim.cards) == claim.count
        and all(game.table.pack.matches(card, claim.rank) for card in claim.cards)
    }


def hidden(game, chance):
    seats = range(len(game.setup.players))
    logged = chance.choice([seats, seats, chance.sample(seats, chance.choice(seats))])
    return as_heard(game, logged, shown=chance.random() < 0.5)


def replay_while_it_holds(setup, plays):
    game = LiveGame(setup)
    with suppress(Refusal):
        for play in plays:
            game.say(play)
    return game


def check(game, heard):
    accused = {lie.claim for lie in audit(heard)}
    assert not accused & honest_claims(game)
    assert record_fits(heard)  # or the audit would be safe only by saying nothing
    return len(accused)


def any_game(chance):
    setup = random_deal(chance)
    return play_out(setup, chance, 40) if chance.random() < 0.3 else play_wildly(setup, chance, 80)


@pytest.mark.parametrize("rules", preset_names())
def test_under_every_preset(rules):
    chance = random.Random(rules)
    for _ in range(2):
        setup = shuffled_deal(NAMES[: chance.randint(3, 6)], load(rules), chance)
        for game in (play_out(setup, chance, 60), play_wildly(setup, chance, 80)):
            check(game, replay(*hidden(game, chance)))


def test_under_any_mix_of_options(seed=1, games=120):
    chance, proved = random.Random(seed), 0
    for _ in range(games):
        game = any_game(chance)
        check(game, game)
        proved += check(game, replay(*hidden(game, chance)))
    assert proved > games


def test_when_miscounts_go_unnoticed(seed=2, games=30):
    chance = random.Random(seed)
    for _ in range(games):
        setup = random_deal(chance)
        setup = replace(setup, rules=setup.rules.changed({"count_lies": True}, "test"))
        game = play_wildly(setup, chance, 80)
        setup, plays = hidden(game, chance)
        plays = [play for play in plays if not isinstance(play, said.Count)]
        heard = replay_while_it_holds(setup, plays)
        assert not {lie.claim for lie in audit(heard)} & honest_claims(game)


def test_when_tracking_stops_part_way(seed=3, games=30):
    chance = random.Random(seed)
    for _ in range(games):
        game = any_game(chance)
        setup, plays = as_heard(game, range(len(game.setup.players)))
        known = [step.play for step in game.steps if isinstance(step.play, said.Claim)]
        known = known[: chance.randint(0, len(known))][::-1]
        plays = [known.pop() if known and isinstance(play, said.Claim) else play for play in plays]
        check(game, replay_while_it_holds(setup, plays))


def test_when_the_typist_misses_some_play_and_catches_up(seed=4, games=40):
    chance = random.Random(seed)
    for _ in range(games):
        game = any_game(chance)
        setup, plays = hidden(game, chance)
        whole = replay(setup, plays)
        start = chance.randint(0, len(plays))
        stop = min(len(plays), start + chance.randint(1, 12))
        table = whole.table_after(stop)
        sync = said.Sync(tuple(table.hands), table.pile, table.turn)
        after = [replace(p, allow=True) if isinstance(p, said.Claim) else p for p in plays[stop:]]
        heard = replay_while_it_holds(setup, [*plays[:start], sync, *after])
        before = sum(isinstance(play, said.Claim) for play in plays[:start])
        missed = sum(isinstance(play, said.Claim) for play in plays[start:stop])
        accused = {lie.claim + missed * (lie.claim > before) for lie in audit(heard)}
        assert not accused & honest_claims(game)
