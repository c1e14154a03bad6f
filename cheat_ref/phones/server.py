"""Running the server on a thread beside the prompt."""

import asyncio
import logging
import threading
from pathlib import Path
from typing import Any, Self

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from cheat_ref.ledger.access import open_ledger
from cheat_ref.phones.address import likeliest_address, listen, own_addresses
from cheat_ref.phones.app import Site
from cheat_ref.phones.hub import Hub

MOST_CONNECTIONS = 128
_IDLE_SECONDS = 10
_EVERY_INTERFACE = ("0.0.0.0", "::")


class _Connection(H11Protocol):
    """uvicorn keeps a connection that never sends a request, and counts it against the rest."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._since = self.loop.time()
        if len(self.connections) > MOST_CONNECTIONS:
            idle = [
                each for each in self.connections if isinstance(each, _Connection) and each.is_idle
            ]
            min(idle, key=lambda each: each._since).transport.close()
        self.loop.call_later(_IDLE_SECONDS, self._close_if_unused)

    @property
    def is_idle(self) -> bool:
        return not self.transport.is_closing() and (
            self.cycle is None or self.cycle.response_complete
        )

    def _close_if_unused(self) -> None:
        if self.cycle is None:
            self.transport.close()


class Phones:
    """Takes its port at once, so that a busy one is found before a game is dealt."""

    def __init__(self, ledger: Path, host: str | None, port: int | None, pause: float) -> None:
        host = host or likeliest_address()
        names = [host]
        if host in _EVERY_INTERFACE:
            names = [likeliest_address(), *own_addresses(), "127.0.0.1"]
        if "127.0.0.1" in names:
            names.append("localhost")
        self._socket = listen(host, port)
        port = self._socket.getsockname()[1]
        suffix = "" if port == 80 else f":{port}"
        self._hosts = [(f"[{name}]" if ":" in name else name.lower()) + suffix for name in names]
        self._ledger = ledger
        self._hub = Hub(pause)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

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

    def link(self, token: str) -> str:
        return f"http://{self._hosts[0]}/s/{token}"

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
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        with open_ledger(self._ledger) as ledger:
            self._hub.use(ledger)
            serving = asyncio.create_task(server.serve([self._socket]))
            await self._hub.watch()  # ends the streams as it returns, or uvicorn would never stop
            server.should_exit = True
            await serving
