"""A file's tables as games: which to take, by what mapping, and all that was guessed on the way."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice

from cheat_ref.exchange.incoming import (
    Caution,
    Guess,
    ImportOptions,
    Incoming,
    IncomingGame,
    Item,
    Reading,
    Sample,
)
from cheat_ref.exchange.logged_games import games_of, settled, wanted_games
from cheat_ref.exchange.logged_names import BGG, AppPeople
from cheat_ref.exchange.logged_results import LoggedGame
from cheat_ref.exchange.proposal import confirmed
from cheat_ref.exchange.sheets import meanings
from cheat_ref.exchange.sheets.applying import logged_games_of
from cheat_ref.exchange.sheets.cells import Row, is_figure
from cheat_ref.exchange.sheets.date_cells import is_date
from cheat_ref.exchange.sheets.headings import FIGURES, FINISHERS, SEATS, is_title, is_wanted
from cheat_ref.exchange.sheets.proposing import proposed
from cheat_ref.exchange.sheets.tables import SheetTable, tables_in
from cheat_ref.exchange.sheets.workbook import UNWORKED
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, loose_key, name_key, quoted, truthy

_SUMMARY = re.compile(r"(?i)total|running|cumulative|summary|standings|leaderboard|stats|all.?time")
_ROWS_SHOWN = 4


class _Sheet:
    """One table, with the mapping that is proposed for it or was confirmed last time."""

    def __init__(self, name: str, table: SheetTable, choices: ImportOptions) -> None:
        self._name, self._table = name, table
        self._guesses: list[Guess] = []
        self.mapping = proposed(table, choices)
        headings = [loose_key(column.heading) for column in self.mapping.shown]
        # The key is the same for next month's copy.
        self._key = "\t".join(headings if table.header else [choices.file_name, *headings])
        if earlier := choices.remembered.get(self._key):
            *flags, (_, numbers) = earlier
            self.mapping = proposed(table, choices.after(flags))
            is_alike = numbers == self.mapping.kind_of_numbers
            choices = choices.after(flag for flag in flags if is_alike or flag[0] != "--values")
        self.choices = choices  # and, as it is read, those that are guessed
        self._has_flags = bool(choices.flags() or choices.columns)
        self._is_dated = bool(self.mapping.with_role("date")) or is_date(name)

    def read(self, is_one_of_several: bool) -> list[Item]:
        prefix = f"({quoted(self._name)}) " if self._name else ""
        try:
            items = list(self._items())
        except Refusal as refusal:
            refusal.message = prefix + refusal.message
            raise
        for item in items:
            if isinstance(item, Refusal) and is_one_of_several:
                item.message = prefix + item.message
        return items

    def _guess(self, guesses: Iterable[Guess]) -> None:
        guesses = list(guesses)
        self._guesses += guesses
        self.choices = self.choices.with_guesses(guesses)

    def _items(self) -> Incoming:
        mapping, people = self.mapping, AppPeople(BGG, self.choices)
        self._check_formulas()
        self._guess(meanings.about_columns(mapping, self.choices))
        self._guess(meanings.about_rows(mapping, self.choices))
        if not (self._is_dated or self.choices.columns):
            self._guess(self._unused_dates())
        log, cautions = self._log(people)
        has_no_games = not mapping.is_complete or (cautions and not log)
        log, notes = wanted_games(log, self.choices, mapping.is_from_bgg)
        self._guess(meanings.about_repeats(mapping, log, self.choices))
        log = meanings.without_repeats(mapping, log, self.choices)
        self._guess(meanings.about_games(mapping, log, self.choices))
        self.choices, guesses = settled(log, self.choices)
        self._guesses += guesses + people.guesses
        yield Reading(self._words(log), sample=self._sample(), memory=people.memory, games=len(log))
        yield from (*self._guesses, *notes, *cautions)
        if has_no_games:
            words = "The layout is not clear: no columns say both who played and who won."
            yield Guess(words, blocks=True)
        scores = {text for column in mapping.with_role("score") for text in column.cells}
        if mapping.with_role("winner") and scores and scores <= {"0", "1"}:
            self.choices = self.choices._replace(values=self.choices.values or "wins")
        yield from games_of(log, self.choices)

    def _log(self, people: AppPeople) -> tuple[list[LoggedGame], list[Caution]]:
        log: list[LoggedGame] = []
        cautions: list[Caution] = []
        try:
            if self.mapping.is_complete:
                log += logged_games_of(self.mapping, self.choices, people, cautions)
        except Refusal as refusal:
            if not self._guesses:
                raise
            words = f"Line {refusal.line}: {refusal.message} {refusal.advice}"
            self._guesses.append(Guess(words, blocks=True))
        if self._is_dated and not self.mapping.with_role("date"):  # a tab for each night
            for logged in log:
                logged.about["date"], logged.is_date_carried = self._name, True
        return log, cautions

    def _check_formulas(self) -> None:
        """Refuse if a result rests on one that was saved with no value."""
        needed = {c.index for c in self.mapping.with_role("date", "nth", *SEATS, *FIGURES)}
        for row in (row for row in self.mapping.rows if UNWORKED in row.cells):
            at = {index for index, cell in enumerate(row.cells) if cell == UNWORKED}
            if not self.mapping.is_complete or at & needed:
                advice = "Open the workbook in a spreadsheet program, and save it again."
                raise at_line(row.line, BadInput("A formula here was saved with no value.", advice))

    def _unused_dates(self) -> Iterator[Guess]:
        """Such as those with no year, or in titles between the games."""
        cells = (cell for row in self._table.below_header for cell in row.cells)
        words = (cell.lstrip("# ") for cell in islice(cells, 2000) if not is_figure(cell))
        if text := next((each for each in words if is_date(each) or is_date(f"{each} 2000")), ""):
            yield Guess(f"{quoted(text)} is not in a column of whole dates. Taken as: all undated.")

    def _words(self, log: Sequence[LoggedGame]) -> str:
        mapping, choices, (rows, header) = self.mapping, self.choices, self._table
        carried = sum(each.is_date_carried for each in log)
        how = (
            mapping.described(),
            self._name and f"sheet {quoted(self._name)}",
            header and header.line > rows[0].line and f"header on line {header.line}",
            choices.values and mapping.with_role("score") and f"numbers as {choices.values}",
            choices.order and f"dates {choices.order}",
            not self._is_dated and "undated",
            carried and f"{counted(carried, 'game')} dated from above",
            not mapping.with_role("rules") and f"places earn points by {choices.rules.name} rules",
        )
        return "; ".join(truthy(how))

    def _sample(self) -> Sample:
        mapping, columns = self.mapping, self.mapping.samples()
        rows = [[row.at(c.index) for c in mapping.shown] for row in mapping.rows[:_ROWS_SHOWN]]
        flags, numbers = [*mapping.flags(), *self.choices.flags()], mapping.kind_of_numbers
        is_certain = not (self._guesses or self._has_flags)
        return Sample(self._name, columns, rows, flags, self._key, numbers, is_certain)


def read_tabs(
    tabs: Mapping[str, list[Row]], hidden: Collection[str], choices: ImportOptions
) -> Incoming:
    """A text file is one tab, with no name."""
    found = {}
    for tab, rows in tabs.items():
        tables = tables_in(rows, choices) if rows else []
        for number, table in enumerate(tables, 1):
            name = tab if len(tables) == 1 else f"{tab} table {number}".strip()
            found[name] = _Sheet(name, table, choices)
    if not found:
        raise BadInput("The workbook is empty." if "" not in tabs else "The file has no rows.")
    remembered = [name for each in found.values() for name in each.choices.sheets]
    chosen = _named(found, choices.sheets) or [name for name in found if name in remembered]
    guesses: list[Guess] = []
    if not chosen:
        visible = {name: sheet for name, sheet in found.items() if name not in hidden}
        chosen, guesses = _with_results(visible or found, choices.game_name)
    read = {name: found[name].read(len(chosen) > 1) for name in chosen}
    if len(read) > 1 and not (choices.sheets or remembered):
        guesses += _copies(read)
    left_out = [] if choices.sheets else [name for name in found if name not in read]
    for why, is_hidden in (("hidden", True), ("not results of this game", False)):
        if names := [quoted(name) for name in left_out if (name in hidden) == is_hidden]:
            yield Caution(f"Left out as {why}: {joined(names)}. To take one: --sheet NAME")
    picks = [("--sheet", name) for name in read] if guesses or choices.sheets else []
    items = (item for each in read.values() for item in each)
    yield from confirmed([*guesses, *items], choices, picks)


def _named(found: Collection[str], names: Sequence[str]) -> list[str]:
    chosen = []
    for wanted in map(name_key, names):
        pattern = rf"{re.escape(wanted)}(?: table \d+)?"
        fitting = [name for name in found if re.fullmatch(pattern, name_key(name))]
        if not fitting:
            ways = joined(map(quoted, list(found)[:9]), "or")
            raise BadInput(f"There is no sheet {quoted(wanted)}.", f"Choose {ways}.")
        chosen += fitting
    return list(dict.fromkeys(chosen))


def _with_results(sheets: Mapping[str, _Sheet], game: str | None) -> tuple[list[str], list[Guess]]:
    """Every table of games, other than totals and those named for another game."""
    mappings = {name: sheet.mapping for name, sheet in sheets.items()}
    complete = [name for name in sheets if mappings[name].is_complete]
    if not complete:  # so that the fullest shows what it lacks
        return [max(sheets, key=lambda name: len(mappings[name].rows))], []
    chosen = [name for name in complete if not _SUMMARY.search(name)] or complete
    # With no date and no name in its cells, a table of totals looks like one of games.
    chosen = [n for n in chosen if mappings[n].with_role("date", *SEATS, *FINISHERS)] or chosen
    if any(is_wanted(name, game) for name in chosen):
        chosen = [name for name in chosen if is_wanted(name, game) or not is_title(name)]
    is_split = any(re.search(r"table \d+$", name) for name in sheets)
    if is_split:
        chosen = [name for name in chosen if mappings[name].with_role("date")] or chosen
    others = [name for name in (sheets if is_split else complete) if name not in chosen]
    unsure = [n for n in others if not (_SUMMARY.search(n) or (is_title(n) and n in complete))]
    if not unsure:
        return chosen, []
    taken, left = (joined(map(quoted, names)) for names in (chosen, unsure))
    words = f"The file holds several tables. Taken as: games in {taken}, and none in {left}."
    return chosen, [Guess(words, ways=[("--sheet", name) for name in unsure])]


def _copies(read: dict[str, list[Item]]) -> Iterator[Guess]:
    """Leaves out any table that has the same nights and players as an earlier one."""
    seen = {name: Counter[object]() for name in read}
    for name, items in read.items():
        for at, game in enumerate(each for each in items if isinstance(each, IncomingGame)):
            night = str(game.record.played)[:10] if game.record.played else (at, game.content)
            seen[name][night, frozenset(game.record.names)] += 1
    for (one, ours), (other, theirs) in combinations(seen.items(), 2):
        if other in read and (ours & theirs).total() > 0.75 * min(ours.total(), theirs.total()):
            del read[other]
            both = f"{quoted(one)} and {quoted(other)}"
            words = f"{both} have the same nights and players. Taken as: the second is a copy."
            yield Guess(words, ways=[("--sheet", other)])
