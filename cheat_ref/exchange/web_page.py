"""One page to send to the group. It has no scripts, and loads nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cheat_ref.exchange.archive import Archive
from cheat_ref.exchange.line_chart import Chart, line_chart
from cheat_ref.league import ratings
from cheat_ref.league.recap import facts, recap
from cheat_ref.league.standings import TIE_BREAK, gaps_note, with_gaps
from cheat_ref.league.titles import titles
from cheat_ref.ledger.listing import GameSummary
from cheat_ref.ledger.records import Record
from cheat_ref.support.dates import date_words
from cheat_ref.support.text import counted, joined, ordinal

_OPEN_GAMES = 3
_MOST_RATED = 8


class _Entry(NamedTuple):
    """One game, as the page shows it."""

    heading: str
    facts: str
    is_open: bool
    rows: list[tuple[str, ...]]
    chart: Chart | None
    story: list[str]


def write(archive: Archive) -> Iterator[str]:
    """The page in pieces, so that only one game is in memory at a time."""
    from cheat_ref.support.templates import template

    nights = list(dict.fromkeys(game.night for game in archive.games if game.night))
    scored = [game.number for game in archive.games if game.counts]
    span = " to ".join(dict.fromkeys(map(date_words, nights[:1] + nights[-1:])))
    colours: dict[str, int] = defaultdict(count().__next__)
    return template(Path(__file__).parent / "templates" / "page.html").generate(
        summary=", ".join(filter(None, (counted(len(scored), "scored game"), span))),
        standings=archive.standings,
        footnote=f"{ratings.EXPLANATION} {TIE_BREAK} {gaps_note(with_gaps(archive.games))}",
        titles=titles(archive.standings),
        ratings=_rating_chart(archive, colours) if archive.standings else None,
        games=(
            _entry(archive, game, record, colours, game.number in scored[-_OPEN_GAMES:])
            for game, record in archive.records(newest_first=True)
        ),
        joined=joined,
    )


def _rating_chart(archive: Archive, colours: Mapping[str, int]) -> Chart:
    order = {game.number: n for n, game in enumerate((g for g in archive.games if g.counts), 1)}
    regulars = sorted(archive.standings, key=lambda player: -player.games)[:_MOST_RATED]
    series = {
        player.name: [
            (order[player.ratings[0].game] - 1, ratings.START),
            *((order[rating.game], rating.value) for rating in player.ratings),
        ]
        for player in regulars
    }
    return line_chart(series, colours, f"Rating over {counted(len(order), 'game')}")


def _entry(
    archive: Archive, game: GameSummary, record: Record, colours: Mapping[str, int], is_open: bool
) -> _Entry:
    winners = joined(seat.name for seat in game.seats if seat.place == 1)
    losers = joined(seat.name for seat in game.seats if seat.last)
    outcome = f": {winners} won" if winners else f": {losers} lost" if losers else ""
    rows: list[tuple[str, ...]] = []
    for seat in game.by_place:
        points = archive.points(game, seat)
        place = ordinal(seat.place) if seat.place else "?" if game.gaps else "–"
        left = f"{seat.cards_left} left" if seat.cards_left else ""
        rows.append((place, seat.name, left, "" if points is None else counted(points, "pt")))
    story, chart = recap(record), None
    if record.moves:
        series = {name: list(enumerate(counts)) for name, counts in story.hands.items()}
        extent = "where known" if game.gaps else "from the deal to the end"
        chart = line_chart(series, colours, f"Cards in hand, {extent}", low=0)
    moments = sorted(story.turning_points + story.rulings)
    lines = [*(moment.text for moment in moments), *story.amendments]
    return _Entry(f"Game {game.number}{outcome}", facts(record), is_open, rows, chart, lines)
