"""A file's tables: propose a mapping for each, apply it, and hand over only what is certain."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from cheat_ref.exchange.app_people import BGG, AppPeople
from cheat_ref.exchange.incoming import (
    Caution,
    Flag,
    Guess,
    ImportOptions,
    Incoming,
    IncomingGame,
    Item,
    Reading,
    Sample,
    SampleColumn,
)
from cheat_ref.exchange.logged_games import games_of, settled, wanted_games
from cheat_ref.exchange.logged_results import LoggedGame
from cheat_ref.exchange.proposal import confirmed
from cheat_ref.exchange.sheets import meanings, tables
from cheat_ref.exchange.sheets.applying import logged_games_of
from cheat_ref.exchange.sheets.cells import Row, as_number, is_figure
from cheat_ref.exchange.sheets.date_cells import is_date
from cheat_ref.exchange.sheets.headings import FIGURES, FINISHERS, SEATS, is_title, is_wanted
from cheat_ref.exchange.sheets.mapping import SheetMapping
from cheat_ref.exchange.sheets.proposing import proposed
from cheat_ref.exchange.sheets.repeats import as_gains
from cheat_ref.exchange.sheets.workbook import UNWORKED
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, loose_key, name_key, quoted, truthy

_SUMMARY = re.compile(r"(?i)total|running|cumulative|summary|standings|leaderboard|stats|all.?time")
_ROWS_SHOWN = 4


class _Table(NamedTuple):
    name: str
    rows: Sequence[Row]  # all of them, with any titles
    mapping: SheetMapping
    choices: ImportOptions  # with any that were remembered for it
    key: str  # the same for next month's copy


def read_tabs(
    tabs: Mapping[str, list[Row]], hidden: Collection[str], choices: ImportOptions
) -> Incoming:
    """A text file is one tab, with no name."""
    found = {name: _mapped(name, rows, choices) for name, rows in _tables_in(tabs, choices)}
    if not found:
        raise BadInput("The workbook is empty." if "" not in tabs else "The file has no rows.")
    remembered = [name for each in found.values() for name in each.choices.sheets]
    chosen = _named(found, choices.sheets) or [name for name in found if name in remembered]
    guesses: list[Guess] = []
    if not chosen:
        chosen, guesses = _with_results(found, hidden, choices)
    read = {name: list(_read(found[name], len(chosen) > 1)) for name in chosen}
    if not (choices.sheets or remembered):
        guesses += _copies(read)
    left_out = [] if choices.sheets else [name for name in found if name not in read]
    for why, is_hidden in (("hidden", True), ("not results of this game", False)):
        if names := [quoted(name) for name in left_out if (name in hidden) == is_hidden]:
            yield Caution(f"Left out as {why}: {joined(names)}. To take one: --sheet NAME")
    picks = [("--sheet", name) for name in chosen] if guesses or choices.sheets else []
    items = (item for each in read.values() for item in each)
    yield from confirmed([*guesses, *items], choices, picks)


def _tables_in(
    tabs: Mapping[str, list[Row]], choices: ImportOptions
) -> Iterator[tuple[str, list[Row]]]:
    for tab, rows in tabs.items():
        parts = tables.split(rows, choices) if rows else []
        for number, part in enumerate(parts, 1):
            yield tab if len(parts) == 1 else f"{tab} table {number}".strip(), part


def _mapped(name: str, rows: list[Row], choices: ImportOptions) -> _Table:
    header = tables.header_of(rows, choices)
    mapping = proposed(rows, header, choices)
    headings = [loose_key(column.heading) for column in mapping.shown]
    key = "\t".join(headings if header else [choices.file_name, *headings])
    if earlier := choices.remembered.get(key):
        *flags, (_, numbers) = earlier
        mapping = proposed(rows, header, choices.after(flags))
        is_alike = numbers == _numbers_in(mapping)
        choices = choices.after(flag for flag in flags if is_alike or flag[0] != "--values")
    return _Table(name, rows, mapping, choices, key)


def _numbers_in(mapping: SheetMapping) -> str:
    """What scores meant last time says nothing of a sheet of places under the same headings."""
    columns = mapping.with_role("score", "points")
    numbers = {as_number(text) for column in columns for text in column.cells} - {None}
    places = {*range(1, max(len(columns), 6) + 1)}
    return "marks" if numbers <= {0, 1} else "places" if numbers <= places else "scores"


def _named(found: Mapping[str, _Table], names: Sequence[str]) -> list[str]:
    chosen = []
    for wanted in map(name_key, names):
        fitting = [
            name
            for name in found
            if re.fullmatch(rf"{re.escape(wanted)}(?: table \d+)?", name_key(name))
        ]
        if not fitting:
            ways = joined(map(quoted, list(found)[:9]), "or") or "no --sheet"
            raise BadInput(f"There is no sheet {quoted(wanted)}.", f"Choose {ways}.")
        chosen += fitting
    return list(dict.fromkeys(chosen))


def _with_results(
    found: Mapping[str, _Table], hidden: Collection[str], choices: ImportOptions
) -> tuple[list[str], list[Guess]]:
    """Every table of games, other than hidden ones, totals, and those named for another game."""
    visible = [name for name in found if name not in hidden] or list(found)
    complete = [name for name in visible if found[name].mapping.is_complete]
    if not complete:  # so that the fullest shows what it lacks
        return [max(visible, key=lambda name: len(found[name].mapping.rows))], []
    chosen = [name for name in complete if not _SUMMARY.search(name)] or complete
    # With no date and no name in its cells, a table of totals looks like one of games.
    chosen = [
        name for name in chosen if found[name].mapping.with_role("date", *SEATS, *FINISHERS)
    ] or chosen
    if any(is_wanted(name, choices.game_name) for name in chosen):
        chosen = [
            name for name in chosen if is_wanted(name, choices.game_name) or not is_title(name)
        ]
    is_split = any(re.search(r"table \d+$", name) for name in visible)
    if is_split:
        chosen = [name for name in chosen if found[name].mapping.with_role("date")] or chosen
    is_named_otherwise = {
        name for name in visible if _SUMMARY.search(name) or (is_title(name) and name in complete)
    }
    unsure = [
        name
        for name in (visible if is_split else complete)
        if name not in chosen and name not in is_named_otherwise
    ]
    if not unsure:
        return chosen, []
    taken, left = (joined(map(quoted, names)) for names in (chosen, unsure))
    words = f"The file holds several tables. Taken as: games in {taken}, and none in {left}."
    return chosen, [Guess(words, ways=[("--sheet", name) for name in unsure])]


def _copies(read: dict[str, list[Item]]) -> Iterator[Guess]:
    """Leaves out any table that has the same nights and players as an earlier one."""

    def nights(name: str) -> Counter[object]:
        games = enumerate(each for each in read[name] if isinstance(each, IncomingGame))
        return Counter(
            (
                str(game.record.played)[:10] if game.record.played else (at, game.content),
                frozenset(game.record.names),
            )
            for at, game in games
        )

    seen = {name: nights(name) for name in read}
    for (one, ours), (other, theirs) in combinations(seen.items(), 2):
        if other in read and (ours & theirs).total() > 0.75 * min(ours.total(), theirs.total()):
            del read[other]
            both = f"{quoted(one)} and {quoted(other)}"
            words = f"{both} have the same nights and players. Taken as: the second is a copy."
            yield Guess(words, ways=[("--sheet", other)])


def _read(table: _Table, is_one_of_several: bool) -> Iterator[Item]:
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


def _applied(table: _Table) -> Iterator[Item]:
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


def _unused_dates(table: _Table) -> Iterator[Guess]:
    """Such as those with no year, or in titles between the games."""
    top = table.mapping.header.line if table.mapping.header else 0
    cells = (cell for row in table.rows if row.line > top for cell in row.cells)
    words = (cell.lstrip("# ") for cell in islice(cells, 2000) if not is_figure(cell))
    if found := next((each for each in words if is_date(each) or is_date(f"{each} 2000")), None):
        yield Guess(f"{quoted(found)} is not in a column of whole dates. Taken as: all undated.")


def _reading(
    table: _Table, choices: ImportOptions, log: Sequence[LoggedGame], guesses: Sequence[Guess]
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
