"""`make bench`: every speed target, each beside its yardstick, as a Markdown table.

Give names from `PARTS` to run only those.
"""

import json
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

import chess.pgn

from benchmarks.latency import phone_times, prompt_times, question_times, time_to_prompt
from benchmarks.processes import BIN, Command, cheat_ref, once, percentile, side_by_side
from cheat_ref.computer.made_up import made_up_season
from cheat_ref.game.statements import Call, Claim
from cheat_ref.language.writer import spelt_out, write
from cheat_ref.ledger import log
from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import Terms
from cheat_ref.ledger.records import Record
from cheat_ref.referee import league_changes

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Guy", "Hal", "Ivy", "Jo", "Kit", "Lou")
DISTINCT_GAMES = 500
Row = tuple[str, str, str, bool]  # the work, the target, what was measured, and whether it holds

_READ_PGN = "import chess.pgn, sys; f = open(sys.argv[1])\nwhile chess.pgn.read_game(f): pass"


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.games = list(made_up_season(NAMES, DISTINCT_GAMES, random.Random(1)))

    def ledger(self, size: int) -> Path:
        path = self.folder / f"{size}.db"
        if not path.exists():
            with open_ledger(path) as ledger, ledger.writing():
                for model in islice(cycle(self.games), size):
                    record = Record(new_uuid(), model.at, model.opening)
                    for event in model.events:
                        record.add(event)
                    log.add_game(ledger, record)
        return path

    def start_up(self) -> Iterator[Row]:
        ledger = Path(shutil.copy(self.ledger(10_000), self.folder / "playing.db"))
        (row := self.folder / "row.json").write_text('{"id": 1}')
        once(cheat_ref(ledger, "new", *NAMES[:4], "--decks", "2"))
        once(cheat_ref(ledger, "say", *("allow Ann: 1 7", "Bo+") * 25))
        insert = (BIN / "sqlite-utils", "insert", ledger, "yardstick", row)
        yield _ratio(
            "One statement, 10,000 games",
            cheat_ref(ledger, "claim", 1, 7),
            0.75,
            "`sqlite-utils insert`",
            insert,
        )
        click = (sys.executable, "-c", "import click")
        yield _ratio("`--help`", (BIN / "cheat-ref", "--help"), 1.5, "`import click`", click)

    def prompt(self) -> Iterator[Row]:
        ledger = Path(shutil.copy(self.ledger(1000), self.folder / "starting.db"))
        tables = (BIN / "sqlite-utils", "tables", ledger)
        pairs = [(time_to_prompt(ledger), once(tables).seconds * 1000) for _ in range(21)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        measured = f"{ours / theirs:.2f} × ({ours:.0f} ms against {theirs:.0f})"
        target = "at most 1.3 × `sqlite-utils tables`"
        yield "`play` until the prompt is ready", target, measured, ours <= 1.3 * theirs
        for statements in (10, 2000):
            times = prompt_times(self.folder / "prompt.db", statements, 500)
            slow = percentile(times, 99)
            measured = f"{slow:.1f} ms (median {median(times):.1f})"
            yield (
                f"Enter to answer, statement {statements:,}",
                "99% under 10 ms",
                measured,
                slow < 10,
            )

    def questions(self) -> Iterator[Row]:
        cases = (Path(__file__).parent / "blind_verdicts.jsonl").read_text().splitlines()
        times = question_times(
            self.folder / "asking.db", [json.loads(c)["question"] for c in cases]
        )
        slow = percentile(times, 99)
        measured = f"{slow:.0f} ms (median {median(times):.0f})"
        yield "A question at the prompt, after the first", "99% under 50 ms", measured, slow < 50
        ledger = self.ledger(10_000)
        yield _ratio(
            "A question about the record, 10,000 games",
            cheat_ref(ledger, "ask", "who has been caught most?"),
            1.5,
            "`scoreboard`",
            cheat_ref(ledger, "scoreboard"),
            runs=7,
        )

    def gaps(self) -> Iterator[Row]:
        laps = {
            "gaps": "Ann: some 7s\nBo: 1 ?\nnow Di 1 8\nlater Di: 1 8\n",
            "plain": "Ann: 1 7\nBo: 1 8\nCy: 1 8\nDi: 1 8\n",
        }
        commands = []
        for name, lap in laps.items():
            game = "players: Ann, Bo, Cy, Di\n" + lap * 10
            (path := self.folder / f"{name}.cheat").write_text("---\n".join([game] * 1000))
            commands.append((BIN / "cheat-ref", "check", "--json", path))
        yield _ratio(
            "Replaying lines with gaps", commands[0], 3, "plain lines", commands[1], runs=5
        )

    def trials(self) -> Iterator[Row]:
        plain = (BIN / "cheat-ref", "rules", "try", "classic")
        stalling = (*plain, "--set", "min_cards=3")
        yield _ratio("`rules try` of rules that stall", stalling, 3, "a plain trial", plain, runs=5)

    def page(self) -> Iterator[Row]:
        files = {size: self.folder / f"{size}.html" for size in (600, 6000)}
        exports = [cheat_ref(self.ledger(n), "export", "--force", "-o", files[n]) for n in files]
        yield _ratio("The page, 6,000 games", exports[1], 10, "600 games", exports[0], runs=3)
        small, big = (file.stat().st_size / 1e6 for file in files.values())
        measured = f"{small:.2f} MB, and {big / small:.1f} × at 6,000"
        holds = small <= 2 and big <= 10 * small
        yield "The page's size", "2 MB at 600 games, and 10 × that", measured, holds

    def phones(self) -> Iterator[Row]:
        times = phone_times(self.folder / "phones.db", 10, 200)
        measured = f"worst {max(times):.0f} ms (median {median(times):.0f})"
        yield "A line reaching ten phones", "100 ms", measured, max(times) < 100

    def check(self) -> Iterator[Row]:
        (pgn := self.folder / "games.pgn").write_text("\n\n".join(_chess_games(50, 80) * 25))
        for kind, count, longest, least in (
            ("", 4000, None, 1.5),
            (" in short games", 12_000, 15, 1.0),
        ):
            games = list(islice(cycle(self.games), count))
            transcript = self._transcript(games, longest)
            ours, theirs = side_by_side(
                5,
                (BIN / "cheat-ref", "check", "--json", transcript),
                (sys.executable, "-c", _READ_PGN, pgn),
            )
            statements = sum(len(game.moves[:longest]) for game in games) / ours.seconds
            half_moves = 50 * 80 * 25 / theirs.seconds
            ratio = statements / half_moves
            measured = f"{ratio:.1f} × ({statements:,.0f} against {half_moves:,.0f})"
            target = f"at least {least} × python-chess's half-moves"
            yield f"`check`, statements a second{kind}", target, measured, ratio >= least

    def _transcript(self, games: Sequence[Record], longest: int | None = None) -> Path:
        path = self.folder / "plain.cheat"
        path.write_text("---\n".join(_plain(game, longest) for game in games))
        return path

    def importing(self) -> Iterator[Row]:
        exported, empty = self.folder / "exported.cheat", self.folder / "empty"
        once(cheat_ref(self.ledger(1000), "export", "--force", "--output", exported))
        plain = self._transcript(list(islice(cycle(self.games), 1000)))
        for kind, file in (("typed", plain), ("exported", exported)):
            yield _ratio(
                f"`import` of 1,000 {kind} games",
                cheat_ref(empty / "ledger.db", "import", file),
                2.5,
                "`check --json`",
                (BIN / "cheat-ref", "check", "--json", file),
                before=lambda: shutil.rmtree(empty, True),
            )

    def scoreboard(self) -> Iterator[Row]:
        ledger = self.ledger(1000)
        tables = (BIN / "sqlite-utils", "tables", ledger)
        yield _ratio(
            "`scoreboard`, 1,000 games",
            cheat_ref(ledger, "scoreboard"),
            2,
            "`sqlite-utils tables`",
            tables,
        )

    def leagues(self) -> Iterator[Row]:
        commands = []
        for count in (2000, 200):
            path = self.folder / f"{count} leagues.db"
            with open_ledger(path) as ledger, ledger.writing():
                for number in range(count):
                    league_changes.found(ledger, f"pub {number}", Terms(points=30))
            commands.append(cheat_ref(path, "record", "Ann", "Bo", "--league", "pub 100"))
        yield _ratio("`record --league`, 2,000 leagues", commands[0], 3, "200 leagues", commands[1])

    def growth(self) -> Iterator[Row]:
        sizes = (1000, 10_000)
        yield _growth("`scoreboard`", [cheat_ref(self.ledger(n), "scoreboard") for n in sizes], 5)
        for extension in ("json", "cheat", "csv"):
            files = [self.folder / f"{size}.{extension}" for size in sizes]
            exports = [
                cheat_ref(self.ledger(size), "export", "--force", "--output", file)
                for size, file in zip(sizes, files, strict=True)
            ]
            yield _growth(f"`export` .{extension}", exports, 3)
            empty = self.folder / "empty"
            imports = [cheat_ref(empty / f"{file.name}.db", "import", file) for file in files]
            yield _growth(f"`import` .{extension}", imports, 3, empty)

    def keys(self) -> Iterator[Row]:
        """The shortest line for each play, with Enter, and for a call its caller's initial."""
        plays = [spelt_out(m.play, m.outcomes) for game in self.games for m in game.moves]
        claims = [
            len(f"{p.count}{' ' * p.rank.isdigit()}{p.rank}\n".replace(" 10", "t"))
            for p in plays
            if isinstance(p, Claim) and p.rank
        ]
        calls = [len(f"{NAMES[p.seats[0]][0]}+\n") for p in plays if isinstance(p, Call)]
        measured = f"{mean(claims):.1f} a claim (most {max(claims)}), {mean(calls):.1f} a call"
        yield (
            "Keys in a typical game",
            "at most 4 each",
            measured,
            max(mean(claims), mean(calls)) <= 4,
        )


def _ratio(
    work: str,
    ours: Command,
    most: float,
    name: str,
    theirs: Command,
    before: Callable[[], object] = os.getpid,
    runs: int = 21,
) -> Row:
    a, b = side_by_side(runs, ours, theirs, before=before)
    times = f"{a.seconds * 1000:.0f} ms against {b.seconds * 1000:.0f}; {a.megabytes:.0f} MB"
    ratio = a.seconds / b.seconds
    return work, f"at most {most} × {name}", f"{ratio:.2f} × ({times})", ratio <= most


def _growth(work: str, commands: Sequence[Command], runs: int, scratch: Path | None = None) -> Row:
    small, big = side_by_side(
        runs, *commands, before=lambda: scratch and shutil.rmtree(scratch, True)
    )
    ratio = big.seconds / small.seconds
    measured = (
        f"{ratio:.1f} × ({big.seconds:.1f} s against {small.seconds:.2f}; {big.megabytes:.0f} MB)"
    )
    target = "at most 10 × 1,000 games; 300 MB"
    return f"{work}, 10,000 games", target, measured, ratio <= 10 and big.megabytes < 300


def _plain(game: Record, longest: int | None) -> str:
    lines = (
        write(spelt_out(move.play, move.outcomes), game.names) for move in game.moves[:longest]
    )
    return "\n".join((f"players: {', '.join(game.names)}", *lines, ""))


def _chess_games(count: int, half_moves: int) -> list[str]:
    chance, games = random.Random(1), []
    while len(games) < count:
        board = chess.Board()
        while len(board.move_stack) < half_moves and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
        if len(board.move_stack) == half_moves:
            games.append(str(chess.pgn.Game.from_board(board)))
    return games


PARTS = (
    "start_up",
    "prompt",
    "questions",
    "check",
    "gaps",
    "trials",
    "importing",
    "scoreboard",
    "leagues",
    "growth",
    "page",
    "phones",
    "keys",
)


def main(parts: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHEAT_REF_RULES"] = folder
        bench = Bench(Path(folder))
        print(f"Games average {mean(len(game.moves) for game in bench.games):.0f} statements.\n")
        print("| Work | Target | Measured | Holds |\n|---|---|---|---|")
        for part in parts or PARTS:
            for *cells, holds in getattr(bench, part)():
                print(f"| {' | '.join(cells)} | {'yes' if holds else '**no**'} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
