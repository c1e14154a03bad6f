"""The options that many commands take."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

import click

from cheat_ref.cli import completion
from cheat_ref.cli.context import remember
from cheat_ref.cli.output import Output, deliver

F = TypeVar("F", bound=Callable[..., Any])


def combined(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several decorators as one."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _delivered(command: Callable[..., Output]) -> Callable[..., None]:
    return wraps(command)(lambda *arguments, **options: deliver(command(*arguments, **options)))


_remembered = partial(click.option, expose_value=False, callback=remember, is_eager=True)
db_option = _remembered("--db", hidden=True)
# For a command that yields its answer.
reports = combined(
    _remembered("--json", is_flag=True, help="Answer in JSON."), db_option, _delivered
)
game_option = _remembered(
    "--game", metavar="N", help="A game's number, or `last`; not the current game."
)
player_option = partial(click.option, metavar="NAME", shell_complete=completion.players)
rules_named = partial(click.option, metavar="NAME", shell_complete=completion.rule_sets)
names_argument = partial(click.argument, "names", nargs=-1, shell_complete=completion.players)
rules_option = rules_named("--rules", metavar="NAME_OR_FILE", help="Which rules.")
set_option = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    shell_complete=completion.option_keys,
    help="Change one rule. Repeatable.",
)
league_option = click.option(
    "--league", metavar="NAME", shell_complete=completion.leagues, help="Which league, or none."
)
date_option = click.option("--date", metavar="DATE", help="When it was played, if not now.")
friendly_option = click.option("--friendly", is_flag=True, help="Keep it, but don't score it.")
filter_options = combined(
    rules_named("--rules", help="Only games under these rules."),
    click.option("--tonight", is_flag=True, help="Only tonight's. A night ends at 5 a.m."),
    click.option("--since", metavar="DATE", help="From this date on."),
    click.option("--until", metavar="DATE", help="Up to and including this date."),
    click.option("--year", metavar="YEAR", help="Only this year's."),
    click.option("--month", metavar="MONTH", help="Only this month's: 2026-03, or March."),
    league_option,
    click.option("--season", metavar="N|all", help="Only one season of the league."),
)
standing_options = combined(
    rules_named("--scoring", help="Score every game by these rules."),
    click.option(
        "--min-games",
        type=click.IntRange(0),
        default=0,
        metavar="N",
        help="Leave out players with fewer.",
    ),
    click.option(
        "--sort",
        type=click.Choice(["points", "wins", "win-percent", "average", "rating", "games", "name"]),
        help="The order of the standings.",
    ),
)
