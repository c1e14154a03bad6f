"""What the table, or one seat, may see. Everything shown of a game in play is built from this."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from cheat_ref.game.cards import Cards, Rank, in_order
from cheat_ref.game.engine import claimable_ranks
from cheat_ref.game.movement import apparent_pile
from cheat_ref.game.rule_set import Rules
from cheat_ref.game.spans import Span, exactly, fitted
from cheat_ref.game.statements import (
    Claim,
    S,
    Several,
    innermost,
    with_innermost,
)
from cheat_ref.game.stored import Seat
from cheat_ref.game.table import Challenge, Phase, Table

FEW_CARDS = 3


class SeenClaim(NamedTuple):
    seat: Seat
    size: int | None  # None, like the rank, if it was not heard
    rank: Rank | None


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
    hands: tuple[Span, ...]
    pile: Span
    burned: Span
    aside: Span
    stock: Span
    face_up: bool  # the next claim
    unaccounted: int
    in_all: int  # all those cards together, which is sure even when they are not
    calls_only: bool
    has_gaps: bool
    discards: tuple[tuple[Seat, Rank], ...]
    takers: tuple[Seat, ...]  # took the pile, or may have, since the last claim
    dead_ranks: tuple[Rank, ...]
    places: dict[Seat, int]  # those that are known
    abandoned: bool
    passed: frozenset[Seat]
    left: tuple[Seat, ...]
    away: frozenset[Seat]
    cards: Cards = ()  # the viewing seat's own hand
    peeked: Cards = ()  # the open play, if the viewing seat has peeked at it

    @property
    def any_rank(self) -> bool:
        """Whether it is simpler to name the ranks that are barred than those allowed."""
        return len(self.allowed) > max(3, 2 * len(self.barred))

    @property
    def nearly_out(self) -> list[Seat]:
        """Who is still in, and has only a few cards, or is known closely enough that they may."""
        low = (seat for seat, hand in enumerate(self.hands) if hand.least <= FEW_CARDS)
        still_in = [] if self.phase == "over" else [*set(low) - {*self.places, *self.left}]
        return [seat for seat in sorted(still_in) if not self.hands[seat].is_wide]

    def as_json(self) -> dict[str, Any]:
        """The `state` object of the documented JSON."""
        names, claim = self.names, self.claim
        spans = (*self.hands, self.pile, self.burned, self.aside, self.stock)
        *hands, pile, burned, aside, stock = fitted(spans, self.in_all)
        return {
            "phase": self.phase,
            "turn": None if self.turn is None else names[self.turn],
            "allowed": list(self.allowed),
            "claim": claim
            and {"player": names[claim.seat], "count": claim.size, "rank": claim.rank},
            "callers": [names[seat] for seat in self.callers],
            "hands": dict(zip(names, hands, strict=True)),
            "pile": pile,
            "burned": burned,
            "aside": aside,
            "stock": stock,
            "unaccounted": self.unaccounted,
            "discards": [{"player": names[seat], "rank": rank} for seat, rank in self.discards],
            "places": {names[seat]: place for seat, place in self.places.items()},
            "unsure": self._unsure(),
        }

    def _unsure(self) -> dict[str, Any]:
        hands = zip(self.names, self.hands, strict=True)
        rest = {"pile": self.pile, "burned": self.burned, "aside": self.aside, "stock": self.stock}
        return {
            "hands": {name: list(span) for name, span in hands if span.sure is None},
            "pile": None,
            **{name: list(span) for name, span in rest.items() if span.sure is None},
        }


def _true_counts(table: Table) -> tuple[tuple[Span, ...], Span, Span]:
    hands = tuple(map(table.span, range(len(table.names))))
    return hands, table.span("pile"), table.span("burned")


def apparent_counts(table: Table) -> tuple[tuple[Span, ...], Span, Span]:
    """The hands, the pile and the burned cards: by what was claimed, in a virtual game."""
    if not table.virtual or table.over:
        return _true_counts(table)
    hands = [held + slipped for held, slipped in zip(table.hands, table.slipped, strict=True)]
    pile = apparent_pile(table)
    unseen = sum(table.hands) + table.pile - sum(hands) - pile  # miscounts that were burned
    return tuple(map(exactly, hands)), exactly(pile), exactly(table.burned + unseen)


def known_counts(table: Table) -> tuple[tuple[int | None, ...], int | None]:
    """The hands and the pile as the table has them, with None for any that is unsure."""
    if not table.virtual and not table.doubt:
        return tuple(table.hands), table.pile
    hands, pile, _ = apparent_counts(table)
    return tuple(hand.sure for hand in hands), pile.sure


def public_table(table: Table) -> Table:
    """A copy that knows only what everyone does, so that nothing tried on it can tell a secret."""
    hands, pile, burned = apparent_counts(table)
    public = table.successor()
    public.virtual, public.cards, public.pile_cards, public.stock_cards = False, None, (), ()
    public.hands, public.pile, public.burned = [hand.most for hand in hands], pile.most, burned.most
    public.slipped = public.slipped_in_pile = (0,) * len(hands)
    if table.claim and table.claim.cards:
        public.claim = replace(table.claim, cards=None, put_down=exactly(table.claim.size or 0))
    return public


def view(table: Table, seat: Seat | None = None, *, truth: bool = False) -> View:
    """The game as `seat` sees it, or the whole table if None. `truth` is for replaying a file."""
    hands, pile, burned = _true_counts(table) if truth else apparent_counts(table)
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
        burned=burned,
        aside=table.span("aside"),
        stock=table.span("stock"),
        face_up=table.opens_face_up and not paused,
        in_all=table.pack.size - table.discarded - table.unaccounted,
        calls_only=table.calls_only,
        has_gaps=table.has_gaps,
        unaccounted=table.unaccounted,
        discards=table.discards,
        takers=tuple(seat for seat in table.takers if seat in table.playing),
        dead_ranks=table.dead_ranks,
        places=table.places,
        abandoned=table.over and not table.final_places,
        passed=table.passed,
        left=table.left,
        away=frozenset() if table.over else table.away.intersection(table.playing),
        cards=in_order(table.cards[seat]) if table.cards and seat is not None else (),
        peeked=(claim.cards or ()) if claim and seat in claim.peeked else (),
    )


def _next_ranks(table: Table) -> tuple[Rank, ...]:
    """What the player on turn may claim. With nobody to claim, where the sequence stands."""
    is_secret = table.opens_face_up  # only a rank that they hold would be accepted
    accepted = () if table.turn is None or is_secret else claimable_ranks(table, table.turn)
    return accepted or table.allowed


def face_down(statement: S) -> S:
    """A statement as the table heard it, without the cards that were really put down."""
    play = innermost(statement)
    if isinstance(play, Several):
        return with_innermost(statement, Several(tuple(map(face_down, play.plays))))
    if isinstance(play, Claim):
        return with_innermost(statement, replace(play, cards=None))
    return statement
