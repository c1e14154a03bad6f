"""Adding to the book of forfeits, and settling it. Each is one deed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cheat_ref.language.money import money_in, money_words, total_of
from cheat_ref.league.forfeits import Debt, by_player, debts, owed_words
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


class Fine(NamedTuple):
    game: int
    player: str
    forfeit: str
    is_paid: bool = False


def rebook(
    ledger: Ledger, words: str, struck: Sequence[Debt], added: Sequence[Fine], at_table: int | None
) -> Notice:
    """Strike some debts out and write others in. Says where that leaves each player."""
    with ledger.writing():
        more = Counter[tuple[type[Fined | Paid], int, int, str]]()
        for debt in struck:
            more[Fined, debt.game, debt.seat, debt.forfeit] -= 1
        for each in added:
            entry = each.game, _seat(ledger, each), _checked(each.forfeit)
            more[Fined, *entry] += 1
            more[Paid, *entry] += each.is_paid
        changes = []
        for (kind, game, seat, text), times in more.items():
            so_far = log.load(ledger, game).tally(kind).get((seat, text), 0)
            changes += [AddAmendment(game, kind(seat, text, so_far + times))] if times else []
        do(ledger, words, *changes, at_table=at_table)
    players = dict.fromkeys([*(each.player for each in struck), *(each.player for each in added)])
    return Notice(" ".join(standing(name, unpaid(ledger)) for name in players))


def _seat(ledger: Ledger, fine: Fine) -> int:
    names = log.seated_names(ledger, fine.game)
    if fine.player not in names:
        raise BadInput(f"{fine.player} did not play in game {fine.game}.", "Leave out --game.")
    return names.index(fine.player)


def _checked(forfeit: str) -> str:
    if not 0 < len(text := safe(forfeit).strip()) <= _LONGEST_FINE:
        raise BadInput("Say in a few words what is owed.", "Like 50p, or a round.")
    return text


def fine(ledger: Ledger, added: Sequence[Fine], at_table: int | None = None) -> Notice:
    """The same fine, for one player or several."""
    names, text = joined(each.player for each in added), _checked(added[0].forfeit)
    now = rebook(ledger, f"{names}'s fine ({text})", (), added, at_table)
    return Notice(f"{names} {'are each' if added[1:] else 'is'} fined {text}.", *now.lines)


def reached_by(text: str, owed: Sequence[Debt]) -> list[Debt]:
    """The oldest debts that together come to at least the sum in `text`, if any do."""
    money = money_in(text)
    alike = [debt for debt in owed if money.keys() & money_in(debt.forfeit)]
    runs = (alike[: size + 1] for size in range(len(alike)))
    return next((run for run in runs if total_of(each.forfeit for each in run) >= money), [])


def pay_part(
    ledger: Ledger, owed: Sequence[Debt], text: str, at_table: int | None
) -> Notice | None:
    """The debts that a sum reaches become one that is paid, and one for any rest."""
    if not (reached := reached_by(text, owed)):
        return None
    money, total = money_in(text), total_of(each.forfeit for each in reached)
    game, name, (paid,) = reached[-1].game, reached[-1].player, money_words(money)
    rest = (Fine(game, name, each) for each in money_words(total - money))
    now = rebook(
        ledger,
        f"{name}'s paying of {paid}",
        reached,
        [Fine(game, name, paid, True), *rest],
        at_table,
    )
    return Notice(f"{name} has paid {paid}.", *now.lines)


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


def set_paid(ledger: Ledger, debt: Debt, is_paid: bool) -> None:
    paid = Paid(debt.seat, debt.forfeit, debt.nth if is_paid else debt.nth - 1)
    words = f"the {'paying' if is_paid else 'reopening'} of {debt.player}'s forfeit"
    do(ledger, f"{words} ({debt.forfeit})", AddAmendment(debt.game, paid))


def standing(player: str, owed: Sequence[Debt], verb: str = "now owes") -> str:
    return f"{player} {verb} {owed_words(by_player(owed).get(player, ())) or 'nothing'}."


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
