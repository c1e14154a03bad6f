"""The records that a table would brag about. The first to set one keeps it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from cheat_ref.audit import audit
from cheat_ref.game.cards import claim_words
from cheat_ref.league.standings import Standing
from cheat_ref.league.titles import LEAST_PICKUP, LEAST_STREAK
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.records import Record
from cheat_ref.ledger.summaries import claims_of
from cheat_ref.support.errors import Refusal

_TITLES = ("Longest streak", "Biggest pickup", "Best comeback", "Boldest lie")
_STREAK, _PICKUP, _COMEBACK, _LIE = _TITLES


class Feat(NamedTuple):
    size: int
    name: str
    words: str
    game: GameSummary


class Feats:
    """Of these players. A comeback or a lie is found only in the games that it is shown."""

    def __init__(self, players: Sequence[Standing], games: Sequence[GameSummary]) -> None:
        self._names = {each.name for each in players}
        self._best: dict[str, Feat] = {}
        runs = dict.fromkeys(self._names, 0)
        for game in (each for each in games if each.counts):
            for seat in (each for each in game.seats if each.name in runs):
                run = runs[seat.name] = runs[seat.name] + 1 if seat.place == 1 else 0
                if run >= LEAST_STREAK:
                    self._offer(_STREAK, Feat(run, seat.name, f"{run} wins in a row, up to", game))
                if (cards := seat.biggest_pickup) >= LEAST_PICKUP:
                    words = f"{'At least ' if seat.pickup_is_unsure else ''}{cards} cards, in"
                    self._offer(_PICKUP, Feat(cards, seat.name, words, game))

    @property
    def held(self) -> dict[str, Feat]:
        return {title: self._best[title] for title in _TITLES if title in self._best}

    def _would_stand(self, title: str, size: int, game: GameSummary) -> bool:
        best = self._best.get(title)
        if best and size == best.size:
            return game.instant < best.game.instant
        return not best or size > best.size

    def _offer(self, title: str, feat: Feat) -> None:
        if feat.name in self._names and self._would_stand(title, feat.size, feat.game):
            self._best[title] = feat

    def consider(self, game: GameSummary, record: Record) -> None:
        if game.counts and record.moves:
            self._find_comeback(game, record)
            self._find_lie(game, record)

    def _find_comeback(self, game: GameSummary, record: Record) -> None:
        """The furthest that someone who really went out first was behind the smallest hand."""
        for seat, summary in enumerate(game.seats):
            for move in record.moves if summary.place == 1 and summary.cards_left == 0 else ():
                held, others = move.hands[seat], [n for n in move.hands if n]
                if held and (behind := held - min(others)) >= LEAST_PICKUP:
                    words = f"Won after holding {held} cards to someone's {min(others)}, in"
                    self._offer(_COMEBACK, Feat(behind, summary.name, words, game))

    def _find_lie(self, game: GameSummary, record: Record) -> None:
        """The audit is slow, so it is kept for games with a claim that could be the record."""
        unchallenged = (each.count or 0 for each in claims_of(record.moves) if each.honest is None)
        if self._would_stand(_LIE, max(unchallenged, default=0), game):
            with suppress(Refusal):  # it no longer replays
                for lie in audit(record.replay()):
                    words = f"Got away with {claim_words(lie.count, lie.rank)}, in"
                    self._offer(_LIE, Feat(lie.count, record.names[lie.seat], words, game))
