"""Proposing a role for each column. One that lacks evidence is marked as a guess."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets import tables
from cheat_ref.exchange.sheets.cells import (
    Row,
    as_number,
    is_figure,
)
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
from cheat_ref.exchange.sheets.mapping import Column, SheetMapping
from cheat_ref.exchange.sheets.name_columns import guess_names, sort_out_names
from cheat_ref.exchange.sheets.result_columns import give_figures_to_seats, take_own_columns
from cheat_ref.support.text import loose_key, name_key


def proposed(rows: Sequence[Row], header: Row | None, choices: ImportOptions) -> SheetMapping:
    body = [row for row in rows if header is None or row.line > header.line]
    is_across = header is not None and tables.runs_across(header, body, choices)
    top = tables.with_names_from_above(header, rows) if header else Row(0, ())
    if is_across:
        top, *body = tables.turned(top, body)
    body = [row for row in body if row.cells != top.cells and not tables.is_aside(row)]
    cells = [Counter[str]() for _ in range(max(len(row.cells) for row in (top, *body)))]
    for row in body:
        for index in range(len(row.cells)):
            cells[index][row.at(index)] += 1
    texts = (*top.cells, *[""] * len(cells))
    columns = [_by_heading(at, texts[at], each, choices) for at, each in enumerate(cells)]
    mapping = SheetMapping(header, is_across, body, columns)
    _choose_date(mapping)
    _sort_out_games(mapping, choices)
    guess_names(mapping)
    sort_out_names(mapping)
    if not take_own_columns(mapping, choices):
        give_figures_to_seats(mapping)
    for column in mapping.with_role("unknown"):
        column.role, column.is_guessed = "ignored", bool(column.cells) and not mapping.is_our_export
    return mapping


def _by_heading(index: int, heading: str, cells: Counter[str], choices: ImportOptions) -> Column:
    """Its heading's role, or its flag's, so long as its cells bear that out."""
    del cells[""]
    column = Column(index, heading, cells, *heading_of(heading))
    for text, word in choices.columns:
        if loose_key(text) in (loose_key(column.label), column.position):
            role, number, _ = chosen_heading(word)
            number = number or (column.number if role == "seat" else 0)
            if role == "unknown":  # one player's results
                is_whole = not column.owner or name_key(heading) in choices.people
                role = "score" if is_whole else column.role
                column.owner = column.label if is_whole else column.owner
            owner = column.owner if role in (*FIGURES, "present") else ""
            column = Column(index, heading, cells, role, number, owner, is_chosen=True)
    has_figures = column.mostly(is_figure)
    if not heading and not column.is_chosen:
        numbers = sorted(as_number(text) or 0 for text in cells.elements())
        counts_up = len(numbers) > 2 and numbers == [numbers[0] + at for at in range(len(numbers))]
        is_first = not index and all(map(str.isdigit, cells)) and len(cells) == len(numbers)
        column.role = "ignored" if counts_up or is_first else "unknown"  # the rows' numbers
    elif column.is_chosen and column.role == "player" and has_figures:
        column.role, column.owner = "score", heading_of(heading).owner or heading
    elif column.role == "winner" and has_figures:
        column.role = "won"
    elif column.role == "nth" and has_figures and heading[-1:].isdigit():  # Place 1, of seat 1
        column.role, column.owner = "place", str(column.number)
    elif column.role == "order" and has_figures and not column.is_a_list(spaces_separate=True):
        column.role = "place"
    elif column.role == "player" and has_figures and name_key(heading) == "players":
        column.role = "ignored"  # how many there were
    elif column.role in (*SEATS, *FINISHERS) and has_figures and not column.is_chosen:
        column.role = "unknown"
    elif column.role in FIGURES and cells and not has_figures and not column.is_chosen:
        is_winner = not column.owner and (column.role == "won" or name_key(heading) == "result")
        has_results = column.owner and any(map(is_figure, cells))
        column.role = "winner" if is_winner else column.role if has_results else "unknown"
    return column


def _choose_date(mapping: SheetMapping) -> None:
    labelled = sorted(mapping.with_role("date"), key=lambda column: not column.is_chosen)
    others = [c for c in mapping.with_role("day", "game", "round", "unknown") if not c.is_chosen]
    dated = (c for c in (*labelled, *others) if c.is_chosen or c.mostly(is_date))
    mixed = (c for c in others if c.mostly(is_game_number) and any(map(is_date, c.cells)))
    best = next(chain(dated, labelled, mixed), None)
    for column in mapping.columns:
        if column is best:
            is_unheaded = not column.heading and mapping.header is not None
            column.is_guessed = column.role == "unknown" and not is_unheaded
            column.role = "date"
        elif column.role in ("date", "day"):
            column.role = "ignored"


def _sort_out_games(mapping: SheetMapping, choices: ImportOptions) -> None:
    """A column called Game may number the games, or say which game was played."""
    for column in mapping.with_role("game", "unknown"):
        titles = (None, choices.game_name)
        has_ours = any(
            is_wanted(text, title) for text in list(column.cells)[:500] for title in titles
        )
        if (
            column.role == "game"
            and (has_ours or column.mostly(is_title))
            and not mapping.is_across
        ):
            column.role = "title"
        elif column.role == "unknown" and has_ours and 2 * column.cells.total() > len(mapping.rows):
            column.guess("title")
    for column in [] if mapping.with_role("game") else mapping.with_role("round")[:1]:
        column.role = "round" if column.is_chosen else "game"
