"""Computer players at a table with people: their next move, and when to make it."""

import random
from typing import NamedTuple

from cheat_ref.computer.bots import Bot
from cheat_ref.game import statements as said
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.game.view import view
from cheat_ref.ledger.computers import Level
from cheat_ref.referee.dealer import drawn_card
from cheat_ref.referee.offers import awaited
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.referee.tap_timing import check_aim, moment
from cheat_ref.support.dates import now

_PAUSES_FOR_A_SET = 5  # time to find one among the cards just picked up


class Intent(NamedTuple):
    play: Play
    seen_at: str
    pauses: float  # how many of the table's pauses it leaves first
    closes_a_chance: bool = False  # a person could call or discard until it is made

    @property
    def is_answer(self) -> bool:
        return isinstance(self.play, said.Call | said.Believe)


def seated_bot(game: LiveGame, seat: Seat, level: Level, chance: random.Random) -> Bot:
    """One that knows just what this seat has seen."""
    bot = Bot(seat, game.table.pack, chance, level)
    for step in game.steps:
        bot.hear(step)
    bot.look(view(game.table, seat).cards)
    return bot


class Opponents:
    """The same table always gets the same move, so the prompt and the phones' server agree."""

    def __init__(self) -> None:
        self._last: tuple[object, Intent | None] = None, None

    def intent(self, referee: Referee) -> Intent | None:
        """None if it is for a person to move."""
        record = referee.record
        if not (record.computers and record.concealed) or referee.table.over or referee.is_gone:
            return None
        if self._last[0] is not referee.table:
            self._last = referee.table, _decide(referee)
        return self._last[1]

    def is_due(self, referee: Referee, pause: float) -> bool:
        intent, record = self.intent(referee), referee.record
        if intent is None:
            return False
        last = record.events[-1] if record.events else None
        is_corrected = last is not None and isinstance(last.said, said.Correction)
        waited = abs((now() - (last.at if last else record.at)).total_seconds())
        return waited >= pause * (2 if is_corrected else intent.pauses)  # there may be more to undo

    def move(self, referee: Referee) -> Ruling:
        intent = self.intent(referee)
        assert intent is not None
        self._last = None, None
        return referee.rule_on(intent.play, lambda: check_aim(referee, None, intent.seen_at))


def _decide(referee: Referee) -> Intent | None:
    table, computers, seen_at = referee.table, referee.record.computers, moment(referee)
    opening, public = referee.record.opening, referee.view()
    claims = sum(isinstance(step.play, said.Claim) for step in referee.game.steps)
    secret = opening.secret or opening.seed

    def bot(seat: Seat, about: object) -> Bot:
        chance = random.Random(f"{secret}/{seat}/{about}")
        return seated_bot(referee.game, seat, computers[seat], chance)

    if table.challenge:
        is_theirs = table.challenge.seat in computers
        return Intent(drawn_card(table), seen_at, 0.3) if is_theirs else None
    for seat in computers:
        if sets := referee.offer(seat).discards:
            return Intent(said.Discard(seat, sets[0]), seen_at, 0.3)
    for seat in filter(computers.__contains__, public.callers):
        offer = referee.offer(seat)
        answer = bot(seat, claims).answer(public, offer)
        is_bet = isinstance(answer, said.Believe)
        if answer and offer.allows(answer):
            return Intent(answer, seen_at, 1 if is_bet else 0.5)
    takers = public.takers if table.options.discards == "after-pickup" else ()
    is_awaited = any(seat not in computers for seat in (*public.callers, *takers))
    if awaited(table) == "last call":
        return Intent(said.Stands(), seen_at, 2 if is_awaited else 0.5, is_awaited)
    if table.turn is None or table.turn not in computers:
        return None
    play = bot(table.turn, len(referee.record.events)).take_turn(public, referee.offer(table.turn))
    has_a_set = any(referee.offer(seat).discards for seat in takers if seat not in computers)
    pauses = _PAUSES_FOR_A_SET if has_a_set else 1 if is_awaited else 0.5
    return Intent(play, seen_at, pauses, is_awaited) if play else None
