"""Adding to the book of forfeits, and settling it. Each is one deed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cheat_ref.language.money import money_in, money_words, total_of
from cheat_ref.league.forfeits import Debt, by_player, forfeit_words, owed_words, unpaid
from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Fined, Paid
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import AddAmendment
from cheat_ref.ledger.listing import newest_first
from cheat_ref.ledger.reversal import do
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, name_key, safe
from cheat_ref.wording.blocks import Block, Grid, Notice

_LONGEST_FINE = 200


class Fine(NamedTuple):
    game: int
    player: str
    forfeit: str
    is_paid: bool = False


class FineBook(NamedTuple):
    """Each method says what it did. `debtors` are names, with the games that keep their fines."""

    ledger: Ledger
    at_table: int | None = None

    def fine(self, debtors: Mapping[str, int], forfeit: str) -> Notice:
        names, text = joined(debtors), _checked(forfeit)
        added = [Fine(game, name, text) for name, game in debtors.items()]
        now = self._rebook(f"{names}'s fine ({text})", (), added)
        return Notice(f"{names} {'are each' if added[1:] else 'is'} fined {text}.", now)

    def pay(self, debtors: Mapping[str, int], text: str, is_all: bool) -> Notice:
        """The debt or the sum that `text` names. With no debtor, it is everyone's."""
        name = next(iter(debtors), "")
        if not (owed := unpaid(self.ledger, name or None)):
            return Notice(f"{name} owes nothing." if name else "Nobody owes a forfeit.")
        if is_all or not (text or owed[1:]):
            return self.settle(owed)
        if text and (whole := _meant_by(text, owed)):
            return self.settle(whole)
        if reached := _reached_by(text, owed):
            return self._pay_part(reached, money_in(text))
        if money_in(text):
            return self.stake(debtors, text)
        advice = f"For one of them: {name} paid {owed[0].forfeit}"
        refusal = BadInput(self.standing(name, "owes"), advice)
        raise refusal.offering("All of it?", f"{name} paid everything")

    def _pay_part(self, reached: Sequence[Debt], money: Counter[str]) -> Notice:
        """The debts that a sum reaches become one that is paid, and one for any rest."""
        game, name, (paid,) = reached[-1].game, reached[-1].player, money_words(money)
        rest = money_words(total_of(each.forfeit for each in reached) - money)
        added = [Fine(game, name, paid, is_paid=True), *(Fine(game, name, each) for each in rest)]
        now = self._rebook(f"{name}'s paying of {paid}", reached, added)
        return Notice(f"{name} has paid {paid}.", now)

    def stake(self, debtors: Mapping[str, int], text: str) -> Notice:
        """One player's money pays what they owe first. Any other just goes in."""
        owed = unpaid(self.ledger, *debtors) if len(debtors) == 1 else []
        if _reached_by(text, owed):
            return self.pay(debtors, text, is_all=False)
        added = [Fine(game, name, text, is_paid=True) for name, game in debtors.items()]
        self._rebook(f"the putting of {text} in the kitty", _in_currency_of(text, owed), added)
        return Notice(f"{joined(debtors)} put {text} {'each ' if added[1:] else ''}in the kitty.")

    def settle(self, paid: Sequence[Debt]) -> Notice:
        changes = (
            AddAmendment(each.game, Paid(each.seat, each.forfeit, each.nth)) for each in paid
        )
        theirs = by_player(paid)
        words = f"the paying of what {joined(theirs)} owed"
        do(self.ledger, words, *changes, at_table=self.at_table)
        told = (
            f"{name} has paid {owed_words(theirs[name])}. {self.standing(name)}" for name in theirs
        )
        return Notice(*told)

    def set_paid(self, debt: Debt, is_paid: bool) -> Notice:
        paid = Paid(debt.seat, debt.forfeit, debt.nth if is_paid else debt.nth - 1)
        words = f"the {'paying' if is_paid else 'reopening'} of {debt.player}'s forfeit"
        do(self.ledger, f"{words} ({debt.forfeit})", AddAmendment(debt.game, paid))
        verb = "has paid" if is_paid else "owes again"
        return Notice(f"{debt.player} {verb}, from game {debt.game}: {debt.forfeit}")

    def latest(self, player: str, text: str) -> Debt:
        """Of their unpaid debts that `text` could mean."""
        if meant := _meant_by(text, unpaid(self.ledger, player)[::-1]):
            return meant[0]
        raise BadInput(self.standing(player, "owes"))

    def let_off(self, debt: Debt) -> Notice:
        now = self._rebook(f"the letting off of {debt.player} ({debt.forfeit})", [debt], ())
        return Notice(f"{debt.player} is let off {forfeit_words(debt.forfeit)}.", now)

    def amend(self, debt: Debt, new: Fine) -> Notice:
        words = f"the change to {debt.player}'s fine ({debt.forfeit})"
        return Notice(self._rebook(words, [debt], [new]))

    def standing(self, player: str, verb: str = "now owes") -> str:
        return f"{player} {verb} {owed_words(unpaid(self.ledger, player)) or 'nothing'}."

    def _rebook(self, words: str, struck: Sequence[Debt], added: Sequence[Fine]) -> str:
        """Strike some debts out and write others in. Says where that leaves each player."""
        ledger = self.ledger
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
            do(ledger, words, *changes, at_table=self.at_table)
        players = dict.fromkeys(
            [*(each.player for each in struck), *(each.player for each in added)]
        )
        return " ".join(map(self.standing, players))


def last_game_of(ledger: Ledger, player: str) -> int:
    for game in newest_first(ledger):
        if player in log.seated_names(ledger, game):
            return game
    raise BadInput(f"{player} has played no game.", "Only a player can be fined.")


def _seat(ledger: Ledger, fine: Fine) -> int:
    names = log.seated_names(ledger, fine.game)
    if fine.player not in names:
        raise BadInput(f"{fine.player} did not play in game {fine.game}.", "Leave out --game.")
    return names.index(fine.player)


def _checked(forfeit: str) -> str:
    if not 0 < len(text := safe(forfeit).strip()) <= _LONGEST_FINE:
        raise BadInput("Say in a few words what is owed.", "Like 50p, or a round.")
    return text


def _in_currency_of(text: str, owed: Sequence[Debt]) -> list[Debt]:
    return [debt for debt in owed if money_in(text).keys() & money_in(debt.forfeit)]


def _reached_by(text: str, owed: Sequence[Debt]) -> list[Debt]:
    """The oldest debts that together come to at least the sum in `text`, if any do."""
    money, alike = money_in(text), _in_currency_of(text, owed)
    runs = (alike[: size + 1] for size in range(len(alike)))
    return next((run for run in runs if total_of(each.forfeit for each in run) >= money), [])


def _meant_by(text: str, owed: Sequence[Debt]) -> list[Debt]:
    """The oldest with these words in it, or this sum; or all the money, if it comes to that."""
    if not (money := money_in(text)):
        return [each for each in owed if name_key(text) in name_key(each.forfeit)][:1]
    in_money = [each for each in owed if money_in(each.forfeit)]
    if money == total_of(each.forfeit for each in in_money):
        return in_money
    return [each for each in in_money if money_in(each.forfeit) == money][:1]


def overview(everything: Sequence[Debt]) -> Iterator[Block]:
    """Each person's total, and the kitty."""
    rows = []
    owed = [each for each in everything if not each.is_paid]
    for name, theirs in by_player(owed).items():
        games = ", ".join(dict.fromkeys(str(each.game) for each in theirs))
        rows.append((name, owed_words(theirs, wording=str), games))
    yield Grid(("Player", "Owes", "From game"), rows) if rows else Notice("Nobody owes a forfeit.")
    for label, is_paid in (("Still owed", False), ("Paid into the kitty so far", True)):
        if total := total_of(each.forfeit for each in everything if each.is_paid == is_paid):
            yield Notice(f"{label}: {joined(money_words(total))}.")
