"""A game's summary rows, which the scoreboard and the SQL views read. Always rebuildable."""

from collections.abc import Sequence
from datetime import datetime
from itertools import combinations

from msgspec import Struct
from msgspec.structs import astuple

from cheat_ref.game import outcomes as did
from cheat_ref.game.options import Options
from cheat_ref.game.rounds import last_seats
from cheat_ref.game.statements import Correction
from cheat_ref.game.stored import Seat
from cheat_ref.language.finishing_order import possible_places
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.database import Ledger, stamp
from cheat_ref.ledger.game_copies import deal_of, digest, plays_in
from cheat_ref.ledger.ids import is_from_text
from cheat_ref.ledger.records import Event, Move, Record
from cheat_ref.support.dates import Played, instant_of, night_of, to_iso


class Tally(Struct):
    """One seat's game, in the order of the columns of `seat_summaries`."""

    place: int | None = None
    last: bool = False
    cards_left: int | None = None
    claims: int = 0
    calls: int = 0
    catches: int = 0
    challenged: int = 0
    caught: int = 0
    picked_up: int = 0
    biggest_pickup: int = 0
    sets: int = 0
    fouls: int = 0
    pickup_is_unsure: bool = False  # the biggest was at least that many


class ClaimSummary(Struct):
    claim: int
    statement: int
    seat: Seat
    count: int | None  # None, like the rank, if it was not heard
    rank: str | None
    caller: Seat | None = None
    bet: bool | None = None
    honest: bool | None = None
    picked_up: int | None = None


def claims_of(moves: Sequence[Move]) -> list[ClaimSummary]:
    """Each claim with how any challenge went, less those taken back by an objection."""
    claims: list[ClaimSummary] = []
    number = 0
    for statement, move in enumerate(moves, 1):
        judged = None
        for outcome in move.outcomes:
            if type(outcome) is did.Claimed:
                number += 1
                summary = ClaimSummary(number, statement, outcome.seat, outcome.count, outcome.rank)
                claims.append(summary)
            elif type(outcome) is did.TakenBack and claims:
                claims.pop()
            elif type(outcome) is did.Judged and claims:
                judged = claims[-1]
                judged.caller, judged.bet = outcome.caller, outcome.bet
                judged.honest, judged.picked_up = outcome.honest, 0
            elif type(outcome) is did.PickedUp and judged:
                judged.picked_up = outcome.count
    return claims


def tallies_of(record: Record, claims: Sequence[ClaimSummary]) -> list[Tally]:
    tallies = [Tally() for _ in record.names]
    for claim in claims:
        tallies[claim.seat].claims += 1
        if claim.honest is not None and not claim.bet:  # a bet on honesty accuses nobody
            tallies[claim.seat].challenged += 1
            tallies[claim.seat].caught += not claim.honest
            if claim.caller is not None:
                tallies[claim.caller].calls += 1
                tallies[claim.caller].catches += not claim.honest
    for outcome in (outcome for move in record.moves for outcome in move.outcomes):
        if type(outcome) is did.PickedUp and outcome.seat is not None:
            _tally_pickup(tallies[outcome.seat], outcome)
        elif type(outcome) is did.Discarded:
            tallies[outcome.seat].sets += 1
        elif type(outcome) is did.Fouled:
            tallies[outcome.seat].fouls += 1
        elif type(outcome) is did.Ended:
            for tally, cards in zip(tallies, outcome.hands, strict=True):
                tally.cards_left = cards
    places = record.places or (None,) * len(tallies)
    for seat, (tally, place) in enumerate(zip(tallies, places, strict=True)):
        tally.place, tally.last = place, seat in last_seats(places)
    for seat in overruled_seats(record):
        tallies[seat].cards_left = None
    return tallies


def _tally_pickup(tally: Tally, pickup: did.PickedUp) -> None:
    tally.picked_up += pickup.count or 0
    least = pickup.between[0] if pickup.between else pickup.count or 0
    biggest = max((tally.biggest_pickup, tally.pickup_is_unsure), (least, pickup.count is None))
    tally.biggest_pickup, tally.pickup_is_unsure = biggest


def overruled_seats(record: Record) -> set[Seat]:
    """Those whose cards left contradict the order that an amendment gave."""
    ending, places = record.ending, record.places
    if not isinstance(ending, did.Ended) or not places or places == ending.places:
        return set()
    was, now = possible_places(ending.places), possible_places(places)
    counted = [(cards, seat) for seat, cards in enumerate(ending.hands) if cards is not None]
    seats = set()
    for (fewer, one), (more, other) in combinations(sorted(counted), 2):
        is_ahead, was_ahead = (each[other].most <= each[one].least for each in (now, was))
        if fewer < more and is_ahead and not was_ahead:
            seats |= {one, other}
    return seats


def sorting_key(played: Played, entered: datetime) -> str:
    """By the second at which it began, and then by when it was entered."""
    return stamp(instant_of(played, entered))[0][:19] + stamp(entered)[0]


def likeness(record: Record) -> str | None:
    """Equal for copies of a game that came with no id. An unfinished copy has only its start."""
    if not is_from_text(record.uuid) or record.opening.setup is None:
        return None
    start = digest([deal_of(record), record.opening.rules.name, to_iso(record.opening.played)])
    return start + digest(plays_in(record)) if record.ending else start


def scoring_part(options: Options) -> dict[str, object]:
    return {key: value for key, value in options.as_dict().items() if "." in key}


def summarise(ledger: Ledger, record: Record, is_new: bool = False) -> None:
    """Write a game's summary rows afresh."""
    number, rules, played = record.number, record.rules, record.played
    ledger.execute(
        """
        UPDATE game_records SET status = ?, played = ?, night = ?, instant = ?, rules = ?,
            preset = ?, scoring = ?, deal = ?, friendly = ?, void = ?, statements = ?, gaps = ?,
            league = ?, note = ?, likeness = ?
        WHERE number = ?
        """,
        [
            *(record.status, to_iso(played), played and night_of(played).isoformat()),
            sorting_key(played, record.at),
            *(rules.name, rules.preset, dump_json(scoring_part(rules.options))),
            "virtual" if record.virtual else "real" if record.opening.setup else "result",
            *(record.friendly, record.void is not None, len(record.moves), record.has_gaps),
            *(record.league, record.note or None, likeness(record)),
            number,
        ],
    )
    for table in () if is_new else ("game_aliases", "seat_summaries", "claim_summaries"):
        ledger.execute(f"DELETE FROM {table} WHERE game = ?", [number])
    if others := record.ids - {record.uuid}:
        insert = "INSERT OR REPLACE INTO game_aliases VALUES (?, ?)"
        ledger.execute_many(insert, [(uuid, number) for uuid in others])
    # A game in play is not tallied, so that appending to it stays one small write.
    in_play = record.status == "unfinished"
    claims = [] if in_play else claims_of(record.moves)
    tallies = [Tally() for _ in record.names] if in_play else tallies_of(record, claims)
    seats = enumerate(zip(record.opening.players, tallies, strict=True))
    ledger.execute_many(
        "INSERT INTO seat_summaries VALUES (?, ?, (SELECT id FROM players WHERE uuid = ?), "
        "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(number, seat, person.id, *astuple(tally)) for seat, (person, tally) in seats],
    )
    ledger.execute_many(
        "INSERT INTO claim_summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(number, *astuple(claim)) for claim in claims],
    )


def count_statements(ledger: Ledger, record: Record, events: Sequence[Event]) -> None:
    """All of the summary that changes while a game is still unfinished."""
    is_edited = any(isinstance(event.said, Correction) for event in events)
    outcomes = (each for event in events for ruled in event.ruled for each in ruled.outcomes)
    has_gaps = record.has_gaps if is_edited else any(map(did.is_gap, outcomes))
    update = "UPDATE game_records SET statements = ?, gaps = ? OR (gaps AND NOT ?) WHERE number = ?"
    ledger.execute(update, [len(record.moves), has_gaps, is_edited, record.number])
