"""What a heading says that its column holds, and whether a word names a person or a game."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, TypeAlias

from cheat_ref.exchange.sheets.cells import ORDINALS
from cheat_ref.game.cards import NUMBER_WORDS
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import loose_key, name_key, quoted

Role: TypeAlias = Literal[
    "date", "day", "game", "title", "id", "rules", "friendly", "void", "unfinished", "quantity",
    "player", "players", "seat", "starter", "username", "nth", "order", "winner", "loser", "others",
    "place", "position", "won", "cards-left", "points", "score", "present", "unknown", "ignored",
]  # fmt: skip
SEATS = ("player", "players", "seat", "username")  # these say who played
FINISHERS = ("nth", "order", "winner", "loser", "others")  # these name who did how
FIGURES = ("place", "position", "won", "cards-left", "points", "score")  # one player's result
ROLES = "date, game, player, seat, score, place, winner, loser, results or ignored"

_CHOSEN_AS: dict[str, Role] = {
    **dict.fromkeys(("seat", "seat name", "seats name"), "seat"),
    **dict.fromkeys(("results", "result", "player results", "one players results"), "unknown"),
    **dict.fromkeys(("seat score", "seats score"), "score"),
    **dict.fromkeys(("ignored", "ignore"), "ignored"),
}


class Heading(NamedTuple):
    role: Role
    number: int = 0  # of a seat or a place
    owner: str = ""  # whose figure it is, as written: Ann, Player 2 or Winner


_NTH = rf"(?P<nth>\d\d? ?(?:st|nd|rd|th)|{'|'.join(ORDINALS)})"
_COUNT = rf"\d\d?|{'|'.join(NUMBER_WORDS[1:13])}"
_PLACE = r"(?:place|placed|pos|position|rank|finish|finished|finisher|out|platz)"
_PLAYER = r"(?:player|name|participant|person|spieler|joueur|jugador)"
_SEAT = rf"(?:{_PLAYER}|seat|p|pl) (?:no |name )?(?P<nth>{_COUNT}|[a-l])"
_PEOPLE = (
    f"{_PLAYER}s?|jugadores|who|people|attendees|playing|present|lineup|line up|friends?|members?"
)
_MEDALS = {"gold": 1, "silver": 2, "bronze": 3, "runner up": 2, "runners up": 2, "runnerup": 2}
_FIGURE = (
r"(?:(?:final|total)[ _])?(?:score|points|pts|result|place|rank|position|cards(?:[ "
r"_]left)?|wins?|won|winner|placement|played)"
)  # fmt: skip
_OWNED = re.compile(
    rf"(?P<a>.+?)(?:['’]s)?[\W_]+(?P<of_a>{_FIGURE})\W*|(?P<of_b>{_FIGURE})[\W_]+(?P<b>.+?)[\])]?",
    re.IGNORECASE,
)
# The first that matches the whole heading, in lower case with one space between words.
_PATTERNS: tuple[tuple[Role, str], ...] = (
    ("nth", (
rf"(?:who )?(?:(?:came|finished|was|(?:went )?out|in) )?{_NTH}(?: {_PLACE}(?: "
    rf"{_PLAYER})?)?"
)),
    ("nth", rf"(?:(?:{_PLACE}|no) )?(?P<nth>{_COUNT})(?: {_PLACE})?"),
    ("seat", rf"{_SEAT}(?: name)?"),
    ("username", rf"{_SEAT} username"),
    ("starter", rf"{_NTH} (?:player|seat)"),
    # When the row was typed in, which is the date only if nothing better is given.
    ("day", r".*\b(?:timestamp|added|entered|created|submitted|updated|modified|logged)\b.*"),
    ("date", r".*\b(?:date|datum|fecha|datetime)\b.*|played(?: on| at)?|when\b.*|played when"),
    ("day", r"(?:game )?(?:day|night|evening|time)(?: played)?|data|session"),
    ("id", r"id|uuid|play id"),
    ("title", r"(?:game )?title|game (?:name|played)|(?:board|card) ?game|wh(?:at|ich) game.*"),
    ("game", r"(?:game|match|round|hand|play|deal|spiel|partie)(?: (?:id|no|nr|num|number))?"),
    ("game", r"no|nr|number|gameid|(?:game|match) index"),
    *((role, role) for role in ("rules", "friendly", "void", "quantity")),
    ("unfinished", r"unfinished|incomplete|abandoned|ignored?|no ?win ?stats"),
    ("ignored", r"(?:no|num|number|total)(?: of)? (?!points|score)\w+"),
    ("winner", r"(?:the |game )?(?:winners?|victors?|champ)|who won|wins?|w l|w|win los[se]"),
    ("others", (
r"losers|others|(?:opponents?|loser)(?: \d+)|opponents?|other players|also played|rest"
)),
    ("loser", (
r"(?:the )?loser(?: s)?|(?:who came )?last(?: place| out)?|losing player|(?:who )?lost"
)),
    ("order", r"(?:finish(?:ing)? |final )?order(?: of finish| out)?"),
    ("order", r"rankings|standings|placings|places|results"),
    ("player", rf"(?:list of |all )?(?:{_PEOPLE})(?: (?:s|list|names?|played|playing|present))*"),
    ("player", (
r"played by|first name|players (?:involved|in game|at table)|who w\w+ (?:there|playing|in)"
)),
    ("position", r"pos|position"),  # at the table, if there is a column of places too
    ("place", rf"(?:(?:final|finish|finishing|end|player) )?{_PLACE}(?: {_PLACE})?"),
    ("place", r"(?:final )?(?:placing|placement|ranking|standing)"),
    ("cards-left", r"cards?(?: left| remaining| in hand)?|(?:remaining|leftover) cards|left"),
    ("points", r"(?:total |final )?(?:points|pts|punkte)"),
    ("score", r"(?:final |total )?(?:score|result|outcome)"),
)  # fmt: skip
_WINNER = re.compile(r"\b(?:winners?|winning|won|champions?|gewinner|sieger|gagnant|ganador)\b")
_CHEAT = re.compile(
    r"(?:\w+ )?cheat|bull ?sh(?:it| t)|b ?s|(?:i )?doubt(?: it)?|(?:four|eight)shit|liar|"
    r"(?:(?:russian|chinese|hawaiian|indian|canadian|spanish) )?bluff|verish(?: ne verish)?|"
    r"mogeln|schummeln|lugen|(?:le )?menteur|mentiroso|desconfio|dubito|valepaska"
)


@cache
def _listed(name: str) -> frozenset[str]:
    lines = (files(__package__) / "words" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _parted(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", text[:80])  # Player1, gameId


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", loose_key(_parted(text)).replace("#", " no "))


def heading_of(text: str) -> Heading:
    if grid := re.fullmatch(r"(.+?) *\[(.+)\]", text[:200]):  # a form's question, and its row
        asked, inner = heading_of(grid[1]).role, heading_of(grid[2])
        figure = Heading(asked if asked in FIGURES else "score", 0, grid[2])
        return inner if inner.role in SEATS + FINISHERS and inner.number else figure
    words = " ".join(words_of(text))
    if words in _MEDALS:
        return Heading("nth", _MEDALS[words])
    for role, pattern in _PATTERNS:
        if found := re.fullmatch(pattern, words):
            return Heading(role, _number(found.groupdict().get("nth") or "0"))
    if found := _OWNED.fullmatch(text[:80]) or _OWNED.fullmatch(_parted(text)):
        role = heading_of(found["of_a"] or found["of_b"]).role
        role = role if role in FIGURES else "won" if role == "winner" else "score"
        return Heading(role, 0, found["a"] or found["b"])
    bare = re.sub(r"\(.*|\.\d+$", "", text[:80])  # Player 1 (dealer), or Name.1
    if bare != text[:80] and words_of(bare) and heading_of(bare).role != "unknown":
        return heading_of(bare)
    if _WINNER.search(words):
        return Heading("winner")
    return Heading("ignored" if not words or text.endswith("?") or is_thing(text) else "unknown")


def _number(word: str) -> int:
    for series in (("", *ORDINALS), NUMBER_WORDS, " abcdefghijkl"):
        if word in [*series]:
            return series.index(word)
    return int(word.rstrip("stndrh "))


def is_thing(text: str) -> bool:
    """Whether it has a word that sheets keep count of, and that nobody is called."""
    return any({word, word.removesuffix("s")} & _listed("things") for word in words_of(text))


def is_given_name(text: str) -> bool:
    return any(word in _listed("names") for word in words_of(text)[:1])


def is_title(text: str) -> bool:
    """Rummy is one. Game 3, Final and March 2026 only label a game or a tab."""
    words = (word for word in re.findall(r"\w+", loose_key(text[:80])) if word.isalpha())
    return any(len(word) > 2 and word not in {*_listed("labels"), *ORDINALS} for word in words)


def is_wanted(title: str, game_name: str | None) -> bool:
    """Whether it is the chosen game or, given none, Cheat under any of its names."""
    if game_name:
        return words_of(title) == words_of(game_name)
    names = (words_of(re.sub(r"[\d#]+", "", part)) for part in re.split(r"[(/:]| - ", title[:80]))
    kept = (" ".join(word for word in name if word not in _listed("labels")) for name in names)
    return any(map(_CHEAT.fullmatch, kept))


def chosen_column(text: str) -> tuple[str, str]:
    """A heading and a role, from HEADING=ROLE."""
    heading, sign, role = text.rpartition("=")
    if not sign:
        raise BadInput(
            f"{quoted(text)} is not HEADING=ROLE.", 'Write it like --column "Champ=winner"'
        )
    chosen_heading(role)
    return heading.strip(), role


def chosen_heading(word: str) -> Heading:
    """Any heading that we know is a role too."""
    role = _CHOSEN_AS.get(re.sub(r"^a |'", "", name_key(word).replace("-", " ")))
    heading = Heading(role) if role else heading_of(word)
    if not role and (heading.role in ("unknown", "ignored") or heading.owner):
        raise BadInput(f"{quoted(word)} is not a role.", f"Choose {ROLES}.")
    return heading
