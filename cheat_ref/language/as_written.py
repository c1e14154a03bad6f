"""Lines just as the writer gives them, which are most of any transcript.

The grammars read these too, and alike, but take up to a hundred times as long.
"""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from cheat_ref.game import statements as said
from cheat_ref.game.cards import plural
from cheat_ref.game.pack import Pack
from cheat_ref.game.statements import Play, Statement
from cheat_ref.game.stored import Seat
from cheat_ref.language.roster import Roster
from cheat_ref.language.written import Grammar, tidy
from cheat_ref.support.errors import Refusal
from cheat_ref.support.text import safe


class AsWritten:
    def __init__(
        self, roster: Roster, pack: Pack, written_play: Callable[[str], Play | None]
    ) -> None:
        self._roster = roster
        self._seats = {name: seat for seat, name in enumerate(roster.names)}
        self._read_words = _reader_of_words(pack)
        self._written_play = written_play

    def read(self, line: str) -> Statement | None:
        name, _, words = line.partition(": ")
        if name in self._seats:
            return self._read_words(words, self._seats[name])
        word, _, rest = line.partition(" ")
        if word in self._gap_words:
            return self._later(rest) if word == "later" else self._now(rest)
        return self._read_words(line, None)

    @cached_property
    def _gap_words(self) -> list[str]:
        return [word for word in ("later", "now") if not self._roster.candidates(word)]

    def _later(self, rest: str) -> said.Later | None:
        if not rest:
            return said.Later()
        if rest.partition(": ")[0] not in self._seats:
            return None
        play = self.read(rest) or self._written_play(rest)
        return said.Later(play) if isinstance(play, said.Claim | said.Call) else None

    def _now(self, rest: str) -> said.Now | None:
        if rest in self._seats:
            return said.Now(self._seats[rest])
        name, _, words = rest.partition(" ")
        claim = name in self._seats and self._read_words(words, None)
        if isinstance(claim, said.Claim) and claim.rank:
            return said.Now(self._seats[name], claim)
        return None


@lru_cache(maxsize=16)
def _reader_of_words(pack: Pack) -> Callable[[str, Seat | None], Statement | None]:
    """Words that name nobody else read alike at any table, and are said again and again."""
    grammar = Grammar(Roster(()), pack)

    @lru_cache(maxsize=8192)
    def read(words: str, seat: Seat | None) -> Statement | None:
        if ":" in words:
            return None
        if seat is not None and (partial := _partial_claim(words, seat, pack)):
            return partial
        try:
            statement = grammar.read(tidy(safe(words)), () if seat is None else (seat,))
        except Refusal:
            return None
        may_be_a_name = isinstance(statement, said.Count) and statement.stock
        return None if may_be_a_name else statement

    return read


def _partial_claim(words: str, seat: Seat, pack: Pack) -> said.Claim | None:
    if words == "played":
        return said.Claim(seat, None, rank_unheard=True)
    if found := re.fullmatch(r"([1-9]) \?", words):
        return said.Claim(seat, int(found[1]), rank_unheard=True)
    ranks = (rank for rank in pack.sequence if words == f"some {plural(rank)}")
    return next((said.Claim(seat, None, rank) for rank in ranks), None)
