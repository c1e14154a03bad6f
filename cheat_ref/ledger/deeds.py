"""What was done on this laptop, in order, each with the edits that would take it back.

A deed that has been taken back holds the edits that would restore it. `reversal.py` makes them.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from cheat_ref.game.statements import Redo, Statement, Undo
from cheat_ref.game.stored import Stored, Text
from cheat_ref.ledger.amendments import Amend, Amendment, Person
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import LeagueChange
from cheat_ref.ledger.player_events import PlayerChange

if TYPE_CHECKING:
    from cheat_ref.rule_files.storing import Written

_KEPT_BEHIND_A_DEAL = 2000  # only a table that is still at an earlier game can reach these


class AddAmendment(Stored):
    game: int
    amendment: Amendment


class DropAmendment(Stored):
    game: int
    amendment: Amend


class RemoveGame(Stored):
    game: int


class PutGameBack(Stored):
    game: int
    whole: str  # as JSON


class ReplaceGame(Stored):
    game: int
    whole: str  # as JSON


class ChangePlayer(Stored):
    change: PlayerChange
    player: Person
    other: Person


class ChangeLeague(Stored):
    league: str
    change: LeagueChange


class ReopenSeason(Stored):
    """By when it ended, since a closing that is made again has another id."""

    league: str
    ends: datetime


class ChangeSetting(Stored):
    key: str
    value: object


class WriteRuleFile(Stored):
    name: str
    text: str | None
    over: str | None = None  # what the file should hold until then


class TakeImportBack(Stored):
    pass


class SwapLedger(Stored):
    backup: str  # its name in the backup folder


Remedy: TypeAlias = (
    AddAmendment | DropAmendment | RemoveGame | PutGameBack | ChangePlayer | ChangeLeague
    | ReopenSeason | ChangeSetting | WriteRuleFile | TakeImportBack | SwapLedger | ReplaceGame
)  # fmt: skip


class Deed(Struct, frozen=True, omit_defaults=True):
    words: Text  # to follow "Took back"
    remedies: Sequence[Remedy] = ()
    other_way: Text = ""  # given where no remedy would do: the command to use instead


class Done(NamedTuple):
    """One line of a game, or else a deed."""

    id: int
    line_of: int | None
    deed: Deed | None


def unwriting(written: "Written") -> WriteRuleFile:
    return WriteRuleFile(written.path.name, written.was, over=written.text)


def note(ledger: Ledger, deed: Deed, at_table: int | None = None, schema: str = "main") -> None:
    """Inside the transaction that does it. Nothing that was undone can be restored after this."""
    ledger.execute(f"DELETE FROM {schema}.deeds WHERE is_undone")
    insert = f"INSERT INTO {schema}.deeds VALUES (NULL, 0, ?, NULL, ?)"
    ledger.execute(insert, [at_table, dump_json(deed)])


def note_deal(ledger: Ledger, game: int) -> None:
    other_way = f"To stop it counting: cheat-ref void {game}. At the table: redeal, or abandon"
    note(ledger, Deed(f"the deal of game {game}", other_way=other_way), game)
    old = "DELETE FROM deeds WHERE id < (SELECT max(id) FROM deeds) - ?"
    ledger.execute(old, [_KEPT_BEHIND_A_DEAL])


def note_line(ledger: Ledger, game: int, statement: Statement) -> None:
    """Keep in step with a game's own `undo` and `redo`, wherever they were said."""
    insert = "INSERT INTO deeds VALUES (NULL, ?1, ?2, ?2, NULL)"
    if isinstance(statement, Undo):
        for _ in range(statement.lines):
            _drop_latest_line(ledger, game, is_undone=False)
            ledger.execute(insert, [True, game])
        return
    next_to_redo = latest(ledger, is_undone=True) if isinstance(statement, Redo) else None
    if next_to_redo and next_to_redo.line_of == game:
        _drop_latest_line(ledger, game, is_undone=True)
    else:
        ledger.execute("DELETE FROM deeds WHERE is_undone")
    ledger.execute(insert, [False, game])


def _drop_latest_line(ledger: Ledger, game: int, is_undone: bool) -> None:
    select = "SELECT id FROM deeds WHERE line_of = ? AND is_undone = ? ORDER BY id DESC LIMIT 1"
    ledger.execute(f"DELETE FROM deeds WHERE id = ({select})", [game, is_undone])


def latest(ledger: Ledger, is_undone: bool, at_table: int | None = None) -> Done | None:
    """What `undo` would take back, or `redo` restore: of all, or of what one table did."""
    return next(iter(recent(ledger, 1, is_undone, at_table)), None)


def recent(ledger: Ledger, most: int, is_undone: bool, at_table: int | None) -> list[Done]:
    select = """
        SELECT id, line_of, body FROM deeds WHERE is_undone = ?1 AND (?2 IS NULL OR at_table = ?2)
        ORDER BY id DESC LIMIT ?3
    """
    with ledger.decoding():
        return [
            Done(row, game, body and msgspec.json.decode(body, type=Deed))
            for row, game, body in ledger.rows(select, [is_undone, at_table, most])
        ]


def turn_over(ledger: Ledger, row: int, deed: Deed) -> None:
    """It has just been taken back, or restored, and now holds the opposite remedies."""
    update = """
        UPDATE deeds SET id = (SELECT max(id) + 1 FROM deeds), is_undone = NOT is_undone, body = ?
        WHERE id = ?
    """
    ledger.execute(update, [dump_json(deed), row])


def carry_over(source: Ledger, target: Ledger) -> None:
    """Into a backup that is to take the ledger's place, and whose own deeds are long past."""
    rows = source.bulk.table("deeds").rows
    target.execute("DELETE FROM deeds")
    target.bulk.table("deeds").insert_all({**row, "at_table": None} for row in rows)
