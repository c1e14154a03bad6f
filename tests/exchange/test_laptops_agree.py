"""Laptops that swap exports come to agree, whatever was corrected on each."""

import os
import random
from itertools import permutations
from pathlib import Path

import pytest

from tests.exchange.test_merging import GAME, send
from tests.helpers import ROOT

FORMS = ["json", "transcript"]


def swap(run, form="json", flags=""):
    """Each exports before either imports."""
    for laptop in "ab":
        run(f"--db {laptop} export --format {form} --output {laptop}.sent --force")
    reports = [run.json(f"--db {to} import {by}.sent {flags}") for by, to in ("ba", "ab")]
    assert run.table("--db a") == run.table("--db b")
    return [conflict for report in reports for conflict in report["conflicts"]]


def imported(run, laptop, text, name="sheet.csv"):
    Path(name).write_text(text)
    return run.json(f"--db {laptop} import {name}")


def row(players, winner="Ann"):
    return f'Date,Players,Winner\n2026-01-13,"{players}",{winner}\n'


def games(run, laptop):
    return run.json(f"--db {laptop} games")["games"]


@pytest.mark.parametrize("form", FORMS)
def test_an_amendment_follows_the_player_and_not_the_seat(run, form):
    imported(run, "a", row("Ann, Bo, Cy"))
    imported(run, "b", row("Ann, Cy, Bo"))
    run("--db a amend 1 Bo Ann Cy")
    run("--db b amend 1 --friendly")
    run("--db b amend 1 --undo")
    assert swap(run, form) == []
    assert run.table("--db b") == {"Bo": 3, "Ann": 2, "Cy": 1}


@pytest.mark.parametrize("order", ["ba", "ab"])
def test_a_rename_is_of_a_person_and_not_of_whoever_has_the_name(run, order):
    steps = {
        "b": ("record Bo Ed", "players rename Bo Di"),
        "a": ("record Cy Flo", "players rename Cy Bo"),
    }
    for laptop in order:
        for step in steps[laptop]:
            run(f"--db {laptop} {step}")
    swap(run)
    assert run.table("--db a") == {"Di": 3, "Bo": 3, "Ed": 2, "Flo": 2}


def test_merges_each_way_end_in_the_later_and_an_unmerge_travels(run):
    run("--db a record Ann Bo")
    run("--db a record Anne Bo")
    send(run, "a", "b")
    run("--db a players merge Ann Anne")
    run("--db b players merge Anne Ann")
    assert "The later one stands: Anne was merged into Ann" in swap(run)[0]
    assert run.table("--db a") == {"Ann": 6, "Bo": 4}
    run("--db a players unmerge Anne")
    assert swap(run) == []
    assert run.table("--db b") == {"Ann": 3, "Anne": 3, "Bo": 4}


def test_a_merge_gives_way_to_a_game_that_both_played_in(run):
    run("--db a record Ann Bo")
    run("--db a record Anne Bo")
    run("--db a players merge Anne Ann")
    run("--db b record Ann Anne")
    assert "played in the same game" in swap(run, flags="--same-players")[0]
    assert run.table("--db a") == {"Ann": 6, "Anne": 5, "Bo": 4}


def test_a_transcript_with_no_id_is_one_game_after_a_note_or_a_rename(run):
    imported(run, "a", GAME, "game.cheat")
    imported(run, "a", GAME + "note Good game\n", "game.cheat")
    imported(run, "a", GAME.replace("end", "note Tea\nend"), "game.cheat")
    run("--db a players rename Bo Bob")
    imported(run, "a", GAME.replace("Bo", "Bob"), "game.cheat")
    assert [each["statements"] for each in games(run, "a")] == [4]


@pytest.mark.parametrize("form", FORMS)
def test_a_draft_on_one_laptop_is_the_whole_game_on_another(run, form):
    imported(run, "a", "players: Ann, Bo\n1 7\n", "game.cheat")
    imported(run, "b", GAME, "game.cheat")
    assert swap(run, form) == []
    assert [each["status"] for each in games(run, "a") + games(run, "b")] == ["finished"] * 2


def test_a_sheet_that_was_corrected_to_match_a_rename_is_the_same_games(run):
    imported(run, "a", row("Ann, Bo, Cy"))
    run("--db a players rename Bo Bob")
    imported(run, "b", row("Ann, Bob, Cy"))
    assert swap(run) == []
    assert len(games(run, "a")) == len(games(run, "b")) == 1


def test_the_same_correction_made_twice_is_one(run):
    run("--db a record Ann Bo Cy")
    send(run, "a", "b")
    run("--db a amend 1 Cy Ann Bo")
    swap(run)
    for laptop, reason in ("ax", "by"):
        run(f"--db {laptop} amend 1 Bo Ann Cy --reason {reason}")
        run(f"--db {laptop} void 1 --reason {reason}")
    assert swap(run) == []
    assert games(run, "a")[0]["void"] and games(run, "b")[0]["void"]
    run("--db a unvoid 1")
    for laptop in "ab":
        run(f"--db {laptop} amend 1 --undo")
    assert swap(run) == []
    assert run.table("--db a") == {"Cy": 3, "Ann": 2, "Bo": 1}


def test_of_two_amendments_the_later_wins_and_the_import_says_so(run):
    run("--db a record Ann Bo Cy")
    send(run, "a", "b")
    run("--db b amend 1 Cy Ann Bo")
    run("--db a amend 1 Bo Ann Cy")
    assert ["later correction stands" in each for each in swap(run)] == [True, True]
    assert run.table("--db b")["Bo"] == 3


def test_the_moves_arrive_after_the_result_and_can_be_taken_back(run):
    run("--db a new Ann Bo Cy")
    run("--db a say '1 7' '3 7' end")
    run("--db a export --output results.csv")
    run("--db b import results.csv")
    run("--db b amend 1 Cy Bo Ann")
    before = run("--db b export").stdout
    assert send(run, "a", "b")["extended"] == 1
    assert [(each["statements"], each["places"]["Cy"]) for each in games(run, "b")] == [(3, 1)]
    run("--db b import --undo")
    assert run("--db b export").stdout == before


def test_two_ledgers_of_release_1_agree_on_who_is_who(run):
    Path("a").write_bytes((ROOT / "tests/frozen/1/ledger.sqlite").read_bytes())
    run("--db b record Bo Ann")
    swap(run, flags="--same-players")
    assert run.table("--db b")["Bob"] == 8 and "Bo" not in run.table("--db b")


NAMES = ("Ann", "Anne", "Bo", "Bob", "Cy", "Di")
LEAGUES = ("pub", "club", "family")


class Laptops:
    """Three ledgers, and random things done to them. Many are refused, which is fine."""

    def __init__(self, run, seed):
        self.run, self.chance = run, random.Random(seed)
        self.rows = [(f"2026-01-1{day}", self.table()) for day in (1, 1, 2, 3)]
        self.rows[self.chance.randrange(4)] = ("?", self.table())
        self.tables = [self.table(), self.table()]
        # Everyone answers alike. Friends who contradict each other can't be brought to agree.
        subjects = ("leagues", "players", "games")
        self.answers = [f"--{self.chance.choice(('same', 'separate'))}-{each}" for each in subjects]

    def table(self):
        return self.chance.sample(NAMES, self.chance.randint(2, 3))

    def step(self):
        chance, run = self.chance, self.run
        laptop, other = chance.sample("abc", 2)
        listed = games(run, laptop)
        game = chance.choice(listed) if listed else {"game": 1, "players": ["Ann"]}
        number, (one, two) = game["game"], chance.sample(NAMES, 2)
        order = chance.sample(game["players"], len(game["players"]))
        league, other_league = chance.sample(LEAGUES, 2)
        steps = [
            lambda: ["record", *self.table()],
            lambda: ["record", *self.table(), "--league", league, "--set", "loser_forfeit=tea"],
            lambda: ["league", "new", league, "--games", chance.choice((2, 2, 3))],
            lambda: [
                "league",
                chance.choice(("close", "close", "reopen", "remove", "use")),
                league,
            ],
            lambda: ["league", "rename", league, other_league],
            lambda: ["amend", number, "--league", league],
            lambda: ["play", *self.table()],
            lambda: ["forfeits", "paid", one, *chance.choice(([], ["--undo"]))],
            lambda: [chance.choice(("undo", "undo", "redo"))],
            lambda: ["new", *self.table()],
            lambda: [
                "say",
                "--game",
                number,
                *chance.sample(["1 7", "2 7", "end", "u", "note hi"], 2),
            ],
            lambda: ["amend", number, *order],
            lambda: ["amend", number, chance.choice(("--undo", "--friendly", "--scored"))],
            lambda: ["amend", number, "--date", f"2026-01-1{chance.randint(1, 3)}"],
            lambda: [chance.choice(("void", "unvoid")), number],
            lambda: ["players", chance.choice(("rename", "merge")), one, two],
            lambda: ["players", "rename", one, chance.choice((two, "Ed", "Flo"))],
            lambda: ["players", "unmerge", one],
            lambda: ["choose", number, chance.choice(("mine", "theirs"))],
            lambda: ["import", "--undo"],
            self.sheet,
            self.transcript,
            *[lambda: self.export(other, chance.choice([*FORMS, "csv"]))] * 4,
        ]
        line = ["--db", laptop, *chance.choice(steps)()]
        assert run(line, None, input="match 3\n1 7\nend\n").exit_code in (0, 1)

    def sheet(self):
        rows = [
            f'{date},"{", ".join(self.chance.sample(names, len(names)))}",{names[0]}'
            for date, names in self.rows[: self.chance.randint(1, 4)]
        ]
        Path("sheet.csv").write_text("\n".join(("Date,Players,Winner", *rows)))
        return ["import", "sheet.csv", *self.answers]

    def transcript(self):
        lines = ["1 7", "1 8", "end", "note Phew"][: self.chance.randint(1, 4)]
        players = ", ".join(self.chance.choice(self.tables))
        Path("game.cheat").write_text("\n".join((f"players: {players}", *lines)))
        return ["import", "game.cheat", *self.answers]

    def export(self, laptop, form):
        Path("sent").unlink(missing_ok=True)
        self.run(f"--db {laptop} export --format {form} --output sent")
        return ["import", "sent", *self.answers]

    def swap_all(self):
        """The reports of one round of imports."""
        reports = []
        for source, target in permutations("abc", 2):
            if games(self.run, source) or self.leagues(source):
                line = self.export(source, self.chance.choice(FORMS))
                reports.append((target, self.run.json(["--db", target, *line])))
        return reports

    def leagues(self, laptop):
        listed = self.run.json(f"--db {laptop} league list")["leagues"]
        return [{**each, "in_use": None} for each in listed]

    def owed(self, laptop):
        return sorted(each["player"] for each in self.run.json(f"--db {laptop} forfeits")["owed"])

    def contents(self):
        return [self.run(f"--db {laptop} export").stdout for laptop in "abc"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("LAPTOP_HISTORIES", "12"))))
def test_three_laptops_agree_or_name_each_game_that_differs(run, seed):
    laptops = Laptops(run, seed)
    for _ in range(60):
        laptops.step()
    for _ in range(2):
        laptops.swap_all()
    before = laptops.contents()
    reports = laptops.swap_all()
    assert laptops.contents() == before
    for _ in range(10):
        named = [(to, each) for to, report in reports for each in report["conflicts"]]
        if not named:
            break
        laptop, conflict = named[0]
        run(f"--db {laptop} {conflict.split('`')[1].removeprefix('cheat-ref ')}")
        laptops.swap_all()
        reports = laptops.swap_all()
    boards = [run.json(f"--db {laptop} scoreboard --league none")["players"] for laptop in "abc"]
    assert named == [] and boards[0] == boards[1] == boards[2]
    for view in (laptops.leagues, laptops.owed):
        assert view("a") == view("b") == view("c")
    assert len({len(games(run, laptop)) for laptop in "abc"}) == 1
    assert run.json("--db a doctor")["ok"]
