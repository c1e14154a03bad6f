"""The routes that phones use, and the checks in front of them. All on the server's one thread."""

import asyncio
import json
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from pathlib import Path

from starlette import responses
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cheat_ref.game.stored import Seat
from cheat_ref.ledger import phone_seats
from cheat_ref.phones.hub import Hub
from cheat_ref.phones.messages import read_tap, snapshot
from cheat_ref.referee import seats
from cheat_ref.support.errors import CheatRefError, LedgerError, Refusal
from cheat_ref.support.templates import template

LARGEST_BODY = 16 * 1024
_BODY_SECONDS = 5
_HEARTBEAT_SECONDS = 5
_COOKIE = "cheat_ref_seat"
_COOKIE_SECONDS = 30 * 24 * 3600
_PAGE = Path(__file__).parent / "page"
_FILES = {"app.js": "text/javascript", "style.css": "text/css"}
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'self'; img-src data:; frame-ancestors 'none'"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]
_NO_SEAT = "Ask whoever has the laptop to type: phone YOUR-NAME"


class Guard:
    """Refuses a foreign Host or Origin."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        await (self._refusal(Headers(scope=scope)) or self._app)(scope, receive, with_headers)

    def _refusal(self, headers: Headers) -> Response | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return PlainTextResponse("Unknown host.", 400)
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("Requests from other sites are refused.", 403)
        return None


class Site:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def app(self, hosts: Collection[str]) -> ASGIApp:
        routes = [
            Route("/", self.home),
            Route("/s/{token}", self.invitation, methods=["GET", "POST"]),
            Route("/events", self.events),
            Route("/play", self.play, methods=["POST"]),
            *(Route(f"/{name}", self.file) for name in _FILES),
        ]
        site = Starlette(
            routes=routes, exception_handlers={CheatRefError: _refused}, max_body_size=LARGEST_BODY
        )
        return Guard(site, hosts)

    def _seat(self, request: Request) -> Seat | None:
        cookie, referee = request.cookies.get(_COOKIE), self._hub.referee
        return (
            phone_seats.seat_of_cookie(referee.ledger, referee.number, cookie) if cookie else None
        )

    async def file(self, request: Request) -> Response:
        name = request.url.path.lstrip("/")
        return Response((_PAGE / name).read_bytes(), media_type=_FILES[name])

    async def home(self, request: Request) -> Response:
        if self._seat(request) is None:
            return _notice("This phone has no seat", _NO_SEAT, 403)
        return responses.HTMLResponse((_PAGE / "table.html").read_bytes())

    async def invitation(self, request: Request) -> Response:
        """A GET, as from a link preview, only shows a button. The POST takes the seat."""
        referee, token = self._hub.referee, request.path_params["token"]
        seat = phone_seats.seat_of_link(referee.ledger, referee.number, token)
        if seat is not None and request.method != "POST":
            name = referee.table.names[seat]
            return _notice(f"{name}'s seat", f"Only {name} should tap this.", 200, offers_seat=True)
        cookie = seat is not None and phone_seats.use_link(referee.ledger, referee.number, token)
        if not cookie and self._seat(request) is None:
            return _notice("This link has been used", _NO_SEAT, 410)
        response = responses.RedirectResponse("/", 303)
        if cookie:
            response.set_cookie(_COOKIE, cookie, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return response

    async def events(self, request: Request) -> Response:
        seat = self._seat(request)
        if seat is None:
            return PlainTextResponse(_NO_SEAT, 403)
        return responses.StreamingResponse(self._stream(request), media_type="text/event-stream")

    async def _stream(self, request: Request) -> AsyncIterator[str]:
        hub, sent = self._hub, None
        yield "retry: 500\n\n"
        with hub.stream(request.cookies[_COOKIE]) as is_wanted, suppress(CheatRefError):
            while is_wanted():
                changed = hub.changed
                seat = self._seat(request)  # a seat can be reissued, or move in a rematch
                if seat is None:
                    yield "event: unseated\ndata:\n\n"
                    return
                latest = snapshot(hub.referee, seat)
                if latest != sent:
                    sent = latest
                    wait = seats.seconds_to_wait(hub.referee, seat, hub.pause)
                    yield f"data: {json.dumps({**latest, 'wait': wait, 'pause': hub.pause})}\n\n"
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield "event: alive\ndata:\n\n"

    async def play(self, request: Request) -> Response:
        if self._seat(request) is None:
            return JSONResponse({"ok": False, "message": _NO_SEAT}, 403)
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                tapped = await request.json()
        except (ValueError, RecursionError, TimeoutError, ClientDisconnect):
            return JSONResponse({"ok": False, "message": "The referee couldn't read that."}, 400)
        seat = self._seat(request)  # again, since the body may have been slow
        if seat is None:
            return JSONResponse({"ok": False, "message": _NO_SEAT}, 403)
        referee = self._hub.referee
        play, seen_at = read_tap(tapped, seat, len(referee.table.names))
        seats.play_from(referee, seat, play, seen_at, self._hub.pause)
        self._hub.wake()
        return JSONResponse({"ok": True})


async def _refused(_: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):  # its advice is about typing, which is no help on a phone
        return JSONResponse({"ok": False, "rule": error.rule, "message": error.message}, 409)
    trouble = "Not saved: check the laptop." if isinstance(error, LedgerError) else str(error)
    return JSONResponse({"ok": False, "message": trouble}, 503)


def _notice(heading: str, text: str, status: int, offers_seat: bool = False) -> Response:
    page = template(_PAGE / "notice.html")
    return responses.HTMLResponse(
        page.render(heading=heading, text=text, offers_seat=offers_seat), status
    )
