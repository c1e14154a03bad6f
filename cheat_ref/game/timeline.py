"""The statements that stand, and how undo, redo, fix, drop and insert rewrite them."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from cheat_ref.errors import BadInput, Refusal
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import Abandon, Drop, End, Fix, Insert, Play, Redo, Statement, Undo

MOST_STATEMENTS = 20_000
MOST_RULED_AGAIN = 100_000  # a correction keeps all that it replaces, so these need a bound too


class Standing(Protocol):
    @property
    def play(self) -> Play: ...

    @property
    def outcomes(self) -> Sequence[Outcome]: ...


T = TypeVar("T", bound=Standing)


class Change(NamedTuple, Generic[T]):
    """From position `start` on, `added` took the place of `removed`."""

    start: int
    removed: Sequence[T]
    added: Sequence[T]

    def reversed(self) -> "Change[T]":
        return Change(self.start, self.added, self.removed)


class Timeline(Generic[T]):
    """Serves both a game in play, where the engine rules, and a stored one, where it need not."""

    def __init__(self) -> None:
        self.standing: list[T] = []
        self._done: list[Change[T]] = []
        self._undone: list[Change[T]] = []
        self._said = 0
        self._ruled_again = 0

    def say(
        self, statement: Statement, rule: Callable[[int, Sequence[Play]], Sequence[T]]
    ) -> Change[T]:
        """Apply a statement. `rule(start, plays)` rules on what is to stand from `start` on."""
        if self._said >= MOST_STATEMENTS and not isinstance(statement, End | Abandon | Undo):
            message = f"A game can hold {MOST_STATEMENTS:,} statements, and this one is full."
            raise BadInput(message, "Finish it with `end` or `abandon`.")
        if not isinstance(statement, _CORRECTIONS):
            start = len(self.standing)
            change = self._record(Change(start, (), rule(start, (statement,))))
        elif isinstance(statement, Undo):
            change = self._move(self._done, self._undone, "take back").reversed()
        elif isinstance(statement, Redo):
            change = self._move(self._undone, self._done, "restore")
        else:
            change = self._record(self._correct(statement, rule))
        self.standing[change.start :] = change.added
        self._said += 1
        return change

    def _record(self, change: Change[T]) -> Change[T]:
        self._done.append(change)
        self._undone.clear()
        return change

    @staticmethod
    def _move(source: list[Change[T]], target: list[Change[T]], verb: str) -> Change[T]:
        if not source:
            raise Refusal("undo", f"There is nothing to {verb}.")
        target.append(source.pop())
        return target[-1]

    def _correct(
        self, said: Fix | Drop | Insert, rule: Callable[[int, Sequence[Play]], Sequence[T]]
    ) -> Change[T]:
        start = said.number - 1
        if not 0 <= start < len(self.standing) + isinstance(said, Insert):
            message = f"There is no statement {said.number}: this game has {len(self.standing)}."
            raise Refusal("undo", message, "`log` shows their numbers.")
        removed = self.standing[start:]
        if self._ruled_again + len(removed) > MOST_RULED_AGAIN:
            message = f"Corrections can rule {MOST_RULED_AGAIN:,} statements again in one game."
            raise BadInput(message, "Put the table right with `sync` instead.")
        later = [each.play for each in (removed if isinstance(said, Insert) else removed[1:])]
        added = rule(start, later if isinstance(said, Drop) else [said.play, *later])
        self._ruled_again += len(removed)
        return Change(start, removed, added)


_CORRECTIONS = (Undo, Redo, Fix, Drop, Insert)
