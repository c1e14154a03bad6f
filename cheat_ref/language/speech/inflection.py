"""Lists of phrases, and the forms of a verb. A phrase is its tokens, with spaces between."""

from collections.abc import Iterable, Iterator

PAST = "past"  # the value of a verb's form that tells of something done

_IRREGULAR = {
    "bin": "binned binned binning",
    "begin": "began begun beginning",
    "catch": "caught caught catching",
    "come": "came come coming",
    "carry": "carried carried carrying",
    "choose": "chose chosen choosing",
    "deal": "dealt dealt dealing",
    "do": "did done doing",
    "draw": "drew drawn drawing",
    "drop": "dropped dropped dropping",
    "eat": "ate eaten eating",
    "fib": "fibbed fibbed fibbing",
    "find": "found found finding",
    "flip": "flipped flipped flipping",
    "get": "got got getting",
    "give": "gave given giving",
    "go": "went gone going",
    "hold": "held held holding",
    "keep": "kept kept keeping",
    "lay": "laid laid laying",
    "leave": "left left leaving",
    "lead": "led led leading",
    "lie": "lied lied lying",
    "lose": "lost lost losing",
    "make": "made made making",
    "nip": "nipped nipped nipping",
    "pop": "popped popped popping",
    "put": "put put putting",
    "quit": "quit quit quitting",
    "run": "ran run running",
    "nab": "nabbed nabbed nabbing",
    "grab": "grabbed grabbed grabbing",
    "see": "saw seen seeing",
    "skip": "skipped skipped skipping",
    "slam": "slammed slammed slamming",
    "slide": "slid slid sliding",
    "slip": "slipped slipped slipping",
    "stick": "stuck stuck sticking",
    "stop": "stopped stopped stopping",
    "say": "said said saying",
    "set": "set set setting",
    "sit": "sat sat sitting",
    "slap": "slapped slapped slapping",
    "step": "stepped stepped stepping",
    "take": "took taken taking",
    "tap": "tapped tapped tapping",
    "tell": "told told telling",
    "think": "thought thought thinking",
    "throw": "threw thrown throwing",
    "win": "won won winning",
    "wrap": "wrapped wrapped wrapping",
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
    stem = base.removesuffix("e")
    past, done, doing = _IRREGULAR.get(base, f"{stem}ed {stem}ed {stem}ing").split()
    does = base + ("es" if base.endswith(("s", "ch", "sh", "o")) else "s")
    perfect = (f"{has} {done}" for has in ("has", "have", "had", "'s"))
    for form in (past, done, *perfect, f"was {doing}", f"were {doing}"):
        yield f"{form} {rest}".strip(), PAST
    for form in (base, does.replace("rrys", "rries"), doing, f"is {doing}", f"are {doing}"):
        yield f"{form} {rest}".strip(), True
    yield f"'s {doing} {rest}".strip(), True
