"""`show` and `audit`."""

import click

from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import chosen_game, chosen_ledger
from cheat_ref.cli.output import Data, Output
from cheat_ref.game.view import view
from cheat_ref.league.recap import recap
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.records import Record
from cheat_ref.referee.dealer import seal, sealed_text
from cheat_ref.referee.referee import replayed
from cheat_ref.referee.replies import Log
from cheat_ref.support.errors import BadInput
from cheat_ref.terminal.screen import width
from cheat_ref.views.board import board
from cheat_ref.views.games import audit_page, recap_page
from cheat_ref.wording.blocks import Notice
from cheat_ref.wording.game_log import numbered


@click.command()
@click.argument("game", required=False)
@click.option("--at", type=int, metavar="N", help="The table after statement N; 0 is the deal.")
@reports
def show(game: str | None, at: int | None) -> Output:
    """Tell the story of GAME: a number, or `last`."""
    ledger = chosen_ledger()
    record = _named(ledger, game)
    (summary,) = list_games(ledger, Selection(numbers=(record.number,)))
    if at is None:
        story = recap(record)
        secrets = {**_seal_json(record), "cards_shown": record.exposures}
        yield Data({**summary.as_json(), **story.as_json(), **secrets})
        yield from recap_page(record, story, width())
        return
    played = replayed(record)
    last = len(played.steps)
    if not 0 <= at <= last:
        raise BadInput(f"Game {record.number} has no statement {at}.", f"Use 0 to {last}.")
    seen = view(played.table_after(at), truth=not record.concealed)
    yield Data({**summary.as_json(), "at": at, "state": seen.as_json()})
    if at:
        yield Log(list(numbered(record))[at - 1 : at])
    yield Notice(*board(seen, f"Game {record.number}, after {at}", min(width(), 80)))


def _named(ledger: Ledger, game: str | None) -> Record:
    return log.load(ledger, log.game_number(ledger, game or chosen_game() or "last"))


def _seal_json(record: Record) -> dict[str, str]:
    setup, secret = record.opening.setup, record.opening.secret
    if not (setup and secret):
        return {}
    sealed = {"seal": seal(setup, secret)}
    if record.concealed:
        return sealed
    return {**sealed, "secret": secret, "sealed_text": sealed_text(setup, secret)}


@click.command()
@click.argument("game", required=False)
@reports
def audit(game: str | None) -> Output:
    """Name the uncalled claims in a finished GAME that can't have been true.

    It proves most when the real deal was logged with `--hand`.
    """
    from cheat_ref import audit as auditor

    record = _named(chosen_ledger(), game)
    if record.status == "unfinished":
        message = f"Game {record.number} is unfinished, and an audit would spoil the bluffs."
        raise BadInput(message, "Finish it first.")
    played = replayed(record)
    lies = auditor.audit(played)
    listed = [lie.as_json(record.names) for lie in lies]
    yield Data({"game": record.number, "lies": listed})
    yield from audit_page(played, lies, bool(lies) or auditor.record_fits(played))
