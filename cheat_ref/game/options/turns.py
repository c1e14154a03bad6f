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
        heard={"suit": "suit say|play|call|go|by|instead -not_matter"},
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
        heard={
            ...: (
                "2|3|4_rank|2|3_higher|3_lower|2_higher|2_lower jump|exactly|step|steps "
                "higher|lower|up|down -card|point"
            ),
            "near": "same higher|up lower|down -not|nobody",
            "up-or-same": (
                "same|keep_play higher|up -not>same -round_end; same|equal>not|nobody>lower"
            ),
            "up-or-down": (
                "higher|up lower|down not|nobody>same|keep; "
                "not|nobody>same>rank|RANK -higher|lower|suit|call; "
                "higher|up>or>lower|down must|only|always; must change rank -call"
            ),
            "down": (
                "lower|count_down -higher|not_lower|not_may_lower|catch|lie|call|point|deck|"
                "strip|discard|take|same"
            ),
            "up": (
                "higher|count_up|in_order|ascend -lower|not|catch|lie|call|point|deck|same -A>K; "
                "only_higher; A>2>3 -deck|discard|strip|take"
            ),
            "same": (
                "same_rank|same_suit|1_rank|keep_rank round|everyone|all|until "
                "-not|catch|call_be|wrong|set|after"
            ),
            "any": (
                "whatever play|say|choose|rank -lead|call|catch|joker|discard|set|how-many|lie|"
                "after|take; not|forget|ignore order|sequence -call|catch|after|discard|out"
            ),
        },
    )
    wrap = Option(
        True,
        "Going round from the last rank to the first",
        {
            True: "The ranks run round in a circle: the last and the first are neighbours.",
            False: "The ranks don't run round: the last and the first are not neighbours.",
        },
        heard={
            False: (
                "not|nobody wrap; not|nobody A K|2 -deck|royal|Q|J|discard|strip; "
                "A only|always low|high|bottom|top; K top|highest|end A -deck"
            ),
            True: "wrap",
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
        heard={
            ...: (
                "not|nobody say|call|play RANK|royal -A>K|2 -K|2>A "
                "-lead|end|last|joker|discard|on|after|N_card|win|take|lie; "
                "RANK|royal must>lie -joker|not_have"
            )
        },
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
        heard={
            ...: (
                "between_N_and_N card|play -point|player; "
                "fewest>N -point|player|call|lead|have|take; "
                "N_or_more|N_card_or_more play|say|must; N_card>fewest"
            ),
            2: (
                "not|nobody 1_card|play_1_$|1_RANK|singles|^_not_1 "
                "-most|more|joker|left|last|show|only|call"
            ),
        },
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
        heard={
            "possible": "most|more|only true|honest|exist|possible|possibly|in_deck",
            "hand": "not_most; as_many may|play -not",
            ...: (
                "between_N_and_N card|play -point|player; most_N_card -hand|have|take; "
                "most N -point|player|call|joker|deck|take|have|hand|win|RANK|discard|pass; "
                "not|nobody>more_than_N -call|point|have|take; "
                "only>N_card play|say|each|turn|time -show|call|peek|deal|take; "
                "play>1_card_each|1_card_turn|1_card_at|1_at; "
                "^_1_card|be_1_card|play_1_card each|time|turn|only"
            ),
        },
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
        heard={
            "same-or-more": "fewest_as_many|as_many_or_more|same_amount_or_more|same_or_more_card",
            "near": "within_1 card|amount|count|how-many",
            "same": "same_amount|same_rank_of_card|same_count|same_how-many -deal|everyone_get",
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
        heard={
            "round": "lead|first face_up round|each|all -deal|J|last",
            "game": "lead|first face_up -deal|J|last",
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
        heard={
            "refill": "refill|replenish|draw_back|draw_up -catch|wrong",
            "instead": "draw instead|may|not_may|not_have -catch|wrong|random|lead|lose|show",
        },
    )
    count_lies = Option(
        False,
        "Lying about the number of cards",
        {
            False: "You must put down exactly as many cards as you say.",
            True: "You may put down more or fewer cards than you say, but that is a lie.",
        },
        heard={
            False: (
                "not|nobody>sneak|extra_card -deal|lead|may_sneak; not_may_sneak|nobody_may_sneak"
            ),
            True: (
                "sneak -lead|early|peek; extra_card play|may -deal|pile; "
                "lie how-many|rank_of_card|amount|about_count|about_rank -joker; "
                "play>more|fewest>than>say"
            ),
        },
    )
    steal_lead = Option(
        False,
        "Stealing the lead",
        {
            False: "Only the player on turn may open a round.",
            True: "Anyone may try to open a round out of turn. If noticed, the cards go back.",
        },
        heard={True: "early|sneak lead|round -not_may|call|discard"},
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
        heard={
            "lockout": (
                "pass out|be_not_may|not_may_come|not_come|not_play|not_get|wait|locked|do_for "
                "round|until -everyone|all|wrong|catch|call|N_card; "
                "pass>pass round -everyone|wrong|catch|call"
            ),
            "no": "not_pass|not_may_pass|nobody_may_pass|pass_not_be_may|pass_be_not_may",
            "yes": (
                "may>pass -you_may_still_call|wrong|catch|N_card|left|after_pass|only; "
                "pass>may -call|wrong|catch|N_card|left|if_everyone|after; with_pass; "
                "not_may|not_have|not>pass -call|wrong|catch|N_card|rank"
            ),
        },
    )
    pass_moves_rank = Option(
        False,
        "Whether a pass moves the rank on",
        {
            False: "A pass leaves the rank where it was for the next player.",
            True: "When only one rank is allowed, a pass moves it on as a claim would.",
        },
        heard={True: "pass rank|count|sequence move|moves|higher|advance|advances|on_$|go_on -not"},
    )
    round_ends = Option(
        "all-pass",
        "When passing ends a round",
        {
            "all-pass": "The round ends once everyone has passed, the last claimant too.",
            "others-pass": "The round ends once everyone but the last claimant has passed.",
        },
        heard={
            "others-pass": (
                "pass round_end|end_round but_last|but_N|except|other|others|else|apart -out_until"
            )
        },
    )
    passed_pile = Option(
        "burn",
        "The pile when everyone passes",
        {
            "burn": "The pile of a passed-out round is burned, and the last claimant leads.",
            "keep": "The pile of a passed-out round stays, and the last claimant leads.",
        },
        heard={
            "keep": "pass pile|card keep|not_burn|not_be_burn|left",
            "burn": "pass pile burn|discard",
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
        heard={
            "no": (
                "not|nobody>discard|set -until|only|must|may_still|still|keep_rank|rank|wait|"
                "anytime|take"
            ),
            "required": (
                "must discard|play set|4_RANK -set_of_rank|only|not_must|copy|8|to_discard_you; "
                "set|4_RANK discard|play soon|immediately|straight|automatically"
            ),
            "any-time": "discard|set anytime|not_must|not_only|turn -rank_be|sequence",
            "after-pickup": "discard take only|after",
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
        heard={"all": "set|discard all_copy|8|set_of_rank deck|must|only -anytime|soon"},
    )
    dead_ranks = Option(
        "skip",
        "Ranks that are all discarded",
        {
            "skip": "Once every copy of a rank is discarded, the sequence skips it.",
            "claimable": "A rank stays in the sequence even when every copy is discarded.",
        },
        heard={
            "claimable": (
                "discard|dead|out still|not_pass|not_get_pass|not_be_pass|keep "
                "say|rank|sequence|order|call -must|anytime"
            )
        },
    )
