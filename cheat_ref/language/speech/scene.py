"""The table as a line finds it, and as the line's earlier clauses would leave it."""

import copy
from collections.abc import Sequence

from cheat_ref.game.engine import if_played
from cheat_ref.game.live_game import LiveGame, Step
from cheat_ref.game.outcomes import Claimed, Gap
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import face_down, public_table
from cheat_ref.language.speech.lexicon import NAMED_AS
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import loose_key


class Senseless(BadInput):
    """The grammar allows this reading of a line, but the table doesn't."""


def fits(pronoun: str, name: str) -> bool:
    """Whether "he", "she" or "they" could be said of someone with this name."""
    return pronoun == "they" or NAMED_AS.get(loose_key(name), pronoun) == pronoun


class Scene:
    def __init__(self, game: LiveGame, statements: int) -> None:
        """After the game's first so many statements."""
        self._game = game
        self.steps: Sequence[Step] = game.steps[:statements]
        table = game.table_after(statements)
        self.table = public_table(table) if table.virtual else table  # no reading turns on a secret
        self.subject: Seat | None = None  # whom the line last spoke of

    def play(self, play: Play) -> None:
        """Move on. A play that is refused changes nothing here, and is refused when it is said."""
        if table := if_played(self.table, self.heard(play)):
            self.table, self.steps = table, [*self.steps, Step(play, table)]

    def heard(self, play: Play) -> Play:
        """As it can be tried on this table."""
        return face_down(play) if self._game.table.virtual else play

    def copy(self) -> "Scene":
        return copy.copy(self)

    def before_last(self) -> "Scene":
        """The scene that the last statement found."""
        if not self.steps:
            raise Senseless("There is nothing to correct yet.")
        return Scene(self._game, len(self.steps) - 1)

    @property
    def last_claim(self) -> Claimed | None:
        """None if there has been a long gap since."""
        outcomes = (each for step in reversed(self.steps) for each in reversed(step.outcomes))
        latest = next((each for each in outcomes if isinstance(each, Claimed | Gap)), None)
        return latest if isinstance(latest, Claimed) else None

    def fits(self, pronoun: str, seat: Seat | None) -> bool:
        return seat is None or fits(pronoun, self.table.names[seat])
