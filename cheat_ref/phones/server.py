"""Finding the laptop's address, and serving on it from a thread beside the prompt."""

import asyncio
import errno
import logging
import re
import socket
import sys
import threading
import time
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Any, Self

import ifaddr
import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from cheat_ref.ledger.access import open_ledger
from cheat_ref.ledger.phone_seats import Phone
from cheat_ref.phones.app import Site
from cheat_ref.phones.hub import Hub
from cheat_ref.phones.sealing import as_text
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import as_argument, quoted, truthy

MOST_CONNECTIONS = 128
_IDLE_SECONDS = 10
_KEEP_ALIVE_SECONDS = 120  # iOS sends a POST down a connection that has just been closed
_ADDRESS_SECONDS = 3
_EVERY_INTERFACE = ("0.0.0.0", "::")
USUAL_PORT = 8452
_SPARE_PORTS = 10
_NOT_THE_WIFI = re.compile(
    r"^lo\d*$|loopback|docker|veth|br-|bridge\d|virbr|vmnet|vbox|tun|tap|wg|tailscale|zt|vpn|wsl"
    r"|(?<!direct )(?<!hyper-v )virtual",  # Windows' own hotspot is a Wi-Fi Direct Virtual Adapter
    re.IGNORECASE,
)
_HOME = IPv4Network("192.168.0.0/16")
_INTERNAL = IPv4Network("192.0.0.0/24")  # macOS takes one of these on an IPv6-only network


def own_addresses() -> list[str]:
    """Where a phone could reach this machine, the likeliest first. Nothing is sent out."""
    found = [
        (IPv4Address(ip.ip), "hyper-v" in adapter.nice_name.lower())
        for adapter in ifaddr.get_adapters()
        if not _NOT_THE_WIFI.search(adapter.nice_name)
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    # Hyper-V's external switch is the real network, and its others are not.
    found.sort(key=lambda each: (each[1], each[0] not in _HOME, not each[0].is_private))
    usable = (ip for ip, _ in found if not (ip.is_loopback or ip.is_link_local or ip in _INTERNAL))
    return [str(ip) for ip in usable if sys.platform != "win32" or _is_connected(ip)]


def _is_connected(address: IPv4Address) -> bool:
    """Windows lists an unplugged adapter's old address, but won't bind to it."""
    with suppress(OSError), socket.socket() as probe:
        probe.bind((str(address), 0))
        return True
    return False


def likeliest_address() -> str:
    addresses = own_addresses()
    if not addresses:
        advice = "Join a Wi-Fi network or a phone's hotspot (it needs no internet), or use --host."
        raise BadInput("This laptop is on no network, so phones can't reach it.", advice)
    return addresses[0]


def listen(host: str, port: int | None) -> socket.socket:
    """The usual port is the same each time, so that phones find a restarted referee."""
    ports = range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]
    for each in ports:
        listener = socket.socket(
            socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP
        )
        if sys.platform != "win32":  # there, this would let two programs share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, each))
            listener.listen()
        except (OSError, ValueError, TypeError) as error:
            listener.close()
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                advice = "Leave --host out, or give one of this laptop's own addresses."
                raise BadInput(f"Can't listen on {quoted(host)}.", advice) from None
        else:
            return listener
    advice = "Close any other `play --phones`, or choose another port with --port N."
    raise BadInput(f"Port {ports[0]} is in use, or not allowed.", advice)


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
        self.game, self.pause = 0, pause
        given = {"--host": host, "--advertise": advertise, "--port": port}
        self.flags = "".join(
            f" {flag} {as_argument(str(each))}" for flag, each in given.items() if each
        )
        self._listen()

    def _listen(self) -> None:
        self._bound = host = self._host or likeliest_address()
        names = truthy([self._advertise, host])
        if host in _EVERY_INTERFACE:
            names = [self._advertise or likeliest_address(), *own_addresses(), "127.0.0.1"]
        if "127.0.0.1" in names:
            names.append("localhost")
        self.other_addresses = [] if self._host else [a for a in own_addresses() if a != host]
        self._socket = listen(host, self._port)
        port = self._socket.getsockname()[1]
        suffix = "" if port == 80 else f":{port}"
        self._hosts = [(f"[{name}]" if ":" in name else name.lower()) + suffix for name in names]
        self.origin = self._hosts[0]
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._closing = threading.Event()
        self._looked_at, self._has_moved = time.monotonic(), False

    def has_moved(self) -> bool:
        """Whether the laptop has left the network that it was found on, and is on another."""
        if not self._host and time.monotonic() - self._looked_at > _ADDRESS_SECONDS:
            addresses, self._looked_at = own_addresses(), time.monotonic()
            self._has_moved = bool(addresses) and self._bound not in addresses
        return self._has_moved

    def move(self) -> None:
        self.__exit__()
        self._listen()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(3)
        self._socket.close()

    def follow(self, game: int) -> None:
        self.game = game
        if self._thread.ident is None:
            self._thread.start()

    def link(self, phone: Phone) -> str:
        """A browser never sends what follows the #."""
        return f"http://{self.origin}/s/{phone.id}#{as_text(phone.link_key)}"

    def _run(self) -> None:
        # On Windows the usual loop stops listening after one failed accept: CPython issue 93821.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with runner, open_ledger(self._ledger) as ledger:
            runner.run(self._serve(Hub(ledger, self, self._closing)))

    async def _serve(self, hub: Hub) -> None:
        # Its log would print seat links over the prompt.
        logging.getLogger("uvicorn").addHandler(logging.NullHandler())
        config = uvicorn.Config(
            Site(hub, self._hosts),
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
        serving = asyncio.create_task(server.serve([self._socket]))
        await hub.watch()  # ends the streams as it returns, or uvicorn would never stop
        server.should_exit = True
        await serving
