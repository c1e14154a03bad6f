"""What is done to a league, as it is stored and exported, and what it all comes to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct

from cheat_ref.game.deal import checked_name
from cheat_ref.game.stored import Stored, Text
from cheat_ref.ledger.amendments import Person, Uuid
from cheat_ref.ledger.codec import Json
from cheat_ref.ledger.stored_rules import StoredRules, decode_rules
from cheat_ref.support.dates import read_moment
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import is_safe, loose_key, name_key, quoted

NO_LEAGUE = "none"  # as it is typed
MOST_OF_A_TARGET = 1_000_000
LONGEST_LEAGUE_NAME = 40
_MATCH = re.compile(r"Match \d+ \w+ \d{4}(?: \(\d+\))?")  # as the table's `match` names one
_Target: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_OF_A_TARGET)]


class Terms(Struct, frozen=True, omit_defaults=True):
    """What ends a season besides closing it by hand, how it is won, and the house rules."""

    points: _Target | None = None
    games: _Target | None = None
    every: Literal["month", "year"] | None = None
    rules: StoredRules | None = None
    scoring: StoredRules | None = None  # else a season takes that of its first game
    best: _Target | None = None  # so many of each player's games earn points
    min_games: _Target | None = None  # to be champion
    tie_break: Literal["wins", "head-to-head"] = "wins"
    rank_by: Literal["points", "average"] = "points"
    within: Uuid | None = None  # the league that a match's games count for too


class Founded(Stored):
    name: str
    terms: Terms


class Renamed(Stored):
    name: str


class Settled(Stored):
    """The league stands, with this name and these terms, and is one with those that it `joins`."""

    name: str
    terms: Terms
    joins: tuple[Uuid, ...] = ()


class Changed(Stored):
    """New terms, from this season on. A late game can renumber those that follow the calendar."""

    terms: Terms
    season: _Target
    period: Annotated[str, Meta(pattern=r"\A[0-9-]{0,7}\Z")] = ""


class Bonus(Stored):
    at: datetime
    player: Person
    points: Annotated[float, Meta(ge=-MOST_OF_A_TARGET, le=MOST_OF_A_TARGET)]
    reason: Text = ""


class Upgraded(Stored):
    """Until format 3 each game had its own scoring. Seasons that had ended by now keep that."""


class Closed(Stored):
    ends: datetime | None = None  # else at the event's time, which another clock may have put off
    since: datetime | None = None  # the last closing that its laptop knew of, if that was noted


class Reopened(Stored):
    of: tuple[Uuid, ...]  # the closings, changes or bonuses that it takes back


class Removed(Stored):
    pass


LeagueChange: TypeAlias = (
    Founded | Renamed | Settled | Changed | Bonus | Upgraded | Closed | Reopened | Removed
)


class Closing(NamedTuple):
    ends: datetime
    since: datetime | None


class LeagueEvent(Struct, frozen=True):
    id: Uuid
    at: datetime
    league: Uuid
    change: LeagueChange

    @property
    def about(self) -> str:
        return self.league

    def encode(self) -> Json:
        encoded: Json = msgspec.to_builtins(self)
        return encoded


def decode_league_event(data: object) -> LeagueEvent:
    """Raises one of `codec.MALFORMED` if it is no such thing."""
    event = msgspec.convert(data, LeagueEvent)
    change = event.change
    read_moment(event.at.isoformat())
    if isinstance(change, Founded | Renamed | Settled):
        checked_league_name(change.name)
    if isinstance(change, Founded | Settled | Changed):
        for rules in filter(None, (change.terms.rules, change.terms.scoring)):
            decode_rules(rules)
    for value in msgspec.structs.astuple(change):
        if isinstance(value, datetime):
            read_moment(value.isoformat())
    if isinstance(change, Bonus):
        checked_name(change.player.name)
    return event


def checked_league_name(raw: str) -> str:
    name = " ".join(raw.split())
    if not is_safe(name) or not loose_key(name).strip() or name.startswith("-"):
        fault = "it is empty, starts with a dash, or holds a control character"
    elif len(name) > LONGEST_LEAGUE_NAME:
        fault = f"it is longer than {LONGEST_LEAGUE_NAME} characters"
    elif name_key(name) == NO_LEAGUE:
        fault = "that word means no league at all"
    else:
        return name
    raise BadInput(f"{quoted(raw)} can't name a league: {fault}.", "Use another name.")


@dataclass(eq=False)
class League:
    ids: list[str]  # several, if two laptops' leagues were found to be one
    name: str
    first_terms: Terms
    closings: dict[str, Closing] = field(default_factory=dict)  # by the event's id, as are these
    changes: dict[str, Changed] = field(default_factory=dict)
    bonuses: dict[str, Bonus] = field(default_factory=dict)
    upgraded: datetime | None = None
    is_removed: bool = False
    has_own_rules: bool = False  # this laptop's file of their name, if any, is another one

    @property
    def id(self) -> str:
        return self.ids[0]

    @property
    def terms(self) -> Terms:
        """As they stand."""
        return next((each.terms for each in reversed(self.changes.values())), self.first_terms)

    @property
    def is_match(self) -> bool:
        return bool(_MATCH.fullmatch(self.name))


def leagues_from(events: Iterable[LeagueEvent]) -> list[League]:
    """From events in order, with any that were removed."""
    by_id: dict[str, League] = {}
    for event in events:
        apply_event(event, by_id)
    return sorted(set(by_id.values()), key=lambda each: (name_key(each.name), min(each.ids)))


def apply_event(event: LeagueEvent, by_id: dict[str, League]) -> League | None:
    """Gives the league that it changed."""
    change = event.change
    if isinstance(change, Founded):
        by_id.setdefault(event.league, League([event.league], change.name, change.terms))
    if (league := by_id.get(event.league)) is None:
        return None
    match change:
        case Founded(_, terms):  # format 2 let two laptops found a league under one id
            league.first_terms, league.is_removed = terms, False
        case Renamed(name):
            league.name = name
        case Settled(name, terms, joins):
            league.name, league.first_terms, league.is_removed = name, terms, False
            for uuid in joins:
                if (other := by_id.get(uuid, league)) is not league:
                    league.ids += other.ids
                    league.closings |= other.closings
                    league.bonuses |= other.bonuses
                    league.upgraded = league.upgraded or other.upgraded
                    by_id.update(dict.fromkeys(other.ids, league))
        case Closed(ends, since):
            league.closings[event.id] = Closing(ends or event.at, since)
        case Changed():
            league.changes[event.id] = change
        case Bonus():
            league.bonuses[event.id] = change
        case Upgraded():
            league.upgraded = event.at
        case Reopened(of):
            for key in of:
                for entries in (league.closings, league.changes, league.bonuses):
                    entries.pop(key, None)
        case Removed():
            league.is_removed = True
    return league
