"""The next deal, and dealing this one again, with any change of rules or players."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from cheat_ref.game.deal import Setup, checked_players
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.game.statements import Abandon, Statement
from cheat_ref.language.header import Seating
from cheat_ref.language.next_deal import NextDeal, read_next_deal
from cheat_ref.ledger import deeds, log
from cheat_ref.ledger.amendments import Fined, Paid, Person
from cheat_ref.ledger.codec import dump_game
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Event, Opening, Record
from cheat_ref.ledger.reversal import do
from cheat_ref.referee import new_games
from cheat_ref.referee.new_games import rules_for, start
from cheat_ref.referee.referee import Referee
from cheat_ref.referee.replies import Dealt, Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support.dates import now
from cheat_ref.support.errors import BadInput, Refusal
from cheat_ref.support.text import joined, name_key
from cheat_ref.wording.blocks import Notice

_PLAN = "next_deal"  # the key of a setting


def asked_for(sitting: Sitting, text: str) -> NextDeal:
    rule_sets = {name for file in library.catalogue() for name in (file.name, *file.aliases)}
    known = Players(sitting.ledger).names()
    return read_next_deal(text, sitting.referee.reader.roster, known, rule_sets)


def planned(sitting: Sitting) -> NextDeal:
    """What has been said of the next deal during this game."""
    game, changes = sitting.ledger.setting(_PLAN) or (None, {})
    return msgspec.convert(changes if game == sitting.referee.record.uuid else {}, NextDeal)


def expected(sitting: Sitting) -> Seating:
    """Who would be dealt in, as things stand."""
    return new_games.next_seating(
        sitting.referee.record, planned(sitting), sitting.referee.has_begun
    )


def now_or_next(sitting: Sitting, change: NextDeal, words: str) -> Iterator[Reply]:
    """Before the first claim it is dealt again. After that, it waits for the next deal."""
    referee = sitting.referee
    if not referee.has_begun:
        yield from redeal(sitting, change)
        return
    _opening(sitting, change, rotate=True)  # which refuses what could not be dealt
    plan = [referee.record.uuid, msgspec.to_builtins(planned(sitting).then(change))]
    setting = deeds.ChangeSetting(_PLAN, plan)
    do(sitting.ledger, f"the plan that {words}", setting, at_table=referee.number)
    yield Notice(f"From the next deal, {words}.", tone="good")


def again(sitting: Sitting, wanted: NextDeal) -> Iterator[Reply]:
    """The next game, with the deal moved on."""
    yield from sitting.skip_final()
    if sitting.referee.has_begun:
        yield from _move_to(sitting, start(sitting.ledger, _opening(sitting, wanted, rotate=True)))
    else:  # nothing was played, so there is no game to keep
        yield from redeal(sitting, wanted)


def redeal(sitting: Sitting, wanted: NextDeal) -> Iterator[Reply]:
    """The same game dealt afresh, before its first claim."""
    if sitting.referee.has_begun:
        refusal = BadInput("It is too late to redeal.", "To keep it, and deal the next: again")
        raise refusal.offering("Scrap this game?", "start over")
    return _in_its_place(sitting, _opening(sitting, wanted, rotate=False), "the redeal")


def start_over(sitting: Sitting) -> Iterator[Reply]:
    if sitting.referee.table.over or sitting.referee.is_gone:
        return again(sitting, NextDeal())
    return _in_its_place(sitting, _opening(sitting, NextDeal(), rotate=False), "the fresh start")


def with_setup(sitting: Sitting, setup: Setup, words: str, *more: Statement) -> Iterator[Reply]:
    """The same cards and lines, and any `more`, with other names or another starter."""
    old, names = sitting.referee.record, checked_players(setup.players)
    seats = zip(old.opening.players, old.names, names, strict=True)
    people = tuple(person if was == name else Person("", name) for person, was, name in seats)
    new = Record(old.uuid, now(), replace(old.opening, players=people, setup=setup))
    for event in old.events:
        new.add(event)
    game = new.replay()  # which refuses if a line no longer holds
    for statement in more:
        game.say(statement)
        new.add(Event.of(now(), statement, game, ""))
    _replace(sitting, new, f"the change ({words})")
    yield Notice(f"{words}.", tone="good")
    was, winners = _winners(old), _winners(sitting.referee.record)
    if winners != was:
        yield Notice(f"Game {old.number} is now won by {winners}, not {was}.", tone="warning")


def _winners(record: Record) -> str:
    places = zip(record.names, record.places or (), strict=False)
    return joined(sorted(name for name, place in places if place == 1))


def _in_its_place(sitting: Sitting, opening: Opening, words: str) -> Iterator[Reply]:
    earlier, opening = sitting.referee, replace(opening, played=sitting.referee.record.played)
    old, names = earlier.record, tuple(each.name for each in opening.players)
    fined = old.tally(Fined)
    if names == old.names or not fined:
        new = Record(old.uuid, now(), opening)
        for at, said in old.corrections:
            if isinstance(said, Fined | Paid) and (said.seat, said.forfeit) in fined:
                new.add(Event(at, said))
        remarks = new_games.remarks_on(sitting.ledger, opening) if names != old.names else []
        _replace(sitting, new, words, (_PLAN, None))
        with_rules = opening.rules.options != earlier.table.options
        yield from sitting.move_to(Dealt(sitting.referee, remarks, with_rules, None))
        return
    # Fines belong to seats, so other players need another game.
    yield from _move_to(sitting, start(sitting.ledger, opening)._replace(kept=None))
    earlier.rule_on(Abandon())
    with sitting.ledger.writing():
        deeds.note_deal(sitting.ledger, sitting.referee.number)


def _replace(sitting: Sitting, new: Record, words: str, *settings: tuple[str, object]) -> None:
    ledger, referee = sitting.ledger, sitting.referee
    with ledger.writing():
        lines = len(referee.record.events)
        referee.reload()
        referee.check_is_as_seen()
        if len(referee.record.events) != lines:
            raise BadInput("Something else was said just then.", "Look, and try again.")
        log.take_names(new, Players(ledger).seat(new.opening.players))
        change = deeds.ReplaceGame(referee.number, dump_game(new))
        others = (deeds.ChangeSetting(*each) for each in settings)
        do(ledger, words, change, *others, at_table=referee.number)
    sitting.referee = Referee(ledger, referee.number)


def _opening(sitting: Sitting, change: NextDeal, rotate: bool) -> Opening:
    record, wanted = sitting.referee.record, planned(sitting).then(change)
    seating, leagues = new_games.next_seating(record, wanted, rotate), Leagues(sitting.ledger)
    league = record.league if sitting.next_league is None else sitting.next_league
    joined_league = leagues.by_id(sitting.next_league)
    sitting.check_may_name(wanted.rules)
    is_another_table = not {*map(name_key, seating.players)} & {*map(name_key, record.names)}
    if wanted.league or (is_another_table and sitting.next_league is None):  # as `play` would
        joined_league = leagues.for_game(wanted.league or None, seating.players)
        league = joined_league.id if joined_league else None
    has_other_rules = (joined_league and joined_league.terms.rules) or (
        is_another_table and record.league
    )
    try:
        if wanted.rules or has_other_rules:
            rules = rules_for(joined_league, wanted.rules, ())
        else:
            rules = sitting.saved_rules() or new_games.same_rules(record)
    except Refusal as refusal:
        refusal.advice = f"{refusal.advice} To add a player: +NAME".strip()
        raise
    virtual = "virtual" in wanted.kinds or (record.virtual and "real" not in wanted.kinds)
    if not virtual and any(record.names[seat] in seating.players for seat in record.computers):
        raise BadInput("Computer players can't hold real cards.", "Quit, and start afresh.")
    calls_only = sitting.referee.table.calls_only and not virtual
    return new_games.dealt(
        replace(seating, virtual=virtual, calls_only=calls_only),
        rules.changed(read_settings(wanted.settings), AT_SET_UP),
        friendly="friendly" in wanted.kinds or (record.friendly and "scored" not in wanted.kinds),
        league=league or None,
    )


def _move_to(sitting: Sitting, dealt: Dealt) -> Iterator[Reply]:
    before, after, remarks = sitting.referee.table, dealt.referee.table, [*dealt.remarks]
    leavers = (before.names[seat] for seat in before.left)
    if gone := [name for name in leavers if name not in after.names]:
        remarks.append(f"{joined(gone)} left. To deal them in after all: {gone[0]} joins")
    with_rules = after.options != before.options
    return sitting.move_to(dealt._replace(remarks=remarks, with_rules=with_rules))
