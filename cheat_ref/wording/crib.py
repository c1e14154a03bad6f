"""What to type: the crib that opens a first game, and `help`."""

from collections.abc import Iterator, Sequence
from itertools import islice

from cheat_ref.game.view import View

_Rows = Sequence[tuple[str, str]]


def short_name(seen: View, seat: int) -> str:
    """The least that can be typed for a player."""
    name = seen.names[seat]
    others = [other.lower() for other in seen.names if other != name]
    prefixes = (name[:length].lower() for length in range(1, len(name) + 1))
    unique = (each for each in prefixes if not any(other.startswith(each) for other in others))
    return next(unique, name)


def _essentials(seen: View, seat: int) -> Iterator[tuple[str, str]]:
    name, short = seen.names[seat], short_name(seen, seat)
    verdicts = "is right (+) or wrong (-)"
    if seen.virtual:
        yield "Enter", "the player on turn takes the laptop, sees their hand and plays"
        yield f"{short} calls", f"{name} calls, and the referee judges it"
        yield "hand NAME", "a private look at any time"
    elif seen.calls_only:
        other, theirs = seen.names[0], short_name(seen, 0)
        yield f"{short}+{theirs}  {short}-{theirs}", f"{name} calls {other}, and {verdicts}"
        yield "x8", f"whoever took the pile discards the 8s (or: {short} x8)"
        yield f"{short} wins", f"{name} has gone out"
    else:
        if seen.rules.options.claim_by == "suit":
            yield "1h", "the player on turn claims one heart"
        elif len(seen.allowed) == 1:
            yield "2", "the player on turn claims two cards of the rank that is due"
        else:
            yield "2 7", "the player on turn claims two 7s (also 2k, 1a, 3t for tens)"
        yield f"{short}+  {short}-", f"{name} calls, and {verdicts}"
        yield f"{short} 2 9", "fallen behind? name whoever plays, then press Enter"


def crib(seen: View, people: Sequence[int]) -> _Rows:
    """The least that a newcomer needs. `people` are the seats that no computer has."""
    if len(people) == 1:
        return _solo_rows(seen)
    return [
        *_essentials(seen, people[-1]),
        ("u", "undo the last line"),
        ("? QUESTION", "settle an argument; `help` has the rest"),
    ]


def statement_rows(seen: View, people: Sequence[int]) -> _Rows:
    """The notation in brief."""
    if len(people) == 1:
        return [*_solo_rows(seen), ("u, end", "take a line back; finish by fewest cards")]
    name, short = seen.names[people[-1]], short_name(seen, people[-1])
    return [
        *islice(_essentials(seen, people[-1]), 2),
        *([] if seen.virtual else [(f"{name} calls", "then lie, honest, or shows 7 7 K")]),
        ("p, x8, stands", "pass; discard the 8s; nobody calls a last claim"),
        ("allow LINE", "let a claim, call or discard stand against the rules"),
        ("u, redo", "take a line back; restore it"),
        ("fix N LINE", "correct line N (also drop N, insert N LINE)"),
        *([] if seen.virtual else _gap_rows(seen, short)),
        (f"{name} leaves", "also: sits out, fouls, gives 2 to NAME, penalty NAME"),
        (f"{short} wins, end", "finish so, or by fewest cards (abandon: no result)"),
    ]


def _gap_rows(seen: View, short: str) -> _Rows:
    switch = "`calls only`: give up on claims"
    if seen.calls_only:
        switch = "`every claim`: record every turn"
    return [
        (f"now {short}, later", "a short gap, or a long one; in a claim: 2 ?, some 7s"),
        (f"{short} has 9", f"a recount. Or {switch}"),
    ]


def _solo_rows(seen: View) -> _Rows:
    """For one person against the computer."""
    by_suit = seen.rules.options.claim_by == "suit"
    typed, claim, others = ("1h", "a heart", "Ks") if by_suit else ("2 7", "two 7s", "K 4")
    return [
        (typed, f"put down {claim}, and say so"),
        (f"{typed} with {others}", f"say {claim}, but put those down (or Enter, to pick cards)"),
        ("call", "say that the last claim is a lie; whoever is wrong picks up"),
        *([("x8", "discard a set of 8s")] if seen.rules.options.discards != "no" else []),
        ("hint", "what to do, and why. The aim is to empty your hand"),
    ]
