"""What renames, merges and unmerges come to. It depends on no order but that of their times.

So laptops that have heard of the same changes agree, however they heard. Players are row ids here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from cheat_ref.game.deal import LONGEST_NAME
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.support.text import name_key


class Identities:
    """`players` have their first names. `met` says whether two groups of them shared a game."""

    def __init__(
        self,
        players: Mapping[int, Person],
        events: Sequence[PlayerEvent],
        met: Callable[[Iterable[int], Iterable[int]], object],
    ) -> None:
        self._met = met
        self.parents: dict[int, int] = {}  # whom each merged player is merged into
        self.names: dict[int, str] = {}
        self.wanted: dict[int, str] = {}  # for those whose latest name is another's
        self.barred: list[tuple[int, int]] = []  # merges of players who shared a game
        rows = {person.id: row for row, person in players.items()}
        had = {row: [players[row].name] for _, row in sorted(rows.items())}
        renamed_at: dict[int, int] = {}
        known = (each for each in events if each.player.id in rows and each.other.id in rows)
        for at, event in enumerate(known):
            player, other = rows[event.player.id], rows[event.other.id]
            if event.kind == "rename":
                had[player].append(event.other.name)
                renamed_at[player] = at
            elif event.kind == "merge":
                self._merge(player, other)
            elif event.kind == "unmerge":
                self._part(player, other)
        self._give_names(had, renamed_at)

    def root(self, player: int) -> int:
        while player in self.parents:
            player = self.parents[player]
        return player

    def _group(self, player: int) -> set[int]:
        root = self.root(player)
        return {root, *(each for each in self.parents if self.root(each) == root)}

    def _have_met(self, one: int, other: int) -> bool:
        return bool(self._met(self._group(one), self._group(other)))

    def _part(self, one: int, other: int) -> None:
        self.parents = {a: b for a, b in self.parents.items() if {a, b} != {one, other}}
        self.barred = [pair for pair in self.barred if {*pair} != {one, other}]

    def _merge(self, player: int, into: int) -> None:
        """It overrules any earlier merge of this player, and one that goes the other way."""
        if into == player:
            return
        before = dict(self.parents)
        self.parents.pop(player, None)
        if self.root(into) == player:
            below = into
            while self.parents[below] != player:
                below = self.parents[below]
            del self.parents[below]
        if self._have_met(player, into):
            self.parents = before
            self.barred.append((player, into))
        else:
            self.parents[player] = into

    def _give_names(self, had: Mapping[int, list[str]], renamed_at: Mapping[int, int]) -> None:
        """A name goes to whoever has always had it, or else to whoever took it last."""

        def is_first_name(player: int) -> bool:
            return name_key(had[player][0]) == name_key(had[player][-1])

        order = sorted(had, key=lambda each: (not is_first_name(each), -renamed_at.get(each, 0)))
        holders: dict[str, int] = {}
        for player in order:
            holders.setdefault(name_key(had[player][-1]), player)
        for player in order:
            wanted = had[player][-1]
            holder = holders[name_key(wanted)]
            self.names[player] = wanted
            if holder == player:
                continue
            stem = wanted[: LONGEST_NAME - 8].strip()
            numbered = (f"{stem} ({nth})" for nth in range(2, len(had) + 2))
            names = (*reversed(had[player]), *numbered)
            self.names[player] = next(name for name in names if name_key(name) not in holders)
            holders[name_key(self.names[player])] = player
            self.wanted[player] = wanted
            # Renamed on one laptop to what they were always called on another.
            is_free = player not in self.parents and self.root(holder) != player
            if is_first_name(holder) and is_free and not self._have_met(player, holder):
                self.parents[player] = holder
