"""What to do about each kind of line in `evening.grammar`."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cheat_ref.game.deal import checked_name, deal
from cheat_ref.game.rounds import last_seats
from cheat_ref.game.statements import Leave, Note, Undo
from cheat_ref.language.next_deal import Newcomer, NextDeal, read_players
from cheat_ref.language.roster import Roster
from cheat_ref.language.speech.parser import Clause
from cheat_ref.league.forfeits import debts
from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Amend, Fined
from cheat_ref.ledger.deeds import AddAmendment
from cheat_ref.ledger.listing import newest_first
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.reversal import do
from cheat_ref.referee import fines, new_games, rematch, table_commands
from cheat_ref.referee.commands import Arguments
from cheat_ref.referee.nearest import IS_IT_THIS, nearest_line
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted, joined, quoted
from cheat_ref.wording.blocks import Notice

_SEAT_SLOTS = ("who", "other", "to", "after", "before", "between", "leaving", "first", "dealer")


def attend_to(sitting: Sitting, said: Clause, line: str) -> Iterator[Reply]:
    sitting.referee.check_is_as_seen()
    sitting.last.refusal = None
    names = sitting.referee.table.names  # since a name outlasts a deal, and a seat may not
    slots = ((slot, names[value] if slot in _SEAT_SLOTS else value) for slot, value in said.slots)
    try:
        yield from _attend_to(sitting, Clause(said.kind, tuple(slots)), line)
    except Refusal as refusal:
        if said.kind == "next game" and (likely := nearest_line(sitting, line)):
            refusal.offering(IS_IT_THIS, likely)
        sitting.refuse(refusal)
        raise


def _attend_to(sitting: Sitting, said: Clause, line: str) -> Iterator[Reply]:
    referee, table, who = sitting.referee, sitting.referee.table, said.get("who")
    match said.kind:
        case "house rule":
            yield table_commands.house_rule(sitting, said.get("rule") or line)
        case "owes" | "paid" | "stake" | "let off" | "amended fine":
            told = _about_fines(sitting, said)
            referee.reload()
            yield told
        case "forfeits":
            yield from fines.overview(debts(sitting.ledger))
        case "friendly":
            game = referee.number
            change = AddAmendment(game, Amend(friendly=True))
            do(sitting.ledger, f"the making of game {game} a friendly", change, at_table=game)
            referee.reload()
            yield Notice(f"Game {game} is a friendly, and earns no points.", tone="good")
        case "set aside":
            if table.names.index(who) not in table.left_with:
                raise BadInput(f"{who} has no cards set aside.", f"If they have gone: {who} leaves")
            yield Notice(f"{who}'s cards are out of play, and the counts stand.")
        case "partners":
            raise BadInput("There are no teams.", "Two people can share a hand, under one name.")
        case "takes over" | "misnamed":
            yield from _takes_over(sitting, said)
        case "crossed":  # the typist had each in the other's seat, so each gets the other's lines
            if table.virtual or referee.record.tally(Fined):
                advice = "For the next deal: swap NAME and NAME"
                raise BadInput("Hands or fines are tied to those seats.", advice)
            setup = replace(referee.game.setup, players=tuple(_swapped(said, table.names)))
            yield from rematch.with_setup(sitting, setup, f"The seats are {joined(setup.players)}")
        case "starts" if not table.over:
            if referee.has_begun:
                raise BadInput("The game has begun.", f"If it is their turn: now {who}")
            setup = replace(referee.game.setup, first=table.names.index(who))
            yield from rematch.with_setup(sitting, setup, f"{who} starts")
        case "starts over":
            yield from rematch.start_over(sitting)
        case "next game":
            yield from rematch.again(sitting, _next_game(sitting, said))
        case "changed game":
            yield from rematch.again(sitting, _changed_game(sitting, said))
        case "set up":  # from the pad's form, which gives the whole of the next game
            yield from rematch.again(sitting, said.get("deal"))
            if said.get("match"):
                yield from table_commands.match(sitting, Arguments(said.get("match")))
        case "resumes":
            yield from _resumes(sitting, said.get("game"))
        case _:
            yield from rematch.now_or_next(sitting, *_change_of_deal(sitting, said))


def _change_of_deal(sitting: Sitting, said: Clause) -> tuple[NextDeal, str]:
    """With the words that tell of it."""
    who, new = said.get("who"), said.get("name")
    match said.kind:
        case "joins":
            return _joins(sitting, said)
        case "sits it out":
            return NextDeal(leaving=[who]), f"{who} is not dealt in"
        case "replaces" | "takes over":
            change = NextDeal(joining=[Newcomer(new, "instead of", who)])
            return change, f"{new} plays instead of {who}"
        case "deals":
            return NextDeal(dealer=who), f"{who} deals"
        case "starts":
            return NextDeal(first=who), f"{who} starts"
        case "handicap":
            return _handicap(sitting, said)
        case "rule set":
            sitting.check_may_name(said.get("rules"))
            name = library.find(said.get("rules").removesuffix(" rules")).name
            return NextDeal(rules=name), f"the rules are {name}"
        case "next rules":
            settings = rematch.asked_for(sitting, said.get("settings")).settings
            return NextDeal(settings=settings), f"{joined(settings)} applies"
    return _reseating(sitting, said)


def _reseating(sitting: Sitting, said: Clause) -> tuple[NextDeal, str]:
    seating = rematch.expected(sitting)
    if said.kind == "reversed":
        order, dealer = [*reversed(seating.players)], seating.dealer
    elif said.kind == "swap":
        order = _swapped(said, seating.players)
        dealer = order[seating.players.index(seating.dealer)]
    else:
        order, dealer = said.all("who"), ""
    if missing := [name for name in seating.players if name not in order]:
        raise BadInput(f"Where does {missing[0]} sit?", "Name everyone, in order.")
    return NextDeal(order=order, dealer=dealer), f"the order is {joined(order)}"


def _swapped(said: Clause, names: Sequence[str]) -> list[str]:
    one, other = said.get("who"), said.get("other")
    if one == other or not {one, other} <= {*names}:
        raise BadInput("Name two of those who are playing.")
    return [{one: other, other: one}.get(name, name) for name in names]


def _joins(sitting: Sitting, said: Clause) -> tuple[NextDeal, str]:
    names, table = [*map(checked_name, said.all("name")), *said.all("who")], sitting.referee.table
    seated = rematch.expected(sitting).players
    for name in names:
        if name.lower() in map(str.lower, seated):
            advice = "" if table.over else f"If they were sitting out: {name} is back"
            raise BadInput(f"{name} is in the next deal already.", advice)
    side, neighbour = _seat_asked_for(said, table.names)
    in_order = names[::-1] if side == "after" else names
    words = f"{joined(names)} {'plays' if len(names) == 1 else 'play'} too"
    change = NextDeal(joining=[Newcomer(name, side, neighbour) for name in in_order])
    return change, f"{words}, {side} {neighbour}" if side else words


def _seat_asked_for(said: Clause, names: Sequence[str]) -> tuple[str, str]:
    if between := said.all("between"):
        for earlier, later in (between, between[::-1]):
            if names[names.index(later) - 1] == earlier:
                return "after", earlier
        raise BadInput("Those two don't sit together.", "Say: NAME joins after NAME")
    return next((each for each in said.slots if each[0] in ("after", "before")), ("", ""))


def _handicap(sitting: Sitting, said: Clause) -> tuple[NextDeal, str]:
    names, seating = said.all("who"), rematch.expected(sitting)
    handicaps = dict.fromkeys(names, said.get("cards") or -(said.get("extra") or 0))
    if (dealt := said.get("dealt")) is not None:
        rules = sitting.referee.table.rules
        even = deal(seating.players, rules, dealer=seating.seat(seating.dealer))
        handicaps = {name: even.counts[seating.seat(name) or 0] - dealt for name in names}
    return NextDeal(handicaps=handicaps), joined(
        f"{name} gets {counted(abs(fewer), 'fewer card' if fewer > 0 else 'extra card')}"
        if fewer
        else f"{name} has no handicap"
        for name, fewer in handicaps.items()
    )


def _takes_over(sitting: Sitting, said: Clause) -> Iterator[Reply]:
    referee, table = sitting.referee, sitting.referee.table
    old, new, seat = said.get("who"), said.get("name"), table.names.index(said.get("who"))
    is_vacant = said.kind == "takes over" and seat in table.left and not table.over
    if is_vacant and referee.record.moves[-1].play != Leave(seat):
        refusal = BadInput(f"{old} has left, and play has gone on.")
        raise refusal.offering(f"Deal {new} in next time?", f"{new} joins")
    if seat in referee.record.computers:
        raise BadInput(f"{old} is a computer, and keeps its seat.")
    names = [new if name == old else name for name in table.names]
    setup = replace(referee.game.setup, players=tuple(names))
    if said.kind == "misnamed":
        return rematch.with_setup(sitting, setup, f"{old} is {new} in this game")
    if table.over:
        return rematch.now_or_next(sitting, *_change_of_deal(sitting, said))
    words = f"{new} takes over from {old}"
    lines = [Undo(), Note(f"{words}.")] if is_vacant else [Note(f"{words}.")]
    return rematch.with_setup(sitting, setup, f"{words}, and gets the result", *lines)


def _next_game(sitting: Sitting, said: Clause) -> NextDeal:
    text = f"{'with' if said.get('with') else ''} {said.get('players') or ''}"
    roster, known = sitting.referee.reader.roster, Players(sitting.ledger).names()
    wanted = read_players(text, roster, known)
    for name in (*wanted.order, *(each.name for each in wanted.joining)):
        if name.islower() and Roster(known).exact(name) is None:
            raise BadInput(f"Is {quoted(name)} a new player?", "If so, give the name a capital.")
    return wanted


def _changed_game(sitting: Sitting, said: Clause) -> NextDeal:
    record = sitting.referee.record
    chosen = {slot: said.get(slot) or "" for slot in ("first", "dealer")}
    if placed := said.get("placed"):
        places = record.places or ()
        winners = [seat for seat, place in enumerate(places) if place == 1]
        seats = last_seats(places) if placed == "last" else winners
        if len(seats) != 1:
            raise BadInput(f"It isn't known who came {placed}.", "Type: again, NAME starts")
        chosen["dealer" if said.get("to_deal") else "first"] = record.names[seats[0]]
    return NextDeal(
        joining=[Newcomer(checked_name(name)) for name in said.all("name")],
        leaving=said.all("leaving"),
        dealer=chosen["dealer"],
        first=chosen["first"],
    )


def _resumes(sitting: Sitting, game: int | None) -> Iterator[Reply]:
    others = {*newest_first(sitting.ledger, "unfinished")} - {sitting.referee.number}
    if not (wanted := game or max(others, default=None)):
        raise BadInput("No other game is unfinished.", "To take back what ended one: undo")
    sitting.referee = new_games.resume(sitting.ledger, log.game_number(sitting.ledger, str(wanted)))
    sitting.wants_final = False
    yield Notice(f"Back to game {wanted}.", tone="strong")
    yield from sitting.phones.seat(sitting.referee)


def _about_fines(sitting: Sitting, said: Clause) -> Notice:
    book = fines.FineBook(sitting.ledger, sitting.referee.number)
    debtors, text = _debtors(sitting, said), said.get("forfeit") or ""
    match said.kind:
        case "owes":
            return book.fine(debtors, text)
        case "paid":
            return book.pay(debtors, "drink" if said.get("drank") else text, bool(said.get("all")))
        case "stake":
            return book.stake(debtors, text)
    debt = book.latest(next(iter(debtors)), text)
    if said.kind == "let off":
        return book.let_off(debt)
    if said.get("sum"):
        return book.amend(debt, fines.Fine(debt.game, debt.player, said.get("sum")))
    return book.amend(debt, fines.Fine(sitting.referee.number, said.get("to"), debt.forfeit))


def _debtors(sitting: Sitting, said: Clause) -> dict[str, int]:
    """Each who is named, with the game that keeps their fines. They need not be at the table."""
    referee, table = sitting.referee, sitting.referee.table
    if said.get("name"):
        name = Players(sitting.ledger).named(said.get("name")).shown
        return {name: fines.last_game_of(sitting.ledger, name)}
    present = [table.names[seat] for seat in referee.record.people if seat not in table.left]
    return dict.fromkeys(present if said.get("everyone") else said.all("who"), referee.number)
