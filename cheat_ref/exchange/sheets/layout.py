"""Giving each of a sheet's columns a role."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets.cells import Row, as_win, is_figure, is_flag, is_result, names_in
from cheat_ref.exchange.sheets.columns import Column, names_under, player_columns
from cheat_ref.exchange.sheets.date_cells import is_date, is_game_number
from cheat_ref.exchange.sheets.headings import (
    FIGURES,
    FINISHERS,
    SEATS,
    chosen_heading,
    heading_of,
    is_title,
    is_wanted,
)
from cheat_ref.exchange.sheets.transposing import is_across, turned
from cheat_ref.support.text import joined, loose_key, name_key, truthy

_TOTALS = re.compile(r"(?:(?:\w+ |sub)?totals?(?: \w+){0,2}|sum|average|avg|mean|wins):?")


class Layout:
    """A header and the rows below it. With players down the side, it is turned round first."""

    def __init__(self, header: Row, body: Sequence[Row], choices: ImportOptions) -> None:
        self.top, self.choices = header, choices
        self.maybe_players: list[Column] = []
        self.sum_lines: list[int] = []  # found as the games are read
        self.is_turned = is_across(header, body)
        if self.is_turned:
            header, *body = turned([header, *body])
        self.rows = [row for row in body if row.cells != header.cells and not _is_aside(row)]
        cells = [Counter[str]() for _ in range(max(len(row.cells) for row in (header, *body)))]
        for row in self.rows:
            for index in range(len(row.cells)):
                cells[index][row.at(index)] += 1
        texts = (*header.cells, *[""] * len(cells))
        self.columns = [self._column(n, texts[n], each) for n, each in enumerate(cells)]
        self._settle_dates()
        self._settle_names()
        self._settle_figures(self._find_players())
        self._settle_the_rest()

    def with_role(self, *roles: str) -> list[Column]:
        """In the order of the roles, and then from the left."""
        return [column for role in roles for column in self.columns if column.role == role]

    @property
    def is_long(self) -> bool:
        """A row for each player, and not for each game."""
        return [column.role for column in self.with_role(*SEATS, "others")] == ["player"]

    @property
    def is_from_bgg(self) -> bool:
        return bool(self.with_role("username") and self.with_role("title"))

    @property
    def is_complete(self) -> bool:
        """Whether it says who played, and how they did."""
        named, figures = self.with_role(*FINISHERS), self.with_role(*FIGURES)
        if self.is_long and not self.with_role("date", "game", "id"):  # or it may be standings
            return (
                bool(named or figures)
                and max(self.with_role("player")[0].cells.values(), default=0) > 1
            )
        kinds = {(column.role, column.role == "nth" and column.number) for column in named}
        has_players = self.with_role(*SEATS, "order", "present") or figures or len(kinds) > 1
        return bool(has_players and (figures or self.with_role("nth", "order", "winner", "loser")))

    @property
    def known(self) -> int:
        """How many of its headings we know. Any other words could be names, or no header at all."""
        used = (c for c in self.columns if c.role != "ignored" and c.owner != c.heading)
        return self.is_turned + sum(heading_of(c.heading).role != "unknown" for c in used)

    @property
    def sense(self) -> tuple[int, ...]:
        """For choosing between headers. Of two that would do, the lower one is no title."""
        used = sum(column.role != "ignored" for column in self.columns)
        lowness = self.top.line if self.is_complete else 0
        return bool(self.rows), self.is_complete, self.known, used, lowness

    def takes_for_a_game(self, row: Row) -> bool:
        """Whether the header is settled by the time that this row comes."""
        own = [column for column in self.columns if column.owner == column.heading != ""]
        is_sure = any(is_result(row.at(c.index)) for c in own) if own else self.known > 1
        return self.is_complete and (is_sure or self.is_turned)

    def _column(self, index: int, heading: str, cells: Counter[str]) -> Column:
        del cells[""]
        column = Column(index, heading, cells, *heading_of(heading))
        for text, role in self.choices.columns:
            if loose_key(text) == loose_key(column.label):
                column = Column(index, heading, cells, *chosen_heading(role), is_chosen=True)
        has_figures = column.mostly(is_figure)
        if column.is_chosen and column.role in ("player", "unknown") and has_figures:
            column.role, column.owner = "score", heading_of(heading).owner or heading
        elif column.role == "winner" and has_figures:
            column.role = "won" if column.is_chosen or not heading_of(heading).owner else "ignored"
        elif column.role == "nth" and has_figures and heading[-1:].isdigit():  # Place 1, of seat 1
            column.role, column.owner = "place", str(column.number)
        elif column.role == "order" and not column.mostly(lambda text: names_in(text, True)[1:]):
            column.role = "place" if has_figures else "ignored"
        elif column.role in (*SEATS, *FINISHERS, "starter") and has_figures:
            column.role = "ignored"
        elif column.role in FIGURES and cells and not column.mostly(is_result):
            is_a_name = column.mostly(lambda text: text.replace(" ", "").isalpha())
            is_winner = column.role == "won" or (is_a_name and name_key(heading) == "result")
            column.role = "winner" if is_winner else column.role if column.owner else "ignored"
        return column

    def _settle_dates(self) -> None:
        labelled = sorted(self.with_role("date"), key=lambda column: not column.is_chosen)
        others = [c for c in self.with_role("day", "game", "ignored", "unknown") if not c.is_chosen]
        dated = (c for c in (*labelled, *others) if c.is_chosen or c.mostly(is_date))
        mixed = (c for c in others if c.mostly(is_game_number) and any(map(is_date, c.cells)))
        best = next(chain(dated, labelled, mixed), None)
        for column in self.columns:
            if column is best or column.role in ("date", "day"):
                column.role = "date" if column is best else "ignored"

    def _settle_names(self) -> None:
        starters, nths = self.with_role("starter"), self.with_role("nth")
        for column in starters:  # "First player" alone is who began
            column.role = "seat" if len(starters) > 1 else "ignored"
        if len(nths) == 1 == nths[0].number and self.with_role("winner"):
            nths[0].role = "ignored"
        winners = {text for column in self.with_role("winner") for text in column.cells}
        for column in self.with_role("player", "seat"):
            is_spaced = [column] == self.with_role(*SEATS) and winners.isdisjoint(column.cells)
            is_spaced &= bool(winners or not self.with_role(*FIGURES))
            if column.mostly(lambda text: names_in(text, is_spaced)[1:]):  # noqa: B023
                column.role = "players"
        singles = self.with_role("player")
        for column in singles if len(self.with_role(*SEATS, "others")) > 1 else ():
            column.role = "ignored" if self.with_role("players") else "seat"
        for column in self.with_role("players") if self.with_role("seat") else ():
            column.role = "players" if column.number else "ignored"

    def _find_players(self) -> list[Column]:
        """The columns that are one player's own, if no column names the players."""
        owners = {name_key(column.owner) for column in self.with_role(*FIGURES) if column.owner}
        for column in self.with_role("unknown", "ignored"):  # Home, and Home score
            if name_key(column.heading) in owners and column.kind == "words":
                column.role = column.role if column.is_chosen else "seat"
        if self.with_role(*SEATS):
            return []
        finishers = self.with_role(*FINISHERS)
        named = names_under(finishers)
        side = [name_key(c.heading) for c in self.with_role("unknown") if self.is_turned]
        people = {*named, *side, *self.choices.people}
        own, unsure = player_columns(self.columns, self.rows, people, self.choices.values)
        if len(finishers) > 1 and named.isdisjoint(name_key(c.whose) for c in own):
            return []
        is_attendance = finishers and self._is_attendance(own)
        for column in own:
            column.role = "present" if is_attendance else column.role if column.owner else "score"
            column.owner = column.whose
        self.maybe_players = unsure
        return own

    def _settle_figures(self, own: Sequence[Column]) -> None:
        """Any others belong to a column of names, or are left out."""
        figures = [column for column in self.with_role(*FIGURES) if column not in own]
        seats = self.with_role(*SEATS) or self.with_role(*FINISHERS)
        seats = [] if own else sorted(seats, key=lambda seat: (seat.role == "username", seat.index))
        # In our own export, the points and the cards left needn't follow the places.
        is_ours = len(self.with_role("id", "friendly", "void")) == 3
        spare = FIGURES[1:] if is_ours else ("position",) if self.with_role("place") else ()
        for column in figures:
            column.seat = self._seat_of(column, seats, figures)
        for column in figures:
            if column.seat is None or column.role in spare:
                column.role = "ignored"

    def _is_attendance(self, columns: Sequence[Column]) -> bool:
        """Whether they hold only ticks and crosses, with too many ticks to be wins."""
        cells = sum((column.cells for column in columns), Counter[str]())
        is_ticked = all(is_flag(text) or text in ("0", "1") for text in cells)
        ticks = sum(count for text, count in cells.items() if text == "1" or as_win(text))
        return is_ticked and not self.choices.values and ticks >= 2 * len(self.rows)

    def _seat_of(self, figure: Column, seats: list[Column], figures: list[Column]) -> Column | None:
        if self.is_long:
            return seats[0] if figure.is_chosen or not figure.owner else None
        if figure.owner:
            owner = heading_of(figure.owner)
            number = owner.number or heading_of(f"seat {figure.owner}").number
            for seat in seats:
                is_meant = seat.number == number if number else seat.role == owner.role
                if is_meant or name_key(seat.heading) == name_key(figure.owner):
                    return seat
            return None
        alike = [column for column in figures if column.role == figure.role and not column.owner]
        if len(alike) == len(seats) > 1:  # Name, Score, Name, Score
            return seats[alike.index(figure)]
        before = [seat for seat in seats if seat.index < figure.index]
        return before[-1] if before and figure.is_chosen else None

    def _settle_the_rest(self) -> None:
        def is_ours(text: str) -> bool:
            return is_wanted(text, None) or is_wanted(text, self.choices.game_name)

        for column in self.with_role("game", "unknown", "ignored"):
            is_full = 2 * column.cells.total() > len(self.rows) and not column.is_chosen
            is_other = re.search("varia|note|comment|remark|call", column.heading.lower())
            if column.role == "game":
                is_named = any(map(is_ours, column.cells)) or column.mostly(is_title)
                column.role = "title" if is_named and column.heading.lower() != "round" else "game"
            elif is_full and not is_other and any(map(is_ours, column.cells)):
                column.role = "title"
            else:
                column.role = "ignored"

    def roles(self) -> list[tuple[str, str]]:
        """Each column, with its role in words."""
        return [(c.label, _role_words(c)) for c in self.columns if c.cells or c.heading]

    def described(self) -> str:
        has_own = any(column.owner and not column.seat for column in self.with_role(*FIGURES))
        shapes = {
            "column per game": self.is_turned,
            "column per player": has_own,
            "row per player": self.is_long,
        }
        shape = next((shape for shape, fits in shapes.items() if fits), "row per game")
        used = joined(str(column) for column in self.columns if column.role != "ignored")
        left_out = joined(str(column) for column in self.with_role("ignored") if column.cells)
        parts = (
            f"a sheet with a {shape}",
            used and f"from {used}",
            left_out and f"leaving out {left_out}",
        )
        return ", ".join(truthy(parts))


def _role_words(column: Column) -> str:
    if column.seat and column.role in FIGURES:
        return f"{column.role} of {column.seat.label}"
    words = {"nth": f"place {column.number}", "others": "losers", "title": "game"}
    return (
        f"results of {column.owner}"
        if column.role in FIGURES
        else words.get(column.role, column.role)
    )


def _is_aside(row: Row) -> bool:
    """A row of totals, or a comment."""
    first, *rest = [cell for cell in row.cells if cell] or [""]
    label = rest[0] if rest and is_date(first) else first
    return bool(_TOTALS.fullmatch(label.lower())) or (first.startswith(("#", "//")) and not rest)
