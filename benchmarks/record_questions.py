"""How well `ask` answers questions about past games, against figures worked out here.

python -m benchmarks.record_questions FILE.jsonl [-v]
"""

import json
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import time_machine
from click.testing import CliRunner

from cheat_ref.cli import cli

PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed")
TODAY = date(2026, 12, 30)  # as the questions' labels have it
SEASON_GAMES = 25


@dataclass
class PlayedGame:
    number: int
    night: str
    rules: str
    order: list[str]
    calls: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def season(self) -> int:
        return (self.number - 1) // SEASON_GAMES + 1

    def figure(self, name: str, figure: str) -> int:
        if name not in self.order:
            return 0
        place = self.order.index(name)
        by_place = {"wins": place == 0, "lasts": name == self.order[-1], "games": 1}
        return {**by_place, "points": max(0, 3 - place)}.get(figure, self.calls[name, figure])


def run(ledger: Path, *words: str) -> Any:
    result = CliRunner().invoke(cli, [words[0], "--db", str(ledger), "--json", *words[1:]])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def played(ledger: Path) -> list[PlayedGame]:
    """Two games on each of 60 Fridays, and three tonight, all in one league."""
    chance, games = random.Random(1), []
    nights = [date(2026, 12, 25) - timedelta(weeks=ago) for ago in range(59, -1, -1) for _ in "ab"]
    for words in (("new", "pub", "--games", str(SEASON_GAMES)), ("use", "pub")):
        CliRunner().invoke(cli, ["--db", str(ledger), "league", *words])
    for number, night in enumerate([*nights, *[TODAY] * 3], 1):
        order = chance.sample(PLAYERS, chance.randint(3, 5))
        game = PlayedGame(number, str(night), chance.choice(["house", "classic", "russian"]), order)
        lines = []
        for _ in range(chance.randint(1, 5)):
            (claimant, caller), is_lie = chance.sample(order, 2), chance.random() < 0.5
            lines += [f"allow {claimant}: 1 K", f"{caller} calls {'lie' if is_lie else 'honest'}"]
            game.calls.update(
                [(caller, "catches"), (claimant, "caught")] if is_lie else [(caller, "wrong")]
            )
        run(ledger, "new", *order, "--date", game.night)
        run(ledger, "say", *lines, "end")
        run(ledger, "amend", str(number), *order, "--rules", game.rules)
        games.append(game)
    return games


def chosen(label: Any, games: Sequence[PlayedGame]) -> list[PlayedGame]:
    """With nothing said, a ranking or a count is of the current season, as the scoreboard is."""
    season = {"current": games[-1].season, "last": games[-1].season - 1}.get(
        label["season"], label["season"]
    )
    is_whole = any(
        word in label["q"].lower()
        for word in ("ever", "all time", "all-time", "overall", "total", "altogether", "in all")
    )
    is_limited = season or label["since"] or label["until"] or label["game"]
    if label["kind"] in ("most", "fewest", "count") and not (is_limited or is_whole):
        is_ever = label["kind"] == "count" and label["yes_no"]
        season = None if is_ever else games[-1].season
    found = [
        game
        for game in games
        if season in (None, game.season)
        and (label["since"] or "") <= game.night <= (label["until"] or "9")
        and label["rules"] in (None, game.rules)
        and label["game"] in (None, "last", game.number)
    ]
    return found[-1:] if label["game"] == "last" else found


def expected(label: Any, everything: Sequence[PlayedGame]) -> object:
    games, who, kind = chosen(label, everything), label["who"], label["kind"]
    names = sorted({name for game in games for name in game.order})

    def total(name: str, figure: str = label["figure"]) -> int:
        return sum(game.figure(name, figure) for game in games)

    if kind in ("count", "ahead"):
        shared = (game.order for game in games if {who, label["other"]} <= {*game.order})
        ahead = sum(order.index(who) < order.index(label["other"]) for order in shared)
        count = ahead if kind == "ahead" else total(who) if who else len(games)
        return ("yes" if count else "no") if label["yes_no"] else count
    if kind in ("first", "last"):
        nights = [game.night for game in games if not who or game.figure(who, label["figure"])]
        return (min if kind == "first" else max)(nights, default=None)
    if kind == "champion":
        over = {game.season for game in games} - {everything[-1].season}
        games = [game for game in everything if game.season == max(over, default=0)]
        merit: dict[str, Any] = {
            name: (total(name, "points"), total(name, "wins")) for name in names
        }
        merit = merit if games else {}
    elif kind in ("won", "lost"):
        merit = {name: total(name, "wins" if kind == "won" else "lasts") for name in names}
    else:
        merit = {name: total(name) * (1 if kind == "most" else -1) for name in names}
    best = [name for name in merit if merit[name] == max(merit.values())]
    if label["yes_no"]:
        return "yes" if who in best else "no"
    return best[0] if len(best) == 1 else best or None


def main(path: Path, is_verbose: bool) -> None:
    labels = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    scores = Counter[str]()
    with tempfile.TemporaryDirectory() as folder, time_machine.travel(f"{TODAY} 20:00"):
        games = played(ledger := Path(folder) / "ledger.db")
        for label in labels:
            answer = next(iter(run(ledger, "ask", label["q"])["answers"]), {})
            right = "?" if label["kind"] == "other" else expected(label, games)
            verdict = answer.get("verdict")
            score = "right" if verdict == right else "no verdict" if verdict is None else "wrong"
            scores["unlabelled" if right == "?" else score] += 1
            if is_verbose and score != "right":
                print(f"{score}: {label['q']} => {right}, and got {verdict}")
    print(dict(scores))


if __name__ == "__main__":
    main(Path(sys.argv[1]), "-v" in sys.argv)
