"""Versions of a game whose moves differ from the one that counts, and choosing between them."""

from cheat_ref.ledger import log
from cheat_ref.ledger.codec import dump_game, parse_game
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.game_copies import Pair, deal_of, is_start_of
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record


def rivals_of(ledger: Ledger, number: int) -> dict[int, Record]:
    """By row, oldest first."""
    rows = ledger.rows("SELECT id, body FROM rival_games WHERE game = ? ORDER BY id", [number])
    with ledger.decoding(number):
        return {row: parse_game(body) for row, body in rows}


def keep(ledger: Ledger, number: int, rival: Record, import_id: int | None = None) -> bool:
    """False if all of its moves are kept already."""
    if any(_covers(each, rival) for each in rivals_of(ledger, number).values()):
        return False
    values = [number, dump_game(rival), import_id]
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
    record.amend(pair.choice(base))
    if row:
        ledger.execute("DELETE FROM rival_games WHERE id = ?", [row])
        keep(ledger, number, ours)
    log.replace_game(ledger, ours, record)
    players.clear_away()
