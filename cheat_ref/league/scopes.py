"""Which games a question about the record is about."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from dateutil.relativedelta import relativedelta

from cheat_ref.language.questions.record_kinds import OF_A_LEAGUE
from cheat_ref.league.filters import Filters, Found, NightRange, overlap, whole
from cheat_ref.league.seasons import latest_played, seasons_of
from cheat_ref.league.standings import at_one_table
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import NO_LEAGUE, League
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import GameSummary, Selection, last_night_before, list_games
from cheat_ref.ledger.records import Record
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import counted, truthy

Scope = Mapping[str, Any]  # the slots of `scope` in record.grammar
_DAY = timedelta(days=1)
_STEPS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
# Which end of the period that is named, and how many days from it.
_BOUNDS = {"since": (0, 0), "after": (1, 1), "before": (0, -1), "until": (1, 0)}


class Covered(NamedTuple):
    found: Found
    about: str

    @property
    def games(self) -> list[GameSummary]:
        return [game for game in self.found.games if game.counts]

    @property
    def words(self) -> str:
        """12 games: pub, season 2 (games 3 to 14)."""
        numbers = sorted(game.number for game in self.games)
        if not numbers:
            return f"There are no scored games{self.about and f': {self.about}'}."
        listed = ", ".join(map(str, numbers))
        if len(numbers) >= 7:
            listed = f"{numbers[0]} to {numbers[-1]}"
        which = f"{'games' if numbers[1:] else 'game'} {listed}"
        count = counted(len(numbers), "scored game")
        return f"That covers {count}: {self.about or 'all time'} ({which})."


def league_for(ledger: Ledger, scope: Scope, at_table: Record | None) -> League | None:
    """The one that is named, or that the table is playing in, or that is in use."""
    leagues = Leagues(ledger)
    if "league" in scope:
        return leagues.named(scope["league"])
    own = leagues.by_id(at_table.league) if at_table else leagues.chosen(None)
    if own and own.is_match:
        own = leagues.by_id(own.terms.within) or own
    return own or (leagues.named_or_usual(None) if OF_A_LEAGUE & scope.keys() else None)


def covered(ledger: Ledger, scope: Scope, at_table: Record | None, as_standings: bool) -> Covered:
    """`as_standings` takes the league and season that `scoreboard` would, where none is named."""
    if "game" in scope:
        games = list_games(ledger, Selection(numbers=(scope["game"],)))
        return Covered(Found(games), f"game {scope['game']}")
    since, until = _nights(ledger, scope)
    is_whole = "ever" in scope or "nth" in scope
    takes_league = OF_A_LEAGUE & scope.keys() or (as_standings and not is_whole)
    league = league_for(ledger, scope, at_table) if takes_league else None
    filters = Filters(scope.get("rules"), since=dates.to_iso(since), until=dates.to_iso(until))
    filters.league = league.name if league else NO_LEAGUE
    is_current = as_standings and not (is_whole or since or until or "last_games" in scope)
    if league and ("season" in scope or is_current):
        filters.season = str(_season(ledger, league, scope.get("season")))
    found = filters.find(ledger)
    games = [game for game in found.games if game.counts]
    if league and not games and (since or until) and not OF_A_LEAGUE & scope.keys():
        return covered(ledger, scope, at_table, as_standings=False)  # so it wasn't what was meant
    if at_table and since == dates.tonight():
        games = at_one_table(games, at_table.names)
    if nth := scope.get("nth"):
        games = games[-1:] if nth == "last" else games[nth - 1 : nth]
    games = games[-scope.get("last_games", 0) :]
    is_cut = len(games) < sum(game.counts for game in found.games)
    about = truthy((str(filters), "last_games" in scope and "the latest"))
    return Covered(Found(games, found.seasons) if is_cut else found, ", ".join(about))


def _season(ledger: Ledger, league: League, asked: int | str | None) -> int:
    if isinstance(asked, int):
        return asked
    seasons = seasons_of(ledger, league)
    if asked is None:
        return latest_played(seasons).number
    if asked == "last" and not seasons[1:]:
        raise BadInput(f"{league.name} is in its first season.")
    return len(seasons) - 1 if asked == "last" else len(seasons)


def _nights(ledger: Ledger, scope: Scope) -> NightRange:
    """Those that every part of the scope allows."""
    today, spans = dates.tonight(), list[NightRange]()
    if "nights_ago" in scope:
        spans.append((night := today - scope["nights_ago"] * _DAY, night))
    if "weekend" in scope:  # the latest to have begun, from its Friday
        spans.append((friday := today - (today.weekday() - 4) % 7 * _DAY, friday + 2 * _DAY))
    if "last_night" in scope:
        spans.append((night := last_night_before(ledger, today) or today, night))
    if unit := scope.get("unit"):
        step = _STEPS[unit]
        if "spans" in scope:
            spans.append((today - step * scope["spans"] + _DAY, today))
        else:
            start = _start_of(unit, today) - step * scope["back"]
            spans.append((start, start + step - _DAY))
    if "month" in scope and unit == "year" and "back" in scope:  # March last year
        scope = {**scope, "year": today.year - scope["back"]}
    if period := _period(scope, today):
        spans.append(period)
    for slot, (end, shift) in _BOUNDS.items():
        if period := _period(dict(scope.get(slot, ())), today):
            bound = period[end] + shift * _DAY
            spans.append((bound, None) if slot in ("since", "after") else (None, bound))
    return overlap(spans)


def _start_of(unit: str, day: date) -> date:
    """A week starts on Monday."""
    if unit == "week":
        return day - day.weekday() * _DAY
    return day.replace(day=1, month=1 if unit == "year" else day.month)


def _period(said: Scope, today: date) -> tuple[date, date] | None:
    """A month with no year is the last such month to have begun."""
    if "date" in said:
        return said["date"], said["date"]
    if month := said.get("month"):
        is_to_come = month > today.month or (month == today.month and "is_past" in said)
        return whole(said.get("year") or today.year - is_to_come, month)
    return whole(said["year"]) if "year" in said else None
