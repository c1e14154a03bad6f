"""`players`."""

from collections import Counter
from collections.abc import Callable

import click

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import chosen_ledger
from cheat_ref.cli.output import Data, Output, accepted
from cheat_ref.league.race import honours
from cheat_ref.ledger import deeds, renaming
from cheat_ref.ledger.deeds import Deed
from cheat_ref.ledger.listing import list_games
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.players import Players
from cheat_ref.support.text import command_line
from cheat_ref.views.scores import champion_news
from cheat_ref.wording.blocks import Grid, Notice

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
def players(ctx: click.Context) -> Output:
    """List, rename, merge and hide players. Every total follows at once."""
    if ctx.invoked_subcommand is None:
        yield from _listing()


@players.command("list", epilog="Example: cheat-ref players list")
@reports
def list_players() -> Output:
    """List everyone, with the names that are merged into them."""
    return _listing()


def _listing() -> Output:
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
    yield Data({"players": rows})
    if listed:
        yield Grid(
            ("Player", ">Games", "Also known as"),
            (
                (
                    f"{p.name} (hidden)" if p.name in hidden else p.name,
                    games[p.name] - misdeals[p.name],
                    ", ".join(merged[p.id]),
                )
                for p in listed
                if not 0 < games[p.name] == misdeals[p.name]  # a name that was mistyped
            ),
        )
    else:
        yield Notice("No players yet. They are added as they play: cheat-ref play")


def _change(
    make: Callable[[Players], PlayerEvent], words: str, reverse: str, moves_games: bool = False
) -> Output:
    ledger = chosen_ledger()
    before = honours(ledger) if moves_games else None
    with ledger.writing():
        event = make(Players(ledger))
        deed = _DEEDS[event.kind].format(event.player.name, event.other.name)
        deeds.note(ledger, Deed(deed, [renaming.reverse_of(event)]))
    yield accepted(event.body())
    names = (event.player.name, event.other.name)
    yield Notice(words.format(*names))
    verb, *order = reverse.split()
    undoing = command_line(f"players {verb}", *(each.format(*names) for each in order))
    yield Notice(f"To reverse it: {undoing}", tone="faint")
    if before is not None:
        yield champion_news(before, honours(ledger))


@players.command(epilog="Example: cheat-ref players rename Bo Bob")
@click.argument("old", shell_complete=completion.players)
@click.argument("new")
@reports
def rename(old: str, new: str) -> Output:
    """Change a player's name, in every game."""
    return _change(
        lambda players: renaming.rename(players, old, new), "{0} is now {1}.", "rename {1} {0}"
    )


@players.command(epilog="Example: cheat-ref players merge Anne Ann")
@click.argument("source", metavar="FROM", shell_complete=completion.players)
@click.argument("target", metavar="INTO", shell_complete=completion.players)
@reports
def merge(source: str, target: str) -> Output:
    """Count one name's games as another's. Players who shared a game can't be merged."""
    return _change(
        lambda players: renaming.merge(players, source, target),
        "{0}'s games now count as {1}'s.",
        "unmerge {0}",
        moves_games=True,
    )


@players.command(epilog="Example: cheat-ref players unmerge Anne")
@click.argument("name", shell_complete=completion.players)
@reports
def unmerge(name: str) -> Output:
    """Give a merged name its own games back."""
    return _change(
        lambda players: renaming.unmerge(players, name),
        "{0} and {1} are two players again.",
        "merge {0} {1}",
        moves_games=True,
    )


@players.command(epilog="Example: cheat-ref players hide Ed")
@click.argument("name", shell_complete=completion.players)
@reports
def hide(name: str) -> Output:
    """Leave someone who no longer comes out of the standings. Their games still count."""
    words = "{0} is left out of the standings, except while leading a season, or with --all."
    return _change(lambda players: renaming.hide(players, name, True), words, "unhide {0}")


@players.command(epilog="Example: cheat-ref players unhide Ed")
@click.argument("name", shell_complete=completion.players)
@reports
def unhide(name: str) -> Output:
    """Put a hidden player back in the standings."""
    words = "{0} is back in the standings."
    return _change(lambda players: renaming.hide(players, name, False), words, "hide {0}")
