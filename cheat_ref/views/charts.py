"""Small charts made of block characters."""

from collections.abc import Mapping, Sequence

from cheat_ref.views.wrapping import cells
from cheat_ref.wording.narration import Line, Phrase

_BLOCKS = " ▁▂▃▄▅▆▇█"
_STEPS = len(_BLOCKS) - 1
_LONGEST_LABEL = 14


def _sampled(values: Sequence[int | None], columns: int) -> list[int | None]:
    """One value a column, keeping the first and the last."""
    columns = min(columns, 4 * len(values))
    last = len(values) - 1
    return [values[round(column * last / max(1, columns - 1))] for column in range(columns)]


def _bars(values: Sequence[int | None], low: int, high: int, rows: int) -> list[str]:
    """From the top row down. What is not known is a dot, at no height."""
    scale = rows * _STEPS / max(1, high - low)

    def block(value: int | None, row: int) -> str:
        if value is None:
            return " " if row else "·"
        height = max(value > low, round((value - low) * scale))
        return _BLOCKS[max(0, min(_STEPS, height - row * _STEPS))]

    return ["".join(block(value, row) for value in values) for row in reversed(range(rows))]


def sparkline(values: Sequence[int], columns: int) -> str:
    return _bars(_sampled(values, columns), min(values) - 1, max(values), 1)[0]


def hand_chart(hands: Mapping[str, Sequence[int | None]], width: int) -> list[Line]:
    """Each player's cards over the game, all on one scale."""
    labels = {name: name[:_LONGEST_LABEL] for name in hands}
    margin = max(map(cells, labels.values())) + 3
    highest = max(cards or 0 for counts in hands.values() for cards in counts)
    lines: list[Line] = []
    for name, counts in hands.items():
        upper, lower = _bars(_sampled(counts, width - margin - 16), 0, highest, 2)
        label = f"  {labels[name]}".ljust(margin + len(labels[name]) - cells(labels[name]))
        top = "" if None in counts else f", top {max(cards or 0 for cards in counts)}"
        figures = f" {counts[0]}→{'?' if counts[-1] is None else counts[-1]}{top}"
        lines.append([Phrase(" " * margin), Phrase(upper, "accent")])
        lines.append([Phrase(label), Phrase(lower, "accent"), Phrase(figures, "faint")])
    return lines
