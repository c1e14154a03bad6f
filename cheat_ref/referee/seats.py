"""Playing from one seat, on a screen that may be a moment behind the table."""

from cheat_ref.game import outcomes as did
from cheat_ref.game import statements as said
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat
from cheat_ref.ledger.records import Event
from cheat_ref.referee import dealer
from cheat_ref.referee.referee import Referee, Ruling
from cheat_ref.support.dates import now
from cheat_ref.support.errors import Refusal

_BYSTANDING = (did.Noted, did.Fouled, did.Believed, did.Peeked)


def _changes_the_table(event: Event) -> bool:
    outcomes = [outcome for ruled in event.ruled for outcome in ruled.outcomes]
    return not outcomes or not all(isinstance(outcome, _BYSTANDING) for outcome in outcomes)


def _last_change(referee: Referee) -> tuple[int, Event | None]:
    events = referee.record.events
    found = (n for n in range(len(events), 0, -1) if _changes_the_table(events[n - 1]))
    number = next(found, 0)
    return number, events[number - 1] if number else None


def moment(referee: Referee) -> str:
    """Names the table as it stands. Another player believing or peeking doesn't change it."""
    number, event = _last_change(referee)
    return f"{referee.record.uuid[:8]}.{number}.{event.at.microsecond if event else 0}"


def seconds_to_wait(referee: Referee, seat: Seat, pause: float) -> float:
    """How long this seat must leave for others to call. A real table keeps its own pace."""
    table, (_, event) = referee.table, _last_change(referee)
    others_may_call = any(caller != seat for caller in table.callers) and not table.challenge
    if not (table.virtual and others_may_call and event and isinstance(event.said, said.Claim)):
        return 0
    return max(0, min(pause, pause - (now() - event.at).total_seconds()))


def play_from(referee: Referee, seat: Seat, play: Play, seen_at: object, pause: float) -> Ruling:
    """Make a seat's play, unless the table has moved on from the `moment` that it was aimed at."""

    def check() -> None:
        if seen_at != moment(referee):
            latest = referee.recent_sentences(1)
            raise Refusal("no_claim", " ".join(("Too late: the table has moved on.", *latest)))
        offer = referee.offer(seat)
        if not offer.is_entitled(play):
            raise Refusal("turn", "That isn't yours to do just now.")
        is_bet = isinstance(play, said.Believe) and offer.bet
        closes_claim = is_bet or isinstance(play, said.Claim | said.Pass | said.Stands)
        if closes_claim and seconds_to_wait(referee, seat, pause):
            raise Refusal("call_window", "Wait a moment: the others may still call.")

    referee.refresh()
    check()  # before a card is drawn, and again once the ledger is locked
    if isinstance(play, said.Flips):
        play = dealer.drawn_card(referee.table, play.position)
    return referee.rule_on(play, check=check)
