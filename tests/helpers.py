"""Games written in the notation, for tests."""

from pathlib import Path
from textwrap import dedent

from cheat_ref.game.view import view
from cheat_ref.language.transcript import replay, split_games
from cheat_ref.referee import dispatcher
from cheat_ref.referee.sitting import Reach, Sitting

ROOT = Path(__file__).parent.parent
FOUR = "players: Ann, Bo, Cy, Di"


def replayed(text):
    """Replay one game. Lines may also be parted by `;`, and four players sit down by default."""
    lines = dedent(text).replace(";", "\n").split("\n")
    if not any(line.strip().lower().startswith("players") for line in lines):
        lines.insert(0, FOUR)
    (transcript,) = split_games(lines)
    return replay(transcript)


def play(text):
    game, refusal, _ = replayed(text)
    assert refusal is None, f"line {refusal.line}: {refusal}"
    return game


def state(text):
    return view(play(text).table, truth=True).as_json()


def refusal(text):
    found = replayed(text).refusal
    assert found is not None, "every line was accepted"
    return found


def has(text, **expected):
    """Assert part of the state after a game."""
    found = state(text)
    assert {key: found[key] for key in expected} == expected


def say_to(referee, line):
    """A line through the dispatcher, as a script gives it. Returns the ruling."""
    return next(dispatcher.take(Sitting(referee, Reach.STATEMENTS), line)).ruling
