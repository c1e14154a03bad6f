"""`forfeits`."""

import click

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import game_option, reports
from cheat_ref.cli.context import chosen_game, chosen_ledger
from cheat_ref.cli.output import Data, Output, accepted
from cheat_ref.language.money import total_of
from cheat_ref.league.forfeits import Debt, by_player, debts, unpaid
from cheat_ref.ledger import log
from cheat_ref.ledger.players import Players
from cheat_ref.referee import fines
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import command_line, name_key
from cheat_ref.wording.blocks import Notice


@click.group(invoke_without_command=True)
@reports
@click.pass_context
def forfeits(ctx: click.Context) -> Output:
    """List who owes what, and add up the money."""
    if ctx.invoked_subcommand is not None:
        return
    everything = debts(chosen_ledger())
    owed = [debt for debt in everything if not debt.is_paid]
    totals = [_total(name, theirs) for name, theirs in by_player(owed).items()]
    yield Data({"owed": [debt.as_json() for debt in owed], "totals": totals})
    yield from fines.overview(everything)
    if owed:
        hint = f"To settle one: {command_line('forfeits paid', owed[0].player)}"
        yield Notice(hint, "To settle everything: cheat-ref forfeits paid --all", tone="faint")


def _total(player: str, owed: list[Debt]) -> dict[str, object]:
    money = {sign: n / 100 for sign, n in total_of(debt.forfeit for debt in owed).items()}
    return {"player": player, "forfeits": len(owed), "money": money}


@forfeits.command(epilog="Example: cheat-ref forfeits add Bo 50p")
@click.argument("name", shell_complete=completion.players)
@click.argument("words", nargs=-1, required=True)
@game_option
@reports
def add(name: str, words: tuple[str, ...]) -> Output:
    """Fine NAME. It is kept with the last game that they played."""
    ledger, text, game = chosen_ledger(), " ".join(words), chosen_game()
    player = Players(ledger).named(name).shown
    number = log.game_number(ledger, game) if game else fines.last_game_of(ledger, player)
    said = fines.FineBook(ledger).fine({player: number}, text)
    yield accepted({"player": player, "forfeit": text, "game": number})
    yield said


def _settle_all(name: str | None) -> Output:
    ledger = chosen_ledger()
    if not (owed := unpaid(ledger, name and Players(ledger).named(name).shown)):
        raise BadInput("There is nothing to settle.", "`cheat-ref forfeits` lists what is owed.")
    said = fines.FineBook(ledger).settle(owed)
    yield accepted({"settled": [debt.as_json() for debt in owed]})
    yield said


@forfeits.command(epilog="Example: cheat-ref forfeits paid Bo")
@click.argument("name", required=False, shell_complete=completion.players)
@click.argument("words", nargs=-1, metavar="[GAME or WORDS]")
@game_option
@click.option("--undo", is_flag=True, help="It wasn't paid after all.")
@click.option("--all", "everything", is_flag=True, help="All of NAME's, or of everyone's.")
@reports
def paid(name: str | None, words: tuple[str, ...], undo: bool, everything: bool) -> Output:
    """Settle NAME's oldest forfeit: of all, from one game, or with these words in it."""
    if everything and not (words or undo or chosen_game()):
        yield from _settle_all(name)
        return
    if everything or name is None:
        raise click.UsageError("Give a NAME, or --all with at most a NAME.")
    ledger, text, game = chosen_ledger(), " ".join(words), chosen_game()
    player = Players(ledger).named(name).shown
    if text.isdecimal():
        text, game = "", text
    number = log.game_number(ledger, game) if game else None
    fitting = [
        debt
        for debt in debts(ledger)
        if (debt.player, debt.is_paid) == (player, undo)
        and number in (None, debt.game)
        and name_key(text) in name_key(debt.forfeit)
    ]
    if not fitting:
        such = "such " if number or text else ""
        message = f"{player} {'has paid' if undo else 'owes'} no {such}forfeit."
        raise BadInput(message, "`cheat-ref forfeits` lists what is owed.")
    debt, book = fitting[-1 if undo else 0], fines.FineBook(ledger)
    said = book.set_paid(debt, not undo)
    yield accepted({**debt.as_json(), "paid": not undo})
    yield said
    yield Notice(book.standing(player), tone="faint")
