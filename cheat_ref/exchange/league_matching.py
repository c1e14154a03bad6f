"""Which of a file's leagues are ours. A laptop can't change a league that it has never seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cheat_ref.exchange.incoming import AreSame, Likeness
from cheat_ref.league.race import terms_words
from cheat_ref.league.seasons import champions, seasons_of
from cheat_ref.ledger.amendments import Amend
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.ids import id_from
from cheat_ref.ledger.league_events import Founded, League, LeagueEvent, Renamed, Settled, Terms
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.records import Event, Record
from cheat_ref.ledger.stored_rules import decode_rules
from cheat_ref.support.text import name_key


class LeagueMatching:
    """Stores the file's events at once. `finish` comes after its games."""

    def __init__(self, ledger: Ledger, import_id: int, events: Sequence[LeagueEvent]) -> None:
        self._ledger, self._leagues = ledger, Leagues(ledger, import_id)
        ours, theirs = _foundings(self._leagues.changes.all()), _foundings(events)
        self._ids = _own_ids(ours, theirs)
        self._are_ids_ours = all(there == here for there, here in self._ids.items())
        heard_of = {event.id for event in events}
        self._unseen = [
            league
            for league in self._leagues.all()
            if not all(heard_of.issuperset(ours[uuid]) for uuid in league.ids)
        ]
        self._new_ids = set(self._ids.values()) - set(ours)
        self.changes = sum([self._leagues.changes.add(self._own_event(event)) for event in events])
        self._leagues.index_all()

    def _own(self, league: str) -> str:
        return self._ids.get(league, league)

    def _own_event(self, event: LeagueEvent) -> LeagueEvent:
        change = event.change
        if isinstance(change, Settled):
            change = replace(change, joins=tuple(map(self._own, change.joins)))
        return replace(event, league=self._own(event.league), change=change)

    def own_record(self, record: Record) -> Record:
        """The game, with its league under the id that this ledger has for it."""
        if self._are_ids_ours:
            return record

        def own(event: Event) -> Event:
            if isinstance(event.said, Amend) and isinstance(event.said.league, str):
                return replace(event, said=replace(event.said, league=self._own(event.said.league)))
            return event

        league = record.opening.league
        opening = replace(record.opening, league=league and self._own(league))
        return record.revised(opening, map(own, record.events))

    def newcomers(self) -> list[League]:
        return [each for each in self._leagues.all() if self._new_ids.issuperset(each.ids)]

    def finish(self, are_same: AreSame) -> Iterator[str]:
        """Keep our leagues as they were, and tell what became of any namesake."""
        leagues = self._leagues
        standing = {uuid: league for league in leagues.all() for uuid in league.ids}
        for was in self._unseen:
            now = standing.get(was.id)
            if now is None or (now.name, now.first_terms) != (was.name, was.first_terms):
                leagues.change(was.id, Settled(was.name, was.first_terms))
                yield f"The league {was.name} stays as it is here, which the file knew nothing of."
        by_name = {name_key(league.name): league for league in self._unseen}
        for theirs in leagues.all():
            ours = by_name.get(name_key(theirs.name))
            if ours and ours.id not in theirs.ids:
                yield from self._meet(ours, theirs, are_same)
        leagues.settle()

    def _meet(self, ours: League, theirs: League, are_same: AreSame) -> Iterator[str]:
        leagues, join = self._leagues, Settled(ours.name, ours.first_terms, tuple(theirs.ids))
        name = leagues.numbered_name(theirs.name)
        leagues.change(theirs.id, Renamed(name))
        if self._new_ids.issuperset(theirs.ids) and not ours.is_match:
            doubt = self._doubt(ours, theirs, join)
            question = (
                f"The file has a league called {ours.name}, which its laptop made for itself. "
                f"{doubt} Is it the same league? If so the terms here stand, and if not it "
                f"becomes {name}."
            )
            if not doubt or are_same(Likeness("leagues", f"league {ours.name}", question)):
                leagues.change(ours.id, join)
                return
        yield f"The file's {theirs.name} is not the one here, and is now called {name}."

    def _doubt(self, ours: League, theirs: League, join: Settled) -> str:
        """Why it matters whether they are one, if it does."""
        if _gist(ours.terms) != _gist(theirs.terms):
            there, here = _terms_words(theirs.terms), _terms_words(ours.terms)
            if there == here:
                return "Its house rules differ from those here."
            return f"There it is {there}; here, {here}."
        with self._ledger.rehearsing():
            before = seasons_of(self._ledger, self._leagues.by_id(ours.id) or ours)
            self._leagues.change(ours.id, join)
            after = champions(seasons_of(self._ledger, self._leagues.by_id(ours.id) or ours))
        is_cut_short = theirs.closings and before[-1].scored and before[-1].number in after
        is_kept = champions(before).items() <= after.items() and not is_cut_short
        return "" if is_kept else "Joining them would change who is champion here."


def _foundings(events: Sequence[LeagueEvent]) -> dict[str, list[str]]:
    """The ids of the events that founded each league."""
    found = defaultdict(list)
    for event in events:
        if isinstance(event.change, Founded):
            found[event.league].append(event.id)
    return found


def _own_ids(ours: dict[str, list[str]], theirs: dict[str, list[str]]) -> dict[str, str]:
    """A league is known by its founding, since format 2 made its id from its name."""
    by_founding = {event: league for league, events in ours.items() for event in events}
    ids = {}
    for league, events in theirs.items():
        known = next((by_founding[event] for event in events if event in by_founding), None)
        ids[league] = known or (id_from(f"league {events[0]}") if league in ours else league)
    return ids


def _gist(terms: Terms) -> object:
    rule_sets = (each and decode_rules(each).options for each in (terms.rules, terms.scoring))
    return replace(terms, rules=None, scoring=None), *rule_sets


def _terms_words(terms: Terms) -> str:
    return terms_words(terms) + (f", under the {terms.rules.name} rules" if terms.rules else "")


def changes_to_leagues(before: Sequence[League], after: Sequence[League]) -> Iterator[str]:
    """Those that another laptop made, knowing the league."""
    by_id = {uuid: league for league in after for uuid in league.ids}
    for old in before:
        new = by_id.get(old.id)
        if new is None:
            yield f"The league {old.name} was removed on another laptop. Its games are kept."
            continue
        if new.name != old.name:
            yield f"The league {old.name} is now called {new.name}."
        if _gist(new.terms) != _gist(old.terms):
            terms = _terms_words(new.terms)
            yield f"The league {new.name} was changed on another laptop, and is now {terms}."
