"""Running the server on a thread beside the prompt."""

import asyncio
import logging
import threading
import time
from pathlib import Path
from typing import Any, Self

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.phone_seats import Phone
from cheat_ref.phones.address import likeliest_address, listen, own_addresses
from cheat_ref.phones.app import Site
from cheat_ref.phones.hub import Hub
from cheat_ref.phones.sealing import as_text
from cheat_ref.support.text import as_argument, truthy

MOST_CONNECTIONS = 128
_IDLE_SECONDS = 10
_KEEP_ALIVE_SECONDS = 120  # iOS sends a POST down a connection that has just been closed
_ADDRESS_SECONDS = 3
_EVERY_INTERFACE = ("0.0.0.0", "::")


class _Connection(H11Protocol):
    """uvicorn keeps a connection that sends nothing or reads nothing, however many there are."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._since = self.loop.time()
        others = [each for each in self.connections if isinstance(each, _Connection)]
        if len(others) > MOST_CONNECTIONS and (spare := [e for e in others if not e.is_a_stream]):
            oldest = min(spare, key=lambda each: each._since)
            self.connections.discard(oldest)
            oldest.transport.abort()  # closing would wait for it to read what it asked for
        self.loop.call_later(_IDLE_SECONDS, self._abort_if_stalled)

    @property
    def is_a_stream(self) -> bool:
        """Only a phone with a seat is sent one."""
        cycle = self.cycle
        is_open = cycle is not None and cycle.response_started and not cycle.response_complete
        return is_open and cycle.scope["path"].startswith("/events/") and not self.flow.write_paused

    def _abort_if_stalled(self) -> None:
        if self.cycle is None or self.transport.get_write_buffer_size():
            self.transport.abort()
        elif not self.transport.is_closing():
            self.loop.call_later(_IDLE_SECONDS, self._abort_if_stalled)


class Phones:
    """Takes its port at once, so that a busy one is found before a game is dealt."""

    def __init__(
        self, ledger: Path, host: str | None, advertise: str | None, port: int | None, pause: float
    ) -> None:
        self._ledger, self._host, self._advertise, self._port = ledger, host, advertise, port
        given = {"--host": host, "--advertise": advertise, "--port": port}
        self.flags = "".join(
            f" {flag} {as_argument(str(each))}" for flag, each in given.items() if each
        )
        self._listen(pause)

    def _listen(self, pause: float) -> None:
        self._bound = host = self._host or likeliest_address()
        names = [host]
        if host in _EVERY_INTERFACE:
            names = [self._advertise or likeliest_address(), *own_addresses(), "127.0.0.1"]
        names = [*truthy([self._advertise]), *names]
        if "127.0.0.1" in names:
            names.append("localhost")
        self.other_addresses = [] if self._host else [a for a in own_addresses() if a != host]
        self._socket = listen(host, self._port)
        port = self._socket.getsockname()[1]
        suffix = "" if port == 80 else f":{port}"
        self._hosts = [(f"[{name}]" if ":" in name else name.lower()) + suffix for name in names]
        self.origin = self._hosts[0]
        self._hub = Hub(pause, self.origin)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._looked_at, self._has_moved = time.monotonic(), False

    def _run(self) -> None:
        # On Windows the usual loop stops listening after one failed accept: CPython issue 93821.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    def has_moved(self) -> bool:
        """Whether the laptop has left the network that it was found on, and is on another."""
        if not self._host and time.monotonic() - self._looked_at > _ADDRESS_SECONDS:
            addresses, self._looked_at = own_addresses(), time.monotonic()
            self._has_moved = bool(addresses) and self._bound not in addresses
        return self._has_moved

    def move(self) -> None:
        self.__exit__()
        self._listen(self.pause)

    @property
    def game(self) -> int:
        return self._hub.game

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hub.closing = True
        if self._thread.is_alive():
            self._thread.join(3)
        self._socket.close()

    @property
    def pause(self) -> float:
        return self._hub.pause

    @pause.setter
    def pause(self, seconds: float) -> None:
        self._hub.pause = seconds

    def follow(self, game: int) -> None:
        self._hub.game = game
        if self._thread.ident is None:
            self._thread.start()

    def link(self, phone: Phone) -> str:
        """A browser never sends what follows the #."""
        return f"http://{self.origin}/s/{phone.id}#{as_text(phone.link_key)}"

    async def _serve(self) -> None:
        # Its log would print seat links over the prompt.
        logging.getLogger("uvicorn").addHandler(logging.NullHandler())
        config = uvicorn.Config(
            Site(self._hub).app(self._hosts),
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        with open_ledger(self._ledger) as ledger:
            self._hub.use(ledger)
            serving = asyncio.create_task(server.serve([self._socket]))
            await self._hub.watch()  # ends the streams as it returns, or uvicorn would never stop
            server.should_exit = True
            await serving
