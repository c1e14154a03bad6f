"""Random rules and wild random play, shared by the tests of the computer players and the audit."""

import random
from contextlib import suppress

from cheat_ref.game import statements as said
from cheat_ref.game.cards import RANKS
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files.library import load, preset_names
from cheat_ref.support.errors import Refusal

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
CHOICES = {key: list(option.choices) for key, option in OPTIONS.items() if option.choices} | {
    "decks": [1, 1, 2],
    "ranks": [RANKS, RANKS[:3], RANKS[:5], "players+3"],
    "jokers": [0, 1, 4],
    "removed_unseen": [0, 3],
    "first_rank": ["any", "A"],
    "unclaimable": [(), ("A",), ("J", "Q", "K")],
    "min_cards": [1, 2, 3],
    "max_cards": ["hand", "possible", 1, 3],
    "play_until": [1, 2, "loser"],
    "loser_takes": ["pile", "play", 0, 2],
    "wild_ranks": [(), ("A",)],
}
# Under these, a typist could not put a miscount right with a recount.
UNFORGIVING = ("last_claim", "opening", "drawing", "loser_takes")
CHANGEABLE = [key for key in CHOICES if not OPTIONS[key].fixed and key not in UNFORGIVING]


def forgives_miscounts(options):
    return all(options[key] == OPTIONS[key].default for key in UNFORGIVING)


def random_deal(chance):
    """A tracked deal under a preset with a playable mix of changes."""
    while True:
        keys = chance.sample(list(CHOICES), chance.choice((2, 6, 15)))
        changes = {key: chance.choice(CHOICES[key]) for key in keys}
        if chance.random() < 0.2:
            changes |= {"leftovers": "stock", "cards_each": 5, "penalty_draw": chance.randrange(3)}
            changes["drawing"] = chance.choice(("instead", "refill"))
        rules = load(chance.choice(preset_names())).changed(changes, AT_SET_UP)
        if not forgives_miscounts(rules.options):
            rules = rules.changed({"count_lies": False}, AT_SET_UP)
        with suppress(Refusal):
            players = NAMES[: chance.choice((2, 3, 4, 4, 5, 8))]
            return shuffled_deal(players, rules, chance, virtual=chance.random() < 0.5)


def play_wildly(setup, chance, tries):
    """Whatever the engine accepts of random statements, with every card known."""
    game = LiveGame(setup)
    for _ in range(tries):
        if not game.table.over:
            with suppress(Refusal):
                game.say(_any_statement(game.table, chance))
    return game


def _any_statement(table, chance):
    seat, roll = chance.choice(table.playing), chance.random()
    if table.challenge:
        return said.Flips(chance.randint(1, 3))
    if table.before_theft and roll < 0.5:
        return said.Objection()
    if roll < 0.55:
        return _any_claim(table, chance, seat)
    if roll < 0.7:
        return said.Call((seat,), allow=True)
    if roll < 0.8:
        held = [rank for rank in table.pack.ranks if table.holds_set(seat, rank)]
        return said.Discard(seat, chance.choice(held or RANKS), allow=roll < 0.73)
    if roll < 0.803:
        return said.Leave(seat)
    key = chance.choice(CHANGEABLE)
    others = [
        said.Draw(),
        said.Call((seat,), force=True),
        said.Pass(),
        said.Pass(),
        said.Believe(seat),
        said.Peek(seat),
        said.Touch(seat),
    ]
    rare = [said.Stands(), said.Penalty(seat), said.Rule(key, chance.choice(CHOICES[key]))]
    return chance.choice(others + rare)


def _any_claim(table, chance, seat):
    seat = seat if table.turn is None or chance.random() < 0.2 else table.turn
    allow = chance.random() < 0.3
    rank = chance.choice(table.pack.sequence if allow else table.allowed)
    hand = table.cards[seat]
    true = [card for card in hand if table.pack.matches(card, rank)]
    # Playing every matching card is what tests the audit's bounds hardest.
    cards = true if true and chance.random() < 0.7 else chance.sample(hand, min(len(hand), 2))
    miscount = chance.choice((-1, 1)) if chance.random() < 0.2 else 0
    count = len(cards) + miscount * (table.options.count_lies and forgives_miscounts(table.options))
    return said.Claim(seat, count, rank, tuple(cards), allow)


def replay(setup, plays):
    game = LiveGame(setup)
    for play in plays:
        game.say(play)
    return game


def test_wild_play_reaches_the_rare_statements():
    chance = random.Random(1)
    games = [play_wildly(random_deal(chance), chance, 100) for _ in range(40)]
    seen = {type(step.play) for game in games for step in game.steps}
    assert seen >= {said.Objection, said.Leave, said.Penalty, said.Rule, said.Discard, said.Flips}
