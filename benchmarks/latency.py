"""How soon the prompt answers, and how soon phones hear."""

import os
import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

import pexpect

from benchmarks.processes import cheat_ref, since
from tests.phones.client import Phone


def time_to_prompt(ledger: Path) -> float:
    """Milliseconds from starting a new game until its prompt is drawn."""
    command, *arguments = map(str, cheat_ref(ledger, "play", "Ann", "Bo", "Cy", "Di"))
    start = time.perf_counter()
    table = pexpect.spawn(command, arguments, env={**os.environ, "TERM": "xterm"})
    table.delayafterread = None
    table.expect_exact("›".encode())
    taken = since(start)
    table.close(force=True)
    return taken


def prompt_times(ledger: Path, statements: int, samples: int) -> list[float]:
    """Milliseconds from Enter to the sentence, in a real pseudo-terminal. Each claim is undone."""
    filler = "allow Ann: 1 7\nBo+\n" * (statements // 2)
    command = list(map(str, cheat_ref(ledger, "play")))
    subprocess.run(
        [*command, "Ann", "Bo", "Cy", "Di"], input=filler, text=True, capture_output=True
    )
    table = pexpect.spawn("env", ["TERM=xterm", *command, "--game", "last"], dimensions=(24, 80))
    table.delaybeforesend = table.delayafterread = None
    table.expect_exact("›".encode())
    times = []
    for _ in range(samples):
        table.send("2 8")
        time.sleep(0.03)  # a quick typist
        start = time.perf_counter()
        table.send("\r")
        table.expect_exact(b"claims two 8s")
        times.append(since(start))
        table.send("u\r")
        table.expect(b"(?s)Took back.*to play")
    table.close(force=True)
    return times


def question_times(ledger: Path, questions: Sequence[str]) -> list[float]:
    """Milliseconds from Enter to the end of each answer but the first."""
    command = list(map(str, cheat_ref(ledger, "play", "Ann", "Bo", "Cy", "Di")))
    table = pexpect.spawn("env", ["TERM=xterm", *command], dimensions=(24, 200))
    table.delaybeforesend = table.delayafterread = None
    table.expect_exact("›".encode())
    times = []
    for question in questions:
        table.send(f"? {question}")
        while table.expect([b"(?s).+", pexpect.TIMEOUT], timeout=0.1) == 0:
            pass
        start = time.perf_counter()
        table.send("\r")
        table.expect_exact(b"to play")  # the board, drawn again under the answer
        times.append(since(start))
    table.close(force=True)
    return times[1:]


def phone_times(ledger: Path, phones: int, samples: int) -> list[float]:
    """Milliseconds from a line entering the prompt until the last phone has it, on loopback."""
    names = [f"P{number}" for number in range(phones)]
    options = ("--virtual", "--phones", "--host", "127.0.0.1", "--port", "0")
    command = list(map(str, cheat_ref(ledger, "play", *names, *options)))
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as host:
        assert host.stdin and host.stdout
        found = (re.search(rb"http://127\S+", line) for line in host.stdout)
        links = zip(names, filter(None, found), strict=False)
        streams = [Phone(link[0].decode()).join().updates() for _, link in links]
        for stream in streams:
            next(stream)
        times = []
        for sample in range(samples):
            time.sleep(0.02)
            start = time.perf_counter()
            host.stdin.write(f"note {sample}!\n".encode())
            for stream in streams:
                while f"Note: {sample}!" not in str(next(stream)["recent"][-1:]):
                    pass
            times.append(since(start))
        host.communicate()
    return times
