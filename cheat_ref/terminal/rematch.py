"""`again` and `redeal`: each takes `[RULES] [KEY=VALUE…] [WORD…] [+NAME…] [-NAME…]`."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from cheat_ref import openings
from cheat_ref.errors import BadInput, Refusal
from cheat_ref.game.outcomes import Claimed
from cheat_ref.game.rules import AT_SET_UP
from cheat_ref.game.statements import Abandon, Note
from cheat_ref.ledger import phone_seats
from cheat_ref.ledger.records import Opening, Record
from cheat_ref.referee import Referee
from cheat_ref.rules import library
from cheat_ref.rules.settings import read_settings
from cheat_ref.terminal import announcements
from cheat_ref.terminal.screen import show

if TYPE_CHECKING:
    from cheat_ref.terminal.sitting import Sitting

WORDS = ("friendly", "scored", "virtual", "real")


def again(sitting: Sitting, text: str) -> None:
    earlier = sitting.referee
    _start(sitting, _opening(earlier.record, text, rotate=True))
    announcements.mention_kept(sitting.ledger, earlier.number)


def redeal(sitting: Sitting, text: str) -> None:
    earlier = sitting.referee
    outcomes = (outcome for each in earlier.history for outcome in each)
    if earlier.table.over or any(isinstance(outcome, Claimed) for outcome in outcomes):
        raise BadInput("It is too late to redeal.", "For a new game: again")
    opening = _opening(earlier.record, text, rotate=False)
    _start(sitting, replace(opening, played=earlier.record.played))
    earlier.rule_on(Note(f"Redealt as game {sitting.referee.number}."))
    earlier.rule_on(Abandon())


def _opening(record: Record, text: str, rotate: bool) -> Opening:
    first, *changes = re.split(r"(?:^|\s+)(?=[+-])", text)
    words = first.lower().split()
    name = " ".join(w for w in first.split() if w.lower() not in WORDS and "=" not in w)
    try:
        rules = library.load(name) if name else openings.same_rules(record)
    except Refusal as refusal:
        refusal.advice = f"{refusal.advice} To add a player: +{name}".strip()
        raise
    settings = read_settings(word for word in first.split() if "=" in word)
    joining, leaving = ([c[1:].strip(" ,") for c in changes if c[0] == sign] for sign in "+-")
    seating = openings.next_seating(record, joining, leaving, rotate=rotate)
    return openings.dealt(
        replace(seating, virtual="virtual" in words or (record.virtual and "real" not in words)),
        rules.changed(settings, AT_SET_UP),
        friendly="friendly" in words or (record.friendly and "scored" not in words),
    )


def _start(sitting: Sitting, opening: Opening) -> None:
    ledger, earlier = sitting.ledger, sitting.referee
    remarks = announcements.newcomers(ledger, [player.name for player in opening.players])
    sitting.referee, sitting.refusal = Referee.start(ledger, opening), None
    show("")
    is_new = opening.rules.options != earlier.table.options
    announcements.show_deal(sitting.referee, remarks, with_rules=is_new)
    if sitting.phones:
        phone_seats.carry_over(ledger, earlier.number, sitting.referee.number)
        sitting.seat_phones()
