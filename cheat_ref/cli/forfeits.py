"""`forfeits`."""

import click

from cheat_ref.cli import completion
from cheat_ref.cli.common_options import game_option, reports
from cheat_ref.cli.context import chosen_game, chosen_ledger
from cheat_ref.cli.output import Data, Output, accepted
from cheat_ref.league.forfeits import debts
from cheat_ref.ledger import log
from cheat_ref.ledger.players import Players
from cheat_ref.referee.record_keeping import set_paid
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import command_line, counted, name_key
from cheat_ref.wording.blocks import Grid, Notice


@click.group(invoke_without_command=True)
@reports
@click.pass_context
def forfeits(ctx: click.Context) -> Output:
    """List who owes which forfeit, from which game."""
    if ctx.invoked_subcommand is not None:
        return
    owed = [debt for debt in debts(chosen_ledger()) if not debt.is_paid]
    yield Data({"owed": [debt.as_json() for debt in owed]})
    if owed:
        yield Grid(("Player", "Owes", ">Game"), ((d.player, d.forfeit, d.game) for d in owed))
        hint = f"To settle one: {command_line('forfeits paid', owed[0].player)}"
        yield Notice(hint, tone="faint")
    else:
        yield Notice("Nobody owes a forfeit.")


@forfeits.command(epilog="Example: cheat-ref forfeits paid Bo")
@click.argument("name", shell_complete=completion.players)
@click.argument("words", nargs=-1, metavar="[GAME or WORDS]")
@game_option
@click.option("--undo", is_flag=True, help="It wasn't paid after all.")
@reports
def paid(name: str, words: tuple[str, ...], undo: bool) -> Output:
    """Settle NAME's oldest forfeit: of all, from one game, or with these words in it."""
    ledger, text, game = chosen_ledger(), " ".join(words), chosen_game()
    player = Players(ledger).named(name).shown
    if text.isdecimal():
        text, game = "", text
    number = log.game_number(ledger, game) if game else None
    theirs = [debt for debt in debts(ledger) if debt.player == player]
    fitting = [
        debt
        for debt in theirs
        if debt.is_paid == undo
        and number in (None, debt.game)
        and name_key(text) in name_key(debt.forfeit)
    ]
    if not fitting:
        such = "such " if number or text else ""
        message = f"{player} {'has paid' if undo else 'owes'} no {such}forfeit."
        raise BadInput(message, "`cheat-ref forfeits` lists what is owed.")
    debt = fitting[-1 if undo else 0]
    set_paid(ledger, debt, not undo)
    left = sum(not each.is_paid for each in theirs) + (1 if undo else -1)
    yield accepted({**debt.as_json(), "paid": not undo})
    yield Notice(
        f"{player} {'owes again' if undo else 'has paid'}, from game {debt.game}: {debt.forfeit}"
    )
    yield Notice(
        f"{player} now owes {counted(left, 'forfeit') if left else 'nothing'}.", tone="faint"
    )
