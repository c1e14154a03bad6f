"""`record`, and the corrections: `amend`, `void` and `unvoid`."""

from collections.abc import Callable, Sequence

import click

from cheat_ref.cli import completion
from cheat_ref.cli.output import print_json, refusal_json, wants_json
from cheat_ref.cli.shared import (
    chosen_ledger,
    combined,
    date_option,
    friendly_option,
    listed_names,
    names_argument,
    reports,
    rules_option,
    set_option,
)
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import Selection, list_games
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Amend, Amendment, Places, Record, Unamend, Unvoid, Void
from cheat_ref.notation.reader import check_length
from cheat_ref.notation.results import Result, read_result
from cheat_ref.referee import openings, referee
from cheat_ref.rule_files import library
from cheat_ref.support import dates
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, name_key, safe
from cheat_ref.terminal.announcements import newcomers
from cheat_ref.terminal.screen import show

end_options = combined(
    click.option(
        "--winner",
        "winners",
        metavar="NAME",
        multiple=True,
        shell_complete=completion.players,
        help="Only the winner is known. Repeat for a tie.",
    ),
    click.option(
        "--loser",
        "losers",
        metavar="NAME",
        multiple=True,
        shell_complete=completion.players,
        help="Only the loser is known.",
    ),
)
reason_option = click.option("--reason", default="", metavar="TEXT", help="Kept with the game.")


def _result(
    ledger: Ledger, names: Sequence[str], winners: Sequence[str], losers: Sequence[str]
) -> Result:
    known = {name_key(player.name) for player in Players(ledger).all()}
    return read_result(names, winners, losers, known)


def _report(ledger: Ledger, number: int, deed: str, *hints: str) -> None:
    (game,) = list_games(ledger, Selection(numbers=(number,)))
    if wants_json():
        print_json({**refusal_json(None), **game.as_json()})
        return
    show(
        f"{deed} game {number} ({dates.date_words(game.night)}, {game.rules} rules): "
        f"{game.result_words}"
    )
    show(*hints, tone="faint")


@click.command()
@names_argument(required=True)
@end_options
@date_option
@rules_option
@set_option
@friendly_option
@reports
def record(
    names: tuple[str, ...],
    winners: tuple[str, ...],
    losers: tuple[str, ...],
    date: str | None,
    rules: str | None,
    settings: tuple[str, ...],
    friendly: bool,
) -> None:
    """Keep a result without its moves.

    NAMES are in finishing order, with Bo=Cy for a tie. With --winner or --loser, they are just
    everyone who played, and places that aren't known earn no points.
    """
    ledger, at = chosen_ledger(), dates.now()
    result = _result(ledger, listed_names(names), winners, losers)
    played = at if date is None else dates.read_date(date)
    opening = openings.result_only(result, library.load(rules, settings), played, friendly)
    remarks = newcomers(ledger, list(result))
    with ledger.writing():
        number = log.new_game(ledger, opening, at).number
    if not wants_json():
        show(*remarks, tone="warning")
    _report(ledger, number, "Recorded")


def _correct(
    game: str, deed: str, make: Callable[[Ledger, Record], Amendment], reverse: str
) -> None:
    ledger = chosen_ledger()
    number = log.game_number(ledger, game)
    referee.amend(ledger, number, lambda record: make(ledger, record))
    _report(
        ledger,
        number,
        deed,
        *([f"To reverse it: cheat-ref {reverse.format(number)}"] if reverse else []),
    )


def _reason(text: str) -> str:
    check_length(text)
    return safe(text).strip()


@click.command()
@click.argument("game")
@names_argument(required=False)
@end_options
@click.option("--date", metavar="DATE", help="When it was really played.")
@click.option("--friendly/--scored", default=None, help="Whether it counts.")
@click.option("--undo", is_flag=True, help="Take the last amendment back.")
@reason_option
@reports
def amend(
    game: str,
    names: tuple[str, ...],
    winners: tuple[str, ...],
    losers: tuple[str, ...],
    date: str | None,
    friendly: bool | None,
    undo: bool,
    reason: str,
) -> None:
    """Change GAME's result (given as for `record`), date or scoring. Its moves are kept."""
    new_result = bool(names or winners or losers)
    if undo == (new_result or date is not None or friendly is not None):
        raise click.UsageError(
            "Give a new result, --date, --friendly or --scored; or --undo alone."
        )

    def amendment(ledger: Ledger, record: Record) -> Amendment:
        if undo and not record.amendments:
            raise BadInput(f"Game {record.number} has no amendment to take back.")
        if undo:
            return Unamend(_reason(reason))
        result = (
            _result(ledger, listed_names(names) or record.names, winners, losers)
            if new_result
            else None
        )
        places = result and _by_seat(ledger, record, result)
        return Amend(
            places or None,
            None if date is None else dates.to_iso(dates.read_date(date)),
            friendly,
            _reason(reason),
        )

    _correct(game, "Amended", amendment, "" if undo else "amend {} --undo")


def _by_seat(ledger: Ledger, record: Record, result: Result) -> Places:
    players = Players(ledger)
    places = {players.named(name).shown: place for name, place in result.items()}
    if len(places) != len(result) or set(places) != set(record.names):
        raise Refusal(
            "players",
            f"Game {record.number} was played by {joined(record.names)}: name each of them once.",
            f"If the players were wrong, `cheat-ref void {record.number}` and `record` it again.",
        )
    return tuple(places[name] for name in record.names)


@click.command()
@click.argument("game")
@reason_option
@reports
def void(game: str, reason: str) -> None:
    """Stop GAME from counting. It stays in the ledger."""

    def amendment(_: Ledger, record: Record) -> Amendment:
        if record.void:
            raise BadInput(f"Game {record.number} is void already.")
        return Void(_reason(reason))

    _correct(game, "Voided", amendment, "unvoid {}")


@click.command()
@click.argument("game")
@reason_option
@reports
def unvoid(game: str, reason: str) -> None:
    """Let a void GAME count again."""

    def amendment(_: Ledger, record: Record) -> Amendment:
        if not record.void:
            raise BadInput(f"Game {record.number} is not void.")
        return Unvoid(_reason(reason))

    _correct(game, "Restored", amendment, "")
