"""Proposing whose results each column of figures holds: its heading's, or a seat's."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from statistics import mode

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets.cells import (
    Row,
    as_number,
    as_place,
    as_win,
    is_figure,
    is_flag,
    names_in,
)
from cheat_ref.exchange.sheets.headings import (
    FIGURES,
    FINISHERS,
    SEATS,
    heading_of,
    words_of,
)
from cheat_ref.exchange.sheets.mapping import Column, SheetMapping
from cheat_ref.support.text import name_key


def take_own_columns(mapping: SheetMapping, choices: ImportOptions) -> bool:
    """Where no column names the players, they may have one each. False if they don't."""
    free = [
        c for c in mapping.columns if c.role != "date" and not c.is_chosen and c.mostly(is_figure)
    ]
    known = [c for c in free if name_key(c.heading) in choices.people]
    headed = [c for c in mapping.with_role("unknown") if c.heading and not c.has_names]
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


def give_figures_to_seats(mapping: SheetMapping) -> None:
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
