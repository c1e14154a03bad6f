"""Which phone is whose. A phone belongs to a player, so it follows them from game to game."""

import secrets
from datetime import date, timedelta
from typing import NamedTuple

from cheat_ref.game.stored import Seat
from cheat_ref.ledger.database import Ledger

PAD: Seat = -1  # the seat of the phone that keeps the game for everyone
_SERVED = "phones_served"  # the key of a setting: the game, and the address
_REMEMBERED = timedelta(days=5)  # Safari forgets a page's keys after a week
_SEATED = """
    SELECT seat FROM seat_summaries s JOIN players now ON now.id = s.player
    JOIN players was ON was.counts_as = now.counts_as WHERE game = :game AND was.id = phones.player
"""
_SEAT = f"iif(player IS NULL, {PAD}, ({_SEATED}))"


class Phone(NamedTuple):
    id: str
    link_key: bytes
    own_public: bytes | None
    laptop_public: bytes | None
    key: bytes | None
    last_tap: int
    name: str | None  # its player's
    seat: Seat | None  # None while its player sits a game out


def serve(ledger: Ledger, game: int, origin: str, with_pad: bool = True) -> None:
    with ledger.writing():
        if not with_pad and ledger.setting(_SERVED) != [game, origin]:
            ledger.execute("DELETE FROM phones WHERE player IS NULL AND origin = ?", [origin])
        ledger.execute("DELETE FROM phones WHERE seen < ?", [str(date.today() - _REMEMBERED)])
        ledger.remember(_SERVED, [game, origin])


def invite(ledger: Ledger, game: int, seat: Seat, origin: str) -> Phone:
    """A new link for a seat. Its old link, and any phone that took it, stop working."""
    phone_id, link_key = secrets.token_urlsafe(6), secrets.token_bytes(32)
    delete = f"DELETE FROM phones WHERE origin = :origin AND {_SEAT} = :seat"
    insert = """
        INSERT INTO phones (id, origin, link_key, seen, player)
        VALUES (?, ?, ?, ?, (SELECT player FROM seat_summaries WHERE game = ? AND seat = ?))
    """
    with ledger.writing():
        ledger.execute(delete, {"origin": origin, "game": game, "seat": seat})
        ledger.execute(insert, [phone_id, origin, link_key, str(date.today()), game, seat])
        phone = phone_with(ledger, phone_id, game, origin)
    assert phone is not None
    return phone


def phone_with(ledger: Ledger, phone_id: str, game: int, origin: str) -> Phone | None:
    select = f"""
        SELECT id, link_key, own_public, laptop_public, key, last_tap,
            (SELECT name FROM players WHERE id = player), {_SEAT}
        FROM phones WHERE id = :id AND origin = :origin
    """
    rows = ledger.rows(select, {"id": phone_id, "game": game, "origin": origin})
    return Phone(*rows[0]) if rows else None


def store(ledger: Ledger, phone: Phone) -> None:
    """What joining and tapping change."""
    update = "UPDATE phones SET own_public = ?, laptop_public = ?, key = ?, last_tap = ?, seen = ?"
    values = [phone.own_public, phone.laptop_public, phone.key, phone.last_tap, str(date.today())]
    with ledger.writing():
        ledger.execute(f"{update} WHERE id = ?", [*values, phone.id])


def release(ledger: Ledger, phone: Phone) -> None:
    with ledger.writing():
        ledger.execute("DELETE FROM phones WHERE id = ?", [phone.id])


def joined_seats(ledger: Ledger, game: int) -> set[Seat]:
    """None, unless it is the game that phones were last shown."""
    served, origin = ledger.setting(_SERVED) or (None, None)
    select = f"SELECT {_SEAT} FROM phones WHERE key NOT NULL AND origin = :origin"
    rows = ledger.rows(select, {"game": game, "origin": origin}) if served == game else []
    return {seat for (seat,) in rows if seat is not None}
