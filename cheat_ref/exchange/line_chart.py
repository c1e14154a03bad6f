"""Laying out a line chart. Lines are named at their ends, so colour is never the only clue."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

Points = Sequence[tuple[int, int | None]]  # None: not known, so the line breaks

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 350, 34, 72, 10, 22
_LABEL_GAP = 13
_MOST_POINTS = 150
_LONGEST_LABEL = 10


class Trace(NamedTuple):
    label: str
    label_y: float
    colour: int
    stretches: list[str]  # the points of each unbroken one, as SVG lists them


class Chart(NamedTuple):
    caption: str
    height: int
    levels: list[tuple[int, float]]  # each grid line's value, and how far down it is
    traces: list[Trace]
    width: int = _WIDTH
    left: int = _LEFT
    right: int = _WIDTH - _RIGHT


def line_chart(
    series: Mapping[str, Points], colours: Mapping[str, int], caption: str, low: int | None = None
) -> Chart:
    """Where `templates/chart.html` should draw everything."""
    values = [y for points in series.values() for _, y in points if y is not None]
    low = min(values) if low is None else low
    step = _round_step(max(values) - low)
    low, high = low // step * step, max(low + step, -(-max(values) // step) * step)
    last = max(1, *(points[-1][0] for points in series.values()))
    height = max(190, _TOP + _BOTTOM + _LABEL_GAP * len(series))

    def across(x: int) -> float:
        return round(_LEFT + x / last * (_WIDTH - _LEFT - _RIGHT), 1)

    def down(y: int) -> float:
        return round(_TOP + (high - y) / (high - low) * (height - _TOP - _BOTTOM), 1)

    traces = []
    stretches = {name: list(_unbroken(points)) for name, points in series.items()}
    ends = {name: down(known[-1][-1][1]) for name, known in stretches.items()}
    for name, y in _spread(ends, height - _BOTTOM):
        every = -(-len(series[name]) // _MOST_POINTS)
        kept = ((*points[::every], points[-1]) for points in stretches[name])
        paths = [" ".join(f"{across(x)},{down(value)}" for x, value in each) for each in kept]
        label = name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
        traces.append(Trace(label, y, colours[name] % 8, paths))
    levels = [(level, down(level)) for level in range(low, high + 1, step)]
    return Chart(caption, height, levels, traces)


def _unbroken(points: Points) -> Iterator[list[tuple[int, int]]]:
    for _, run in groupby(points, lambda point: point[1] is None):
        if known := [(x, y) for x, y in run if y is not None]:
            yield known


def _round_step(span: int) -> int:
    steps = (first * 10**zeros for zeros in range(9) for first in (1, 2, 5))
    return next(int(step) for step in steps if span <= 5 * step)


def _spread(ends: Mapping[str, float], floor: float) -> Iterator[tuple[str, float]]:
    """Each label as near its line's end as it can be without touching another."""
    y = -float(_LABEL_GAP)
    for position, name in enumerate(sorted(ends, key=ends.__getitem__), 1):
        y = min(max(ends[name], y + _LABEL_GAP), floor - _LABEL_GAP * (len(ends) - position))
        yield name, y
