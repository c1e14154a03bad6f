"""Adding to the book of forfeits, and settling it. Each is one deed."""

from collections.abc import Iterator, Sequence

from cheat_ref.league.forfeits import Debt, by_player, debts, owed_words
from cheat_ref.league.money import money_in, money_words, total_of
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import AddAmendment
from cheat_ref.ledger.listing import newest_first
from cheat_ref.ledger.records import Fined, Paid
from cheat_ref.ledger.reversal import do
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, name_key, safe
from cheat_ref.wording.blocks import Block, Grid, Notice

_LONGEST_FINE = 200


def last_game_of(ledger: Ledger, player: str) -> int:
    for game in newest_first(ledger):
        if player in log.seated_names(ledger, game):
            return game
    raise BadInput(f"{player} has played no game.", "Only a player can be fined.")


def fine(ledger: Ledger, game: int, name: str, text: str, at_table: int | None = None) -> Notice:
    text = safe(text).strip()
    if not 0 < len(text) <= _LONGEST_FINE:
        raise BadInput("Say in a few words what is owed.", "Like 50p, or a round.")
    with ledger.writing():
        record = log.load(ledger, game)
        if name not in record.names:
            raise BadInput(f"{name} did not play in game {game}.", "Leave out --game.")
        seat = record.names.index(name)
        times = record.tally(Fined).get((seat, text), 0) + 1
        change = AddAmendment(game, Fined(seat, text, times))
        do(ledger, f"{name}'s fine ({text})", change, at_table=at_table)
    return Notice(f"{name} is fined {text}. {standing(name, unpaid(ledger))}")


def unpaid(ledger: Ledger, player: str | None = None) -> list[Debt]:
    return [each for each in debts(ledger) if not each.is_paid and player in (None, each.player)]


def meant_by(text: str, owed: Sequence[Debt]) -> list[Debt]:
    """The oldest with these words in it, or this sum; or all the money, if it comes to that."""
    if not (money := money_in(text)):
        return [each for each in owed if name_key(text) in name_key(each.forfeit)][:1]
    in_money = [each for each in owed if money_in(each.forfeit)]
    if money == total_of(each.forfeit for each in in_money):
        return in_money
    return [each for each in in_money if money_in(each.forfeit) == money][:1]


def settle(ledger: Ledger, paid: Sequence[Debt], at_table: int | None = None) -> Notice:
    changes = (AddAmendment(each.game, Paid(each.seat, each.forfeit, each.nth)) for each in paid)
    theirs = by_player(paid)
    do(ledger, f"the paying of what {joined(theirs)} owed", *changes, at_table=at_table)
    left = unpaid(ledger)
    return Notice(
        *(f"{n} has paid {owed_words(each)}. {standing(n, left)}" for n, each in theirs.items())
    )


def standing(player: str, owed: Sequence[Debt]) -> str:
    return f"{player} now owes {owed_words(by_player(owed).get(player, ())) or 'nothing'}."


def book(everything: Sequence[Debt]) -> Iterator[Block]:
    """Each person's total, and the kitty."""
    rows = []
    owed = [each for each in everything if not each.is_paid]
    for name, theirs in by_player(owed).items():
        games = ", ".join(dict.fromkeys(str(each.game) for each in theirs))
        rows.append((name, owed_words(theirs), games))
    yield Grid(("Player", "Owes", "Games"), rows) if rows else Notice("Nobody owes a forfeit.")
    for label, is_paid in (("Still owed", False), ("Paid into the kitty so far", True)):
        if total := total_of(each.forfeit for each in everything if each.is_paid == is_paid):
            yield Notice(f"{label}: {joined(money_words(total))}.")
