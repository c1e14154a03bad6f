"""A game in play: its set-up, and the table after each statement that stands."""

from collections.abc import Sequence

from msgspec import Struct

from cheat_ref.game.deal import Setup
from cheat_ref.game.engine import apply, is_play
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.statements import Edit, Play, Statement
from cheat_ref.game.table import Table
from cheat_ref.game.timeline import Change, Timeline
from cheat_ref.support.errors import Refusal


class Step(Struct, frozen=True, gc=False):
    play: Play
    table: Table  # as the play left it

    @property
    def outcomes(self) -> list[Outcome]:
        return self.table.outcomes


class NoLongerHolds(Refusal):
    """A correction was refused because a later statement would then break a rule."""

    def __init__(self, number: int, play: Play, cause: Refusal) -> None:
        advice = "Correct that one first, or leave it and carry on with `later`."
        super().__init__(cause.rule, f"Then statement {number} fails: {cause.message}", advice)
        self.number = number
        self.play = play
        self.cause = cause


class LiveGame:
    def __init__(self, setup: Setup, opening: Table | None = None) -> None:
        self.setup = setup
        self.table = self._opening = opening or Table.dealt(setup)
        self._timeline: Timeline[Step] = Timeline(fix_keeps_gap=not setup.format_2_gaps)
        self.steps = self._timeline.standing

    def say(self, statement: Statement) -> None:
        """Rule on a statement. A refusal leaves the game as it was."""
        if is_play(statement):
            table = apply(self.table, statement)
            self._timeline.append(Step(statement, table))
            self.table = table
        else:
            assert isinstance(statement, Edit)
            self._timeline.edit(statement, self._rule_again)
            self.table = self.table_after(len(self.steps))

    @property
    def undoable(self) -> Change[Step] | None:
        return self._timeline.undoable

    @property
    def last_change(self) -> Change[Step]:
        return self._timeline.last_change

    def table_after(self, statements: int) -> Table:
        return self.steps[statements - 1].table if statements else self._opening

    def _rule_again(self, start: int, plays: Sequence[Play]) -> list[Step]:
        table = self.table_after(start)
        steps: list[Step] = []
        for play in plays:
            try:
                table = apply(table, play)
            except Refusal as refusal:
                raise self._blame(refusal, start, plays, len(steps)) from None
            steps.append(Step(play, table))
        return steps

    def _blame(self, refusal: Refusal, start: int, plays: Sequence[Play], failed: int) -> Refusal:
        """Name the standing statement that a correction would break, by its number in `log`."""
        number = len(self.steps) - (len(plays) - 1 - failed)
        is_new = start == len(self.steps) or (failed == 0 and start + len(plays) >= len(self.steps))
        return refusal if is_new else NoLongerHolds(number, plays[failed], refusal)
