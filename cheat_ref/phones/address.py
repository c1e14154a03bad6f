"""Finding the laptop's address from its interfaces, and listening on it. Nothing is sent out."""

import errno
import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import quoted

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
    """Where a phone could reach this machine, the likeliest first."""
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
