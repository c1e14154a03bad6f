"""Finding a sheet's header row, and from it and the first rows, the sheet's layout."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets.cells import Row, as_number, as_place, as_win, is_result, names_in
from cheat_ref.exchange.sheets.headings import Heading, Role, could_be_name, heading_of
from cheat_ref.exchange.sheets.player_columns import player_columns
from cheat_ref.support.dates import readings
from cheat_ref.support.text import joined, loose_key, quoted

Shape: TypeAlias = Literal["row per game", "row per player", "column per player"]

SAMPLE_ROWS = 200
_ROWS_ABOVE_HEADER = 30
# Best first, each with what its numbers mean.
_RESULT_ROLES: dict[Role, str | None] = {
    "places": "places",
    "position": "places",
    "winner": "wins",
    "cards-left": "cards-left",
    "points": "points",
    "score": None,
    "order": "places",
}


@dataclass
class Layout:
    """Which columns hold what. A field that a shape doesn't use stays empty."""

    shape: Shape
    header: Row
    date: int | None = None
    lists: list[int] = field(default_factory=list)  # cells that hold several players
    others: list[int] = field(default_factory=list)  # the same, less the winners
    seats: list[int] = field(default_factory=list)  # cells that hold one; or the players' columns
    places: dict[int, int] = field(default_factory=dict)  # by column
    order: int | None = None
    winners: list[int] = field(default_factory=list)
    losers: list[int] = field(default_factory=list)
    game: list[int] = field(default_factory=list)
    result: int | None = None
    values: str | None = None  # what the numbers mean, if the heading tells
    extras: dict[str, int] = field(default_factory=dict)  # id, rules, friendly, void

    @cached_property
    def columns(self) -> list[int]:
        """Those that say who played, and how they did."""
        single = (self.order, self.result)
        many = (*self.lists, *self.others, *self.seats, *self.places, *self.winners, *self.losers)
        return sorted({*many, *(column for column in single if column is not None)})

    @property
    def is_guess(self) -> bool:
        """With no date and no known heading, a sheet of totals would look the same."""
        return self.shape == "column per player" and self.date is None and not self.winners

    def described(self) -> str:
        """Where any column might be a player, it also names those that were taken not to be."""
        used = sorted({*self.columns, *([] if self.date is None else [self.date])})
        unused = [column for column in range(len(self.header.cells)) if column not in used]
        left_out = self._named(unused) if self.shape == "column per player" else ""
        but = f", leaving out {left_out}" if left_out else ""
        return f"a sheet with a {self.shape}, from {self._named(used)}{but}"

    def _named(self, columns: Sequence[int]) -> str:
        return joined(quoted(text, 20) for column in columns if (text := self.header.cells[column]))


def find_layout(rows: Sequence[Row], choices: ImportOptions) -> Layout | None:
    """`rows` are the first few that aren't blank. Any title above the header is passed over."""
    candidates = [
        _Columns(row, rows[position + 1 :], choices)
        for position, row in enumerate(rows[:_ROWS_ABOVE_HEADER])
        if _could_be_header(row)
    ]
    named = (each.row_per_player() or each.row_per_game() for each in candidates)
    if layout := next(filter(None, named), None):
        return layout
    # Any words could be players' names, so prefer a row that labels its dates.
    by_name = list(filter(None, (each.column_per_player() for each in candidates)))
    return max(by_name, key=_strength, default=None)


def _could_be_header(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    enough = len(filled) > 1 or heading_of(filled[0]).role == "order"
    return enough and not any(map(_is_date, filled))


def _strength(layout: Layout) -> tuple[bool, int, int]:
    labelled = heading_of(layout.header.at(layout.date)).role in ("date", "day")
    return labelled, len(layout.seats), layout.header.line


class _Columns:
    def __init__(self, header: Row, sample: Sequence[Row], choices: ImportOptions) -> None:
        self._header = header
        self._sample = sample
        self._meaning = choices.values
        ignored = set(map(loose_key, choices.ignored_columns))
        self._headings = [
            Heading("ignored") if loose_key(text) in ignored else heading_of(text)
            for text in header.cells
        ]

    def _with(self, *roles: Role) -> list[int]:
        """In the order of the roles, and then from the left."""
        found = enumerate(self._headings)
        columns = [(roles.index(each.role), column) for column, each in found if each.role in roles]
        return [column for _, column in sorted(columns)]

    def _values(self, column: int) -> list[str]:
        heading = self._header.cells[column]
        return [text for row in self._sample if (text := row.at(column)) and text != heading]

    def _mostly(self, column: int, fits: Callable[[str], object]) -> bool:
        values = self._values(column)
        return 2 * sum(bool(fits(text)) for text in values) > len(values)

    def _of_names(self, *roles: Role) -> list[int]:
        return [column for column in self._with(*roles) if not self._mostly(column, _is_figure)]

    def _layout(self, shape: Shape) -> Layout:
        roles: tuple[Role, ...] = ("id", "rules", "friendly", "void")
        extras = {str(role): found[0] for role in roles if (found := self._with(role))}
        return Layout(shape, self._header, self._date(), extras=extras)

    def _date(self) -> int | None:
        labelled = self._with("date")
        others = self._with("day", "game", "unrelated", "unknown")
        dated = (c for c in (*labelled, *others) if self._mostly(c, _is_date))
        return next(dated, labelled[0] if labelled else None)

    def row_per_player(self) -> Layout | None:
        players = self._of_names("player")
        if len(players) != 1 or self._mostly(players[0], lambda text: len(names_in(text)) > 1):
            return None
        results = [c for c in self._with(*_RESULT_ROLES) if self._mostly(c, is_result)]
        named = self._of_names("winner")
        one_each = not self._mostly(players[0], lambda text: " " in text)
        if self._of_names("seat", "others") or not (results or (named and one_each)):
            return None
        layout = self._layout("row per player")
        layout.seats, layout.winners = players, [] if results else named[:1]
        if results:
            layout.result = results[0]
            layout.values = _RESULT_ROLES[self._headings[results[0]].role]
        layout.game = [c for c in self._with("game", "id") if c != layout.date and self._is_key(c)]
        return (
            layout if layout.game or layout.date is not None or self._repeats(players[0]) else None
        )

    def _is_key(self, column: int) -> bool:
        """Not a column that says "Cheat" all the way down, nor one that numbers the rows."""
        values = self._values(column)
        is_title = len(set(values)) == 1 and not re.search(r"\d", values[0])
        return (
            bool(values)
            and not is_title
            and (self._repeats(column) or len(values) * 2 <= len(self._sample))
        )

    def _repeats(self, column: int) -> bool:
        values = self._values(column)
        return len(set(values)) < len(values)

    def row_per_game(self) -> Layout | None:
        layout = self._layout("row per game")
        players = self._of_names("player")
        several = len(players) > 1 and len({self._header.cells[c].lower() for c in players}) == 1
        nth_players = self._of_names("nth player")  # "First player" alone is who started
        layout.seats = self._of_names("seat") + (players if several else [])
        layout.seats += nth_players if len(nth_players) > 1 else []
        layout.lists, layout.others = [] if layout.seats else players, self._of_names("others")
        layout.places = {c: self._headings[c].place for c in self._of_names("nth")}
        layout.winners, layout.losers = self._of_names("winner"), self._of_names("loser")
        layout.order = next(iter(self._of_names("order")), None)
        if layout.order is not None and not self._mostly(
            layout.order, lambda t: names_in(t, True)[1:]
        ):
            layout.order = None
        if not self._are_places(layout):
            first = [c for c, place in layout.places.items() if place == 1 and self._values(c)]
            layout.winners, layout.places = layout.winners or first or self._naming_players(), {}
        results = len(layout.places) + len(layout.winners) + len(layout.losers)
        enough = results > 1 or (results and (layout.lists or layout.others or layout.seats))
        return layout if enough or layout.order is not None else None

    def _are_places(self, layout: Layout) -> bool:
        """They run on from the top, with names under them: a result like 2, 1, 3 is no header."""
        places = sorted(layout.places.values())
        top = 2 if layout.winners and 1 not in places else 1
        runs_on = 2 in places and places == list(range(top, top + len(places)))
        return runs_on and any(self._values(c) for c, place in layout.places.items() if place < 3)

    def _naming_players(self) -> list[int]:
        """A column headed "Result" that holds one name is the winner's."""
        return [
            c for c in self._of_names("score") if self._mostly(c, lambda t: not names_in(t)[1:])
        ]

    def column_per_player(self) -> Layout | None:
        layout = self._layout("column per player")
        layout.winners = list(filter(self._values, self._of_names("winner")))
        named = {
            column: self._values(column)
            for column, text in enumerate(self._header.cells)
            if could_be_name(text)
            and self._headings[column].role != "ignored"
            and column not in (layout.date, *layout.winners)
        }
        columns = player_columns(named, self._meaning)
        layout.seats = sorted(columns + [column for column in named if not named[column]])
        is_data = any(as_number(self._header.cells[c]) is not None for c in columns)
        return layout if len(columns) > 1 and not is_data else None


def _is_figure(text: str) -> bool:
    """A number or a mark, where a name was possible. Most single letters could be initials."""
    is_mark = as_win(text) is not None and (len(text) > 1 or text.upper() in "WLYN")
    return is_mark or as_number(text) is not None or as_place(text) is not None


def _is_date(text: str) -> bool:
    return len(text) > 5 and any(map(str.isdigit, text)) and bool(readings(text))
