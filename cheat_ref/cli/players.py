"""`players`."""

from collections import Counter
from collections.abc import Callable

import click

from cheat_ref.cli import completion
from cheat_ref.cli.champions import telling_champions
from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import chosen_ledger
from cheat_ref.cli.output import print_json, refusal_json, wants_json
from cheat_ref.ledger import deeds, renaming
from cheat_ref.ledger.deeds import Deed
from cheat_ref.ledger.listing import list_games
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.players import Players
from cheat_ref.support.text import command_line
from cheat_ref.terminal.screen import show

_DEEDS = {
    "rename": "the renaming of {0} to {1}",
    "merge": "the merging of {0} into {1}",
    "unmerge": "the splitting of {0} from {1}",
    "hide": "the hiding of {0}",
    "unhide": "the unhiding of {0}",
}


@click.group(invoke_without_command=True)
@reports
@click.pass_context
def players(ctx: click.Context) -> None:
    """List, rename, merge and hide players. Every total follows at once."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_players)


@players.command("list", epilog="Example: cheat-ref players list")
@reports
def list_players() -> None:
    """List everyone, with the names that are merged into them."""
    ledger = chosen_ledger()
    everyone, hidden = Players(ledger).people(), Players(ledger).hidden()
    dealt = list_games(ledger)
    games = Counter(seat.name for game in dealt for seat in game.seats)
    misdeals = Counter(seat.name for game in dealt if game.was_redealt for seat in game.seats)
    merged: dict[int, list[str]] = {each.id: [] for each in everyone if each.merged_into is None}
    for player in everyone:
        if player.merged_into:
            merged[player.counts_as].append(player.name)
    listed = [player for player in everyone if player.id in merged]
    if wants_json():
        rows = [
            {
                "name": p.name,
                "id": p.uuid,
                "games": games[p.name],
                "merged": merged[p.id],
                "hidden": p.name in hidden,
            }
            for p in listed
        ]
        print_json({"players": rows})
    elif listed:
        from cheat_ref.terminal.tables import show_table

        show_table(
            ("Player", ">Games", "Also known as"),
            (
                (
                    p.name + " (hidden)" * (p.name in hidden),
                    games[p.name] - misdeals[p.name],
                    ", ".join(merged[p.id]),
                )
                for p in listed
                if not 0 < games[p.name] == misdeals[p.name]  # a name that was mistyped
            ),
        )
    else:
        show("No players yet. They are added as they play: cheat-ref play")


def _change(make: Callable[[Players], PlayerEvent], words: str, reverse: str) -> None:
    ledger = chosen_ledger()
    with ledger.writing():
        event = make(Players(ledger))
        deed = _DEEDS[event.kind].format(event.player.name, event.other.name)
        deeds.note(ledger, Deed(deed, [renaming.reverse_of(event)]))
    if wants_json():
        print_json({**refusal_json(None), **event.body()})
        return
    names = (event.player.name, event.other.name)
    show(words.format(*names))
    verb, *order = reverse.split()
    undoing = command_line(f"players {verb}", *(each.format(*names) for each in order))
    show(f"To reverse it: {undoing}", tone="faint")


@players.command(epilog="Example: cheat-ref players rename Bo Bob")
@click.argument("old", shell_complete=completion.players)
@click.argument("new")
@reports
def rename(old: str, new: str) -> None:
    """Change a player's name, in every game."""
    _change(lambda players: renaming.rename(players, old, new), "{0} is now {1}.", "rename {1} {0}")


@players.command(epilog="Example: cheat-ref players merge Anne Ann")
@click.argument("source", metavar="FROM", shell_complete=completion.players)
@click.argument("target", metavar="INTO", shell_complete=completion.players)
@reports
def merge(source: str, target: str) -> None:
    """Count one name's games as another's. Players who shared a game can't be merged."""
    with telling_champions(chosen_ledger()):
        _change(
            lambda players: renaming.merge(players, source, target),
            "{0}'s games now count as {1}'s.",
            "unmerge {0}",
        )


@players.command(epilog="Example: cheat-ref players unmerge Anne")
@click.argument("name", shell_complete=completion.players)
@reports
def unmerge(name: str) -> None:
    """Give a merged name its own games back."""
    with telling_champions(chosen_ledger()):
        _change(
            lambda players: renaming.unmerge(players, name),
            "{0} and {1} are two players again.",
            "merge {0} {1}",
        )


@players.command(epilog="Example: cheat-ref players hide Ed")
@click.argument("name", shell_complete=completion.players)
@reports
def hide(name: str) -> None:
    """Leave someone who no longer comes out of the standings. Their games still count."""
    words = "{0} is left out of the standings, except while leading a season, or with --all."
    _change(lambda players: renaming.hide(players, name, True), words, "unhide {0}")


@players.command(epilog="Example: cheat-ref players unhide Ed")
@click.argument("name", shell_complete=completion.players)
@reports
def unhide(name: str) -> None:
    """Put a hidden player back in the standings."""
    words = "{0} is back in the standings."
    _change(lambda players: renaming.hide(players, name, False), words, "hide {0}")
