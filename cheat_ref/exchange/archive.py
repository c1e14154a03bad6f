"""The games chosen for an export, loaded one at a time so that any number can be written."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cheat_ref.game.options import Options
from cheat_ref.league.standings import Standing, points, standings
from cheat_ref.ledger import log
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.listing import GameSummary, SeatSummary
from cheat_ref.ledger.players import PlayerEvent, Players
from cheat_ref.ledger.records import Record


@dataclass
class Archive:
    ledger: Ledger
    games: Sequence[GameSummary]  # none of them an unfinished virtual game
    scoring: Options | None = None
    sort: str = "points"
    min_games: int = 1
    progress: Callable[[int, int], None] = lambda done, total: None

    def records(self, newest_first: bool = False) -> Iterator[tuple[GameSummary, Record]]:
        for done, game in enumerate(reversed(self.games) if newest_first else self.games):
            self.progress(done, len(self.games))
            record = log.load(self.ledger, game.number)
            if not record.concealed:  # its last statement may have been undone since the listing
                yield game, record

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.games, self.scoring, sort=self.sort, min_games=self.min_games)

    def points(self, game: GameSummary, seat: SeatSummary) -> float | None:
        return points(seat, self.scoring or game.scoring) if game.counts else None

    def player_events(self) -> list[PlayerEvent]:
        """The renames and merges that bear on the players of these games."""
        players = Players(self.ledger)
        names = {seat.name for game in self.games for seat in game.seats}
        return [
            event
            for event in players.events()
            if event.player.name in names  # so that its new holder is not taken for the old
            or any(
                (player := players.by_uuid(person.id)) and player.shown in names
                for person in (event.player, event.other)
            )
        ]
