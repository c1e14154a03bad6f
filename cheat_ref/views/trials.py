"""What `rules try` found."""

from collections.abc import Iterator, Sequence

from cheat_ref.computer.trial import Trial
from cheat_ref.game.rule_set import Rules
from cheat_ref.wording.blocks import Block, Grid, Notice


def trials_page(sets: Sequence[Rules], trials: Sequence[Trial], players: int) -> Iterator[Block]:
    names = [f"{rules.name}, changed" if rules.unsaved else rules.name for rules in sets]
    columns = [dict(_figures(trial)) for trial in trials]
    rows = ([label, *(column[label] for column in columns)] for label in columns[0])
    yield Grid([f"{players} players", *(f">{name}" for name in names)], rows)
    for name, trial in zip(names, trials, strict=True):
        if trial.why_games_stall:
            yield Notice("", f"Why games stall ({name}): {trial.why_games_stall}.", tone="warning")
    yield Notice(
        "",
        "In brackets: where eight games in ten fell, and the 95% range for each seat. Where two "
        "ranges overlap a lot, the difference may be luck. The last seat deals. Computer players "
        "are simple, so trust the comparison more than the numbers.",
        tone="faint",
    )


def _figures(trial: Trial) -> Iterator[tuple[str, str]]:
    length = f"{trial.median_claims or 0:g} ({trial.short_claims}-{trial.long_claims})"
    yield "Games played", str(trial.games)
    yield "Claims in a game", length if trial.finished else "-"
    yield "Games that never ended", str(trial.games - trial.finished)
    yield "Claims that had to be lies", f"{trial.forced_lies:.0%}"
    for seat, (wins, (low, high)) in enumerate(
        zip(trial.wins_by_seat, trial.win_intervals, strict=True), 1
    ):
        share = f"{wins / max(1, trial.finished):.0%} ({100 * low:.0f}-{100 * high:.0f})"
        yield f"Wins from seat {seat}", share if trial.finished else "-"
