"""What is done to a league, as it is stored and exported, and what it all comes to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from cheat_ref.game.stored import Stored
from cheat_ref.ledger.codec import StoredRules, decode_rules
from cheat_ref.ledger.records import Uuid
from cheat_ref.support.dates import read_moment
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import is_safe, loose_key, name_key, quoted

NO_LEAGUE = "none"  # as it is typed
MOST_OF_A_TARGET = 1_000_000
_LONGEST_NAME = 40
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


class Closed(Stored):
    """The season ends at the time of the event."""


class Reopened(Stored):
    of: tuple[Uuid, ...]  # the closings that it takes back


class Removed(Stored):
    pass


LeagueChange: TypeAlias = Founded | Renamed | Closed | Reopened | Removed


class LeagueEvent(Struct, frozen=True):
    id: Uuid
    at: datetime
    league: Uuid
    change: LeagueChange


def decode_league_event(data: object) -> LeagueEvent:
    """Raises one of `codec.MALFORMED` if it is no such thing."""
    event = msgspec.convert(data, LeagueEvent)
    read_moment(event.at.isoformat())
    if isinstance(event.change, Founded | Renamed):
        checked_league_name(event.change.name)
    if isinstance(event.change, Founded) and event.change.terms.rules:
        decode_rules(event.change.terms.rules)
    return event


def checked_league_name(raw: str) -> str:
    name = " ".join(raw.split())
    if not is_safe(name) or not loose_key(name).strip() or name.startswith("-"):
        fault = "it is empty, starts with a dash, or holds a control character"
    elif len(name) > _LONGEST_NAME:
        fault = f"it is longer than {_LONGEST_NAME} characters"
    elif name_key(name) == NO_LEAGUE:
        fault = "that word means no league at all"
    else:
        return name
    raise BadInput(f"{quoted(raw)} can't name a league: {fault}.", "Use another name.")


@dataclass(eq=False)
class League:
    ids: list[str]  # several, if two laptops' leagues came to have one name
    name: str
    terms: Terms
    closings: dict[str, datetime] = field(default_factory=dict)  # by the event's id
    is_removed: bool = False

    @property
    def id(self) -> str:
        return self.ids[0]


def leagues_from(events: Iterable[LeagueEvent]) -> list[League]:
    """Those that stand. It goes by the events' times alone, so laptops agree."""
    by_id: dict[str, League] = {}
    for event in sorted(events, key=lambda each: (each.at, each.id)):
        change = event.change
        if isinstance(change, Founded):
            by_id.setdefault(event.league, League([event.league], change.name, change.terms))
        if league := by_id.get(event.league):
            _apply(event, league)
            _join_namesake(league, by_id)
    standing = {each for each in by_id.values() if not each.is_removed}
    return sorted(standing, key=lambda each: name_key(each.name))


def _apply(event: LeagueEvent, league: League) -> None:
    match event.change:
        case Founded(_, terms):
            league.terms, league.is_removed = terms, False
        case Renamed(name):
            league.name = name
        case Closed():
            league.closings[event.id] = event.at
        case Reopened(of):
            league.closings = {key: at for key, at in league.closings.items() if key not in of}
        case Removed():
            league.is_removed = True


def _join_namesake(league: League, by_id: dict[str, League]) -> None:
    for other in set(by_id.values()) - {league}:
        is_namesake = name_key(other.name) == name_key(league.name)
        if is_namesake and not (other.is_removed or league.is_removed):
            league.ids += other.ids
            league.closings |= other.closings
            by_id.update(dict.fromkeys(other.ids, league))
