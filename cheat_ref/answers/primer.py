"""What a beginner asks: how the game goes, what it needs, and how to work the program."""

from collections.abc import Callable

from cheat_ref.answers.case import Case
from cheat_ref.answers.combined_rulings import BLUFFING
from cheat_ref.answers.composing import answer
from cheat_ref.answers.manners import STRATEGY, TIPS
from cheat_ref.answers.response import Answer
from cheat_ref.answers.topics import topic_named
from cheat_ref.game.cards import plural
from cheat_ref.game.deal import MOST_PLAYERS, even_deal
from cheat_ref.support.text import command_line, counted, joined, safe
from cheat_ref.wording.rulebook import in_short


def lesson(name: str, case: Case, variant: str) -> Answer:
    if name in _HOW_TO:
        rule, title, first, *rest = _HOW_TO[name]
        return Answer((rule,), title, first, tuple(rest))
    taught = _LESSONS[name](case)
    under = f"In the {variant} game: " if variant else ""
    return taught._replace(ruling=safe(under + taught.ruling))


def _how_to_play(case: Case) -> Answer:
    first, *rest = in_short(case.rules, case.players)
    more = f"For the whole rulebook: {command_line('rules show', case.rules.name)}"
    return Answer(("lying", "sequence", "pickup"), "How to play", first, (*map(safe, rest), more))


def _needs(case: Case) -> Answer:
    packs = counted(case.options.decks, "pack")
    counts, _ = even_deal(case.rules, case.players, 0)
    ruling = (
        f"From 2 to {MOST_PLAYERS} people, best with 3 to 8, and {packs} of cards. "
        f"With {case.players} players that is {case.pack.size} cards, about {min(counts)} each."
    )
    second_pack = "Seven or more players do better with a second pack."
    more = (second_pack,) if case.options.decks == 1 else ()
    return Answer(("players", "decks"), "What the game needs", ruling, more)


def _two_players(case: Case) -> Answer:
    ruling = (
        "Two can play, but each can work out the other's hand from their own. "
        "Deal only part of the pack, and set the rest aside unseen."
    )
    line = "For example: cheat-ref play Ann Bo --rules two-player"
    return Answer(("players", "cards_each"), "Playing with two", ruling, (line,))


def _pack(case: Case) -> Answer:
    ruling = (
        "A pack has 52 cards: ace, 2 to 10, jack, queen and king, in each of clubs, diamonds, "
        "hearts and spades. Most come with two jokers."
    )
    pack = case.pack
    ranks = "" if len(pack.ranks) == 13 else f", only {joined(map(plural, pack.ranks))}"
    here = f"Here: {counted(pack.decks, 'pack')}{ranks}, and {counted(pack.jokers, 'joker')}."
    return Answer(("decks", "ranks", "jokers"), "What is in a pack", ruling, (here,))


def _when_to_call(case: Case) -> Answer:
    ruling = (
        f"Call when you think that the last claim is a lie. {case.says('call_window', 'callers')}"
    )
    return Answer(("call_window", "callers", "pickup"), "When to call", ruling, (STRATEGY, TIPS[1]))


def _lying(case: Case) -> Answer:
    ruling = f"Put any cards face down, and say that they are of a rank that is allowed. {BLUFFING}"
    return Answer(("lying", "pickup"), "How to lie", ruling, (case.says("pickup"),))


_LESSONS: dict[str, Callable[[Case], Answer]] = {
    "play": _how_to_play,
    "lying": _lying,
    "win": lambda case: answer(topic_named("winning"), case),
    "seats": lambda case: answer(topic_named("leaving"), case),
    "typing": lambda case: answer(topic_named("notation"), case),
    "needs": _needs,
    "pack": _pack,
    "two": _two_players,
    "calling": _when_to_call,
}
# The rule that each bears on, its title, and its lines.
_HOW_TO = {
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
