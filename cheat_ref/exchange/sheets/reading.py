"""Reading one sheet: finding its header, and saying how it was understood."""

from contextlib import suppress

from cheat_ref.exchange.incoming import (
    Caution,
    ImportOptions,
    Incoming,
    IncomingGame,
    Reading,
    Unsure,
)
from cheat_ref.exchange.logged_games import games_of, wanted_games
from cheat_ref.exchange.sheets import date_cells
from cheat_ref.exchange.sheets.cells import Row, as_number
from cheat_ref.exchange.sheets.doubts import doubts_about
from cheat_ref.exchange.sheets.grouping import logged_games_of
from cheat_ref.exchange.sheets.headings import FIGURES, ROLES, SEATS
from cheat_ref.exchange.sheets.layout import Layout
from cheat_ref.exchange.sheets.transposing import is_across
from cheat_ref.exchange.sheets.workbook import UNWORKED
from cheat_ref.support.errors import BadInput, Refusal, at_line
from cheat_ref.support.text import counted, joined, quoted, truthy

SAMPLE_ROWS = 230


def best_layout(rows: list[Row], choices: ImportOptions) -> Layout | None:
    """Tries each of the first rows as the header, so that titles above it are passed over."""
    rows, trials, games = rows[:SAMPLE_ROWS], list[Layout](), 0
    for position, row in enumerate(rows[:30]):
        if games > 2 or any(trial.takes_for_a_game(row) for trial in trials):
            break
        numbers = [cell for cell in row.cells if as_number(cell) is not None]
        is_counting = numbers == [str(place + 1) for place in range(len(numbers))]
        is_game = any(map(date_cells.has_date, row.cells)) or (len(numbers) > 1 and not is_counting)
        if not is_game or is_across(row, rows[position + 1 :]):
            trials.append(Layout(row, rows[position + 1 :], choices))
        games += is_game and len([*filter(None, row.cells)]) > 2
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
    log = list(logged_games_of(layout)) if layout.is_complete else []
    if date_cells.is_date(tab) and not layout.with_role("date"):  # a tab for each night
        log = [p._replace(about={**p.about, "date": tab}, is_date_carried=True) for p in log]
    if not log and (layout.rows or not layout.is_complete):
        yield Reading(layout.described(), roles=layout.roles())
        advice = f'Give a column its role with --column "HEADING=ROLE": {ROLES}.'
        raise Unsure(
            "The layout is not clear: no header row says both who played and who won.",
            advice=advice,
        )
    log, cautions = wanted_games(log, choices, layout.is_from_bgg)
    values, doubts = _values(layout), [*doubts_about(layout, log)]
    order = choices.order
    try:
        order = order or date_cells.settle_order((p.line, p.about.get("date", "")) for p in log)
    except Unsure as doubt:
        doubts.append(doubt)
    how = (
        tab and f"sheet {quoted(tab)}",
        trial.top.line > rows[0].line and f"header on line {trial.top.line}",
        values and layout.with_role("score") and f"numbers as {values}",
        order and f"dates {order}" if any("date" in p.about for p in log[:1]) else "undated",
        (n := sum(p.is_date_carried for p in log)) and f"{counted(n, 'game')} dated from above",
        not layout.with_role("rules") and f"places earn points by {choices.rules.name} rules",
    )
    yield Reading(
        "; ".join((layout.described(), *truthy(how))), roles=layout.roles(), games=len(log)
    )
    if doubts:  # the first few games show what the reading would come to
        with suppress(Refusal):
            yield from (
                g for g in games_of(log[:3], choices, values, order) if isinstance(g, IncomingGame)
            )
        raise doubts[0]
    yield from cautions
    if lines := joined(map(str, dict.fromkeys(layout.sum_lines[:9]))):
        yield Caution(f"Left out what adds up the games before it, as totals: line {lines}.")
    yield from games_of(log, choices, values, order)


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
