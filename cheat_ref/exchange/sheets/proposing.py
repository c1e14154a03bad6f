"""Proposing a role for each column. One that lacks evidence is marked as a guess."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, pairwise
from statistics import mode

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets import tables
from cheat_ref.exchange.sheets.cells import (
    Row,
    as_number,
    as_place,
    as_win,
    is_figure,
    is_flag,
    is_result,
    names_in,
)
from cheat_ref.exchange.sheets.date_cells import is_date, is_game_number
from cheat_ref.exchange.sheets.headings import (
    FIGURES,
    FINISHERS,
    SEATS,
    chosen_heading,
    heading_of,
    is_title,
    is_wanted,
    names_a_winner,
    words_of,
)
from cheat_ref.exchange.sheets.mapping import Column, SheetMapping
from cheat_ref.support.text import loose_key, name_key


def proposed(rows: Sequence[Row], header: Row | None, choices: ImportOptions) -> SheetMapping:
    body = [row for row in rows if header is None or row.line > header.line]
    is_across = header is not None and tables.runs_across(header, body, choices)
    top = tables.with_names_from_above(header, rows) if header else Row(0, ())
    if is_across:
        top, *body = tables.turned(top, body)
    body = [row for row in body if row.cells != top.cells and not tables.is_aside(row)]
    cells = [Counter[str]() for _ in range(max(len(row.cells) for row in (top, *body)))]
    for row in body:
        for index in range(len(row.cells)):
            cells[index][row.at(index)] += 1
    texts = (*top.cells, *[""] * len(cells))
    columns = [_by_heading(at, texts[at], each, choices) for at, each in enumerate(cells)]
    mapping = SheetMapping(header, is_across, body, columns)
    _choose_date(mapping)
    _sort_out_games(mapping, choices)
    _guess_names(mapping)
    _sort_out_names(mapping)
    if not _take_own_columns(mapping, choices):
        _give_figures_to_seats(mapping)
    for column in mapping.with_role("unknown"):
        column.role, column.is_guessed = "ignored", bool(column.cells) and not mapping.is_our_export
    return mapping


def _by_heading(index: int, heading: str, cells: Counter[str], choices: ImportOptions) -> Column:
    """Its heading's role, or its flag's, so long as its cells bear that out."""
    del cells[""]
    column = Column(index, heading, cells, *heading_of(heading))
    for text, word in choices.columns:
        if loose_key(text) in (loose_key(column.label), column.position):
            role, number, _ = chosen_heading(word)
            number = number or (column.number if role == "seat" else 0)
            if role == "unknown":  # one player's results
                is_whole = not column.owner or name_key(heading) in choices.people
                role = "score" if is_whole else column.role
                column.owner = column.label if is_whole else column.owner
            owner = column.owner if role in (*FIGURES, "present") else ""
            column = Column(index, heading, cells, role, number, owner, is_chosen=True)
    has_figures = column.mostly(is_figure)
    if not heading and not column.is_chosen:
        numbers = sorted(as_number(text) or 0 for text in cells.elements())
        counts_up = len(numbers) > 2 and numbers == [numbers[0] + at for at in range(len(numbers))]
        is_first = not index and all(map(str.isdigit, cells)) and len(cells) == len(numbers)
        column.role = "ignored" if counts_up or is_first else "unknown"  # the rows' numbers
    elif column.is_chosen and column.role == "player" and has_figures:
        column.role, column.owner = "score", heading_of(heading).owner or heading
    elif column.role == "winner" and has_figures:
        column.role = "won"
    elif column.role == "nth" and has_figures and heading[-1:].isdigit():  # Place 1, of seat 1
        column.role, column.owner = "place", str(column.number)
    elif (
        column.role == "order"
        and not column.mostly(lambda text: names_in(text, True)[1:])
        and has_figures
    ):
        column.role = "place"
    elif column.role == "player" and has_figures and name_key(heading) == "players":
        column.role = "ignored"  # how many there were
    elif column.role in (*SEATS, *FINISHERS) and has_figures and not column.is_chosen:
        column.role = "unknown"
    elif column.role in FIGURES and cells and not column.mostly(is_figure) and not column.is_chosen:
        is_winner = not column.owner and (column.role == "won" or name_key(heading) == "result")
        has_results = column.owner and any(map(is_figure, cells))
        column.role = "winner" if is_winner else column.role if has_results else "unknown"
    return column


def _choose_date(mapping: SheetMapping) -> None:
    labelled = sorted(mapping.with_role("date"), key=lambda column: not column.is_chosen)
    others = [c for c in mapping.with_role("day", "game", "round", "unknown") if not c.is_chosen]
    dated = (c for c in (*labelled, *others) if c.is_chosen or c.mostly(is_date))
    mixed = (c for c in others if c.mostly(is_game_number) and any(map(is_date, c.cells)))
    best = next(chain(dated, labelled, mixed), None)
    for column in mapping.columns:
        if column is best:
            is_unheaded = not column.heading and mapping.header is not None
            column.is_guessed = column.role == "unknown" and not is_unheaded
            column.role = "date"
        elif column.role in ("date", "day"):
            column.role = "ignored"


def _sort_out_games(mapping: SheetMapping, choices: ImportOptions) -> None:
    """A column called Game may number the games, or say which game was played."""
    for column in mapping.with_role("game", "unknown"):
        titles = (None, choices.game_name)
        has_ours = any(
            is_wanted(text, title) for text in list(column.cells)[:500] for title in titles
        )
        if (
            column.role == "game"
            and (has_ours or column.mostly(is_title))
            and not mapping.is_across
        ):
            column.role = "title"
        elif column.role == "unknown" and has_ours and 2 * column.cells.total() > len(mapping.rows):
            column.guess("title")
    for column in [] if mapping.with_role("game") else mapping.with_role("round")[:1]:
        column.role = "round" if column.is_chosen else "game"


def _has_names(column: Column) -> bool:
    return column.mostly(lambda text: not is_figure(text) and len(text) <= 200)


def _is_a_list(column: Column, spaces_separate: bool = False) -> bool:
    return column.mostly(lambda text: names_in(text, spaces_separate)[1:])


def _guess_names(mapping: SheetMapping) -> None:
    """For columns of words under headings that we don't know."""
    owners = [words_of(column.owner) for column in mapping.with_role(*FIGURES) if column.owner]
    has_own = (
        len([c for c in mapping.columns if c.role in (*FIGURES, "unknown") and c.mostly(is_figure)])
        > 1
    )
    is_bare = not mapping.with_role(*SEATS, *FINISHERS)
    pairs = pairwise(mapping.columns)
    scored = [a for a, b in pairs if _has_names(a) and b.mostly(is_figure) and not b.owner]
    scored = [column for column in scored if column.role == "unknown"]
    for column in mapping.columns:
        if column.role != "unknown" or not _has_names(column):
            continue
        words, has_winner = words_of(column.heading), _says_who_won(mapping)
        if any(owner == words[: len(owner)] for owner in owners) or _is_another_seat(
            column, mapping
        ):
            column.guess("seat")
        elif names_a_winner(column.heading) and not has_winner:
            column.guess("winner")
        elif mapping.with_role("players") or any(map(_is_a_list, mapping.with_role("player"))):
            column.guess(
                "winner" if not has_winner and _names_its_players(column, mapping) else "ignored"
            )
        elif mapping.with_role("winner") and _has_winners(column, mapping):
            column.guess("seat")
        elif not is_bare:
            column.guess(
                "players" if _is_a_list(column) and not mapping.with_role(*SEATS) else "ignored"
            )
        elif _is_a_list(column):
            column.guess("players")
        elif column in scored and (not has_own or scored[1:] or _comes_round(column, mapping)):
            column.guess("player")
        elif not has_own:
            column.guess("nth", len(mapping.with_role("nth")) + 1)
    for column in mapping.with_role("players"):
        if column.is_guessed and not (
            mapping.with_role(*FINISHERS, *FIGURES)
            or has_own
            or any(c.mostly(is_figure) for c in mapping.with_role("unknown"))
        ):
            column.guess("order")


def _comes_round(column: Column, mapping: SheetMapping) -> bool:
    """Whether a night has several of its names, as it has of players and not of pubs."""
    keys = mapping.with_role("date", "game")
    nights = max((len(each.cells) for each in keys), default=0)
    return 1 < len(column.cells) < column.cells.total() and 2 * nights <= len(mapping.rows)


def _has_winners(column: Column, mapping: SheetMapping) -> bool:
    """Whether it is a seat that has won, in a sheet with no usual heading for its seats."""
    winners = {text for each in mapping.with_role("winner") for text in each.cells}
    seats = mapping.with_role(*SEATS)
    if not all(each.is_guessed for each in seats) or _is_a_list(column):
        return False
    return not winners.isdisjoint({column.heading, *column.cells}) or _names_others(column, seats)


def _names_others(column: Column, seats: Sequence[Column]) -> bool:
    return any(not column.cells.keys().isdisjoint(seat.cells) for seat in seats)


def _says_who_won(mapping: SheetMapping) -> bool:
    firsts = [column for column in mapping.with_role("nth") if column.number == 1]
    return bool(firsts or mapping.with_role("winner", "won", "order", "place"))


def _names_its_players(column: Column, mapping: SheetMapping) -> bool:
    seats = mapping.with_role(*SEATS)
    rows = [row for row in mapping.rows[:200] if row.at(column.index)]
    found = sum(
        any(name_key(row.at(column.index)) in name_key(row.at(seat.index)) for seat in seats)
        for row in rows
    )
    return 2 * found > len(rows)


def _is_another_seat(column: Column, mapping: SheetMapping) -> bool:
    """Whether it names people from the other seats, in games where they don't sit in those."""
    seats = [each for each in mapping.with_role("seat", "player") if not _is_a_list(each)]
    is_a_player = {name_key(text) for seat in seats for text in seat.cells}.__contains__
    return column.mostly(lambda text: is_a_player(name_key(text))) and not _names_its_players(
        column, mapping
    )


def _sort_out_names(mapping: SheetMapping) -> None:
    """Whether a column of players has one in each cell, or all of them."""
    starters = mapping.with_role("starter")
    for column in starters:  # "First player" alone is who began
        column.role = "seat" if len(starters) > 1 else "ignored"
    nths, winners = mapping.with_role("nth"), mapping.with_role("winner")
    if len(nths) == 1 == nths[0].number and winners and not nths[0].is_chosen:
        nths[0].guess("ignored")
    has_single_figures = any(
        c.mostly(is_result) for c in mapping.with_role(*FIGURES) if not c.owner
    )
    winning = {text for column in winners for text in column.cells}
    for column in mapping.with_role("player", "seat"):
        is_spaced = [column] == mapping.with_role(*SEATS) and winning.isdisjoint(column.cells)
        is_spaced &= bool(winning or not mapping.with_role(*FIGURES, "unknown"))
        is_surname_first = has_single_figures and column.mostly(lambda text: text.count(",") == 1)
        if _is_a_list(column, is_spaced) and not is_surname_first:
            column.role = "players"
    for column in (
        mapping.with_role("others")
        if mapping.with_role(*FIGURES) and mapping.with_role("player")
        else ()
    ):
        column.role = "seat"  # an opponent
    for column in (
        mapping.with_role("player") if len(mapping.with_role(*SEATS, "others")) > 1 else ()
    ):
        column.role = "seat"
        if mapping.with_role("players") and not column.is_chosen:
            column.guess("ignored")
    for column in mapping.with_role("players") if mapping.with_role("seat") else ():
        if not (column.number or column.is_chosen):
            column.guess("ignored")


def _take_own_columns(mapping: SheetMapping, choices: ImportOptions) -> bool:
    """Where no column names the players, they may have one each. False if they don't."""
    free = [
        c for c in mapping.columns if c.role != "date" and not c.is_chosen and c.mostly(is_figure)
    ]
    known = [c for c in free if name_key(c.heading) in choices.people]
    headed = [c for c in mapping.with_role("unknown") if c.heading and not _has_names(c)]
    namesakes = [c for c in mapping.with_role("won") if not (c.owner or c.is_chosen)]  # Victor
    headed += namesakes
    owned = [c for c in mapping.with_role(*FIGURES, "present") if c.owner or c.role == "present"]
    finishers = mapping.with_role(*FINISHERS)
    owned = [c for c in owned if not (finishers and heading_of(c.owner).is_documented)]
    several = len({c.owner for c in owned if not c.is_chosen}) > 1
    own = [c for c in mapping.columns if c in owned or c in known or (c in headed and not several)]
    if (
        mapping.with_role(*SEATS)
        or len(own) < 2
        or (len(finishers) > 1 and not _named_in(finishers, own))
    ):
        return False
    for column in _odd_ones([c for c in own if c in headed and c not in known], own, mapping.rows):
        own.remove(column)
        column.guess("ignored")
    is_attendance = bool(finishers) and not choices.values and _are_ticks(own, len(mapping.rows))
    could_be_places = not is_attendance and not mapping.with_role("points", "cards-left")
    has_evidence = mapping.is_across or (could_be_places and _are_rankings(own, mapping.rows))
    for column in own:
        column.owner = column.heading if column in known else column.owner or column.heading
        if not column.is_chosen:
            role = column.role if column in owned and column not in known else "score"
            column.role = "present" if is_attendance else role
            is_known = name_key(column.owner) in choices.people
            is_certain = is_known or (has_evidence and column not in namesakes)
            column.is_guessed = bool(column.cells) and not is_certain
    for column in mapping.with_role(*FIGURES):
        if column not in own:
            column.guess("ignored")
    return True


def _odd_ones(unsure: list[Column], own: list[Column], rows: Sequence[Row]) -> list[Column]:
    """Those that stand outside a ranking, or that hold another kind of mark than most."""
    if not 2 < len(own) < 30 or _are_rankings(own, rows[:50]):
        return []
    runs = (own[start:end] for start, end in combinations(range(len(own) + 1), 2))
    for kept in sorted((*runs, *combinations(own, len(own) - 1)), key=len, reverse=True):
        odd = [column for column in own if column not in kept]
        usual = {*map(str, range(len(own) + 1)), *(text for c in kept for text in c.cells)}
        are_unlike = all(c in unsure and len({*c.cells} - usual) > len(c.cells) / 2 for c in odd)
        if len(kept) >= max(2, len(odd)) and are_unlike and _are_rankings(kept, rows[:50]):
            return odd
    kinds = {c: (c.mostly(is_flag), c.mostly(lambda t: as_number(t) is None)) for c in own}
    kind = mode([kinds[column] for column in own if column.cells] or [(False, False)])
    odd = [c for c in unsure if c.cells and (kinds[c] != kind or not c.heading[-1].isalnum())]
    return odd if len(own) - len(odd) > 1 else []


def _named_in(finishers: Sequence[Column], own: Sequence[Column]) -> bool:
    names = {
        name_key(name) for column in finishers for text in column.cells for name in names_in(text)
    }
    return any(name_key(column.owner or column.heading) in names for column in own)


def _are_ticks(columns: Sequence[Column], rows: int) -> bool:
    """Whether they hold only ticks and crosses, with too many ticks to be wins."""
    cells = sum((column.cells for column in columns), Counter[str]())
    ticks = sum(count for text, count in cells.items() if text == "1" or as_win(text))
    return all(is_flag(text) or text in ("0", "1") for text in cells) and ticks >= 2 * rows


def _are_rankings(columns: Sequence[Column], rows: Sequence[Row]) -> bool:
    """Whether, side by side, they give each game one winner. A tie now and then is no matter."""
    games = [
        texts
        for row in rows
        if len(texts := [*filter(None, (row.at(c.index) for c in columns))]) > 1
    ]
    losses = {is_flag(text) for c in columns for text in c.cells if as_win(text) is False}
    if len(losses) > 1:  # a column of yes and no, beside W and L
        return False
    ties = 0
    for texts in games:
        places = [as_place(text) or as_number(text) for text in texts]
        marks = [
            as_win(text) if place is None else place
            for text, place in zip(texts, places, strict=True)
        ]
        if {*marks} == {0, 1}:
            ties += marks.count(1) > 1
        elif None not in places and is_a_ranking(places):
            ties += len({*places}) < len(places)
        else:
            return False
    return bool(games) and 4 * ties <= len(games)


def is_a_ranking(numbers: Sequence[float | None]) -> bool:
    """Places from 1, with no more of a gap than ties leave."""
    ordered = sorted(number or 0 for number in numbers)
    return ordered[0] == 1 and all(
        number % 1 == 0 and number <= at for at, number in enumerate(ordered, 1)
    )


def _give_figures_to_seats(mapping: SheetMapping) -> None:
    seats = mapping.with_role("player", "players", "seat") or mapping.with_role(*FINISHERS)
    seats.sort(key=lambda seat: seat.index)
    if not mapping.with_role(*FIGURES, *FINISHERS):
        numbers = [c for c in mapping.with_role("unknown") if c.mostly(is_figure)]
        spare = numbers or [
            c
            for c in mapping.with_role("ignored")
            if c.mostly(is_figure) and c.heading and not c.is_chosen
        ]
        for column in spare[-len(seats) :] if seats else ():
            column.guess("score")
    figures = mapping.with_role(*FIGURES)
    # In our own export, the points and the cards left needn't follow the places.
    seating = ("position",) if mapping.with_role("place") else ()
    needless = FIGURES[1:] if mapping.is_our_export else seating
    for column in figures:
        if column.role in needless and not column.is_chosen:
            column.role = "ignored"
        elif not (found := _seats_of(column, seats, figures)):
            column.guess("ignored")
        else:
            column.seats = found
            column.is_guessed |= mapping.is_long and bool(column.owner) and not column.is_chosen


def _seats_of(figure: Column, seats: list[Column], figures: list[Column]) -> list[Column]:
    """Those that its heading names, or else the one in the same place among its like."""
    if len(seats) == 1:
        return seats if not figure.owner or figure.is_chosen or len(figures) == 1 else []
    if figure.owner:
        owner, words = heading_of(figure.owner), words_of(figure.owner)
        number = owner.number or heading_of(f"seat {figure.owner}").number
        named = [seat for seat in seats if words_of(seat.heading)[: len(words)] == words]
        alike = [
            s
            for s in seats
            if (s.number == number if number else heading_of(s.heading).role == owner.role)
        ]
        if found := (alike if number else named or alike[:1] * owner.is_documented):
            return found
    alike = [column for column in figures if column.role == figure.role]
    if len(alike) == len(seats) and not any(
        column.owner for column in alike
    ):  # Name, Score, Name, Score
        return [seats[alike.index(figure)]]
    before = [seat for seat in seats if seat.index < figure.index]
    return before[-1:] if figure.is_chosen or not figure.owner else []
