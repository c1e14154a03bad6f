"""Copies of the public table on which a question is tried, and what is found on one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from cheat_ref.answers.response import Verdict
from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.cards import Rank, claim_words
from cheat_ref.game.deal import Setup, deal
from cheat_ref.game.engine import apply
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.game.view import public_table
from cheat_ref.language.questions.values import Saying
from cheat_ref.support.errors import Refusal

T = TypeVar("T")


class Unsettled(Exception):
    """This reading of a question makes no sense at this table."""


class Judgment(NamedTuple):
    verdict: Verdict | bool  # None: it depends on something that is not known
    said: str  # what was answered, as a sentence
    rules: str  # the ids that it rests on, most relevant first
    reason: str = ""  # by default, the first rule's own words


def yes_or_no(is_so: bool, start: str, end: str, rules: str, reason: str = "") -> Judgment:
    """A sentence that takes a "not" between its start and its end."""
    return Judgment(is_so, f"{start} {end}." if is_so else f"{start} not {end}.", rules, reason)


class World(NamedTuple):
    setup: Setup
    table: Table  # with no hidden card in it
    history: tuple[Table, ...]  # from the deal on. Only what these show to all may be used
    supposed: tuple[did.Outcome, ...] = ()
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
    def made_up(cls, players: int, rules: Rules) -> "World":
        setup = deal([f"Player {number}" for number in range(1, players + 1)], rules)
        table = Table.dealt(setup)
        return cls(setup, table, (table,), is_made_up=True)

    def dealt(self, setup: Setup) -> "World":
        table = Table.dealt(setup)
        return self._replace(setup=setup, table=table, history=(table,))

    def after(self, play: said.Play) -> "World":
        """Raises the engine's refusal."""
        table = apply(self.table, play)
        judged = [each for each in table.outcomes[1:] if isinstance(each, did.Judged)]
        return self._replace(
            table=table,
            history=(*self.history, table),
            supposed=(*self.supposed, *table.outcomes[:1], *judged),
            finding=self.finding if table.claim is self.table.claim else None,
        )

    def after_any(self, plays: Iterable[said.Play]) -> list["World"]:
        """The worlds that these plays lead to, less any that the engine refuses."""
        worlds = []
        for play in plays:
            with suppress(Refusal):
                worlds.append(self.after(play))
        if not worlds:
            raise Unsettled
        return worlds

    def refusal(self, play: said.Play) -> Refusal | None:
        try:
            apply(self.table, play)
        except Refusal as refusal:
            return refusal
        return None

    def before(self, outcome: did.Outcome) -> "World":
        """As it stood before the statement that had this outcome."""
        at = len(self.history) - 1
        while not any(each is outcome for each in self.history[at].outcomes):
            at -= 1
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
        for _ in range(2 if world.table.opens_face_up else 1):
            claim = said.Claim(world.mover, 1, rank or live[len(live) // 2], allow=True)
            world = world.after(claim)
        return world._replace(supposed=self.supposed, is_made_up=True)

    def under(self, rules: Rules) -> "World":
        """The same turns and calls, ruled on again. If they can't be, no game at all."""
        names, was = self.table.names, self.setup
        outcomes = [outcome for table in self.history for outcome in table.outcomes]
        first = next((each.seat for each in outcomes if isinstance(each, did.Claimed)), None)
        try:
            setup = deal(names, rules, dealer=was.dealer, first=first)
            if outcomes and setup.pack.cards() == was.pack.cards():
                counts, pile = was.counts, was.pile
                setup = deal(names, rules, dealer=was.dealer, first=first, counts=counts, pile=pile)
            world = self.dealt(setup)
            for outcome in outcomes:
                if play := _played_again(outcome, world):
                    world = world.after(play)
        except (Refusal, Unsettled):
            return World.made_up(len(names), rules)._replace(knows_its_size=self.knows_its_size)
        return self._replace(setup=setup, table=world.table, history=world.history)

    def outcomes(self, kind: type[T]) -> list[T]:
        return [each for each in self._latest_first() if isinstance(each, kind)]

    def last(self, kind: type[T]) -> T | None:
        return next((each for each in self._latest_first() if isinstance(each, kind)), None)

    def just_now(self, kind: type[T]) -> T | None:
        """The last outcome of this kind, unless a claim has come since."""
        found = (each for each in self._latest_first() if isinstance(each, (kind, did.Claimed)))
        latest = next(found, None)
        return latest if isinstance(latest, kind) else None

    def _latest_first(self) -> Iterator[did.Outcome]:
        """Back only to a long gap."""
        for table in reversed(self.history):
            for outcome in reversed(table.outcomes):
                if isinstance(outcome, did.Gap | did.Synced):
                    return
                yield outcome

    def last_claim(self, saying: Saying) -> tuple[did.Claimed, str]:
        """Of the player that the clause names, or of anyone, with a sentence that tells of it."""
        if saying.past and not (saying.step or saying.bound):
            for claim in self.outcomes(did.Claimed):
                if saying.seats in ([], [claim.seat]):
                    cards = claim_words(claim.count, claim.rank)
                    return claim, f"{self.name(claim.seat)} last claimed {cards}."
        raise Unsettled

    def pickup(self, saying: Saying) -> did.PickedUp | None:
        return self.last(did.PickedUp) if saying.past else self.just_now(did.PickedUp)

    def one_seat(self, saying: Saying) -> Seat:
        if len(saying.who) != 1 or not saying.seats or self.is_made_up:
            raise Unsettled
        return saying.seats[0]

    @property
    def mover(self) -> Seat:
        """Who is on turn, or where anyone may start, one who may."""
        return self.table.present[0] if self.table.turn is None else self.table.turn

    @property
    def knows_its_ranks(self) -> bool:
        return self.knows_its_size or not isinstance(self.table.options.ranks, str)

    def name(self, seat: Seat) -> str:
        return "A player" if self.is_made_up else self.table.names[seat]


def _played_again(outcome: did.Outcome, world: World) -> said.Play | None:
    """Overruled where it can be, since it did happen. None for what follows from other outcomes."""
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
        case did.PickedUp() | did.Burned() | did.Leads() | did.PassedOut() | did.TurnedUp():
            return None
        case did.WentOut() | did.Forfeit() | did.Ended():
            return None
        case did.Overruled() | did.Noted() | did.Fouled() | did.RuleChanged():
            return None
    raise Unsettled
