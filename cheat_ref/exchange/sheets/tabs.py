"""Which tabs of a workbook hold the games."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import combinations, islice

from cheat_ref.exchange.incoming import Caution, ImportOptions, Incoming, IncomingGame, Unsure
from cheat_ref.exchange.sheets.cells import Row
from cheat_ref.exchange.sheets.headings import FINISHERS, SEATS, is_title, is_wanted
from cheat_ref.exchange.sheets.reading import best_layout, read_sheet
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, name_key, quoted

_Tabs = Mapping[str, list[Row]]
_SUMMARY = re.compile(r"(?i)total|running|cumulative|summary|standings|leaderboard|stats|all.?time")


def read_tabs(tabs: _Tabs, hidden: Collection[str], choices: ImportOptions) -> Incoming:
    """Every tab of results, unless some are chosen. Two that have the same games are refused."""
    chosen = _named(tabs, choices) or _with_results(tabs, hidden, choices)
    left_out = [] if choices.sheets else [tab for tab in tabs if tab not in chosen and tabs[tab]]
    for why, is_hidden in (("hidden", True), ("not results of this game", False)):
        if names := [quoted(tab) for tab in left_out if (tab in hidden) == is_hidden]:
            yield Caution(f"Left out as {why}: sheet {joined(names)}. To take one: --sheet NAME")
    seen = {tab: Counter[object]() for tab in chosen}
    for tab, games in seen.items():
        try:
            for position, item in enumerate(read_sheet(tabs[tab], choices, tab)):
                if isinstance(item, Refusal) and len(chosen) > 1:
                    item.message = f"(sheet {quoted(tab)}) {item.message}"
                elif isinstance(item, IncomingGame):
                    played, table = item.record.played, frozenset(item.record.names)
                    games[str(played)[:10] if played else (position, item.content), table] += 1
                yield item
        except Refusal as refusal:
            refusal.message = f"(sheet {quoted(tab)}) {refusal.message}"
            if len(chosen) > 1:
                some = joined(map(quoted, chosen[:9]))
                refusal.advice = f"To take only some of {some}, add --sheet NAME. {refusal.advice}"
            raise
    for (one, ours), (other, theirs) in () if choices.sheets else combinations(seen.items(), 2):
        if (ours & theirs).total() > 0.75 * min(ours.total(), theirs.total()):
            message = f"Sheets {quoted(one)} and {quoted(other)} have the same nights and players."
            raise Unsure(f"{message} Is one a copy?", ("--sheet", one), ("--sheet", other))


def _named(tabs: _Tabs, choices: ImportOptions) -> list[str]:
    by_key = {name_key(tab): tab for tab in tabs}
    for name in choices.sheets:
        if name_key(name) not in by_key:
            ways = (("--sheet", tab) for tab in islice(tabs, 9))
            raise Unsure(f"There is no sheet {quoted(name)}.", *ways)
    return [*dict.fromkeys(by_key[name_key(name)] for name in choices.sheets)]


def _with_results(tabs: _Tabs, hidden: Collection[str], choices: ImportOptions) -> list[str]:
    if not any(tabs.values()):
        raise BadInput("The workbook is empty.")
    trials = {tab: best_layout(rows, choices) for tab, rows in tabs.items() if tab not in hidden}
    layouts = {tab: trial for tab, trial in trials.items() if trial and trial.is_complete}
    if not layouts:  # so that the fullest says what it lacks
        return [max(trials or tabs, key=lambda tab: len(tabs[tab]))]
    found = [tab for tab in layouts if not _SUMMARY.search(tab)] or [*layouts]
    # With no date and no name in its cells, a tab of totals looks like one of games.
    found = [tab for tab in found if layouts[tab].with_role("date", *SEATS, *FINISHERS)] or found
    if any(is_wanted(tab, choices.game_name) for tab in found):
        return [tab for tab in found if is_wanted(tab, choices.game_name) or not is_title(tab)]
    return found
