"""What a table's games leave open once its roles are given: the numbers, the dates and the rest.

Each is settled by a flag, or by the cells allowing only one thing. Otherwise it is a guess.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from cheat_ref.exchange.incoming import Guess, ImportOptions
from cheat_ref.exchange.logged_results import LoggedGame
from cheat_ref.exchange.sheets.applying import has_rounds
from cheat_ref.exchange.sheets.cells import as_number, as_place
from cheat_ref.exchange.sheets.headings import FIGURES
from cheat_ref.exchange.sheets.mapping import SheetMapping
from cheat_ref.exchange.sheets.repeats import entered_again, mirrored, only_rise
from cheat_ref.exchange.sheets.result_columns import is_a_ranking
from cheat_ref.support.text import quoted

VALUES = {
    "places": "places, with 1 the winner",
    "wins": "1 for a win and 0 for a loss",
    "points": "points, where the highest wins",
    "cards-left": "cards left, where the lowest wins",
}
ROUNDS = ("sum", "last", "games")
_OVERRULES = re.compile(  # in a note, which is otherwise not read
    r"(?i)\b(?:void|(?:not|\w+n.?t) count(?:ed)?|example|duplicate|same game|disqualified|dead heat"
    r"|win shared|shared win|not cheat)\b"
)


def about_rows(mapping: SheetMapping, choices: ImportOptions) -> Iterator[Guess]:
    notes = (c for c in mapping.with_role("ignored") if not (c.is_chosen or mapping.is_from_bgg))
    for note in islice((text for c in notes for text in c.cells if _OVERRULES.search(text)), 3):
        yield Guess(f"A note says {quoted(note)}. Taken as: its row stands. If not, edit the row.")
    if choices.rounds is None and has_rounds(mapping):
        headings = " ".join(column.heading.lower() for column in mapping.with_role(*FIGURES))
        way = "last" if "total" in headings else "sum"
        keys = " and ".join(map(str, mapping.with_role("game", "round")))
        words = f"By {keys}, a game has several rounds. Taken as: the {way} of them decides it."
        yield Guess(words, ("--rounds", way), [("--rounds", each) for each in ROUNDS])


def about_repeats(
    mapping: SheetMapping, log: Sequence[LoggedGame], choices: ImportOptions
) -> Iterator[Guess]:
    ways = [("--listed-twice", ""), ("--listed-once", "")]
    if choices.listed_twice is None and (again := listed_again(mapping, log)):
        words = f"Line {log[min(again)].line} seems to list an earlier game again."
        yield Guess(f"{words} Taken as: such a game counts once.", ways[0], ways)
    ways = [("--running-totals", ""), ("--own-scores", "")]
    is_vouched_for = mapping.with_role("place") or choices.values == "places"
    if choices.running_totals is None and not is_vouched_for and only_rise(log):
        yield Guess("The scores only ever rise. Taken as: running totals.", ways[0], ways)


def listed_again(mapping: SheetMapping, log: Sequence[LoggedGame]) -> set[int]:
    """Two alike from opposite sides may be chance, unless many are so."""
    sides = mirrored(log) if len(mapping.with_role("seat")) > 1 else set()
    return entered_again(log) | (sides if 3 * len(sides) >= len(log) else set())


def about_games(
    mapping: SheetMapping, log: Sequence[LoggedGame], choices: ImportOptions
) -> Iterator[Guess]:
    if choices.values is None and (values := _values(mapping, log)):
        words = f"The numbers could mean more than one thing. Taken as: {VALUES[values]}."
        yield Guess(words, ("--values", values), [("--values", each) for each in VALUES])
    carried = [logged.line for logged in log if logged.is_date_carried]
    is_vouched_for = any(column.is_chosen for column in mapping.with_role("date"))
    if 0 < 4 * len(carried) < len(log) and not is_vouched_for:  # too few to be the sheet's habit
        words = f"Line {carried[0]} has no date. Taken as: the one above."
        yield Guess(f"{words} If nobody knows it, put ? in the cell.")


def _numbers(logged: LoggedGame, *roles: str) -> list[float]:
    texts = (entry.text for entry in logged.entries if entry.role in roles)
    return [number for text in texts if (number := as_place(text) or as_number(text)) is not None]


def _values(mapping: SheetMapping, log: Sequence[LoggedGame]) -> str | None:
    """None if the headings or another column settle it."""
    places = [each for logged in log if (each := _numbers(logged, "place", "position"))]
    seated = (sum(entry.role in ("seat", "place") for entry in logged.entries) for logged in log)
    if (
        sum(max(each) > len(each) and not is_a_ranking(each) for each in places) > 1
        and any(mapping.with_role("place"))
        and max(map(max, places)) > max(seated) // (1 + bool(mapping.with_role("seat", "player")))
    ):
        return "cards-left"  # places in a bigger field, which have only an order
    roles = {entry.role for logged in log for entry in logged.entries if entry.text}
    games = [each for logged in log if len(each := _numbers(logged, "score", "points")) > 1]
    texts = (e.text for logged in log for e in logged.entries if e.role in ("score", "points"))
    if not any(as_number(text) is not None for text in texts):  # 2nd, or W
        return None
    if not games or roles - {"score", "points"} or mapping.with_role("winner", "loser", "others"):
        return None
    has_one_at_nought = all(each.count(0) == 1 and min(each) == 0 for each in games)
    if mapping.with_role("points"):
        return "cards-left" if has_one_at_nought else None
    if all({*each} <= {0, 1} for each in games):
        return "wins"
    if all(map(is_a_ranking, games)):
        return "places"
    return "cards-left" if has_one_at_nought else "points"
