"""One screen that keeps the game for everyone: what it is offered, and what it may say."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.engine import claimable_counts, claimable_ranks, if_played, may
from cheat_ref.game.outcomes import Called, Judged
from cheat_ref.game.statements import Play, Statement, innermost
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import public_table
from cheat_ref.ledger import deeds
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.tap_timing import check_aim
from cheat_ref.support.errors import Refusal
from cheat_ref.wording.narration import full_stop, sentence

_MOST_COUNTS = 12
_PLAYS_CARDS = said.Claim | said.Draw | said.Discard | said.Hoard
_NEEDS_A_REAL_DECK = (
    _PLAYS_CARDS | said.Says | said.Now | said.Later | said.Count | said.Wins | said.RecordOnly
)


class MenuItem(NamedTuple):
    """It makes a play, or else opens more. A play with a `number` to fill in asks for that."""

    label: str
    play: Play | None = None
    heading: str = ""
    items: Sequence["MenuItem"] = ()
    number: str = ""


class Ahead(NamedTuple):
    """What is likely to be offered once a claim is taken."""

    turn: Seat
    ranks: Sequence[Rank]
    counts: Sequence[int]
    callers: Sequence[Seat]


class TableOffer:
    """What the table as a whole may do. It is worked out with no hidden card in sight."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._virtual = referee.table.virtual
        self._table = public_table(referee.table)

    def _seats(self, play: Callable[[Seat], Play]) -> list[Seat]:
        return [seat for seat in range(len(self._table.names)) if self.allows(play(seat))]

    def allows(self, play: Play) -> bool:
        if self._virtual and isinstance(play, _NEEDS_A_REAL_DECK):
            return False
        return may(self._table, play)

    @cached_property
    def claims(self) -> list[tuple[Rank, list[int]]]:
        """For the player on turn."""
        table, seat = self._table, self._table.turn
        if seat is None or self._virtual or table.calls_only:
            return []
        ranks = claimable_ranks(table, seat)
        return [
            (rank, list(islice(claimable_counts(table, seat, rank), _MOST_COUNTS)))
            for rank in ranks
        ]

    @property
    def after_claims(self) -> dict[Rank, Ahead]:
        """So that a screen can move on before the laptop has answered."""
        table, ahead = self._table, {}
        for rank, counts in self.claims:
            after = if_played(table, said.Claim(None, counts[0], rank))
            if after and after.turn is not None:
                ranks = claimable_ranks(after, after.turn)
                most = (
                    islice(claimable_counts(after, after.turn, ranks[0]), _MOST_COUNTS)
                    if ranks
                    else ()
                )
                ahead[rank] = Ahead(after.turn, ranks, list(most), after.callers)
        return ahead

    @property
    def turns(self) -> list[Seat]:
        """Whose turn it could really be."""
        if self._table.calls_only:
            return []
        return [seat for seat in self._seats(said.Now) if seat != self._table.turn]

    @property
    def needs_claimant(self) -> bool:
        """Whether a call must say whose claim it is on, since that went unrecorded."""
        table = self._table
        return table.calls_only or (table.round_unknown and table.claim is None)

    @property
    def callers(self) -> list[Seat]:
        table = self._table
        if self.needs_claimant and not (table.over or table.challenge):
            return list(table.present)
        return self._seats(lambda seat: said.Call((seat,)))

    @property
    def is_judged_by_referee(self) -> bool:
        """Whether a call needs no verdict from the table."""
        table = self._referee.table
        after = if_played(table, said.Call(tuple(table.callers[:1])))
        return self._virtual or bool(after and any(isinstance(o, Judged) for o in after.outcomes))

    @property
    def bettor(self) -> Seat | None:
        """Whose believing would turn the claim up."""
        seat = self._table.next_player
        after = None if seat is None else if_played(self._table, said.Believe(seat))
        return seat if after and any(isinstance(each, Called) for each in after.outcomes) else None

    @property
    def undo(self) -> str:
        """What `undo` would take back."""
        referee, table = self._referee, self._table
        last, change = deeds.latest(referee.ledger, False, referee.number), referee.game.undoable
        if last and last.deed:
            return (
                ""
                if last.deed.other_way
                else full_stop(last.deed.words[0].upper() + last.deed.words[1:])
            )
        if change is None:
            return ""
        if change.removed:
            return f"The correction at line {change.start + 1}."
        steps = change.added
        return " ".join(
            sentence(each.outcomes, table.names, table.options.call_word) for each in steps
        )

    def _who(
        self, label: str, heading: str, play: Callable[[Seat], Play], number: str = ""
    ) -> MenuItem:
        names = self._table.names
        items = [
            MenuItem(names[seat], play(seat), names[seat], number=number)
            for seat in self._seats(play)
        ]
        return MenuItem(label, None, heading, items)

    @property
    def sets(self) -> MenuItem:
        table, by_seat = self._table, []
        for seat, name in enumerate(table.names):
            plays = [said.Discard(seat, rank) for rank in table.pack.ranks]
            if ranks := [MenuItem(plural(each.rank), each) for each in plays if self.allows(each)]:
                by_seat.append(MenuItem(name, None, f"Which set does {name} discard?", ranks))
        return (
            by_seat[0] if len(by_seat) == 1 else MenuItem("", None, "Who discards a set?", by_seat)
        )

    @property
    def winner(self) -> MenuItem:
        return self._who("Winner", "Who has gone out?", said.Wins)

    @property
    def more(self) -> MenuItem:
        table = self._table
        recount = self._who(
            "Recount", "Whose cards were counted?", lambda seat: said.Count(seat, 1), "count"
        )
        pile = MenuItem("The pile", said.Count(None, 1), "The pile", number="count")
        stock = MenuItem("The stock", said.Count(None, 1, stock=True), "The stock", number="count")
        ending = [
            MenuItem("By fewest cards", said.End()),
            MenuItem("With no result", said.Abandon()),
        ]
        items = (
            self.winner,
            recount._replace(items=self._offered([*recount.items, pile, stock])),
            self._who(
                "Forces", "Who forces the claimant?", lambda seat: said.Call((seat,), force=True)
            ),
            MenuItem("Played something", said.Claim(None, None)),
            MenuItem("A long gap", said.Later()),
            self._who("Sits out", "Who is sitting out?", said.SitOut),
            self._who("Is back", "Who is back?", said.Return),
            self._who("Goes home", "Who is leaving the game?", said.Leave),
            self._who("Foul", "Who fouled?", said.Foul),
            MenuItem("Not their lead", said.Objection()),
            MenuItem(
                "Every claim" if table.calls_only else "Calls only",
                said.RecordOnly(not table.calls_only),
            ),
            MenuItem("End the game", None, "End the game now?", self._offered(ending)),
        )
        return MenuItem("", None, "More", [] if table.over else self._offered(items))

    def _offered(self, items: Iterable[MenuItem]) -> list[MenuItem]:
        """An objection is offered even if the lead was not stolen: that is for players to see."""
        may_object = self._table.options.steal_lead and bool(self._table.callers)
        return [
            each
            for each in items
            if each.items
            or (
                may_object
                if each.play == said.Objection()
                else each.play and self.allows(each.play)
            )
        ]


def check_from_pad(referee: Referee, seen_at: object, statement: Statement) -> None:
    """The pad speaks for the whole table, unless that has moved on from the moment `seen_at`."""
    inner = innermost(statement)
    plays = inner.plays if isinstance(inner, said.Several) else (inner,)
    if referee.table.virtual and any(isinstance(innermost(each), _PLAYS_CARDS) for each in plays):
        raise Refusal("cards", "In a virtual game, players play their own cards.")
    if not isinstance(statement, said.Note):
        check_aim(referee, statement, seen_at)
