"""What the words of card games mean."""

from cheat_ref.answers.case import Case
from cheat_ref.answers.question import split
from cheat_ref.answers.response import Answer
from cheat_ref.support.text import safe

_AROUND_A_TERM = {
    *("what", "whats", "is", "are", "a", "an", "the", "does", "do", "mean", "means", "meant", "by"),
    *("define", "explain", "meaning", "of", "it", "to", "you", "they", "in", "cards", "card"),
    *("game", "games", "cheat", "term", "word", "exactly", "this", "when", "says", "say"),
}
# Each term's names, the rule that it bears on, and what it means.
_TERMS = (
    (
        "rank, ranks, value",
        "ranks",
        "A rank is what a card is, whatever its suit: an ace, a 7, a king.",
    ),
    ("suit, suits", "claim_by", "The four suits are clubs, diamonds, hearts and spades."),
    ("hand", "hand_size", "Your hand is the cards that you hold. Only you may see them."),
    (
        "pile, stack, middle",
        "pickup",
        "The pile is every card played face down since it was last taken.",
    ),
    (
        "claim, declare, declaring",
        "lying",
        'A claim is what you say that you put down, like "two 7s".',
    ),
    (
        "call, calling, challenge, doubt",
        "callers",
        "A call, or challenge, says that the last claim is a lie. The cards are turned up, and "
        "whoever was wrong takes the pile.",
    ),
    ("bluff, bluffing, lie", "lying", "A bluff is a claim that is not true."),
    (
        "round",
        "lead_after_lie",
        "A round runs from the first claim on an empty pile until a call, or until everyone "
        "has passed.",
    ),
    (
        "lead, leading, leader, restart",
        "lead_after_lie",
        "To lead is to make the first claim of a round.",
    ),
    ("turn", "turn", "A turn is one player's go: put cards down, and claim what they are."),
    ("pass, passing, skip", "passing", "To pass is to play no cards on your turn."),
    (
        "burn, burning, burned, burnt",
        "passed_pile",
        "Burned cards are put out of the game, unseen.",
    ),
    (
        "set, four kind, 4 kind, quads",
        "set_size",
        "A set, or four of a kind, is the cards of one rank in every suit.",
    ),
    ("discard, discarding", "discards", "To discard is to show a set, and put it out of the game."),
    (
        "wild, wilds, wildcard, wild joker",
        "joker_role",
        "A wild card counts as whatever is claimed.",
    ),
    ("joker, jokers", "jokers", "Jokers are the extra cards of a pack, with no rank or suit."),
    (
        "natural, naturals",
        "joker_role",
        "A natural card really is of its rank, and is not a wild joker.",
    ),
    ("null, null joker", "joker_role", "A null joker matches no claim, so it has to be lied away."),
    (
        "royal, royals, court, face, picture",
        "unclaimable",
        "The royals, or picture cards, are jacks, queens and kings.",
    ),
    (
        "shedding, shedding type, shed",
        "play_until",
        "In a shedding game, you win by getting rid of your cards.",
    ),
    (
        "dealer, deal, dealing",
        "deal",
        "The dealer shuffles, and gives the cards out one at a time, face down.",
    ),
    (
        "western deal, western",
        "deal",
        "A Western deal goes clockwise, a card at a time, from the dealer's left.",
    ),
    (
        "misdeal, mis deal, redeal",
        "deal",
        "A misdeal gives someone the wrong cards, and a redeal starts again.",
    ),
    (
        "shuffle, shuffling",
        "deal",
        "To shuffle is to mix the pack, so that nobody knows its order.",
    ),
    (
        "face down, facedown, face up",
        "reveal",
        "A card is face down when only its back shows, and face up when all can see it.",
    ),
    ("clockwise", "turn", "Clockwise means that the turn passes to the player on your left."),
    (
        "ace high, aces high, ace low, aces low, high, low, high or low",
        "wrap",
        "A high ace comes after the king, and a low one before the 2.",
    ),
    (
        "anglo american, anglo american deck, anglo american pack, standard deck, standard pack",
        "decks",
        "That is the usual pack: 13 ranks in 4 suits, making 52 cards.",
    ),
    (
        "sleight hand, palming, palm",
        "conduct",
        "That is moving or hiding cards so deftly that nobody sees.",
    ),
    (
        "foul",
        "conduct",
        "A foul is a breach of manners, such as touching the pile, which the table judges.",
    ),
    ("party", "players", "A party game is quick to learn, and suits a crowd."),
    (
        "hoyle",
        "players",
        "Hoyle is a name for books of card-game rules, which call this game I Doubt It.",
    ),
    (
        "bid, bidding, bidding war",
        "first_player",
        "In the Spanish game, players bid for the first lead with how many they hold of the "
        "top rank.",
    ),
    (
        "variant, variation, house rule, house rules",
        "sequence",
        "A variant is another way to play, and house rules are your own table's.",
    ),
)


def definition(text: str, case: Case) -> Answer | None:
    """The answer, if the question is what a word of the game means."""
    words = split(text)
    term = " ".join(word for word in words if word not in _AROUND_A_TERM)
    is_about_now = case.history and "the" in words and "mean" not in words  # "what's the rank?"
    if words[:1] and words[0] in ("what", "whats", "define", "explain") and not is_about_now:
        for names, rule, meaning in _TERMS:
            if term in names.split(", "):
                return Answer((rule,), "What that means", meaning, (safe(case.says(rule)),))
    return None
