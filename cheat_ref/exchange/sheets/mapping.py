"""How one table is read: all that a proposal guesses, and that a person or a flag can change."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from cheat_ref.exchange.incoming import Flag, SampleColumn
from cheat_ref.exchange.sheets.cells import Row, as_number, is_figure, names_in
from cheat_ref.exchange.sheets.headings import FIGURES, FINISHERS, SEATS, Role
from cheat_ref.support.text import joined, loose_key, ordinal, quoted, truthy

_SAMPLE = 500  # of a column's different cells
_ROLE_WORDS = {"others": "losers", "position": "place"}


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    cells: Counter[str]  # those that are filled
    role: Role
    number: int = 0  # of a seat or a place
    owner: str = ""  # whose figure it is, as the heading has it
    is_chosen: bool = False  # by a flag
    is_guessed: bool = False
    seats: list["Column"] = field(default_factory=list)  # where a figure's players are named

    def __str__(self) -> str:
        return quoted(self.label, 30)

    @property
    def label(self) -> str:
        return self.heading or self.position

    @property
    def position(self) -> str:
        return f"column {self.index + 1}"

    @property
    def is_own(self) -> bool:
        """Whether it holds the results of the player in its heading."""
        return self.role in FIGURES and not self.seats

    @property
    def role_word(self) -> str:
        """As `--column` takes it."""
        if self.role == "nth":
            return ordinal(self.number)
        return "results" if self.is_own else _ROLE_WORDS.get(self.role, self.role)

    def mostly(self, fits: Callable[[str], object]) -> bool:
        sample = list(islice(self.cells.items(), _SAMPLE))
        return 2 * sum(n for text, n in sample if fits(text)) > sum(n for _, n in sample)

    @cached_property
    def has_figures(self) -> bool:
        return self.mostly(is_figure)

    @property
    def has_names(self) -> bool:
        return self.mostly(lambda text: not is_figure(text) and len(text) <= 200)

    def is_a_list(self, spaces_separate: bool = False) -> bool:
        return self.mostly(lambda text: names_in(text, spaces_separate)[1:])

    def guess(self, role: Role, number: int = 0) -> None:
        self.role, self.number, self.is_guessed = role, number or self.number, True


@dataclass
class SheetMapping:
    header: Row | None
    is_across: bool  # the players run down the side, so the table has been turned round
    rows: list[Row]
    columns: list[Column]

    def with_role(self, *roles: str) -> list[Column]:
        """In the order of the roles, and then from the left."""
        return [column for role in roles for column in self.columns if column.role == role]

    @property
    def shown(self) -> list[Column]:
        return [column for column in self.columns if column.cells or column.heading]

    @property
    def is_long(self) -> bool:
        """A row for each player, and not for each game."""
        return [column.role for column in self.with_role(*SEATS, "others")] == ["player"]

    @property
    def is_from_bgg(self) -> bool:
        return bool(self.with_role("username") and self.with_role("title"))

    @property
    def is_our_export(self) -> bool:
        return len(self.with_role("id", "friendly", "void")) == 3

    @property
    def is_complete(self) -> bool:
        """Whether it says who played, and how they did."""
        named, figures = self.with_role(*FINISHERS), self.with_role(*FIGURES)
        if self.is_long and not self.with_role("date", "game", "id"):  # or it may be standings
            appearances = self.with_role("player")[0].cells.values()
            return bool(named or figures) and max(appearances, default=0) > 1
        kinds = {(column.role, column.role == "nth" and column.number) for column in named}
        has_players = self.with_role(*SEATS, "order", "present") or figures[1:] or len(kinds) > 1
        return bool(has_players and (figures or self.with_role("nth", "order", "winner", "loser")))

    @property
    def kind_of_numbers(self) -> str:
        """What scores meant last time says nothing of places under the same headings."""
        columns = self.with_role("score", "points")
        numbers = {as_number(text) for column in columns for text in column.cells} - {None}
        if numbers <= {0, 1}:
            return "marks"
        return "places" if numbers <= {*range(1, max(len(columns), 6) + 1)} else "scores"

    def samples(self) -> list[SampleColumn]:
        """A flag calls a column by its heading, unless another has that too."""
        labels, found = Counter(loose_key(each.label) for each in self.columns), []
        for c in self.shown:
            name = c.label if labels[loose_key(c.label)] == 1 else c.position
            found.append(SampleColumn(c.index + 1, name, c.heading, c.role_word, c.is_guessed))
        return found

    def flags(self) -> Iterator[Flag]:
        if self.header is None:
            yield "--header", "none"
        if self.is_across:
            yield "--across", ""
        yield from (("--column", f"{each.name}={each.role}") for each in self.samples())

    def described(self) -> str:
        shapes = {
            "column per game": self.is_across,
            "column per player": any(column.is_own for column in self.columns),
            "row per player": self.is_long,
        }
        shape = next((shape for shape, fits in shapes.items() if fits), "row per game")
        used = joined(str(column) for column in self.columns if column.role != "ignored")
        left_out = joined(str(column) for column in self.with_role("ignored") if column.cells)
        parts = (used and f"from {used}", left_out and f"leaving out {left_out}")
        return ", ".join((f"a sheet with a {shape}", *truthy(parts)))
