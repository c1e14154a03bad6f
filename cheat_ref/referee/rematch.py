"""`again` and `redeal`: a new deal, with any change of rules or players."""

from collections.abc import Iterator

from msgspec.structs import replace

from cheat_ref.game.outcomes import Claimed
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.game.statements import Abandon, Note
from cheat_ref.language.arguments import Arguments
from cheat_ref.language.next_deal import read_next_deal
from cheat_ref.ledger import deeds
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Opening
from cheat_ref.referee import new_games
from cheat_ref.referee.new_games import rules_for, start
from cheat_ref.referee.replies import Reply
from cheat_ref.referee.sitting import Sitting
from cheat_ref.rule_files import library
from cheat_ref.rule_files.settings import read_settings
from cheat_ref.support.errors import BadInput, Refusal


def again(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    """The next game, with the deal moved on."""
    yield from sitting.skip_final()
    if sitting.referee.record.moves or sitting.referee.is_gone:
        yield from _start(sitting, _opening(sitting, arguments, rotate=True))
    else:  # nothing was played, so there is no game to keep
        yield from redeal(sitting, arguments)


def redeal(sitting: Sitting, arguments: Arguments) -> Iterator[Reply]:
    """The same game dealt afresh, before its first claim."""
    earlier = sitting.referee
    outcomes = (outcome for each in earlier.history for outcome in each)
    if (
        earlier.is_gone
        or earlier.table.over
        or any(isinstance(outcome, Claimed) for outcome in outcomes)
    ):
        raise BadInput("It is too late to redeal.", "For a new game: again")
    opening = _opening(sitting, arguments, rotate=False)
    yield from _start(sitting, replace(opening, played=earlier.record.played), keeps_last=False)
    earlier.rule_on(Note(f"Redealt as game {sitting.referee.number}."))
    earlier.rule_on(Abandon())
    with sitting.ledger.writing():  # to `undo`, those two lines are part of the deal
        deeds.note_deal(sitting.ledger, sitting.referee.number)


def _opening(sitting: Sitting, arguments: Arguments, rotate: bool) -> Opening:
    record, players = sitting.referee.record, Players(sitting.ledger)
    rule_sets = {name for file in library.catalogue() for name in (file.name, *file.aliases)}
    wanted = read_next_deal(
        arguments.text, sitting.referee.reader.roster, players.names(), rule_sets
    )
    joined = Leagues(sitting.ledger).by_id(sitting.next_league)
    try:
        if wanted.rules or (joined and joined.terms.rules):
            rules = rules_for(joined, wanted.rules, ())
        else:
            rules = sitting.saved_rules() or new_games.same_rules(record)
    except Refusal as refusal:
        refusal.advice = f"{refusal.advice} To add a player: +NAME".strip()
        raise
    seating = new_games.next_seating(record, wanted, rotate)
    virtual = "virtual" in wanted.kinds or (record.virtual and "real" not in wanted.kinds)
    if not virtual and any(record.names[seat] in seating.players for seat in record.computers):
        raise BadInput("Computer players can't hold real cards.", "Quit, and start afresh.")
    calls_only = sitting.referee.table.calls_only and not virtual
    league = record.league if sitting.next_league is None else sitting.next_league
    return new_games.dealt(
        replace(seating, virtual=virtual, calls_only=calls_only),
        rules.changed(read_settings(wanted.settings), AT_SET_UP),
        friendly="friendly" in wanted.kinds or (record.friendly and "scored" not in wanted.kinds),
        league=league or None,
    )


def _start(sitting: Sitting, opening: Opening, keeps_last: bool = True) -> Iterator[Reply]:
    dealt, before = start(sitting.ledger, opening), sitting.referee.table
    for name in (before.names[seat] for seat in before.left):
        if name in dealt.referee.table.names:
            remark = f"{name} left the last game. To deal without: redeal -{name}"
            dealt = dealt._replace(remarks=[*dealt.remarks, remark])
    with_rules = opening.rules.options != sitting.referee.table.options
    return sitting.move_to(
        dealt._replace(with_rules=with_rules, kept=dealt.kept if keeps_last else None)
    )
