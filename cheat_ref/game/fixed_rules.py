"""The rules that no table changes. With the options' keys, these are all the rule ids."""

from typing import NamedTuple


class FixedRule(NamedTuple):
    title: str
    sentence: str


FIXED_RULES = {
    "players": FixedRule("How many can play", "From 2 to 12 can play, and 3 to 8 is usual."),
    "deal": FixedRule(
        "Dealing",
        "Cards go round from the dealer's left, and a hand may be one card bigger than another.",
    ),
    "turn": FixedRule("Whose turn it is", "Play goes round the table in seat order, to the left."),
    "lying": FixedRule(
        "What counts as a lie",
        "Any claim may be a lie. It names one rank, and a single wrong card, or a wrong number "
        "of cards, makes it one.",
    ),
    "hand_size": FixedRule(
        "Claiming more than you hold", "Nobody claims, gives or discards more cards than they hold."
    ),
    "cards": FixedRule(
        "Cards that are named",
        "A card or rank that is named must be in the deck, and be where it is said to be.",
    ),
    "no_claim": FixedRule(
        "Calling an earlier claim",
        "Only the open claim can be called. Once it has closed it is safe, lie or not.",
    ),
    "self_call": FixedRule("Calling yourself", "You can't call your own claim."),
    "call_tie": FixedRule(
        "Two calls at once",
        "The first to call has it. In a dead heat it goes to whoever sits nearest the "
        "claimant's left.",
    ),
    "verdict": FixedRule(
        "Settling a call", "A call stops play until the cards are turned up and judged."
    ),
    "pickup": FixedRule(
        "Who takes the pile",
        "Whoever loses a call takes the whole pile: the claimant if it was a lie, and the "
        "caller if it was honest.",
    ),
    "last_call": FixedRule(
        "Playing your last cards",
        "Your last claim can be called like any other, and may be a lie. You are out only once "
        "it stands or proves honest.",
    ),
    "conduct": FixedRule(
        "Manners", "Manners are for the table to judge. `fouls` and `penalty` record its ruling."
    ),
    "game_over": FixedRule(
        "After the end", "Once the game is over, only notes and corrections are taken."
    ),
    "undo": FixedRule(
        "Taking something back", "Any line can be taken back with `undo`, and restored with `redo`."
    ),
    "notation": FixedRule(
        "What to type", "A line that can't be read, or could mean two things, is never guessed at."
    ),
}
