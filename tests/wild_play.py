"""Random rules and random statements, legal or not, for property tests."""

import random

from cheat_ref.game import statements as said
from cheat_ref.game.cards import RANKS
from cheat_ref.game.deal import deal
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files import library
from cheat_ref.support.errors import Refusal

NAMES = ("Ann", "Jack", "Zoë", "Mary Ann", "Ace", "O'Neil", "李明", "Pass", "=1+1", "[/b]")
_UNLISTED = {
    "decks": (1, 2),
    "ranks": ("players+1", ("5", "K", "2"), RANKS),
    "jokers": (0, 2),
    "removed_unseen": (0, 3),
    "first_player": ("AH",),
    "first_rank": ("K",),
    "sequence": ((-2, 2),),
    "unclaimable": ((), ("K", "Q")),
    "min_cards": (1, 2),
    "max_cards": (1, 3),
    "play_until": (1, 2),
    "call_word": ('No "way" #1!',),
    "loser_forfeit": ("tea", ""),
    "cards_each": (3, 5),
    "loser_takes": (0, 2),
    "penalty_draw": (2,),
    "wild_ranks": (("K",), ("2", "K")),
    "wrong_call_forfeit": ("sing",),
    "scoring.catch": (0.5,),
}


def _setting(chance):
    key = chance.choice([key for key, each in OPTIONS.items() if each.choices or key in _UNLISTED])
    return key, chance.choice([*OPTIONS[key].choices, *_UNLISTED.get(key, ())])


def random_setup(chance, kind=None):
    kind = kind or chance.choice(("counts", "tracked", "virtual"))
    while True:
        changes = dict(_setting(chance) for _ in range(chance.randrange(8)))
        if chance.random() < 0.25:
            changes |= {"leftovers": "stock", "cards_each": 4, "penalty_draw": chance.randrange(3)}
            changes["drawing"] = chance.choice(("instead", "refill"))
        rules = library.load(chance.choice(library.preset_names())).changed(changes, AT_SET_UP)
        players = chance.sample(NAMES, chance.randint(2, 5))
        counts = [chance.randint(1, 6) for _ in players] if chance.random() < 0.5 else None
        try:
            if kind == "counts":
                return deal(players, rules, counts=counts)
            return shuffled_deal(players, rules, chance, counts=counts, virtual=kind == "virtual")
        except Refusal:
            continue


def random_play(chance, table):
    def seat():
        return chance.randrange(len(table.names))

    def maybe(value):
        return value if chance.random() < 0.5 else None

    rank = chance.choice(table.allowed if chance.random() < 0.8 else table.pack.sequence)
    finding = chance.choice(
        (
            said.Says(chance.choice(("lie", "honest", "right", "wrong"))),
            said.Shows(tuple(chance.sample(table.pack.cards(), chance.randint(1, 2)))),
            said.Flips(chance.randint(1, 2)),
        )
    )
    if table.challenge and chance.random() < 0.9:
        return finding
    if table.before_theft and chance.random() < 0.5:
        return said.Objection()
    if table.away and chance.random() < 0.1:
        return said.Return(min(table.away))
    allow = chance.random() < 0.1
    if chance.random() < 0.5:
        who = seat() if table.turn is None or chance.random() < 0.2 else table.turn
        count, held = chance.randint(1, 3), table.cards[who] if table.cards else ()
        put_down = min(len(held), count + (chance.random() < 0.2))
        cards = tuple(chance.sample(held, put_down)) or None
        return said.Claim(maybe(who), count, rank, cards, allow)
    usual = (
        said.Pass(),
        said.Draw(maybe(seat())),
        said.Call((seat(),), maybe(finding), force=True),
        said.Call((seat(),), maybe(finding), allow=allow),
        said.Believe(seat(), maybe(finding)),
        said.Discard(maybe(seat()), chance.choice(table.pack.ranks), allow=allow),
    )
    rare = (
        *(said.Stands(), said.Objection(), said.Peek(seat()), said.Touch(seat(), maybe(finding))),
        said.Call((0, 1), maybe(finding), maybe(seat())),
        *(said.Hoard(seat(), rank), said.Count(maybe(seat()), chance.randrange(6))),
        said.Sync(
            tuple(chance.randrange(5) for _ in table.names), maybe(3), maybe(seat()), maybe(rank)
        ),
        *(said.Give(seat(), 1, seat()), said.Penalty(seat()), said.Leave(seat())),
        said.Share(min(table.left_with, default=seat())),
        said.Count(None, chance.randrange(9), stock=True),
        *(said.SitOut(seat()), said.Return(seat())),
        *(said.Foul(seat(), "hid #2"), said.Note("a: b # c!"), said.Rule(*_setting(chance))),
    )
    if chance.random() < 0.1:
        unheard = said.Claim(None, maybe(2), rank_unheard=True)
        hands = tuple(maybe(chance.randrange(5)) for _ in table.names)
        caught = said.Says(chance.choice(("lie", "honest")), took=maybe(chance.randrange(9)))
        return chance.choice(
            (
                *(unheard, said.Claim(seat(), None, rank), said.Now(seat(), maybe(unheard))),
                *(said.Later(), said.Later(said.Call((seat(),), caught, seat()))),
                said.Later(said.Claim(seat(), 1, rank)),
                said.Call((), maybe(caught), maybe(seat()), unseen=True),
                *(
                    said.Sync(hands, maybe(3), maybe(seat())),
                    said.RecordOnly(chance.random() < 0.3),
                ),
                chance.choice((said.Wins(seat()), said.Loses(seat()), said.Final(hands))),
            )
        )
    return chance.choice(usual if chance.random() < 0.75 else rare)


def random_statement(chance, game):
    play = random_play(chance, game.table)
    if chance.random() < 0.92:
        return play
    number = max(1, len(game.steps) - chance.randrange(3))
    corrections = (said.Fix(number, play), said.Insert(number, play), said.Drop(number))
    if not said.has_free_text(play) and not isinstance(play, said.Sync | said.Final):
        corrections += (said.Several((said.Count(None, 2), play)),)
    return chance.choice((said.Undo(), said.Undo(2), said.Redo(), *corrections))


def seeded(count):
    return (random.Random(seed) for seed in range(count))
