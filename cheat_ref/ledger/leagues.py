"""Finding leagues, changing them, and which one is in use."""

import json
import re
from collections.abc import Iterable
from datetime import timedelta
from itertools import count

from cheat_ref.ledger.codec import MALFORMED, dump_json
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import (
    LONGEST_LEAGUE_NAME,
    NO_LEAGUE,
    Closed,
    Founded,
    League,
    LeagueChange,
    LeagueEvent,
    Renamed,
    Reopened,
    Terms,
    checked_league_name,
    decode_league_event,
    in_order,
    leagues_from,
)
from cheat_ref.support.dates import now, now_after
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import did_you_mean, name_key, quoted

IN_USE, WITH_OWN_RULES = "league", "leagues_with_own_rules"  # the keys of settings
_CLOCKS_MAY_DIFFER = timedelta(days=1)


class Leagues:
    """Changes must be made inside `ledger.writing()`."""

    def __init__(self, ledger: Ledger, import_id: int | None = None) -> None:
        self._ledger = ledger
        self._import_id = import_id  # marks what is added, so that the import can be undone

    def events(self) -> list[LeagueEvent]:
        try:
            rows = self._ledger.rows("SELECT body FROM league_events")
            events = [decode_league_event(json.loads(body)) for (body,) in rows]
        except MALFORMED as error:
            raise self._ledger.damaged(error) from None
        return in_order(events)

    def ever(self) -> list[League]:
        """With those that were removed."""
        leagues, own = leagues_from(self.events()), set(self._ledger.setting(WITH_OWN_RULES) or ())
        for league in leagues:
            league.has_own_rules = own.issuperset(league.ids)
        return leagues

    def all(self) -> list[League]:
        return [league for league in self.ever() if not league.is_removed]

    def by_id(self, uuid: str | None) -> League | None:
        return next((each for each in self.all() if uuid in each.ids), None) if uuid else None

    def by_name(self, name: str) -> League | None:
        key = name_key(" ".join(name.split()))
        return next((each for each in self.all() if name_key(each.name) == key), None)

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
        means_none = name_key(name) == NO_LEAGUE or (
            name_key(name) == "all" and not self.by_name(name)
        )
        return None if means_none else self.named(name)

    def found(self, name: str, terms: Terms) -> League:
        name = self.free_name(name)
        self.change(new_uuid(), Founded(name, terms))
        return self.named(name)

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
        taken, short = {name_key(each.name) for each in self.all()}, stem[: LONGEST_LEAGUE_NAME - 8]
        names = (stem if nth == 1 else f"{short.strip()} ({nth})" for nth in count(1))
        return next(each for each in names if name_key(each) not in taken)

    def keep_own_rules(self, leagues: Iterable[League]) -> None:
        """From now on they go by the copy that they kept, and by no file."""
        if ids := [uuid for league in leagues for uuid in league.ids]:
            own = self._ledger.setting(WITH_OWN_RULES) or ()
            self._ledger.remember(WITH_OWN_RULES, sorted({*own, *ids}))

    def change(self, league: str, change: LeagueChange) -> None:
        self.add(league, change)
        self.settle()

    def add(self, league: str, change: LeagueChange) -> None:
        """It comes after every event so far. The views follow at the next `settle`."""
        at = now_after(event.at for event in self.events())
        self.store(LeagueEvent(new_uuid(), at, league, change))

    def store(self, event: LeagueEvent) -> bool:
        """False if it was here already."""
        if self._ledger.value("SELECT 1 FROM league_events WHERE uuid = ?", [event.id]):
            return False
        values = [event.id, dump_json(event), self._import_id]
        self._ledger.execute("INSERT INTO league_events VALUES (?, ?, ?)", values)
        return True

    def settle(self) -> None:
        """Mend what other laptops' events can bring, and give the views the names."""
        taken: set[str] = set()
        for league in self.all():
            self._end_seasons_by_now(league)
            if name_key(league.name) in taken:
                self.add(league.id, Renamed(self.numbered_name(league.name)))
            taken.add(name_key(league.name))
        self.name_in_views()

    def name_in_views(self) -> None:
        rows = [(uuid, league.name) for league in self.all() for uuid in league.ids]
        self._ledger.execute("DELETE FROM league_names")
        self._ledger.execute_many("INSERT INTO league_names VALUES (?, ?)", rows)

    def _end_seasons_by_now(self, league: League) -> None:
        """A closing from a clock that was ahead would take in games that are yet to be played."""
        for key, (ends, since) in league.closings.items():
            if ends > now() + _CLOCKS_MAY_DIFFER:
                self.add(league.id, Reopened((key,)))
                self.add(league.id, Closed(now(), since and min(since, now())))
