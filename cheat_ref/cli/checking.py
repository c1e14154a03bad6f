"""`check`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from cheat_ref.cli.common_options import reports
from cheat_ref.cli.context import user_paths
from cheat_ref.cli.output import REFUSED, Data, Output, refusal_json
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.view import view
from cheat_ref.language.transcript import LONGEST_EXPORT_LINE, Replay, replay, split_games
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.files import bounded_lines, open_text
from cheat_ref.support.text import counted, joined, truthy
from cheat_ref.wording.blocks import Complaint, Notice
from cheat_ref.wording.citation import cited


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(), metavar="FILE...")
@reports
def check(files: tuple[str, ...]) -> Output:
    """Replay transcripts without storing them. FILE may be - for standard input."""
    refused = False
    for path in user_paths(files):
        name = str(path)
        for number, (game, refusal, refused_play) in enumerate(_replays(path), 1):
            if refusal and game:
                cited(refusal, game, refused_play)
            refused |= refusal is not None
            yield Data({**refusal_json(refusal), "state": partial(_state, game)})
            if refusal:
                where = f"{name}, line {refusal.line}: " if refusal.line else ""
                refusal.message = where + refusal.message
                yield Complaint(refusal)
            elif game:
                yield Notice(f"✓ {name}, game {number}: {_summary(game)}", indent=2)
    if refused:
        raise click.exceptions.Exit(REFUSED)


def _replays(path: Path) -> Iterator[Replay]:
    try:
        with open_text(path) as file:
            games = split_games(bounded_lines(file, LONGEST_EXPORT_LINE), path.parent)
            first = next(games, None)
            if first is None:
                advice = "A game starts like: players: Ann, Bo, Cy"
                raise BadInput(f"{path} holds no games.", advice)
            yield replay(first)
            yield from map(replay, games)
    except Refusal as refusal:
        yield Replay(None, refusal)


def _state(game: LiveGame | None) -> object:
    return game and view(game.table, truth=True).as_json()


def _summary(game: LiveGame) -> str:
    table = game.table
    winners = joined(table.names[seat] for seat, place in table.places.items() if place == 1)
    ending = f"{winners} won" if winners else "finished" if table.final_places else "abandoned"
    facts = (counted(len(game.steps), "statement"), table.has_gaps and "with gaps")
    return f"{', '.join(truthy(facts))}, {ending if table.over else 'unfinished'}."
