"""Lines for the page's charts. No name is drawn in one, and nothing is drawn that isn't known."""

from collections.abc import Sequence
from typing import NamedTuple

HAND_WIDTH, HAND_HEIGHT = 96, 26  # as page.css has them
WIDTH, HEIGHT = 300, 120
_MOST_POINTS = 50


class Chart(NamedTuple):
    paths: list[str]  # one for each series
    low: float
    high: float


def hand_path(counts: Sequence[int | None], most: int) -> str:
    """Steps, since a hand changes all at once. It breaks where the count is not known."""
    path, pen, last = [], None, len(counts) - 1 or 1
    for at, count in enumerate(counts):
        x = round(at * HAND_WIDTH / last)
        y = None if count is None else round((1 - count / most) * (HAND_HEIGHT - 2)) + 1
        if pen and y != pen[1]:
            reached = round((at - 1) * HAND_WIDTH / last) if y is None else x
            path.append(f"h{reached - pen[0]}" + ("" if y is None else f"v{y - pen[1]}"))
        elif not pen and y is not None:
            path.append(f"M{x} {y}")
        if y is None or not pen or y != pen[1]:
            pen = None if y is None else (x, y)
    if pen:
        path.append(f"h{HAND_WIDTH - pen[0]}")
    return "".join(path)


def lines(series: Sequence[Sequence[float | None]]) -> Chart | None:
    """To one scale. None comes only at the start of a series, before it has a value."""
    values = [value for each in series for value in each if value is not None]
    if len(set(values)) < 2:
        return None
    low, high, last = min(values), max(values), max(map(len, series)) - 1 or 1
    every = -(-last // _MOST_POINTS)

    def path(each: Sequence[float | None]) -> str:
        points = (
            f"{round(at * WIDTH / last)} {round((high - value) * HEIGHT / (high - low))}"
            for at, value in enumerate(each)
            if value is not None and (at % every == 0 or at == len(each) - 1)
        )
        return f"M{' '.join(points)}"

    return Chart([path(each) for each in series], round(low, 1), round(high, 1))
