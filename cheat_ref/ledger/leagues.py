"""Finding leagues, changing them, and which one is in use."""

import re
from collections.abc import Iterable
from datetime import timedelta
from itertools import count

from cheat_ref.ledger.changes import ChangeStore
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import (
    LONGEST_LEAGUE_NAME,
    NO_LEAGUE,
    Closed,
    League,
    LeagueChange,
    LeagueEvent,
    Renamed,
    Reopened,
    Settled,
    checked_league_name,
    decode_league_event,
    leagues_from,
)
from cheat_ref.ledger.listing import are_strangers_to
from cheat_ref.support.dates import now
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import did_you_mean, joined, name_key, quoted

IN_USE, WITH_OWN_RULES = "league", "leagues_with_own_rules"  # the keys of settings
_CLOCKS_MAY_DIFFER = timedelta(days=1)


class Leagues:
    """Changes must be made inside `ledger.writing()`.

    `league_names` is an index of the events, so that finding one league reads no other.
    """

    def __init__(self, ledger: Ledger, import_id: int | None = None) -> None:
        self._ledger = ledger
        self.changes = ChangeStore(ledger, "league", decode_league_event, import_id)

    def _from(self, events: Iterable[LeagueEvent]) -> list[League]:
        """Those that stand."""
        leagues = [league for league in leagues_from(events) if not league.is_removed]
        own = set(self._ledger.setting(WITH_OWN_RULES) or ())
        for league in leagues:
            league.has_own_rules = own.issuperset(league.ids)
        return leagues

    def all(self) -> list[League]:
        return self._from(self.changes.all())

    def names(self) -> list[str]:
        return self._ledger.column("SELECT DISTINCT name FROM league_names WHERE name NOT NULL")

    def any_name(self) -> str | None:
        """Of a league that is no match."""
        select = "SELECT name FROM league_names WHERE name NOT GLOB 'Match [0-9]*' LIMIT 1"
        name: str | None = self._ledger.value(select)
        return name

    def _all_ids(self, uuid: str) -> list[str]:
        """Of the league that has this one."""
        select = "SELECT a.uuid FROM league_names a JOIN league_names b USING (league)"
        return self._ledger.column(f"{select} WHERE b.uuid = ?", [uuid]) or [uuid]

    def by_id(self, uuid: str | None) -> League | None:
        found = self._from(self.changes.about(self._all_ids(uuid))) if uuid else []
        return found[0] if found else None

    def _ids_named(self, name: str) -> list[str]:
        key = name_key(name.encode(errors="replace").decode())
        return self._ledger.column("SELECT league FROM league_names WHERE name_key = ?", [key])

    def by_name(self, name: str) -> League | None:
        ids = self._ids_named(name)
        return self.by_id(ids[0]) if ids else None

    def named(self, name: str) -> League:
        if league := self.by_name(name):
            return league
        known = [each.name for each in self.all()]
        advice = did_you_mean(name, known) or "`cheat-ref league list` shows them all."
        raise BadInput(
            f"There is no league called {quoted(name)}.",
            advice if known else "To make one: cheat-ref league new NAME",
        )

    def chosen(self, name: str | None) -> League | None:
        """The one that is named, which may be `none`; or else the one in use."""
        if name is None:
            return self.by_id(self._ledger.setting(IN_USE))
        if name_key(name) == "all":
            return self.by_name(name)
        return None if name_key(name) == NO_LEAGUE else self.named(name)

    def for_game(self, name: str | None, players: Iterable[str]) -> League | None:
        """As `chosen`, but the league in use takes no game of people who are all new to it."""
        league = self.chosen(name)
        is_theirs = name or not league or not are_strangers_to(self._ledger, league.ids, players)
        return league if is_theirs else None

    def named_or_usual(self, name: str | None) -> League:
        """With no name, the league in use, or the only one."""
        if name is not None:
            return self.named(name)
        if usual := self.chosen(None):
            return usual
        known = self.all()
        if not known:
            raise BadInput("There are no leagues yet.", "To make one: cheat-ref league new NAME")
        if len(known) > 1:
            names = joined((each.name for each in known), "or")
            raise BadInput("Which league?", f"Name one: {names}.")
        return known[0]

    def free_name(self, raw: str, owner: League | None = None) -> str:
        """Refuses a name that is taken."""
        name = checked_league_name(raw)
        holder = self.by_name(name)
        if holder and not (owner and owner.id == holder.id):
            raise BadInput(f"There is already a league called {holder.name}.", "Use another name.")
        return name

    def numbered_name(self, name: str) -> str:
        """The first that is free of pub, pub (2), pub (3) and so on."""
        stem = re.sub(r" \(\d+\)$", "", name)
        short = stem[: LONGEST_LEAGUE_NAME - 8].strip()
        names = (stem if nth == 1 else f"{short} ({nth})" for nth in count(1))
        return next(each for each in names if not self._ids_named(each))

    def keep_own_rules(self, leagues: Iterable[League]) -> None:
        """From now on they go by the copy that they kept, and by no file."""
        if ids := [uuid for league in leagues for uuid in league.ids]:
            own = self._ledger.setting(WITH_OWN_RULES) or ()
            self._ledger.remember(WITH_OWN_RULES, sorted({*own, *ids}))

    def change(self, league: str, change: LeagueChange) -> str:
        """Make an event, which comes after every one so far, and give its id."""
        event = LeagueEvent(new_uuid(), self.changes.next_moment(), league, change)
        self.changes.add(event)
        joins = change.joins if isinstance(change, Settled) else ()
        ids = {each for uuid in (league, *joins) for each in self._all_ids(uuid)}
        self._index(self.changes.about(ids))
        return event.id

    def _index(self, events: Iterable[LeagueEvent]) -> None:
        rows = []
        for league in leagues_from(events):
            names = (None, None) if league.is_removed else (league.name, name_key(league.name))
            rows += [(uuid, league.id, *names, league.terms.within) for uuid in league.ids]
        insert = "INSERT OR REPLACE INTO league_names VALUES (?, ?, ?, ?, ?)"
        self._ledger.execute_many(insert, rows)

    def index_all(self) -> None:
        """After events have come or gone in bulk."""
        self._ledger.execute("DELETE FROM league_names")
        self._index(self.changes.all())

    def settle(self) -> None:
        """Mend what other laptops' events can bring."""
        self.index_all()
        taken: set[str] = set()
        for league in self.all():
            self._end_seasons_by_now(league)
            if name_key(league.name) in taken:
                self.change(league.id, Renamed(self.numbered_name(league.name)))
            taken.add(name_key(league.name))

    def _end_seasons_by_now(self, league: League) -> None:
        """A closing from a clock that was ahead would take in games that are yet to be played."""
        for key, (ends, since) in league.closings.items():
            if ends > now() + _CLOCKS_MAY_DIFFER:
                self.change(league.id, Reopened((key,)))
                self.change(league.id, Closed(now(), since and min(since, now())))
