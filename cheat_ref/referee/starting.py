"""Which game a table sits down to: a new deal, or one that is waiting."""

from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import can_be_played_on
from cheat_ref.ledger.records import Opening
from cheat_ref.referee.new_games import newcomers
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Dealt


def waiting_game(ledger: Ledger) -> int | None:
    """The current game, if it can be played on."""
    number = log.current_game(ledger)
    return number if number and can_be_played_on(ledger, number) else None


def start(ledger: Ledger, opening: Opening) -> Dealt:
    """Store a new deal as the current game. Any unfinished one is kept."""
    remarks = newcomers(ledger, [player.name for player in opening.players if not player.id])
    league = None if opening.league or opening.friendly else Leagues(ledger).any_name()
    if league and not Leagues(ledger).chosen(None):
        remarks.append(f"This game is in no league. At the table, `league {league}` moves it.")
    kept = waiting_game(ledger)
    return Dealt(Referee.start(ledger, opening), remarks, with_rules=True, kept=kept)


def resume(ledger: Ledger, number: int) -> Referee:
    """Make a stored game the current one."""
    referee = Referee(ledger, number)
    if log.current_game(ledger) != number:
        with ledger.writing():
            log.make_current(ledger, number)
    return referee
