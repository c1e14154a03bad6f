"""What the pad is sent, besides the table that every phone sees: all that the table may do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec

from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.engine import claimable_counts, claimable_ranks, if_played, leads_to, may
from cheat_ref.game.outcomes import Called, Judged
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.view import public_table
from cheat_ref.ledger import deeds
from cheat_ref.referee.offers import awaited
from cheat_ref.referee.referee import Referee
from cheat_ref.wording.narration import full_stop, sentence

PLAYS_CARDS = said.Claim | said.Draw | said.Discard | said.Hoard
_NEEDS_A_REAL_DECK = (
    PLAYS_CARDS | said.Says | said.Now | said.Later | said.Count | said.Wins | said.RecordOnly
)
_MOST_COUNTS = 12


class MenuItem(msgspec.Struct):
    """It makes a play, or else opens more. A play with a `number` to fill in asks for that."""

    label: str
    play: Play | None = None
    heading: str = ""
    items: Sequence["MenuItem"] = ()
    number: str = ""


def own_view(referee: Referee) -> dict[str, Any]:
    table, offer = referee.table, TableOffer(referee.table)
    public, waits_for = offer.table, awaited(table)
    # A call must say whose claim it is on, if that went unrecorded.
    needs_claimant = table.calls_only or (table.round_unknown and table.claim is None)
    callers = offer.seats(lambda seat: said.Call((seat,)))
    if needs_claimant and not (table.over or table.challenge):
        callers = list(table.present)
    is_judged = table.virtual or leads_to(public, said.Call(tuple(table.callers[:1])), Judged)
    believer = public.next_player
    is_a_bet = believer is not None and leads_to(public, said.Believe(believer), Called)
    claims = [] if table.virtual or table.calls_only else _claims(public)
    turns = [] if table.calls_only else offer.seats(said.Now)
    can = {
        "claims": claims,
        "turns": [seat for seat in turns if seat != table.turn],
        "callers": callers,
        "needs_claimant": needs_claimant,
        "needs_verdict": not is_judged,
        "bettor": believer if is_a_bet else None,
        "judge": waits_for == "verdict",
        "flip": waits_for in ("chosen card", "random card"),
        "passes": not (table.virtual or table.calls_only) and offer.allows(said.Pass()),
        "draws": not table.calls_only and offer.allows(said.Draw()),
        "stands": waits_for == "last call",
        "final": None in table.final_places and bool(table.doubt),
        "undo": _undo_words(referee),
        "sets": offer.sets(),
        "winner": offer.winner(),
        "more": offer.more(),
    }
    return {"after": dict(_after_claims(public, claims)), "can": msgspec.to_builtins(can)}


def _counts(table: Table, seat: Seat, rank: Rank) -> list[int]:
    return list(islice(claimable_counts(table, seat, rank), _MOST_COUNTS))


def _claims(table: Table) -> list[tuple[Rank, list[int]]]:
    if table.turn is None:
        return []
    return [(rank, _counts(table, table.turn, rank)) for rank in claimable_ranks(table, table.turn)]


def _after_claims(
    table: Table, claims: Iterable[tuple[Rank, list[int]]]
) -> Iterator[tuple[Rank, object]]:
    """What is likely to be offered next, so that the pad can move on before it is answered."""
    for rank, own_counts in claims:
        after = if_played(table, said.Claim(None, own_counts[0], rank))
        if after and after.turn is not None:
            turn, ranks = after.turn, claimable_ranks(after, after.turn)
            counts = _counts(after, turn, ranks[0]) if ranks else []
            yield rank, {"turn": turn, "ranks": ranks, "counts": counts, "callers": after.callers}


def _undo_words(referee: Referee) -> str:
    """What `undo` would take back."""
    last, change = deeds.latest(referee.ledger, False, referee.number), referee.game.undoable
    if last and last.deed:
        words = last.deed.words
        return "" if last.deed.other_way else full_stop(words[0].upper() + words[1:])
    if change is None:
        return ""
    if change.removed:
        return f"The correction at line {change.start + 1}."
    names, call_word = referee.table.names, referee.table.options.call_word
    return " ".join(sentence(each.outcomes, names, call_word) for each in change.added)


class TableOffer:
    """The pad's menus. They are worked out with no hidden card in sight."""

    def __init__(self, table: Table) -> None:
        self._virtual, self.table = table.virtual, public_table(table)

    def allows(self, play: Play) -> bool:
        if self._virtual and isinstance(play, _NEEDS_A_REAL_DECK):
            return False
        if isinstance(play, said.Objection):  # whether the lead was stolen is for players to see
            return self.table.options.steal_lead and bool(self.table.callers)
        return may(self.table, play)

    def seats(self, play: Callable[[Seat], Play]) -> list[Seat]:
        return [seat for seat in range(len(self.table.names)) if self.allows(play(seat))]

    def _menu(self, label: str, heading: str, items: Iterable[MenuItem]) -> MenuItem:
        offered = [each for each in items if each.items or (each.play and self.allows(each.play))]
        return MenuItem(label, None, heading, offered)

    def _who(self, label: str, heading: str, play: Callable[[Seat], Play]) -> MenuItem:
        seats = enumerate(self.table.names)
        return self._menu(label, heading, (MenuItem(name, play(n), name) for n, name in seats))

    def sets(self) -> MenuItem:
        by_seat, ranks = [], self.table.pack.ranks
        for seat, name in enumerate(self.table.names):
            sets = (MenuItem(plural(rank), said.Discard(seat, rank)) for rank in ranks)
            by_seat.append(self._menu(name, f"Which set does {name} discard?", sets))
        menu = self._menu("", "Who discards a set?", by_seat)
        return menu.items[0] if len(menu.items) == 1 else menu

    def winner(self) -> MenuItem:
        return self._who("Winner", "Who has gone out?", said.Wins)

    def more(self) -> MenuItem:
        table = self.table
        counts = [
            *((name, said.Count(seat, 1)) for seat, name in enumerate(table.names)),
            ("The pile", said.Count(None, 1)),
            ("The stock", said.Count(None, 1, stock=True)),
        ]
        recounts = (MenuItem(whose, play, whose, number="count") for whose, play in counts)
        ends = MenuItem("By fewest cards", said.End()), MenuItem("With no result", said.Abandon())
        recording = "Every claim" if table.calls_only else "Calls only"
        items = (
            self.winner(),
            self._menu("Recount", "Whose cards were counted?", recounts),
            self._who("Forces", "Who forces the claimant?", lambda n: said.Call((n,), force=True)),
            MenuItem("Played something", said.Claim(None, None)),
            MenuItem("A long gap", said.Later()),
            self._who("Sits out", "Who is sitting out?", said.SitOut),
            self._who("Is back", "Who is back?", said.Return),
            self._who("Goes home", "Who is leaving the game?", said.Leave),
            self._who("Foul", "Who fouled?", said.Foul),
            MenuItem("Not their lead", said.Objection()),
            MenuItem(recording, said.RecordOnly(not table.calls_only)),
            self._menu("End the game", "End the game now?", ends),
        )
        return self._menu("", "More", () if table.over else items)
