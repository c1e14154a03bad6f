"""Choosing games by date, rules, league and season, for reports and exports."""

import re
import time
from calendar import monthrange
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from cheat_ref.game.rule_set import Rules
from cheat_ref.league.seasons import Season, seasons_of
from cheat_ref.league.standings import PLAIN, Method, Standing, standings
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import NO_LEAGUE
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import EVERY_GAME, GameSummary, Selection, list_games, rule_names
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import name_key, truthy

NightRange = tuple[date | None, date | None]  # the first and the last, where there is a limit


class Found(NamedTuple):
    games: list[GameSummary]
    seasons: Sequence[Season] = ()  # all of the league's, if they were needed
    season: Season | None = None  # the one that the games are from
    method: Method = PLAIN

    def table(
        self, hidden: Set[str] = frozenset(), scoring: Rules | None = None, **how: Any
    ) -> list[Standing]:
        """On another scale, a league's own method is set aside."""
        left_out = self.season.left_out(hidden) if self.season else hidden
        options, method = (scoring.options, PLAIN) if scoring else (None, self.method)
        return standings(self.games, options, method, hidden=left_out, **how)


@dataclass
class Filters:
    rules: str | None = None
    tonight: bool = False
    since: str | None = None
    until: str | None = None
    year: str | None = None
    month: str | None = None
    league: str | None = None
    season: str | None = None

    def find(self, ledger: Ledger, for_standings: bool = False, **more: Any) -> Found:
        """Standings are of the league in use, and of its current season unless dates are given."""
        wanted = self.selection(ledger)._replace(**more)
        takes_default = for_standings or self.season is not None
        league = Leagues(ledger).chosen(self.league) if takes_default or self.league else None
        if league is None:
            if self.season not in (None, "all"):
                raise BadInput("--season needs a league.", "Add --league NAME.")
            return Found(list_games(ledger, wanted))
        self.league = league.name
        is_current = self.season is None and for_standings and not (wanted.since or wanted.until)
        seasons, season = seasons_of(ledger, league), None
        if is_current or (self.season or "all").lower() != "all":
            season = seasons[-1] if self.season is None else _numbered(seasons, self.season)
            self.league = season.title
        chosen = [season] if season else seasons
        games = [game for each in chosen for game in each.games]
        if wanted == EVERY_GAME:
            awards = [award for each in chosen for award in each.awards]
            dropped = {key for each in chosen for key in each.dropped}
            return Found(games, seasons, season, Method(chosen[-1].terms, awards, dropped))
        numbers = {game.number for game in list_games(ledger, wanted)}
        return Found([game for game in games if game.number in numbers], seasons, season)

    def selection(self, ledger: Ledger) -> Selection:
        since, until = (None if text is None else _night(text) for text in (self.since, self.until))
        if since and until and since > until:
            raise BadInput(f"--since {since} is after --until {until}.", "Swap them.")
        spans: list[NightRange] = [(since, until)]
        if self.tonight:
            spans.append((dates.tonight(), dates.tonight()))
        if self.year is not None:
            if not (self.year.isdecimal() and len(self.year) == 4 and int(self.year) >= 1900):
                raise BadInput("--year takes a year, like 2026.")
            spans.append(whole(int(self.year)))
        if self.month is not None:
            first = _month(self.month, self.year)
            spans.append(whole(first.year, first.month))
        return Selection(self.rules and _stored_name(ledger, self.rules), *overlap(spans))

    def __str__(self) -> str:
        since, until = (
            text and dates.date_words(_night(text)) for text in (self.since, self.until)
        )
        limits = [since and f"since {since}", until and f"until {until}"]
        parts = (
            self.league and name_key(self.league) not in (NO_LEAGUE, "all") and self.league,
            self.rules and f"{self.rules} rules",
            self.tonight and "tonight",
            f"{_month(self.month, self.year):%B %Y}" if self.month else self.year,
            *([since] if self.since == self.until else limits),
        )
        return ", ".join(truthy(parts))


def whole(year: int, month: int | None = None) -> tuple[date, date]:
    """The first and last nights of a year, or of one of its months."""
    if month is None:
        return date(year, 1, 1), date(year, 12, 31)
    return date(year, month, 1), date(year, month, monthrange(year, month)[1])


def overlap(spans: Sequence[NightRange]) -> NightRange:
    since = max((start for start, _ in spans if start), default=None)
    return since, min((end for _, end in spans if end), default=None)


def _numbered(seasons: Sequence[Season], text: str) -> Season:
    for season in seasons:
        if text.strip() == str(season.number):
            return season
    known = "1" if len(seasons) == 1 else f"1 to {len(seasons)}"
    message = f"{seasons[0].league.name} has no season {text[:20]}."
    raise BadInput(message, f"Give --season {known}, or all.")


def _night(text: str) -> date:
    return dates.night_of(dates.read_date(text))


def _month(text: str, year: str | None) -> date:
    """Its first day. With no year, it is the last such month to have begun."""
    today, words = dates.tonight().replace(day=1), " ".join(re.split(r"[-/., ]+", text.strip()))
    if words.lower() in ("this", "last"):
        return today if words.lower() == "this" else (today - timedelta(days=1)).replace(day=1)
    for form in ("%Y %m", "%m %Y", "%B %Y", "%b %Y", "%B", "%b", "%m"):
        with suppress(ValueError):
            first = date(*time.strptime(words, form)[:3])
            if "%Y" in form:
                return first
            return first.replace(year=int(year or today.year - (first.month > today.month)))
    raise BadInput("--month takes a month, like 2026-03, March, this or last.")


def _stored_name(ledger: Ledger, name: str) -> str:
    """As the ledger has it, even if the file has gone; or else through an alias or a path."""
    if name_key(name) in map(name_key, rule_names(ledger)):
        return name
    from cheat_ref.rule_files.library import find

    return find(name).name


def scoring_of(name: str | None) -> Rules | None:
    """The rule set that `--scoring` names, if any."""
    if name is None:
        return None
    from cheat_ref.rule_files.library import load

    return load(name)
