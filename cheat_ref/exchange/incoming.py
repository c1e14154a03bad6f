"""What a reader of any format hands to the importer."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple, TypeAlias
from uuid import UUID, uuid5

from cheat_ref.game.rule_set import Rules
from cheat_ref.ledger.players import PlayerEvent
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import Order, from_iso
from cheat_ref.support.errors import BadInput, Refusal

EXPORT_VERSION = 2
_NAMESPACE = UUID("6d1f0c52-6b0e-4d53-9d7c-0c4a7a1e5b11")  # ids made from it are stored: keep it


class ImportOptions(NamedTuple):
    """The options that settle what a sheet can't say for itself."""

    rules: Rules
    order: Order | None = None
    values: str | None = None
    ignored_columns: tuple[str, ...] = ()
    separate: bool = False  # rows are new games even if a file of another name had their like


class IncomingGame(NamedTuple):
    line: int
    record: Record  # with an empty uuid if the file gave it none
    content: str = ""  # then what makes it this game, however the file is spelt
    opening: str = ""  # and the same of its deal alone, if it could have grown since
    lossless: bool = True  # a sheet's row is not a whole history, so can't be said to diverge


class Reading(NamedTuple):
    """A sentence on how the file was understood."""

    text: str


Incoming: TypeAlias = Iterator[IncomingGame | PlayerEvent | Reading | Refusal]


def id_from(text: str) -> str:
    """A given id as a UUID, or a UUID that stands for this text on every laptop."""
    try:
        return str(UUID(text))
    except ValueError:
        return str(uuid5(_NAMESPACE, text.encode(errors="replace").decode()))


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


def read_moment(text: str) -> datetime:
    moment = from_iso(text)
    if not isinstance(moment, datetime) or moment.tzinfo is None:
        raise ValueError("a time has no offset from UTC")
    return moment
