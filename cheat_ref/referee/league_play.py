"""`league` and `match` at the table."""

import re
from collections.abc import Iterator

from cheat_ref.ledger.deeds import AddAmendment, ChangeLeague, ChangeSetting, Remedy
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import MOST_OF_A_TARGET, Founded, League, Terms
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.records import Amend
from cheat_ref.referee.replies import Notice, Reply
from cheat_ref.referee.sitting import NEXT_LEAGUE, Sitting
from cheat_ref.support.dates import date_words, tonight
from cheat_ref.support.errors import BadInput


def league(sitting: Sitting, text: str) -> Iterator[Reply]:
    if text:
        yield from _play_in(sitting, Leagues(sitting.ledger).chosen(text))
    elif race := sitting.race():
        yield race
    else:
        raise BadInput("This game is in no league.", "To start a short one: match 10")


def match(sitting: Sitting, text: str) -> Iterator[Reply]:
    found = re.fullmatch(r"(?i)(?:(?:first )?to |of )?(\d{1,6})(?: (points?|games?))?", text)
    if found is None or not 1 <= (target := int(found[1])) <= MOST_OF_A_TARGET:
        raise BadInput("A match to what?", "Type: match 10 (points), or match 5 games")
    terms = Terms(games=target) if "game" in text.lower() else Terms(points=target)
    name = Leagues(sitting.ledger).numbered_name(f"Match {date_words(tonight())}")
    match = League([new_uuid()], name, terms)
    yield from _play_in(sitting, match, ChangeLeague(match.id, Founded(name, terms)))


def _play_in(sitting: Sitting, chosen: League | None, *founding: Remedy) -> Iterator[Reply]:
    """From this game on or, once it is over, from the next."""
    from cheat_ref.league.race import ending_words
    from cheat_ref.ledger.reversal import do

    referee, uuid = sitting.referee, chosen.id if chosen else None
    before, which = referee.league_name, "From the next game"
    move: Remedy = ChangeSetting(NEXT_LEAGUE, [referee.record.uuid, uuid or ""])
    if referee.record.status == "unfinished":
        which, move = "From this game", AddAmendment(referee.number, Amend(league=uuid or False))
    words = "the match" if founding else f"the move to {chosen.name if chosen else 'no league'}"
    do(sitting.ledger, words, *founding, move, at_table=referee.number)
    referee.reload()
    if chosen is None:
        yield Notice(f"{which} on, you play in no league.", "good")
        return
    yield Notice(f"{which} on, you play in {chosen.name}: {ending_words(chosen.terms)}.", "good")
    if before and before != chosen.name:
        yield Notice(
            f"These games don't count for {before}. To go back: league {before}", "warning"
        )
