"""Small charts made of block characters."""

from collections.abc import Mapping, Sequence

from cheat_ref.terminal.screen import Line, cells
from cheat_ref.wording.narration import Phrase

_BLOCKS = " ▁▂▃▄▅▆▇█"
_STEPS = len(_BLOCKS) - 1
_LONGEST_LABEL = 14


def _sampled(values: Sequence[int], columns: int) -> list[int]:
    """One value a column, keeping the first and the last."""
    columns = min(columns, 4 * len(values))
    last = len(values) - 1
    return [values[round(column * last / max(1, columns - 1))] for column in range(columns)]


def _bars(values: Sequence[int], low: int, high: int, rows: int) -> list[str]:
    scale = rows * _STEPS / max(1, high - low)
    heights = [max(value > low, round((value - low) * scale)) for value in values]
    return [
        "".join(_BLOCKS[max(0, min(_STEPS, height - row * _STEPS))] for height in heights)
        for row in reversed(range(rows))
    ]


def sparkline(values: Sequence[int], columns: int) -> str:
    return _bars(_sampled(values, columns), min(values) - 1, max(values), 1)[0]


def hand_chart(hands: Mapping[str, Sequence[int]], width: int) -> list[Line]:
    """Each player's cards over the game, all on one scale."""
    labels = {name: name[:_LONGEST_LABEL] for name in hands}
    margin = max(map(cells, labels.values())) + 3
    highest = max(map(max, hands.values()))
    lines: list[Line] = []
    for name, counts in hands.items():
        upper, lower = _bars(_sampled(counts, width - margin - 16), 0, highest, 2)
        label = f"  {labels[name]}".ljust(margin + len(labels[name]) - cells(labels[name]))
        figures = f" {counts[0]}→{counts[-1]}, top {max(counts)}"
        lines.append([Phrase(" " * margin), Phrase(upper, "accent")])
        lines.append([Phrase(label), Phrase(lower, "accent"), Phrase(figures, "faint")])
    return lines
