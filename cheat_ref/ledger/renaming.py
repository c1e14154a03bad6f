"""Renaming, merging and hiding players on this laptop. All inside `ledger.writing()`."""

from cheat_ref.game.deal import checked_name
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.deeds import ChangePlayer
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.player_events import PlayerChange, PlayerEvent
from cheat_ref.ledger.players import Players
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import command_line, joined, name_key

_OPPOSITES: dict[PlayerChange, PlayerChange] = {
    "merge": "unmerge",
    "unmerge": "merge",
    "hide": "unhide",
    "unhide": "hide",
}


def rename(players: Players, old: str, new: str) -> PlayerEvent:
    player, name = players.named(old), checked_name(new)
    holder = players.by_name(name)
    if holder and holder.id != player.id:
        advice = (
            f"If they are one person: {command_line('players merge', player.name, holder.name)}"
        )
        if holder.counts_as == player.id:
            advice = (
                f"To merge the other way, first: {command_line('players unmerge', holder.name)}"
            )
        raise BadInput(f"There is already a player called {holder.name}.", advice)
    return make(players, "rename", player.person, Person(player.uuid, name))


def merge(players: Players, source: str, target: str) -> PlayerEvent:
    player, other = players.named(source), players.named(target)
    if player.counts_as == other.counts_as:
        raise BadInput(f"{player.name} and {other.name} are the same player already.")
    if player.merged_into is not None:
        advice = f"First: {command_line('players unmerge', player.name)}"
        raise BadInput(f"{player.name} is already merged into {player.shown}.", advice)
    if shared := players.shared_game(player.name, other.name):
        raise BadInput(
            f"{player.name} and {other.name} both played in game {shared}, so they can't be "
            "the same person.",
            "To change a name instead: cheat-ref players rename OLD NEW",
        )
    return make(players, "merge", player.person, other.person)


def unmerge(players: Players, name: str) -> PlayerEvent:
    player = players.named(name)
    if player.merged_into is None:
        merged = [each.name for each in players.all() if each.merged_into == player.id]
        advice = f"Name the one to split off: {joined(merged, 'or')}." if merged else ""
        raise BadInput(f"{player.name} hasn't been merged into anyone.", advice)
    return make(players, "unmerge", player.person, players.by_row(player.merged_into).person)


def hide(players: Players, name: str, is_hidden: bool) -> PlayerEvent:
    player = players.by_row(players.named(name).counts_as)
    if is_hidden == (player.name in players.hidden()):
        raise BadInput(f"{player.name} is {'hidden already' if is_hidden else 'not hidden'}.")
    return make(players, "hide" if is_hidden else "unhide", player.person, player.person)


def make(players: Players, kind: PlayerChange, player: Person, other: Person) -> PlayerEvent:
    """A change that has been checked."""
    _pin_clashes(players, {name_key(player.name), name_key(other.name)})
    event = _store(players, kind, player, other)
    players.settle()
    return event


def reverse_of(event: PlayerEvent) -> ChangePlayer:
    if event.kind == "rename":
        return ChangePlayer("rename", event.other, event.player)
    return ChangePlayer(_OPPOSITES[event.kind], event.player, event.other)


def _pin_clashes(players: Players, names: set[str]) -> None:
    """Make events of how a clash over one of these names was settled, so that it stays so."""
    for row, wanted in players.identities().wanted.items():
        player = players.by_row(row)
        if names & {name_key(wanted), name_key(player.name)}:
            _store(players, "rename", Person(player.uuid, wanted), player.person)
            if player.merged_into is not None:
                _store(players, "merge", player.person, players.by_row(player.merged_into).person)


def _store(players: Players, kind: PlayerChange, player: Person, other: Person) -> PlayerEvent:
    event = PlayerEvent(new_uuid(), players.changes.next_moment(), kind, player, other)
    players.changes.add(event)
    return event
