"""Every house rule, declared once. The defaults are the classic game.

A stored game lacks any option added since, so a new option's default must be the old behaviour.
"""

from collections.abc import Mapping
from typing import Any

from cheat_ref.game import declaration
from cheat_ref.game.cards import RANK_OF, RANKS, SUIT_OF, Rank, plural, rank_name
from cheat_ref.game.declaration import POINTS, TEXT, Option, Value, number
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import counted, did_you_mean, joined, ordinal, quoted


def _ranks_in_pack(ranks: tuple[Rank, ...] | str) -> str:
    if isinstance(ranks, str):
        extra = ranks.removeprefix("players+")
        return f"Keep only the highest ranks, ace high: one for each player, plus {extra}."
    if ranks == RANKS:
        return "All thirteen ranks are used, in order from ace to king."
    return f"The ranks, in order, are {' '.join(ranks)}."


class _Deal:
    section = "The deal"
    fixed = True

    decks = Option(
        1,
        "How many packs",
        form=number(1, 8),
        says=lambda decks: f"Play with {counted(decks, 'pack')}.",
    )
    ranks = Option[tuple[Rank, ...] | str](
        RANKS, "Which ranks are in the pack", form=declaration.PACK_RANKS, says=_ranks_in_pack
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
    leftovers = Option(
        "deal",
        "Cards that don't divide evenly",
        {
            "deal": "Every card is dealt, so some players may have one more than others.",
            "pile": "Everyone gets the same number of cards, and any left over start the pile.",
            "aside": "Everyone gets the same number of cards, and any left over are set aside.",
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


class _Claims:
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
            else "Every rank in the pack can be claimed."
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


class _Passing:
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


class _Calls:
    section = "Calling"

    callers = Option(
        "anyone",
        "Who may call",
        {
            "anyone": "Anyone still in may call a claim, whether or not it is their turn.",
            "next": "Only the next player may call a claim.",
        },
    )
    call_window = Option(
        "next-turn",
        "How long you have to call",
        {
            "next-turn": "A claim can be called until the next player takes their turn.",
            "next-claim": "A claim can be called until the next claim is made, passes or not.",
        },
    )
    reveal = Option(
        "pile",
        "Which cards are turned up",
        {
            "pile": "On a call the whole pile is turned up, but only the last play is judged.",
            "play": "On a call only the last play is turned up.",
            "one-chosen": "The caller picks one card of the last play, and it alone is judged.",
            "one-random": "One card of the last play is drawn at random, and it alone is judged.",
        },
    )
    peeking = Option(
        False,
        "Peeking at the last play",
        {
            False: "You can't look at the last play without calling it.",
            True: "You may peek at the last play in private, but then you can't call it.",
        },
    )
    touching = Option(
        "foul",
        "Touching the pile",
        {
            "foul": "Touching the pile without calling is a foul. It doesn't count as a call.",
            "call": "Touching the pile counts as a call.",
        },
    )
    believe_bet = Option(
        False,
        'Saying "I believe"',
        {
            False: 'Saying "I believe" only gives up your call. Nothing is turned up.',
            True: (
                'The next player\'s "I believe" is a bet that turns the play up: '
                "if it was honest the pile is burned, and if not they take it."
            ),
        },
    )
    call_word = Option("Cheat!", "What to shout", form=TEXT, says='To call, say "{}"'.format)


def _leaders(when: str) -> dict[str, str]:
    return {
        "after-claimant": f"After {when}, the player on the claimant's left leads.",
        "claimant": f"After {when}, the claimant plays again.",
        "caller": f"After {when}, the caller leads.",
        "after-caller": f"After {when}, the player on the caller's left leads.",
    }


def _restarts(when: str) -> dict[str, str]:
    return {
        "continue": f"After {when}, the sequence goes on from the rank that was called.",
        "free": f"After {when}, the leader may claim any rank.",
        "repeat": f"After {when}, the leader must claim the rank that was called.",
        "lower": f"After {when}, the leader must claim the rank below the one that was called.",
        "restart": f"After {when}, the ranks start again as at the start of the game.",
    }


class _AfterCalls:
    section = "After a call"

    lead_after_lie = Option("after-claimant", "Who leads after a lie", _leaders("a caught lie"))
    lead_after_honest = Option("claimant", "Who leads after a wrong call", _leaders("a wrong call"))
    rank_after_lie = Option("continue", "The rank after a lie", _restarts("a caught lie"))
    rank_after_honest = Option("continue", "The rank after a wrong call", _restarts("a wrong call"))
    caught_forfeit = Option(
        "",
        "The forfeit for being caught",
        form=TEXT,
        says=lambda forfeit: (
            f"A caught liar's forfeit: {forfeit}"
            if forfeit
            else "A caught liar takes the pile, and pays no other forfeit."
        ),
    )


class _Discards:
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
            "all": "A set is every copy of a rank: four for each pack. Jokers never count.",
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


class _End:
    section = "The end"

    play_until = Option[int | str](
        1,
        "When the game ends",
        {"loser": "Play goes on until only one player, the loser, has cards."},
        form=number(1),
        says=lambda players: (
            f"The game ends when {'the first player is' if players == 1 else f'{players} are'} "
            "out. The rest are placed by fewest cards."
        ),
    )
    loser_forfeit = Option(
        "",
        "The forfeit for last place",
        form=TEXT,
        says=lambda forfeit: (
            f"The loser's forfeit: {forfeit}" if forfeit else "The loser pays no forfeit."
        ),
    )


def _points(title: str, deed: str) -> Option[float]:
    return Option(
        0,
        title,
        form=POINTS,
        says=lambda points: f"{deed} scores {counted(points, 'point') if points else 'nothing'}.",
    )


def _place_points(points: tuple[float, ...]) -> str:
    if not points:
        return "No points are given for places."
    each = joined(f"{worth} for {ordinal(place)}" for place, worth in enumerate(points, 1))
    return f"Points are {each}. Players who tie each get their shared place's points."


class _Scoring:
    section = "Scoring"

    scoring_places = Option[tuple[float, ...]](
        (3, 2, 1), "Points for places", form=declaration.POINTS_LIST, says=_place_points
    )
    scoring_last = _points("Points for last place", "Besides its place points, coming last")
    scoring_per_card_left = _points("Points for cards left", "Each card left in your hand")
    scoring_catch = _points("Points for a catch", "Catching a lie")
    scoring_wrong_call = _points("Points for a wrong call", "A wrong call")
    scoring_caught = _points("Points for being caught", "Being caught in a lie")
    scoring_foul = _points("Points for a foul", "A foul")


class Options(_Deal, _Claims, _Passing, _Calls, _AfterCalls, _Discards, _End, _Scoring):
    """A value for every option, by attribute or by key. Never changed once made."""

    def __init__(self, values: Mapping[str, Value] | None = None) -> None:
        given = values or {}
        for key, option in OPTIONS.items():
            setattr(self, option.attribute, given.get(key, option.default))

    def __getitem__(self, key: str) -> Value:
        value: Value = getattr(self, OPTIONS[key].attribute)
        return value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"Options({self.differences(Options())})"

    def as_dict(self) -> dict[str, Value]:
        return dict(zip(OPTIONS, vars(self).values(), strict=True))

    def differences(self, base: "Options") -> dict[str, Value]:
        """The values here that `base` does not share."""
        return {key: value for key, value in self.as_dict().items() if value != base[key]}

    def sentence(self, key: str) -> str:
        return OPTIONS[key].sentence(self[key])


OPTIONS: dict[str, Option[Any]] = {
    option.key: option
    for section in Options.__bases__
    for option in vars(section).values()
    if isinstance(option, Option)
}


def option_named(key: str) -> Option[Any]:
    """The option with this key, in any case, and with hyphens or underscores."""
    option = OPTIONS.get(key.strip().lower().replace("-", "_"))
    if option is None:
        hint = did_you_mean(key, OPTIONS) or did_you_mean(f"scoring.{key}", OPTIONS)
        advice = hint or "`cheat-ref rules show --all` lists the keys."
        raise BadInput(f"There is no rule called {quoted(key)}.", advice)
    return option
