"""A stored game with other players in it."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import (
    Amend,
    Amendment,
    Fined,
    Paid,
    Person,
    Places,
    Recast,
    Unamend,
)
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.game_copies import Pair, deal_of, is_start_of, last_recast
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.support.errors import BadInput

_Seats = tuple[tuple[Person, int | None], ...]


def recast(
    ledger: Ledger, old: Record, people: Sequence[Person], places: Places | None, why: Amendment
) -> Record:
    """A game with moves keeps its seats. A result has these `places`, whatever came before."""
    players = Players(ledger).seat(people)
    is_result = old.opening.setup is None
    opening = replace(old.opening, players=tuple(people), places=places if is_result else None)
    if is_result and not any(places or ()):
        raise BadInput("That would leave no place known.", "Give the result too.")
    new, results = old.revised(opening, []), _results_before(old)
    log.take_names(new, players)
    unamends = {at: said for at, said in old.corrections if isinstance(said, Unamend)}
    for event in old.events:
        said = event.said
        if is_result and isinstance(said, Amend) and said.places:
            # Its places are for other seats, so it keeps only what taking it back would need.
            said = replace(said, places=None, before=said.before or results.get(event.at))
        elif is_result and isinstance(said, Unamend):
            said = unamends[event.at]  # which says of what, since two may have come to look alike
        elif isinstance(said, Paid | Fined) and len(people) != len(old.names):
            if (name := old.names[said.seat]) in new.names:
                said = replace(said, seat=new.names.index(name))
            elif any(seat == said.seat for seat, _ in old.tally(Fined)):
                raise BadInput(f"{name} has a fine in game {old.number}, which would be lost.")
            else:
                continue
        new.add(replace(event, said=said))
    new.amend(Recast(), why)
    return new


def _results_before(record: Record) -> dict[datetime, _Seats]:
    """Who had which place before each amendment that stands, by when that was made."""
    results: dict[datetime, _Seats] = {}
    places = record.opening.places or ()
    for amendment, times in zip(record.amendments, record.amended_at, strict=True):
        results |= dict.fromkeys(times, tuple(zip(record.opening.players, places, strict=False)))
        places = amendment.places or places
    return results


def overruling(players: Players, current: Record, earlier: Record) -> Record:
    """`earlier`, to be put back. Other laptops must hear that a recasting since is undone."""
    if last_recast(current) <= last_recast(earlier) or deal_of(current) != deal_of(earlier):
        return earlier
    wanted = earlier.amendments
    earlier.add(current.next_event(Recast()))
    record = Pair(players, earlier, current).combined(earlier, with_notes=False)
    while not is_start_of(record.amendments, wanted):
        record.amend(Unamend())
    record.amend(*wanted[len(record.amendments) :])
    return record
