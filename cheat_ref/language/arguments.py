"""What follows a table command's word: `10 games`, `Ann qr`, `show russian`."""

import re
from typing import NamedTuple

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]+)?"


class Arguments(NamedTuple):
    text: str = ""

    def first_word(self) -> tuple[str, "Arguments"]:
        word, _, rest = self.text.partition(" ")
        return word.lower(), Arguments(rest.strip())

    def has(self, *words: str) -> bool:
        return any(word in words for word in self.text.lower().split())

    def without_flag(self, flag: str) -> tuple[str, bool]:
        """The rest, and whether the last of several words was `flag` or `--flag`."""
        rest, _, last = self.text.rpartition(" ")
        is_given = bool(rest) and last.lower().removeprefix("--") == flag
        return rest.strip() if is_given else self.text, is_given

    def number(self, *beside: str) -> float | None:
        """The number, if there is just one, and every other word is among `beside`."""
        rest = [word for word in self.text.lower().split() if word not in beside]
        return float(rest[0]) if len(rest) == 1 and re.fullmatch(_NUMBER, rest[0]) else None
