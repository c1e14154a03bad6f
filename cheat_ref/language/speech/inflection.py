"""Lists of phrases, and the forms of a verb. A phrase is its tokens, with spaces between."""

from collections.abc import Iterable, Iterator

PAST = "past"  # the value of a verb's form that tells of something done

_DOUBLE_THEIR_LAST_LETTER = {
    *("begin", "bin", "drop", "fib", "flip", "get", "grab", "nab", "nip", "pop", "put", "quit"),
    *("run", "set", "sit", "skip", "slam", "slap", "slip", "step", "stop", "tap", "win", "wrap"),
}
_IRREGULAR_DOING = {"lie": "lying", "see": "seeing"}
# The past tense, and then the participle if that differs.
_IRREGULAR_PAST = {
    "begin": "began begun",
    "catch": "caught",
    "come": "came come",
    "carry": "carried",
    "choose": "chose chosen",
    "deal": "dealt",
    "do": "did done",
    "draw": "drew drawn",
    "eat": "ate eaten",
    "find": "found",
    "get": "got",
    "give": "gave given",
    "go": "went gone",
    "hold": "held",
    "keep": "kept",
    "lay": "laid",
    "leave": "left",
    "lead": "led",
    "lose": "lost",
    "make": "made",
    "put": "put",
    "quit": "quit",
    "run": "ran run",
    "see": "saw seen",
    "slide": "slid",
    "stick": "stuck",
    "say": "said",
    "set": "set",
    "sit": "sat",
    "take": "took taken",
    "tell": "told",
    "think": "thought",
    "throw": "threw thrown",
    "win": "won",
}


def listed(phrases: str, value: object = True) -> dict[str, object]:
    """Phrases with commas between. One that starts with `~` is a verb, in any tense."""
    found = phrases_of(phrase.strip() for phrase in phrases.split(","))
    return found if value is True else dict.fromkeys(found, value)


def verbs(phrases: str) -> dict[str, object]:
    return phrases_of(f"~{phrase.strip()}" for phrase in phrases.split(","))


def phrases_of(phrases: Iterable[str]) -> dict[str, object]:
    found: dict[str, object] = {}
    for phrase in phrases:
        found |= _tenses(phrase[1:]) if phrase.startswith("~") else {phrase: True}
    return found


def _tenses(verb: str) -> Iterator[tuple[str, object]]:
    """Active forms only, since "was called" is not "called". "Put" counts as present."""
    base, _, rest = verb.partition(" ")
    stem = base + base[-1] if base in _DOUBLE_THEIR_LAST_LETTER else base.removesuffix("e")
    pasts = _IRREGULAR_PAST.get(base, f"{stem}ed").split()
    past, done, doing = pasts[0], pasts[-1], _IRREGULAR_DOING.get(base, f"{stem}ing")
    does = base + ("es" if base.endswith(("s", "ch", "sh", "o")) else "s")
    perfect = (f"{has} {done}" for has in ("has", "have", "had", "'s"))
    for form in (past, done, *perfect, f"was {doing}", f"were {doing}"):
        yield f"{form} {rest}".strip(), PAST
    for form in (base, does.replace("rrys", "rries"), doing, f"is {doing}", f"are {doing}"):
        yield f"{form} {rest}".strip(), True
    yield f"'s {doing} {rest}".strip(), True
