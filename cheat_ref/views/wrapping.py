"""Measuring and wrapping lines. This loads no big library, so that a statement starts fast."""

import re
from collections.abc import Iterable, Iterator

from cheat_ref.wording.narration import Line, Phrase

SIGNS = "▶›·✗×✓─…→←↑↓♣♦♥♠█▀▄•’▁▂▃▅▆▇"  # all that the views draw with, each one column wide


def cells(text: str) -> int:
    """How many columns `text` takes in a terminal."""
    if text.isascii() or all(sign.isascii() or sign in SIGNS for sign in text):
        return len(text)  # wcwidth takes longer to load than a statement takes to store
    from wcwidth import width as measured

    return measured(text)


def spaced(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Sentences with a space between each."""
    return [each for phrase in phrases for each in (Phrase(" "), phrase)][1:]


def wrapped(line: Line, limit: int | None, indent: int = 0) -> Iterator[Line]:
    """Break between words, but not inside a command to be pasted. Later parts hang at `indent`."""
    if limit is None or sum(cells(phrase.text) for phrase in line) <= limit:
        yield line
        return
    part: list[Phrase] = []
    used = 0
    room = max(1, limit - indent)
    rest = f"{{0,{max(0, room - len('`cheat-ref `.'))}}}"
    command = f"(?<=: )cheat-ref .{rest}$|`cheat-ref [^`]{rest}`[.,]?"
    for text, tone in line:
        for word in re.findall(f"{command}| +|[^ ]{{1,{room}}}", text):
            if used + cells(word) > limit and used > indent:
                yield part
                part, used = [Phrase(" " * indent)], indent
            if used != indent or len(part) != 1 or not word.isspace():
                part.append(Phrase(word, tone))
                used += cells(word)
    yield part
