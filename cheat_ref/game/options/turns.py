"""Options for a turn: claims, passes and sets."""

from cheat_ref.game import declaration
from cheat_ref.game.cards import Rank, plural
from cheat_ref.game.declaration import Option, number
from cheat_ref.support.text import counted, joined


class ClaimOptions:
    section = "Your turn"

    claim_by = Option(
        "rank",
        "Claiming ranks or suits",
        {
            "rank": "A claim names a number of cards and a rank. Suits don't matter.",
            "suit": "A claim names a number of cards and a suit. Ranks don't matter.",
        },
        fixed=True,
    )
    sequence = Option[str | tuple[int, ...]](
        "near",
        "Which rank comes next",
        {
            "near": "Claim the same rank as the last claim, or one higher, or one lower.",
            "up-or-down": "Claim one rank higher or lower than the last claim, never the same.",
            "up": "Claim exactly one rank higher than the last claim.",
            "up-or-same": "Claim the same rank as the last claim, or one higher.",
            "down": "Claim exactly one rank lower than the last claim.",
            "same": "Claim the same rank as the last claim, for the whole round.",
            "any": "Claim any rank you like, whatever came before.",
        },
        form=declaration.STEPS,
        says=lambda steps: (
            f"Claim a rank {joined((f'{step:+}' for step in steps), 'or')} from the last claim."
        ),
    )
    wrap = Option(
        True,
        "Going round from the last rank to the first",
        {
            True: "The ranks run round in a circle: the last and the first are neighbours.",
            False: "The ranks don't run round: the last and the first are not neighbours.",
        },
    )
    unclaimable = Option[tuple[Rank, ...]](
        (),
        "Ranks that can never be claimed",
        form=declaration.RANK_LIST,
        says=lambda ranks: (
            f"Nobody may claim {joined(map(plural, ranks), 'or')}: they must be lied away."
            if ranks
            else "Every rank in the deck can be claimed."
        ),
    )
    min_cards = Option(
        1,
        "The fewest cards in a claim",
        form=number(1),
        says=lambda least: (
            f"Claim at least {least} cards, or all you hold if that is fewer."
            if least > 1
            else "Claim at least one card."
        ),
    )
    max_cards = Option[str | int](
        "hand",
        "The most cards in a claim",
        {
            "hand": "Claim as many cards as you like, up to all you hold.",
            "possible": "Claim no more cards than could be true of one rank, wild jokers included.",
        },
        form=number(1),
        says=lambda most: f"Claim at most {counted(most, 'card')}.",
    )
    count_step = Option(
        "any",
        "How the number of cards follows the last claim",
        {
            "any": "The number of cards that you claim needn't follow the last claim's.",
            "same": "Claim as many cards as the round's last claim, or your whole hand.",
            "same-or-more": "Claim no fewer cards than the round's last claim, or your whole hand.",
            "near": "Claim within one card of the round's last claim, or your whole hand.",
        },
    )
    opening = Option(
        "hidden",
        "Opening face up",
        {
            "hidden": "An opening claim goes face down like any other.",
            "game": "The game's first claim goes face up. It is true, and can't be called.",
            "round": "Each round's first claim goes face up. It is true, and can't be called.",
        },
    )
    drawing = Option(
        "no",
        "Drawing from the stock",
        {
            "no": "Nobody draws a card on their turn.",
            "instead": "On your turn you may draw one card from the stock instead of claiming.",
            "refill": "After each claim, draw back up to a full hand while the stock lasts.",
        },
    )
    count_lies = Option(
        False,
        "Lying about the number of cards",
        {
            False: "You must put down exactly as many cards as you say.",
            True: "You may put down more or fewer cards than you say, but that is a lie.",
        },
    )
    steal_lead = Option(
        False,
        "Stealing the lead",
        {
            False: "Only the player on turn may open a round.",
            True: "Anyone may try to open a round out of turn. If noticed, the cards go back.",
        },
    )


class PassOptions:
    section = "Passing"

    passing = Option(
        "no",
        "Passing your turn",
        {
            "no": "You can't pass: if you lack the rank, you must lie.",
            "yes": "You may pass, even holding the rank, and play again on your next turn.",
            "lockout": "You may pass, but then you sit out until the round ends.",
        },
    )
    pass_moves_rank = Option(
        False,
        "Whether a pass moves the rank on",
        {
            False: "A pass leaves the rank where it was for the next player.",
            True: "When only one rank is allowed, a pass moves it on as a claim would.",
        },
    )
    round_ends = Option(
        "all-pass",
        "When passing ends a round",
        {
            "all-pass": "The round ends once everyone has passed, the last claimant too.",
            "others-pass": "The round ends once everyone but the last claimant has passed.",
        },
    )
    passed_pile = Option(
        "burn",
        "The pile when everyone passes",
        {
            "burn": "The pile of a passed-out round is burned, and the last claimant leads.",
            "keep": "The pile of a passed-out round stays, and the last claimant leads.",
        },
    )


class DiscardOptions:
    section = "Discarding"

    discards = Option(
        "no",
        "Discarding four of a kind",
        {
            "no": "Four of a kind can't be discarded: it stays in your hand.",
            "after-pickup": "Whoever just took the pile may discard sets, until the next claim.",
            "any-time": "Anyone may discard a set at any time.",
            "required": (
                "Discard a set as soon as you hold it: "
                "opening a round with its rank while you do loses the game."
            ),
        },
    )
    set_size = Option[str | int](
        "all",
        "How many cards make a set",
        {
            "all": "A set is every copy of a rank: four for each deck. Jokers never count.",
            4: "A set is any four cards of a rank. Jokers never count.",
        },
        fixed=True,
    )
    dead_ranks = Option(
        "skip",
        "Ranks that are all discarded",
        {
            "skip": "Once every copy of a rank is discarded, the sequence skips it.",
            "claimable": "A rank stays in the sequence even when every copy is discarded.",
        },
    )
