"""Reading a file's sheets: which of them hold results, and whether the reading is sure."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice, pairwise

from cheat_ref.exchange.incoming import (
    Caution,
    ImportOptions,
    Incoming,
    IncomingGame,
    Reading,
    Unsure,
)
from cheat_ref.exchange.play_games import are_running_totals, games_of, wanted_plays
from cheat_ref.exchange.plays import Play
from cheat_ref.exchange.sheets import dates
from cheat_ref.exchange.sheets.cells import Row, as_number
from cheat_ref.exchange.sheets.grouping import plays_of
from cheat_ref.exchange.sheets.headings import FIGURES, ROLES, SEATS, is_title, is_wanted, words_of
from cheat_ref.exchange.sheets.layout import Layout
from cheat_ref.exchange.sheets.turning import is_across
from cheat_ref.exchange.sheets.workbook import UNWORKED
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, name_key, quoted, truthy

SAMPLE_ROWS = 230
_TOTALS = {
    "total",
    "totals",
    "running",
    "cumulative",
    "summary",
    "standings",
    "leaderboard",
    "stats",
}
_VALUES = [("--values", each) for each in ("places", "wins", "points", "cards-left")]


def best_layout(rows: list[Row], choices: ImportOptions) -> Layout | None:
    """Tries each of the first rows as the header, so that titles above it are passed over."""
    rows, trials = rows[:SAMPLE_ROWS], list[Layout]()
    for position, row in enumerate(rows[:30]):
        if any(trial.takes_for_a_game(row) for trial in trials):
            break
        numbers = [cell for cell in row.cells if as_number(cell) is not None]
        is_counting = numbers == [str(place + 1) for place in range(len(numbers))]
        is_game = any(map(dates.has_date, row.cells)) or (len(numbers) > 1 and not is_counting)
        if not is_game or is_across(row, rows[position + 1 :]):
            trials.append(Layout(row, rows[position + 1 :], choices))
    return max(trials, key=lambda trial: trial.sense, default=None)


def read_sheet(rows: list[Row], choices: ImportOptions, tab: str = "") -> Incoming:
    trial = best_layout(rows, choices)
    if trial is None:
        raise BadInput(
            "Can't find a header row in this file.",
            "A sheet needs one, like: Date, Players, Winner",
        )
    body = [row for row in rows if row.line > trial.top.line]
    layout = Layout(trial.top, body, choices)
    _check_formulas(layout)
    plays = list(plays_of(layout)) if layout.is_complete else []
    if not plays and (layout.rows or not layout.is_complete):
        yield Reading(layout.described(), roles=layout.roles())
        advice = f'Give a column its role with --column "HEADING=ROLE": {ROLES}.'
        raise Unsure(
            "The layout is not clear: no header row says both who played and who won.",
            advice=advice,
        )
    plays, cautions = wanted_plays(plays, choices, layout.is_from_bgg)
    values, doubts = _values(layout), [*layout.doubts, *_doubts(layout, plays)]
    order = choices.order
    try:
        order = order or dates.settle_order((p.line, p.about.get("date", "")) for p in plays)
    except Unsure as doubt:
        doubts.append(doubt)
    how = (
        tab and f"sheet {quoted(tab)}",
        trial.top.line > rows[0].line and f"header on line {trial.top.line}",
        values and layout.with_role("score") and f"numbers as {values}",
        order and f"dates {order}" if layout.with_role("date") else "undated",
        (n := sum(p.is_date_carried for p in plays))
        and f"{counted(n, 'game')} dated by the row above",
        not layout.with_role("rules") and f"scored by {choices.rules.name} rules",
    )
    yield Reading(
        "; ".join((layout.described(), *truthy(how))), roles=layout.roles(), games=len(plays)
    )
    if doubts:  # the first few games show what the reading would come to
        with suppress(Refusal):
            yield from (
                g
                for g in games_of(plays[:3], choices, values, order)
                if isinstance(g, IncomingGame)
            )
        raise doubts[0]
    yield from cautions
    yield from games_of(plays, choices, values, order)


def _check_formulas(layout: Layout) -> None:
    """Refuse if a result rests on one that was saved with no value."""
    needed = [c.index for c in layout.with_role("date", "nth", *SEATS, *FIGURES)]
    for row in (row for row in layout.rows if UNWORKED in row.cells):
        if not layout.is_complete or UNWORKED in (
            c for n, c in enumerate(row.cells) if n in needed
        ):
            advice = "Open the workbook in a spreadsheet program, and save it again."
            raise at_line(row.line, BadInput("A formula here was saved with no value.", advice))


def _values(layout: Layout) -> str | None:
    """Beside a column of winners, a 1 or a 0 can only be a win or a loss."""
    cells = {text for column in layout.with_role("score") for text in column.cells}
    is_flagged = layout.with_role("winner") and cells and cells <= {"0", "1"}
    return layout.choices.values or ("wins" if is_flagged else None)


def _doubts(layout: Layout, plays: Sequence[Play]) -> Iterator[Refusal]:
    rows = {row.line: row for row in layout.rows}
    for column in layout.left_out_names():
        named = [
            (play, name) for play in plays if (name := name_key(rows[play.line].at(column.index)))
        ]
        absent = sum(name not in (name_key(e.player) for e in play.entries) for play, name in named)
        if 2 * absent > len(named):
            ways = (("--column", f"{column.label}={role}") for role in ("seat", "ignored"))
            yield Unsure(
                f"{column} names people who aren't among a game's players. Did they play?", *ways
            )
    for column in (
        layout.with_role("game")
        if layout.with_role("score", "points") and not layout.is_long
        else ()
    ):
        numbers = [(p.about.get("date"), rows[p.line].at(column.index)) for p in plays]
        if not layout.is_turned and any(a == b and a[1] for a, b in pairwise(numbers)):
            message = f"Several rows have the same {column}. Is each a whole game?"
            yield Unsure(message, ("--column", f"{column.label}=ignored"))
    scores = layout.with_role("score")
    is_bare = scores and all(
        column.mostly(lambda t: as_number(t) is not None) for column in scores if column.cells
    )
    if (
        is_bare
        and scores == layout.with_role(*FIGURES, "nth", "order", "winner", "loser")
        and not layout.choices.values
    ):
        message = "The numbers could mean several things: a 0 marks the winner as often as a loser."
        yield at_line(plays[0].line if plays else 1, Unsure(message, *_VALUES))
    figures = layout.with_role(*FIGURES)
    is_scored = layout.choices.values in ("points", "cards-left") or layout.with_role("points")
    if (
        is_scored
        and not any(c.is_chosen for c in figures)
        and not layout.with_role("place")
        and are_running_totals(plays)
    ):
        role = "score" if figures[0].seat else "results"
        message = "The scores only ever rise, like running totals. Are they each game's own?"
        yield Unsure(message, ("--column", f"{figures[0].label}={role}"))


def read_tabs(tabs: Mapping[str, list[Row]], hidden: set[str], choices: ImportOptions) -> Incoming:
    """Every tab of results, unless some are chosen. Two that have the same games are refused."""
    by_key = {name_key(tab): tab for tab in tabs}
    if missing := [tab for tab in choices.sheets if name_key(tab) not in by_key]:
        raise Unsure(
            f"There is no sheet {quoted(missing[0])}.",
            *(("--sheet", tab) for tab in islice(tabs, 9)),
        )
    chosen = [by_key[key] for key in dict.fromkeys(map(name_key, choices.sheets))]
    if not chosen:
        chosen = _with_results(tabs, hidden, choices)
    for why, left in (("hidden", hidden), ("not results of this game", tabs.keys() - hidden)):
        if names := [
            quoted(tab)
            for tab in tabs
            if tab in left and tab not in chosen and tabs[tab] and not choices.sheets
        ]:
            yield Caution(f"Left out as {why}: sheet {joined(names)}. To take one: --sheet NAME")
    seen: dict[str, Counter[object]] = {}
    for tab in chosen:
        games = seen[tab] = Counter()
        try:
            for item in read_sheet(tabs[tab], choices, tab):
                if isinstance(item, Refusal) and len(chosen) > 1:
                    item.message = f"(sheet {quoted(tab)}) {item.message}"
                elif isinstance(item, IncomingGame):
                    played, table = item.record.played, frozenset(item.record.names)
                    games[str(played)[:10] if played else (games.total(), item.content), table] += 1
                yield item
        except Refusal as refusal:
            refusal.message = f"(sheet {quoted(tab)}) {refusal.message}"
            if isinstance(refusal, Unsure) and len(chosen) > 1:
                refusal.advice += (
                    f". To take only some of {joined(map(quoted, chosen[:9]))}: --sheet NAME"
                )
            raise
    for (one, ours), (other, theirs) in combinations(seen.items(), 2) if not choices.sheets else ():
        if (ours & theirs).total() > 0.75 * min(ours.total(), theirs.total()):
            message = (
                f"Sheets {quoted(one)} and {quoted(other)} have the same nights and players, "
                "so one may be a copy or a total."
            )
            raise Unsure(message, ("--sheet", one), ("--sheet", other))


def _with_results(
    tabs: Mapping[str, list[Row]], hidden: set[str], choices: ImportOptions
) -> list[str]:
    trials = {tab: best_layout(rows, choices) for tab, rows in tabs.items() if tab not in hidden}
    found = [tab for tab, trial in trials.items() if trial and trial.is_complete]
    if not found:  # so that the fullest says what it lacks
        return [max(trials or tabs, key=lambda tab: len(tabs[tab]))]
    found = [tab for tab in found if _TOTALS.isdisjoint(words_of(tab))] or found
    # With no date and no name in its cells, a tab of totals looks like one of games.
    sure = (
        tab
        for tab in found
        if (t := trials[tab])
        and t.with_role("date", "player", "players", "seat", "winner", "nth", "order")
    )
    found = [*sure] or found
    if any(is_wanted(tab, choices.game_name) for tab in found):
        return [tab for tab in found if is_wanted(tab, choices.game_name) or not is_title(tab)]
    return found
