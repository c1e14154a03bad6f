"""Making, choosing and ending leagues and their seasons. `undo` takes each of these back."""

from collections.abc import Iterator

from msgspec.structs import replace

from cheat_ref.game.options import Options
from cheat_ref.league.points import most_in_a_game, tidy
from cheat_ref.league.race import ending_words, moves, terms_words
from cheat_ref.league.seasons import seasons_of
from cheat_ref.league.standings import Award
from cheat_ref.ledger import league_events as events
from cheat_ref.ledger.amendments import TIMELESS, Amend
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.deeds import AddAmendment, ChangeLeague, ChangeSetting, Remedy
from cheat_ref.ledger.ids import new_uuid
from cheat_ref.ledger.league_events import League, Terms
from cheat_ref.ledger.leagues import IN_USE, Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.reversal import do
from cheat_ref.ledger.stored_rules import decode_rules, encode_rules
from cheat_ref.referee.record_keeping import tidy_remark
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import NEXT_LEAGUE, Sitting
from cheat_ref.rule_files import library
from cheat_ref.support.dates import date_words, now, tonight
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import as_argument, command_line, counted
from cheat_ref.wording.blocks import Notice


def found(ledger: Ledger, name: str, terms: Terms, rules: str | None = None) -> League:
    terms = _checked(terms, rules, None)
    with ledger.writing():
        made = League([new_uuid()], Leagues(ledger).free_name(name), terms)
        founding = ChangeLeague(made.id, events.Founded(made.name, terms))
        do(ledger, f"the making of the league {made.name}", founding)
        _keep_if_unlisted(ledger, made, rules)
    return made


def _keep_if_unlisted(ledger: Ledger, league: League, rules: str | None) -> None:
    if rules and not library.is_listed(library.find(rules)):
        Leagues(ledger).keep_own_rules([league])


def _checked(terms: Terms, rules: str | None, so_far: Options | None) -> Terms:
    """With any new `rules`, if the race can be won. `so_far` scores the games in hand."""
    if rules:
        terms = replace(terms, rules=encode_rules(library.load(rules)))
    if terms.points is None:
        return terms
    if terms.scoring or not so_far:
        stored = terms.scoring or terms.rules
        so_far = (decode_rules(stored) if stored else library.load(None)).options
    most = most_in_a_game(so_far)
    if most <= 0:
        advice = "Give --scoring with rules that earn points, or end it after so many games."
        raise BadInput("Nobody could finish that race: no game earns any points.", advice)
    if terms.best and most * terms.best < terms.points:
        why = f"The best {counted(terms.best, 'game')} earn at most {most * terms.best} points."
        raise BadInput(f"Nobody could finish that race. {why}", "Lower --points, or raise --best.")
    return terms


def use(ledger: Ledger, name: str) -> League | None:
    with ledger.writing():
        chosen = Leagues(ledger).chosen(name)
        which = f"the league {chosen.name}" if chosen else "no league"
        do(ledger, f"the switch to {which}", ChangeSetting(IN_USE, chosen and chosen.id))
    return chosen


# These take a league that was read inside the same `ledger.writing()`, and say what they did.


def change_terms(ledger: Ledger, league: League, terms: Terms, rules: str | None) -> list[Notice]:
    """From the current season on."""
    season = seasons_of(ledger, league)[-1]
    terms = _checked(terms, rules, season.scoring)
    change = ChangeLeague(league.id, events.Changed(terms, season.number, season.period))
    do(ledger, f"the change to the league {league.name}", change)
    _keep_if_unlisted(ledger, league, rules)
    said = [Notice(f"From {season.title} on: {terms_words(terms)}.")]
    seasons = seasons_of(ledger, Leagues(ledger).named(league.name))
    if table := seasons[min(season.number, len(seasons)) - 1].table(rated=False):
        moved = list(moves(season.table(rated=False), table))
        said.append(Notice(*moved or ["Nobody moves."], vital=True))
    return said


def give_bonus(
    ledger: Ledger, league: League, name: str, points: float, reason: str
) -> list[Notice]:
    points = round(points, 6)
    if not 0 < abs(points) <= events.MOST_OF_A_TARGET:
        raise BadInput("A bonus is a number of points, like 2 or -1.")
    reason, player = tidy_remark(reason), Players(ledger).named(name)
    season, bonus = (
        seasons_of(ledger, league)[-1],
        events.Bonus(now(), player.person, points, reason),
    )
    do(ledger, f"{player.shown}'s bonus in {league.name}", ChangeLeague(league.id, bonus))
    return [Notice(f"In {season.title}: {Award(player.shown, tidy(points), reason)}")]


def close_season(ledger: Ledger, league: League) -> list[Notice]:
    season = seasons_of(ledger, league)[-1]
    if not season.scored:
        move = f"cheat-ref amend last --league {as_argument(league.name)}"
        message = f"{season.title} has no scored games, so there is nothing to close."
        raise BadInput(message, f"To move a game into it: {move}")
    since = max((each.ends for each in league.closings.values()), default=TIMELESS)
    closing = ChangeLeague(league.id, events.Closed(now(), since))
    do(ledger, f"the closing of {season.title}", closing)
    hint = f"To reverse it: {command_line('league reopen', league.name)}"
    return [Notice(f"Closed {season.title}."), Notice(hint, tone="faint")]


def reopen_season(ledger: Ledger, league: League) -> list[Notice]:
    closed = [each for each in seasons_of(ledger, league) if each.closed_by]
    if not closed:
        message = f"No season of {league.name} was closed by hand, so none can be reopened."
        raise BadInput(message, "To change how one ended, amend or void its games.")
    reopening = ChangeLeague(league.id, events.Reopened(tuple(closed[-1].closed_by)))
    do(ledger, f"the reopening of {closed[-1].title}", reopening)
    return [Notice(f"Reopened {closed[-1].title}.")]


def rename(ledger: Ledger, league: League, name: str) -> list[Notice]:
    name = Leagues(ledger).free_name(name, league)
    renaming = ChangeLeague(league.id, events.Renamed(name))
    do(ledger, f"the renaming of the league {league.name} to {name}", renaming)
    return [Notice(f"{league.name} is now {name}.")]


def remove(ledger: Ledger, league: League) -> list[Notice]:
    removal = ChangeLeague(league.id, events.Removed())
    do(ledger, f"the removal of the league {league.name}", removal)
    hint = Notice("`cheat-ref undo` brings it back.", tone="faint")
    return [Notice(f"Removed the league {league.name}. Its games are kept."), hint]


# At the table


def start_match(sitting: Sitting, terms: Terms) -> Iterator[Reply]:
    leagues, record = Leagues(sitting.ledger), sitting.referee.record
    terms = _checked(terms, None, record.rules.options)
    outer = leagues.by_id(record.league if sitting.next_league is None else sitting.next_league)
    if outer and outer.is_match:
        outer = leagues.by_id(outer.terms.within)
    name = leagues.numbered_name(f"Match {date_words(tonight())}")
    match = League([new_uuid()], name, replace(terms, within=outer.id if outer else None))
    yield from play_in(sitting, match, ChangeLeague(match.id, events.Founded(name, match.terms)))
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
    where = f"{chosen.name}: {ending_words(chosen.terms)}" if chosen else "no league"
    yield Notice(f"{which} on, you play in {where}.", tone="good")
    if chosen and before and before != chosen.name and not founding:
        way_back = f"To go back: league {before}"
        yield Notice(f"These games don't count for {before}. {way_back}", tone="warning")
