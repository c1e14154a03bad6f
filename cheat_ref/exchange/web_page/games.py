"""The page's nights, each with its games in full."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.web_page.charts import hand_path
from cheat_ref.exchange.web_page.contests import Contest
from cheat_ref.league.feats import Feats
from cheat_ref.league.recap import facts, is_amended, recap
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, ordinal, truthy


class Placing(NamedTuple):
    place: str
    name: str
    hand: str  # an SVG path
    left: str
    earned: str


class GameInFull(NamedTuple):
    number: int
    heading: str
    is_amended: bool
    facts: str
    rows: list[Placing]
    key: str  # to the table
    story: list[str]


def night_id(game: GameSummary) -> str:
    return f"n{game.night or 'undated'}"


class Nights:
    """Latest first. `feats` hears of each game as it is read."""

    def __init__(self, archive: Archive, feats: Feats, contests: Sequence[Contest]) -> None:
        self._archive, self._feats = archive, feats
        self._rescored = {n: each.title for each in contests for n in each.season.rescored}

    def __iter__(self) -> Iterator[tuple[str, str, Iterator[GameInFull]]]:
        records = (
            each for each in self._archive.records(newest_first=True) if not each[0].was_redealt
        )
        for (anchor, night), games in groupby(
            records, lambda each: (night_id(each[0]), each[0].night)
        ):
            yield anchor, date_words(night), (self._in_full(*each) for each in games)

    def _in_full(self, game: GameSummary, record: Record) -> GameInFull:
        story = recap(record)
        self._feats.consider(game, record)
        most = max((n for counts in story.hands.values() for n in counts if n), default=0)
        is_charted = any(n for counts in story.hands.values() for n in counts[1:])
        rows = []
        for seat in game.by_place:
            earned = self._archive.points(game, seat)
            rows.append(
                Placing(
                    ordinal(seat.place) if seat.place else "?" if record.places else "",
                    seat.name,
                    hand_path(story.hands[seat.name], most) if is_charted else "",
                    f"{seat.cards_left} left" if seat.cards_left else "",
                    "" if earned is None else counted(earned, "pt"),
                )
            )
        key = (
            is_charted and f"Lines show cards held (0 to {most}){', where known' * game.gaps}.",
            any(row.place == "?" for row in rows) and "? is a place that was not recorded.",
            game.number in self._rescored
            and f"{self._rescored[game.number]} scores it by its own scale.",
        )
        about = ", ".join(truthy((facts(record, with_date=False), game.league)))
        heading = f"Game {game.number}{_outcome(game)}"
        return GameInFull(
            game.number,
            heading,
            is_amended(record),
            about,
            rows,
            " ".join(truthy(key)),
            story.lines,
        )


def _outcome(game: GameSummary) -> str:
    if game.void or game.status != "finished":
        return f": {'void' if game.void else game.status}"
    winners = joined(seat.name for seat in game.seats if seat.place == 1)
    losers = joined(seat.name for seat in game.seats if seat.last)
    return f": {winners} won" if winners else f": {losers} lost" if losers else ""
