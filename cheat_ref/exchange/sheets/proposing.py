"""Proposing a role for each column. One that lacks evidence is marked as a guess."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, pairwise
from statistics import mode

from cheat_ref.exchange.incoming import ImportOptions
from cheat_ref.exchange.sheets import cells, headings
from cheat_ref.exchange.sheets.cells import Row, as_number, as_win, is_flag
from cheat_ref.exchange.sheets.date_cells import is_date, is_game_number
from cheat_ref.exchange.sheets.headings import FIGURES, FINISHERS, SEATS, heading_of, words_of
from cheat_ref.exchange.sheets.mapping import Column, SheetMapping
from cheat_ref.exchange.sheets.tables import SheetTable, laid_out
from cheat_ref.support.text import loose_key, name_key


def proposed(table: SheetTable, choices: ImportOptions) -> SheetMapping:
    top, body, is_across = laid_out(table, choices)
    columns = []
    for index in range(max(len(row.cells) for row in (top, *body))):
        heading = top.cells[index] if index < len(top.cells) else ""
        filled = Counter(filter(None, (row.at(index) for row in body)))
        column = _as_chosen(Column(index, heading, filled, *heading_of(heading)), choices)
        _check_against_cells(column)
        columns.append(column)
    mapping = SheetMapping(table.header, is_across, body, columns)
    _choose_date(mapping)
    _sort_out_games(mapping, choices)
    _guess_names(mapping)
    _sort_out_names(mapping)
    if not _take_own_columns(mapping, choices):
        _give_figures_to_seats(mapping)
    for column in mapping.with_role("unknown"):
        column.role, column.is_guessed = "ignored", bool(column.cells) and not mapping.is_our_export
    return mapping


def _as_chosen(column: Column, choices: ImportOptions) -> Column:
    for text, word in choices.columns:
        if loose_key(text) not in (loose_key(column.label), column.position):
            continue
        role, number, _ = headings.chosen_heading(word)
        if role == "unknown":  # one player's results
            if not column.owner or name_key(column.heading) in choices.people:
                column.role, column.owner = "score", column.label
            role = column.role
        column.role, column.is_chosen = role, True
        column.number = number or (column.number if role == "seat" else 0)
        column.owner = column.owner if role in (*FIGURES, "present") else ""
    return column


def _check_against_cells(column: Column) -> None:
    """A heading's role, or a flag's, stands so long as the cells bear it out."""
    role, heading, texts = column.role, column.heading, column.cells
    if not heading and not column.is_chosen:
        numbers = sorted(as_number(text) or 0 for text in texts.elements())
        counts_up = len(numbers) > 2 and numbers == [numbers[0] + at for at in range(len(numbers))]
        is_first = not column.index and all(map(str.isdigit, texts)) and len(texts) == len(numbers)
        column.role = "ignored" if counts_up or is_first else "unknown"  # the rows' numbers
    elif not column.has_figures:
        if role not in FIGURES or not texts or column.is_chosen:
            return
        if not column.owner and (role == "won" or name_key(heading) == "result"):
            column.role = "winner"
        elif not (column.owner and any(map(cells.is_figure, texts))):
            column.role = "unknown"
    elif role == "player" and column.is_chosen:
        column.role, column.owner = "score", heading_of(heading).owner or heading
    elif role == "player" and name_key(heading) == "players":
        column.role = "ignored"  # how many there were
    elif role == "winner":
        column.role = "won"
    elif role == "nth" and heading[-1:].isdigit():  # Place 1, of seat 1
        column.role, column.owner = "place", str(column.number)
    elif role == "order" and not column.is_a_list(spaces_separate=True):
        column.role = "place"
    elif role in (*SEATS, *FINISHERS) and not column.is_chosen:
        column.role = "unknown"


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
        texts, titles = list(column.cells)[:500], {None, choices.game_name}
        has_ours = any(headings.is_wanted(text, title) for text in texts for title in titles)
        if column.role == "unknown":
            if has_ours and 2 * column.cells.total() > len(mapping.rows):
                column.guess("title")
        elif not mapping.is_across and (has_ours or column.mostly(headings.is_title)):
            column.role = "title"
    rounds = mapping.with_role("round")
    if rounds and not rounds[0].is_chosen and not mapping.with_role("game"):
        rounds[0].role = "game"


def _guess_names(mapping: SheetMapping) -> None:
    """For columns of words under headings that we don't know."""
    owners = [words_of(column.owner) for column in mapping.with_role(*FIGURES) if column.owner]
    has_own = sum(column.has_figures for column in mapping.with_role(*FIGURES, "unknown")) > 1
    is_bare = not mapping.with_role(*SEATS, *FINISHERS)
    unknown = [column for column in mapping.with_role("unknown") if column.has_names]
    pairs = pairwise(mapping.columns)
    scored = [a for a, b in pairs if a in unknown and b.has_figures and not b.owner]
    for column in unknown:
        is_owner = any(owner == words_of(column.heading)[: len(owner)] for owner in owners)
        has_first = any(each.number == 1 for each in mapping.with_role("nth"))
        has_winner = has_first or mapping.with_role("winner", "won", "order", "place")
        has_list = any(each.is_a_list() for each in mapping.with_role("player"))
        if is_owner or _is_another_seat(column, mapping):
            column.guess("seat")
        elif headings.names_a_winner(column.heading) and not has_winner:
            column.guess("winner")
        elif has_list or mapping.with_role("players"):
            is_winner = not has_winner and _names_its_players(column, mapping)
            column.guess("winner" if is_winner else "ignored")
        elif _has_winners(column, mapping):
            column.guess("seat")
        elif column.is_a_list() and (is_bare or not mapping.with_role(*SEATS)):
            column.guess("players")
        elif not is_bare:
            column.guess("ignored")
        elif column in scored and (not has_own or scored[1:] or _comes_round(column, mapping)):
            column.guess("player")
        elif not has_own:
            column.guess("nth", len(mapping.with_role("nth")) + 1)
    has_figures = any(column.has_figures for column in mapping.with_role("unknown"))
    for column in mapping.with_role("players"):
        has_results = has_own or has_figures or mapping.with_role(*FINISHERS, *FIGURES)
        if column.is_guessed and not has_results:
            column.guess("order")


def _comes_round(column: Column, mapping: SheetMapping) -> bool:
    """Whether a night has several of its names, as it has of players and not of pubs."""
    nights = max((len(each.cells) for each in mapping.with_role("date", "game")), default=0)
    return 1 < len(column.cells) < column.cells.total() and 2 * nights <= len(mapping.rows)


def _has_winners(column: Column, mapping: SheetMapping) -> bool:
    """Whether it is a seat that has won, in a sheet with no usual heading for its seats."""
    seats, winners = mapping.with_role(*SEATS), mapping.with_role("winner")
    if not winners or not all(each.is_guessed for each in seats) or column.is_a_list():
        return False
    shares_a_name = any(column.cells.keys() & each.cells.keys() for each in seats + winners)
    return shares_a_name or any(column.heading in each.cells for each in winners)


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
    seated = {name_key(text) for seat in seats for text in seat.cells}
    has_players = column.mostly(lambda text: name_key(text) in seated)
    return has_players and not _names_its_players(column, mapping)


def _sort_out_names(mapping: SheetMapping) -> None:
    """Whether a column of players has one in each cell, or all of them."""
    starters, figures = mapping.with_role("starter"), mapping.with_role(*FIGURES)
    for column in starters:  # "First player" alone is who began
        column.role = "seat" if len(starters) > 1 else "ignored"
    nths, winners = mapping.with_role("nth"), mapping.with_role("winner")
    if len(nths) == 1 == nths[0].number and winners and not nths[0].is_chosen:
        nths[0].guess("ignored")
    has_single_figures = any(c.mostly(cells.is_result) for c in figures if not c.owner)
    winning = {text for column in winners for text in column.cells}
    for column in mapping.with_role("player", "seat"):
        is_spaced = [column] == mapping.with_role(*SEATS) and winning.isdisjoint(column.cells)
        is_spaced &= bool(winning or not mapping.with_role(*FIGURES, "unknown"))
        is_surname_first = has_single_figures and column.mostly(lambda text: text.count(",") == 1)
        if column.is_a_list(is_spaced) and not is_surname_first:
            column.role = "players"
    if figures and mapping.with_role("player"):
        for column in mapping.with_role("others"):
            column.role = "seat"  # an opponent
    for column in [] if mapping.is_long else mapping.with_role("player"):
        column.role = "seat"
        if mapping.with_role("players") and not column.is_chosen:
            column.guess("ignored")
    for column in mapping.with_role("players"):
        if mapping.with_role("seat") and not (column.number or column.is_chosen):
            column.guess("ignored")


def _take_own_columns(mapping: SheetMapping, choices: ImportOptions) -> bool:
    """Where no column names the players, they may have one each. False if they don't."""
    free = [c for c in mapping.columns if c.role != "date" and not c.is_chosen and c.has_figures]
    known = [c for c in free if name_key(c.heading) in choices.people]
    namesakes = [c for c in mapping.with_role("won") if not (c.owner or c.is_chosen)]  # Victor
    headed = [c for c in mapping.with_role("unknown") if c.heading and not c.has_names] + namesakes
    finishers = mapping.with_role(*FINISHERS)
    owned = [c for c in mapping.with_role(*FIGURES, "present") if c.owner or c.role == "present"]
    owned = [c for c in owned if not (finishers and heading_of(c.owner).is_documented)]
    several = len({c.owner for c in owned if not c.is_chosen}) > 1
    own = [c for c in mapping.columns if c in owned or c in known or (c in headed and not several)]
    if mapping.with_role(*SEATS) or len(own) < 2:
        return False
    named = {name_key(n) for c in finishers for text in c.cells for n in cells.names_in(text)}
    if len(finishers) > 1 and named.isdisjoint(name_key(c.owner or c.heading) for c in own):
        return False
    for column in _odd_ones([c for c in own if c in headed and c not in known], own, mapping.rows):
        own.remove(column)
        column.guess("ignored")
    is_attendance = bool(finishers) and not choices.values and _are_ticks(own, len(mapping.rows))
    could_be_places = not is_attendance and not mapping.with_role("points", "cards-left")
    has_evidence = mapping.is_across or (could_be_places and _are_rankings(own, mapping.rows))
    for column in own:
        column.owner = column.heading if column in known else column.owner or column.heading
        if column in known or column not in owned:
            column.role = "score"
        if not column.is_chosen:
            column.role = "present" if is_attendance else column.role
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


def _are_ticks(columns: Sequence[Column], rows: int) -> bool:
    """Whether they hold only ticks and crosses, with too many ticks to be wins."""
    texts = sum((column.cells for column in columns), Counter[str]())
    ticks = sum(count for text, count in texts.items() if cells.is_ticked(text))
    return all(is_flag(text) or text in ("0", "1") for text in texts) and ticks >= 2 * rows


def _are_rankings(columns: Sequence[Column], rows: Sequence[Row]) -> bool:
    """Whether, side by side, they give each game one winner. A tie now and then is no matter."""
    losses = {is_flag(text) for c in columns for text in c.cells if as_win(text) is False}
    if len(losses) > 1:  # a column of yes and no, beside W and L
        return False
    ties = []
    for row in rows:
        texts = [text for column in columns if (text := row.at(column.index))]
        if len(texts) < 2:
            continue
        places = list(map(cells.as_rank, texts))
        marks = [as_win(t) if at is None else at for t, at in zip(texts, places, strict=True)]
        if {*marks} == {0, 1}:
            ties.append(marks.count(1) > 1)
        elif cells.is_a_ranking(places):
            ties.append(len({*places}) < len(places))
        else:
            return False
    return bool(ties) and 4 * sum(ties) <= len(ties)


def _give_figures_to_seats(mapping: SheetMapping) -> None:
    seats = mapping.with_role("player", "players", "seat") or mapping.with_role(*FINISHERS)
    seats.sort(key=lambda seat: seat.index)
    if seats and not mapping.with_role(*FIGURES, *FINISHERS):
        numbers = [c for c in mapping.with_role("unknown") if c.has_figures]
        spare = [c for c in mapping.with_role("ignored") if c.has_figures and not c.is_chosen]
        for column in (numbers or [c for c in spare if c.heading])[-len(seats) :]:
            column.guess("score")
    figures = mapping.with_role(*FIGURES)
    # In our own export, the points and the cards left needn't follow the places.
    seating = ("position",) if mapping.with_role("place") else ()
    needless = FIGURES[1:] if mapping.is_our_export else seating
    for column in figures:
        if column.role in needless and not column.is_chosen:
            column.role = "ignored"
        elif found := _seats_of(column, seats, figures):
            column.seats = found
            column.is_guessed |= mapping.is_long and bool(column.owner) and not column.is_chosen
        else:
            column.guess("ignored")


def _seats_of(figure: Column, seats: list[Column], figures: list[Column]) -> list[Column]:
    """Those that its heading names, or else the one in the same place among its like."""
    is_free = figure.is_chosen or not figure.owner
    if len(seats) == 1:
        return seats if is_free or len(figures) == 1 else []
    if figure.owner and (found := _seats_called(figure.owner, seats)):
        return found
    alike = [column for column in figures if column.role == figure.role]
    if len(alike) == len(seats) and not any(column.owner for column in alike):
        return [seats[alike.index(figure)]]  # Name, Score, Name, Score
    return [seat for seat in seats if seat.index < figure.index][-1:] if is_free else []


def _seats_called(name: str, seats: list[Column]) -> list[Column]:
    heading, words = heading_of(name), words_of(name)
    if number := heading.number or heading_of(f"seat {name}").number:
        return [seat for seat in seats if seat.number == number]
    named = [seat for seat in seats if words_of(seat.heading)[: len(words)] == words]
    if named or not heading.is_documented:
        return named
    return [seat for seat in seats if heading_of(seat.heading).role == heading.role][:1]
