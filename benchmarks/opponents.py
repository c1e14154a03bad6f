"""How each level of computer player does against three of another kind."""

import random
import sys

from cheat_ref.computer.bots import Bot
from cheat_ref.computer.self_play import play_out
from cheat_ref.game import statements as said
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files import library


class RandomBot(Bot):
    """Any allowed rank, with up to three cards at random. It calls one claim in ten."""

    def take_turn(self, seen, offer):
        rank = self.chance.choice(offer.ranks)
        count = self.chance.choice(list(offer.counts(rank))[:3])
        return said.Claim(self.seat, count, rank, tuple(self.chance.sample(self.hand, count)))

    def answer(self, seen, offer):
        return said.Call((self.seat,)) if self.chance.random() < 0.1 else None


def seated(kind, seat, pack, chance):
    return RandomBot(seat, pack, chance) if kind == "random" else Bot(seat, pack, chance, kind)


def share_won(one, others, games):
    won = 0
    for number in range(games):
        chance, own = random.Random(number), number % 4
        setup = shuffled_deal("ABCD", library.load(library.HOUSE), chance)
        kinds = [one if seat == own else others for seat in range(4)]
        bots = [seated(kind, seat, setup.pack, chance) for seat, kind in enumerate(kinds)]
        won += play_out(setup, chance, bots=bots).table.places.get(own) == 1
    return won / games


if __name__ == "__main__":
    pairs = (("normal", "easy"), ("easy", "normal"), ("normal", "random"), ("easy", "random"))
    for one, others in pairs:
        share = share_won(one, others, int(sys.argv[1]) if sys.argv[1:] else 400)
        print(f"One {one} against three {others}: wins {share:.0%}")
