"""The routes that phones use, and the checks in front of them. All on the server's one thread."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from cheat_ref.ledger import phone_seats
from cheat_ref.ledger.phone_seats import PAD, Phone
from cheat_ref.phones.hub import Hub
from cheat_ref.phones.sealing import Purpose, agreed_key, as_bytes, as_text, opened, sealed
from cheat_ref.support.errors import CheatRefError
from cheat_ref.support.templates import template

LARGEST_BODY = 16 * 1024
_BODY_SECONDS = 5
_HEARTBEAT_SECONDS = 5
_STREAMS_PER_PHONE = 3  # a sleeping phone leaves dead ones behind, so the oldest gives way
_UNSEATED = "event: unseated\ndata:\n\n"
_PAGE = Path(__file__).parent / "page"
_PAGES = (("/", "seat.html"), ("/pad", "pad.html"), ("/s/{phone}", "join.html"))
_KINDS = {".css": "text/css", ".js": "text/javascript"}
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'self'; img-src data:; frame-ancestors 'none'"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Site:
    """The pages are the same for everyone. All else is sealed, and names its phone in the path."""

    def __init__(self, hub: Hub, hosts: Collection[str]) -> None:
        self._hub, self._hosts = hub, hosts
        self._hellos: dict[str, int] = defaultdict(int)
        self._streams: dict[str, list[object]] = defaultdict(list)
        routes = [
            *(Route(path, HTMLResponse(template(_PAGE / name).render())) for path, name in _PAGES),
            *(_file_route(path) for path in _PAGE.iterdir() if path.suffix in _KINDS),
            Route("/join/{phone}", self.join, methods=["POST"]),
            Route("/events/{phone}/{hello}", self.events),
            Route("/play/{phone}", self.play, methods=["POST"]),
        ]
        self._routes = Starlette(
            routes=routes, exception_handlers={CheatRefError: _busy}, max_body_size=LARGEST_BODY
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        await (self._refusal(Headers(scope=scope)) or self._routes)(scope, receive, with_headers)

    def _refusal(self, headers: Headers) -> Response | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return PlainTextResponse("Unknown host.", 400)
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("Requests from other sites are refused.", 403)
        return None

    async def _heard(self, request: Request, purpose: Purpose) -> tuple[Phone, dict[str, Any]]:
        """Refuses what its phone did not seal."""
        body = b""
        with suppress(TimeoutError, ClientDisconnect):
            async with asyncio.timeout(_BODY_SECONDS):
                body = await request.body()
        if (phone := self._hub.phone(request.path_params["phone"])) is None:
            raise HTTPException(410)
        key = phone.link_key if purpose == "join" else phone.key
        if (said := opened(key, purpose, body.decode("latin-1"))) is None:
            raise HTTPException(403)
        return phone, said

    async def join(self, request: Request) -> Response:
        """With no public key, it only asks whose link it is. The first key to come takes it."""
        phone, said = await self._heard(request, "join")
        try:
            public = as_bytes(said["public"]) if "public" in said else None
            if public and phone.key is None:
                own = X25519PrivateKey.generate()
                keys = public, own.public_key().public_bytes_raw(), agreed_key(own, public)
                phone = phone._replace(own_public=keys[0], laptop_public=keys[1], key=keys[2])
                phone_seats.store(self._hub.ledger, phone)
                self._hub.wake()
        except ValueError:
            raise HTTPException(400) from None
        if phone.own_public not in (None, public):
            raise HTTPException(410)
        ours = as_text(phone.laptop_public or b"")
        welcome = {"name": phone.name, "is_pad": phone.seat == PAD, "public": ours}
        return PlainTextResponse(sealed(phone.link_key, "welcome", json.dumps(welcome)))

    async def events(self, request: Request) -> Response:
        phone = self._hub.phone(request.path_params["phone"])
        if phone is None:  # a page can't read the status of a stream
            return Response(_UNSEATED, media_type="text/event-stream")
        number = _number_in(opened(phone.key, "listen", request.path_params["hello"]) or {})
        if number <= self._hellos[phone.id]:  # a listener's copy would push the phone's own out
            raise HTTPException(403)
        self._hellos[phone.id] = number
        return StreamingResponse(self._stream(phone.id), media_type="text/event-stream")

    async def _stream(self, phone_id: str) -> AsyncIterator[str]:
        hub, sent = self._hub, None
        ticket, open_streams = object(), self._streams[phone_id]
        open_streams.append(ticket)
        if len(open_streams) > _STREAMS_PER_PHONE:
            del open_streams[0]
            hub.wake()
        try:
            while ticket in open_streams and not hub.closing.is_set():
                changed = hub.changed
                if (phone := hub.phone(phone_id)) is None:
                    yield _UNSEATED
                    return
                if (latest := hub.view(phone)) != sent:
                    sent = latest
                    yield f"data: {hub.sealed(phone, latest)}\n\n"
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield "event: alive\ndata:\n\n"
        except CheatRefError:  # the page will ask for another
            return
        finally:
            with suppress(ValueError):
                open_streams.remove(ticket)

    async def play(self, request: Request) -> Response:
        """Taps are numbered. The last may come again, and is answered again but not taken."""
        phone, tap = await self._heard(request, "tap")
        number = _number_in(tap)
        if number < phone.last_tap or not number:
            raise HTTPException(409)
        if number > phone.last_tap:
            phone = phone._replace(last_tap=number)
            self._hub.take(phone, tap)
        phone = self._hub.phone(phone.id) or phone
        return PlainTextResponse(self._hub.sealed(phone, self._hub.view(phone)))


def _number_in(message: dict[str, Any]) -> int:
    number = message.get("number")
    return number if type(number) is int and 0 < number < 2**53 else 0


def _file_route(path: Path) -> Route:
    return Route(f"/{path.name}", Response(path.read_bytes(), media_type=_KINDS[path.suffix]))


async def _busy(request: Request, error: Exception) -> Response:
    return PlainTextResponse("The ledger can't be used just now.", 503)
