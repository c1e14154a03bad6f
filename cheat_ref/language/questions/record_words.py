"""The classes of words in `record.grammar`."""

from collections.abc import Mapping

from cheat_ref.language.speech.inflection import listed
from cheat_ref.support.dates import MONTHS

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

# These say nothing that the other words of such a question don't.
IDLE = frozenset(
    listed(
        "the, a, an, has, have, had, having, is, are, was, were, be, did, does, do, done, been, "
        "got, get, gets, getting, gotten, 's, 've, ', so, far, now, still, actually, really, "
        "exactly, currently, ok, okay, hey, well, then, please, yet, already, even, again, here, "
        "anyway, remind, tell, me, right, and, just, lol, what, whats, in, on, at, of, for, from, "
        "with, to, during, over, across, through, back, up, we, us, our, it, its, that, one, "
        "he, she, his, her, their, made, make, makes, making, earned, racked, managed, manage, "
        "ended, end, moment, current, come, group, lot, all, record, btw, quick, question, "
        "?, !, ., :, -"
    )
) | {","}
WORDS: Mapping[str, Mapping[str, object]] = {
    "THIS": {"this": 0, "last": 1, "previous": 1},
    "UNIT": {unit: unit for unit in ("week", "month", "year")},
    "UNITS": {f"{unit}s": unit for unit in ("day", "week", "month", "year")},
    "MONTH": {"sept": 9}
    | {form: n for n, name in enumerate(MONTHS, 1) for form in (name, name[:3])},
    "ORDINAL": {word: n for n, word in enumerate(_ORDINALS, 1)}
    | {f"{n} {ending}": n for n in range(1, 13) for ending in ("st", "nd", "rd", "th")}
    | {"very first": 1},
    "EXTREME": {"most": "most", "fewest": "fewest", "least": "fewest"},
    "MORE": {"more": "most", "fewer": "fewest", "less": "fewest"},
    "FINISH": listed(
        "came, come, comes, coming, finished, finish, finishes, finishing, placed, ended up, end up"
    ),
    "PLAYS": listed(
        "played, play, plays, playing, turned up, turn up, turns up, showed up, show up, shows up, "
        "shown up, attended, attend, took part, take part, taken part, joined us, join us, "
        "sat in, try, tried, recorded, logged, came along, come along"
    ),
    "PASSIVE": listed("been, was, is, got, get, gets, gotten, getting, being"),
    "CAUGHT": listed("caught, busted, found out, rumbled, caught out, nabbed"),
    "IN_THE_ACT": listed("lying, bluffing, cheating, out, in a lie, fibbing, red handed"),
    "CALLS": listed(
        "call, calls, called, calling, caller, challenge, challenges, challenged, accuse, accuses, "
        "accused, accusing, accusation, accusations, cheat calls, cheat call, shouted, shout"
    ),
    "RIGHT": listed("right, correct, good, successful"),
    "RIGHTLY": listed("right, rightly, correctly, successfully"),
    "WRONG": listed("wrong, bad, false, incorrect, failed, duff, unsuccessful, mistaken, dud"),
    "WRONGLY": listed("wrong, wrongly, incorrectly, falsely"),
    "AND_BEEN": listed("and, but"),
}
