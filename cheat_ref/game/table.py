"""The state of a game after a statement, hidden cards and all. `view.py` is what may be shown."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from cheat_ref.game.cards import RANK_OF, Cards, Rank
from cheat_ref.game.deal import Setup
from cheat_ref.game.options import Options
from cheat_ref.game.outcomes import Outcome
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import Rules, largest_claim
from cheat_ref.game.sequence import ANY, Demand, Ladder, ladder
from cheat_ref.game.spans import Span, exactly
from cheat_ref.game.stored import Holder, Seat
from cheat_ref.support.errors import Refusal

Phase: TypeAlias = Literal["play", "verdict", "last-call", "over"]


class Unheard(NamedTuple):
    """The claimant's hand and the pile, on either side of a claim whose count was not heard."""

    before: tuple[Span, Span]
    after: tuple[Span, Span]


class Recount(NamedTuple):
    """Counts that have been given with no move since, and what they took the place of."""

    counts: Mapping[Holder, int]
    before: Mapping[Holder, Span]
    unaccounted_before: int


class OpenClaim(Struct, frozen=True, gc=False):
    seat: Seat
    size: int | None  # None: not heard
    ranks: tuple[Rank, ...]  # all that it may have named
    put_down: Span  # how many cards, as far as the referee knows
    cards: Cards | None  # what was really put down, in a tracked game
    unheard: Unheard | None = None
    peeked: frozenset[Seat] = frozenset()
    believed: frozenset[Seat] = frozenset()
    next_unknown: bool = False  # anyone may be the next player

    @property
    def rank(self) -> Rank | None:
        return self.ranks[0] if len(self.ranks) == 1 else None


class Challenge(NamedTuple):
    """A claim that is waiting for its verdict."""

    seat: Seat | None  # None: the caller was not seen
    kind: Literal["call", "bet", "force", "last claim"]  # the last has no caller at all
    among: tuple[Seat, ...]  # who it was, or else may have been

    @property
    def bet(self) -> bool:
        return self.kind == "bet"


class Table(Struct, kw_only=True, eq=False, gc=False):
    """The engine changes only its own `successor`, so a table that it has returned is final."""

    names: tuple[str, ...]
    virtual: bool
    pack: Pack
    outcomes: list[Outcome] = []  # of the statement that led here

    rules: Rules
    options: Options
    largest_claim: int | None
    ladder: Ladder
    demand: Demand = ANY

    # Each count is the most that it can be, so that an unsure hand is never taken for empty.
    hands: list[int]
    pile: int
    discards: tuple[tuple[Seat, Rank], ...] = ()
    dead_ranks: tuple[Rank, ...] = ()  # every copy is discarded
    burned: int = 0
    stock: int
    aside: int
    unaccounted: int = 0
    doubt: dict[Holder, int] = {}  # how many fewer each unsure count may be
    has_gaps: bool = False
    calls_only: bool
    format_2_gaps: bool
    recount: Recount | None = None
    maybe_emptied: frozenset[Seat] = frozenset()  # by their own latest claim

    cards: tuple[Cards, ...] | None
    pile_cards: Cards
    stock_cards: Cards
    # In a virtual game: cards put down beyond those claimed, which the table hasn't noticed.
    slipped: tuple[int, ...]
    slipped_in_pile: tuple[int, ...]

    playing: tuple[Seat, ...]  # the seats that are in
    out: tuple[Seat, ...] = ()
    left: tuple[Seat, ...] = ()
    left_with: Mapping[Seat, Span] = {}  # the cards that they set aside, until shared
    away: frozenset[Seat] = frozenset()  # sitting out, but still in
    passed: frozenset[Seat] = frozenset()
    passes_unknown: bool = False  # after a long gap: others may have passed too
    pointer: Seat | None  # the seat that the rules point to
    turn: Seat | None  # the first able player from there

    claim: OpenClaim | None = None
    challenge: Challenge | None = None
    last_claimant: Seat | None = None  # None until this round is opened
    last_count: int | None = None  # of this round's last claim, if it is known
    is_opened: bool = False  # the game has had its first claim
    was_face_up: bool = False  # the last turn, which therefore left nothing to call
    round_unknown: bool = False  # after a long gap: whether, or by whom, it was opened
    takers: tuple[Seat, ...] = ()  # took the pile, or may have, since the last claim
    openings: frozenset[tuple[Seat, Rank]] = frozenset()
    before_theft: "Table | None" = None  # what an objection would restore

    over: bool = False
    loser: Seat | None = None  # last, whatever the cards say
    final_places: tuple[int | None, ...] = ()  # stays empty if the game is abandoned

    @classmethod
    def dealt(cls, setup: Setup) -> "Table":
        options, pack, seats = setup.rules.options, setup.pack, len(setup.players)
        table = cls(
            names=setup.players,
            virtual=setup.virtual,
            pack=pack,
            rules=setup.rules,
            options=options,
            largest_claim=largest_claim(options, pack),
            ladder=ladder(options, pack.sequence, ()),
            hands=list(setup.counts),
            pile=setup.pile,
            stock=setup.stock,
            aside=pack.size - sum(setup.counts) - setup.pile - setup.stock,
            calls_only=setup.calls_only,
            format_2_gaps=setup.format_2_gaps,
            cards=tuple(hand or () for hand in setup.hands) if setup.tracked else None,
            pile_cards=setup.pile_cards,
            stock_cards=setup.stock_cards,
            slipped=(0,) * seats,
            slipped_in_pile=(0,) * seats,
            playing=tuple(range(seats)),
            pointer=setup.first,
            turn=setup.first,
        )
        table.demand = table.first_demand("first_rank")
        return table

    def successor(self) -> "Table":
        table = replace(self)
        table.hands = self.hands.copy()
        table.doubt = self.doubt.copy()
        table.outcomes = []
        table.before_theft = None
        return table

    def adopt(self, rules: Rules) -> None:
        """Play on under these rules, with the ranks that are left."""
        self.rules = rules
        self.options = rules.options
        self.largest_claim = largest_claim(self.options, self.pack)
        self.ladder = ladder(self.options, self.pack.sequence, self.dead_ranks)

    def first_demand(self, rule: str) -> Demand:
        rank = self.options.first_rank
        return Demand("any", (), rule) if rank == "any" else Demand("exactly", (rank,), rule)

    def span(self, holder: Holder) -> Span:
        """The least and the most cards that are there."""
        most = self.hands[holder] if isinstance(holder, int) else getattr(self, holder)
        return Span(most - self.doubt[holder], most) if holder in self.doubt else exactly(most)

    def set_span(self, holder: Holder, least: int, most: int) -> None:
        if isinstance(holder, int):
            self.hands[holder] = most
        else:
            setattr(self, holder, most)
        if least < most:
            self.doubt[holder] = most - least
        elif holder in self.doubt:
            del self.doubt[holder]

    def add(self, holder: Holder, cards: Span) -> None:
        least, most = self.span(holder)
        self.set_span(holder, least + cards.least, most + cards.most)

    def remove(self, seat: Seat, cards: int) -> None:
        """From a hand that may hold that many."""
        self.hands[seat] -= cards
        if self.doubt.get(seat, 0) > self.hands[seat]:
            self.set_span(seat, 0, self.hands[seat])

    @property
    def spans(self) -> dict[Holder, Span]:
        holders: list[Holder] = [*range(len(self.names)), "pile", "burned", "aside", "stock"]
        return {holder: self.span(holder) for holder in holders}

    def could_be_out(self, seat: Seat) -> bool:
        """Whether the record could have emptied this hand, with no more play than it holds."""
        if self.span(seat).least:
            return False
        return not self.hands[seat] or seat in self.maybe_emptied or self.format_2_gaps

    @property
    def known_hands(self) -> tuple[int | None, ...]:
        """Each seat's count, or None where it is unsure."""
        return tuple(None if seat in self.doubt else n for seat, n in enumerate(self.hands))

    @property
    def opens_round(self) -> bool:
        """Whether the next claim is known to be the first of its round."""
        return self.last_claimant is None and not self.round_unknown

    @property
    def opens_face_up(self) -> bool:
        """Whether the next claim goes face up, if its player holds the cards for a true one."""
        opening = self.options.opening
        return opening != "hidden" and (
            self.opens_round if opening == "round" else not self.is_opened
        )

    @property
    def phase(self) -> Phase:
        if self.over:
            return "over"
        if self.challenge:
            return "verdict"
        return "last-call" if self.in_last_call else "play"

    @property
    def in_last_call(self) -> bool:
        return self.claim is not None and not self.hands[self.claim.seat]

    @property
    def allowed(self) -> tuple[Rank, ...]:
        return self.ladder.allowed(ANY if self.opens_face_up else self.demand)

    @property
    def discarded(self) -> int:
        return len(self.discards) * self.pack.set_size

    @property
    def places(self) -> dict[Seat, int]:
        """The places settled so far, best first."""
        if self.over:
            known = [(place, seat) for seat, place in enumerate(self.final_places) if place]
            return {seat: place for place, seat in sorted(known)}
        return {seat: place for place, seat in enumerate(self.out, 1)}

    @property
    def next_player(self) -> Seat | None:
        """Who plays after the open claim."""
        if self.claim is None:
            return None
        if self.turn not in (None, self.claim.seat):
            return self.turn
        return next(iter(self.others(self.claim.seat)), None)

    @property
    def callers(self) -> list[Seat]:
        """Who may call the open claim, from the claimant's left."""
        claim = self.claim
        if claim is None:
            return []
        seats = self.others(claim.seat)
        if claim.peeked or claim.believed:
            seats = [seat for seat in seats if not self.gave_up_call(seat)]
        if self.options.callers == "next" and not claim.next_unknown:
            return [seat for seat in seats if seat == self.next_player]
        return seats

    @property
    def present(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.playing if seat not in self.away)

    def gave_up_call(self, seat: Seat) -> bool:
        return self.claim is not None and (seat in self.claim.peeked or seat in self.claim.believed)

    def others(self, seat: Seat) -> list[Seat]:
        """The other players who are in and at the table, from this one's left."""
        playing = self.present if self.away else self.playing
        return [*playing[bisect_right(playing, seat) :], *playing[: bisect_left(playing, seat)]]

    def is_able(self, seat: Seat) -> bool:
        return self.hands[seat] > 0 and seat not in self.passed and seat not in self.away

    def undiscarded(self, rank: Rank) -> int:
        sets = [discarded for _, discarded in self.discards].count(rank)
        return self.pack.copies(rank) - sets * self.pack.set_size

    def holds_set(self, seat: Seat, rank: Rank) -> bool:
        """Whether the referee knows that this player holds a set of this rank."""
        if self.cards is None or rank not in self.pack.ranks:
            return False
        return sum(RANK_OF[card] == rank for card in self.cards[seat]) >= self.pack.set_size

    def check_in(self, seat: Seat, rule: str) -> None:
        if seat not in self.playing:
            gone = "has left the game" if seat in self.left else "is out"
            advice = "If that is a mistake, `log` shows the line, and `drop N` takes it out."
            raise Refusal(rule, f"{self.names[seat]} {gone}.", advice)
