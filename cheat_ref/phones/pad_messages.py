"""What the pad is sent, besides the table that every phone sees."""

from typing import Any

import msgspec

from cheat_ref.game import statements as said
from cheat_ref.referee.offers import awaited
from cheat_ref.referee.pad import MenuItem, TableOffer
from cheat_ref.referee.referee import Referee


def own_view(referee: Referee) -> dict[str, Any]:
    table, offer = referee.table, TableOffer(referee)
    return {
        "after": {rank: ahead._asdict() for rank, ahead in offer.after_claims.items()},
        "can": {
            "claims": offer.claims,
            "turns": offer.turns,
            "callers": offer.callers,
            "needs_claimant": offer.needs_claimant,
            "needs_verdict": not offer.is_judged_by_referee,
            "bettor": offer.bettor,
            "judge": awaited(table) == "verdict",
            "flip": awaited(table) in ("chosen card", "random card"),
            "passes": not (table.virtual or table.calls_only) and offer.allows(said.Pass()),
            "draws": not table.calls_only and offer.allows(said.Draw()),
            "stands": awaited(table) == "last call",
            "final": None in table.final_places and bool(table.doubt),
            "undo": offer.undo,
            "sets": _menu(offer.sets),
            "winner": _menu(offer.winner),
            "more": _menu(offer.more),
        },
    }


def _menu(item: MenuItem) -> dict[str, object]:
    items = list(map(_menu, item.items))
    return {**item._asdict(), "play": msgspec.to_builtins(item.play), "items": items}
