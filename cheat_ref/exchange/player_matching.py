"""Which of an export's players are ours.

A player's id is made from their first name, so two laptops' first Dads share one. They are one
person if they share a game or a change, or still go by one name, or the owner says so. If not, the
file's gets a parted id. Wherever two copies of a game or a change then differ in an id, the greater
stands, so every laptop comes to the same ids.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from cheat_ref.exchange.batch import ImportBatch
from cheat_ref.exchange.incoming import IncomingGame, Item, Likeness, Preamble
from cheat_ref.ledger import imports, log, renaming
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.identities import Identities
from cheat_ref.ledger.ids import is_from_text, is_parted, parted_id
from cheat_ref.ledger.player_events import FirstNames, PlayerEvent
from cheat_ref.ledger.players import Player
from cheat_ref.ledger.records import Record
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import name_key


class _NewIds:
    """For one side's players, in each game and change. `where` is its number or its id."""

    def __init__(self) -> None:
        self._shared: dict[tuple[object, str], str] = {}
        self._found: dict[str, set[str]] = defaultdict(set)

    def note(self, where: object, old: str, new: str) -> None:
        self._shared[where, old] = new
        self._found[old].add(new)

    def __contains__(self, old: str) -> bool:
        return old in self._found

    def of(self, where: object, ids: Sequence[str]) -> list[str]:
        """What the other side lacks goes the way of the rest, if that all went one way."""
        ways = (self._found.get(old, ()) for old in ids)
        usual = (min(way) if len(way) == 1 else old for old, way in zip(ids, ways, strict=True))
        new = [self._shared.get((where, old), each) for old, each in zip(ids, usual, strict=True)]
        return new if len(set(new)) == len(set(ids)) else list(ids)

    def people(self, where: object, people: Sequence[Person]) -> tuple[Person, ...]:
        ids = self.of(where, [person.id for person in people])
        return tuple(map(Person, ids, (person.name for person in people)))

    def event(self, event: PlayerEvent) -> PlayerEvent:
        player, other = self.people(event.id, (event.player, event.other))
        return event._replace(player=player, other=other)


class PlayerMatching:
    def __init__(self, batch: ImportBatch) -> None:
        self._batch, self._ledger, self._players = batch, batch.ledger, batch.players
        self._our_events = {event.id: event for event in self._players.events()}
        self._first_names = FirstNames()
        self._firsts: dict[str, Person] = {}  # by the file's id, as `FirstNames` gives them
        self._first_seen_in: dict[str, object] = {}
        self._ours, self._theirs = _NewIds(), _NewIds()
        self._unseen: list[Player] = []  # ours, of whom the file knows nothing

    def needs_survey(self, preamble: Preamble) -> bool:
        """Until someone's name changes, all who share an id share a name."""
        events = (*self._our_events.values(), *preamble.player_events)
        has_changes = any(each.kind in ("rename", "merge") for each in events)
        return has_changes and bool(self._players.names())

    def survey(self, preamble: Preamble, rest: Iterable[Item]) -> None:
        """Read a whole export, before any of it is stored."""
        by_row = {player.id: player for player in self._players.all()}
        seated = {
            game: [by_row[row] for row in rows]
            for game, rows in imports.seated_in_every_game(self._ledger).items()
        }
        for event in preamble.player_events:
            ours = self._our_events.get(event.id)
            here = (self._players.by_uuid(each.id) for each in (ours.people if ours else ()))
            self._meet(event.id, list(event.people), event.id, list(filter(None, here)))
        with suppress(Refusal):  # it is met again when the file is stored
            for record in (item.record for item in rest if isinstance(item, IncomingGame)):
                numbers = (log.number_of(self._ledger, uuid) for uuid in sorted(record.ids))
                number = next(filter(None, numbers), 0)
                self._meet(record.uuid, record.opening.players, number, seated.get(number, []))
        seen = {player.id for player in by_row.values() if player.uuid in self._ours}
        self._take_new_ids(seated)
        seen |= set(self._ask_about_namesakes(self._names_in_file(preamble)))
        people = (each for each in self._players.people() if each.id in by_row)
        self._unseen = [player for player in people if player.id not in seen]

    def _meet(self, there: str, people: Sequence[Person], here: object, ours: list[Player]) -> None:
        """Those whom the file names in a game or a change, and those whom our copy of it names."""
        people = [person for person in people if person.id]
        for person in people:
            self._firsts.setdefault(person.id, self._first_names.meet(person))
            self._first_seen_in.setdefault(person.id, there)
        known = {person.id: self._players.by_uuid(person.id) for person in people if ours}
        others = [player for player in ours if player not in known.values()]
        for uuid, player in known.items():
            if player is None or player not in ours:
                key = name_key(self._firsts[uuid].name)
                player = next((p for p in others if name_key(p.first_name) == key), None)
                others = [each for each in others if each != player]
            if player:
                parted = max(filter(is_parted, (uuid, player.uuid)), default=None)
                self._theirs.note(there, uuid, parted or uuid)
                self._ours.note(here, player.uuid, parted or player.uuid)

    def _take_new_ids(self, seated: dict[int, list[Player]]) -> None:
        """For our players whom another laptop has parted from their namesakes."""
        ledger, players, import_id = self._ledger, self._players, self._batch.id

        def enrol(old: Sequence[Person], new: Sequence[Person]) -> None:
            for was, now in zip(old, new, strict=True):
                if player := players.by_uuid(was.id):
                    players.enrol(Person(now.id, player.first_name))

        is_changed = False
        for event in self._our_events.values():
            if (new := self._ours.event(event)) != event:
                enrol((event.player, event.other), (new.player, new.other))
                imports.replace_player_event(ledger, import_id, event, new)
                is_changed = True
        for number, table in seated.items():
            ids = [player.uuid for player in table]
            if self._ours.of(number, ids) != ids:
                old = log.load(ledger, number)
                people = self._ours.people(number, old.opening.players)
                enrol(old.opening.players, people)
                record = old.revised(replace(old.opening, players=people))
                imports.replace_game(ledger, import_id, old, record)
                is_changed = True
        if is_changed:
            players.clear_away()
            self._batch.report.is_changed = True

    def _names_in_file(self, preamble: Preamble) -> dict[str, str]:
        """What the file's own scoreboard calls each of them."""
        people = dict(enumerate(Person(uuid, first.name) for uuid, first in self._firsts.items()))
        found = Identities(people, preamble.player_events, met=lambda some, others: False)
        return {person.id: found.names[found.root(row)] for row, person in people.items()}

    def _ask_about_namesakes(self, names: dict[str, str]) -> Iterator[int]:
        """Gives those of ours who are the file's, though no game or change shows it."""
        for uuid, name in names.items():
            ours = self._players.by_uuid(uuid)
            if ours is None and not is_from_text(uuid):  # format 1's ids were random
                ours = self._players.by_uuid(self._firsts[uuid].id)
            if ours is None or uuid in self._theirs:
                continue
            if is_parted(uuid) or self._is_one_person(ours, name):
                yield ours.id
            else:
                new = parted_id(f"player {uuid} of {self._first_seen_in[uuid]}")
                self._theirs.note(None, uuid, new)

    def _is_one_person(self, ours: Player, name: str) -> bool:
        if name_key(name) in (name_key(ours.name), name_key(ours.shown)):
            return True
        question = (
            f"{ours.shown} here and {name} in the file were both first called {ours.first_name}, "
            "but the two laptops share no game of theirs. Are they the same person?"
        )
        return self._batch.are_same(Likeness("players", f"player {ours.shown}", question))

    def own_event(self, event: PlayerEvent) -> PlayerEvent:
        return self._theirs.event(event)

    def own_record(self, record: Record) -> Record:
        if self._firsts:
            people = self._theirs.people(record.uuid, record.opening.players)
            record.opening = replace(record.opening, players=people)
        return record

    def keep_names(self) -> Iterator[str]:
        """Give back the name of anyone of ours whose name the file gave to someone else."""
        players = self._players
        if self._unseen:
            players.settle()
        renames = (each for each in self._our_events.values() if each.kind == "rename")
        taken_names = {name_key(each.other.name) for each in renames}
        for was in self._unseen:
            now, holder = players.by_uuid(was.uuid), players.by_name(was.name)
            was_renamed = name_key(was.name) in taken_names
            if not (now and holder and was_renamed) or holder.counts_as == now.counts_as:
                continue
            question = (
                f"{was.first_name} here and {holder.first_name} in the file were both renamed "
                f"{was.name}. Are they the same person?"
            )
            may_be_one = not players.have_met(now.name, holder.name)
            likeness = Likeness("players", f"player {was.name}", question)
            if may_be_one and self._batch.are_same(likeness):
                renaming.make(players, "merge", now.person, holder.person)
            else:
                renaming.make(players, "rename", now.person, was.person)
                yield f"The file's {was.name} is called {players.by_row(holder.id).name} here."
