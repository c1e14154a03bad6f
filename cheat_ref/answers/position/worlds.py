"""Copies of the public table on which a supposition is played, and what is found on one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from cheat_ref.answers.response import Verdict
from cheat_ref.game import outcomes as did
from cheat_ref.game.cards import Rank
from cheat_ref.game.deal import Setup
from cheat_ref.game.engine import apply
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import Claim, Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Table
from cheat_ref.support.errors import Refusal
from cheat_ref.wording.narration import sentence

T = TypeVar("T")


class Unsettled(Exception):
    """The question has no verdict that the referee could be sure of."""


class Judgment(NamedTuple):
    verdict: Verdict  # None where there is a reason to give, but a count is unsure
    reason: str
    rules: tuple[str, ...]
    supposed: str = ""


class World(NamedTuple):
    setup: Setup
    table: Table  # with no hidden card in it
    past: tuple[Outcome, ...] = ()  # all that has happened, and then all that is supposed
    supposed: tuple[Outcome, ...] = ()  # only as much as the question said
    is_made_up: bool = False  # it is no game that is being played, so its names mean nothing

    def after(self, play: Play, told: Outcome | None = None) -> "World":
        """Raises the engine's refusal."""
        table = apply(self.table, play)
        supposed = (*self.supposed, told) if told else self.supposed
        return self._replace(table=table, past=(*self.past, *table.outcomes), supposed=supposed)

    def refusal(self, play: Play) -> Refusal | None:
        try:
            apply(self.table, play)
        except Refusal as refusal:
            return refusal
        return None

    def tried(self, play: Play, reason: str, rules: str) -> Judgment:
        """No, with the engine's refusal, or else yes, with this reason."""
        refusal = self.refusal(play)
        if refusal is None:
            return self.judgment(True, reason, rules)
        if refusal.rule == "notation":
            raise Unsettled
        return self.judgment(False, refusal.message, f"{refusal.rule} {rules}")

    def latest(self, kind: type[T]) -> T | None:
        """The last outcome of this kind, unless a claim or a long gap has come since."""
        for outcome in reversed(self.past):
            if isinstance(outcome, kind):
                return outcome
            if isinstance(outcome, did.Claimed | did.Gap | did.Synced):
                break
        return None

    @property
    def claims(self) -> list[did.Claimed]:
        return [outcome for outcome in self.past if isinstance(outcome, did.Claimed)]

    def name(self, seat: Seat) -> str:
        return self.table.names[seat]

    def at_the_start(self) -> "World":
        table = Table(self.setup)
        table.adopt(self.table.rules)
        table.demand = table.first_demand("first_rank")
        return World(self.setup, table, is_made_up=self.is_made_up)

    def with_claim(self, seat: Seat | None = None, rank: Rank | None = None) -> list["World"]:
        """For a question that needs a claim where there is none: two that differ in all else."""
        is_paused = self.table.challenge or self.table.over
        table = self.at_the_start().table if is_paused else self.table
        if table.opens_face_up:  # the question is about an ordinary claim, further on
            table = table.successor()
            table.is_opened = table.round_unknown = True
        live = table.ladder.live
        fresh = self._replace(table=table, is_made_up=self.is_made_up or seat is None)
        first = table.present[0] if table.turn is None else table.turn
        seats = (first, table.others(first)[0]) if seat is None else (seat, seat)
        ranks = (rank, rank) if rank else (live[len(live) // 2], live[len(live) // 2 - 1])
        claims = map(Claim, seats, (1, 2), ranks, (None, None), (True, True))
        return possible(fresh.after, claims)

    def judgment(self, verdict: Verdict | bool, reason: str, rules: str) -> Judgment:
        """`rules` are the ids that it rests on, most relevant first."""
        table = self.table
        if self.is_made_up and any(name in reason for name in table.names):
            reason = ""
        word = ("yes" if verdict else "no") if isinstance(verdict, bool) else verdict
        supposed = sentence(self.supposed, table.names, table.options.call_word)
        return Judgment(word, reason, tuple(dict.fromkeys(rules.split())), supposed)


def possible(play_out: Callable[[T], World], ways: Iterable[T]) -> list[World]:
    """The worlds that these ways lead to, less any that the engine refuses."""
    worlds = []
    for way in ways:
        try:
            worlds.append(play_out(way))
        except Refusal:
            continue
    if not worlds:
        raise Unsettled
    return worlds
