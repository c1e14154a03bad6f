"""`demo`: the product at work on made-up games, in a ledger that is thrown away."""

import random
import sys
import tempfile
import time
from contextlib import redirect_stderr
from pathlib import Path

import click
from msgspec.structs import replace

from cheat_ref.audit import audit
from cheat_ref.cli.common_options import db_option
from cheat_ref.computer.made_up import made_up_season
from cheat_ref.language.header import Seating
from cheat_ref.league.profile import profiles
from cheat_ref.league.recap import recap
from cheat_ref.league.seasons import seasons_of
from cheat_ref.league.standings import standings
from cheat_ref.ledger import log
from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import Terms
from cheat_ref.ledger.listing import list_games
from cheat_ref.referee import league_changes, new_games
from cheat_ref.referee.offers import awaited
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.rule_files import library
from cheat_ref.terminal.drawing import draw
from cheat_ref.terminal.laptop import Laptop
from cheat_ref.terminal.screen import is_interactive, show, width
from cheat_ref.views.board import prompt_label
from cheat_ref.views.games import audit_page, recap_page
from cheat_ref.views.scores import profile_page, race_page, scoreboard_page
from cheat_ref.wording.narration import Phrase

_PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed")
_SEASON_GAMES = 24
_LINES = (
    *("2 7", "3 8", "2 j", "d+", "discards 8s", "1 9"),
    *("? can i call when its not my go", "sync 9 17 12 2 turn Di", "2 t", "a-"),
)
_SECONDS_A_LINE = 0.7


@click.command()
@db_option
def demo() -> None:
    """Watch a game being refereed, then a made-up season. Your own ledger is never touched."""
    with tempfile.TemporaryDirectory() as folder, open_ledger(Path(folder) / "demo.db") as ledger:
        show("Everything here is made up, and nothing is kept.", tone="warning")
        with ledger.writing():
            league = league_changes.found(ledger, "Fridays", Terms(games=_SEASON_GAMES))
            for record in made_up_season(_PLAYERS, _SEASON_GAMES, random.Random(7), logged=True):
                record.opening = replace(record.opening, league=league.id)
                log.add_game(ledger, record)
        _heading("A game at the live table")
        _referee_a_game(ledger)
        games = list_games(ledger)
        _heading("cheat-ref scoreboard")
        draw(*scoreboard_page("A made-up season, played by computer", standings(games)))
        _heading(f"cheat-ref league new Fridays --games {_SEASON_GAMES}: the season is won")
        season = seasons_of(ledger, league)[0]
        draw(*race_page(season))
        _heading("cheat-ref stats Ann")
        draw(*profile_page(profiles(games)("Ann"), width()))
        record = log.load(ledger, _SEASON_GAMES)
        _heading(f"cheat-ref show {record.number}")
        draw(*recap_page(record, recap(record), width()))
        _heading(f"cheat-ref audit {record.number}")
        played = record.replay()
        draw(*audit_page(played, audit(played), record_fits=True))
    show("", "To play for real: cheat-ref play", tone="strong")


def _heading(text: str) -> None:
    _pause(2 * _SECONDS_A_LINE)
    show("", [Phrase(f" {text} ", "highlight")])


def _pause(seconds: float) -> None:
    if is_interactive():
        time.sleep(seconds)


def _referee_a_game(ledger: Ledger) -> None:
    opening = new_games.dealt(Seating(_PLAYERS[:4]), library.load(library.HOUSE))
    dealt = new_games.start(ledger, opening)
    referee, laptop = dealt.referee, Laptop(Sitting(dealt.referee, Reach.LAPTOP))
    laptop.show([dealt])
    for line in _LINES:
        _pause(_SECONDS_A_LINE)
        label = prompt_label(referee.view(), awaited(referee.table))
        show([Phrase(f"{label} › ", "faint"), Phrase(line, "accent")])
        with redirect_stderr(sys.stdout):  # the refusal is part of the show
            laptop.take(line)
