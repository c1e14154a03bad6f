"""What to do about each kind of line in `evening.grammar`."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from cheat_ref.game.deal import checked_name, deal
from cheat_ref.game.places import last_seats
from cheat_ref.game.statements import Leave, Note, Undo
from cheat_ref.language.arguments import Arguments
from cheat_ref.language.next_deal import Newcomer, NextDeal, read_players
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.parser import Clause
from cheat_ref.ledger import log
from cheat_ref.ledger.deeds import AddAmendment
from cheat_ref.ledger.listing import newest_first
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Amend, Fined
from cheat_ref.ledger.reversal import do
from cheat_ref.referee import kitty, new_games, rematch, table_commands
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.errors import BadInput, WayOn
from cheat_ref.support.text import counted, joined, quoted
from cheat_ref.wording.blocks import Notice


def _who(sitting: Sitting, said: Clause, slot: str = "who") -> str:
    seat: int = said.get(slot)
    return sitting.referee.table.names[seat]


def _all(sitting: Sitting, said: Clause, slot: str = "who") -> list[str]:
    return [sitting.referee.table.names[seat] for seat in said.all(slot)]


def _now_or_next(sitting: Sitting, change: NextDeal, words: str) -> Iterator[Reply]:
    """Before the first claim it is dealt again. After that, it waits for the next deal."""
    if sitting.referee.has_begun:
        rematch.plan(sitting, change, f"the plan that {words}")
        yield Notice(f"From the next deal, {words}.", tone="good")
    else:
        yield from rematch.redeal(sitting, change)


def _joins(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    names = [*map(checked_name, said.all("name")), *_all(sitting, said)]
    seated = rematch.expected(sitting).players
    for name in names:
        if name.lower() in map(str.lower, seated):
            advice = (
                "" if sitting.referee.table.over else f"If they were sitting out: {name} is back"
            )
            raise BadInput(f"{name} is in the next deal already.", advice)
    side, neighbour = _seat_asked_for(sitting, said)
    in_order = names[::-1] if side == "after" else names
    words = f"{joined(names)} {'plays' if len(names) == 1 else 'play'} too"
    change = NextDeal(joining=[Newcomer(name, side, neighbour) for name in in_order])
    return _now_or_next(sitting, change, f"{words}, {side} {neighbour}" if side else words)


def _seat_asked_for(sitting: Sitting, said: Clause) -> tuple[str, str]:
    names = sitting.referee.table.names
    if between := said.all("between"):
        for earlier, later in (between, between[::-1]):
            if (earlier + 1) % len(names) == later:
                return "after", names[earlier]
        raise BadInput("Those two don't sit together.", "Say: NAME joins after NAME")
    sides = (side for side in ("after", "before") if said.get(side) is not None)
    return next(((side, _who(sitting, said, side)) for side in sides), ("", ""))


def _reseat(sitting: Sitting, order: Sequence[str], dealer: str = "") -> Iterator[Reply]:
    change = NextDeal(order=list(order), dealer=dealer)
    return _now_or_next(sitting, change, f"the order is {joined(order)}")


def _swapped(sitting: Sitting, said: Clause, names: Sequence[str]) -> list[str]:
    one, other = _who(sitting, said), _who(sitting, said, "other")
    if one == other or not {one, other} <= {*names}:
        raise BadInput("Name two of those who are playing.")
    return [{one: other, other: one}.get(name, name) for name in names]


def _swap(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    seating = rematch.expected(sitting)
    order = _swapped(sitting, said, seating.players)
    return _reseat(sitting, order, order[seating.players.index(seating.dealer)])


def _crossed(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    """The typist had each in the other's seat, so each gets the other's lines."""
    referee = sitting.referee
    if referee.table.virtual or referee.record.tally(Fined):
        raise BadInput(
            "Hands or fines are tied to those seats.", "For the next deal: swap NAME and NAME"
        )
    setup = replace(referee.game.setup, players=tuple(_swapped(sitting, said, referee.table.names)))
    return rematch.with_setup(sitting, setup, f"The seats are {joined(setup.players)}")


def _order(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    order = _all(sitting, said)
    if missing := [name for name in rematch.expected(sitting).players if name not in order]:
        raise BadInput(f"Where does {missing[0]} sit?", "Name everyone, in order.")
    return _reseat(sitting, order)


def _reversed(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    seating = rematch.expected(sitting)
    return _reseat(sitting, seating.players[::-1], seating.dealer)


def _sits_it_out(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    name = _who(sitting, said)
    return _now_or_next(sitting, NextDeal(leaving=[name]), f"{name} is not dealt in")


def _handicap(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    names, seating = _all(sitting, said), rematch.expected(sitting)
    handicaps = dict.fromkeys(names, said.get("cards") or -(said.get("extra") or 0))
    if (dealt := said.get("dealt")) is not None:
        even = deal(
            seating.players, sitting.referee.table.rules, dealer=seating.seat(seating.dealer)
        )
        handicaps = {name: even.counts[seating.seat(name) or 0] - dealt for name in names}
    words = joined(
        f"{name} gets {counted(abs(fewer), 'fewer card' if fewer > 0 else 'extra card')}"
        if fewer
        else f"{name} has no handicap"
        for name, fewer in handicaps.items()
    )
    return _now_or_next(sitting, NextDeal(handicaps=handicaps), words)


def _friendly(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    game = sitting.referee.number
    change = AddAmendment(game, Amend(friendly=True))
    do(sitting.ledger, f"the making of game {game} a friendly", change, at_table=game)
    sitting.referee.reload()
    yield Notice(f"Game {game} is a friendly, and earns no points.", tone="good")


def _rule_set(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    sitting.check_may_name(said.get("rules"))
    name = library.find(said.get("rules").removesuffix(" rules")).name
    return _now_or_next(sitting, NextDeal(rules=name), f"the rules are {name}")


def _deals(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    name = _who(sitting, said)
    return _now_or_next(sitting, NextDeal(dealer=name), f"{name} deals")


def _starts(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    referee, name = sitting.referee, _who(sitting, said)
    if referee.table.over:
        return _now_or_next(sitting, NextDeal(first=name), f"{name} starts")
    if referee.has_begun:
        raise BadInput("The game has begun.", f"If it is their turn: now {name}")
    setup = replace(referee.game.setup, first=said.get("who"))
    return rematch.with_setup(sitting, setup, f"{name} starts")


def _replaces(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    old, new = _who(sitting, said), said.get("name")
    change = NextDeal(joining=[Newcomer(new, "instead of", old)])
    return _now_or_next(sitting, change, f"{new} plays instead of {old}")


def _set_aside(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    name = _who(sitting, said)
    if said.get("who") not in sitting.referee.table.left_with:
        raise BadInput(f"{name} has no cards set aside.", f"If they have gone: {name} leaves")
    yield Notice(f"{name}'s cards are out of play, and the counts stand.")


def _takes_over(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    referee, old, new = sitting.referee, _who(sitting, said), said.get("name")
    is_vacant = said.get("who") in referee.table.left and not referee.table.over
    is_vacant &= said.kind == "takes over"
    if is_vacant and referee.record.moves[-1].play != Leave(said.get("who")):
        refusal = BadInput(f"{old} has left, and play has gone on.")
        refusal.way_on = WayOn(f"Deal {new} in next time?", f"{new} joins")
        raise refusal
    if said.get("who") in referee.record.computers:
        raise BadInput(f"{old} is a computer, and keeps its seat.")
    if referee.table.over and said.kind == "takes over":
        return _replaces(sitting, said)
    names = [new if name == old else name for name in referee.table.names]
    setup = replace(referee.game.setup, players=tuple(names))
    if said.kind == "misnamed":
        return rematch.with_setup(sitting, setup, f"{old} is {new} in this game")
    words = f"{new} takes over from {old}"
    lines = [Undo(), Note(f"{words}.")] if is_vacant else [Note(f"{words}.")]
    return rematch.with_setup(sitting, setup, f"{words}, and gets the result", *lines)


def _next_game(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    text = f"{'with' if said.get('with') else ''} {said.get('players') or ''}"
    roster, known = sitting.referee.reader.roster, Players(sitting.ledger).names()
    wanted = read_players(text, roster, known)
    for name in (*wanted.order, *(each.name for each in wanted.joining)):
        if name.islower() and Roster(known).exact(name) is None:
            raise BadInput(f"Is {quoted(name)} a new player?", "If so, give the name a capital.")
    return rematch.again(sitting, wanted)


def _changed_game(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    record = sitting.referee.record
    chosen = {slot: "".join(_all(sitting, said, slot)[:1]) for slot in ("first", "dealer")}
    if placed := said.get("placed"):
        places = record.places or ()
        seats = (
            last_seats(places) if placed == "last" else [s for s, p in enumerate(places) if p == 1]
        )
        if len(seats) != 1:
            raise BadInput(f"It isn't known who came {placed}.", "Type: again, NAME starts")
        chosen["dealer" if said.get("to_deal") else "first"] = record.names[seats[0]]
    change = NextDeal(
        joining=[Newcomer(checked_name(name)) for name in said.all("name")],
        leaving=_all(sitting, said, "leaving"),
        dealer=chosen["dealer"],
        first=chosen["first"],
    )
    return rematch.again(sitting, change)


def _set_up(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    """From the pad's form, which gives the whole of the next game."""
    yield from rematch.again(sitting, said.get("deal"))
    if said.get("match"):
        yield from table_commands.match(sitting, Arguments(said.get("match")))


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
    "crossed": _crossed,
    "swap": _swap,
    "set up": _set_up,
    "changed game": _changed_game,
    "replaces": _replaces,
    "set aside": _set_aside,
    "order": _order,
    "reversed": _reversed,
    "friendly": _friendly,
    "rule set": _rule_set,
    "owes": kitty.owes,
    "paid": kitty.paid,
    "let off": kitty.let_off,
    "amended fine": kitty.amended,
    "stake": kitty.stake,
    "forfeits": kitty.book,
    "partners": _partners,
}
