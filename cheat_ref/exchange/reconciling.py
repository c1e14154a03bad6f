"""An incoming game that is here already: combine the two, and say where they disagree."""

from itertools import zip_longest

from cheat_ref.exchange.import_report import Report
from cheat_ref.game.statements import Statement
from cheat_ref.game.view import face_down
from cheat_ref.language.writer import write
from cheat_ref.ledger import imports, rival_versions
from cheat_ref.ledger.amendments import Unamend, Unvoid, Void
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.game_copies import Pair, deal_of
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import read_moment
from cheat_ref.support.text import joined, quoted

_AMENDABLE = ("places", "date", "friendly", "league", "note", "rules")


def reconcile(ledger: Ledger, import_id: int, ours: Record, theirs: Record, report: Report) -> None:
    pair = Pair(Players(ledger), ours, theirs)
    fuller = pair.fuller()
    agreed = fuller or pair.chosen()
    base = agreed or ours
    if fuller is None:
        rival = theirs if base is ours else ours
        report.is_changed |= rival_versions.keep(ledger, ours.number, rival, import_id)
    if agreed is None:
        report.conflicts.append(_how_to_choose(ours, theirs))
    record = pair.combined(base, with_notes=fuller is not None)
    if (record.at, record.opening, record.events) == (ours.at, ours.opening, ours.events):
        report.already_here += agreed is not None
        return
    if _were_both_corrected(ours, theirs):
        report.conflicts.append(
            f"Game {ours.number} was corrected in one way here, and another in the file. "
            f"The later correction stands: see it with `cheat-ref show {ours.number}`."
        )
    elif record.opening.rules.options != ours.opening.rules.options and not record.opening.setup:
        report.conflicts.append(
            f"Game {ours.number} is now scored by the {record.rules.name} rules, as it was first."
        )
    if _gist(record) == _gist(ours):
        report.already_here += 1
    else:
        report.extended += 1
    imports.replace_game(ledger, import_id, ours, record)
    report.is_changed = True


def _gist(record: Record) -> object:
    """All that a player would see of it."""
    return _settled(record), record.said, record.opening.setup is None, record.rules.options


def _were_both_corrected(ours: Record, theirs: Record) -> bool:
    """Whether each has a correction that the other lacks, and they come to different things."""
    mine, yours = _settled(ours), _settled(theirs)
    both = _corrected(ours, theirs) & _corrected(theirs, ours)
    return any(mine[subject] != yours[subject] for subject in both)


def _corrected(record: Record, other: Record) -> set[str]:
    """What was corrected in this copy, without the other knowing."""
    own, known = dict(record.corrections), dict(other.corrections)
    subjects = set()
    for at in own.keys() - known.keys():
        said = own[at]
        if isinstance(said, Unamend):
            said = known.get(read_moment(said.of or ""), said)
        if isinstance(said, Void | Unvoid):
            subjects.add("void")
        subjects |= {each for each in _AMENDABLE if getattr(said, each, None) is not None}
    return subjects


def _settled(record: Record) -> dict[str, object]:
    places = set(zip(record.names, record.places or record.names, strict=True))
    return {
        "places": places,
        "date": record.played,
        "friendly": record.friendly,
        "void": bool(record.void),
        "league": record.league,
        "note": record.note,
        "rules": record.rules.options,
    }


def where_they_part(ours: Record, theirs: Record) -> str:
    def line(said: Statement | None, record: Record) -> str:
        return "nothing" if said is None else quoted(write(face_down(said), record.names))

    pairs = zip_longest(ours.said, theirs.said) if deal_of(ours) == deal_of(theirs) else ()
    for number, (mine, yours) in enumerate(pairs, 1):
        if mine != yours:
            here, there = line(mine, ours), line(yours, theirs)
            return f"They part at line {number}: {here} here, and {there} there."
    dealt = (
        f"{joined(each.names)}, dealt {joined(map(str, each.opening.setup.counts))}"
        for each in (ours, theirs)
        if each.opening.setup
    )
    return f"They part at the deal: {' here, and '.join(dealt)} there."


def _how_to_choose(ours: Record, theirs: Record) -> str:
    choose = f"cheat-ref choose {ours.number}"
    return (
        f"Game {ours.number} has a different history in the file. {where_they_part(ours, theirs)} "
        f"Both are kept, and the one here counts. To settle it: `{choose} mine` or `{choose} "
        "theirs`"
    )
