"""What a heading says that its column holds, and whether a title names our game."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from cheat_ref.exchange.sheets.cells import ORDINALS
from cheat_ref.game.cards import NUMBER_WORDS
from cheat_ref.support.errors import BadInput
from cheat_ref.support.text import loose_key, name_key, quoted

Role: TypeAlias = Literal[
    "date", "day", "game", "round", "title", "id", "rules", "friendly", "void", "unfinished",
    "player", "players", "seat", "starter", "username", "nth", "order", "winner", "loser", "others",
    "quantity",
    "place", "position", "won", "cards-left", "points", "score", "present", "unknown", "ignored",
]  # fmt: skip
SEATS = ("player", "players", "seat", "username")  # these say who played
FINISHERS = ("nth", "order", "winner", "loser", "others")  # these name who did how
FIGURES = ("place", "position", "won", "cards-left", "points", "score")  # one player's result
ROLES = (
    "date, game, round, player, players, seat, score, place, winner, loser, 2nd, order, results "
    "or ignored"
)

_WORDS = files(__package__) / "words"
_CHOSEN_AS: dict[str, Role] = {
    **{role: role for role in get_args(Role) if role not in ("nth", "unknown", "day", "starter")},
    **dict.fromkeys(("seat name", "seats name"), "seat"),
    **dict.fromkeys(("results", "result", "player results", "one players results"), "unknown"),
    **dict.fromkeys(("seat score", "seats score"), "score"),
    "ignore": "ignored",
}


class Heading(NamedTuple):
    role: Role
    number: int = 0  # of a seat or a place
    owner: str = ""  # whose figure it is, as written: Ann, Player 2 or Winner

    @property
    def is_documented(self) -> bool:
        return self.role != "unknown" and not self.owner


@cache
def _labels() -> frozenset[str]:
    return frozenset(re.sub("#.*", "", (_WORDS / "labels.txt").read_text("utf-8")).split())


@cache
def _vocabulary() -> dict[str, Any]:
    found = tomllib.loads((_WORDS / "headings.toml").read_text("utf-8"))
    for name, part in found["parts"].items():
        for pair in found["patterns"]:
            pair[1] = re.sub(f"(?<!P)<{name}>", lambda _: part, pair[1])  # noqa: B023
    figure = found["figure"]
    after = rf"(?P<a>.+?)(?:['’]s)?[\W_]+(?P<of_a>{figure})\W*"
    before = rf"(?P<of_b>{figure})[\W_]+(?P<b>.+?)[\])]?"
    return found | {"owned": re.compile(f"{after}|{before}", re.IGNORECASE)}


def _parted(text: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", text[:80])  # Player1, gameId


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", loose_key(_parted(text)).replace("#", " no "))


@lru_cache(maxsize=4096)
def heading_of(text: str) -> Heading:
    if grid := re.fullmatch(r"(.+?) *\[(.+)\]", text[:200]):  # a form's question, and its row
        asked, inner = heading_of(grid[1]).role, heading_of(grid[2])
        figure = Heading(asked if asked in FIGURES else "score", 0, grid[2])
        return inner if inner.role in SEATS + FINISHERS and inner.number else figure
    words = " ".join(words_of(text))
    known = _vocabulary()
    if words in known["medals"]:
        return Heading("nth", known["medals"][words])
    for role, pattern in known["patterns"]:
        if "%" not in text and (found := re.fullmatch(pattern, words)):
            return Heading(role, _number(found.groupdict().get("nth") or "0"))
    if found := known["owned"].fullmatch(text[:80]) or known["owned"].fullmatch(_parted(text)):
        role = heading_of(found["of_a"] or found["of_b"]).role
        if role not in FIGURES:
            role = "won" if role == "winner" else "score"
        return Heading(role, 0, found["a"] or found["b"])
    bare = re.sub(r"\(.*|\.\d+$", "", text[:80])  # Player 1 (dealer), or Name.1
    if bare != text[:80] and words_of(bare) and heading_of(bare).role != "unknown":
        return heading_of(bare)
    return Heading("unknown")


def names_a_winner(heading: str) -> bool:
    """Though it may be of the toss."""
    return bool(re.search(_vocabulary()["winner"], " ".join(words_of(heading))))


def _number(word: str) -> int:
    for series in (("", *ORDINALS), NUMBER_WORDS, " abcdefghijkl"):
        if word in [*series]:
            return series.index(word)
    return int("".join(filter(str.isdecimal, word)))  # 2, or 2nd


def is_title(text: str) -> bool:
    """Rummy is one. Game 3, Final and March 2026 only label a game or a tab."""
    words = (word for word in re.findall(r"\w+", loose_key(text[:80])) if word.isalpha())
    return any(len(word) > 2 and word not in _labels() and word not in ORDINALS for word in words)


def is_wanted(title: str, game_name: str | None) -> bool:
    """Whether it is the chosen game or, given none, Cheat under any of its names."""
    if game_name:
        return words_of(title) == words_of(game_name)
    names = (words_of(re.sub(r"[\d#]+", "", part)) for part in re.split(r"[(/:]| - ", title[:80]))
    kept = (" ".join(word for word in name if word not in _labels()) for name in names)
    return any(re.fullmatch(_vocabulary()["cheat"], name) for name in kept)


def chosen_column(text: str) -> tuple[str, str]:
    """A heading and a role, from HEADING=ROLE."""
    heading, sign, role = text.rpartition("=")
    if not sign:
        advice = 'Write it like --column "Champ=winner"'
        raise BadInput(f"{quoted(text)} is not HEADING=ROLE.", advice)
    chosen_heading(role)
    return heading.strip(), role


def chosen_heading(word: str) -> Heading:
    """Any heading that we know is a role too."""
    role = _CHOSEN_AS.get(re.sub(r"^a |'", "", name_key(word)))
    heading = Heading(role) if role else heading_of(word)
    if not role and (heading.role in ("unknown", "ignored") or heading.owner):
        raise BadInput(f"{quoted(word)} is not a role.", f"Choose {ROLES}.")
    return heading
