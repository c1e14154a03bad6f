"""Options for the deck and the deal."""

from cheat_ref.game import declaration
from cheat_ref.game.cards import RANK_OF, RANKS, SUIT_OF, Rank, plural, rank_name
from cheat_ref.game.declaration import Option, number
from cheat_ref.support.text import counted, joined


def _ranks_in_pack(ranks: tuple[Rank, ...] | str) -> str:
    if isinstance(ranks, str):
        extra = ranks.removeprefix("players+")
        return f"Keep only the highest ranks, ace high: one for each player, plus {extra}."
    if ranks == RANKS:
        return "All thirteen ranks are used, in order from ace to king."
    return f"The ranks, in order, are {' '.join(ranks)}."


class DealOptions:
    section = "The deal"
    fixed = True

    decks = Option(
        1,
        "How many decks",
        form=number(1, 8),
        says=lambda decks: f"Play with {counted(decks, 'deck')}.",
    )
    ranks = Option[tuple[Rank, ...] | str](
        RANKS, "Which ranks are in the deck", form=declaration.PACK_RANKS, says=_ranks_in_pack
    )
    jokers = Option(
        0,
        "How many jokers",
        form=number(0, 16),
        says=lambda jokers: f"Add {counted(jokers, 'joker')}." if jokers else "No jokers are used.",
    )
    joker_role = Option(
        "wild",
        "What a joker counts as",
        {
            "wild": "A joker is wild: it matches any claim.",
            "rank": "Jokers are a rank of their own, right after kings.",
            "null": "A joker matches nothing, so playing one is always a lie.",
        },
    )
    wild_ranks = Option[tuple[Rank, ...]](
        (),
        "Ranks that are wild",
        form=declaration.RANK_LIST,
        says=lambda ranks: (
            f"{joined(map(plural, ranks)).capitalize()} are wild: they match any claim."
            if ranks
            else "No rank is wild."
        ),
    )
    removed_unseen = Option(
        0,
        "Cards removed before the deal",
        form=number(0, 4),
        says=lambda cards: (
            f"Set {counted(cards, 'card')} aside, unseen, before the deal."
            if cards
            else "No cards are taken out before the deal."
        ),
    )
    cards_each = Option[str | int](
        "all",
        "How many cards each player is dealt",
        {"all": "The whole deck is dealt out."},
        form=number(1, 500),
        says=lambda cards: f"Deal only {counted(cards, 'card')} to each player.",
    )
    leftovers = Option(
        "deal",
        "Cards that don't divide evenly",
        {
            "deal": "Every card is dealt, so some players may have one more than others.",
            "pile": "Everyone gets the same number of cards, and any left over start the pile.",
            "aside": "Everyone gets the same number of cards, and any left over are set aside.",
            "stock": "The cards that are not dealt make a face-down stock.",
        },
    )
    first_player = Option(
        "left-of-dealer",
        "Who goes first",
        {
            "left-of-dealer": "The player on the dealer's left goes first.",
            "first-jack": "Deal face up until someone gets a jack: they go first. Then redeal.",
            "bid": "Whoever holds most of the highest rank goes first, ace high.",
            "any": "Anyone may go first.",
        },
        form=declaration.CARD,
        says=lambda card: (
            f"Whoever holds the {rank_name(RANK_OF[card])} of {plural(SUIT_OF[card])} goes first."
        ),
    )
    first_rank = Option(
        "any",
        "The rank of the first claim",
        {"any": "The game's first claim may be any rank."},
        form=declaration.RANK,
        says=lambda rank: f"The game's first claim must be {plural(rank)}.",
    )
