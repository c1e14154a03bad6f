"""Shell completion of names and keys. It never creates or changes anything."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cheat_ref.support import folders
from cheat_ref.support.errors import CheatRefError

if TYPE_CHECKING:
    from cheat_ref.ledger.database import Ledger


def _starting(options: Iterable[str], typed: str) -> list[str]:
    found = [option for option in options if option.casefold().startswith(typed.casefold())]
    if os.environ.get("_CHEAT_REF_COMPLETE") == "bash_complete":  # bash alone doesn't quote them
        return [re.sub(r"([^\w=.-])", r"\\\1", option) for option in found]
    return found


def _in_ledger(
    ctx: click.Context, names: Callable[["Ledger"], Iterable[str]], typed: str
) -> list[str]:
    from cheat_ref.ledger.database import Ledger

    path = Path(ctx.meta.get("db") or folders.default_ledger())
    try:
        if path.is_file():
            with Ledger(path) as ledger:
                return _starting(names(ledger), typed)
    except (CheatRefError, OSError):
        pass
    return []


def players(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from cheat_ref.ledger.players import Players

    return _in_ledger(ctx, lambda ledger: (each.name for each in Players(ledger).people()), typed)


def leagues(ctx: click.Context, _: click.Parameter, typed: str) -> list[str]:
    from cheat_ref.ledger.leagues import Leagues

    return _in_ledger(ctx, lambda ledger: (each.name for each in Leagues(ledger).all()), typed)


def rule_sets(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from cheat_ref.rule_files import library

    return _starting((file.name for file in library.catalogue()), typed)


def option_keys(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from cheat_ref.game.options import OPTIONS

    return _starting((f"{key}=" for key in OPTIONS), typed)
