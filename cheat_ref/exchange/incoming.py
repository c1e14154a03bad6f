"""What a reader of any format hands to the importer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from cheat_ref.game.rule_set import Rules
from cheat_ref.ledger.league_events import LeagueEvent
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import Order
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import as_argument, joined

EXPORT_VERSION = 2


class ImportOptions(NamedTuple):
    """The options that settle what a sheet can't say for itself."""

    rules: Rules
    order: Order | None = None
    values: str | None = None
    columns: tuple[tuple[str, str], ...] = ()  # headings, each with the role chosen for it
    ignored_columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    game_name: str | None = None
    encoding: str | None = None
    people: frozenset[str] = frozenset()  # the keys of the names in the ledger
    separate: bool = False  # rows are new games even if a file of another name had their like
    league: str | None = None  # the id of the one that takes every game without one


class IncomingGame(NamedTuple):
    line: int
    record: Record  # with an empty uuid if the file gave it none
    content: str = ""  # then what makes it this game, however the file is spelt
    lossless: bool = True  # a sheet's row is not a whole history, so can't be said to diverge
    is_date_carried: bool = False  # from the row above, where format 1 left the game undated


class Reading(NamedTuple):
    """A sentence on how the file was understood."""

    text: str
    version: int = EXPORT_VERSION  # of the export, if it is one
    roles: Sequence[tuple[str, str]] = ()  # a sheet's headings, each with what it was taken for
    games: int = 0  # how many follow, if the whole file has been read by now


class Caution(NamedTuple):
    """What was left out, or wants checking."""

    text: str


class Unsure(BadInput):
    """A reading that only the file's owner can settle. Each way out is a flag and its value."""

    def __init__(self, message: str, *ways: tuple[str, str], advice: str = "") -> None:
        self.ways = ways
        super().__init__(message, advice or f"Add {joined(map(flag_words, ways), 'or')}")


def flag_words(way: tuple[str, str]) -> str:
    flag, value = way
    return f"{flag} {as_argument(value)}" if value else flag


Item: TypeAlias = IncomingGame | PlayerEvent | LeagueEvent | Reading | Caution | Refusal
Incoming: TypeAlias = Iterator[Item]


def malformed(error: Exception) -> Refusal:
    """A refusal for any of `codec.MALFORMED`."""
    if isinstance(error, Refusal):
        return error
    detail = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)[:200]
    return BadInput(f"This part of the export is damaged ({detail}).", "Export it again.")


def check_version(version: object) -> None:
    """Refuse an export whose format this version might misread."""
    if type(version) is int and version > EXPORT_VERSION:
        raise BadInput("This export is from a newer version of cheat-ref.", "Upgrade to read it.")
    if version not in range(1, EXPORT_VERSION + 1):
        raise BadInput(
            "This export doesn't say which version of the format it is.", "Export it again."
        )
