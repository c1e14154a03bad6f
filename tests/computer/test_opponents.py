import random

import pytest
from msgspec.structs import replace

from cheat_ref.computer.opponents import seated_bot
from cheat_ref.computer.self_play import play_out
from cheat_ref.computer.trial import try_rules
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Claim
from cheat_ref.game.view import view
from cheat_ref.referee.offers import Offer
from cheat_ref.rule_files import library
from tests.helpers import play
from tests.wild_play import random_setup, seeded

HANDS = '--hand "Sam=7 7 7 K" --hand "Ada (bot)=8 9 10 J"'


def test_a_piped_game_is_played_to_its_end_and_touches_no_scoreboard(run):
    said = run("play Sam --computers 2 --seed 3", input="hint\nSam leaves\n").output
    assert "Your hand:" in said
    assert "Game over" in said
    run("amend 1 --scored")
    assert run.table() == {}
    assert [each["name"] for each in run.json("players")["players"]] == ["Sam"]
    run("export -o all.cheat")
    run("import all.cheat --db other.db")
    assert [each["name"] for each in run.json("players --db other.db")["players"]] == ["Sam"]


def test_following_the_hints_finishes_a_game(run):
    run("play Sam --computers 2 --level easy --seed 1 --set cards_each=5", input="")
    for _ in range(200):
        hint = " ".join(run("play --game 1", input="hint\n").output.split())
        if "Game over" in hint:
            break
        line = hint.partition("Type: ")[2].partition(" ──")[0]
        answer = run("play --game 1", input=f"{'call' if 'Call it.' in hint else line}\n")
        assert not answer.stderr
    assert run.json("games")["games"][0]["status"] == "finished"


def test_one_person_needs_no_name_and_cannot_play_or_see_a_computers_cards(run):
    lines = "hand Ada\n2 K\n1 7\nAda: 1 8 with 8\n"
    said = run(f"play Sam --computers 1 {HANDS}", input=lines).output
    for words in ("keeps its cards", "don't hold two kings", "Sam claims one 7", "its own moves"):
        assert words in said


def test_a_hint_gives_its_reason(run):
    run('new Sam Bo --virtual --hand "Sam=7 7 7 K" --hand "Bo=8 9 10" --first Bo')
    run.say("2 7 with 8 9")
    said = run("play --game 1", input="hint Sam\n").output
    assert "You hold three 7s, so two 7s can't be true" in said


def test_a_bot_remembers_where_it_saw_cards_go():
    hands = "players: Ann, Bo, Cy; deal: virtual; hand Ann: 7 7 7 2 3; hand Bo: 8 9; hand Cy: 4 5 6"
    game = play(f"{hands}; 3 7 with 7 7 7; Bo calls; 2 7 with 2 3")
    for level, is_sure in (("normal", True), ("easy", False)):
        bot = seated_bot(game, 2, level, random.Random(0))
        assert (bot.doubt(view(game.table)) == 1) == is_sure


def test_a_bot_is_never_sure_of_a_lie_that_is_true():
    sure = 0
    for chance in seeded(60):
        played = play_out(random_setup(chance, "virtual"), chance, most_claims=25)
        game = LiveGame(played.setup)
        for step in played.steps:
            game.say(step.play)
            claim, seen = game.table.claim, view(game.table)
            for seat in seen.callers[:1]:
                if seated_bot(game, seat, "normal", chance).doubt(seen) == 1:
                    sure += 1
                    true = [
                        card for card in claim.cards if game.table.pack.matches(card, claim.rank)
                    ]
                    assert not len(true) == len(claim.cards) == claim.size
    assert sure > 10


def test_a_bots_move_does_not_depend_on_cards_that_it_cannot_see():
    for chance in seeded(80):
        setup = random_setup(chance, "virtual")
        setup = replace(setup, first=0, rules=setup.rules.changed({"opening": "hidden"}, "x"))
        setup = replace(setup, rules=setup.rules.changed({"last_claim": "callable"}, "x"))
        hidden = [card for seat, hand in enumerate(setup.hands) if seat != 1 for card in hand]
        moves = []
        for _ in range(2):
            cards = iter(chance.sample(hidden, len(hidden)))
            hands = [
                h if s == 1 else tuple(next(cards) for _ in h) for s, h in enumerate(setup.hands)
            ]
            game = LiveGame(replace(setup, hands=tuple(hands)))
            game.say(Claim(0, 1, game.table.allowed[0], hands[0][:1], allow=True))
            if game.table.claim:
                bot = seated_bot(game, 1, "normal", random.Random(0))
                seen, offer = view(game.table), Offer(game.table, 1)
                moves.append((bot.answer(seen, offer), bot.take_turn(seen, offer)))
        assert len(set(moves)) <= 1


@pytest.mark.parametrize("name", library.NEWER)
def test_games_finish_under_each_newer_preset(name):
    assert try_rules(library.load(name), 2 if name == "two-player" else 4, 10, 0).finished >= 9
