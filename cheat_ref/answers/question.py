"""A question's words, and the players and ranks that it names."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cheat_ref.game.stored import Seat
from cheat_ref.support.text import loose_key

LONGEST_QUESTION = 2_000
SOMEONE = "someone"

_WORD = re.compile(r"[^\W_]+")
_ACCUSING = {"call", "calling", "called", "challenge", "doubt", "accuse", "on"}
_ACCUSED_OF = {"lied", "cheated", "bluffed", "lying"}


class Keywords(NamedTuple):
    words: tuple[str, ...]  # with SOMEONE for each player's name
    players: tuple[Seat, ...] = ()
    accused: Seat | None = None  # whose claim is in dispute, where the wording shows it


def split(text: str) -> list[str]:
    """Its words, without case, accents or apostrophes."""
    return _WORD.findall(loose_key(text[:LONGEST_QUESTION]).replace("'", ""))


def read_question(text: str, names: Sequence[str], is_ordinary: Callable[[str], bool]) -> Keywords:
    """A name that is also an ordinary word, like Jack, is a player only when typed as one."""
    spelt = [
        (parts, seat)
        for seat, name in enumerate(names)
        if (parts := split(name))
        and (not is_ordinary(" ".join(parts)) or (not name.islower() and name in text))
    ]
    spelt.sort(key=lambda each: -len(each[0]))
    words = split(text)
    players: list[Seat] = []
    accused = None
    for position, _ in enumerate(words):
        for parts, seat in spelt:
            end = position + len(parts)
            owns = words[position:end] == [*parts[:-1], parts[-1] + "s"]
            if words[position:end] == parts or (owns and not is_ordinary(words[end - 1])):
                before, after = words[max(position - 1, 0) : position], words[end : end + 2]
                if owns or _ACCUSING & set(before) or _ACCUSED_OF & set(after):
                    accused = seat if accused is None else accused
                words[position:end] = [SOMEONE]
                players.append(seat)
                break
    return Keywords(tuple(words), tuple(dict.fromkeys(players)), accused)
