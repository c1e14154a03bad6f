"""What to do about each kind of line in `evening.grammar`."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from cheat_ref.game.deal import checked_name
from cheat_ref.language.arguments import Arguments
from cheat_ref.language.next_deal import Newcomer, NextDeal, read_players
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.parser import Clause
from cheat_ref.league.forfeits import debts
from cheat_ref.ledger import log
from cheat_ref.ledger.listing import newest_first
from cheat_ref.ledger.players import Players
from cheat_ref.referee import fines, new_games, rematch
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.support.errors import BadInput, WayOn
from cheat_ref.support.text import counted, joined, quoted
from cheat_ref.wording.blocks import Notice


def _who(sitting: Sitting, said: Clause) -> str:
    """Someone at the table or, for a debt, anyone in the ledger."""
    seat: int | None = said.get("who")
    if seat is None:
        return Players(sitting.ledger).named(said.get("name")).shown
    return sitting.referee.table.names[seat]


def _now_or_next(sitting: Sitting, change: NextDeal, words: str) -> Iterator[Reply]:
    """Before the first claim it is dealt again. After that, it waits for the next deal."""
    if rematch.has_begun(sitting.referee):
        rematch.plan(sitting, change, f"the plan that {words}")
        yield Notice(f"From the next deal, {words}.", tone="good")
    else:
        yield from rematch.redeal(sitting, change)


def _joins(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    table = sitting.referee.table
    names = [*map(checked_name, said.all("name")), *(table.names[at] for at in said.all("who"))]
    expected = new_games.next_seating(sitting.referee.record, rematch.planned(sitting), False)
    for name in names:
        if name.lower() in map(str.lower, expected.players):
            advice = "" if table.over else f"If they were sitting out: {name} is back"
            raise BadInput(f"{name} is in the next deal already.", advice)
    words = f"{joined(names)} {'plays' if len(names) == 1 else 'play'} too"
    return _now_or_next(sitting, NextDeal(joining=list(map(Newcomer, names))), words)


def _sits_it_out(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    name = _who(sitting, said)
    return _now_or_next(sitting, NextDeal(leaving=[name]), f"{name} is not dealt in")


def _handicap(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    name, cards = _who(sitting, said), said.get("cards")
    words = f"{name} gets {counted(cards, 'fewer card')}" if cards else f"{name} has no handicap"
    return _now_or_next(sitting, NextDeal(handicaps={name: cards}), words)


def _deals(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    name = _who(sitting, said)
    return _now_or_next(sitting, NextDeal(dealer=name), f"{name} deals")


def _starts(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    referee, name = sitting.referee, _who(sitting, said)
    if referee.table.over:
        return _now_or_next(sitting, NextDeal(first=name), f"{name} starts")
    if rematch.has_begun(referee):
        raise BadInput("The game has begun.", f"If it is their turn: now {name}")
    setup = replace(referee.game.setup, first=said.get("who"))
    return rematch.with_setup(sitting, setup, f"{name} starts")


def _takes_over(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    referee, old, new = sitting.referee, _who(sitting, said), said.get("name")
    is_vacant = said.get("who") in referee.table.left and not referee.table.over
    if is_vacant and said.kind == "takes over":
        refusal = BadInput(f"{old} has left.", "To play on with those cards, take that back first.")
        refusal.way_on = WayOn(f"Deal {new} in next time?", f"{new} joins")
        raise refusal
    if said.get("who") in referee.record.computers:
        raise BadInput(f"{old} is a computer, and keeps its seat.")
    if referee.table.over and said.kind == "takes over":
        change = NextDeal(joining=[Newcomer(new, "instead of", old)])
        return _now_or_next(sitting, change, f"{new} plays instead of {old}")
    names = [new if name == old else name for name in referee.table.names]
    setup = replace(referee.game.setup, players=tuple(names))
    if said.kind == "misnamed":
        return rematch.with_setup(sitting, setup, f"{old} is {new} in this game")
    return rematch.with_setup(sitting, setup, f"{new} takes over from {old}", is_noted=True)


def _next_game(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    text = f"{'with' if said.get('with') else ''} {said.get('players') or ''}"
    roster, known = sitting.referee.reader.roster, Players(sitting.ledger).names()
    wanted = read_players(text, roster, known)
    for name in (*wanted.order, *(each.name for each in wanted.joining)):
        if name.islower() and Roster(known).exact(name) is None:
            raise BadInput(f"Is {quoted(name)} a new player?", "If so, give the name a capital.")
    return rematch.again(sitting, wanted)


def _next_rules(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    settings = rematch.asked_for(sitting, Arguments(said.get("settings"))).settings
    return _now_or_next(sitting, NextDeal(settings=settings), f"{joined(settings)} applies")


def _resumes(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    others = {*newest_first(sitting.ledger, "unfinished")} - {sitting.referee.number}
    if not (wanted := said.get("game") or max(others, default=None)):
        raise BadInput("No other game is unfinished.", "To take back what ended one: undo")
    sitting.referee = new_games.resume(sitting.ledger, log.game_number(sitting.ledger, str(wanted)))
    sitting.wants_final = False
    yield Notice(f"Back to game {wanted}.", tone="strong")
    yield from sitting.phones.seat(sitting.referee)


def _owes(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    game, name = sitting.referee.number, _who(sitting, said)
    theirs = fines.last_game_of(sitting.ledger, name) if said.get("who") is None else game
    yield fines.fine(sitting.ledger, theirs, name, said.get("forfeit"), at_table=game)
    sitting.referee.reload()


def _paid(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    name = _who(sitting, said) if said.all("who") or said.all("name") else None
    if not (owed := fines.unpaid(sitting.ledger, name)):
        yield Notice(f"{name} owes nothing." if name else "Nobody owes a forfeit.")
        return
    text = said.get("forfeit") or ("drink" if said.get("drank") else "")
    paid = owed if said.get("all") else fines.meant_by(text, owed)
    if not paid or (not (text or said.get("all")) and len(owed) > 1):
        refusal = BadInput(fines.standing(name or "", owed))
        refusal.advice = f"For one of them: {name} paid {owed[0].forfeit}"
        refusal.way_on = WayOn("All of it?", f"{name} paid everything")
        raise refusal
    yield fines.settle(sitting.ledger, paid, at_table=sitting.referee.number)
    sitting.referee.reload()


def _partners(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    raise BadInput("There are no teams.", "Two people can share a hand, under one name.")


HANDLERS: dict[str, Callable[[Sitting, Clause], Iterator[Reply]]] = {
    "joins": _joins,
    "sits it out": _sits_it_out,
    "takes over": _takes_over,
    "misnamed": _takes_over,
    "starts": _starts,
    "deals": _deals,
    "handicap": _handicap,
    "starts over": lambda sitting, _: rematch.start_over(sitting),
    "next game": _next_game,
    "next rules": _next_rules,
    "resumes": _resumes,
    "owes": _owes,
    "paid": _paid,
    "forfeits": lambda sitting, _: fines.book(debts(sitting.ledger)),
    "partners": _partners,
}
