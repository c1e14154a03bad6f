"""What a table leaves open once its roles are given: rounds, repeats, and what its numbers mean.

Each is settled by a flag, or by the cells allowing only one thing. Otherwise it is a guess.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from cheat_ref.exchange.incoming import Guess, ImportOptions
from cheat_ref.exchange.logged_results import Entry, LoggedGame
from cheat_ref.exchange.sheets.cells import as_number, as_rank, is_a_ranking
from cheat_ref.exchange.sheets.date_cells import day_of
from cheat_ref.exchange.sheets.headings import FIGURES
from cheat_ref.exchange.sheets.mapping import SheetMapping
from cheat_ref.exchange.sheets.tables import unlabelled
from cheat_ref.support.text import joined, name_key, quoted

VALUES = {
    "places": "places, with 1 the winner",
    "wins": "1 for a win and 0 for a loss",
    "points": "points, where the highest wins",
    "cards-left": "cards left, where the lowest wins",
}
ROUNDS = ("sum", "last", "games")
_OVERRULES = re.compile(  # in a note, which is otherwise not read
    r"(?i)\b(?:void|(?:not|\w+n.?t) count(?:ed)?|example|duplicate|same game|disqualified|dead heat"
    r"|win shared|shared win|not cheat|correction|typo|(?:wrong|other) way a?round|overturned"
    r"|wrong (?:winner|order|name)|should (?:be|have been|say|read)|(?:real|actual) winner"
    r"|(?:actually|really|in fact)\W+(?:\w+ ){0,3}(?:won|lost|came)|won,? (?:actually|really))\b"
)


def about_columns(mapping: SheetMapping, choices: ImportOptions) -> Iterator[Guess]:
    if mapping.header is None and choices.header is None:
        yield Guess("No row looks like a header.")
    elif guessed := [str(column) for column in mapping.shown if column.is_guessed]:
        more = len(guessed) - 8
        some = joined([*guessed[:8], f"{more} more"] if more > 1 else guessed)
        yield Guess(f"A role was guessed for {some}: no usual heading or known player is so named.")
    if mapping.is_across and mapping.header and not any(c.is_chosen for c in mapping.columns):
        odd = joined(map(quoted, unlabelled(mapping.header)))
        if odd:
            yield Guess(f"{odd}: taken as a game, though it has no date or number.")


def about_rows(mapping: SheetMapping, choices: ImportOptions) -> Iterator[Guess]:
    for note, line in islice(_overruling_notes(mapping), 3):
        words = f"A note says {quoted(note)}, on line {line}. Taken as: its row stands."
        yield Guess(f"{words} If not, edit the row or delete it.")
    if choices.rounds is None and _has_rounds(mapping):
        headings = " ".join(column.heading.lower() for column in mapping.with_role(*FIGURES))
        way = "last" if "total" in headings else "sum"
        keys = " and ".join(map(str, mapping.with_role("game", "round")))
        words = f"By {keys}, a game has several rounds. Taken as: the {way} of them decides it."
        yield Guess(words, ("--rounds", way), [("--rounds", each) for each in ROUNDS])


def _overruling_notes(mapping: SheetMapping) -> Iterator[tuple[str, int]]:
    for column in [] if mapping.is_from_bgg else mapping.with_role("ignored"):
        for note in [] if column.is_chosen else filter(_OVERRULES.search, column.cells):
            yield note, next(row.line for row in mapping.rows if row.at(column.index) == note)


def _has_rounds(mapping: SheetMapping) -> bool:
    """Whether one game's number comes with several rounds, or twice running on rows of games."""
    games, rounds = mapping.with_role("game"), mapping.with_role("round")
    if not games or mapping.is_across or mapping.is_from_bgg or not mapping.with_role(*FIGURES):
        return bool(rounds) and not games
    columns = [*mapping.with_role("date"), games[0], *rounds[:1]]
    keys = [tuple(row.at(column.index) for column in columns) for row in mapping.rows]
    if rounds:
        return len({*keys}) > len({key[:-1] for key in keys})
    takes_several_rows = mapping.is_long or len(mapping.with_role("seat")) == 2
    return not takes_several_rows and any(a == b and a[-1] for a, b in pairwise(keys))


def about_repeats(
    mapping: SheetMapping, log: Sequence[LoggedGame], choices: ImportOptions
) -> Iterator[Guess]:
    ways = [("--listed-twice", ""), ("--listed-once", "")]
    if choices.listed_twice is None and (again := _listed_again(mapping, log)):
        words = f"Line {log[min(again)].line} seems to list an earlier game again."
        yield Guess(f"{words} Taken as: such a game counts once.", ways[0], ways)
    ways = [("--running-totals", ""), ("--own-scores", "")]
    is_vouched_for = mapping.with_role("place") or choices.values == "places"
    if choices.running_totals is None and not is_vouched_for and _only_rise(log):
        yield Guess("The scores only ever rise. Taken as: running totals.", ways[0], ways)


def without_repeats(
    mapping: SheetMapping, log: Sequence[LoggedGame], choices: ImportOptions
) -> list[LoggedGame]:
    """With each game once, and each running total turned into what that game added."""
    again = _listed_again(mapping, log) if choices.listed_twice else ()
    kept = [logged for at, logged in enumerate(log) if at not in again]
    totals: dict[object, float] = defaultdict(float)
    for logged in kept if choices.running_totals else ():
        for entry, total in _scores(logged):
            key = name_key(entry.player), entry.group
            entry.text, totals[key] = f"{total - totals[key]:.6f}", total
    return kept


def _scores(logged: LoggedGame) -> list[tuple[Entry, float]]:
    numbers = ((entry, as_number(entry.text)) for entry in logged.with_role("score", "points"))
    return [(entry, number) for entry, number in numbers if number is not None]


def _listed_again(mapping: SheetMapping, log: Sequence[LoggedGame]) -> set[int]:
    """Which of them have the night, number and result of an earlier one, or mirror it."""
    sides = _mirrored(log) if len(mapping.with_role("seat")) > 1 else set()
    found = sides if 3 * len(sides) >= len(log) else set()  # a few may be chance
    seen = set()
    for at, logged in enumerate(log):
        date, number = logged.about.get("date", ""), logged.about.get("game", "")
        if any(map(str.isdigit, number)):
            result = frozenset((name_key(e.player), e.role, e.text) for e in logged.entries)
            key = day_of(date), number, logged.about.get("round"), logged.about.get("id"), result
            if key in seen:
                found.add(at)
            seen.add(key)
    return found


def _mirrored(log: Sequence[LoggedGame]) -> set[int]:
    """Which of them repeat an earlier one, with the seats the other way round."""
    waiting: dict[object, list[str]] = defaultdict(list)
    found = set()
    for at, logged in enumerate(log):
        seats = [name_key(entry.player) for entry in logged.with_role("seat")]
        scores = frozenset((name_key(entry.player), score) for entry, score in _scores(logged))
        winners = frozenset(name_key(entry.player) for entry in logged.with_role("winner"))
        firsts = waiting[logged.about.get("date"), frozenset(seats), scores, winners]
        if other := next((first for first in firsts if [first] != seats[:1]), None):
            firsts.remove(other)
            found.add(at)
        else:
            firsts += seats[:1]
    return found


def _only_rise(log: Sequence[LoggedGame]) -> bool:
    """Allowing for a new season's start, or a slip."""
    scores: dict[object, list[float]] = defaultdict(list)
    for logged in log:
        for entry, score in _scores(logged):
            scores[entry.player, entry.group].append(score)
    steps = Counter((b > a) - (b < a) for each in scores.values() for a, b in pairwise(each))
    is_enough = len(log) > 2 and steps.total() > 5 and steps[1] > max(3, steps.total() / 8)
    return is_enough and 20 * steps[-1] <= steps[1]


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
    numbers = (as_rank(entry.text) for entry in logged.with_role(*roles))
    return [number for number in numbers if number is not None]


def _values(mapping: SheetMapping, log: Sequence[LoggedGame]) -> str | None:
    """None if the headings or another column settle it."""
    places = [each for logged in log if (each := _numbers(logged, "place", "position"))]
    seated = (len(logged.with_role("seat", "place")) for logged in log)
    if (
        sum(max(each) > len(each) and not is_a_ranking(each) for each in places) > 1
        and mapping.with_role("place")
        and max(map(max, places)) > max(seated) // (1 + bool(mapping.with_role("seat", "player")))
    ):
        return "cards-left"  # places in a bigger field, which have only an order
    roles = {entry.role for logged in log for entry in logged.entries if entry.text}
    games = [each for logged in log if len(each := _numbers(logged, "score", "points")) > 1]
    is_settled = roles - {"score", "points"} or mapping.with_role("winner", "loser", "others")
    if is_settled or not games or not any(map(_scores, log)):  # as with only 2nd, or W
        return None
    has_one_at_nought = all(each.count(0) == 1 and min(each) == 0 for each in games)
    if mapping.with_role("points"):
        return "cards-left" if has_one_at_nought else None
    if all({*each} <= {0, 1} for each in games):
        return "wins"
    if 2 * sum(map(is_a_ranking, games)) > len(games):  # the rest may have slips
        return "places"
    return "cards-left" if has_one_at_nought else "points"
