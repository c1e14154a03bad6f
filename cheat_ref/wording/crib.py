"""What to type: the crib that opens a first game, and `help`."""

from collections.abc import Sequence

from cheat_ref.game.view import View

_Rows = Sequence[tuple[str, str]]


def _short_name(seen: View) -> tuple[str, str]:
    """A player to use in examples, and the least that can be typed for them."""
    name = seen.names[-1]
    others = [other.lower() for other in seen.names[:-1]]
    prefixes = (name[:length].lower() for length in range(1, len(name) + 1))
    unique = (each for each in prefixes if not any(other.startswith(each) for other in others))
    return name, next(unique, name)


def _essentials(seen: View) -> _Rows:
    name, short = _short_name(seen)
    options = seen.rules.options
    if seen.virtual:
        turn = ("Enter", "the player on turn takes the laptop, sees their hand and plays")
        return (
            turn,
            (f"{short} calls", f"{name} calls, and the referee judges it"),
            ("hand NAME", "a private look at any time"),
        )
    claim = ("2 7", "the player on turn claims two 7s (also 2k, 1a, 3t for tens)")
    if options.claim_by == "suit":
        claim = ("1h", "the player on turn claims one heart")
    elif len(seen.allowed) == 1:
        claim = ("2", "the player on turn claims two cards of the rank that is due")
    call = (f"{short}+  {short}-", f"{name} calls, and is right (+) or wrong (-)")
    return (
        claim,
        call,
        (f"sync N N … turn {short}", "lost track? everyone's number of cards, and who is next"),
    )


def first_rows(seen: View) -> _Rows:
    """The least that a newcomer needs: each thing to type, and what it does."""
    return [
        *_essentials(seen),
        ("u", "undo the last line"),
        ("? QUESTION", "settle an argument; `help` has the rest"),
    ]


def statement_rows(seen: View) -> _Rows:
    """The notation in brief."""
    name, _ = _short_name(seen)
    return [
        *_essentials(seen)[:2],
        *([] if seen.virtual else [(f"{name} calls", "then lie, honest, or shows 7 7 K")]),
        ("p, discards 8s", "pass; lay down a set"),
        ("stands", "nobody calls (or just Enter, on a last call)"),
        ("allow LINE", "let a claim, call or discard stand against the rules"),
        ("u, redo", "take a line back; restore it"),
        ("fix N LINE", "correct line N (also drop N, insert N LINE)"),
        ("sync N N …", f"every count (+ turn {name} on Q); or one: count {name} 9"),
        (f"{name} leaves", "also: fouls, gives 2 to NAME, penalty NAME, note TEXT"),
        ("end, abandon", "finish now by fewest cards, or with no result"),
    ]
