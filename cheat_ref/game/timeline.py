"""The statements that stand, and how undo, redo, fix, drop and insert rewrite them."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import (
    Abandon,
    Drop,
    Edit,
    End,
    Fix,
    Insert,
    Play,
    Redo,
    Several,
    Undo,
    after_same_gap,
)
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import counted

MOST_STATEMENTS = 20_000
MOST_RULED_AGAIN = 100_000  # a correction keeps all that it replaces, so these need a bound too


class RuledPlay(Protocol):
    @property
    def play(self) -> Play: ...

    @property
    def outcomes(self) -> Sequence[Outcome]: ...


T = TypeVar("T", bound=RuledPlay)
# Rules on all the plays that stand from a position on.
RuleAgain: TypeAlias = Callable[[int, Sequence[Play]], Sequence[T]]


class Change(NamedTuple, Generic[T]):
    """From position `start` on, `added` took the place of `removed`."""

    start: int
    removed: Sequence[T]
    added: Sequence[T]


class Timeline(Generic[T]):
    """Serves both a game in play, where the engine rules, and a stored one, where it need not."""

    def __init__(self, fix_keeps_gap: bool = True) -> None:
        self._fix_keeps_gap = fix_keeps_gap
        self.standing: list[T] = []
        self._done: list[Change[T] | None] = []  # None for a plain append, the usual case
        self._undone: list[Change[T]] = []
        self._edited: Change[T] | None = None
        self._said = 0
        self._ruled_again = 0

    @property
    def last_change(self) -> Change[T]:
        return self._edited or self._last_append()

    @property
    def undoable(self) -> Change[T] | None:
        """The change that `undo` would take back."""
        return (self._done[-1] or self._last_append()) if self._done else None

    def _last_append(self) -> Change[T]:
        return Change(len(self.standing) - 1, (), self.standing[-1:])

    def append(self, ruled: T) -> None:
        if self._said >= MOST_STATEMENTS and not isinstance(ruled.play, End | Abandon):
            raise _full()
        self.standing.append(ruled)
        self._done.append(None)
        self._undone.clear()
        self._edited = None
        self._said += 1

    def edit(self, said: Edit, rule: RuleAgain[T]) -> None:
        size = len(said.plays) if isinstance(said, Several) else 1
        if self._said + size > MOST_STATEMENTS and not isinstance(said, Undo):
            raise _full()
        if isinstance(said, Undo):
            change = self._undo(said.lines)
        elif isinstance(said, Redo):
            if not self._undone:
                raise Refusal("undo", "There is nothing to restore.")
            change = self._undone.pop()
            self._done.append(change)
        else:
            end = len(self.standing)
            if isinstance(said, Several):
                change = Change(end, (), rule(end, said.plays))
            else:
                change = self._rewritten(said, rule)
            self._done.append(change)
            self._undone.clear()
        self.standing[change.start :] = change.added
        self._edited = change
        self._said += size

    def _undo(self, lines: int) -> Change[T]:
        if lines > len(self._done):
            there = f"only {counted(len(self._done), 'line')}" if self._done else "nothing"
            raise Refusal("undo", f"There is {there} to take back.")
        before = self.standing.copy()
        for _ in range(lines):
            change = self._done.pop() or self._last_append()
            self._undone.append(change)
            self.standing[change.start :] = change.removed
        start = min(change.start for change in self._undone[-lines:])
        return Change(start, before[start:], self.standing[start:])

    def _rewritten(self, said: Fix | Drop | Insert, rule: RuleAgain[T]) -> Change[T]:
        start = said.number - 1
        last = len(self.standing) + 1 if isinstance(said, Insert) else len(self.standing)
        if not 1 <= said.number <= last:
            message = f"There is no statement {said.number}: this game has {len(self.standing)}."
            raise Refusal("undo", message, "`log` shows their numbers.")
        removed = self.standing[start:]
        if self._ruled_again + len(removed) > MOST_RULED_AGAIN:
            message = f"Corrections can rule {MOST_RULED_AGAIN:,} statements again in one game."
            raise BadInput(message, "Put the table right with `sync` instead.")
        plays = [each.play for each in removed]
        if isinstance(said, Insert):
            plays.insert(0, said.play)
        elif isinstance(said, Drop):
            del plays[0]
        else:
            plays[0] = after_same_gap(plays[0], said.play) if self._fix_keeps_gap else said.play
        added = rule(start, plays)
        self._ruled_again += len(removed)
        return Change(start, removed, added)


def _full() -> Refusal:
    message = f"A game can hold {MOST_STATEMENTS:,} statements, and this one is full."
    return BadInput(message, "Finish it with `end` or `abandon`.")
