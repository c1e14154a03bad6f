"""Which game a table sits down to: a new deal, from what was typed or the game before, or one
that is waiting.
"""

import random
from collections.abc import Sequence

from cheat_ref.game.deal import Setup, checked_players, deal
from cheat_ref.game.outcomes import Left
from cheat_ref.game.rule_set import AT_SET_UP, Rules
from cheat_ref.language.finishing_order import Result
from cheat_ref.language.header import Seating, handicaps_of, read_counts
from cheat_ref.language.next_deal import Newcomer, NextDeal
from cheat_ref.language.roster import Roster
from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.computers import Level, computer
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import League
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import can_be_played_on
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Opening, Record
from cheat_ref.ledger.stored_rules import decode_rules
from cheat_ref.referee import dealer
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Dealt
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support.dates import Played
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import joined, nearest


def _people(names: Sequence[str]) -> tuple[Person, ...]:
    return tuple(Person("", name) for name in names)  # the ledger finds their ids by name


def dealt(
    seating: Seating,
    rules: Rules,
    *,
    seed: int | None = None,
    played: Played = None,
    friendly: bool = False,
    league: str | None = None,
    computers: Sequence[Person] = (),
) -> Opening:
    """A virtual game is shuffled here, and sealed unless a seed or the hands were given."""
    secret = None
    if seating.virtual and not (seating.hands or seating.calls_only):
        setup = dealer.shuffled_deal(
            seating.players,
            rules,
            None if seed is None else random.Random(seed),
            dealer=seating.seat(seating.dealer),
            first=seating.seat(seating.first),
            counts=read_counts(seating.counts) if seating.counts else None,
            handicaps=seating.handicaps_by_seat,
        )
        secret = dealer.new_secret() if seed is None else None
    else:
        setup = seating.set_up(rules)
    known = {person.name: person for person in computers}
    people = tuple(known.get(person.name, person) for person in _people(setup.players))
    return Opening(people, rules, setup, None, played, friendly, secret, seed, league)


def computer_people(count: int, level: Level) -> list[Person]:
    return [Person(*computer(level, nth)) for nth in range(count)]


def result_only(result: Result, rules: Rules, played: Played, friendly: bool = False) -> Opening:
    return Opening(_people(list(result)), rules, None, tuple(result.values()), played, friendly)


def next_seating(record: Record, wanted: NextDeal, rotate: bool) -> Seating:
    """The same table, give or take some players. With `rotate`, the deal moves to the left.

    A new order is as `play` takes it, so the last of them deals.
    """
    setup, names, order = record.opening.setup, record.names, wanted.order
    assert setup is not None
    outcomes = (outcome for move in record.moves for outcome in move.outcomes)
    gone = set() if order else {names[each.seat] for each in outcomes if isinstance(each, Left)}
    try:
        players = list(order or names)
        for newcomer in wanted.joining:
            if newcomer.name in gone:
                gone.remove(newcomer.name)
                players.remove(newcomer.name)
            _seat_newcomer(players, newcomer)
        everyone = Roster(list(dict.fromkeys((*names, *players))))
        gone |= {everyone.names[everyone.seat(name)] for name in wanted.leaving}
    except Refusal as refusal:
        raise Refusal("players", refusal.message, refusal.advice) from None
    seated = checked_players([name for name in players if name not in gone])
    start = setup.dealer + (1 if rotate else 0)
    in_turn = seated[-1:] if order else (*names[start:], *names[:start], *seated)
    dealers = (wanted.dealer, *in_turn)
    handicaps = dict(handicaps_of(setup, names)) | wanted.handicaps
    first = wanted.first or ("" if rotate or order else _chosen_starter(setup, names))
    return Seating(
        seated,
        dealer=next(name for name in dealers if name in seated),
        first=first if first in seated else "",
        virtual=record.virtual,
        handicaps=[each for each in handicaps.items() if each[0] in seated],
    )


def _chosen_starter(setup: Setup, names: Sequence[str]) -> str:
    """Whoever starts because the table said so, and not by the rules."""
    by_the_rules = deal(names, setup.rules, dealer=setup.dealer).first
    is_chosen = setup.first != by_the_rules and not (setup.tracked and by_the_rules is None)
    return names[setup.first] if is_chosen and setup.first is not None else ""


def _seat_newcomer(players: list[str], newcomer: Newcomer) -> None:
    seat = Roster(players).seat(newcomer.neighbour) if newcomer.side else len(players)
    if newcomer.side == "instead of":
        players[seat] = newcomer.name
    else:
        players.insert(seat + 1 if newcomer.side == "after" else seat, newcomer.name)


def same_rules(record: Record) -> Rules:
    """A game's rules as it ended, for the next one."""
    rules = record.rules
    return rules.changed({key: rules.options[key] for key in rules.unsaved}, AT_SET_UP)


def rules_for(league: League | None, name: str | None, settings: Sequence[str]) -> Rules:
    """The named rules, or the league's, or the default. A league's outlive their file."""
    kept = league and league.terms.rules
    if name or not kept:
        return library.load(name, settings)
    has_file = any(file.name == kept.name for file in library.catalogue())
    if has_file and league and not league.has_own_rules:
        return library.load(kept.name, settings)
    return decode_rules(kept).changed(read_settings(settings), AT_SET_UP)


def newcomers(ledger: Ledger, names: Sequence[str]) -> list[str]:
    """A word on each stranger, so that a slip doesn't quietly split a player's record."""
    players = Players(ledger)
    found = {name: players.by_name(name) for name in names}
    seated = {player.counts_as for player in found.values() if player}
    absent = [each.shown for each in players.people() if each.counts_as not in seated]
    remarks, plainly_new = [], []
    for name, player in found.items():
        if player is None and (likely := nearest(name, absent, cutoff=0.7)):
            remarks.append(f"New player {name} (did you mean {likely}?)")
        elif player is None:
            plainly_new.append(name)
        elif player.merged_into:
            remarks.append(f"{name} plays as {player.shown}.")
    if plainly_new:
        heading = "New player" if len(plainly_new) == 1 else "New players"
        remarks.append(f"{heading} {joined(plainly_new)}.")
    return remarks


def left_out_of(ledger: Ledger, names: Sequence[str]) -> str | None:
    """The league in use, if these players are all new to it."""
    usual = Leagues(ledger).chosen(None)
    return usual.name if usual and not Leagues(ledger).for_game(None, names) else None


def strangers_words(league: str) -> str:
    return f"None of these players has played in {league}, so this game stays out of it."


def waiting_game(ledger: Ledger) -> int | None:
    """The current game, if it can be played on."""
    number = log.current_game(ledger)
    return number if number and can_be_played_on(ledger, number) else None


def remarks_on(ledger: Ledger, opening: Opening) -> list[str]:
    """On a deal's new players, and why it is in no league."""
    remarks = newcomers(ledger, [player.name for player in opening.players if not player.id])
    if not (opening.league or opening.friendly) and (league := Leagues(ledger).any_name()):
        names = [player.name for player in opening.players]
        if not Leagues(ledger).chosen(None):
            remarks.append(f"This game is in no league. At the table, `league {league}` moves it.")
        elif league := left_out_of(ledger, names):
            remarks.append(f"{strangers_words(league)} To put it in, type: league {league}")
    return remarks


def start(ledger: Ledger, opening: Opening) -> Dealt:
    """Store a new deal as the current game. Any unfinished one is kept."""
    remarks, kept = remarks_on(ledger, opening), waiting_game(ledger)
    return Dealt(Referee.start(ledger, opening), remarks, with_rules=True, kept=kept)


def resume(ledger: Ledger, number: int) -> Referee:
    """Make a stored game the current one."""
    referee = Referee(ledger, number)
    if log.current_game(ledger) != number:
        with ledger.writing():
            log.make_current(ledger, number)
    return referee
