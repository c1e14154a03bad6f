"""Choosing games, and reading their summaries with merges applied."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from cheat_ref.game.options import Options
from cheat_ref.game.spans import Span
from cheat_ref.language.finishing_order import possible_places
from cheat_ref.ledger.codec import dump_json
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.guests import is_guest
from cheat_ref.ledger.records import Status
from cheat_ref.ledger.stored_rules import decode_options
from cheat_ref.ledger.summaries import Tally, scoring_part
from cheat_ref.support.dates import from_iso
from cheat_ref.support.text import name_key, safe, truthy


class Selection(NamedTuple):
    """Which games. An undated game passes no filter on dates."""

    rules: str | None = None
    since: date | None = None
    until: date | None = None
    players: tuple[int, ...] = ()  # all of them played
    numbers: tuple[int, ...] = ()
    league_ids: tuple[str, ...] = ()


EVERY_GAME = Selection()


class SeatSummary(Tally):
    name: str = ""


class GameSummary(NamedTuple):
    number: int
    uuid: str
    status: Status
    played: str | None
    night: str | None
    rules: str
    deal: str  # real, virtual, or result where there are no moves
    friendly: bool
    void: bool
    statements: int
    gaps: bool
    league: str | None  # its name
    note: str | None
    instant: str  # orders the games
    scoring: Options
    seats: list[SeatSummary]

    @property
    def counts(self) -> bool:
        return self.status == "finished" and not self.friendly and not self.void

    @property
    def was_redealt(self) -> bool:
        """It has only a note of that, and `abandon`."""
        return self.status == "abandoned" and self.statements <= 2

    @property
    def regulars(self) -> list[SeatSummary]:
        """The seats that count towards someone's standing, which a guest's doesn't."""
        return [seat for seat in self.seats if not is_guest(seat.name)]

    @property
    def concealed(self) -> bool:
        return self.deal == "virtual" and self.status == "unfinished"

    @property
    def result_words(self) -> str:
        """`1 Ann, 2 Bo, 2 Cy`, with ? where a place isn't known."""
        order = ", ".join(f"{seat.place or '?'} {seat.name}" for seat in self.by_place)
        finished = self.status == "finished"
        if not finished:
            order = ", ".join(seat.name for seat in self.seats)
        kinds = (self.friendly and "friendly", self.void and "void", self.gaps and "gaps")
        marks = truthy((not finished and self.status, *kinds))
        return f"{order} ({', '.join(marks)})" if marks else order

    def as_json(self) -> dict[str, object]:
        return {
            "game": self.number,
            "id": self.uuid,
            "date": self.played,
            "rules": self.rules,
            "places": {seat.name: seat.place for seat in self.by_place if seat.place},
            "players": [seat.name for seat in self.seats],
            "status": self.status,
            "deal": self.deal,
            "friendly": bool(self.friendly),
            "void": bool(self.void),
            "statements": self.statements,
            "gaps": bool(self.gaps),
            "league": self.league,
            "note": self.note,
        }

    @property
    def by_place(self) -> list[SeatSummary]:
        ranked = sorted(zip(self.ranks, self.seats, strict=True), key=lambda each: each[0])
        return [seat for _, seat in ranked]

    @property
    def possible_places(self) -> list[Span]:
        return possible_places([seat.place for seat in self.seats])

    @property
    def ranks(self) -> list[int]:
        """Numbers that order the seats, with those whose places aren't known tied."""
        return [best + worst for best, worst in self.possible_places]


_GAMES = """
    SELECT number, uuid, status, played, night, rules, deal, friendly, void, statements, gaps,
        (SELECT name FROM league_names l WHERE l.uuid = g.league), note, instant, scoring
    FROM game_records g WHERE {} ORDER BY night NOT NULL, instant, uuid
"""
_SEATS = f"""
    SELECT s.game, {", ".join(f"s.{column}" for column in Tally.__struct_fields__)}, shown.name
    FROM game_records g JOIN seat_summaries s ON s.game = g.number
    JOIN players p ON p.id = s.player JOIN players shown ON shown.id = p.counts_as
    WHERE {{}} ORDER BY g.number, s.seat
"""
# For each field of a `Selection`. Only those that are given are asked, so that indexes are used.
_CONDITIONS = {
    "since": "g.night >= :since",
    "until": "g.night <= :until",
    "numbers": "g.number IN (SELECT value FROM json_each(:numbers))",
    "league_ids": """g.league IN (
        SELECT value FROM json_each(:league_ids) UNION ALL
        SELECT uuid FROM league_names JOIN json_each(:league_ids) ON within = value)""",
    "players": """g.number IN (
        SELECT game FROM seat_summaries JOIN players ON id = player
        WHERE counts_as IN (SELECT value FROM json_each(:players))
        GROUP BY game HAVING count(DISTINCT counts_as) = json_array_length(:players))""",
}


def list_games(ledger: Ledger, chosen: Selection = EVERY_GAME) -> list[GameSummary]:
    """In the order played, after any that are undated."""
    values = {
        field: json.dumps(value) if isinstance(value, tuple) else str(value)
        for field in _CONDITIONS
        if (value := getattr(chosen, field))
    }
    where = " AND ".join(_CONDITIONS[field] for field in values) or "TRUE"
    with ledger.reading(), ledger.guard():
        queries = (select.format(where) for select in (_GAMES, _SEATS))
        games, seat_rows = (ledger.bulk.execute(query, values).fetchall() for query in queries)
    seats: dict[int, list[SeatSummary]] = defaultdict(list)
    for row in seat_rows:
        seats[row[0]].append(SeatSummary(*row[1:]))
    with ledger.decoding():
        for text in {text for row in games for text in row[3:5]}:
            from_iso(text)  # better found here than half way through a report
        return [
            GameSummary._make((*row[:-1], decode_options(row[-1]), seats[row[0]]))
            for row in games
            if chosen.rules is None or name_key(row[5]) == name_key(chosen.rules)
        ]


def scoring_in(options: Options) -> Options:
    """As a summary has it: without the rules of play."""
    return decode_options(dump_json(scoring_part(options)))


def rule_names(ledger: Ledger) -> list[str]:
    return [safe(name) for name in ledger.column("SELECT DISTINCT rules FROM game_records")]


def last_night_before(ledger: Ledger, night: date) -> date | None:
    select = "SELECT max(night) FROM game_records WHERE night < ? AND status = 'finished'"
    last = ledger.value(select, [night.isoformat()])
    return date.fromisoformat(last) if last else None


def latest_game(ledger: Ledger) -> int | None:
    """The last game with moves that was played on this laptop, and isn't void."""
    select = """
        SELECT max(number) FROM game_records
        WHERE deal != 'result' AND NOT void AND number NOT IN (
            SELECT game FROM imported_games WHERE events_before IS NULL)
    """
    number: int | None = ledger.value(select)
    return number


def can_be_played_on(ledger: Ledger, number: int) -> bool:
    select = "SELECT status = 'unfinished' AND NOT void FROM game_records WHERE number = ?"
    return bool(ledger.value(select, [number]))


def has_real_games(ledger: Ledger, least: int) -> bool:
    """Whether so many have been refereed to the end with a real deck."""
    select = "SELECT 1 FROM game_records WHERE deal = 'real' AND status = 'finished' LIMIT ?"
    return len(ledger.rows(select, [least])) == least


def league_name(ledger: Ledger, league: str | None) -> str:
    """Empty if there is none, or it has been removed."""
    select = "SELECT name FROM league_names WHERE uuid = ?"
    return (league and ledger.value(select, [league])) or ""


def are_strangers_to(ledger: Ledger, league_ids: Sequence[str], names: Iterable[str]) -> bool:
    """Whether the league has games, and none of these people was in one."""
    games = f"SELECT number FROM game_records g WHERE NOT void AND {_CONDITIONS['league_ids']}"
    theirs = f"""
        SELECT 1 FROM seat_summaries JOIN players ON id = player WHERE game IN ({games}) AND
        counts_as IN (SELECT counts_as FROM players JOIN json_each(:keys) ON name_key = value)
    """
    keys = [name_key(name) for name in names if not is_guest(name)]
    values = {"league_ids": json.dumps(league_ids), "keys": json.dumps(keys)}
    return bool(ledger.value(f"SELECT EXISTS ({games}) AND NOT EXISTS ({theirs})", values))


def has_games_outside(ledger: Ledger) -> bool:
    """Whether any finished game is in no league."""
    select = "SELECT 1 FROM game_records WHERE league IS NULL AND status = 'finished' LIMIT 1"
    return bool(ledger.value(select))


def newest_first(ledger: Ledger, status: str | None = None) -> list[int]:
    select = "SELECT number FROM game_records WHERE status = coalesce(?, status) ORDER BY 1 DESC"
    return ledger.column(select, [status])


def games_with_forfeits(ledger: Ledger) -> list[int]:
    """Those whose rules ever had one, found without reading each game."""
    select = """
        SELECT DISTINCT game FROM events WHERE CASE seq
            WHEN 0 THEN json_extract(body, '$.rules.options.loser_forfeit') != ''
            ELSE instr(ruled, 'forfeit') OR instr(body, '"fined"') END
        ORDER BY game
    """
    return ledger.column(select)
