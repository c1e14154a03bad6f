"""What a command line names: the ledger, the game and files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cheat_ref.support import folders
from cheat_ref.support.errors import BadInput

if TYPE_CHECKING:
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
