"""Applying a mapping, with no inference: for each game, what each column says of each player."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cheat_ref.exchange.incoming import Caution, ImportOptions
from cheat_ref.exchange.logged_games import title_on_bgg
from cheat_ref.exchange.logged_names import AppPeople
from cheat_ref.exchange.logged_results import Entry, LoggedGame
from cheat_ref.exchange.sheets import cells
from cheat_ref.exchange.sheets.cells import Row, as_number, names_in
from cheat_ref.exchange.sheets.date_cells import day_of, from_1904, is_game_number, with_years
from cheat_ref.exchange.sheets.headings import FIGURES, FINISHERS, SEATS, Role, words_of
from cheat_ref.exchange.sheets.mapping import Column, SheetMapping
from cheat_ref.ledger.guests import is_guest_word
from cheat_ref.ledger.ids import logged_id
from cheat_ref.support.dates import date_words
from cheat_ref.support.errors import BadInput, at_line
from cheat_ref.support.text import joined, name_key, quoted

_ABOUT = (
    *("date", "game", "round", "title", "id"),
    *("rules", "friendly", "void", "unfinished", "quantity"),
)
_NUMBER_THEM = "Give each game its own number, in a column headed Game."
_MOST_ROWS = 999  # of one game


def logged_games_of(
    mapping: SheetMapping, choices: ImportOptions, people: AppPeople, cautions: list[Caution]
) -> Iterator[LoggedGame]:
    """It adds to `cautions` a word on the rows that it leaves out or gives a year."""
    about = {column.role: column.index for column in reversed(mapping.with_role(*_ABOUT))}
    used = mapping.with_role("present", *SEATS, *FINISHERS, *FIGURES)
    groups = {column: _group(column) for column in used}
    rows = list(_dated(mapping, choices, cautions))
    if not mapping.is_from_bgg:
        rows = _games_among(rows, used, mapping, cautions)
    is_in_rounds = choices.rounds in ("sum", "last")
    games = [[row] for row in rows]
    if mapping.is_long or is_in_rounds:
        games = _by_game(mapping, rows, is_in_rounds)
    for game in games:
        said = {r: next(filter(None, (row.at(i) for row in game)), "") for r, i in about.items()}
        if choices.is_1904 and "date" in said:
            said |= {"date": from_1904(said["date"]), "day": said["date"]}
        if mapping.is_from_bgg:
            said["id"] = said.get("id", "") and logged_id("BGG", said["id"])
            for column in mapping.with_role("game"):
                said["title"] = title_on_bgg(said["title"], game[0].at(column.index), choices)
        entries = list(_entries(game, groups, people))
        entries = _over_rounds(entries, choices.rounds == "sum") if is_in_rounds else entries
        yield LoggedGame(game[0].line, entries, said, game[0].is_date_carried)


def _games_among(
    rows: Sequence[Row], used: Sequence[Column], mapping: SheetMapping, cautions: list[Caution]
) -> list[Row]:
    rows = [row for row in rows if any(row.at(column.index) for column in used)]
    own = [column for column in used if column.is_own]
    naming = mapping.with_role(*SEATS, *FINISHERS)
    named = (at for at, row in enumerate(rows) if any(row.at(c.index) for c in naming))
    last = max(named, default=-1)
    sums = _sums(mapping, rows, own) if own else set()
    games, left_out = [], defaultdict(list)
    for at, row in enumerate(rows):
        if at in sums:
            left_out["what adds up the games before it, as totals"].append(row.line)
        elif own and at > last and {as_number(row.at(c.index) or "0") for c in own} == {0}:
            left_out["as not played, since everyone has 0"].append(row.line)
        elif not own and at > last:
            left_out["as not played, since it has figures and no name"].append(row.line)
        else:
            games.append(row)
    for why, lines in left_out.items():
        listed = joined(map(str, list(dict.fromkeys(lines))[:9]))
        cautions.append(Caution(f"Left out {why}: line {listed}."))
    return games


def _dated(mapping: SheetMapping, choices: ImportOptions, cautions: list[Caution]) -> Iterator[Row]:
    """The rows, with each date's year, and a date that is written once a night carried down."""
    if not (columns := mapping.with_role("date")):
        yield from mapping.rows
        return
    at, night = columns[0].index, ""
    texts = [row.at(at) for row in mapping.rows]
    is_on_every_row = any(a and a == b for a, b in pairwise(texts))
    whole = with_years([*map(from_1904, texts)] if choices.is_1904 else texts, choices)
    if taken := list(dict.fromkeys(f"{quoted(texts[n])} is {date_words(whole[n])}" for n in whole)):
        cautions.append(Caution(f"Going by the dates around it, {joined(taken[:5])}."))
    for position, row in enumerate(mapping.rows):
        if position in whole:
            row = row.with_cell(at, whole[position].isoformat())
        is_blank = not any(row.cells[at : at + 1]) or is_game_number(row.at(at))  # a ? is not
        if is_blank and not is_on_every_row:
            row = row.with_cell(at, night)._replace(is_date_carried=bool(night))
        night = row.at(at)
        yield row


def _sums(mapping: SheetMapping, rows: Sequence[Row], own: Sequence[Column]) -> set[int]:
    """A row of totals need not say so: it has no date, and adds up one night, or all so far."""
    dates, found = mapping.with_role("date"), set()
    overall, tonight, games = Counter[Column](), Counter[Column](), 0
    for at, row in enumerate(rows):
        hundredths = Counter({c: round(100 * (as_number(row.at(c.index)) or 0)) for c in own})
        is_sum = (games > 1 and hundredths == tonight) or hundredths == overall != tonight
        if not row.is_date_carried and any(row.at(column.index) for column in dates):
            tonight, games = Counter(), 0
        elif is_sum and max(map(abs, hundredths.values())) > 100:  # wins of 1 each are a tie
            found.add(at)
            continue
        overall.update(hundredths)
        tonight.update(hundredths)
        games += 1
    return found


def _over_rounds(entries: Sequence[Entry], is_summed: bool) -> list[Entry]:
    merged: dict[object, Entry] = {}
    for entry in entries:
        key = name_key(entry.player), entry.role, entry.group
        before, now = as_number(merged[key].text) if key in merged else None, as_number(entry.text)
        if is_summed and entry.role in FIGURES and before is not None and now is not None:
            entry.text = f"{before + now:.6f}"
        if entry.text or key not in merged:
            merged[key] = entry
    return list(merged.values())


def _by_game(mapping: SheetMapping, rows: Sequence[Row], is_in_rounds: bool) -> list[list[Row]]:
    """Rows may be in any order. With no game number, a night's rows are split as they come."""
    sittings, players = mapping.with_role("date", "title"), mapping.with_role("player")
    keys = [c for c in mapping.with_role("game", "id", "round") if _is_key(c, len(rows))]
    if is_in_rounds:
        keys = mapping.with_role("game", "id")
    places = mapping.with_role("place", "position")[:1]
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
        elif night not in latest or (
            not is_in_rounds
            and _starts_another(games[night, latest[night]], row, players[0], places)
        ):
            latest[night] = position
        (game := games[night, latest[night]]).append(row)
        if len(game) > _MOST_ROWS:
            message = f"This game has over {_MOST_ROWS} rows."
            raise at_line(game[0].line, BadInput(message, _NUMBER_THEM))
    alone = [game for game in games.values() if len(game) == 1]
    if not (keys or is_in_rounds) and len(alone) > 1:
        message = "Can't tell which rows are one game."
        raise at_line(alone[0][0].line, BadInput(message, _NUMBER_THEM))
    return list(games.values())


def _is_key(column: Column, rows: int) -> bool:
    """Not one that numbers the rows."""
    filled = column.cells.total()
    return bool(filled) and (len(column.cells) < filled or 2 * filled <= rows)


def _starts_another(game: Sequence[Row], row: Row, player: Column, places: list[Column]) -> bool:
    name = name_key(row.at(player.index))
    if name in (name_key(each.at(player.index)) for each in game) and not is_guest_word(name):
        return True
    texts = (each.at(column.index) for each in (game[0], game[-1], row) for column in places)
    first, last, new = [cells.as_rank(text) or 0 for text in texts] or (0, 0, 0)
    return first == new == 1 < last


def _group(column: Column) -> str:
    """Equal for the columns that give one account of a game, like Score 1 and Score 2."""
    if column.role == "nth" or (column.is_chosen and column.role == "score" and not column.is_own):
        return "score"
    if column.role in FIGURES and column.is_guessed and not column.is_own:
        return "score"
    own = {*words_of(column.owner if column.role in FIGURES else ""), "co", "joint"}
    return " ".join(w for w in words_of(column.heading) if w not in own and not w.isdigit())


def _entries(game: Sequence[Row], groups: dict[Column, str], people: AppPeople) -> Iterator[Entry]:
    named: dict[Column, list[str]] = {}
    usernames = {column.number: column for column in groups if column.role == "username"}
    for row in game:
        absent = [c.seats[0] for c in groups if len(c.seats) == 1 and row.says_absent(c.index)]
        for column, group in groups.items():  # seats come first, and figures last
            text, role = "" if column in absent else row.at(column.index), column.role
            if role == "present" and cells.is_ticked(text):
                yield Entry(column.owner, "seat")
            elif role in FIGURES:
                yield from _figures(column, group, text, named)
            elif role not in ("present", "username"):
                if role == "seat" and column.number in usernames:
                    username = row.at(usernames[column.number].index)
                    text = people.name(username.lower(), text or username)
                before, named[column] = named.get(column), _names(role, text, named)
                if role in ("players", "order") and (parts := cells.figures_in(named[column])):
                    named[column] = [name for _, name, _ in parts]
                    yield from _listed(column, parts)
                elif role in SEATS or named[column] != before:  # a winner may be on every row
                    yield from _naming(column, group, named[column], text)


def _figures(column: Column, group: str, text: str, named: dict[Column, list[str]]) -> list[Entry]:
    """Beside a list of players, a list of as many figures gives one to each."""
    owners = [name for seat in column.seats for name in named[seat]]
    if text and not owners:
        owners = ["" if column.seats else column.owner]
    parts = names_in(text) if len(owners) > 1 else []
    pairs = zip(owners, parts if len(parts) == len(owners) else [text] * len(owners), strict=True)
    return [Entry(name, column.role, figure, group, column.label) for name, figure in pairs]


def _listed(column: Column, parts: Sequence[tuple[str, str, str]]) -> Iterator[Entry]:
    for place, name, score in parts:
        yield Entry(name, "seat", column=column.label)
        if place:
            yield Entry(name, "place", place, "listed", column.label)
        if score:
            yield Entry(name, "score", score, "listed", column.label)


def _names(role: Role, text: str, named: dict[Column, list[str]]) -> list[str]:
    """A cell that is a player's whole name is never split."""
    by_seat = {name_key(c.label): names for c, names in named.items() if c.role == "seat"}
    whole = {name_key(name) for names in named.values() for name in names}
    if role in ("player", "seat") or name_key(text) in whole:
        return [text] if text else []
    if role in FINISHERS and name_key(text) in by_seat:  # the winner was North
        return by_seat[name_key(text)]
    return names_in(text, spaces_separate=role in ("players", "order"))


def _naming(column: Column, group: str, names: Sequence[str], text: str) -> Iterator[Entry]:
    is_order = column.role == "order"
    places = cells.places_in(text, len(names)) if is_order else [column.number] * len(names)
    for nth, name in zip(places, names, strict=True):
        if column.role in SEATS:
            yield Entry(name, "seat", column=column.label)
        elif column.role in ("nth", "order"):
            yield Entry(name, "nth", str(nth), group, column.label)
        else:
            yield Entry(name, column.role, "", group, column.label)
