"""From a sheet's rows to each game's result, for every shape of layout."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cheat_ref.exchange.sheets.cells import Row, as_number, as_place, as_win, names_in
from cheat_ref.exchange.sheets.date_column import day_of
from cheat_ref.exchange.sheets.layout import Layout
from cheat_ref.game.deal import checked_players
from cheat_ref.notation.results import Result, from_ends, from_order, from_scores
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import name_key, quoted

VALUES_ADVICE = "Say what the numbers mean: --values places, wins, points or cards-left."
_NO_FIRST = ("This game has no first place.", "Fill it in, or take the game out.")


def rows_by_game(layout: Layout, rows: Iterable[Row]) -> Iterator[list[Row]]:
    if layout.shape != "row per player":
        return ([row] for row in rows)
    return _by_key(layout, rows) if layout.game else _by_run(layout, rows)


def _by_key(layout: Layout, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Rows may be in any order. A game or date left blank is the one in the row above."""
    games: dict[tuple[object, ...], list[Row]] = {}
    game: tuple[str, ...] = ()
    day = ""
    for row in rows:
        given = tuple(name_key(row.at(column)) for column in layout.game)
        same_game = not any(given) or given == game
        day = row.at(layout.date) or (day if same_game else "")
        game = game if same_game else given
        games.setdefault((day_of(day), *game), []).append(row)
    return iter(games.values())


def _by_run(layout: Layout, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """With no game number, a game ends at a new date, a repeated name, or a new first place."""
    game: list[Row] = []
    for row in rows:
        if game and _starts_another(layout, game, row):
            yield game
            game = []
        game.append(row)
    if game:
        yield game


def _starts_another(layout: Layout, game: Sequence[Row], row: Row) -> bool:
    (player,) = layout.seats
    if row.at(layout.date) and day_of(row.at(layout.date)) != day_of(game[0].at(layout.date)):
        return True
    if name_key(row.at(player)) in (name_key(each.at(player)) for each in game) or len(game) > 99:
        return True
    places = [_place(each.at(layout.result)) or 0 for each in (*game, row)]
    return layout.values == "places" and places[0] == places[-1] == 1 < places[-2]


def result_of(layout: Layout, game: Sequence[Row], values: str | None) -> Result:
    row = game[0]
    if layout.shape == "row per game":
        return _from_named_columns(layout, row)
    if layout.shape == "row per player":
        names = checked_players([each.at(layout.seats[0]) for each in game])
        cells = dict(zip(names, (each.at(layout.result) for each in game), strict=True))
    else:
        columns = [column for column in layout.seats if row.at(column)]
        names = checked_players([layout.header.cells[column] for column in columns])
        cells = dict(zip(names, map(row.at, columns), strict=True))
    if layout.winners and not (values and layout.shape == "column per player"):
        winners = [name for each in game for name in _named(each, layout.winners, names)]
        return _ends(names, winners, [])
    return _from_cells(cells, values)


def _named(row: Row, columns: Iterable[int], players: Sequence[str]) -> list[str]:
    """The names in these cells. One that is a player's whole name is never split."""
    keys = set(map(name_key, players))
    texts = (text for column in columns if (text := row.at(column)))
    return [
        name for text in texts for name in ([text] if name_key(text) in keys else names_in(text))
    ]


def _ends(players: Sequence[str], winners: Sequence[str], losers: Sequence[str]) -> Result:
    if not winners and not losers:
        raise BadInput("This game has no winner.", "Fill it in, or take the game out.")
    if [name_key(name) for name in winners] in (["tie"], ["draw"]):
        raise BadInput("This tie doesn't say who tied.", "Name them, like: Ann & Bo")
    return from_ends(players, winners, losers)


def _from_named_columns(layout: Layout, row: Row) -> Result:
    if row.at(layout.order):
        return from_order([[name] for name in names_in(row.at(layout.order), spaces_separate=True)])
    seated = [row.at(column) for column in layout.seats if row.at(column)]
    seated += [name for c in layout.lists for name in names_in(row.at(c), spaces_separate=True)]
    others = _named(row, layout.others, ())
    winners, losers = (_named(row, columns, seated) for columns in (layout.winners, layout.losers))
    placed = {
        place: names
        for column, place in sorted(layout.places.items(), key=lambda each: each[1])
        if (names := _named(row, [column], seated))
    }
    winners = placed.pop(1, winners)
    ranked = [name for names in placed.values() for name in names]
    finishers = set(map(name_key, ranked))
    losers = [name for name in losers if name_key(name) not in finishers]
    players = seated + others if seated else [*winners, *ranked, *others, *losers]
    if not placed:
        return _ends(players, winners, losers)
    if not winners:
        raise BadInput(*_NO_FIRST)
    result = from_ends(players, [*winners, *ranked], losers)
    in_order = from_order([winners, *placed.values()])
    places = {name_key(name): place for name, place in in_order.items()}
    return {name: places.get(name_key(name), place) for name, place in result.items()}


def _place(text: str) -> int | None:
    number = as_number(text)
    return int(number) if number is not None and number == int(number) else as_place(text)


def _from_cells(cells: Mapping[str, str], values: str | None) -> Result:
    given = [text for text in cells.values() if text]
    has_figures = any(as_number(text) is not None or as_place(text) for text in given)
    if len(given) < len(cells) and {text.lower() for text in given} == {"x"}:  # the only mark made
        return _ends(list(cells), [name for name, text in cells.items() if text], [])
    if not has_figures and any(as_win(text) is not None for text in given):
        values = "wins"
    elif any(as_place(text) for text in given):
        values = "places"
    if values == "wins" or not given:
        return _ends(list(cells), [name for name, text in cells.items() if _won(name, text)], [])
    if values == "places":
        return _from_places(cells)
    scores = {name: as_number(text) for name, text in cells.items()}
    for name, score in scores.items():
        if score is None:
            raise BadInput(f"{name} has {quoted(cells[name])}, which is not a result.")
    if values is None:
        raise BadInput("This game has numbers, and they could mean several things.", VALUES_ADVICE)
    sign = -1 if values == "points" else 1
    return from_scores({name: sign * (score or 0) for name, score in scores.items()})


def _won(name: str, text: str) -> bool:
    number, mark = as_number(text), as_win(text)
    if text and mark is None and number not in (0, 1):
        raise BadInput(f"{name} has {quoted(text)}, which is not a win or a loss.")
    return bool(mark or number)


def _from_places(cells: Mapping[str, str]) -> Result:
    places = {name: _place(text) for name, text in cells.items()}
    for name, place in places.items():
        if cells[name] and not (place and 1 <= place <= len(places)):
            raise BadInput(
                f"{name} has {quoted(cells[name])}, which is not a place among {len(places)}."
            )
    known = {name: place for name, place in places.items() if place}
    if len(known) < len(places):
        return places
    if 1 not in known.values():  # a row is missing, and moving the rest up would invent a win
        raise BadInput(*_NO_FIRST)
    return from_scores(known)
