"""What formats 1 and 2 stored, put so that it means the same today. For ledgers and exports."""

import json
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from datetime import timedelta

from msgspec.structs import replace

from cheat_ref.game.statements import Later, Loses, Now, RecordOnly
from cheat_ref.ledger import log
from cheat_ref.ledger.codec import MALFORMED, decode_game, dump_game
from cheat_ref.ledger.database import Damaged, Ledger
from cheat_ref.ledger.ids import id_from
from cheat_ref.ledger.league_events import League, LeagueEvent, Settled, Upgraded, apply_event
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import summarise
from cheat_ref.support.text import name_key


def bring_up_to_date(ledger: Ledger) -> None:
    """Once its tables are today's, and in the same transaction."""
    for number in ledger.column("SELECT number FROM game_records WHERE deal != 'result'"):
        with suppress(Damaged):  # `doctor` names it, and the other games still open
            stored = log.load(ledger, number)
            log.replace_game(ledger, stored, record := with_its_rulings(stored))
            summarise(ledger, record)
    for table in ("rival_games", "replaced_games"):
        for row, body in ledger.rows(f"SELECT rowid, body FROM {table}"):
            with suppress(*MALFORMED):
                whole = dump_game(decode_game(json.loads(body), with_its_rulings))
                ledger.execute(f"UPDATE {table} SET body = ? WHERE rowid = ?", [whole, row])
    leagues = Leagues(ledger)
    for event in joins_by_name(leagues.changes.all()):
        leagues.changes.add(event)
    leagues.settle()
    keep_past_scoring(ledger, leagues)


def keep_past_scoring(
    ledger: Ledger, leagues: Leagues, new_ids: Container[str] | None = None
) -> None:
    """Mark the leagues, or these of them, whose games were not all scored alike."""
    for league in leagues.all():
        if new_ids is None or league.id in new_ids:
            games = list_games(ledger, Selection(league_ids=tuple(league.ids)))
            if any(game.scoring != games[0].scoring for game in games):
                leagues.change(league.id, Upgraded())


def with_its_rulings(record: Record) -> Record:
    """A game of format 2, marked to be ruled as it was then only if today's engine would differ."""
    opening, setup = record.opening, record.opening.setup
    if setup is None:
        return record

    def marked(is_marked: bool) -> Record:
        if setup.format_2_gaps == is_marked:
            return record
        return record.revised(replace(opening, setup=replace(setup, format_2_gaps=is_marked)))

    plays = (*record.said, *(move.play for move in record.moves))
    had_gaps = any(isinstance(said, Now | Later | Loses | RecordOnly) for said in plays)
    may_differ = had_gaps or record.has_gaps or setup.calls_only
    today = marked(False)
    return marked(True) if may_differ and today.disagreement() else today


def joins_by_name(events: Iterable[LeagueEvent]) -> Iterator[LeagueEvent]:
    """Format 2 took two leagues with one name for one league. These events say so outright."""
    by_id: dict[str, League] = {}
    for event in sorted(events, key=lambda each: (each.at, each.id)):
        if (league := apply_event(event, by_id)) is None or league.is_removed:
            continue
        for other in dict.fromkeys(by_id.values()):
            is_namesake = name_key(other.name) == name_key(league.name)
            if is_namesake and other is not league and not other.is_removed:
                change = Settled(league.name, league.first_terms, tuple(other.ids))
                at = event.at + timedelta(microseconds=1)
                join = LeagueEvent(id_from(f"join {event.id}"), at, league.id, change)
                apply_event(join, by_id)
                yield join
