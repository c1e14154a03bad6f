"""The public Python interface: start a game, say a line, read the state."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict, cast

from cheat_ref.game.deal import deal
from cheat_ref.game.live_game import LiveGame
from cheat_ref.game.options import option_named
from cheat_ref.game.rule_set import AT_SET_UP
from cheat_ref.game.view import view
from cheat_ref.language.header import Seating
from cheat_ref.language.reader import Reader
from cheat_ref.rule_files import library
from cheat_ref.support.errors import Refusal
from cheat_ref.wording.citation import cited
from cheat_ref.wording.narration import echo


class _Claim(TypedDict):
    player: str
    count: int | None  # None, like the rank, if it was not heard
    rank: str | None


class _Unsure(TypedDict):
    """The least and the most of each count that a gap has left unsure."""

    hands: dict[str, list[int]]
    pile: list[int] | None
    burned: NotRequired[list[int]]
    aside: NotRequired[list[int]]
    stock: NotRequired[list[int]]


class _Discard(TypedDict):
    player: str
    rank: str


class State(TypedDict):
    """The table, exactly as `state` in the command line's JSON. Keys may be added."""

    phase: Literal["play", "verdict", "last-call", "over"]
    turn: str | None
    allowed: list[str]
    claim: _Claim | None
    callers: list[str]
    hands: dict[str, int]
    pile: int
    burned: int
    aside: int
    stock: int
    unaccounted: int
    discards: list[_Discard]
    places: dict[str, int]
    unsure: _Unsure


class Game:
    """A real-deck game, refereed in memory. Nothing is written to the ledger.

    `rules` is a preset, a personal rule set or a file, and `options` changes it by key.
    Raises `Refusal` for players, rules or a deal that can't be played.
    """

    def __init__(
        self,
        players: Sequence[str],
        *,
        rules: str = library.HOUSE,
        options: Mapping[str, object] | None = None,
        dealer: str | None = None,
        first: str | None = None,
        counts: Sequence[int] | None = None,
    ) -> None:
        if isinstance(players, str):
            raise TypeError("players is a list of names, not one string")
        changes = [(option_named(key), raw) for key, raw in (options or {}).items()]
        values = {option.key: option.read(raw) for option, raw in changes}
        seating = Seating(players)
        setup = deal(
            players,
            library.load(rules).changed(values, AT_SET_UP),
            dealer=seating.seat(dealer or ""),
            first=seating.seat(first or ""),
            counts=counts,
        )
        self._game = LiveGame(setup)

    def say(self, line: str) -> str:
        """Rule on one line of the notation, and tell what happened.

        Raises `Refusal`, and changes nothing, if the line is unreadable or against the rules.
        """
        statement = None
        try:
            statement = Reader(self._game).read(line)
            self._game.say(statement)
        except Refusal as refusal:
            raise cited(refusal, self._game, statement) from None
        table = self._game.table
        phrases = echo(statement, self._game.last_change, table.names, table.options.call_word)
        return " ".join(phrase.text for phrase in phrases)

    @property
    def state(self) -> State:
        return cast(State, view(self._game.table).as_json())
