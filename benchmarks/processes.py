"""Timing whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

BIN = Path(sys.executable).parent
Command = Sequence[object]

# A child's peak memory starts from its parent's, so a small parent of its own does the measuring.
_MEASURE = (
    "import os, subprocess, sys, time; start = time.perf_counter();"
    "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
    "_, status, usage = os.wait4(child.pid, 0);"
    "print(time.perf_counter() - start, usage.ru_maxrss / 1024, status)"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cheat_ref(ledger: Path, *arguments: object) -> Command:
    return (BIN / "cheat-ref", "--db", ledger, *arguments)


def once(command: Command) -> Cost:
    measured = subprocess.check_output([sys.executable, "-S", "-c", _MEASURE, *map(str, command)])
    seconds, megabytes, status = map(float, measured.split())
    assert status == 0, command
    return Cost(seconds, megabytes)


def side_by_side(
    runs: int, *commands: Command, before: Callable[[], object] = os.getpid
) -> list[Cost]:
    """Medians, taking the commands in turn so that a busy spell slows them all alike."""
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(runs):
        before()
        for each, command in zip(costs, commands, strict=True):
            each.append(once(command))
    return [Cost(*map(median, zip(*each, strict=True))) for each in costs]


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]


def since(start: float) -> float:
    return (time.perf_counter() - start) * 1000
