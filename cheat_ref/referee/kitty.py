"""The table's lines about fines and the kitty."""

from collections.abc import Iterator

from cheat_ref.language.money import money_in
from cheat_ref.language.speech.parser import Clause
from cheat_ref.league.forfeits import Debt, debts
from cheat_ref.ledger.players import Players
from cheat_ref.referee import fines
from cheat_ref.referee.fines import Fine
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.support.errors import BadInput, WayOn
from cheat_ref.support.text import joined
from cheat_ref.wording.blocks import Notice


def _debtors(sitting: Sitting, said: Clause) -> dict[str, int]:
    """Each who is named, with the game that keeps their fines. They need not be at the table."""
    referee, table = sitting.referee, sitting.referee.table
    if said.get("name"):
        name = Players(sitting.ledger).named(said.get("name")).shown
        return {name: fines.last_game_of(sitting.ledger, name)}
    present = [seat for seat in referee.record.people if seat not in table.left]
    seats = present if said.get("everyone") else said.all("who")
    return {table.names[seat]: referee.number for seat in seats}


def _told(sitting: Sitting, *notices: Notice) -> Iterator[Reply]:
    sitting.referee.reload()
    return iter(notices)


def book(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    return fines.book(debts(sitting.ledger))


def owes(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    added = [
        Fine(game, name, said.get("forfeit")) for name, game in _debtors(sitting, said).items()
    ]
    return _told(sitting, fines.fine(sitting.ledger, added, sitting.referee.number))


def paid(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    ledger, game = sitting.ledger, sitting.referee.number
    name = next(iter(_debtors(sitting, said)), None)
    if not (owed := fines.unpaid(ledger, name)):
        return _told(sitting, Notice(f"{name} owes nothing." if name else "Nobody owes a forfeit."))
    text = said.get("forfeit") or ("drink" if said.get("drank") else "")
    if said.get("all") or not (text or owed[1:]):
        return _told(sitting, fines.settle(ledger, owed, game))
    if text and (whole := fines.meant_by(text, owed)):
        return _told(sitting, fines.settle(ledger, whole, game))
    if part := fines.pay_part(ledger, owed, text, game):
        return _told(sitting, part)
    if money_in(text) and name:
        return stake(sitting, said)
    refusal = BadInput(fines.standing(name or "", owed, "owes"))
    refusal.advice = f"For one of them: {name} paid {owed[0].forfeit}"
    refusal.way_on = WayOn("All of it?", f"{name} paid everything")
    raise refusal


def stake(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    """One player's money pays what they owe first. Any other just goes in."""
    ledger, text, debtors = sitting.ledger, said.get("forfeit"), _debtors(sitting, said)
    owed = fines.unpaid(ledger, *debtors) if len(debtors) == 1 else []
    if fines.reached_by(text, owed):
        return paid(sitting, said)
    covered = [debt for debt in owed if money_in(debt.forfeit).keys() & money_in(text)]
    added = [Fine(game, name, text, is_paid=True) for name, game in debtors.items()]
    fines.rebook(
        ledger, f"the putting of {text} in the kitty", covered, added, sitting.referee.number
    )
    words = f"{joined(debtors)} put {text} {'each ' if added[1:] else ''}in the kitty."
    return _told(sitting, Notice(words))


def _debt(sitting: Sitting, said: Clause) -> Debt:
    """The one that is meant, or else the latest."""
    (name,) = _debtors(sitting, said)
    owed = fines.unpaid(sitting.ledger, name)
    if meant := fines.meant_by(said.get("forfeit") or "", owed[::-1]):
        return meant[0]
    raise BadInput(fines.standing(name, owed, "owes"))


def let_off(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    debt = _debt(sitting, said)
    words = f"the letting off of {debt.player} ({debt.forfeit})"
    now = fines.rebook(sitting.ledger, words, [debt], (), sitting.referee.number)
    return _told(sitting, Notice(f"{debt.player} is let off {debt.forfeit}."), now)


def amended(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    debt, referee = _debt(sitting, said), sitting.referee
    if said.get("sum"):
        new = Fine(debt.game, debt.player, said.get("sum"))
    else:
        new = Fine(referee.number, referee.table.names[said.get("to")], debt.forfeit)
    words = f"the change to {debt.player}'s fine ({debt.forfeit})"
    return _told(sitting, fines.rebook(sitting.ledger, words, [debt], [new], referee.number))
