import re
import socket
import subprocess
import sys

import pytest


class Host:
    """`play --phones` in a real process, on loopback."""

    def __init__(self, *arguments, port=None):
        if port is None:
            with socket.create_server(("127.0.0.1", 0)) as spare:
                port = spare.getsockname()[1]
        self.port = port
        command = [
            "play",
            *arguments,
            *([] if "--pad" in arguments else ["--phones"]),
            "--host",
            "127.0.0.1",
            "--port",
            str(port),
        ]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "cheat_ref", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.links = {}
        self.type("")

    def type(self, line):
        """Everything printed up to the answer to this line."""
        self.process.stdin.write(f"{line}\n" * bool(line) + "pause\n")
        self.process.stdin.flush()
        printed = ""
        while "The pause after" not in printed:
            printed += self.process.stdout.readline() or pytest.fail(printed)
        self.links |= dict(re.findall(r"^(\w+): (http\S+)", printed, re.MULTILINE))
        return printed

    def stop(self):
        printed, _ = self.process.communicate(timeout=20)
        assert self.process.returncode == 0 and "Traceback" not in printed
        return printed


@pytest.fixture
def host():
    started = []

    def start(*arguments, **settings):
        started.append(Host(*arguments, **settings))
        return started[-1]

    yield start
    for each in started:
        if each.process.poll() is None:
            each.stop()


@pytest.fixture
def join(browser):
    """A phone for each of a table's links, in their order."""
    errors = []

    def take_seats(table, width=360, height=640, **settings):
        pages = []
        for link in table.links.values():
            screen = {"width": width, "height": height}
            page = browser.new_context(viewport=screen, has_touch=True, **settings).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(link)
            page.locator("#take").tap()
            page.wait_for_selector("#controls:enabled #players > *")
            pages.append(page)
        return pages

    yield take_seats
    for context in browser.contexts:
        context.close()
    assert errors == []
