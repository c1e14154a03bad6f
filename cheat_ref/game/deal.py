"""Setting a game up: who sits where, what they were dealt, and who starts."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from cheat_ref.game.cards import ACE_HIGH, RANK_OF, Cards
from cheat_ref.game.pack import Pack
from cheat_ref.game.rule_set import Rules, check_playable
from cheat_ref.game.stored import Seat
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import counted, is_safe, loose_key, name_key, quoted

MOST_PLAYERS = 12
LONGEST_NAME = 40
HEADER_WORDS = frozenset(
    ("players", "rules", "set", "dealer", "first", "deal", "counts", "hand", "pile", "date", "id")
)
# Headers added since release 1, which a stored game may therefore have as a player's name.
NEWER_HEADER_WORDS = frozenset(("record-only", "stock-cards", "handicap"))
NEWER_EXPORT_WORDS = frozenset(
    ("league-id", "league-change", "game-note", "rule-file", "gaps-format")
)
# What an export adds. These have hyphens, so that a new one never takes a likely name.
EXPORT_WORDS = frozenset(
    (
        *("format-version", "entered-at", "player-ids", "player-change", "final-places"),
        *("rules-name", "rules-origins", "rules-note", "not-scored", "deal-secret", "deal-seed"),
        "amended-after",
    )
)


class Setup(Struct, frozen=True):
    """A game before its first statement. `deal` makes one, and checks it."""

    players: tuple[str, ...]
    rules: Rules
    dealer: Seat
    first: Seat | None  # None: whoever makes the first claim
    counts: tuple[int, ...]
    hands: tuple[Cards | None, ...]  # None for a hand that nobody logged
    pile: int
    pile_cards: Cards
    virtual: bool
    calls_only: bool = False
    stock: int = 0
    stock_cards: Cards = ()  # from the top, if they are known
    # Format 2 assumed more about gaps. A game that it stored is still ruled so, where that matters.
    format_2_gaps: bool = False
    handicaps: tuple[int, ...] = ()  # how many fewer each was dealt, if any was. Below 0: more

    @property
    def pack(self) -> Pack:
        return Pack.of(self.rules.options, len(self.players))

    @property
    def tracked(self) -> bool:
        return None not in self.hands


@lru_cache(maxsize=1024)
def checked_name(raw: str) -> str:
    """A player's name, tidied, unless the notation could not tell it from anything else."""
    name = unicodedata.normalize("NFC", " ".join(raw.split()))
    key = name_key(name)
    if not name.isprintable() and not is_safe(name):
        fault = "it holds a control character"
    elif not loose_key(name).strip("\u200b\u200c\u200d\ufeff "):
        fault = "it is empty"
    elif len(name) > LONGEST_NAME:
        fault = f"it is longer than {LONGEST_NAME} characters"
    elif re.fullmatch(r"[+-]?\d+(\.\d+)?", key):
        fault = "a number would be read as a count of cards"
    elif key in HEADER_WORDS | EXPORT_WORDS or key.startswith("hand "):
        fault = "that word has its own meaning in a game's record"
    elif re.search("[,:#]", name):
        fault = "commas, colons and # have their own meaning in a game's record"
    else:
        return name
    raise Refusal("players", f"{quoted(raw)} can't be a name: {fault}.", "Use another name.")


def checked_players(raw_names: Sequence[str]) -> tuple[str, ...]:
    """The names, tidied, unless they could not all sit at one table."""
    if not 2 <= len(raw_names) <= MOST_PLAYERS:
        message = f"A game needs 2 to {MOST_PLAYERS} players, and this has {len(raw_names)}."
        raise Refusal("players", message, "Name them in seat order, like: Ann, Bo, Cy")
    names = tuple(map(checked_name, raw_names))
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            advice = "Add an initial to one of them, or put commas between the names."
            raise Refusal("players", f"{name} is named twice.", advice)
    return names


def clockwise(start: Seat, seats: int) -> list[Seat]:
    """Every seat once, from `start` round to its right."""
    return [(start + step) % seats for step in range(seats)]


def deal(
    players: Sequence[str],
    rules: Rules,
    *,
    dealer: Seat | None = None,
    first: Seat | None = None,
    counts: Sequence[int] | None = None,
    hands: Mapping[Seat, Cards] | None = None,
    pile: int | Cards = 0,
    virtual: bool = False,
    calls_only: bool = False,
    stock_cards: Cards = (),
    handicaps: Sequence[int] = (),
) -> Setup:
    """Fill in what was not logged as the rules would deal it, and refuse an impossible deal."""
    names = checked_players(players)
    seats = len(names)
    check_playable(rules.options, seats)
    pack = Pack.of(rules.options, seats)
    dealer = seats - 1 if dealer is None else dealer
    hands = hands or {}
    tracked = len(hands) == seats
    pile_cards = () if isinstance(pile, int) else pile
    pile_size = pile if isinstance(pile, int) else len(pile)

    if virtual and calls_only:
        message = "The referee holds the cards in a virtual game, so it needs every claim."
        raise Refusal("cards", message, "Keep only the calls of a game with a real deck.")
    if virtual and not tracked:
        raise Refusal("deal", "A virtual game needs every hand.", "Give a hand for each player.")
    if tracked and pile_size != len(pile_cards):
        raise Refusal("deal", "With every hand known, the pile must be given as cards.")
    if counts is None and tracked:
        counts = [len(hands[seat]) for seat in range(seats)]
    elif counts is None:
        counts, pile_size = even_deal(rules, seats, dealer, pile_size)
        counts = _handicapped(names, counts, handicaps, dealer) if any(handicaps) else counts
    _check_counts(names, counts, hands, pile_size, pack)
    stock = _stock_size(rules, pack.size - sum(counts) - pile_size, stock_cards, tracked)
    if virtual and stock and not stock_cards:
        raise Refusal("deal", "A virtual game needs the stock's cards.", "List them: stock-cards:")
    logged = sum(hands.values(), pile_cards + stock_cards)
    if logged:
        pack.check_copies(logged, "deal")
    if tracked:
        pack.check_suits_known(logged)
    if first is None:
        first = _starter(rules, clockwise(dealer + 1, seats), hands if tracked else None)
    by_seat = tuple(hands.get(seat) for seat in range(seats))
    return Setup(
        names,
        rules,
        dealer,
        first,
        tuple(counts),
        by_seat,
        pile_size,
        pile_cards,
        virtual,
        calls_only,
        stock,
        stock_cards,
        handicaps=tuple(handicaps) if any(handicaps) else (),
    )


def _handicapped(
    names: Sequence[str], counts: Sequence[int], handicaps: Sequence[int], dealer: Seat
) -> list[int]:
    """What some are spared, or given extra, goes round the others from the dealer's left."""
    others = [seat for seat in clockwise(dealer + 1, len(names)) if not handicaps[seat]]
    spared = sum(handicaps)
    if spared and not others:
        raise Refusal("deal", "Everyone has a handicap.", "Leave someone to take the extra cards.")
    for name, count, fewer in zip(names, counts, handicaps, strict=True):
        if fewer >= count:
            message = f"{name} would be dealt {count}, so can't have {fewer} fewer."
            raise Refusal("deal", message, "Give a smaller handicap.")
    dealt = [count - fewer for count, fewer in zip(counts, handicaps, strict=True)]
    for card in range(abs(spared)):
        dealt[others[card % len(others)]] += 1 if spared > 0 else -1
    return dealt


def _stock_size(rules: Rules, undealt: int, cards: Cards, tracked: bool) -> int:
    has_stock = rules.options.leftovers == "stock"
    if cards and not (has_stock and tracked):
        advice = "Give every hand, and set leftovers=stock; or leave the stock's cards out."
        raise Refusal("deal", "The stock's cards can't be followed in this game.", advice)
    if not has_stock:
        return 0
    return len(cards) or max(0, undealt - rules.options.removed_unseen)


def even_deal(rules: Rules, seats: int, dealer: Seat, pile: int = 0) -> tuple[list[int], int]:
    """How many cards each seat gets, and how many start in the pile."""
    options = rules.options
    to_deal = Pack.of(options, seats).size - options.removed_unseen - pile
    each = options.cards_each if isinstance(options.cards_each, int) else to_deal // seats
    over = max(0, to_deal - each * seats)
    is_all_dealt = options.leftovers == "deal" and options.cards_each == "all"
    extra = clockwise(dealer + 1, seats)[:over] if is_all_dealt else []
    counts = [each + (seat in extra) for seat in range(seats)]
    return counts, pile + (over if options.leftovers == "pile" else 0)


def _check_counts(
    names: Sequence[str], counts: Sequence[int], hands: Mapping[Seat, Cards], pile: int, pack: Pack
) -> None:
    if len(counts) != len(names):
        message = f"There are {len(names)} players, but {counted(len(counts), 'count')}."
        raise Refusal("deal", message, "Give one for each seat, in order.")
    for seat, (name, count) in enumerate(zip(names, counts, strict=True)):
        if count < 1:
            raise Refusal("deal", f"{name} would start with no cards.", "Everyone needs one.")
        if seat in hands and len(hands[seat]) != count:
            raise Refusal(
                "deal",
                f"{name} is dealt {counted(count, 'card')}, but the hand lists {len(hands[seat])}.",
                "List the whole hand. If the deal was uneven, give the counts too.",
            )
    if pile < 0 or sum(counts) + pile > pack.size:
        message = f"That deal has {sum(counts) + pile} cards, and the deck has {pack.size}."
        raise Refusal("deal", message, "Count again, or set decks to play with more decks.")


def _starter(rules: Rules, order: list[Seat], hands: Mapping[Seat, Cards] | None) -> Seat | None:
    rule = rules.options.first_player
    if rule == "left-of-dealer":
        return order[0]
    if hands is None or rule in ("first-jack", "any"):
        return None
    if rule == "bid":
        ranks = {seat: [RANK_OF[card] for card in hands[seat]] for seat in order}
        return max(order, key=lambda seat: [ranks[seat].count(each) for each in ACE_HIGH[::-1]])
    # A card logged without its suit answers to any, if nobody has the card itself.
    holders = (seat for card in (rule, RANK_OF[rule]) for seat in order if card in hands[seat])
    return next(holders, order[0])
