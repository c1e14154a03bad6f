"""What holds for any mix of options and any statements."""

import pytest
from msgspec.structs import asdict, replace

from cheat_ref.game import statements as said
from cheat_ref.game.engine import may
from cheat_ref.game.fixed_rules import FIXED_RULES
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.options import OPTIONS
from cheat_ref.game.view import view
from cheat_ref.language.header import write_deal, write_settings
from cheat_ref.language.reader import Reader
from cheat_ref.language.transcript import replay, split_games
from cheat_ref.language.writer import write
from cheat_ref.referee.offers import Offer
from cheat_ref.rule_files import library
from cheat_ref.support.errors import Refusal
from cheat_ref.wording.narration import sentence
from cheat_ref.wording.why import explain
from tests.wild_play import random_setup, random_statement, seeded


def frozen(table):
    return repr({key: value for key, value in asdict(table).items() if key != "before_theft"})


@pytest.fixture(scope="module")
def games():
    """Each with the statements that it accepted. Every refusal on the way is checked here."""
    played = []
    for chance in seeded(300):
        game, accepted = LiveGame(random_setup(chance)), []
        for _ in range(80):
            statement, table, steps = random_statement(chance, game), game.table, list(game.steps)
            before = frozen(table)
            try:
                game.say(statement)
                accepted.append(statement)
            except Refusal as refusal:
                assert refusal.rule in OPTIONS or refusal.rule in FIXED_RULES
                assert game.table is table and game.steps == steps
            assert frozen(table) == before
        played.append((game, accepted))
    return played


def tables(games):
    return (step.table for game, _ in games for step in game.steps)


def test_the_random_games_reach_every_kind_of_statement(games):
    kinds = {type(statement) for _, accepted in games for statement in accepted}
    assert kinds | {said.End, said.Abandon} == set(said.Statement.__args__)


def test_cards_are_conserved(games):
    for table in tables(games):
        for seen in (view(table), view(table, truth=True)):
            state = seen.as_json()
            counts = (
                *state["hands"].values(),
                state["pile"],
                state["burned"],
                state["aside"],
                state["stock"],
            )
            spans = (*seen.hands, seen.pile, seen.burned, seen.aside, seen.stock)
            assert all(0 <= s.least <= n <= s.most for s, n in zip(spans, counts, strict=True))
            assert sum(counts) + table.discarded + seen.unaccounted == table.pack.size
        if table.cards is not None:
            assert [*map(len, table.cards), len(table.pile_cards)] == [*table.hands, table.pile]


def test_some_statement_always_moves_the_game_on(games):
    for table in tables(games):
        if table.phase == "verdict":
            ways = (said.Says("lie"), said.Says("honest"), said.Flips(1))
            assert any(may(table, way) for way in ways)
        elif table.phase == "last-call":
            assert may(table, said.Stands())
        elif table.phase == "play" and table.calls_only:
            assert may(table, said.Wins(table.playing[0]))
        elif table.phase == "play":
            assert any(Offer(table, seat).ranks for seat in table.playing)


def test_every_ruling_can_be_told_and_explained(games):
    for game, _ in games:
        assert all(sentence(step.outcomes, game.table.names, "Cheat!") for step in game.steps)
        assert all(reason.fact for reason in explain(game, None))


def test_undo_restores_and_redo_repeats(games):
    for original, accepted in games[:100]:
        game = LiveGame(original.setup)
        for statement in accepted:
            before = game.table
            game.say(statement)
            if not isinstance(statement, said.Undo | said.Redo):
                after = game.table
                game.say(said.Undo())
                assert game.table is before
                game.say(said.Redo())
                assert game.table is after


def test_writing_and_then_reading_gives_the_same_game(games):
    for game, accepted in games:
        setup, names = game.setup, game.setup.players
        lines = [write(statement, names) for statement in accepted]
        retold = LiveGame(setup)
        for line, statement in zip(lines, accepted, strict=True):
            assert Reader(retold).read(line) == statement, line
            retold.say(statement)
        header = [f"players: {', '.join(names)}", *write_deal(setup)]
        header += write_settings(setup.rules.options, library.load("house").options)
        again, refusal, _ = replay(*split_games([*header, *lines]))
        assert refusal is None
        assert replace(again.setup, rules=setup.rules) == setup
        assert [step.outcomes for step in again.steps] == [step.outcomes for step in game.steps]


def test_nobody_is_on_turn_without_cards(games):
    for table in tables(games):
        assert table.turn is None or table.hands[table.turn] > 0
