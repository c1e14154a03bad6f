"""Killed, racing and failing writers. `make torture` runs the long version."""

import os
import random
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

resource = pytest.importorskip("resource", reason="these use POSIX limits and signals")

KILLS = int(os.environ.get("TORTURE_KILLS", 12))
COMMAND = (sys.executable, "-m", "cheat_ref")


def start(*arguments, **settings):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes, text=True, **settings)


def lines(run):
    return [each["line"] for each in run.json("log")["statements"]]


def test_a_killed_writer_loses_no_acknowledged_line_and_leaves_no_half_one(run):
    chance, mid_write, acknowledged = random.Random(1), 0, 0
    for kill in range(KILLS):
        if kill % 20 == 0:
            run("new Ann Bo")
        before, sent = lines(run), [f"note {kill}.{n}" for n in range(400)]
        with start("play", "--game", "last") as writer:
            writer.stdin.write("\n".join(sent) + "\n")
            writer.stdin.flush()
            said = ""
            while f"Note: {kill}.0" not in said:
                said += writer.stdout.readline() or pytest.fail(writer.stderr.read())
            time.sleep(chance.random() * 0.03)
            writer.kill()
            heard = re.findall(rf"Note: ({kill}\.\d+)\n", said + writer.stdout.read())
        mid_write += Path("ledger.db-journal").exists()
        stored = lines(run)[len(before) :]
        assert stored == sent[: len(stored)]
        assert len(heard) <= len(stored) <= len(heard) + 1
        acknowledged += len(heard)
    report = run.json("doctor")
    assert (report["damage"], report["disagreements"]) == ([], [])
    print(
        f"\n{KILLS} kills, {mid_write} inside a write; all {acknowledged} acknowledged lines kept"
    )


def test_eight_writers_race_to_create_the_ledger_and_then_on_one_game(run):
    creators = [start("new", "Ann", "Bo", "--decks", "8") for _ in range(8)]
    assert [(each.communicate()[1], each.returncode) for each in creators] == [("", 0)] * 8
    assert len(run.json("games")["games"]) == 8

    writers = [start("play", "--game", "last") for _ in range(8)]
    answers = [None] * 8

    def race(number):
        script = "".join(
            f"{'Ann' if number % 2 else 'Bo'}: 1 7\nnote {number}.{n}\n" for n in range(25)
        )
        answers[number] = writers[number].communicate(script)

    threads = [threading.Thread(target=race, args=[number]) for number in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [writer.returncode for writer in writers] == [0] * 8
    refused = sum(errors.count("(fixed rule: turn)") for _, errors in answers)
    claims = [line for line in lines(run) if not line.startswith("note")]
    assert (len(lines(run)) - len(claims), len(claims) + refused) == (200, 200)
    assert claims == (["Ann: 1 7", "Bo: 1 7"] * 100)[: len(claims)]


@pytest.mark.parametrize("command", [("say", "1 7"), ("record", "Ann", "Bo"), ("backup",)])
def test_a_real_write_failure_changes_nothing(run, command):
    run("new Ann Bo")
    before = Path("ledger.db").read_bytes()
    writer = start(
        *command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))
    )
    _, complaint = writer.communicate()
    assert writer.returncode == 3
    assert "disk" in complaint and "Traceback" not in complaint
    assert lines(run) == []
    assert Path("ledger.db").read_bytes() == before


@pytest.mark.parametrize("form", ["json", "csv", "xlsx", "html"])
def test_an_export_that_cannot_be_written_says_so_and_leaves_no_file(run, form):
    run("record Ann Bo")
    writer = start(
        *("export", "--output", f"out.{form}"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)),
    )
    _, complaint = writer.communicate()
    assert writer.returncode == 1
    assert "Can't write" in complaint and "Traceback" not in complaint
    assert not list(Path().glob("*out*"))


def test_a_backup_is_consistent_while_a_game_is_running(run):
    run("new Ann Bo")
    with start("play", "--game", "1") as writer:
        writer.stdin.write("note x\n" * 500)
        writer.stdin.flush()
        while "Note" not in writer.stdout.readline():
            pass
        run("backup copy.db")
        writer.communicate()
    assert run.json("--db copy.db doctor")["ok"]
    assert run.json("--db copy.db log")["statements"]


AT_THE_LIMITS = {
    "a long line": ("check", "players: A, B\n" + "x" * 30_000_000),
    "a line of prefixes": ("check", "players: A, B\n" + "allow a " * 249),
    "endless statements": ("check", "players: A, B\n" + "note x\n" * 1_000_000),
    "endless players": ("check", "players: " + "a," * 999),
    "a long name": ("check", "players: A, " + "b" * 1900),
    "endless corrections": ("check", "players: A, B\n" + "note x\n" * 9000 + "drop 1\n" * 9000),
    "a big rule file": ("rules check", "#" * 5_000_000),
    "a rule file that extends itself": ("rules check", 'extends = "input.toml"'),
    "deep TOML": ("rules check", "x = " + "[" * 200_000),
    "deep JSON": ("import", '{"games": ' + "[" * 5_000_000),
    "a wide sheet": ("import", "Players,Winner\n" + "a," * 10_000_000),
    "a sheet of errors": ("import", "Players,Winner\n" + "a+b,c\n" * 1_000_000),
}


@pytest.mark.parametrize("case", AT_THE_LIMITS)
def test_what_passes_a_limit_is_refused_within_a_cap_on_memory_and_time(case):
    command, text = AT_THE_LIMITS[case]
    name = "input.toml" if "rules" in command else "input"
    Path(name).write_text(text)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    process = start(*command.split(), name, preexec_fn=cap)
    _, complaint = process.communicate()
    assert process.returncode == 1
    assert "✗" in complaint and "Traceback" not in complaint and len(complaint) < 50_000
