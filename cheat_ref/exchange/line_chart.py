"""Laying out a line chart. Lines are named at their ends, so colour is never the only clue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

Points = Sequence[tuple[int, float | None]]  # None: not known, so the line breaks

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 350, 34, 106, 10, 22
_LABEL_GAP = 14
_MOST_POINTS = 150
_LONGEST_LABEL = 11
_COLOURS = 8  # in page.css, and so the most lines in one chart


class Trace(NamedTuple):
    name: str
    label: str  # the name, shortened if it must be
    label_y: float
    end: tuple[float, float]  # from where a dotted line leads to the label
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


def line_charts(
    series: Mapping[str, Points], colours: Mapping[str, int], caption: str, low: int | None = None
) -> list[Chart]:
    """Where `templates/chart.html` should draw everything. A crowd gets several, to one scale."""
    if not series:
        return []
    values = [y for points in series.values() for _, y in points if y is not None]
    least = min(values) if low is None else low
    step = _round_step(max(values) - least)
    low = int(least // step * step)
    levels = range(low, max(low + step, int(-(-max(values) // step) * step)) + 1, step)
    last = max(1, *(points[-1][0] for points in series.values()))
    names = list(series)
    size = -(-len(names) // -(-len(names) // _COLOURS))
    groups = (names[start : start + size] for start in range(0, len(names), size))
    labels = _labels(names)
    return [
        _chart({name: series[name] for name in group}, labels, colours, caption, levels, last)
        for group in groups
    ]


def _chart(
    series: Mapping[str, Points],
    labels: Mapping[str, str],
    colours: Mapping[str, int],
    caption: str,
    levels: range,
    last: int,
) -> Chart:
    height, low, high = 190, levels[0], levels[-1]

    def across(x: int) -> float:
        return round(_LEFT + x / last * (_WIDTH - _LEFT - _RIGHT), 1)

    def down(y: float) -> float:
        return round(_TOP + (high - y) / (high - low) * (height - _TOP - _BOTTOM), 1)

    traces, own_colours = [], _distinct(series, colours)
    stretches = {name: list(_unbroken(points)) for name, points in series.items()}
    ends = {name: known[-1][-1] for name, known in stretches.items()}
    for name, y in _spread({name: down(y) for name, (_, y) in ends.items()}, height - _BOTTOM):
        every = -(-len(series[name]) // _MOST_POINTS)
        kept = ((*points[::every], points[-1]) for points in stretches[name])
        paths = [" ".join(f"{across(x)},{down(value)}" for x, value in each) for each in kept]
        end = across(ends[name][0]), down(ends[name][1])
        traces.append(Trace(name, labels[name], round(y, 1), end, own_colours[name], paths))
    return Chart(caption, height, [(level, down(level)) for level in levels], traces)


def _distinct(names: Iterable[str], colours: Mapping[str, int]) -> dict[str, int]:
    """Each player's usual colour, unless someone else in this chart has it."""
    given: dict[str, int] = {}
    for name in sorted(names, key=colours.__getitem__):
        choices = (colours[name] % _COLOURS, *range(_COLOURS))
        given[name] = next(each for each in choices if each not in given.values())
    return given


def _labels(names: Sequence[str]) -> dict[str, str]:
    """No two alike: a long name keeps its start, or both its ends, or else takes a number."""
    room = _LONGEST_LABEL - 1
    forms = {
        name: [f"{name[:room]}…", f"{name[:5]}…{name[5 - room :]}", f"{name[: room - 2]}… {number}"]
        if len(name) > _LONGEST_LABEL
        else [name]
        for number, name in enumerate(names, 1)
    }
    everyone = [form for each in forms.values() for form in each]
    return {
        name: next((form for form in each if everyone.count(form) == 1), name)
        for name, each in forms.items()
    }


def _unbroken(points: Points) -> Iterator[list[tuple[int, float]]]:
    for _, run in groupby(points, lambda point: point[1] is None):
        if known := [(x, y) for x, y in run if y is not None]:
            yield known


def _round_step(span: float) -> int:
    steps = (first * 10**zeros for zeros in range(15) for first in (1, 2, 5))
    return next(int(step) for step in steps if span <= 5 * step)


def _spread(ends: Mapping[str, float], floor: float) -> Iterator[tuple[str, float]]:
    """Each label as near its line's end as it can be without touching another."""
    y = -float(_LABEL_GAP)
    for position, name in enumerate(sorted(ends, key=ends.__getitem__), 1):
        y = min(max(ends[name], y + _LABEL_GAP), floor - _LABEL_GAP * (len(ends) - position))
        yield name, y
