"""The games chosen for an export, loaded one at a time so that any number can be written."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from cheat_ref.exchange.incoming import PackedRules
from cheat_ref.game.options import Options
from cheat_ref.game.rule_set import Rules
from cheat_ref.league.points import points
from cheat_ref.league.standings import PLAIN, Method, Standing, standings
from cheat_ref.ledger import log
from cheat_ref.ledger.amendments import Person
from cheat_ref.ledger.database import Ledger
from cheat_ref.ledger.league_events import League
from cheat_ref.ledger.leagues import Leagues
from cheat_ref.ledger.listing import GameSummary, SeatSummary
from cheat_ref.ledger.player_events import PlayerEvent
from cheat_ref.ledger.players import Players
from cheat_ref.ledger.records import Record
from cheat_ref.rule_files.storing import packed
from cheat_ref.support.text import name_key


@dataclass
class Archive:
    ledger: Ledger
    games: Sequence[GameSummary]  # none of them an unfinished virtual game
    scoring: Rules | None = None  # in place of each game's own
    method: Method = PLAIN
    sort: str | None = None
    min_games: int = 0
    is_everything: bool = False  # no filter chose the games
    league: League | None = None  # whose race a page opens on
    year: str | None = None  # that a page is the review of
    progress: Callable[[int, int], None] = lambda done, total: None

    def records(self, newest_first: bool = False) -> Iterator[tuple[GameSummary, Record]]:
        for done, game in enumerate(reversed(self.games) if newest_first else self.games):
            self.progress(done, len(self.games))
            try:
                record = log.load(self.ledger, game.number)
            except log.NoSuchGame:  # its import has just been taken back
                continue
            if not record.concealed:  # its last statement may have been undone since the listing
                yield game, record

    @property
    def _options(self) -> Options | None:
        return self.scoring.options if self.scoring else None

    @property
    def scale(self) -> str:
        """What a page says of its points, if they are not each game's own."""
        return f"scored as {self.scoring.name}" if self.scoring else ""

    @cached_property
    def scored_games(self) -> list[GameSummary]:
        """On the one scale, if there is one."""
        counting = (game for game in self.games if game.counts)
        return [game._replace(scoring=self._options or game.scoring) for game in counting]

    def standings(self, hidden: Collection[str] = ()) -> list[Standing]:
        return standings(
            self.games,
            self._options,
            self.method,
            sort=self.sort,
            min_games=self.min_games,
            hidden=hidden,
        )

    @cached_property
    def shown_standings(self) -> list[Standing]:
        """For people to read, so without the hidden players."""
        return self.standings(Players(self.ledger).hidden())

    def leagues(self) -> list[League]:
        """Those that these games are in."""
        names = {game.league for game in self.games}
        leagues = Leagues(self.ledger).all()
        parents = {each.terms.within for each in leagues if each.name in names}
        return [each for each in leagues if each.name in names or parents & {*each.ids}]

    def preamble(self) -> dict[str, Sequence[object]]:
        """What a lossless export holds besides its games: everything, or what bears on them."""
        ids = {uuid for league in self.leagues() for uuid in league.ids}
        events = Leagues(self.ledger).changes.all()
        texts = packed(None if self.is_everything else {game.rules for game in self.games})
        return {
            "player_events": [event.encode() for event in self._player_events()],
            "league_events": [each for each in events if self.is_everything or each.league in ids],
            "rule_files": [PackedRules(name, text) for name, text in texts.items()],
        }

    def points(self, game: GameSummary, seat: SeatSummary) -> float | None:
        return points(seat, game.seats, self._options or game.scoring) if game.counts else None

    def _player_events(self) -> list[PlayerEvent]:
        """The renames and merges that bear on the players of these games, however remotely."""
        players = Players(self.ledger)
        events, shown = players.events(), {seat.name for game in self.games for seat in game.seats}
        if self.is_everything:
            return events
        # Names too, so that the new holder of one is not taken for the old.
        keys = {key for each in players.all() if each.shown in shown for key in _keys(each.person)}
        while True:
            named = [_keys(event.player) | _keys(event.other) for event in events]
            more = keys.union(*(each for each in named if each & keys))
            if more == keys:
                return [event for event, each in zip(events, named, strict=True) if each & keys]
            keys = more


def _keys(person: Person) -> set[str]:
    return {person.id, name_key(person.name)}
