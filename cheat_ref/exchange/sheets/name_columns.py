"""Proposing which columns name the players, and in what way."""

from collections.abc import Sequence
from itertools import pairwise

from cheat_ref.exchange.sheets.cells import (
    is_figure,
    is_result,
)
from cheat_ref.exchange.sheets.headings import (
    FIGURES,
    FINISHERS,
    SEATS,
    names_a_winner,
    words_of,
)
from cheat_ref.exchange.sheets.mapping import Column, SheetMapping
from cheat_ref.support.text import name_key


def guess_names(mapping: SheetMapping) -> None:
    """For columns of words under headings that we don't know."""
    owners = [words_of(column.owner) for column in mapping.with_role(*FIGURES) if column.owner]
    has_own = (
        len([c for c in mapping.columns if c.role in (*FIGURES, "unknown") and c.mostly(is_figure)])
        > 1
    )
    is_bare = not mapping.with_role(*SEATS, *FINISHERS)
    pairs = pairwise(mapping.columns)
    scored = [a for a, b in pairs if a.has_names and b.mostly(is_figure) and not b.owner]
    scored = [column for column in scored if column.role == "unknown"]
    for column in mapping.columns:
        if column.role != "unknown" or not column.has_names:
            continue
        words, has_winner = words_of(column.heading), _says_who_won(mapping)
        if any(owner == words[: len(owner)] for owner in owners) or _is_another_seat(
            column, mapping
        ):
            column.guess("seat")
        elif names_a_winner(column.heading) and not has_winner:
            column.guess("winner")
        elif mapping.with_role("players") or any(
            c.is_a_list() for c in mapping.with_role("player")
        ):
            column.guess(
                "winner" if not has_winner and _names_its_players(column, mapping) else "ignored"
            )
        elif mapping.with_role("winner") and _has_winners(column, mapping):
            column.guess("seat")
        elif not is_bare:
            column.guess(
                "players" if column.is_a_list() and not mapping.with_role(*SEATS) else "ignored"
            )
        elif column.is_a_list():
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
    if not all(each.is_guessed for each in seats) or column.is_a_list():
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
    seats = [each for each in mapping.with_role("seat", "player") if not each.is_a_list()]
    is_a_player = {name_key(text) for seat in seats for text in seat.cells}.__contains__
    return column.mostly(lambda text: is_a_player(name_key(text))) and not _names_its_players(
        column, mapping
    )


def sort_out_names(mapping: SheetMapping) -> None:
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
        if column.is_a_list(is_spaced) and not is_surname_first:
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
