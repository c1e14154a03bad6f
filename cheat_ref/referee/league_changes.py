"""Making, choosing and ending leagues and their seasons. `undo` takes each of these back."""

from collections.abc import Iterator

from msgspec.structs import replace

from cheat_ref.game.options import Options
from cheat_ref.language.reader import check_length
from cheat_ref.league.points import most_in_a_game, tidy
from cheat_ref.league.race import ending_words
from cheat_ref.league.seasons import Season, closing_now, seasons_of
from cheat_ref.league.standings import Award
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import AddAmendment, ChangeLeague, ChangeSetting, Remedy
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import (
    MOST_OF_A_TARGET,
    Bonus,
    Changed,
    Founded,
    League,
    Removed,
    Renamed,
    Reopened,
    Terms,
)
from cheat_ref.ledger.leagues import IN_USE, Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Amend
from cheat_ref.ledger.reversal import do
from cheat_ref.ledger.stored_rules import decode_rules, encode_rules
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import NEXT_LEAGUE, Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.dates import date_words, now, tonight
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import as_argument, counted, safe
from cheat_ref.wording.blocks import Notice


def found(ledger: Ledger, name: str, terms: Terms, rules: str | None = None) -> League:
    if rules:
        terms = replace(terms, rules=encode_rules(library.load(rules)))
    _check_can_finish(terms, None)
    with ledger.writing():
        made = League([new_uuid()], Leagues(ledger).free_name(name), terms)
        founding = ChangeLeague(made.id, Founded(made.name, terms))
        do(ledger, f"the making of the league {made.name}", founding)
        _keep_if_unlisted(ledger, made, rules)
    return made


def _keep_if_unlisted(ledger: Ledger, league: League, rules: str | None) -> None:
    if rules and not library.is_listed(library.find(rules)):
        Leagues(ledger).keep_own_rules([league])


def _check_can_finish(terms: Terms, so_far: Options | None) -> None:
    """`so_far` is the scoring of the games in hand."""
    if terms.points is None:
        return
    if terms.scoring or not so_far:
        stored = terms.scoring or terms.rules
        so_far = (decode_rules(stored) if stored else library.load(None)).options
    most = most_in_a_game(so_far)
    if most <= 0:
        advice = "Give --scoring with rules that earn points, or end it after so many games."
        raise BadInput("Nobody could finish that race: no game earns any points.", advice)
    if terms.best and most * terms.best < terms.points:
        message = f"The best {counted(terms.best, 'game')} earn at most {most * terms.best} points."
        raise BadInput(
            f"Nobody could finish that race. {message}", "Lower --points, or raise --best."
        )


def change_terms(ledger: Ledger, league: League, terms: Terms, rules: str | None) -> None:
    """From the current season on."""
    if rules:
        terms = replace(terms, rules=encode_rules(library.load(rules)))
    with ledger.writing():
        season = seasons_of(ledger, league)[-1]
        _check_can_finish(terms, season.scoring)
        change = ChangeLeague(league.id, Changed(terms, season.number, season.period))
        do(ledger, f"the change to the league {league.name}", change)
        _keep_if_unlisted(ledger, league, rules)


def give_bonus(ledger: Ledger, league: League, name: str, points: float, reason: str) -> Award:
    if not 0 < abs(points := round(points, 6)) <= MOST_OF_A_TARGET:
        raise BadInput("A bonus is a number of points, like 2 or -1.")
    check_length(reason)
    with ledger.writing():
        player = Players(ledger).named(name)
        bonus = Bonus(now(), player.person, points, safe(reason).strip())
        do(ledger, f"{player.shown}'s bonus in {league.name}", ChangeLeague(league.id, bonus))
    return Award(player.shown, tidy(points), bonus.reason)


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
    leagues, record = Leagues(sitting.ledger), sitting.referee.record
    _check_can_finish(terms, record.rules.options)
    outer = leagues.by_id(record.league if sitting.next_league is None else sitting.next_league)
    if outer and outer.is_match:
        outer = leagues.by_id(outer.terms.within)
    name = leagues.numbered_name(f"Match {date_words(tonight())}")
    match = League([new_uuid()], name, replace(terms, within=outer.id if outer else None))
    yield from play_in(sitting, match, ChangeLeague(match.id, Founded(name, match.terms)))
    if outer:
        yield Notice(f"Its games count for {outer.name} too.")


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
    if before and before != chosen.name and not founding:
        yield Notice(
            f"These games don't count for {before}. To go back: league {before}", tone="warning"
        )
