"""The computer players. Each has a fixed id, which tells any laptop what it is, and how good."""

from typing import Literal, TypeAlias

Level: TypeAlias = Literal["easy", "normal"]

NAMES: dict[Level, list[str]] = {
    "normal": ["Ada", "Rex", "Ivy", "Max", "Zed", "Kit", "Una", "Gil", "Liv", "Ned", "Oz"],
    "easy": ["Pip", "Dot", "Moo", "Tig", "Fig", "Hob", "Wum", "Jax", "Quo", "Yip", "Lu"],
}
_ID_STARTS: dict[Level, str] = {
    "normal": "00000000-0000-5000-8000-0000000001",
    "easy": "00000000-0000-5000-8000-0000000002",
}


def computer(level: Level, nth: int) -> tuple[str, str]:
    """Its id, and its name."""
    return f"{_ID_STARTS[level]}{nth:02}", f"{NAMES[level][nth]} (bot)"


def level_of(uuid: str) -> Level | None:
    """None for a person."""
    return next((level for level, start in _ID_STARTS.items() if uuid.startswith(start)), None)
