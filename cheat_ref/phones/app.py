"""The routes that phones use, and the checks in front of them. All on the server's one thread."""

import asyncio
import json
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from starlette import responses
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cheat_ref.game.statements import Undo
from cheat_ref.game.stored import Seat
from cheat_ref.ledger import phone_seats
from cheat_ref.ledger.phone_seats import PAD
from cheat_ref.phones import pad_messages
from cheat_ref.phones.hub import Hub
from cheat_ref.phones.seat_messages import read_tap, snapshot
from cheat_ref.referee import dispatcher, requests, seats
from cheat_ref.referee.pad import check_from_pad
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.tap_timing import moment
from cheat_ref.support.errors import CheatRefError, LedgerError, Refusal
from cheat_ref.support.templates import template

LARGEST_BODY = 16 * 1024
_BODY_SECONDS = 5
_HEARTBEAT_SECONDS = 5
_COOKIES = {False: "cheat_ref_seat", True: "cheat_ref_pad"}  # by whether it is the pad's
_COOKIE_SECONDS = 30 * 24 * 3600
_PAGE = Path(__file__).parent / "page"
_FILES = ("app.js", "pad.js", "taps.js", "link.js", "board.js", "style.css", "seat.css", "pad.css")
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'self'; img-src data:; frame-ancestors 'none'"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]
_ASK = {
    False: "Ask whoever has the laptop to type: phone YOUR-NAME",
    True: "For a new code, type on the laptop: pad",
}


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
    """A phone has one cookie for a seat and another for the pad, whose routes start with /pad."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def app(self, hosts: Collection[str]) -> ASGIApp:
        routes = [
            Route("/s/{token}", self.invitation, methods=["GET", "POST"]),
            *(Route(f"/{name}", self.file) for name in _FILES),
        ]
        for start in ("", "/pad"):
            routes += (
                Route(start or "/", self.home),
                Route(f"{start}/events", self.events),
                Route(f"{start}/play", self.play, methods=["POST"]),
            )
        site = Starlette(
            routes=routes, exception_handlers={CheatRefError: _refused}, max_body_size=LARGEST_BODY
        )
        return Guard(site, hosts)

    def _seat(self, request: Request, is_pad: bool | None = None) -> Seat | None:
        is_pad = _is_for_the_pad(request) if is_pad is None else is_pad
        cookie, referee = request.cookies.get(_COOKIES[is_pad]), self._hub.referee
        seat = (
            phone_seats.seat_of_cookie(referee.ledger, referee.number, cookie) if cookie else None
        )
        return seat if (seat == PAD) == is_pad and not referee.is_gone else None

    async def file(self, request: Request) -> Response:
        name = request.url.path.lstrip("/")
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        return Response((_PAGE / name).read_bytes(), media_type=kind)

    async def home(self, request: Request) -> Response:
        seat = self._seat(request)
        if seat is not None:
            page = "pad.html" if seat == PAD else "table.html"
            return responses.HTMLResponse((_PAGE / page).read_bytes())
        if _is_for_the_pad(request):
            return _notice("This phone is not the pad", _ASK[True], 403)
        if self._seat(request, is_pad=True):
            return responses.RedirectResponse("/pad", 303)
        return _notice("This phone has no seat", _ASK[False], 403)

    async def invitation(self, request: Request) -> Response:
        """A GET, as from a link preview, only shows a button. The POST takes the seat."""
        referee, token = self._hub.referee, request.path_params["token"]
        ledger, game, names = referee.ledger, referee.number, referee.table.names
        seat, held = phone_seats.seat_of_link(ledger, game, token), self._seat(request)
        if seat == PAD and request.method != "POST":
            return _notice(
                "The referee's pad",
                "This phone will keep the game for everyone.",
                200,
                "Take the pad",
            )
        if seat is not None and request.method != "POST":
            text = f"Only {names[seat]} should tap this."
            if held is not None:
                text += f" This phone has {names[held]}'s seat, and will give it up."
            return _notice(f"{names[seat]}'s seat", text, 200, "Take this seat")
        cookie = seat is not None and phone_seats.use_link(ledger, game, token)
        if not cookie and held is None and not self._seat(request, is_pad=True):
            return _notice("This link has been used", _ASK[False], 410)
        response = responses.RedirectResponse("/pad" if seat == PAD else "/", 303)
        if cookie:
            if held is not None and seat != PAD:
                phone_seats.release(ledger, game, request.cookies[_COOKIES[False]])
            name = _COOKIES[seat == PAD]
            response.set_cookie(name, cookie, _COOKIE_SECONDS, httponly=True, samesite="lax")
            self._hub.wake()
        return response

    async def events(self, request: Request) -> Response:
        if self._seat(request) is None:
            return PlainTextResponse(_ASK[_is_for_the_pad(request)], 403)
        return responses.StreamingResponse(self._stream(request), media_type="text/event-stream")

    async def _stream(self, request: Request) -> AsyncIterator[str]:
        hub, sent = self._hub, None
        cookie = request.cookies[_COOKIES[_is_for_the_pad(request)]]
        yield "retry: 500\n\n"
        with hub.stream(cookie) as is_wanted, suppress(CheatRefError):
            if hub.referee.refresh():
                hub.wake()
            while is_wanted():
                changed = hub.changed
                seat = self._seat(request)  # a seat can be reissued, or move in a rematch
                if seat is None:
                    yield "event: unseated\ndata:\n\n"
                    return
                referee = hub.referee
                own_move = hub.own_moves.get((referee.number, seat))
                latest = (
                    pad_messages.snapshot(referee)
                    if seat == PAD
                    else snapshot(referee, seat, own_move)
                )
                if latest != sent:
                    sent = latest
                    wait = 0 if seat == PAD else seats.seconds_to_wait(referee, seat, hub.pause)
                    yield f"data: {json.dumps({**latest, 'wait': wait, 'pause': hub.pause})}\n\n"
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield "event: alive\ndata:\n\n"

    async def play(self, request: Request) -> Response:
        unseated = JSONResponse({"ok": False, "message": _ASK[_is_for_the_pad(request)]}, 403)
        if self._seat(request) is None:
            return unseated
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                tapped = await request.json()
        except (ValueError, RecursionError, TimeoutError, ClientDisconnect):
            tapped = None
        if not isinstance(tapped, dict):
            return JSONResponse({"ok": False, "message": "The referee couldn't read that."}, 400)
        seat = self._seat(request)  # again, since the body may have been slow
        if seat is None:
            return unseated
        answer = self._take(seat, tapped)
        self._hub.wake()
        return JSONResponse(
            {"ok": True, "moment": moment(self._hub.referee), "answer": [], **answer}
        )

    def _take(self, seat: Seat, sent: dict[str, object]) -> dict[str, list[str]]:
        hub, referee, seen_at = self._hub, self._hub.referee, sent.get("moment")
        if seat == PAD and sent.get("rematch"):
            hub.rematch(seen_at)
            return {}
        if seat == PAD:
            request = pad_messages.read_request(hub.pad, sent)
            replies = dispatcher.act(hub.pad, request, partial(check_from_pad, referee, seen_at))
            answer = pad_messages.answer(replies)
            hub.follow(hub.pad.referee)
            return answer
        request = requests.Tapped(read_tap(sent, seat, len(referee.table.names)))
        tap = seats.SeatsTap(seat, seen_at, hub.own_moves.get((referee.number, seat)), hub.pause)
        list(
            dispatcher.act(Sitting(referee, Reach.STATEMENTS), request, partial(tap.check, referee))
        )
        if not isinstance(request.statement, Undo):
            hub.own_moves[referee.number, seat] = len(referee.record.events)
        return {}


def _is_for_the_pad(request: Request) -> bool:
    return request.url.path.startswith("/pad")


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):  # its advice is about typing, which only the pad can do
        said = {"ok": False, "rule": error.rule, "message": error.message}
        typing = (
            {"advice": error.advice, "way_on": error.way_on} if _is_for_the_pad(request) else {}
        )
        return JSONResponse(said | typing, 409)
    trouble = "Not saved: check the laptop." if isinstance(error, LedgerError) else str(error)
    return JSONResponse({"ok": False, "message": trouble}, 503)


def _notice(heading: str, text: str, status: int, button: str = "") -> Response:
    page = template(_PAGE / "notice.html")
    return responses.HTMLResponse(page.render(heading=heading, text=text, button=button), status)
