"""What is done to a league, as it is stored and exported, and what it all comes to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct

from cheat_ref.game.stored import Stored
from cheat_ref.ledger.codec import Json, StoredRules, decode_rules
from cheat_ref.ledger.records import Uuid
from cheat_ref.support.dates import read_moment
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import is_safe, loose_key, name_key, quoted

NO_LEAGUE = "none"  # as it is typed
MOST_OF_A_TARGET = 1_000_000
LONGEST_LEAGUE_NAME = 40
_Target: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_OF_A_TARGET)]


class Terms(Struct, frozen=True, omit_defaults=True):
    """What ends a season besides closing it by hand, and the league's house rules."""

    points: _Target | None = None
    games: _Target | None = None
    every: Literal["month", "year"] | None = None
    rules: StoredRules | None = None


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


class Closed(Stored):
    ends: datetime | None = None  # else at the event's time, which another clock may have put off
    since: datetime | None = None  # the last closing that its laptop knew of, if that was noted


class Reopened(Stored):
    of: tuple[Uuid, ...]  # the closings that it takes back


class Removed(Stored):
    pass


LeagueChange: TypeAlias = Founded | Renamed | Settled | Closed | Reopened | Removed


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
    read_moment(event.at.isoformat())
    change = event.change
    if isinstance(change, Founded | Renamed | Settled):
        checked_league_name(change.name)
    if isinstance(change, Founded | Settled) and change.terms.rules:
        decode_rules(change.terms.rules)
    if isinstance(change, Closed):
        for moment in filter(None, (change.ends, change.since)):
            read_moment(moment.isoformat())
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
    terms: Terms
    closings: dict[str, Closing] = field(default_factory=dict)  # by the event's id
    is_removed: bool = False
    has_own_rules: bool = False  # this laptop's file of their name, if any, is another one

    @property
    def id(self) -> str:
        return self.ids[0]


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
            league.terms, league.is_removed = terms, False
        case Renamed(name):
            league.name = name
        case Settled(name, terms, joins):
            league.name, league.terms, league.is_removed = name, terms, False
            for uuid in joins:
                if (other := by_id.get(uuid, league)) is not league:
                    league.ids += other.ids
                    league.closings |= other.closings
                    by_id.update(dict.fromkeys(other.ids, league))
        case Closed(ends, since):
            league.closings[event.id] = Closing(ends or event.at, since)
        case Reopened(of):
            league.closings = {key: at for key, at in league.closings.items() if key not in of}
        case Removed():
            league.is_removed = True
    return league
