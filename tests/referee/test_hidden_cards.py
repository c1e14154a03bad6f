"""No answer depends on a card that whoever asked may not see, unless the game is marked."""

import os
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.cards import in_order
from cheat_ref.game.engine import may
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.view import view
from cheat_ref.language.writer import write
from cheat_ref.ledger import log, phone_seats
from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.records import Event, Opening, showings
from cheat_ref.referee.referee import Referee
from cheat_ref.support.dates import now
from cheat_ref.support.errors import Refusal
from tests.helpers import say_to
from tests.wild_play import random_play, random_setup, random_statement

DEAL = "players: Ann, Bo, Cy\ndeal: virtual\nhand Ann: {}\nhand Bo: {}\nhand Cy: {}\n1 2 with {}"
# Alike to the table: Ann has claimed a 2. The first is a lie, with four 9s in her hand.
TWINS = (
    DEAL.format("K 9 9 9 9", "7 7 3 4 5", "6 6 6 6 J", "K"),
    DEAL.format("2 9 9 Q Q", "8 8 3 4 5", "7 7 K K J", "2"),
)


def start(run, tmp_path, laptop, game):
    (tmp_path / "game.cheat").write_text(game)
    run(f"--db {laptop} import game.cheat")


def marks(run, laptop="ledger.db"):
    return run.json(f"--db {laptop} log --game 1")["cards_shown"]


@pytest.mark.parametrize(
    ("line", "is_marked"),
    [
        ("Bo: 1 2 with 7 7", False),
        ("allow Bo: 1 2 with 7 7", False),
        ("allow Cy: 1 2 with 7 7", False),
        ("Cy: 2 2 with 7 7", False),
        ("Bo: 1 9 with 7", False),
        ("Cy calls, Ann discards 9s", False),
        ("Cy calls, Cy pass", False),
        ("Cy calls, he picks up", False),
        ("1 2 with 7, Bo pass", False),
        ("Cy discards 6s", False),
        ("insert 1 note hello", False),
        ("allow Cy: 2 2 with 7 7", True),
        ("insert 1 rule opening=game", True),
        ("insert 1 1 2 with K", True),
        ("fix 1 1 2 with Q", True),
    ],
)
def test_a_line_gets_one_answer_or_marks_the_game(run, tmp_path, line, is_marked):
    answers = []
    for laptop, game in zip("ab", TWINS, strict=True):
        start(run, tmp_path, laptop, game)
        said = run(["--db", laptop, "say", "--game", 1, line], None)
        answers.append((said.output, run.text(f"--db {laptop} why --game 1")))
        assert (
            bool(marks(run, laptop))
            == is_marked
            == ("game is marked" in " ".join(said.output.split()))
        )
    assert is_marked or answers[0] == answers[1]


def test_a_slip_over_ones_own_cards_marks_nothing(run, tmp_path):
    start(run, tmp_path, "ledger.db", TWINS[0])
    assert "doesn't hold" in run.text("say --game 1 '1 2 with Q'", 1)
    run("say --game 1 '1 2 with 7' undo")
    assert marks(run) == []


@pytest.mark.parametrize(
    "lines", ["'penalty Bo' undo", "'rule count_lies=true' 'Ann leaves' undo", "'allow Ann x9'"]
)
def test_seeing_the_pile_a_count_or_that_a_set_is_missing_marks_the_game(run, tmp_path, lines):
    start(run, tmp_path, "ledger.db", TWINS[1])
    run(f"say --game 1 {lines.replace('x9', 'discards 9s')}", None)
    assert marks(run)


def test_alone_a_call_tells_nothing_ahead_of_itself(run):
    lines = "call, Sam discards Ks\n"
    assert "must end its line" in run("play Sam --computers 2 --seed 1", input=lines).stderr


def test_the_table_is_told_when_the_laptop_shows_a_hand_that_is_not_its_own(run, tmp_path):
    run("new Ann Bo --virtual")
    with open_ledger(tmp_path / "ledger.db") as ledger:
        phone_seats.serve(ledger, 1, "here")
        phone_seats.store(ledger, phone_seats.invite(ledger, 1, 1, "here")._replace(key=b"joined"))
        at_the_table = Referee(ledger, 1)
        assert run("hand Ann").stderr == "" and marks(run) == []
        assert "Bo's hand" in run("hand Bo --json").stderr and marks(run) == [0]
        at_the_table.refresh()
    assert at_the_table.harmless_change.startswith("Bo's hand was shown on the laptop")
    assert "Bo's hand was shown on the laptop at the start." in run.text("log")
    assert "marked" in run("play --game 1", input="hint Bo").output
    run("play Sam --computers 1", input="quit")
    run("hand Ada")
    assert run.json("log")["cards_shown"]


def twin_games(chance):
    """Two games with the same claims, and other cards in every hand but the next player's."""
    setup = random_setup(chance, "virtual")
    game = LiveGame(setup)
    for _ in range(chance.randrange(12)):
        play = random_play(chance, game.table)
        if isinstance(play, said.Claim | said.Pass) and may(game.table, play):
            game.say(play)
    table = game.table
    own = () if table.turn is None else table.cards[table.turn]
    dealt = [*(card for hand in setup.hands for card in hand), *setup.pile_cards]
    copies = Counter([*dealt, *setup.stock_cards])
    hidden = sorted(card for card in copies if copies[card] == setup.pack.decks and card not in own)
    hidden = [card for card in hidden if card != "JOKER"]
    swap = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return cards and tuple(swap.get(card, card) for card in cards)

    twin = LiveGame(
        replace(
            setup,
            hands=tuple(in_order(swapped(hand)) for hand in setup.hands),
            pile_cards=swapped(setup.pile_cards),
            stock_cards=swapped(setup.stock_cards),
        )
    )
    for step in game.steps:
        play = step.play
        twin.say(replace(play, cards=swapped(play.cards)) if hasattr(play, "cards") else play)
    return game, twin


def random_line(chance, game):
    names = game.table.names
    if chance.random() < 0.3:
        plays = [random_play(chance, game.table) for _ in range(2)]
        return chance.choice(("; ", ", ", " then ")).join(write(each, names) for each in plays)
    if chance.random() < 0.3:
        play = write(random_play(chance, game.table), names)
        return f"{chance.choice(('fix', 'insert'))} {chance.randint(1, 3)} {play}"
    return write(random_statement(chance, game), names)


def stored(ledger, game):
    people = tuple(Person("", name) for name in game.setup.players)
    record = log.new_game(ledger, Opening(people, game.setup.rules, game.setup), now())
    again = LiveGame(game.setup)
    for step in game.steps:
        again.say(step.play)
        log.append(ledger, record, [Event.of(now(), step.play, again, "")])
    return record.number


def answer(ledger, number, line):
    """What was said back, whether cards were shown in the open, and whether it marked the game."""
    with ledger.rehearsing():
        referee = Referee(ledger, number)
        try:
            added = say_to(referee, line).change.added
        except Refusal as refusal:
            return str(refusal), False, bool(referee.record.exposures)
        is_counted = any(isinstance(move.play, said.Leave) for move in added)
        is_open = bool(showings(added)) or referee.table.over or is_counted
        return (referee.latest(), referee.view()), is_open, bool(referee.record.exposures)


def test_two_games_that_differ_only_in_hidden_cards_answer_alike(tmp_path):
    compared = 0
    with open_ledger(tmp_path / "ledger.db") as ledger:
        for chance in map(random.Random, range(int(os.environ.get("TWIN_GAMES", "50")))):
            try:
                games = twin_games(chance)
            except Refusal:  # a face-up claim, which is no secret
                continue
            if games[0].table.over or view(games[0].table) != view(games[1].table):
                continue
            with ledger.writing():
                numbers = [stored(ledger, game) for game in games]
            for line in [random_line(chance, chance.choice(games)) for _ in range(25)]:
                said_back, shown, marked = zip(
                    *(answer(ledger, n, line) for n in numbers), strict=True
                )
                if all(isinstance(each, str) for each in said_back):
                    assert said_back[0] == said_back[1] or all(marked), line
                elif any(isinstance(each, str) for each in said_back):
                    assert all(
                        m for m, s in zip(marked, said_back, strict=True) if isinstance(s, str)
                    ), line
                else:
                    assert said_back[0] == said_back[1] or any(shown) or all(marked), line
                compared += 1
    assert compared > 600


def test_restoring_a_backup_from_before_a_call_marks_the_game(run, tmp_path):
    start(run, tmp_path, "ledger.db", TWINS[0])
    run("backup copy.db")
    run("restore copy.db")
    assert marks(run) == []
    run("say --game 1 'Cy calls'")
    run("restore copy.db")
    assert marks(run) == [1]
