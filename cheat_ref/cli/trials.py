"""Running and reporting `rules try`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count

from cheat_ref.cli.output import print_json, wants_json
from cheat_ref.computer.trial import Trial, try_rules
from cheat_ref.game.rule_set import Rules
from cheat_ref.terminal.screen import show
from cheat_ref.terminal.tables import progress_bar, show_table


def run_trials(sets: Sequence[Rules], players: int, games: int, seed: int) -> None:
    with progress_bar("Playing") as progress:
        done = count(1)
        trials = [
            try_rules(rules, players, games, seed, lambda: progress(next(done), games * len(sets)))
            for rules in sets
        ]
    names = [f"{rules.name}, changed" if rules.unsaved else rules.name for rules in sets]
    if wants_json():
        results = [{"name": r.name, **asdict(trial)} for r, trial in zip(sets, trials, strict=True)]
        print_json({**results[0], "other": results[1]} if results[1:] else results[0])
        return
    columns = [dict(_figures(trial)) for trial in trials]
    rows = ([label, *(column[label] for column in columns)] for label in columns[0])
    show_table([f"{games} games, {players} players", *(f">{name}" for name in names)], rows)
    show(
        "",
        "In brackets: where eight games in ten fell, and the 95% range for each seat. Where two "
        "ranges overlap a lot, the difference may be luck. The last seat deals. Computer players "
        "are simple, so trust the comparison more than the numbers.",
        tone="faint",
    )


def _figures(trial: Trial) -> Iterator[tuple[str, str]]:
    length = f"{trial.median_claims or 0:g} ({trial.short_claims}-{trial.long_claims})"
    yield "Claims in a game", length if trial.finished else "-"
    yield "Games that never ended", str(trial.games - trial.finished)
    yield "Claims that had to be lies", f"{trial.forced_lies:.0%}"
    for seat, (wins, (low, high)) in enumerate(
        zip(trial.wins_by_seat, trial.win_intervals, strict=True), 1
    ):
        share = f"{wins / max(1, trial.finished):.0%} ({100 * low:.0f}-{100 * high:.0f})"
        yield f"Wins from seat {seat}", share if trial.finished else "-"
