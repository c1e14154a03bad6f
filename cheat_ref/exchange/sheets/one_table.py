"""One table: propose a mapping or recall one, apply it, and say what was guessed."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cheat_ref.exchange.app_people import BGG, AppPeople
from cheat_ref.exchange.incoming import (
    Caution,
    Flag,
    Guess,
    ImportOptions,
    Item,
    Reading,
    Sample,
    SampleColumn,
)
from cheat_ref.exchange.logged_games import games_of, settled, wanted_games
from cheat_ref.exchange.logged_results import LoggedGame
from cheat_ref.exchange.sheets import meanings, tables
from cheat_ref.exchange.sheets.applying import logged_games_of
from cheat_ref.exchange.sheets.cells import Row, as_number, is_figure
from cheat_ref.exchange.sheets.date_cells import is_date
from cheat_ref.exchange.sheets.headings import FIGURES, SEATS
from cheat_ref.exchange.sheets.mapping import SheetMapping
from cheat_ref.exchange.sheets.proposing import proposed
from cheat_ref.exchange.sheets.repeats import as_gains
from cheat_ref.exchange.sheets.workbook import UNWORKED
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, loose_key, quoted, truthy

_ROWS_SHOWN = 4


class MappedTable(NamedTuple):
    name: str
    rows: Sequence[Row]  # all of them, with any titles
    mapping: SheetMapping
    choices: ImportOptions  # with any that were remembered for it
    key: str  # the same for next month's copy


def mapped(name: str, rows: list[Row], choices: ImportOptions) -> MappedTable:
    header = tables.header_of(rows, choices)
    mapping = proposed(rows, header, choices)
    headings = [loose_key(column.heading) for column in mapping.shown]
    key = "\t".join(headings if header else [choices.file_name, *headings])
    if earlier := choices.remembered.get(key):
        *flags, (_, numbers) = earlier
        mapping = proposed(rows, header, choices.after(flags))
        is_alike = numbers == _numbers_in(mapping)
        choices = choices.after(flag for flag in flags if is_alike or flag[0] != "--values")
    return MappedTable(name, rows, mapping, choices, key)


def _numbers_in(mapping: SheetMapping) -> str:
    """What scores meant last time says nothing of a sheet of places under the same headings."""
    columns = mapping.with_role("score", "points")
    numbers = {as_number(text) for column in columns for text in column.cells} - {None}
    places = {*range(1, max(len(columns), 6) + 1)}
    return "marks" if numbers <= {0, 1} else "places" if numbers <= places else "scores"


def read_table(table: MappedTable, is_one_of_several: bool) -> Iterator[Item]:
    try:
        for item in _applied(table):
            if isinstance(item, Refusal) and is_one_of_several:
                item.message = f"({quoted(table.name)}) {item.message}"
            yield item
    except Refusal as refusal:
        refusal.message = (
            f"({quoted(table.name)}) {refusal.message}" if table.name else refusal.message
        )
        raise


def _applied(table: MappedTable) -> Iterator[Item]:
    mapping, choices = table.mapping, table.choices
    _check_formulas(mapping)
    guesses = [*_about_columns(mapping, choices), *meanings.about_rows(mapping, choices)]
    if not (mapping.with_role("date") or is_date(table.name) or choices.columns):
        guesses += _unused_dates(table)
    choices = choices.with_guesses(guesses)
    people, found = AppPeople(BGG, choices), list[LoggedGame | Caution]()
    try:
        found += logged_games_of(mapping, choices, people) if mapping.is_complete else ()
    except Refusal as refusal:
        if not guesses:
            raise
        guesses.append(
            Guess(f"Line {refusal.line}: {refusal.message} {refusal.advice}", blocks=True)
        )
    log = [each for each in found if isinstance(each, LoggedGame)]
    cautions = [each for each in found if isinstance(each, Caution)]
    has_no_games = not mapping.is_complete or (cautions and not log)
    del found
    if is_date(table.name) and not mapping.with_role("date"):  # a tab for each night
        log = [
            each._replace(about={**each.about, "date": table.name}, is_date_carried=True)
            for each in log
        ]
    log, notes = wanted_games(log, choices, mapping.is_from_bgg)
    guesses += meanings.about_repeats(mapping, log, choices)
    choices = choices.with_guesses(guesses)
    again = meanings.listed_again(mapping, log) if choices.listed_twice else ()
    log = [logged for at, logged in enumerate(log) if at not in again]
    log = list(as_gains(log)) if choices.running_totals else log
    choices, later = settled(log, choices, meanings.about_games(mapping, log, choices))
    guesses += [*later, *people.guesses]
    yield _reading(table, choices, log, guesses)._replace(memory=people.memory)
    yield from (*guesses, *notes, *cautions)
    if has_no_games:
        yield Guess(
            "The layout is not clear: no columns say both who played and who won.", blocks=True
        )
    cells = {text for column in mapping.with_role("score") for text in column.cells}
    is_flagged = (
        mapping.with_role("winner") and cells and cells <= {"0", "1"}
    )  # so they can only be wins
    yield from games_of(
        log, choices._replace(values=choices.values or ("wins" if is_flagged else None))
    )


def _about_columns(mapping: SheetMapping, choices: ImportOptions) -> Iterator[Guess]:
    if mapping.header is None and choices.header is None:
        yield Guess("No row looks like a header.")
    elif guessed := [str(column) for column in mapping.shown if column.is_guessed]:
        more = len(guessed) - 8
        listed = joined([*guessed[:8], f"{more} more"] if more > 1 else guessed)
        yield Guess(
            f"A role was guessed for {listed}: no usual heading or known player is so named."
        )
    if (
        mapping.is_across
        and mapping.header
        and (odd := tables.unlabelled(mapping.header))
        and not any(c.is_chosen for c in mapping.columns)
    ):
        yield Guess(
            f"{joined(map(quoted, odd))}: taken as a game, though it has no date or number."
        )


def _unused_dates(table: MappedTable) -> Iterator[Guess]:
    """Such as those with no year, or in titles between the games."""
    top = table.mapping.header.line if table.mapping.header else 0
    cells = (cell for row in table.rows if row.line > top for cell in row.cells)
    words = (cell.lstrip("# ") for cell in islice(cells, 2000) if not is_figure(cell))
    if found := next((each for each in words if is_date(each) or is_date(f"{each} 2000")), None):
        yield Guess(f"{quoted(found)} is not in a column of whole dates. Taken as: all undated.")


def _reading(
    table: MappedTable, choices: ImportOptions, log: Sequence[LoggedGame], guesses: Sequence[Guess]
) -> Reading:
    mapping = table.mapping
    header, carried = mapping.header, sum(each.is_date_carried for each in log)
    how = (
        table.name and f"sheet {quoted(table.name)}",
        header and header.line > table.rows[0].line and f"header on line {header.line}",
        choices.values and mapping.with_role("score") and f"numbers as {choices.values}",
        choices.order and f"dates {choices.order}",
        not (mapping.with_role("date") or is_date(table.name)) and "undated",
        carried and f"{counted(carried, 'game')} dated from above",
        not mapping.with_role("rules") and f"places earn points by {choices.rules.name} rules",
    )
    rows = [
        [row.at(column.index) for column in mapping.shown] for row in mapping.rows[:_ROWS_SHOWN]
    ]
    columns = [
        SampleColumn(
            each.index + 1, mapping.name_of(each), each.heading, each.role_word, each.is_guessed
        )
        for each in mapping.shown
    ]
    flags: list[Flag] = [*mapping.flags(), *choices.flags()]
    is_certain = not (guesses or table.choices.flags() or table.choices.columns)
    sample = Sample(table.name, columns, rows, flags, table.key, _numbers_in(mapping), is_certain)
    return Reading("; ".join((mapping.described(), *truthy(how))), sample=sample, games=len(log))


def _check_formulas(mapping: SheetMapping) -> None:
    """Refuse if a result rests on one that was saved with no value."""
    needed = {c.index for c in mapping.with_role("date", "nth", *SEATS, *FIGURES)}
    for row in (row for row in mapping.rows if UNWORKED in row.cells):
        at = {index for index, cell in enumerate(row.cells) if cell == UNWORKED}
        if not mapping.is_complete or at & needed:
            advice = "Open the workbook in a spreadsheet program, and save it again."
            raise at_line(row.line, BadInput("A formula here was saved with no value.", advice))
