"""Tidy tables, as CSV or as the sheets of a workbook. Text never becomes a formula."""

import codecs
import csv
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO

from msgspec import to_builtins

from cheat_ref.exchange.archive import Archive
from cheat_ref.game import outcomes as did
from cheat_ref.game.statements import innermost
from cheat_ref.language.writer import spelt_out
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.support.dates import from_iso
from cheat_ref.wording.game_log import numbered

Rows = Iterator[Sequence[object]]  # the headings come first

FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_MARKS = ("friendly", "void", "id", "gaps")
_WIDTHS = {
    "id": 38,
    "line": 28,
    "text": 70,
    "players": 30,
    "winners": 18,
    "player": 16,
    "rules": 16,
}
_ROWS_IN_A_SHEET = 1_048_575
_FIGURES = ("cards_left", "claims", "calls", "catches", "challenged", "caught", "picked_up", "sets")


def _marks(game: GameSummary) -> tuple[object, ...]:
    return game.friendly, game.void, game.uuid, game.gaps


def _results(archive: Archive) -> Rows:
    yield ("game", "date", "rules", "player", "place", "points", *_FIGURES, *_MARKS)
    for game in archive.games:
        for seat in game.by_place if game.status == "finished" else ():
            figures = (None if game.deal == "result" else getattr(seat, name) for name in _FIGURES)
            yield (
                *(game.number, from_iso(game.night), game.rules, seat.name, seat.place),
                *(archive.points(game, seat), *figures, *_marks(game)),
            )


def _moves(archive: Archive) -> Rows:
    yield ("game", "statement", "kind", "player", "count", "rank", "honest", "pile", "line", "text")
    for game, record in archive.records():
        for move, entry in zip(record.moves, numbered(record), strict=True):
            said = to_builtins(innermost(spelt_out(move.play, move.outcomes)))
            heard = [each for each in move.outcomes if not _fills_a_gap(each)]
            seats = (getattr(outcome, "seat", None) for outcome in heard[:1])
            player = next((record.names[seat] for seat in seats if seat is not None), None)
            honest = (int(each.honest) for each in move.outcomes if isinstance(each, did.Judged))
            yield (
                *(game.number, entry.number, said["kind"], player, said.get("count")),
                *(said.get("rank"), next(honest, None), move.pile, entry.line, entry.text),
            )


def _fills_a_gap(outcome: did.Outcome) -> bool:
    return isinstance(outcome, did.Gap) or (isinstance(outcome, did.Claimed) and outcome.missed)


def _games(archive: Archive) -> Rows:
    headings = ("game", "date", "rules", "deal", "status", "players", "winners", "statements")
    yield (*headings, *_MARKS, "league", "note")
    for game in archive.games:
        players = ", ".join(seat.name for seat in game.seats)
        winners = ", ".join(seat.name for seat in game.seats if seat.place == 1)
        yield (
            *(game.number, from_iso(game.night), game.rules, game.deal, game.status, players),
            *(winners, game.statements, *_marks(game), game.league, game.note),
        )


def _standings(archive: Archive) -> Rows:
    figures = ("games", "wins", "points", "points_per_game", "rating")
    yield ("position", "player", *figures, "provisional")
    for player in archive.standings():
        values = map(player.as_json().get, figures)
        yield (player.rank, player.name, *values, int(player.rating.provisional))


TABLES: dict[str, Callable[[Archive], Rows]] = {
    "results": _results,
    "moves": _moves,
    "games": _games,
    "standings": _standings,
}


def _looks_like_formula(value: object) -> bool:
    return isinstance(value, str) and value.lstrip("' ").startswith(FORMULA_SIGNS)


def write_csv(archive: Archive, out: BinaryIO, table: str) -> None:
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))  # with no mark, Excel garbles accents
    for row in TABLES[table](archive):
        writer.writerow([f"'{cell}" if _looks_like_formula(cell) else cell for cell in row])


def write_xlsx(archive: Archive, out: BinaryIO, only: str | None) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for table in [only] if only else TABLES:
        rows = TABLES[table](archive)
        headings = next(rows)
        sheet = _new_sheet(book, table, headings)
        for count, row in enumerate(rows):
            if count and not count % _ROWS_IN_A_SHEET:
                sheet = _new_sheet(book, f"{table} {count // _ROWS_IN_A_SHEET + 1}", headings)
            sheet.append([_text_cell(sheet, cell) if _is_risky(cell) else cell for cell in row])
    book.save(out)


def _is_risky(value: object) -> bool:
    return _looks_like_formula(value) or (isinstance(value, str) and value.startswith("#"))


def _new_sheet(book: Any, title: str, headings: Sequence[object]) -> Any:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    cells = [_text_cell(sheet, heading) for heading in headings]
    for number, cell in enumerate(cells, 1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(cell.value, 12)
    sheet.append(cells)
    return sheet


def _text_cell(sheet: Any, text: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    cell.quotePrefix = _looks_like_formula(text)  # so it stays text if someone edits the cell
    return cell
