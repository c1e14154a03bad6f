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
    aliases = [each for each in everyone if each.merged_into]
    listed, rows = [], []
    for player in (each for each in everyone if each.merged_into is None):
        name = player.name
        merged = [each.name for each in aliases if each.counts_as == player.id]
        about = {"name": name, "id": player.uuid, "games": games[name], "merged": merged}
        listed.append(about | {"hidden": name in hidden})
        if not 0 < games[name] == misdeals[name]:  # a name that was mistyped
            label = f"{name} (hidden)" if name in hidden else name
            rows.append((label, games[name] - misdeals[name], ", ".join(merged)))
    yield Data({"players": listed})
    if listed:
        yield Grid(("Player", ">Games", "Also known as"), rows)
    else:
        yield Notice("No players yet. They are added as they play: cheat-ref play")


def _words(event: PlayerEvent) -> tuple[str, str]:
    """What `undo` calls a change, and what is said once it is made."""
    one, other = event.player.name, event.other.name
    match event.kind:
        case "rename":
            return f"the renaming of {one} to {other}", f"{one} is now {other}."
        case "merge":
            return f"the merging of {one} into {other}", f"{one}'s games now count as {other}'s."
        case "unmerge":
            done = f"{one} and {other} are two players again."
            return f"the splitting of {one} from {other}", done
        case "hide":
            unless = "except while leading a season, or with --all"
            return f"the hiding of {one}", f"{one} is left out of the standings, {unless}."
    return f"the unhiding of {one}", f"{one} is back in the standings."


def _change(make: Callable[[Players], PlayerEvent], moves_games: bool = False) -> Output:
    ledger = chosen_ledger()
    before = honours(ledger) if moves_games else {}
    with ledger.writing():
        event = make(Players(ledger))
        (deed, done), reverse = _words(event), renaming.reverse_of(event)
        deeds.note(ledger, Deed(deed, [reverse]))
    yield accepted(event.body())
    yield Notice(done)
    names = [reverse.player.name]
    if reverse.change in ("rename", "merge"):
        names.append(reverse.other.name)
    undoing = command_line(f"players {reverse.change}", *names)
    yield Notice(f"To reverse it: {undoing}", tone="faint")
    if moves_games:
        yield champion_news(before, honours(ledger))


@players.command(epilog="Example: cheat-ref players rename Bo Bob")
@click.argument("old", shell_complete=completion.players)
@click.argument("new")
@reports
def rename(old: str, new: str) -> Output:
    """Change a player's name, in every game."""
    return _change(lambda players: renaming.rename(players, old, new))


@players.command(epilog="Example: cheat-ref players merge Anne Ann")
@click.argument("source", metavar="FROM", shell_complete=completion.players)
@click.argument("target", metavar="INTO", shell_complete=completion.players)
@reports
def merge(source: str, target: str) -> Output:
    """Count one name's games as another's. Players who shared a game can't be merged."""
    return _change(lambda players: renaming.merge(players, source, target), moves_games=True)


@players.command(epilog="Example: cheat-ref players unmerge Anne")
@click.argument("name", shell_complete=completion.players)
@reports
def unmerge(name: str) -> Output:
    """Give a merged name its own games back."""
    return _change(lambda players: renaming.unmerge(players, name), moves_games=True)


@players.command(epilog="Example: cheat-ref players hide Ed")
@click.argument("name", shell_complete=completion.players)
@reports
def hide(name: str) -> Output:
    """Leave someone who no longer comes out of the standings. Their games still count."""
    return _change(lambda players: renaming.hide(players, name, True))


@players.command(epilog="Example: cheat-ref players unhide Ed")
@click.argument("name", shell_complete=completion.players)
@reports
def unhide(name: str) -> Output:
    """Put a hidden player back in the standings."""
    return _change(lambda players: renaming.hide(players, name, False))
