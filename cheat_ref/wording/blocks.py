"""Text with a shape, but no width or colour codes yet. Each front end draws it its own way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from cheat_ref.support.errors import CheatRefError
from cheat_ref.wording.narration import Line, Phrase, Tone


class Notice:
    """Sentences. Plain strings take `tone`, and a line that wraps hangs at `indent`.

    An `aside` goes to standard error. So does one that is `vital`, when the answer is JSON.
    """

    def __init__(
        self,
        *lines: Line | str,
        tone: Tone = "plain",
        indent: int = 0,
        aside: bool = False,
        vital: bool = False,
    ) -> None:
        self.lines = [[Phrase(line, tone)] if isinstance(line, str) else line for line in lines]
        self.indent, self.aside, self.vital = indent, aside, vital

    @property
    def text(self) -> str:
        return "\n".join("".join(phrase.text for phrase in line) for line in self.lines)


class Listing(NamedTuple):
    """Items, each beside its label: a number, a bullet or a name."""

    items: Iterable[tuple[Phrase, Line]]


class Grid(NamedTuple):
    headings: Sequence[str]  # one that starts with `>` is aligned to the right
    rows: Iterable[Sequence[object]]


class Verbatim(NamedTuple):
    """To be copied, such as a link or a command, and so never wrapped."""

    text: str


class WholeFile(NamedTuple):
    text: str


class Complaint(NamedTuple):
    """A problem that doesn't stop the command."""

    error: CheatRefError


Block: TypeAlias = Notice | Listing | Grid | Verbatim | WholeFile | Complaint
