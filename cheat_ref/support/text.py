"""Plain-text helpers: comparing names, making users' text safe, and small English."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, line separators, direction overrides and lone surrogates. Joiners stay, because
# Persian, Indic scripts and emoji need them.
UNSAFE_SIGNS = "\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_UNSAFE = re.compile(f"[{UNSAFE_SIGNS}]")
_APOSTROPHES = str.maketrans("‘’ʼ`´", "'''''")
_QUOTES = "'‘’‚‛"  # PowerShell takes all of these for single quotes
_STROKED_LETTERS = str.maketrans("øłđðħı", "olddhi")


def is_safe(text: str) -> bool:
    return not _UNSAFE.search(text)


def safe(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def safe_lines(text: str) -> str:
    return "\n".join(map(safe, text.split("\n")))


def quoted(text: str, longest: int = 60) -> str:
    """Users' text as a message quotes it: safe, and cut short."""
    return f'"{safe(text[:longest])}{"…" if len(text) > longest else ""}"'


def as_argument(text: str) -> str:
    """Users' text as one word of a command, quoted so that bash, zsh and PowerShell agree."""
    if re.fullmatch(r"\w[\w=.+-]*", text):
        return text
    if not re.search(r"[\"“”„$`!\\]", text):
        return f'"{text}"'
    if not re.search(f"[{_QUOTES}]", text):
        return f"'{text}'"
    # It takes both kinds. PowerShell joins them only in a word that doesn't start with a quote.
    start, rest = (text[0], text[1:]) if text[0].isalpha() else ("${null}", text)
    runs = re.findall(f"[{_QUOTES}]+|[^{_QUOTES}]+", rest)
    return start + "".join(f'"{run}"' if run[0] in _QUOTES else f"'{run}'" for run in runs)


def command_line(words: str, *names: str) -> str:
    """A command to suggest, ending in users' text, none of which can be taken for a flag."""
    guard = ["--"] if any(name.startswith("-") for name in names) else []
    return " ".join(("cheat-ref", words, *guard, *map(as_argument, names)))


def markdown_text(text: str) -> str:
    """Users' text with nothing in it that Markdown would act on."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"([\\`*_\[\]|~#]|^[-+=])", r"\\\1", text)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    if not name.isascii() or "`" in name:
        name = unicodedata.normalize("NFKC", name.translate(_APOSTROPHES))
    return " ".join(name.casefold().split())


def loose_key(name: str) -> str:
    """As `name_key`, and without accents."""
    key = name_key(name)
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFKD", key).translate(_STROKED_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    from difflib import get_close_matches

    by_key = {loose_key(each): each for each in known}
    close = get_close_matches(loose_key(word[:100]), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    known = list(known)
    starting = [each for each in known if loose_key(each).startswith(f"{loose_key(word)} ")]
    match = nearest(word, known) or next(iter(starting), None)
    return f"Did you mean {match}?" if match else ""


def truthy(parts: Iterable[object]) -> list[str]:
    """The texts that are there, from a list written as `condition and "text"`."""
    return [part for part in parts if part and isinstance(part, str)]


def joined(items: Iterable[str], word: str = "and") -> str:
    """Ann, Bo and Cy."""
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def counted(count: float, noun: str, plural: str = "") -> str:
    """1 card, 2 cards."""
    return f"{count:,} {noun if abs(count) == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
