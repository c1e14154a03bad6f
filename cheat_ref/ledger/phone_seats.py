"""Which phone holds which seat. Only hashes are stored, and none of this enters the log."""

import hashlib
import secrets

from cheat_ref.game.stored import Seat
from cheat_ref.ledger.database import Ledger


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue_link(ledger: Ledger, game: int, seat: Seat) -> str:
    """A new token for a seat. Its old link, and any phone that held it, stop working."""
    token = secrets.token_urlsafe(24)
    with ledger.writing():
        insert = "INSERT OR REPLACE INTO phone_seats VALUES (?, ?, ?, NULL)"
        ledger.execute(insert, [game, seat, _hashed(token)])
    return token


def seat_of_link(ledger: Ledger, game: int, token: str) -> Seat | None:
    select = "SELECT seat FROM phone_seats WHERE game = ? AND link = ?"
    seat: Seat | None = ledger.value(select, [game, _hashed(token)])
    return seat


def use_link(ledger: Ledger, game: int, token: str) -> str | None:
    """Exchange a link, once, for the cookie that holds its seat."""
    cookie = secrets.token_urlsafe(32)
    with ledger.writing():
        seat = seat_of_link(ledger, game, token)
        if seat is None:
            return None
        update = "UPDATE phone_seats SET link = NULL, cookie = ? WHERE game = ? AND seat = ?"
        ledger.execute(update, [_hashed(cookie), game, seat])
    return cookie


def seat_of_cookie(ledger: Ledger, game: int, cookie: str) -> Seat | None:
    select = "SELECT seat FROM phone_seats WHERE game = ? AND cookie = ?"
    seat: Seat | None = ledger.value(select, [game, _hashed(cookie)])
    return seat


def joined_seats(ledger: Ledger, game: int) -> set[Seat]:
    rows = ledger.rows("SELECT seat FROM phone_seats WHERE game = ? AND cookie NOT NULL", [game])
    return {seat for (seat,) in rows}


def carry_over(ledger: Ledger, old_game: int, new_game: int) -> None:
    """Let each phone follow its player into a rematch."""
    with ledger.writing():
        ledger.execute(
            """
            INSERT OR REPLACE INTO phone_seats
            SELECT new.game, new.seat, NULL, phone.cookie
            FROM phone_seats phone
            JOIN seat_summaries old USING (game, seat)
            JOIN players was ON was.id = old.player
            JOIN players now ON now.counts_as = was.counts_as
            JOIN seat_summaries new ON new.player = now.id AND new.game = ?
            WHERE phone.game = ?
            """,
            [new_game, old_game],
        )
