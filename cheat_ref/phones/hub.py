"""The server's own referee: what each phone is shown, and what becomes of its taps."""

import asyncio
import json
import secrets
from contextlib import suppress
from itertools import count
from threading import Event
from typing import Any, NamedTuple

from cheat_ref.computer.opponents import Opponents
from cheat_ref.ledger import phone_seats
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.phone_seats import PAD, Phone
from cheat_ref.phones import pad_messages, pad_taps, seat_messages
from cheat_ref.phones.sealing import padded, sealed
from cheat_ref.phones.table_message import board
from cheat_ref.referee import seats
from cheat_ref.referee.joined_phones import PhoneServer
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.sitting import Reach, Sitting
from cheat_ref.referee.tap_timing import moment
from cheat_ref.support.errors import BadInput, CheatRefError, LedgerError, Refusal

_POLL_SECONDS = 0.015
_OWN_PART = 8192  # bytes: enough for any hand, so that all are alike in length


class PhoneView(NamedTuple):
    table: str  # as JSON, which is the same for every phone
    own: dict[str, Any]


class Hub:
    """It is used only on the server's thread. The prompt's sets the server's game and pause."""

    def __init__(self, ledger: Ledger, server: PhoneServer, closing: Event) -> None:
        self.ledger, self._server, self.closing = ledger, server, closing
        self.changed = asyncio.Event()
        self._pad: Sitting | None = None
        self._opened = 0
        self._opponents = Opponents()
        self._answers: dict[str, dict[str, Any]] = {}  # to each phone's last tap
        self._board: str | None = None
        self._run, self._serials = secrets.token_hex(4), count()

    @property
    def pad(self) -> Sitting:
        game = self._server.game
        if self._pad is None or self._opened != game:
            self._pad, self._opened = Sitting(Referee(self.ledger, game), Reach.TABLE), game
            self.wake()
        return self._pad

    def phone(self, phone_id: str) -> Phone | None:
        referee = self.pad.referee
        if referee.refresh():
            self.wake()
        return phone_seats.phone_with(self.ledger, phone_id, referee.number, self._server.origin)

    def view(self, phone: Phone) -> PhoneView:
        referee = self.pad.referee
        own: dict[str, Any] = {"tap": phone.last_tap, "answer": self._answers.get(phone.id)}
        if phone.seat is None or referee.is_gone:
            return PhoneView("null", own)
        self._board = self._board or json.dumps(board(referee))
        if phone.seat == PAD:
            return PhoneView(self._board, own | pad_messages.own_view(referee))
        return PhoneView(self._board, own | seat_messages.own_view(referee, phone.seat))

    def sealed(self, phone: Phone, view: PhoneView) -> str:
        """Views come both in a stream and in answer to taps, so each has a serial number."""
        assert phone.key is not None
        wait = 0.0
        if phone.seat is not None and phone.seat != PAD and view.table != "null":
            wait = seats.seconds_to_wait(self.pad.referee, phone.seat, self._server.pause)
        own = view.own | {"wait": wait, "run": self._run, "serial": next(self._serials)}
        text = f'{{"table": {view.table}, "own": {padded(json.dumps(own), _OWN_PART)}}}'
        return sealed(phone.key, "view", text)

    def take(self, phone: Phone, tap: dict[str, Any]) -> None:
        """Its number is stored first, so that not even a crash lets it be taken twice."""
        phone_seats.store(self.ledger, phone)
        try:
            answer = {"ok": True, **self._answer(phone, tap)}
        except Refusal as refusal:
            answer = {"ok": False, "rule": refusal.rule, "message": refusal.message}
            if phone.seat == PAD:  # advice is about typing, which only the pad can do
                answer |= {"advice": refusal.advice, "way_on": refusal.way_on}
        except LedgerError:
            answer = {"ok": False, "message": "Not saved: check the laptop."}
        self._answers[phone.id] = answer | {"moment": moment(self.pad.referee)}
        self.wake()

    def _answer(self, phone: Phone, tap: dict[str, Any]) -> dict[str, Any]:
        pad = self.pad
        if tap.get("kind") == "give up":
            phone_seats.release(self.ledger, phone)
        elif phone.seat is None:
            raise BadInput("You are not in this game.")
        elif phone.seat != PAD:
            seat_messages.take(pad.referee, phone.seat, tap, self._server.pause)
        else:
            try:
                return pad_taps.take(pad, tap)
            finally:
                if pad.referee.number != self._opened:  # the prompt will follow
                    phone_seats.serve(self.ledger, pad.referee.number, self._server.origin)
                    self._server.game = self._opened = pad.referee.number
        return {}

    def wake(self) -> None:
        self._board = None
        self.changed.set()
        self.changed = asyncio.Event()

    async def watch(self) -> None:
        """The ledger is the only go-between, so the prompt and other processes are seen alike."""
        while not self.closing.is_set():
            with suppress(CheatRefError):  # the prompt reports trouble with the ledger
                referee = self.pad.referee
                if referee.refresh():
                    self.wake()
                elif self._opponents.is_due(referee, self._server.pause):
                    self._opponents.move(referee)
                    self.wake()
                referee.news.clear()
                referee.outside_change = ""  # a tap names the table that it was aimed at
            await asyncio.sleep(_POLL_SECONDS)
        self.wake()
