"""What a reader of any format hands to the importer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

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
from cheat_ref.support.text import as_argument, truthy

EXPORT_VERSION = 3
DateFormat: TypeAlias = Order | Literal["year-first"]


Flag: TypeAlias = tuple[str, str]  # one of `import`'s, and its value or ""
# What has been confirmed, by the headings of the sheet that it was for, or by the app.
Remembered: TypeAlias = Mapping[str, Sequence[Flag]]
_NOTHING_REMEMBERED: Remembered = MappingProxyType({})


class Guess(NamedTuple):
    """Part of a proposal that lacks evidence."""

    words: str
    flag: Flag | None = None  # that says the same
    ways: Sequence[Flag] = ()  # all that could be said
    blocks: bool = False  # there is nothing to accept


class Contradiction(BadInput):
    """Two columns that give a game different results."""


class ImportOptions(NamedTuple):
    """The options that settle what a sheet can't say for itself."""

    rules: Rules
    order: DateFormat | None = None
    values: str | None = None
    columns: tuple[tuple[str, str], ...] = ()  # headings, each with the role chosen for it
    sheets: tuple[str, ...] = ()
    header: int | None = None  # its line, or 0 for none
    across: bool | None = None
    rounds: str | None = None
    listed_twice: bool | None = None
    running_totals: bool | None = None
    renames: tuple[tuple[str, str], ...] = ()
    game_name: str | None = None
    encoding: str | None = None
    yes: bool = False
    accepted: frozenset[str] = frozenset()  # the names of files whose proposals were seen
    separate: bool = False  # rows are new games even if a file of another name had their like
    league: str | None = None  # the id of the one that takes every game without one
    answers: tuple[tuple[str, bool], ...] = ()  # by a `Likeness`'s key or subject: are they one?

    # Not for the user to say
    is_talked_over: bool = False  # so a sheet is shown until it is accepted, however certain
    file_name: str = ""
    people: frozenset[str] = frozenset()  # the keys of the names in the ledger
    remembered: Remembered = _NOTHING_REMEMBERED
    remembered_order: DateFormat | None = None  # which gives way to what the dates prove
    is_1904: bool = False  # a workbook's day numbers count from then

    def with_flags(self, flags: Iterable[Flag]) -> "ImportOptions":
        return reduce(ImportOptions._with_flag, flags, self)

    def _with_flag(self, given: Flag) -> "ImportOptions":
        flag, value = given
        left, _, right = value.rpartition("=")
        changes: dict[str, dict[str, Any]] = {
            "--column": {"columns": (*self.columns, (left.strip(), right.strip()))},
            "--rename": {"renames": (*self.renames, (left.strip(), right.strip()))},
            "--sheet": {"sheets": (*self.sheets, value)},
            "--header": {"header": int(value[:9]) if value.isdecimal() else 0},
            "--values": {"values": value},
            "--rounds": {"rounds": value},
            "--game-name": {"game_name": value},
            "--encoding": {"encoding": value},
            "--across": {"across": True},
            "--down": {"across": False},
            "--listed-twice": {"listed_twice": True},
            "--listed-once": {"listed_twice": False},
            "--running-totals": {"running_totals": True},
            "--own-scores": {"running_totals": False},
        }
        return self._replace(**changes.get(flag, {"order": flag.removeprefix("--")}))

    def with_guesses(self, guesses: Iterable[Guess]) -> "ImportOptions":
        return self.with_flags(guess.flag for guess in guesses if guess.flag)

    def after(self, earlier: Iterable[Flag]) -> "ImportOptions":
        """With what was said of the same sheet before, except where this says otherwise."""
        before = self._replace(order=None, columns=(), renames=(), sheets=()).with_flags(earlier)
        merged = before._replace(
            order=None,
            remembered_order=before.order,
            columns=before.columns + self.columns,
            sheets=self.sheets or before.sheets,
        )
        return merged.with_flags(self.flags())

    def flags(self) -> list[Flag]:
        """Those that are about a table's cells, and not its columns."""
        switches = (
            self.order and f"--{self.order}",
            {True: "--listed-twice", False: "--listed-once", None: ""}[self.listed_twice],
            {True: "--running-totals", False: "--own-scores", None: ""}[self.running_totals],
            self.across is False and "--down",
        )
        valued = {
            "--values": self.values,
            "--rounds": self.rounds,
            "--game-name": self.game_name,
            "--header": self.header and str(self.header),
        }
        return [
            *((flag, "") for flag in truthy(switches)),
            *((flag, value) for flag, value in valued.items() if value),
            *(("--rename", f"{old}={new}") for old, new in dict(self.renames).items()),
        ]


class IncomingGame(NamedTuple):
    line: int
    record: Record  # with an empty uuid if the file gave it none
    content: str = ""  # then what makes it this game, however the file is spelt
    lossless: bool = True  # a sheet's row is not a whole history, so can't be said to diverge
    is_date_carried: bool = False  # from the row above, where format 1 left the game undated
    has_own_id: bool = False  # a transcript's `id:`, which tells it from any game like it
    earlier: "IncomingGame | None" = None  # as format 2 read it, if that gave it another night


class SampleColumn(NamedTuple):
    number: int
    name: str  # as a flag gives it
    heading: str
    role: str
    is_guessed: bool

    @property
    def names(self) -> tuple[str, ...]:
        """All that a flag may call it."""
        return self.name, self.heading, f"column {self.number}"


class Sample(NamedTuple):
    """The top of a table, and how it was read."""

    table: str
    columns: Sequence[SampleColumn]
    rows: Sequence[Sequence[str]]
    flags: Sequence[Flag]  # which read it so with no guess
    key: str  # to remember them by, for next month's copy
    numbers: str  # what its numbers look like, since `--values` holds only for their like
    is_certain: bool  # by itself, so that there is nothing to remember

    @property
    def memory(self) -> Remembered:
        return {} if self.is_certain else {self.key: [*self.flags, ("numbers", self.numbers)]}


class Reading(NamedTuple):
    """A sentence on how the file was understood."""

    text: str
    version: int = EXPORT_VERSION  # of the export, if it is one
    sample: Sample | None = None
    memory: Remembered = _NOTHING_REMEMBERED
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


def flag_words(way: Flag) -> str:
    flag, value = way
    return f"{flag} {as_argument(value)}" if value else flag


Item: TypeAlias = IncomingGame | Preamble | Reading | Guess | Caution | Refusal
Incoming: TypeAlias = Iterator[Item]


def preamble(version: int, members: Callable[[str], Iterable[Any]]) -> Preamble:
    """From the parsed JSON under each key. Raises one of `codec.MALFORMED` if any is damaged."""
    leagues = [decode_league_event(each) for each in members("league_events")]
    if version < 3:
        leagues += list(joins_by_name(leagues))
    files = msgspec.convert(list(members("rule_files")), list[PackedRules])
    players = [PlayerEvent.decode(each) for each in members("player_events")]
    return Preamble(players, leagues, {each.name: each.text for each in files})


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
        message = "This export doesn't say which version of the format it is."
        raise BadInput(message, "Export it again.")
