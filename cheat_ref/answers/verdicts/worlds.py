"""Copies of the public table on which a question is tried, and what is found on one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from cheat_ref.answers.response import Verdict
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank
from cheat_ref.game.deal import Setup, deal
from cheat_ref.game.engine import apply
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.view import public_table
from cheat_ref.support.errors import Refusal

T = TypeVar("T")

# These follow from other outcomes, so playing those again brings them about, or doesn't.
_CONSEQUENCES = (
    did.PickedUp | did.Burned | did.Leads | did.PassedOut | did.WentOut | did.Forfeit | did.Ended
    | did.Overruled | did.Noted | did.Fouled | did.RuleChanged | did.TurnedUp
)  # fmt: skip


class Unsettled(Exception):
    """This reading of a question makes no sense at this table."""


class Judgment(NamedTuple):
    verdict: Verdict | bool  # None: it depends on something that is not known
    said: str  # what was answered, as a sentence
    rules: str  # the ids that it rests on, most relevant first
    reason: str = ""  # by default, the first rule's own words


class World(NamedTuple):
    setup: Setup
    table: Table  # with no hidden card in it
    history: tuple[Table, ...]  # from the deal on. Only what these show to all may be used
    supposed: tuple[Outcome, ...] = ()
    is_made_up: bool = False  # it is no game that is being played, so its names mean nothing
    knows_its_size: bool = True  # how many play

    # What the question has said so far
    named: tuple[Seat, ...] = ()
    subjects: tuple[Seat, ...] = ()
    asked_of: tuple[Seat, ...] = ()  # for a pronoun that comes before any name has
    pronouns: Mapping[str, Seat] = {}
    finding: said.Finding | None = None  # of the open claim, should it be called
    would_call: Seat | None = None
    may_be_called: bool = True  # or else the question has said that there is no call

    @classmethod
    def of(cls, game: LiveGame) -> "World":
        history = tuple(map(game.table_after, range(len(game.steps) + 1)))
        return cls(game.setup, public_table(game.table), history)

    @classmethod
    def dealt(
        cls,
        names: Sequence[str],
        rules: Rules,
        dealer: Seat | None = None,
        first: Seat | None = None,
    ) -> "World":
        setup = deal(names, rules, dealer=dealer, first=first)
        return cls(setup, table := Table.dealt(setup), (table,))

    @classmethod
    def made_up(cls, players: int, rules: Rules) -> "World":
        names = [f"Player {number}" for number in range(1, players + 1)]
        return cls.dealt(names, rules)._replace(is_made_up=True)

    def after(self, play: said.Play) -> "World":
        """Raises the engine's refusal."""
        table = apply(self.table, play)
        supposed = (
            *self.supposed,
            *table.outcomes[:1],
            *(each for each in table.outcomes[1:] if isinstance(each, did.Judged)),
        )
        return self._replace(
            table=table,
            history=(*self.history, table),
            supposed=supposed,
            finding=self.finding if table.claim is self.table.claim else None,
        )

    def after_any(self, plays: Iterable[said.Play]) -> list["World"]:
        """The worlds that these plays lead to, less any that the engine refuses."""
        worlds = [self.after(play) for play in plays if self.refusal(play) is None]
        if not worlds:
            raise Unsettled
        return worlds

    def refusal(self, play: said.Play) -> Refusal | None:
        try:
            apply(self.table, play)
        except Refusal as refusal:
            return refusal
        return None

    def outcomes(self, kind: type[T]) -> list[T]:
        """Latest first, and back only to a long gap."""
        found: list[T] = []
        for outcome in self._latest_first():
            if isinstance(outcome, did.Gap | did.Synced):
                break
            found += [outcome] if isinstance(outcome, kind) else []
        return found

    def just_now(self, kind: type[T]) -> T | None:
        """The last outcome of this kind, unless a claim or a long gap has come since."""
        for outcome in self._latest_first():
            if isinstance(outcome, kind):
                return outcome
            if isinstance(outcome, did.Claimed | did.Gap | did.Synced):
                break
        return None

    def _latest_first(self) -> Iterator[Outcome]:
        return (each for table in reversed(self.history) for each in reversed(table.outcomes))

    def before(self, outcome: Outcome) -> "World":
        """As it stood before the statement that had this outcome."""
        at = max(
            at
            for at, table in enumerate(self.history)
            if any(each is outcome for each in table.outcomes)
        )
        return self._replace(table=public_table(self.history[at - 1]), history=self.history[:at])

    def at_the_start(self) -> "World":
        table = public_table(self.history[0])
        table.adopt(self.table.rules)
        table.demand = table.first_demand("first_rank")
        return self._replace(table=table, history=(table,))

    def after_a_claim(self, rank: Rank | None = None) -> "World":
        """For a question about any game: one that has come as far as an ordinary claim."""
        world = self.at_the_start()
        if rank and self.table.dead_ranks:
            world.table.dead_ranks = self.table.dead_ranks
            world.table.adopt(self.table.rules)
        live = world.table.ladder.live
        for _ in range(1 + world.table.opens_face_up):
            claim = said.Claim(world.mover, 1, rank or live[len(live) // 2], allow=True)
            world = world.after(claim)
        return world._replace(supposed=self.supposed, is_made_up=True)

    def under(self, rules: Rules) -> "World":
        """The same turns and calls, ruled on again. If they can't be, no game at all."""
        names, setup = self.table.names, self.setup
        outcomes = [outcome for table in self.history for outcome in table.outcomes]
        first = next((each.seat for each in outcomes if isinstance(each, did.Claimed)), None)
        pack = Pack.of(rules.options, len(names))
        try:
            world = World.dealt(names, rules, setup.dealer, first)
            if outcomes and pack.cards() == setup.pack.cards():
                again = deal(
                    names,
                    rules,
                    dealer=setup.dealer,
                    first=first,
                    counts=setup.counts,
                    pile=setup.pile,
                )
                world = World(again, table := Table.dealt(again), (table,))
            for outcome in outcomes:
                world = world.after(play) if (play := _played_again(outcome, world)) else world
        except (Refusal, Unsettled):
            return World.made_up(len(names), rules)._replace(knows_its_size=self.knows_its_size)
        return self._replace(setup=world.setup, table=world.table, history=world.history)

    @property
    def mover(self) -> Seat:
        """Who is on turn, or where anyone may start, one who may."""
        return self.table.present[0] if self.table.turn is None else self.table.turn

    def name(self, seat: Seat) -> str:
        return "A player" if self.is_made_up else self.table.names[seat]


def or_not(verb: str, is_so: bool) -> str:
    return verb if is_so else f"{verb} not"


def _played_again(outcome: Outcome, world: World) -> said.Play | None:
    """Overruled where it can be, since it did happen."""
    match outcome:
        case did.Claimed(seat, int(count), str(rank)):
            return said.Claim(seat, count, rank, allow=True)
        case did.Called(int(seat), bet=False, force=False):
            return said.Call((seat,), allow=True)
        case did.Called(int(seat), bet=True) | did.Believed(seat):
            return said.Believe(seat)
        case did.Judged(honest=honest):
            return said.Says("honest" if honest else "lie")
        case did.Passed(seat):
            return said.Pass(seat)
        case did.Stood():
            return said.Stands() if world.table.claim else None
        case did.Discarded(seat, rank):
            return said.Discard(seat, rank, allow=True)
        case did.Left(seat):
            return said.Leave(seat)
    if isinstance(outcome, _CONSEQUENCES):
        return None
    raise Unsettled
