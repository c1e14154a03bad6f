"""Which phone holds which seat. Only hashes are stored, and none of this enters the log."""

import hashlib
import secrets

from cheat_ref.game.stored import Seat
from cheat_ref.ledger.database import Ledger

PAD: Seat = -1  # the seat of the phone that keeps the game for everyone
_ORIGIN, _LAST_GAME = "phones_origin", "phones_game"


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


def release(ledger: Ledger, game: int, cookie: str) -> None:
    with ledger.writing():
        ledger.execute(
            "DELETE FROM phone_seats WHERE game = ? AND cookie = ?", [game, _hashed(cookie)]
        )


def carry_over(ledger: Ledger, game: int, origin: str, with_pad: bool) -> None:
    """Let each phone follow its player from the last game that had phones.

    No phone can find a server whose address has changed, so then they all start again.
    """
    with ledger.writing():
        if ledger.setting(_ORIGIN) not in (None, origin):
            ledger.execute("DELETE FROM phone_seats")
        ledger.remember(_ORIGIN, origin)
        last = ledger.setting(_LAST_GAME) or ledger.value("SELECT max(game) FROM phone_seats")
        ledger.remember(_LAST_GAME, game)
        if last == game:
            return
        ledger.execute("DELETE FROM phone_seats WHERE game = ? AND seat = ?", [game, PAD])
        ledger.execute(
            """
            INSERT OR REPLACE INTO phone_seats
            SELECT new.game, new.seat, phone.link, phone.cookie
            FROM phone_seats phone
            JOIN seat_summaries old USING (game, seat)
            JOIN players was ON was.id = old.player
            JOIN players now ON now.counts_as = was.counts_as
            JOIN seat_summaries new ON new.player = now.id AND new.game = ?1
            WHERE phone.game = ?2
            UNION ALL SELECT ?1, seat, link, cookie FROM phone_seats
            WHERE game = ?2 AND seat = ?3 AND ?4
            """,
            [game, last, PAD, with_pad],
        )
