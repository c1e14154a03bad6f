"""What the table, or one seat, may see. Everything shown of a game in play is built from this."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from cheat_ref.game.cards import Cards, Rank, in_order
from cheat_ref.game.engine import claimable_ranks
from cheat_ref.game.movement import apparent_pile
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.statements import Claim, Fix, Insert, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, Phase, Table


class SeenClaim(NamedTuple):
    seat: Seat
    size: int
    rank: Rank


class View(NamedTuple):
    names: tuple[str, ...]
    rules: Rules
    virtual: bool
    phase: Phase
    turn: Seat | None
    allowed: tuple[Rank, ...]
    barred: tuple[Rank, ...]  # the rest of the sequence
    claim: SeenClaim | None
    challenge: Challenge | None
    callers: tuple[Seat, ...]
    hands: tuple[int, ...]
    pile: int
    burned: int
    aside: int
    unaccounted: int
    discards: tuple[tuple[Seat, Rank], ...]
    last_taker: Seat | None  # took the pile, and nobody has claimed since
    dead_ranks: tuple[Rank, ...]
    places: dict[Seat, int]
    passed: frozenset[Seat]
    left: tuple[Seat, ...]
    cards: Cards = ()  # the viewing seat's own hand
    peeked: Cards = ()  # the open play, if the viewing seat has peeked at it

    @property
    def any_rank(self) -> bool:
        """Whether it is simpler to name the ranks that are barred than those allowed."""
        return len(self.allowed) > max(3, 2 * len(self.barred))

    def as_json(self) -> dict[str, Any]:
        """The `state` object of the documented JSON."""
        names, claim = self.names, self.claim
        return {
            "phase": self.phase,
            "turn": None if self.turn is None else names[self.turn],
            "allowed": list(self.allowed),
            "claim": claim
            and {"player": names[claim.seat], "count": claim.size, "rank": claim.rank},
            "callers": [names[seat] for seat in self.callers],
            "hands": dict(zip(names, self.hands, strict=True)),
            "pile": self.pile,
            "burned": self.burned,
            "aside": self.aside,
            "unaccounted": self.unaccounted,
            "discards": [{"player": names[seat], "rank": rank} for seat, rank in self.discards],
            "places": {names[seat]: place for seat, place in self.places.items()},
        }


def apparent_counts(table: Table) -> tuple[tuple[int, ...], int]:
    """The hands and the pile as the table has them: by what was claimed, in a virtual game."""
    if not table.virtual or table.over:
        return tuple(table.hands), table.pile
    return tuple(map(sum, zip(table.hands, table.slipped, strict=True))), apparent_pile(table)


def view(table: Table, seat: Seat | None = None, *, truth: bool = False) -> View:
    """The game as `seat` sees it, or the whole table if None. `truth` is for replaying a file."""
    hands, pile = (tuple(table.hands), table.pile) if truth else apparent_counts(table)
    unseen = sum(table.hands) + table.pile - sum(hands) - pile  # miscounts that were burned
    paused = table.phase in ("verdict", "over")
    allowed = () if paused else _next_ranks(table)
    claim = table.claim
    return View(
        names=table.names,
        rules=table.rules,
        virtual=table.virtual,
        phase=table.phase,
        turn=None if paused else table.turn,
        allowed=allowed,
        barred=tuple(rank for rank in table.pack.sequence if rank not in allowed),
        claim=SeenClaim(claim.seat, claim.size, claim.rank) if claim else None,
        challenge=table.challenge,
        callers=() if paused else tuple(table.callers),
        hands=hands,
        pile=pile,
        burned=table.burned + unseen,
        aside=table.aside,
        unaccounted=table.unaccounted,
        discards=table.discards,
        last_taker=table.last_taker if table.last_taker in table.playing else None,
        dead_ranks=table.dead_ranks,
        places=table.places,
        passed=table.passed,
        left=table.left,
        cards=in_order(table.cards[seat]) if table.cards and seat is not None else (),
        peeked=(claim.cards or ()) if claim and seat in claim.peeked else (),
    )


def _next_ranks(table: Table) -> tuple[Rank, ...]:
    """What the player on turn may claim. With nobody to claim, where the sequence stands."""
    accepted = () if table.turn is None else claimable_ranks(table, table.turn)
    return accepted or table.allowed


def face_down(statement: Statement) -> Statement:
    """A statement as the table heard it, without the cards that were really put down."""
    if isinstance(statement, Fix | Insert) and isinstance(statement.play, Claim):
        return replace(statement, play=replace(statement.play, cards=None))
    return replace(statement, cards=None) if isinstance(statement, Claim) else statement
