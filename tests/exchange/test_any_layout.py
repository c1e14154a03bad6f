"""Made-up seasons, written out in every shape with a group's own habits, import as they were."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

import pytest

NAMES = ("Ann", "Bo", "Zoë", "Victor", "Min", "Mary Jo", "D'Arcy", "Jack", "May", "José", "Dee")
DATES = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%a %d-%b-%y")
CLUTTER = {
    "Notes": ("", "", "close one", "Bo sulked, again"),
    "Where": ("Pub", "Ann's"),
    "Minutes": ("25", "40", "12"),
    "Beers": ("1", "2", "3"),
    "Takeaway": ("yes", "no"),
    "Mood": ("grim", "merry", ""),
    "Rain?": ("Y", "N"),
}
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")


def row_per_player(games, pick):
    heading = pick(("Place", "Position", "Rank", "Finish"))
    headings = [pick(("Game", "Game #", "Match ID")), pick(("Player", "Name")), heading]
    rows = [
        (day, [number, name, place])
        for number, (day, order) in enumerate(games, 1)
        for place, name in enumerate(order, 1)
    ]
    return headings, rows, ""


def players_in_a_cell(games, pick):
    glue = pick((", ", "+", " & ", "/", "; "))
    headings = [pick(("Players", "Who played")), pick(("Winner", "Won by", "1st", "Champion"))]
    return headings, [(day, [glue.join(sorted(order)), order[0]]) for day, order in games], ""


def numbered_seats(games, pick):
    seat = pick(("Player {}", "P{}", "player_{}", "Seat {}"))
    headings = [pick(("Winner", "Winning player")), *map(seat.format, range(1, 6))]
    return headings, [(day, [order[0], *sorted(order)]) for day, order in games], ""


def finishing_order(games, pick):
    return [pick(("{}", "{} place")).format(each) for each in ORDINALS], games, ""


def column_per_player(games, pick):
    options, marks = pick(
        (
            ("", "WLLLL"),
            ("", ORDINALS),
            ("--values wins", "10000"),
            ("--values places", "12345"),
            ("--values points", "95310"),
            ("--values cards-left", (0, 2, 7, 11, 20)),
        )
    )
    names, absent = sorted({name for _, order in games for name in order}), pick(("", "-"))
    cells = [(day, dict(zip(order, marks, strict=False))) for day, order in games]
    return names, [(day, [row.get(n, absent) for n in names]) for day, row in cells], options


def written(shape, games, chance):
    """Writes sheet.csv, and gives the options that it needs."""
    pick = chance.choice
    headings, rows, options = shape(games, pick)
    clutter, spelling = chance.sample(list(CLUTTER), chance.randrange(3)), pick(DATES)
    table = [[*clutter, pick(("Date", "DATE", "Played on", "When")), *headings]]
    table += [
        [*(pick(CLUTTER[c]) for c in clutter), f"{day:{spelling}}", *row] for day, row in rows
    ]
    table = pick(([], [["Our Cheat nights"], []])) + table
    with Path("sheet.csv").open("w", encoding=pick(("utf-8-sig", "utf-16", "cp1252"))) as file:
        csv.writer(file, delimiter=pick(",;\t")).writerows(table)
    return options


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    "shape", [row_per_player, players_in_a_cell, numbered_seats, finishing_order, column_per_player]
)
def test_a_season_imports_as_it_was_played(run, shape, seed):
    chance = random.Random(f"{shape.__name__} {seed}")
    group = chance.sample(NAMES, 5)
    games = [
        (date(2026, 1, 13) + timedelta(weeks=n // 2), chance.sample(group, chance.randint(3, 5)))
        for n in range(chance.randint(1, 8))
    ]
    run(f"import sheet.csv {written(shape, games, chance)}")
    found = [
        (game["date"], set(game["players"]), [n for n, at in game["places"].items() if at == 1])
        for game in run.json("games")["games"]
    ]
    assert found == [(str(day), set(order), order[:1]) for day, order in games]
