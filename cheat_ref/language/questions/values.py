"""What a question means, before anyone looks at the table."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from cheat_ref.game.cards import Rank
from cheat_ref.game.declaration import Value
from cheat_ref.game.statements import Play
from cheat_ref.game.stored import Seat

ASKED = "?"  # in the place of the person, the rank or the count that the question is after

# A seat; "he", "she" or "they"; "i"; "you", "anyone", "everyone" or "nobody"; "next"; or ASKED.
Who: TypeAlias = Seat | str
Mood: TypeAlias = Literal["does", "may", "gets", "must", "should", "wants"]


class Saying(Struct, frozen=True):
    """One clause. Its fields are the grammar's slots."""

    verb: str
    who: tuple[Who, ...] = ()
    whom: Who | None = None  # is called, is followed, or is compared with
    mood: Mood = "does"
    negated: bool = False
    past: bool = False
    supposed: bool = False  # it follows an "if"
    is_continued: bool = False  # it has the subject of the clause before
    is_about_now: bool = False  # it is asked with a word like "still" or "here"
    opinion_of: Who | None = None

    count: int | str | None = None
    bound: str = ""  # over, under, at least, at most, most or fewest
    ranks: tuple[Rank, ...] = ()  # any one of these
    step: str = ""  # from the last rank: same, up, down or other. Or any rank, or some rank
    by: int | None = None  # the size of that step, or a place in an order
    on: Rank | None = None  # the rank that it follows
    apart_from: tuple[Rank | Who, ...] = ()
    when: str = ""  # leading, starting, out of turn, later, before or going out
    sense: str = ""  # lie or honest, of a claim; right or wrong, of a call
    cards: tuple[tuple[int | None, Rank], ...] = ()  # that were turned up, or are claimed together
    what: str = ""  # which amount, or what earns the points

    rules: Mapping[str, Value] = {}  # for the verb "rule"
    play: Play | None = None  # for the verb "statement"
    and_then: "Saying | None" = None
    or_else: "Saying | None" = None
    than: "Saying | None" = None

    @property
    def seats(self) -> list[Seat]:
        return seats_in(*self.who)

    @property
    def number(self) -> int | None:
        """The count, unless that is what is asked."""
        return self.count if isinstance(self.count, int) else None

    @property
    def rank(self) -> Rank | None:
        return self.ranks[0] if self.ranks else None

    @property
    def is_of_a_call(self) -> bool:
        """As "Di was wrong" is, and "Bo was lying" is not."""
        return self.sense in ("right", "wrong")


class Question(NamedTuple):
    about: Saying
    told: tuple[Saying, ...]  # side statements and suppositions, in the order that they happen
    variant: str  # a preset, or "" for the rules in force


def seats_in(*people: Who | None) -> list[Seat]:
    return [person for person in people if isinstance(person, int)]
