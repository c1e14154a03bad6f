"""Which of a file's tables hold its games. They are handed over only if certain or confirmed."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from cheat_ref.exchange.incoming import (
    Caution,
    Guess,
    ImportOptions,
    Incoming,
    IncomingGame,
    Item,
)
from cheat_ref.exchange.proposal import confirmed
from cheat_ref.exchange.sheets import tables
from cheat_ref.exchange.sheets.cells import Row
from cheat_ref.exchange.sheets.headings import FINISHERS, SEATS, is_title, is_wanted
from cheat_ref.exchange.sheets.one_table import MappedTable, mapped, read_table
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import joined, name_key, quoted

_SUMMARY = re.compile(r"(?i)total|running|cumulative|summary|standings|leaderboard|stats|all.?time")


def read_tabs(
    tabs: Mapping[str, list[Row]], hidden: Collection[str], choices: ImportOptions
) -> Incoming:
    """A text file is one tab, with no name."""
    found = {name: mapped(name, rows, choices) for name, rows in _tables_in(tabs, choices)}
    if not found:
        raise BadInput("The workbook is empty." if "" not in tabs else "The file has no rows.")
    remembered = [name for each in found.values() for name in each.choices.sheets]
    chosen = _named(found, choices.sheets) or [name for name in found if name in remembered]
    guesses: list[Guess] = []
    if not chosen:
        chosen, guesses = _with_results(found, hidden, choices)
    read = {name: list(read_table(found[name], len(chosen) > 1)) for name in chosen}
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


def _named(found: Mapping[str, MappedTable], names: Sequence[str]) -> list[str]:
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
    found: Mapping[str, MappedTable], hidden: Collection[str], choices: ImportOptions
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
