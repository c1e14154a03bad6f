"""What a reader of any format hands to the importer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct

from cheat_ref.game.rule_set import Rules
from cheat_ref.ledger.league_events import LeagueEvent, decode_league_event
from cheat_ref.ledger.older_data import joins_by_name
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.records import Record
from cheat_ref.rule_files.rule_file import LARGEST_RULE_FILE
from cheat_ref.rule_files.storing import RuleTexts
from cheat_ref.support.dates import Order
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import as_argument, joined

EXPORT_VERSION = 3


class ImportOptions(NamedTuple):
    """The options that settle what a sheet can't say for itself."""

    rules: Rules
    order: Order | None = None
    values: str | None = None
    columns: tuple[tuple[str, str], ...] = ()  # headings, each with the role chosen for it
    sheets: tuple[str, ...] = ()
    game_name: str | None = None
    encoding: str | None = None
    people: frozenset[str] = frozenset()  # the keys of the names in the ledger
    separate: bool = False  # rows are new games even if a file of another name had their like
    league: str | None = None  # the id of the one that takes every game without one
    answers: tuple[tuple[str, bool], ...] = ()  # by a `Likeness`'s key or subject: are they one?


class IncomingGame(NamedTuple):
    line: int
    record: Record  # with an empty uuid if the file gave it none
    content: str = ""  # then what makes it this game, however the file is spelt
    lossless: bool = True  # a sheet's row is not a whole history, so can't be said to diverge
    is_date_carried: bool = False  # from the row above, where format 1 left the game undated
    has_own_id: bool = False  # a transcript's `id:`, which tells it from any game like it


class Reading(NamedTuple):
    """A sentence on how the file was understood."""

    text: str
    version: int = EXPORT_VERSION  # of the export, if it is one
    roles: Sequence[tuple[str, str]] = ()  # a sheet's headings, each with what it was taken for
    games: int = 0  # how many follow, if the whole file has been read by now


class PackedRules(Struct):
    """A rule file, as an export holds it."""

    name: str
    text: Annotated[str, Meta(max_length=LARGEST_RULE_FILE)]


class Preamble(NamedTuple):
    """What an export holds besides its games, and gives before them."""

    player_events: Sequence[PlayerEvent]
    league_events: Sequence[LeagueEvent]
    rule_files: RuleTexts


class Caution(NamedTuple):
    """What was left out, or wants checking."""

    text: str


class Unsure(BadInput):
    """A reading that only the file's owner can settle. Each way out is a flag and its value."""

    def __init__(self, message: str, *ways: tuple[str, str], advice: str = "") -> None:
        self.ways = ways
        super().__init__(message, advice or f"Add {joined(map(flag_words, ways), 'or')}")


class Likeness(NamedTuple):
    """Two things that may be one, where only the file's owner can say, and it matters."""

    subject: Literal["leagues", "players", "games"]
    key: str  # tells it from the others, like `game 3`
    question: str

    @property
    def flags(self) -> dict[str, str]:
        """For each answer, the flag that gives it to every question on this subject."""
        return {answer: f"--{answer}-{self.subject}" for answer in ("same", "separate")}


AreSame: TypeAlias = Callable[[Likeness], bool]  # False until it has been answered


def flag_words(way: tuple[str, str]) -> str:
    flag, value = way
    return f"{flag} {as_argument(value)}" if value else flag


Item: TypeAlias = IncomingGame | Preamble | Reading | Caution | Refusal
Incoming: TypeAlias = Iterator[Item]


def preamble(
    version: int, players: Iterable[PlayerEvent], leagues: Iterable[object], rules: Iterable[object]
) -> Preamble:
    """From parsed JSON. Raises one of `codec.MALFORMED` if any of it is damaged."""
    league_events = [decode_league_event(each) for each in leagues]
    if version < 3:
        league_events += list(joins_by_name(league_events))
    files = msgspec.convert(list(rules), list[PackedRules])
    return Preamble(list(players), league_events, {each.name: each.text for each in files})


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
