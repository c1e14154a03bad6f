"""Making, choosing and ending leagues and their seasons. `undo` takes each of these back."""

from collections.abc import Iterator

from msgspec.structs import replace

from cheat_ref.league.race import ending_words
from cheat_ref.league.seasons import Season, closing_now, seasons_of
from cheat_ref.ledger.codec import encode_rules
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import AddAmendment, ChangeLeague, ChangeSetting, Remedy
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import Founded, League, Removed, Renamed, Reopened, Terms
from cheat_ref.ledger.leagues import IN_USE, Leagues
from cheat_ref.ledger.records import Amend
from cheat_ref.ledger.reversal import do
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import NEXT_LEAGUE, Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.dates import date_words, tonight
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import as_argument
from cheat_ref.wording.blocks import Notice


def found(ledger: Ledger, name: str, terms: Terms, rules: str | None = None) -> League:
    if rules:
        terms = replace(terms, rules=encode_rules(library.load(rules)))
    with ledger.writing():
        made = League([new_uuid()], Leagues(ledger).free_name(name), terms)
        founding = ChangeLeague(made.id, Founded(made.name, terms))
        do(ledger, f"the making of the league {made.name}", founding)
        if rules and not library.is_listed(library.find(rules)):
            Leagues(ledger).keep_own_rules([made])
    return made


def use(ledger: Ledger, name: str) -> League | None:
    with ledger.writing():
        chosen = Leagues(ledger).chosen(name)
        which = f"the league {chosen.name}" if chosen else "no league"
        do(ledger, f"the switch to {which}", ChangeSetting(IN_USE, chosen and chosen.id))
    return chosen


def close_season(ledger: Ledger, league: League) -> Season:
    with ledger.writing():
        league = Leagues(ledger).by_id(league.id) or league
        season = seasons_of(ledger, league)[-1]
        if not season.scored:
            move = f"cheat-ref amend last --league {as_argument(league.name)}"
            message = f"{season.title} has no scored games, so there is nothing to close."
            raise BadInput(message, f"To move a game into it: {move}")
        do(ledger, f"the closing of {season.title}", ChangeLeague(league.id, closing_now(league)))
    return season


def reopen_season(ledger: Ledger, league: League) -> Season:
    with ledger.writing():
        league = Leagues(ledger).by_id(league.id) or league
        closed = [each for each in seasons_of(ledger, league) if each.closed_by]
        if not closed:
            raise BadInput(
                f"No season of {league.name} was closed by hand, so none can be reopened.",
                "To change how one ended, amend or void its games.",
            )
        reopening = ChangeLeague(league.id, Reopened(tuple(closed[-1].closed_by)))
        do(ledger, f"the reopening of {closed[-1].title}", reopening)
    return closed[-1]


def rename(ledger: Ledger, league: League, name: str) -> str:
    with ledger.writing():
        name = Leagues(ledger).free_name(name, league)
        renaming = ChangeLeague(league.id, Renamed(name))
        do(ledger, f"the renaming of the league {league.name} to {name}", renaming)
    return name


def remove(ledger: Ledger, league: League) -> None:
    do(ledger, f"the removal of the league {league.name}", ChangeLeague(league.id, Removed()))


def start_match(sitting: Sitting, terms: Terms) -> Iterator[Reply]:
    name = Leagues(sitting.ledger).numbered_name(f"Match {date_words(tonight())}")
    match = League([new_uuid()], name, terms)
    yield from play_in(sitting, match, ChangeLeague(match.id, Founded(name, terms)))


def play_in(sitting: Sitting, chosen: League | None, *founding: Remedy) -> Iterator[Reply]:
    """From this game on or, once it is over, from the next."""

    referee, uuid = sitting.referee, chosen.id if chosen else None
    before, which = referee.league_name, "From the next game"
    move: Remedy = ChangeSetting(NEXT_LEAGUE, [referee.record.uuid, uuid or ""])
    if referee.record.status == "unfinished":
        which, move = "From this game", AddAmendment(referee.number, Amend(league=uuid or False))
    words = "the match" if founding else f"the move to {chosen.name if chosen else 'no league'}"
    do(sitting.ledger, words, *founding, move, at_table=referee.number)
    referee.reload()
    if chosen is None:
        yield Notice(f"{which} on, you play in no league.", tone="good")
        return
    yield Notice(
        f"{which} on, you play in {chosen.name}: {ending_words(chosen.terms)}.", tone="good"
    )
    if before and before != chosen.name:
        yield Notice(
            f"These games don't count for {before}. To go back: league {before}", tone="warning"
        )
