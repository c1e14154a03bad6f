"""Versions of a game whose moves differ from the one that counts, and choosing between them."""

import json

from cheat_ref.ledger import codec, log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.game_copies import Pair, deal_of, is_start_of
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Event, Record
from cheat_ref.ledger.whole_games import decode_game, encode_game
from cheat_ref.support.dates import now_after


def rivals_of(ledger: Ledger, number: int) -> dict[int, Record]:
    """By row, oldest first."""
    rows = ledger.rows("SELECT id, body FROM rival_games WHERE game = ? ORDER BY id", [number])
    try:
        return {row: decode_game(json.loads(body)) for row, body in rows}
    except codec.MALFORMED as error:
        raise ledger.damaged(f"game {number}: {error}") from None


def keep(ledger: Ledger, number: int, rival: Record, import_id: int | None = None) -> bool:
    """False if all of its moves are kept already."""
    if any(_covers(each, rival) for each in rivals_of(ledger, number).values()):
        return False
    values = [number, codec.dump_json(encode_game(rival)), import_id]
    ledger.execute("INSERT INTO rival_games VALUES (NULL, ?, ?, ?)", values)
    return True


def _covers(long: Record, short: Record) -> bool:
    ids = [[person.id for person in each.opening.players] for each in (long, short)]
    is_same_deal = deal_of(long) == deal_of(short) and ids[0] == ids[1]
    return is_same_deal and is_start_of(short.said, long.said)


def choose(ledger: Ledger, number: int, row: int | None) -> None:
    """Say that the rival in this row is right, or else the game as it is. The other is kept."""
    ours, players, rivals = log.load(ledger, number), Players(ledger), rivals_of(ledger, number)
    pair = Pair(players, ours, rivals[row] if row else next(iter(rivals.values())))
    base = pair.theirs if row else ours
    record = pair.combined(base, with_notes=False)
    record.add(Event(now_after(at for at, _ in record.corrections), pair.choice(base)))
    if row:
        ledger.execute("DELETE FROM rival_games WHERE id = ?", [row])
        keep(ledger, number, ours)
    log.replace_game(ledger, ours, record)
    players.forget_unused()
    players.settle()
