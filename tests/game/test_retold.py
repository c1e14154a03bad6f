"""True games, retold with turns missed or half heard, under every preset and random mixes."""

import os
import random

import pytest
from msgspec.structs import replace

from cheat_ref.audit import audit
from cheat_ref.computer.self_play import play_out
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.engine import apply, may
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.rule_set import AT_SET_UP, largest_true_claim
from cheat_ref.game.view import view
from cheat_ref.language.reader import Reader
from cheat_ref.language.writer import write
from cheat_ref.referee.dealer import shuffled_deal
from cheat_ref.rule_files import library
from tests.wild_play import NAMES, random_setup
from tools.missing import calls_alone, is_short_gap, with_gaps
from tools.retelling import as_heard

SEEDS = int(os.environ.get("RETOLD_GAMES", "110"))
PASSING = [
    {"passing": passing, "round_ends": ends, "passed_pile": pile, "call_window": window}
    for passing in ("yes", "lockout")
    for ends in ("all-pass", "others-pass")
    for pile in ("burn", "keep")
    for window in ("next-turn", "next-claim")
]


def true_game(seed):
    """With every card known, and as a typist who missed nothing would have kept it."""
    chance, presets = random.Random(seed), library.preset_names()
    if seed < 2 * len(presets):
        rules, names = library.load(presets[seed // 2]), chance.sample(NAMES, chance.randint(3, 6))
    else:
        mix = random_setup(chance, "counts")
        rules, names = mix.rules, mix.players
        if seed % 2:
            rules = rules.changed(PASSING[seed // 2 % len(PASSING)], AT_SET_UP)
    rules = rules.changed({"count_lies": False}, AT_SET_UP)
    cards = play_out(shuffled_deal(names, rules, chance, virtual=False), chance, 120)
    setup, plays = as_heard(cards, range(len(names) - 1))
    full = LiveGame(setup)
    for play in plays:
        full.say(play)
    return cards, full


def type_in(game, play):
    game.say(Reader(game).read(write(play, game.table.names)))


@pytest.fixture(scope="module")
def games():
    found = []
    for seed in range(SEEDS):
        cards, full = true_game(seed)
        chance, game, moments = random.Random(seed), LiveGame(full.setup), []
        for plays, truth in with_gaps(full, game, chance, chance.choice((0.05, 0.25))):
            for play in plays:
                type_in(game, play)
            moments.append((game.table, truth))
            if not truth.over and chance.random() < 0.1:
                for seat in chance.sample(truth.playing, chance.randint(1, len(truth.playing))):
                    if truth.hands[seat]:
                        type_in(game, said.Count(seat, truth.hands[seat]))
                        moments.append((game.table, truth))
        found.append(((cards, full), game, moments))
    return found


def holders(table):
    return (*range(len(table.names)), "pile", "burned", "aside", "stock")


def check_is_true(table, truth):
    assert table.unaccounted == 0 and table.out == truth.out
    for holder in holders(table):
        assert not table.span(holder).beyond(truth.span(holder).most), holder
    assert all(place == truth.places[seat] for seat, place in table.places.items())


def test_the_true_counts_lie_inside_the_ranges(games):
    assert sum(game.table.has_gaps for _, game, _ in games) > 0.9 * SEEDS
    for table, truth in (moment for _, _, moments in games for moment in moments):
        check_is_true(table, truth)


def test_an_ending_told_after_unrecorded_play_makes_nothing_up(games):
    """From any moment at which the winner had yet to make their last claim."""
    told = 0
    for (_, full), _, moments in games:
        truth, chance = full.table, random.Random(len(full.steps))
        if not truth.over or len(truth.out) != 1 or truth.loser is not None:
            continue
        (winner,) = truth.out
        for table, then in moments[-12:]:
            is_as_assumed = then.discards == truth.discards and then.phase == "play"
            if not is_as_assumed or table.could_be_out(winner) or not then.hands[winner]:
                continue
            hands = [cards if chance.random() < 0.7 else None for cards in truth.hands]
            hands[winner] = 0
            won = apply(table, said.Wins(winner))
            for ending in (won, *(apply(each, said.Final(tuple(hands))) for each in (won, table))):
                check_is_true(ending, truth)
            told += 1
    assert told > SEEDS


def test_missed_turns_and_recounts_can_be_told_in_any_order(games):
    told = 0
    for (_, full), _, _ in games:
        chance = random.Random(len(full.steps))
        for start in range(0, len(full.steps) - 2, 5):
            table, missed = full.table_after(start), full.steps[start : start + 2]
            truth = missed[-1].table
            if not is_short_gap(table, missed) or truth.phase != "play" or truth.out != table.out:
                continue
            counted = chance.sample(truth.playing, chance.randint(1, len(truth.playing)))
            lines = [said.Count(seat, truth.hands[seat]) for seat in counted]
            lines.insert(chance.randint(0, len(lines)), said.Now(truth.turn))
            for line in lines:
                table = apply(table, line)
            check_is_true(table, truth)
            assert table.turn == truth.turn and not table.doubt.keys() & set(counted)
            told += 1
    assert told > SEEDS


def test_no_range_could_be_narrowed_by_the_others(games):
    for table in (step.table for _, game, _ in games for step in game.steps):
        spans = [table.span(holder) for holder in holders(table)]
        spare = view(table).in_all - sum(span.least for span in spans)
        excess = sum(span.most for span in spans) - view(table).in_all
        assert all(span.most - span.least <= min(spare, excess) for span in spans)


def test_a_short_gap_widens_a_range_by_less_than_a_claim_for_each_turn(games):
    def width(table, holder):
        return table.span(holder).most - table.span(holder).least

    for _, game, _ in games:
        for number, step in enumerate(game.steps):
            if isinstance(step.play, said.Now) and did.Gap() not in step.outcomes:
                before, after = game.table_after(number), step.table
                unheard = [
                    o.seat for o in step.outcomes if isinstance(o, did.Claimed) and not o.count
                ]
                most = largest_true_claim(after.options, after.pack) - 1
                for seat in after.playing:
                    assert width(after, seat) <= width(before, seat) + most * unheard.count(seat)
                assert width(after, "pile") <= width(before, "pile") + most * len(unheard)


def test_counting_every_hand_makes_the_pile_exact(games):
    for _, _, moments in games:
        for table, truth in moments[::7]:
            if truth.phase != "play" or {"burned", "stock"} & table.doubt.keys():
                continue
            for seat in truth.playing:
                table = apply(table, said.Count(seat, truth.hands[seat]))
            assert (table.doubt, table.pile, table.unaccounted) == ({}, truth.pile, 0)


def test_the_audit_accuses_no_honest_claim(games):
    def claims(game):
        return [step.table.claim for step in game.steps if isinstance(step.play, said.Claim)]

    accused = 0
    for (cards, full), game, moments in games:
        really = {id(kept): real for kept, real in zip(claims(full), claims(cards), strict=True)}
        truths = {id(table): truth for table, truth in moments}
        by_number, number = {}, 0
        for step in game.steps:
            number += sum(isinstance(each, did.Claimed) for each in step.outcomes)
            if truth := truths.get(id(step.table)):
                by_number.setdefault(number, really.get(id(truth.claim)))
        for lie in audit(game):
            if real := by_number.get(lie.claim):
                assert not all(game.table.pack.matches(card, real.rank) for card in real.cards)
                accused += 1
    assert accused > 20


def test_a_game_kept_by_its_calls_has_the_true_winner_calls_and_catches():
    def calls(game):
        judged = (o for step in game.steps for o in step.outcomes if isinstance(o, did.Judged))
        return [
            (each.caller, each.claimant, each.honest)
            for each in judged
            if not each.bet and each.caller is not None
        ]

    for seed in range(SEEDS):
        _, full = true_game(seed)
        game = LiveGame(replace(full.setup, calls_only=True))
        for play in calls_alone(full):
            type_in(game, play if may(game.table, play) else said.Later(play))
        assert calls(game) == calls(full)
        assert game.table.out == full.table.out
        assert all(place == full.table.places[seat] for seat, place in game.table.places.items())
