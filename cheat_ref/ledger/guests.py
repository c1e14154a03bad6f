"""Guests fill a seat, but aren't one person from game to game, so they get no standing."""

import re

_WORD = re.compile(
    r"\(?(?:guest|anon|anonymous(?: player)?|visitor|stranger|unknown|someone|gast|invit[eé]e?)"
    r"(?:[ #_-]*\d\d?| [a-l])?\)?(?: \(\d+\))?",
    re.IGNORECASE,
)


def guest_name(nth: int) -> str:
    """What a game's record calls its first guest, its second, and so on."""
    return f"(guest {nth})" if nth > 1 else "(guest)"


def is_guest(name: str) -> bool:
    return name.startswith("(guest") and name.endswith(")")


def is_guest_word(text: str) -> bool:
    """Whether it is what a sheet or an app puts for someone with no name."""
    return bool(_WORD.fullmatch(text))
