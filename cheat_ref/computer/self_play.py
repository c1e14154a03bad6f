"""A whole game between computer players."""

import random
from collections.abc import Sequence

from cheat_ref.computer.bots import Bot
from cheat_ref.game import statements as said
from cheat_ref.game.deal import Setup
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.timeline import MOST_STATEMENTS
from cheat_ref.game.view import view
from cheat_ref.referee.offers import Offer, awaited


def play_out(
    setup: Setup, chance: random.Random, most_claims: int = 1000, bots: Sequence[Bot] = ()
) -> LiveGame:
    """Play a tracked deal to its end. It is left unfinished after `most_claims`, or if stuck."""
    game = LiveGame(setup)
    bots = bots or [Bot(seat, game.table.pack, chance) for seat in range(len(setup.players))]
    asked: set[Seat] = set()  # who has made up their mind about the open claim
    claims = 0
    while not game.table.over and len(game.steps) < MOST_STATEMENTS:
        play = _next_play(game.table, bots, asked, chance)
        if play is None or (isinstance(play, said.Claim) and claims == most_claims):
            break
        if isinstance(play, said.Claim):
            claims += 1
            asked.clear()
        game.say(play)
        for bot in bots:
            bot.hear(game.steps[-1])
    return game


def _next_play(
    table: Table, bots: Sequence[Bot], asked: set[Seat], chance: random.Random
) -> Play | None:
    assert table.cards is not None, "computer players need every hand to be known"
    if table.challenge:
        assert table.claim is not None and table.claim.cards
        return said.Flips(chance.randint(1, len(table.claim.cards)))
    for bot, hand in zip(bots, table.cards, strict=True):
        bot.look(hand)
    if table.last_claimant is None or table.options.drawing != "no":  # else no hand has grown
        for seat in table.playing:
            rank = bots[seat].set_held()
            if rank and Offer(table, seat).allows(discard := said.Discard(seat, rank)):
                return discard
    seen = view(table)
    for seat in seen.callers:
        if seat not in asked:
            asked.add(seat)
            offer = Offer(table, seat)
            if (answer := bots[seat].answer(seen, offer)) and offer.allows(answer):
                return answer
    if awaited(table) == "last call":
        return said.Stands()
    seat = chance.choice(table.playing) if table.turn is None else table.turn
    return bots[seat].take_turn(seen, Offer(table, seat))
