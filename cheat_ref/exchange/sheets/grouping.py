"""From any layout to the same thing: for each game, what each column says of each player."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from cheat_ref.exchange.logged_results import Entry, LoggedGame
from cheat_ref.exchange.sheets.cells import (
    Row,
    as_number,
    as_place,
    as_win,
    is_result,
    names_in,
    places_in,
)
from cheat_ref.exchange.sheets.columns import Column
from cheat_ref.exchange.sheets.date_cells import day_of, is_game_number
from cheat_ref.exchange.sheets.headings import FIGURES, FINISHERS, SEATS, Role, heading_of, words_of
from cheat_ref.exchange.sheets.layout import Layout
from cheat_ref.ledger.guests import is_guest_word
from cheat_ref.ledger.ids import logged_id
from cheat_ref.support.errors import BadInput, at_line
from cheat_ref.support.text import name_key

_ABOUT = ("date", "title", "id", "rules", "friendly", "void", "unfinished", "quantity")
_NUMBER_THEM = "Give each game its own number, in a column headed Game."
_MOST_ROWS = 99  # of one game


def logged_games_of(layout: Layout) -> Iterator[LoggedGame]:
    _check_for_second_header(layout)
    about = {column.role: column.index for column in reversed(layout.with_role(*_ABOUT))}
    used = layout.with_role("present", *SEATS, *FINISHERS, *FIGURES)
    groups = {column: _group(column) for column in used}
    own, is_from_bgg = [c for c in used if c.owner and not c.seat], layout.is_from_bgg
    rows = [row for row in _dated(layout) if is_from_bgg or any(row.at(c.index) for c in used)]
    rows = list(_without_sums(layout, rows, own)) if own else rows
    for game in _by_game(layout, rows) if layout.is_long else ([row] for row in rows):
        said = {r: next(filter(None, (row.at(i) for row in game)), "") for r, i in about.items()}
        if is_from_bgg and said.get("id"):
            said["id"] = logged_id("BGG", said["id"])
        yield LoggedGame(game[0].line, list(_entries(game, groups)), said, game[0].is_date_carried)


def _dated(layout: Layout) -> Iterator[Row]:
    """The rows, with a date that is written once a night carried down."""
    if not (columns := layout.with_role("date")):
        yield from layout.rows
        return
    at, night = columns[0].index, ""
    is_on_every_row = any(a and a == b for a, b in pairwise(row.at(at) for row in layout.rows))
    for row in layout.rows:
        is_blank = not any(row.cells[at : at + 1]) or is_game_number(row.at(at))  # a ? is not
        if is_blank and not is_on_every_row:
            row = row.with_cell(at, night)._replace(is_date_carried=bool(night))
        night = row.at(at)
        yield row


def _without_sums(layout: Layout, rows: Iterable[Row], own: Sequence[Column]) -> Iterator[Row]:
    """A row of totals need not say so: it has no date, and adds up one night, or all so far."""
    dates = layout.with_role("date")
    overall, tonight, games = Counter[Column](), Counter[Column](), 0
    for row in rows:
        hundredths = Counter({c: round(100 * (as_number(row.at(c.index)) or 0)) for c in own})
        is_sum = (games > 1 and hundredths == tonight) or hundredths == overall != tonight
        if not row.is_date_carried and any(row.at(column.index) for column in dates):
            tonight, games = Counter(), 0
        elif is_sum and max(map(abs, hundredths.values())) > 100:  # wins of 1 each are a tie
            layout.sum_lines.append(row.line)
            continue
        overall.update(hundredths)
        tonight.update(hundredths)
        games += 1
        yield row


def _check_for_second_header(layout: Layout) -> None:
    """Below one, the columns may be other players'."""
    for column in layout.with_role("date", *SEATS, *FINISHERS, *FIGURES):
        words = (
            [t for t in column.cells if t[0].isalpha()] if column.role in (*FIGURES, "date") else []
        )
        headings = {t for t in words[:999] if heading_of(t).role in ("date", *FIGURES)}
        for text in headings | ({column.heading} & column.cells.keys()):
            if not is_result(text) and not is_guest_word(text) and text.lower() != "out":
                line = next(row.line for row in layout.rows if row.at(column.index) == text)
                message = f"This row has headings, unlike those on line {layout.top.line}."
                advice = "Give each table one header, and its own tab or file."
                raise at_line(line, BadInput(message, advice))


def _by_game(layout: Layout, rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Rows may be in any order. With no game number, a night's rows are split as they come."""
    (player,), sittings = layout.with_role("player"), layout.with_role("date", "title")
    keys = [c for c in layout.with_role("game", "id") if _is_key(c, len(rows))]
    places = layout.with_role("place", "position")[:1]
    numbers = [tuple(name_key(row.at(c.index)) for c in keys) for row in rows]
    is_on_every_row = any(any(a) and a == b for a, b in pairwise(numbers))
    games: dict[object, list[Row]] = defaultdict(list)
    latest: dict[object, object] = {}  # the number of each night's game so far
    night: tuple[object, ...] = ("",) * len(sittings)
    for position, row in enumerate(rows):
        night = tuple(day_of(row.at(c.index)) or n for c, n in zip(sittings, night, strict=True))
        if any(numbers[position]):
            latest[night] = numbers[position]
        elif keys:
            below = numbers[position + 1 : position + 2] if is_on_every_row else []
            if night not in latest or below not in ([], [latest[night]]):
                message = f"The {keys[0]} cell is empty, so this row could be of any game."
                raise at_line(row.line, BadInput(message, "Fill it in."))
        elif night not in latest or _starts_another(
            games[night, latest[night]], row, player, places
        ):
            latest[night] = position
        (game := games[night, latest[night]]).append(row)
        if len(game) > _MOST_ROWS:
            raise at_line(
                game[0].line, BadInput(f"This game has over {_MOST_ROWS} rows.", _NUMBER_THEM)
            )
    if not keys and len(alone := [game for game in games.values() if len(game) == 1]) > 1:
        raise at_line(
            alone[0][0].line, BadInput("Can't tell which rows are one game.", _NUMBER_THEM)
        )
    return iter(games.values())


def _is_key(column: Column, rows: int) -> bool:
    """Not one that numbers the rows."""
    filled = column.cells.total()
    return bool(filled) and (len(column.cells) < filled or 2 * filled <= rows)


def _starts_another(game: Sequence[Row], row: Row, player: Column, places: list[Column]) -> bool:
    name = name_key(row.at(player.index))
    if name in (name_key(each.at(player.index)) for each in game) and not is_guest_word(name):
        return True
    texts = (each.at(column.index) for each in (game[0], game[-1], row) for column in places)
    first, last, new = [as_number(text) or as_place(text) or 0 for text in texts] or (0, 0, 0)
    return first == new == 1 < last


def _group(column: Column) -> str:
    """Equal for the columns that give one account of a game, like Score 1 and Score 2."""
    if column.role == "nth" or (column.is_chosen and not column.owner):
        return "score"
    own = {*words_of(column.owner if column.role in FIGURES else ""), "co", "joint"}
    return " ".join(w for w in words_of(column.heading) if w not in own and not w.isdigit())


def _entries(game: Sequence[Row], groups: dict[Column, str]) -> Iterator[Entry]:
    named: dict[Column, list[str]] = {}
    for row in game:
        for column, group in groups.items():  # seats come first, and figures last
            text, role = row.at(column.index), column.role
            if role == "present":
                yield from [Entry(column.owner, "seat")] if text == "1" or as_win(text) else []
            elif role in FIGURES:
                owners = named[column.seat] if column.seat else [column.owner] if text else []
                for name in owners if owners or not text else [""]:  # a figure with no name
                    yield Entry(name, role, text, group, column.label)
            elif role == "username":  # stands in where the seat has no name
                seat = next((each for each in named if each.number == column.number), column)
                if not named.get(seat):
                    named[seat] = [text] if text else []
                    yield from (Entry(name, "seat", column=column.label) for name in named[seat])
            else:
                before, named[column] = named.get(column), _names(role, text, named)
                if role in SEATS or named[column] != before:  # a winner may be on every row
                    yield from _naming(column, group, named[column], text)


def _names(role: Role, text: str, named: dict[Column, list[str]]) -> list[str]:
    """A cell that is a player's whole name is never split."""
    whole = {name_key(name) for names in named.values() for name in names}
    if role in ("player", "seat") or name_key(text) in whole:
        return [text] if text else []
    return names_in(text, spaces_separate=role in ("players", "order"))


def _naming(column: Column, group: str, names: Sequence[str], text: str) -> Iterator[Entry]:
    places = places_in(text, len(names)) if column.role == "order" else [column.number] * len(names)
    for nth, name in zip(places, names, strict=True):
        if column.role in SEATS:
            yield Entry(name, "seat", column=column.label)
        elif column.role in ("nth", "order"):
            yield Entry(name, "nth", str(nth), group, column.label)
        else:
            yield Entry(name, column.role, "", group, column.label)
