"""What the referee has to tell a table. These are data, which each front end draws its own way."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from cheat_ref.wording.blocks import Block

if TYPE_CHECKING:  # so that a statement loads none of what only a command needs
    from cheat_ref.answers import Response
    from cheat_ref.game.rule_set import Rules
    from cheat_ref.game.stored import Seat
    from cheat_ref.league.seasons import Season
    from cheat_ref.league.standings import Standing
    from cheat_ref.referee.referee import Referee, Ruling
    from cheat_ref.rule_files.rule_file import RuleFile
    from cheat_ref.wording.game_log import Numbered
    from cheat_ref.wording.rulebook import Page
    from cheat_ref.wording.why import Reason


class Dealt(NamedTuple):
    referee: Referee
    remarks: Sequence[str]  # on new players
    with_rules: bool
    kept: int | None  # the unfinished game that this one displaced

    @property
    def kept_words(self) -> str:
        kept = self.kept
        return f"Game {kept} is unfinished, and kept: cheat-ref play --game {kept}" if kept else ""

    @property
    def reminder(self) -> str:
        """What must be seen even while a QR code covers the deal. There is room for one line."""
        return " ".join(each for each in self.remarks if "?" in each) or self.kept_words


class Echo(NamedTuple):
    referee: Referee
    ruling: Ruling


class Board(NamedTuple):
    referee: Referee


class Ending(NamedTuple):
    referee: Referee


class Help(NamedTuple):
    rows: Sequence[tuple[str, str]]  # what to type, and what it does


class Answered(NamedTuple):
    response: Response
    in_full: bool = False  # with what waits for `more`
    can_pick: bool = False  # a suggestion, by its number


class Explained(NamedTuple):
    reasons: Sequence[Reason]


class Rulebook(NamedTuple):
    page: Page
    keys_of: Rules | None  # given where each option's key and origin are wanted too


class Catalogue(NamedTuple):
    files: Sequence[RuleFile]
    default: str


class Log(NamedTuple):
    entries: Sequence[Numbered]
    whole: bool = True  # or else a screen may show only the latest


class Scores(NamedTuple):
    heading: str
    players: Sequence[Standing]
    rated: bool


class Race(NamedTuple):
    season: Season
    hidden: Set[str] = frozenset()
    notes: Sequence[str] = ()


class Private(NamedTuple):
    """For some seats' eyes alone: their hands, their turns, or the links to their seats."""

    what: Literal["hand", "hint", "turn", "hand codes", "invitations"]
    seats: Sequence[Seat]
    reminder: str = ""  # of something that the private screen would cover


Public: TypeAlias = (
    Block | Dealt | Echo | Board | Ending | Help | Answered | Explained | Rulebook | Catalogue
    | Log | Scores | Race
)  # fmt: skip
Reply: TypeAlias = Public | Private
