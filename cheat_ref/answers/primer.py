"""What a beginner asks: how the game goes, what its words mean, and how to work the program."""

from cheat_ref.answers.case import Case
from cheat_ref.answers.composing import answer
from cheat_ref.answers.features import split
from cheat_ref.answers.response import Answer
from cheat_ref.answers.topics import BLUFFING, STRATEGY, TIPS
from cheat_ref.game.cards import plural
from cheat_ref.game.deal import MOST_PLAYERS, even_deal
from cheat_ref.support.text import command_line, counted, joined, safe
from cheat_ref.wording.rulebook import in_short

_AROUND_A_TERM = {
    *("what", "whats", "is", "are", "a", "an", "the", "does", "do", "mean", "means", "meant", "by"),
    *("define", "explain", "meaning", "of", "it", "to", "you", "they", "in", "cards", "card"),
    *("game", "games", "cheat", "term", "word", "exactly", "this", "when", "says", "say"),
}


def definition(text: str, case: Case) -> Answer | None:
    """The answer, if the question is what a word of the game means."""
    words = split(text)
    term = " ".join(word for word in words if word not in _AROUND_A_TERM)
    is_about_now = case.history and "the" in words and "mean" not in words  # "what's the rank?"
    if words and words[0] in ("what", "whats", "define", "explain") and not is_about_now:
        for names, (rule, meaning) in _TERMS.items():
            if term in names.split(", "):
                return Answer((rule,), "What that means", meaning, (safe(case.says(rule)),))
    return None


def lesson(name: str, case: Case) -> Answer:
    if name in _LESSONS:
        rules, title, first, *rest = map(case.worded, _LESSONS[name])
    elif name in _WORKED_OUT:
        rules, title, first, *rest = _WORKED_OUT[name](case)
    else:
        return answer(_TOPICS[name], case)
    return Answer(tuple(rules.split()), title, safe(first), tuple(map(safe, filter(None, rest))))


def _how_to_play(case: Case) -> tuple[str, ...]:
    more = f"For the whole rulebook: {command_line('rules show', case.rules.name)}"
    return "lying sequence pickup", "How to play", *in_short(case.rules, case.players), more


def _needs(case: Case) -> tuple[str, ...]:
    packs = counted(case.options.decks, "pack")
    counts, _ = even_deal(case.rules, case.players, 0)
    ruling = (
        f"From 2 to {MOST_PLAYERS} people, best with 3 to 8, and {packs} of cards. "
        f"With {case.players} players that is {case.pack.size} cards, about {min(counts)} each."
    )
    more = "Seven or more players do better with a second pack." if case.options.decks == 1 else ""
    return "players decks", "What the game needs", ruling, more


def _pack(case: Case) -> tuple[str, ...]:
    ruling = (
        "A pack has 52 cards: ace, 2 to 10, jack, queen and king, in each of clubs, diamonds, "
        "hearts and spades. Most come with two jokers."
    )
    pack = case.pack
    ranks = "" if len(pack.ranks) == 13 else f", only {joined(map(plural, pack.ranks))}"
    here = f"Here: {counted(pack.decks, 'pack')}{ranks}, and {counted(pack.jokers, 'joker')}."
    return "decks ranks jokers", "What is in a pack", ruling, here


_TOPICS = {"win": "winning", "seats": "leaving", "typing": "notation"}
_WORKED_OUT = {"play": _how_to_play, "needs": _needs, "pack": _pack}
# The rules that each bears on, its title, and its lines.
_LESSONS = {
    "two": (
        "players cards_each",
        "Playing with two",
        "Two can play, but each can work out the other's hand from their own. "
        "Deal only part of the pack, and set the rest aside unseen.",
        "For example: cheat-ref play Ann Bo --rules two-player",
    ),
    "calling": (
        "call_window callers pickup",
        "When to call",
        "Call when you think that the last claim is a lie. {call_window} {callers}",
        STRATEGY,
        TIPS[1],
    ),
    "lying": (
        "lying pickup",
        "How to lie",
        f"Put any cards face down, and say that they are of a rank that is allowed. {BLUFFING}",
        "{pickup}",
    ),
    "away": (
        "players",
        "Sitting out",
        "Someone who is sitting out keeps their cards, is passed over, and isn't waited for. "
        "If they call or play, they are back in.",
        "Type: NAME sits out, or NAME is back",
    ),
    "teams": (
        "players",
        "Playing in teams",
        "There are no teams: everyone plays for themselves.",
        "A shared place can be recorded as a tie: cheat-ref record Ann=Bo Cy=Di",
    ),
    "floor": (
        "cards",
        "A card on the floor",
        "Give it back to whoever dropped it, or put it on the pile if nobody knows. Then count.",
        "Type what that player now holds, or the pile: `count NAME 9`, or `count pile 6`",
    ),
    "amend": (
        "game_over",
        "Correcting an old result",
        "Find the game's number with `cheat-ref games`, then give its finishing order again.",
        "For example: cheat-ref amend 12 Bo Ann Cy",
        "To stop it from counting instead: cheat-ref void 12",
    ),
    "undo": (
        "undo",
        "Taking back a mistake",
        "Type `undo` to take back the last line, and `redo` to restore it.",
        "For an earlier one, `log` numbers the lines. Then: `fix 4 2 8`, or `drop 4`",
    ),
    "backup": (
        "notation",
        "Moving to another laptop",
        "Make a backup, which holds every game and your house rules, and restore it on the other.",
        "Here: cheat-ref backup cheat-copy.db",
        "There, with that file: cheat-ref restore cheat-copy.db",
    ),
    "scores": (
        "scoring.places",
        "Seeing the scores",
        "Type `score` at the table, or run: cheat-ref scoreboard",
    ),
    "past": (
        "scoring.places",
        "Past games",
        "I rule only on the game in play. `score` shows the standings, and so who is ahead.",
        "For past games: cheat-ref games. For one player's figures: cheat-ref stats NAME",
    ),
    "export": (
        "notation",
        "Sharing the history",
        "For a page to send round: cheat-ref export --output cheat.html",
        "For a spreadsheet: cheat-ref export --output cheat.csv",
    ),
    "import": (
        "notation",
        "Bringing in old results",
        "Save the sheet as CSV or Excel, then run: cheat-ref import results.csv",
    ),
    "rename": (
        "players",
        "Correcting a name",
        "To change a name in every game: cheat-ref players rename Anne Ann",
        "If one person has two names: cheat-ref players merge Anne Ann",
    ),
    "start": (
        "deal",
        "Starting a game",
        "Name the players in seat order: cheat-ref play Ann Bo Cy",
        "At the table, `again` deals the next game.",
    ),
    "record": (
        "notation",
        "Keeping just a result",
        "Give the finishing order, winner first: cheat-ref record Ann Bo Cy",
    ),
    "rules": (
        "notation",
        "Changing a rule",
        "Say it in your own words, like: ? we play with two jokers",
        "At the table, `save NAME` keeps the rules for other nights.",
    ),
    "phones": (
        "notation",
        "Using a phone",
        "At the table, type `pad`, and scan the code with a phone on the same wifi.",
    ),
    "quit": (
        "notation",
        "Stopping for now",
        "Type `quit`. Every line is saved as it is typed, and `cheat-ref play` carries on.",
    ),
}
# Each term's names, the rule that it bears on, and what it means.
_TERMS = {
    "rank, ranks, value": (
        "ranks",
        "A rank is what a card is, whatever its suit: an ace, a 7, a king.",
    ),
    "suit, suits": ("claim_by", "The four suits are clubs, diamonds, hearts and spades."),
    "hand": ("hand_size", "Your hand is the cards that you hold. Only you may see them."),
    "pile, stack, middle": (
        "pickup",
        "The pile is every card played face down since it was last taken.",
    ),
    "claim, declare, declaring": (
        "lying",
        'A claim is what you say that you put down, like "two 7s".',
    ),
    "call, calling, challenge, doubt": (
        "callers",
        "A call, or challenge, says that the last claim is a lie. The cards are turned up, and "
        "whoever was wrong takes the pile.",
    ),
    "bluff, bluffing, lie": ("lying", "A bluff is a claim that is not true."),
    "round": (
        "lead_after_lie",
        "A round runs from the first claim on an empty pile until a call, or until everyone has "
        "passed.",
    ),
    "lead, leading, leader, restart": (
        "lead_after_lie",
        "To lead is to make the first claim of a round.",
    ),
    "turn": ("turn", "A turn is one player's go: put cards down, and claim what they are."),
    "pass, passing, skip": ("passing", "To pass is to play no cards on your turn."),
    "burn, burning, burned, burnt": (
        "passed_pile",
        "Burned cards are put out of the game, unseen.",
    ),
    "set, four kind, 4 kind, quads": (
        "set_size",
        "A set, or four of a kind, is the cards of one rank in every suit.",
    ),
    "discard, discarding": ("discards", "To discard is to show a set, and put it out of the game."),
    "wild, wilds, wildcard, wild joker": (
        "joker_role",
        "A wild card counts as whatever is claimed.",
    ),
    "joker, jokers": ("jokers", "Jokers are the extra cards of a pack, with no rank or suit."),
    "natural, naturals": (
        "joker_role",
        "A natural card really is of its rank, and is not a wild joker.",
    ),
    "null, null joker": ("joker_role", "A null joker matches no claim, so it has to be lied away."),
    "royal, royals, court, face, picture": (
        "unclaimable",
        "The royals, or picture cards, are jacks, queens and kings.",
    ),
    "shedding, shedding type, shed": (
        "play_until",
        "In a shedding game, you win by getting rid of your cards.",
    ),
    "dealer, deal, dealing": (
        "deal",
        "The dealer shuffles, and gives the cards out one at a time, face down.",
    ),
    "western deal, western": (
        "deal",
        "A Western deal goes clockwise, a card at a time, from the dealer's left.",
    ),
    "misdeal, mis deal, redeal": (
        "deal",
        "A misdeal gives someone the wrong cards, and a redeal starts again.",
    ),
    "shuffle, shuffling": (
        "deal",
        "To shuffle is to mix the pack, so that nobody knows its order.",
    ),
    "face down, facedown, face up": (
        "reveal",
        "A card is face down when only its back shows, and face up when all can see it.",
    ),
    "clockwise": ("turn", "Clockwise means that the turn passes to the player on your left."),
    "ace high, aces high, ace low, aces low, high, low, high or low": (
        "wrap",
        "A high ace comes after the king, and a low one before the 2.",
    ),
    "anglo american, anglo american deck, anglo american pack, standard deck, standard pack": (
        "decks",
        "That is the usual pack: 13 ranks in 4 suits, making 52 cards.",
    ),
    "sleight hand, palming, palm": (
        "conduct",
        "That is moving or hiding cards so deftly that nobody sees.",
    ),
    "foul": (
        "conduct",
        "A foul is a breach of manners, such as touching the pile, which the table judges.",
    ),
    "party": ("players", "A party game is quick to learn, and suits a crowd."),
    "hoyle": (
        "players",
        "Hoyle is a name for books of card-game rules, which call this game I Doubt It.",
    ),
    "bid, bidding, bidding war": (
        "first_player",
        "In the Spanish game, players bid for the first lead with how many they hold of the top "
        "rank.",
    ),
    "variant, variation, house rule, house rules": (
        "sequence",
        "A variant is another way to play, and house rules are your own table's.",
    ),
}
