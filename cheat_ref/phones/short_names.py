"""Names for a narrow button, which still tell everyone apart."""

from collections.abc import Sequence
from os.path import commonprefix

_LONGEST = 8
_START = 3


def short_names(names: Sequence[str]) -> list[str]:
    """Christopher and Christophine become Chr…pher and Chr…phin."""
    short = [_shortened(name, [each for each in names if each != name]) for name in names]
    return [
        each if short.count(each) == 1 else f"{each[: _LONGEST - 2]} {seat}"
        for seat, each in enumerate(short, 1)
    ]


def _shortened(name: str, others: Sequence[str]) -> str:
    if len(name) <= _LONGEST:
        return name
    shared = max((len(commonprefix([name, other])) for other in others), default=0)  # noqa: RUF071
    if shared < _LONGEST - 1:
        return f"{name[: _LONGEST - 1].rstrip()}…"
    size = _LONGEST - _START - 1
    start = min(shared - size // 2, len(name) - size)
    return f"{name[:_START]}…{name[start : start + size].strip()}"
