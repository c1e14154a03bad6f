"""The options that many commands take, and opening what they name."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cheat_ref.cli import completion
from cheat_ref.cli.remembered import remember
from cheat_ref.support import folders
from cheat_ref.support.errors import BadInput

if TYPE_CHECKING:
    from cheat_ref.ledger.database import Ledger

F = TypeVar("F", bound=Callable[..., Any])


def combined(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _remembered(*names: str, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, expose_value=False, callback=remember, is_eager=True, **settings)


db_option = _remembered("--db", hidden=True)
reports = combined(_remembered("--json", is_flag=True, help="Answer in JSON."), db_option)
game_option = _remembered(
    "--game", metavar="N", help="A game's number, or `last`; not the current game."
)
rules_option = click.option(
    "--rules", metavar="NAME_OR_FILE", shell_complete=completion.rule_sets, help="Which rules."
)
set_option = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    shell_complete=completion.option_keys,
    help="Change one rule. Repeatable.",
)
date_option = click.option("--date", metavar="DATE", help="When it was played, if not now.")
friendly_option = click.option("--friendly", is_flag=True, help="Keep it, but don't score it.")


def names_argument(required: bool) -> Callable[[F], F]:
    return click.argument("names", nargs=-1, required=required, shell_complete=completion.players)


def listed_names(arguments: Sequence[str]) -> list[str]:
    """`Ann Bo Cy`, `Ann, Bo, Cy` and `"Ann, Bo, Cy"` are all the same."""
    if len(arguments) == 1:
        return [name for name in arguments[0].split(",") if name.strip()]
    return [name.rstrip(",") for name in arguments if name != ","]


def user_path(text: str) -> Path:
    if sys.getfilesystemencoding() == "ascii":  # the reverse of how arguments are read there
        text = os.fsdecode(text.encode(errors="surrogateescape"))
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on an unknown user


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
    if path.is_dir():
        raise BadInput(f"{path} is a folder.", "Name a file.")
    if path.exists() and path.samefile(ledger.path):
        raise BadInput(f"{path} is the ledger itself.", "Name another file.")
    if path.exists() and not force:
        raise BadInput(f"{path} already exists.", "Add --force to replace it.")
    if not path.parent.is_dir():
        raise BadInput(f"There is no folder {path.parent}.", "Make it first, or name another.")
