"""What a typed line means in a game with computers: it is a person's, never a computer's."""

from msgspec.structs import replace

from cheat_ref.game import statements as said
from cheat_ref.game.cards import claim_words
from cheat_ref.game.statements import Play, Statement, innermost, with_innermost
from cheat_ref.game.table import Table
from cheat_ref.ledger.records import Record
from cheat_ref.support.errors import Refusal

_FROM_A_SEAT = said.Claim | said.Pass | said.Draw | said.Discard | said.Believe | said.Peek


def for_people(record: Record, table: Table, statement: Statement) -> Statement:
    """One person needs no name, and need not list the cards of a true claim."""
    play = innermost(statement)
    if isinstance(play, said.Several):
        return said.Several(tuple(_own(record, table, each) for each in play.plays))
    return (
        with_innermost(statement, _own(record, table, play))
        if isinstance(play, Play)
        else statement
    )


def _own(record: Record, table: Table, play: Play) -> Play:
    solo = record.solo
    if isinstance(play, said.Call):
        if solo is not None and not play.seats:
            play = replace(play, seats=(solo,), unseen=False)
        seats = play.seats
    elif isinstance(play, _FROM_A_SEAT):
        seat = next((each for each in (play.seat, solo, table.turn) if each is not None), None)
        play, seats = replace(play, seat=seat), () if seat is None else (seat,)
    else:
        return play
    for seat in seats:
        if seat in record.computers:
            raise Refusal("turn", f"{table.names[seat]} makes its own moves.")
    if isinstance(play, said.Claim) and solo is not None and play.count and not play.cards:
        return _with_true_cards(table, play, solo, play.count)
    return play


def _with_true_cards(table: Table, claim: said.Claim, seat: int, count: int) -> said.Claim:
    assert table.cards is not None
    rank = claim.rank or (table.allowed[0] if len(table.allowed) == 1 else None)
    if rank is None or rank not in table.allowed or seat != table.turn:
        return claim  # the engine has a better reason to give
    true = (card for card in table.cards[seat] if table.pack.matches(card, rank))
    cards = tuple(sorted(true, key=table.pack.is_wild))[:count]
    if len(cards) < count:
        advice = f"To bluff, say what goes down: {count} {rank} with CARDS"
        raise Refusal("cards", f"You don't hold {claim_words(count, rank)}.", advice)
    return replace(claim, cards=cards)
