"""What a command line names: the ledger, the game and files."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cheat_ref.support import folders
from cheat_ref.support.errors import BadInput

if TYPE_CHECKING:
    from cheat_ref.language.name_lists import NameList
    from cheat_ref.ledger.database import Ledger


def remember(ctx: click.Context, param: click.Parameter, value: object) -> None:
    """Keep an option's value where any command can find it."""
    if value is not None and value is not False:
        ctx.meta[param.name or ""] = value


def user_path(text: str) -> Path:
    """A file name as it was typed."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on an unknown user


def user_paths(texts: Iterable[str]) -> list[Path]:
    """Files to read. Windows leaves it to the program to expand *.csv."""
    import glob

    paths = []
    for path in map(user_path, texts):
        found = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207
        paths += list(map(Path, found)) or [path]
    return paths


def ledger_path() -> Path:
    given = click.get_current_context().meta.get("db")
    return user_path(given) if given else folders.default_ledger()


def chosen_ledger() -> "Ledger":
    """Closed when the command ends."""
    from cheat_ref.ledger.access import open_ledger

    return click.get_current_context().with_resource(open_ledger(ledger_path()))


def typed_names(ledger: "Ledger", arguments: Sequence[str], date: str | None = None) -> "NameList":
    """The players that a command's arguments list, with the date from them or from --date."""
    from cheat_ref.language.name_lists import read_names
    from cheat_ref.ledger.players import Players

    listed = read_names(arguments, Players(ledger).names())
    if listed.date and date is not None:
        raise BadInput(f"The date is given twice: {listed.date}, and --date.", "Leave one out.")
    return listed if date is None else listed._replace(date=date)


def chosen_game() -> str | None:
    game: str | None = click.get_current_context().meta.get("game")
    return game


def check_target(path: Path, ledger: "Ledger", force: bool) -> None:
    """Refuse to write over anything by accident, and over the ledger at all."""
    from cheat_ref.ledger.access import check_is_no_side_file

    check_is_no_side_file(path)
    if path.is_dir():
        raise BadInput(f"{path} is a folder.", "Name a file.")
    if path.exists() and path.samefile(ledger.path):
        raise BadInput(f"{path} is the ledger itself.", "Name another file.")
    if path.exists() and not force:
        raise BadInput(f"{path} already exists.", "Add --force to replace it.")
    if not path.parent.is_dir():
        raise BadInput(f"There is no folder {path.parent}.", "Make it first, or name another.")


def check_is_not_emptied(path: Path, cause: str) -> None:
    """With nothing to write, even --force must not replace a file."""
    if path.is_file() and path.stat().st_size:
        raise BadInput(f"{cause}, so {path} was left as it is.", "To go on, name a new file.")
