"""The real program in a real pseudo-terminal, read through a terminal emulator."""

import os
import sys
import time

import pexpect
import pyte


class _Screen(pyte.Screen):
    """pyte has no alternate screen, and private screens rest on it."""

    def set_mode(self, *modes, **kwargs):
        if 1049 in modes:
            self._main = (dict(self.buffer), self.cursor.x, self.cursor.y)
            self.buffer.clear()
        super().set_mode(*modes, **kwargs)

    def reset_mode(self, *modes, **kwargs):
        if 1049 in modes:
            self.buffer.clear()
            self.buffer.update(self._main[0])
            self.cursor.x, self.cursor.y = self._main[1:]
        super().reset_mode(*modes, **kwargs)


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, env=()):
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "NO_COLOR")}
        self.screen = _Screen(columns, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "cheat_ref", *arguments],
            env={**inherited, "TERM": "xterm-256color", "PYTHONUTF8": "1", **dict(env)},
            dimensions=(rows, columns),
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def read(self, seconds):
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def wait_for(self, wanted):
        """Until the screen shows this text, or satisfies this function, and then goes quiet."""
        shows = wanted if callable(wanted) else lambda text: wanted in text
        deadline = time.monotonic() + 30
        while not shows(self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} in:\n{self.text}"
            self.read(0.05)
        while self.read(0.05):
            pass
        return self.text

    def type(self, line, then):
        self.child.send(line + "\r")
        return self.wait_for(then)

    def finish(self):
        while self.child.isalive():
            self.read(0.05)
        while self.read(0.01):
            pass
        self.child.close()
        return self.child.exitstatus
