"""Finding leagues, changing them, and which one is in use."""

import json
from itertools import count

from cheat_ref.ledger.codec import MALFORMED, dump_json
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.ids import id_from, new_uuid
from cheat_ref.ledger.league_events import (
    NO_LEAGUE,
    Founded,
    League,
    LeagueChange,
    LeagueEvent,
    Renamed,
    Terms,
    checked_league_name,
    decode_league_event,
    leagues_from,
)
from cheat_ref.support.dates import now_after
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import did_you_mean, name_key, quoted

_IN_USE = "league"


class Leagues:
    """Changes must be made inside `ledger.writing()`."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def events(self) -> list[LeagueEvent]:
        try:
            rows = self._ledger.rows("SELECT body FROM league_events")
            events = [decode_league_event(json.loads(body)) for (body,) in rows]
        except MALFORMED as error:
            raise self._ledger.damaged(error) from None
        return sorted(events, key=lambda each: (each.at, each.id))

    def all(self) -> list[League]:
        return leagues_from(self.events())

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
            return self.by_id(self._ledger.setting(_IN_USE))
        means_none = name_key(name) == NO_LEAGUE or (
            name_key(name) == "all" and not self.by_name(name)
        )
        return None if means_none else self.named(name)

    def use(self, league: League | None) -> None:
        self._ledger.remember(_IN_USE, league and league.id)

    def found(self, name: str, terms: Terms) -> League:
        """Its id comes from its name, so the same league made on two laptops is one."""
        name, taken = self._free_name(name), {event.league for event in self.events()}
        ids = (id_from(f"league {nth} {name_key(name)}") for nth in count(1))
        self.change(next(each for each in ids if each not in taken), Founded(name, terms))
        return self.named(name)

    def rename(self, league: League, name: str) -> League:
        name = self._free_name(name, league)
        self.change(league.id, Renamed(name))
        return self.named(name)

    def _free_name(self, raw: str, owner: League | None = None) -> str:
        name = checked_league_name(raw)
        holder = self.by_name(name)
        if holder and not (owner and owner.id == holder.id):
            raise BadInput(f"There is already a league called {holder.name}.", "Use another name.")
        return name

    def change(self, league: str, change: LeagueChange) -> None:
        at = now_after(event.at for event in self.events())
        self.store(LeagueEvent(new_uuid(), at, league, change))
        self.settle()

    def store(self, event: LeagueEvent, import_id: int | None = None) -> bool:
        """False if it was here already. The views follow at the next `settle`."""
        if self._ledger.value("SELECT 1 FROM league_events WHERE uuid = ?", [event.id]):
            return False
        values = [event.id, dump_json(event), import_id]
        self._ledger.execute("INSERT INTO league_events VALUES (?, ?, ?)", values)
        return True

    def settle(self) -> None:
        """Bring the names that the views show into line with the events."""
        rows = [(uuid, league.name) for league in self.all() for uuid in league.ids]
        self._ledger.execute("DELETE FROM league_names")
        self._ledger.execute_many("INSERT INTO league_names VALUES (?, ?)", rows)
