"""What a column's heading says that it holds."""

import re
from typing import Literal, NamedTuple, TypeAlias

from cheat_ref.exchange.sheets.cells import ORDINALS
from cheat_ref.game.cards import NUMBER_WORDS
from cheat_ref.support.text import loose_key

Role: TypeAlias = Literal[
    "date", "day", "game", "id", "rules", "friendly", "void", "nth", "seat", "nth player",
    "player", "order", "others", "winner", "loser", "places", "position", "cards-left", "points",
    "score", "unrelated", "unknown", "ignored",
]  # fmt: skip


class Heading(NamedTuple):
    role: Role
    place: int = 0  # of an "nth" column


_NTH = rf"(?P<nth>\d\d? ?(?:st|nd|rd|th)|{'|'.join(ORDINALS)})"
_COUNT = rf"(?:\d\d?|{'|'.join(NUMBER_WORDS[1:13])})"
_PLACE = r"(?:place|placed|pos|position|rank|finish|finished|finisher|out|platz)"
_PLAYER = r"(?:player|name|participant|person|spieler|joueur|jugador)"
_NUMBERED = r"(?: (?:id|no|nr|num|number|index))?"
_MEDALS = {"gold": 1, "silver": 2, "bronze": 3, "runner up": 2, "runners up": 2, "runnerup": 2}
_FIGURE = r"score|points?|pts|time|cards?|hand|streak|rate|margin|count|total|percent|pct|seat|deck"

_WINNER = "winners?|winning|won|champions?|gewinner|sieger|gagnant|ganador"
_PEOPLE = f"{_PLAYER}s?|who|people|attendees|playing|present|lineup|line up|friends?|members?"
_UNRELATED = (
    "notes?|comments?|remarks?|location|venue|where|host|dealer|turns|rounds|duration|length|"
    "minutes|mins?|hours|totals?|sum|average|avg|week|month|year|season|index|row|unnamed|decks?|"
    "variant|stakes?|pot|count|games|table|extra|column|ref|time|no|id|jokers|attendance|"
    "weather|temp|temperature|beers?|drinks?|snacks?|pizzas?|food|paid|cost|price|winnings"
)
_ALSO_NAMES = ("victor", "min", "win", "champ")

# The first that matches the whole heading, in lower case with one space between words.
_PATTERNS: tuple[tuple[Role, str], ...] = (
    ("nth", rf"(?:(?:came|finished|out|in) )?{_NTH}(?: {_PLACE}(?: {_PLAYER})?)?"),
    ("nth", rf"(?:(?:{_PLACE}|no) )?(?P<nth>{_COUNT})(?: {_PLACE})?"),
    ("seat", rf"(?:{_PLAYER}|seat|p|pl) (?:no |name )?(?:{_COUNT}|[a-l])(?: name)?"),
    ("nth player", rf"{_NTH} (?:player|seat)"),
    # When the row was typed in, which is the date only if nothing better is given.
    ("day", r".*\b(?:timestamp|added|entered|created|submitted|updated|modified|logged)\b.*"),
    ("date", r".*\b(?:date|datum|fecha|datetime)\b.*"),
    ("date", r"played(?: on| at| when)?|when(?: played)?"),
    ("day", r"(?:game )?(?:day|night|evening|time)(?: played)?|data|session"),
    ("id", r"id|uuid"),
    ("game", rf"(?:game|match|round|hand|play|deal|spiel|partie){_NUMBERED}|no|nr|number|gameid"),
    ("rules", r"rules"),
    ("friendly", r"friendly"),
    ("void", r"void"),
    ("unrelated", r"(?:no|num|number|total)(?: of)? (?!points|score)\w+"),
    ("unrelated", rf".*\b(?:winn\w+|los\w+)\b.*\b(?:{_FIGURE})"),
    ("winner", rf".*\b(?:{_WINNER})\b.*|(?:the |game )?(?:victors?|champ)"),
    ("winner", r"wins?|w l|w|win loss|win lose"),
    ("others", r"losers|others|opponents?(?: \d+)?|other players|also played|rest"),
    ("loser", r"(?:the )?loser(?: s)?|last(?: place| out)?|losing player|who lost|lost"),
    ("order", r"(?:finish(?:ing)? |final )?order(?: of finish| out)?"),
    ("order", r"rankings|standings|placings|places|results"),
    ("player", rf"(?:list of |all )?(?:{_PEOPLE})(?: (?:s|list|names?|played|playing|present))*"),
    ("player", r"played by|first name|players (?:involved|in game|at table)"),
    ("position", r"pos|position"),  # at the table, if there is a column of places too
    ("places", rf"(?:(?:final|finish|finishing|end|player) )?{_PLACE}(?: {_PLACE})?"),
    ("places", r"(?:final )?(?:placing|placement|ranking|standing)"),
    ("cards-left", r"cards?(?: left| remaining| in hand)?|(?:remaining|leftover) cards|left"),
    ("points", r"(?:total |final )?(?:points|pts|punkte)"),
    ("score", r"(?:final |total )?(?:score|result|outcome)"),
    ("unrelated", rf"|.*\b(?:{_UNRELATED})\b.*"),
)
_COMPILED = [(role, re.compile(pattern)) for role, pattern in _PATTERNS]


def heading_of(text: str) -> Heading:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", text[:80])  # Player1, gameId
    words = " ".join(re.findall(r"[^\W_]+", loose_key(parted).replace("#", " no ")))
    if words in _MEDALS:
        return Heading("nth", _MEDALS[words])
    for role, pattern in _COMPILED:
        if found := pattern.fullmatch(words):
            return Heading(role, _place(found["nth"]) if role == "nth" else 0)
    return Heading("unrelated" if text.endswith("?") else "unknown")


def could_be_name(text: str) -> bool:
    return heading_of(text).role == "unknown" or loose_key(text) in _ALSO_NAMES


def _place(word: str) -> int:
    if word in ORDINALS:
        return ORDINALS.index(word) + 1
    return NUMBER_WORDS.index(word) if word in NUMBER_WORDS else int(word.rstrip("stndrh "))
