"""Checking a ledger from end to end, and rebuilding its summaries."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from cheat_ref.game.deal import checked_name
from cheat_ref.ledger import deeds
from cheat_ref.ledger.backups import integrity_faults
from cheat_ref.ledger.codec import MALFORMED
from cheat_ref.ledger.database import Damaged, Ledger
from cheat_ref.ledger.imports import games_from
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import list_games
from cheat_ref.ledger.log import NoSuchGame, load
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.rival_versions import rivals_of
from cheat_ref.ledger.summaries import summarise
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import safe

_GAMES_PER_WRITE = 100  # so that a game in play never waits long for the lock


class Checkup(NamedTuple):
    games: int
    damage: list[str]
    disagreements: list[str]  # where today's engine would rule otherwise than was stored


def check_up(ledger: Ledger, progress: Callable[[int, int], None]) -> Checkup:
    """Read and replay every game, and rebuild the summaries if all is sound."""
    if damage := integrity_faults(ledger) or _faults_of(Players(ledger).identities):
        return Checkup(0, damage, [])
    numbers = ledger.column("SELECT number FROM game_records")
    disagreements = []
    for done, number in enumerate(numbers):
        progress(done, 2 * len(numbers))
        try:
            if fault := load(ledger, number).disagreement():
                disagreements.append(f"Game {number}: {fault}")
        except NoSuchGame:  # an import has just been taken back
            continue
        except Damaged:
            damage.append(f"game {number} can't be read")
    if damage:
        return Checkup(len(numbers), damage, disagreements)
    with ledger.writing():
        Players(ledger).settle()
    for start in range(0, len(numbers), _GAMES_PER_WRITE):
        progress(len(numbers) + start, 2 * len(numbers))
        with ledger.writing():
            for number in numbers[start : start + _GAMES_PER_WRITE]:
                with suppress(NoSuchGame):
                    summarise(ledger, load(ledger, number))
    damage = _faults_of(lambda: _read_as_reports_do(ledger))
    return Checkup(len(numbers), damage, disagreements)


def _faults_of(read: Callable[[], object]) -> list[str]:
    try:
        read()
    except Damaged as error:
        return [error.detail]
    except MALFORMED as error:
        return [safe(str(error))]
    return []


def _read_as_reports_do(ledger: Ledger) -> None:
    for game in list_games(ledger):
        date_words(game.played)
    for player in Players(ledger).all():
        checked_name(player.name)
    for key in ledger.column("SELECT key FROM settings"):
        ledger.setting(key)
    for number in ledger.column("SELECT DISTINCT game FROM rival_games"):
        rivals_of(ledger, number)
    games_from(ledger, "")
    for is_undone in (False, True):
        deeds.recent(ledger, -1, is_undone, None)
    Leagues(ledger).all()
    for view in ("games", "results", "claims", "challenges"):
        ledger.rows(f"SELECT * FROM {view} LIMIT 1")
