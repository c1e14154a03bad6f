"""Reading a file's sheets: which of them hold results, and whether the reading is sure."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice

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
from cheat_ref.exchange.sheets.headings import FIGURES, ROLES, is_title, is_wanted, words_of
from cheat_ref.exchange.sheets.layout import Layout
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, name_key, quoted, truthy

SAMPLE_ROWS = 230
_OUR_TABS = {"results", "moves", "games", "standings"}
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
    rows, trials = dates.with_whole_dates(rows[:SAMPLE_ROWS]), list[Layout]()
    for position, row in enumerate(rows[:30]):
        trial = Layout(row, rows[position + 1 :], choices)
        has_numbers = sum(as_number(cell) is not None for cell in row.cells) > 1
        is_order = any(c.cells and c.number == 1 for c in trial.with_role("nth"))
        if trial.is_turned or not (
            any(map(dates.has_date, row.cells)) or (has_numbers and not is_order)
        ):
            trials.append(trial)
        elif any(each.is_complete for each in trials):
            break
    return max(trials, key=lambda trial: trial.sense, default=None)


def read_sheet(rows: list[Row], choices: ImportOptions, tab: str = "") -> Incoming:
    trial = best_layout(rows, choices)
    if trial is None:
        raise BadInput(
            "Can't find a header row in this file.",
            "A sheet needs one, like: Date, Players, Winner",
        )
    body = [row for row in dates.with_whole_dates(rows) if row.line > trial.top.line]
    layout = Layout(trial.top, body, choices)
    if not layout.is_complete:
        yield Reading(layout.described(), roles=layout.roles())
        advice = f'Give a column its role with --column "HEADING=ROLE": {ROLES}.'
        raise Unsure(
            "The layout is not clear: no header row says both who played and who won.",
            advice=advice,
        )
    plays, cautions = wanted_plays(list(plays_of(layout)), choices, layout.is_from_bgg)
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
        chosen = ["results"] if tabs.keys() >= _OUR_TABS else _with_results(tabs, hidden, choices)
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
