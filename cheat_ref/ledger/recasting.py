"""A stored game with other players in it."""

from collections.abc import Sequence

from msgspec.structs import replace

from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import (
    Amend,
    Amendment,
    Event,
    Fined,
    Paid,
    Person,
    Places,
    Recast,
    Record,
)
from cheat_ref.support.dates import now_after
from cheat_ref.support.errors import BadInput


def recast(
    ledger: Ledger, old: Record, people: Sequence[Person], places: Places | None, why: Amendment
) -> Record:
    """A game with moves keeps its seats. A result has these `places`, whatever came before."""
    players = Players(ledger).seat(people)
    is_result = old.opening.setup is None
    opening = replace(old.opening, players=tuple(people), places=places if is_result else None)
    if is_result and not any(places or ()):
        raise BadInput("That would leave no place known.", "Give the result too.")
    new = Record(old.uuid, old.at, opening, old.number)
    log.take_names(new, players)
    for event in old.events:
        said = event.said
        if is_result and isinstance(said, Amend):
            said = replace(said, places=None)
        elif isinstance(said, Paid | Fined) and len(people) != len(old.names):
            if (name := old.names[said.seat]) in new.names:
                said = replace(said, seat=new.names.index(name))
            elif any(seat == said.seat for seat, _ in old.tally(Fined)):
                raise BadInput(f"{name} has a fine in game {old.number}, which would be lost.")
            else:
                continue
        new.add(replace(event, said=said))
    for amendment in (Recast(), why):
        new.add(Event(now_after(at for at, _ in new.corrections), amendment))
    return new
