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
        heard={
            2: "second_deck|extra_deck|double_deck|another_deck",
            ...: "N_deck|N_full_deck -if|each",
        },
    )
    ranks = Option[tuple[Rank, ...] | str](
        RANKS,
        "Which ranks are in the deck",
        form=declaration.PACK_RANKS,
        says=_ranks_in_pack,
        heard={
            ...: (
                "RANK|royal strip|deck|only_use|use_only|take_out|take_RANK|take_royal|take_all|"
                "discard_all|discard_RANK|discard_royal -say|joker|set|lead|wild"
            )
        },
    )
    jokers = Option(
        0,
        "How many jokers",
        form=number(0, 16),
        says=lambda jokers: f"Add {counted(jokers, 'joker')}." if jokers else "No jokers are used.",
        heard={
            0: "not_joker|without_joker|joker_out|discard_joker",
            ...: "N_joker -^_1_joker_not|^_1_joker_be|^_1_joker_count",
            2: "joker in|wild|with|use|add|keep -not|without|rank|nothing|lie",
        },
    )
    joker_role = Option(
        "wild",
        "What a joker counts as",
        {
            "wild": "A joker is wild: it matches any claim.",
            "rank": "Jokers are a rank of their own, right after kings.",
            "null": "A joker matches nothing, so playing one is always a lie.",
        },
        heard={
            "null": (
                "joker not_same|nothing|always_lie|always_be_lie|dud|duds|useless|dead|not_wild|"
                "not_count|not_be_wild|must_lie|automatic"
            ),
            "rank": "joker rank|between|after_RANK -wild|whatever",
            "wild": "joker wild|whatever",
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
        heard={...: "RANK|royal wild -joker|not"},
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
        heard={
            ...: (
                "N_card|N_random_card discard|out|aside|burn|away|box "
                "before|unseen|deal|first|lead|face_down -extra|each"
            )
        },
    )
    cards_each = Option[str | int](
        "all",
        "How many cards each player is dealt",
        {"all": "The whole deck is dealt out."},
        form=number(1, 500),
        says=lambda cards: f"Deal only {counted(cards, 'card')} to each player.",
        heard={
            ...: (
                "deal|lead_with|everyone_get|each_get N_card_each|N_each|everyone_N|everyone_get_N|"
                "deal_N_card|with_N_card -point|aside|discard|call|catch|deck|joker|turn|time"
            )
        },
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
        heard={
            "stock": "extra|left|rest|remaining stock|draw_pile -call|catch|instead",
            "pile": "extra|left|not_divide|remaining|uneven pile -sneak|say|pass|end|point",
            "aside": (
                "extra|left_over|not_divide|remaining|uneven "
                "aside|box|away|discard|out|side|not_use -sneak|say|point"
            ),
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
        heard={
            ...: "N_of_SUIT|RANK_of_SUIT lead|first",
            "first-jack": "J deal|get|show|draw|first_J lead",
            "bid": "most>A|highest lead; bid|bidding lead|first",
            "any": (
                "anyone|whoever_will|whoever_wants|whoever_feels|not_matter|doesnt_matter lead "
                "-early|call|catch|take|round|RANK|lie"
            ),
            "left-of-dealer": "left deal lead",
        },
    )
    first_rank = Option(
        "any",
        "The rank of the first claim",
        {"any": "The game's first claim may be any rank."},
        form=declaration.RANK,
        says=lambda rank: f"The game's first claim must be {plural(rank)}.",
        heard={
            ...: (
                "lead|first>RANK|joker -of_SUIT|call|catch|get|deal|have|whoever|who|take; "
                "first_play|first_say|first_card>RANK -of_SUIT; "
                "RANK>lead|first game|always -of_SUIT|whoever|who|call|deal|have|get"
            )
        },
    )
