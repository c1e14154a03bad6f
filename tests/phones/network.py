"""A bad network on loopback, which also keeps all that crosses it."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class Network:
    """It stands at 127.0.0.2, on the table's own port, so the table must advertise that address."""

    ADDRESS = "127.0.0.2"

    def __init__(self, port):
        self.port, self.delay = port, 0
        self.lost_requests = self.lost_answers = 0  # of the POSTs to come
        self.streams_are_held = False
        self.traffic = []  # for each connection: what went up, and what came down
        self._listener = socket.create_server((self.ADDRESS, port))
        self._start(self._accept)

    def _start(self, work, *arguments):
        threading.Thread(target=work, args=arguments, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._start(self._carry, self._listener.accept()[0])

    def _carry(self, phone):
        up, down, state = bytearray(), bytearray(), {"fate": "", "is_stream": False}
        self.traffic.append((up, down))

        def goes_up(data):
            if data.startswith((b"POST", b"GET")):
                state.update(fate=self._fate(data), is_stream=data.startswith(b"GET /events"))
            return state["fate"] != "request"

        def comes_down(_):
            while state["is_stream"] and self.streams_are_held:
                time.sleep(0.02)
            return state["fate"] != "answer"

        with suppress(OSError), phone, socket.create_connection(("127.0.0.1", self.port)) as laptop:
            self._start(self._pump, laptop, phone, down, comes_down)
            self._pump(phone, laptop, up, goes_up)

    def _fate(self, data):
        if data.startswith(b"POST") and self.lost_requests:
            self.lost_requests -= 1
            return "request"
        if data.startswith(b"POST") and self.lost_answers:
            self.lost_answers -= 1
            return "answer"
        return ""

    def _pump(self, source, target, kept, arrives):
        """Half of the delay is in each direction. What is lost is lost without a word."""
        waiting = SimpleQueue()

        def read():
            with suppress(OSError):
                while data := source.recv(65536):
                    waiting.put((time.monotonic() + self.delay / 2, data))
            waiting.put((0, b""))

        self._start(read)
        with suppress(OSError):
            for due, data in iter(waiting.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                kept += data
                if arrives(data):
                    target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)
