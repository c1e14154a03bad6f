"""Known results, written in random layouts with stray columns, come back as they were."""

import csv
import os
import random
from datetime import date, timedelta
from pathlib import Path

import pytest

SEEDS = range(int(os.environ.get("CHEAT_REF_LAYOUTS", "12")))
NAMES = ("Ann", "Bo", "Zoë", "Victor", "Min", "Mary Jo", "D'Arcy", "Jack", "May", "José", "Thandi")
DATES = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%a %d-%b-%y")
STRAYS = {
    "Notes": ("", "", "close one", "Bo sulked, again"),
    "Where": ("Pub", "Ann's"),
    "Minutes": (25, 40, 12),
    "Beers": (1, 2, 3),
    "Takeaway": ("yes", "no"),
    "Mood": ("grim", "merry", ""),
    "Rain?": ("Y", "N"),
    "Wind": (41, 55, 70),
    "Tune": ("jazz", ""),
}
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")
MARKS = (
    ("", "WLLLL"),
    ("", ORDINALS),
    ("--values wins", "10000"),
    ("--values places", "12345"),
    ("--values points", "95310"),
    ("--values cards-left", (0, 2, 7, 11, 20)),
)


def row_per_player(games, pick):
    heading, (options, marks) = pick(("Result", "Score")), pick(MARKS)
    headings = [pick(("Game", "Game #", "Match ID")), pick(("Player", "Name")), heading]
    rows = [
        (day, [number, name, marks[order.index(name)], order[0]])
        for number, (day, order) in enumerate(games, 1)
        for name in sorted(order)
    ]
    return [*headings, pick(("Winner", "Won by"))], rows, options


def players_in_a_cell(games, pick):
    glue = pick((", ", "+", " & ", "/", "; "))
    headings = [pick(("Players", "Who played")), pick(("Winner", "Won by", "1st", "Champion"))]
    return headings, [(day, [glue.join(sorted(order)), order[0]]) for day, order in games], ""


def numbered_seats(games, pick):
    seat = pick(("Player {}", "P{}", "player_{}", "Seat {}"))
    headings = [pick(("Winner", "Winning player")), *map(seat.format, range(1, 6))]
    return headings, [(day, [order[0], *sorted(order)]) for day, order in games], ""


def seats_with_scores(games, pick):
    pair = pick((("Player {}", "Score {}"), ("P{} name", "P{} result"), ("Name", "Score")))
    options, marks = pick(MARKS)
    rows = [
        (day, [cell for name in sorted(order) for cell in (name, marks[order.index(name)])])
        for day, order in games
    ]
    return [each.format(seat) for seat in range(1, 6) for each in pair], rows, options


def finishing_order(games, pick):
    return [pick(("{}", "{} place")).format(each) for each in ORDINALS], games, ""


def winner_and_losers(games, pick):
    return ["Winner", *map(pick(("Loser {}", "Opponent {}")).format, range(1, 5))], games, ""


def column_per_player(games, pick):
    (options, marks), heading = pick(MARKS), pick(("{}", "{}", "{} score", "How did it go? [{}]"))
    names, absent = sorted({name for _, order in games for name in order}), pick(("", "-"))
    cells = [(day, dict(zip(order, marks, strict=False))) for day, order in games]
    rows = [(day, [row.get(name, absent) for name in names]) for day, row in cells]
    return [heading.format(name) for name in names], rows, options


def players_down_the_side(games, pick):
    return column_per_player(games, lambda each: "{}" if "{}" in each else pick(each))


def written(shape, games, chance, strays):
    """Writes sheet.csv, and gives the options that it needs."""
    pick = chance.choice
    headings, rows, options = shape(games, pick)
    clutter, spelling = chance.sample(list(strays), chance.randrange(3)), pick(DATES)
    table = [[pick(("Date", "DATE", "Played on", "When")), *headings]]
    table += [[f"{day:{spelling}}", *row, *[""] * (len(headings) - len(row))] for day, row in rows]
    if shape is players_down_the_side:
        table = [["Player", *row[1:]] if not n else row for n, row in enumerate(zip(*table))]  # noqa: B905
        clutter = []
    elif pick((True, False)):  # the date once a night
        for above, row in reversed(list(zip(table, table[1:], strict=False))):  # noqa: RUF007
            row[0] = "" if row[0] == above[0] else row[0]
    for heading in clutter:
        at = pick((0, 1, len(table[0])))
        for number, row in enumerate(table):
            row.insert(at, pick(strays[heading]) if number else heading)
    table = pick(([], [["Our Cheat nights"], []])) + table
    with Path("sheet.csv").open("w", encoding=pick(("utf-8-sig", "utf-16", "cp1252"))) as file:
        csv.writer(file, delimiter=pick(",;\t")).writerows(table)
    return options


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "shape",
    [
        *(row_per_player, players_in_a_cell, numbered_seats, seats_with_scores, finishing_order),
        *(winner_and_losers, column_per_player, players_down_the_side),
    ],
)
def test_a_season_imports_as_it_was_played_once_stray_columns_are_named(run, shape, seed):
    chance = random.Random(f"{shape.__name__} {seed}")
    group = chance.sample(NAMES, 5)
    games = [
        (date(2026, 1, 13) + timedelta(weeks=n // 2), chance.sample(group, chance.randint(3, 5)))
        for n in range(chance.randint(1, 8))
    ]
    options = written(shape, games, chance, STRAYS)
    command = f"import sheet.csv {options} {chance.choice(('', '--skip-bad'))}"
    if proposals := run.json(command, None)["proposals"]:
        assert run.json("games")["games"] == []
        guessed = {each["column"] for each in proposals[0]["columns"] if each["guessed"]}
        strays = [f"--column={name}=ignored" for name in guessed & {*STRAYS}]
        run([*command.split(), *strays, "--yes"])
    found = [
        (game["date"], set(game["players"]), [n for n, at in game["places"].items() if at == 1])
        for game in run.json("games")["games"]
    ]
    assert found == [(str(day), set(order), order[:1]) for day, order in games]
